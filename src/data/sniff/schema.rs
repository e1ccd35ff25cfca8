//! All that is decided about a table from its first rows, before any column is chosen.

use super::kinds::{self, Kind};
use super::preamble::Preamble;
use super::sample::{Head, Row, reading};
use super::span::Spans;
use super::{delimiter, names};
use crate::data::text::{
    Decimal, Delimiter, Dialect, Reading, Records, TimeFormat, UNITS, folded, is_comment,
};
use crate::data::{Column, Header, Source};
use crate::diagnostic::{Message, message};
use crate::error::{Error, Result, require};
use crate::spelling::quoted;
use std::{collections::BTreeSet, ops::Range};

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
    /// How many titles and headers stand above the data, and the last of them if it might be data too.
    pub preamble: usize,
    pub doubtful: Option<Row<'a>>,
    /// The line of a header that lacks one name, where nothing tells which. The columns then have no names.
    pub short_header: Option<u64>,
}

impl<'a> Schema<'a> {
    pub fn new(whole: Head<'a>, source: &Source) -> Result<Self> {
        let head = match source.header {
            Some(Header::Line(line)) => from_line(whole, line.get()),
            _ => whole,
        };
        let (dialect, rows) = dialect_and_rows(head, source)?;
        // A header that is named holds no evidence of what is under it.
        let given = matches!(source.header, Some(Header::Line(line)) if rows.first().is_some_and(|row| row.line == line.get()));
        let kinds = kinds::of_columns(&rows[usize::from(given)..]);
        let format = source
            .time_format
            .as_deref()
            .map(TimeFormat::named)
            .transpose()?;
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
                let headings = below
                    .iter()
                    .take_while(|row| preamble.is_heading(row))
                    .count();
                usize::from(given)
                    + if headings < below.len() {
                        headings
                    } else {
                        headings.min(1)
                    }
            }
        };
        let (headers, body) = rows.split_at(start);
        let headers: Vec<&Row> = headers.iter().filter(|row| !row.is_decoration()).collect();
        let is_doubtful = |row: &&&Row| {
            source.header.is_none() && row.width() == kinds.len() && !preamble.is_heading(row)
        };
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
            short_header: None,
            kinds,
        };
        match source.header {
            Some(Header::Line(_)) if !given => schema.headers.push(names::of_comment(
                head.text.lines().next().unwrap_or_default(),
                dialect.delimiter,
            )),
            Some(Header::None) => {}
            _ => schema.find_names(headers),
        }
        Ok(schema)
    }

    /// The schema of rows whose names and fields are known already.
    pub fn of_rows(names: Vec<String>, body: Vec<Row<'a>>, is_all: bool) -> Self {
        let kinds = (0..names.len())
            .map(|column| Kind::of(body.iter().map(|row| row.get(column))))
            .collect();
        Self {
            dialect: Dialect::of(Delimiter::Byte(b',')),
            above: "",
            kinds,
            headers: vec![names],
            body,
            is_all,
            preamble: 0,
            doubtful: None,
            short_header: None,
        }
    }

    fn find_names(&mut self, mut rows: Vec<&Row>) {
        let width = self.kinds.len();
        // It is the unit's column that has no name.
        let ends_in_a_unit = self
            .body
            .iter()
            .all(|row| UNITS.contains(&row.get(width.wrapping_sub(1))));
        // Spaces in a timestamp make several columns under one name.
        let date = self
            .columns_of(Kind::Times)
            .next()
            .filter(|_| self.spans().has_spaces);
        let times = date
            .map(|date| self.spans().from(date, |_| true))
            .unwrap_or_default();
        let unnamed = |row: &Row| match width.saturating_sub(row.fields.len()) {
            lacking
                if let Some((time, _)) =
                    times.iter().find(|(time, _)| time.len() == lacking + 1) =>
            {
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

        // R quotes the names of its rows, and gives their column no name.
        let has_row_names = self.body.first().is_some_and(|row| {
            row.start.starts_with('"') && (row.get(0) == "1" || self.kind(0) == Kind::Words)
        });
        let is_printed = rows
            .first()
            .is_some_and(|row| names::is_printed(row, &self.body));
        let is_explained = has_row_names || is_printed || ends_in_a_unit || times.len() > 1;
        let short = rows
            .first()
            .filter(|row| row.fields.len() + 1 == width && width > 2 && place == 0);
        if let Some(short) = short.filter(|_| !is_explained) {
            self.short_header = Some(short.line);
            self.headers.clear();
        }
    }

    /// The cells of a column in the first rows, except those that are missing.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.body
            .iter()
            .map(move |row| row.get(column))
            .filter(|cell| reading(cell) != Reading::Missing)
    }

    /// How many different cells a column has in the first rows.
    pub fn variety(&self, column: usize) -> usize {
        self.cells(column).collect::<BTreeSet<_>>().len()
    }

    /// Whether some word in any of a column's names is one of these, which stand between spaces.
    pub fn is_named(&self, column: usize, words: &str) -> bool {
        let mut names = self.headers.iter().filter_map(|names| names.get(column));
        names.any(|name| names::has_any_word(name, words))
    }

    /// Whether a column's whole name, without its spaces and underscores, is one of these, which stand between spaces.
    pub fn is_named_just(&self, column: usize, names: &str) -> bool {
        let letters = folded(self.name(column)).replace([' ', '_'], "");
        names.split(' ').any(|name| name == letters)
    }

    pub fn has_spaces(&self) -> bool {
        self.dialect.delimiter == Delimiter::Spaces
    }

    /// The refusal of a table whose header lacks a name, where columns are not chosen by number.
    pub fn check_names(&self) -> Result<()> {
        let Some(line) = self.short_header else {
            return Ok(());
        };
        let message = message!(
            "the header has one name fewer than there are columns, so the names cannot be matched to them; add the name, or choose by number, as in `--value-column 2`"
        );
        Err(Error::input(message).at(line))
    }

    pub fn spans(&self) -> Spans<'_> {
        Spans {
            rows: &self.body,
            kinds: &self.kinds,
            has_spaces: self.has_spaces(),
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

    /// Finds a column by its number, its name, or its name without case and spaces.
    pub fn find(&self, Column(wanted): &Column) -> Result<usize> {
        let width = self.kinds.len().max(self.names().len());
        if let Some(number) = wanted
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=width).contains(number))
        {
            return Ok(number - 1);
        }
        self.check_names()?;
        let loosely = |name: &str| {
            folded(name)
                .split(|letter: char| letter.is_whitespace() || letter == '_')
                .collect::<String>()
        };
        let tests: [&dyn Fn(&str) -> bool; 2] = [&|name| name == wanted, &|name| {
            loosely(name) == loosely(wanted)
        }];
        for (names, test) in self
            .headers
            .iter()
            .flat_map(|names| tests.map(|test| (names, test)))
        {
            match (0..names.len())
                .filter(|&column| test(&names[column]))
                .collect::<Vec<_>>()[..]
            {
                [] => {}
                [column] => return Ok(column),
                ref several => {
                    let several = self.list(several.iter().copied());
                    return Err(Error::input(message!(
                        "several columns are called {wanted}; give the number of one: {several}",
                        several,
                        wanted = quoted(wanted)
                    )));
                }
            }
        }
        let mut message = message!(
            "there is no column {wanted}; the columns are {columns}",
            wanted = quoted(wanted),
            columns = self.list(0..width)
        );
        if !wanted.is_ascii() {
            message = message.then(message!(" (if the names are garbled, give --encoding)"));
        } else if width == 1 {
            message = message.then(message!(" (if there should be more, give --delimiter)"));
        } else if self.preamble > 1 {
            message = message.then(message!(" (if another line names them, give --header)"));
        }
        Err(Error::input(message))
    }

    /// `A-B`, where a name may have a dash of its own.
    pub fn find_range(&self, text: &str) -> Result<Range<usize>> {
        let find = |name: &str| self.find(&Column(name.trim().into()));
        let ways = text
            .match_indices('-')
            .map(|(dash, _)| Ok(find(&text[..dash])?..find(&text[dash + 1..])? + 1));
        let columns = ways.reduce(Result::or).unwrap_or(Ok(0..0))?;
        require!(
            !columns.is_empty(),
            "--across {text} runs backwards; give the first column first",
            text = quoted(text)
        );
        Ok(columns)
    }

    /// The decimal mark, by what a column shows, or else by what the others do.
    pub fn decimal(&self, column: Option<usize>) -> Decimal {
        let shown = |field| {
            Decimal::shown_by(
                crate::data::text::split_unit(field).map_or(field, |(number, _)| number),
            )
        };
        let own = self.body.iter().find_map(|row| shown(row.get(column?)));
        let mut cells = self
            .body
            .iter()
            .flat_map(|row| row.fields.iter().zip(&self.kinds));
        let others = || {
            cells.find_map(|(field, &kind)| {
                Decimal::shown_by(field).filter(|_| kind == Kind::Numbers)
            })
        };
        // Beside `985`, the point of `1.585` may part the thousands, unless commas part the columns.
        let has_a_whole_number = self.body.iter().any(|row| {
            column.is_some_and(|column| {
                row.get(column)
                    .parse::<i16>()
                    .is_ok_and(|whole| whole != 0 && whole < 1000)
            })
        });
        let has_a_point =
            column.is_some_and(|column| self.cells(column).any(|cell| cell.contains('.')));
        let is_open = match self.dialect.delimiter {
            Delimiter::Byte(b';') => true,
            Delimiter::Byte(b',') => false,
            _ => has_a_whole_number && has_a_point,
        };
        own.or_else(others).unwrap_or(if is_open {
            Decimal::Unknown
        } else {
            Decimal::LikelyPoint
        })
    }

    pub fn describe(&self, column: usize) -> String {
        described(self.names(), column)
    }

    pub fn list(&self, columns: impl IntoIterator<Item = usize>) -> Message {
        listed(
            columns
                .into_iter()
                .map(|column| Message::verbatim(self.describe(column))),
        )
    }

    /// The same list, as the values that an option could be given.
    pub fn choices(&self, option: &'static str, columns: &[usize]) -> Message {
        listed(columns.iter().map(|&column| Message::Choice {
            option: option.into(),
            value: (column + 1).to_string(),
            label: self.describe(column),
        }))
    }
}

