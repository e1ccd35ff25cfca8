//! Lists and logs: an IPv4 address, block or range on each line.

mod line;
mod quick;

pub use line::{Found, find, is_address, of_field};
pub use quick::lone_addresses;

use super::range::octets;
use super::text::{Delimiter, Dialect, Records, folded, is_comment, is_space, trimmed};
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::spelling::quoted;
use std::borrow::Cow;

/// The first lines that are neither blank nor remarks.
pub fn sample(head: &str) -> impl Iterator<Item = &str> {
    const LINES: usize = 400;
    let starts = head
        .lines()
        .map(|line| &line[..line.floor_char_boundary(1 << 18)]);
    starts
        .filter(|line| !is_remark(line) && !trimmed(line).is_empty())
        .take(LINES)
}

/// Block lists have comments that start with a semicolon too.
pub fn is_remark(line: &str) -> bool {
    is_comment(line) || line.starts_with(';')
}

/// A line with ordinary dashes and spaces, as [`find`] takes it.
pub fn tidy(line: &str) -> Cow<'_, str> {
    if line.is_ascii() {
        line.into()
    } else {
        folded(line).into()
    }
}

pub fn has_an_address(line: &str) -> bool {
    match find(&tidy(line), false) {
        // `1/2` is more often a fraction than a registry's short block.
        Ok(Found::AtStart(..)) => line.contains('.'),
        Ok(Found::Later(_) | Found::Ipv6) => true,
        _ => false,
    }
}

pub fn has_a_later_address(line: &str) -> bool {
    matches!(find(&tidy(line), false), Ok(Found::Later(_)))
}

/// Refuses a list that was saved on one line, as JSON often is. It would pass for its first entry.
pub fn check_one_entry_a_line(head: &str) -> Result<()> {
    let most = sample(head)
        .filter(|line| line::before_a_logged_time(line).is_none())
        .map(line::count)
        .max();
    match most {
        Some(most) if most > sample(head).count().max(2) => Err(Error::input(message!(
            "a line holds {most} addresses; put one on each line, as jq -r '.. | strings' does for JSON",
            most
        ))),
        _ => Ok(()),
    }
}

/// Refuses a field such as `255.255.255.0` after an address.
pub fn check_is_no_mask(field: &str) -> Result<()> {
    match octets(field.as_bytes()) {
        Some((0xff00_0000..=0xffff_fffe, 4, _)) => Err(line::mask(field)),
        _ => Ok(()),
    }
}

/// The field that follows the address at the start of a line, which may be its value.
pub fn next_field(rest: &str) -> Result<&str> {
    let rest = rest.strip_prefix(['"', '\'']).unwrap_or(rest);
    let rest = rest.trim_start_matches(|letter| letter != '\t' && is_space(letter));
    let delimiter = rest.bytes().next().filter(|byte| b",;|\t".contains(byte));
    let dialect = Dialect {
        most_fields: 1,
        ..Dialect::of(delimiter.map_or(Delimiter::Spaces, Delimiter::Byte))
    };
    let mut after = Records::new(&rest[usize::from(delimiter.is_some())..], dialect);
    // Only the first field matters, so a later one may well be unfinished.
    let _ = after.advance();
    let field = after.fields.first().copied().unwrap_or_default();
    check_is_no_mask(field)?;
    if is_address(field) {
        return Err(Error::input(message!(
            "a second address, {field}, follows the first; write a range as FIRST-LAST, or give --index-column",
            field = quoted(field)
        )));
    }
    Ok(field)
}
