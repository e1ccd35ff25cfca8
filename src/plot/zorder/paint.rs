//! Paints a traversal as its appearance says.

use super::numbers::{BITS, Notation};
use super::shading::{self, Shading};
use super::traversal::{Marked, TraversalAppearance, TraversalPlot};
use super::{boxes, quadrants};
use crate::diagnostic::message;
use crate::drawing::{Pen, Shade};
use crate::geometry::{Cell, CellBox, Layout, Query};
use crate::plot::cells::{CellView, Path, STRESSED};
use crate::plot::{Painter, Parts};
use crate::style::look::{self, Shades};
use crate::style::{Part, Style};
use kurbo::{BezPath, Circle, Rect, Shape, Size, Vec2};

/// Row by row, or between close numbers, a path through the numbers would read as minus signs. It runs under them
/// instead: at least these shares of a cell below and above its middle.
const PATH_DROP: f64 = 0.25;
const NUMBER_LIFT: f64 = 0.1;
/// The air around a number, in ems.
const AIR: Size = Size::new(0.55, 0.3);
/// In layout units: the shortest step between two numbers that reads as part of a path.
const MIN_STEP: f64 = 19.0;
const GRADIENT_STEPS: u32 = 64;

/// The fill of a marked cell or box. Over colours that mean something, there is only its border.
pub fn marked_fill(style: &Style, shading: &Shading) -> Shade {
    look::highlight(
        style,
        look::HIGHLIGHT.faded(f64::from(matches!(
            shading,
            Shading::None | Shading::Scan(_)
        ))),
    )
}

/// The parts of some boxes that the window shows, on the canvas.
fn rects_in_view(boxes: &[CellBox], view: CellView) -> Vec<Rect> {
    boxes
        .iter()
        .filter_map(|cells| cells.intersection(view.window))
        .map(|cells| view.rect(cells))
        .collect()
}

impl TraversalPlot {
    pub(super) fn paint(
        &self,
        painter: &mut Painter,
        view: CellView,
        appearance: &TraversalAppearance,
    ) {
        let TraversalAppearance {
            parts, ref shading, ..
        } = *appearance;
        let style = &painter.settings.style;
        let unit = painter.unit;
        let walked = self.walked(painter.time);
        let marks = rects_in_view(&self.marked_boxes(), view);
        if marks.is_empty() && !matches!(self.marked, Marked::Nothing) {
            painter.warn(message!("what is marked lies outside --rows and --cols"));
        }
        if !parts.has(Part::Numbers)
            && self.notation != Notation::Decimal
            && !self.is_panel
            && painter.settings.shows(Part::Numbers, true)
        {
            painter.note(message!(
                "the cells are too small for their numbers; use --rows and --cols, or `--show numbers`"
            ));
        }

        if parts.has(Part::Colors) {
            painter.part(parts, Part::Colors, |painter| {
                shading.paint(painter, view, walked)
            })
        } else {
            shading.paint(painter, view, walked)
        }
        let is_tiled =
            self.chunks_read.is_some() || (self.chunks.is_some() && !parts.has(Part::Colors));
        let chunks = if parts.has(Part::Boxes) || (is_tiled && boxes::are_large(self, view, unit)) {
            boxes::in_view(self, view, parts.has(Part::Colors))
        } else {
            Vec::new()
        };
        if parts.has(Part::Boxes) && self.query().is_some() && !parts.has(Part::Colors) {
            boxes::paint_tints(painter, &chunks, view);
        }
        if is_tiled {
            boxes::paint_seams(painter, &chunks, view);
        }
        if appearance.stresses_quadrants && matches!(shading, Shading::None) && !style.plain {
            quadrants::tint(painter, view);
        }
        match self
            .query()
            .map_or(marks.clone(), |query| rects_in_view(query.pieces(), view))[..]
        {
            [] => {}
            [only] => painter.shape(only, Pen::Fill, marked_fill(style, shading)),
            // One path, so that no seam shows between the pieces.
            ref pieces => {
                let union: BezPath = pieces
                    .iter()
                    .flat_map(|piece| piece.path_elements(0.0))
                    .collect();
                painter.shape(union, Pen::Fill, marked_fill(style, shading));
            }
        }
        painter.part(parts, Part::Grid, |painter| view.paint_grid(painter));
        painter.part(parts, Part::Quadrants, |painter| {
            quadrants::paint_lines(painter, view, appearance)
        });
        if !style.plain && !is_tiled && !matches!(shading, Shading::VisitOrder(..)) {
            painter.border(view.plot, unit, look::RULE);
        }
        painter.opacity_group(|painter| {
            painter.part(parts, Part::Path, |painter| {
                self.paint_path(painter, view, appearance, walked, false)
            });
            painter.part(parts, Part::Runs, |painter| {
                self.paint_path(painter, view, appearance, walked, true)
            });
        });
        painter.part(parts, Part::Numbers, |painter| {
            self.paint_numbers(painter, view, appearance, walked)
        });

        let has_names = is_tiled
            && ![Part::Numbers, Part::Path, Part::Runs]
                .iter()
                .any(|&part| parts.has(part));
        if parts.has(Part::Boxes) || (has_names && painter.settings.shows(Part::Numbers, true)) {
            boxes::paint_numbers(painter, &chunks, view, &marks, parts.has(Part::Boxes));
        }
        painter.part(parts, Part::Boxes, |painter| {
            boxes::paint(painter, &chunks, view)
        });
        for &mark in &marks {
            self.paint_border(painter, mark, parts);
        }
        painter.part(parts, Part::Quadrants, |painter| {
            quadrants::paint_tags(painter, self, view, appearance)
        });
        let shades = if self.shows_bits() {
            BITS
        } else {
            [look::MUTED; 2]
        };
        painter.part(parts, Part::Ticks, |painter| {
            view.paint_ticks(painter, self.tick_bits(), shades)
        });
    }

