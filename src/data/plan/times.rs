//! Which columns hold a row's time, and how they spell it.

use super::values::rises;
use super::{Field, ReadPlan, Values};
use crate::data::Source;
use crate::data::sniff::{Kind, Schema, Spans, is_key_name, span_text};
use crate::data::text::{Time, TimeFormat, folded};
use crate::data::timeline::Clock;
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::spelling::quoted;
use std::collections::BTreeSet;

/// The words that name a column of dates, even one that holds only digits.
const DATE_NAMES: &str = "date datetime timestamp ts tm dt epoch unixtime ym ymd yyyymm yyyymmdd yyyymmddhh \
    날짜 일자 일시 시각 연월일 년월일 연월 년월 기준일";

#[derive(Clone, Debug, PartialEq)]
pub struct TimeField {
    pub field: Field,
    /// The formats that read the first rows. There are several while the day and the month cannot be told apart.
    pub formats: Vec<TimeFormat>,
    pub zone: Clock,
}

impl TimeField {
    /// The field of another time in the same row, such as the end of its range.
    pub(super) fn field_like(&self, schema: &Schema, column: usize) -> Field {
        let spans = Spans {
            given: self.formats.first(),
            ..schema.spans()
        };
        let mut fields = spans
            .from(column, |_| true)
            .into_iter()
            .map(|(field, _)| field);
        fields
            .rfind(|field| field.len() <= self.field.len())
            .unwrap_or(column..column + 1)
    }
}

impl ReadPlan {
    /// The first column of times. One that changes from row to row comes before one that does not.
    pub(super) fn find_time(&self, schema: &Schema, source: &Source) -> Result<Option<TimeField>> {
        let mut columns: Vec<usize> = self.unused(schema).collect();
        if source.time_format.is_some() {
            // A format such as `unix` reads any number.
            columns.sort_by_key(|&column| {
                schema.kind(column) == Kind::Numbers
                    && !is_key_name(schema.name(column))
                    && !rises(schema, column)
            });
        } else {
            // A lone column of numbers is the values, whatever its name.
            let is_alone = schema.kinds.len() == 1;
            columns.retain(|&column| match schema.kind(column) {
                Kind::Numbers => !is_alone && numeric_format(schema, column).is_some(),
                kind => kind == Kind::Times,
            });
        }
        let mut found = None;
        for column in columns {
            let Some(time) = self.read_time(schema, column, source)? else {
                continue;
            };
            if texts(schema, &time.field).collect::<BTreeSet<_>>().len() > 1 {
                return Ok(Some(time));
            }
            found = found.or(Some(time));
        }
        if found.is_none() && source.time_format.is_none() && source.across.is_none() {
            return self.find_time_in_parts(schema, source);
        }
        Ok(found)
    }

    /// A time whose year, month, day, hour and minute are columns of their own, in that order. The later ones may be left out.
    fn find_time_in_parts(&self, schema: &Schema, source: &Source) -> Result<Option<TimeField>> {
        const PARTS: [(&str, &str); 5] = [
            ("%Y", "year yr yyyy 년 연 연도 년도"),
            ("%m", "month mon mo mm 월"),
            ("%d", "day dy dd 일"),
            ("%H", "hour hr hh 시 시간"),
            ("%M", "minute mm 분"),
        ];
        let numbers: Vec<usize> = self.unused_of(schema, Kind::Numbers);
        let Some(&start) = numbers
            .iter()
            .find(|&&column| schema.is_named_just(column, PARTS[0].1))
        else {
            return Ok(None);
        };
        let parts: Vec<&str> = (start..)
            .zip(PARTS)
            .take_while(|(column, (_, names))| {
                numbers.contains(column) && schema.is_named_just(*column, names)
            })
            .map(|(_, (format, _))| format)
            .collect();
        let field = start..start + parts.len();
        let format = TimeFormat::Strftime(parts.join(" "));
        let has_values = self.values != Values::Ones || numbers.len() > parts.len();
        // Where a lone year repeats, it is a fact about its row, such as a car's model year, and no index.
        let is_a_series = parts.len() > 1 || schema.variety(start) == schema.cells(start).count();
        let dates = texts(schema, &field)
            .filter_map(|text| format.read(text))
            .filter(|time| (1000..3000).contains(&time.civil().year()));
        if !has_values || !is_a_series || 10 * dates.count() < 9 * schema.cells(start).count() {
            return Ok(None);
        }
        Ok(Some(TimeField {
            field,
            formats: vec![format],
            zone: source.zone()?,
        }))
    }

