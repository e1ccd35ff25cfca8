//! Values gathered into cells in one pass and fixed memory. When the cells run out, every four become one.

mod layer;
mod totals;

pub use layer::Aggregate;
pub use totals::Totals;

use super::timeline::Timeline;
use super::{ByteView, IndexRange};
use crate::error::{Error, Note, Result, require};
use crate::geometry::{Grid, last_of_block};
use layer::Layer;

/// What the indices count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Values,
    Addresses,
    Bytes(ByteView),
}

/// What is settled before any data is read.
#[derive(Clone, Copy)]
pub struct Binning {
    pub order: Option<u32>,
    /// The order at most, if none is given.
    pub finest: u32,
    pub aggregate: Option<Aggregate>,
    pub window: Option<IndexRange>,
}

pub struct Binned {
    pub subject: Subject,
    pub aggregate: Aggregate,
    pub order: u32,
    /// A cell holds `4^level` indices.
    pub level: u32,
    /// The index of the first cell's start.
    pub first: u64,
    /// Whether an index may have come with several values.
    pub has_repeats: bool,
    pub totals: Totals,
    /// The time of each index, if the data has times.
    pub timeline: Option<Timeline>,
    /// What the values are measured in, or nothing.
    pub unit: String,
    /// Where they come from, for the first note.
    pub origin: String,
    pub notes: Vec<Note>,
    cells: Layer,
    ones: Vec<u8>,
}

impl Binned {
    /// NaN where the cell has no value.
    #[inline]
    pub fn value(&self, cell: u64) -> f64 {
        static COUNTS: [f64; 256] = {
            let (mut counts, mut count) = ([f64::NAN; 256], 1);
            while count < 256 {
                counts[count] = count as f64;
                count += 1;
            }
            counts
        };
        match self.ones.get(cell as usize).map(|&ones| COUNTS[usize::from(ones)]) {
            None => self.cells.get(cell as usize),
            Some(ones) if self.cells.is_touched => self.aggregate.merged(self.cells.get(cell as usize), ones),
            Some(ones) => ones,
        }
    }

    pub fn len(&self) -> u64 {
        1 << (2 * self.order)
    }

    /// How many indices a cell holds.
    pub fn per_cell(&self) -> u128 {
        1 << (2 * self.level)
    }
}

pub struct Bins {
    pub totals: Totals,
    subject: Subject,
    aggregate: Aggregate,
    binning: Binning,
    window: IndexRange,
    /// The order of `cells`, each of which holds `4^level` indices.
    order: u32,
    level: u32,
    /// The last index that the grid must hold, counted from the window's start.
    last: u64,
    cells: Layer,
    /// For each level above the cells, what is to be merged into every cell under a node.
    pending: Vec<Layer>,
    /// Lone addresses are counted here, and carried into `cells` on overflow, because bytes stay in cache.
    ones: Vec<u8>,
}

/// The order of the smallest grid that holds this index.
fn order_holding(index: u64) -> u32 {
    (64 - index.leading_zeros()).div_ceil(2)
}

impl Bins {
    pub fn new(binning: Binning, subject: Subject) -> Result<Self> {
        let is_addresses = subject == Subject::Addresses;
        let known = binning.window.or(is_addresses.then_some(IndexRange { first: 0, last: u32::MAX.into() }));
        let (window, last) =
            known.map_or((IndexRange { first: 0, last: u64::MAX }, 0), |window| (window, window.last - window.first));
        require!(
            !is_addresses || window.last <= u32::MAX.into(),
            "--window reaches past the last address, 255.255.255.255"
        );
        let aggregate = binning.aggregate.unwrap_or(if is_addresses { Aggregate::Sum } else { Aggregate::Mean });
        let order = binning
            .order
            .unwrap_or(binning.finest.min(if is_addresses { 8 } else { u32::MAX }))
            .min(order_holding(window.last - window.first));

        let (level, cells) = (order_holding(last).saturating_sub(order), Layer::new(order, aggregate));
        Ok(Self {
            totals: Totals::NONE,
            subject,
            aggregate,
            binning,
            window,
            order,
            level,
            last,
            cells,
            pending: Vec::new(),
            ones: Vec::new(),
        })
    }

    /// The order of the cells, and how many levels of indices each holds by now.
    pub fn shape(&self) -> (u32, u32) {
        (self.order, self.level)
    }

    /// Adds the value of one index. NaN is a missing value.
    #[inline]
    pub fn add(&mut self, index: u64, value: f64) {
        self.totals.add(value, 1);
        self.place(index, value);
    }

    /// Like [`add`](Self::add), but leaves the totals to the caller.
    #[inline]
    pub fn place(&mut self, index: u64, value: f64) {
        if let Some(cell) = self.cell_of(index).filter(|_| !value.is_nan()) {
            self.cells.merge(self.aggregate, cell, self.repeated(value, 1));
        }
    }

    /// Adds the values of consecutive indices, a cell at a time. The totals are left to the caller.
    pub fn place_run(&mut self, mut index: u64, mut values: &[f64]) {
        while !values.is_empty() {
            let (cell, len) = match self.cell_of(index) {
                Some(cell) => (
                    Some(cell),
                    (!(index - self.window.first) & last_of_block(self.level)).min(self.window.last - index),
                ),
                None => (None, if index < self.window.first { self.window.first - index - 1 } else { u64::MAX }),
            };
            let now;
            (now, values) = values.split_at(len.min(values.len() as u64 - 1) as usize + 1);
            index += now.len() as u64;
            if let Some(cell) = cell {
                self.last = self.last.max(index - 1 - self.window.first);
                let parts = now.iter().filter(|value| !value.is_nan()).map(|&value| self.repeated(value, 1));
                let all = parts.reduce(|(old, count), (value, _)| (self.aggregate.merged(old, value), count + 1));
                all.inspect(|&all| self.cells.merge(self.aggregate, cell, all));
            }
        }
    }

