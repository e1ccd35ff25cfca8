//! `curvefig heatmap`

use crate::failure::Outcome;
use crate::figure_options::{FigureOptions, Motion, one_of};
use crate::input::Input;
use crate::output::{Outputs, Request, json};
use clap::Args;
use curvefig::{
    Aggregate, ByteView, Column, Heatmap, HeatmapFigure, IndexRange, InputFormat, Layout, Norm, Source, read_regions,
};
use serde::Serialize;
use std::path::PathBuf;

const MORE: &str = "\
Parts, for --show and --hide: legend, key, caption, quadrants, grid, path, numbers

Examples:
  curvefig heatmap data.csv --value-column load -o load.svg
  curvefig heatmap access.log.gz --labels networks.tsv
  curvefig heatmap program.exe --bytes entropy --layout hilbert
  seq 1000 | curvefig heatmap --norm log --color magma";

#[derive(Args)]
#[command(after_long_help = MORE, allow_negative_numbers = true)]
pub struct Options {
    /// A table, .npy, IPv4 list or any file [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    cells: Cells,
    #[command(flatten)]
    figure: FigureOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
struct Reading {
    /// The kind of input [default: guessed]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(InputFormat::ALL), ignore_case = true, hide_short_help = true)]
    input_format: Option<InputFormat>,
    /// The column of values, by name or number from 1
    #[arg(long, value_name = "COL")]
    value_column: Option<Column>,
    /// A column of indices (decimal, 0x or addresses), so that rows may come in any order
    #[arg(long, value_name = "COL", hide_short_help = true)]
    index_column: Option<Column>,
    /// What parts the columns: a character, tab or space [default: guessed]
    #[arg(long, value_name = "C", value_parser = character, hide_short_help = true)]
    delimiter: Option<char>,
    /// The decimal mark: . or , [default: guessed]
    #[arg(long, value_name = "C", hide_short_help = true)]
    decimal: Option<char>,
    /// The text encoding, as in cp949 [default: guessed]
    #[arg(long, value_name = "E", hide_short_help = true)]
    encoding: Option<String>,
    /// Read the file as it is, by class (the default), entropy or value
    #[arg(long, value_name = "VIEW", num_args = 0..=1, default_missing_value = "class")]
    bytes: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Cells")]
struct Cells {
    /// Draw only these indices: FIRST-LAST, or a block as in 10.0.0.0/8
    #[arg(long, value_name = "RANGE", hide_short_help = true)]
    window: Option<IndexRange>,
    /// 2^N cells a side, up to 13 [default: the finest that fits]
    #[arg(long, value_name = "N", hide_short_help = true)]
    order: Option<u32>,
    /// What a cell shows of its values [default: mean; sum for addresses]
    #[arg(long, value_name = "HOW", value_parser = one_of(Aggregate::ALL), ignore_case = true, hide_short_help = true)]
    aggregate: Option<Aggregate>,
    /// The scale: linear, log or symlog
    ///
    /// [default: linear; log for addresses]
    #[arg(long, value_parser = one_of(Norm::ALL), ignore_case = true, hide_possible_values = true)]
    norm: Option<Norm>,
    /// The low end of the colour bar
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, hide_short_help = true)]
    min: Option<f64>,
    /// The high end of the colour bar
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, hide_short_help = true)]
    max: Option<f64>,
    /// Named regions: a range, a label and an optional sublabel on each line
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    labels: Option<PathBuf>,
    /// The curve to follow [default: z]
    #[arg(long, value_parser = one_of(Layout::ALL), ignore_case = true, hide_short_help = true)]
    layout: Option<Layout>,
}

fn character(text: &str) -> Result<char, &'static str> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        "space" => Ok(' '),
        _ => text.parse().map_err(|_| "use one character, tab or space"),
    }
}

#[derive(Serialize)]
struct Summary {
    count: u128,
    missing: u128,
    min: Option<f64>,
    max: Option<f64>,
    sum: f64,
    order: u32,
    per_cell: u128,
    range: Option<(f64, f64)>,
}

impl Options {
    pub fn run(self) -> Outcome {
        let Self { mut file, reading, cells, figure } = self;
        let view = |word: PathBuf| match word.to_string_lossy().parse() {
            // The view is optional, so the word after the flag may be the file.
            Err(_) if file.is_none() && (word.exists() || word.as_os_str() == "-") => {
                file = Some(word);
                Ok(ByteView::Class)
            }
            parsed => parsed,
        };
        let bytes = reading.bytes.map(view).transpose()?;
        let (console, input, still) = (figure.start()?, Input::new(file.as_deref(), "heatmap")?, Motion::default());
        let labels = cells.labels.as_deref().map(|path| Input { path: Some(path) });
        let inputs: Vec<&Input> = labels.iter().chain([&input]).collect();
        let draws = !figure.json || figure.want_a_picture(&still) || labels.is_some() || cells.layout.is_some();
        let outputs = Outputs::new(
            &figure,
            console,
            &Request { draws, name: "heatmap", motion: &still, needs_svg: false, lists: false, inputs: &inputs },
        )?;
        let style = figure.style(&still)?;
        // A sample of the same canvas shows, before a long read, whether the outputs can take it.
        outputs.check(&HeatmapFigure::new().draw([1.0], &figure.canvas())?.picture)?;

        let source = reading
            .encoding
            .into_iter()
            .fold(Source::new(), Source::encoding)
            .name(input.path.map(|path| path.to_string_lossy()).unwrap_or_default())
            .input_format(reading.input_format)
            .value_column(reading.value_column)
            .index_column(reading.index_column)
            .delimiter(reading.delimiter)
            .decimal(reading.decimal)
            .bytes(bytes);
        let heatmap = HeatmapFigure::new()
            .window(cells.window)
            .order(cells.order)
            .aggregate(cells.aggregate)
            .norm(cells.norm)
            .min(cells.min)
            .max(cells.max)
            .layout(cells.layout.unwrap_or_default())
            .labels(
                labels
                    .as_ref()
                    .map(|labels| labels.read(console, |stream| read_regions(stream)))
                    .transpose()?
                    .unwrap_or_default(),
            );
        let Heatmap { picture, count, missing, min, max, sum, order, per_cell, range, .. } =
            input.read(console, |stream| heatmap.read(stream, &source, &style))?;

        if !draws {
            console.notes(picture.notes());
        }
        outputs.write(|| Ok(picture))?;
        let summary =
            Summary { count, missing, min, max, sum, order, per_cell, range: range.map(|range| range.into_inner()) };
        outputs.print(figure.json.then(|| json(&summary)))
    }
}
