//! Rows that have been parsed, column by column.

use super::column::Suspect;
use super::skipped::Skipped;
use crate::data::plan::{Key, ReadPlan};
use crate::data::text::Usage;
use crate::error::Error;
use memchr::memchr_iter;

/// Each vector has an item for each row, or is empty if the plan has no such column.
#[derive(Default)]
pub struct Batch {
    /// A row of a plan with `--across` has several. NaN is missing.
    pub values: Vec<f64>,
    /// Microseconds in UTC or, for indices and addresses, [`key_of_index`].
    pub keys: Vec<i64>,
    /// How many seconds each time's clock is ahead of UTC.
    pub offsets: Vec<i32>,
    pub ends: Vec<End>,
    /// The number of the row's panel, or a hash of the columns that tell series apart.
    pub groups: Vec<u64>,
    /// The line of each row. It is kept only for rows with a key, which a later message may have to name.
    pub lines: Vec<u64>,
    pub remarks: Remarks,
}

/// The last key of a row's range, with its offset if it is a time.
#[derive(Clone, Copy)]
pub struct End {
    pub key: i64,
    pub offset: i32,
}

/// All that a batch holds besides its columns.
#[derive(Default)]
pub struct Remarks {
    /// Lone addresses that count once, which are by far the commonest. They are in no column.
    pub addresses: Vec<u32>,
    /// The names of the panels that its `groups` stand for.
    pub panels: Vec<String>,
    /// Missing values at the end that count only if a value follows.
    pub blanks: usize,
    pub skipped: Skipped,
    pub usage: Usage,
    /// The labels of its first and last rows, if those might be totals.
    pub first_suspect: Option<Suspect>,
    pub last_suspect: Option<Suspect>,
    /// The first row with an unknown word for its key. It is an error unless only such rows follow.
    pub footer: Option<Suspect>,
    /// What became of each of the plan's other formats of times.
    pub rivals: Vec<Rival>,
    /// The first time without an offset, and the first with one.
    pub bare_time: Option<Suspect>,
    pub offset_time: Option<Suspect>,
    /// The rows whose clock the zone shows twice, each with the offset of the second time.
    pub folds: Vec<(usize, i32)>,
    /// What ended the batch early.
    pub failure: Option<Error>,
}

/// What the rows have shown about another format of times, which read the first of them too.
#[derive(Clone, Default)]
pub struct Rival {
    pub has_failed: bool,
    /// The first time that it reads differently, or that only it reads.
    pub difference: Option<Suspect>,
    /// Whether it reads a time that the plan's own format does not.
    pub has_won: bool,
}

/// An index as a key. Keys are signed, and sort as their indices do.
pub fn key_of_index(index: u64) -> i64 {
    (index ^ (1 << 63)) as i64
}

pub fn index_of_key(key: i64) -> u64 {
    key as u64 ^ (1 << 63)
}

impl Batch {
    /// Makes room for the rows of a block. Growing by doubling would copy them several times.
    pub(super) fn reserve_for(&mut self, plan: &ReadPlan, block: &str) {
        let rows = 16 + memchr_iter(b'\n', &block.as_bytes()[..block.len() / 16]).count() * 18;
        self.values.reserve(rows);
        if plan.key != Key::Position {
            self.keys.reserve(rows);
            self.offsets.reserve(rows);
            self.lines.reserve(rows);
        }
    }

    /// Turns lines that count from the start of its block into lines of the file.
    pub(super) fn count_lines_after(&mut self, lines: u64) {
        self.lines.iter_mut().for_each(|line| *line += lines);
        let remarks = &mut self.remarks;
        let suspects = [
            &mut remarks.first_suspect,
            &mut remarks.last_suspect,
            &mut remarks.footer,
            &mut remarks.bare_time,
            &mut remarks.offset_time,
        ];
        let differences = remarks.rivals.iter_mut().map(|rival| &mut rival.difference);
        for suspect in suspects
            .into_iter()
            .chain(differences)
            .chain(remarks.skipped.firsts_mut())
            .flatten()
        {
            suspect.line += lines;
        }
        remarks.usage.count_lines_after(lines);
        remarks.failure = remarks.failure.take().map(|error| error.after(lines));
    }

    /// Adds the columns of a later batch.
    pub fn append(&mut self, later: &Self) {
        self.values.extend_from_slice(&later.values);
        self.keys.extend_from_slice(&later.keys);
        self.offsets.extend_from_slice(&later.offsets);
        self.ends.extend_from_slice(&later.ends);
        self.groups.extend_from_slice(&later.groups);
        self.lines.extend_from_slice(&later.lines);
    }
}
