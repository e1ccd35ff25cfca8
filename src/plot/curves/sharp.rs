//! Sharp strokes as a field, whose cells are the lattice's points, its edges and the gaps between them.

use super::on_lattice::OnLattice;
use super::pieces::ColoredPieces;
use super::stroke::Stroke;
use super::view::View;
use crate::drawing::{Axis, Cells, Field, Lattice};
use crate::geometry::{Bounds, Direction, Piece, Point};
use kurbo::Rect;
use std::sync::{Arc, LazyLock};

/// Pieces of this generation and below are copied from a table.
const WALKED: u32 = 5;

/// For each direction, the cells of the longest such piece in walking order, as offsets from its origin.
static WALKS: LazyLock<[Vec<Point>; 4]> = LazyLock::new(|| {
    Direction::ALL.map(|direction| {
        let segments = Piece::new(Point::default(), direction, WALKED + 1).segments();
        segments
            .flat_map(|(point, direction)| {
                [point.refined(1), point.refined(1).plus(direction.step())]
            })
            .collect()
    })
});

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
        let walks = &*WALKS;
        let window = Bounds {
            min: Point::new(min.x >> 1, min.y >> 1),
            max: max.coarsened(1),
        }
        .shifted(self.view.anchor);
        self.pieces.each(window, WALKED, |colored, piece| {
            let origin = piece.origin.minus(self.view.anchor).refined(1);
            for &offset in &walks[piece.direction as usize][..=2 * piece.len() as usize] {
                cells.paint(origin.plus(offset), colored.ink);
            }
        });
    }

    fn is_hatching(&self) -> bool {
        !self.stroke.gliding
    }
}
