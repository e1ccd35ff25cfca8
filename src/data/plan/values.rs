//! Which column holds the values, and how it spells them.

use super::{Key, ReadPlan, Values};
use crate::data::sniff::{Kind, Schema, is_key_name};
use crate::data::text::{Reading, Spelling, UNITS, split_unit};
use crate::data::{Aggregate, Source};
use crate::diagnostic::message;
use crate::error::{Error, Result};

/// Beside addresses, numbers with these names are codes and not amounts.
const CODE_NAMES: &str = "status code port sport dport spt dpt id asn autonomous time timestamp ts date epoch seen \
     상태 코드 번호 포트 시각 일시";

impl ReadPlan {
    pub(super) fn choose_values(
        &mut self,
        schema: &Schema,
        source: &Source,
        aggregate: Option<Aggregate>,
    ) -> Result<()> {
        if self.has_addresses() && source.across.is_some() {
            return Err(Error::argument(message!(
                "--across conflicts with addresses; give --value-column"
            )));
        }
        if self.values == Values::Ones {
            self.values = match self.guess_value_column(schema) {
                _ if self.key == Key::Position && is_one_row(schema) => Values::OneRow,
                Ok(Some(column)) => Values::Field(column..column + 1),
                Err(error) if aggregate != Some(Aggregate::Count) => return Err(error),
                _ => Values::Ones,
            };
        }
        let column = self.value_fields().first().map(|field| field.start);
        let mut unit = "";
        if let Values::Field(field) = &mut self.values {
            if schema.has_spaces()
                && schema
                    .body
                    .iter()
                    .all(|row| UNITS.contains(&row.get(field.end)))
            {
                unit = schema.body[0].get(field.end);
                field.end += 1;
            } else if schema.kind(field.start) == Kind::Measures {
                unit = schema
                    .cells(field.start)
                    .find_map(split_unit)
                    .map_or("", |(_, unit)| unit);
            } else if schema.cells(field.start).any(|cell| cell.ends_with('%')) {
                unit = "%";
            }
        }
        let decimal = source
            .given_decimal()
            .unwrap_or_else(|| schema.decimal(column));
        self.spelling = Spelling {
            decimal,
            missing: source.missing_values(),
            unit: unit.into(),
        };
        Ok(())
    }

    /// The one column of amounts, or `None` where the rows are counted.
    fn guess_value_column(&self, schema: &Schema) -> Result<Option<usize>> {
        let numbers = self.unused_of(schema, Kind::Numbers);
        let mut amounts = numbers.clone();
        amounts.retain(|&column| !self.is_a_code(schema, column, numbers[0]));
        if amounts.is_empty() {
            amounts = self.unused_of(schema, Kind::Measures);
        }
        if let Key::Address(address) = self.key {
            let is_a_log = schema.has_spaces() && schema.kinds.contains(&Kind::Times);
            return match amounts[..] {
                _ if is_a_log => Ok(None),
                [] => Ok(None),
                [only] => Ok(Some(only)),
                [1, ..] if address == 0 => Ok(Some(1)),
                _ => Err(several(schema, &amounts)),
            };
        }
        schema.check_names()?;
        // A log that is placed by its times still has a status or a port, which is no amount.
        if matches!(self.key, Key::Time(_)) && schema.kinds.contains(&Kind::Addresses) {
            amounts.retain(|&column| !schema.is_named(column, CODE_NAMES));
            if amounts.is_empty() {
                return Ok(None);
            }
        }
        // A named column whose values have not begun in the first rows.
        let mut empty = schema
            .columns_of(Kind::Empty)
            .filter(|&column| !self.uses(column));
        let awaited = empty.find(|&column| {
            !schema.name(column).is_empty()
                || schema.body.iter().any(|row| !row.get(column).is_empty())
        });
        match (&amounts[..], &numbers[..]) {
            (&[only], _) => Ok(Some(only)),
            ([_, _, ..], _) => Err(several(schema, &amounts)),
            _ if awaited.is_some() => Ok(awaited),
            (_, [0]) if schema.kinds.len() > 1 && schema.names().first().is_some_and(String::is_empty) => {
                Err(Error::input(message!(
                    "the only numbers are the row numbers; save the table without them, or give `--value-column 1` to draw them"
                )))
            }
            (_, &[only]) => Ok(Some(only)),
            (_, [_, _, ..]) => Err(several(schema, &numbers)),
            _ if self.end.is_some() => Ok(None),
            _ if self.key != Key::Position => Err(Error::input(message!(
                "no column holds numbers besides the index; give `--aggregate count` to count the rows, or --value-column"
            ))),
            // The errors of the rows will say more.
            _ if schema.kinds.len() == 1 => Ok(Some(0)),
            _ => Err(Error::input(message!(
                "no column holds numbers; check --delimiter and --decimal, or draw the file itself with `--bytes class`"
            ))
            .at(schema.body[0].line)),
        }
    }

