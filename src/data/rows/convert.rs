//! Turns cells of text into keys and values, a column at a time.

use super::batch::{Batch, End, key_of_index};
use super::column::Column;
use super::skipped::Reason;
use super::split::{CellTable, Slots};
use super::times::TimeReader;
use crate::data::bins::{MAX_PANELS, too_many_panels};
use crate::data::plan::{Key, LabelKind, ReadPlan};
use crate::data::range::index;
use crate::data::sniff::{is_word, reading};
use crate::data::text::{
    Decimal, Reading, ShortField, Spelling, Usage, currency_len, group_of_total, is_summary,
    may_be_a_summary, may_name_a_total, short_decimal,
};
use crate::data::{Indices, listing};
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::spelling::quoted;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::ops::Range;

pub struct Converter<'a> {
    plan: &'a ReadPlan,
    pub slots: Slots,
    pub times: Option<TimeReader<'a>>,
    /// The rows of the cells at hand that are not data, in order.
    pub dropped: Vec<usize>,
}

impl<'a> Converter<'a> {
    pub fn new(plan: &'a ReadPlan) -> Self {
        let times = if let Key::Time(field) = &plan.key {
            Some(TimeReader::new(field))
        } else {
            None
        };
        Self {
            plan,
            slots: Slots::of(plan),
            times,
            dropped: Vec::new(),
        }
    }

    pub fn convert(&mut self, cells: &mut CellTable, block: &str, batch: &mut Batch) -> Result<()> {
        if let Some(slot) = self.slots.label {
            let is_first = batch.values.is_empty();
            self.find_summaries(self.column(cells, slot, block), is_first, batch);
            self.drop_rows(cells);
        }
        if let Some(slot) = self.slots.key {
            self.convert_keys(cells, slot, block, batch)?;
        }
        self.convert_groups(cells, block, batch)?;
        self.convert_values(cells, block, batch)
    }

    pub fn column<'b>(&self, cells: &'b CellTable, slot: usize, block: &'b str) -> Column<'b> {
        let places = cells.places.get(slot..).unwrap_or_default();
        Column {
            block,
            places,
            stride: self.slots.fields.len(),
            lines: &cells.lines,
        }
    }

    pub fn drop_rows(&mut self, cells: &mut CellTable) {
        if !self.dropped.is_empty() {
            remove_rows(&mut cells.places, self.slots.fields.len(), &self.dropped);
            remove_rows(&mut cells.lines, 1, &self.dropped);
            self.dropped.clear();
        }
    }

    /// Drops the rows that are named as totals, and remembers the first and the last row if only their sums can tell.
    /// `is_first` tells whether these rows start their batch.
    pub fn find_summaries(&mut self, labels: Column, is_first: bool, batch: &mut Batch) {
        match self.plan.label.map(|label| label.kind) {
            Some(LabelKind::Keys) => self.drop_totals(labels, batch, |row| {
                let start = labels.bytes_from(row).first();
                !start.is_some_and(u8::is_ascii_digit) && is_word(labels.text(row))
            }),
            Some(LabelKind::Words) => self.drop_totals(labels, batch, |row| {
                may_be_a_summary(labels.bytes_from(row)) && is_summary(labels.text(row))
            }),
            Some(LabelKind::Groups) => self.drop_totals(labels, batch, |row| {
                is_summary(labels.text(row)) || group_of_total(labels.text(row)).is_some()
            }),
            Some(LabelKind::Places) | None => {}
        }
        let kept = (0..labels.lines.len()).filter(|row| self.dropped.binary_search(row).is_err());
        if let (Some(first), Some(last)) = (kept.clone().next(), kept.clone().next_back()) {
            let [first, last] = [first, last]
                .map(|row| may_name_a_total(labels.text(row)).then(|| labels.suspect(row)));
            if is_first {
                batch.remarks.first_suspect = first;
            }
            batch.remarks.last_suspect = last;
        }
    }

    fn drop_totals(&mut self, labels: Column, batch: &mut Batch, is_total: impl Fn(usize) -> bool) {
        for row in (0..labels.lines.len()).filter(|&row| is_total(row)) {
            let skipped = &mut batch.remarks.skipped;
            skipped.add(Reason::Summary, labels.lines[row], labels.text(row));
            self.dropped.push(row);
        }
    }