fn listed(items: impl Iterator<Item = Message>) -> Message {
    const MAX_LISTED: usize = 20;
    let mut parts = Vec::new();
    for (number, item) in items.enumerate() {
        if number > 0 {
            parts.push(Message::verbatim(", "));
        }
        if number == MAX_LISTED {
            parts.push(Message::verbatim("…"));
            break;
        }
        parts.push(item);
    }
    Message::Sequence(parts)
}

/// A column's number, and its name if it has one.
pub fn described(names: &[String], column: usize) -> String {
    let name = names.get(column).filter(|name| !name.is_empty());
    format!(
        "{}{}",
        column + 1,
        name.map(|name| format!(" {}", quoted(name)))
            .unwrap_or_default()
    )
}

fn from_line(head: Head<'_>, line: u64) -> Head<'_> {
    let mut records = Records::new(head.text, Dialect::LINES);
    while records.lines() + 1 < line && !records.rest().is_empty() {
        records.skip_line(records.rest().find('\n').unwrap_or(records.rest().len()));
    }
    Head {
        text: records.rest(),
        lines: records.lines(),
        ..head
    }
}

fn dialect_and_rows<'a>(head: Head<'a>, source: &Source) -> Result<(Dialect, Vec<Row<'a>>)> {
    let delimiter = delimiter::guess(head, source)?;
    let mut dialect = Dialect {
        is_one_column: delimiter == Delimiter::NONE,
        most_fields: head.most_fields,
        ..Dialect::of(delimiter)
    };
    let rows = head.rows(dialect)?;
    dialect.marks_are_text = kinds::of_columns(&rows)
        .first()
        .is_none_or(|&kind| kind == Kind::Words);
    let has_comments = || head.text.lines().any(is_comment);
    Ok((
        dialect,
        if dialect.marks_are_text && has_comments() {
            head.rows(dialect)?
        } else {
            rows
        },
    ))
}
