//! The ticks around rows of cells.

use super::map::HeatmapHitTest;
use super::places::round_places;
use crate::data::{Binned, CellLayout, Step, Subject, Wrap};
use crate::geometry::Cell;
use crate::plot::ticks::{GAP, round_step};
use crate::plot::{Align, Painter};
use crate::spelling::grouped;
use crate::style::{Words, look};
use kurbo::{Line, Point, Vec2};

/// In layout units: the least distance between the labels of rows, and between those of columns.
const ROWS_APART: f64 = 21.0;
const COLUMNS_APART: f64 = 50.0;
const TICK: f64 = 5.0;

/// The rows that are labelled, where `rows` of them share a height in layout units.
pub fn row_labels(
    binned: &Binned,
    cell_layout: &CellLayout,
    words: Words,
    rows: u64,
    height: f64,
) -> Vec<(u32, String)> {
    let most = (height / ROWS_APART).max(1.0);
    if let Some(Wrap::Time(length)) = cell_layout.wrap {
        let row_of = |(index, text)| {
            (
                cell_layout
                    .cell((index - binned.indices.first) >> (2 * binned.level))
                    .row,
                text,
            )
        };
        let mut labels: Vec<_> = round_places(binned, words, most, Some(length))
            .into_iter()
            .map(row_of)
            .collect();
        // The first row may have begun before the data did.
        if let Some([first, _]) = binned.time_span().filter(|_| {
            labels
                .first()
                .is_none_or(|&(row, _)| f64::from(row) * most >= rows as f64)
        }) {
            labels.insert(0, (0, words.period(length.floor(first), length, true)));
        }
        return labels;
    }
    let first_of = |row| {
        cell_layout
            .number(Cell { row, col: 0 })
            .filter(|&cell| cell < binned.len())
    };
    let labelled =
        (0..rows as u32).step_by(round_step((1.3 * rows as f64 / most).max(1.0)) as usize);
    if let Some(matrix) = binned.matrix {
        return labelled
            .filter_map(|row| {
                Some((
                    row,
                    grouped(matrix.corners(first_of(row)?)[0] / matrix.columns),
                ))
            })
            .collect();
    }
    labelled
        .filter_map(|row| {
            Some((
                row,
                binned.label(binned.indices_of(first_of(row)?..=first_of(row)?).first),
            ))
        })
        .collect()
}

/// Each label with its distance from the left edge, in cells.
fn column_labels(map: &HeatmapHitTest, words: Words, most: f64) -> Vec<(f64, String)> {
    let binned = &map.binned;
    let columns = map.view.window.width() as f64;
    if let Some(((Wrap::Time(row), [first, _]), cell)) = map
        .cell_layout
        .wrap
        .zip(binned.time_span())
        .zip(binned.cell_time())
    {
        // January has the most days.
        let start = if row == Step::MONTH { Step::YEAR } else { row }.floor(first);
        let least = match row {
            Step::WEEK | Step::MONTH => Step::DAY,
            Step::YEAR => Step::MONTH,
            _ => cell,
        };
        let least = least
            .microseconds()
            .max(cell.microseconds())
            .max(row.microseconds() / most * if least == cell { 1.0 } else { 0.6 });
        let step = Step::round()
            .find(|step| step.microseconds() >= least)
            .unwrap_or(row);
        let label = |count| {
            let time = step.after(start, count)?;
            let offset = if count == 0 {
                "0".into()
            } else {
                format!("+{}", step.times(count)?)
            };
            Some((
                cell.between(start, time) as f64,
                words.in_row(time, row).unwrap_or(offset),
            ))
        };
        return (0..)
            .map_while(label)
            .take_while(|(column, _)| *column < columns)
            .take(columns as usize)
            .collect();
    }
    let least = (columns / most).max(1.0);
    let is_binary =
        binned.subject != Subject::Values || binned.level > 0 || map.cell_layout.wrap.is_none();
    let step = if is_binary {
        (least.ceil() as usize).next_power_of_two()
    } else {
        round_step(least) as usize
    };
    let offset = |column: u32| match (binned.subject, u128::from(column) * binned.per_cell()) {
        _ if let Some(matrix) = binned.matrix => grouped(u64::from(column) * matrix.pool),
        (Subject::Bytes(_), offset) => format!("+{offset:#x}"),
        (_, offset) => format!("+{}", grouped(offset)),
    };
    (0..columns as u32)
        .step_by(step)
        .map(|column| (column.into(), offset(column)))
        .collect()
}

pub fn paint(painter: &mut Painter, map: &HeatmapHitTest, rows: &[(u32, String)]) {
    let view = map.view;
    let unit = painter.unit;
    let size = look::SMALL * painter.unit;
    let middle = |row: u32| Point::new(view.plot.x0, view.centre(Cell { row, col: 0 }).y);
    let tick =
        |at: Point, way: Vec2, length: f64| Line::new(at + way * unit, at + way * length * unit);
    let left = Vec2::new(-1.0, 0.0);
    let up = Vec2::new(0.0, -1.0);
    let mut ticks = Vec::new();
    for (row, text) in rows {
        let label = painter.label(
            text,
            middle(*row) + left * GAP * unit,
            Align::End,
            size,
            look::MUTED,
        );
        ticks.extend(
            painter
                .put_if_free(label)
                .then(|| tick(middle(*row), left, TICK)),
        );
    }
    for (column, text) in column_labels(
        map,
        painter.settings.words,
        view.plot.width() / (COLUMNS_APART * unit),
    ) {
        let at = Point::new(view.plot.x0 + column * view.cell + unit / 2.0, view.plot.y0);
        let half = painter.settings.measure(&text) * size / 2.0;
        let centre = Point::new(
            at.x.min(view.plot.x1 - half),
            at.y - GAP * unit - 0.42 * size,
        );
        let label = painter.label(&text, centre, Align::Middle, size, look::MUTED);
        let is_apart = !painter.has_text_in(label.rect().inflate(0.4 * size, 0.0));
        ticks.extend((is_apart && painter.put_if_free(label)).then(|| tick(at, up, TICK)));
    }
    // With a short tick for each row, one can count from a label to a day.
    let has_room = view.cell_height() >= 3.0 * unit && (rows.len() as u64) < view.window.height();
    let short = (0..=view.window.max.row)
        .filter(|_| has_room)
        .map(|row| tick(middle(row), left, TICK / 2.5));
    painter.rules(short, unit, look::RULE);
    painter.rules(ticks, unit, look::MUTED);
}
