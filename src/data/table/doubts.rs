//! What else a table could have meant, with the option that says so.

use super::kinds::Kind;
use super::roles::{Roles, Values};
use super::sample::{Row, reading};
use super::schema::{Schema, described};
use super::span;
use super::times::TimeColumn;
use crate::data::Source;
use crate::data::text::{Reading, Time};
use crate::data::timeline::Extent;
use crate::error::{Error, Note, Result};
use crate::spelling::quoted;
use rustc_hash::FxHashMap;

/// A header of several rows may mention numbers, which makes its upper rows look like damaged data.
pub fn check_header(schema: &Schema, roles: &Roles, source: &Source) -> Result<()> {
    let Some(column) = roles.value().filter(|&column| schema.kind(column) == Kind::Numbers) else { return Ok(()) };
    let is_text = |row: &&Row| reading(row.get(column)) == Reading::Text && !schema.kind(0).holds(row.get(0));
    match schema.body.iter().take_while(is_text).collect::<Vec<_>>()[..] {
        [first, .., last] if source.header.is_none() => Err(Error::input(format!(
            "{} is not a number; if the header goes on to line {line}, give --header {line}",
            quoted(first.get(column)),
            line = last.line
        ))
        .at(first.line)),
        _ => Ok(()),
    }
}

pub fn notes(schema: &Schema, roles: &Roles, times: Option<&TimeColumn>, source: &Source) -> Vec<Note> {
    let mut warnings = Vec::new();
    for (column, given) in
        [(roles.value(), &source.value_column), (roles.index, &source.index_column), (roles.last, &source.last_column)]
    {
        let namesake = given.as_ref().and_then(|given| schema.names().iter().position(|name| *name == given.0));
        if let Some((column, namesake)) = column.zip(namesake).filter(|(column, namesake)| column != namesake) {
            let [column, namesake] = [column, namesake].map(|column| column + 1);
            warnings.push(format!("{column} was taken as a column's number, but column {namesake} is named {column}; give {namesake} for that one"));
        }
    }
    if let Some((row, column)) = schema.doubtful.as_ref().zip(roles.value()).filter(|_| source.across.is_none()) {
        let cell = row.get(column);
        let is_a_second_header = schema.preamble > 1
            && schema.kinds.len() > 1
            && !schema.names().iter().zip(&row.fields).all(|(name, field)| name == field);
        let is_no_name = !cell.starts_with(char::is_alphabetic)
            && (cell.contains(char::is_numeric) || !cell.contains(char::is_alphabetic));
        if is_a_second_header || is_no_name {
            let way = match (reading(cell), schema.preamble) {
                (Reading::Missing, 1) => "--header none".into(),
                (Reading::Missing, _) => format!("--header {}", row.line - 1),
                _ => format!("{} as --missing", quoted(cell)),
            };
            warnings.push(format!(
                "line {}, {}, was taken for a header; if it is data, give {way}",
                row.line,
                quoted(row.text())
            ));
        }
    }
    let other_addresses = roles.unused(schema).find(|&column| schema.kind(column) == Kind::Addresses);
    match other_addresses.map(|column| (schema.describe(column), column + 1)) {
            Some((name, number)) if roles.index.is_none() => warnings.push(format!(
                "the rows are placed by position, but column {name} holds addresses; give --index-column {number} to place them by address"
            )),
            Some((name, number)) if roles.is_addresses && roles.last.is_none() && roles.index < Some(number) => warnings.push(format!(
                "column {name} holds addresses too, and is not used; if each row is a range, give --last-column {number}"
            )),
            _ => {}
        }
    let counts_up =
        |row: &&Row| roles.values.columns().zip(1..).all(|(column, number)| row.get(column).parse() == Ok(number));
    let is_headless =
        matches!(roles.values, Values::Across(..)) && schema.names().is_empty() && source.header.is_none();
    warnings.extend(schema.body.first().filter(|_| is_headless).filter(counts_up).map(|Row { line, .. }| {
        format!("line {line} counts up from 1, and was drawn as data; if it names the columns, give --header {line}")
    }));
    let of_times = times.map_or_else(|| Vec::from_iter(epochs(schema, roles)), |times| times.warnings.clone());
    schema.notes.iter().cloned().chain(warnings.into_iter().map(Note::warning)).chain(of_times).collect()
}

/// Numbers that run, and would be times from 2001 to 2096.
fn epochs(schema: &Schema, roles: &Roles) -> Option<Note> {
    let column = roles.index.filter(|_| !roles.is_addresses).or(roles.key(schema))?;
    let holds = |unit: f64| {
        schema.body.iter().all(|row| row.get(column).parse().is_ok_and(|count| (unit..4.0 * unit).contains(&count)))
    };
    let (format, _) = [("unix", 1e9), ("unix-ms", 1e12)].into_iter().find(|&(_, unit)| holds(unit))?;
    Some(Note::new(format!("column {} may hold times; if so, give --time-format {format}", schema.describe(column))))
}

/// The unused cells of the first rows, by their times. A later row that differs in one is of another series.
#[derive(Default)]
pub struct Twins(FxHashMap<Time, Vec<(usize, String)>>, Extent);

impl Twins {
    pub fn new(schema: &Schema, roles: &Roles, times: &TimeColumn) -> Self {
        const MOST_COMPARED: usize = 16;
        let (mut twins, mut columns) = (Self::default(), Vec::from_iter(roles.unused(schema).take(MOST_COMPARED)));
        columns.sort_by_key(|&column| schema.kind(column) != Kind::Words);
        for row in schema.body.iter().rev().filter(|_| !columns.is_empty()) {
            let is_filled = |column: &usize| reading(row.get(*column)) != Reading::Missing;
            let time = span::text(&times.columns, row.start, &row.fields).and_then(|text| times.formats[0].read(text));
            if let Some(time) = time.filter(|_| roles.value().iter().any(is_filled)) {
                twins.0.insert(
                    time,
                    columns.iter().copied().filter(is_filled).map(|column| (column, row.get(column).into())).collect(),
                );
                twins.1.add(time);
            }
        }
        twins
    }

    #[inline(always)]
    pub fn may_have(&self, time: Time) -> bool {
        self.1.0.is_some_and(|[first, last]| (first.microseconds..=last.microseconds).contains(&time.microseconds))
    }

    pub fn differing(&self, time: Time, fields: &[&str]) -> Option<usize> {
        Some(self.0.get(&time)?.iter().find(|(column, cell)| fields.get(*column).is_some_and(|own| own != cell))?.0)
    }
}

pub fn of_twin((line, column): (u64, usize), names: &[String]) -> Note {
    Note::warning(format!(
        "times repeat, as on line {line}, and column {} differs, so a cell is the mean of several rows; keep one series, or say how to combine them with --aggregate",
        described(names, column)
    ))
}
