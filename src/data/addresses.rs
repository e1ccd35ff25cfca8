//! IPv4 addresses, blocks and ranges, one to a line, as in lists and web servers' logs.

use super::IndexRange;
use super::bins::{Binned, Bins};
use super::range::octets;
use super::text::{Decimal, Delimiter, Reading, Records, Text, folded, is_comment, is_space, trimmed};
use crate::error::{Error, Note, Result};
use crate::spelling::{counted, quoted};
use std::net::Ipv6Addr;

#[derive(Default)]
struct Parsed {
    /// Lone addresses, which are by far the commonest line.
    ones: Vec<u32>,
    ranges: Vec<(IndexRange, f64)>,
    ipv6: u64,
    unvalued: u64,
}

/// How lines are read.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub decimal: Decimal,
    /// Whether a bare integer is an address. Unless the format was named, it is more likely a footer.
    pub integers: bool,
}

pub fn read(text: Text, dialect: Dialect, mut bins: Bins) -> Result<Binned> {
    let (mut ipv6, mut unvalued) = (0, 0);
    let take = |parsed: Parsed| {
        (ipv6, unvalued) = (ipv6 + parsed.ipv6, unvalued + parsed.unvalued);
        bins.add_ones(&parsed.ones);
        parsed.ranges.into_iter().for_each(|(range, value)| bins.add_range(range, value));
        Ok(())
    };
    text.parse(false, |block, is_first| parse(block, is_first, dialect), take)?;
    let skipped = counted(ipv6, "IPv6 line");
    if ipv6 > 0 && bins.totals.count == 0 {
        return Err(Error::input(format!("the input has no IPv4 addresses, only {skipped}")));
    }
    let mut binned = bins.finish()?;
    binned.notes.extend((ipv6 > 0).then(|| Note::new(format!("skipped {skipped}"))));
    let ones = format!(
        "took the value as 1 on {} where the field after the address is not a number",
        counted(unvalued, "line")
    );
    binned.notes.extend((unvalued > 0).then(|| Note::new(ones)));
    Ok(binned)
}

/// Whether the first lines that are not titles start with addresses.
pub fn fits(head: &str) -> bool {
    let lines =
        head.lines().filter(|line| !is_comment(line) && !is_title(line)).take(20).map(|line| first_word(line).0);
    let kinds: Vec<_> = lines
        .filter(|word| !word.is_empty())
        .map(|word| is_ipv6(word) || matches!(octets(folded(word).as_bytes()), Some((_, 4, _))))
        .collect();
    kinds.first() == Some(&true) || kinds.iter().filter(|&&is_address| is_address).count() * 2 > kinds.len()
}

fn parse(block: &str, mut may_be_title: bool, dialect: Dialect) -> Result<Parsed> {
    let (mut parsed, mut rest, mut number) = (Parsed::default(), block, 0);
    parsed.ones.reserve(block.len() / 12);
    while !rest.is_empty() {
        number += 1;
        if let Some((address, len)) = rest.as_bytes().first_chunk().and_then(lone_address) {
            parsed.ones.push(address);
            (rest, may_be_title) = (&rest[len..], false);
            continue;
        }
        let line;
        (line, rest) = rest.split_once('\n').unwrap_or((rest, ""));
        // Logs and Windows line ends are common enough to spare them the general reading.
        if let Some((address, 4, used)) = octets(line.as_bytes())
            && (&line[used..] == "\r" || line[used..].starts_with(" - - "))
        {
            parsed.ones.push(address);
            may_be_title = false;
        } else if !(first_word(line).0.is_empty() && !line.contains(char::is_alphanumeric)
            || is_comment(line)
            || may_be_title && is_title(line))
        {
            parse_line(line, dialect, &mut parsed).map_err(|error| error.at(number))?;
            may_be_title = false;
        }
    }
    Ok(parsed)
}

