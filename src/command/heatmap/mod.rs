//! `curvefig heatmap`

mod answers;
mod reading;

use super::declare::{FRAMING, SIZING, later, one_of, options, parts};
use super::evaluation::{Call, Context, Evaluation, Request, Scope};
use super::host::{Host, Input, Stream};
use super::options::{FigureOptions, Motion};
use crate::{Aggregate, BarEnd, HeatmapFigure, IndexRange, Layout, Norm, Result, Source, Wrap, error::require};
use answers::Findings;
use clap::Args;
use reading::Reading;
use std::path::PathBuf;

const MORE: &str = "\
Places, for --window, --mark and --arrow: an index, an address, a block as in 10.0.0.0/8, a time, a day or a month as
in 2014-11, or FIRST..LAST of those

Examples:
  curvefig heatmap load.csv --top 3 --bottom 2
  curvefig heatmap load.csv --wrap 1d --window 2030-03..2030-05
  curvefig heatmap load.csv --list gaps
  curvefig heatmap access.log.gz --labels networks.tsv
  curvefig heatmap program.exe --bytes entropy --layout hilbert
  seq 1000 | curvefig heatmap --norm log --color magma";

#[derive(Args)]
#[command(after_long_help = MORE, allow_negative_numbers = true, mut_args(parts(HeatmapFigure::PARTS)))]
pub struct Options {
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    cells: CellOptions,
    #[command(flatten)]
    findings: Findings,
    #[command(flatten)]
    pub figure: FigureOptions,
}

options! {
    #[command(next_help_heading = "Cells")]
    pub struct CellOptions for HeatmapFigure {
        /// Draw only this: FIRST..LAST, 10.0.0.0/8 or 2014-11
        #[arg(long, group = FRAMING, value_name = "RANGE")]
        window: Option<IndexRange>,
        /// 2^N cells a side, up to 13 [default: the finest that fits]
        #[arg(long, group = SIZING, value_name = "N", hide_short_help = true)]
        order: Option<u32>,
        /// What a cell shows of its values [default: mean; sum for addresses]
        #[arg(long, value_name = "HOW", value_parser = one_of(Aggregate::ALL), ignore_case = true, hide_short_help = true)]
        aggregate: Option<Aggregate>,
        /// The colour scale [default: linear; log for addresses]
        #[arg(long, value_parser = one_of(Norm::ALL), ignore_case = true, hide_short_help = true)]
        norm: Option<Norm>,
        /// The low end of the colour bar, or a percentile as in 1%
        #[arg(long, value_name = "VALUE", allow_hyphen_values = true, hide_short_help = true)]
        min: Option<BarEnd>,
        /// The high end of the colour bar, or a percentile as in 99%
        #[arg(long, value_name = "VALUE", allow_hyphen_values = true, hide_short_help = true)]
        max: Option<BarEnd>,
        /// The value at the middle of the colours [default: 0 for a diverging map on data of both signs]
        #[arg(long, value_name = "VALUE", allow_hyphen_values = true, hide_short_help = true)]
        center: Option<f64>,
        /// Named regions: a range, a label and an optional sublabel on each line; repeatable
        #[arg(long, value_name = "FILE", hide_short_help = true)]
        labels: Vec<PathBuf> => later,
        /// The text encoding of the labels [default: guessed]
        #[arg(long, value_name = "E", requires = "labels", hide_short_help = true)]
        labels_encoding: Option<String> => later,
        /// The curve to follow [default: z; a matrix keeps its rows]
        #[arg(long, value_parser = one_of(Layout::ALL), ignore_case = true, hide_short_help = true)]
        layout: Option<Layout>,
        /// Rows of N cells, or of a duration such as 1d, instead of a curve
        #[arg(long, value_name = "N|DURATION")]
        wrap: Option<Wrap>,
    }
}

impl Call for Options {
    fn request(&self, host: &dyn Host) -> Result<Request<'_>> {
        let Self { cells, findings, .. } = self;
        require!(
            cells.wrap.is_none() || cells.layout.is_none_or(|layout| layout == Layout::Rows),
            "--wrap lays the cells in rows, and conflicts with another --layout"
        );
        require!(
            findings.apart.is_none() || findings.top.or(findings.bottom).is_some(),
            "--apart needs --top or --bottom"
        );
        let lists = findings.list.is_some();
        let draws = !cells.labels.is_empty() || (!lists && (!self.figure.json || cells.layout.is_some()));
        let inputs = self.labels().chain(self.reading.panels(host).into_iter().map(|(input, _)| input)).collect();
        Ok(Request { inputs, lists, ..Request::new(&self.figure, Motion::default(), "heatmap", draws) })
    }

    fn evaluate<'a>(&'a self, context: &Context<'a>) -> Result<Evaluation<'a>> {
        let (Self { cells, findings, .. }, &Context { ref style, host, draws, .. }) = (self, context);
        let of_labels = cells.labels_encoding.iter().fold(self.figure.source(), Source::encoding);
        let mut labels = Vec::new();
        for file in self.labels() {
            labels.extend(file.read(host, |stream| of_labels.read_regions(stream))?);
        }
        // The likeness has a time, since marks and labels may.
        let likeness = HeatmapFigure::new().labels(labels.clone());
        context.rehearse(|style| Ok(likeness.read("2000-01-01,1".as_bytes(), &Source::new(), style)?.picture))?;
        let figure = cells.apply(HeatmapFigure::new()).labels(labels);

        let inputs = self.reading.panels(host);
        let panels = match host.saved_bins() {
            Some(saved) => saved.restore(&figure)?,
            None => figure.bin_panels(&inputs, |figure, (input, source)| {
                input.read_as(host, inputs.len() > 1, &*host.watcher("reading"), |input| match input.stream {
                    Stream::File(..) => figure.bin_groups_seekable(input, source, style),
                    Stream::Pipe(_) => figure.bin_groups(input, source, style),
                })
            })?,
        };

        let figure = if draws { findings.apply(figure) } else { figure.top(0) };
        let heatmap = (draws || self.figure.json).then(|| figure.draw_bins(&panels, style)).transpose()?;
        let notes = match &heatmap {
            _ if draws => Vec::new(),
            Some(heatmap) => heatmap.picture.notes().to_vec(),
            None => panels.iter().flat_map(|bins| bins.notes()).cloned().collect(),
        };
        let answer = match &heatmap {
            Some(heatmap) if self.figure.json => findings.json(&panels, heatmap.range.clone())?,
            _ => findings.csv(panels.clone())?,
        };
        let scope =
            Scope::Data { has_classes: heatmap.as_ref().is_some_and(|heatmap| heatmap.range.is_none()), panels };
        Ok(Evaluation { notes, picture: heatmap.filter(|_| draws).map(|heatmap| heatmap.picture), answer, scope })
    }
}

impl Options {
    fn labels(&self) -> impl Iterator<Item = Input<'_>> {
        self.cells.labels.iter().map(|path| Input(Some(path)))
    }
}
