//! Binned data along a curve.

mod colors;
mod map;
mod regions;

pub use colors::{ValueColors, Wanted};

use super::cells::{CellView, Path};
use super::{Legend, Painter, Parts, Plot, Room, Settled};
use crate::data::{Binned, Region};
use crate::drawing::Shade;
use crate::geometry::{Grid, Layout};
use crate::style::{Part, look};
use kurbo::{Insets, Size};
use map::DataMap;
use std::sync::Arc;

/// The layout units to a cell from which each of these is legible.
const ENDS_FROM: f64 = 14.0;
const GRID_FROM: f64 = 40.0;
const NUMBERS_FROM: f64 = 60.0;
/// In a smaller plot, the quadrants' tags would hide too much.
const TAGS_FROM: f64 = 440.0;
/// The share of a cell that its number may take.
const NUMBER: Size = Size::new(0.8, 0.36);

pub struct HeatmapPlot {
    grid: Grid,
    binned: Arc<Binned>,
    colors: ValueColors,
    /// Each cell's position in the palette.
    kinds: Arc<Vec<u8>>,
    regions: Vec<Region>,
    /// Where no size is given.
    usual_cell: f64,
}

impl HeatmapPlot {
    pub fn new(grid: Grid, binned: Binned, colors: ValueColors, regions: Vec<Region>, usual_cell: f64) -> Self {
        Self { grid, kinds: Arc::new(colors.kinds(&binned)), binned: Arc::new(binned), colors, regions, usual_cell }
    }

    /// Each value that the cells show, with its cell's number.
    fn texts(&self) -> impl Iterator<Item = (u64, String)> {
        let values =
            (0..self.binned.len()).map(|cell| (cell, self.binned.value(cell))).filter(|(_, value)| !value.is_nan());
        values
            .map(|(cell, value)| (cell, self.colors.scale.map_or(super::spelled(value, 4), |scale| scale.label(value))))
    }

    fn paint(&self, painter: &mut Painter, map: &DataMap, parts: Parts) {
        let (view, settings, unit) = (map.view, painter.settings, painter.unit);
        let (palette, white) = (self.colors.palette(), Shade::from(look::BACKGROUND.light));
        let inks: Vec<_> = palette.iter().map(|&shade| painter.ink(shade)).collect();
        let kinds = self.kinds.clone();
        view.fill_exactly(painter, move |cell| inks[usize::from(kinds[view.grid.index_of(cell) as usize])]);

        painter.part(parts, Part::Grid, |painter| view.paint_grid(painter));
        painter.part(parts, Part::Path, |painter| {
            let width = settings.line_width.unwrap_or((0.12 * view.cell).min(2.0 * unit));
            let clearing = |_| parts.has(Part::Numbers).then(|| NUMBER * view.cell);
            let shade = |_| (white.faded(0.85), false);
            Path { view, width, clearing: &clearing, shade: &shade, walked: f64::INFINITY, parts, drop: 0.0 }
                .paint(painter);
        });
        painter.part(parts, Part::Numbers, |painter| {
            for (cell, text) in self.texts() {
                let size =
                    (0.3 * view.cell).min(look::BODY * unit).min(NUMBER.width * view.cell / settings.measure(&text));
                let shade = look::text_on(palette[usize::from(self.kinds[cell as usize])]);
                painter.centred(&text, view.centre(view.grid.cell_at(cell)), size, shade);
            }
        });
        painter.part(parts, Part::Quadrants, |painter| {
            let Some(level) = view.quadrant_level() else { return };
            painter.rules(view.lines(level), unit, white.faded(0.55));
            for (block, first) in view.blocks(level) {
                let (start, shades) =
                    (view.centre(view.grid.cell_at(first)), [look::TEXT, look::BACKGROUND.faded(0.82)]);
                if let Some(index) = map.first_of(first) {
                    CellView::tag(painter, view.rect(block), start, &map.label(index), look::SMALL * unit, shades);
                }
            }
        });
        regions::paint(painter, map, &self.regions);
    }
}

impl Plot for HeatmapPlot {
    fn settle(self: Arc<Self>, room: Room) -> Settled {
        let Room { settings, unit, .. } = room;
        let extent = Size::new(1.0, 1.0) * self.grid.side() as f64;
        let cell = if room.is_natural { self.usual_cell } else { room.snapped(room.cell(extent), 1.0) };
        let size = extent * cell;

        let is_bare = self.regions.is_empty();
        let is_legible =
            |(_, text): (_, String)| settings.measure(&text) * settings.legible(unit) <= NUMBER.width * cell;
        let has_numbers =
            cell >= NUMBERS_FROM * unit && self.colors.scale.is_some() && is_bare && self.texts().all(is_legible);
        let parts = Parts::default()
            .choose(
                settings,
                [(Part::Grid, cell >= GRID_FROM * unit), (Part::Path, false), (Part::Numbers, has_numbers)],
            )
            .limited([Part::Path, Part::Numbers], self.binned.len().into());
        let has_tags = self.grid.layout() != Layout::Rows
            && is_bare
            && !parts.has(Part::Numbers)
            && size.width >= TAGS_FROM * unit.max(0.9);
        let parts = parts.choose(settings, [(Part::Quadrants, has_tags)]);
        let parts = if cell >= ENDS_FROM * unit { parts.with(Part::Ends) } else { parts };

        let has_room = settings.has_room_for_text();
        let legend = if settings.shows(Part::Legend, has_room) {
            self.colors.legend(settings, &self.binned.unit)
        } else {
            Legend::default()
        };
        let legend = Legend { key: settings.shows(Part::Key, has_room).then_some(self.grid.layout()), ..legend };
        let paint = move |painter: &mut Painter, plot| {
            let map = DataMap { view: CellView::new(self.grid, self.grid.bounds(), plot), binned: self.binned.clone() };
            self.paint(painter, &map, parts);
            Ok(Box::new(map) as _)
        };
        Settled { size, gutter: Insets::ZERO, legend, paint: Box::new(paint) }
    }
}
