//! What painting needs to know of curves, whether they lie on the lattice or are folded and turned.

use super::pieces::ColoredPieces;
use super::stroke::Stroke;
use crate::drawing::{Heading, Item};
use crate::geometry::{Bounds, Curve, Descent};
use kurbo::{Point, Rect};
use std::{ops::Range, sync::Arc};

/// Curves as they lie on the canvas. Curves are named by their positions, and all points are those of the canvas.
pub trait Plane: Descent<Piece: Send + Sync> + Send + Sync + Sized + 'static {
    fn curves(&self) -> &[Curve];

    fn whole(&self, curve: usize) -> Self::Piece;

    /// The length of a segment.
    fn cell(&self) -> f64;

    /// The angle between two segments, in degrees.
    fn angle(&self) -> f64;

    /// The longer side of the box around a curve's paint.
    fn side(&self, curve: usize) -> f64;

    /// The window that holds the pieces whose marks, of this reach, can show in `rect`. It allows half a segment more,
    /// for the corner at a piece's end.
    fn window(&self, rect: Rect, reach: f64) -> Bounds;

    /// Where a piece lies as a curve of its own: its origin, and the heading of its segment there.
    fn placement(&self, piece: Self::Piece) -> (Point, Heading);

    /// Where the walk enters a piece, and where it leaves.
    fn ends(&self, piece: Self::Piece) -> [Point; 2];

    /// The way that a segment of a curve is walked.
    fn heading(&self, curve: usize, segment: u64) -> Heading;

    /// The vertices of some segments of a curve, one more than there are segments.
    fn vertices(&self, curve: usize, segments: Range<u64>) -> Vec<Point>;

    /// Curves that are too fine to show their segments.
    fn solid(pieces: Arc<ColoredPieces<Self>>, stroke: Stroke, has_grout: bool) -> Item;

    /// A quicker form of strokes with sharp corners, where there is one.
    fn sharp(_: Arc<ColoredPieces<Self>>, _: Stroke) -> Option<Item> {
        None
    }
}

/// How many segments of all the curves can show in `rect`, or some number above `most`.
pub fn segments_in(plane: &impl Plane, rect: Rect, most: u64) -> u64 {
    let window = plane.window(rect, 0.0);
    let mut count = 0;
    for curve in 0..plane.curves().len() {
        if count <= most {
            count += plane.segments_in(plane.whole(curve), window, most);
        }
    }
    count
}
