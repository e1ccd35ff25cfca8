//! Tables that a host holds as columns already, such as those of pandas.

use super::text::Time;
use super::timeline::Clock;
use crate::diagnostic::message;
use crate::error::{Error, Result};
use std::{fmt::Debug, fmt::Write, ops::Range};

/// The integer that stands for a missing integer or time.
pub const MISSING: i64 = i64::MIN;

/// A table of columns that can be fetched a slice at a time.
pub trait Frame: Debug + Send + Sync {
    /// The name of each column, which may be empty.
    fn names(&self) -> Vec<String>;

    /// How many rows it has.
    fn rows(&self) -> usize;

    /// The column of values, if the host has chosen one. It counts from 0.
    fn value_column(&self) -> Option<usize>;

    /// The column that places the rows, if the host has chosen one.
    fn index_column(&self) -> Option<usize>;

    /// Some rows of a column.
    fn cells(&self, column: usize, rows: Range<usize>) -> Result<Cells>;
}

/// A slice of a column.
pub enum Cells {
    /// NaN is missing.
    Floats(Vec<f64>),
    /// The least `i64` is missing.
    Integers(Vec<i64>),
    /// Microseconds since 1970, of which the least `i64` is missing. They are in UTC if there is a zone's name, and
    /// otherwise on a wall clock.
    Times(Vec<i64>, Option<String>),
    /// Each is read as a cell of a CSV file is.
    Texts(Vec<String>),
}

impl Cells {
    /// Appends a cell as a CSV file would have it. `zone` is the one that a time names.
    fn write(&self, row: usize, zone: &Clock, text: &mut String) -> Result<()> {
        let _ = match self {
            Self::Floats(floats) => write!(text, "{:?}", floats[row]),
            Self::Integers(integers) | Self::Times(integers, _) if integers[row] == MISSING => {
                Ok(())
            }
            Self::Integers(integers) => write!(text, "{}", integers[row]),
            Self::Times(times, name) => {
                let time = time_of(times[row], name.is_some())?;
                let shown = zone.show(Time::at(time.microseconds));
                if name.is_none() {
                    write!(text, "{}", time.label())
                } else {
                    write!(text, "{shown}")
                }
            }
            Self::Texts(texts) => text.write_str(&texts[row]),
        };
        Ok(())
    }

    pub(super) fn zone(&self) -> Result<Clock> {
        if let Self::Times(_, Some(name)) = self {
            Clock::named(name)
        } else {
            Ok(Clock::default())
        }
    }
}

/// The time that a cell holds, which is in UTC or on a wall clock.
#[inline]
pub fn time_of(microseconds: i64, is_utc: bool) -> Result<Time> {
    /// The years 1 to 9998.
    const CALENDAR: Range<i64> = -62_135_596_800_000_000..253_370_764_800_000_000;
    if !CALENDAR.contains(&microseconds) {
        return Err(Error::input(message!(
            "a time is outside the years 1 to 9998"
        )));
    }
    Ok(Time {
        microseconds,
        offset: is_utc.then_some(0),
    })
}

/// Appends some columns of the first `rows` rows to a text, row by row, and returns where each cell lies in it.
pub fn write_rows(columns: &[Cells], rows: usize, text: &mut String) -> Result<Vec<Range<usize>>> {
    let zones: Vec<Clock> = columns.iter().map(Cells::zone).collect::<Result<_>>()?;
    let mut places = Vec::with_capacity(rows * columns.len());
    for row in 0..rows {
        for (cells, zone) in columns.iter().zip(&zones) {
            let start = text.len();
            cells.write(row, zone, text)?;
            places.push(start..text.len());
            text.push(',');
        }
    }
    Ok(places)
}
