//! The first rows of a table: what parts them, which columns hold numbers, and where the data starts.

use crate::data::text::{Decimal, Delimiter, Reading, Records, integer, is_comment, trimmed};
use crate::data::{Column, Source};
use crate::error::Result;
use std::collections::BTreeSet;

const ROWS: usize = 400;

pub struct Row<'a> {
    pub line: u64,
    pub fields: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub fn get(&self, column: usize) -> &'a str {
        self.fields.get(column).copied().unwrap_or_default()
    }

    /// Without the empty cells that pad it.
    pub fn width(&self) -> usize {
        self.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Numbers,
    /// Not numbers, but they start with a digit, as dates and addresses do.
    Stamps,
    Words,
    Empty,
}

pub struct Sample<'a> {
    pub head: &'a str,
    pub delimiter: Delimiter,
    pub hash_is_text: bool,
    /// Titles and headers, then data. Blank lines are left out.
    pub preamble: Vec<Row<'a>>,
    pub body: Vec<Row<'a>>,
    pub kinds: Vec<Kind>,
}

pub fn reading(field: &str) -> Reading {
    Decimal::Unknown.read(field)
}

/// Text with no digit in it.
#[inline]
pub fn is_word(field: &str) -> bool {
    !field.contains(|character: char| character.is_ascii_digit()) && reading(field) == Reading::Text
}

impl<'a> Sample<'a> {
    pub fn new(head: &'a str, source: &Source) -> Result<Self> {
        // Excel's own way to say it.
        let declared = trimmed(head)
            .trim_start_matches('"')
            .strip_prefix("sep=")
            .and_then(|rest| rest.bytes().next().filter(u8::is_ascii));
        let delimiter = source
            .given_delimiter()
            .or(declared.map(Delimiter::Byte))
            .map_or_else(|| super::delimiter::guess(head, source), Ok)?;
        let hash_is_text = kinds(&rows(head, delimiter)?).first() == Some(&Kind::Words);
        let mut records = Records::new(head, delimiter);
        records.hash_is_text = hash_is_text;
        let mut rows = first_rows(records)?;
        let kinds = kinds(&rows);
        let body = rows.split_off(data_start(&rows, &kinds, delimiter, source));
        Ok(Self { head, delimiter, hash_is_text, preamble: rows, body, kinds })
    }

    /// Rows that may name the columns, likeliest first. NumPy writes its header as a comment.
    pub fn headers(&self) -> Vec<Vec<String>> {
        let above = self.head.lines().take(self.body.first().map_or(0, |row| row.line as usize - 1));
        let comment = above
            .filter(|line| is_comment(line))
            .last()
            .and_then(|line| rows(trimmed(line).trim_start_matches(['#', '/']), self.delimiter).ok()?.pop());
        let mut headers: Vec<&Row> = self.preamble.iter().chain(&comment).collect();
        let width = self.kinds.len();
        headers.sort_by_key(|row| row.width().abs_diff(width));
        let names = |row: &Row| {
            // R leaves its row names without a name.
            let unnamed = (row.fields.len() + 1 == width && self.delimiter != Delimiter::NONE).then(String::new);
            unnamed.into_iter().chain(row.fields.iter().map(|field| field.replace("\"\"", "\""))).collect()
        };
        headers.into_iter().filter(|row| row.width() + 1 >= width).map(names).collect()
    }

    /// The decimal mark, by what a column shows, or else by what the others do.
    pub fn decimal(&self, column: Option<usize>) -> Decimal {
        let own = self.body.iter().find_map(|row| Decimal::shown_by(row.get(column?)));
        let others = || {
            self.body
                .iter()
                .flat_map(|row| row.fields.iter().zip(&self.kinds))
                .find_map(|(field, &kind)| Decimal::shown_by(field).filter(|_| kind == Kind::Numbers))
        };
        own.or_else(others).unwrap_or(if self.delimiter == Delimiter::Byte(b';') {
            Decimal::Unknown
        } else {
            Decimal::LikelyPoint
        })
    }
}

pub fn rows(head: &str, delimiter: Delimiter) -> Result<Vec<Row<'_>>> {
    first_rows(Records::new(head, delimiter))
}

