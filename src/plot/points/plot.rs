//! All that one panel of points shows.

use super::colors::PointColors;
use super::density::Density;
use super::view::View;
use crate::data::points::{Chunks, PointTable};
use kurbo::Rect;
use std::sync::Arc;

pub struct PointsPlot {
    pub table: Arc<PointTable>,
    pub chunks: Arc<Chunks>,
    pub query: Vec<Rect>,
    pub view: View,
    /// How many rows lie in the window.
    pub rows_in_view: u64,
    /// `None` where the rows are few enough for dots.
    pub density: Option<Density>,
    pub colors: PointColors,
    /// The author's names for the axes.
    pub axis_names: [Option<String>; 2],
    /// The author's plural for chunks.
    pub chunk_name: Option<String>,
    pub matches: Option<u64>,
    pub score: Score,
}

/// What a layout costs.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub chunks: usize,
    /// `None` with no query.
    pub chunks_read: Option<usize>,
    pub rows_read: Option<u64>,
    pub mean: f64,
    /// Whether it reads the fewest chunks of the figure's layouts, and those are not all alike.
    pub is_best: bool,
}
