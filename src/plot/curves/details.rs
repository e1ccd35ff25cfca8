//! The small marks on traced curves: ends, visited points and the numbers of squares.

use super::appearance::POINT;
use super::plane::Plane;
use super::traced::Tracing;
use super::view::View;
use crate::drawing::{Ink, Instance, Item, Pen, Placed, Symbol};
use crate::geometry::{Bounds, Direction, Squares};
use crate::plot::Painter;
use crate::style::look;
use kurbo::{Circle, Point, Rect, Shape};
use rustc_hash::FxHashSet;

pub fn dots(painter: &mut Painter, radius: f64, dots: impl Iterator<Item = (Point, Ink)>) {
    let symbols = vec![Symbol {
        path: Circle::new((0.0, 0.0), radius).into_path(0.01),
        scale: 1.0,
        pen: Pen::Fill,
    }];
    let instances: Vec<_> = dots
        .map(|(at, ink)| Instance {
            symbol: 0,
            at,
            turn: Direction::Right.into(),
            ink,
        })
        .collect();
    if !instances.is_empty() {
        painter.add(Item::Instances(Box::new(Placed { symbols, instances })));
    }
}

/// A point of the canvas to a sixteenth of a pixel, so that vertices that coincide are equal.
fn spot(point: Point) -> (i64, i64) {
    let Point { x, y } = (point.to_vec2() * 16.0).round().to_point();
    (x as i64, y as i64)
}

/// A start that has its own dot needs no other.
pub fn points<P: Plane>(
    painter: &mut Painter,
    tracing: &Tracing<P>,
    plot: Rect,
    ends: Option<&Ends>,
) {
    let plane = tracing.plane();
    let window = plane.window(plot, tracing.stroke.width);
    let mut visited = Vec::new();
    tracing.pieces.each(window, 0, |colored, segment| {
        if tracing
            .pieces
            .reach
            .short_of(colored.curve, plane.segments(segment).end)
            == 0.0
        {
            visited.extend(plane.ends(segment));
        }
    });
    visited.sort_by_cached_key(|&point| spot(point));
    visited.dedup_by_key(|point| spot(*point));
    visited.retain(|&point| ends.is_none_or(|ends| !ends.starts.contains(&spot(point))));
    let ink = painter.ink(look::TEXT);
    let radius = (plane.cell() * 0.12).min(POINT * painter.unit).max(0.5);
    dots(
        painter,
        radius,
        visited.into_iter().map(|point| (point, ink)),
    );
}

/// Where the start dots and arrow heads go.
pub struct Ends {
    dot: f64,
    head: f64,
    starts: FxHashSet<(i64, i64)>,
}

/// A curve's start and its end, without the offset of a lane.
fn ends_of(plane: &impl Plane, curve: usize) -> [Point; 2] {
    plane.ends(plane.whole(curve))
}

impl Ends {
    pub fn new<P: Plane>(tracing: &Tracing<P>, unit: f64) -> Self {
        let plane = tracing.plane();
        let begun = (0..plane.curves().len()).take(tracing.pieces.reach.last.saturating_add(1));
        Self {
            dot: tracing.stroke.dot(unit),
            head: tracing.stroke.head(unit),
            starts: begun.map(|curve| spot(ends_of(plane, curve)[0])).collect(),
        }
    }

    /// How far short of a curve's end its arrow stops, so as not to hide under a dot.
    fn clearance<P: Plane>(&self, tracing: &Tracing<P>, curve: usize) -> f64 {
        let [_, end] = ends_of(tracing.plane(), curve);
        let on_a_start = curve < tracing.pieces.reach.first && self.starts.contains(&spot(end));
        if on_a_start && self.dot + self.head < 0.7 * tracing.plane().cell() {
            self.dot
        } else {
            0.0
        }
    }

    /// How far short of a curve's end its line stops, under the arrow head.
    pub fn gap<P: Plane>(&self, tracing: &Tracing<P>, curve: usize) -> f64 {
        (self.clearance(tracing, curve) + 0.7 * self.head).min(0.75 * tracing.plane().cell())
    }

    pub fn paint<P: Plane>(&self, painter: &mut Painter, tracing: &Tracing<P>, plot: Rect) {
        let pieces = &tracing.pieces;
        let plane = tracing.plane();
        let near = plot.inflate(self.head, self.head);
        let mut starts = Vec::new();
        for (number, &curve) in plane.curves().iter().enumerate() {
            let [start, _] = ends_of(plane, number);
            if number <= pieces.reach.last && near.contains(start) {
                starts.push((spot(start), curve.direction(), number));
            }
            let segments = pieces.reach.of(number, curve);
            if segments == 0 {
                continue;
            }
            let heading = plane.heading(number, segments - 1).step;
            let unfinished = pieces.reach.short_of(number, segments) * plane.cell();
            let tip = tracing.vertex(number, segments)
                - heading * (self.clearance(tracing, number) + unfinished);
            if near.contains(tip) {
                painter.arrow_head(tip, heading, self.head, pieces.shade_at_end(number, true));
            }
        }
        // Curves that start together share the dot as slices of it.
        starts.sort_unstable();
        for together in starts.chunk_by(|a, b| a.0 == b.0) {
            let (.., first) = together[0];
            let centre = if together.len() == 1 {
                tracing.vertex(first, 0)
            } else {
                ends_of(plane, first)[0]
            };
            let dot = Circle::new(centre, self.dot);
            let sweep = std::f64::consts::TAU / together.len() as f64;
            painter.shape(dot, Pen::Fill, pieces.shade_at_end(first, false));
            for (rank, &(.., number)) in together.iter().enumerate().skip(1) {
                let from = plane.heading(first, 0).step.atan2() - sweep * (rank as f64 + 0.5);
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
