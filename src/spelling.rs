//! How options are spelled, and how values read in messages and captions.

use std::str::FromStr;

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
