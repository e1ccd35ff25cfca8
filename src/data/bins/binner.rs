//! Values gathered into cells in one pass and fixed memory. When the cells run out, every four become one.

use super::aggregates::{Aggregate, Aggregates};
use super::totals::in_lanes;
use super::{Binned, Binning, Matrix, Subject, Totals};
use crate::data::Indices;
use crate::diagnostic::Message;
use crate::error::{Result, require};
use crate::geometry::{Grid, last_of_block};

/// Once a value is this large, the sums behind means are kept smaller by `SHRUNK`, so that they cannot overflow.
const HUGE: f64 = 1e280;
const SHRUNK: f64 = 1.0 / (1u128 << 100) as f64;

pub struct Binner {
    pub totals: Totals,
    subject: Subject,
    aggregate: Aggregate,
    window: Indices,
    is_windowed: bool,
    /// The order of `cells`, each of which holds `4^level` indices.
    order: u32,
    level: u32,
    /// The last index that the grid must hold, counted from the window's start.
    last: u64,
    /// The greatest index that came, in the window or not.
    greatest: u64,
    /// How many values lie in the window.
    pub placed: u128,
    /// What values are multiplied by in the cells.
    scale: f64,
    cells: Aggregates,
    /// For each level above the cells, what is to be merged into every cell under a node.
    pending: Vec<Aggregates>,
    /// Lone addresses are counted here, and carried into `cells` on overflow, because bytes stay in cache.
    /// Classes of bytes are kept here too.
    ones: Vec<u8>,
}

/// The order of the smallest grid that holds this index.
fn order_holding(index: u64) -> u32 {
    (64 - index.leading_zeros()).div_ceil(2)
}

