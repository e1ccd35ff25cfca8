//! `curvefig heatmap`

use crate::evaluation::{Call, Context, Evaluation, Request, json, lines};
use crate::failure::Outcome;
use crate::figure_options::{FigureOptions, one_of, parts};
use crate::input::Input;
use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use clap::{Arg, Args, Command};
use curvefig::{
    Aggregate, ByteView, Column, Header, Heatmap, HeatmapFigure, IndexRange, InputFormat, Layout, Norm, Part, Source,
    Step,
};
use serde::Serialize;
use std::{ffi::OsStr, path::PathBuf};

const PARTS: &[Part] =
    &[Part::Legend, Part::Key, Part::Caption, Part::Quadrants, Part::Grid, Part::Path, Part::Numbers, Part::Axes];

const MORE: &str = "\
Places, for --mark and --arrow: an index, an address, FIRST-LAST, or a block as in 10.0.0.0/8

Examples:
  curvefig heatmap data.csv --value-column load -o load.svg
  curvefig heatmap load.csv --index-column time --step 1h
  curvefig heatmap access.log.gz --labels networks.tsv
  curvefig heatmap program.exe --bytes entropy --layout hilbert
  seq 1000 | curvefig heatmap --norm log --color magma";

#[derive(Args)]
#[command(after_long_help = MORE, allow_negative_numbers = true, mut_args(parts(PARTS)))]
pub struct Options {
    /// A table, .npy, IPv4 list or any file [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    cells: CellOptions,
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
    /// A column of indices, times or addresses, so that rows may come in any order
    #[arg(long, value_name = "COL")]
    index_column: Option<Column>,
    /// Each row covers the range from its index to this one, both included
    #[arg(long, value_name = "COL", hide_short_help = true)]
    last_column: Option<Column>,
    /// The time that one index stands for, as in 30min, 1d or 1mo [default: the commonest gap]
    #[arg(long, value_name = "DURATION", hide_short_help = true)]
    step: Option<Step>,
    /// How times are spelled: strftime, unix or unix-ms [default: guessed]
    #[arg(long, value_name = "FORMAT", hide_short_help = true)]
    time_format: Option<String>,
    /// The line that names the columns [default: guessed]
    #[arg(long, value_name = "LINE|none", hide_short_help = true)]
    header: Option<Header>,
    /// Another spelling of a missing value; repeatable
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, hide_short_help = true)]
    missing: Vec<String>,
    /// What separates the columns: a character, tab or space [default: guessed]
    #[arg(long, value_name = "C", value_parser = character, hide_short_help = true)]
    delimiter: Option<char>,
    /// The decimal mark: . or , [default: guessed]
    #[arg(long, value_name = "C", hide_short_help = true)]
    decimal: Option<char>,
    /// The text encoding, as in cp949 [default: guessed]
    #[arg(long, value_name = "E", hide_short_help = true)]
    encoding: Option<String>,
    /// Read the file as it is, by class (the default), entropy or value
    #[arg(long, value_name = "VIEW", num_args = 0..=1, default_missing_value = "class", value_parser = ViewOrFile, hide_possible_values = true)]
    bytes: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Cells")]
struct CellOptions {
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
    /// The text encoding of the labels [default: guessed]
    #[arg(long, value_name = "E", requires = "labels", hide_short_help = true)]
    labels_encoding: Option<String>,
    /// The curve to follow [default: z]
    #[arg(long, value_parser = one_of(Layout::ALL), ignore_case = true, hide_short_help = true)]
    layout: Option<Layout>,
}

/// The view of `--bytes` is optional, so the word after the flag may be the file.
#[derive(Clone)]
struct ViewOrFile;

impl TypedValueParser for ViewOrFile {
    type Value = PathBuf;

    fn parse_ref(&self, command: &Command, option: Option<&Arg>, word: &OsStr) -> Result<PathBuf, clap::Error> {
        PathBufValueParser::new().parse_ref(command, option, word)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(ByteView::ALL.iter().map(|view| view.to_string().into())))
    }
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

impl Call for Options {
    fn request(&self) -> Outcome<Request<'_>> {
        let draws = !self.figure.json || self.cells.labels.is_some() || self.cells.layout.is_some();
        let inputs = self.labels().into_iter().chain([self.input()?.0]).collect();
        Ok(Request { inputs, ..Request::new(&self.figure, "heatmap", draws) })
    }

    fn evaluate(&self, context: &Context) -> Outcome<Evaluation<'_>> {
        let (Self { reading, cells, .. }, (input, bytes)) = (self, self.input()?);
        let source = reading.encoding.iter().fold(Source::new(), Source::encoding);
        let source = reading.time_format.iter().fold(source, Source::time_format);
        let source = reading
            .missing
            .iter()
            .fold(source, Source::missing)
            .header(reading.header)
            .last_column(reading.last_column.clone())
            .step(reading.step)
            .name(input.path.map(|path| path.to_string_lossy()).unwrap_or_default())
            .input_format(reading.input_format)
            .value_column(reading.value_column.clone())
            .index_column(reading.index_column.clone())
            .delimiter(reading.delimiter)
            .decimal(reading.decimal)
            .bytes(bytes);
        let of_labels = cells.labels_encoding.iter().fold(Source::new(), Source::encoding);
        let labels = self.labels().map(|labels| labels.read(context.console, |stream| of_labels.read_regions(stream)));
        let figure = HeatmapFigure::new().labels(labels.transpose()?.unwrap_or_default());
        context.rehearse(|style| Ok(figure.draw([1.0], style)?.picture))?;
        let figure = figure
            .window(cells.window)
            .order(cells.order)
            .aggregate(cells.aggregate)
            .norm(cells.norm)
            .min(cells.min)
            .max(cells.max)
            .layout(cells.layout.unwrap_or_default());
        let Heatmap { picture, count, missing, min, max, sum, order, per_cell, range, .. } =
            input.read(context.console, |stream| match stream.can_seek() {
                true => figure.read_seekable(stream, &source, &context.style),
                false => figure.read(stream, &source, &context.style),
            })?;

        let summary =
            Summary { count, missing, min, max, sum, order, per_cell, range: range.map(|range| range.into_inner()) };
        Ok(Evaluation {
            notes: if context.draws { Vec::new() } else { picture.notes().to_vec() },
            picture: context.draws.then_some(picture),
            answer: lines(self.figure.json.then(|| json(&summary))),
        })
    }
}

impl Options {
    /// The data, and the view if it is read as bytes.
    fn input(&self) -> Outcome<(Input<'_>, Option<ByteView>)> {
        let (file, view) = match self.reading.bytes.as_ref().map(|word| (word, word.to_string_lossy().parse())) {
            Some((word, Err(_))) if self.file.is_none() && (word.exists() || word.as_os_str() == "-") => {
                (Some(word), Some(ByteView::Class))
            }
            given => (self.file.as_ref(), given.map(|(_, view)| view).transpose()?),
        };
        Ok((Input::new(file.map(PathBuf::as_path), "heatmap")?, view))
    }

    fn labels(&self) -> Option<Input<'_>> {
        self.cells.labels.as_deref().map(Input::file)
    }
}
