//! The address on a line, wherever it stands.

use crate::data::Indices;
use crate::data::range::octets;
use crate::data::text::{folded, is_space, trimmed};
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::spelling::quoted;
use std::net::Ipv6Addr;

#[derive(Debug, PartialEq)]
pub enum Found<'a> {
    /// An address that starts its line, and the rest of the line, where a value may follow.
    AtStart(Indices, &'a str),
    Later(Indices),
    Ipv6,
    Nothing,
}

/// Takes text in which dashes and spaces are the ordinary ones. With `integers`, a whole number may be an address.
pub fn find(line: &str, integers: bool) -> Result<Found<'_>> {
    let logged = before_a_logged_time(line);
    let text = logged
        .unwrap_or(line)
        .trim_start_matches(|letter| is_space(letter) || matches!(letter, '"' | '\''));
    if let Some((range, rest)) = at(unmapped(text), logged.is_none(), true)? {
        return Ok(Found::AtStart(
            range,
            if logged.is_some() { "" } else { rest },
        ));
    }
    let word = first_word(text);
    if is_ipv6(word) {
        return Ok(Found::Ipv6);
    } else if is_mistyped(word) {
        return Err(Error::input(message!(
            "{word} is not an address; each of its four numbers must be in 0..=255",
            word = quoted(word)
        )));
    } else if word.starts_with(|first: char| first.is_ascii_digit())
        && (integers || is_short_block(word))
    {
        return Ok(Found::AtStart(within_ipv4(word)?, &text[word.len()..]));
    }
    for start in starts(text) {
        if let Some((range, _)) = at(&text[start..], logged.is_none(), false)? {
            return Ok(Found::Later(range));
        }
    }
    let has_ipv6 = text
        .split(|letter| is_space(letter) || ",;\"=".contains(letter))
        .any(is_ipv6);
    Ok(if has_ipv6 {
        Found::Ipv6
    } else {
        Found::Nothing
    })
}

/// How many dotted addresses a line has.
pub fn count(line: &str) -> usize {
    std::iter::once(0)
        .chain(starts(line))
        .filter(|&start| address(&line[start..]).is_some())
        .count()
}

/// The start of a web log's line, which names the client. What follows the time is only what the client sent.
pub fn before_a_logged_time(line: &str) -> Option<&str> {
    let (before, after) =
        memchr::memchr(b'[', line.as_bytes()).and_then(|_| line.split_once(" ["))?;
    let time = after.as_bytes().get(..11)?;
    (time[0].is_ascii_digit()
        && ((time[2] == b'/' && time[6] == b'/')
            || (time[4] == b'-' && time[7] == b'-' && before.ends_with('-'))))
    .then_some(before)
}

/// Where a dotted number starts that is not part of a word or a version.
fn starts(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    (1..bytes.len()).filter(move |&start| {
        let before = &bytes[..start];
        let is_inside_a_word =
            || matches!(before, [.., last] if last.is_ascii_alphanumeric() || b"._".contains(last));
        let is_a_version = || {
            matches!(before, [.., last, b'/' | b'-'] if last.is_ascii_alphanumeric())
                || before
                    .get(start.saturating_sub(8)..)
                    .is_some_and(|word| word.eq_ignore_ascii_case(b"version "))
        };
        bytes[start].is_ascii_digit() && !is_inside_a_word() && !is_a_version()
    })
}

/// The address, block or range at the start of a text, and what follows it and its port.
fn at(text: &str, may_be_range: bool, starts_the_line: bool) -> Result<Option<(Indices, &str)>> {
    let Some((first, rest)) = address(text) else {
        return Ok(None);
    };
    let only = Indices { first, last: first };
    let after = |mark| {
        rest.trim_start_matches([' ', '\\'])
            .strip_prefix(mark)
            .map(|text| text.trim_start_matches(' '))
    };
    if let Some((bits, rest)) = after('/').and_then(number) {
        let hosts = 32u32.checked_sub(bits).map(|bits| (1u64 << bits) - 1);
        return match hosts {
            _ if after('/').and_then(address).is_some()
                || (starts_the_line && rest.starts_with('.')) =>
            {
                Err(mask(text))
            }
            // The path of a URL.
            _ if !starts_the_line && goes_on(rest) => Ok(Some((only, rest))),
            // Within a line, the same spelling gives an interface's own address, or a port.
            Some(hosts) if starts_the_line || first & hosts == 0 => Ok(Some((
                Indices {
                    first: first & !hosts,
                    last: first | hosts,
                },
                rest,
            ))),
            None if starts_the_line => Err(Error::input(message!(
                "{text} is not a block; its length must be in 0..=32",
                text = quoted(first_word(text))
            ))),
            _ => Ok(Some((only, rest))),
        };
    }
    if let Some((last, rest)) = after('-').and_then(address).filter(|_| may_be_range) {
        let backwards = || {
            Error::input(message!(
                "the range {range} runs backwards; give the smaller first",
                range = quoted(&text[..text.len() - rest.len()])
            ))
        };
        return if first <= last {
            Ok(Some((Indices { first, last }, rest)))
        } else if starts_the_line {
            Err(backwards())
        } else {
            Ok(Some((only, rest)))
        };
    }
    if starts_the_line && rest.strip_prefix('-').and_then(number).is_some() {
        return Err(Error::input(message!(
            "{text} is not a range; write both of its addresses in full",
            text = quoted(first_word(text))
        )));
    }
    Ok(Some((
        only,
        rest.strip_prefix(':')
            .and_then(number)
            .map_or(rest, |(_, rest)| rest),
    )))
}

