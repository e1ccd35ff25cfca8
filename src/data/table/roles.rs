//! Which columns of a table hold the index, the last index and the value.

use super::kinds::Kind;
use super::names::is_key_name;
use super::schema::Schema;
use crate::data::text::{Decimal, Reading};
use crate::data::{Aggregate, InputFormat, Source};
use crate::error::{Error, Result};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    Column(usize),
    /// Each row counts once.
    Ones,
    /// The table is one row of values.
    OneRow,
    /// From one column until just before another.
    Across(usize, usize),
}

impl Values {
    pub fn columns(self) -> Range<usize> {
        match self {
            Self::Column(column) => column..column + 1,
            Self::Across(first, end) => first..end,
            Self::Ones | Self::OneRow => 0..0,
        }
    }

    /// How many a row has.
    pub fn len(self) -> usize {
        self.columns().len().max(1)
    }
}

#[derive(Clone)]
pub struct Roles {
    pub index: Option<usize>,
    pub last: Option<usize>,
    pub is_addresses: bool,
    pub values: Values,
    /// The columns in which a time goes on.
    pub joined: Vec<usize>,
}

impl Roles {
    /// What the options say.
    pub fn named(schema: &Schema, source: &Source) -> Result<Self> {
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
        let values = match (value, source.across.as_deref()) {
            (Some(column), _) => Values::Column(column),
            (_, Some(_)) if is_addresses => {
                return Err(Error::argument("--across conflicts with addresses; give --value-column"));
            }
            (_, Some(across)) => schema.find_range(across).map(|columns| Values::Across(columns.start, columns.end))?,
            _ => Values::Ones,
        };
        Ok(Self { index, last, is_addresses, values, joined: Vec::new() })
    }

    /// With a guess at the values, unless they are named.
    pub fn with_values(self, schema: &Schema, source: &Source, aggregate: Option<Aggregate>) -> Result<Self> {
        let can_count = self.is_addresses || aggregate == Some(Aggregate::Count);
        let values = match self.values {
            Values::Ones if self.index.is_none() && is_one_row(schema) => Values::OneRow,
            Values::Ones => {
                match self.only_candidate(schema, source.given_decimal().unwrap_or_else(|| schema.decimal(None))) {
                    Ok(column) => Values::Column(column),
                    Err(_) if can_count || (self.last.is_some() && self.candidates(schema).is_empty()) => Values::Ones,
                    Err(error) => return Err(error),
                }
            }
            named => named,
        };
        Ok(Self { values, ..self })
    }

    /// A running index or time that is not in use.
    pub fn key(&self, schema: &Schema) -> Option<usize> {
        let is_key = |&column: &usize| {
            matches!(schema.kind(column), Kind::Times | Kind::Codes) || runs(schema, column, schema.decimal(None))
        };
        self.unused(schema).next().filter(|_| self.index.is_none() && self.values != Values::OneRow).filter(is_key)
    }

    /// The column of values, or the first of them.
    pub fn value(&self) -> Option<usize> {
        self.values.columns().next()
    }

    /// Those that every row must have.
    pub fn in_use(&self) -> impl Iterator<Item = usize> + use<> {
        [self.index, self.last, self.value()].into_iter().flatten()
    }

    pub fn uses(&self, column: usize) -> bool {
        self.in_use().any(|used| used == column)
            || self.values.columns().contains(&column)
            || self.joined.contains(&column)
    }

    pub fn unused(&self, schema: &Schema) -> impl Iterator<Item = usize> {
        (0..schema.kinds.len()).filter(|&column| schema.kind(column) != Kind::Empty && !self.uses(column))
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
            let run = columns.chunk_by(|a, b| a + 1 == *b).max_by_key(|run| run.len()).filter(|run| run.len() > 3);
            // A year or an id before the values is no part of them.
            let run = run.map(|run| [run[usize::from(has_key_name(schema, run[0]))] + 1, run[run.len() - 1] + 1]);
            let across = run.map(|[first, last]| format!("; if each row is a series, give --across {first}-{last}"));
            let (list, across) = (schema.list(columns.iter().copied()), across.unwrap_or_default());
            Error::input(format!("several columns hold numbers; choose one with --value-column: {list}{across}"))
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
