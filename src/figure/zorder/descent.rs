//! How a cell's index adds up: a panel for each level, with each quadrant's first index and the running sum.

use super::ZOrderFigure;
use super::numbers::Numbers;
use crate::drawing::{Pen, Route};
use crate::error::Result;
use crate::figure::cells::CellView;
use crate::figure::look;
use crate::figure::page::{self, Align, Page, Painter, Plan, Snap};
use crate::figure::{Part, ticks};
use crate::geometry::{Cell, CellBox, last_of_block};
use crate::picture::Picture;
use kurbo::{Circle, Insets, Point, Size};
use std::sync::Arc;

/// Up to this order every panel shows the whole grid. Beyond, each is enlarged to the square that is being split.
const WHOLE_UP_TO: u32 = 3;

pub fn draw(figure: &ZOrderFigure, cell: Cell, page: &Arc<Page>) -> Result<Picture> {
    let (grid, style) = (figure.grid, &page.style);
    let (levels, alone) = page::panels((1..=grid.order()).rev().collect(), figure.panel)?;
    let has_text = !style.plain && page.has_room_for_text();
    let has_ticks = style.shows(Part::Ticks, has_text);
    let tick_room = if has_ticks { ticks::gutter(page, 0..=grid.bounds().max.row.into(), true) } else { Insets::ZERO };
    let gutter = Insets::new(
        tick_room.x0,
        tick_room.y0 + f64::from(has_text) * page::HEADING,
        0.0,
        f64::from(has_text) * page::FOOTING,
    );
    let mut facts = figure.facts(page);
    let caption = page.caption(alone.is_none(), &facts);
    facts.push(page.words.step_by_step());
    let plan =
        Plan { gutter, caption, snap: Snap::From(1.0), ..Plan::new(page, Size::new(8.0, 8.0)).strip(levels.len()) };
    let sheet = if alone.is_some() { page.arrange_panel(&plan) } else { page.arrange(&plan) };

    let figure = figure.clone();
    Ok(sheet.picture(&facts, move |painter, _| {
        let (unit, index) = (painter.unit, grid.index_of(cell));
        for (&plot, &level) in painter.sheet.plots.iter().zip(&levels[alone.unwrap_or(0)..]) {
            let first_of = |level: u32| index & !last_of_block(level);
            let (before, after) = (first_of(level), first_of(level - 1));
            let square = grid.block(before, level);
            let view = CellView::new(grid, if grid.order() <= WHOLE_UP_TO { grid.bounds() } else { square }, plot);
            paint_level(painter, &figure, view, cell, before, level);
            if has_ticks {
                paint_ticks(painter, view, level);
            }
            if has_text {
                let side = 1u64 << (level - 1);
                painter.heading(&painter.page.words.side(2 * side), plot);
                let sum = format!("{before} + {} × {side}² = {after}", (after - before) >> (2 * (level - 1)));
                painter.fitted(&sum, painter.footing(plot), (look::BODY + 1.0) * unit, plot.width(), look::TEXT);
            }
        }
    }))
}

/// The square of `2^level` cells a side that starts at index `first`, split in four.
fn paint_level(painter: &mut Painter, figure: &ZOrderFigure, view: CellView, cell: Cell, first: u64, level: u32) {
    let (unit, style, grid) = (painter.unit, &painter.page.style, view.grid);
    let quadrants = [0, 1, 2, 3]
        .map(|quadrant| first + (quadrant << (2 * (level - 1))))
        .map(|first| (first, grid.block(first, level - 1)));
    let highlight = look::highlight(style, look::HIGHLIGHT);
    quadrants
        .iter()
        .filter(|(_, block)| block.holds(cell))
        .for_each(|&(_, block)| painter.shape(view.rect(block), Pen::Fill, highlight));
    if style.shows(Part::Grid, view.cell >= 7.0 * unit) {
        view.paint_grid(painter);
        painter.border(view.plot, unit, look::grid());
    }
    let square = grid.block(first, level);
    if !style.hidden.contains(&Part::Quadrants) {
        painter.rules(CellView::new(grid, square, view.rect(square)).lines(level - 1), unit, look::TEXT);
    }
    let (width, accent) = (painter.page.line_width.unwrap_or(2.0 * unit), look::accent(style));
    painter.border(view.rect(square), width, look::TEXT);
    if style.shows(Part::Path, false) {
        let route = Route { points: quadrants.map(|(_, block)| view.rect(block).center()).into(), rounding: 0.0 };
        painter.shape(route.path(), Pen::Round(width), look::BLUE.faded(0.4));
    }

    let target = view.rect(CellBox::of(cell));
    if view.cell >= 7.0 * unit {
        painter.border(target, 1.5 * width, accent);
    } else {
        painter.shape(Circle::new(target.center(), 4.0 * unit), Pen::Fill, accent);
    }

    let side = view.rect(quadrants[0].1).width();
    let in_first_cell = grid.order() <= WHOLE_UP_TO && figure.notation == super::Notation::Decimal;
    let room = if in_first_cell { Size::new(0.8, 0.8) * view.cell } else { Size::new(0.86, 0.7) * side };
    let numbers = Numbers::new(figure.notation, grid, quadrants[3].0, room, (look::BODY + 1.0) * unit);
    for (first, block) in quadrants.into_iter().filter(|_| style.shows(Part::Numbers, true)) {
        let mut centre = if in_first_cell { view.centre(block.min) } else { view.rect(block).center() };
        // The number steps aside for the mark of a small cell.
        let clear = (numbers.extent(first).height + target.height()) / 2.0 + 6.0 * unit;
        if !in_first_cell && level > 1 && block.holds(cell) && (centre.y - target.center().y).abs() < clear {
            let leeway = ((side - numbers.extent(first).height) / 2.0 - 2.0 * unit).max(0.0);
            centre.y +=
                (target.center().y + clear.copysign(centre.y - target.center().y) - centre.y).clamp(-leeway, leeway);
        }
        numbers.paint(
            painter,
            first,
            centre,
            style.highlight.filter(|_| block.holds(cell)).map(|_| look::text_on(highlight)),
        );
    }
}

/// Every row and column if they are few, and otherwise the first of each half.
fn paint_ticks(painter: &mut Painter, view: CellView, level: u32) {
    let (unit, min) = (painter.unit, view.window.min);
    if view.window.width() <= 8 && view.window.max.col < 100 {
        return view.paint_ticks(painter);
    }
    let size = look::SMALL * unit;
    for offset in [0, 1 << (level - 1)] {
        let (row, col) = (min.row + offset, min.col + offset);
        let corner = view.corner(col.into(), row.into());
        let above = painter.label(
            &col.to_string(),
            Point::new(corner.x, view.plot.y0 - 13.0 * unit),
            Align::Left,
            size,
            look::MUTED,
        );
        let beside = painter.label(
            &row.to_string(),
            Point::new(view.plot.x0 - 9.0 * unit, corner.y + 0.55 * size),
            Align::Right,
            size,
            look::MUTED,
        );
        painter.put_if_free(above);
        painter.put_if_free(beside);
    }
}
