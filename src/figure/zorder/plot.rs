//! Paints one grid with its numbers, its path and what is marked on it.

use super::numbers::Numbers;
use super::shading::{self, Shading};
use super::{Notation, ZOrderFigure};
use crate::drawing::{Pen, Shade};
use crate::figure::cells::{CellView, Path};
use crate::figure::colorbar::Sidebar;
use crate::figure::look::{self, Shades};
use crate::figure::page::{Page, Painter};
use crate::figure::scale::Scale;
use crate::figure::{Norm, Part};
use crate::geometry::{CellBox, Grid, Layout, Query};
use crate::spelling::grouped;
use kurbo::{Circle, Rect, Size};

/// Below this many layout units to a cell, the path is a blur.
pub const PATH_FROM: f64 = 4.0;

/// The numbers that fit cells of this size, and whether they can be read. A chosen notation is worth smaller type.
pub fn numbers_for(notation: Notation, grid: Grid, window: CellBox, cell: f64, unit: f64) -> (Numbers, bool) {
    let largest = Query::new(grid, window).map_or(0, |query| *query.scan().end());
    let numbers = Numbers::new(
        notation,
        grid,
        largest,
        Size::new(0.7, 0.62) * cell,
        (0.24 * cell).clamp(look::SMALL * unit, 21.0 * unit),
    );
    let least = look::LEGIBLE * if notation == Notation::Decimal { unit.max(0.9) } else { 0.75 * unit };
    (numbers, numbers.size >= least && cell >= 26.0 * unit)
}

/// The fill of a marked cell or box. Over colours that mean something, there is only its border.
pub fn marked(page: &Page, over_colours: bool) -> Shade {
    look::highlight(&page.style, look::HIGHLIGHT.faded(f64::from(!over_colours)))
}

/// Whether the path was asked for, and so is the picture however dense it is.
pub fn is_traced(page: &Page, window: CellBox) -> bool {
    page.style.shows(Part::Path, false) && window.area() <= crate::figure::page::MOST_MARKS
}

/// One plot, and what was decided about it.
pub struct Plot<'a> {
    figure: &'a ZOrderFigure,
    view: CellView,
    query: Option<Query>,
    /// From the first index in view to the last.
    indices: std::ops::RangeInclusive<u64>,
    shading: Shading,
    numbers: Option<Numbers>,
    walked: f64,
}

impl<'a> Plot<'a> {
    pub fn new(
        figure: &'a ZOrderFigure,
        painter: &mut Painter,
        view: CellView,
        query: Option<Query>,
        time: f64,
    ) -> Self {
        let indices = Query::new(view.grid, view.window).map_or(0..=0, Query::scan);
        let shading = match (figure.chunks, query) {
            (Some(size), _) => Shading::Chunks(size.get(), query),
            (None, Some(query)) if !figure.heatmap => Shading::Scan(query.scan()),
            _ if figure.heatmap || (view.cell < PATH_FROM * painter.unit && !is_traced(painter.page, view.window)) => {
                Shading::VisitOrder(Shades::scale(&painter.page.style).with_range(), indices.clone())
            }
            _ => Shading::None,
        };
        let (numbers, is_legible) = numbers_for(figure.notation, view.grid, view.window, view.cell, painter.unit);
        let numbers = painter.shows(Part::Numbers, is_legible, view.window.area()).then_some(numbers);
        if !is_legible && numbers.is_none() && figure.notation != Notation::Decimal && !figure.steps {
            painter.note("the cells are too small for their numbers; use --rows and --cols, or --show numbers".into());
        }
        let pace = (2.0 * time + look::eased(time, 0.0, 1.0)) / 3.0;
        let walked = if time < 1.0 {
            *indices.start() as f64 + (indices.end() - indices.start()) as f64 * pace
        } else {
            f64::INFINITY
        };
        Self { figure, view, query, indices, shading, numbers, walked }
    }