    /// How many steps, with a fraction, have been taken.
    pub(super) fn walked(&self, time: f64) -> f64 {
        let (first, last) = self.indices().into_inner();
        let pace = (2.0 * time + look::eased(time, 0.0, 1.0)) / 3.0;
        if time < 1.0 {
            first as f64 + (last - first) as f64 * pace
        } else {
            f64::INFINITY
        }
    }

    fn underlines(&self, appearance: &TraversalAppearance, cell: f64, unit: f64) -> bool {
        let TraversalAppearance { parts, numbers, .. } = *appearance;
        let gap = cell - numbers.extent(*self.indices().end()).width - AIR.width * numbers.size;
        let is_close =
            gap < MIN_STEP * unit && (self.query().is_none() || gap < MIN_STEP * unit / 3.0);
        (self.grid.layout() == Layout::Rows || is_close)
            && parts.has(Part::Numbers)
            && (parts.has(Part::Path) || parts.has(Part::Runs))
    }

    /// The steps that are runs of the query, or the others.
    fn paint_path(
        &self,
        painter: &mut Painter,
        view: CellView,
        appearance: &TraversalAppearance,
        walked: f64,
        of_runs: bool,
    ) {
        let TraversalAppearance {
            parts,
            numbers,
            ref shading,
            ..
        } = *appearance;
        let style = &painter.settings.style;
        let unit = painter.unit;
        let query = self.query();
        let gradient = Shades::gradient(style);
        let indices = self.indices();
        let steps: Vec<Shade> = (0..=GRADIENT_STEPS)
            .map(|step| gradient.at(f64::from(step) / f64::from(GRADIENT_STEPS)))
            .collect();
        let in_box = |index| query.is_some_and(|query| query.holds(view.grid.cell_at(index)));
        let is_quiet =
            query.is_some() || self.notation == Notation::Binary || appearance.stresses_quadrants;
        // The author's marks are then the subject, and the path only their background.
        let is_faint = !style.marks.is_empty()
            && parts.has(Part::Numbers)
            && !painter.settings.asks_for(Part::Path);
        let has_numbers = parts.has(Part::Numbers);
        let underlines = self.underlines(appearance, view.cell, unit);
        let own = |index| match shading {
            Shading::VisitOrder(..) => Shade::from(look::BACKGROUND.light),
            Shading::Chunks { .. } => look::TEXT.faded(if query.is_some() { 0.3 } else { 0.5 }),
            _ if is_faint && style.color.is_none() => look::RULE.faded(0.5),
            _ if is_quiet && style.color.is_none() => look::RULE,
            _ => {
                steps[(shading::fraction(index, &indices).min(1.0) * f64::from(GRADIENT_STEPS))
                    .round() as usize]
            }
        };
        let shade = |index| match parts.has(Part::Runs) && in_box(index) && in_box(index + 1) {
            is_run if is_run != of_runs => None,
            true => Some((look::accent(style), true)),
            false => Some((own(index), false)),
        };

        // Thinner where it shares the cells with numbers or with stressed runs.
        let natural = (view.cell * if query.is_some() { 0.1 } else { 0.22 })
            .min(1.5 * unit + view.cell / if has_numbers { 110.0 } else { 30.0 })
            .min(4.0 * unit);
        let width = painter.settings.line_width.unwrap_or(natural);
        let lift = Vec2::new(0.0, f64::from(underlines) * NUMBER_LIFT * view.cell);
        let air = if underlines { AIR / 2.0 } else { AIR } * numbers.size + Size::new(width, width);
        let under_numbers =
            (numbers.extent(*indices.end()).height + air.height) / 2.0 - lift.y + 0.5;
        let drop = f64::from(underlines) * under_numbers.max(PATH_DROP * view.cell);
        let clearing = |cell| {
            let size = || numbers.extent(view.grid.index_of(cell)) + air;
            has_numbers.then(|| Rect::from_center_size(view.centre(cell) - lift, size()))
        };
        let path = Path {
            view,
            width,
            clearing: &clearing,
            shade: &shade,
            walked,
            parts,
            drop,
        };
        path.paint(painter);

        // A run of one cell has no step, so it is a dot.
        let seen: Vec<_> = self
            .marked_boxes()
            .iter()
            .filter_map(|cells| cells.intersection(view.window))
            .collect();
        let runs = Query::union(view.grid, &seen)
            .ok()
            .filter(|_| of_runs)
            .into_iter()
            .flat_map(|seen| seen.runs());
        let is_alone = |&index: &u64| {
            !(index > 0 && in_box(index - 1) || index < view.grid.last_index() && in_box(index + 1))
        };
        for index in runs
            .map(|run| *run.start())
            .filter(is_alone)
            .filter(|&index| index as f64 <= walked)
        {
            let cell = view.grid.cell_at(index);
            let radius = (STRESSED * width).min(0.3 * view.cell);
            let under = clearing(cell)
                .filter(|_| !underlines)
                .map_or(0.0, |clear| clear.height() / 2.0 + radius / 2.0);
            painter.shape(
                Circle::new(path.point(cell) + Vec2::new(0.0, under), radius),
                Pen::Fill,
                look::accent(style),
            );
        }
    }

