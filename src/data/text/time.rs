//! Times as people save them, and the steps between them.

use crate::error::{Error, Result};
use crate::spelling::expected;
use jiff::civil::{self, Date, DateTime};
use jiff::fmt::{strtime::BrokenDownTime, temporal::Pieces};
use jiff::{SignedDuration, Span, Timestamp, tz::Offset};
use std::{borrow::Cow, fmt, str::FromStr};

const SECOND: i64 = 1_000_000;
const DAY: i64 = 86_400 * SECOND;

/// A space matches any number of them. Where two fit one text, the data must tell them apart.
const DATES: [&str; 26] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y. %m. %d",
    "%Y년 %m월 %d일",
    "%Y年 %m月 %d日",
    "%d. %m. %Y",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d-%m-%Y",
    "%m-%d-%Y",
    "%d %b %Y",
    "%d %B %Y",
    "%d-%b-%Y",
    "%d/%b/%Y",
    "%b %d, %Y",
    "%B %d, %Y",
    "%b %d %Y",
    "%a, %d %b %Y",
    "%d. %m. %y",
    "%d/%m/%y",
    "%m/%d/%y",
    "%d-%b-%y",
    "%Y-%m",
    "%Y/%m",
    "%Y년 %m월",
    "%b %Y",
];
const CLOCKS: [&str; 8] =
    ["%I:%M:%S%.f %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M", "%H시 %M분 %S초", "%H시 %M분", "%H시", "%I %p"];
const OFFSETS: [&str; 3] = ["%:z", "%z", "%:::z"];

/// A moment on a clock with no daylight saving: in UTC if an offset was given, and otherwise as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time {
    pub microseconds: i64,
    pub is_utc: bool,
}

impl Time {
    fn new(written: DateTime, offset: Option<Offset>) -> Option<Self> {
        let moment = offset.unwrap_or(Offset::UTC).to_timestamp(written).ok()?;
        Some(Self { microseconds: moment.as_microsecond(), is_utc: offset.is_some() })
    }

    fn civil(self) -> DateTime {
        Offset::UTC.to_datetime(Timestamp::from_microsecond(self.microseconds).unwrap_or(Timestamp::MAX))
    }

    fn month(self) -> i64 {
        12 * i64::from(self.civil().year()) + i64::from(self.civil().month())
    }

    /// For a reader: without the parts of the clock that are zero.
    pub fn label(self) -> String {
        let format = match self.microseconds {
            time if time % DAY == 0 => "%F",
            time if time % (60 * SECOND) == 0 => "%F %H:%M",
            _ => "%F %T%.f",
        };
        format!("{}{}", self.civil().strftime(format), if self.is_utc && format != "%F" { "Z" } else { "" })
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.civil(), if self.is_utc { "Z" } else { "" })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum TimeFormat {
    /// One of the usual dates, and then any of the usual clocks and offsets.
    Usual(&'static str),
    Strftime(String),
    /// In units of so many microseconds.
    Unix(f64),
}

impl TimeFormat {
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "unix" => Ok(Self::Unix(1e6)),
            "unix-ms" => Ok(Self::Unix(1e3)),
            _ if name.contains('%') => Ok(Self::Strftime(name.into())),
            _ => Err(expected(name, "a time format", "strftime as in '%d/%m/%Y %H:%M', unix, or unix-ms")),
        }
    }

    /// The usual formats that read a field.
    pub fn fitting(field: &str) -> Vec<Self> {
        let may_be_a_date = field.len() >= 6 && field.bytes().filter(u8::is_ascii_digit).count() >= 4;
        DATES
            .into_iter()
            .filter(|_| may_be_a_date)
            .map(Self::Usual)
            .filter(|format| format.read(field).is_some())
            .collect()
    }

