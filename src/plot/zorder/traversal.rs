//! A grid with its numbers, its path and what is marked on it: what shows at which scale.

use super::numbers::{Notation, Numbers};
use super::shading::Shading;
use super::strip::{self, IndexStrip, StripContent, StripHitTest};
use crate::error::Result;
use crate::geometry::{Cell, CellBox, Grid, Layout, Query};
use crate::plot::cells::CellView;
use crate::plot::{
    Align, Constraints, DOT, Frame, Painter, Paragraph, Parts, Plot, PlotLayout, ticks,
};
use crate::plot::{Content, HitTest, PlotRef};
use crate::style::look::{self, Shades};
use crate::style::{Canvas, Part, Settings};
use kurbo::Rect;
use kurbo::{Insets, Size};
use std::{num::NonZeroU64, ops::RangeInclusive, sync::Arc};

/// The layout units to a cell from which each of these is legible.
const PATH_FROM: f64 = 4.0;
const GRID_FROM: f64 = 12.0;
const ENDS_FROM: f64 = 14.0;
const NUMBERS_FROM: f64 = 22.0;
/// The height, in layout units, from which a strip leaves the grid enough room.
const STRIP_FROM: f64 = 200.0;
/// The layout units between two numbers that a path needs.
const AIR_FROM: f64 = 12.0;
/// The fraction of a cell that its number may take.
const NUMBER: Size = Size::new(0.7, 0.62);
const CROWDED_NUMBER: Size = Size::new(0.84, 0.76);
/// Longer ticks stay decimal, even in binary notation.
const MAX_TICK_BITS: u32 = 8;
/// The panels of several orders are snapped as if they had this many cells a side, so that they are of one size.
const COMMON_SIDE: f64 = 16.0;

pub enum Marked {
    Nothing,
    Cell(Cell),
    Query { query: Query, runs: usize },
}

pub struct TraversalPlot {
    pub grid: Grid,
    pub window: CellBox,
    pub marked: Marked,
    pub chunks: Option<NonZeroU64>,
    /// How many of them the query reads, in words.
    pub chunks_read: Option<String>,
    pub heatmap: bool,
    pub notation: Notation,
    /// Whether it is one of several panels, and whether those differ in order.
    pub is_panel: bool,
    pub is_step: bool,
}

/// What a traversal measured on.
#[derive(Debug)]
pub(super) struct TraversalAppearance {
    pub parts: Parts,
    pub shading: Shading,
    pub numbers: Numbers,
    /// Whether the quadrants were asked for, and so are the subject.
    pub stresses_quadrants: bool,
}

impl TraversalPlot {
    pub(super) fn query(&self) -> Option<&Query> {
        if let Marked::Query { query, .. } = &self.marked {
            Some(query)
        } else {
            None
        }
    }

    /// The marked cell, or the boxes of the query.
    pub(super) fn marked_boxes(&self) -> Vec<CellBox> {
        match &self.marked {
            Marked::Nothing => Vec::new(),
            Marked::Cell(cell) => vec![CellBox::of(*cell)],
            Marked::Query { query, .. } => query.boxes().to_vec(),
        }
    }

    /// The indices from the first in view to the last.
    pub(super) fn indices(&self) -> RangeInclusive<u64> {
        Query::new(self.grid, self.window).map_or(0..=0, |query| query.scan())
    }

    /// Whether row bits and column bits can be told apart.
    pub(super) fn shows_bits(&self) -> bool {
        self.notation == Notation::Binary && self.grid.layout() != Layout::Hilbert
    }

    pub(super) fn tick_bits(&self) -> Option<usize> {
        (self.shows_bits() && self.grid.order() <= MAX_TICK_BITS)
            .then_some(self.grid.order() as usize)
    }

