//! The orders that a table can be sorted in, and each row's key in them.

use super::sort::{Key, chunk_of_each, sorted};
use super::table::{PointTable, fraction};
use crate::diagnostic::message;
use crate::geometry::{Cell, Grid, Layout};
use crate::options::keywords;

keywords! {
    /// An order of a table's rows.
    pub enum PointLayout as (message!("a layout")) {
        /// As they are stored.
        Input = "input",
        /// By x, and then by y.
        X = "x",
        /// By y, and then by x.
        Y = "y",
        /// Along the Z curve.
        Z = "z",
        /// Along the Hilbert curve.
        Hilbert = "hilbert",
    }
}

keywords! {
    /// How a coordinate becomes a row or a column of the grid.
    #[derive(Default)]
    pub enum BinRule as (message!("a rule for bins")) {
        /// Each column of the grid is equally wide.
        #[default]
        Linear = "linear",
        /// Each column of the grid holds equally many rows, which helps skewed data.
        Rank = "rank",
    }
}

/// All that decides which rows share a chunk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sorting {
    pub layout: PointLayout,
    /// The grid's order, which is at most 32.
    pub order: u32,
    pub bins: BinRule,
    /// The rows to a chunk.
    pub size: usize,
}

impl Sorting {
    /// The chunk of each row, or `None` if the rows stay as they are stored.
    pub fn chunk_of_each(self, table: &PointTable) -> Option<Vec<u32>> {
        let rows = table.x.len();
        let extent = table.extent();
        let layout = match self.layout {
            PointLayout::Input => return None,
            PointLayout::X => {
                return Some(chunk_of_each(
                    rows,
                    self.size,
                    &ByValue {
                        columns: [&table.x, &table.y],
                        ends: [extent.x0, extent.x1],
                    },
                ));
            }
            PointLayout::Y => {
                return Some(chunk_of_each(
                    rows,
                    self.size,
                    &ByValue {
                        columns: [&table.y, &table.x],
                        ends: [extent.y0, extent.y1],
                    },
                ));
            }
            PointLayout::Z => Layout::Z,
            PointLayout::Hilbert => Layout::Hilbert,
        };
        let grid = Grid::new(self.order, layout).expect("the figure has checked the order");
        if self.bins == BinRule::Rank {
            let cols = rank_bins(&table.x, [extent.x0, extent.x1], self.order, false);
            let lines = rank_bins(&table.y, [extent.y0, extent.y1], self.order, true);
            return Some(chunk_of_each(
                rows,
                self.size,
                &AlongCurve {
                    grid,
                    cell: |row: usize| Cell {
                        row: lines[row],
                        col: cols[row],
                    },
                },
            ));
        }
        let side = grid.side() as f64;
        Some(chunk_of_each(
            rows,
            self.size,
            &AlongCurve {
                grid,
                cell: |row: usize| Cell {
                    row: linear_bin(table.y[row], [extent.y1, extent.y0], side),
                    col: linear_bin(table.x[row], [extent.x0, extent.x1], side),
                },
            },
        ))
    }
}

/// An axis of one value gives NaN, which becomes bin 0.
#[inline(always)]
fn linear_bin(value: f64, [from, to]: [f64; 2], side: f64) -> u32 {
    ((fraction(value, from, to) * side) as u32).min((side - 1.0) as u32)
}

/// Each value's bin by how many values are smaller or, if the bins count `downwards`, larger.
fn rank_bins(values: &[f64], ends: [f64; 2], order: u32, downwards: bool) -> Vec<u32> {
    let count = values.len() as u64;
    let mut bins = vec![0; values.len()];
    let mut rows: Vec<u32> = sorted(
        values.len(),
        &ByValue {
            columns: [values],
            ends,
        },
    )
    .map(|row| row as u32)
    .collect();
    if downwards {
        rows.reverse();
    }
    let mut before = 0u64;
    for equal in rows.chunk_by(|&one, &next| values[one as usize] == values[next as usize]) {
        let bin = ((before << order) / count) as u32;
        equal.iter().for_each(|&row| bins[row as usize] = bin);
        before += equal.len() as u64;
    }
    bins
}

/// Sorts by each column in turn.
struct ByValue<'a, const N: usize> {
    columns: [&'a [f64]; N],
    /// The least and the greatest that the first column may hold.
    ends: [f64; 2],
}

impl<const N: usize> Key for ByValue<'_, N> {
    fn digits(&self) -> usize {
        1 + 2 * N
    }

    #[inline(always)]
    fn digit(&self, row: usize, position: usize) -> u32 {
        // The top bits of floats are nearly all alike, so a fine bin goes before them.
        let Some(half) = position.checked_sub(1) else {
            return linear_bin(self.columns[0][row], self.ends, (1u64 << 32) as f64);
        };
        let bits = self.columns[half / 2][row].to_bits();
        let in_order = if bits >> 63 == 1 {
            !bits
        } else {
            bits | 1 << 63
        };
        (in_order >> (32 - 32 * (half % 2))) as u32
    }
}

/// Sorts by the index of each row's cell.
struct AlongCurve<F> {
    grid: Grid,
    cell: F,
}

impl<F: Fn(usize) -> Cell + Sync> Key for AlongCurve<F> {
    fn digits(&self) -> usize {
        if self.grid.order() > 16 { 2 } else { 1 }
    }

    #[inline(always)]
    fn digit(&self, row: usize, position: usize) -> u32 {
        let index = self.grid.index_of((self.cell)(row));
        let from_the_top = index.unbounded_shl(64 - 2 * self.grid.order());
        (from_the_top >> (32 - 32 * position)) as u32
    }
}
