//! Times as people save them.

use super::clock::{self, DAY, SECOND, is_seam};
use super::is_space;
use crate::diagnostic::message;
use crate::error::{Result, expected};
use jiff::civil::{self, Date, DateTime, Weekday};
use jiff::fmt::{strtime::BrokenDownTime, temporal::Pieces};
use jiff::{Timestamp, tz::Offset};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A space matches any number of them. Where two fit one text, the data must tell them apart.
const DATES: [&str; 31] = [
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
    "%a %b %d %Y",
    "%d. %m. %y",
    "%d/%m/%y",
    "%m/%d/%y",
    "%d-%b-%y",
    "%y/%m/%d",
    "%y. %m. %d",
    "%y-%m-%d",
    "%Y-%m",
    "%Y/%m",
    "%Y년 %m월",
    "%b %Y",
    "%B %Y",
];

const EPOCH: Time = Time {
    microseconds: 0,
    offset: Some(0),
};

/// What a clock showed, counted from 1970, and how many seconds it was ahead of UTC if that is known.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Time {
    pub microseconds: i64,
    pub offset: Option<i32>,
}

impl Time {
    pub const fn at(microseconds: i64) -> Self {
        Self {
            microseconds,
            offset: None,
        }
    }

    /// `None` past the calendar's ends.
    #[inline(always)]
    pub(super) fn on(date: Date, (since, offset): clock::OfDay) -> Option<Self> {
        // With years from March, a leap day is a year's last. jiff's way takes as long as the rest of the parsing.
        let year = i64::from(date.year()) - i64::from(date.month() < 3);
        let month = i64::from(date.month() + 9) % 12;
        let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
        let days = 365 * year + leap_days + (153 * month + 2) / 5 + i64::from(date.day()) - 719_469;
        Self {
            microseconds: days * DAY,
            offset,
        }
        .later(since)
    }

    #[inline(always)]
    pub fn later(self, by: i64) -> Option<Self> {
        let calendar = Timestamp::MIN.as_microsecond()..=Timestamp::MAX.as_microsecond();
        Some(Self {
            microseconds: self
                .microseconds
                .checked_add(by)
                .filter(|sum| calendar.contains(sum))?,
            ..self
        })
    }

    /// The same moment on a clock in UTC.
    #[inline]
    pub fn utc(self) -> Self {
        Self::at(self.microseconds - i64::from(self.offset.unwrap_or(0)) * SECOND)
    }

    /// The same moment on a clock that is so many seconds ahead of UTC.
    #[inline(always)]
    pub fn at_offset(self, seconds: i32) -> Self {
        Self {
            microseconds: self.utc().microseconds + i64::from(seconds) * SECOND,
            offset: Some(seconds),
        }
    }

    /// Its offset, as in `+09:00`.
    pub fn offset_text(self) -> String {
        let seconds = self.offset.unwrap_or(0);
        let sign = if seconds < 0 { '-' } else { '+' };
        format!(
            "{sign}{:02}:{:02}",
            seconds.abs() / 3600,
            seconds.abs() / 60 % 60
        )
    }

    pub fn timestamp(self) -> Timestamp {
        let end = if self.microseconds < 0 {
            Timestamp::MIN
        } else {
            Timestamp::MAX
        };
        Timestamp::from_microsecond(self.utc().microseconds).unwrap_or(end)
    }

    /// Whether its own clock shows 00:00.
    pub fn is_midnight(self) -> bool {
        self.microseconds % DAY == 0
    }

    pub fn civil(self) -> DateTime {
        Offset::UTC.to_datetime(Self::at(self.microseconds).timestamp())
    }

    /// The time as people read it, without the parts of the clock that are zero.
    pub fn label(self) -> String {
        self.label_among(DAY as f64)
    }

