//! Fits plots, a title, a legend and a caption to a canvas.

use super::frame::{Frame, PANEL_GAP};
use super::{Entry, Page, Plan, Snap};
use crate::figure::Part;
use crate::figure::size::Extent;
use kurbo::{Insets, Point, Rect, Size, Vec2};
use std::sync::Arc;

/// A plan, laid out.
#[derive(Clone)]
pub struct Sheet {
    pub page: Arc<Page>,
    pub size: Size,
    /// Pixels to a layout unit, and to a cell.
    pub unit: f64,
    pub cell: f64,
    pub plots: Vec<Rect>,
    pub(super) gutter: Insets,
    pub(super) frame: Frame,
    /// The plots with their gutters, and whatever is beside them.
    pub(super) body: Rect,
}

impl Page {
    pub fn arrange(self: &Arc<Self>, plan: &Plan) -> Sheet {
        let [mut width, mut height] = self.sides.unwrap_or([plan.usual_side; 2]);
        let turns = matches!(self.style.size.map(|size| size.0), Some(Extent::Paper { turns: true, .. }));
        if turns && plan.content.height * plan.grid().y > plan.content.width * plan.grid().x {
            (width, height) = (height, width);
        }
        // Text on a small canvas shrinks more slowly than the canvas does, to stay legible.
        let ratio = width.max(height).min(2.2 * width.min(height)) / plan.unit_side;
        let mut unit = if ratio < 1.0 { ratio.powf(if plan.panels > 1 { 0.7 } else { 0.5 }) } else { ratio };
        // Where no size is given, a wide margin or line adds to the canvas instead of taking from the plots.
        let added = if self.has_size() {
            0.0
        } else {
            2.0 * (self.margin.unwrap_or(0.0) - 60.0).max(0.0)
                + 3.0 * plan.grid().x * (self.line_width.unwrap_or(0.0) - 20.0).max(0.0)
        };
        let limit = Size::new(width + added.ceil(), height + added.ceil());
        // Where it would still crowd the plots out, it gives way.
        for _ in 0..60 {
            let sheet = self.attempt(plan, unit, limit);
            let (room, grid) = (sheet.frame.room(plan, sheet.size), plan.grid());
            let free = self.margin.map_or(limit, |margin| limit - Size::new(2.0 * margin, 2.0 * margin));
            let around = sheet.frame.around(plan) - (limit - free);
            let legend_fits =
                !sheet.frame.legend_beside || sheet.frame.legend.size.height <= room.height * grid.y + 1.0;
            if room.min_side() > 0.0
                && (self.sides.is_none()
                    || (around.width <= 0.55 * free.width && around.height <= 0.55 * free.height && legend_fits))
            {
                return sheet;
            }
            unit *= 0.88;
        }
        self.attempt(plan, unit, limit)
    }

    /// One of the panels of `strip`, alone and at the same scale.
    pub fn arrange_panel(self: &Arc<Self>, strip: &Plan) -> Sheet {
        let usual_cell = (!self.has_size()).then(|| self.arrange(strip).cell);
        let unit_side = if self.has_size() { 400.0 } else { strip.unit_side };
        self.arrange(&Plan { panels: 1, usual_cell, unit_side, ..strip.clone() })
    }