pub fn mask(text: &str) -> Error {
    Error::input(message!(
        "{text} looks like a mask; write the block as in 10.0.0.0/24",
        text = quoted(text)
    ))
}

/// Four octets that are not the start of a name or of a longer dotted number.
fn address(text: &str) -> Option<(u64, &str)> {
    let (address, _, used) = octets(text.as_bytes()).filter(|&(_, count, _)| count == 4)?;
    let rest = &text[used..];
    // tcpdump writes a port as a fifth number.
    let after_port = rest
        .strip_prefix('.')
        .and_then(number)
        .map(|(_, rest)| rest)
        .filter(|rest| rest.starts_with(" >") || rest.starts_with(": "));
    after_port
        .or((!goes_on(rest)).then_some(rest))
        .map(|rest| (address.into(), rest))
}

/// Whether what follows a number makes it the start of a name.
fn goes_on(rest: &str) -> bool {
    rest.strip_prefix('.')
        .unwrap_or(rest)
        .starts_with(|next: char| next.is_ascii_alphanumeric())
}

fn number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

fn unmapped(text: &str) -> &str {
    let bare = text.trim_start_matches('[');
    bare.get(..7)
        .filter(|prefix| prefix.eq_ignore_ascii_case("::ffff:"))
        .map_or(text, |_| &bare[7..])
}

fn first_word(text: &str) -> &str {
    text.split(|letter| is_space(letter) || ",;|\"'#".contains(letter))
        .next()
        .unwrap_or_default()
}

fn is_ipv6(word: &str) -> bool {
    let address = word
        .trim_start_matches('[')
        .split([']', '/', '%', '-'])
        .next()
        .unwrap_or_default();
    address.len() > 2 && address.contains(':') && address.parse::<Ipv6Addr>().is_ok()
}

fn is_mistyped(word: &str) -> bool {
    let address = word.split(['/', ':', '-']).next().unwrap_or_default();
    address.matches('.').count() == 3
        && address
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// Registries write `10/8` and `172.16/12`. A date has two slashes.
fn is_short_block(word: &str) -> bool {
    word.matches('/').count() == 1 && word.parse::<Indices>().is_ok()
}

fn within_ipv4(word: &str) -> Result<Indices> {
    let range: Indices = word.parse()?;
    let past = || {
        Error::input(message!(
            "{word} is past the last address, 255.255.255.255 or 4294967295",
            word = quoted(word)
        ))
    };
    if range.last > u32::MAX.into() {
        Err(past())
    } else {
        Ok(range)
    }
}

/// Whether a field is an address of either kind, a block or a range, with or without a port.
pub fn is_address(field: &str) -> bool {
    matches!(at(unmapped(field), true, true), Ok(Some((_, "")))) || is_ipv6(field)
}

/// The addresses in a table's field, which may be an integer too. `None` for IPv6.
#[inline]
pub fn of_field(field: &str) -> Result<Option<Indices>> {
    match octets(field.as_bytes()) {
        Some((address, 4, used)) if used == field.len() => Ok(Some(Indices {
            first: address.into(),
            last: address.into(),
        })),
        _ => match find(&folded(field), true)? {
            Found::AtStart(range, rest)
                if trimmed(rest)
                    .trim_matches([']', ':'])
                    .bytes()
                    .all(|byte| byte.is_ascii_digit())
                    && !rest.starts_with(' ') =>
            {
                Ok(Some(range))
            }
            Found::Ipv6 => Ok(None),
            _ => within_ipv4(field).map(Some),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lines_address_is_its_first_wherever_it_stands() {
        let log = "- - [01/Jan/2030:00:00:01 +0000] \"GET http://9.9.9.9/ HTTP/1.1\"";
        for (line, expected) in [
            ("1.2.3.4:443 open", "1.2.3.4"),
            ("1.2.3.0 / 24", "1.2.3.0/24"),
            ("1.2.3.4 - 1.2.3.9, 5", "1.2.3.4-1.2.3.9"),
            ("172.16/12", "172.16.0.0/12"),
            (&format!("1.2.3.4 - 5.6.7.8 {log}"), "1.2.3.4"),
            (&format!("::ffff:1.2.3.4 {log}"), "1.2.3.4"),
            (&format!("shop.example 1.2.3.4 {log}"), "1.2.3.4"),
            (&format!("host.example {log}"), ""),
            (
                "Chrome/120.0.0.0 v1.2.3.4 version 5.6.7.8 1.3.6.1.4.1 4.3.2.1.example.net",
                "",
            ),
            ("from 1.2.3.4.", "1.2.3.4"),
            ("it is in 1.2.3.0/24.", "1.2.3.0/24"),
            ("SRC=1.2.3.4 DST=5.6.7.8", "1.2.3.4"),
            ("12:00 IP 1.2.3.4.443 > 5.6.7.8.80: Flags", "1.2.3.4"),
            ("inet 1.2.3.4/24 brd", "1.2.3.4"),
            (r#"{"net":"1.2.3.0\/24"}"#, "1.2.3.0/24"),
            ("inetnum: 1.2.3.0 - 1.2.3.255", "1.2.3.0/24"),
            ("Spam Co:1.2.3.0-1.2.3.255", "1.2.3.0/24"),
        ] {
            let found = match find(line, false).unwrap() {
                Found::AtStart(range, _) | Found::Later(range) => Some(range),
                _ => None,
            };
            assert_eq!(found, expected.parse().ok(), "{line}");
        }
    }
}
