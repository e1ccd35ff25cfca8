//! Data gathered into cells, between reading and drawing.

mod aggregates;
mod binner;
mod cell_layout;
mod findings;
mod matrix;
mod terms;
mod totals;

pub use aggregates::{Aggregate, PART};
pub use binner::Binner;
pub use cell_layout::{CellLayout, Wrap};
pub use findings::{Apart, Extreme, percentile};
pub use matrix::Matrix;
pub use totals::Totals;

use super::text::{Step, Time};
use super::timeline::Axis;
use super::{ByteView, Indices, Stretch, Times};
use crate::diagnostic::{Message, Note, message};
use crate::error::{Error, Result};
use aggregates::Aggregates;
use serde::{Deserialize, Serialize};
use std::{num::NonZeroU32, ops::RangeInclusive};

pub const MAX_PANELS: usize = 32;

pub fn too_many_panels() -> Error {
    Error::input(message!(
        "--panel-column has more values than the limit of {limit} panels; keep fewer of them",
        limit = MAX_PANELS
    ))
}

/// What the indices count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    Values,
    Addresses,
    Bytes(ByteView),
}

/// What is settled before any data is read.
#[derive(Clone, Copy, Default)]
pub struct Binning {
    pub order: Option<u32>,
    /// The width and height of the canvas, if they are given, and how many panels share it.
    pub canvas: Option<[f64; 2]>,
    pub panels: usize,
    pub aggregate: Option<Aggregate>,
    pub window: Option<Stretch>,
    pub wrap: Option<Wrap>,
    /// Whether a curve was asked for, which a matrix then follows too.
    pub has_layout: bool,
    pub alignment: Alignment,
    /// How many bytes the stream has, if that is known.
    pub len: Option<u64>,
}

/// What the other panels of a figure ask of one, so that a cell means the same in all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Alignment {
    pub step: Option<Step>,
    /// The placed time of index 0.
    pub origin: Option<Time>,
    /// The index at which a window of times starts.
    pub first: Option<u64>,
    /// The grid holds at least `4^levels` indices.
    pub levels: u32,
}

impl Binning {
    /// Bins value number i at index i.
    pub fn of_values(self, values: impl Iterator<Item = f64>) -> Result<Binned> {
        let mut bins = Binner::new(self, Subject::Values)?;
        values
            .zip(0..)
            .for_each(|(value, index)| bins.add(index, value));
        bins.totals.check_has_values()?;
        Ok(bins.finish())
    }

    /// The order at most, if none is given: the finest at which a panel's share of the canvas has a pixel for each cell.
    pub fn finest(self) -> u32 {
        const DEFAULT_ORDER: u32 = 9;
        /// Rows keep each index apart where they can.
        const WRAPPED_ORDER: u32 = 11;
        match self.canvas {
            _ if self.wrap.is_some() => WRAPPED_ORDER,
            None => DEFAULT_ORDER,
            Some([width, height]) => {
                let panels = self.panels.max(1);
                let sides = (1..=panels).map(|columns| {
                    (width / columns as f64).min(height / panels.div_ceil(columns) as f64)
                });
                (sides.fold(1.0, f64::max) as u64)
                    .ilog2()
                    .min(Self::MAX_ORDER)
            }
        }
    }

    pub const MAX_ORDER: u32 = 13;

    /// The time to a row, if rows are wrapped by time.
    pub fn row(self) -> Option<Step> {
        if let Some(Wrap::Time(row)) = self.wrap {
            Some(row)
        } else {
            None
        }
    }

    /// The window, for data that has no times.
    pub fn indices(self) -> Result<Option<Indices>> {
        let timeless = |option| {
            Error::argument(message!(
                "`--{option}` is in times, but the data has none; use indices, or check --index-column and --time-format",
                option
            ))
        };
        match self.window {
            _ if self.row().is_some() => Err(timeless("wrap")),
            Some(Stretch::Times(_)) => Err(timeless("window")),
            Some(Stretch::Indices(indices)) => Ok(Some(indices)),
            None => Ok(None),
        }
    }

    pub fn times(self) -> Option<Times> {
        if let Some(Stretch::Times(times)) = self.window {
            Some(times)
        } else {
            None
        }
    }

    /// The same with a window of indices, and nothing left in terms of times.
    pub fn within(self, window: Option<Indices>) -> Self {
        Self {
            window: window.map(Stretch::Indices),
            wrap: self.wrap.map(|_| Wrap::Cells(NonZeroU32::MIN)),
            ..self
        }
    }

