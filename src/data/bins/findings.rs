//! Peaks, gaps and percentiles. Each costs a pass over the cells.

use super::{Binned, Subject};
use crate::data::text::Step;
use crate::diagnostic::message;
use crate::error::{Error, Result, expected};
use std::{ops::RangeInclusive, str::FromStr};

const DEFAULT_APART: u64 = 16;

/// How far apart peaks are, so that one event is listed once. Written as a number of cells, or as a time such as `3d`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Apart {
    /// 16 cells, or 0 for addresses.
    #[default]
    Auto,
    /// More than so many cells.
    Cells(u64),
    /// More than so much time. The data must have times.
    Time(Step),
}

impl From<u64> for Apart {
    fn from(cells: u64) -> Self {
        Self::Cells(cells)
    }
}

impl From<Option<u64>> for Apart {
    fn from(cells: Option<u64>) -> Self {
        cells.map_or(Self::Auto, Self::Cells)
    }
}

impl FromStr for Apart {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let cells = text.trim().parse().map(Self::Cells);
        cells
            .or_else(|_| text.parse().map(Self::Time))
            .map_err(|_| {
                let forms = message!("a number of cells, or a time as in 6h or 3d");
                expected(text, message!("a distance between peaks"), forms)
            })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Extreme {
    Highest,
    Lowest,
}

impl Binned {
    /// The most cells that two peaks may not be apart.
    pub fn cells_in(&self, apart: Apart) -> Result<u64> {
        match (apart, self.cell_time()) {
            (Apart::Auto, _) if self.subject == Subject::Addresses => Ok(0),
            (Apart::Auto, _) => Ok(DEFAULT_APART),
            (Apart::Cells(cells), _) => Ok(cells),
            (Apart::Time(time), Some(cell)) => {
                Ok((time.microseconds() / cell.microseconds() + 1e-9) as u64)
            }
            (Apart::Time(_), None) => Err(Error::argument(message!(
                "--apart is in times, but the data has none; use a number of cells"
            ))),
        }
    }

    /// The cells of the `count` best peaks, best first. Within `apart` cells a peak has no better cell, and no equal
    /// earlier one.
    pub fn peaks(&self, extreme: Extreme, count: usize, apart: u64) -> Vec<u64> {
        let sign = if extreme == Extreme::Highest {
            1.0
        } else {
            -1.0
        };
        let height = |cell| sign * self.value(cell) + 0.0;
        let keep_best = |peaks: &mut Vec<u64>| {
            peaks.sort_by(|&a, &b| height(b).total_cmp(&height(a)));
            peaks.truncate(count);
        };
        // A peak must be over `floor` to matter, once there are enough.
        let mut peaks = Vec::new();
        let mut floor = None;
        let mut cell = 0;
        let len = self.len();
        while cell < len && count > 0 {
            let own = height(cell);
            if own.is_nan() || floor.is_some_and(|floor| own <= floor) {
                cell += 1;
                continue;
            }
            // Whatever is passed on the way lies in this cell's shadow.
            let reach = cell.saturating_add(apart).min(len - 1);
            if let Some(better) = (cell + 1..=reach).find(|&later| height(later) > own) {
                cell = better;
                continue;
            }
            if !(cell.saturating_sub(apart)..cell).any(|earlier| height(earlier) >= own) {
                peaks.push(cell);
            }
            if peaks.len() / 2 >= count {
                keep_best(&mut peaks);
                floor = peaks.last().map(|&least| height(least));
            }
            cell = reach + 1;
        }
        keep_best(&mut peaks);
        peaks
    }

    /// Each run of empty cells between two that have a value.
    pub fn gaps(&self) -> impl Iterator<Item = RangeInclusive<u64>> {
        let mut previous = None;
        self.filled()
            .filter_map(move |(cell, _)| {
                Some(previous.replace(cell)? + 1..=cell - 1).filter(|gap| !gap.is_empty())
            })
            .filter(|gap| !self.is_skipped_by_the_clock(gap.clone()))
    }
}

/// Among the finite cells over `floor`, interpolated between the two nearest ranks.
pub fn percentile(panels: &[&Binned], percent: f64, floor: f64) -> Option<f64> {
    let cells = panels.iter().flat_map(|binned| binned.filled());
    let mut values: Vec<f64> = cells
        .map(|(_, value)| value)
        .filter(|&value| value.is_finite() && value > floor)
        .collect();
    let rank = percent.clamp(0.0, 100.0) * values.len().checked_sub(1)? as f64 / 100.0;
    let (_, &mut below, higher) = values.select_nth_unstable_by(rank as usize, f64::total_cmp);
    let above = higher.iter().copied().reduce(f64::min).unwrap_or(below);
    // Halved, so that the widest range does not overflow.
    let half = (above / 2.0 - below / 2.0) * rank.fract();
    Some((below + half + half).min(above))
}
