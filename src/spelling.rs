//! How options are spelled, and how values read in messages and captions.

use serde::Serialize;
use std::{fmt, str::FromStr};

/// Exactly `N` values parted by `separator`.
pub fn separated<T: FromStr, const N: usize>(text: &str, separator: char) -> Option<[T; N]> {
    let values: Option<Vec<T>> = text
        .split(separator)
        .map(|value| value.trim().parse().ok())
        .collect();
    values?.try_into().ok()
}

/// An index in decimal, or after a prefix: `0b` for binary, `0q` for base 4 and `0x` for hexadecimal.
pub fn parse_index(text: &str) -> Option<u64> {
    let text = text.trim();
    let (radix, digits) = match text.split_at_checked(2) {
        Some(("0b" | "0B", digits)) => (2, digits),
        Some(("0q" | "0Q", digits)) => (4, digits),
        Some(("0x" | "0X", digits)) => (16, digits),
        _ => (10, text),
    };
    u64::from_str_radix(digits, radix).ok()
}

/// Users' text as it is safe to show in a message: short, and without control characters.
pub fn quoted(text: &str) -> String {
    const MAX_LEN: usize = 60;
    let mut shown = String::from('"');
    for (position, character) in text.chars().enumerate().take(MAX_LEN + 1) {
        match character {
            _ if position == MAX_LEN => shown.push('…'),
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown + "\""
}

/// A number with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(text.starts_with('-'));
    let mut position = text.find('.').unwrap_or(text.len());
    while position > first_digit + 3 {
        position -= 3;
        text.insert(position, ',');
    }
    text
}

/// A count and its English noun: `1 line`, `1,024 lines`.
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    let ending = if noun.ends_with('s') { "es" } else { "s" };
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { ending }
    )
}

/// The x or the y of a place among points.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Coordinate {
    /// On an axis of numbers.
    Number(f64),
    /// On an axis of times, as in `2030-01-08T09:30:00+09:00`.
    Time(String),
}

impl fmt::Display for Coordinate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            // The debug form has an exponent where the plain one would have hundreds of zeros.
            Self::Number(number) => f.write_str(format!("{number:?}").trim_end_matches(".0")),
            Self::Time(time) => f.write_str(time),
        }
    }
}
