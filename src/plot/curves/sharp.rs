//! Sharp strokes as a field, whose cells are the lattice's points, its edges and the gaps between them.

use super::on_lattice::OnLattice;
use super::pieces::ColoredPieces;
use super::stroke::Stroke;
use super::view::View;
use crate::drawing::{Axis, Cells, Field, Lattice};
use crate::geometry::{Bounds, Point, Silhouette};
use kurbo::Rect;
use std::sync::Arc;

/// Pieces of this generation and below are stamped.
const STAMPED: u32 = 12;

pub struct SharpStrokes {
    pub pieces: Arc<ColoredPieces<OnLattice>>,
    pub view: View,
    pub stroke: Stroke,
}

impl Field for SharpStrokes {
    fn area(&self) -> Rect {
        self.view.plot.inflate(self.stroke.width, self.stroke.width)
    }

    fn lattice(&self, _: f64) -> Lattice {
        let axis = |at: f64| Axis {
            origin: at - self.stroke.width / 2.0,
            pitch: self.view.cell,
            line: Some(self.stroke.width),
        };
        Lattice {
            level: 0,
            x: axis(self.view.at.x),
            y: axis(self.view.at.y),
        }
    }

    fn fill(&self, _: u32, cells: &mut Cells) {
        let Bounds { min, max } = cells.window();
        let window = Bounds {
            min: Point::new(min.x >> 1, min.y >> 1),
            max: max.coarsened(1),
        }
        .shifted(self.view.anchor);
        self.pieces.each(window, STAMPED, |colored, piece| {
            let origin = piece.origin.minus(self.view.anchor).refined(1);
            cells.stamp(Silhouette::of_line(piece), origin, colored.ink);
        });
    }

    fn is_hatching(&self) -> bool {
        !self.stroke.gliding
    }
}