/// A line that is just an address, and its length. Without branches, since the lengths of octets cannot be predicted.
#[inline(always)]
fn lone_address(bytes: &[u8; 20]) -> Option<(u32, usize)> {
    const ONES: u64 = u64::MAX / 255;
    let not_digits = |word: &[u8; 8]| {
        let values = u64::from_le_bytes(*word) ^ (ONES * 0x30);
        let flags = (values | ((values & (ONES * 0x7f)) + ONES * 0x76)) & (ONES * 0x80);
        // The product gathers the top bit of each byte.
        (flags.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
    };
    let words = bytes.as_chunks().0;
    let (mut ends, mut start, mut address, mut valid) =
        (not_digits(&words[0]) | (not_digits(&words[1]) << 8), 0, 0, true);
    for separator in *b"...\n" {
        let end = ends.trailing_zeros() as usize % 16;
        let (digits, word) =
            (end.wrapping_sub(start), u32::from_le_bytes(*bytes[start..].first_chunk()?) & 0x0f0f_0f0f);
        let [_, hundreds, tens, ones] = (word << (8 * (4usize.wrapping_sub(digits) % 4))).to_le_bytes().map(u32::from);
        let octet = 100 * hundreds + 10 * tens + ones;
        valid &= (digits.wrapping_sub(1) < 3) & (octet < 256) & (bytes[end] == separator);
        (ends, start, address) = (ends & ends.wrapping_sub(1), end + 1, (address << 8) | octet);
    }
    valid.then_some((address, start))
}

fn parse_line(line: &str, Dialect { decimal, integers }: Dialect, parsed: &mut Parsed) -> Result<()> {
    let (word, mut rest) = first_word(line);
    if is_ipv6(word) {
        parsed.ipv6 += 1;
        return Ok(());
    }
    let word =
        word.split_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(word, |(address, _)| address);
    let mut range: IndexRange = word.parse()?;
    if !integers && !folded(word).contains(['.', '/']) {
        return Err(Error::input(format!(
            "{} is not a dotted address; remove the line, or give --input-format ipv4",
            quoted(word)
        )));
    }
    // A range may have spaces around its dash, while in a log a dash is an empty field.
    if let Some((last, after)) = trimmed(rest).strip_prefix('-').map(first_word)
        && matches!(octets(last.as_bytes()), Some((_, 4, _)))
    {
        (range, rest) = (format!("{word}-{last}").parse()?, after);
    }
    if range.last > u32::MAX.into() {
        return Err(Error::input(format!("{} is past the last address, 255.255.255.255 or 4294967295", quoted(word))));
    }

    let (value, is_doubtful) = value_after(rest, decimal)?;
    parsed.unvalued += u64::from(is_doubtful);
    parsed.add(range, value);
    Ok(())
}

/// The value that follows an address, or 1; and whether something else stood in its place.
fn value_after(rest: &str, decimal: Decimal) -> Result<(f64, bool)> {
    let rest = rest
        .strip_prefix(['"', '\''])
        .unwrap_or(rest)
        .trim_start_matches(|character| character != '\t' && is_space(character));
    let delimiter = rest.bytes().next().filter(|byte| b",;|\t".contains(byte));
    let mut fields =
        Records::new(&rest[usize::from(delimiter.is_some())..], delimiter.map_or(Delimiter::Spaces, Delimiter::Byte));
    let field = if fields.advance().unwrap_or(false) { fields.fields[0] } else { "" };
    let is_prefix = field.strip_prefix('/').is_some_and(|bits| bits.parse::<u8>().is_ok());
    if is_prefix || matches!(octets(field.as_bytes()), Some((0xff00_0000.., 4, _))) {
        return Err(Error::input(format!("{} looks like a mask; write the block as in 10.0.0.0/24", quoted(field))));
    }
    let decimal = if delimiter == Some(b';') && decimal == Decimal::LikelyPoint { Decimal::Unknown } else { decimal };
    match field {
        "-" => Ok((1.0, false)),
        "" => Ok((1.0, delimiter.is_some())),
        _ if decimal.read(field) == Reading::Text => Ok((1.0, true)),
        _ => Ok((decimal.value(field)?, false)),
    }
}

impl Parsed {
    fn add(&mut self, range: IndexRange, value: f64) {
        if range.first == range.last && value == 1.0 {
            self.ones.push(range.first as u32)
        } else {
            self.ranges.push((range, value))
        }
    }
}

fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(|character| is_space(character) || matches!(character, '"' | '\''));
    line.split_at(
        line.find(|character| is_space(character) || matches!(character, ',' | ';' | '|' | '"' | '\'' | '#'))
            .unwrap_or(line.len()),
    )
}

/// A header or a title, which no mistyped address could be taken for.
pub fn is_title(line: &str) -> bool {
    let word = first_word(line).0;
    !is_ipv6(word) && word.matches('.').count() < 3 && !word.starts_with(char::is_numeric)
}

fn is_ipv6(word: &str) -> bool {
    word.contains(':')
        && word
            .trim_start_matches('[')
            .split([']', '/', '%', '-'])
            .next()
            .is_some_and(|address| address.parse::<Ipv6Addr>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_quick_reading_agrees_with_the_plain_one(line in "([0-2]?[0-9]{1,2}[.]){3}[0-2]?[0-9]{1,2}\n|([0-9]{0,4}[.:/é]){2,4}[0-9]{0,5}[\n ]") {
            let text = line + &"1.2.3.4\n".repeat(3);
            let plain = octets(text.as_bytes()).filter(|&(_, count, used)| count == 4 && text.as_bytes()[used] == b'\n');
            prop_assert_eq!(lone_address(text.as_bytes().first_chunk().unwrap()), plain.map(|(address, _, used)| (address, used + 1)));
        }
    }
}
