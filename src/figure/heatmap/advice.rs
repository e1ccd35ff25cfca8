//! Where the cells are right, but other options would show more.

use super::FINEST;
use crate::data::{Axis, Binned, Step, Timeline, Wrap};
use crate::error::Note;
use crate::spelling::grouped;

pub fn notes(binned: &Binned, wrap: Option<Wrap>) -> Vec<Note> {
    let notes = match (&binned.timeline, wrap) {
        (_, Some(Wrap::Cells(cells))) => [lost_period(binned, cells.get().into()), None],
        (Some(Timeline::Even(_)), Some(Wrap::Time(row))) => [scattered(binned, Some(row)), None],
        (Some(Timeline::Even(axis)), _) => [scattered(binned, None), broken_days(axis)],
        _ => [None, None],
    };
    notes.into_iter().chain([daily_rhythm(binned).filter(|_| wrap.is_none())]).flatten().collect()
}

/// `--wrap` counts cells, which hold several values each once those are many.
fn lost_period(binned: &Binned, period: u128) -> Option<Note> {
    let (per_cell, order) = (binned.per_cell(), binned.order + binned.level);
    let way = match () {
        () if order <= FINEST => format!("--order {order}"),
        () if period.is_multiple_of(per_cell) => format!("--wrap {}", period / per_cell),
        () => "a --window".into(),
    };
    let [row, period] = [period * per_cell, period].map(grouped);
    (per_cell > 1).then(|| {
        Note::new(format!("a cell holds {per_cell} indices, so a row has {row} and a period of {period} is lost; to keep it, give {way}"))
    })
}

fn broken_days(axis: &Axis) -> Option<Note> {
    let (origin, row) = (axis.origin(), [Step::WEEK, Step::YEAR].into_iter().find(|&row| row > axis.step)?);
    let row = if row == Step::WEEK { "1w".into() } else { row.to_string() };
    (!axis.is_own && axis.step.is_in_days() && Step::DAY.floor(origin).civil() != origin.civil()).then(|| {
        let clock = origin.civil().strftime("%H:%M");
        Note::warning(format!(
            "each step starts at {clock}, as the earliest row does; for whole days, give --wrap {row}"
        ))
    })
}

/// Rows at uneven times leave most of the steps empty.
fn scattered(binned: &Binned, row: Option<Step>) -> Option<Note> {
    const FULL: f64 = 0.9;
    const FEWEST_CELLS: f64 = 8.0;
    let cell = binned.cell_time().filter(|_| 2 * binned.placed < binned.per_cell() * u128::from(binned.len()))?;
    let filled: Vec<u64> = binned.filled().map(|(number, _)| number).collect();
    // Whole nights or weekends without data are a finding, and no fault of the step.
    (2 * filled.chunk_by(|a, b| a + 1 == *b).count() > filled.len()).then_some(())?;
    let fills = |step: &Step| {
        let per_step = step.microseconds() / cell.microseconds();
        let steps = (binned.len() as f64 / per_step).ceil();
        let reached = filled.chunk_by(|&a, &b| (a as f64 / per_step).floor() == (b as f64 / per_step).floor());
        steps >= FEWEST_CELLS && reached.count() as f64 >= FULL * steps
    };
    let fits = |step: &Step| row.is_none_or(|row| step.microseconds() <= row.microseconds());
    let step = Step::round().filter(|step| step.microseconds() > cell.microseconds()).take_while(fits).find(fills)?;
    let empty = 100 - 100 * filled.len() as u64 / binned.len();
    Some(Note::new(format!(
        "{empty}% of the cells have no value, since the times are uneven; to fill them, give --step {step}"
    )))
}

/// Along a curve it is only texture. Values then differ far less after a day than after a part of one.
fn daily_rhythm(binned: &Binned) -> Option<Note> {
    const MOST_COMPARED: u64 = 1 << 14;
    let day = (Step::DAY.microseconds() / binned.cell_time()?.microseconds()).round() as u64;
    let change = |after: u64| {
        let cells = (0..binned.len() - day).step_by((binned.len() / MOST_COMPARED) as usize + 1);
        cells
            .map(|cell| (binned.value(cell + after) - binned.value(cell)).abs())
            .filter(|change| change.is_finite())
            .sum::<f64>()
    };
    (day >= 8 && binned.len() >= 7 * day && 2.0 * change(day) < change(day / 4).max(change(day / 2)))
        .then(|| Note::new("the values have a daily rhythm; --wrap 1d shows it, with a day in each row"))
}
