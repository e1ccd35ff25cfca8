//! The lines that are left out. Each reason is counted, and told.

use super::column::Suspect;
use crate::diagnostic::{Message, Note, message};
use crate::spelling::quoted;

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

impl Reason {
    const ALL: [Self; 7] = [
        Self::Comment,
        Self::Empty,
        Self::Ipv6,
        Self::NoAddress,
        Self::NoKey,
        Self::Summary,
        Self::Torn,
    ];

    /// Names so many lines that are left out for this reason.
    fn describe(self, count: u64) -> Message {
        let lines = Message::count(count, "line");
        let rows = Message::count(count, "row");
        match self {
            Self::Comment => Message::count(count, "comment line"),
            Self::Empty => message!("{rows} of empty cells", rows),
            Self::Ipv6 => Message::count(count, "IPv6 line"),
            Self::NoAddress => message!("{lines} with no address", lines),
            Self::NoKey => message!("{rows} with no time or index", rows),
            Self::Summary => message!("{rows} of totals or statistics", rows),
            Self::Torn => message!("{lines} with too few or too many fields", lines),
        }
    }
}

#[derive(Default)]
pub struct Skipped {
    counts: [u64; Reason::ALL.len()],
    /// The first of each reason that costs data. Comments and empty rows have none.
    firsts: [Option<Suspect>; Reason::ALL.len()],
}

impl Skipped {
    pub fn add(&mut self, reason: Reason, line: u64, text: &str) {
        self.add_many(reason, 1);
        self.firsts[reason as usize].get_or_insert_with(|| Suspect {
            line,
            text: text.trim_end().into(),
        });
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
        for reason in Reason::ALL {
            let count = self.count(reason);
            let what = reason.describe(count);
            if let Some(Suspect { line, text }) = &self.firsts[reason as usize] {
                let mut first = message!("line {line}", line);
                if !text.is_empty() {
                    first = first.then(Message::verbatim(format!(", {}", quoted(text))));
                }
                if count > 1 {
                    first = message!("the first is {first}", first);
                }
                notes.push(Note::warning(message!(
                    "left out {what}: {first}",
                    what,
                    first
                )));
            } else if count > 0 {
                notes.push(Note::new(message!("skipped {what}", what)));
            }
        }
        notes
    }
}
