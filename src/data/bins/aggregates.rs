//! One grid of aggregates.

use crate::diagnostic::message;
use crate::options::keywords;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::Range;

keywords! {
    /// How the values in one cell of a heatmap become one.
    #[derive(Serialize, Deserialize)]
    pub enum Aggregate as (message!("an aggregate")) {
        /// Their mean.
        Mean = "mean",
        /// Their sum.
        Sum = "sum",
        /// The least.
        Min = "min",
        /// The greatest.
        Max = "max",
        /// How many there are.
        Count = "count",
    }
}

impl Aggregate {
    /// NaN stands for no value. Means are kept as sums until the end.
    #[inline]
    pub(super) fn merged(self, old: f64, new: f64) -> f64 {
        match self {
            Self::Min => old.min(new),
            Self::Max => old.max(new),
            // `max` passes over NaN, whether from an empty side or from opposite infinities.
            _ if (old + new).is_nan() => old.max(new),
            _ => old + new,
        }
    }
}

/// So many cells are surveyed and coloured together.
pub const PART: usize = 1 << 14;

/// Cells in index order. Values are stored inverted, so that zeroed memory, which costs nothing until it is touched,
/// reads as NaN.
#[derive(Serialize, Deserialize)]
pub struct Aggregates {
    pub values: Vec<u64>,
    /// How many values each cell has. Only the mean needs that.
    pub counts: Vec<u64>,
    /// Whether each [`PART`] may hold anything.
    pub touched: Vec<bool>,
}

impl Aggregates {
    pub fn new(order: u32, aggregate: Aggregate) -> Self {
        let len = 1 << (2 * order);
        Self {
            values: vec![0; len],
            counts: vec![0; if aggregate == Aggregate::Mean { len } else { 0 }],
            touched: vec![false; len.div_ceil(PART)],
        }
    }

    #[inline]
    pub fn get(&self, cell: usize) -> f64 {
        f64::from_bits(!self.values[cell])
    }

    /// Prepares cells that are all about to be merged into. A fresh page that is read first takes a second fault.
    pub fn claim(&mut self, cells: Range<usize>) {
        for part in cells.start / PART..cells.end.div_ceil(PART) {
            if !std::mem::replace(&mut self.touched[part], true) {
                self.values
                    .chunks_mut(PART)
                    .nth(part)
                    .unwrap_or_default()
                    .fill(0);
                self.counts
                    .chunks_mut(PART)
                    .nth(part)
                    .unwrap_or_default()
                    .fill(0);
            }
        }
    }

    #[cold]
    pub fn multiply(&mut self, factor: f64) {
        for bits in self.values.iter_mut().filter(|bits| **bits != 0) {
            *bits = !(f64::from_bits(!*bits) * factor).to_bits();
        }
    }

    /// Divides each sum by its count, where counts are kept, and drops the counts.
    pub fn turn_sums_into_means(&mut self) {
        let counts = std::mem::take(&mut self.counts);
        let parts = self
            .values
            .par_chunks_mut(PART)
            .zip(counts.par_chunks(PART));
        let touched = parts.zip(&self.touched).filter(|(_, touched)| **touched);
        touched.for_each(|((values, counts), _)| {
            for (bits, &count) in values.iter_mut().zip(counts) {
                if count > 1 {
                    *bits = !(f64::from_bits(!*bits) / count as f64).to_bits();
                }
            }
        });
    }

    pub fn take(&mut self, cell: usize) -> (f64, u64) {
        (
            f64::from_bits(!std::mem::take(&mut self.values[cell])),
            self.counts.get_mut(cell).map_or(0, std::mem::take),
        )
    }

    /// Merges an aggregate of `count` values, or NaN for none.
    #[inline]
    pub fn merge(&mut self, aggregate: Aggregate, cell: usize, (value, count): (f64, u64)) {
        let merged = aggregate.merged(self.get(cell), value);
        self.touched[cell / PART] = true;
        self.values[cell] = if merged.is_nan() {
            0
        } else {
            !merged.to_bits()
        };
        if let Some(total) = self.counts.get_mut(cell) {
            *total = total.saturating_add(count);
        }
    }
}
