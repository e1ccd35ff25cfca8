//! Data laid along a curve, with a colour bar that tells the truth.

mod advice;
mod binning;
mod bins;
mod page;
mod wording;

pub use bins::{Bin, Bins, Gap};

use crate::data::{Aggregate, Alignment, Apart, Binning, IndexRange, Region, Source, Wrap};
use crate::diagnostic::message;
use crate::error::{Result, require};
use crate::geometry::Layout;
use crate::options::builder;
#[cfg(feature = "commands")]
use crate::options::parsers::{FRAMING, SIZING, one_of};
use crate::picture::Picture;
use crate::plot::Norm;
use crate::plot::heatmap::{BarEnd, ScaleOptions};
use crate::style::{Part, Settings, Style};
use std::{io::Read, ops::RangeInclusive, sync::Arc};

const MAX_ORDER: u32 = Binning::MAX_ORDER;

builder! {
    /// A figure of data along a curve: value number i goes to the cell of index i. One pass, in fixed memory.
    ///
    /// Each setter is the option of the same name of `curvefig heatmap`. The size of the canvas decides the number of cells, so the
    /// style is given with the data. To ask about the cells, or to draw several panels, use [`Bins`].
    ///
    /// ```
    /// use curvefig::{HeatmapFigure, Source, Style};
    ///
    /// let waves = HeatmapFigure::new().draw((0..4096).map(|n| f64::from(n).sin()), &Style::new())?;
    /// assert_eq!(waves.order, 6);
    ///
    /// let table = HeatmapFigure::new().read("t,v\n0,1.5\n1,NA\n2,4\n".as_bytes(), &Source::new(), &Style::new())?;
    /// assert_eq!((table.count, table.missing, table.range), (2, 1, Some(1.5..=4.0)));
    /// # Ok::<(), curvefig::Error>(())
    /// ```
    #[derive(Clone, Debug, Default)]
    pub struct HeatmapFigure in "Cells" {
        // How many inputs share the figure, and what each must share with the others.
        inputs: usize,
        alignment: Alignment,
    }
    options {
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
        /// The value at the middle of the colours [default: 0 for a diverging map on data of both signs]
        #[arg(long, value_name = "VALUE", allow_hyphen_values = true, hide_short_help = true)]
        center: Option<f64>,
        /// The curve to follow [default: z; a matrix keeps its rows]
        #[arg(long, value_parser = one_of(Layout::ALL), ignore_case = true, hide_short_help = true)]
        layout: Option<Layout>,
        /// Rows of N cells, or of a duration such as 1d, instead of a curve
        #[arg(long, value_name = "N|DURATION")]
        wrap: Option<Wrap>,
        /// With --wrap: time runs from left to right, and each day or week is a column
        #[arg(long, hide_short_help = true)]
        transpose: bool,
        /// Mark and print the N highest peaks
        #[arg(long, value_name = "N", help_heading = "Findings")]
        top: Option<usize>,
        /// Mark and print the N lowest peaks
        #[arg(long, value_name = "N", hide_short_help = true, help_heading = "Findings")]
        bottom: Option<usize>,
        /// Regions to outline and name.
        #[arg(skip)]
        labels: Vec<Region>,
    }
    texts {}
    custom {
        /// The low end of the colour bar, or a percentile as in 1%
        #[arg(long, value_name = "VALUE", allow_hyphen_values = true, hide_short_help = true)]
        min: Option<BarEnd>,
        /// The high end of the colour bar, or a percentile as in 99%
        #[arg(long, value_name = "VALUE", allow_hyphen_values = true, hide_short_help = true)]
        max: Option<BarEnd>,
        /// Peaks are more than K cells apart, or a time as in 3d [default: 16; 0 for addresses]
        #[arg(long, value_name = "K|DURATION", hide_short_help = true, help_heading = "Findings")]
        apart: Option<Apart>,
    }
}

/// A heatmap's picture, with what was learned about its data. The totals are of all its panels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Heatmap {
    /// The figure. Its notes say what was read.
    pub picture: Picture,
    /// How many values were read. A block of addresses counts its length.
    pub count: u128,
    /// How many entries were missing, such as NaN.
    pub missing: u128,
    /// The least finite value read.
    pub min: Option<f64>,
    /// The greatest finite value read.
    pub max: Option<f64>,
    /// The sum of the finite values read. For entropy, these three are of the blocks' entropies.
    pub sum: f64,
    /// The order of the grid that is drawn.
    pub order: u32,
    /// How many consecutive indices a cell holds.
    pub per_cell: u128,
    /// The ends of the colour bar. Classes of bytes have none.
    pub range: Option<RangeInclusive<f64>>,
}

