//! Which columns of a table hold the index, the last index and the value.

use super::kinds::Kind;
use super::names::is_key_name;
use super::schema::Schema;
use crate::data::text::{Decimal, Reading};
use crate::data::{Aggregate, InputFormat, Source};
use crate::error::{Error, Note, Result};
use crate::spelling::quoted;

#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    Column(usize),
    /// Each row counts once.
    Ones,
    /// The table is one row of values.
    Across,
}

pub struct Roles {
    pub index: Option<usize>,
    pub last: Option<usize>,
    pub is_addresses: bool,
    pub values: Values,
    /// A running index or time that is not in use. A word in it gives away a row that is not data.
    pub key: Option<usize>,
}

impl Roles {
    pub fn choose(schema: &Schema, source: &Source, aggregate: Option<Aggregate>) -> Result<Self> {
        if schema.body.is_empty() {
            return Err(Error::input("the input has no values: it is empty, or only a header"));
        }
        let [index, last, value] = [&source.index_column, &source.last_column, &source.value_column]
            .map(|column| column.as_ref().map(|column| schema.find(column)).transpose());
        let (last, value) = (last?, value?);
        let is_ipv4 = source.input_format == Some(InputFormat::Ipv4);
        let first_addresses = schema.columns_of(Kind::Addresses).next();
        let implied = match last {
            _ if is_ipv4 && first_addresses.is_some() => first_addresses,
            Some(last) => Some(last.saturating_sub(1)),
            None if is_ipv4 => Some(0),
            None => first_addresses.filter(|&column| column == 0 && source.input_format.is_none()),
        };
        let index = index?.or(implied);
        let is_addresses = is_ipv4 || index.is_some_and(|column| schema.kind(column) == Kind::Addresses);
        let mut roles = Self { index, last, is_addresses, values: Values::Ones, key: None };

        let can_count = is_addresses || aggregate == Some(Aggregate::Count);
        roles.values = match value {
            Some(column) => Values::Column(column),
            None if index.is_none() && is_one_row(schema) => Values::Across,
            None => {
                match roles.only_candidate(schema, source.given_decimal().unwrap_or_else(|| schema.decimal(None))) {
                    Ok(column) => Values::Column(column),
                    Err(_) if can_count || (last.is_some() && roles.candidates(schema).is_empty()) => Values::Ones,
                    Err(error) => return Err(error),
                }
            }
        };
        let decimal = schema.decimal(None);
        let is_key =
            |&column: &usize| matches!(schema.kind(column), Kind::Times | Kind::Codes) || runs(schema, column, decimal);
        let first_unused = roles.unused(schema).next();
        roles.key = first_unused.filter(|_| index.is_none() && roles.values != Values::Across).filter(is_key);
        Ok(roles)
    }

    pub fn value(&self) -> Option<usize> {
        if let Values::Column(column) = self.values { Some(column) } else { None }
    }

    pub fn in_use(&self) -> impl Iterator<Item = usize> + use<> {
        [self.index, self.last, self.value()].into_iter().flatten()
    }

    pub fn unused(&self, schema: &Schema) -> impl Iterator<Item = usize> {
        (0..schema.kinds.len())
            .filter(|&column| schema.kind(column) != Kind::Empty && self.in_use().all(|used| used != column))
    }

    /// The columns of numbers that have no role.
    pub fn candidates(&self, schema: &Schema) -> Vec<usize> {
        self.unused(schema).filter(|&column| schema.kind(column) == Kind::Numbers).collect()
    }

    /// The only numeric column, or the only one beside running indices and times.
    fn only_candidate(&self, schema: &Schema, decimal: Decimal) -> Result<usize> {
        let numeric = self.candidates(schema);
        let is_key = |&(rank, &column): &(usize, &usize)| {
            self.index.is_none() && (rank == 0 || has_key_name(schema, column)) && runs(schema, column, decimal)
        };
        let unkeyed: Vec<usize> =
            numeric.iter().enumerate().filter(|entry| !is_key(entry)).map(|(_, &column)| column).collect();
        let measures: Vec<usize> =
            self.unused(schema).filter(|&column| schema.kind(column) == Kind::Measures).collect();
        // Its values have not begun yet, if they ever do.
        let is_awaited = |&column: &usize| {
            !schema.name(column).is_empty() || schema.body.iter().any(|row| !row.get(column).is_empty())
        };
        let awaited = schema.columns_of(Kind::Empty).find(is_awaited);
        let several = |columns: &[usize]| {
            Error::input(format!(
                "several columns hold numbers; choose one with --value-column: {}",
                schema.list(columns.iter().copied())
            ))
        };
        match (&numeric[..], &unkeyed[..], &measures[..]) {
            (_, [], &[only]) => Ok(only),
            (_, [], [_, _, ..]) => Err(several(&measures)),
            (_, [], []) if awaited.is_some() && !self.is_addresses => Ok(awaited.unwrap_or(0)),
            (&[0], [], _) if schema.kinds.len() > 1 && schema.names().first().is_some_and(String::is_empty) => {
                Err(Error::input(
                    "the only numbers are the row numbers; save the table without them, or give --value-column 1 to draw them",
                ))
            }
            (&[only], ..) | (_, &[only], _) => Ok(only),
            ([], ..) if self.index.is_some() => Err(Error::input(
                "no column of values stands beside --index-column; give --value-column, or --aggregate count",
            )),
            // The rows' own errors will say more.
            ([], ..)
                if schema.kinds.len() == 1 && matches!(schema.kind(0), Kind::Words | Kind::Codes | Kind::Empty) =>
            {
                Ok(0)
            }
            ([], ..) if schema.kinds.contains(&Kind::Times) => Err(Error::input(
                "no column holds numbers; to count the rows by their times, give --index-column and --aggregate count",
            )),
            ([], ..) => Err(Error::input(
                "no column holds numbers; check --delimiter and --decimal, or draw the file itself with --bytes class",
            )
            .at(schema.body[0].line)),
            _ => Err(several(&numeric)),
        }
    }

