//! The fast path for lines that have no quote and cannot be comments, as most lines are.
//!
//! The separators of many lines are listed before any line is checked. Going line by line, the search for each would
//! wait for the end of the one before.

use super::number::currency_len;
use crate::bitmask::{Positions, bitmask};
use std::ops::Range;

/// The bytes that are searched at once.
const STRIDE: usize = 64;
/// At most this many fields are listed at a time, or one line's, so that the lists stay in cache.
const MAX_FIELDS: usize = 4096;

/// A place at the start of a line.
#[derive(Clone, Copy)]
pub struct PlainLines<'a> {
    pub rest: &'a [u8],
    /// How many lines are behind.
    pub lines: u64,
}

impl PlainLines<'_> {
    /// Passes over one line of this many bytes, with its end.
    #[inline(always)]
    pub fn skip(&mut self, len: usize) {
        self.rest = &self.rest[len + 1..];
        self.lines += 1;
    }
}

/// Where the fields of some plain lines end, counted from the start of the first line.
pub struct Separators {
    delimiter: u8,
    /// The fields in a line.
    width: usize,
    /// The first entry stands for the end of the line before.
    field_ends: Positions,
    line_ends: Positions,
}

impl Separators {
    pub fn new(delimiter: u8, width: usize) -> Self {
        Self {
            delimiter,
            width,
            field_ends: Positions::default(),
            line_ends: Positions::default(),
        }
    }

    /// The most lines to take at once.
    pub fn max_lines(&self) -> usize {
        MAX_FIELDS.div_ceil(self.width)
    }

    /// Takes up to `wanted` lines, for as long as they are plain and have the right number of fields. Returns how many.
    #[inline(always)]
    pub fn take(&mut self, lines: &mut PlainLines, wanted: usize) -> usize {
        self.search(lines.rest, wanted * self.width);
        let rows = self.field_ends.list()[1..].chunks_exact(self.width);
        let mut start = 0;
        let mut taken = 0;
        for (row, &end) in rows.zip(self.line_ends.list()).take(wanted) {
            if row.last() != Some(&end) || !starts_plainly(&lines.rest[start..]) {
                break;
            }
            start = end as usize + 1;
            taken += 1;
        }
        lines.rest = &lines.rest[start..];
        lines.lines += taken as u64;
        taken
    }

    /// Where some neighbouring fields lie in each line that was last taken from `text`. The caller must stop after those lines.
    #[inline(always)]
    pub fn spans(&self, text: &[u8], fields: Range<usize>) -> impl Iterator<Item = Range<u32>> {
        let befores = self.field_ends.list().chunks_exact(self.width);
        let ends = self.field_ends.list()[1..].chunks_exact(self.width);
        let is_last = fields.end == self.width;
        befores.zip(ends).map(move |(befores, ends)| {
            let end = ends[fields.end - 1];
            let has_return = is_last && text[..end as usize].ends_with(b"\r");
            befores[fields.start].wrapping_add(1)..end - u32::from(has_return)
        })
    }

    /// Lists the separators before the first quote, until it has at least so many.
    #[inline(always)]
    fn search(&mut self, text: &[u8], count: usize) {
        self.field_ends.reset(count.min(text.len()));
        self.line_ends.reset(count.min(text.len()));
        self.field_ends.push(u32::MAX);
        for (number, bytes) in text.as_chunks().0.iter().enumerate() {
            let quotes = mask(bytes, b'"');
            let before_quotes = !quotes & quotes.wrapping_sub(1);
            let line_ends = mask(bytes, b'\n') & before_quotes;
            let delimiters = mask(bytes, self.delimiter) & before_quotes;
            let start = (number * STRIDE) as u32;
            self.line_ends.add::<4>(start, line_ends);
            self.field_ends.add::<8>(start, line_ends | delimiters);
            if quotes != 0 || self.field_ends.list().len() > count {
                break;
            }
        }
    }
}

/// Whether a line is neither blank nor a comment, by its first character.
#[inline(always)]
fn starts_plainly(line: &[u8]) -> bool {
    // A table takes one load, where the comparisons would take a sixth of the time of splitting.
    static IS_PLAIN: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0;
        while byte < table.len() {
            // The last are the first bytes of Hangul and of Chinese characters.
            table[byte] =
                matches!(byte as u8, b'0'..=b'9' | b'-' | b'A'..=b'Z' | b'a'..=b'z' | 0xe4..=0xed);
            byte += 1;
        }
        table
    };
    IS_PLAIN[usize::from(line[0])] || currency_len(line) > 0
}

/// A bit for each byte that is the one wanted.
#[inline(always)]
fn mask(bytes: &[u8; STRIDE], wanted: u8) -> u64 {
    bitmask(|place| bytes[place] == wanted)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::cases;
    use proptest::prelude::*;

    const LINE: &str = "[a-z0-9가]{1,70}(,[a-z0-9 ]{0,9}){2}\r?|1,,|[a#\" ,]{0,5}|a,{0,80}";

    proptest! {
        #![proptest_config(cases(500))]

        #[test]
        fn it_takes_the_lines_and_fields_that_plain_splitting_finds(
            good in prop::collection::vec("[a-z]{1,30},[0-9]{0,3},[0-9]{0,40}\r?|1,,", 0..40),
            others in prop::collection::vec(LINE, 0..8),
            wanted in 1..50usize,
        ) {
            let all = [good, others].concat();
            let text = all.join("\n") + &"\n".repeat(STRIDE);
            let expected: Vec<Vec<&str>> = all
                .iter()
                .take_while(|line| line.starts_with(char::is_alphanumeric) && !line.contains('"'))
                .map(|line| line.trim_end_matches('\r').split(',').collect())
                .take_while(|fields: &Vec<_>| fields.len() == 3)
                .take(wanted)
                .collect();

            let mut lines = PlainLines {
                rest: text.as_bytes(),
                lines: 0,
            };
            let mut separators = Separators::new(b',', 3);
            prop_assert_eq!(separators.take(&mut lines, wanted), expected.len());
            let len: usize = all[..expected.len()].iter().map(|line| line.len() + 1).sum();
            prop_assert_eq!(lines.rest, &text.as_bytes()[len..]);
            for number in 0..3 {
                let spans = separators.spans(text.as_bytes(), number..number + 1);
                for (fields, span) in expected.iter().zip(spans) {
                    prop_assert_eq!(&text[span.start as usize..span.end as usize], fields[number]);
                }
            }
        }
    }
}
