//! Times as people save them.

use super::Step;
use crate::error::Result;
use crate::spelling::expected;
use jiff::civil::{self, Date, DateTime};
use jiff::fmt::{strtime::BrokenDownTime, temporal::Pieces};
use jiff::{SignedDuration, Timestamp, tz::Offset};
use std::{borrow::Cow, fmt};

pub const SECOND: i64 = 1_000_000;
pub const DAY: i64 = 86_400 * SECOND;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time {
    pub microseconds: i64,
    pub is_utc: bool,
}

impl Time {
    pub(super) fn new(written: DateTime, offset: Option<Offset>) -> Option<Self> {
        let moment = offset.unwrap_or(Offset::UTC).to_timestamp(written).ok()?;
        Some(Self { microseconds: moment.as_microsecond(), is_utc: offset.is_some() })
    }

    pub fn civil(self) -> DateTime {
        Offset::UTC.to_datetime(Timestamp::from_microsecond(self.microseconds).unwrap_or(Timestamp::MAX))
    }

    pub(super) fn month(self) -> i64 {
        12 * i64::from(self.civil().year()) + i64::from(self.civil().month())
    }

    /// For a reader: without the parts of the clock that are zero.
    pub fn label(self) -> String {
        self.label_among(Step::DAY)
    }

    /// The same with as much of the clock as times a step apart need.
    pub fn label_among(self, step: Step) -> String {
        let format = match self.microseconds {
            _ if step < Step::MINUTE => "%F %T%.f",
            time if time % DAY == 0 && step >= Step::DAY => "%F",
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
