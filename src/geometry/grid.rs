//! The cells of a square grid, and the orders in which they are visited.

use crate::diagnostic::message;
use crate::error::{Error, Result, expected, require};
use crate::options::keywords;
use crate::spelling::separated;
use std::{fmt, ops::RangeInclusive, str::FromStr};

/// A cell of a [`Grid`], counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// Rows above this one.
    pub row: u32,
    /// Columns to the left of this one.
    pub col: u32,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.row, self.col)
    }
}

/// A rectangle of cells, both corners included. Written `R0-R1,C0-C1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellBox {
    /// The top left cell.
    pub min: Cell,
    /// The bottom right cell.
    pub max: Cell,
}

impl CellBox {
    /// The cells that are in both these rows and these columns.
    pub fn new(rows: RangeInclusive<u32>, cols: RangeInclusive<u32>) -> Self {
        Self {
            min: Cell {
                row: *rows.start(),
                col: *cols.start(),
            },
            max: Cell {
                row: *rows.end(),
                col: *cols.end(),
            },
        }
    }

    pub(crate) fn of(cell: Cell) -> Self {
        Self {
            min: cell,
            max: cell,
        }
    }

    pub(crate) fn width(self) -> u64 {
        u64::from(self.max.col - self.min.col) + 1
    }

    pub(crate) fn height(self) -> u64 {
        u64::from(self.max.row - self.min.row) + 1
    }

    pub(crate) fn area(self) -> u128 {
        u128::from(self.width()) * u128::from(self.height())
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.min.row <= other.max.row
            && other.min.row <= self.max.row
            && self.min.col <= other.max.col
            && other.min.col <= self.max.col
    }

    pub(crate) fn holds(self, cell: Cell) -> bool {
        self.meets(Self::of(cell))
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        self.holds(other.min) && self.holds(other.max)
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let rows = self.min.row.max(other.min.row)..=self.max.row.min(other.max.row);
        self.meets(other).then(|| {
            Self::new(
                rows,
                self.min.col.max(other.min.col)..=self.max.col.min(other.max.col),
            )
        })
    }

    /// Up to four boxes that hold its cells outside `other`.
    pub(crate) fn without(self, other: Self) -> Vec<Self> {
        let Some(Self { min, max }) = self.intersection(other) else {
            return vec![self];
        };
        let mut rest = Vec::new();
        if self.min.row < min.row {
            rest.push(Self::new(
                self.min.row..=min.row - 1,
                self.min.col..=self.max.col,
            ));
        }
        if max.row < self.max.row {
            rest.push(Self::new(
                max.row + 1..=self.max.row,
                self.min.col..=self.max.col,
            ));
        }
        if self.min.col < min.col {
            rest.push(Self::new(min.row..=max.row, self.min.col..=min.col - 1));
        }
        if max.col < self.max.col {
            rest.push(Self::new(min.row..=max.row, max.col + 1..=self.max.col));
        }
        rest
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self::new(
            self.min.row.min(other.min.row)..=self.max.row.max(other.max.row),
            self.min.col.min(other.min.col)..=self.max.col.max(other.max.col),
        )
    }
}

impl FromStr for CellBox {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let span = |text| {
            separated(text, '-')
                .or_else(|| separated(text, '-').map(|[only]| [only; 2]))
                .map(|[a, b]| a..=b)
        };
        let spans = text
            .split_once(',')
            .and_then(|(rows, cols)| span(rows).zip(span(cols)));
        let (rows, cols) = spans.ok_or_else(|| {
            expected(
                text,
                message!("a box"),
                message!("rows, then columns, as in 2-6,2-3"),
            )
        })?;
        Ok(Self::new(rows, cols))
    }
}

keywords! {
    /// The order in which a [`Grid`]'s cells are visited.
    #[derive(Default)]
    pub enum Layout as (message!("a layout")) {
        /// By quadrants: top left, top right, bottom left, bottom right. Column bits are the even bits of the index.
        #[default]
        Z = "z",
        /// The Hilbert curve, from the top left to the top right.
        Hilbert = "hilbert",
        /// Row after row, each from left to right.
        Rows = "rows",
    }
}

