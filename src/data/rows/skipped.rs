//! The lines that are left out. Each reason is counted, and told.

use super::column::Suspect;
use crate::error::Note;
use crate::spelling::{counted, quoted};

#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    Comment,
    Empty,
    Ipv6,
    NoAddress,
    NoKey,
    Summary,
    Torn,
}

/// In the order of [`Reason`]: the noun to count, and the words after it.
const WORDS: [(&str, &str); 7] = [
    ("comment line", ""),
    ("row", " of empty cells"),
    ("IPv6 line", ""),
    ("line", " with no address"),
    ("row", " with no time or index"),
    ("row", " of totals or statistics"),
    ("line", " with too few or too many fields"),
];

#[derive(Default)]
pub struct Skipped {
    counts: [u64; WORDS.len()],
    /// The first of each reason that costs data. Comments and empty rows have none.
    firsts: [Option<Suspect>; WORDS.len()],
}

impl Skipped {
    pub fn add(&mut self, reason: Reason, line: u64, text: &str) {
        self.add_many(reason, 1);
        self.firsts[reason as usize].get_or_insert_with(|| Suspect { line, text: text.into() });
    }

    pub fn add_many(&mut self, reason: Reason, count: u64) {
        self.counts[reason as usize] += count;
    }

    pub fn count(&self, reason: Reason) -> u64 {
        self.counts[reason as usize]
    }

    pub(super) fn firsts_mut(&mut self) -> impl Iterator<Item = &mut Option<Suspect>> {
        self.firsts.iter_mut()
    }

    pub fn join(&mut self, later: Self) {
        for (reason, first) in later.firsts.into_iter().enumerate() {
            self.counts[reason] += later.counts[reason];
            self.firsts[reason] = self.firsts[reason].take().or(first);
        }
    }

    pub fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        for ((&count, first), (noun, which)) in self.counts.iter().zip(&self.firsts).zip(WORDS) {
            let what = counted(count, noun) + which;
            if let Some(Suspect { line, text }) = first {
                let lead = if count > 1 { "the first is " } else { "" };
                let text = if text.is_empty() { String::new() } else { format!(", {}", quoted(text)) };
                notes.push(Note::warning(format!("left out {what}: {lead}line {line}{text}")));
            } else if count > 0 {
                notes.push(Note::new(format!("skipped {what}")));
            }
        }
        notes
    }
}
