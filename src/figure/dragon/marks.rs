//! The small marks on traced curves: ends, visited points, digits and the pivot.

use super::traced::{Span, Tracing};
use super::view::View;
use crate::drawing::{Ink, Item, Motif, Pen, Placed, Stamp};
use crate::figure::look;
use crate::figure::page::{Align, Painter};
use crate::geometry::{Direction, Point};
use kurbo::{Circle, Shape, Vec2};
use rustc_hash::FxHashSet;

pub fn dots(painter: &mut Painter, radius: f64, dots: impl Iterator<Item = (kurbo::Point, Ink)>) {
    let motifs = vec![Motif { path: Circle::new((0.0, 0.0), radius).into_path(0.01), scale: 1.0, pen: Pen::Fill }];
    let stamps: Vec<_> = dots.map(|(at, ink)| Stamp { motif: 0, at, turn: Direction::Right, ink }).collect();
    if !stamps.is_empty() {
        painter.add(Item::Stamps(Box::new(Placed { motifs, stamps })));
    }
}

pub fn points(painter: &mut Painter, tracing: &Tracing) {
    let reach = tracing.strands.reach;
    let finished = |span: &Span| span.segments.end - u64::from(reach.short_of(span.curve, span.segments.end) > 0.0);
    let segments =
        tracing.spans.iter().flat_map(|span| tracing.segments(span.curve, span.segments.start..finished(span)));
    let mut visited: Vec<Point> = segments.flat_map(|(from, direction)| [from, from.plus(direction.step())]).collect();
    visited.sort_unstable();
    visited.dedup();
    let (ink, radius) = (painter.ink(look::TEXT), (tracing.view.cell * 0.12).min(2.6 * painter.unit).max(0.5));
    dots(painter, radius, visited.into_iter().map(|point| (tracing.view.place(point), ink)));
}

/// Where the start dots and arrow heads go.
pub struct Ends {
    dot: f64,
    head: f64,
    starts: FxHashSet<Point>,
}

impl Ends {
    pub fn new(tracing: &Tracing, unit: f64) -> Self {
        let starts = tracing.strands.curves.iter().map(|curve| curve.start()).collect();
        Self { dot: tracing.nib.dot(unit), head: tracing.nib.head(unit), starts }
    }

    /// How far short of a curve's end its arrow stops, so as not to hide under a dot.
    fn clearance(&self, tracing: &Tracing, curve: usize) -> f64 {
        let on_a_start =
            curve < tracing.strands.reach.curve && self.starts.contains(&tracing.strands.curves[curve].end());
        if on_a_start && self.dot + self.head < 0.7 * tracing.view.cell { self.dot } else { 0.0 }
    }

    /// How far short of a curve's end its line stops, under the arrow head.
    pub fn gap(&self, tracing: &Tracing, curve: usize) -> f64 {
        (self.clearance(tracing, curve) + 0.7 * self.head).min(0.75 * tracing.view.cell)
    }

    pub fn paint(&self, painter: &mut Painter, tracing: &Tracing) {
        let (strands, View { plot, cell, .. }) = (tracing.strands, tracing.view);
        let drawn = || {
            strands.curves.iter().enumerate().map(|(number, &curve)| (number, curve, strands.reach.of(number, curve)))
        };
        let near = plot.inflate(self.head, self.head);
        for (number, curve, segments) in drawn().filter(|&(.., segments)| segments > 0) {
            let step = curve.direction_of(segments - 1).step();
            let heading = Vec2::new(step.x as f64, step.y as f64);
            let unfinished = strands.reach.short_of(number, segments) * cell;
            let tip = tracing.vertex(number, segments) - heading * (self.clearance(tracing, number) + unfinished);
            if near.contains(tip) {
                painter.arrow_head(tip, heading, self.head, strands.shade_at_end(number, true));
            }
        }

        // Curves that start together share the dot as slices of it.
        let mut starts: Vec<_> = drawn()
            .filter(|&(number, ..)| number <= strands.reach.curve)
            .map(|(number, curve, _)| (curve.start(), curve.direction(), number))
            .collect();
        starts.sort_unstable();
        for together in
            starts.chunk_by(|a, b| a.0 == b.0).filter(|together| near.contains(tracing.view.place(together[0].0)))
        {
            let (start, direction, first) = together[0];
            let centre = if together.len() == 1 { tracing.vertex(first, 0) } else { tracing.view.place(start) };
            let (dot, sweep) = (Circle::new(centre, self.dot), std::f64::consts::TAU / together.len() as f64);
            painter.shape(dot, Pen::Fill, strands.shade_at_end(first, false));
            for (rank, &(.., number)) in together.iter().enumerate().skip(1) {
                let from = -std::f64::consts::FRAC_PI_2 * f64::from(direction as u8) - sweep * (rank as f64 + 0.5);
                painter.shape(dot.segment(0.0, from, sweep), Pen::Fill, strands.shade_at_end(number, false));
            }
        }
    }
}

/// Each segment's direction, on whichever side of it is less crowded.
pub fn digits(painter: &mut Painter, tracing: &Tracing) {
    let View { cell, plot, .. } = tracing.view;
    let size = (look::BODY * painter.unit).min(0.34 * cell);
    let all = || {
        tracing
            .spans
            .iter()
            .flat_map(|span| tracing.segments(span.curve, span.segments.clone()).map(move |segment| (span, segment)))
    };
    let drawn: FxHashSet<_> = all().map(|(_, (from, direction))| from.edge(direction)).collect();
    let mut lettered = FxHashSet::default();
    for (span, (from, direction)) in all() {
        let to = from.plus(direction.step());
        // A square is named by the sum of two opposite corners.
        let square = |side: Direction| from.plus(to).plus(side.step());
        let lines = |side: Direction| [from, to].into_iter().filter(|&end| drawn.contains(&end.edge(side))).count();
        let crowding = |&side: &Direction| lines(side) + 3 * usize::from(lettered.contains(&square(side)));
        let mut sides = if direction.is_horizontal() {
            [Direction::Down, Direction::Up]
        } else {
            [Direction::Right, Direction::Left]
        };
        sides.sort_by_key(crowding);
        let middle =
            tracing.view.place(from).midpoint(tracing.view.place(to)) + tracing.lane(span.curve, (from, direction));
        let away = tracing.nib.width / 2.0 + size * if direction.is_horizontal() { 0.68 } else { 0.58 };
        let chosen = sides.into_iter().find(|side| {
            let at = middle + Vec2::new(side.step().x as f64, side.step().y as f64) * away;
            let mut label = painter.label(&direction.to_string(), at, Align::Centre, size, look::TEXT);
            label.ink = span.ink;
            plot.contains_rect(label.rect()) && painter.put_if_free(label)
        });
        lettered.extend(chosen.map(square));
    }
}