    /// The same with as much of the clock as times so many microseconds apart need.
    pub fn label_among(self, apart: f64) -> String {
        let format = match self.microseconds {
            time if time % DAY == 0 && apart >= DAY as f64 => "%F",
            time if time % (60 * SECOND) == 0 && apart >= 60e6 => "%F %H:%M",
            _ => "%F %T%.f",
        };
        self.civil().strftime(format).to_string()
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self
            .offset
            .and_then(|seconds| Offset::from_seconds(seconds).ok())
        {
            Some(offset) => self.timestamp().display_with_offset(offset).fmt(f),
            None => self.civil().fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum TimeFormat {
    /// One of the usual dates, and then any of the usual clocks and offsets.
    Usual(&'static str),
    /// If it ends before the time does, the usual clocks and offsets may follow too.
    Strftime(String),
    /// In units of so many microseconds.
    Unix(f64),
    /// Days since 1899-12-30, with the time of day as their fraction.
    Excel,
}

impl TimeFormat {
    /// The names of Unix times, each with its unit in microseconds.
    pub const UNIX_UNITS: [(&str, f64); 4] = [
        ("unix", 1e6),
        ("unix-ms", 1e3),
        ("unix-us", 1.0),
        ("unix-ns", 1e-3),
    ];

    pub fn named(name: &str) -> Result<Self> {
        if let Some(&(_, unit)) = Self::UNIX_UNITS.iter().find(|(own, _)| *own == name) {
            return Ok(Self::Unix(unit));
        }
        match name {
            "excel" => Ok(Self::Excel),
            _ if name.contains('%') => Ok(Self::Strftime(name.into())),
            _ => Err(expected(
                name,
                message!("a time format"),
                message!(
                    "strftime as in '%d/%m/%Y %H:%M', unix, unix-ms, unix-us, unix-ns or excel"
                ),
            )),
        }
    }

    pub fn starts_with_a_short_year(&self) -> bool {
        matches!(self, Self::Usual(date) if date.starts_with("%y"))
    }

    pub fn lacks_a_year(&self) -> bool {
        matches!(self, Self::Strftime(format) if !format.contains(['Y', 'y', 'G', 'g', 's', 'F', 'D']))
    }

    /// Whether two numbers with a colon between them are hours and minutes.
    pub fn has_usual_clock(&self) -> bool {
        !matches!(self, Self::Strftime(format) if format.contains("%M") && !format.contains("%H:%M"))
    }

    /// The usual formats that read a field.
    pub fn fitting(field: &str) -> Vec<Self> {
        let may_be_a_date =
            field.len() >= 6 && field.bytes().filter(u8::is_ascii_digit).count() >= 4;
        DATES
            .into_iter()
            .filter(|_| may_be_a_date)
            .map(Self::Usual)
            .filter(|format| format.read(field).is_some())
            .collect()
    }

    #[inline]
    pub fn read(&self, field: &str) -> Option<Time> {
        match self {
            Self::Usual("%Y-%m-%d") => iso(field)
                .or_else(|| usual(DATES[0], field))
                .or_else(|| rare_iso(field)),
            Self::Usual(date) => usual(date, field),
            Self::Strftime(format) => {
                parse(format, field, i16::MIN).or_else(|| loosely(format, field))
            }
            Self::Excel => {
                const DAYS_BEFORE_1970: f64 = 25_569.0;
                let days = fast_float2::parse(field.replace(',', "."))
                    .ok()
                    .filter(|days: &f64| days.abs() < 3e6)?;
                // Spreadsheets save too few decimals for anything finer than a second.
                Time::at(0).later(((days - DAYS_BEFORE_1970) * 86_400.0).round() as i64 * SECOND)
            }
            Self::Unix(unit)
                if *unit >= 1.0
                    && let Ok(count) = field.parse::<i64>() =>
            {
                EPOCH.later(count.checked_mul(*unit as i64)?)
            }
            Self::Unix(unit) => {
                let count = fast_float2::parse(field)
                    .ok()
                    .filter(|count: &f64| count.is_finite())?;
                EPOCH.later((count * unit).round() as i64)
            }
        }
    }
}

/// Writes the format as `--time-format` takes it, without its clock.
impl fmt::Display for TimeFormat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Usual(format) => f.write_str(format),
            Self::Strftime(format) => f.write_str(format),
            Self::Excel => f.write_str("excel"),
            Self::Unix(unit) => {
                let named = Self::UNIX_UNITS.iter().find(|(_, own)| own == unit);
                f.write_str(named.map_or("unix", |(name, _)| name))
            }
        }
    }
}

/// The commonest spelling, read directly.
#[inline]
fn iso(field: &str) -> Option<Time> {
    let (date, rest) = field.split_at_checked(10)?;
    let &[a, b, c, d, b'-', e, f, b'-', g, h] = date.as_bytes() else {
        return None;
    };
    let digits = [a, b, c, d, e, f, g, h].map(|digit| i16::from(digit.wrapping_sub(b'0')));
    let [century, year, month, day] =
        [0, 2, 4, 6].map(|place| 10 * digits[place] + digits[place + 1]);
    digits.iter().all(|&digit| digit < 10).then_some(())?;
    Time::on(
        Date::new(100 * century + year, month as i8, day as i8).ok()?,
        clock::after_date(rest)?,
    )
}

/// As in `2030-01-03T0930+09:00[Asia/Seoul]`. Digits alone would pass too, but are numbers here.
fn rare_iso(field: &str) -> Option<Time> {
    let pieces = Pieces::parse(field)
        .ok()
        .filter(|_| field.as_bytes().get(4) == Some(&b'-'))?;
    let offset = pieces.to_numeric_offset().map(Offset::seconds);
    Time::on(
        pieces.date(),
        (since_midnight(pieces.time().unwrap_or_default()), offset),
    )
    .filter(|_| offset.is_some() || pieces.time_zone_annotation().is_none())
}

fn usual(format: &str, field: &str) -> Option<Time> {
    // `%Y` would take the 3 of 1/2/3 for a year.
    let read = |field: &str| {
        parse(
            format,
            field.trim_start_matches('[').trim_end_matches(']'),
            1000,
        )
    };
    read(field)
        .or_else(|| read(&(!field.is_ascii()).then(|| field.replace(is_space, " "))?))
        .or_else(|| read(&without_an_aside(field)?))
}

/// A time without a weekday in brackets, as in `2030.01.03(목)`, or without the name of a zone after its offset.
fn without_an_aside(field: &str) -> Option<String> {
    let (before, rest) = field.split_once('(')?;
    let (aside, after) = rest.split_once(')')?;
    let is_a_weekday = aside.starts_with(['월', '화', '수', '목', '금', '토', '일'])
        || BrokenDownTime::parse_prefix("%a", aside).is_ok();
    (is_a_weekday || before.contains("GMT")).then(|| format!("{}{after}", before.trim_end()))
}

/// Whatever parts the fields, with AM and PM in Korean, or at hour 24.
fn loosely(format: &str, field: &str) -> Option<Time> {
    let [format, field] = [format, field].map(|text| {
        let text = text.replace(|letter| is_seam(letter) || "[]".contains(letter), " ");
        text.trim().replace("오전", "AM").replace("오후", "PM")
    });
    parse(&format, &field, i16::MIN).or_else(|| {
        let format = format
            .replace("%T", "%R:%S")
            .replace("%R", "%H:%M")
            .replacen("%H", "\n%H", 1);
        // The hour starts where the format up to it ends.
        let (before, after) = format.split_once('\n')?;
        let (date, clock) =
            field.split_at_checked(BrokenDownTime::parse_prefix(before, &field).ok()?.1)?;
        let midnight = parse(
            &format!("{before}{after}"),
            &format!("{date}00{}", clock.strip_prefix("24")?),
            i16::MIN,
        )?;
        midnight
            .later(DAY)
            .filter(|time| time.microseconds % DAY == 0)
    })
}

/// `None` too if a part of the time would have to be dropped.
fn parse(format: &str, field: &str, least_year: i16) -> Option<Time> {
    let (mut parts, used) = BrokenDownTime::parse_prefix(format, field).ok()?;
    let rest = field.get(used..)?;
    let offset = parts.offset().map(Offset::seconds);
    if let Some(moment) = parts.timestamp().filter(|_| rest.is_empty()) {
        let fraction = i64::from(parts.subsec_nanosecond().unwrap_or(0) / 1000);
        let microseconds = moment.as_microsecond()
            + if field.starts_with('-') {
                -fraction
            } else {
                fraction
            };
        return Time {
            microseconds,
            offset: offset.or(Some(0)),
        }
        .later(i64::from(offset.unwrap_or(0)) * SECOND);
    }
    let (since, later_offset) = match (since_midnight(parts.to_time().ok()?), parts.hour()) {
        (since, Some(_)) => clock::after_clock(since, rest)?,
        _ => clock::after_date(rest)
            .filter(|_| parts.meridiem().is_none() && parts.timestamp().is_none())?,
    };
    let time = Time::on(
        date_of(&mut parts).filter(|date| date.year() >= least_year)?,
        (since, offset.or(later_offset)),
    )?;
    (time.offset.is_some() || parts.iana_time_zone().is_none()).then_some(time)
}

/// A format with no day starts its week or its month, and one with no year is in a leap year.
fn date_of(parts: &mut BrokenDownTime) -> Option<Date> {
    parts
        .set_year(parts.year().or(parts.iso_week_year()).or(Some(2000)))
        .ok()?;
    let first_weekday = parts.sunday_based_week().map(|_| Weekday::Sunday);
    let first_weekday = first_weekday.or(parts
        .iso_week()
        .or(parts.monday_based_week())
        .map(|_| Weekday::Monday));
    if parts.day().is_none()
        && (first_weekday.is_some() || parts.day_of_year().is_some() || parts.weekday().is_some())
    {
        parts.set_weekday(parts.weekday().or(first_weekday));
        return parts.to_date().ok();
    }
    Date::new(
        parts.year()?,
        parts.month().unwrap_or(1),
        parts.day().unwrap_or(1),
    )
    .ok()
}

fn since_midnight(time: civil::Time) -> i64 {
    time.duration_since(civil::Time::midnight()).as_micros() as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(cases(5000))]

        #[test]
        fn the_direct_reading_agrees_with_jiff(
            field in "[0-9]{4}-(0[0-9]|1[0-3])-[0-3][0-9]([T ]([01][0-9]|2[0-3]):[0-6][0-9](:[0-6][0-9]([.,][0-9]{1,9})?)?(Z|[+-][01][0-9](:?[0-5][0-9])?)?)?",
        ) {
            let expected = Pieces::parse(&field).ok().map(|pieces| {
                let clock = Offset::UTC
                    .to_timestamp(pieces.date().to_datetime(pieces.time().unwrap_or_default()))
                    .unwrap();
                (
                    clock.as_nanosecond().div_euclid(1000) as i64,
                    pieces.to_numeric_offset().map(Offset::seconds),
                )
            });
            prop_assert_eq!(
                iso(&field).map(|time| (time.microseconds, time.offset)),
                expected
            );
        }
    }
}
