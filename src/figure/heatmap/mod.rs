//! Data laid along a curve, with a colour bar that tells the truth.

mod coloring;
mod plot;
mod regions;

use super::page::{Page, Plan, Snap};
use super::{Norm, Part, Style, colorbar};
use crate::data::{Aggregate, Binned, Binning, IndexRange, Region, Source};
use crate::error::{Result, require};
use crate::geometry::Layout;
use crate::picture::Picture;
use crate::spelling::setters;
use kurbo::Size;
use std::{io::Read, ops::RangeInclusive, sync::Arc};

const FINEST: u32 = 13;
/// The finest order, and the grid's side, where no size is given.
const USUAL_ORDER: u32 = 9;
const USUAL_SIDE: f64 = 640.0;

/// A figure of data along a curve: value number i goes to the cell of index i. One pass, in fixed memory.
///
/// Each setter is the option of the same name of `curvefig heatmap`. The canvas settles how fine the cells are, so the
/// style is given with the data.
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
pub struct HeatmapFigure {
    order: Option<u32>,
    window: Option<IndexRange>,
    aggregate: Option<Aggregate>,
    norm: Option<Norm>,
    min: Option<f64>,
    max: Option<f64>,
    layout: Layout,
    labels: Vec<Region>,
}

/// A heatmap's picture, with what was learned about its data.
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

    setters! {
        /// The grid's order, up to 13. By default the finest at which a cell is a pixel, and at most 8 for addresses.
        order: Option<u32>,
        /// Draws only these indices, starting from the top left.
        window: Option<IndexRange>,
        /// The mean by default, and the sum for addresses.
        aggregate: Option<Aggregate>,
        /// Linear by default, and logarithmic for addresses.
        norm: Option<Norm>,
        /// The low end of the colour bar.
        min: Option<f64>,
        /// The high end of the colour bar.
        max: Option<f64>,
        /// The curve to follow.
        layout: Layout,
        /// Regions to outline and name.
        labels: Vec<Region>,
    }

    /// Draws a sequence of numbers. NaN is a missing value.
    pub fn draw(&self, values: impl IntoIterator<Item = f64>, style: &Style) -> Result<Heatmap> {
        self.draw_binned(style, |binning| binning.of_values(values.into_iter()))
    }

    /// Draws a table, an array, addresses or bytes from a stream of any length.
    pub fn read(&self, reader: impl Read, source: &Source, style: &Style) -> Result<Heatmap> {
        self.draw_binned(style, |binning| source.bin(reader, binning))
    }

    fn draw_binned(&self, style: &Style, bin: impl FnOnce(Binning) -> Result<Binned>) -> Result<Heatmap> {
        use Part::*;
        let page = Page::new(style, "a heatmap", &[Legend, Key, Caption, Quadrants, Grid, Path, Numbers], &[])?;
        require!(
            self.order.is_none_or(|order| order <= FINEST),
            "--order is past the limit of a heatmap's grid; use 0..={FINEST}"
        );
        require!(
            [self.min, self.max].into_iter().flatten().all(f64::is_finite),
            "--min and --max must be finite numbers"
        );
        require!(self.min.zip(self.max).is_none_or(|(min, max)| min < max), "--min must be below --max");
        require!(
            style.line_width.is_none() || style.shows(Path, false) || !self.labels.is_empty(),
            "--line-width needs a line; add --show path or --labels"
        );
        require!(
            style.highlight.is_none() || !self.labels.is_empty(),
            "--highlight colours the borders of --labels; give some"
        );

        let mut finest = USUAL_ORDER;
        if page.has_size() {
            let side = page
                .arrange(&Plan { snap: Snap::Never, ..self.plan(&page, 0, page.caption(true, &["…".into()])) })
                .cell
                + 1e-6;
            finest = (side.max(1.0) as u64).ilog2().min(FINEST);
            let order = self.order.unwrap_or(finest);
            require!(
                order <= finest,
                "--order {order} needs a grid of {} px, but this size leaves it {side:.0}; use order {finest}, or a larger --size",
                1 << order
            );
        }
        let binned = bin(Binning { order: self.order, finest, aggregate: self.aggregate, window: self.window })?;
        plot::draw(self, &page, binned)
    }

    fn plan<'a>(&self, page: &Arc<Page>, order: u32, caption: Vec<String>) -> Plan<'a> {
        let has_sidebar =
            [Part::Legend, Part::Key].into_iter().any(|part| page.style.shows(part, page.has_room_for_text()));
        let cells = f64::from(1 << order);
        // Many labels need more room, but not larger type.
        let side = if self.labels.len() > 64 { 2.0 * USUAL_SIDE } else { USUAL_SIDE };
        let cell = (side / cells).round().clamp(1.0, (440.0 / cells).max(120.0));
        let usual_side = (cell * cells * 1.25).max(800.0);
        Plan {
            aside: f64::from(has_sidebar) * colorbar::WIDTH,
            caption,
            one_line_caption: true,
            usual_cell: Some(cell),
            usual_side,
            unit_side: if page.has_size() { 800.0 } else { usual_side.min(1.6 * side) },
            snap: Snap::From(1.0),
            ..Plan::new(page, Size::new(cells, cells))
        }
    }
}
