//! Lays out a traversal: one grid, or one for each order.

use super::plot::{PATH_FROM, Plot, marked, numbers_for};
use super::{Notation, ZOrderFigure, shading};
use crate::error::Result;
use crate::figure::cells::CellView;
use crate::figure::page::{self, Entry, Page, Plan, Snap, Swatch};
use crate::figure::{Part, colorbar, look, ticks};
use crate::geometry::{Layout, Query};
use crate::picture::Picture;
use kurbo::{Insets, Size};
use std::sync::Arc;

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

    let shows_order = figure.heatmap
        || (figure.chunks.is_none()
            && query.is_none()
            && sheet.cell < PATH_FROM * sheet.unit
            && !super::plot::is_traced(page, window));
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
            Plot::new(&figure, painter, view, query, time).paint(painter, has_bar);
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
