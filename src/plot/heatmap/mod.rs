//! Binned data along a curve, or in rows.

mod axis;
mod colors;
mod ends;
mod map;
mod names;
mod paint;
mod places;
mod quadrants;
mod regions;
mod statistics;
mod strip;

pub use colors::ValueColors;
pub use ends::{BarEnd, ScaleOptions};

use super::ticks::GAP;
use super::{Constraints, Entry, Legend, Painter, Parts, Plot, PlotLayout, Swatch};
use crate::data::{BLOCK, Binned, ByteView, CellLayout, Region, Subject};
use crate::drawing::Shade;
use crate::error::Result;
use crate::geometry::{CellBox, Layout};
use crate::plot::{Content, HitTest, PlotRef};
use crate::style::{Canvas, Part, Settings, look};
use kurbo::Rect;
use kurbo::{Insets, Size};
use std::sync::Arc;

/// The layout units to a cell from which each of these is legible.
const ENDS_FROM: f64 = 14.0;
const GRID_FROM: f64 = 40.0;
const NUMBERS_FROM: f64 = 60.0;
/// The least room, in layout units, in which a plot says where things are.
const WHERE_FROM: f64 = 230.0;
/// Without times, a strip of fewer cells would only repeat the plot.
const STRIP_FROM: u64 = 256;
/// The fraction of a cell that its number may take.
const NUMBER: Size = Size::new(0.8, 0.36);
/// In layout units: the usual height of wrapped rows together, and the largest of their cells.
const WRAPPED_HEIGHT: f64 = 800.0;
const WRAPPED_CELL: Size = Size::new(90.0, 26.0);

/// What the panels of a figure have in common.
pub struct Shared {
    pub colors: ValueColors,
    /// The colour of lines and names that lie on the cells, and the colour of their edges.
    pub overlay: [Shade; 2],
    pub regions: Vec<Region>,
    /// The part of the grid that is shown, and how many cells the longest data reaches.
    pub window: CellBox,
    pub cells: u64,
    /// The width of a cell where no size is given.
    pub usual_cell: f64,
    pub bar_name: String,
}

pub struct HeatmapPlot {
    shared: Arc<Shared>,
    binned: Arc<Binned>,
    cell_layout: Arc<CellLayout>,
    /// Each cell's position in the palette.
    kinds: Arc<Vec<u8>>,
}

impl HeatmapPlot {
    pub fn new(
        shared: Arc<Shared>,
        binned: Arc<Binned>,
        cell_layout: Arc<CellLayout>,
        kinds: Vec<u8>,
    ) -> Self {
        Self {
            shared,
            binned,
            cell_layout,
            kinds: Arc::new(kinds),
        }
    }

    /// Each value that the cells show, with its cell's number.
    fn texts(&self) -> impl Iterator<Item = (u64, String)> {
        self.binned
            .filled()
            .map(|(cell, value)| (cell, self.shared.colors.label(value)))
    }

    /// The bytes of the last block of entropy, if it is short. It cannot reach the entropy of the others.
    fn short_block(&self) -> Option<u64> {
        let is_entropy = self.binned.subject == Subject::Bytes(ByteView::Entropy);
        Some((self.binned.placed % BLOCK as u128) as u64).filter(|&bytes| is_entropy && bytes > 0)
    }

    fn extent(&self) -> Size {
        Size::new(
            self.shared.window.width() as f64,
            self.shared.window.height() as f64,
        )
    }

