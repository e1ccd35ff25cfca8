//! Reads a column of times. Those on the day of the row before take the fast path.

use super::batch::{Batch, End, Remarks, Rival};
use super::column::Column;
use crate::data::plan::TimeField;
use crate::data::text::{SameDay, Time};
use crate::data::timeline::Clock;
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::spelling::quoted;

pub struct TimeReader<'a> {
    field: &'a TimeField,
    day: Option<SameDay>,
    /// The second offset of the time that was read last, if the zone shows its clock twice.
    fold: Option<i32>,
}

impl<'a> TimeReader<'a> {
    pub fn new(field: &'a TimeField) -> Self {
        Self {
            field,
            day: None,
            fold: None,
        }
    }

    /// Adds the times from `row` on for as long as only their clocks change, and returns the row after them.
    pub fn read_same_day(&self, column: Column, row: usize, batch: &mut Batch) -> usize {
        let Some(day) = &self.day else { return row };
        let start = batch.keys.len();
        read_clocks(day, column, row, &mut batch.keys);
        self.field.zone.locate_all(
            &mut batch.keys,
            start,
            day.offset(),
            &mut batch.offsets,
            &mut batch.remarks.folds,
        );
        row + batch.keys.len() - start
    }

    /// Locates a batch of a frame's times, which are in UTC or on a wall clock. `own` is the frame's zone.
    pub fn locate_frame(&self, own: &Clock, is_utc: bool, batch: &mut Batch) {
        let zone = &self.field.zone;
        let mut offset = is_utc.then_some(0);
        if zone.drops_offsets() {
            batch
                .keys
                .iter_mut()
                .for_each(|key| *key = own.show(Time::at(*key)).microseconds);
            offset = None;
        }
        zone.locate_all(
            &mut batch.keys,
            0,
            offset,
            &mut batch.offsets,
            &mut batch.remarks.folds,
        );
    }

    /// Reads one time by the general path.
    pub fn read(&mut self, column: Column, row: usize, remarks: &mut Remarks) -> Result<End> {
        let text = column.text(row);
        let formats = &self.field.formats;
        let time = formats[0].read(text);
        remarks.rivals.resize(formats.len() - 1, Rival::default());
        for (format, rival) in formats[1..]
            .iter()
            .zip(&mut remarks.rivals)
            .filter(|(_, rival)| !rival.has_failed)
        {
            let other = format.read(text);
            if other != time {
                rival.difference.get_or_insert_with(|| column.suspect(row));
                rival.has_failed = other.is_none();
                rival.has_won = time.is_none();
            }
        }
        let Some(time) = time else {
            return Err(Error::input(message!(
                "{text} is not a time like the others, which read as {format}; correct it, or give --time-format",
                text = quoted(text),
                format = formats[0]
            )));
        };
        let first = if time.offset.is_some() {
            &mut remarks.offset_time
        } else {
            &mut remarks.bare_time
        };
        first.get_or_insert_with(|| column.suspect(row));
        self.day = SameDay::new(&formats[0], &column.block[column.place(row)], time);
        Ok(self.locate(time))
    }

    /// Puts a time in the zone. If summer time makes the zone show its clock twice, this is the first, and `fold` keeps the second.
    fn locate(&mut self, time: Time) -> End {
        let (located, fold) = self.field.zone.locate(time);
        self.fold = fold;
        End {
            key: located.utc().microseconds,
            offset: located.offset.unwrap_or(0),
        }
    }

    /// Completes the row whose key was just added.
    pub fn accept(&mut self, offset: i32, batch: &mut Batch) {
        batch
            .remarks
            .folds
            .extend(self.fold.take().map(|second| (batch.offsets.len(), second)));
        batch.offsets.push(offset);
    }
}

/// Adds the clocks as they are written.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn read_clocks(day: &SameDay, column: Column, first: usize, clocks: &mut Vec<i64>) {
    for row in first..column.lines.len() {
        let Some(text) = column.bytes_from(row).first_chunk() else {
            break;
        };
        let Some(clock) = day.read(text, column.place(row).len()) else {
            break;
        };
        clocks.push(clock);
    }
}