    pub fn read(&self, field: &str) -> Option<Time> {
        match self {
            Self::Usual("%Y-%m-%d") => iso(field).or_else(|| usual(DATES[0], field)),
            Self::Usual(date) => usual(date, field),
            Self::Strftime(format) => {
                let parts = BrokenDownTime::parse(format, field).ok()?;
                match parts.timestamp() {
                    Some(moment) => Some(Time { microseconds: moment.as_microsecond(), is_utc: true }),
                    None => Time::new(date_of(&parts)?.to_datetime(parts.to_time().ok()?), parts.offset()),
                }
            }
            Self::Unix(unit) => {
                let microseconds = (field.parse::<f64>().ok().filter(|count| count.is_finite())? * unit).round() as i64;
                Timestamp::from_microsecond(microseconds).ok().map(|_| Time { microseconds, is_utc: true })
            }
        }
    }
}

/// As `--time-format` takes it, less any clock.
impl fmt::Display for TimeFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Usual(format) => f.write_str(format),
            Self::Strftime(format) => f.write_str(format),
            Self::Unix(unit) => f.write_str(if *unit < 1e6 { "unix-ms" } else { "unix" }),
        }
    }
}

/// The commonest spelling, which has a quicker parser. That one also takes digits alone, which are numbers here.
fn iso(field: &str) -> Option<Time> {
    let pieces = Pieces::parse(field).ok().filter(|_| field.as_bytes().get(4) == Some(&b'-'))?;
    Time::new(pieces.date().to_datetime(pieces.time().unwrap_or_default()), pieces.to_numeric_offset())
}

fn usual(format: &str, field: &str) -> Option<Time> {
    let field = field.trim_start_matches('[').trim_end_matches(']');
    let (parts, used) = BrokenDownTime::parse_prefix(format, field).ok()?;
    // `%Y` would take the 3 of 1/2/3 for a year.
    let date = date_of(&parts).filter(|date| date.year() >= 1000)?;
    // The clock may stand in the next field.
    let rest = field.get(used..)?.trim_start_matches(['.', 'T', ':', '_', ' ', ',', ';', '\t', '|', '"']);
    if rest.is_empty() {
        return Time::new(date.into(), None);
    }
    let (since_midnight, offset) = clock(rest).filter(|_| rest.len() < field.len() - used)?;
    Time::new(DateTime::from(date).checked_add(since_midnight).ok()?, offset)
}

/// A format with no day starts its month, and one with no year is in a leap year.
fn date_of(parts: &BrokenDownTime) -> Option<Date> {
    let filled = || Date::new(parts.year().unwrap_or(2000), parts.month().unwrap_or(1), parts.day().unwrap_or(1)).ok();
    if parts.day_of_year().is_some() { parts.to_date().ok() } else { filled() }
}

pub fn is_clock(field: &str) -> bool {
    clock(field).is_some()
}

fn clock(text: &str) -> Option<(SignedDuration, Option<Offset>)> {
    // Korean puts AM and PM first, and meters end a day at 24:00.
    let (text, days): (Cow<str>, _) = match text {
        _ if text.starts_with("오전") => (format!("{} AM", &text["오전".len()..]).into(), 0),
        _ if text.starts_with("오후") => (format!("{} PM", &text["오후".len()..]).into(), 0),
        _ if text.starts_with("24:00") => (text.replacen("24", "00", 1).into(), 1),
        _ => (text.into(), 0),
    };
    let read = |format: &&str| {
        let (parts, used) = BrokenDownTime::parse_prefix(format, text.trim_start()).ok()?;
        let offset = match text.trim_start().get(used..)?.trim_start() {
            "" => None,
            "Z" | "UTC" | "GMT" => Some(Offset::UTC),
            rest => Some(OFFSETS.iter().find_map(|format| BrokenDownTime::parse(format, rest).ok()?.offset())?),
        };
        Some((
            parts.to_time().ok()?.duration_since(civil::Time::midnight()) + SignedDuration::from_hours(24 * days),
            offset,
        ))
    };
    CLOCKS.iter().skip(if text.ends_with(['M', 'm']) { 0 } else { 2 }).find_map(read)
}