    /// Refuses to place rows by position while a column holds dates in a spelling that is not known.
    pub(super) fn check_for_unread_times(&self, schema: &Schema) -> Result<()> {
        let mut columns = self.unused(schema);
        let Some(column) = columns.find(|&column| holds_unread_times(schema, column)) else {
            return Ok(());
        };
        Err(Error::input(message!(
            "{column} holds times such as {text}, in a spelling that is not known; give it as --time-format, or give `--index-column none` to place the rows by position",
            column = self.describe(column),
            text = quoted(schema.cells(column).next().unwrap_or_default())
        )))
    }

    /// The time in a column that was named as the index, if it holds times.
    pub(super) fn time_at(
        &self,
        schema: &Schema,
        column: usize,
        source: &Source,
    ) -> Result<Option<TimeField>> {
        match (self.read_time(schema, column, source)?, &source.time_format) {
            // The errors of the rows will say more.
            (None, Some(format)) => {
                let formats = vec![TimeFormat::named(format)?];
                Ok(Some(TimeField {
                    field: column..column + 1,
                    formats,
                    zone: source.zone()?,
                }))
            }
            (time, _) => Ok(time),
        }
    }

    fn read_time(
        &self,
        schema: &Schema,
        column: usize,
        source: &Source,
    ) -> Result<Option<TimeField>> {
        let given = source
            .time_format
            .as_deref()
            .map(TimeFormat::named)
            .transpose()?;
        let is_guessed = given.is_none();
        let given = given.or_else(|| numeric_format(schema, column));
        let mut ways = Spans {
            given: given.as_ref(),
            ..schema.spans()
        }
        .from(column, |column| !self.uses(column));
        if has_a_clock_of_something_else(schema, &ways) {
            ways.truncate(1);
        }
        let Some((mut field, mut formats)) = ways.pop() else {
            return Ok(None);
        };
        keep_plausible(&mut formats, schema, &field);
        if is_guessed
            && !self.uses(field.end)
            && let Some(clock) = clock_after(schema, &field, &formats[0])
        {
            field.end += 1;
            formats = formats
                .iter()
                .map(|date| TimeFormat::Strftime(format!("{date} {clock}")))
                .collect();
        }
        Ok(Some(TimeField {
            field,
            formats,
            zone: source.zone()?,
        }))
    }
}

fn texts<'a>(schema: &Schema<'a>, field: &Field) -> impl Iterator<Item = &'a str> {
    schema
        .body
        .iter()
        .filter_map(|row| span_text(field, row.start, &row.fields))
}

fn times(schema: &Schema, field: &Field, format: &TimeFormat) -> BTreeSet<Time> {
    texts(schema, field)
        .filter_map(|text| format.read(text))
        .collect()
}

/// The format of numbers that are dates, such as `20300101` or Unix seconds, in a column that is named as a date or time.
fn numeric_format(schema: &Schema, column: usize) -> Option<TimeFormat> {
    // `response time` is no date, and neither are the tens of thousands that it may hold.
    let is_just_time = schema.is_named_just(column, "time day month t 시간");
    let is_a_date = is_just_time || schema.is_named(column, DATE_NAMES);
    if schema.kind(column) != Kind::Numbers || !(is_a_date || schema.is_named(column, "time at")) {
        return None;
    }
    let digits = [
        ("%Y%m", 6),
        ("%Y%m%d", 8),
        ("%Y%m%d%H", 10),
        ("%Y%m%d%H%M", 12),
        ("%Y%m%d%H%M%S", 14),
    ];
    let len = schema.cells(column).next()?.len();
    let calendar = digits
        .iter()
        .filter(|&&(_, own)| own == len)
        .map(|(format, _)| TimeFormat::Strftime(format.to_string()));
    let mut formats = calendar
        .chain(TimeFormat::UNIX_UNITS.map(|(_, unit)| TimeFormat::Unix(unit)))
        .chain(is_a_date.then_some(TimeFormat::Excel));
    formats.find(|format| {
        let (years, tenths) = match format {
            // Some Unix times spell a date by chance, so nearly all the rows must.
            TimeFormat::Strftime(_) => (1850..2200, 9),
            TimeFormat::Excel => (1970..2100, 9),
            _ => (1980..2100, 5),
        };
        let times = schema.cells(column).filter_map(|cell| format.read(cell));
        let numbers = schema
            .cells(column)
            .filter(|cell| cell.starts_with(char::is_numeric));
        10 * times
            .filter(|time| years.contains(&time.civil().year()))
            .count()
            > tenths * numbers.count()
    })
}

