//! The plots of a grid's order: its traversal, a level of the descent to a cell, and the recursion tree.

mod bits;
mod boxes;
mod descent;
mod legend;
mod map;
mod numbers;
mod paint;
mod quadrants;
mod shading;
mod strip;
mod traversal;
mod tree;

pub use bits::BitsPlot;
pub use descent::DescentPlot;
pub use numbers::Notation;
pub use traversal::{Marked, TraversalPlot};
pub use tree::TreePlot;