    /// The binning of a matrix's cells, which are never merged further.
    pub fn of_matrix(self) -> Self {
        let order = self.order.or(Some(11));
        Self {
            order,
            window: None,
            wrap: None,
            alignment: Alignment::default(),
            ..self
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Binned {
    pub subject: Subject,
    pub aggregate: Aggregate,
    pub order: u32,
    /// A cell holds `4^level` indices.
    pub level: u32,
    /// From the first cell's start to the end of the data, or of the window.
    pub indices: Indices,
    /// The last index of the data, in the window or not.
    pub greatest: u64,
    pub is_windowed: bool,
    /// Whether a column gave the indices.
    pub is_indexed: bool,
    pub totals: Totals,
    /// How many values lie in the cells.
    pub placed: u128,
    /// The time of each index, if the data has times.
    pub timeline: Option<Axis>,
    /// Set if its indices are the cells of a matrix.
    pub matrix: Option<Matrix>,
    /// The cell of `--panel-column` that its rows have.
    pub group: Option<String>,
    /// How many lines were left out for having IPv6 addresses.
    pub ipv6_lines: u64,
    /// What the values are called and measured in, or nothing.
    pub name: String,
    pub unit: String,
    /// Where they come from, for the first note.
    pub origin: Message,
    pub notes: Vec<Note>,
    pub(super) cells: Aggregates,
    pub(super) ones: Vec<u8>,
}

impl Binned {
    /// NaN where the cell has no value.
    #[inline]
    pub fn value(&self, cell: u64) -> f64 {
        let cell = cell as usize;
        match self.ones.get(cell).map(|&byte| self.value_of_byte(byte)) {
            None => self.cells.get(cell),
            Some(ones) if self.cells.touched[cell / PART] => {
                self.aggregate.merged(self.cells.get(cell), ones)
            }
            Some(ones) => ones,
        }
    }

    /// The cells of a [`PART`] as bytes, if that is all they hold. Those take 256 questions, however many they are.
    pub fn bytes_of(&self, part: usize) -> Option<&[u8]> {
        static EMPTY: [u8; PART] = [0; PART];
        let cells = part * PART..(self.len() as usize).min((part + 1) * PART);
        (!self.cells.touched[part]).then(|| {
            self.ones
                .get(cells.clone())
                .unwrap_or(&EMPTY[..cells.len()])
        })
    }

    #[inline]
    pub fn value_of_byte(&self, byte: u8) -> f64 {
        static COUNTS: [f64; 256] = {
            let mut counts = [f64::NAN; 256];
            let mut count = 1;
            while count < 256 {
                counts[count] = count as f64;
                count += 1;
            }
            counts
        };
        COUNTS[usize::from(byte)] - f64::from(self.subject == Subject::Bytes(ByteView::Class))
    }

    /// How many cells the data reaches. The rest of the grid is past its end.
    pub fn len(&self) -> u64 {
        self.cell_of(self.indices.last - self.indices.first) + 1
    }

    /// Each cell that has a value, in order.
    pub fn filled(&self) -> impl Iterator<Item = (u64, f64)> {
        (0..self.len())
            .map(|cell| (cell, self.value(cell)))
            .filter(|(_, value)| !value.is_nan())
    }

    /// How many indices a cell holds.
    pub fn per_cell(&self) -> u128 {
        1 << (2 * self.level)
    }

    /// The cells that hold any of these indices.
    pub fn cells_of(&self, indices: Indices) -> Option<RangeInclusive<u64>> {
        self.indices
            .part_of(indices)
            .map(|part| self.cell_of(part.first)..=self.cell_of(part.last))
    }

    /// The indices of some cells. The last cell of the data ends where that does.
    pub fn indices_of(&self, cells: RangeInclusive<u64>) -> Indices {
        let start = |cell: u64| u128::from(self.indices.first) + u128::from(cell) * self.per_cell();
        let end = if *cells.end() < self.len() {
            self.indices.last
        } else {
            u64::MAX
        };
        let [first, last] = [start(*cells.start()), start(cells.end() + 1) - 1]
            .map(|index| index.min(end.into()) as u64);
        Indices { first, last }
    }

    fn cell_of(&self, offset: u64) -> u64 {
        offset.checked_shr(2 * self.level).unwrap_or(0)
    }
}
