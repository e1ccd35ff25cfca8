//! Where each cell goes: along a curve, or in rows of any length.

use super::{Binned, Matrix};

use crate::data::Indices;
use crate::data::text::Step;
use crate::diagnostic::message;
use crate::error::{Error, Result, expected, require};
use crate::geometry::{Cell, CellBox, Grid, Layout};
use std::{num::NonZeroU32, ops::RangeInclusive, str::FromStr};

/// Wrapped rows lie in a grid of this order.
const WRAPPED_ORDER: u32 = 16;

/// The length of a heatmap's rows. Written as a number of cells, or as a time such as `1d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wrap {
    /// So many cells.
    Cells(NonZeroU32),
    /// So much time. Rows start at midnight, on Monday, or on the first of a month, and are placed by their times.
    Time(Step),
}

impl FromStr for Wrap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrap = text
            .trim()
            .parse()
            .map(Self::Cells)
            .or_else(|_| text.parse().map(Self::Time));
        wrap.map_err(|_| {
            expected(
                text,
                message!("the length of a row"),
                message!("a number of cells from 1, or a time as in 1d, 1w or 1y"),
            )
        })
    }
}

#[derive(Clone)]
pub struct CellLayout {
    pub grid: Grid,
    pub wrap: Option<Wrap>,
    /// Whether each wrapped row is drawn as a column.
    pub is_transposed: bool,
    /// If rows are wrapped, the cell that starts each of them and the one after the last. The first may be negative.
    starts: Vec<i64>,
    columns: u32,
}

impl CellLayout {
    pub fn new(
        binned: &Binned,
        layout: Layout,
        wrap: Option<Wrap>,
        is_transposed: bool,
    ) -> Result<Self> {
        let wrap = binned.matrix.map_or(wrap, Matrix::wrap);
        require!(
            wrap.is_some() || !is_transposed,
            "--transpose turns rows into columns, so it needs --wrap or a matrix"
        );
        let all: Box<dyn Iterator<Item = i64>> = match wrap {
            None => {
                return Ok(Self {
                    grid: Grid::new(binned.order, layout)?,
                    wrap,
                    is_transposed,
                    starts: Vec::new(),
                    columns: 0,
                });
            }
            Some(Wrap::Cells(cells)) => Box::new((0..).step_by(cells.get() as usize)),
            Some(Wrap::Time(row)) => {
                let ([first, _], cell) =
                    binned.time_span().zip(binned.cell_time()).ok_or_else(|| {
                        Error::argument(message!(
                            "--wrap is in times, but the data has none; use a number of cells"
                        ))
                    })?;
                require!(
                    cell.microseconds() <= row.microseconds(),
                    "`--wrap {row}` is shorter than a cell, which is {cell}; use a longer row",
                    row,
                    cell
                );
                // A cell is in the row that it starts in.
                Box::new(
                    row.marks(first)
                        .map(move |start| -cell.between(start, first)),
                )
            }
        };
        let mut starts = Vec::new();
        let side = 1 << WRAPPED_ORDER;
        for start in all.take(side + 1) {
            starts.push(start);
            if start >= binned.len() as i64 {
                break;
            }
        }
        let columns = starts
            .array_windows()
            .map(|[start, next]| next - start)
            .max()
            .unwrap_or(0);
        require!(
            columns <= side as i64 && starts.last() >= Some(&(binned.len() as i64)),
            "--wrap is past the limit of 65,536 rows or columns; use another length, or a --window"
        );
        Ok(Self {
            grid: Grid::new(WRAPPED_ORDER, Layout::Rows)?,
            wrap,
            is_transposed,
            starts,
            columns: columns as u32,
        })
    }

    /// How many wrapped rows there are, however they are drawn.
    pub fn rows(&self) -> u32 {
        self.starts.len().saturating_sub(1) as u32
    }

    /// Turns a cell of the wrapped rows into that of the drawing, or the other way round.
    #[inline(always)]
    pub fn turned(&self, Cell { row, col }: Cell) -> Cell {
        if self.is_transposed {
            Cell { row: col, col: row }
        } else {
            Cell { row, col }
        }
    }

    fn turned_box(&self, CellBox { min, max }: CellBox) -> CellBox {
        CellBox {
            min: self.turned(min),
            max: self.turned(max),
        }
    }

    /// Whether these cells fill whole wrapped rows, as far as the first `len` cells do.
    pub fn are_whole_rows(&self, cells: &RangeInclusive<u64>, len: u64) -> bool {
        let starts_a_row = |cell: u64| {
            cell == 0 || cell == len || self.starts.binary_search(&(cell as i64)).is_ok()
        };
        self.wrap.is_some()
            && cells.start() < cells.end()
            && starts_a_row(*cells.start())
            && starts_a_row(cells.end() + 1)
    }

    /// All the cells of the grid.
    pub fn bounds(&self) -> CellBox {
        match self.wrap {
            None => self.grid.bounds(),
            Some(_) => self.turned_box(CellBox::new(0..=self.rows() - 1, 0..=self.columns - 1)),
        }
    }

    /// The part of the grid that the first `len` cells need.
    pub fn bounds_of(&self, len: u64) -> CellBox {
        if self.wrap.is_some() {
            self.bounds()
        } else {
            self.grid.span(0..=len - 1)
        }
    }

