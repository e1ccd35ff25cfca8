//! The rows themselves: as dots or as their density, and the path through them.

use super::colors::Fate;
use super::density::Density;
use super::plot::PointsPlot;
use crate::data::points::{Sorting, holds};
use crate::drawing::{Ink, Inks, Instance, Item, Pen, Placed, Route, Shade, Symbol};
use crate::geometry::Direction;
use crate::plot::Painter;
use crate::style::look;
use kurbo::{Circle, Point, Rect, Shape};

/// The path goes through every row of a table of up to so many, and otherwise through the middles of the chunks.
const MAX_VISITED: usize = 20_000;

/// How many shades a density has.
const STEPS: usize = 64;

/// Paints a dot for each row in view. Rows that are read take `shades` by their chunk.
pub fn paint_dots(painter: &mut Painter, plot: &PointsPlot, area: Rect, shades: &[Shade]) {
    let spacing = (area.area() / plot.rows_in_view as f64).sqrt();
    let radius = (0.21 * spacing).clamp(0.75 * painter.unit, 3.2 * painter.unit);
    let of_chunks: Vec<Ink> = shades.iter().map(|&shade| painter.ink(shade)).collect();
    let [skipped, matched] =
        [plot.colors.skipped, plot.colors.matched].map(|shade| painter.ink(shade));
    let is_read: Vec<bool> = plot
        .chunks
        .list
        .iter()
        .map(|chunk| plot.query.is_empty() || chunk.is_read_by(&plot.query))
        .collect();

    let mut layers: [Vec<Instance>; 3] = Default::default();
    for row in 0..plot.table.x.len() {
        let point = plot.table.point(row);
        if !holds(plot.view.window, point) {
            continue;
        }
        let chunk = plot.chunks.chunk_of(row);
        let (fate, ink) = if plot.query.iter().any(|&query| holds(query, point)) {
            (Fate::Matched, matched)
        } else if is_read[chunk] {
            (Fate::Read, of_chunks[chunk % of_chunks.len()])
        } else {
            (Fate::Skipped, skipped)
        };
        layers[fate as usize].push(Instance {
            symbol: 0,
            at: plot.view.place(point, area),
            turn: Direction::Right.into(),
            ink,
        });
    }
    let dot = Symbol {
        path: Circle::new(Point::ZERO, radius).to_path(0.02),
        scale: 1.0,
        pen: Pen::Fill,
    };
    painter.add(Item::Instances(Box::new(Placed {
        symbols: vec![dot],
        instances: layers.concat(),
    })));
}

/// Paints the cells in which most rows have one of these fates.
pub fn paint_density(
    painter: &mut Painter,
    plot: &PointsPlot,
    density: &Density,
    area: Rect,
    fates: &[Fate],
) {
    let inks = Fate::ALL.map(|fate| {
        if !fates.contains(&fate) {
            return vec![Inks::NONE; STEPS];
        }
        let shades = (0..STEPS).map(|step| match step as f64 / (STEPS - 1) as f64 {
            along if plot.query.is_empty() => plot.colors.density.at(along),
            along => plot.colors.of_cell(fate, along),
        });
        shades.map(|shade| painter.ink(shade)).collect::<Vec<_>>()
    });
    let field = density.field(area, move |fate, along| {
        inks[fate as usize][(along * (STEPS - 1) as f64).round() as usize]
    });
    painter.add(Item::Field(Box::new(field)));
}

/// Paints the order of the layout as a line.
pub fn paint_path(painter: &mut Painter, plot: &PointsPlot, area: Rect) {
    let table = &plot.table;
    let mut stops: Vec<Point> = plot
        .chunks
        .list
        .iter()
        .map(|chunk| chunk.bounds().center())
        .collect();
    if (1..=MAX_VISITED).contains(&table.x.len()) {
        stops = (0..table.x.len()).map(|row| table.point(row)).collect();
        let places = Sorting {
            size: 1,
            ..plot.chunks.sorting
        }
        .chunk_of_each(table);
        for (row, place) in places.into_iter().flatten().enumerate() {
            stops[place as usize] = table.point(row);
        }
    }
    let points: Vec<Point> = stops
        .into_iter()
        .map(|stop| plot.view.place(stop, area))
        .collect();
    let is_sparse = points.len() <= 300;
    let width = painter
        .settings
        .line_width
        .unwrap_or(if is_sparse { 1.3 } else { 0.6 } * painter.unit);
    if points.len() > 1 {
        painter.shape(
            Route {
                points,
                rounding: 0.0,
            }
            .path(),
            Pen::Round(width),
            look::TEXT.faded(0.55),
        );
    }
}
