//! The guess at what separates a table's columns.

use super::kinds::Kind;
use super::sample::{Head, Row, is_word, reading};
use crate::data::Source;
use crate::data::text::{Decimal, Delimiter, Dialect, Reading, integer, trimmed};
use crate::diagnostic::message;
use crate::error::{Error, Result};

pub fn guess(head: Head, source: &Source) -> Result<Delimiter> {
    if let Some(delimiter) = source.given_delimiter().or_else(|| declared(head.text)) {
        return Ok(delimiter);
    }
    let strong = b"\t;|".map(Delimiter::Byte).into_iter();
    if let Some(delimiter) = strong
        .clone()
        .find(|&delimiter| split(head, delimiter) >= Split::SomeValues)
    {
        return Ok(delimiter);
    }
    let delimiter = match (split(head, COMMA), split(head, Delimiter::Spaces)) {
        (Split::Words | Split::SomeValues, Split::AllValues)
        | (Split::No, Split::SomeValues | Split::AllValues) => Delimiter::Spaces,
        // `5 0,25 a` has words beside its decimal commas, and then a header tells.
        (Split::Words | Split::SomeValues, Split::SomeValues)
            if has_a_header(head, Delimiter::Spaces) && !has_a_header(head, COMMA) =>
        {
            Delimiter::Spaces
        }
        (Split::No, _) => {
            return Ok(strong
                .clone()
                .find(|&delimiter| split(head, delimiter) > Split::No)
                .unwrap_or(Delimiter::NONE));
        }
        _ => COMMA,
    };
    unless_inside_numbers(head, delimiter, source)
}

const COMMA: Delimiter = Delimiter::Byte(b',');

/// Excel's own way to say it.
fn declared(text: &str) -> Option<Delimiter> {
    trimmed(text)
        .trim_start_matches('"')
        .strip_prefix("sep=")?
        .bytes()
        .next()
        .filter(u8::is_ascii)
        .map(Delimiter::Byte)
}

/// What a delimiter makes of the later rows.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Split {
    No,
    Words,
    SomeValues,
    AllValues,
}

fn is_value(field: &str) -> bool {
    reading(field) != Reading::Text
}

/// Tries a delimiter on the later half of the first rows.
fn split(head: Head, delimiter: Delimiter) -> Split {
    let rows = head
        .filled_rows(Dialect {
            marks_are_text: true,
            ..Dialect::of(delimiter)
        })
        .unwrap_or_default();
    let plain: Vec<&Row> = rows
        .iter()
        .filter(|row| !row.start.starts_with(['#', '/']))
        .collect();
    // Rows that look like comments count only where there is little else.
    let rows = if plain.len() > 1 {
        plain
    } else {
        rows.iter().collect()
    };
    let later = &rows[rows.len() / 2..];
    let mut fields = later.iter().flat_map(|row| &row.fields);
    if 2 * later.iter().filter(|row| is_split(row)).count() < later.len().max(1) {
        Split::No
    } else if fields
        .clone()
        .all(|field| is_a_value_between(field, delimiter))
    {
        Split::AllValues
    } else if fields.any(|field| is_a_value_between(field, delimiter) || is_typed(field, delimiter))
        || later.iter().any(starts_with_two_addresses)
    {
        Split::SomeValues
    } else {
        Split::Words
    }
}

/// Whether a row has several fields. A log has commas and semicolons inside the quotes that its spaces separate.
fn is_split(row: &Row) -> bool {
    let first = row.get(0);
    let ends_inside_quotes = first.matches('"').count() % 2 == 1 && first.contains(" \"");
    row.fields.len() > 1 && !ends_inside_quotes
}

/// Whether a field is a number or missing. In `1, 2`, it is the comma that separates them and not the space.
fn is_a_value_between(field: &str, delimiter: Delimiter) -> bool {
    is_value(field) && !(delimiter == Delimiter::Spaces && field.ends_with(','))
}

/// Whether a field is an address or has a unit. Between spaces that proves nothing, since any log has such words.
fn is_typed(field: &str, delimiter: Delimiter) -> bool {
    delimiter != Delimiter::Spaces && (Kind::Measures.holds(field) || Kind::Addresses.holds(field))
}

fn starts_with_two_addresses(row: &&Row) -> bool {
    Kind::Addresses.holds(row.get(0)) && Kind::Addresses.holds(row.get(1))
}

/// Whether a row of words has as many fields as the last row, and so has every row under it.
fn has_a_header(head: Head, delimiter: Delimiter) -> bool {
    let rows = head.filled_rows(Dialect::of(delimiter)).unwrap_or_default();
    let width = rows.last().map_or(0, |row| row.fields.len());
    let mut regular = rows
        .iter()
        .rev()
        .take_while(|row| row.fields.len() == width);
    width > 1 && regular.any(|row| row.fields.iter().all(|field| is_word(field)))
}

/// Keeps a guessed delimiter, unless each line is a single number that has it inside, as `1,234` and `1 234` do.
///
/// A header with several names keeps it, and so does a first column that counts the rows. A header of one name drops it, and
/// so do lines that it would split into different numbers of fields. If nothing tells, the file is refused.
fn unless_inside_numbers(head: Head, delimiter: Delimiter, source: &Source) -> Result<Delimiter> {
    let whole = head.filled_rows(Dialect::LINES).unwrap_or_default();
    let is_value = |line: &str| {
        source
            .given_decimal()
            .unwrap_or(Decimal::Unknown)
            .read(line)
            != Reading::Text
    };
    let start = whole
        .iter()
        .position(|row| is_value(row.get(0)))
        .unwrap_or(whole.len());
    let (above, data) = whole.split_at(start);
    if data.is_empty()
        || data.iter().all(|row| row.get(0).ends_with(','))
        || !data.iter().all(|row| is_value(row.get(0)))
        || above
            .iter()
            .any(|row| !is_word(row.get(0)) && row.get(0).starts_with(char::is_numeric))
    {
        return Ok(delimiter);
    }
    let split = head.filled_rows(Dialect::of(delimiter))?;
    let header = split.get(start.wrapping_sub(1));
    let split = &split[start.min(split.len())..];
    let is_ragged = split
        .windows(2)
        .any(|pair| pair[0].fields.len() != pair[1].fields.len());
    let firsts: Vec<i128> = split.iter().filter_map(|row| integer(row.get(0))).collect();
    let runs_by = |step: i128| {
        step > 0
            && firsts
                .windows(2)
                .all(|pair| pair[1].saturating_sub(pair[0]) == step)
    };
    let counts_up = firsts.len() > 1 && runs_by(1);
    let is_grouped = data
        .iter()
        .all(|row| matches!(reading(row.get(0)), Reading::Ambiguous(..)));
    let is_table = counts_up
        || data.len() == 1
        || (firsts.len() > 2 && !is_grouped && runs_by(firsts[1].saturating_sub(firsts[0])));
    let names_columns = source.names_a_column();
    match header.map(|header| header.fields.len() == 1) {
        Some(false) => Ok(delimiter),
        _ if is_ragged || (source.given_decimal().is_some() && !names_columns && (delimiter == COMMA || !is_table)) => {
            Ok(Delimiter::NONE)
        }
        Some(true) if !counts_up => Ok(Delimiter::NONE),
        None if is_table || names_columns => Ok(delimiter),
        _ => Err(Error::input(message!(
            "each line may be one number or several; give --decimal for one, or --delimiter for several"
        ))
        .at(data[0].line)),
    }
}
