//! Paints binned data, and says what it is.

use super::coloring::Coloring;
use super::{Heatmap, HeatmapFigure, regions};
use crate::data::{Aggregate, Binned, ByteView, Subject};
use crate::drawing::Shade;
use crate::error::Result;
use crate::figure::cells::{CellView, Path};
use crate::figure::colorbar::Sidebar;
use crate::figure::page::{Page, Painter};
use crate::figure::scale::spelled;
use crate::figure::{Norm, Part, look};
use crate::geometry::{Grid, Layout};
use crate::spelling::grouped;
use kurbo::Size;
use std::{net::Ipv4Addr, sync::Arc};

pub fn draw(figure: &HeatmapFigure, page: &Arc<Page>, mut binned: Binned) -> Result<Heatmap> {
    let (coloring, grid) = (Coloring::new(figure, page, &mut binned)?, Grid::new(binned.order, figure.layout)?);
    let (words, scale, per_cell) = (page.words, coloring.scale, 1u128 << (2 * binned.level));
    let mut facts = vec![
        words.entries(binned.subject, binned.totals.count),
        words.traversal(grid),
        cell_meaning(page, &binned, per_cell),
    ];
    facts.extend(scale.filter(|scale| scale.norm != Norm::Linear).map(|_| words.logarithmic()));
    let sheet = page.arrange(&figure.plan(page, binned.order, page.caption(true, &facts)));
    facts.insert(0, words.heatmap());
    facts.extend(scale.map(|scale| words.colour_range(&spelled(scale.low, 6), &spelled(scale.high, 6))));

    let (notes, totals, order) = (std::mem::take(&mut binned.notes), binned.totals, binned.order);
    let labels = figure.labels.clone();
    let mut picture = sheet.picture(&facts, move |painter, _| {
        let view = CellView::new(grid, grid.bounds(), painter.sheet.plots[0]);
        paint_cells(painter, view, &binned, &coloring);
        paint_parts(painter, view, &binned, &coloring, labels.is_empty());
        regions::paint(painter, view, &binned, &labels);
    });
    picture.notes.splice(..0, notes);
    let [min, max] = [totals.min, totals.max].map(|end| end.is_finite().then_some(end));
    let range = scale.map(|scale| scale.low..=scale.high);
    Ok(Heatmap {
        picture,
        count: totals.count,
        missing: totals.missing,
        min,
        max,
        sum: totals.sum,
        order,
        per_cell,
        range,
    })
}

fn cell_meaning(page: &Page, binned: &Binned, per_cell: u128) -> String {
    let (words, aggregate) = (page.words, page.words.aggregate(binned.aggregate));
    let what = match binned.subject {
        Subject::Bytes(ByteView::Entropy) => {
            let per_cell =
                words.per_cell((per_cell > 256).then_some(aggregate), &words.entries(binned.subject, per_cell));
            return format!("{}; {per_cell}", words.entropy());
        }
        _ if per_cell == 1 && !binned.has_repeats && binned.aggregate != Aggregate::Count => None,
        Subject::Bytes(ByteView::Class) => Some(words.commonest_class()),
        _ => Some(aggregate),
    };
    let is_indexed = binned.subject == Subject::Values && binned.has_repeats;
    words.per_cell(what, &if is_indexed { words.indices(per_cell) } else { words.entries(binned.subject, per_cell) })
}

/// An index as its data's users write it.
pub fn index_text(subject: Subject, index: u64) -> String {
    match (subject, u32::try_from(index)) {
        (Subject::Addresses, Ok(address)) => Ipv4Addr::from(address).to_string(),
        (Subject::Bytes(_), _) => format!("{index:#x}"),
        _ => grouped(index),
    }
}

fn paint_cells(painter: &mut Painter, view: CellView, binned: &Binned, coloring: &Coloring) {
    let inks: Vec<_> = coloring.palette().into_iter().map(|shade| painter.ink(shade)).collect();
    let kinds = coloring.kinds(binned);
    view.fill_exactly(painter, move |cell| inks[usize::from(kinds[view.grid.index_of(cell) as usize])]);
}

fn paint_parts(painter: &mut Painter, view: CellView, binned: &Binned, coloring: &Coloring, is_unlabelled: bool) {
    let (page, unit, cells) = (painter.page, painter.unit, u128::from(binned.len()));
    let (style, white) = (&page.style, Shade::from(look::BACKGROUND.light));
    if style.shows(Part::Grid, view.cell >= 40.0 * unit) {
        view.paint_grid(painter);
    }
    let has_numbers =
        painter.shows(Part::Numbers, view.cell >= 60.0 * unit && coloring.scale.is_some() && is_unlabelled, cells);
    if painter.shows(Part::Path, false, cells) {
        let width = page.line_width.unwrap_or((0.12 * view.cell).min(2.0 * unit));
        let clearing = |_| has_numbers.then(|| Size::new(0.8, 0.36) * view.cell);
        Path {
            view,
            width,
            clearing: &clearing,
            shade: &|_| (white.faded(0.85), false),
            walked: f64::INFINITY,
            ends: view.cell >= 14.0 * unit,
        }
        .paint(painter);
    }
    if has_numbers {
        let palette = coloring.palette();
        for (cell, value) in
            view.cells().map(|cell| (cell, binned.value(view.grid.index_of(cell)))).filter(|(_, value)| !value.is_nan())
        {
            let text = coloring.scale.map_or(spelled(value, 4), |scale| scale.label(value));
            painter.fitted(
                &text,
                view.centre(cell),
                (0.3 * view.cell).min(look::BODY * unit),
                0.8 * view.cell,
                look::text_on(palette[coloring.kind(value)]),
            );
        }
    }
    let helps = view.grid.layout() != Layout::Rows
        && is_unlabelled
        && !has_numbers
        && view.plot.width() >= 440.0 * unit.max(0.9);
    if let Some(level) = view.quadrant_level().filter(|_| style.shows(Part::Quadrants, helps)) {
        painter.rules(view.lines(level), unit, white.faded(0.55));
        for (block, first) in view.blocks(level) {
            let index = u64::try_from(u128::from(binned.first) + (u128::from(first) << (2 * binned.level)));
            if let Ok(index) = index {
                view.tag(painter, block, &index_text(binned.subject, index));
            }
        }
    }

    let has_room = page.has_room_for_text();
    let mut sidebar = Sidebar { key: style.shows(Part::Key, has_room).then_some(view.grid), ..Sidebar::default() };
    if style.shows(Part::Legend, has_room) {
        sidebar = Sidebar {
            bar: coloring.scale.map(|scale| (scale, &coloring.shades)),
            exceeded: coloring.exceeded,
            swatches: coloring.swatches(page),
            ..sidebar
        };
    }
    sidebar.paint(painter, view.plot);
}