    pub(super) fn unused_of(&self, schema: &Schema, kind: Kind) -> Vec<usize> {
        self.unused(schema)
            .filter(|&column| schema.kind(column) == kind)
            .collect()
    }

    /// Whether a column of numbers counts, dates or classifies the rows. `first` is the first such column with no role.
    fn is_a_code(&self, schema: &Schema, column: usize, first: usize) -> bool {
        let has_key_name = column < schema.names().len() && is_key_name(schema.name(column));
        match self.key {
            Key::Position => (column == first || has_key_name) && is_running(schema, column),
            Key::Address(_) => {
                let is_row_number = has_key_name && column == 0;
                let are_unix_times = schema
                    .cells(column)
                    .all(|cell| cell.parse().is_ok_and(|n| (1e9..2.2e9).contains(&n)));
                is_row_number
                    || schema.is_named(column, CODE_NAMES)
                    || (schema.names().is_empty() && are_unix_times)
            }
            _ => has_key_name || (column == 0 && is_running(schema, column)),
        }
    }
}

fn several(schema: &Schema, columns: &[usize]) -> Error {
    let list = schema.choices("value-column", columns);
    let mut message = message!(
        "several columns hold numbers; choose one with --value-column: {list}",
        list
    );
    if let Some(run @ [first, _, _, .., last]) = columns
        .chunk_by(|a, b| a + 1 == *b)
        .max_by_key(|run| run.len())
    {
        // A year or an id before the values is no part of them.
        let first =
            run[usize::from(*first < schema.names().len() && is_key_name(schema.name(*first)))];
        message = message.then(message!(
            "; if each row is a series, give `--across {first}-{last}`",
            first = first + 1,
            last = last + 1
        ));
    }
    Error::input(message)
}

fn is_one_row(schema: &Schema) -> bool {
    let width = schema.kinds.len();
    let is_plain = schema
        .kinds
        .iter()
        .all(|kind| matches!(kind, Kind::Numbers | Kind::Words | Kind::Empty));
    schema.is_all && schema.body.len() == 1 && width > 1 && schema.names().len() < width && is_plain
}

/// Whether a column runs as an index does. A running total rises too, so uneven numbers need a name such as `time`, or
/// none.
pub fn is_running(schema: &Schema, column: usize) -> bool {
    /// Fewer values may rise by chance.
    const CONVINCING: usize = 12;
    let steps = steps_of(schema, column);
    let rises = rises(schema, column);
    let is_even = steps
        .iter()
        .all(|step| (step - steps[0]).abs() <= 1e-3 * steps[0])
        && (steps.len() > 1 || steps == [1.0]);
    schema.kind(column) == Kind::Numbers
        && match schema.names().get(column) {
            Some(name) if is_key_name(name) => rises || steps.is_empty() || name.is_empty(),
            Some(_) => rises && is_even,
            None => rises && (is_even || steps.len() >= CONVINCING),
        }
}

pub fn rises(schema: &Schema, column: usize) -> bool {
    let steps = steps_of(schema, column);
    steps.iter().all(|&step| step >= 0.0) && steps.iter().any(|&step| step > 0.0)
}

/// The differences between a column's first numbers.
fn steps_of(schema: &Schema, column: usize) -> Vec<f64> {
    let decimal = schema.decimal(None);
    let mut values = Vec::new();
    for cell in schema.cells(column) {
        if let Reading::Number(number) = decimal.read(cell) {
            values.push(number);
        }
    }
    values.windows(2).map(|pair| pair[1] - pair[0]).collect()
}