    pub fn paint(&self, painter: &mut Painter, has_bar: bool) {
        let (view, unit, page) = (self.view, painter.unit, painter.page);
        let has_colours = matches!(self.shading, Shading::VisitOrder(..) | Shading::Chunks(..));
        let marked_cells = self.figure.query.or(self.figure.cell.map(CellBox::of));
        if marked_cells.is_some_and(|cells| !cells.meets(view.window)) {
            painter.note("what is marked lies outside --rows and --cols".into());
        }
        let mark =
            marked_cells.filter(|cells| cells.meets(view.window)).map(|cells| view.rect(cells).intersect(view.plot));
        self.shading.paint(painter, view, self.walked);
        mark.inspect(|&mark| painter.shape(mark, Pen::Fill, marked(page, has_colours)));

        if let (Some(mark), None) = (mark, self.numbers) {
            painter.reserve(Rect::from_center_size(mark.center(), Size::new(24.0, 24.0) * unit));
        }

        if page.style.shows(Part::Grid, view.cell >= 12.0 * unit) {
            view.paint_grid(painter);
        }
        if let Some(level) = view
            .quadrant_level()
            .filter(|_| page.style.shows(Part::Quadrants, view.grid.layout() != Layout::Rows && view.grid.order() > 1))
        {
            let is_dense = matches!(self.shading, Shading::VisitOrder(..));
            painter.rules(
                view.lines(level),
                unit,
                if is_dense { Shade::from(look::BACKGROUND.light).faded(0.6) } else { look::RULE },
            );
            for (block, first) in view
                .blocks(level)
                .filter(|_| self.numbers.is_none() && (is_dense || page.style.shows(Part::Quadrants, false)))
            {
                let text = self.figure.notation.write(first, view.grid.order());
                view.tag(painter, block, &if self.figure.notation == Notation::Decimal { grouped(text) } else { text });
            }
        }
        if !page.style.plain && !matches!(self.shading, Shading::VisitOrder(..)) {
            painter.border(view.plot, unit, look::RULE);
        }

        // Where nothing else colours the grid, the path is the picture, so even a plain figure has it.
        let helps = view.cell >= PATH_FROM * unit && !self.figure.heatmap;
        let is_picture = helps && !has_colours && !page.style.hidden.contains(&Part::Path);
        if (is_picture || page.style.shows(Part::Path, helps)) && painter.can_hold(Part::Path, view.window.area()) {
            painter.coat(|painter| self.paint_path(painter, has_colours));
        }
        mark.inspect(|&mark| self.paint_border(painter, mark));
        self.paint_numbers(painter);
        if let (Shading::VisitOrder(shades, range), true) = (&self.shading, has_bar) {
            let scale = Scale::new(Norm::Linear, *range.start() as f64, *range.end() as f64, true);
            Sidebar { bar: Some((scale, shades)), ..Sidebar::default() }.paint(painter, view.plot);
        }
    }

    fn paint_path(&self, painter: &mut Painter, has_colours: bool) {
        let (view, unit, style) = (self.view, painter.unit, &painter.page.style);
        let gradient = Shades::gradient(style);
        let in_box = |index| self.figure.query.is_some_and(|cells| cells.holds(view.grid.cell_at(index)));
        let steps: Vec<Shade> = (0..=64).map(|step| gradient.at(f64::from(step) / 64.0)).collect();
        let is_quiet = self.query.is_some() || self.figure.notation == Notation::Binary;
        let shade = |index| match () {
            () if in_box(index) && in_box(index + 1) => (look::ORANGE, true),
            () if matches!(self.shading, Shading::VisitOrder(..)) => (Shade::from(look::BACKGROUND.light), false),
            () if has_colours => (look::TEXT.faded(0.5), false),
            () if is_quiet && style.color.is_none() => (look::RULE, false),
            () => (steps[(shading::share(index, &self.indices) * 64.0).round().min(64.0) as usize], false),
        };
        let natural = (view.cell * if self.query.is_some() { 0.1 } else { 0.22 })
            .min(unit * (1.5 + view.cell / unit / if self.numbers.is_some() { 110.0 } else { 30.0 }))
            .min(4.0 * unit);
        let width = painter.page.line_width.unwrap_or(natural);
        let clearing = |cell| {
            self.numbers.map(|numbers| {
                numbers.extent(view.grid.index_of(cell)) + Size::new(0.55, 0.3) * numbers.size + Size::new(width, width)
            })
        };
        let ends = style.shows(Part::Ends, view.cell >= 14.0 * unit && self.query.is_none());
        Path { view, width, clearing: &clearing, shade: &shade, walked: self.walked, ends }.paint(painter);
    }

    /// A mark too small to find gets a ring around it.
    fn paint_border(&self, painter: &mut Painter, mark: Rect) {
        let unit = painter.unit;
        if mark.size().max_side() >= 7.0 * unit {
            return painter.border(mark, 2.0 * unit, if self.query.is_some() { look::TEXT } else { look::ORANGE });
        }
        for (width, shade) in [(4.5, look::BACKGROUND.dark), (2.0, look::BACKGROUND.light)] {
            painter.shape(Circle::new(mark.center(), 9.0 * unit), Pen::Round(width * unit), shade.into());
        }
        painter.shape(
            Circle::new(mark.center(), (self.view.cell / 2.0).max(2.0 * unit)),
            Pen::Fill,
            look::highlight(&painter.page.style, look::ORANGE),
        );
    }

    fn paint_numbers(&self, painter: &mut Painter) {
        let Some(numbers) = self.numbers else { return };
        let shades = self.shading.shades(painter.page);
        for cell in self.view.cells() {
            let index = self.view.grid.index_of(cell);
            let under = self.shading.kind(index, shades.len()).map(|kind| shades[kind]);
            let is_marked = self.figure.query.map_or(self.figure.cell == Some(cell), |cells| cells.holds(cell));
            let shade = match under {
                _ if index as f64 > self.walked => Some(look::RULE),
                _ if is_marked && painter.page.style.highlight.is_some() => {
                    Some(look::text_on(marked(painter.page, false)))
                }
                Some(under) if under.light.alpha() == 255 => Some(look::text_on(under)),
                _ if self.figure.chunks.is_some() => Some(look::TEXT),
                _ => (self.query.is_some() && !is_marked && self.figure.notation != Notation::Binary)
                    .then_some(look::MUTED),
            };
            numbers.paint(painter, index, self.view.centre(cell), shade);
        }
    }
}
