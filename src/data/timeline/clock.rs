//! The one zone that all times are put in, and whether they are counted by its wall clock or as they elapse.

use crate::data::text::{Step, Time, offset};
use crate::error::Result;
use crate::spelling::expected;
use jiff::tz::{AmbiguousOffset::*, TimeZone, TimeZoneDatabase};

/// A time that it has *placed* is on a line with no offsets, where steps can be counted.
#[derive(Clone, PartialEq)]
pub struct Clock {
    /// Of the zone. Empty where times are shown with no offset.
    pub name: String,
    rules: Rules,
    is_wall: bool,
}

#[derive(Clone, PartialEq)]
enum Rules {
    /// Each time's clock as it is written.
    File,
    Fixed(i32),
    Named(TimeZone),
}

impl Clock {
    /// Without a zone it is in UTC, and says so if the times have offsets.
    pub fn new(zone: Option<&str>, has_offsets: bool) -> Result<Self> {
        let (name, rules) = match zone.map(str::trim) {
            None => (if has_offsets { "UTC" } else { "" }.into(), Rules::Fixed(0)),
            Some(zone) if zone.eq_ignore_ascii_case("file") => (String::new(), Rules::File),
            Some(zone) if let Some(seconds) = offset(&zone.to_uppercase()) => {
                (format!("UTC{}", zone.trim_start_matches(char::is_alphabetic)), Rules::Fixed(seconds))
            }
            // Never the system's, so that the bytes do not depend on it.
            Some(zone) => match TimeZoneDatabase::bundled().get(zone).ok().filter(|rules| !rules.is_unknown()) {
                Some(rules) => (rules.iana_name().unwrap_or(zone).into(), Rules::Named(rules)),
                None => return Err(expected(zone, "a time zone", "a name as in Asia/Seoul, +09:00, UTC, or file")),
            },
        };
        Ok(Self { name, rules, is_wall: false })
    }

    /// Days and months follow the wall clock. Shorter steps are counted as they elapse.
    pub fn counting(&self, step: Step) -> Self {
        Self { is_wall: step.is_in_days(), ..self.clone() }
    }

    /// The commonest gap in pairs of times as they are written.
    pub fn commonest(&self, pairs: &[[Time; 2]]) -> Step {
        let on = |clock: Self| Step::commonest(pairs.iter().map(|pair| pair.map(|time| clock.place(time))));
        Some(on(self.counting(Step::DAY)))
            .filter(|&step| step >= Step::DAY)
            .unwrap_or_else(|| on(self.counting(Step::SECOND)))
    }

    #[inline(always)]
    pub fn place(&self, time: Time) -> Time {
        let shifted = |seconds: i32| Time { offset: Some(-seconds), ..time.utc() }.utc();
        match (&self.rules, time.offset, self.is_wall) {
            (&Rules::Fixed(seconds), Some(_), _) => shifted(seconds),
            (Rules::Named(zone), Some(_), true) => shifted(offset_at(time, zone)),
            (Rules::Named(_), Some(_), false) => time.utc(),
            (Rules::Named(zone), None, false) => with_offset(time, zone).utc(),
            _ => Time::at(time.microseconds),
        }
    }

    /// A placed time as the zone's clock shows it.
    pub fn show(&self, placed: Time) -> Time {
        match &self.rules {
            Rules::Fixed(seconds) if !self.name.is_empty() => Time { offset: Some(*seconds), ..placed },
            Rules::Named(zone) if self.is_wall => with_offset(placed, zone),
            Rules::Named(zone) => {
                let seconds = offset_at(placed, zone);
                Time { offset: Some(seconds), ..Time { offset: Some(-seconds), ..placed }.utc() }
            }
            _ => placed,
        }
    }
}

fn offset_at(time: Time, zone: &TimeZone) -> i32 {
    zone.to_offset(time.timestamp()).seconds()
}

/// An hour that comes twice, or is skipped, gets the offset from before the change.
fn with_offset(time: Time, zone: &TimeZone) -> Time {
    let (Unambiguous { offset } | Gap { before: offset, .. } | Fold { before: offset, .. }) =
        zone.to_ambiguous_timestamp(time.civil()).offset();
    Time { offset: Some(offset.seconds()), ..time }
}
