//! The rows of a table of points. Each of its columns becomes a batch of its own, whose times are values too.

use super::batch::Batch;
use super::column::Column;
use super::convert::{Converter, read_numbers};
use super::of_frame::{each_slice, take_numbers, write_cells};
use super::skipped::Reason;
use super::split::{CellTable, Splitter};
use super::times::TimeReader;
use crate::data::frame::{Cells, Frame, MISSING, time_of};
use crate::data::plan::{CoordinateField, ReadPlan, TimeField};
use crate::data::sniff::reading;
use crate::data::text::{Missing, Reading, Records, Text, is_summary};
use crate::error::Result;
use std::ops::Range;

/// Some consecutive rows of a table of points.
pub struct CoordinateBlock {
    /// What concerns whole rows. It has their lines only if they are boxes, which a message may have to name.
    pub rows: Batch,
    /// The values of each coordinate. A time is its microseconds in UTC.
    pub columns: Vec<Batch>,
}

/// Parses the blocks of a text on all cores, and gives them to `take` in order.
pub fn read_text_coordinates(
    mut text: Text,
    plan: &ReadPlan,
    mut take: impl FnMut(CoordinateBlock) -> Result<()>,
) -> Result<()> {
    text.skip(&plan.above)?;
    text.parse(
        plan.dialect,
        |records| {
            let mut block = CoordinateBlock::new(plan);
            block.rows.remarks.failure = block.add_records(plan, records).err();
            block
                .rows
                .remarks
                .skipped
                .add_many(Reason::Comment, records.comments);
            Ok(block)
        },
        |mut block, lines_before| {
            block.rows.count_lines_after(lines_before);
            block
                .columns
                .iter_mut()
                .for_each(|column| column.count_lines_after(lines_before));
            take(block)
        },
    )
}

/// Converts slices of a frame on all cores, and gives them to `take` in order.
pub fn read_frame_coordinates(
    frame: &dyn Frame,
    plan: &ReadPlan,
    take: impl FnMut(CoordinateBlock) -> Result<()>,
) -> Result<()> {
    each_slice(
        frame,
        plan,
        |rows, fields| {
            let mut block = CoordinateBlock::new(plan);
            block.rows.remarks.failure = block.add_slice(plan, rows, fields).err();
            block
        },
        take,
    )
}

impl CoordinateBlock {
    fn new(plan: &ReadPlan) -> Self {
        Self {
            rows: Batch::default(),
            columns: plan
                .coordinates()
                .iter()
                .map(|_| Batch::default())
                .collect(),
        }
    }

    fn add_records(&mut self, plan: &ReadPlan, records: &mut Records) -> Result<()> {
        let text = records.rest();
        self.columns
            .iter_mut()
            .for_each(|column| column.reserve_for(plan, text));
        let mut splitter = Splitter::new(plan, text);
        let mut converter = Converter::new(plan);
        loop {
            let has_more = splitter.split(records, &mut self.rows.remarks);
            self.drop_summaries(&mut converter, &mut splitter.cells, text);
            for (position, slot) in converter.slots.values.clone().enumerate() {
                let cells = converter.column(&splitter.cells, slot, text);
                add_texts(
                    cells,
                    &plan.coordinates()[position],
                    &mut self.columns[position],
                )?;
            }
            if !has_more? {
                return Ok(());
            }
        }
    }

    fn add_slice(
        &mut self,
        plan: &ReadPlan,
        rows: Range<usize>,
        mut fields: Vec<Vec<Cells>>,
    ) -> Result<()> {
        let mut converter = Converter::new(plan);
        let mut typed = Vec::new();
        for (coordinate, slot) in plan
            .coordinates()
            .iter()
            .zip(converter.slots.values.clone())
        {
            typed.push(take_typed(&mut fields[slot], coordinate)?);
        }
        let first_line = rows.start as u64 + 1;
        let mut cells = CellTable {
            places: Vec::new(),
            lines: (first_line..first_line + rows.len() as u64).collect(),
        };
        let text = write_cells(&fields, &mut cells)?;
        self.drop_summaries(&mut converter, &mut cells, &text);
        for ((position, slot), values) in converter.slots.values.clone().enumerate().zip(typed) {
            let column = &mut self.columns[position];
            match values {
                Some(values) => {
                    column.values = cells
                        .lines
                        .iter()
                        .map(|line| values[(line - first_line) as usize])
                        .collect()
                }
                None => add_texts(
                    converter.column(&cells, slot, &text),
                    &plan.coordinates()[position],
                    column,
                )?,
            }
        }
        Ok(())
    }

    fn drop_summaries(&mut self, converter: &mut Converter, cells: &mut CellTable, text: &str) {
        if let Some(slot) = converter.slots.label {
            let is_first = self.columns[0].values.is_empty();
            converter.find_summaries(
                converter.column(cells, slot, text),
                is_first,
                &mut self.rows,
            );
            converter.drop_rows(cells);
        }
        if self.columns.len() > 2 {
            self.rows.lines.extend_from_slice(&cells.lines);
        }
    }
}

/// Takes a field's cells away as values, if the frame holds them as numbers or times already.
fn take_typed(field: &mut Vec<Cells>, coordinate: &CoordinateField) -> Result<Option<Vec<f64>>> {
    let Some(time) = &coordinate.time else {
        let mut numbers = take_numbers(field);
        numbers
            .iter_mut()
            .for_each(|numbers| coordinate.spelling.missing.blank_out(numbers));
        return Ok(numbers);
    };
    let [cells @ Cells::Times(times, zone)] = &field[..] else {
        return Ok(None);
    };
    let mut located = Batch::default();
    for &own in times {
        located.keys.push(if own == MISSING {
            0
        } else {
            time_of(own, false)?.microseconds
        });
    }
    TimeReader::new(time).locate_frame(&cells.zone()?, zone.is_some(), &mut located);
    let values = times
        .iter()
        .zip(located.keys)
        .map(|(&own, key)| if own == MISSING { f64::NAN } else { key as f64 })
        .collect();
    field.clear();
    Ok(Some(values))
}

fn add_texts(cells: Column, coordinate: &CoordinateField, batch: &mut Batch) -> Result<()> {
    let start = batch.values.len();
    if let Some(time) = &coordinate.time {
        add_times(cells, time, &coordinate.spelling.missing, batch)?;
        let values = batch.keys[start..]
            .iter()
            .map(|&key| if key == MISSING { f64::NAN } else { key as f64 });
        batch.values.extend(values);
        return Ok(());
    }
    batch.values.resize(start + cells.lines.len(), 0.0);
    let values = &mut batch.values[start..];
    read_numbers(
        cells,
        &coordinate.spelling,
        values,
        1,
        &mut batch.remarks.usage,
    )?;
    coordinate.spelling.missing.blank_out(values);
    Ok(())
}

fn add_times(cells: Column, time: &TimeField, missing: &Missing, batch: &mut Batch) -> Result<()> {
    let mut reader = TimeReader::new(time);
    let mut row = 0;
    while row < cells.lines.len() {
        let text = cells.text(row);
        match reader.read(cells, row, &mut batch.remarks) {
            Ok(time) if !missing.has_text(text) => {
                batch.keys.push(time.key);
                reader.accept(time.offset, batch);
            }
            Err(error)
                if reading(text) != Reading::Missing
                    && !is_summary(text)
                    && !missing.has_text(text) =>
            {
                return Err(error.at(cells.lines[row]));
            }
            _ => {
                batch.keys.push(MISSING);
                batch.offsets.push(0);
            }
        }
        row = reader.read_same_day(cells, row + 1, batch);
    }
    Ok(())
}
