//! The public builders. Each checks its options once, and turns them into a page of plots.

mod dragon;
mod heatmap;
mod points;
mod steps;
mod zorder;

pub use dragon::{DragonFigure, Rotation};
pub use heatmap::{Bin, Bins, Gap, Heatmap, HeatmapFigure};
pub use points::{Chunk, Chunking, Points, PointsFigure};
pub use zorder::ZOrderFigure;

#[cfg(test)]
mod tests;
