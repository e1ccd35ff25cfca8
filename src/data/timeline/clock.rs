//! The zone that times are shown in, and whether they are counted by its wall clock or as they elapse.

use crate::data::text::{Step, Time, offset};
use crate::diagnostic::message;
use crate::error::{Result, expected};
use jiff::tz::{AmbiguousOffset, Offset, TimeZone, TimeZoneDatabase};
use serde::{Deserialize, Serialize};

/// A time that it has *placed* is on a line with no offsets, where steps can be counted: the wall clock, or UTC.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    /// The name of the zone. It is empty where times have no offset, or several.
    pub name: String,
    rules: Rules,
    pub is_wall: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Rules {
    /// The file's own clock: the first time with each new offset, in order. Times without offsets give none.
    Written(Vec<Time>),
    /// Each time's clock as it is written, with its offset dropped.
    Bare,
    Zone(#[serde(with = "jiff::fmt::serde::tz::required")] TimeZone),
}

impl Default for Rules {
    fn default() -> Self {
        Self::Written(Vec::new())
    }
}

impl Clock {
    /// The clock of a zone such as `Asia/Seoul` or `+09:00`, or of `file`.
    pub fn named(name: &str) -> Result<Self> {
        let name = name.trim();
        if name.eq_ignore_ascii_case("file") {
            return Ok(Self {
                rules: Rules::Bare,
                ..Self::default()
            });
        }
        if let Some(offset) =
            offset(&name.to_uppercase()).and_then(|seconds| Offset::from_seconds(seconds).ok())
        {
            return Ok(Self {
                name: name_of(offset.seconds()),
                rules: Rules::Zone(TimeZone::fixed(offset)),
                is_wall: false,
            });
        }
        // Never the system's zones, so that the bytes do not depend on it.
        match TimeZoneDatabase::bundled()
            .get(name)
            .ok()
            .filter(|zone| !zone.is_unknown())
        {
            Some(zone) => Ok(Self {
                name: zone.iana_name().unwrap_or(name).into(),
                rules: Rules::Zone(zone),
                is_wall: false,
            }),
            None => Err(expected(
                name,
                message!("a time zone"),
                message!("a name as in Asia/Seoul, +09:00, UTC, or file"),
            )),
        }
    }

    /// Whether it follows the offsets that the file writes.
    pub fn is_written(&self) -> bool {
        matches!(self.rules, Rules::Written(_))
    }

    pub fn drops_offsets(&self) -> bool {
        self.rules == Rules::Bare
    }

    /// A written clock with the changes of offset that the file has shown. Any other stays as it is.
    pub fn with_changes(&self, changes: &[Time]) -> Self {
        if !self.is_written() {
            return self.clone();
        }
        let name = if let [
            Time {
                offset: Some(seconds),
                ..
            },
        ] = changes
        {
            name_of(*seconds)
        } else {
            String::new()
        };
        Self {
            name,
            rules: Rules::Written(changes.into()),
            is_wall: self.is_wall,
        }
    }

    /// Days and months follow the wall clock. Shorter steps are counted as they elapse.
    pub fn counting(&self, step: Step) -> Self {
        Self {
            is_wall: step.is_in_days(),
            ..self.clone()
        }
    }

    /// A row's time on this clock and, if the zone shows that clock twice, the offset of the second time.
    pub fn locate(&self, time: Time) -> (Time, Option<i32>) {
        match (&self.rules, time.offset) {
            (Rules::Written(_), _) => (time, None),
            (Rules::Bare, _) => (Time::at(time.microseconds), None),
            (Rules::Zone(zone), Some(_)) => (
                time.at_offset(zone.to_offset(time.timestamp()).seconds()),
                None,
            ),
            (Rules::Zone(zone), None) => {
                let (offset, second) = match zone.to_ambiguous_timestamp(time.civil()).offset() {
                    AmbiguousOffset::Unambiguous { offset }
                    | AmbiguousOffset::Gap { before: offset, .. } => (offset, None),
                    AmbiguousOffset::Fold { before, after } => (before, Some(after.seconds())),
                };
                (
                    Time {
                        offset: Some(offset.seconds()),
                        ..time
                    },
                    second,
                )
            }
        }
    }

    /// Turns the clocks from `start` on, which were written with one offset, into UTC. Adds their offsets and folds.
    pub fn locate_all(
        &self,
        clocks: &mut [i64],
        start: usize,
        offset: Option<i32>,
        offsets: &mut Vec<i32>,
        folds: &mut Vec<(usize, i32)>,
    ) {
        if !matches!(self.rules, Rules::Zone(_)) {
            let offset = offset.filter(|_| self.is_written()).unwrap_or(0);
            clocks[start..]
                .iter_mut()
                .for_each(|clock| *clock -= i64::from(offset) * 1_000_000);
            return offsets.resize(clocks.len(), offset);
        }
        for (row, clock) in clocks.iter_mut().enumerate().skip(start) {
            let (time, fold) = self.locate(Time {
                microseconds: *clock,
                offset,
            });
            *clock = time.utc().microseconds;
            offsets.push(time.offset.unwrap_or(0));
            folds.extend(fold.map(|second| (row, second)));
        }
    }

    /// Places a time that has been located already.
    #[inline(always)]
    pub fn place_row(&self, time: Time) -> Time {
        if self.is_wall {
            Time::at(time.microseconds)
        } else {
            time.utc()
        }
    }

    /// Places a time that a user wrote. One without an offset is on this clock.
    pub fn place(&self, time: Time) -> Time {
        self.place_row(self.read(time))
    }

    /// A time that a user wrote, with the offset that this clock has then.
    fn read(&self, time: Time) -> Time {
        match (&self.rules, time.offset) {
            (Rules::Written(changes), Some(_)) => {
                time.at_offset(written_offset(changes, time).unwrap_or(0))
            }
            (Rules::Written(changes), None) => {
                // The clock of a repeated hour stands for its first time.
                let later = changes
                    .partition_point(|change| change.microseconds <= time.microseconds)
                    .max(1);
                let mut readings = changes
                    .iter()
                    .take(later)
                    .skip(later.saturating_sub(2))
                    .map(|change| Time {
                        offset: change.offset,
                        ..time
                    });
                let last = readings.clone().next_back().unwrap_or(time);
                readings
                    .find(|&reading| written_offset(changes, reading) == reading.offset)
                    .unwrap_or(last)
            }
            _ => self.locate(time).0,
        }
    }

    /// A placed time as the clock shows it.
    pub fn show(&self, placed: Time) -> Time {
        let utc = if self.is_wall {
            self.read(placed).utc()
        } else {
            placed
        };
        let offset = match &self.rules {
            Rules::Written(changes) => written_offset(changes, utc),
            Rules::Bare => None,
            Rules::Zone(zone) => Some(zone.to_offset(utc.timestamp()).seconds()),
        };
        match offset {
            Some(seconds) if !self.is_wall => utc.at_offset(seconds),
            Some(_) => Time {
                offset: Some(((placed.microseconds - utc.microseconds) / 1_000_000) as i32),
                ..placed
            },
            None => placed,
        }
    }

    /// Whether the clock ever shows a time of day. In spring it skips an hour.
    pub fn shows(&self, wall: Time) -> bool {
        let time = self.read(Time::at(wall.microseconds));
        self.read(time).microseconds == wall.microseconds
    }
}

fn written_offset(changes: &[Time], time: Time) -> Option<i32> {
    let later = changes.partition_point(|change| change.utc() <= time.utc());
    changes.get(later.saturating_sub(1))?.offset
}

fn name_of(seconds: i32) -> String {
    if seconds == 0 {
        "UTC".into()
    } else {
        format!("UTC{}", Time::at(0).at_offset(seconds).offset_text())
    }
}