impl HeatmapFigure {
    /// A heatmap whose options follow from its data.
    pub fn new() -> Self {
        Self::default()
    }

    /// The low end of the colour bar.
    #[must_use]
    pub fn min(mut self, min: impl Into<BarEnd>) -> Self {
        self.min = Some(min.into());
        self
    }

    /// The high end of the colour bar.
    #[must_use]
    pub fn max(mut self, max: impl Into<BarEnd>) -> Self {
        self.max = Some(max.into());
        self
    }

    /// How far apart the peaks are.
    #[must_use]
    pub fn apart(mut self, apart: impl Into<Apart>) -> Self {
        self.apart = Some(apart.into());
        self
    }

    /// Draws a sequence of numbers. NaN is a missing value.
    pub fn draw(&self, values: impl IntoIterator<Item = f64>, style: &Style) -> Result<Heatmap> {
        self.draw_bins(&[self.bin_values(values, style)?], style)
    }

    /// Draws a table, an array, addresses or bytes from a stream of any length.
    pub fn read(&self, reader: impl Read, source: &Source, style: &Style) -> Result<Heatmap> {
        self.draw_bins(&self.bin_groups(reader, source, style)?, style)
    }

    /// Draws a panel for each, with one colour bar. Several must come from [`bin_panels`](Self::bin_panels).
    ///
    /// The order, the window, the aggregate, the layout, the wrap and its direction are those that the bins were made with.
    pub fn draw_bins(&self, panels: &[Bins], style: &Style) -> Result<Heatmap> {
        require!(!panels.is_empty(), "there are no bins to draw");
        binning::check_alike(panels)?;
        let (page, range) = self.page(self.settings(style)?, panels)?;
        Ok(Heatmap {
            picture: page.draw()?,
            count: panels.iter().map(|bins| bins.count).sum(),
            missing: panels.iter().map(|bins| bins.missing).sum(),
            min: panels.iter().filter_map(|bins| bins.min).reduce(f64::min),
            max: panels.iter().filter_map(|bins| bins.max).reduce(f64::max),
            sum: panels[1..]
                .iter()
                .fold(panels[0].sum, |sum, bins| sum + bins.sum),
            order: panels[0].order,
            per_cell: panels[0].per_cell,
            range,
        })
    }

    /// The notes and the ends of the colour bar that [`draw_bins`](Self::draw_bins) would give, with no picture.
    #[cfg(feature = "commands")]
    pub(crate) fn describe(
        &self,
        panels: &[Bins],
        style: &Style,
    ) -> Result<(Vec<crate::Note>, Option<RangeInclusive<f64>>)> {
        let (page, range) = self.page(self.settings(style)?, panels)?;
        Ok((page.notes, range))
    }

    pub(crate) const PARTS: &[Part] = {
        use Part::*;
        &[
            Legend, Key, Caption, Quadrants, Grid, Path, Numbers, Axes, Ticks, Periods, Strip,
            Prefixes,
        ]
    };

    fn scale(&self) -> ScaleOptions {
        ScaleOptions {
            norm: self.norm,
            ends: [self.min, self.max].map(Option::unwrap_or_default),
            center: self.center,
        }
    }

    /// Checks the options.
    fn settings(&self, style: &Style) -> Result<Arc<Settings>> {
        let settings = Settings::new(style, &message!("a heatmap"), Self::PARTS, &[])?;
        require!(
            self.order.is_none_or(|order| order <= MAX_ORDER),
            "--order is past the limit of a heatmap's grid; use 0..={finest}",
            finest = MAX_ORDER
        );
        require!(
            self.order.is_none() || !matches!(self.wrap, Some(Wrap::Time(_))),
            "--order conflicts with a --wrap in time; give the length of a cell with --step"
        );
        self.scale().check()?;
        let has_borders = settings.asks_for(Part::Periods) || !self.labels.is_empty();
        require!(
            style.line_width.is_none() || settings.asks_for(Part::Path) || has_borders,
            "--line-width needs a line; add `--show path`, `--show periods` or --labels"
        );
        require!(
            style.highlight.is_none() || has_borders,
            "--highlight colours the borders of --labels or of `--show periods`; give one"
        );
        Ok(settings)
    }
}
