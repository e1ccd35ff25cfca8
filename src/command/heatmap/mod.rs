//! `curvefig heatmap`

mod answers;
mod reading;

use super::declare::{hiding, parts};
use super::evaluation::{Call, Context, Evaluation, Request, Scope};
use super::host::{Host, Input, Stream};
use super::options::FigureOptions;
use super::saved::SavedData;
use crate::{HeatmapFigure, Layout, Result, Source, error::require};
use answers::{Findings, List};
use clap::Args;
use reading::Reading;
use std::path::PathBuf;

const MORE: &str = "\
Places, for --window, --mark and --arrow: an index, an address, a block as in 10.0.0.0/8, a time, a day or a month as
in 2014-11, or FIRST..LAST of those

Examples:
  curvefig heatmap load.csv --top 3 --bottom 2
  curvefig heatmap load.csv --wrap 1d --window 2030-03..2030-05
  curvefig heatmap load.csv --step 1d --wrap 1w --transpose
  curvefig heatmap load.csv --list gaps
  curvefig heatmap access.log.gz --labels networks.tsv
  curvefig heatmap program.exe --bytes entropy --layout hilbert
  seq 1000 | curvefig heatmap --norm log --color magma";

#[derive(Args)]
#[command(after_long_help = MORE, allow_negative_numbers = true, mut_args(parts(HeatmapFigure::PARTS)))]
#[command(mut_args(hiding(&["animate", "frames", "fps", "hold"])))]
pub struct Options {
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    cells: HeatmapFigure,
    /// Named regions: a range, a label and an optional sublabel on each line; repeatable
    #[arg(
        id = "labels",
        long = "labels",
        value_name = "FILE",
        hide_short_help = true,
        help_heading = "Cells"
    )]
    label_files: Vec<PathBuf>,
    /// The text encoding of the labels [default: guessed]
    #[arg(
        long,
        value_name = "E",
        requires = "labels",
        hide_short_help = true,
        help_heading = "Cells"
    )]
    labels_encoding: Option<String>,
    /// Print the cells that have a value, or the gaps between them, as CSV
    #[arg(
        long,
        value_name = "WHAT",
        ignore_case = true,
        hide_short_help = true,
        help_heading = "Findings"
    )]
    list: Option<List>,
    #[command(flatten)]
    pub figure: FigureOptions,
}

impl Call for Options {
    fn request(&self, host: &dyn Host) -> Result<Request<'_>> {
        let cells = &self.cells;
        require!(
            cells.wrap.is_none() || cells.layout.is_none_or(|layout| layout == Layout::Rows),
            "--wrap lays the cells in rows, and conflicts with another --layout"
        );
        require!(
            cells.apart.is_none() || cells.top.or(cells.bottom).is_some(),
            "--apart needs --top or --bottom"
        );
        let lists = self.list.is_some();
        let draws = !self.label_files.is_empty()
            || (!lists && (!self.figure.json || cells.layout.is_some()));
        let inputs = self
            .labels()
            .chain(
                self.reading
                    .panels(host)
                    .into_iter()
                    .map(|(input, _)| input),
            )
            .collect();
        Ok(Request {
            inputs,
            lists,
            ..Request::new(&self.figure, "heatmap", draws)
        })
    }

    fn evaluate<'a>(&'a self, context: &Context<'a>) -> Result<Evaluation<'a>> {
        let &Context {
            ref style,
            host,
            draws,
            ..
        } = context;
        let HeatmapFigure {
            top, bottom, apart, ..
        } = self.cells;
        let findings = Findings {
            top,
            bottom,
            apart: apart.unwrap_or_default(),
            list: self.list,
        };
        let of_labels = self
            .labels_encoding
            .iter()
            .fold(self.figure.source(), Source::encoding);
        let mut labels = Vec::new();
        for file in self.labels() {
            labels.extend(file.read(host, |stream| of_labels.read_regions(stream))?);
        }
        // The likeness has a time, since marks and labels may.
        let likeness = HeatmapFigure::new().labels(labels.clone());
        context.rehearse(|style| {
            Ok(likeness
                .read("2000-01-01,1".as_bytes(), &Source::new(), style)?
                .picture)
        })?;
        let figure = self.cells.clone().labels(labels);

        let inputs = self.reading.panels(host);
        let panels =
            match host.saved_data() {
                Some(SavedData::Bins(saved)) => saved.restore(&figure)?,
                _ => figure.bin_panels(&inputs, |figure, (input, source)| {
                    input.read_as(host, inputs.len() > 1, &*host.watcher("reading"), |input| {
                        match input.stream {
                            Stream::File(..) => figure.bin_groups_seekable(input, source, style),
                            Stream::Pipe(_) => figure.bin_groups(input, source, style),
                        }
                    })
                })?,
            };

        let mut picture = None;
        let mut notes = Vec::new();
        let mut range = None;
        if draws {
            let heatmap = figure.draw_bins(&panels, style)?;
            picture = Some(heatmap.picture);
            range = heatmap.range;
        } else if self.figure.json {
            (notes, range) = figure.top(0).bottom(None).describe(&panels, style)?;
        } else {
            notes.extend(panels.iter().flat_map(|bins| bins.notes()).cloned());
        }
        let has_classes = range.is_none() && (draws || self.figure.json);
        let answer = if self.figure.json {
            findings.json(&panels, range)?
        } else {
            findings.csv(panels.clone())?
        };
        Ok(Evaluation {
            notes,
            picture,
            answer,
            scope: Scope::Data {
                has_classes,
                panels,
            },
        })
    }
}

impl Options {
    fn labels(&self) -> impl Iterator<Item = Input<'_>> {
        self.label_files.iter().map(|path| Input(Some(path)))
    }
}
