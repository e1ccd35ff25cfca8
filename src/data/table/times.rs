//! A table's column of times: where it is, how it is spelled, and which index a time gets.

use super::kinds::Kind;
use super::roles::Roles;
use super::schema::Schema;
use crate::data::text::{Step, Time, TimeFormat, is_clock};
use crate::data::{Binning, Indices, Source, Timeline, Times};
use crate::error::{Error, Note, Result};
use crate::spelling::quoted;
use std::ops::Range;

const UNREADABLE: &str = "is not a time like the others";

#[derive(Clone)]
pub struct TimeColumn {
    pub column: usize,
    /// Whether the clock has a column of its own, after the date's.
    pub has_clock_apart: bool,
    /// Those that read the first rows. There are two while day and month cannot be told apart.
    pub formats: Vec<TimeFormat>,
    first_rows: Vec<String>,
}

/// Index 0 is `origin`, and each step adds one.
#[derive(Clone)]
pub struct TimeIndex {
    pub times: TimeColumn,
    pub origin: Time,
    pub step: Step,
    /// How many microseconds before its step a time may be. None may where rows are gathered into longer steps.
    pub slack: i64,
}

impl TimeColumn {
    /// The index column if that holds times or, without one, the first column that does.
    pub fn find(schema: &Schema, roles: &Roles, source: &Source) -> Result<Option<Self>> {
        let given = source.time_format.as_deref().map(TimeFormat::named).transpose()?;
        let holds_times = |&column: &usize| match &given {
            Some(format) => {
                roles.index.is_some() || schema.body.iter().any(|row| format.read(row.get(column)).is_some())
            }
            None => schema.kind(column) == Kind::Times,
        };
        let found = match roles.index {
            Some(index) => Some(index).filter(|_| !roles.is_addresses).filter(holds_times),
            None => roles.unused(schema).find(holds_times),
        };
        let Some(column) = found else {
            let is_wanted = given.is_some() || source.step.is_some();
            let message = "--step and --time-format are for times, and no column that could be the index holds any that can be read; check --index-column and --time-format";
            return if is_wanted { Err(Error::input(message)) } else { Ok(None) };
        };

        let has_a_clock = |row: &super::sample::Row| is_clock(row.get(column + 1)) && !row.get(column).contains(':');
        let is_free = roles.in_use().all(|used| used != column + 1);
        let has_clock_apart = given.is_none() && is_free && schema.body.first().is_some_and(has_a_clock);
        let mut times = Self { column, has_clock_apart, formats: Vec::new(), first_rows: Vec::new() };
        times.first_rows =
            schema.body.iter().filter_map(|row| times.text(row.start, &row.fields)).map(String::from).collect();

        // Damaged times are reported where they stand, so the formats that read the most win.
        let fitting =
            || times.first_rows.iter().map(|field| TimeFormat::fitting(field)).find(|formats| !formats.is_empty());
        let mut formats = given.map_or_else(|| fitting().unwrap_or_default(), |format| vec![format]);
        let most = formats.iter().map(|format| times.read_by(format).len()).max();
        formats.retain(|format| Some(times.read_by(format).len()) == most);
        Ok(Some(Self { formats, ..times }).filter(|times| !times.formats.is_empty()))
    }

