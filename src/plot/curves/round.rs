//! Strokes as instances. All pieces of a generation are congruent, and there are only two kinds of corner.

use super::pieces::ColoredPieces;
use super::stroke::Stroke;
use super::view::View;
use crate::drawing::{Instance, Instances, Route, Symbol};
use crate::geometry::{Direction, Piece, Point};
use kurbo::Rect;
use std::sync::Arc;

/// Symbols run between the middles of segments. These come first, then the inside of each generation.
const STUB: usize = 0;
const LEFT_TURN: usize = 1;
const RIGHT_TURN: usize = 2;
const INSIDE: usize = 3;

pub struct RoundStrokes {
    pieces: Arc<ColoredPieces>,
    view: View,
    stroke: Stroke,
    generation: u32,
    symbols: Vec<Symbol>,
}

impl RoundStrokes {
    /// A wide pen covers many segments at each point, so its pieces are about as large as it is.
    pub fn for_raster(pieces: Arc<ColoredPieces>, view: View, stroke: Stroke) -> Self {
        Self::new(
            pieces,
            view,
            stroke,
            (2.0 * (0.7 * stroke.width / view.cell).log2()).clamp(0.0, 8.0) as u32,
        )
    }

    /// Stamps pieces of at most `generation`, and the corners between them.
    pub fn new(pieces: Arc<ColoredPieces>, view: View, stroke: Stroke, generation: u32) -> Self {
        let symbol = |points: Vec<Point>, trim: [f64; 2]| {
            let route = Route {
                points: points
                    .iter()
                    .map(|point| (point.x as f64, point.y as f64).into())
                    .collect(),
                rounding: stroke.rounding,
            };
            Symbol {
                path: route.stretch(trim[0]..route.len() - trim[1]),
                scale: view.cell,
                pen: stroke.pen(),
            }
        };
        let origin = Point::default();
        let corner =
            |to: Direction| symbol(vec![Direction::Left.step(), origin, to.step()], [0.5, 0.5]);
        let mut symbols = vec![
            symbol(vec![origin, Direction::Right.step()], [0.0, 0.5]),
            corner(Direction::Up),
            corner(Direction::Down),
        ];
        symbols.extend((0..=generation).map(|generation| {
            symbol(
                Piece::new(origin, Direction::Right, generation)
                    .points()
                    .collect(),
                [0.5, 0.5],
            )
        }));
        Self {
            pieces,
            view,
            stroke,
            generation,
            symbols,
        }
    }
}

impl Instances for RoundStrokes {
    fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    fn each(&self, window: Rect, visit: &mut dyn FnMut(Instance)) {
        self.pieces.each(
            self.view.points_near(window, self.stroke.width),
            self.generation,
            |colored, piece| {
                let mut instance = |symbol, point, turn| {
                    visit(Instance {
                        symbol,
                        at: self.view.place(point),
                        turn,
                        ink: colored.ink,
                    })
                };
                let curve = self.pieces.curves[colored.curve];
                let [entry, exit] = piece.ends();
                let next = piece.first + piece.len();
                if piece.first == 0 {
                    instance(STUB, entry, curve.direction());
                }
                if piece.generation > 0 {
                    instance(
                        INSIDE + piece.generation as usize,
                        piece.origin,
                        piece.direction,
                    );
                }
                let arriving = curve.direction_of(next - 1);
                if next == self.pieces.reach.of(colored.curve, curve) {
                    instance(STUB, exit, arriving.plus(2));
                } else {
                    instance(
                        if curve.direction_of(next) == arriving.plus(1) {
                            LEFT_TURN
                        } else {
                            RIGHT_TURN
                        },
                        exit,
                        arriving,
                    );
                }
            },
        );
    }
}
