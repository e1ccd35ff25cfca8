//! The public builders. Each checks its options once, and turns them into a page of plots.

mod dragon;
mod heatmap;
mod steps;
mod zorder;

pub use dragon::DragonFigure;
pub use heatmap::{Bin, Bins, Gap, Heatmap, HeatmapFigure};
pub use zorder::ZOrderFigure;

#[cfg(test)]
mod tests;