    /// A row's time as it is written. `start` is the text that its fields are parts of.
    #[inline]
    pub fn text<'a>(&self, start: &'a str, fields: &[&'a str]) -> Option<&'a str> {
        let date = *fields.get(self.column)?;
        let Some(clock) = fields.get(self.column + 1).filter(|_| self.has_clock_apart) else { return Some(date) };
        let offset = |field: &str| field.as_ptr().addr().wrapping_sub(start.as_ptr().addr());
        start.get(offset(date)..offset(clock).saturating_add(clock.len()))
    }

    /// The commonest gap among the first rows.
    pub fn first_step(&self) -> Step {
        Step::commonest(&self.read_by(&self.formats[0]))
    }

    fn read_by(&self, format: &TimeFormat) -> Vec<Time> {
        self.first_rows.iter().filter_map(|field| format.read(field)).collect()
    }

    /// By the first of its formats, and by the first rows, which may not hold the earliest time.
    pub fn index(self, step: Option<Step>, binning: Binning) -> TimeIndex {
        let times = self.read_by(&self.formats[0]);
        let earliest = times.iter().copied().min().unwrap_or(Time { microseconds: 0, is_utc: false });
        let own = Step::commonest(&times);
        let step = step.unwrap_or_else(|| in_a_row(own, binning.row));
        let (origin, step) = binning.clock.unwrap_or((earliest, step));
        let index = TimeIndex { origin, step, slack: if step == own { step.jitter() } else { 0 }, times: self };
        TimeIndex { origin: index.origin_for(origin, binning), ..index }
    }

    /// `24/03/10, 24/03/11` reads as a year apart, where a day may be meant.
    pub fn doubt(&self) -> Option<Note> {
        let [format @ TimeFormat::Usual("%d/%m/%y" | "%d. %m. %y")] = &self.formats[..] else { return None };
        let differs_in_year = |[a, b]: &[Time; 2]| {
            let [a, b] = [a.civil(), b.civil()];
            a.year() != b.year() && (a.month(), a.day()) == (b.month(), b.day())
        };
        self.read_by(format).array_windows().any(differs_in_year).then(|| {
            Note::warning(format!(
                "{} was read with its year last; if that comes first, give --time-format, as in '%y/%m/%d'",
                quoted(&self.first_rows[0])
            ))
        })
    }

    pub fn unreadable(&self, field: &str) -> Error {
        Error::input(format!(
            "{} {UNREADABLE}, which read as {}; correct it, or give --time-format",
            quoted(field),
            self.formats[0]
        ))
    }

    pub fn is_unreadable(&self, error: &Error) -> bool {
        error.to_string().contains(UNREADABLE)
    }

    /// Why a field with two readings cannot be read.
    pub fn ambiguity(&self, field: &str) -> String {
        let readings: Vec<_> = self
            .formats
            .iter()
            .filter_map(|format| Some(format!("{} as {format}", format.read(field)?.label())))
            .collect();
        format!(
            "{} may be {}; say which with --time-format, with any clock as in '%d/%m/%Y %H:%M'",
            quoted(field),
            readings.join(", or ")
        )
    }
}

impl TimeIndex {
    /// The earliest time itself or, in wrapped rows, whole steps after the start of its row.
    pub fn origin_for(&self, earliest: Time, binning: Binning) -> Time {
        let start = binning.row.map(|row| row.floor(earliest));
        start.and_then(|start| self.step.after(start, self.step.between(start, earliest))).unwrap_or(earliest)
    }

    pub fn window(&self, times: Times) -> Indices {
        Timeline::Even { origin: self.origin, step: self.step }.indices(times).unwrap_or(NO_ROWS)
    }
}

/// The step of the data or, where a wrapped row would hold too many of those, a round one.
fn in_a_row(step: Step, row: Option<Step>) -> Step {
    const MOST_COLUMNS: f64 = 1440.0;
    let least = row.map_or(0.0, Step::microseconds) / MOST_COLUMNS;
    [step].into_iter().chain(Step::round()).find(|step| step.microseconds() >= least).unwrap_or(step)
}

/// A window in which nothing lies.
const NO_ROWS: Indices = Indices { first: u64::MAX, last: u64::MAX };

/// Looks for the rows whose times lie in a window, by each format that may yet be right.
pub struct RowSearch {
    times: Times,
    column: usize,
    /// With the first and the last such row, and how many there are.
    found: Vec<(TimeFormat, Indices, u64)>,
}

impl RowSearch {
    pub fn new(times: Times, column: &TimeColumn) -> Self {
        let found = column.formats.iter().map(|format| (format.clone(), NO_ROWS, 0)).collect();
        Self { times, column: column.column, found }
    }

    /// Takes the times of consecutive rows, which are parts of `block`.
    pub fn add(&mut self, first: u64, times: &[Range<u32>], block: &str) {
        for (format, rows, count) in &mut self.found {
            let read = |text: &Range<u32>| format.read(&block[text.start as usize..text.end as usize]);
            for (_, row) in
                times.iter().zip(first..).filter(|(text, _)| read(text).is_some_and(|time| self.times.holds(time)))
            {
                (*rows, *count) = (Indices { first: rows.first.min(row), last: row }, *count + 1);
            }
        }
    }

    /// Given what became of the times of the whole table.
    pub fn rows(self, timeline: Option<Timeline>, note: Option<Note>) -> Result<Indices> {
        let Some(timeline @ Timeline::Rows { format, .. }) = &timeline else {
            return Err(Error::input(format!(
                "--window is in times, but {}",
                note.map_or("there are none".into(), |note| note.to_string())
            )));
        };
        let (_, rows, count) =
            self.found.into_iter().find(|(own, ..)| own == format).expect("it is one of the column's");
        if count > 0 && count <= rows.last - rows.first && !timeline.is_ordered() {
            let number = self.column + 1;
            return Err(Error::input(format!(
                "the rows of --window are scattered; give --index-column {number} to place them by time"
            )));
        }
        Ok(rows)
    }
}
