//! A stretch of a batch, and the order of rows.

use crate::data::rows::{Batch, End};
use crate::data::text::Time;
use rayon::prelude::*;
use std::ops::Range;

/// Some rows of a [`Batch`], whose columns it borrows.
#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    /// How many values each row has.
    pub width: usize,
    pub values: &'a [f64],
    pub keys: &'a [i64],
    pub offsets: &'a [i32],
    pub ends: &'a [End],
    pub groups: &'a [u64],
    pub lines: &'a [u64],
}

impl<'a> Chunk<'a> {
    pub fn new(batch: &'a Batch, width: usize, rows: Range<usize>) -> Self {
        Self {
            width,
            values: &batch.values[rows.start * width..rows.end * width],
            keys: batch.keys.get(rows.clone()).unwrap_or_default(),
            offsets: batch.offsets.get(rows.clone()).unwrap_or_default(),
            ends: batch.ends.get(rows.clone()).unwrap_or_default(),
            groups: batch.groups.get(rows.clone()).unwrap_or_default(),
            lines: batch.lines.get(rows).unwrap_or_default(),
        }
    }

    pub fn len(self) -> usize {
        self.values.len() / self.width
    }

    /// A row's time, as its clock shows it.
    #[inline(always)]
    pub fn time(self, row: usize) -> Time {
        Time::at(self.keys[row]).at_offset(self.offsets[row])
    }

    /// How many rows from `first` on have keys that are `gap` apart, and one offset.
    #[inline]
    pub fn steady_run(self, first: usize, gap: i64) -> usize {
        let keys = &self.keys[first..];
        let len = 1 + keys
            .array_windows()
            .take_while(|[key, next]| next.wrapping_sub(*key) == gap)
            .count();
        let Some(offsets) = self.offsets.get(first..first + len) else {
            return len;
        };
        offsets
            .iter()
            .position(|&offset| offset != offsets[0])
            .unwrap_or(len)
    }
}

/// Sorts a batch by its keys. Rows with one key keep their order.
pub fn sort(batch: &mut Batch, width: usize) {
    let mut order: Vec<(i64, usize)> = batch.keys.iter().copied().zip(0..).collect();
    order.par_sort_unstable();
    select(batch, width, order.iter().map(|&(_, row)| row));
}

/// Keeps just these rows of a batch, in this order.
pub fn select(batch: &mut Batch, width: usize, rows: impl Iterator<Item = usize> + Clone) {
    pick(
        &mut batch.values,
        rows.clone().flat_map(|row| row * width..(row + 1) * width),
    );
    pick(&mut batch.keys, rows.clone());
    pick(&mut batch.offsets, rows.clone());
    pick(&mut batch.ends, rows.clone());
    pick(&mut batch.groups, rows.clone());
    pick(&mut batch.lines, rows);
}

fn pick<T: Copy>(column: &mut Vec<T>, items: impl Iterator<Item = usize>) {
    if !column.is_empty() {
        *column = items.map(|item| column[item]).collect();
    }
}

/// Removes the first rows of a batch, and keeps its memory.
pub fn remove_first(batch: &mut Batch, width: usize, rows: usize) {
    batch.values.drain(..rows * width);
    batch.keys.drain(..rows.min(batch.keys.len()));
    batch.offsets.drain(..rows.min(batch.offsets.len()));
    batch.ends.drain(..rows.min(batch.ends.len()));
    batch.groups.drain(..rows.min(batch.groups.len()));
    batch.lines.drain(..rows.min(batch.lines.len()));
}
