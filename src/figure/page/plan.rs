//! What a figure asks of the layout.

use super::{Entry, Page};
use kurbo::{Insets, Size, Vec2};

/// What a figure needs room for. Gutters and text are in layout units, which grow with the canvas.
#[derive(Clone)]
pub struct Plan<'a> {
    /// What each plot shows, in cells.
    pub content: Size,
    /// How far, in pixels, marks reach past the content, given the cell and the unit.
    pub overhang: &'a dyn Fn(f64, f64) -> f64,
    /// Around each plot, for ticks and headings.
    pub gutter: Insets,
    /// To the right of the plots, for the figure's own use.
    pub aside: f64,
    pub panels: usize,
    pub legend: Vec<Entry>,
    /// Facts, which are joined by dots.
    pub caption: Vec<String>,
    /// Keeps the caption to one line, so that its text cannot change the layout.
    pub one_line_caption: bool,
    /// The longer side at which a unit is one pixel, and the longer side by default.
    pub unit_side: f64,
    pub usual_side: f64,
    /// The cell by default, instead of what `usual_side` gives.
    pub usual_cell: Option<f64>,
    pub snap: Snap,
    /// Whether a plot is a window, which takes all the room there is.
    pub fills: bool,
}

/// When cells are made a whole number of pixels, which keeps fine patterns even and edges crisp.
#[derive(Clone, Copy, PartialEq)]
pub enum Snap {
    Never,
    /// From this size on.
    From(f64),
}

impl Plan<'_> {
    pub fn new(page: &Page, content: Size) -> Self {
        Self {
            content,
            overhang: &|_, _| 0.0,
            gutter: Insets::ZERO,
            aside: 0.0,
            panels: 1,
            legend: Vec::new(),
            caption: Vec::new(),
            one_line_caption: false,
            unit_side: 800.0,
            usual_side: page.usual_side(),
            usual_cell: None,
            snap: Snap::From(2.0),
            fills: false,
        }
    }

    /// Panels side by side, four to a row.
    pub fn strip(self, panels: usize) -> Self {
        let side = (360.0 * panels as f64).min(1200.0);
        Self { panels, unit_side: side, usual_side: side, ..self }
    }

    pub(super) fn grid(&self) -> Vec2 {
        Vec2::new(self.panels.min(4) as f64, self.panels.div_ceil(4) as f64)
    }
}
