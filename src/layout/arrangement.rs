//! The ways in which a page could be arranged: its canvas, its unit and its panels' columns.

use super::Page;
use crate::style::look::PHONE;
use crate::style::{Canvas, look};
use kurbo::Size;

/// In layout units.
pub const PANEL_GAP: f64 = 26.0;
/// The longer side of an animation where no size is given, and the side at which a unit is a pixel.
const ANIMATED_SIDE: f64 = 640.0;
const UNIT_SIDE: f64 = 800.0;
const DEFAULT_PANEL: f64 = 280.0;
/// Small text on paper of a given width is this much larger than the least.
const ON_PAPER: f64 = 8.0 / 7.0;

#[derive(Clone, Copy)]
pub struct Arrangement {
    /// Its sides are those of `limit`, where they are given at all.
    pub canvas: Canvas,
    pub limit: Size,
    pub unit: f64,
    pub margin: f64,
    /// How many panels are seen at once, and how many of them go in a row at most.
    pub panels: usize,
    pub columns: usize,
    /// Whether the rows are evened out, instead of filled in turn.
    pub is_balanced: bool,
}

impl Arrangement {
    /// Those worth trying, with text at this fraction of its proper size.
    pub fn candidates(page: &Page, panels: usize, squeeze: f64) -> Vec<Self> {
        let settings = &page.settings;
        let style = &page.settings.style;
        let is_animated =
            settings.canvas == Canvas::Natural && style.animate.is_some() && panels == 1;
        let canvas = if is_animated {
            Canvas::Longer(ANIMATED_SIDE)
        } else {
            settings.canvas
        };
        let unit = unit(page, canvas, panels) * squeeze;
        let least = page
            .panels
            .iter()
            .map(|panel| panel.plot.least_width(settings))
            .fold(0.0, f64::max);
        let given = style.columns.map(|columns| columns.min(panels));

        let sides = canvas.sides().unwrap_or_else(|| {
            let columns = given.unwrap_or(balanced(panels, page.usual_columns)) as f64;
            let strip = columns * (DEFAULT_PANEL.max(1.4 * least) + PANEL_GAP) + 30.0;
            Size::new(1.0, 1.0) * if panels > 1 { strip } else { page.usual_side } * page.usual_unit
        });
        let usual_margin = (0.045 * sides.width)
            .clamp(16.0 * unit, 28.0 * unit)
            .round();
        let margin = settings
            .margin
            .unwrap_or(if style.plain { 0.0 } else { usual_margin });
        let fitting = ((sides.width - 2.0 * margin) / unit + PANEL_GAP) / (least + PANEL_GAP);
        // Two above one would look like an accident.
        let reflowed = Some(balanced(panels, fitting as usize))
            .filter(|&columns| (panels, columns) != (3, 2))
            .unwrap_or(1);
        let mut choices: Vec<usize> = match canvas {
            Canvas::Natural => vec![balanced(panels, page.usual_columns)],
            Canvas::Width(_) => vec![reflowed],
            Canvas::Longer(_) if reflowed * reflowed >= panels => {
                vec![reflowed.min(balanced(panels, page.usual_columns).max(panels.isqrt()))]
            }
            _ => (1..=panels).map(|most| balanced(panels, most)).collect(),
        };
        choices.dedup();

        let turned = matches!(canvas, Canvas::Exact { turns: true, .. })
            .then(|| Size::new(sides.height, sides.width));
        let arranged = |limit: Size, columns: usize| {
            // Where no size is given, a wide margin or line adds to the canvas instead of taking from the plots.
            let added = 2.0 * (margin - 60.0 * unit).max(0.0)
                + 3.0 * columns as f64 * (settings.line_width.unwrap_or(0.0) - 20.0).max(0.0);
            let limit = if settings.canvas == Canvas::Natural {
                limit + Size::new(added, added).ceil()
            } else {
                limit
            };
            Self {
                canvas,
                limit,
                unit,
                margin,
                panels,
                columns,
                is_balanced: given.is_none(),
            }
        };
        let choices = given.map_or(choices, |columns| vec![columns]);
        [sides]
            .into_iter()
            .chain(turned)
            .flat_map(|limit| choices.iter().map(move |&columns| arranged(limit, columns)))
            .collect()
    }

    /// The canvas within its margins.
    pub fn inner(self) -> Size {
        self.limit - Size::new(2.0, 2.0) * self.margin
    }

    pub fn has_free_height(self) -> bool {
        matches!(self.canvas, Canvas::Width(_))
            || (self.canvas == Canvas::Natural && self.panels > 1)
    }

    /// Between panels. It closes up where they are very many for the width.
    pub fn gap(self) -> f64 {
        (PANEL_GAP * self.unit).min(0.25 * self.inner().width / self.columns as f64)
    }

    /// How many panels each row has.
    pub fn rows(self) -> Vec<usize> {
        let count = self.panels.div_ceil(self.columns);
        let length = |row: usize| {
            if self.is_balanced {
                self.panels / count + usize::from(row < self.panels % count)
            } else {
                self.columns.min(self.panels - row * self.columns)
            }
        };
        (0..count).map(length).collect()
    }
}

/// The fewest columns that take no more rows than `most` columns would.
fn balanced(panels: usize, most: usize) -> usize {
    panels.div_ceil(panels.div_ceil(most.clamp(1, panels)))
}

fn unit(page: &Page, canvas: Canvas, panels: usize) -> f64 {
    let settings = &page.settings;
    let least = settings.least_text / look::SMALL * (1.0 + 1e-6);
    let sides = match canvas {
        Canvas::Natural => return page.usual_unit,
        Canvas::Width(_) if settings.is_on_paper => return ON_PAPER * least,
        Canvas::Width(width) => return (width / PHONE).sqrt().min(1.0),
        Canvas::Longer(side) => Size::new(side, side),
        Canvas::Exact { size, .. } => size,
    };
    // Text grows with the canvas, less so among panels. On a small one it shrinks more slowly, to stay legible.
    let ratio = sides.max_side().min(1.6 * sides.min_side()) / UNIT_SIDE;
    let unit = if ratio < 1.0 {
        ratio.sqrt()
    } else {
        (ratio / (1.0 + 0.25 * (panels - 1).min(2) as f64)).max(1.0)
    };
    if sides.width >= PHONE || settings.is_on_paper {
        unit.max(least)
    } else {
        unit
    }
}
