//! The space that a plot may take, and the scale that fills it.

use crate::style::{Canvas, Settings};
use kurbo::{Insets, Size};

/// Snapping to the pixels may shrink a plot to this fraction of its room.
const MIN_SNAPPED: f64 = 0.85;

#[derive(Clone, Copy)]
pub struct Constraints<'a> {
    pub settings: &'a Settings,
    pub size: Size,
    /// Pixels to a layout unit. Text, lines and gaps are measured in those.
    pub unit: f64,
    /// Whether no size was given, so that the plot may take the one that suits it.
    pub is_natural: bool,
}

impl Constraints<'_> {
    pub fn inside(self, gutter: Insets) -> Self {
        Self {
            size: self.size - gutter.size(),
            ..self
        }
    }

    /// Whether the canvas has a shape of its own, which a window should fill.
    pub fn is_fixed(self) -> bool {
        matches!(self.settings.canvas, Canvas::Exact { .. })
    }

    /// The largest cell at which `extent` cells fit.
    pub fn cell(self, extent: Size) -> f64 {
        (self.size.width / extent.width)
            .min(self.size.height / extent.height)
            .max(0.01 / extent.max_side())
    }

    /// The same, for marks that reach past the cells by a length that depends on their size.
    pub fn cell_with(self, extent: Size, overhang: impl Fn(f64) -> f64) -> f64 {
        let mut too_large = self.cell(extent);
        if overhang(too_large) == 0.0 {
            return too_large;
        }
        // On a canvas of a few pixels, the marks are cut rather than the content lost.
        let mut fits = too_large / 64.0;
        for _ in 0..50 {
            let cell = (fits + too_large) / 2.0;
            if cell <= self.inside(Insets::uniform(overhang(cell))).cell(extent) * (1.0 + 1e-9) {
                fits = cell;
            } else {
                too_large = cell;
            }
        }
        fits
    }

    /// Whole or half pixels keep fine patterns even and edges crisp. Cells under `least` stay as they are.
    pub fn snapped(self, cell: f64, least: f64) -> f64 {
        match self.is_natural {
            _ if cell < least => cell,
            true if cell < 8.0 => cell.round(),
            true => cell.floor(),
            false if self.settings.style.plain => cell,
            false => {
                let choices = [1.0, 2.0].map(|parts| (cell * parts + 1e-6).floor() / parts);
                choices
                    .into_iter()
                    .find(|&snapped| snapped >= MIN_SNAPPED * cell)
                    .unwrap_or(cell)
            }
        }
    }
}
