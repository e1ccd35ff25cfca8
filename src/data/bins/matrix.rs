//! Values that have rows and columns of their own, and keep them.

use super::{Binning, Wrap};
use crate::data::Indices;
use crate::error::{Result, require};
use serde::{Deserialize, Serialize};
use std::num::NonZeroU32;

/// A matrix's *indices* count its values row by row. Its *cells* are squares of `pool` × `pool` values, also row by row.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    pub columns: u64,
    pub pool: u64,
    /// The indices that are drawn.
    window: Indices,
}

impl Matrix {
    /// `None` if the values are to be laid out as one sequence.
    pub fn new(rows: u64, columns: u64, binning: Binning) -> Result<Option<Self>> {
        /// Limits on the cells of a side, and on all of them, where no order is given.
        const MAX_SIDE: u64 = 1 << 16;
        const MAX_CELLS: u64 = 1 << 22;
        let keeps_rows = match binning.wrap {
            Some(Wrap::Cells(cells)) => u64::from(cells.get()) == columns,
            Some(Wrap::Time(_)) => false,
            None => !binning.has_layout,
        };
        if rows < 2 || columns < 2 || !keeps_rows {
            return Ok(None);
        }
        require!(
            rows.max(columns) <= u32::MAX.into(),
            "a matrix is past the limit of 2^32 rows or columns; give `--layout z`"
        );
        let window = binning.indices()?.unwrap_or(Indices::ALL);
        let shown = (window.last / columns)
            .min(rows - 1)
            .saturating_sub(window.first / columns)
            + 1;
        let side = binning.order.map_or(MAX_SIDE, |order| 1 << order);
        let mut pool = shown.max(columns).div_ceil(side);
        while binning.order.is_none() && shown.div_ceil(pool) * columns.div_ceil(pool) > MAX_CELLS {
            pool += 1;
        }
        Ok(Some(Self {
            columns,
            pool,
            window,
        }))
    }

    /// The rows in which its cells lie.
    pub fn wrap(self) -> Option<Wrap> {
        NonZeroU32::new(self.cells_per_row() as u32).map(Wrap::Cells)
    }

    fn cells_per_row(self) -> u64 {
        self.columns.div_ceil(self.pool)
    }

    fn first_row(self) -> u64 {
        self.window.first / self.columns
    }

    /// The cell that holds an index, unless that is outside the window.
    #[inline]
    pub fn cell_of(self, index: u64) -> Option<u64> {
        let row = (index / self.columns).checked_sub(self.first_row())?;
        let cell = row / self.pool * self.cells_per_row() + index % self.columns / self.pool;
        (self.window.first..=self.window.last)
            .contains(&index)
            .then_some(cell)
    }

    /// The cells from that of one index to that of another.
    pub fn cells_of(self, indices: Indices) -> Option<Indices> {
        let first = self.cell_of(indices.first.max(self.window.first))?;
        let last = self.cell_of(indices.last.min(self.window.last))?;
        Some(Indices {
            first: first.min(last),
            last: first.max(last),
        })
    }

    /// The index at the top left of a cell, and the one at its bottom right.
    pub fn corners(self, cell: u64) -> [u64; 2] {
        let row = self.first_row() + cell / self.cells_per_row() * self.pool;
        let column = cell % self.cells_per_row() * self.pool;
        let last_column = (column + self.pool).min(self.columns) - 1;
        [
            row * self.columns + column,
            (row + self.pool - 1) * self.columns + last_column,
        ]
    }
}
