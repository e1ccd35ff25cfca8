//! All that is decided about a table from its first rows, before any column is chosen.

use super::kinds::{self, Kind};
use super::preamble::Preamble;
use super::sample::{Head, Row};
use super::span::Spans;
use super::{delimiter, names};
use crate::data::text::{Decimal, Delimiter, Dialect, Records, TimeFormat, UNITS, folded, is_comment};
use crate::data::{Column, Header, Source};
use crate::error::{Error, Note, Result, require};
use crate::spelling::quoted;
use std::ops::Range;

pub struct Schema<'a> {
    pub dialect: Dialect,
    /// The whole lines above the data.
    pub above: &'a str,
    pub kinds: Vec<Kind>,
    /// The rows that may name the columns, the likeliest first.
    headers: Vec<Vec<String>>,
    /// The first rows of the data that are not empty.
    pub body: Vec<Row<'a>>,
    pub is_all: bool,
    /// How many rows stand above the data, and the last of them if it might be data too.
    pub preamble: usize,
    pub doubtful: Option<Row<'a>>,
    pub notes: Vec<Note>,
}

impl<'a> Schema<'a> {
    pub fn new(whole: Head<'a>, source: &Source) -> Result<Self> {
        let head = match source.header {
            Some(Header::Line(line)) => from_line(whole, line.get()),
            _ => whole,
        };
        let (dialect, rows) = dialect_and_rows(head, source)?;
        // A header that is named holds no evidence of what is under it.
        let given =
            matches!(source.header, Some(Header::Line(line)) if rows.first().is_some_and(|row| row.line == line.get()));
        let kinds = kinds::of_columns(&rows[usize::from(given)..]);
        let format = source.time_format.as_deref().map(TimeFormat::named).transpose()?;
        let preamble = Preamble {
            rows: &rows,
            kinds: &kinds,
            delimiter: dialect.delimiter,
            value_column: source.value_column.as_ref(),
            format: format.as_ref(),
        };
        let start = match source.header {
            None => preamble.len(),
            Some(Header::None) => 0,
            // Rows of units may still follow.
            Some(_) => {
                let below = &rows[usize::from(given)..];
                let headings = below.iter().take_while(|row| preamble.is_heading(row)).count();
                usize::from(given) + if headings < below.len() { headings } else { headings.min(1) }
            }
        };
        let (headers, body) = rows.split_at(start);
        let headers: Vec<&Row> = headers.iter().filter(|row| !row.is_decoration()).collect();
        let is_doubtful =
            |row: &&&Row| source.header.is_none() && row.width() == kinds.len() && !preamble.is_heading(row);
        let doubtful = headers.last().filter(is_doubtful).map(|&row| row.clone());
        let above = &whole.text[..whole.text.len() - body.first().map_or(0, |row| row.start.len())];
        let mut schema = Self {
            dialect,
            above,
            headers: Vec::new(),
            body: body.iter().filter(|row| row.width() > 0).cloned().collect(),
            is_all: head.is_all,
            preamble: headers.len(),
            doubtful,
            notes: Vec::new(),
            kinds,
        };
        match source.header {
            Some(Header::Line(_)) if !given => {
                schema.headers.push(names::of_comment(head.text.lines().next().unwrap_or_default(), dialect.delimiter))
            }
            Some(Header::None) => {}
            _ => schema.find_names(headers),
        }
        Ok(schema)
    }

    fn find_names(&mut self, mut rows: Vec<&Row>) {
        let width = self.kinds.len();
        // It is the unit's column that has no name.
        let ends_in_a_unit = self.body.iter().all(|row| UNITS.contains(&row.get(width.wrapping_sub(1))));
        // Spaces in a timestamp make several columns under one name.
        let date = self.columns_of(Kind::Times).next().filter(|_| self.spans().has_spaces);
        let times = date.map(|date| self.spans().from(date, |_| true)).unwrap_or_default();
        let unnamed = |row: &Row| match width.saturating_sub(row.fields.len()) {
            lacking if let Some((time, _)) = times.iter().find(|(time, _)| time.len() == lacking + 1) => {
                time.start + 1..time.end
            }
            1 if self.dialect.delimiter != Delimiter::NONE && !ends_in_a_unit => {
                0..usize::from(names::lacks_the_first(row, &self.kinds, &self.body))
            }
            _ => 0..0,
        };
        rows.retain(|row| row.width() + unnamed(row).len().max(1) >= width);
        rows.sort_by_key(|row| row.width().abs_diff(width));
        let named = |row: &&Row| {
            let mut names = names::unquoted(&row.fields);
            unnamed(row).for_each(|column| names.insert(column.min(names.len()), String::new()));
            names
        };
        self.headers = rows.iter().map(named).collect();
        let comments = names::in_comments(self.above, self.dialect.delimiter, width);
        let place = rows.iter().take_while(|row| row.width() == width).count();
        self.headers.splice(place..place, comments);

        let has_row_numbers = self.body.first().is_some_and(|row| row.is_quoted && row.get(0) == "1");
        let is_printed = rows.first().is_some_and(|row| names::is_printed(row, &self.body));
        let is_explained = has_row_numbers || is_printed || ends_in_a_unit || times.len() > 1;
        if let Some(short) =
            rows.first().filter(|row| row.fields.len() + 1 == width && width > 2 && place == 0 && !is_explained)
        {
            let [taken, other] = if self.name(0).is_empty() { ["first", "last"] } else { ["last", "first"] };
            self.notes.push(Note::warning(format!(
                "line {} has one name fewer than there are columns; the {taken} column was taken to have none, but it may be the {other}, so choose columns by number",
                short.line
            )));
        }
    }

