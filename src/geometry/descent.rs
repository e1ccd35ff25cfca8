//! The ways down through a curve's halves. They are the same on the lattice and at any other angle.

use super::Bounds;
use std::ops::Range;

/// Curves whose pieces halve, down to single segments.
pub trait Descent {
    type Piece: Copy;

    /// The two halves, in walking order.
    fn halves(&self, piece: Self::Piece) -> [Self::Piece; 2];

    /// The piece's box, in the units of the windows that it is compared with.
    fn bounds(&self, piece: Self::Piece) -> Bounds;

    /// The number, within the whole curve, of the piece's first segment.
    fn first(&self, piece: Self::Piece) -> u64;

    fn generation(&self, piece: Self::Piece) -> u32;

    fn segments(&self, piece: Self::Piece) -> Range<u64> {
        let first = self.first(piece);
        first..first + (1 << self.generation(piece))
    }

    /// Visits the piece, and its halves in walking order for as long as `open` says so.
    fn descend(&self, piece: Self::Piece, open: &mut impl FnMut(Self::Piece) -> bool) {
        if open(piece) && self.generation(piece) > 0 {
            let [early, late] = self.halves(piece);
            self.descend(early, open);
            self.descend(late, open);
        }
    }

    /// Visits the pieces of at most `generation` whose boxes meet `window`, in walking order.
    fn within(
        &self,
        whole: Self::Piece,
        window: Bounds,
        generation: u32,
        mut visit: impl FnMut(Self::Piece),
    ) {
        self.descend(whole, &mut |piece| {
            let seen = self.bounds(piece).meets(window);
            let is_small = self.generation(piece) <= generation;
            if seen && is_small {
                visit(piece);
            }
            seen && !is_small
        });
    }

    /// Visits the fewest pieces that hold just the segments that meet `window`, in walking order, while `visit` says so.
    fn clipped(
        &self,
        whole: Self::Piece,
        window: Bounds,
        mut visit: impl FnMut(Self::Piece) -> bool,
    ) {
        let mut wanted = true;
        self.descend(whole, &mut |piece| {
            let bounds = self.bounds(piece);
            let meets = wanted && bounds.meets(window);
            let is_inside = self.generation(piece) == 0 || window.covers(bounds);
            if meets && is_inside {
                wanted = visit(piece);
            }
            meets && !is_inside
        });
    }

    /// How many segments meet `window`, or some number above `most`.
    fn segments_in(&self, whole: Self::Piece, window: Bounds, most: u64) -> u64 {
        let mut count = 0;
        self.clipped(whole, window, |piece| {
            count += 1 << self.generation(piece);
            count <= most
        });
        count
    }

    /// Visits the fewest pieces that make up this one's part of the curve's first `segments`.
    fn until(&self, whole: Self::Piece, segments: u64, mut visit: impl FnMut(Self::Piece)) {
        self.descend(whole, &mut |piece| {
            let own = self.segments(piece);
            let is_reached = own.end <= segments;
            if is_reached {
                visit(piece);
            }
            !is_reached && own.start < segments
        });
    }
}