/// `2^order × 2^order` cells, numbered from 0 in the order of a [`Layout`].
///
/// ```
/// use curvefig::{Cell, Grid, Layout};
///
/// let grid = Grid::new(3, Layout::Z)?;
/// assert_eq!(grid.index(Cell { row: 2, col: 3 })?, 13);
/// assert_eq!(grid.cell(13)?, Cell { row: 2, col: 3 });
/// # Ok::<(), curvefig::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    order: u32,
    layout: Layout,
}

impl Grid {
    /// Fails above order 32.
    pub fn new(order: u32, layout: Layout) -> Result<Self> {
        require!(
            order <= 32,
            "order {order} is past the limit; use 0..=32",
            order
        );
        Ok(Self { order, layout })
    }

    /// How many times the grid can be halved.
    pub fn order(self) -> u32 {
        self.order
    }

    /// The order of the visit.
    pub fn layout(self) -> Layout {
        self.layout
    }

    /// Every cell, as a box.
    pub fn bounds(self) -> CellBox {
        let last = (self.side() - 1) as u32;
        CellBox::new(0..=last, 0..=last)
    }

    /// How many cells are visited before this one. Fails outside the grid.
    pub fn index(self, cell: Cell) -> Result<u64> {
        let order = self.order;
        let last = self.side() - 1;
        let Cell { row, col } = cell;
        require!(
            u64::from(row) <= last,
            "row {row} is outside 0..={last}, the rows of order {order}",
            row,
            last,
            order
        );
        require!(
            u64::from(col) <= last,
            "column {col} is outside 0..={last}, the columns of order {order}",
            col,
            last,
            order
        );
        Ok(self.index_of(cell))
    }

    /// The cell that is visited after `index` others. Fails past the last one.
    pub fn cell(self, index: u64) -> Result<Cell> {
        let order = self.order;
        let last = self.last_index();
        require!(
            index <= last,
            "index {index} is outside 0..={last}, the indices of order {order}",
            index,
            last,
            order
        );
        Ok(self.cell_at(index))
    }

    /// Every cell in visiting order, lazily.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..=self.last_index()).map(move |index| self.cell_at(index))
    }

    pub(crate) fn check_box(self, cells: CellBox) -> Result<()> {
        let CellBox { min, max } = cells;
        require!(
            min.row <= max.row,
            "rows {first}-{last} run backwards; give the smaller first",
            first = min.row,
            last = max.row
        );
        require!(
            min.col <= max.col,
            "columns {first}-{last} run backwards; give the smaller first",
            first = min.col,
            last = max.col
        );
        self.index(max).map(drop)
    }

    /// The same layout at a lower order.
    pub(crate) fn at_order(self, order: u32) -> Self {
        Self {
            order: order.min(self.order),
            ..self
        }
    }

    pub(crate) fn in_layout(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    pub(crate) fn side(self) -> u64 {
        1 << self.order
    }

    pub(crate) fn last_index(self) -> u64 {
        last_of_block(self.order)
    }

    #[inline(always)]
    pub(crate) fn index_of(self, Cell { row, col }: Cell) -> u64 {
        match self.layout {
            Layout::Z => (spread(row) << 1) | spread(col),
            Layout::Rows => (u64::from(row) << self.order) | u64::from(col),
            Layout::Hilbert => {
                // Each leading zero swaps the axes, so the first turn undoes an odd number of them.
                let mut index = 0;
                let mut turn = self.order as u8 & 1;
                for shift in (0..self.order.div_ceil(4)).rev().map(|nibble| 4 * nibble) {
                    let digits;
                    (digits, turn) = HILBERT[usize::from(turn & 3)]
                        [((((row >> shift) & 15) << 4) | ((col >> shift) & 15)) as usize];
                    index = (index << 8) | u64::from(digits);
                }
                index
            }
        }
    }

    pub(crate) fn cell_at(self, index: u64) -> Cell {
        match self.layout {
            Layout::Z => Cell {
                row: gather(index >> 1),
                col: gather(index),
            },
            Layout::Rows => Cell {
                row: (index >> self.order) as u32,
                col: (index & (self.side() - 1)) as u32,
            },
            Layout::Hilbert => {
                let mut x = 0;
                let mut y = 0;
                for bit in 0..self.order {
                    let digit = (index >> (2 * bit)) as u32 & 3;
                    let right = digit >> 1;
                    let down = (digit ^ (digit >> 1)) & 1;
                    let last = (1 << bit) - 1;
                    if down == 0 {
                        (x, y) = if right == 1 {
                            (last - y, last - x)
                        } else {
                            (y, x)
                        };
                    }
                    (x, y) = (x | (right << bit), y | (down << bit));
                }
                Cell { row: y, col: x }
            }
        }
    }

    /// The cells of the `4^level` indices from `first`, a multiple of that. In every layout they fill a rectangle.
    pub(crate) fn block(self, first: u64, level: u32) -> CellBox {
        let min = self.cell_at(first);
        if self.layout == Layout::Rows {
            return CellBox {
                min,
                max: self.cell_at(first + last_of_block(level)),
            };
        }
        let low = ((1u64 << level) - 1) as u32;
        CellBox::new(
            min.row & !low..=min.row | low,
            min.col & !low..=min.col | low,
        )
    }

    /// The fewest blocks that make up these indices, as first index and level.
    pub(crate) fn blocks(indices: RangeInclusive<u64>) -> impl Iterator<Item = (u64, u32)> {
        let mut next = (!indices.is_empty()).then_some(*indices.start());
        let last = *indices.end();
        std::iter::from_fn(move || {
            let first = next?;
            let level = first
                .trailing_zeros()
                .min((u128::from(last - first) + 1).ilog2())
                / 2;
            next = (first + last_of_block(level))
                .checked_add(1)
                .filter(|&after| after <= last);
            Some((first, level))
        })
    }

    /// The indices of one of the chunks of `size` consecutive cells.
    pub(crate) fn chunk(self, size: u64, number: u64) -> RangeInclusive<u64> {
        number * size
            ..=(number * size)
                .saturating_add(size - 1)
                .min(self.last_index())
    }

    /// The bounding box of these indices.
    pub(crate) fn span(self, indices: RangeInclusive<u64>) -> CellBox {
        let first = CellBox::of(self.cell_at(*indices.start()));
        Self::blocks(indices).fold(first, |span, (first, level)| {
            span.union(self.block(first, level))
        })
    }
}

