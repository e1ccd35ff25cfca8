//! Which columns of a table hold the values and the indices.

use super::Table;
use super::sample::{Kind, Sample};
use crate::data::bins::Subject;
use crate::data::range::octets;
use crate::data::text::{Decimal, Delimiter, Reading, folded};
use crate::data::{Column, Source};
use crate::error::{Error, Result};
use crate::spelling::quoted;

const KEY_NAMES: [&str; 20] = [
    "i",
    "idx",
    "index",
    "id",
    "no",
    "row",
    "step",
    "sample",
    "frame",
    "unnamed",
    "t",
    "time",
    "timestamp",
    "date",
    "epoch",
    "year",
    "번호",
    "시간",
    "시각",
    "날짜",
];

pub fn choose(sample: &Sample, is_all: bool, source: &Source) -> Result<Table> {
    let (headers, width) = (sample.headers(), sample.kinds.len());
    let Some(first) = sample.body.first() else {
        return Err(Error::input("the input has no values: it is empty, or only a header"));
    };
    let columns = Columns { sample, names: headers.first().map_or(&[], Vec::as_slice), headers: &headers };
    let mut table = Table {
        delimiter: sample.delimiter,
        hash_is_text: sample.hash_is_text,
        decimal: source.given_decimal().unwrap_or_else(|| sample.decimal(None)),
        preamble: first.line - 1,
        width: width.max(columns.names.len()),
        value: None,
        index: source.index_column.as_ref().map(|column| columns.find(column)).transpose()?,
        key: None,
        blank_is_missing: [false; 2],
        subject: Subject::Values,
        origin: "from one row".into(),
    };
    if sample.delimiter == Delimiter::Spaces {
        table.width = width;
    }
    let is_row = is_all
        && sample.body.len() == 1
        && width > 1
        && columns.names.len() < width
        && !sample.kinds.contains(&Kind::Stamps);
    if is_row && source.value_column.is_none() && table.index.is_none() {
        return Ok(table);
    }

    let value = source
        .value_column
        .as_ref()
        .map_or_else(|| columns.only_candidate(table.index, table.decimal), |column| columns.find(column))?;
    let others = || (0..width).filter(|&column| column != value && sample.kinds[column] != Kind::Empty);
    table.key = others().next().filter(|&column| {
        table.index.is_none() && (sample.kinds[column] == Kind::Stamps || columns.is_key(column, table.decimal))
    });
    if table.index.is_none() {
        table.blank_is_missing = [
            others().next().is_none(),
            table.key.is_none() && others().all(|column| sample.kinds[column] == Kind::Numbers),
        ];
    }
    if table.index.is_some_and(|column| matches!(octets(first.get(column).as_bytes()), Some((_, 4, _)))) {
        table.subject = Subject::Addresses;
    }
    table.decimal = source.given_decimal().unwrap_or_else(|| sample.decimal(Some(value)));
    let mark = if table.decimal == Decimal::Comma { ", with decimal commas" } else { "" };
    let start = if sample.preamble.len() > 1 { format!(", starting at line {}", first.line) } else { String::new() };
    Ok(Table { value: Some(value), origin: format!("from column {}{start}{mark}", columns.describe(value)), ..table })
}

struct Columns<'a> {
    sample: &'a Sample<'a>,
    names: &'a [String],
    headers: &'a [Vec<String>],
}

