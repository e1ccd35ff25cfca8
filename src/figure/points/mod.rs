//! A table's rows sorted along a curve and cut into chunks, with the chunks that a query reads.

mod answers;
mod options;
mod page;

pub use answers::{Chunk, Chunking, Points};
pub use options::PointsFigure;
