//! How many fields a time takes: its date, its clock, AM or PM, and its offset may each have their own.

use super::kinds::Kind;
use super::sample::{Row, reading};
use crate::data::text::{Reading, TimeFormat, offset};
use std::ops::Range;

/// As in `2030. 1. 3. 오전 9:30 +0900`, with one to spare.
const MAX_FIELDS: usize = 7;
/// Damaged times are reported where they stand, but one of the first few must tell the format.
const MAX_TRIED: usize = 9;

#[derive(Clone, Copy)]
pub struct Spans<'a> {
    pub rows: &'a [Row<'a>],
    pub kinds: &'a [Kind],
    pub has_spaces: bool,
    pub given: Option<&'a TimeFormat>,
}

impl Spans<'_> {
    /// Each way to read a time that starts in a column, shortest first, with the formats that read most of its rows.
    pub fn from(
        self,
        start: usize,
        is_free: impl Fn(usize) -> bool,
    ) -> Vec<(Range<usize>, Vec<TimeFormat>)> {
        let mut found = Vec::new();
        for last in (start..self.kinds.len())
            .take(MAX_FIELDS)
            .take_while(|&last| last == start || is_free(last))
        {
            // A number after a whole time is a value, not its hour, unless PM follows it.
            if !found.is_empty() && self.kinds[last] == Kind::Numbers && !self.holds_offsets(last) {
                if self.has_spaces { continue } else { break }
            }
            let filled = self
                .rows
                .iter()
                .filter(|row| reading(row.get(last)) != Reading::Missing);
            let texts: Vec<&str> = filled
                .filter_map(|row| span_text(&(start..last + 1), row.start, &row.fields))
                .collect();
            let mut fitting = texts
                .iter()
                .take(MAX_TRIED)
                .map(|text| TimeFormat::fitting(text));
            let mut formats = self.given.map_or_else(
                || fitting.find(|all| !all.is_empty()).unwrap_or_default(),
                |given| vec![given.clone()],
            );
            let read = |format: &TimeFormat| {
                texts
                    .iter()
                    .filter(|text| format.read(text).is_some())
                    .count()
            };
            let most = formats.iter().map(read).max().unwrap_or(0);
            formats.retain(|format| read(format) == most);
            if most > 0
                && (2 * most >= texts.len() || (last == start && self.kinds[start] == Kind::Times))
            {
                found.push((start..last + 1, formats));
            }
        }
        found
    }

    /// `-1200` is more often an amount, unless `+0900` or `-0500` stands with it.
    fn holds_offsets(self, column: usize) -> bool {
        let cells = || {
            self.rows
                .iter()
                .map(|row| row.get(column).trim_end_matches(']'))
                .filter(|cell| !cell.is_empty())
        };
        cells()
            .all(|cell| cell.len() == 5 && offset(cell).is_some_and(|seconds| seconds % 900 == 0))
            && cells().any(|cell| cell.starts_with('+') || cell.starts_with("-0"))
    }
}

/// A row's time as it is written. `start` is the text that its fields are parts of.
#[inline]
pub fn span_text<'a>(
    columns: &Range<usize>,
    start: &'a str,
    fields: &[&'a str],
) -> Option<&'a str> {
    match fields.get(columns.start..columns.end.min(fields.len()))? {
        [first, .., last] => {
            let offset = |field: &str| field.as_ptr().addr().wrapping_sub(start.as_ptr().addr());
            start.get(offset(first)..offset(last).saturating_add(last.len()))
        }
        fields => fields.first().copied(),
    }
}