fn first_rows(mut records: Records<'_>) -> Result<Vec<Row<'_>>> {
    let (mut rows, mut with_numbers) = (Vec::new(), 0);
    while with_numbers < ROWS && records.advance()? {
        let row = Row { line: records.line, fields: std::mem::take(&mut records.fields) };
        // A long stretch of missing values tells nothing, so it is read past.
        with_numbers += usize::from(row.fields.last().is_some_and(|field| reading(field) != Reading::Missing));
        rows.extend((row.width() > 0).then_some(row));
    }
    Ok(rows)
}

/// How many rows are titles and headers. A row that might be damaged data is data, so that it is reported, not skipped.
fn data_start(rows: &[Row], kinds: &[Kind], delimiter: Delimiter, source: &Source) -> usize {
    let numeric = || (0..kinds.len()).filter(|&column| kinds[column] == Kind::Numbers);
    let is_keyed = kinds.len() > 1 && matches!(kinds[0], Kind::Numbers | Kind::Stamps);
    let is_heading = |row: &Row| {
        // pandas names columns 0, 1, 2… and leaves its index without a name.
        let is_default = row.get(0).is_empty()
            && row.width() > 1
            && row.fields[1..row.width()].iter().zip(0..).all(|(field, number)| field.parse() == Ok(number));
        let is_short = delimiter == Delimiter::Spaces
            && row.fields.len() != kinds.len()
            && row.fields.iter().any(|field| is_word(field));
        let is_years = row.width() > 2 && row.fields[1..row.width()].windows(2).all(|pair| matches!([integer(pair[0]), integer(pair[1])], [Some(year @ 1900..2100), Some(next)] if next == year + 1));
        let is_asked_for = |Column(name): &Column| {
            name.parse::<usize>().is_ok_and(|number| number > kinds.len()) && row.fields.contains(&name.as_str())
        };
        let is_numbered = row.line == rows[0].line
            && (is_years && kinds.first() == Some(&Kind::Words)
                || source.value_column.as_ref().is_some_and(is_asked_for));
        is_keyed && is_word(row.get(0))
            || is_default && (is_keyed || kinds.first() == Some(&Kind::Words))
            || is_short
            || is_numbered
    };
    let is_data = |(number, row): (usize, &Row)| {
        let holds_a_number =
            |field: &str| field.starts_with(char::is_numeric) || field.split(' ').any(|word| reading(word).is_number());
        let is_damaged =
            number > 0 && row.width() == kinds.len() && numeric().any(|column| holds_a_number(row.get(column)));
        let is_stamped = is_keyed && row.width() == kinds.len() && row.get(0).starts_with(char::is_numeric);
        !is_heading(row) && (is_damaged || is_stamped || numeric().any(|column| reading(row.get(column)).is_number()))
    };
    let is_gap = |row: &&Row| {
        let is_units = is_keyed && !row.get(0).contains(char::is_numeric);
        !is_heading(row) && !is_units && numeric().all(|column| reading(row.get(column)) == Reading::Missing)
    };
    let first = rows.iter().enumerate().position(is_data);
    let header = rows.first().is_some_and(|row| row.fields.iter().any(|field| reading(field) != Reading::Missing));
    first.map_or(usize::from(header), |first| first - rows[..first].iter().rev().take_while(is_gap).count())
}

/// Judged by the later rows as well as by all, so that a long preamble cannot outvote short data.
fn kinds(rows: &[Row]) -> Vec<Kind> {
    let later = &rows[rows.len() / 2..];
    let rows_of = |width: usize, rows: &[Row]| rows.iter().filter(|row| row.fields.len() == width).count();
    let widths: BTreeSet<usize> = later.iter().map(|row| row.fields.len()).collect();
    let usual = widths.into_iter().max_by_key(|&width| (rows_of(width, later), rows_of(width, rows))).unwrap_or(0);
    let filled = rows.iter().filter(|row| row.fields.len() == usual).map(Row::width).max().unwrap_or(0);
    let kind = |column: usize, rows: &[Row]| {
        let cells: Vec<_> = rows
            .iter()
            .map(|row| (row.get(column), reading(row.get(column))))
            .filter(|&(_, reading)| reading != Reading::Missing)
            .collect();
        let most =
            |test: &dyn Fn(&(&str, Reading)) -> bool| cells.iter().filter(|cell| test(cell)).count() * 2 >= cells.len();
        match () {
            () if cells.is_empty() => Kind::Empty,
            () if most(&|cell| cell.1.is_number()) => Kind::Numbers,
            () if most(&|cell| cell.0.starts_with(char::is_numeric)) => Kind::Stamps,
            () => Kind::Words,
        }
    };
    (0..filled)
        .map(|column| if kind(column, rows) == Kind::Numbers { Kind::Numbers } else { kind(column, later) })
        .collect()
}
