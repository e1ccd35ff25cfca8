//! Finds the cells that a plan uses. Plain lines take the fast path, and any other line the general one.

use super::batch::Remarks;
use super::column::Place;
use super::skipped::Reason;
use crate::data::plan::{Field, ReadPlan, Values};
use crate::data::sniff::span_text;
use crate::data::text::Records;
use crate::diagnostic::{Message, message};
use crate::error::{Error, Result};
use std::ops::Range;

/// Rows are split and then converted, so many at a time. In one loop, each row would wait for the one before.
const CHUNK: usize = 512;

/// The cells of some rows, row by row, in the order of [`Slots`].
#[derive(Default)]
pub struct CellTable {
    pub places: Vec<Place>,
    pub lines: Vec<u64>,
}

/// The fields that a plan reads, and where each role is among them.
pub struct Slots {
    pub fields: Vec<Field>,
    pub key: Option<usize>,
    pub end: Option<usize>,
    pub panel: Option<usize>,
    pub label: Option<usize>,
    pub series: Range<usize>,
    pub values: Range<usize>,
}

impl Slots {
    pub fn of(plan: &ReadPlan) -> Self {
        let mut fields = Vec::new();
        let mut add = |more: &mut dyn Iterator<Item = Field>| {
            let start = fields.len();
            fields.extend(more);
            start..fields.len()
        };
        let single = |column: usize| column..column + 1;
        let key = add(&mut plan.key_field().into_iter()).next();
        let end = add(&mut plan.end.iter().map(|end| end.field.clone())).next();
        let panel = add(&mut plan.panel.into_iter().map(single)).next();
        let label = add(&mut plan.label.iter().map(|label| single(label.column))).next();
        let series = add(&mut plan
            .series
            .iter()
            .copied()
            .filter(|_| plan.reads_series)
            .map(single));
        let values = match plan.values {
            Values::OneRow => add(&mut [single(0)].into_iter()),
            _ => add(&mut plan.value_fields().into_iter()),
        };
        Self {
            fields,
            key,
            end,
            panel,
            label,
            series,
            values,
        }
    }
}

pub struct Splitter<'a> {
    plan: &'a ReadPlan,
    block: &'a str,
    fields: Vec<Field>,
    /// Where each field of a plain line ends, after an entry that stands for the start of the line.
    ends: Vec<usize>,
    pub cells: CellTable,
}

impl<'a> Splitter<'a> {
    pub fn new(plan: &'a ReadPlan, block: &'a str) -> Self {
        let mut ends = vec![0; plan.shape.max_fields + 1];
        ends[0] = usize::MAX;
        Self {
            plan,
            block,
            fields: Slots::of(plan).fields,
            ends,
            cells: CellTable::default(),
        }
    }

    /// Replaces its cells with those of the next rows, and tells whether there may be more.
    pub fn split(&mut self, records: &mut Records, remarks: &mut Remarks) -> Result<bool> {
        self.cells.places.clear();
        self.cells.lines.clear();
        let has_fast_path = self.plan.values != Values::OneRow
            && self.fields.iter().all(|field| field.end < self.ends.len());
        while self.cells.lines.len() < CHUNK {
            if has_fast_path && remarks.blanks == 0 {
                split_plain_lines(self, records);
            }
            if !records.advance()? {
                return Ok(false);
            }
            self.add_record(records, remarks)
                .map_err(|error| error.at(records.line))?;
        }
        Ok(true)
    }

    fn add_record(&mut self, records: &Records, remarks: &mut Remarks) -> Result<()> {
        let fields = &records.fields[..];
        let shape = self.plan.shape;
        let filled = fields
            .iter()
            .rposition(|field| !field.is_empty())
            .map_or(0, |last| last + 1);
        // pandas writes a lone missing value as "", to tell it from a blank line.
        if filled == 0 && !(records.is_quoted && shape.max_fields == 1) {
            match fields.len() {
                1 => remarks.blanks += usize::from(shape.blank_line_is_missing),
                _ if shape.empty_row_is_missing => remarks.blanks += 1,
                _ => remarks.skipped.add_many(Reason::Empty, 1),
            }
            return Ok(());
        }
        for _ in 0..std::mem::take(&mut remarks.blanks) {
            self.cells.places.extend(self.fields.iter().map(|_| 0..0));
            self.cells.lines.push(records.line);
        }
        if self.plan.values == Values::OneRow {
            self.cells.places.extend(
                fields[..filled]
                    .iter()
                    .map(|field| place_of(field, self.block)),
            );
            self.cells
                .lines
                .resize(self.cells.places.len(), records.line);
            return Ok(());
        }
        // A row that only counts needs no more than its key.
        let is_too_long =
            filled > shape.max_fields && !(shape.may_be_torn && self.plan.values == Values::Ones);
        if is_too_long || fields.len() < shape.min_fields {
            if shape.may_be_torn {
                remarks.skipped.add(
                    Reason::Torn,
                    records.line,
                    records.start.lines().next().unwrap_or_default(),
                );
                return Ok(());
            }
            let found = Message::count(fields.len() as u64, "field");
            let width = shape.max_fields.max(shape.min_fields);
            return Err(Error::input(message!(
                "found {found} where the table has {width}; fix the line, or give --delimiter",
                found,
                width
            )));
        }
        for field in &self.fields {
            self.cells.places.push(
                span_text(field, records.start, fields)
                    .map_or(0..0, |text| place_of(text, self.block)),
            );
        }
        self.cells.lines.push(records.line);
        Ok(())
    }
}

fn place_of(text: &str, block: &str) -> Place {
    let start = (text.as_ptr().addr() - block.as_ptr().addr()) as u32;
    start..start + text.len() as u32
}

/// Takes lines for as long as they have no quote, cannot be comments, and have just the table's number of fields.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn split_plain_lines(splitter: &mut Splitter, records: &mut Records) {
    let Some(mut lines) = records.plain_lines() else {
        return;
    };
    let block = splitter.block;
    let cells = &mut splitter.cells;
    let fields = &splitter.fields[..];
    let ends = &mut splitter.ends[..];
    // The room for a whole chunk is made only once the fast path applies.
    if fields.is_empty() || lines.split(&mut ends[1..]).is_none() {
        return;
    }
    let first_line = lines.lines + 1;
    let start = cells.places.len();
    cells.places.resize(CHUNK * fields.len(), 0..0);
    for row in cells.places[start..].chunks_exact_mut(fields.len()) {
        let Some(len) = lines.split(&mut ends[1..]) else {
            break;
        };
        if lines.rest[len - 1] == b'\r' {
            let last = ends.len() - 1;
            ends[last] -= 1;
        }
        let offset = block.len() - lines.rest.len();
        for (place, field) in row.iter_mut().zip(fields.iter()) {
            let first = offset + ends[field.start].wrapping_add(1);
            *place = first as u32..(offset + ends[field.end]) as u32;
        }
        lines.skip(len);
    }
    cells
        .places
        .truncate(start + (lines.lines + 1 - first_line) as usize * fields.len());
    cells.lines.extend(first_line..lines.lines + 1);
    records.resume(lines);
}
