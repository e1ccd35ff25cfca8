//! The column beside a grid: a colour bar or classes, swatches, and a key to the curve.

use super::look::{self, Shades};
use super::page::{Align, Painter};
use super::scale::Scale;
use crate::drawing::{Cells, Field, Ink, Item, Lattice, Pen, Route, Shade};
use crate::geometry::Grid;
use kurbo::{Circle, Line, Point, Rect, Vec2};

/// Fixed, so that the canvas settles the grid's size before any data is read.
pub const WIDTH: f64 = 122.0;
const GAP: f64 = 22.0;
const BAR: f64 = 18.0;
const ROW: f64 = 26.0;
const KEY: f64 = 64.0;

#[derive(Default)]
pub struct Sidebar<'a> {
    pub bar: Option<(Scale, &'a Shades)>,
    /// Whether values lie past the low and the high end.
    pub exceeded: [bool; 2],
    pub swatches: Vec<(Shade, String)>,
    pub key: Option<Grid>,
}

impl Sidebar<'_> {
    pub fn paint(&self, painter: &mut Painter, plot: Rect) {
        let wanted =
            self.swatches.len() as f64 * ROW + self.key.map_or(0.0, |_| KEY + GAP) + self.bar.map_or(0.0, |_| 120.0);
        let unit = painter.unit.min(plot.height() / wanted);
        let (left, right) = ((plot.x1 + GAP * painter.unit).round(), plot.x1 + WIDTH * painter.unit);
        let mut bottom = plot.y1;
        if let Some(grid) = self.key {
            key(painter, grid, Rect::from_origin_size((left, bottom - KEY * unit), (KEY * unit, KEY * unit)), unit);
            bottom -= (KEY + GAP) * unit;
        }
        let top =
            if self.bar.is_some() { bottom - (self.swatches.len() as f64 * ROW - (ROW - BAR)) * unit } else { plot.y0 };
        for (row, (shade, text)) in self.swatches.iter().enumerate() {
            let swatch = Rect::from_origin_size((left, top + row as f64 * ROW * unit), (BAR * unit, BAR * unit));
            painter.swatch(swatch, *shade);
            let at = Point::new(swatch.x1 + 9.0 * unit, swatch.center().y);
            let size = (look::SMALL * unit).min((right - at.x) / painter.page.measure(text));
            let label = painter.label(text, at, Align::Left, size, look::MUTED);
            painter.put_if_free(label);
        }
        if let Some((scale, shades)) = self.bar {
            let bottom = if self.swatches.is_empty() { bottom } else { top - 18.0 * unit };
            self.bar(painter, scale, shades, Rect::new(left, plot.y0, left + BAR * unit, bottom).round(), right, unit);
        }
    }

    fn bar(&self, painter: &mut Painter, scale: Scale, shades: &Shades, room: Rect, right: f64, unit: f64) {
        let [below, above] = self.exceeded.map(|exceeded| if exceeded { (14.0 * unit).round() } else { 0.0 });
        let bar = Rect { y0: room.y0 + above, y1: room.y1 - below, ..room };
        // Pointed ends say that values lie beyond.
        for (share, base, tip) in
            [(0.0, bar.y1, room.y1), (1.0, bar.y0, room.y0)].into_iter().filter(|&(_, base, tip)| base != tip)
        {
            let inside = base + (base - tip).signum();
            painter.shape(
                kurbo::Triangle::new((bar.x0, inside), (bar.x1, inside), (bar.center().x, tip)),
                Pen::Fill,
                shades.at(share),
            );
        }
        let inks = (0..256).rev().map(|step| painter.ink(shades.at(f64::from(step) / 255.0))).collect();
        painter.add(Item::Field(Box::new(Bar { rect: bar, inks })));

        let (ticks, start) = (scale.ticks((bar.height() / (52.0 * unit)).clamp(4.0, 9.0)), bar.x1 + 9.0 * unit);
        let widest = ticks.iter().map(|(_, text)| painter.page.measure(text)).fold(0.0, f64::max);
        let size = (look::SMALL * unit).min((right - start) / widest);
        let mut marks = Vec::new();
        for (value, text) in ticks {
            let y = bar.y1 - scale.share(value) * bar.height();
            let middle = y.min(painter.sheet.size.height - 0.6 * size).max(0.6 * size);
            let label = painter.label(&text, Point::new(start, middle), Align::Left, size, look::MUTED);
            let y = y.min(bar.y1 - unit / 2.0).max(bar.y0 + unit / 2.0);
            marks.extend(
                painter.put_if_free(label).then(|| Line::new((bar.x1 + unit / 2.0, y), (bar.x1 + 4.0 * unit, y))),
            );
        }
        painter.rules(marks, unit, look::MUTED);
    }
}

fn key(painter: &mut Painter, grid: Grid, rect: Rect, unit: f64) {
    let small = Grid::new(2, grid.layout()).expect("a valid order");
    let (inner, side) = (rect.inset(-4.0 * unit), 3.0);
    let points =
        small.cells().map(|cell| inner.origin() + Vec2::new(cell.col.into(), cell.row.into()) * inner.width() / side);
    let route = Route { points: points.collect(), rounding: 0.0 };
    painter.shape(route.stretch(0.0..route.len() - 0.2), Pen::Round(1.5 * unit), look::MUTED);
    painter.shape(Circle::new(route.points[0], 3.5 * unit), Pen::Fill, look::MUTED);
    painter.arrow_head(
        route.point_at(route.len()) + route.heading_at(route.len()) * 0.15,
        route.heading_at(route.len()),
        8.0 * unit,
        look::MUTED,
    );
}

struct Bar {
    rect: Rect,
    /// From the top.
    inks: Vec<Ink>,
}

impl Field for Bar {
    fn area(&self) -> Rect {
        self.rect
    }

    fn lattice(&self, _: f64) -> Lattice {
        let mut lattice = Lattice::square(0, self.rect.origin(), self.rect.width());
        lattice.y.pitch = self.rect.height() / self.inks.len() as f64;
        lattice
    }

    fn fill(&self, _: u32, cells: &mut Cells) {
        cells.paint_each(|cell| self.inks[(cell.y.max(0) as usize).min(self.inks.len() - 1)]);
    }
}
