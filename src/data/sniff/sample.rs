//! The first rows of a table, which every guess is made from.

use crate::data::text::{Decimal, Dialect, Missing, Reading, Records};
use crate::error::Result;

/// Enough rows with values to guess from.
pub const ENOUGH: usize = 400;

/// The first lines of a text.
#[derive(Clone, Copy)]
pub struct Head<'a> {
    pub text: &'a str,
    pub is_all: bool,
    /// How many lines come before it.
    pub lines: u64,
    pub missing: &'a Missing,
    pub most_fields: usize,
}

#[derive(Clone)]
pub struct Row<'a> {
    pub line: u64,
    /// The text from its start on.
    pub start: &'a str,
    pub fields: Vec<&'a str>,
    pub is_quoted: bool,
}

impl<'a> Row<'a> {
    pub fn get(&self, column: usize) -> &'a str {
        self.fields.get(column).copied().unwrap_or_default()
    }

    /// How many fields the row has, without the empty ones at its end.
    pub fn width(&self) -> usize {
        self.fields
            .iter()
            .rposition(|field| !field.is_empty())
            .map_or(0, |last| last + 1)
    }

    /// Whether it could be a spacer or a banner.
    pub fn is_decoration(&self) -> bool {
        self.width() == 0 || (self.width() == 1 && self.fields[0].bytes().all(|byte| byte == b'#'))
    }

    /// Its first line, as it was written.
    pub fn text(&self) -> &'a str {
        self.start.lines().next().unwrap_or_default()
    }

    /// Whether its last cell has something to show. In a long stretch of rows that do not, a column stays unknown.
    pub fn is_telling(&self) -> bool {
        self.fields
            .last()
            .is_some_and(|field| reading(field) != Reading::Missing)
    }
}

pub fn reading(field: &str) -> Reading {
    Decimal::Unknown.read(field)
}

/// Text with no digit in it.
#[inline]
pub fn is_word(field: &str) -> bool {
    !field.bytes().any(|byte| byte.is_ascii_digit()) && reading(field) == Reading::Text
}

impl<'a> Head<'a> {
    /// The first rows that are not blank lines. The user's spellings of a missing value read as `NA` in them.
    pub fn rows(self, dialect: Dialect) -> Result<Vec<Row<'a>>> {
        let mut records = Records::new(
            self.text,
            Dialect {
                most_fields: self.most_fields,
                ..dialect
            },
        )
        .after(self.lines);
        let mut rows = Vec::new();
        let mut telling = 0;
        while telling < ENOUGH {
            while records.rest().starts_with('\n') {
                records.skip_line(0);
            }
            if !records.advance()? {
                let is_open = self.is_all && !records.rest().is_empty();
                return if is_open {
                    Err(Records::never_closed().at(records.lines() + 1))
                } else {
                    Ok(rows)
                };
            }
            let known = |&field| {
                if self.missing.matches(field, Decimal::LikelyPoint) {
                    "NA"
                } else {
                    field
                }
            };
            let Records {
                line,
                start,
                is_quoted,
                ..
            } = records;
            let row = Row {
                line,
                start,
                is_quoted,
                fields: records.fields.iter().map(known).collect(),
            };
            let is_blank = row.fields == [""] && !is_quoted;
            telling += usize::from(row.is_telling());
            if row.is_telling() || (!is_blank && rows.len() < ENOUGH) {
                rows.push(row);
            }
        }
        Ok(rows)
    }

    /// The rows that have something in them.
    pub fn filled_rows(self, dialect: Dialect) -> Result<Vec<Row<'a>>> {
        Ok(self
            .rows(dialect)?
            .into_iter()
            .filter(|row| row.width() > 0)
            .collect())
    }
}
