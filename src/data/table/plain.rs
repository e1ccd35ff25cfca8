//! Values and their times, for as long as their lines are plain. Only the fields in use are touched.

use super::block::{Giveaways, Rows, may_be_a_summary};
use crate::data::text::{Records, Spelling, currency_len, short_decimal, trimmed};
use crate::error::Result;
use std::ops::Range;

/// Lines are split and then parsed, so many at a time. In one loop, each line would wait for the one before.
const BATCH: usize = 256;

/// The reader of one block.
pub struct Plain<'a> {
    spelling: &'a Spelling,
    column: usize,
    times: Option<Range<usize>>,
    giveaways: Giveaways,
    /// Of each field of a line.
    ends: Vec<usize>,
    /// Where each value is written in the block.
    values: [Range<u32>; BATCH],
}

impl<'a> Plain<'a> {
    pub fn new(
        spelling: &'a Spelling,
        width: usize,
        column: usize,
        times: Option<Range<usize>>,
        giveaways: Giveaways,
    ) -> Self {
        Self { spelling, column, times, giveaways, ends: vec![0; width], values: [const { 0..0 }; BATCH] }
    }
}

/// Reads what the general reader would, and stops before any line that needs more thought.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub fn read(plain: &mut Plain, records: &mut Records, block: &str, rows: &mut Rows) -> Result<()> {
    // The last byte of a currency sign tells which it is.
    let (spelling, mut sign) = (plain.spelling, 0);
    loop {
        let first_line = records.lines() + 1;
        let count = split(plain, records, block, rows);
        let mut mark = spelling.plain_mark(&rows.usage);
        for (field, line) in plain.values[..count].iter().zip(first_line..) {
            let (start, end) = (field.start as usize, field.end as usize);
            // Programs write floats with 17 digits.
            let mut number = match end - start > 9 && mark == Some(b'.') {
                true => fast_float2::parse(&block.as_bytes()[start..end]).ok().filter(|value: &f64| value.is_finite()),
                false => short(block, start..end, mark),
            };
            if number.is_none()
                && let len @ 1.. = currency_len(&block.as_bytes()[start..end])
            {
                if std::mem::replace(&mut sign, block.as_bytes()[start + len - 1]) != sign {
                    rows.usage.see_unit(&block[start..start + len]);
                }
                number = short(block, start + len..end, mark);
            }
            if let Some(value) = number {
                rows.values.push(value);
                continue;
            }
            let value = spelling.value(trimmed(&block[start..end]), line, &mut rows.usage);
            rows.values.push(value.map_err(|error| error.at(line))?);
            mark = spelling.plain_mark(&rows.usage);
        }
        if count < BATCH {
            return Ok(());
        }
    }
}

#[inline(always)]
fn short(block: &str, field: Range<usize>, mark: Option<u8>) -> Option<f64> {
    short_decimal(block.as_bytes()[field.start..].first_chunk()?, field.end - field.start, mark?)
}

/// Tells how many lines it took.
#[inline(always)]
fn split(plain: &mut Plain, records: &mut Records, block: &str, rows: &mut Rows) -> usize {
    let Some(mut lines) = records.plain_lines() else { return 0 };
    let (column, giveaways, ends) = (plain.column, plain.giveaways, &mut plain.ends[..]);
    let times = plain.times.as_ref().map(|times| [times.start, times.end - 1]);
    let (Giveaways { key, label }, mut count) = (giveaways, 0);
    while count < BATCH
        && let Some(len) = lines.split(ends)
    {
        let (line, offset) = (lines.rest, block.len() - lines.rest.len());
        let (from, to) = (start(ends, column), ends[column]);
        let to = to - usize::from(to > from && line[to - 1] == b'\r');
        // If the field is blank, the whole row may be.
        let is_filled = to > from && (line[from].is_ascii_graphic() || line[to - 1].is_ascii_graphic());
        let may_sum_up = label.is_some_and(|label| may_be_a_summary(&line[start(ends, label)..]))
            || key.is_some_and(|key| !line[start(ends, key)].is_ascii_digit());
        if !is_filled || (may_sum_up && is_refused(&block[offset..], ends, lines.lines + 1, giveaways, rows)) {
            break;
        }
        if let Some(columns) = times {
            rows.push_time(fields(&block[offset..], ends, columns).unwrap_or(&block[..0]), block);
        }
        plain.values[count] = (offset + from) as u32..(offset + to) as u32;
        count += 1;
        lines.skip(len);
    }
    records.resume(lines);
    count
}

/// Apart from the loop, which would otherwise save its vectors for this call on every line.
#[cold]
#[inline(never)]
fn is_refused(line: &str, ends: &[usize], number: u64, giveaways: Giveaways, rows: &mut Rows) -> bool {
    rows.check_for_a_summary(giveaways, |column| fields(line, ends, [column; 2]), number).is_err()
}

#[inline(always)]
fn start(ends: &[usize], column: usize) -> usize {
    ends.get(column.wrapping_sub(1)).map_or(0, |end| end + 1)
}

#[inline(always)]
fn fields<'a>(line: &'a str, ends: &[usize], [first, last]: [usize; 2]) -> Option<&'a str> {
    Some(trimmed(line.get(start(ends, first)..*ends.get(last)?)?))
}
