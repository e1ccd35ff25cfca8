//! A table of points: its two columns, their order along a curve, and the chunks that this cuts them into.

mod area;
mod chunks;
mod dimension;
mod keys;
mod read;
mod sort;
mod stored;
mod table;
#[cfg(test)]
mod tests;

pub use super::plan::Selection;
pub use area::{Area, holds, meets};
pub use chunks::Chunks;
pub use dimension::{Dimension, Unit};
pub use keys::{BinRule, PointLayout, Sorting};
pub use stored::MAX_CHUNKS;
pub use table::{PointTable, fraction};
