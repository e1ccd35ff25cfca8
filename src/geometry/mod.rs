//! Geometry, in exact integers wherever it lies on the lattice. No colour, pixels or I/O.

mod boundary;
mod count;
mod curve;
mod descent;
mod folding;
mod grid;
mod index;
mod lattice;
mod outline;
mod piece;
mod query;
mod silhouette;
mod tiling;

pub use boundary::{Visited, nearest_on_outline};
pub use count::{Rule, Squares};
pub use curve::{Curve, check_scene};
pub use descent::Descent;
pub use folding::{FoldedCurves, FoldedPiece, RIGHT_ANGLE, decimal, unit_step};
pub use grid::{Cell, CellBox, Grid, Layout, last_of_block};
pub use index::PieceIndex;
pub use lattice::{Bounds, Direction, Point};
pub use outline::{Run, outlines};
pub use piece::{Piece, RightAngles, turns_before};
pub use query::Query;
pub use silhouette::Silhouette;
pub use tiling::tiles;