    pub fn cell(&self, number: u64) -> Cell {
        if self.wrap.is_none() {
            return self.grid.cell_at(number);
        }
        let row = self.starts.partition_point(|&start| start <= number as i64) - 1;
        self.turned(Cell {
            row: row as u32,
            col: (number as i64 - self.starts[row]) as u32,
        })
    }

    /// `None` before the first cell, and past the end of a short row.
    #[inline(always)]
    pub fn number(&self, cell: Cell) -> Option<u64> {
        if self.wrap.is_none() {
            return Some(self.grid.index_of(cell));
        }
        let cell = self.turned(cell);
        let &[start, next] = self.starts.get(cell.row as usize..)?.first_chunk()?;
        Some(start + i64::from(cell.col))
            .filter(|&number| number < next)?
            .try_into()
            .ok()
    }

    /// The first `len` cells in two to four parts: the curve's own quadrants, or bands of whole rows.
    pub fn quarters(&self, len: u64) -> Vec<RangeInclusive<u64>> {
        let starts: Vec<u64> = match self.starts.len().saturating_sub(1) {
            0 | 1 if len > 1 => (0..len).step_by(1 << ((len - 1).ilog2() & !1)).collect(),
            0 | 1 => Vec::new(),
            rows => {
                let band = 1 << ((rows - 1).ilog2() & !1);
                self.starts[..rows]
                    .iter()
                    .step_by(band)
                    .map(|&start| start.max(0) as u64)
                    .collect()
            }
        };
        let ends = starts.iter().skip(1).chain([&len]);
        starts
            .iter()
            .zip(ends)
            .filter(|(start, end)| start < end)
            .map(|(&start, end)| start..=end - 1)
            .collect()
    }

    /// The window to zoom out to, or `None` if all the data is shown. It is about four times as large, and has the present
    /// window among its [`quarters`](Self::quarters): the window 16-31 gives 0-63.
    pub fn around(&self, binned: &Binned) -> Option<Indices> {
        let first = u128::from(binned.indices.first);
        let last = u128::from(binned.indices.last);
        let end = u128::from(binned.greatest).max(last);
        let row = if self.wrap.is_some() {
            u128::from(self.columns) * binned.per_cell()
        } else {
            1
        };
        if let Some(part) = self.around_in_its_row(binned) {
            return Some(part);
        }
        // Rows need not start at index 0. Adding this to an index makes them do so.
        let before = self.starts.first().map_or(0, |start| start.unsigned_abs());
        let shift = (row - first % row + u128::from(before) * binned.per_cell()) % row;
        for level in 0..=33 {
            let quarter = row << (2 * level);
            if quarter <= last - first {
                continue;
            }
            // The roundest start from which four quarters reach past the window.
            let starts = [4 * quarter, quarter, row].map(|unit| (first + shift) / unit * unit);
            let start = starts
                .into_iter()
                .find(|start| start + 4 * quarter > last + shift)
                .unwrap_or(first);
            let new_first = start.saturating_sub(shift);
            let new_last = (start + 4 * quarter - 1 - shift).min(end);
            if new_first != first || new_last != last {
                let is_all = new_first == 0 && new_last >= u128::from(binned.greatest);
                return (!is_all).then_some(Indices {
                    first: new_first as u64,
                    last: new_last as u64,
                });
            }
        }
        None
    }

    /// The window around one that is only a part of a wrapped row. The last such window is the row.
    fn around_in_its_row(&self, binned: &Binned) -> Option<Indices> {
        let Indices { first, last } = binned.indices;
        let &[start, end] = &self.starts[..] else {
            return None;
        };
        // Rows of a number of cells start with the window, so the row is found from the index.
        let (row_first, row_last) = match self.wrap? {
            Wrap::Cells(cells) => {
                let row_first = first - first % u64::from(cells.get());
                (
                    row_first,
                    row_first.saturating_add(u64::from(cells.get()) - 1),
                )
            }
            Wrap::Time(_) => (
                first.saturating_add_signed(start),
                first.saturating_add_signed(end - 1),
            ),
        };
        let row_last = row_last.min(binned.greatest);
        if binned.level > 0 || last > row_last || (first, last) == (row_first, row_last) {
            return None;
        }
        let mut length = 4;
        loop {
            let new_first = first - (first - row_first) % length;
            let new_last = new_first.saturating_add(length - 1).min(row_last);
            if new_last >= last && (new_first, new_last) != (first, last) {
                return Some(Indices {
                    first: new_first,
                    last: new_last,
                });
            }
            length *= 4;
        }
    }

    /// A few boxes that make up these cells.
    pub fn boxes(&self, cells: RangeInclusive<u64>) -> Vec<CellBox> {
        if self.wrap.is_none() {
            return Grid::blocks(cells)
                .map(|(first, level)| self.grid.block(first, level))
                .collect();
        }
        let first = self.turned(self.cell(*cells.start()));
        let last = self.turned(self.cell(*cells.end()));
        let right = self.columns - 1;
        if first.row == last.row {
            return vec![self.turned_box(CellBox {
                min: first,
                max: last,
            })];
        }
        let boxes = [
            CellBox::new(first.row..=first.row, first.col..=right),
            CellBox::new(first.row + 1..=last.row - 1, 0..=right),
            CellBox::new(last.row..=last.row, 0..=last.col),
        ];
        boxes
            .into_iter()
            .filter(|cells| cells.min.row <= cells.max.row)
            .map(|cells| self.turned_box(cells))
            .collect()
    }
}