    pub fn spans(&self) -> Spans<'_> {
        Spans {
            rows: &self.body,
            kinds: &self.kinds,
            has_spaces: self.dialect.delimiter == Delimiter::Spaces,
            given: None,
        }
    }

    pub fn names(&self) -> &[String] {
        self.headers.first().map_or(&[], Vec::as_slice)
    }

    pub fn name(&self, column: usize) -> &str {
        self.names().get(column).map_or("", String::as_str)
    }

    pub fn kind(&self, column: usize) -> Kind {
        self.kinds.get(column).copied().unwrap_or(Kind::Empty)
    }

    pub fn columns_of(&self, kind: Kind) -> impl Iterator<Item = usize> {
        (0..self.kinds.len()).filter(move |&column| self.kinds[column] == kind)
    }

    /// By its number, its name, or its name without case and spaces.
    pub fn find(&self, Column(wanted): &Column) -> Result<usize> {
        let width = self.kinds.len().max(self.names().len());
        if let Some(number) = wanted.parse::<usize>().ok().filter(|number| (1..=width).contains(number)) {
            return Ok(number - 1);
        }
        let loosely =
            |name: &str| folded(name).split(|letter: char| letter.is_whitespace() || letter == '_').collect::<String>();
        let tests: [&dyn Fn(&str) -> bool; 2] = [&|name| name == wanted, &|name| loosely(name) == loosely(wanted)];
        for (names, test) in self.headers.iter().flat_map(|names| tests.map(|test| (names, test))) {
            match (0..names.len()).filter(|&column| test(&names[column])).collect::<Vec<_>>()[..] {
                [] => {}
                [column] => return Ok(column),
                ref several => {
                    let several = self.list(several.iter().copied());
                    return Err(Error::input(format!(
                        "several columns are called {}; give the number of one: {several}",
                        quoted(wanted)
                    )));
                }
            }
        }
        let hint = match () {
            () if !wanted.is_ascii() => " (if the names are garbled, give --encoding)",
            () if self.preamble > 1 => " (if another line names them, give --header)",
            () => "",
        };
        Err(Error::input(format!(
            "there is no column {}; the columns are {}{hint}",
            quoted(wanted),
            self.list(0..width)
        )))
    }

    /// `A-B`, where a name may have a dash of its own.
    pub fn find_range(&self, text: &str) -> Result<Range<usize>> {
        let find = |name: &str| self.find(&Column(name.trim().into()));
        let ways = text.match_indices('-').map(|(dash, _)| Ok(find(&text[..dash])?..find(&text[dash + 1..])? + 1));
        let columns = ways.reduce(Result::or).unwrap_or(Ok(0..0))?;
        require!(!columns.is_empty(), "--across {} runs backwards; give the first column first", quoted(text));
        Ok(columns)
    }

    /// The decimal mark, by what a column shows, or else by what the others do.
    pub fn decimal(&self, column: Option<usize>) -> Decimal {
        let shown = |field| Decimal::shown_by(crate::data::text::split_unit(field).map_or(field, |(number, _)| number));
        let own = self.body.iter().find_map(|row| shown(row.get(column?)));
        let mut cells = self.body.iter().flat_map(|row| row.fields.iter().zip(&self.kinds));
        let others = || cells.find_map(|(field, &kind)| Decimal::shown_by(field).filter(|_| kind == Kind::Numbers));
        let has_semicolons = self.dialect.delimiter == Delimiter::Byte(b';');
        own.or_else(others).unwrap_or(if has_semicolons { Decimal::Unknown } else { Decimal::LikelyPoint })
    }

    pub fn describe(&self, column: usize) -> String {
        described(self.names(), column)
    }

    pub fn list(&self, columns: impl IntoIterator<Item = usize>) -> String {
        const MOST_LISTED: usize = 20;
        let mut columns = columns.into_iter();
        let listed: Vec<_> = columns.by_ref().take(MOST_LISTED).map(|column| self.describe(column)).collect();
        listed.join(", ") + if columns.next().is_some() { ", …" } else { "" }
    }
}

/// A column's number, and its name if it has one.
pub fn described(names: &[String], column: usize) -> String {
    let name = names.get(column).filter(|name| !name.is_empty());
    format!("{}{}", column + 1, name.map(|name| format!(" {}", quoted(name))).unwrap_or_default())
}

fn from_line(head: Head<'_>, line: u64) -> Head<'_> {
    let mut records = Records::new(head.text, Dialect::LINES);
    while records.lines() + 1 < line && !records.rest().is_empty() {
        records.skip_line(records.rest().find('\n').unwrap_or(records.rest().len()));
    }
    Head { text: records.rest(), lines: records.lines(), ..head }
}

fn dialect_and_rows<'a>(head: Head<'a>, source: &Source) -> Result<(Dialect, Vec<Row<'a>>)> {
    let delimiter = delimiter::guess(head, source)?;
    let mut dialect = Dialect {
        is_one_column: delimiter == Delimiter::NONE,
        most_fields: head.most_fields,
        ..Dialect::of(delimiter)
    };
    let rows = head.rows(dialect)?;
    dialect.marks_are_text = kinds::of_columns(&rows).first().is_none_or(|&kind| kind == Kind::Words);
    let has_comments = || head.text.lines().any(is_comment);
    Ok((dialect, if dialect.marks_are_text && has_comments() { head.rows(dialect)? } else { rows }))
}