impl Binner {
    pub fn new(binning: Binning, subject: Subject) -> Result<Self> {
        let is_addresses = subject == Subject::Addresses;
        let given = binning.indices()?;
        let known = given.or(is_addresses.then_some(Indices {
            first: 0,
            last: u32::MAX.into(),
        }));
        let window = known.unwrap_or(Indices::ALL);
        let last = known
            .map_or(0, |window| window.last - window.first)
            .max(last_of_block(binning.alignment.levels));
        require!(
            !is_addresses || window.last <= u32::MAX.into(),
            "--window reaches past the last address, 255.255.255.255"
        );
        let aggregate = binning.aggregate.unwrap_or(if is_addresses {
            Aggregate::Sum
        } else {
            Aggregate::Mean
        });
        let order = binning
            .order
            .unwrap_or(
                binning
                    .finest()
                    .min(if is_addresses { 8 } else { u32::MAX }),
            )
            .min(order_holding(last.max(window.last - window.first)));

        let level = order_holding(last).saturating_sub(order);
        let cells = Aggregates::new(order, aggregate);
        Ok(Self {
            totals: Totals::NONE,
            subject,
            aggregate,
            window,
            is_windowed: given.is_some(),
            order,
            level,
            last,
            greatest: if is_addresses { u32::MAX.into() } else { 0 },
            placed: 0,
            scale: 1.0,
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

    /// Like [`add`](Self::add), where the caller has already added the value to the totals.
    #[inline]
    pub fn place(&mut self, index: u64, value: f64) {
        if let Some(cell) = self.cell_of(index).filter(|_| !value.is_nan()) {
            self.guard_sums();
            self.placed += 1;
            self.cells
                .merge(self.aggregate, cell, self.repeated(value, 1));
        }
    }

    /// Places the values of consecutive indices, which may be those of a matrix. They must be in the totals already.
    #[inline]
    pub fn place_in(&mut self, matrix: Option<Matrix>, index: u64, values: &[f64]) {
        match (matrix, values) {
            (None, &[only]) => self.place(index, only),
            (None, _) if index < 1 << 63 => self.place_run(index, values),
            _ => {
                for (&value, offset) in values.iter().zip(0..) {
                    let index = index.saturating_add(offset);
                    if let Some(cell) = matrix.map_or(Some(index), |matrix| matrix.cell_of(index)) {
                        self.place(cell, value);
                    }
                }
            }
        }
    }

    /// The grid holds `4^levels` indices by now.
    pub fn levels(&self) -> u32 {
        order_holding(self.last)
    }

    /// Grows the grid to hold `4^levels` indices.
    pub fn widen(&mut self, levels: u32) {
        while levels > self.order + self.level {
            self.coarsen();
        }
        self.last = self.last.max(last_of_block(levels));
    }

    /// Adds the values of consecutive indices, a cell at a time. They must be in the totals already.
    pub fn place_run(&mut self, mut index: u64, mut values: &[f64]) {
        self.guard_sums();
        while !values.is_empty() {
            let whole = self.place_whole_cells(index, values);
            (index, values) = (index + whole as u64, &values[whole..]);
            if values.is_empty() {
                break;
            }
            let (cell, len) = match self.cell_of(index) {
                Some(cell) => (
                    Some(cell),
                    (!(index - self.window.first) & last_of_block(self.level))
                        .min(self.window.last - index),
                ),
                None => (
                    None,
                    if index < self.window.first {
                        self.window.first - index - 1
                    } else {
                        u64::MAX
                    },
                ),
            };
            let now;
            (now, values) = values.split_at(len.min(values.len() as u64 - 1) as usize + 1);
            index += now.len() as u64;
            self.greatest = self.greatest.max(index - 1);
            if let Some(cell) = cell {
                self.last = self.last.max(index - 1 - self.window.first);
                if let Some(all) = self.reduced(now) {
                    self.placed += u128::from(all.1);
                    self.cells.merge(self.aggregate, cell, all);
                }
            }
        }
    }

    /// Places the values that fill cells from their start, with none of the questions that other values need. Tells how
    /// many those were.
    fn place_whole_cells(&mut self, index: u64, values: &[f64]) -> usize {
        let low = last_of_block(self.level);
        let per_cell = 1usize.checked_shl(2 * self.level).unwrap_or(usize::MAX);
        let Some(offset) = index
            .checked_sub(self.window.first)
            .filter(|offset| offset & low == 0)
        else {
            return 0;
        };
        let room = last_of_block(self.order + self.level).min(self.window.last - self.window.first);
        let len =
            room.saturating_sub(offset).min(values.len() as u64) as usize / per_cell * per_cell;
        if len == 0 {
            return 0;
        }
        let first = self.cell_at(offset);
        let mut placed = 0;
        self.cells.claim(first..first + len / per_cell);
        for (values, cell) in values[..len].chunks_exact(per_cell).zip(first..) {
            if let Some(all) = self.reduced(values) {
                placed += all.1;
                self.cells.merge(self.aggregate, cell, all);
            }
        }
        self.placed += u128::from(placed);
        self.cell_of(index + len as u64 - 1);
        len
    }

    /// The aggregate of some values and their number, unless all are missing.
    #[inline(always)]
    fn reduced(&self, values: &[f64]) -> Option<(f64, u64)> {
        let sum = in_lanes(values, -0.0, |sum, value| sum + value);
        let count = values.len() as u64;
        let all = match self.aggregate {
            _ if !sum.is_finite() || self.scale != 1.0 => {
                let parts = values
                    .iter()
                    .filter(|value| !value.is_nan())
                    .map(|&value| self.repeated(value, 1));
                return parts.reduce(|(old, count), (value, _)| {
                    (self.aggregate.merged(old, value), count + 1)
                });
            }
            Aggregate::Mean | Aggregate::Sum => sum,
            Aggregate::Count => count as f64,
            Aggregate::Min => in_lanes(values, f64::INFINITY, f64::min),
            Aggregate::Max => in_lanes(values, f64::NEG_INFINITY, f64::max),
        };
        Some((all, count))
    }

    /// Coarsens the cells at once for an input of this length, so that none will have to be merged later.
    pub fn expect(&mut self, len: u64) {
        let last = len
            .saturating_sub(1)
            .saturating_sub(self.window.first)
            .min(self.window.last - self.window.first);
        self.level = self
            .level
            .max(order_holding(last).saturating_sub(self.order));
    }

    /// Adds the value 1 at each address.
    pub fn add_ones(&mut self, addresses: &[u32]) {
        self.totals.add(1.0, addresses.len() as u64);
        if !matches!(self.aggregate, Aggregate::Sum | Aggregate::Count) {
            return addresses
                .iter()
                .for_each(|&address| self.place(address.into(), 1.0));
        }
        self.ones.resize(self.cells.values.len(), 0);
        let first = self.window.first;
        let last = self.window.last - self.window.first;
        let shift = 2 * self.level;
        let offsets = addresses
            .iter()
            .map(|&address| u64::from(address).wrapping_sub(first));
        let cells: Vec<u32> = offsets
            .filter(|&offset| offset <= last)
            .map(|offset| (offset >> shift) as u32)
            .collect();
        self.placed += cells.len() as u128;
        // The shorter this loop, the more of its misses of the cache overlap.
        let ones = &mut self.ones[..];
        for cell in cells.into_iter().map(|cell| cell as usize) {
            ones[cell] = ones[cell].wrapping_add(1);
            if ones[cell] == 0 {
                std::hint::cold_path();
                self.cells.merge(self.aggregate, cell, (256.0, 256));
            }
        }
    }

    /// Places a value at each index of a range, in time that follows its blocks, not its length.
    #[inline]
    pub fn place_range(&mut self, range: Indices, value: f64) {
        if range.first == range.last {
            self.place(range.first, value)
        } else {
            self.place_blocks(range, value)
        }
    }

    fn place_blocks(&mut self, range: Indices, value: f64) {
        self.greatest = self.greatest.max(range.last);
        let Some(Indices { first, last }) = self.window.part_of(range) else {
            return;
        };
        self.cell_of(self.window.first + last);
        if value.is_nan() {
            return;
        }
        self.guard_sums();
        self.placed += u128::from(last - first) + 1;
        for (start, level) in Grid::blocks(first..=last) {
            let fraction = self.repeated(value, 1 << (2 * level.min(self.level)));
            let node = (start >> (2 * level.max(self.level))) as usize;
            let Some(above) = level.checked_sub(self.level + 1) else {
                self.cells.merge(self.aggregate, node, fraction);
                continue;
            };
            if self.pending.is_empty() {
                self.pending = (0..self.order)
                    .rev()
                    .map(|order| Aggregates::new(order, self.aggregate))
                    .collect();
            }
            self.pending[above as usize].merge(self.aggregate, node, fraction);
        }
    }

    /// Makes room for an index, and tells its cell unless it is outside the window.
    #[inline]
    pub fn cell_of(&mut self, index: u64) -> Option<usize> {
        self.greatest = self.greatest.max(index);
        let offset = index
            .checked_sub(self.window.first)
            .filter(|_| index <= self.window.last)?;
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
            Aggregate::Mean | Aggregate::Sum => (value * self.scale * times as f64, times),
        }
    }

    #[inline]
    fn guard_sums(&mut self) {
        if (self.totals.max > HUGE || self.totals.min < -HUGE)
            && self.scale == 1.0
            && self.aggregate == Aggregate::Mean
        {
            self.scale = SHRUNK;
            self.pending
                .iter_mut()
                .chain([&mut self.cells])
                .for_each(|layer| layer.multiply(SHRUNK));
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
            for parent in (0..parents.values.len()).filter(|&parent| !parents.get(parent).is_nan())
            {
                let fraction = (
                    parents.get(parent),
                    parents.counts.get(parent).copied().unwrap_or(0),
                );
                (4 * parent..4 * parent + 4)
                    .for_each(|child| children.merge(self.aggregate, child, fraction));
            }
        }
    }

    /// Gives the next cells their classes of bytes. Each is kept as one more, in a byte.
    pub fn push_classes(&mut self, classes: impl Iterator<Item = u8>) {
        self.ones.extend(classes.map(|class| class + 1));
    }

    pub fn finish(mut self) -> Binned {
        let order = order_holding(self.last).min(self.order);
        self.push_down();
        self.cells.turn_sums_into_means();
        if self.scale != 1.0 {
            self.cells.multiply(1.0 / self.scale);
        }
        let Self {
            subject,
            aggregate,
            level,
            totals,
            placed,
            cells,
            ones,
            window,
            is_windowed,
            ..
        } = self;
        Binned {
            subject,
            aggregate,
            order,
            level,
            indices: Indices {
                first: window.first,
                last: self.greatest.clamp(window.first, window.last),
            },
            greatest: self.greatest,
            is_windowed,
            is_indexed: false,
            totals,
            placed,
            timeline: None,
            matrix: None,
            group: None,
            ipv6_lines: 0,
            name: String::new(),
            unit: String::new(),
            origin: Message::default(),
            notes: Vec::new(),
            cells,
            ones,
        }
    }
}