    fn appearance(
        &self,
        Constraints { settings, unit, .. }: Constraints,
        parts: Parts,
        cell: f64,
    ) -> TraversalAppearance {
        let indices = self.indices();
        let query = self.query();
        let room = cell / unit;
        let sizes = [
            (0.24 * cell).clamp(look::SMALL * unit, 21.0 * unit),
            settings.legible(unit),
        ];
        let taking = |fraction: Size| {
            Numbers::new(
                self.notation,
                self.grid,
                *indices.end(),
                fraction * cell,
                sizes,
            )
        };
        // A notation that was chosen is worth crowding the path.
        let is_crowded = self.notation != Notation::Decimal && taking(NUMBER).size < sizes[1];
        let numbers = taking(if is_crowded { CROWDED_NUMBER } else { NUMBER });
        let chunks = self.chunks.map_or(0, |size| {
            u128::from(*indices.end() / size - *indices.start() / size) + 1
        });
        // Which chunks a query reads is then the one subject, and all else shows only if it is asked for.
        let is_calm = self.chunks_read.is_some();
        // The path is the picture, so numbers that would crowd it out give way.
        let is_walk = query.is_none()
            && !self.heatmap
            && self.notation == Notation::Decimal
            && settings.shows(Part::Path, true);
        let has_air = !is_walk || cell - numbers.extent(*indices.end()).width >= AIR_FROM * unit;
        let has_boxes = settings.asks_for(Part::Boxes) && chunks > 0;
        let has_numbers = numbers.size >= sizes[1] && room >= NUMBERS_FROM && has_air && !has_boxes;
        let mut parts = parts.choose(
            settings,
            [
                (Part::Grid, room >= GRID_FROM && !is_calm),
                (
                    Part::Quadrants,
                    self.grid.layout() != Layout::Rows && self.grid.order() > 1 && chunks == 0,
                ),
                (Part::Numbers, has_numbers && !is_calm),
                (
                    Part::Path,
                    room >= PATH_FROM && !self.heatmap && !is_calm && !has_boxes,
                ),
                (Part::Ends, room >= ENDS_FROM && query.is_none()),
                (Part::Boxes, false),
            ],
        );
        // Where nothing else colours the grid, the path is the picture, so even a plain figure has it.
        if room >= PATH_FROM
            && !self.heatmap
            && chunks == 0
            && !settings.style.hidden.contains(&Part::Path)
        {
            parts = parts.with(Part::Path);
        }
        let wants = |part, by_default| {
            settings.asks_for(part) || (by_default && !settings.style.hidden.contains(&part))
        };
        if query.is_some() && wants(Part::Runs, parts.has(Part::Path) && !is_calm) {
            parts = parts.with(Part::Runs);
        }
        if chunks > 0 && wants(Part::Colors, !is_calm || settings.style.color.is_some()) {
            parts = parts.with(Part::Colors);
        }
        let parts = parts
            .limited([Part::Numbers, Part::Path, Part::Runs], self.window.area())
            .limited([Part::Boxes], chunks);

        let shading = match (self.chunks, query) {
            (Some(size), _) => Shading::Chunks {
                size: size.get(),
                query: query.cloned(),
                has_colors: parts.has(Part::Colors),
            },
            (None, Some(query)) if !self.heatmap => Shading::Scan(query.scan()),
            _ if self.heatmap || (room < PATH_FROM && !parts.has(Part::Path)) => {
                Shading::VisitOrder(Shades::scale(&settings.style).with_range(), indices)
            }
            _ => Shading::None,
        };
        TraversalAppearance {
            parts,
            shading,
            numbers,
            stresses_quadrants: settings.asks_for(Part::Quadrants),
        }
    }
}

