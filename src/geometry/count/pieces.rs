//! What is counted: the pieces of whole or growing curves, sorted by how they are counted.

use crate::geometry::{Bounds, Curve, Descent, Piece, RightAngles};
use rayon::prelude::*;

#[derive(Default)]
pub struct PiecesBySize {
    /// These are counted as bitmaps.
    pub small: Vec<Piece>,
    /// The pieces of each large curve. They make one tree together, which costs about as much as a tree for one of them.
    pub large: Vec<Vec<Piece>>,
}

impl PiecesBySize {
    /// Takes so many `segments` of each curve. Curves up to generation `small` are small.
    pub fn split_at(small: u32, curves: &[Curve], segments: impl Fn(usize, Curve) -> u64) -> Self {
        let mut pieces = Self::default();
        for (number, &curve) in curves.iter().enumerate() {
            let list = if curve.generation() <= small {
                &mut pieces.small
            } else {
                pieces.large.push_mut(Vec::new())
            };
            RightAngles.until(curve.piece(), segments(number, curve), |piece| {
                list.push(Piece::new(piece.origin, piece.direction, piece.generation))
            });
        }
        pieces
    }

    /// Leaves out repeats, and what lies off the board.
    pub fn distinct_on(mut self, board: Option<Bounds>) -> Self {
        let is_on_board = |piece: &Piece| board.is_none_or(|board| board.meets(piece.bounds()));
        self.small.retain(is_on_board);
        self.small.par_sort_unstable();
        self.small.dedup();
        self.large.retain(|pieces| pieces.iter().any(is_on_board));
        self.large.sort_unstable();
        self.large.dedup();
        self
    }
}
