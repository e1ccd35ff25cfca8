//! Strokes as paths of their own, for figures with few segments and for plotters.

use super::pieces::{ColoredPieces, CurveColors};
use super::stroke::Stroke;
use super::view::View;
use crate::drawing::{Ink, Route, Shape};
use crate::geometry::{Bounds, Direction, Point};
use kurbo::Vec2;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Consecutive segments of one curve, in one colour or one stretch of a gradient.
pub struct Span {
    pub curve: usize,
    pub segments: Range<u64>,
    pub fractions: Range<f64>,
    pub ink: Ink,
}

/// The segments that meet a window, and where each runs.
pub struct Tracing<'a> {
    pub pieces: &'a ColoredPieces,
    pub view: View,
    pub stroke: Stroke,
    pub spans: Vec<Span>,
    /// The curves on each edge, if they are to lie side by side.
    lanes: FxHashMap<(Point, bool), Vec<usize>>,
}

impl<'a> Tracing<'a> {
    /// Without a window it has no spans, but can still place vertices.
    pub fn new(
        pieces: &'a ColoredPieces,
        view: View,
        stroke: Stroke,
        window: Option<Bounds>,
    ) -> Self {
        let mut spans: Vec<Span> = Vec::new();
        let graded = matches!(pieces.colors, CurveColors::Along(_))
            && pieces
                .list
                .iter()
                .any(|colored| colored.fractions.end - colored.fractions.start > 0.01);
        for (colored, window) in window
            .into_iter()
            .flat_map(|window| pieces.meeting(window).map(move |colored| (colored, window)))
        {
            colored.piece.clipped(window, |piece| {
                let curve = colored.curve;
                let ink = colored.ink;
                let segments = piece.first..piece.first + piece.len();
                match spans.last_mut() {
                    Some(span)
                        if !graded
                            && (span.curve, span.ink, span.segments.end)
                                == (curve, ink, segments.start) =>
                    {
                        span.segments.end = segments.end
                    }
                    _ => spans.push(Span {
                        curve,
                        segments,
                        fractions: if graded {
                            colored.fractions.clone()
                        } else {
                            0.0..0.0
                        },
                        ink,
                    }),
                }
                true
            });
        }
        Self {
            pieces,
            view,
            stroke,
            spans,
            lanes: FxHashMap::default(),
        }
    }

    /// Visits it a part at a time, since the paths of millions of segments would not fit in memory together.
    pub fn in_batches(mut self, mut visit: impl FnMut(&Self)) {
        const BATCH: u64 = 1 << 17;
        let mut len = 0;
        for span in std::mem::take(&mut self.spans) {
            for first in span.segments.clone().step_by(BATCH as usize) {
                let segments = first..span.segments.end.min(first + BATCH);
                len += segments.end - first;
                self.spans.push(Span {
                    segments,
                    fractions: span.fractions.clone(),
                    ..span
                });
                if len >= BATCH {
                    visit(&self);
                    (self.spans, len) = (Vec::new(), 0);
                }
            }
        }
        visit(&self);
    }

    /// The start and direction of some segments of a curve.
    pub fn segments(
        &self,
        curve: usize,
        numbers: Range<u64>,
    ) -> impl Iterator<Item = (Point, Direction)> + use<> {
        let curve = self.pieces.curves[curve];
        numbers.clone().scan(
            curve.point(numbers.start).unwrap_or_default(),
            move |point, number| {
                let direction = curve.direction_of(number);
                Some((
                    std::mem::replace(point, point.plus(direction.step())),
                    direction,
                ))
            },
        )
    }

    /// Lays curves that share an edge side by side, with a thinner line if that makes room.
    pub fn make_lanes(&mut self, may_thin: bool) {
        let mut lanes: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        // By the whole curves, so that nothing shifts while they grow.
        let window = self.view.points_near(self.view.plot, self.view.cell);
        for (number, curve) in self.pieces.curves.iter().enumerate() {
            curve.piece().within(window, 0, |piece| {
                lanes
                    .entry(piece.origin.edge(piece.direction))
                    .or_default()
                    .push(number)
            });
        }
        let widest = lanes.values().map(Vec::len).max().unwrap_or(1) as f64;
        let width = self.stroke.width.min(0.45 * self.view.cell / widest);
        if width == self.stroke.width || (may_thin && width >= 1.0) {
            (self.stroke.width, self.lanes) = (width, lanes);
        }
    }

