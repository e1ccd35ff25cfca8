//! The colours of points and of their chunks.

use crate::drawing::Shade;
use crate::style::Style;
use crate::style::look::{self, Shades};

/// How many colours the chunks cycle through. It is odd, so that neighbours on a curve seldom get the same.
const CYCLE: usize = 7;

/// What a query does with a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Skipped,
    Read,
    Matched,
}

impl Fate {
    pub const ALL: [Self; 3] = [Self::Skipped, Self::Read, Self::Matched];
}

#[derive(Clone)]
pub struct PointColors {
    pub skipped: Shade,
    pub read: Shade,
    pub matched: Shade,
    pub query: Shade,
    /// For the number of rows in a cell, where there is no query.
    pub density: Shades,
    chunks: Shades,
}

impl PointColors {
    pub fn new(style: &Style) -> Self {
        let matched = look::highlight(style, look::accent(style));
        Self {
            skipped: Shade::hex(0xb4bcc6, 0x56606c),
            read: style
                .color
                .as_ref()
                .map_or(look::BLUE, |colors| colors.0.at(0.0).into()),
            matched,
            query: style
                .accent
                .map_or(Shade::hex(0xa33d00, 0xffc79e), Shade::from),
            density: Shades::chosen(
                style,
                &[0xd3e5f4, 0x7fb2e0, 0x4a6fc8, 0x4d2490, 0x220018],
                &[0x26364f, 0x3a7fb8, 0x35bd9c, 0xb9e35a, 0xfffbc2],
            )
            .with_range(),
            chunks: Shades::distinct(style),
        }
    }

    pub fn of_fate(&self, fate: Fate) -> Shade {
        match fate {
            Fate::Skipped => self.skipped,
            Fate::Read => self.read,
            Fate::Matched => self.matched,
        }
    }

    /// The colour of a cell of rows with one fate, from the sparsest at 0 to the densest at 1.
    pub fn of_cell(&self, fate: Fate, density: f64) -> Shade {
        let full = self.of_fate(fate);
        if density < 0.75 {
            // A lone row that matches is what a reader looks for.
            let least = if fate == Fate::Matched { 0.7 } else { 0.35 };
            return look::mixed(
                look::BACKGROUND,
                full,
                least + (1.0 - least) * density / 0.75,
            );
        }
        look::mixed(full, look::TEXT, 1.4 * (density - 0.75))
    }

    /// The colours that chunks take in turn.
    pub fn cycle(&self) -> Vec<Shade> {
        let count = self
            .chunks
            .listed()
            .filter(|&listed| listed < 2 * CYCLE)
            .unwrap_or(CYCLE);
        (0..count)
            .map(|number| self.chunks.nth(number, count))
            .collect()
    }
}
