//! The grid with its numbers, its path and what is marked on it: alone, or one for each order.

use super::numbers::Numbers;
use super::shading::{self, Shading};
use super::{Notation, ZOrderFigure};
use crate::drawing::{Pen, Shade};
use crate::error::Result;
use crate::figure::cells::{CellView, Path};
use crate::figure::colorbar::{self, Sidebar};
use crate::figure::look::{self, Shades};
use crate::figure::page::{self, Entry, Page, Painter, Plan, Snap, Swatch};
use crate::figure::scale::Scale;
use crate::figure::{Norm, Part, ticks};
use crate::geometry::{CellBox, Grid, Layout, Query};
use crate::picture::Picture;
use crate::spelling::grouped;
use kurbo::{Circle, Insets, Rect, Size};
use std::sync::Arc;

/// Below this many layout units to a cell, the path is a blur.
const PATH_FROM: f64 = 4.0;

pub fn draw(figure: &ZOrderFigure, page: &Arc<Page>) -> Result<Picture> {
    let (style, words, grid) = (&page.style, page.words, figure.grid);
    let orders = if figure.steps { (1..=grid.order()).map(|order| grid.at_order(order)).collect() } else { vec![grid] };
    let (grids, alone) = page::panels(orders, figure.panel)?;
    let window = figure.window.unwrap_or(grid.bounds());
    let query = figure.query.map(|cells| Query::new(grid, cells)).transpose()?;
    let (mut facts, legend) = describe(figure, page, query)?;
    facts.extend(figure.steps.then(|| words.step_by_step()));

    let has_ticks = style.shows(Part::Ticks, !figure.steps && page.has_room_for_text());
    let has_headings = figure.steps && !style.plain && page.has_room_for_text();
    let tick_room = |open| if has_ticks { ticks::gutter(page, 0..=window.max.row.into(), open) } else { Insets::ZERO };
    let gutter = |open| Insets { y0: tick_room(open).y0 + f64::from(has_headings) * page::HEADING, ..tick_room(open) };
    let content = if figure.steps {
        Size::new(1.0, 1.0) * grids[0].side().max(16) as f64
    } else {
        Size::new(window.width() as f64, window.height() as f64)
    };
    let says_more = facts.len() > 1 && !figure.steps;
    let mut plan = Plan {
        gutter: gutter(false),
        legend: page.legend(true, legend),
        caption: page.caption(says_more, &facts),
        snap: Snap::From(1.0),
        ..Plan::new(page, content)
    };
    if figure.steps {
        plan = plan.strip(grids.len());
    }
    let arrange = |plan: &Plan| if alone.is_some() { page.arrange_panel(plan) } else { page.arrange(plan) };
    let mut sheet = arrange(&plan);

    let shows_order =
        figure.heatmap || (figure.chunks.is_none() && query.is_none() && sheet.cell < PATH_FROM * sheet.unit);
    let has_bar = shows_order && !figure.steps && style.shows(Part::Legend, page.has_room_for_text());
    if has_bar {
        (plan.aside, plan.gutter) = (colorbar::WIDTH, gutter(true));
        facts.push(words.visit_order());
    }
    let has_numbers = style
        .shows(Part::Numbers, figure.steps || numbers_for(figure.notation, grid, window, sheet.cell, sheet.unit).1);
    if has_numbers
        && figure.notation == Notation::Binary
        && grid.layout() != Layout::Hilbert
        && !shows_order
        && figure.chunks.is_none()
    {
        let bits = [look::ORANGE, look::BLUE]
            .into_iter()
            .zip(words.bits())
            .map(|(shade, text)| Entry(Swatch::Area(shade), text));
        plan.legend.extend(page.legend(true, bits.collect()));
    }
    // A handful of cells would be blown up out of all proportion.
    let roomiest = if figure.notation == Notation::Decimal && grid.order() < 12 { 110.0 } else { 150.0 };
    plan.usual_cell = (!figure.steps && sheet.cell > roomiest).then_some(roomiest);
    sheet = arrange(&plan);

    let figure = figure.clone();
    Ok(sheet.picture(&facts, move |painter, time| {
        for (&plot, &grid) in painter.sheet.plots.iter().zip(&grids[alone.unwrap_or(0)..]) {
            let view = CellView::new(grid, figure.window.unwrap_or(grid.bounds()), plot);
            Traversal::new(&figure, painter, view, query, time).paint(painter, has_bar);
            if has_ticks {
                view.paint_ticks(painter);
            }
            if has_headings {
                painter.heading(&words.order(grid.order()), plot);
            }
        }
    }))
}

