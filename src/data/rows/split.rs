//! Finds the cells that a plan uses. Plain lines take the fast path, and any other line the general one.

use super::batch::Remarks;
use super::column::Place;
use super::skipped::Reason;
use crate::data::plan::{Field, ReadPlan, Values};
use crate::data::sniff::span_text;
use crate::data::text::{Delimiter, Records, Separators};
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
    /// `None` if the plan allows no fast path.
    separators: Option<Separators>,
    pub cells: CellTable,
}

impl<'a> Splitter<'a> {
    pub fn new(plan: &'a ReadPlan, block: &'a str) -> Self {
        let fields = Slots::of(plan).fields;
        let width = plan.shape.max_fields;
        let has_fast_path = plan.values != Values::OneRow
            && !fields.is_empty()
            && fields.iter().all(|field| field.end <= width);
        let separators = match plan.dialect.delimiter {
            Delimiter::Byte(byte) if has_fast_path => Some(Separators::new(byte, width)),
            _ => None,
        };
        Self {
            plan,
            block,
            fields,
            separators,
            cells: CellTable::default(),
        }
    }

    /// Replaces its cells with those of the next rows, and tells whether there may be more.
    pub fn split(&mut self, records: &mut Records, remarks: &mut Remarks) -> Result<bool> {
        self.cells.places.clear();
        self.cells.lines.clear();
        while self.cells.lines.len() < CHUNK {
            // After a line with a quote, the next is likely to have one too.
            if remarks.blanks == 0 && !records.is_quoted {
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
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn split_plain_lines(splitter: &mut Splitter, records: &mut Records) {
    let Some(separators) = &mut splitter.separators else {
        return;
    };
    let CellTable { places, lines } = &mut splitter.cells;
    let slots = splitter.fields.len();
    let mut plain = records.plain_lines();
    // It looks ahead only as far as the lines so far justify, since the next may have to go the general way.
    let mut wanted = 1;
    while wanted > 0 {
        let before = plain;
        let taken = separators.take(&mut plain, wanted);
        let offset = (splitter.block.len() - before.rest.len()) as u32;
        let first = places.len();
        places.resize(first + taken * slots, 0..0);
        for (slot, field) in splitter.fields.iter().enumerate() {
            let rows = places[first..].chunks_exact_mut(slots);
            for (row, span) in rows.zip(separators.spans(before.rest, field.clone())) {
                row[slot] = offset + span.start..offset + span.end;
            }
        }
        lines.extend(before.lines + 1..plain.lines + 1);
        if taken < wanted {
            break;
        }
        wanted = (8 * wanted)
            .min(separators.max_lines())
            .min(CHUNK - lines.len());
    }
    records.resume(plain);
}