    fn attempt(self: &Arc<Self>, plan: &Plan, unit: f64, limit: Size) -> Sheet {
        let frame = Frame::new(self, plan, unit, limit.width);
        let fitted = frame.cell(plan, limit);
        let snaps = matches!(plan.snap, Snap::From(least) if fitted >= least);
        let snapped = |cell: f64| {
            let choices = [cell + 1e-6, (2.0 * cell + 1e-6).floor() / 2.0].into_iter().zip([f64::floor, f64::abs]);
            let close = choices.map(|(cell, round)| round(cell)).find(|&snapped| snapped >= 0.85 * cell);
            close.filter(|_| snaps && !self.style.plain).unwrap_or(cell)
        };
        // A narrow plot leaves the text some width, so that it need not wrap at every word.
        let hugging = |cell: f64| {
            let below = if frame.legend_beside { 0.0 } else { frame.legend.size.width };
            let caption = if plan.one_line_caption { 0.0 } else { frame.caption.width() };
            let text = frame.title.width().max(caption).max(below).min(440.0 * unit) + 2.0 * frame.margin + 8.0 * unit;
            let has_text = frame.title.width() + caption + below > 0.0;
            let width = frame.canvas(plan, cell).width.max(if has_text { text.ceil().min(limit.width) } else { 0.0 });
            Size::new(width, Frame::new(self, plan, unit, width).canvas(plan, cell).height)
        };
        let (size, cell) = match self.style.size.map(|size| size.0) {
            None if self.style.animate.is_none() => {
                let cell = plan.usual_cell.unwrap_or(match snaps {
                    true if fitted < 8.0 => fitted.round(),
                    true => fitted.floor(),
                    false => fitted,
                });
                (hugging(cell), cell)
            }
            None | Some(Extent::Longer(_)) => {
                let (cell, side) = (snapped(fitted), limit.width);
                let snug = hugging(cell);
                let slack = (side - snug.max_side()).max(0.0);
                let size = Size::new((snug.width + slack).min(side), (snug.height + slack).min(side));
                (size, cell.min(snapped(Frame::new(self, plan, unit, size.width).cell(plan, size) * (1.0 + 1e-9))))
            }
            Some(_) => (limit, snapped(fitted)),
        };
        self.place(plan, Frame::new(self, plan, unit, size.width), size, cell)
    }

    fn place(self: &Arc<Self>, plan: &Plan, frame: Frame, size: Size, cell: f64) -> Sheet {
        let (unit, grid, room) = (frame.unit, plan.grid(), frame.room(plan, size));
        let plot = if plan.fills {
            Size::new(room.width.max(1.0) + 1e-3, room.height.max(1.0) + 1e-3).floor()
        } else {
            frame.plot(plan, cell)
        };
        let pitch = plot + (plan.gutter.size() + Size::new(PANEL_GAP, PANEL_GAP)) * unit;
        let legend = if frame.legend_beside { frame.legend.size.height } else { 0.0 };
        let spare =
            Vec2::new((room.width - plot.width) * grid.x, room.height * grid.y - (plot.height * grid.y).max(legend));
        let corner = Point::new(frame.margin, frame.margin + frame.above()) + spare / 2.0;
        let plots = (0..plan.panels).map(|panel| {
            // A short last row is centred.
            let indent = (grid.x - (plan.panels - panel / 4 * 4).min(4) as f64) / 2.0;
            let offset = Vec2::new(((panel % 4) as f64 + indent) * pitch.width, (panel / 4) as f64 * pitch.height);
            let origin = corner + offset + Vec2::new(plan.gutter.x0, plan.gutter.y0) * unit;
            // Whole cells go on whole pixels; others stay exactly centred.
            Rect::from_origin_size(
                if plan.fills || cell.fract() == 0.0 || !self.style.plain {
                    (origin + Vec2::new(0.499, 0.499)).floor()
                } else {
                    origin
                },
                plot,
            )
        });
        let body = Size::new(
            pitch.width * grid.x - PANEL_GAP * unit + frame.beside,
            (pitch.height * grid.y - PANEL_GAP * unit).max(legend),
        );
        Sheet {
            page: self.clone(),
            size,
            unit,
            cell,
            plots: plots.collect(),
            gutter: plan.gutter,
            frame,
            body: Rect::from_origin_size(corner, body),
        }
    }

    /// The facts, if the caption shows.
    pub fn caption(&self, helps: bool, facts: &[String]) -> Vec<String> {
        if self.style.shows(Part::Caption, helps && self.has_room_for_text()) { facts.to_vec() } else { Vec::new() }
    }

    /// The entries, if the legend shows.
    pub fn legend(&self, helps: bool, entries: Vec<Entry>) -> Vec<Entry> {
        if self.style.shows(Part::Legend, helps && self.has_room_for_text()) { entries } else { Vec::new() }
    }

    pub fn has_room_for_text(&self) -> bool {
        self.sides.is_none_or(|[width, height]| width.max(height) >= 240.0 && width.min(height) >= 120.0)
    }
}
