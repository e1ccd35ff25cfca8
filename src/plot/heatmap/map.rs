//! A heatmap's cells in the terms of its data, for marks, probes and labels.

use crate::data::{Binned, IndexRange, Subject, Time};
use crate::error::Result;
use crate::picture::Place;
use crate::plot::cells::CellView;
use crate::plot::{Map, Spot};
use crate::spelling::{expected, grouped};
use kurbo::Point;
use std::{net::Ipv4Addr, ops::RangeInclusive, sync::Arc};

pub struct DataMap {
    pub view: CellView,
    pub binned: Arc<Binned>,
}

impl DataMap {
    /// The cells that hold any of a range.
    pub fn cells_of(&self, range: IndexRange) -> Option<RangeInclusive<u64>> {
        let shown = IndexRange {
            first: self.binned.first,
            last: self.first_of(self.binned.len()).map_or(u64::MAX, |end| end - 1),
        };
        let part = shown.part_of(range)?;
        let [first, last] =
            [part.first, part.last].map(|offset| offset.checked_shr(2 * self.binned.level).unwrap_or(0));
        Some(first..=last)
    }

    /// The first index of a cell, unless that is past the last there can be.
    pub fn first_of(&self, cell: u64) -> Option<u64> {
        u64::try_from(u128::from(self.binned.first) + (u128::from(cell) << (2 * self.binned.level))).ok()
    }

    /// An index as the data writes it.
    fn written(&self, index: u64) -> String {
        match (self.binned.subject, u32::try_from(index)) {
            _ if let Some(time) = self.time_at(index) => time.to_string(),
            (Subject::Addresses, Ok(address)) => Ipv4Addr::from(address).to_string(),
            (Subject::Bytes(_), _) => format!("{index:#x}"),
            _ => index.to_string(),
        }
    }

    /// The same for a reader.
    pub fn label(&self, index: u64) -> String {
        match self.time_at(index) {
            Some(time) => time.label(),
            None if self.binned.subject == Subject::Values => grouped(index),
            None => self.written(index),
        }
    }

    fn time_at(&self, index: u64) -> Option<Time> {
        self.binned.timeline.as_ref()?.at(index)
    }

    pub fn range_label(&self, IndexRange { first, last }: IndexRange) -> String {
        let hosts = last - first;
        let is_block = last <= u32::MAX.into() && hosts & (hosts + 1) == 0 && first & hosts == 0;
        match self.binned.subject {
            Subject::Addresses if is_block => format!("{}/{}", self.label(first), 32 - hosts.count_ones()),
            _ => format!("{}–{}", self.label(first), self.label(last)),
        }
    }
}

impl Map for DataMap {
    fn locate(&self, place: &str) -> Result<Option<Spot>> {
        let forms = "an index, an address, FIRST-LAST as in 0-4095, or a block as in 10.0.0.0/8";
        let range = place.parse().map_err(|_| expected(place, "a place in the data", forms))?;
        Ok(self.cells_of(range).and_then(|cells| self.view.spot(cells)))
    }

    fn probe(&self, at: Point) -> Option<Place> {
        let cell = self.view.cell_at(at)?;
        let number = self.view.grid.index_of(cell);
        let ends = [self.first_of(number)?, self.first_of(number + 1).map_or(u64::MAX, |next| next - 1)];
        let [first, last] = ends.map(|index| self.written(index));
        Some(Place::Bin { cell, first, last, value: Some(self.binned.value(number)).filter(|value| !value.is_nan()) })
    }
}