    pub fn convert_keys(
        &mut self,
        cells: &mut CellTable,
        slot: usize,
        block: &str,
        batch: &mut Batch,
    ) -> Result<()> {
        let keys = self.column(cells, slot, block);
        let ends = self.slots.end.map(|slot| self.column(cells, slot, block));
        let mut row = 0;
        while row < keys.lines.len() {
            if let (Some(times), None) = (&self.times, ends) {
                row = times.read_same_day(keys, row, batch);
            }
            if row < keys.lines.len() {
                let is_kept = self
                    .convert_key(keys, ends, row, batch)
                    .map_err(|error| error.at(keys.lines[row]))?;
                if !is_kept {
                    self.dropped.push(row);
                }
                row += 1;
            }
        }
        self.drop_rows(cells);
        batch.lines.extend_from_slice(&cells.lines);
        Ok(())
    }

    /// Adds the key and the end of one row, and tells whether the row is data.
    fn convert_key(
        &mut self,
        keys: Column,
        ends: Option<Column>,
        row: usize,
        batch: &mut Batch,
    ) -> Result<bool> {
        let text = keys.text(row);
        let line = keys.lines[row];
        let [first, mut last] = match self.read_key(keys, row, batch) {
            Ok(Some(range)) => range,
            Ok(None) => {
                batch.remarks.skipped.add(Reason::Ipv6, line, text);
                return Ok(false);
            }
            Err(error) => {
                let is_missing =
                    reading(text) == Reading::Missing || self.plan.spelling.missing.has_text(text);
                let reason = if !is_missing && !is_word(text) {
                    return Err(error);
                } else if self.plan.has_addresses() && !is_summary(text) {
                    Reason::NoAddress
                } else if is_missing {
                    Reason::NoKey
                } else {
                    Reason::Summary
                };
                if reason == Reason::Summary && !is_summary(text) {
                    batch.remarks.footer.get_or_insert(keys.suspect(row));
                }
                batch.remarks.skipped.add(reason, line, text);
                return Ok(false);
            }
        };
        if let (Some(ends), Some(end)) = (ends, &self.plan.end) {
            last = self
                .read_key(ends, row, batch)?
                .map_or(last, |[_, last]| last);
            if !end.is_included && last.key == first.key {
                return Ok(false);
            }
            if last
                .key
                .checked_sub(first.key)
                .is_none_or(|length| length < 0)
            {
                return Err(Error::input(message!(
                    "the range from {first} to {last} runs backwards, or is past the limit of 2^63; check the columns",
                    first = quoted(text),
                    last = quoted(ends.text(row))
                )));
            }
            last.key -= i64::from(!end.is_included);
        }
        batch.keys.push(first.key);
        if let Some(times) = &mut self.times {
            times.accept(first.offset, batch);
        }
        if ends.is_some() || self.plan.has_addresses() {
            batch.ends.push(last);
        }
        Ok(true)
    }

    /// The first and the last key that a cell stands for, or `None` for an IPv6 address.
    fn read_key(
        &mut self,
        column: Column,
        row: usize,
        batch: &mut Batch,
    ) -> Result<Option<[End; 2]>> {
        if let Some(times) = &mut self.times {
            return Ok(Some([times.read(column, row, &mut batch.remarks)?; 2]));
        }
        let text = column.text(row);
        let range = if self.plan.has_addresses() {
            listing::of_field(text)?
        } else {
            Some(Indices::only(parse_index(
                text,
                self.plan.spelling.decimal,
            )?))
        };
        Ok(range.map(|range| {
            [range.first, range.last].map(|index| End {
                key: key_of_index(index),
                offset: 0,
            })
        }))
    }

    /// Adds each row's panel, or the hash of the columns that tell series apart.
    pub fn convert_groups(&self, cells: &CellTable, block: &str, batch: &mut Batch) -> Result<()> {
        if let Some(slot) = self.slots.panel {
            let names = self.column(cells, slot, block);
            let panels = &mut batch.remarks.panels;
            for row in 0..cells.lines.len() {
                let name = names.text(row);
                let number = panels
                    .iter()
                    .position(|known| known == name)
                    .unwrap_or(panels.len());
                if number == MAX_PANELS {
                    return Err(too_many_panels().at(cells.lines[row]));
                } else if number == panels.len() {
                    panels.push(name.into());
                }
                batch.groups.push(number as u64);
            }
        }
        let start = batch.groups.len();
        for (rank, slot) in self.slots.series.clone().enumerate() {
            batch.groups.resize(start + cells.lines.len(), 0);
            let column = self.column(cells, slot, block);
            // Each of the first three columns has 16 bits of its own, so that a difference tells its column.
            for (row, hash) in batch.groups[start..].iter_mut().enumerate() {
                let own = FxBuildHasher
                    .hash_one((rank, column.text(row)))
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                    >> 48;
                *hash ^= own << (16 * rank.min(3));
            }
        }
        Ok(())
    }

