//! Lengths of time, and the round times that they divide the calendar at.

use super::Time;
use super::clock::{DAY, OfDay, SECOND};
use crate::diagnostic::message;
use crate::error::{Error, Result, expected};
use jiff::Span;
use jiff::civil::{Date, DateTime};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// The time that one index stands for. Written `250ms`, `30min`, `1d` or `1mo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Step(Length);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Length {
    Microseconds(i64),
    Months(i64),
}

impl Step {
    pub(crate) const SECOND: Self = Self::seconds(1);
    pub(crate) const MINUTE: Self = Self::seconds(60);
    pub(crate) const HOUR: Self = Self::seconds(3600);
    pub(crate) const DAY: Self = Self::seconds(86_400);
    pub(crate) const WEEK: Self = Self::seconds(7 * 86_400);
    pub(crate) const MONTH: Self = Self(Length::Months(1));
    pub(crate) const YEAR: Self = Self(Length::Months(12));

    const fn seconds(count: i64) -> Self {
        Self(Length::Microseconds(count * SECOND))
    }

    /// The lengths that suit ticks, shortest first.
    pub(crate) fn round() -> impl DoubleEndedIterator<Item = Self> {
        let tens = |powers: std::ops::Range<u32>| {
            powers.flat_map(|power| [1, 2, 5].map(|factor| factor * 10i64.pow(power)))
        };
        let clock = [1, 60]
            .into_iter()
            .flat_map(|unit| [1, 2, 5, 10, 15, 30].map(|count| count * unit));
        let seconds = clock.chain([1, 2, 3, 6, 12, 24, 48, 168, 336].map(|hours| hours * 3600));
        let months = [1, 2, 3, 6]
            .into_iter()
            .chain(tens(0..4).map(|years| 12 * years));
        let short = tens(0..6)
            .chain(seconds.map(|count| count * SECOND))
            .map(Length::Microseconds);
        short.chain(months.map(Length::Months)).map(Self)
    }

    pub(crate) fn times(self, count: i64) -> Option<Self> {
        Some(Self(match self.0 {
            Length::Microseconds(length) => Length::Microseconds(length.checked_mul(count)?),
            Length::Months(length) => Length::Months(length.checked_mul(count)?),
        }))
    }

    /// One of so many equal parts, if they can be equal.
    pub(crate) fn divided(self, count: i64) -> Option<Self> {
        let part = |length: i64| (length % count == 0).then_some(length / count);
        match self.0 {
            Length::Microseconds(length) => part(length).map(Length::Microseconds).map(Self),
            Length::Months(length) => part(length).map(Length::Months).map(Self),
        }
    }

    /// Whether it counts days or months, whose lengths depend on the zone.
    pub(crate) fn is_in_days(self) -> bool {
        !matches!(self.0, Length::Microseconds(length) if length % DAY != 0)
    }

