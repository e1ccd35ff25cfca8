//! The margin and the text around the plots, and the room that they leave.

use super::legend::Legend;
use super::{Page, Paragraph, Plan};
use crate::figure::look;
use kurbo::Size;

/// All that surrounds the plots, at one unit and canvas width.
#[derive(Clone)]
pub struct Frame {
    pub unit: f64,
    pub margin: f64,
    pub title: Paragraph,
    pub legend: Legend,
    pub legend_beside: bool,
    pub caption: Paragraph,
    pub beside: f64,
}

const CAPTION: f64 = 14.0;
pub const PANEL_GAP: f64 = 30.0;
pub const TEXT_GAP: f64 = 18.0;
const LEGEND_GAP: f64 = 32.0;

impl Frame {
    pub fn new(page: &Page, plan: &Plan, unit: f64, width: f64) -> Self {
        let margin = page.margin.unwrap_or(if page.style.plain { 0.0 } else { (28.0 * unit).round() });
        let room = width - 2.0 * margin;
        let widest = if plan.legend.len() > 5 { 1.3 } else { 0.9 };
        let tall = plan.content.width < widest * plan.content.height && plan.panels == 1 && plan.aside == 0.0;
        let legend_beside = tall && plan.legend.len() > 2 && page.sides.is_none_or(|[width, height]| width >= height);
        let legend = Legend::new(page, &plan.legend, unit, (!legend_beside).then_some(room));
        let lines = if plan.one_line_caption { 1 } else { 3 };
        let caption = Paragraph::of_facts(page, &plan.caption, CAPTION * unit, room, lines);
        let beside = if legend_beside { legend.size.width + LEGEND_GAP * unit } else { plan.aside * unit };
        Self {
            unit,
            margin,
            title: Paragraph::new(page, &page.style.title, look::TITLE * unit, room, 3),
            legend,
            legend_beside,
            caption,
            beside,
        }
    }

    fn spaced(&self, height: f64) -> f64 {
        if height > 0.0 { (height + TEXT_GAP * self.unit).ceil() } else { 0.0 }
    }

    pub fn above(&self) -> f64 {
        self.spaced(self.title.height())
    }

    pub fn legend_below(&self) -> f64 {
        if self.legend_beside { 0.0 } else { self.spaced(self.legend.size.height) }
    }

    /// The canvas, less the plots.
    pub fn around(&self, plan: &Plan) -> Size {
        let (grid, gutter) = (plan.grid(), plan.gutter.size());
        let between = |count: f64, gutter: f64| (count * gutter + (count - 1.0) * PANEL_GAP) * self.unit;
        let caption =
            if plan.one_line_caption && !plan.caption.is_empty() { CAPTION * self.unit } else { self.caption.height() };
        let height = between(grid.y, gutter.height) + self.above() + self.legend_below() + self.spaced(caption);
        Size::new(between(grid.x, gutter.width) + self.beside + 2.0 * self.margin, height + 2.0 * self.margin)
    }

    /// The room for one plot.
    pub fn room(&self, plan: &Plan, canvas: Size) -> Size {
        let (room, grid) = (canvas - self.around(plan), plan.grid());
        Size::new(room.width / grid.x, room.height / grid.y)
    }

    pub fn plot(&self, plan: &Plan, cell: f64) -> Size {
        let overhang = 2.0 * (plan.overhang)(cell, self.unit);
        plan.content * cell + Size::new(overhang, overhang)
    }

    /// The largest cell that fits.
    pub fn cell(&self, plan: &Plan, canvas: Size) -> f64 {
        let room = self.room(plan, canvas);
        let within = |overhang: f64| {
            ((room.width - overhang) / plan.content.width).min((room.height - overhang) / plan.content.height)
        };
        let sliver = 0.01 / plan.content.max_side();
        let mut too_large = within(0.0).max(sliver);
        // On a canvas of a few pixels, the marks are cut rather than the content lost.
        let mut fits = too_large / 64.0;
        if (plan.overhang)(too_large, self.unit) == 0.0 {
            return too_large;
        }
        for _ in 0..50 {
            let cell = (fits + too_large) / 2.0;
            *(if cell <= within(2.0 * (plan.overhang)(cell, self.unit)) + 1e-9 * cell {
                &mut fits
            } else {
                &mut too_large
            }) = cell;
        }
        fits
    }

    /// The canvas that just holds cells of this size.
    pub fn canvas(&self, plan: &Plan, cell: f64) -> Size {
        let (plot, grid) = (self.plot(plan, cell), plan.grid());
        let legend = if self.legend_beside { self.legend.size.height } else { 0.0 };
        let size = self.around(plan) + Size::new(plot.width * grid.x, (plot.height * grid.y).max(legend));
        Size::new((size.width - 1e-3).ceil().max(1.0), (size.height - 1e-3).ceil().max(1.0))
    }
}
