//! Strokes as instances. All pieces of a generation are congruent, and there are only two kinds of corner.

use super::pieces::ColoredPieces;
use super::plane::Plane;
use super::stroke::Stroke;
use crate::drawing::{Heading, Instance, Instances, Route, Symbol};
use crate::geometry::{turns_before, unit_step};
use kurbo::{Point, Rect};
use std::sync::Arc;

/// Symbols run between the middles of segments. These come first, then the inside of each generation.
const FIRST_STUB: usize = 0;
const LAST_STUB: usize = 1;
const LEFT_TURN: usize = 2;
const RIGHT_TURN: usize = 3;
const INSIDE: usize = 4;

pub struct RoundStrokes<P: Plane> {
    pieces: Arc<ColoredPieces<P>>,
    stroke: Stroke,
    generation: u32,
    symbols: Vec<Symbol>,
}

impl<P: Plane> RoundStrokes<P> {
    /// A wide pen covers many segments at each point, so its pieces are about as large as it is.
    pub fn for_raster(pieces: Arc<ColoredPieces<P>>, stroke: Stroke) -> Self {
        let generation = 2.0 * (0.7 * stroke.width / pieces.plane.cell()).log2();
        Self::new(pieces, stroke, generation.clamp(0.0, 8.0) as u32)
    }

    /// Stamps pieces of at most `generation`, and the corners between them.
    pub fn new(pieces: Arc<ColoredPieces<P>>, stroke: Stroke, generation: u32) -> Self {
        let cell = pieces.plane.cell();
        let turn = 180.0 - pieces.plane.angle();
        let behind = Point::new(-cell, 0.0);
        let ahead = |degrees| (unit_step(degrees) * cell).to_point();
        let mut symbols = vec![
            symbol(vec![Point::ZERO, ahead(0.0)], [0.0, 0.5], stroke),
            symbol(vec![behind, Point::ZERO], [0.5, 0.0], stroke),
            symbol(vec![behind, Point::ZERO, ahead(turn)], [0.5, 0.5], stroke),
            symbol(vec![behind, Point::ZERO, ahead(-turn)], [0.5, 0.5], stroke),
        ];
        let mut points = vec![Point::ZERO];
        for segment in 0..1u64 << generation {
            let step = ahead(turn * f64::from(turns_before(segment)));
            points.push(points[segment as usize] + step.to_vec2());
            if (segment + 1).is_power_of_two() {
                symbols.push(symbol(points.clone(), [0.5, 0.5], stroke));
            }
        }
        Self {
            pieces,
            stroke,
            generation,
            symbols,
        }
    }
}

/// A line through some points, without so much of its first and its last segment.
fn symbol(points: Vec<Point>, trim: [f64; 2], stroke: Stroke) -> Symbol {
    let route = Route {
        points,
        rounding: stroke.rounding,
    };
    Symbol {
        path: route.stretch(trim[0]..route.len() - trim[1]),
        scale: 1.0,
        pen: stroke.pen(),
    }
}

impl<P: Plane> Instances for RoundStrokes<P> {
    fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    fn each(&self, window: Rect, visit: &mut dyn FnMut(Instance)) {
        let plane = &self.pieces.plane;
        let window = plane.window(window, self.stroke.width);
        self.pieces.each(window, self.generation, |colored, piece| {
            let mut instance = |symbol, at, turn: Heading| {
                visit(Instance {
                    symbol,
                    at,
                    turn,
                    ink: colored.ink,
                })
            };
            let curve = colored.curve;
            let [entry, exit] = plane.ends(piece);
            let segments = plane.segments(piece);
            if segments.start == 0 {
                instance(FIRST_STUB, entry, plane.heading(curve, 0));
            }
            if plane.generation(piece) > 0 {
                let (origin, heading) = plane.placement(piece);
                instance(INSIDE + plane.generation(piece) as usize, origin, heading);
            }
            let last = segments.end - 1;
            let corner = if segments.end == self.pieces.reach.of(curve, plane.curves()[curve]) {
                LAST_STUB
            } else if turns_before(segments.end) > turns_before(last) {
                LEFT_TURN
            } else {
                RIGHT_TURN
            };
            instance(corner, exit, plane.heading(curve, last));
        });
    }
}