    /// Cells are square, except in rows that are wrapped from one sequence.
    fn cell(&self, room: Constraints) -> Size {
        let extent = self.extent();
        let unit = room.unit;
        if self.cell_layout.wrap.is_none() {
            // In a column of text, the width alone limits a map.
            let height = if matches!(room.settings.canvas, Canvas::Width(_)) {
                f64::INFINITY
            } else {
                room.size.height
            };
            let room = Constraints {
                size: Size::new(room.size.width, height),
                ..room
            };
            let side = if room.is_natural {
                self.shared.usual_cell
            } else {
                room.snapped(room.cell(extent), 1.0)
            };
            return Size::new(side, side);
        }
        if self.binned.matrix.is_some() {
            return self.matrix_cell(room);
        }
        let filling = |length: f64, count: f64| room.snapped(length.max(0.01) / count, 1.0);
        if room.is_fixed() {
            return Size::new(
                filling(room.size.width, extent.width),
                filling(room.size.height, extent.height),
            );
        }
        let width = if room.is_natural {
            self.shared.usual_cell.min(WRAPPED_CELL.width)
        } else {
            filling(room.size.width, extent.width)
        };
        let height = (WRAPPED_HEIGHT * unit / extent.height)
            .min(width.max(WRAPPED_CELL.height * unit))
            .min(2.0 * WRAPPED_CELL.height * unit);
        let height = if height < 1.0 { height } else { height.round() };
        Size::new(
            width,
            if room.is_natural {
                height
            } else {
                height.min(filling(room.size.height, extent.height))
            },
        )
    }

    /// The cells of a matrix are square, unless it would then be a sliver.
    fn matrix_cell(&self, room: Constraints) -> Size {
        const MIN_SIDE: f64 = 60.0;
        let extent = self.extent();
        let side = if room.is_natural {
            (WRAPPED_HEIGHT / extent.height).min(self.shared.usual_cell)
        } else {
            room.cell(extent)
        };
        let side = room.snapped(
            side.min(if room.is_natural {
                WRAPPED_CELL.width
            } else {
                side
            }),
            1.0,
        );
        let least = (MIN_SIDE * room.unit).min(extent.max_side() * side / 8.0);
        Size::new(
            side.max(least / extent.width),
            side.max(least / extent.height),
        )
    }

    /// The parts that need room around the plot, and that room.
    fn surround(&self, room: Constraints, by_default: bool) -> (Parts, Insets) {
        let Constraints { settings, unit, .. } = room;
        let binned = &self.binned;
        let is_rows = self.cell_layout.grid.layout() == Layout::Rows;
        let is_wrapped = self.cell_layout.wrap.is_some();
        let has_times = binned.time_span().is_some();
        let is_bare = self.shared.regions.is_empty();
        let has_periods =
            has_times && is_bare && !is_wrapped && self.cell(room).width < NUMBERS_FROM * unit;
        let is_series = binned.subject != Subject::Addresses
            && binned.matrix.is_none()
            && binned.len() >= if has_times { 2 } else { STRIP_FROM };
        let mut parts = Parts::default().choose(
            settings,
            [
                (Part::Periods, by_default && has_periods),
                (Part::Strip, by_default && is_series),
            ],
        );
        if is_rows {
            parts = parts.choose(settings, [(Part::Ticks, by_default)]);
        }
        if !is_wrapped && !parts.has(Part::Ticks) {
            parts = parts.choose(
                settings,
                [(
                    Part::Quadrants,
                    by_default
                        && !is_rows
                        && is_bare
                        && !parts.has(Part::Periods)
                        && binned.len() > 16,
                )],
            );
        }

        let room_for = |part, length: f64| if parts.has(part) { length * unit } else { 0.0 };
        let has_two_rows = self.extent().height
            > (self.extent().max_side() as u64).next_power_of_two() as f64 / 2.0;
        let labels = if parts.has(Part::Ticks) {
            self.row_labels(room, self.cell(room))
        } else {
            Vec::new()
        };
        let widest = labels
            .iter()
            .map(|(_, text)| settings.measure(text) * look::SMALL)
            .fold(0.0, f64::max);
        let top =
            room_for(Part::Quadrants, quadrants::GUTTER) + room_for(Part::Ticks, look::SMALL + GAP);
        let bottom = room_for(
            Part::Quadrants,
            if has_two_rows { quadrants::GUTTER } else { 0.0 },
        ) + room_for(Part::Strip, strip::GUTTER);
        (
            parts,
            Insets::new(room_for(Part::Ticks, widest + GAP + 4.0), top, 0.0, bottom),
        )
    }