impl Columns<'_> {
    fn find(&self, Column(wanted): &Column) -> Result<usize> {
        let width = self.sample.kinds.len().max(self.names.len());
        if let Some(number) = wanted.parse::<usize>().ok().filter(|number| (1..=width).contains(number)) {
            return Ok(number - 1);
        }
        let loosely = |name: &str| {
            folded(name).split(|character: char| character.is_whitespace() || character == '_').collect::<String>()
        };
        let tests: [&dyn Fn(&str) -> bool; 2] = [&|name| name == wanted, &|name| loosely(name) == loosely(wanted)];
        for (names, test) in self.headers.iter().flat_map(|names| tests.map(|test| (names, test))) {
            match (0..names.len()).filter(|&column| test(&names[column])).collect::<Vec<_>>()[..] {
                [] => {}
                [column] => return Ok(column),
                ref several => {
                    return Err(Error::input(format!(
                        "several columns are called {}; give the number of one: {}",
                        quoted(wanted),
                        self.list(several)
                    )));
                }
            }
        }
        Err(Error::input(format!(
            "there is no column {}; the columns are {}",
            quoted(wanted),
            self.list(&(0..width).collect::<Vec<_>>())
        )))
    }

    /// The only numeric column, or the only one beside running indices and times.
    fn only_candidate(&self, index: Option<usize>, decimal: Decimal) -> Result<usize> {
        let kinds = &self.sample.kinds;
        let numeric: Vec<usize> =
            (0..kinds.len()).filter(|&column| kinds[column] == Kind::Numbers && Some(column) != index).collect();
        let is_key = |&(rank, column): &(usize, usize)| {
            index.is_none() && (rank == 0 || self.has_key_name(column)) && self.is_key(column, decimal)
        };
        let unkeyed: Vec<usize> =
            numeric.iter().copied().enumerate().filter(|entry| !is_key(entry)).map(|(_, column)| column).collect();
        let empty = (0..kinds.len()).find(|&column| {
            kinds[column] == Kind::Empty && self.names.get(column).is_some_and(|name| !name.is_empty())
        });
        match (&numeric[..], &unkeyed[..]) {
            // The values have not begun yet, if they ever do.
            (_, []) if empty.is_some() => Ok(empty.unwrap_or(0)),
            (&[0], []) if kinds.len() > 1 && self.names.first().is_some_and(String::is_empty) => Err(Error::input(
                "the only numbers are the row numbers; save the table without them, or give --value-column 1 to draw them",
            )),
            (&[only], _) | (_, &[only]) => Ok(only),
            ([], _) if index.is_some() => {
                Err(Error::input("no column of values stands beside --index-column; give --value-column"))
            }
            // The rows' own errors will say more.
            ([], _) if kinds.len() == 1 => Ok(0),
            ([], _) => Err(Error::input(
                "no column holds numbers; check --delimiter and --decimal, or draw the file itself with --bytes class",
            )
            .at(self.sample.body[0].line)),
            _ => Err(Error::input(format!(
                "several columns hold numbers; choose one with --value-column: {}",
                self.list(&numeric)
            ))),
        }
    }

    fn has_key_name(&self, column: usize) -> bool {
        let name = self.names.get(column).map(|name| folded(name));
        name.is_some_and(|name| {
            name.split(|character: char| !character.is_alphabetic())
                .next()
                .is_some_and(|word| name.is_empty() || KEY_NAMES.contains(&word))
        })
    }

    /// Whether a column runs, as an index or a time does. A few values may rise by chance, so those must be evenly spaced.
    fn is_key(&self, column: usize, decimal: Decimal) -> bool {
        let number = |field| if let Reading::Number(number) = decimal.read(field) { Some(number) } else { None };
        let values: Vec<f64> = self.sample.body.iter().filter_map(|row| number(row.get(column))).collect();
        let steps: Vec<f64> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let is_even =
            steps.iter().all(|step| (step - steps[0]).abs() <= 1e-3 * steps[0]) && (steps.len() > 1 || steps == [1.0]);
        let rises = steps.iter().all(|&step| step >= 0.0) && values.first() < values.last();
        self.sample.kinds[column] == Kind::Numbers
            && (self.has_key_name(column) && (rises || steps.is_empty() || self.names[column].is_empty())
                || rises && (is_even || steps.len() >= 12))
    }

    fn describe(&self, column: usize) -> String {
        let name = self.names.get(column).filter(|name| !name.is_empty());
        format!("{}{}", column + 1, name.map(|name| format!(" {}", quoted(name))).unwrap_or_default())
    }

    fn list(&self, columns: &[usize]) -> String {
        let more = (columns.len() > 20).then(|| "…".to_owned());
        columns.iter().take(20).map(|&column| self.describe(column)).chain(more).collect::<Vec<_>>().join(", ")
    }
}
