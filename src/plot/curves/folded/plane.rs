//! Folded curves as they lie on the canvas. Their windows are in whole units of the canvas.

use super::super::pieces::ColoredPieces;
use super::super::plane::Plane;
use super::super::stroke::Stroke;
use super::super::view::View;
use super::solid;
use crate::drawing::{Heading, Item};
use crate::geometry::{self, Bounds, Curve, Descent, FoldedCurves, FoldedPiece};
use kurbo::{Affine, Point, Rect};
use std::{ops::Range, sync::Arc};

/// Far past any canvas, and far from overflow.
const FARTHEST: f64 = 1e17;

pub struct Folded {
    pub curves: FoldedCurves,
    /// Its anchor is the origin of the curves' pieces.
    pub view: View,
}

impl Folded {
    pub fn new(curves: &FoldedCurves, view: View) -> Self {
        Self {
            curves: curves.clone(),
            view,
        }
    }

    /// Where a point among the pieces lies on the canvas.
    #[inline]
    pub fn place(&self, point: Point) -> Point {
        self.view.at + point.to_vec2() * self.view.cell
    }

    /// The point among the pieces that lies at a point of the canvas.
    pub fn point_at(&self, position: Point) -> Point {
        ((position - self.view.at) / self.view.cell).to_point()
    }

    fn numbered(&self, heading: usize) -> Heading {
        Heading {
            number: heading as u8,
            step: self.curves.chord(0, heading),
        }
    }
}

/// The view of the lattice before the picture was turned, grown to hold all that shows, and the turn of the canvas.
pub fn lattice_under(curves: &FoldedCurves, view: View) -> (View, Affine) {
    let plane = Folded::new(curves, view);
    let middle = curves.position(plane.point_at(view.plot.center()));
    let anchor = geometry::Point::new(middle.x.round() as i64, middle.y.round() as i64);
    let at = plane.place(curves.place_lattice_point(anchor));
    let turn =
        Affine::translate(at.to_vec2()) * curves.rotation() * Affine::translate(-at.to_vec2());
    let plot = turn.inverse().transform_rect_bbox(view.plot);
    (
        View {
            anchor,
            at,
            plot,
            ..view
        },
        turn,
    )
}

/// A cast keeps the order of positions, so boxes that meet still do.
#[inline]
pub fn whole_units(Rect { x0, y0, x1, y1 }: Rect) -> Bounds {
    let [x0, y0, x1, y1] = [x0, y0, x1, y1].map(|side| side.clamp(-FARTHEST, FARTHEST) as i64);
    Bounds {
        min: geometry::Point::new(x0, y0),
        max: geometry::Point::new(x1, y1),
    }
}

impl Descent for Folded {
    type Piece = FoldedPiece;

    #[inline]
    fn halves(&self, piece: FoldedPiece) -> [FoldedPiece; 2] {
        self.curves.halves(piece)
    }

    #[inline]
    fn bounds(&self, piece: FoldedPiece) -> Bounds {
        let rect = self.curves.rect_of(piece).scale_from_origin(self.view.cell);
        let at = self.view.at;
        whole_units(Rect::new(
            rect.x0 + at.x,
            rect.y0 + at.y,
            rect.x1 + at.x,
            rect.y1 + at.y,
        ))
    }

    fn first(&self, piece: FoldedPiece) -> u64 {
        piece.first
    }

    fn generation(&self, piece: FoldedPiece) -> u32 {
        piece.generation
    }
}

impl Plane for Folded {
    fn curves(&self) -> &[Curve] {
        self.curves.curves()
    }

    fn whole(&self, curve: usize) -> FoldedPiece {
        self.curves.whole(curve)
    }

    fn cell(&self) -> f64 {
        self.view.cell
    }

    fn angle(&self) -> f64 {
        self.curves.angle()
    }

    fn side(&self, curve: usize) -> f64 {
        self.curves.rect_of(self.whole(curve)).size().max_side() * self.view.cell
    }

    fn window(&self, rect: Rect, reach: f64) -> Bounds {
        // A mitre at a narrow angle reaches twice as far as a line is wide.
        let margin = 2.0 * reach + self.view.cell / 2.0;
        whole_units(rect.inflate(margin, margin))
    }

    fn placement(&self, piece: FoldedPiece) -> (Point, Heading) {
        (self.place(piece.origin), self.numbered(piece.heading))
    }

    fn ends(&self, piece: FoldedPiece) -> [Point; 2] {
        self.curves.ends(piece).map(|end| self.place(end))
    }

    fn heading(&self, curve: usize, segment: u64) -> Heading {
        self.numbered(self.curves.heading(curve, segment))
    }

    fn vertices(&self, curve: usize, segments: Range<u64>) -> Vec<Point> {
        let mut point = self.place(self.curves.vertex(curve, segments.start));
        let mut points = vec![point];
        for segment in segments {
            point += self.heading(curve, segment).step * self.view.cell;
            points.push(point);
        }
        points
    }

    fn solid(pieces: Arc<ColoredPieces<Self>>, stroke: Stroke, _: bool) -> Item {
        solid::item(pieces, stroke)
    }
}
