//! The lines that were not read as the others are. Each kind is counted, and told.

use crate::error::Note;
use crate::spelling::counted;

#[derive(Clone, Copy)]
pub enum Aside {
    Ipv6,
    Bare,
    Comment,
    Empty,
    Unaddressed,
    Unvalued,
    Paired,
    Cut,
}

/// In the order of [`Aside`]: whether it is a warning, and the words around its count.
const WORDS: [(bool, &str, &str, &str); 8] = [
    (false, "skipped", "IPv6 line", ""),
    (false, "skipped", "line", " with no address"),
    (false, "skipped", "comment line", ""),
    (false, "skipped", "row", " of empty cells"),
    (false, "skipped", "row", " with no IPv4 address"),
    (false, "took the value as 1 on", "line", " where the field after the address is not a number"),
    (true, "took only the first of two addresses on", "line", "; if they are ranges, give --last-column 2"),
    (true, "skipped", "line", " that had too little left to read"),
];

#[derive(Clone, Copy, Default)]
pub struct Asides([u64; WORDS.len()]);

impl Asides {
    pub fn of(&mut self, kind: Aside) -> &mut u64 {
        &mut self.0[kind as usize]
    }

    pub fn join(&mut self, more: Self) {
        self.0.iter_mut().zip(more.0).for_each(|(count, more)| *count += more);
    }

    pub fn notes(self) -> impl Iterator<Item = Note> {
        self.0.into_iter().zip(WORDS).filter(|&(count, _)| count > 0).map(|(count, (is_warning, verb, noun, which))| {
            let message = format!("{verb} {}{which}", counted(count, noun));
            if is_warning { Note::warning(message) } else { Note::new(message) }
        })
    }
}
