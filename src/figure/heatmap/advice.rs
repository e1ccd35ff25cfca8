//! Where the cells are right, but other options would show more.

use super::MAX_ORDER;
use crate::data::{BLOCK, Binned, ByteView, Step, Subject, Wrap};
use crate::diagnostic::{Note, message};
use crate::spelling::grouped;

pub fn notes(binned: &Binned, wrap: Option<Wrap>) -> Option<Note> {
    match wrap {
        Some(Wrap::Cells(cells)) => lost_period(binned, cells.get().into()),
        Some(Wrap::Time(_)) => None,
        None => daily_rhythm(binned),
    }
}

/// `--wrap` counts cells, which hold several values each once those are many.
fn lost_period(binned: &Binned, period: u128) -> Option<Note> {
    // A block of entropy is the finest cell there is.
    let finest = if binned.subject == Subject::Bytes(ByteView::Entropy) {
        BLOCK as u128
    } else {
        1
    };
    let per_cell = binned.per_cell() / finest;
    let order = binned.order + per_cell.ilog2() / 2;
    let way = if order <= MAX_ORDER {
        message!("`--order {order}`", order)
    } else if period.is_multiple_of(per_cell) {
        message!("`--wrap {cells}`", cells = period / per_cell)
    } else {
        message!("a --window")
    };
    let [row, period] = [period * per_cell, period].map(grouped);
    (per_cell > 1).then(|| {
        Note::new(message!("a cell holds {per_cell} values, so a row has {row} and a period of {period} is lost; to keep it, give {way}", per_cell, row, period, way))
    })
}

/// Along a curve it is only texture. Values then differ far less after a day than after a part of one.
fn daily_rhythm(binned: &Binned) -> Option<Note> {
    const MAX_COMPARED: u64 = 1 << 14;
    let day = (Step::DAY.microseconds() / binned.cell_time()?.microseconds()).round() as u64;
    let change = |after: u64| {
        let cells = (0..binned.len() - day).step_by((binned.len() / MAX_COMPARED) as usize + 1);
        cells
            .map(|cell| (binned.value(cell + after) - binned.value(cell)).abs())
            .filter(|change| change.is_finite())
            .sum::<f64>()
    };
    (day >= 8
        && binned.len() >= 7 * day
        && 2.0 * change(day) < change(day / 4).max(change(day / 2)))
    .then(|| {
        Note::new(message!(
            "the values have a daily rhythm; `--wrap 1d` shows it, with a day in each row"
        ))
    })
}
