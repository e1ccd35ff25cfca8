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
            let short = |start: usize| short_decimal(block.as_bytes()[start..].first_chunk()?, end - start, mark?);
            let price = || {
                let len = Some(currency_len(&block.as_bytes()[start..end])).filter(|&len| len > 0)?;
                if std::mem::replace(&mut sign, block.as_bytes()[start + len - 1]) != sign {
                    rows.usage.see_unit(&block[start..start + len]);
                }
                short(start + len)
            };
            // Programs write floats with 17 digits.
            let number = match block.as_bytes().get(start..end) {
                Some(long) if long.len() > 9 && mark == Some(b'.') => {
                    fast_float2::parse(long).ok().filter(|value: &f64| value.is_finite())
                }
                _ => short(start),
            };
            if let Some(value) = number.or_else(price) {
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

/// Tells how many lines it took.
#[inline(always)]
fn split(plain: &mut Plain, records: &mut Records, block: &str, rows: &mut Rows) -> usize {
    let Some(mut lines) = records.plain_lines() else { return 0 };
    let &mut Plain { column, ref times, giveaways, ref mut ends, ref mut values, .. } = plain;
    let times = times.as_ref().map(|times| [times.start, times.end - 1]);
    let (Giveaways { key, label }, mut count) = (giveaways, 0);
    while count < BATCH
        && let Some(len) = lines.split(ends)
    {
        let (line, offset) = (lines.rest, block.len() - lines.rest.len());
        let start = |column: usize| ends.get(column.wrapping_sub(1)).map_or(0, |end| end + 1);
        let fields =
            |first: usize, last: usize| Some(trimmed(block.get(offset + start(first)..offset + ends.get(last)?)?));

        let (from, to) = (start(column), ends[column]);
        let to = to - usize::from(to > from && line[to - 1] == b'\r');
        // If the field is blank, the whole row may be.
        let is_filled = to > from && (line[from].is_ascii_graphic() || line[to - 1].is_ascii_graphic());
        let may_sum_up = label.is_some_and(|label| may_be_a_summary(&line[start(label)..]))
            || key.is_some_and(|key| !line[start(key)].is_ascii_digit());
        if !is_filled
            || (may_sum_up
                && rows.check_for_a_summary(giveaways, |column| fields(column, column), lines.lines + 1).is_err())
        {
            break;
        }
        if let Some([first, last]) = times {
            rows.push_time(fields(first, last).unwrap_or(&block[..0]), block);
        }
        values[count] = (offset + from) as u32..(offset + to) as u32;
        count += 1;
        lines.skip(len);
    }
    records.resume(lines);
    count
}
