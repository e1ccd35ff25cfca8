//! The ticks around rows of cells: those that name the rows, and those that name the places within a row.

use super::places::round_places;
use crate::data::{Binned, CellLayout, Step, Subject, Wrap};
use crate::geometry::Cell;
use crate::plot::cells::CellView;
use crate::plot::ticks::{GAP, round_step};
use crate::plot::{Align, Painter};
use crate::spelling::grouped;
use crate::style::{Words, look};
use kurbo::{Line, Point, Size, Vec2};

/// In layout units: the least distance between labels that stand under each other, and beside each other.
const STACKED_APART: f64 = 21.0;
const BESIDE_APART: f64 = 50.0;
/// The names of a week's days may be as close as their lines allow.
const DAYS_APART: Size = Size::new(34.0, 14.0);
const TICK: f64 = 5.0;

/// The labels of a heatmap's axes, each with its distance from the plot's corner, in cells.
#[derive(Debug, Default)]
pub struct AxisLabels {
    pub left: Vec<(f64, String)>,
    top: Vec<(f64, String)>,
}

impl AxisLabels {
    /// For a plot of so many cells, and of this size in layout units.
    pub fn new(
        binned: &Binned,
        cell_layout: &CellLayout,
        words: Words,
        extent: Size,
        size: Size,
    ) -> Self {
        let has_days = cell_layout.wrap == Some(Wrap::Time(Step::WEEK))
            && binned.cell_time() == Some(Step::DAY);
        let within = if has_days {
            DAYS_APART
        } else {
            Size::new(BESIDE_APART, STACKED_APART)
        };
        if cell_layout.is_transposed {
            let rows = row_labels(
                binned,
                cell_layout,
                words,
                extent.width,
                size.width / BESIDE_APART,
            );
            return Self {
                top: rows
                    .into_iter()
                    .map(|(row, text)| (row.into(), text))
                    .collect(),
                left: column_labels(
                    binned,
                    cell_layout,
                    words,
                    extent.height,
                    size.height / within.height,
                ),
            };
        }
        let rows = row_labels(
            binned,
            cell_layout,
            words,
            extent.height,
            size.height / STACKED_APART,
        );
        Self {
            left: rows
                .into_iter()
                .map(|(row, text)| (f64::from(row) + 0.5, text))
                .collect(),
            top: column_labels(
                binned,
                cell_layout,
                words,
                extent.width,
                size.width / within.width,
            ),
        }
    }

    pub fn paint(&self, painter: &mut Painter, view: CellView, is_transposed: bool) {
        let unit = painter.unit;
        let size = look::SMALL * unit;
        let plot = view.plot;
        let left = Vec2::new(-unit, 0.0);
        let up = Vec2::new(0.0, -unit);
        let mut ticks = Vec::new();
        for (row, text) in &self.left {
            let at = Point::new(plot.x0, plot.y0 + row * view.cell_height());
            let label = painter.label(text, at + left * GAP, Align::End, size, look::MUTED);
            if painter.put_if_free(label) {
                ticks.push(tick(at, left, TICK));
            }
        }
        for (column, text) in &self.top {
            let at = Point::new(plot.x0 + column * view.cell + unit / 2.0, plot.y0);
            let half = painter.settings.measure(text) * size / 2.0;
            let centre = Point::new(at.x.min(plot.x1 - half), at.y - GAP * unit - 0.42 * size);
            let label = painter.label(text, centre, Align::Middle, size, look::MUTED);
            let is_apart = !painter.has_text_in(label.rect().inflate(0.4 * size, 0.0));
            if is_apart && painter.put_if_free(label) {
                ticks.push(tick(at, up, TICK));
            }
        }
        // With a short tick for each row, one can count from a label to a day.
        if !is_transposed
            && view.cell_height() >= 3.0 * unit
            && (self.left.len() as u64) < view.window.height()
        {
            let middles = (0..=view.window.max.row).map(|row| view.centre(Cell { row, col: 0 }).y);
            painter.rules(
                middles.map(|y| tick(Point::new(plot.x0, y), left, TICK / 2.5)),
                unit,
                look::RULE,
            );
        }
        painter.rules(ticks, unit, look::MUTED);
    }
}

/// `way` is one layout unit long.
fn tick(at: Point, way: Vec2, length: f64) -> Line {
    Line::new(at + way, at + way * length)
}

/// The labels of at most about `most` of so many wrapped rows.
fn row_labels(
    binned: &Binned,
    cell_layout: &CellLayout,
    words: Words,
    rows: f64,
    most: f64,
) -> Vec<(u32, String)> {
    let most = most.max(1.0);
    if let Some(Wrap::Time(length)) = cell_layout.wrap {
        // A calendar of weeks is read by its months.
        let is_calendar = length == Step::WEEK && rows > 20.0;
        let least = if is_calendar { Step::MONTH } else { length };
        let mut labels = Vec::new();
        for (index, text) in round_places(binned, words, most, Some(least)) {
            let cell = cell_layout.cell((index - binned.indices.first) >> (2 * binned.level));
            labels.push((cell_layout.turned(cell).row, text));
        }
        // The first row may have begun before the data did.
        let starts_bare = labels
            .first()
            .is_none_or(|&(row, _)| f64::from(row) * most >= rows);
        if let Some([first, _]) = binned.time_span().filter(|_| starts_bare) {
            labels.insert(0, (0, words.period(length.floor(first), length, true)));
        }
        return labels;
    }
    let mut labels = Vec::new();
    for row in (0..rows as u32).step_by(round_step((1.3 * rows / most).max(1.0)) as usize) {
        let first = cell_layout.number(cell_layout.turned(Cell { row, col: 0 }));
        let Some(first) = first.filter(|&cell| cell < binned.len()) else {
            continue;
        };
        let text = match binned.matrix {
            Some(matrix) => grouped(matrix.corners(first)[0] / matrix.columns),
            None => binned.label(binned.indices_of(first..=first).first),
        };
        labels.push((row, text));
    }
    labels
}

/// The labels of at most about `most` places in a row of so many cells, each with its distance from the row's start.
fn column_labels(
    binned: &Binned,
    cell_layout: &CellLayout,
    words: Words,
    columns: f64,
    most: f64,
) -> Vec<(f64, String)> {
    if let (Some(Wrap::Time(row)), Some([first, _]), Some(cell)) =
        (cell_layout.wrap, binned.time_span(), binned.cell_time())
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
        let mut step = Step::round()
            .find(|step| step.microseconds() >= least)
            .unwrap_or(row);
        if row == Step::WEEK && cell <= Step::DAY {
            // Every second or third day, where there is no room for all.
            step = Step::DAY
                .times((7.0 / most - 0.3).clamp(1.0, 7.0).ceil() as i64)
                .unwrap_or(row);
        }
        // A day or a month is named in its middle, and a time of day where it starts.
        let middle = if cell >= Step::DAY && row != Step::YEAR || cell >= Step::MONTH {
            0.5
        } else {
            0.0
        };
        let label = |count| {
            let time = step.after(start, count)?;
            let offset = if count == 0 {
                "0".into()
            } else {
                format!("+{}", step.times(count)?)
            };
            Some((
                cell.between(start, time) as f64 + middle,
                words.in_row(time, row).unwrap_or(offset),
            ))
        };
        let labels = (0..)
            .map_while(label)
            .take_while(|(column, _)| *column < columns);
        return labels.take(columns as usize).collect();
    }
    let least = (columns / most).max(1.0);
    let is_binary =
        binned.subject != Subject::Values || binned.level > 0 || cell_layout.wrap.is_none();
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