    /// Adds the value 1 at each address.
    pub fn add_ones(&mut self, addresses: &[u32]) {
        self.totals.add(1.0, addresses.len() as u64);
        if !matches!(self.aggregate, Aggregate::Sum | Aggregate::Count) {
            return addresses.iter().for_each(|&address| self.place(address.into(), 1.0));
        }
        self.ones.resize(self.cells.values.len(), 0);
        let (first, last, shift) = (self.window.first, self.last, 2 * self.level);
        for offset in
            addresses.iter().map(|&address| u64::from(address).wrapping_sub(first)).filter(|&offset| offset <= last)
        {
            let cell = (offset >> shift) as usize;
            self.ones[cell] = self.ones[cell].wrapping_add(1);
            if self.ones[cell] == 0 {
                self.cells.merge(self.aggregate, cell, (256.0, 256));
            }
        }
    }

    /// Places a value at each index of a range, in time that follows its blocks, not its length.
    #[inline]
    pub fn place_range(&mut self, range: IndexRange, value: f64) {
        if range.first == range.last { self.place(range.first, value) } else { self.place_blocks(range, value) }
    }

    fn place_blocks(&mut self, range: IndexRange, value: f64) {
        let Some(IndexRange { first, last }) = self.window.part_of(range) else { return };
        self.cell_of(self.window.first + last);
        if value.is_nan() {
            return;
        }
        for (start, level) in Grid::blocks(first..=last) {
            let (share, node) = (
                self.repeated(value, 1 << (2 * level.min(self.level))),
                (start >> (2 * level.max(self.level))) as usize,
            );
            let Some(above) = level.checked_sub(self.level + 1) else {
                self.cells.merge(self.aggregate, node, share);
                continue;
            };
            if self.pending.is_empty() {
                self.pending = (0..self.order).rev().map(|order| Layer::new(order, self.aggregate)).collect();
            }
            self.pending[above as usize].merge(self.aggregate, node, share);
        }
    }

    /// Makes room for an index, and tells its cell unless it is outside the window.
    #[inline]
    pub fn cell_of(&mut self, index: u64) -> Option<usize> {
        let offset = index.checked_sub(self.window.first).filter(|_| index <= self.window.last)?;
        if offset > self.last {
            while order_holding(offset) > self.order + self.level {
                self.coarsen();
            }
            self.last = offset;
        }
        Some(self.cell_at(offset))
    }

    #[inline]
    fn cell_at(&self, offset: u64) -> usize {
        offset.checked_shr(2 * self.level).unwrap_or(0) as usize
    }

    #[inline]
    fn repeated(&self, value: f64, times: u64) -> (f64, u64) {
        match self.aggregate {
            Aggregate::Min | Aggregate::Max => (value, times),
            Aggregate::Count => (times as f64, times),
            Aggregate::Mean | Aggregate::Sum => (value * times as f64, times),
        }
    }

    #[cold]
    fn coarsen(&mut self) {
        self.push_down();
        for cell in 1..=self.cell_at(self.last) {
            if !self.cells.get(cell).is_nan() {
                let child = self.cells.take(cell);
                self.cells.merge(self.aggregate, cell / 4, child);
            }
        }
        self.level += 1;
    }

    /// Merges what is pending into the cells.
    fn push_down(&mut self) {
        while let Some(parents) = self.pending.pop() {
            let children = self.pending.last_mut().unwrap_or(&mut self.cells);
            for parent in (0..parents.values.len()).filter(|&parent| !parents.get(parent).is_nan()) {
                let share = (parents.get(parent), parents.counts.get(parent).copied().unwrap_or(0));
                (4 * parent..4 * parent + 4).for_each(|child| children.merge(self.aggregate, child, share));
            }
        }
    }

    /// Gives a cell its value outright.
    pub fn set(&mut self, cell: usize, value: f64) {
        self.cells.take(cell);
        self.cells.merge(self.aggregate, cell, (value, 1));
    }

    pub fn finish(mut self) -> Result<Binned> {
        if self.totals.count == 0 {
            let why = if self.totals.missing > 0 { "every entry is missing" } else { "it is empty, or only a header" };
            return Err(Error::input(format!("the input has no values: {why}")));
        }
        let order = order_holding(self.last).min(self.order);
        if let Some(wanted) = self.binning.order.filter(|&wanted| wanted > order) {
            return Err(Error::argument(format!(
                "--order {wanted} is finer than the data, which fills order {order}; use at most that, or widen --window"
            )));
        }
        self.push_down();
        for (cell, count) in std::mem::take(&mut self.cells.counts)
            .into_iter()
            .enumerate()
            .take(1 << (2 * order))
            .filter(|&(_, count)| count > 1)
        {
            self.cells.values[cell] = !(self.cells.get(cell) / count as f64).to_bits();
        }
        let Self { subject, aggregate, level, totals, cells, ones, .. } = self;
        Ok(Binned {
            subject,
            aggregate,
            order,
            level,
            first: self.window.first,
            has_repeats: subject == Subject::Addresses,
            totals,
            timeline: None,
            unit: String::new(),
            origin: String::new(),
            notes: Vec::new(),
            cells,
            ones,
        })
    }
}

impl Binning {
    /// Bins value number i at index i.
    pub fn of_values(self, values: impl Iterator<Item = f64>) -> Result<Binned> {
        let mut bins = Bins::new(self, Subject::Values)?;
        values.zip(0..).for_each(|(value, index)| bins.add(index, value));
        bins.finish()
    }
}
