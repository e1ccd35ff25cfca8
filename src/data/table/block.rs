//! What a block of rows comes to.

use super::times::SeenTimes;
use crate::data::Indices;
use crate::data::asides::Asides;
use crate::data::bins::Totals;
use crate::data::text::Usage;
use crate::error::{Error, Result};
use crate::spelling::quoted;
use std::ops::Range;

#[derive(Default)]
pub struct Rows {
    pub values: Vec<f64>,
    /// One for each value, unless rows are placed by position.
    pub ranges: Vec<Indices>,
    /// Lone addresses that count once, which are by far the commonest. The totals do not have them yet.
    pub ones: Vec<u32>,
    /// Where each value's time is written in the block, if times label the rows.
    pub times: Vec<Range<u32>>,
    pub totals: Totals,
    /// Missing values at the end that count only if a value follows.
    pub blanks: u64,
    pub asides: Asides,
    pub usage: Usage,
    pub seen: SeenTimes,
    /// The first row that may be no data, and what there is to say of its line.
    pub odd: Option<(u64, String)>,
    /// What ended the block. Another format of the times may yet read it.
    pub failure: Option<Error>,
}

/// Where a word such as `Total` gives away a row that is not data.
#[derive(Clone, Copy, Default)]
pub struct Giveaways {
    /// A running index or time that is not in use.
    pub key: Option<usize>,
    /// A column of words.
    pub label: Option<usize>,
}

impl Rows {
    /// A value outside the window counts, and is not drawn.
    #[inline(always)]
    pub fn put(&mut self, range: Indices, value: f64, is_in_window: bool) {
        self.totals.add(value, range.last - range.first + 1);
        self.ranges.push(range);
        self.values.push(if is_in_window { value } else { f64::NAN });
    }

    #[inline(always)]
    pub fn put_addresses(&mut self, range: Indices, value: f64) {
        if range.first == range.last && value == 1.0 {
            self.ones.push(range.first as u32)
        } else {
            self.put(range, value, true)
        }
    }

    #[inline(always)]
    pub fn push_time(&mut self, text: &str, block: &str) {
        let start = (text.as_ptr().addr() - block.as_ptr().addr()) as u32;
        self.times.push(start..start + text.len() as u32);
    }

    #[inline(always)]
    pub fn check_for_a_summary<'a>(
        &mut self,
        Giveaways { key, label }: Giveaways,
        field: impl Fn(usize) -> Option<&'a str>,
        line: u64,
    ) -> Result<()> {
        if let Some(word) = key.and_then(&field).filter(|word| is_summary(word)) {
            return Err(Error::input(format!(
                "{} stands where the other rows have a number or a time; remove the line if it is not data",
                quoted(word)
            )));
        } else if let Some(word) = label.and_then(&field).filter(|word| is_summary(word)) {
            let what =
                || format!("is named {}, and was drawn as data; remove it if it sums up the others", quoted(word));
            self.odd.get_or_insert_with(|| (line, what()));
        }
        Ok(())
    }
}

/// By the first letters of a field, and without a branch, since the words of a column cannot be predicted.
#[inline(always)]
pub fn may_be_a_summary(field: &[u8]) -> bool {
    let start = |[a, b, c]: [u8; 3]| u32::from_le_bytes([a, b, c, 0]) | 0x20_2020;
    let is_one = |own| {
        SUMMARIES.iter().fold(false, |is, word| is | (word.as_bytes().first_chunk().copied().map(start) == Some(own)))
    };
    field.first_chunk().is_none_or(|&own| own[0].is_ascii_whitespace() | !own[0].is_ascii() | is_one(start(own)))
}

const SUMMARIES: [&str; 14] = [
    "total",
    "totals",
    "subtotal",
    "grand total",
    "sum",
    "mean",
    "average",
    "summe",
    "gesamt",
    "합계",
    "총계",
    "소계",
    "계",
    "평균",
];

/// Whether a word names a row that sums up the others.
#[inline]
fn is_summary(word: &str) -> bool {
    SUMMARIES.iter().any(|summary| summary.eq_ignore_ascii_case(word.trim_end_matches(':')))
}
