//! The small marks on traced curves: ends, visited points and the numbers of squares.

use super::appearance::POINT;
use super::traced::{Span, Tracing};
use super::view::View;
use crate::drawing::{Ink, Instance, Item, Pen, Placed, Symbol};
use crate::geometry::{Bounds, Direction, Point, Squares};
use crate::plot::Painter;
use crate::style::look;
use kurbo::{Circle, Shape, Vec2};
use rustc_hash::FxHashSet;

pub fn dots(painter: &mut Painter, radius: f64, dots: impl Iterator<Item = (kurbo::Point, Ink)>) {
    let symbols = vec![Symbol {
        path: Circle::new((0.0, 0.0), radius).into_path(0.01),
        scale: 1.0,
        pen: Pen::Fill,
    }];
    let instances: Vec<_> = dots
        .map(|(at, ink)| Instance {
            symbol: 0,
            at,
            turn: Direction::Right,
            ink,
        })
        .collect();
    if !instances.is_empty() {
        painter.add(Item::Instances(Box::new(Placed { symbols, instances })));
    }
}

/// A start that has its own dot needs no other.
pub fn points(painter: &mut Painter, tracing: &Tracing, ends: Option<&Ends>) {
    let reach = tracing.pieces.reach;
    let finished = |span: &Span| {
        span.segments.end - u64::from(reach.short_of(span.curve, span.segments.end) > 0.0)
    };
    let segments = tracing
        .spans
        .iter()
        .flat_map(|span| tracing.segments(span.curve, span.segments.start..finished(span)));
    let mut visited: Vec<Point> = segments
        .flat_map(|(from, direction)| [from, from.plus(direction.step())])
        .collect();
    visited.sort_unstable();
    visited.dedup();
    visited.retain(|point| ends.is_none_or(|ends| !ends.starts.contains(point)));
    let ink = painter.ink(look::TEXT);
    let radius = (tracing.view.cell * 0.12)
        .min(POINT * painter.unit)
        .max(0.5);
    dots(
        painter,
        radius,
        visited
            .into_iter()
            .map(|point| (tracing.view.place(point), ink)),
    );
}

/// Where the start dots and arrow heads go.
pub struct Ends {
    dot: f64,
    head: f64,
    starts: FxHashSet<Point>,
}

impl Ends {
    pub fn new(tracing: &Tracing, unit: f64) -> Self {
        let starts = tracing
            .pieces
            .curves
            .iter()
            .take(tracing.pieces.reach.last.saturating_add(1))
            .map(|curve| curve.start())
            .collect();
        Self {
            dot: tracing.stroke.dot(unit),
            head: tracing.stroke.head(unit),
            starts,
        }
    }

    /// How far short of a curve's end its arrow stops, so as not to hide under a dot.
    fn clearance(&self, tracing: &Tracing, curve: usize) -> f64 {
        let on_a_start = curve < tracing.pieces.reach.first
            && self.starts.contains(&tracing.pieces.curves[curve].end());
        if on_a_start && self.dot + self.head < 0.7 * tracing.view.cell {
            self.dot
        } else {
            0.0
        }
    }

    /// How far short of a curve's end its line stops, under the arrow head.
    pub fn gap(&self, tracing: &Tracing, curve: usize) -> f64 {
        (self.clearance(tracing, curve) + 0.7 * self.head).min(0.75 * tracing.view.cell)
    }

    pub fn paint(&self, painter: &mut Painter, tracing: &Tracing) {
        let pieces = tracing.pieces;
        let View { plot, cell, .. } = tracing.view;
        let drawn = || {
            pieces
                .curves
                .iter()
                .enumerate()
                .map(|(number, &curve)| (number, curve, pieces.reach.of(number, curve)))
        };
        let near = plot.inflate(self.head, self.head);
        for (number, curve, segments) in drawn().filter(|&(.., segments)| segments > 0) {
            let step = curve.direction_of(segments - 1).step();
            let heading = Vec2::new(step.x as f64, step.y as f64);
            let unfinished = pieces.reach.short_of(number, segments) * cell;
            let tip = tracing.vertex(number, segments)
                - heading * (self.clearance(tracing, number) + unfinished);
            if near.contains(tip) {
                painter.arrow_head(tip, heading, self.head, pieces.shade_at_end(number, true));
            }
        }

        // Curves that start together share the dot as slices of it.
        let mut starts: Vec<_> = drawn()
            .filter(|&(number, ..)| number <= pieces.reach.last)
            .map(|(number, curve, _)| (curve.start(), curve.direction(), number))
            .collect();
        starts.sort_unstable();
        for together in starts
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|together| near.contains(tracing.view.place(together[0].0)))
        {
            let (start, direction, first) = together[0];
            let centre = if together.len() == 1 {
                tracing.vertex(first, 0)
            } else {
                tracing.view.place(start)
            };
            let dot = Circle::new(centre, self.dot);
            let sweep = std::f64::consts::TAU / together.len() as f64;
            painter.shape(dot, Pen::Fill, pieces.shade_at_end(first, false));
            for (rank, &(.., number)) in together.iter().enumerate().skip(1) {
                let from = -std::f64::consts::FRAC_PI_2 * f64::from(direction as u8)
                    - sweep * (rank as f64 + 0.5);
                painter.shape(
                    dot.segment(0.0, from, sweep),
                    Pen::Fill,
                    pieces.shade_at_end(number, false),
                );
            }
        }
    }
}

/// Each counted square's place in reading order, from 1. While curves grow, only those in `so_far` have theirs.
pub fn numbers(painter: &mut Painter, all: &Squares, so_far: &Squares, view: View) {
    let widest = painter
        .settings
        .measure(&"0".repeat(all.count().to_string().len()));
    let size = (0.4 * view.cell)
        .max(look::BODY * painter.unit)
        .min(look::TITLE * painter.unit);
    let size = size.min(0.7 * view.cell / widest.max(1.0));
    let shade = painter
        .settings
        .style
        .highlight
        .map_or(look::TEXT, |fill| look::text_on(fill.into()));
    let mut present = so_far.corners().peekable();
    for (corner, number) in all
        .corners()
        .zip(1..)
        .filter(|(corner, _)| present.next_if_eq(corner).is_some())
    {
        let middle = view.rect(Bounds::square(corner, 1)).center();
        if view
            .plot
            .inflate(-widest * size / 2.0, -size / 2.0)
            .contains(middle)
        {
            painter.centred(&u64::to_string(&number), middle, size, shade);
        }
    }
}
