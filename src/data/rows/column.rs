//! One column of the cells of some rows.

use std::ops::Range;

use crate::data::text::trimmed;

/// Where a cell is written in its block. It may have spaces around it.
pub type Place = Range<u32>;

/// A cell that a message may have to name.
#[derive(Clone)]
pub struct Suspect {
    pub line: u64,
    pub text: String,
}

/// One slot of each row of a table of cells.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub block: &'a str,
    pub places: &'a [Place],
    pub stride: usize,
    pub lines: &'a [u64],
}

impl<'a> Column<'a> {
    #[inline(always)]
    pub fn place(self, row: usize) -> Range<usize> {
        let place = &self.places[row * self.stride];
        place.start as usize..place.end as usize
    }

    /// The bytes from the start of a cell to the end of the block.
    #[inline(always)]
    pub fn bytes_from(self, row: usize) -> &'a [u8] {
        &self.block.as_bytes()[self.place(row).start..]
    }

    #[inline(always)]
    pub fn text(self, row: usize) -> &'a str {
        trimmed(&self.block[self.place(row)])
    }

    pub fn suspect(self, row: usize) -> Suspect {
        Suspect {
            line: self.lines[row],
            text: self.text(row).into(),
        }
    }
}
