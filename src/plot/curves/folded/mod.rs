//! Curves that have left the lattice, because their folds are opened or their picture is turned.

mod map;
mod motion;
mod plane;
mod solid;

pub use map::FoldedHitTest;
pub use motion::{closing, loop_factor, spinning};
pub use plane::{Folded, lattice_under};
