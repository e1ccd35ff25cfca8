//! Curves too fine to show their segments: each visited point owns the unit square around it.

use super::on_lattice::OnLattice;
use super::pieces::{ColoredPiece, ColoredPieces};
use super::plane::Plane;
use super::view::View;
use crate::drawing::{Cells, Field, Ink, Instance, Item, Lattice, Pen, Placed, Symbol, polygons};
use crate::geometry::{Bounds, Direction, Piece, Point, Silhouette, outlines};
use kurbo::{Rect, Vec2};
use std::sync::Arc;

/// The coarsest pitch, in pixels, for a small picture and for a large one, whose pixels nobody looks at one by one.
const FINE: [f64; 2] = [0.375, 1.0];
const LARGE: f64 = 2048.0;
/// An SVG of a large canvas has the detail of one this many pixels wide.
const MAX_VECTOR_DETAIL: f64 = 6000.0;
/// A wider hairline would hide seams better, but fatten the outline.
const SEAM: f64 = 0.2;

#[derive(Clone)]
pub struct Solid {
    pub pieces: Arc<ColoredPieces<OnLattice>>,
    pub view: View,
    /// Whether a colour under the pieces hides their seams, so that they need no hairline.
    pub has_grout: bool,
}

impl Solid {
    pub fn item(self) -> Item {
        Item::PerBackend {
            raster: Box::new(Item::Field(Box::new(self.clone()))),
            vector: Box::new(move |visit| visit(self.vector())),
        }
    }

    /// Cell (0, 0) of a coarse lattice. Those pass through the first curve's start, so that a dive does not shimmer.
    fn base(&self, level: u32) -> Point {
        let start = self.pieces.plane.curves()[0].start();
        start.plus(
            self.view
                .anchor
                .minus(start)
                .coarsened(level)
                .refined(level),
        )
    }

    /// The pieces that may reach into a window of a coarse lattice.
    fn near(&self, level: u32, window: Bounds) -> impl Iterator<Item = &ColoredPiece<Piece>> {
        let Bounds { min, max } = window.grown(2);
        self.pieces.meeting(
            Bounds {
                min: min.refined(level),
                max: max.refined(level),
            }
            .shifted(self.base(level)),
        )
    }

    /// Visits the instances that make up a window of a coarse lattice. A piece too small for that lattice is one point.
    fn each(&self, level: u32, window: Bounds, mut visit: impl FnMut(Point, Option<Piece>, Ink)) {
        let base = self.base(level);
        for colored in self.near(level, window) {
            match colored.piece.coarsened(base, level) {
                Some(coarse) => coarse.within(window, Silhouette::LARGEST, |piece| {
                    visit(piece.origin, Some(piece), colored.ink)
                }),
                None => visit(
                    colored.piece.origin.minus(base).coarsened(level),
                    None,
                    colored.ink,
                ),
            }
        }
    }

    /// One outline for each generation, placed once for each piece.
    fn vector(&self) -> Item {
        let pixel = (self.view.plot.size().max_side() / MAX_VECTOR_DETAIL).max(1.0);
        let lattice = self.lattice(pixel);
        let pitch = lattice.x.pitch;
        let mut instances = Vec::new();
        self.each(
            lattice.level,
            lattice.cells_in(self.area()),
            |origin, piece, ink| {
                let at = kurbo::Point::new(lattice.x.edge(origin.x), lattice.y.edge(origin.y))
                    + Vec2::new(pitch, pitch) / 2.0;
                let (symbol, turn) = piece.map_or((0, Direction::Right), |piece| {
                    (piece.generation as usize + 1, piece.direction)
                });
                instances.push(Instance {
                    symbol,
                    at,
                    turn: turn.into(),
                    ink,
                });
            },
        );
        let symbol = |number: usize| {
            let path = match number.checked_sub(1) {
                _ if !instances.iter().any(|instance| instance.symbol == number) => {
                    kurbo::BezPath::new()
                }
                None => kurbo::Shape::into_path(Rect::new(-0.5, -0.5, 0.5, 0.5), 0.0),
                Some(generation) => {
                    let runs = Silhouette::of(Piece::new(
                        Point::default(),
                        Direction::Right,
                        generation as u32,
                    ))
                    .runs();
                    polygons(outlines(&runs), |corner| {
                        (corner.x as f64 - 0.5, corner.y as f64 - 0.5).into()
                    })
                }
            };
            let hairline = (SEAM * pixel * (1.3 - pitch / pixel)).max(0.01);
            Symbol {
                path,
                scale: pitch,
                pen: Pen::Tile(if self.has_grout { 0.0 } else { hairline }),
            }
        };
        let symbols = (0..Silhouette::LARGEST as usize + 2).map(symbol).collect();
        Item::Instances(Box::new(Placed { symbols, instances }))
    }
}

impl Field for Solid {
    fn area(&self) -> Rect {
        self.view.plot.inflate(1.0, 1.0)
    }

    fn lattice(&self, pixel: f64) -> Lattice {
        let largeness = self.view.plot.size().max_side() / pixel / LARGE;
        let level = self
            .view
            .level_for(pixel * largeness.clamp(FINE[0], FINE[1]));
        let pitch = self.view.cell * (1u64 << level) as f64;
        Lattice::square(
            level,
            self.view.place(self.base(level)) - Vec2::new(pitch, pitch) / 2.0,
            pitch,
        )
    }

    fn inked(&self, level: u32, window: Bounds) -> Option<Bounds> {
        let all = self
            .near(level, window)
            .map(|colored| colored.piece.bounds())
            .reduce(Bounds::union)?;
        let [min, max] =
            [all.min, all.max].map(|corner| corner.minus(self.base(level)).coarsened(level));
        Bounds { min, max }.intersection(window)
    }

    fn fill(&self, level: u32, cells: &mut Cells) {
        let window = cells.window();
        self.each(level, window, |origin, piece, ink| match piece {
            Some(piece) => cells.stamp(Silhouette::of(piece), origin, ink),
            None => cells.paint(origin, ink),
        });
    }
}
