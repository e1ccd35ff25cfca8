//! Indices in the data's own terms: positions, byte offsets, addresses or times.

use super::{Binned, Subject};
use crate::data::text::{Step, Time};
use crate::data::{IndexRange, Indices, Stretch, Times};
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::spelling::grouped;
use std::{net::Ipv4Addr, ops::RangeInclusive};

/// A year, a month, a day or the like that the cells reach into.
pub struct Period {
    pub start: Time,
    pub indices: Indices,
    /// Whether the data was there at its start.
    pub is_begun: bool,
}

impl Binned {
    fn written(&self, index: u64) -> String {
        match (self.subject, u32::try_from(index)) {
            _ if let Some(time) = self.time_at(index) => match self.zone() {
                "UTC" => time.to_string().replace("+00:00", "Z"),
                _ => time.to_string(),
            },
            (Subject::Addresses, Ok(address)) => Ipv4Addr::from(address).to_string(),
            (Subject::Bytes(_), _) => format!("{index:#x}"),
            _ => index.to_string(),
        }
    }

    /// The first and the last index of some cells, for a program.
    pub fn ends_of(&self, cells: RangeInclusive<u64>) -> [String; 2] {
        self.in_the_data(self.indices_of(cells))
            .map(|index| self.written(index))
    }

    /// The first and the last of these indices, as the data counts them. Those of a matrix count its cells.
    pub fn in_the_data(&self, Indices { first, last }: Indices) -> [u64; 2] {
        self.matrix.map_or([first, last], |matrix| {
            [matrix.corners(first)[0], matrix.corners(last)[1]]
        })
    }

    /// Whether these cells are just the hour that the clock skips in spring.
    pub(super) fn is_skipped_by_the_clock(&self, cells: RangeInclusive<u64>) -> bool {
        let Some(axis) = self
            .timeline
            .as_ref()
            .filter(|axis| axis.clock.is_wall && axis.step < Step::DAY)
        else {
            return false;
        };
        let Indices { first, last } = self.indices_of(cells);
        let (Some(first), Some(last)) = (axis.at(first), axis.at(last)) else {
            return false;
        };
        Step::DAY.between(first, last) == 0 && !axis.clock.shows(first) && !axis.clock.shows(last)
    }

    /// The `--window` that shows just these indices: in the data's terms, unless those would name others too.
    pub fn window_of(&self, indices: Indices) -> String {
        // A window of times would leave out the rows after the start of its last step.
        let may_cut = self.timeline.as_ref().is_some_and(|axis| !axis.is_exact);
        let is_exact = |text: &String| {
            !may_cut && text.parse().and_then(|range| self.find(range)).ok() == Some(Some(indices))
        };
        let block = (self.subject == Subject::Addresses).then(|| self.range_label(indices));
        let ends = self.in_the_data(indices).map(|index| self.written(index));
        let spelled = block.into_iter().chain([ends.join("..")]).find(is_exact);
        spelled.unwrap_or_else(|| format!("{}..{}", indices.first, indices.last))
    }

    /// An index as people read it: a position, an offset, an address or a time.
    pub fn label(&self, index: u64) -> String {
        match self.timeline.as_ref().zip(self.time_at(index)) {
            Some((timeline, time)) => time.label_among(timeline.step.microseconds()),
            None if let Some(matrix) = self.matrix => {
                let [index, _] = matrix.corners(index);
                format!("[{}, {}]", index / matrix.columns, index % matrix.columns)
            }
            None if self.subject == Subject::Values => grouped(index),
            None => self.written(index),
        }
    }

    pub fn range_label(&self, Indices { first, last }: Indices) -> String {
        let hosts = last - first;
        let is_block = last <= u32::MAX.into() && hosts & (hosts + 1) == 0 && first & hosts == 0;
        let [from, to] = [first, last].map(|index| self.label(index));
        match (self.subject, from.split_once(' '), to.split_once(' ')) {
            _ if first == last => from,
            (Subject::Addresses, ..) if is_block => format!("{from}/{}", 32 - hosts.count_ones()),
            (_, Some((day, _)), Some((same, clock))) if day == same => format!("{from}–{clock}"),
            _ if self.timeline.is_some() => format!("{from} – {to}"),
            _ => format!("{from}–{to}"),
        }
    }

    /// The name of the zone that times are in, or nothing.
    pub fn zone(&self) -> &str {
        self.timeline
            .as_ref()
            .map_or("", |timeline| &timeline.clock.name)
    }

    fn time_at(&self, index: u64) -> Option<Time> {
        self.timeline.as_ref()?.at(index)
    }

    /// `None` for times at which there is no index.
    pub fn find(&self, IndexRange(stretch): IndexRange) -> Result<Option<Indices>> {
        match (stretch, &self.timeline) {
            (Stretch::Indices(indices), _) => Ok(self
                .matrix
                .map_or(Some(indices), |matrix| matrix.cells_of(indices))),
            (Stretch::Times(times), Some(timeline)) => Ok(timeline.indices(times)),
            (Stretch::Times(Times { from, .. }), None) => Err(Error::argument(message!(
                "{time} is a time, but the data has none; use an index",
                time = from.label()
            ))),
        }
    }

    /// The earliest and the latest time in the cells.
    pub fn time_span(&self) -> Option<[Time; 2]> {
        Some([
            self.time_at(self.indices.first)?,
            self.time_at(self.indices.last)?,
        ])
    }

    /// The time that a cell stands for.
    pub fn cell_time(&self) -> Option<Step> {
        self.timeline
            .as_ref()?
            .step
            .times(self.per_cell().try_into().ok()?)
    }

    /// The periods of this length, earliest first. None if there would be over `most`.
    pub fn periods(&self, length: Step, most: usize) -> Option<Vec<Period>> {
        let (timeline, [earliest, latest]) = self.timeline.as_ref().zip(self.time_span())?;
        let starts = length.marks(earliest).take_while(|&start| start <= latest);
        let was_shown = |&start: &Time| length >= Step::DAY || timeline.clock.shows(start);
        let period = |start| {
            let part = self.indices.part_of(timeline.within(Times {
                from: start,
                until: length.after(start, 1)?,
            })?)?;
            let indices = Indices {
                first: self.indices.first + part.first,
                last: self.indices.first + part.last,
            };
            let lateness = (earliest.microseconds - start.microseconds) as f64;
            Some(Period {
                start,
                indices,
                is_begun: lateness < timeline.step.microseconds(),
            })
        };
        starts
            .clone()
            .nth(most)
            .is_none()
            .then(|| starts.filter(was_shown).filter_map(period).collect())
    }
}
