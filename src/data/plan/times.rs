//! Which columns hold a row's time, and how they spell it.

use super::values::rises;
use super::{Field, ReadPlan};
use crate::data::Source;
use crate::data::sniff::{Kind, Schema, Spans, is_key_name, span_text};
use crate::data::text::{Step, Time, TimeFormat, folded};
use crate::data::timeline::Clock;
use crate::error::Result;
use std::collections::BTreeSet;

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
        Ok(found)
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
            && is_followed_by_its_hour(schema, &field, &formats[0])
        {
            field.end += 1;
            formats = formats
                .iter()
                .map(|date| TimeFormat::Strftime(format!("{date} %H")))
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

fn is_midnight(time: &Time) -> bool {
    Step::DAY.floor(*time) == Time::at(time.microseconds)
}

/// The format of numbers that are dates, such as `20300101` or Unix seconds, in a column that is named as a date or time.
fn numeric_format(schema: &Schema, column: usize) -> Option<TimeFormat> {
    const NAMES: &str = "date datetime timestamp ts tm dt epoch unixtime ymd yyyymmdd yyyymmddhh 날짜 일자 일시 시각 연월일 기준일 기준일자";
    // `response time` is no date, and neither are the tens of thousands that it may hold.
    let is_just_time = ["time", "day", "t", "시간"].contains(&folded(schema.name(column)).as_str());
    let is_a_date = is_just_time || schema.is_named(column, NAMES);
    if schema.kind(column) != Kind::Numbers || !(is_a_date || schema.is_named(column, "time at")) {
        return None;
    }
    let digits = [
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
        .chain([TimeFormat::UNIX, TimeFormat::UNIX_MS])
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
    !is_the_time && !has_offsets && days.len() == schema.body.len() && days.iter().all(is_midnight)
}

fn is_followed_by_its_hour(schema: &Schema, date: &Field, format: &TimeFormat) -> bool {
    let days = times(schema, date, format);
    let hours = schema
        .cells(date.end)
        .filter(|cell| cell.parse::<u8>().is_ok_and(|hour| hour <= 24));
    ["hour", "hr", "hh", "시", "시간", "시각"].contains(&folded(schema.name(date.end)).as_str())
        && 10 * hours.count() > 9 * schema.cells(date.end).count()
        && matches!(format, TimeFormat::Usual(_) | TimeFormat::Strftime(_))
        && days.len() < schema.body.len()
        && days.iter().all(is_midnight)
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
                .all(|time| time.civil().day() == 1 && is_midnight(time))
    };
    if formats.iter().any(is_monthly) {
        formats.retain(is_monthly);
    }
}