    pub fn convert_values(&self, cells: &CellTable, block: &str, batch: &mut Batch) -> Result<()> {
        let start = batch.values.len();
        let width = self.plan.width();
        batch.values.resize(start + width * cells.lines.len(), 1.0);
        for (part, slot) in self.slots.values.clone().enumerate() {
            let values = batch.values.get_mut(start + part..).unwrap_or_default();
            read_numbers(
                self.column(cells, slot, block),
                &self.plan.spelling,
                values,
                width,
                &mut batch.remarks.usage,
            )?;
        }
        self.plan
            .spelling
            .missing
            .blank_out(&mut batch.values[start..]);
        Ok(())
    }
}

/// Removes rows, given in order, from a table that has so many items in each.
fn remove_rows<T>(items: &mut Vec<T>, width: usize, rows: &[usize]) {
    let mut item = 0;
    items.retain(|_| {
        item += 1;
        rows.binary_search(&((item - 1) / width)).is_err()
    });
}

fn parse_index(text: &str, decimal: Decimal) -> Result<u64> {
    // Beside decimal commas, a point separates thousands.
    let number = if decimal == Decimal::Comma && text.contains(['.', ',']) {
        decimal
            .value(text)
            .ok()
            .and_then(|number| index(&number.to_string()))
    } else {
        index(text)
    };
    number.ok_or_else(|| {
        Error::input(message!("{text} is not an index; use a whole number from 0, in decimal or 0x, or an address; for a time, give --time-format", text = quoted(text)))
    })
}

/// Writes a column's numbers to every `step`-th of `values`. Plain numbers take the fast path.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub fn read_numbers(
    column: Column,
    spelling: &Spelling,
    values: &mut [f64],
    step: usize,
    usage: &mut Usage,
) -> Result<()> {
    /// Rows are read many at a time only after so many plain ones, since an odd one wastes the work on those after it.
    const MIN_STREAK: usize = 16;
    let bytes = column.block.as_bytes();
    let mut mark = spelling.plain_mark(usage);
    let mut currency: &[u8] = &[];
    let mut row = 0;
    let mut streak = 0;
    loop {
        if let (Some(mark), [], MIN_STREAK..) = (mark, currency, streak) {
            row = read_short_decimals(column, row, mark, values, step);
            streak = 0;
        }
        let Some(&line) = column.lines.get(row) else {
            return Ok(());
        };
        let mut place = column.place(row);
        if !currency.is_empty() && bytes[place.clone()].starts_with(currency) {
            place.start += currency.len();
        }
        let plain = plain_number(bytes, place, mark);
        streak = if plain.is_some() { streak + 1 } else { 0 };
        values[row * step] = match plain {
            Some(number) => number,
            None => {
                let text = column.text(row);
                let number = spelling
                    .value(text, line, usage)
                    .map_err(|error| error.at(line))?;
                mark = spelling.plain_mark(usage);
                currency = &text.as_bytes()[..currency_len(text.as_bytes())];
                number
            }
        };
        row += 1;
    }
}

/// Reads from `row` on for as long as the numbers are short, and returns the row after them.
#[inline(always)]
fn read_short_decimals(
    column: Column,
    mut row: usize,
    mark: u8,
    values: &mut [f64],
    step: usize,
) -> usize {
    const RUN: usize = 64;
    let short_field = |row| {
        let Range { start, end } = column.place(row);
        let text = column.block.as_bytes().get(start..start + 9)?;
        ShortField::new(text.first_chunk()?, end - start)
    };
    while row < column.lines.len() && short_field(row).is_some() {
        let mut fields = [ShortField::default(); RUN];
        let mut count = 0;
        for (field, row) in fields.iter_mut().zip(row..column.lines.len()) {
            let Some(short) = short_field(row) else { break };
            *field = short;
            count += 1;
        }
        // In a loop of its own, the arithmetic is done for several rows at once.
        let mut numbers = [0.0; RUN];
        for (number, field) in numbers.iter_mut().zip(&fields[..count]) {
            *number = field.number(mark);
        }
        for &number in &numbers[..count] {
            if number.is_nan() {
                return row;
            }
            values[row * step] = number;
            row += 1;
        }
    }
    row
}

#[inline(always)]
fn plain_number(block: &[u8], place: Range<usize>, mark: Option<u8>) -> Option<f64> {
    let mark = mark?;
    if place.len() <= 9 || mark != b'.' {
        return short_decimal(block[place.start..].first_chunk()?, place.len(), mark);
    }
    // Programs write floats with 17 digits.
    let number: f64 = fast_float2::parse(&block[place]).ok()?;
    number.is_finite().then_some(number)
}
