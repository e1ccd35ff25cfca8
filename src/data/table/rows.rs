//! A block of a table's rows, as indices and values.

use super::plain;
use super::roles::{Roles, Values};
use super::sample::{is_word, reading};
use super::times::{TimeColumn, TimeIndex};
use crate::data::bins::Totals;
use crate::data::range::index;
use crate::data::text::{Decimal, DecimalMarks, Delimiter, Reading, Records, Spelling, Time};
use crate::data::{Indices, listing};
use crate::error::{Error, Result};
use crate::spelling::{counted, quoted};
use memchr::memchr_iter;
use std::ops::Range;

/// How a row's place is told.
pub enum Placing {
    /// With times that only label the rows.
    Position(Option<TimeColumn>),
    Number,
    Address,
    Time(TimeIndex),
}

pub struct RowReader {
    pub roles: Roles,
    pub placing: Placing,
    pub spelling: Spelling,
    pub width: usize,
    /// Whether a blank line, and a line of empty cells, is a missing value.
    pub blank_is_missing: [bool; 2],
    /// A column of words, in which one such as `Total` may give away a row that is not data.
    pub label: Option<usize>,
    /// Between spaces, the column of the values' unit, with that unit.
    pub unit: Option<(usize, String)>,
}

#[derive(Default)]
pub struct Rows {
    pub values: Vec<f64>,
    /// One for each value, unless rows are placed by position.
    pub ranges: Vec<Indices>,
    /// Where each value's time is written in the block, if times label the rows.
    pub times: Vec<Range<u32>>,
    pub totals: Totals,
    /// Missing values at the end that count only if a value follows.
    pub blanks: u64,
    pub comments: u64,
    /// Rows of empty cells that have no place among the others.
    pub empty: u64,
    /// Rows with no IPv4 address.
    pub skipped: u64,
    pub marks: DecimalMarks,
    /// The first row that may be no data, with the word that says so.
    pub odd: Option<(u64, String)>,
    /// The earliest time, if that is before the origin.
    pub earlier: Option<Time>,
    /// Whether the second format of the times fails on some row, and the first time that it reads otherwise.
    pub rival_fails: bool,
    pub rival_differs: Option<(u64, String)>,
}

impl Rows {
    #[inline(always)]
    pub fn push_time(&mut self, text: &str, block: &str) {
        let start = (text.as_ptr().addr() - block.as_ptr().addr()) as u32;
        self.times.push(start..start + text.len() as u32);
    }
}

impl RowReader {
    pub fn read(&self, records: &mut Records) -> Result<Rows> {
        let (block, mut rows) = (records.rest(), Rows::default());
        // Growing by doubling would copy them several times.
        let expected = 16 + memchr_iter(b'\n', &block.as_bytes()[..block.len() / 16]).count() * 18;
        rows.values.reserve(expected);
        match self.placing {
            Placing::Position(None) => {}
            Placing::Position(Some(_)) => rows.times.reserve(expected),
            _ => rows.ranges.reserve(expected),
        }
        let has_spaces = records.dialect.delimiter == Delimiter::Spaces;
        // Spaces leave no trace of an empty cell, so there the columns cannot be told unless all are filled.
        let used = self.roles.in_use().chain(self.unit.iter().map(|&(column, _)| column));
        let needed = used.map(|column| column + 1).fold(if has_spaces { self.width } else { 0 }, usize::max);
        let mut scratch = plain::Scratch::new(self.width);
        loop {
            if let (Values::Column(column), Placing::Position(_), 0) = (self.roles.values, &self.placing, rows.blanks)
                && needed <= self.width
                && self.roles.key.is_none_or(|key| key < self.width)
            {
                plain::read(self, column, records, block, &mut scratch, &mut rows)?;
            }
            if !records.advance()? {
                break;
            }
            self.row(records, block, needed, &mut rows).map_err(|error| error.at(records.line))?;
        }
        rows.comments = records.comments;
        match self.placing {
            Placing::Position(_) => rows.totals = Totals::of(&rows.values),
            _ => rows
                .values
                .iter()
                .zip(&rows.ranges)
                .for_each(|(&value, range)| rows.totals.add(value, range.last - range.first + 1)),
        }
        Ok(rows)
    }

    #[inline(always)]
    fn row(&self, records: &Records, block: &str, needed: usize, rows: &mut Rows) -> Result<()> {
        let (fields, line) = (&records.fields[..], records.line);
        // pandas writes a lone missing value as "", to tell it from a blank line.
        let last =
            fields.iter().rposition(|field| !field.is_empty()).or((records.is_quoted && self.width == 1).then_some(0));
        let Some(last) = last else {
            let is_missing = self.blank_is_missing[usize::from(fields.len() > 1)];
            rows.blanks += u64::from(is_missing);
            rows.empty += u64::from(!is_missing && fields.len() > 1);
            return Ok(());
        };
        if rows.blanks > 0 {
            rows.values.extend(std::iter::repeat_n(f64::NAN, std::mem::take(&mut rows.blanks) as usize));
        }
        if self.roles.values == Values::Across {
            for field in &fields[..=last] {
                rows.values.push(self.spelling.value(field, line, &mut rows.marks)?);
            }
            return Ok(());
        }
        if last >= self.width || fields.len() < needed {
            let (found, width) = (counted(fields.len() as u64, "field"), self.width.max(needed));
            return Err(Error::input(format!(
                "found {found} where the table has {width}; fix the line, or give --delimiter"
            )));
        }

        match &self.placing {
            Placing::Position(times) => {
                self.check_for_a_summary(|column| fields.get(column).copied(), line, rows)?;
                if let Some(times) = times {
                    rows.push_time(times.text(records.start, fields).unwrap_or(&block[..0]), block);
                }
            }
            _ => match self.range(records, rows)? {
                Some(range) => rows.ranges.push(range),
                None => {
                    rows.skipped += 1;
                    return Ok(());
                }
            },
        }
        let Values::Column(column) = self.roles.values else {
            rows.values.push(1.0);
            return Ok(());
        };
        if let Some((beside, unit)) = self.unit.as_ref().filter(|(beside, unit)| fields[*beside] != unit) {
            let spelling = Spelling { unit: unit.clone(), ..self.spelling.clone() };
            return Err(spelling.other_unit(&format!("{} {}", fields[column], fields[*beside])));
        }
        rows.values.push(self.spelling.value(fields[column], line, &mut rows.marks)?);
        Ok(())
    }

