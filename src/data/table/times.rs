//! A table's column of times: where it is, and how it is spelled.

use super::kinds::Kind;
use super::names::is_key_name;
use super::roles::Roles;
use super::sample::{ENOUGH, Row};
use super::schema::Schema;
use super::span::{self, Spans};
use crate::data::Source;
use crate::data::text::{Step, Time, TimeFormat};
use crate::data::timeline::{Clock, Extent};
use crate::error::{Error, Note, Result};
use crate::spelling::quoted;
use std::{collections::BTreeSet, ops::Range};

#[derive(Clone)]
pub struct TimeColumn {
    /// The fields of a time, and those of the time that ends its range.
    pub columns: Range<usize>,
    pub last: Option<Range<usize>>,
    /// Those that read the first rows. There are two while day and month cannot be told apart.
    pub formats: Vec<TimeFormat>,
    pub zone: Clock,
    pub warnings: Vec<Note>,
    first_rows: Vec<String>,
    /// More times, where the first rows all have the same.
    pub later: Vec<Time>,
}

impl TimeColumn {
    /// The index column if that holds times or, without one, the first column that does. A time never reaches into a
    /// column that is `named`.
    pub fn find(schema: &Schema, roles: &Roles, named: &Roles, source: &Source) -> Result<Option<Self>> {
        let given = source.time_format.as_deref().map(TimeFormat::named).transpose()?;
        let spans = Spans { given: given.as_ref(), ..schema.spans() };
        let from = |start: usize| spans.from(start, |column| !named.uses(column));
        let mut ways = match roles.index {
            Some(_) if roles.is_addresses => Vec::new(),
            // The rows' own errors will say more.
            Some(index) => Some(from(index))
                .filter(|ways| !ways.is_empty())
                .unwrap_or_else(|| Vec::from_iter(given.clone().map(|given| (index..index + 1, vec![given])))),
            None => {
                let starts =
                    roles.unused(schema).filter(|&column| given.is_some() || schema.kind(column) == Kind::Times);
                starts.map(from).find(|ways| !ways.is_empty()).unwrap_or_default()
            }
        };
        let stray =
            ways.first().filter(|_| ways.len() > 1).and_then(|(date, formats)| stray_clock(schema, date, &formats[0]));
        ways.truncate(if stray.is_some() && given.is_some() { 1 } else { usize::MAX });
        let Some((columns, formats)) = ways.pop() else {
            let is_wanted = given.is_some() || source.step.is_some() || source.time_zone.is_some();
            let message = "--step, --time-format and --time-zone are for times, and no column that could be the index holds any that can be read; check --index-column and --time-format";
            return if is_wanted { Err(Error::input(message)) } else { Ok(None) };
        };

        let alike = |last: usize| from(last).into_iter().map(|(own, _)| own).rfind(|own| own.len() <= columns.len());
        let last = roles.last.map(|last| alike(last).unwrap_or(last..last + 1));
        let text = |row: &Row| span::text(&columns, row.start, &row.fields).map(String::from);
        let first_rows: Vec<String> = schema.body.iter().filter_map(text).collect();
        let has_offsets = first_rows.iter().any(|text| formats[0].read(text).is_some_and(|time| time.offset.is_some()));
        let zone = Clock::new(source.time_zone.as_deref(), has_offsets)?;
        let mut times = Self { columns, last, formats, zone, warnings: Vec::new(), first_rows, later: Vec::new() };
        let clocks: BTreeSet<i64> =
            times.sample().iter().map(|&time| time.microseconds - Step::DAY.floor(time).microseconds).collect();
        times.warnings =
            stray.filter(|_| clocks.len() > 1 && given.is_none()).into_iter().chain(times.year_last()).collect();
        Ok(Some(times))
    }

    /// The times of the first rows, by the first of its formats.
    pub fn sample(&self) -> Vec<Time> {
        self.first_rows.iter().filter_map(|field| self.formats[0].read(field)).chain(self.later.clone()).collect()
    }

    /// `24/03/10, 24/03/11` reads as a year apart, where a day may be meant.
    fn year_last(&self) -> Option<Note> {
        let [TimeFormat::Usual("%d/%m/%y" | "%d. %m. %y")] = self.formats[..] else { return None };
        let differs_in_year = |[a, b]: &[Time; 2]| {
            let [a, b] = [a.civil(), b.civil()];
            a.year() != b.year() && (a.month(), a.day()) == (b.month(), b.day())
        };
        self.sample().array_windows().any(differs_in_year).then(|| {
            Note::warning(format!(
                "{} was read with its year last; if that comes first, give --time-format, as in '%y/%m/%d'",
                quoted(&self.first_rows[0])
            ))
        })
    }

