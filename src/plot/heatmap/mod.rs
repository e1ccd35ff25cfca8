//! Binned data along a curve, or in rows.

mod axis;
mod colors;
mod ends;
mod map;
mod merging;
mod names;
mod paint;
mod periods;
mod places;
mod prefixes;
mod quadrants;
mod regions;
mod statistics;
mod strip;

pub use colors::ValueColors;
pub use ends::{BarEnd, ScaleOptions};

use super::ticks::GAP;
use super::{Constraints, Entry, Legend, Painter, Parts, Plot, PlotLayout, Swatch};
use crate::data::{BLOCK, Binned, ByteView, CellLayout, Region, Step, Subject, Wrap};
use crate::drawing::Shade;
use crate::error::Result;
use crate::geometry::{CellBox, Layout};
use crate::plot::{Content, HitTest, PlotRef};
use crate::style::{Canvas, Part, Settings, look};
use axis::AxisLabels;
use kurbo::Rect;
use kurbo::{Insets, Size};
use prefixes::Blocks;
use std::sync::Arc;
use strip::Strip;

/// The layout units to a cell from which each of these is legible.
const ENDS_FROM: f64 = 14.0;
const GRID_FROM: f64 = 40.0;
const NUMBERS_FROM: f64 = 60.0;
const TILES_FROM: f64 = 8.0;
/// The least room, in layout units, in which a map says where things are; and the least for rows, which have only ticks.
const WHERE_FROM: f64 = 230.0;
const NAMES_FROM: f64 = 130.0;
const TICKS_FROM: Size = Size::new(150.0, 60.0);
/// Without times, a strip of fewer cells would only repeat the plot.
const STRIP_FROM: u64 = 256;
/// The fraction of a cell that its number may take.
const NUMBER: Size = Size::new(0.8, 0.36);
/// In layout units: the usual height of wrapped rows together, and the largest of their cells.
const WRAPPED_HEIGHT: f64 = 800.0;
const WRAPPED_CELL: Size = Size::new(90.0, 26.0);
/// A cell of a row is at most this many times as wide as it is high, unless it would then be too narrow for a label.
const MAX_STRETCH: f64 = 8.0;
const LABELLED_CELL: f64 = 40.0;
/// Transposed rows of up to this many cells have square ones, if those are no smaller than so many layout units. Longer
/// rows are stretched to the given height.
const MAX_SQUARE_ROW: f64 = 31.0;
const SMALLEST_SQUARE: f64 = 4.0;
const TRANSPOSED_HEIGHT: f64 = 336.0;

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
        if self.cell_layout.is_transposed {
            return self.transposed_cell(room);
        }
        let filling = |length: f64, count: f64| room.snapped(length.max(0.01) / count, 1.0);
        if room.is_fixed() {
            let cell = Size::new(
                filling(room.size.width, extent.width),
                filling(room.size.height, extent.height),
            );
            // A plain picture fills its canvas. In a figure, cells that wide would be stripes.
            let widest = (MAX_STRETCH * cell.height)
                .max(LABELLED_CELL * unit)
                .round();
            return if room.settings.style.plain {
                cell
            } else {
                Size::new(cell.width.min(widest), cell.height)
            };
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

    /// The cell of rows that are drawn as columns.
    fn transposed_cell(&self, room: Constraints) -> Size {
        let extent = self.extent();
        let unit = room.unit;
        let widest = if room.is_natural {
            self.shared.usual_cell.min(LABELLED_CELL)
        } else {
            room.snapped(room.size.width.max(0.01) / extent.width, 1.0)
        };
        let tallest = if room.is_natural {
            f64::INFINITY
        } else {
            room.snapped(room.size.height.max(0.01) / extent.height, 1.0)
        };
        let is_short = extent.height <= MAX_SQUARE_ROW;
        if is_short
            && widest >= SMALLEST_SQUARE * unit
            && (extent.height <= 12.0 || widest * extent.height >= WHERE_FROM * unit)
        {
            let side = widest.min(tallest);
            return Size::new(side, side);
        }
        let height = if room.is_fixed() {
            tallest
        } else {
            (TRANSPOSED_HEIGHT * unit / extent.height).min(14.0 * unit)
        };
        Size::new(
            widest,
            if height < 1.0 { height } else { height.round() }.min(tallest),
        )
    }

    /// Whether its cells are the days or the months of a calendar that runs from left to right.
    fn is_calendar(&self) -> bool {
        let has_days = self
            .binned
            .cell_time()
            .is_some_and(|cell| cell >= Step::DAY);
        has_days
            && self.cell_layout.is_transposed
            && matches!(self.cell_layout.wrap, Some(Wrap::Time(_)))
    }

    /// Whether a mark names whole rows, which then get a bracket in the margin. A plain picture has no margin.
    fn has_brackets(&self, settings: &Settings) -> bool {
        let marks = settings
            .style
            .marks
            .iter()
            .filter(|mark| mark.from.is_none() && !mark.is_region);
        let mut ranges = marks.filter_map(|mark| {
            self.binned
                .cells_of(self.binned.find(mark.place.parse().ok()?).ok()??)
        });
        !settings.style.plain
            && ranges.any(|cells| self.cell_layout.are_whole_rows(&cells, self.binned.len()))
    }

    /// The blocks to number, on a map of addresses in this room.
    fn blocks(&self, room: Constraints) -> Option<Blocks> {
        let blocks = Blocks::choose(&self.binned, room.settings, self.cell(room), room.unit);
        blocks.filter(|_| self.cell_layout.grid.layout() != Layout::Rows)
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

    /// The parts that need room around the plot, and that room. Unless it `may_add` others, there are just those that were
    /// asked for.
    fn surround(&self, room: Constraints, may_add: bool) -> (Parts, Insets) {
        let Constraints { settings, unit, .. } = room;
        let binned = &self.binned;
        let size = if room.is_natural {
            Size::new(f64::INFINITY, f64::INFINITY)
        } else {
            room.size / unit
        };
        let is_rows = self.cell_layout.grid.layout() == Layout::Rows;
        let is_wrapped = self.cell_layout.wrap.is_some();
        let has_times = binned.time_span().is_some();
        let is_bare = self.shared.regions.is_empty();
        let has_names = size.min_side() >= NAMES_FROM && settings.has_room_for_text();
        let has_periods =
            has_times && is_bare && !is_wrapped && self.cell(room).width < NUMBERS_FROM * unit;
        let is_series = binned.subject != Subject::Addresses
            && binned.matrix.is_none()
            && !self.is_calendar()
            && binned.len() >= if has_times { 2 } else { STRIP_FROM };
        let strip = Strip::gutter(self.shared.colors.scale);
        // The strip must leave the map the larger share. Where the height is free, it takes none.
        let has_free_height = matches!(settings.canvas, Canvas::Width(_));
        let has_room_for_a_strip =
            size.width >= WHERE_FROM && (has_free_height || size.height >= WHERE_FROM + strip);
        let mut parts = Parts::default().choose(
            settings,
            [
                (Part::Periods, has_names && has_periods),
                (Part::Strip, may_add && has_room_for_a_strip && is_series),
            ],
        );
        if binned.subject == Subject::Addresses {
            parts = parts.choose(settings, [(Part::Prefixes, has_names)]);
        }
        if is_rows {
            let has_ticks = size.width >= TICKS_FROM.width
                && size.height >= TICKS_FROM.height
                && settings.has_room_for_text();
            parts = parts.choose(settings, [(Part::Ticks, may_add && has_ticks)]);
        }
        if !is_wrapped && !parts.has(Part::Ticks) {
            let has_landmarks = parts.has(Part::Periods)
                || (parts.has(Part::Prefixes) && self.blocks(room).is_some());
            let helps = !is_rows && is_bare && !has_landmarks && binned.len() > 16;
            parts = parts.choose(
                settings,
                [(
                    Part::Quadrants,
                    may_add && size.min_side() >= WHERE_FROM && helps,
                )],
            );
        }
        let mut gutter = Insets::ZERO;
        if parts.has(Part::Quadrants) {
            let extent = self.extent();
            let has_two_rows =
                extent.height > (extent.max_side() as u64).next_power_of_two() as f64 / 2.0;
            gutter.y0 += quadrants::GUTTER;
            gutter.y1 += if has_two_rows { quadrants::GUTTER } else { 0.0 };
        }
        if parts.has(Part::Strip) {
            gutter.y1 += strip;
            if self.cell_layout.is_transposed {
                gutter.x1 += Strip::scale_width(settings, &self.shared.colors, unit) / unit;
            }
        }
        if self.has_brackets(settings) {
            let side = if self.cell_layout.is_transposed {
                &mut gutter.y1
            } else {
                &mut gutter.x1
            };
            *side += map::BRACKET_MARGIN;
        }
        if parts.has(Part::Ticks) {
            gutter.y0 += look::SMALL + GAP;
            // The labels depend on the plot's height, which the gutter at the left hardly changes.
            let labels = self.labels(room, self.cell(Self::room_within(room, gutter * unit)));
            let widths = labels
                .left
                .iter()
                .map(|(_, text)| settings.measure(text) * look::SMALL);
            gutter.x0 += widths.fold(0.0, f64::max) + GAP + 4.0;
        }
        (parts, gutter * unit)
    }

    /// The room that a gutter leaves. In a column of text, what stands under a plot takes none of its height.
    fn room_within(room: Constraints, gutter: Insets) -> Constraints {
        let has_free_height = matches!(room.settings.canvas, Canvas::Width(_));
        room.inside(if has_free_height {
            Insets { y1: 0.0, ..gutter }
        } else {
            gutter
        })
    }

    /// The size of the plot.
    fn size(&self, cell: Size) -> Size {
        Size::new(
            self.extent().width * cell.width,
            self.extent().height * cell.height,
        )
    }

    fn labels(&self, room: Constraints, cell: Size) -> AxisLabels {
        AxisLabels::new(
            &self.binned,
            &self.cell_layout,
            room.settings.words,
            self.extent(),
            self.size(cell) / room.unit,
        )
    }

    fn legend(&self, settings: &Settings, parts: Parts, blocks: Option<Blocks>) -> Legend {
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
            if parts.has(Part::Prefixes) && !prefixes::reserved_cells(&self.binned).is_empty() {
                legend.entries.push(Entry::new(
                    Swatch::Area(prefixes::RESERVED_TINT),
                    settings.words.reserved(),
                ));
            }
            legend
                .entries
                .extend(blocks.map(|blocks| Entry::new(Swatch::None, blocks.key(&self.binned))));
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
        let (mut parts, mut gutter) = self.surround(room, true);
        if self.cell_layout.wrap.is_none()
            && self.cell(room.inside(gutter)).width < self.cell(room).width.min(1.0)
        {
            (parts, gutter) = self.surround(room, false);
        }
        let inner = Self::room_within(room, gutter);
        let cell = self.cell(inner);
        let blocks = self.blocks(inner).filter(|_| parts.has(Part::Prefixes));
        let is_legible = |(_, text): (_, String)| {
            settings.measure(&text) * settings.legible(unit) <= NUMBER.width * cell.width
        };
        let has_numbers = cell.min_side() >= NUMBERS_FROM * unit
            && self.shared.colors.scale.is_some()
            && self.shared.regions.is_empty()
            && !parts.has(Part::Periods)
            && blocks.is_none()
            && self.texts().all(is_legible);
        parts = parts.choose(
            settings,
            [
                (
                    Part::Grid,
                    cell.min_side()
                        >= if self.is_calendar() {
                            TILES_FROM
                        } else {
                            GRID_FROM
                        } * unit,
                ),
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

        let labels = if parts.has(Part::Ticks) {
            self.labels(room, cell)
        } else {
            AxisLabels::default()
        };
        PlotLayout {
            size: self.size(cell),
            gutter,
            legend: self.legend(settings, parts, blocks),
            content: Box::new(HeatmapContent {
                appearance: HeatmapAppearance {
                    gutter,
                    parts,
                    labels,
                    blocks,
                },
                plot: PlotRef(self),
            }),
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
    appearance: HeatmapAppearance,
}

#[derive(Debug)]
struct HeatmapAppearance {
    gutter: Insets,
    parts: Parts,
    labels: AxisLabels,
    /// The blocks of addresses that are numbered.
    blocks: Option<Blocks>,
}

impl Content for HeatmapContent {
    fn paint(&self, painter: &mut Painter, area: Rect) -> Result<Box<dyn HitTest>> {
        Ok(Box::new(self.plot.paint(
            painter,
            area,
            &self.appearance,
        )?))
    }
}
