//! Which optional parts a plot has measured on.

use crate::style::{Part, Settings};

/// The most dots, numbers or steps that one part draws.
pub const MAX_PART_ITEMS: u128 = 100_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Parts {
    shown: u32,
    too_many: u32,
}

impl Parts {
    /// Adds each part that is asked for, or shown by default and not hidden.
    pub fn choose<const N: usize>(
        self,
        settings: &Settings,
        by_default: [(Part, bool); N],
    ) -> Self {
        let chosen = by_default
            .into_iter()
            .filter(|&(part, by_default)| settings.shows(part, by_default));
        chosen.fold(self, |parts, (part, _)| parts.with(part))
    }

    pub fn with(self, part: Part) -> Self {
        Self {
            shown: self.shown | bit(part),
            ..self
        }
    }

    /// Leaves these out if they would have too many marks.
    pub fn limited<const N: usize>(self, parts: [Part; N], marks: u128) -> Self {
        let dropped = parts
            .into_iter()
            .filter(|_| marks > MAX_PART_ITEMS)
            .map(bit)
            .sum::<u32>()
            & self.shown;
        Self {
            shown: self.shown & !dropped,
            too_many: self.too_many | dropped,
        }
    }

    pub fn has(self, part: Part) -> bool {
        self.shown & bit(part) != 0
    }

    pub fn has_all(self, other: Self) -> bool {
        other.shown & !self.shown == 0
    }

    pub fn has_too_many(self, part: Part) -> bool {
        self.too_many & bit(part) != 0
    }
}

fn bit(part: Part) -> u32 {
    1 << part as u32
}
