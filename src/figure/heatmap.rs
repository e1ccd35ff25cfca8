//! Data laid along a curve, with a colour bar that tells the truth.

use crate::data::{Aggregate, Binned, Binning, ByteView, IndexRange, Region, Source, Subject};
use crate::error::{Result, require};
use crate::geometry::{Grid, Layout};
use crate::page::{Page, Panel};
use crate::picture::Picture;
use crate::plot::heatmap::{HeatmapPlot, ValueColors, Wanted};
use crate::plot::{DOT, Norm, spelled};
use crate::spelling::setters;
use crate::style::{Canvas, Part, Settings, Style, Words};
use std::io::{Read, Seek};
use std::{ops::RangeInclusive, sync::Arc};

const FINEST: u32 = 13;
/// The finest order, and the grid's side, where no size is given.
const USUAL_ORDER: u32 = 9;
const USUAL_SIDE: f64 = 640.0;
/// More labels than this get a grid twice as large, but not larger type.
const MANY_LABELS: usize = 64;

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

    /// The same from a file. Where rows are placed by time, finding the earliest may take a second pass, for which
    /// [`read`](Self::read) has to keep a copy in a temporary file.
    pub fn read_seekable(&self, reader: impl Read + Seek, source: &Source, style: &Style) -> Result<Heatmap> {
        self.draw_binned(style, |binning| source.bin_seeking(reader, binning))
    }

    fn draw_binned(&self, style: &Style, bin: impl FnOnce(Binning) -> Result<Binned>) -> Result<Heatmap> {
        use Part::*;
        let settings =
            Settings::new(style, "a heatmap", &[Legend, Key, Caption, Quadrants, Grid, Path, Numbers, Axes], &[])?;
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
            style.line_width.is_none() || settings.asks_for(Path) || !self.labels.is_empty(),
            "--line-width needs a line; add --show path or --labels"
        );
        require!(
            style.highlight.is_none() || !self.labels.is_empty(),
            "--highlight colours the borders of --labels; give some"
        );

        let finest = if settings.canvas == Canvas::Natural { USUAL_ORDER } else { self.finest_order(&settings)? };
        let binned = bin(Binning { order: self.order, finest, aggregate: self.aggregate, window: self.window })?;

        let (totals, order, per_cell) = (binned.totals, binned.order, binned.per_cell());
        let (page, range) = self.page(&settings, binned)?;
        let [min, max] = [totals.min, totals.max].map(|end| end.is_finite().then_some(end));
        let (count, missing, sum) = (totals.count, totals.missing, totals.sum);
        Ok(Heatmap { picture: page.draw()?, count, missing, min, max, sum, order, per_cell, range })
    }

    /// The order at which a cell is a pixel. It must be known before any data is read, so a few values stand in.
    fn finest_order(&self, settings: &Arc<Settings>) -> Result<u32> {
        let side_with = |values: &[f64], caption: String| {
            let stand_in =
                Binning { order: None, finest: 1, aggregate: None, window: None }.of_values(values.iter().copied())?;
            let (page, _) = Self { layout: self.layout, ..Self::new() }.page(settings, stand_in)?;
            Result::Ok(Page { caption, ..page }.plot_size().width + 1e-6)
        };
        let finest = |side: f64| (side.max(1.0) as u64).ilog2().min(FINEST);
        let Some(order) = self.order else {
            // It must hold whatever the legend and the caption turn out to be.
            let words = settings.words;
            let wordy =
                [words.entries(Subject::Addresses, 1 << 32), words.entropy(), words.heatmap()].join(DOT).repeat(2);
            return Ok(finest(side_with(&[1.0, f64::NAN], wordy)?));
        };
        let side = side_with(&[1.0], "…".into())?;
        require!(
            order <= finest(side),
            "--order {order} needs a grid of {} px, but this size leaves it {side:.0}; use order {}, or a larger --size",
            1 << order,
            finest(side)
        );
        Ok(finest(side))
    }

    /// With the ends of its colour bar.
    fn page(&self, settings: &Arc<Settings>, mut binned: Binned) -> Result<(Page, Option<RangeInclusive<f64>>)> {
        let colors = ValueColors::new(Wanted { norm: self.norm, min: self.min, max: self.max }, settings, &mut binned)?;
        let (words, scale, grid) = (settings.words, colors.scale, Grid::new(binned.order, self.layout)?);
        let mut facts = vec![
            words.entries(binned.subject, binned.totals.count),
            words.traversal(grid),
            cell_meaning(words, &binned),
        ];
        facts.extend(scale.filter(|scale| scale.norm != Norm::Linear).map(|_| words.logarithmic()));

        let (side, cells) =
            (if self.labels.len() > MANY_LABELS { 2.0 * USUAL_SIDE } else { USUAL_SIDE }, grid.side() as f64);
        // A grid of a few cells is smaller, and one of more cells than pixels larger, with type to match.
        let usual_cell = (side / cells).round().clamp(1.0, (440.0 / cells).max(120.0));
        let usual_unit = (usual_cell * cells / (1.28 * side)).max(1.0);
        let notes = std::mem::take(&mut binned.notes);
        let panel = Panel::new(HeatmapPlot::new(grid, binned, colors, self.labels.clone(), usual_cell), "");
        let mut page =
            Page { has_caption: true, usual_unit, notes, ..Page::new(settings, vec![panel], facts, words.cell_axes()) };
        page.facts.insert(0, words.heatmap());
        page.facts.extend(scale.map(|scale| words.colour_range(&spelled(scale.low, 6), &spelled(scale.high, 6))));
        Ok((page, scale.map(|scale| scale.low..=scale.high)))
    }
}

fn cell_meaning(words: Words, binned: &Binned) -> String {
    let (aggregate, per_cell) = (words.aggregate(binned.aggregate), binned.per_cell());
    let entries = words.entries(binned.subject, per_cell);
    let what = match binned.subject {
        Subject::Bytes(ByteView::Entropy) => {
            return format!("{}; {}", words.entropy(), words.per_cell((per_cell > 256).then_some(aggregate), &entries));
        }
        _ if per_cell == 1 && !binned.has_repeats && binned.aggregate != Aggregate::Count => None,
        Subject::Bytes(ByteView::Class) => Some(words.commonest_class()),
        _ => Some(aggregate),
    };
    let is_indexed = binned.subject == Subject::Values && binned.has_repeats;
    words.per_cell(what, &if is_indexed { words.indices(per_cell) } else { entries })
}
