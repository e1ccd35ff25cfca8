//! The rows of a frame. Numbers and times that it holds as such take the fast path; all else is read as text.

use super::batch::{Batch, key_of_index};
use super::convert::Converter;
use super::skipped::Reason;
use super::split::{CellTable, Slots};
use crate::data::frame::{Cells, Frame, MISSING, time_of, write_rows};
use crate::data::plan::{Key, ReadPlan};
use crate::error::Result;
use crate::parallel;
use std::ops::Range;

/// Each slice costs a call to the host.
const SLICE: usize = 1 << 16;

/// Converts slices of a frame on all cores, and gives their batches to `take` in order.
pub fn read_frame(
    frame: &dyn Frame,
    plan: &ReadPlan,
    take: impl FnMut(Batch) -> Result<()>,
) -> Result<()> {
    each_slice(
        frame,
        plan,
        |rows, fields| {
            let mut batch = Batch::default();
            batch.remarks.failure = convert(plan, rows, fields, &mut batch).err();
            batch
        },
        take,
    )
}

/// Gives `convert` the rows of each slice and the cells of each field in use, and gives its results to `take` in order.
pub fn each_slice<T: Send>(
    frame: &dyn Frame,
    plan: &ReadPlan,
    convert: impl Fn(Range<usize>, Vec<Vec<Cells>>) -> T + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let slots = Slots::of(plan);
    let mut starts = (0..frame.rows()).step_by(SLICE);
    let fetch = |_: &mut ()| {
        let Some(start) = starts.next() else {
            return Ok(None);
        };
        let rows = start..frame.rows().min(start + SLICE);
        let mut fields = Vec::new();
        for field in &slots.fields {
            fields.push(
                field
                    .clone()
                    .map(|column| frame.cells(column, rows.clone()))
                    .collect::<Result<Vec<_>>>()?,
            );
        }
        Ok(Some((rows, fields)))
    };
    parallel::streamed(
        &mut (),
        fetch,
        |(rows, fields)| convert(rows, fields),
        |(), converted| take(converted),
    )
}

fn convert(
    plan: &ReadPlan,
    rows: Range<usize>,
    mut fields: Vec<Vec<Cells>>,
    batch: &mut Batch,
) -> Result<()> {
    let mut converter = Converter::new(plan);
    let first_line = rows.start as u64 + 1;
    let numbers = converter
        .slots
        .values
        .clone()
        .next()
        .filter(|_| plan.width() == 1);
    let numbers = numbers.and_then(|slot| take_numbers(&mut fields[slot]));
    let keys = converter
        .slots
        .key
        .filter(|_| plan.end.is_none())
        .and_then(|slot| take_keys(&mut fields[slot], &plan.key));

    let mut cells = CellTable {
        places: Vec::new(),
        lines: (first_line..first_line + rows.len() as u64).collect(),
    };
    let block = write_cells(&fields, &mut cells)?;
    if let Some(slot) = converter.slots.label {
        let is_first = batch.values.is_empty();
        converter.find_summaries(converter.column(&cells, slot, &block), is_first, batch);
        converter.drop_rows(&mut cells);
    }
    match (keys, converter.slots.key) {
        (Some(keys), _) => {
            add_keys(&keys, first_line, &cells.lines, &mut converter, batch)?;
            converter.drop_rows(&mut cells);
            batch.lines.extend_from_slice(&cells.lines);
        }
        (None, Some(slot)) => converter.convert_keys(&mut cells, slot, &block, batch)?,
        (None, None) => {}
    }
    converter.convert_groups(&cells, &block, batch)?;
    let Some(mut numbers) = numbers else {
        return converter.convert_values(&cells, &block, batch);
    };
    if cells.lines.len() < rows.len() {
        numbers = cells
            .lines
            .iter()
            .map(|line| numbers[(line - first_line) as usize])
            .collect();
    }
    plan.spelling.missing.blank_out(&mut numbers);
    batch.values = numbers;
    Ok(())
}

/// Takes a field's cells away if they are numbers already.
pub fn take_numbers(field: &mut Vec<Cells>) -> Option<Vec<f64>> {
    match field.pop_if(|cells| matches!(cells, Cells::Floats(_) | Cells::Integers(_)))? {
        Cells::Integers(integers) => Some(
            integers
                .iter()
                .map(|&integer| {
                    if integer == MISSING {
                        f64::NAN
                    } else {
                        integer as f64
                    }
                })
                .collect(),
        ),
        Cells::Floats(floats) => Some(floats),
        _ => None,
    }
}

/// Takes a field's cells away if they are keys already.
fn take_keys(field: &mut Vec<Cells>, key: &Key) -> Option<Cells> {
    let is_ready = match (&field[..], key) {
        ([Cells::Times(..)], Key::Time(_)) => true,
        ([Cells::Integers(integers)], Key::Index(_)) => {
            integers.iter().all(|&index| index >= 0 || index == MISSING)
        }
        _ => false,
    };
    field.pop_if(|_| is_ready)
}

/// Writes the fields that are left as text, and fills in the places of their cells.
pub fn write_cells(fields: &[Vec<Cells>], cells: &mut CellTable) -> Result<String> {
    let mut block = String::new();
    let rows = cells.lines.len();
    for (slot, columns) in fields
        .iter()
        .enumerate()
        .filter(|(_, columns)| !columns.is_empty())
    {
        cells.places.resize(rows * fields.len(), 0..0);
        for (row, places) in write_rows(columns, rows, &mut block)?
            .chunks(columns.len())
            .enumerate()
        {
            cells.places[row * fields.len() + slot] =
                places[0].start as u32..places[places.len() - 1].end as u32;
        }
    }
    Ok(block)
}

fn add_keys(
    keys: &Cells,
    first_line: u64,
    lines: &[u64],
    converter: &mut Converter,
    batch: &mut Batch,
) -> Result<()> {
    let (Cells::Integers(all) | Cells::Times(all, _)) = keys else {
        return Ok(());
    };
    let is_utc = matches!(keys, Cells::Times(_, Some(_)));
    batch.keys.reserve(lines.len());
    for (row, &line) in lines.iter().enumerate() {
        match all[(line - first_line) as usize] {
            MISSING => {
                batch.remarks.skipped.add(Reason::NoKey, line, "");
                converter.dropped.push(row);
            }
            index if converter.times.is_none() => batch.keys.push(key_of_index(index as u64)),
            time => batch.keys.push(
                time_of(time, is_utc)
                    .map_err(|error| error.at(line))?
                    .microseconds,
            ),
        }
    }
    if let Some(times) = &converter.times {
        times.locate_frame(&keys.zone()?, is_utc, batch);
    }
    Ok(())
}