/// The time that one index stands for. Written `250ms`, `30min`, `1d` or `1mo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step(Length);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Length {
    Microseconds(i64),
    Months(i64),
}

impl Step {
    /// The commonest gap between neighbouring times, and the shortest of those that tie.
    pub(crate) fn commonest(times: &[Time]) -> Self {
        let mut times = times.to_vec();
        times.sort_unstable();
        Self::commonest_of(times.array_windows().copied().chain(times.first().map(|&only| [only; 2])))
    }

    /// The same among pairs of times.
    pub(crate) fn commonest_of(pairs: impl Iterator<Item = [Time; 2]>) -> Self {
        let mut is_date = true;
        let gap = |mut pair: [Time; 2]| {
            pair.sort_unstable();
            is_date &= pair[0].microseconds % DAY == 0;
            let [from, to] = [pair[0].civil(), pair[1].civil()];
            let ends_month = |date: DateTime| date.day() == date.days_in_month();
            let is_monthly =
                from.time() == to.time() && (from.day() == to.day() || (ends_month(from) && ends_month(to)));
            Self(if is_monthly {
                Length::Months(pair[1].month() - pair[0].month())
            } else {
                Length::Microseconds(pair[1].microseconds - pair[0].microseconds)
            })
        };
        let mut gaps: Vec<Self> =
            pairs.map(gap).filter(|&gap| !matches!(gap.0, Length::Microseconds(0) | Length::Months(0))).collect();
        gaps.sort_unstable();
        let commonest = gaps.chunk_by(|a, b| a == b).rev().max_by_key(|same| same.len()).map(|same| same[0]);
        commonest.unwrap_or(Self(Length::Microseconds(if is_date { DAY } else { SECOND })))
    }

    /// How many whole steps lie between two times, which is negative if `to` is earlier.
    #[inline]
    pub(crate) fn between(self, from: Time, to: Time) -> i64 {
        match self.0 {
            Length::Microseconds(step) => (to.microseconds - from.microseconds).div_euclid(step),
            Length::Months(step) => (to.month() - from.month()).div_euclid(step),
        }
    }

    /// The time so many steps later, unless that is past the calendar's end.
    pub(crate) fn after(self, from: Time, steps: i64) -> Option<Time> {
        let microseconds = match self.0 {
            Length::Microseconds(step) => from.microseconds.checked_add(step.checked_mul(steps)?)?,
            Length::Months(step) => {
                let later = from.civil().checked_add(Span::new().try_months(step.checked_mul(steps)?).ok()?).ok()?;
                let ends_month = from.civil().day() == from.civil().days_in_month();
                Time::new(if ends_month { later.last_of_month() } else { later }, None)?.microseconds
            }
        };
        Timestamp::from_microsecond(microseconds).ok().map(|_| Time { microseconds, ..from })
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let length = text.trim().parse().ok().and_then(|span: Span| {
            let months = 12 * i64::from(span.get_years()) + i64::from(span.get_months());
            let rest = span.years(0).months(0).to_duration(jiff::SpanRelativeTo::days_are_24_hours()).ok()?;
            match (months, i64::try_from(rest.as_micros()).ok()?) {
                (0, microseconds @ 1..) => Some(Length::Microseconds(microseconds)),
                (1.., 0) => Some(Length::Months(months)),
                _ => None,
            }
        });
        length.map(Self).ok_or_else(|| expected(text, "a step", "a length of time as in 250ms, 30min, 1d or 1mo"))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (length, units): (_, &[_]) = match self.0 {
            Length::Months(months) => (months, &[(12, "y"), (1, "mo")]),
            Length::Microseconds(length) => (
                length,
                &[(DAY, "d"), (3600 * SECOND, "h"), (60 * SECOND, "min"), (SECOND, "s"), (1000, "ms"), (1, "us")],
            ),
        };
        let (unit, name) = units.iter().find(|(unit, _)| length % unit == 0).expect("the last unit is 1");
        write!(f, "{}{name}", length / unit)
    }
}
