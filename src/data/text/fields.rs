//! The one tokenizer: lines as fields. The `csv` crate does not fit: it hides blank lines, which are values here, and
//! cannot split at runs of spaces.

use super::number::is_overflow;
use super::plain_lines::PlainLines;
use super::{is_comment, is_space, trimmed};
use crate::diagnostic::message;
use crate::error::{Error, Result};
use memchr::{memchr, memchr_iter};

/// A longer line of `#` alone is a banner, not a cell that was too narrow for its number.
const WIDEST_CELL: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delimiter {
    Byte(u8),
    /// Any run of spaces and tabs.
    Spaces,
}

impl Delimiter {
    /// Each line is one field.
    pub const NONE: Self = Self::Byte(b'\n');
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dialect {
    pub delimiter: Delimiter,
    /// Whether a line such as `#ff0000,5` or `//cdn.example/,5` is a record, as it is where the first column is words.
    pub marks_are_text: bool,
    /// Whether the text is one column of a table, in which `#####` is a missing value.
    pub is_one_column: bool,
    /// A record's fields past so many are passed over.
    pub most_fields: usize,
}

impl Default for Dialect {
    fn default() -> Self {
        Self::LINES
    }
}

impl Dialect {
    pub const LINES: Self = Self::of(Delimiter::NONE);

    pub const fn of(delimiter: Delimiter) -> Self {
        Self {
            delimiter,
            marks_are_text: false,
            is_one_column: false,
            most_fields: usize::MAX,
        }
    }
}

/// The records of a text. One is a line, unless a quoted field holds line breaks.
pub struct Records<'a> {
    rest: &'a str,
    pub dialect: Dialect,
    lines: u64,
    /// Of the current record: its first line, from 1, the text from its start on, and its fields, trimmed and unquoted.
    pub line: u64,
    pub start: &'a str,
    pub fields: Vec<&'a str>,
    /// Whether the current record has a quoted field.
    pub is_quoted: bool,
    /// How many comment lines have been passed over.
    pub comments: u64,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Self {
        Self {
            rest: text,
            dialect,
            lines: 0,
            line: 0,
            start: text,
            fields: Vec::new(),
            is_quoted: false,
            comments: 0,
        }
    }