impl Plot for TraversalPlot {
    fn measure(self: Arc<Self>, room: Constraints) -> PlotLayout {
        let settings = room.settings;
        let has_room_for_a_strip =
            settings.has_room_for_text() && room.size.height >= STRIP_FROM * room.unit;
        let parts = Parts::default().choose(
            settings,
            [
                (Part::Ticks, !self.is_panel && settings.has_room_for_text()),
                (
                    Part::Strip,
                    self.query().is_some() && self.chunks.is_none() && has_room_for_a_strip,
                ),
            ],
        );
        let characters = self
            .tick_bits()
            .unwrap_or(ticks::characters(&(0..=self.window.max.row.into())));
        let mut gutter = if parts.has(Part::Ticks) {
            ticks::gutter(room, characters)
        } else {
            Insets::ZERO
        };

        let own = gutter.y1;
        if parts.has(Part::Strip) {
            gutter.y1 = strip::GUTTER * room.unit;
        }
        // Where the height is free, the strip takes none from the grid.
        let taken = if room.is_natural || matches!(settings.canvas, Canvas::Width(_)) {
            Insets { y1: own, ..gutter }
        } else {
            gutter
        };
        let extent = if self.is_step {
            Size::new(COMMON_SIDE, COMMON_SIDE)
        } else {
            Size::new(self.window.width() as f64, self.window.height() as f64)
        };
        // A handful of cells would be blown up out of all proportion.
        let roomiest = if self.notation == Notation::Decimal && self.grid.order() < 12 {
            110.0
        } else {
            150.0
        };
        let pitch = room.inside(taken).cell(extent);
        // Chunks have no fine lines to keep even.
        let is_free = self.chunks_read.is_some()
            && !room.is_natural
            && !settings.asks_for(Part::Grid)
            && pitch > PATH_FROM;
        let pitch = if is_free {
            (4.0 * pitch).floor() / 4.0
        } else {
            room.snapped(pitch, 1.0)
        };
        let size = extent
            * if room.is_natural {
                pitch.min(roomiest)
            } else {
                pitch
            };

        let appearance = self.appearance(room, parts, size.width / self.window.width() as f64);
        let legend = self.legend(settings, &appearance);
        let content = TraversalContent {
            appearance,
            plot: PlotRef(self),
        };
        PlotLayout {
            size,
            gutter,
            legend,
            content: Box::new(content),
        }
    }

    /// What the query costs in this layout, where several are compared.
    fn footing(
        &self,
        Constraints {
            settings,
            unit,
            size,
            ..
        }: Constraints,
    ) -> Frame {
        let (Marked::Query { query, runs }, words) = (&self.marked, settings.words.ungrouped())
        else {
            return Frame::default();
        };
        if !(self.is_panel || self.chunks.is_some())
            || settings.style.plain
            || !settings.has_room_for_text()
        {
            return Frame::default();
        }
        let runs =
            (self.chunks.is_none() || settings.asks_for(Part::Runs)).then(|| words.runs(*runs));
        let waste = self
            .chunks_read
            .clone()
            .unwrap_or_else(|| words.wasted(query.wasted()));
        let costs = runs
            .into_iter()
            .chain([waste])
            .collect::<Vec<_>>()
            .join(DOT);
        Paragraph::new(settings, &costs, look::BODY * unit, size.width)
            .frame(Align::Middle, look::TEXT)
    }

    fn least_width(&self, settings: &Settings) -> f64 {
        if settings.asks_for(Part::Boxes) {
            // Boxes that overlap need room between their lines.
            270.0
        } else if self.is_step || self.chunks_read.is_some() {
            150.0
        } else {
            8.0 * NUMBERS_FROM
        }
    }
}

/// What was decided about a [`TraversalPlot`] for one size.
#[derive(Debug)]
struct TraversalContent {
    plot: PlotRef<TraversalPlot>,
    appearance: TraversalAppearance,
}

impl Content for TraversalContent {
    fn paint(&self, painter: &mut Painter, area: Rect) -> Result<Box<dyn HitTest>> {
        let view = CellView::new(self.plot.grid, self.plot.window, area);
        self.plot.paint(painter, view, &self.appearance);
        let TraversalAppearance {
            parts, ref shading, ..
        } = self.appearance;
        if !parts.has(Part::Strip) {
            return Ok(Box::new(view));
        }
        let plot = &self.plot;
        let marked = Query::union(plot.grid, &plot.marked_boxes()).ok();
        // Panels are compared, so theirs keep one scale.
        let scan = plot.query().filter(|_| !plot.is_panel).map(Query::scan);
        let strip = IndexStrip::under(area, painter.unit, plot.indices(), scan);
        let content = StripContent {
            shading,
            marked: marked.as_ref(),
            notation: plot.notation,
            order: plot.grid.order(),
            walked: plot.walked(painter.time),
        };
        painter.part(parts, Part::Strip, |painter| strip.paint(painter, &content));
        Ok(Box::new(StripHitTest { view, strip }))
    }
}