    /// Of what is marked. Runs and boxes take the second colour for themselves.
    pub(super) fn border(&self, style: &Style, parts: Parts) -> Shade {
        let is_taken = self.query().is_some()
            && (self.chunks.is_none() || parts.has(Part::Runs) || parts.has(Part::Boxes));
        if is_taken {
            look::TEXT
        } else {
            look::accent(style)
        }
    }

    /// A mark too small to find gets a ring around it.
    fn paint_border(&self, painter: &mut Painter, mark: Rect, parts: Parts) {
        let style = &painter.settings.style;
        let unit = painter.unit;
        if mark.size().max_side() >= 7.0 * unit {
            return painter.border(mark, 2.0 * unit, self.border(style, parts));
        }
        for (width, shade) in [(4.5, look::BACKGROUND.dark), (2.0, look::BACKGROUND.light)] {
            painter.shape(
                Circle::new(mark.center(), 9.0 * unit),
                Pen::Round(width * unit),
                shade.into(),
            );
        }
        let dot = Circle::new(mark.center(), (mark.width() / 2.0).max(2.0 * unit));
        painter.shape(dot, Pen::Fill, look::highlight(style, look::accent(style)));
        painter.reserve(Rect::from_center_size(
            mark.center(),
            Size::new(24.0, 24.0) * unit,
        ));
    }

    fn paint_numbers(
        &self,
        painter: &mut Painter,
        view: CellView,
        appearance: &TraversalAppearance,
        walked: f64,
    ) {
        let TraversalAppearance {
            numbers,
            ref shading,
            ..
        } = *appearance;
        let style = &painter.settings.style;
        let shades = shading.shades(style);
        let lift = Vec2::new(
            0.0,
            f64::from(self.underlines(appearance, view.cell, painter.unit))
                * NUMBER_LIFT
                * view.cell,
        );
        let firsts: Vec<_> = quadrants::each(view)
            .filter(|_| appearance.stresses_quadrants)
            .collect();
        let marked = self.marked_boxes();
        let is_marked = |cell: Cell| marked.iter().any(|cells| cells.holds(cell));
        for cell in view.cells() {
            let index = view.grid.index_of(cell);
            let centre = view.centre(cell) - lift;
            let badge = firsts
                .iter()
                .find(|&&(_, first, _)| first == index)
                .map(|&(.., shade)| shade);
            if let Some(shade) = badge {
                let rect = Rect::from_center_size(
                    centre,
                    numbers.extent(index).max(Size::new(numbers.size, 0.0)) + AIR * numbers.size,
                );
                painter.shape(rect.to_rounded_rect(0.3 * numbers.size), Pen::Fill, shade);
            }
            let shade = match shading.kind(index, shades.len()).map(|kind| shades[kind]) {
                _ if badge.is_some() => badge.map(look::text_on_badge),
                _ if index as f64 > walked => Some(look::RULE),
                _ if is_marked(cell) && style.highlight.is_some() => {
                    style.highlight.map(|fill| look::text_on(fill.into()))
                }
                Some(shading::SKIPPED) => Some(look::MUTED),
                Some(under) if under.light.alpha() == 255 => Some(look::text_on(under)),
                _ if self.chunks.is_some() => Some(look::TEXT),
                _ => (self.query().is_some()
                    && !is_marked(cell)
                    && self.notation != Notation::Binary)
                    .then_some(look::MUTED),
            };
            numbers.paint(painter, index, centre, shade);
        }
    }
}
