//! Strokes as paths of their own, for figures with few segments and for plotters.

use super::pieces::{ColoredPieces, CurveColors};
use super::plane::Plane;
use super::stroke::Stroke;
use crate::drawing::{Ink, Route, Shape};
use crate::geometry::Bounds;
use kurbo::{ParamCurve, Point};
use std::{ops::Range, sync::Arc};

/// Consecutive segments of one curve, in one colour or one stretch of a gradient.
pub struct Span {
    pub curve: usize,
    pub segments: Range<u64>,
    pub fractions: Range<f64>,
    pub ink: Ink,
}

/// The segments that meet a window, and where each runs.
pub struct Tracing<P: Plane> {
    pub pieces: Arc<ColoredPieces<P>>,
    pub stroke: Stroke,
    pub spans: Vec<Span>,
}

impl<P: Plane> Tracing<P> {
    /// Without a window it has no spans, but can still place vertices.
    pub fn new(pieces: &Arc<ColoredPieces<P>>, stroke: Stroke, window: Option<Bounds>) -> Self {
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
            pieces.plane.clipped(colored.piece, window, |piece| {
                let curve = colored.curve;
                let ink = colored.ink;
                let segments = pieces.plane.segments(piece);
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
            pieces: pieces.clone(),
            stroke,
            spans,
        }
    }

    pub fn plane(&self) -> &P {
        &self.pieces.plane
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

    /// Where a curve's vertex is drawn.
    pub fn vertex(&self, curve: usize, number: u64) -> Point {
        let (route, before) = self.route(curve, number.saturating_sub(1)..number.max(1));
        route.points[before as usize + usize::from(number > 0)]
    }

    /// Where the line passes an inner vertex. A round corner cuts it.
    pub fn on_corner(&self, curve: usize, number: u64) -> Point {
        let (route, position) = self.route(curve, number..number + 1);
        route.corner(position as usize).eval(0.5)
    }

    /// The route of some segments and their neighbours, and the position on it at which they start.
    fn route(&self, curve: usize, numbers: Range<u64>) -> (Route, f64) {
        let last = self.plane().curves()[curve].segment_count();
        let first = numbers.start.saturating_sub(2);
        let route = Route {
            points: self
                .plane()
                .vertices(curve, first..last.min(numbers.end + 2)),
            rounding: self.stroke.rounding,
        };
        (route, (numbers.start - first) as f64)
    }

    /// `gap` says how many pixels short of a curve's vertex its line stops. `graded` gives the ink for a fraction.
    pub fn shapes(
        &self,
        gap: impl Fn(usize, u64) -> f64,
        mut graded: impl FnMut(f64) -> Ink,
    ) -> Vec<Shape> {
        let cell = self.plane().cell();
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
            let start = first + gap(*curve, segments.start) / cell;
            let end = first + (segments.end - segments.start) as f64
                - unfinished
                - gap(*curve, segments.end) / cell;
            // Long segments are cut further, so that the gradient has no visible steps.
            let parts = ((fractions.end - fractions.start) * 128.0)
                .ceil()
                .clamp(1.0, (cell / 3.0).max(1.0).floor());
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