    pub fn unreadable(&self, field: &str) -> Error {
        Error::input(format!(
            "{} is not a time like the others, which read as {}; correct it, or give --time-format",
            quoted(field),
            self.formats[0]
        ))
    }

    /// Why a field with two readings cannot be read.
    pub fn ambiguity(&self, field: &str) -> String {
        let reading =
            |format: &TimeFormat| Some(format!("--time-format '{format}' for {}", format.read(field)?.label()));
        let readings: Vec<_> = self.formats.iter().filter_map(reading).collect();
        format!("{} may have the day or the month first; give {}", quoted(field), readings.join(", or "))
    }
}

/// Where no date comes twice, the clock beside it may be that of something else, such as a bedtime.
fn stray_clock(schema: &Schema, date: &Range<usize>, format: &TimeFormat) -> Option<Note> {
    let dates = schema.body.iter().filter_map(|row| format.read(span::text(date, row.start, &row.fields)?));
    let days: BTreeSet<Time> = dates.filter(|&date| Step::DAY.floor(date) == date).collect();
    let name = schema.name(date.end);
    let is_the_time = if name.is_empty() { schema.spans().has_spaces } else { is_key_name(name) };
    (days.len() == schema.body.len() && !is_the_time).then(|| {
        let clock = schema.describe(date.end);
        Note::warning(format!(
            "column {clock} was joined to the date; if it is not each row's time, give --time-format '{format}'"
        ))
    })
}

/// What the times of a whole table have shown.
#[derive(Default)]
pub struct SeenTimes {
    /// Whether one has no offset, that of UTC, and another.
    offsets: [bool; 3],
    /// The earliest and the latest, placed: of all, and of those in the window.
    pub all: Extent,
    pub in_window: Extent,
    /// More of them, if the first rows had only one.
    pub more: Vec<Time>,
    /// Whether each of two formats fails on some row, and the first time that they read differently.
    pub fails: [bool; 2],
    pub differing: Option<(u64, String)>,
    /// The first row with the time of another, and a column in which they differ.
    pub twin: Option<(u64, usize)>,
}

impl SeenTimes {
    #[inline]
    pub fn add(&mut self, written: Time, placed: Time) {
        self.offsets[written.offset.map_or(0, |seconds| 1 + usize::from(seconds != 0))] = true;
        self.all.add(placed);
    }

    pub fn join(&mut self, later: Self, lines_before: u64) {
        self.offsets = std::array::from_fn(|kind| self.offsets[kind] || later.offsets[kind]);
        self.fails = std::array::from_fn(|format| self.fails[format] || later.fails[format]);
        later.all.0.into_iter().flatten().for_each(|time| self.all.add(time));
        later.in_window.0.into_iter().flatten().for_each(|time| self.in_window.add(time));
        self.more.extend(later.more.into_iter().take(ENOUGH.saturating_sub(self.more.len())));
        self.differing = self.differing.take().or(later.differing.map(|(line, text)| (lines_before + line, text)));
        self.twin = self.twin.or(later.twin.map(|(line, column)| (lines_before + line, column)));
    }

    pub fn warnings(&self, format: &TimeFormat, source: &Source) -> impl Iterator<Item = Note> {
        let zone = match self.offsets {
            _ if source.time_zone.is_some() => None,
            [true, true, _] | [true, _, true] => {
                Some("only some times have an offset, and the others were taken to be in UTC")
            }
            [_, _, true] => Some("the times have an offset, but are drawn in UTC"),
            _ => None,
        };
        let zone = zone.map(|fact| {
            format!("{fact}; give --time-zone file for the clock as it is written, or a zone as in Asia/Seoul")
        });
        let has_no_year =
            matches!(format, TimeFormat::Strftime(format) if !format.contains(['Y', 'y', 'G', 'g', 's', 'F', 'D']));
        let year = self.all.0.filter(|&[first, last]| has_no_year && Step::MONTH.between(first, last) > 6);
        let year = year.map(|_| "the times have no year, so January was put before December; if they pass a New Year, add the year to them".into());
        zone.into_iter().chain(year).map(Note::warning)
    }
}
