//! Where a block of the quadtree lies.

use crate::geometry::{Bounds, Point};
use std::ops::Range;

/// `2^level` squares a side, from a multiple of that.
#[derive(Clone, Copy)]
pub struct Place {
    pub corner: Point,
    pub level: u32,
}

impl Place {
    /// Holds every curve that the limits allow.
    pub const PLANE: Self = Self {
        corner: Point::new(-1 << 42, -1 << 42),
        level: 43,
    };

    /// Quarters are numbered in Z order.
    pub fn quarter(self, quarter: usize) -> Self {
        let level = self.level - 1;
        Self {
            corner: self.corner.plus(Point::new(
                (quarter as i64 % 2) << level,
                (quarter as i64 / 2) << level,
            )),
            level,
        }
    }

    /// The smaller blocks that make up this one.
    pub fn in_blocks_of(self, level: u32) -> Bounds {
        Bounds::square(
            Point::new(self.corner.x >> level, self.corner.y >> level),
            (1 << (self.level - level)) - 1,
        )
    }

    /// The columns and rows, counted from the corner, whose squares are on the board.
    pub fn on_board(self, board: Option<Bounds>) -> (Range<i64>, Range<i64>) {
        let side = 1 << self.level;
        let Some(Bounds { min, max }) =
            board.map(|board| board.shifted(Point::default().minus(self.corner)))
        else {
            return (0..side, 0..side);
        };
        (
            min.x.clamp(0, side)..max.x.clamp(0, side),
            min.y.clamp(0, side)..max.y.clamp(0, side),
        )
    }
}