/// `4^level - 1`, which fits where `4^32` does not.
pub fn last_of_block(level: u32) -> u64 {
    u64::MAX.checked_shr(64 - 2 * level).unwrap_or(0)
}

/// By a block's turn and four bits each of row and column: four digits of the index, and the turn of the block that they
/// lead to. Bit 0 of a turn swaps the axes, and bit 1 reverses both.
static HILBERT: [[(u8, u8); 256]; 4] = {
    let mut table = [[(0, 0); 256]; 4];
    let mut key = 0;
    while key < 1024 {
        let mut digits = 0;
        let mut turn = key >> 8;
        let mut bit = 4;
        while bit > 0 {
            bit -= 1;
            let x = ((key >> bit) ^ (turn >> 1)) & 1;
            let y = ((key >> (4 + bit)) ^ (turn >> 1)) & 1;
            let (right, down) = if turn & 1 == 1 { (y, x) } else { (x, y) };
            digits = (digits << 2) | ((3 * right) ^ down);
            turn ^= (1 - down) * (1 + 2 * right);
        }
        table[key >> 8][key & 255] = (digits as u8, turn as u8);
        key += 1;
    }
    table
};

const STRIPES: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0xffff_ffff,
];

/// Moves bit n to bit 2n.
#[inline(always)]
fn spread(bits: u32) -> u64 {
    static BYTES: [u16; 256] = {
        let mut table = [0; 256];
        let mut byte = 1;
        while byte < 256 {
            table[byte] = (table[byte / 2] << 2) | (byte as u16 & 1);
            byte += 1;
        }
        table
    };
    let half = |bits: u32| {
        (u64::from(BYTES[(bits >> 8) as usize & 255]) << 16) | u64::from(BYTES[bits as usize & 255])
    };
    if bits >> 16 == 0 {
        half(bits)
    } else {
        (half(bits >> 16) << 32) | half(bits)
    }
}

/// Moves bit 2n to bit n.
fn gather(bits: u64) -> u32 {
    (0..5).fold(bits & STRIPES[0], |bits, step| {
        (bits | (bits >> (1 << step))) & STRIPES[step + 1]
    }) as u32
}