/// Where no date comes twice, the clock beside it may be that of something else, such as a bedtime.
fn has_a_clock_of_something_else(schema: &Schema, ways: &[(Field, Vec<TimeFormat>)]) -> bool {
    let [(date, date_formats), .., (whole, formats)] = ways else {
        return false;
    };
    let name = schema.name(date.end);
    let is_the_time = if name.is_empty() {
        schema.has_spaces()
    } else {
        is_key_name(name)
    };
    let has_offsets = times(schema, whole, &formats[0])
        .iter()
        .any(|time| time.offset.is_some());
    let days = times(schema, date, &date_formats[0]);
    !is_the_time
        && !has_offsets
        && days.len() == schema.body.len()
        && days.iter().all(|day| day.is_midnight())
}

/// The format of the column after a date, if that holds the date's hour, or its clock as in `0930`.
fn clock_after(schema: &Schema, date: &Field, format: &TimeFormat) -> Option<&'static str> {
    let column = date.end;
    let days = times(schema, date, format);
    let lacks_a_clock = matches!(format, TimeFormat::Usual(_) | TimeFormat::Strftime(_))
        && days.len() < schema.body.len()
        && days.iter().all(|day| day.is_midnight());
    if !lacks_a_clock {
        return None;
    }
    const HOUR_NAMES: &str = "hour hr hh hourending hourbeginning 시 시간 시각";
    if schema.is_named_just(column, HOUR_NAMES) && holds_nearly_only(schema, column, is_an_hour) {
        return Some("%H");
    }
    let has_the_name = schema.is_named_just(column, "time hhmm 시간 시각");
    (has_the_name && holds_nearly_only(schema, column, is_a_clock)).then_some("%H%M")
}

fn holds_nearly_only(schema: &Schema, column: usize, fits: fn(&str) -> bool) -> bool {
    let fitting = schema.cells(column).filter(|cell| fits(cell));
    10 * fitting.count() > 9 * schema.cells(column).count()
}

fn is_an_hour(cell: &str) -> bool {
    cell.parse::<u8>().is_ok_and(|hour| hour <= 24)
}

fn is_a_clock(cell: &str) -> bool {
    let number = cell.parse::<u16>();
    cell.len() == 4 && number.is_ok_and(|clock| clock <= 2400 && clock % 100 < 60)
}

/// Whether a column is named as a date or time, and most of its cells look like dates that no known format reads.
fn holds_unread_times(schema: &Schema, column: usize) -> bool {
    let is_text = matches!(schema.kind(column), Kind::Codes | Kind::Words);
    let has_the_name =
        schema.is_named(column, DATE_NAMES) || schema.is_named(column, "time at day month 시간");
    let dates = schema.cells(column).filter(|cell| looks_like_a_date(cell));
    is_text && has_the_name && schema.variety(column) > 1 && 2 * dates.count() > schema.body.len()
}

/// Whether a text has a month's name and a number, or a year and two more numbers.
fn looks_like_a_date(text: &str) -> bool {
    const MONTHS: [&str; 12] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
    ];
    let numbers: Vec<&str> = text
        .split(|letter: char| !letter.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .collect();
    let has_a_year = numbers.iter().any(|digits| {
        digits
            .parse()
            .is_ok_and(|year: u32| (1850..2200).contains(&year))
    });
    let has_a_month = folded(text)
        .split(|letter: char| !letter.is_alphabetic())
        .any(|word| MONTHS.contains(&word));
    (has_a_month && !numbers.is_empty()) || (has_a_year && numbers.len() >= 3)
}

/// Drops the readings that nobody means.
fn keep_plausible(formats: &mut Vec<TimeFormat>, schema: &Schema, field: &Field) {
    let span = |format: &TimeFormat| {
        let times = times(schema, field, format);
        times
            .last()
            .zip(times.first())
            .map_or(0, |(last, first)| last.microseconds - first.microseconds)
    };
    // A year of two digits comes last, unless the dates lie closer together with it first.
    if let Some(usual) = formats
        .iter()
        .filter(|format| !format.starts_with_a_short_year())
        .map(span)
        .min()
    {
        formats.retain(|format| !format.starts_with_a_short_year() || span(format) < usual);
    }
    // The first of each month over several years is not the first twelve days of each January.
    let is_monthly = |format: &TimeFormat| {
        let times = times(schema, field, format);
        times.len() > 12
            && times
                .iter()
                .all(|time| time.civil().day() == 1 && time.is_midnight())
    };
    if formats.iter().any(is_monthly) {
        formats.retain(is_monthly);
    }
}
