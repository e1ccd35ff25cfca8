//! Lines as fields. The `csv` crate does not fit: it hides blank lines, which are values here, and cannot part by spaces.

use super::{is_comment, is_space, trimmed};
use crate::error::{Error, Result};
use memchr::{memchr, memchr_iter};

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

/// The records of a text. One is a line, unless a quoted field holds line breaks.
pub struct Records<'a> {
    rest: &'a str,
    pub delimiter: Delimiter,
    /// Whether a line such as `#ff0000,5` is a record, as it is where the first column holds words.
    pub hash_is_text: bool,
    lines: u64,
    /// Of the current record: its first line, from 1, and its fields, trimmed and unquoted.
    pub line: u64,
    pub fields: Vec<&'a str>,
    /// Whether the current record has a quoted field.
    pub is_quoted: bool,
    /// How many comment lines have been passed over.
    pub comments: u64,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, delimiter: Delimiter) -> Self {
        Self {
            rest: text,
            delimiter,
            hash_is_text: false,
            lines: 0,
            line: 0,
            fields: Vec::new(),
            is_quoted: false,
            comments: 0,
        }
    }

    /// The next line as it stands, after any comments.
    pub fn upcoming(&mut self) -> &'a str {
        self.skip_comments();
        self.rest.lines().next().unwrap_or_default()
    }

    pub fn skip_lines(&mut self, count: u64) {
        for _ in 0..count {
            self.rest = memchr(b'\n', self.rest.as_bytes()).map_or("", |end| &self.rest[end + 1..]);
            self.lines += 1;
        }
    }

    #[inline]
    fn skip_comments(&mut self) {
        while is_comment(self.rest) && !self.starts_with_hashed_field() {
            self.skip_lines(1);
            self.comments += 1;
        }
    }

    fn starts_with_hashed_field(&self) -> bool {
        let line = self
            .rest
            .lines()
            .next()
            .and_then(|line| line.strip_prefix('#'))
            .filter(|line| self.hash_is_text && !line.starts_with([' ', '#']));
        line.is_some_and(
            |line| matches!(self.delimiter, Delimiter::Byte(delimiter) if line.as_bytes().contains(&delimiter)),
        )
    }

    /// Moves to the next record, if there is one. A blank line has one empty field.
    #[inline(always)]
    pub fn advance(&mut self) -> Result<bool> {
        self.skip_comments();
        if self.rest.is_empty() {
            return Ok(false);
        }
        self.fields.clear();
        self.is_quoted = false;
        self.lines += 1;
        self.line = self.lines;
        loop {
            let starts_plain = self.rest.as_bytes().first().is_some_and(|byte| (b'#'..=b'~').contains(byte));
            if !starts_plain {
                self.skip_spaces();
            }
            let field = if !starts_plain && self.rest.starts_with('"') { self.quoted()? } else { self.plain() };
            self.fields.push(trimmed(field));
            if self.delimiter == Delimiter::Spaces {
                self.skip_spaces();
            }
            match self.rest.as_bytes().first() {
                None => return Ok(true),
                Some(b'\n') => {
                    self.rest = &self.rest[1..];
                    return Ok(true);
                }
                Some(_) if self.delimiter == Delimiter::Spaces => {}
                Some(_) => self.rest = &self.rest[1..],
            }
        }
    }

    fn skip_spaces(&mut self) {
        let delimiter = self.delimiter;
        self.rest = self.rest.trim_start_matches(|character| {
            is_space(character)
                && character != '\n'
                && !matches!(delimiter, Delimiter::Byte(byte) if char::from(byte) == character)
        });
    }

    #[inline(always)]
    fn plain(&mut self) -> &'a str {
        let end = match self.delimiter {
            Delimiter::Byte(delimiter) => field_end(self.rest.as_bytes(), delimiter),
            Delimiter::Spaces => self.rest.find(char::is_whitespace),
        };
        let (field, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        field
    }

    /// Doubled quotes inside stay doubled.
    fn quoted(&mut self) -> Result<&'a str> {
        let (text, mut end) = (&self.rest[1..], 0);
        self.is_quoted = true;
        loop {
            end += memchr(b'"', &text.as_bytes()[end..])
                .ok_or_else(|| Error::input("a quote is never closed; close it or remove it").at(self.line))?;
            if !text[end + 1..].starts_with('"') {
                break;
            }
            end += 2;
        }
        let (start, breaks) = (self.rest, memchr_iter(b'\n', &text.as_bytes()[..end]).count() as u64);
        (self.rest, self.lines) = (&text[end + 1..], self.lines + breaks);
        match trimmed(self.plain()) {
            "" => Ok(&text[..end]),
            // Text that merely begins with a quotation.
            _ if breaks == 0 => Ok(&start[..start.len() - self.rest.len()]),
            _ => Err(Error::input("a quote runs on into the next lines; close it or remove it").at(self.line)),
        }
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
    rest.iter().position(|&byte| byte == delimiter || byte == b'\n').map(|end| 8 * words.len() + end)
}