    /// How far a curve's segment lies from its edge.
    pub fn lane(&self, curve: usize, (from, direction): (Point, Direction)) -> Vec2 {
        let Some(sharing) = self.lanes.get(&from.edge(direction)) else {
            return Vec2::ZERO;
        };
        let rank = sharing
            .iter()
            .position(|&other| other == curve)
            .unwrap_or(0) as f64;
        let offset = (rank - (sharing.len() - 1) as f64 / 2.0) * self.stroke.width * 1.25;
        if direction.is_horizontal() {
            Vec2::new(0.0, offset)
        } else {
            Vec2::new(offset, 0.0)
        }
    }

    /// Where a curve's vertex is drawn. The segments there are at right angles, so their lanes add up.
    pub fn vertex(&self, curve: usize, number: u64) -> kurbo::Point {
        let (route, before) = self.route(curve, number.saturating_sub(1)..number.max(1));
        route.points[before as usize + usize::from(number > 0)]
    }

    /// Where the line passes a vertex. A round corner cuts it.
    pub fn on_corner(&self, curve: usize, number: u64) -> kurbo::Point {
        let (route, position) = self.route(curve, number..number + 1);
        let [before, after] =
            [-route.rounding, route.rounding].map(|by| route.point_at(position + by));
        route.point_at(position).midpoint(before.midpoint(after))
    }

    /// The route of some segments and their neighbours, and the position on it at which they start.
    fn route(&self, curve: usize, numbers: Range<u64>) -> (Route, f64) {
        let wider = numbers.start.saturating_sub(2)
            ..(numbers.end + 2).min(self.pieces.curves[curve].segment_count());
        let mut points = Vec::new();
        let mut before = Vec2::ZERO;
        let mut end = Point::default();
        for (from, direction) in self.segments(curve, wider.clone()) {
            let lane = self.lane(curve, (from, direction));
            points.push(self.view.place(from) + before + lane);
            (before, end) = (lane, from.plus(direction.step()));
        }
        points.push(self.view.place(end) + before);
        (
            Route {
                points,
                rounding: self.stroke.rounding,
            },
            (numbers.start - wider.start) as f64,
        )
    }

    /// `gap` says how many pixels short of a curve's vertex its line stops. `graded` gives the ink for a fraction.
    pub fn shapes(
        &self,
        gap: impl Fn(usize, u64) -> f64,
        mut graded: impl FnMut(f64) -> Ink,
    ) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for Span {
            curve,
            segments,
            fractions,
            ink,
        } in &self.spans
        {
            let (route, first) = self.route(*curve, segments.clone());
            let unfinished = self.pieces.reach.short_of(*curve, segments.end);
            let start = first + gap(*curve, segments.start) / self.view.cell;
            let end = first + (segments.end - segments.start) as f64
                - unfinished
                - gap(*curve, segments.end) / self.view.cell;
            // Long segments are cut further, so that the gradient has no visible steps.
            let parts = ((fractions.end - fractions.start) * 128.0)
                .ceil()
                .clamp(1.0, (self.view.cell / 3.0).max(1.0).floor());
            for part in 0..parts as u32 {
                let at = |part: f64| start + (end - start) * part / parts;
                let middle = fractions.start
                    + (fractions.end - fractions.start) * (f64::from(part) + 0.5) / parts;
                let ink = if fractions.is_empty() {
                    *ink
                } else {
                    graded(middle)
                };
                shapes.push(Shape {
                    path: route.stretch(at(part.into())..at(f64::from(part + 1))),
                    pen: self.stroke.pen(),
                    ink,
                });
            }
        }
        shapes
    }
}