/// The facts of a traversal, and its legend.
fn describe(figure: &ZOrderFigure, page: &Page, query: Option<Query>) -> Result<(Vec<String>, Vec<Entry>)> {
    const MOST_LISTED: usize = 6;
    let (words, mut facts, mut legend) = (page.words, figure.facts(page), Vec::new());
    facts.extend(figure.window.filter(|_| query.is_none()).map(|window| words.cell_box(window)));
    if let Some((query, cells)) = query.zip(figure.query) {
        let runs = query.collect_runs()?;
        let listed = runs.iter().take(MOST_LISTED).map(|run| {
            if run.start() == run.end() { run.start().to_string() } else { format!("{}–{}", run.start(), run.end()) }
        });
        let listed: Vec<_> = listed.chain((runs.len() > MOST_LISTED).then(|| "…".into())).collect();
        facts.extend([words.cell_box(cells), listed.join(", ")]);
        let fill = marked(page, figure.heatmap || figure.chunks.is_some());
        legend.push(Entry(Swatch::Boxed(fill), words.cells(cells.area())));
        legend.push(Entry(Swatch::Line(look::ORANGE), words.runs(runs.len())));
        if figure.chunks.is_none() && !figure.heatmap {
            legend.push(Entry(Swatch::Area(shading::wasted()), words.wasted(query.wasted())));
        }
    }
    if let Some(size) = figure.chunks {
        let chunks = words.chunks(u128::from(figure.grid.last_index() / size) + 1, size.get());
        facts.push(
            query.map_or(chunks.clone(), |query| format!("{chunks}, {}", words.chunks_read(query.chunks_read(size)))),
        );
    }
    Ok((facts, legend))
}

/// The numbers that fit cells of this size, and whether they can be read. A chosen notation is worth smaller type.
fn numbers_for(notation: Notation, grid: Grid, window: CellBox, cell: f64, unit: f64) -> (Numbers, bool) {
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
fn marked(page: &Page, over_colours: bool) -> Shade {
    look::highlight(&page.style, look::HIGHLIGHT.faded(f64::from(!over_colours)))
}

/// One plot, and what was decided about it.
struct Traversal<'a> {
    figure: &'a ZOrderFigure,
    view: CellView,
    query: Option<Query>,
    /// From the first index in view to the last.
    indices: std::ops::RangeInclusive<u64>,
    shading: Shading,
    numbers: Option<Numbers>,
    walked: f64,
}

impl<'a> Traversal<'a> {
    fn new(figure: &'a ZOrderFigure, painter: &mut Painter, view: CellView, query: Option<Query>, time: f64) -> Self {
        let indices = Query::new(view.grid, view.window).map_or(0..=0, Query::scan);
        let shading = match (figure.chunks, query) {
            (Some(size), _) => Shading::Chunks(size.get(), query),
            (None, Some(query)) if !figure.heatmap => Shading::Scan(query.scan()),
            _ if figure.heatmap || view.cell < PATH_FROM * painter.unit => {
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

    fn paint(&self, painter: &mut Painter, has_bar: bool) {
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
            self.paint_path(painter, has_colours);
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
        let natural = (0.22 * view.cell)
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