    /// What else the table could have meant.
    pub fn warnings(&self, schema: &Schema, source: &Source) -> Vec<Note> {
        let mut warnings = Vec::new();
        for (column, given) in
            [(self.value(), &source.value_column), (self.index, &source.index_column), (self.last, &source.last_column)]
        {
            let namesake = given.as_ref().and_then(|given| schema.names().iter().position(|name| *name == given.0));
            if let Some((column, namesake)) = column.zip(namesake).filter(|(column, namesake)| column != namesake) {
                let [column, namesake] = [column, namesake].map(|column| column + 1);
                warnings.push(format!("{column} was taken as a column's number, but column {namesake} is named {column}; give {namesake} for that one"));
            }
        }
        if let Some((row, column)) = schema.doubtful.as_ref().zip(self.value()) {
            let cell = row.get(column);
            let is_a_second_header = schema.preamble > 1
                && schema.kinds.len() > 1
                && !schema.names().iter().zip(&row.fields).all(|(name, field)| name == field);
            let is_no_name = !cell.starts_with(char::is_alphabetic)
                && (cell.contains(char::is_numeric) || !cell.contains(char::is_alphabetic));
            if is_a_second_header || is_no_name {
                let (line, cell) = (quoted(row.text()), quoted(cell));
                warnings.push(format!(
                    "line {}, {line}, was taken for a header; if it is data, give {cell} as --missing",
                    row.line
                ));
            }
        }
        let other_addresses = self.unused(schema).find(|&column| schema.kind(column) == Kind::Addresses);
        match other_addresses.map(|column| (schema.describe(column), column + 1)) {
            Some((name, number)) if self.index.is_none() => warnings.push(format!(
                "the rows are placed by position, but column {name} holds addresses; give --index-column {number} to place them by address"
            )),
            Some((name, number)) if self.is_addresses && self.last.is_none() => warnings.push(format!(
                "column {name} holds addresses too, and is not used; if each row is a range, give --last-column {number}"
            )),
            _ => {}
        }
        warnings.into_iter().map(Note::warning).collect()
    }
}

fn is_one_row(schema: &Schema) -> bool {
    let width = schema.kinds.len();
    let is_plain = |kind: &Kind| matches!(kind, Kind::Numbers | Kind::Words | Kind::Empty);
    schema.is_all
        && schema.body.len() == 1
        && width > 1
        && schema.names().len() < width
        && schema.kinds.iter().all(is_plain)
}

fn has_key_name(schema: &Schema, column: usize) -> bool {
    schema.names().get(column).is_some_and(|name| is_key_name(name))
}

/// Whether a column runs, as an index or a time does. A few values may rise by chance, so those must be evenly spaced.
fn runs(schema: &Schema, column: usize, decimal: Decimal) -> bool {
    const CONVINCING: usize = 12;
    let number = |field| if let Reading::Number(number) = decimal.read(field) { Some(number) } else { None };
    let cells = schema.body.iter().map(|row| row.get(column));
    let values: Vec<f64> = cells.filter_map(number).collect();
    let steps: Vec<f64> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let is_even =
        steps.iter().all(|step| (step - steps[0]).abs() <= 1e-3 * steps[0]) && (steps.len() > 1 || steps == [1.0]);
    let rises = steps.iter().all(|&step| step >= 0.0) && values.first() < values.last();
    let is_named_so = has_key_name(schema, column) && (rises || steps.is_empty() || schema.name(column).is_empty());
    schema.kind(column) == Kind::Numbers && (is_named_so || (rises && (is_even || steps.len() >= CONVINCING)))
}
