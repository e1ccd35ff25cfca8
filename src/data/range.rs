//! Ranges of indices: in decimal, in hex, as IPv4 addresses and blocks, or as times.

use super::text::{Step, Time, TimeFormat, folded, integer, trimmed};
use crate::diagnostic::message;
use crate::error::{Error, Result, expected, require};
use crate::spelling::{parse_index, quoted};
use serde::{Deserialize, Serialize};
use std::{ops::RangeInclusive, str::FromStr};

/// A stretch of a heatmap's data, both ends included.
///
/// Written as an index in decimal or `0x`, an address, a CIDR block or a time, or as `FIRST..LAST` of those. A day or a
/// month, such as `2014-11`, covers all of it. Indices and addresses may also be `FIRST-LAST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IndexRange(pub(crate) Stretch);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stretch {
    Indices(Indices),
    Times(Times),
}

/// Consecutive indices, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Indices {
    pub first: u64,
    pub last: u64,
}

/// The times from one until just before another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Times {
    pub from: Time,
    pub until: Time,
}

impl IndexRange {
    /// Fails if the range is empty.
    pub fn new(indices: RangeInclusive<u64>) -> Result<Self> {
        Indices::new(indices).map(|indices| Self(Stretch::Indices(indices)))
    }
}

impl FromStr for IndexRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let forms = || {
            message!(
                "an index, an address, a block as in 10.0.0.0/8, a time as in 2014-11-02, or FIRST..LAST"
            )
        };
        let one = |end: &str| match end.parse() {
            Ok(indices) => Ok(Stretch::Indices(indices)),
            Err(error) => match Times::of(end)? {
                Some(times) => Ok(Stretch::Times(times)),
                None if ends(end).is_some() => Err(error),
                None => Err(expected(text, message!("an address or a range"), forms())),
            },
        };
        let Some((first, last)) = text.split_once("..") else {
            return one(text).map(Self);
        };
        match (one(first)?, one(last.trim_start_matches('.'))?) {
            (Stretch::Indices(first), Stretch::Indices(last)) => Self::new(first.first..=last.last),
            (Stretch::Times(Times { from, .. }), Stretch::Times(Times { until, .. })) => {
                require!(
                    from.utc() < until.utc(),
                    "the range {text} runs backwards; give the earlier time first",
                    text = quoted(text)
                );
                Ok(Self(Stretch::Times(Times { from, until })))
            }
            _ => Err(expected(
                text,
                message!("a range"),
                message!("two times or two indices; write a year as 2014-01..2014-12"),
            )),
        }
    }
}

impl Times {
    /// Whether it has any of the time from `first` to `last`. An end without an offset is on the rows' own clock.
    #[inline]
    pub fn meets(self, first: Time, last: Time) -> bool {
        is_before(first, self.until) && !is_before(last, self.from)
    }

    /// The month, the day or the instant that a text names, if it is a time.
    pub(super) fn of(text: &str) -> Result<Option<Self>> {
        let text = trimmed(text).replace(['\u{2010}', '\u{2011}', '\u{2013}', '\u{2212}'], "-");
        let read = |format: TimeFormat| {
            let from = format.read(&text)?;
            let until = if text.contains([':', '시']) || Step::DAY.floor(from) != from {
                from.later(1)?
            } else if format.to_string().contains("%d") {
                Step::DAY.after(from, 1)?
            } else {
                Step::MONTH.after(from, 1)?
            };
            Some(Self { from, until })
        };
        let formats = TimeFormat::fitting(&text)
            .into_iter()
            .filter(|format| !format.starts_with_a_short_year());
        let readings: Vec<Self> = formats.filter_map(read).collect();
        require!(
            readings.iter().all(|reading| *reading == readings[0]),
            "{text} may have the day or the month first; write it as 2014-11-02",
            text = quoted(&text)
        );
        Ok(readings.first().copied())
    }
}

fn is_before(time: Time, end: Time) -> bool {
    if end.offset.is_some() {
        time.utc() < end.utc()
    } else {
        time.microseconds < end.microseconds
    }
}

impl Indices {
    pub const ALL: Self = Self {
        first: 0,
        last: u64::MAX,
    };

    /// A window in which nothing lies.
    pub const NO_ROWS: Self = Self::only(u64::MAX);

    pub const fn only(index: u64) -> Self {
        Self {
            first: index,
            last: index,
        }
    }

    fn new(indices: RangeInclusive<u64>) -> Result<Self> {
        let (first, last) = indices.into_inner();
        require!(
            first <= last,
            "the range {first}-{last} runs backwards; give the smaller first",
            first,
            last
        );
        Ok(Self { first, last })
    }

    /// The part of `other` inside this range, counted from this one's start.
    pub fn part_of(self, other: Self) -> Option<Self> {
        let first = other.first.max(self.first);
        let last = other.last.min(self.last);
        (first <= last).then(|| Self {
            first: first - self.first,
            last: last - self.first,
        })
    }
}

impl FromStr for Indices {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (first, last) = ends(text).ok_or_else(|| {
            expected(
                text,
                message!("an address or a range"),
                message!("FIRST-LAST as in 0-4095, an address, or a block as in 10.0.0.0/8"),
            )
        })?;
        Self::new(first..=last)
    }
}

fn ends(text: &str) -> Option<(u64, u64)> {
    let clean = if text.is_ascii() {
        text.into()
    } else {
        std::borrow::Cow::Owned(folded(text))
    };
    match (clean.split_once('/'), clean.split_once('-')) {
        (Some((base, bits)), _) => block(trimmed(base), trimmed(bits)),
        (_, Some((first, last))) => index(trimmed(first)).zip(index(trimmed(last))),
        _ => index(trimmed(&clean)).map(|only| (only, only)),
    }
}

pub fn index(text: &str) -> Option<u64> {
    text.parse().ok().or_else(|| match octets(text.as_bytes()) {
        Some((address, 4, used)) if used == text.len() => Some(address.into()),
        _ => parse_index(text).or_else(|| integer(text)?.try_into().ok()),
    })
}

/// Registries leave out the zeros at the end, as in `001/8`.
fn block(base: &str, bits: &str) -> Option<(u64, u64)> {
    let (address, count, _) = octets(base.as_bytes()).filter(|&(.., used)| used == base.len())?;
    let hosts = (1u64 << 32u32.checked_sub(bits.parse().ok()?)?) - 1;
    let address = u64::from(address) << (8 * (4 - count));
    Some((address & !hosts, address | hosts))
}

/// Up to four dotted octets at the start: their value, their number, and the bytes that they take.
/// Leading zeros are padding, which the standard library's parser refuses.
pub fn octets(bytes: &[u8]) -> Option<(u32, u32, usize)> {
    let mut address = 0;
    let mut used = 0;
    for count in 1..=4 {
        let digits = bytes[used..]
            .iter()
            .take(4)
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        let octet = bytes[used..][..digits]
            .iter()
            .fold(0, |octet, digit| 10 * octet + u32::from(digit - b'0'));
        ((1..=3).contains(&digits) && octet < 256).then_some(())?;
        (address, used) = ((address << 8) | octet, used + digits);
        if count == 4 || bytes.get(used) != Some(&b'.') {
            return Some((address, count, used));
        }
        used += 1;
    }
    None
}