    fn row_labels(&self, room: Constraints, cell: Size) -> Vec<(u32, String)> {
        let height = self.extent().height * cell.height / room.unit;
        axis::row_labels(
            &self.binned,
            &self.cell_layout,
            room.settings.words,
            self.shared.window.height(),
            height,
        )
    }

    fn legend(&self, settings: &Settings) -> Legend {
        let has_room = settings.has_room_for_text();
        let mut legend = Legend::default();
        if settings.shows(Part::Legend, has_room) {
            legend = self
                .shared
                .colors
                .legend(settings, &self.shared.bar_name, &self.binned);
            let short =
                |bytes| Entry::new(Swatch::Ring(look::TEXT), settings.words.short_block(bytes));
            legend.entries.extend(self.short_block().map(short));
        }
        let layout = self.cell_layout.grid.layout();
        Legend {
            key: settings
                .shows(Part::Key, has_room && layout != Layout::Rows)
                .then_some(layout),
            ..legend
        }
    }
}

impl Plot for HeatmapPlot {
    fn measure(self: Arc<Self>, room: Constraints) -> PlotLayout {
        let Constraints { settings, unit, .. } = room;
        // Nothing that was not asked for may shrink a cell below a pixel.
        let has_room = room.is_natural || room.size.min_side() >= WHERE_FROM * unit;
        let (mut parts, mut gutter) = self.surround(room, has_room);
        if self.cell_layout.wrap.is_none()
            && self.cell(room.inside(gutter)).width < self.cell(room).width.min(1.0)
        {
            (parts, gutter) = self.surround(room, false);
            parts = parts.choose(
                settings,
                [(Part::Periods, has_room && self.shared.regions.is_empty())],
            );
        }
        let cell = self.cell(room.inside(gutter));

        let is_legible = |(_, text): (_, String)| {
            settings.measure(&text) * settings.legible(unit) <= NUMBER.width * cell.width
        };
        let has_numbers = cell.min_side() >= NUMBERS_FROM * unit
            && self.shared.colors.scale.is_some()
            && self.shared.regions.is_empty()
            && !parts.has(Part::Periods)
            && self.texts().all(is_legible);
        parts = parts.choose(
            settings,
            [
                (Part::Grid, cell.min_side() >= GRID_FROM * unit),
                (Part::Numbers, has_numbers),
            ],
        );
        if self.cell_layout.wrap.is_none() {
            parts = parts.choose(settings, [(Part::Path, false)]);
        }
        parts = parts.limited([Part::Path, Part::Numbers], self.shared.window.area());
        let parts = if cell.width >= ENDS_FROM * unit {
            parts.with(Part::Ends)
        } else {
            parts
        };

        let size = Size::new(
            self.extent().width * cell.width,
            self.extent().height * cell.height,
        );
        let legend = self.legend(settings);
        let rows = if parts.has(Part::Ticks) {
            self.row_labels(room, cell)
        } else {
            Vec::new()
        };
        let content = HeatmapContent {
            gutter,
            parts,
            rows,
            plot: PlotRef(self),
        };
        PlotLayout {
            size,
            gutter,
            legend,
            content: Box::new(content),
        }
    }

    fn least_width(&self, _: &Settings) -> f64 {
        WHERE_FROM + 50.0
    }
}

/// What was decided about a [`HeatmapPlot`] for one size.
#[derive(Debug)]
struct HeatmapContent {
    plot: PlotRef<HeatmapPlot>,
    gutter: Insets,
    parts: Parts,
    rows: Vec<(u32, String)>,
}

impl Content for HeatmapContent {
    fn paint(&self, painter: &mut Painter, area: Rect) -> Result<Box<dyn HitTest>> {
        Ok(Box::new(self.plot.paint(
            painter,
            area,
            self.gutter,
            self.parts,
            &self.rows,
        )?))
    }
}
