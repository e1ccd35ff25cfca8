//! What a box of cells costs to read from a table stored in a grid's order.

use super::grid::last_of_block;
use super::{Cell, CellBox, Grid};
use crate::error::{Result, require};
use crate::spelling::grouped;
use std::{num::NonZeroU64, ops::RangeInclusive, sync::Arc};

/// A box of cells in a [`Grid`], or the union of several, seen as runs of consecutive indices.
///
/// ```
/// use curvefig::{CellBox, Grid, Layout, Query};
///
/// let query = Query::new(Grid::new(3, Layout::Z)?, CellBox::new(2..=6, 2..=3))?;
/// assert_eq!(query.runs().collect::<Vec<_>>(), [12..=15, 36..=39, 44..=45]);
/// assert_eq!(query.wasted(), 24);
/// # Ok::<(), curvefig::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Query {
    grid: Grid,
    /// The boxes as they were given.
    boxes: Arc<[CellBox]>,
    /// The query's cells, in boxes that do not overlap.
    pieces: Arc<[CellBox]>,
}

impl Query {
    /// Fails if the box is empty or leaves the grid.
    pub fn new(grid: Grid, cells: CellBox) -> Result<Self> {
        Self::union(grid, &[cells])
    }

    /// The cells that lie in any of 1 to 100 boxes. Fails if a box is empty or leaves the grid.
    pub fn union(grid: Grid, boxes: &[CellBox]) -> Result<Self> {
        const MAX_BOXES: usize = 100;
        require!(!boxes.is_empty(), "a query needs a box");
        require!(
            boxes.len() <= MAX_BOXES,
            "--query is past the limit of {limit} boxes",
            limit = MAX_BOXES
        );
        let mut pieces: Vec<CellBox> = Vec::new();
        for &cells in boxes {
            grid.check_box(cells)?;
            pieces = pieces
                .into_iter()
                .flat_map(|piece| piece.without(cells))
                .collect();
            pieces.push(cells);
        }
        Ok(Self {
            grid,
            boxes: boxes.into(),
            pieces: pieces.into(),
        })
    }

    pub(crate) fn boxes(&self) -> &[CellBox] {
        &self.boxes
    }

    pub(crate) fn pieces(&self) -> &[CellBox] {
        &self.pieces
    }

    /// How many cells it has.
    pub(crate) fn area(&self) -> u128 {
        self.pieces.iter().map(|piece| piece.area()).sum()
    }

    pub(crate) fn meets(&self, cells: CellBox) -> bool {
        self.boxes.iter().any(|own| own.meets(cells))
    }

    pub(crate) fn holds(&self, cell: Cell) -> bool {
        self.meets(CellBox::of(cell))
    }

    /// Whether all these cells are in it. Several boxes may cover them together.
    fn covers(&self, cells: CellBox) -> bool {
        if self.boxes.iter().any(|own| own.covers(cells)) {
            return true;
        }
        let is_shared = self
            .boxes
            .iter()
            .filter(|own| own.meets(cells))
            .nth(1)
            .is_some();
        let common = self
            .pieces
            .iter()
            .filter_map(|piece| piece.intersection(cells));
        is_shared && common.map(CellBox::area).sum::<u128>() == cells.area()
    }

    /// The longest runs of indices inside the box, in rising order. Lazy: the time follows the runs taken.
    pub fn runs(&self) -> impl Iterator<Item = RangeInclusive<u64>> + use<> {
        let mut blocks = self.blocks([3, 2, 1, 0]).peekable();
        std::iter::from_fn(move || {
            let (first, mut last) = blocks.next()?.into_inner();
            while let Some(block) = blocks.next_if(|block| *block.start() - 1 == last) {
                last = *block.end();
            }
            Some(first..=last)
        })
    }

    /// All of [`runs`](Self::runs) at once. Fails past 1,000,000.
    pub fn collect_runs(&self) -> Result<Vec<RangeInclusive<u64>>> {
        const MAX_COUNT: usize = 1_000_000;
        let runs: Vec<_> = self.runs().take(MAX_COUNT + 1).collect();
        require!(
            runs.len() <= MAX_COUNT,
            "the box has more runs than the limit of {most} for a figure or JSON; without those they are all printed",
            most = grouped(MAX_COUNT)
        );
        Ok(runs)
    }

    /// How many cells outside the box a scan from its first index to its last reads.
    pub fn wasted(&self) -> u64 {
        let (first, last) = self.scan().into_inner();
        last - first - (self.area() - 1) as u64
    }

    /// How many chunks of `size` consecutive cells have a bounding box that meets the box. The time follows the runs.
    pub fn chunks_read(&self, size: NonZeroU64) -> u128 {
        self.chunks_inside(size.get(), 0, self.grid.order())
    }

    /// The indices that a plain scan reads: from the query's first to its last.
    pub(crate) fn scan(&self) -> RangeInclusive<u64> {
        let extreme = |quarters| {
            self.blocks(quarters)
                .next()
                .expect("the box is inside the grid")
        };
        *extreme([3, 2, 1, 0]).start()..=*extreme([0, 1, 2, 3]).end()
    }

    pub(crate) fn reads_chunk(&self, size: u64, chunk: u64) -> bool {
        let indices = self.grid.chunk(size, chunk);
        // The smallest block that holds the chunk is quicker to find than its own box, and nearly always settles it.
        let level = (64 - (indices.start() ^ indices.end()).leading_zeros()).div_ceil(2);
        let around = self
            .grid
            .block(indices.start() & !last_of_block(level), level);
        self.covers(around) || (self.meets(around) && self.meets(self.grid.span(indices)))
    }

    /// The chunks read among those that lie wholly in one block.
    fn chunks_inside(&self, size: u64, first: u64, level: u32) -> u128 {
        let block = self.grid.block(first, level);
        let last = first + last_of_block(level);
        let ends_here = u128::from(*self.grid.chunk(size, last / size).end() == last);
        let inside = u128::from(first.div_ceil(size))..u128::from(last / size) + ends_here;
        if inside.is_empty() || !self.meets(block) {
            return 0;
        } else if self.covers(block) {
            return inside.end - inside.start;
        }
        let quarters = [0, 1, 2, 3].map(|quarter| first + (quarter << (2 * (level - 1))));
        let mut astride: Vec<u64> = quarters[1..]
            .iter()
            .filter(|&cut| cut % size != 0)
            .map(|cut| cut / size)
            .collect();
        astride.dedup();
        astride.retain(|&chunk| inside.contains(&chunk.into()) && self.reads_chunk(size, chunk));
        astride.len() as u128
            + quarters
                .iter()
                .map(|&first| self.chunks_inside(size, first, level - 1))
                .sum::<u128>()
    }

    /// The largest blocks inside the box. Quarters are stacked in the given order, so the last is visited first.
    fn blocks(&self, quarters: [u64; 4]) -> impl Iterator<Item = RangeInclusive<u64>> + use<> {
        let query = self.clone();
        let mut stack = vec![(0, self.grid.order())];
        std::iter::from_fn(move || {
            loop {
                let (first, level) = stack.pop()?;
                let block = query.grid.block(first, level);
                if query.covers(block) {
                    return Some(first..=first + last_of_block(level));
                } else if query.meets(block) {
                    stack.extend(
                        quarters.map(|quarter| (first + (quarter << (2 * (level - 1))), level - 1)),
                    );
                }
            }
        })
    }
}
