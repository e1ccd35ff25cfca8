//! One chunk, as the metadata of a stored table has it.

use super::area::meets;
use kurbo::{Point, Rect};
use serde::{Deserialize, Serialize};

pub const MAX_CHUNKS: usize = 1_000_000;

/// The bounding box of nothing.
pub const NO_BOUNDS: Rect = Rect::new(
    f64::INFINITY,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NEG_INFINITY,
);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredChunk {
    pub number: usize,
    /// An engine's metadata may not tell it.
    pub rows: Option<u64>,
    pub edges: [f64; 4],
}

impl StoredChunk {
    pub fn bounds(&self) -> Rect {
        let [x0, y0, x1, y1] = self.edges;
        Rect::new(x0, y0, x1, y1)
    }

    pub fn is_read_by(&self, query: &[Rect]) -> bool {
        query.iter().any(|&area| meets(area, self.bounds()))
    }
}

/// Unlike `f64::min`, plain comparisons need no care for NaN, and take one instruction each.
#[inline(always)]
pub fn widened(bounds: Rect, Point { x, y }: Point) -> Rect {
    Rect {
        x0: if x < bounds.x0 { x } else { bounds.x0 },
        y0: if y < bounds.y0 { y } else { bounds.y0 },
        x1: if x > bounds.x1 { x } else { bounds.x1 },
        y1: if y > bounds.y1 { y } else { bounds.y1 },
    }
}