    /// Counts its lines after so many others.
    pub fn after(self, lines: u64) -> Self {
        Self { lines, ..self }
    }

    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// What has not been read. After the last record it is empty, unless a quote is still open.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn never_closed() -> Error {
        Error::input(message!("a quote is never closed; close it or remove it"))
    }

    /// The next line as it stands, after any comments.
    #[inline]
    pub fn upcoming(&mut self) -> Option<&'a str> {
        self.skip_comments();
        (!self.rest.is_empty()).then(|| self.first_line())
    }

    /// Passes over one line of this many bytes, with its end.
    #[inline]
    pub fn skip_line(&mut self, len: usize) {
        self.rest = self.rest.get(len + 1..).unwrap_or("");
        self.lines += 1;
        self.line = self.lines;
    }

    #[inline]
    fn first_line(&self) -> &'a str {
        &self.rest[..memchr(b'\n', self.rest.as_bytes()).unwrap_or(self.rest.len())]
    }

    #[inline]
    fn skip_comments(&mut self) {
        while is_comment(self.rest) && !self.only_looks_like_a_comment() {
            self.skip_line(self.first_line().len());
            self.comments += 1;
        }
    }

    fn only_looks_like_a_comment(&self) -> bool {
        let line = self.first_line();
        let Dialect {
            delimiter,
            marks_are_text,
            is_one_column,
            ..
        } = self.dialect;
        let first_field = match delimiter {
            Delimiter::Byte(byte) => line.split_once(char::from(byte)),
            // After a `#`, spaces are more likely those of prose.
            Delimiter::Spaces => line
                .split_once([' ', '\t'])
                .filter(|_| line.starts_with('/')),
        };
        match first_field {
            Some((field, _)) if is_overflow(field) => true,
            Some(_) => {
                let after_mark = line.strip_prefix('#').or(line.strip_prefix("//"));
                marks_are_text && after_mark.is_some_and(|text| !text.starts_with([' ', '#', '/']))
            }
            None => {
                is_one_column && is_overflow(trimmed(line)) && trimmed(line).len() <= WIDEST_CELL
            }
        }
    }

    /// The lines from here on, for a fast path to take as many as it can.
    pub fn plain_lines(&self) -> PlainLines<'a> {
        PlainLines {
            rest: self.rest.as_bytes(),
            lines: self.lines,
        }
    }

    /// Goes on from where those have come to.
    pub fn resume(&mut self, plain: PlainLines) {
        (self.rest, self.lines) = (
            &self.rest[self.rest.len() - plain.rest.len()..],
            plain.lines,
        );
    }

    /// Moves to the next record, if there is a whole one. A blank line has one empty field.
    #[inline(always)]
    pub fn advance(&mut self) -> Result<bool> {
        self.skip_comments();
        if self.rest.is_empty() {
            return Ok(false);
        }
        self.fields.clear();
        (self.is_quoted, self.start) = (false, self.rest);
        self.lines += 1;
        self.line = self.lines;
        loop {
            let starts_plain = self
                .rest
                .as_bytes()
                .first()
                .is_some_and(|byte| (b'#'..=b'~').contains(byte));
            if !starts_plain {
                self.skip_spaces();
            }
            let field = if !starts_plain && self.rest.starts_with('"') {
                self.quoted()?
            } else {
                Some(self.plain())
            };
            let Some(field) = field else {
                (self.rest, self.lines) = (self.start, self.line - 1);
                return Ok(false);
            };
            if self.fields.len() < self.dialect.most_fields {
                self.fields.push(trimmed(field));
            }
            if self.dialect.delimiter == Delimiter::Spaces {
                self.skip_spaces();
            }
            match self.rest.as_bytes().first() {
                None => return Ok(true),
                Some(b'\n') => {
                    self.rest = &self.rest[1..];
                    return Ok(true);
                }
                Some(_) if self.dialect.delimiter == Delimiter::Spaces => {}
                Some(_) => self.rest = &self.rest[1..],
            }
        }
    }

    fn skip_spaces(&mut self) {
        let delimiter = self.dialect.delimiter;
        self.rest = self.rest.trim_start_matches(|character| {
            is_space(character)
                && character != '\n'
                && !matches!(delimiter, Delimiter::Byte(byte) if char::from(byte) == character)
        });
    }

    #[inline(always)]
    fn plain(&mut self) -> &'a str {
        let end = match self.dialect.delimiter {
            Delimiter::Byte(delimiter) => field_end(self.rest.as_bytes(), delimiter),
            Delimiter::Spaces => self.rest.find(char::is_whitespace),
        };
        let (field, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        field
    }

    /// Doubled quotes inside stay doubled. `None` if the text ends first.
    fn quoted(&mut self) -> Result<Option<&'a str>> {
        let text = &self.rest[1..];
        let mut end = 0;
        // A log's line may be cut anywhere. Only the last of all has no line end.
        let may_be_cut = self.dialect.delimiter == Delimiter::Spaces;
        self.is_quoted = true;
        loop {
            let Some(quote) = memchr(b'"', &text.as_bytes()[end..]) else {
                return Ok((may_be_cut && !text.contains('\n')).then(|| self.rest_of_line()));
            };
            end += quote;
            if !text[end + 1..].starts_with('"') {
                break;
            }
            end += 2;
        }
        let start = self.rest;
        let breaks = memchr_iter(b'\n', &text.as_bytes()[..end]).count() as u64;
        (self.rest, self.lines) = (&text[end + 1..], self.lines + breaks);
        match trimmed(self.plain()) {
            "" => Ok(Some(&text[..end])),
            // Text that merely begins with a quotation.
            _ if breaks == 0 => Ok(Some(&start[..start.len() - self.rest.len()])),
            _ if may_be_cut => {
                (self.rest, self.lines) = (start, self.lines - breaks);
                Ok(Some(self.rest_of_line()))
            }
            _ => Err(Error::input(message!(
                "a quote runs on into the next lines; close it or remove it"
            ))
            .at(self.line)),
        }
    }

    fn rest_of_line(&mut self) -> &'a str {
        let line = self.first_line();
        self.rest = &self.rest[line.len()..];
        line
    }
}

/// The first delimiter or line end. Fields are too short for `memchr` to pay, so this looks at a word at a time.
#[inline(always)]
fn field_end(bytes: &[u8], delimiter: u8) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    let (words, rest) = bytes.as_chunks();
    for (number, &word) in words.iter().enumerate() {
        let is = |byte: u8| {
            let difference = u64::from_le_bytes(word) ^ (ONES * u64::from(byte));
            difference.wrapping_sub(ONES) & !difference
        };
        let found = (is(delimiter) | is(b'\n')) & (ONES << 7);
        if found != 0 {
            return Some(8 * number + found.trailing_zeros() as usize / 8);
        }
    }
    rest.iter()
        .position(|&byte| byte == delimiter || byte == b'\n')
        .map(|end| 8 * words.len() + end)
}