    /// Its length, and the units that it can be written in.
    fn units(self) -> (i64, &'static [(i64, &'static str)]) {
        match self.0 {
            Length::Months(months) => (months, &[(12, "y"), (1, "mo")]),
            Length::Microseconds(length) => (
                length,
                &[
                    (DAY, "d"),
                    (3600 * SECOND, "h"),
                    (60 * SECOND, "min"),
                    (SECOND, "s"),
                    (1000, "ms"),
                    (1, "us"),
                ],
            ),
        }
    }

    /// The step as counts of units: 64 minutes are 1 h and 4 min.
    pub(crate) fn parts(self) -> Vec<(i64, &'static str)> {
        let (mut rest, units) = self.units();
        let take = |&(unit, name): &(i64, _)| {
            let count = rest / unit;
            rest %= unit;
            (count > 0).then_some((count, name))
        };
        units.iter().filter_map(take).collect()
    }

    /// The step's length. A month counts with its mean length.
    pub(crate) fn microseconds(self) -> f64 {
        match self.0 {
            Length::Microseconds(length) => length as f64,
            Length::Months(months) => months as f64 * 365.25 / 12.0 * DAY as f64,
        }
    }

    /// The round time at or before `time`: the first of a month, a Monday, a midnight, or whole steps after midnight.
    pub(crate) fn floor(self, time: Time) -> Time {
        const A_MONDAY: i64 = 4 * DAY;
        let now = time.microseconds;
        Time::at(match self.0 {
            Length::Months(months) => in_month(
                month_of(time.civil()).div_euclid(months) * months,
                1,
                (0, None),
            )
            .map_or(now, |first| first.microseconds),
            Length::Microseconds(length) if length % (7 * DAY) == 0 => {
                now - (now - A_MONDAY).rem_euclid(7 * DAY)
            }
            Length::Microseconds(length) => now - now.rem_euclid(DAY) % length,
        })
    }

    /// Round times a step apart, from the one at or before `from`.
    pub(crate) fn marks(self, from: Time) -> impl Iterator<Item = Time> + Clone {
        let first = self.floor(from);
        (0..).map_while(move |count| self.after(first, count))
    }

    /// The gap that most pairs of times have, if there is one. Gaps that scatter around a round length count as that.
    pub(crate) fn usual(pairs: impl Iterator<Item = [Time; 2]>) -> Option<Self> {
        let mut gaps: Vec<Self> = pairs
            .map(Self::of_gap)
            .filter(|gap| gap.microseconds() > 0.0)
            .collect();
        gaps.sort_unstable();
        let median = *gaps.get(gaps.len().saturating_sub(1) / 2)?;
        let equal = gaps.iter().filter(|&&gap| gap == median).count();
        if 2 * equal > gaps.len() {
            return Some(median);
        }
        let units = [Self::DAY, Self::HOUR, Self::MINUTE, Self::SECOND];
        let rounded = units.into_iter().filter_map(|unit| {
            unit.times((median.microseconds() / unit.microseconds()).round() as i64)
        });
        let round = Self::round().chain(rounded).find(|round| {
            let near = gaps.iter().filter(|gap| {
                (gap.microseconds() - round.microseconds()).abs() <= round.jitter() as f64
            });
            2 * near.count() > gaps.len()
        });
        round.or((2 * equal == gaps.len()).then_some(median))
    }

    /// The gap between two times: in months if they have the same day and clock, or both end their months.
    fn of_gap([earlier, later]: [Time; 2]) -> Self {
        let gap = later.microseconds - earlier.microseconds;
        if gap >= 28 * DAY && gap % DAY == 0 {
            let [from, to] = [earlier.civil(), later.civil()];
            if from.day() == to.day()
                || (from.day() == from.days_in_month() && to.day() == to.days_in_month())
            {
                return Self(Length::Months(month_of(to) - month_of(from)));
            }
        }
        Self::of_microseconds(gap)
    }

    pub(crate) fn of_microseconds(count: i64) -> Self {
        Self(Length::Microseconds(count))
    }

    /// Its length, unless it counts months.
    pub(crate) fn fixed_microseconds(self) -> Option<i64> {
        if let Length::Microseconds(length) = self.0 {
            Some(length)
        } else {
            None
        }
    }

    /// How many microseconds early or late a row may come that is meant to be on the step. Summer time is within it.
    pub(crate) fn jitter(self) -> i64 {
        (self.microseconds() / 10.0) as i64
    }

    /// How many whole steps lie between two times, which is negative if `to` is earlier. A month is whole at its first.
    pub(crate) fn between(self, from: Time, to: Time) -> i64 {
        self.between_on(
            if self >= Self::MONTH {
                Self::DAY.floor(from)
            } else {
                from
            },
            to,
            1,
        )
    }

    /// The same with months that start on this day, or on their last if they are shorter, at the clock of `from`.
    #[inline(always)]
    pub(crate) fn between_on(self, from: Time, to: Time, day: i8) -> i64 {
        match self.0 {
            Length::Microseconds(step) => (to.microseconds - from.microseconds).div_euclid(step),
            Length::Months(step) => {
                let from = from.civil();
                let to = to.civil();
                let is_early = (to.day(), to.time()) < (day.min(to.days_in_month()), from.time());
                (month_of(to) - month_of(from) - i64::from(is_early)).div_euclid(step)
            }
        }
    }

    /// The time so many steps later, unless that is past the calendar's end. A month's last day leads to another's.
    pub(crate) fn after(self, from: Time, steps: i64) -> Option<Time> {
        let day = (self >= Self::MONTH)
            .then(|| from.civil())
            .filter(|from| from.day() < from.days_in_month());
        self.after_on(from, steps, day.map_or(31, DateTime::day))
    }

    /// The inverse of [`between_on`](Self::between_on).
    pub(crate) fn after_on(self, from: Time, steps: i64, day: i8) -> Option<Time> {
        match self.times(steps)?.0 {
            Length::Microseconds(length) => from.later(length),
            Length::Months(months) => in_month(
                month_of(from.civil()).checked_add(months)?,
                day,
                (from.microseconds.rem_euclid(DAY), from.offset),
            ),
        }
    }
}

/// Counted from January of the year 0.
fn month_of(time: DateTime) -> i64 {
    12 * i64::from(time.year()) + i64::from(time.month()) - 1
}

fn in_month(month: i64, day: i8, clock: OfDay) -> Option<Time> {
    let first = Date::new(
        month.div_euclid(12).try_into().ok()?,
        month.rem_euclid(12) as i8 + 1,
        1,
    )
    .ok()?;
    Time::on(first, clock)?.later(i64::from(day.min(first.days_in_month()) - 1) * DAY)
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // pandas writes days as `1D`. Its `1M` is a month and not a minute, so other capitals stay wrong.
        let length = text
            .trim()
            .parse()
            .or_else(|_| {
                text.trim()
                    .replace('D', "d")
                    .replace('W', "w")
                    .replace('H', "h")
                    .parse()
            })
            .ok()
            .and_then(|span: Span| {
                let months = 12 * i64::from(span.get_years()) + i64::from(span.get_months());
                let rest = span
                    .years(0)
                    .months(0)
                    .to_duration(jiff::SpanRelativeTo::days_are_24_hours())
                    .ok()?;
                match (months, i64::try_from(rest.as_micros()).ok()?) {
                    (0, microseconds @ 1..) => Some(Length::Microseconds(microseconds)),
                    (1.., 0) => Some(Length::Months(months)),
                    _ => None,
                }
            });
        length.map(Self).ok_or_else(|| {
            expected(
                text,
                message!("a step"),
                message!("a length of time as in 250ms, 30min, 1d or 1mo"),
            )
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (length, units) = self.units();
        let (unit, name) = units
            .iter()
            .find(|(unit, _)| length % unit == 0)
            .expect("the last unit is 1");
        write!(f, "{}{name}", length / unit)
    }
}
