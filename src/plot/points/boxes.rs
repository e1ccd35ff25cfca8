//! The chunks' bounding boxes, and the box of the query.

use super::plot::PointsPlot;
use crate::data::points::meets;
use crate::drawing::{Pen, Shade};
use crate::plot::Painter;
use crate::style::look;
use kurbo::{BezPath, Rect, Shape};

/// The boxes in view, on the canvas.
pub struct Boxes {
    /// Each with the number of its chunk. With no query, all are read.
    read: Vec<(usize, Rect)>,
    skipped: Vec<(usize, Rect)>,
    area: Rect,
}

impl Boxes {
    pub fn new(plot: &PointsPlot, area: Rect) -> Self {
        let mut boxes = Self {
            read: Vec::new(),
            skipped: Vec::new(),
            area,
        };
        for chunk in plot
            .chunks
            .list
            .iter()
            .filter(|chunk| meets(chunk.bounds(), plot.view.window))
        {
            let list = if plot.query.is_empty() || chunk.is_read_by(&plot.query) {
                &mut boxes.read
            } else {
                &mut boxes.skipped
            };
            list.push((chunk.number, plot.view.place_box(chunk.bounds(), area)));
        }
        boxes
    }

    /// Tints the boxes that are read, so that they show as areas behind the rows. `shades` are taken in turn.
    pub fn paint_tints(&self, painter: &mut Painter, shades: &[Shade], opacity: f64) {
        for (turn, shade) in shades.iter().enumerate() {
            let own = self
                .read
                .iter()
                .filter(|(number, _)| number % shades.len() == turn);
            // In one path, boxes are no darker where they overlap.
            let path: BezPath = own.flat_map(|(_, rect)| rect.path_elements(0.0)).collect();
            painter.shape(path, Pen::Fill, shade.faded(opacity));
        }
    }

    /// Outlines the boxes. Those that are read take `shades` in turn.
    pub fn paint_outlines(&self, painter: &mut Painter, shades: &[Shade]) {
        let unit = painter.unit;
        let width = painter.settings.line_width.unwrap_or(unit);
        let opacity = self.opacity(&self.skipped, width);
        outline(
            painter,
            self.skipped.iter(),
            width,
            look::RULE.faded(0.5 * opacity),
        );
        let opacity = self.opacity(&self.read, width);
        for (turn, shade) in shades.iter().enumerate() {
            let own = self
                .read
                .iter()
                .filter(|(number, _)| number % shades.len() == turn);
            outline(painter, own, width, shade.faded(0.9 * opacity));
        }
    }

    /// Lines grow fainter as they cover more of the plot, so that the rows still show through a thousand boxes.
    fn opacity(&self, boxes: &[(usize, Rect)], width: f64) -> f64 {
        let length: f64 = boxes
            .iter()
            .map(|(_, rect)| rect.intersect(self.area).perimeter(0.0))
            .sum();
        let covered = length * width / self.area.area();
        (0.13 / covered).powf(0.75).clamp(0.2, 1.0)
    }
}

fn outline<'a>(
    painter: &mut Painter,
    boxes: impl Iterator<Item = &'a (usize, Rect)>,
    width: f64,
    shade: Shade,
) {
    let sides = boxes
        .flat_map(|(_, rect)| rect.path_segments(0.0))
        .filter_map(|side| side.as_line());
    painter.rules(sides, width, shade);
}

pub fn paint_query(painter: &mut Painter, plot: &PointsPlot, area: Rect) {
    let unit = painter.unit;
    let halo = look::BACKGROUND.faded(0.85);
    for (width, shade) in [(4.0, halo), (2.0, plot.colors.query)] {
        for &query in plot
            .query
            .iter()
            .filter(|&&query| meets(query, plot.view.window))
        {
            let rect = plot.view.place_box(query, area).round();
            // A box of no size would have no outline.
            let least = if rect.size().min_side() < unit {
                unit / 2.0
            } else {
                0.0
            };
            painter.shape(
                rect.inflate(least, least),
                Pen::Sharp((width * unit).round().max(1.0)),
                shade,
            );
        }
    }
}