    #[inline(always)]
    pub fn check_for_a_summary<'a>(
        &self,
        field: impl Fn(usize) -> Option<&'a str>,
        line: u64,
        rows: &mut Rows,
    ) -> Result<()> {
        if let Some(word) = self.roles.key.and_then(&field).filter(|field| is_word(field)) {
            if is_summary(word) {
                let message = format!(
                    "{} stands where the other rows have a number or a time; remove the line if it is not data",
                    quoted(word)
                );
                return Err(Error::input(message));
            }
        } else if let Some(word) = self.label.and_then(&field).filter(|word| is_summary(word)) {
            rows.odd.get_or_insert_with(|| (line, word.to_string()));
        }
        Ok(())
    }

    /// `None` for a row with no IPv4 address.
    #[inline]
    fn range(&self, records: &Records, rows: &mut Rows) -> Result<Option<Indices>> {
        let fields = &records.fields;
        let field = fields[self.roles.index.unwrap_or(0)];
        let Some(mut range) = self.place(field, Some(records), rows)? else { return Ok(None) };
        if let Some(last) = self.roles.last.map(|column| fields[column]) {
            range.last = self.place(last, None, rows)?.map_or(range.last, |last| last.last);
            // Times before the origin have no index yet.
            if (range.last < range.first && rows.earlier.is_none()) || range.last.saturating_sub(range.first) >= 1 << 63
            {
                let message = format!(
                    "the range from {} to {} runs backwards, or is past the limit of 2^63; check --last-column",
                    quoted(field),
                    quoted(last)
                );
                return Err(Error::input(message));
            }
            range.last = range.last.max(range.first);
        }
        Ok(Some(range))
    }

    /// Given the `record`, a time may go on in the next field.
    #[inline(always)]
    fn place(&self, field: &str, record: Option<&Records>, rows: &mut Rows) -> Result<Option<Indices>> {
        let only = |index| Ok(Some(Indices { first: index, last: index }));
        match &self.placing {
            Placing::Address if reading_is_missing(field) => Ok(None),
            Placing::Address => listing::of_field(field),
            Placing::Time(TimeIndex { times, origin, step, slack }) => {
                let field = record.and_then(|record| times.text(record.start, &record.fields)).unwrap_or(field);
                let time = times.formats[0].read(field).ok_or_else(|| times.unreadable(field))?;
                if let Some((rival, record)) = times.formats.get(1).zip(record).filter(|_| !rows.rival_fails) {
                    let other = rival.read(field);
                    rows.rival_fails = other.is_none();
                    if other != Some(time) {
                        rows.rival_differs.get_or_insert_with(|| (record.line, field.into()));
                    }
                }
                if time.microseconds < origin.microseconds {
                    rows.earlier = Some(rows.earlier.map_or(time, |earlier| earlier.min(time)));
                }
                only(step.between(*origin, Time { microseconds: time.microseconds + slack, ..time }).max(0) as u64)
            }
            _ => {
                // Beside decimal commas, a point separates thousands.
                let is_grouped = self.spelling.decimal == Decimal::Comma && field.contains(['.', ',']);
                let number = if is_grouped {
                    Decimal::Comma.value(field).ok().and_then(|number| index(&number.to_string()))
                } else {
                    index(field)
                };
                number.map_or_else(|| Err(not_an_index(field)), only)
            }
        }
    }
}

#[inline]
fn reading_is_missing(field: &str) -> bool {
    !field.starts_with(|first: char| first.is_ascii_digit()) && reading(field) == Reading::Missing
}

#[cold]
fn not_an_index(field: &str) -> Error {
    Error::input(format!(
        "{} is not an index; use a whole number from 0, in decimal or 0x, or an address; for a time, give --time-format",
        quoted(field)
    ))
}

/// Whether a word names a row that sums up the others.
#[inline]
fn is_summary(word: &str) -> bool {
    const SUMMARIES: [&str; 14] = [
        "total",
        "totals",
        "subtotal",
        "grand total",
        "sum",
        "summe",
        "gesamt",
        "mean",
        "average",
        "합계",
        "총계",
        "소계",
        "계",
        "평균",
    ];
    SUMMARIES.iter().any(|summary| summary.eq_ignore_ascii_case(word.trim_end_matches(':')))
}
