//! Indices and ranges of them: in decimal, in hex, or as IPv4 addresses and blocks.

use super::text::{folded, integer, trimmed};
use crate::error::{Error, Result, require};
use crate::spelling::expected;
use std::{ops::RangeInclusive, str::FromStr};

/// Consecutive indices, both ends included. Written `FIRST-LAST` in decimal, `0x` or as addresses, or as a CIDR block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IndexRange {
    pub(crate) first: u64,
    pub(crate) last: u64,
}

impl IndexRange {
    /// Fails if the range is empty.
    pub fn new(indices: RangeInclusive<u64>) -> Result<Self> {
        let (first, last) = indices.into_inner();
        require!(first <= last, "the range {first}-{last} runs backwards; give the smaller first");
        Ok(Self { first, last })
    }

    /// The part of `other` inside this range, counted from this one's start.
    pub(crate) fn part_of(self, other: Self) -> Option<Self> {
        let (first, last) = (other.first.max(self.first), other.last.min(self.last));
        (first <= last).then(|| Self { first: first - self.first, last: last - self.first })
    }
}

impl FromStr for IndexRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let clean = if text.is_ascii() { text.into() } else { std::borrow::Cow::Owned(folded(text)) };
        let ends = match (clean.split_once('/'), clean.split_once('-')) {
            (Some((base, bits)), _) => block(trimmed(base), trimmed(bits)),
            (_, Some((first, last))) => index(trimmed(first)).zip(index(trimmed(last))),
            _ => index(trimmed(&clean)).map(|only| (only, only)),
        };
        let (first, last) = ends.ok_or_else(|| {
            expected(text, "an address or a range", "FIRST-LAST as in 0-4095, an address, or a block as in 10.0.0.0/8")
        })?;
        Self::new(first..=last)
    }
}

pub fn index(text: &str) -> Option<u64> {
    text.parse().ok().or_else(|| match octets(text.as_bytes()) {
        Some((address, 4, used)) if used == text.len() => Some(address.into()),
        _ => integer(text)?.try_into().ok(),
    })
}

/// Registries leave out the zeros at the end, as in `001/8`.
fn block(base: &str, bits: &str) -> Option<(u64, u64)> {
    let (address, count, _) = octets(base.as_bytes()).filter(|&(.., used)| used == base.len())?;
    let hosts = (1u64 << 32u32.checked_sub(bits.parse().ok()?)?) - 1;
    let address = u64::from(address) << (8 * (4 - count));
    Some((address & !hosts, address | hosts))
}

/// Up to four dotted octets at the start: their value, their number, and the bytes that they take.
/// Leading zeros are padding, which the standard library's parser refuses.
pub fn octets(bytes: &[u8]) -> Option<(u32, u32, usize)> {
    let (mut address, mut used) = (0, 0);
    for count in 1..=4 {
        let digits = bytes[used..].iter().take(4).take_while(|byte| byte.is_ascii_digit()).count();
        let octet = bytes[used..][..digits].iter().fold(0, |octet, digit| 10 * octet + u32::from(digit - b'0'));
        ((1..=3).contains(&digits) && octet < 256).then_some(())?;
        (address, used) = ((address << 8) | octet, used + digits);
        if count == 4 || bytes.get(used) != Some(&b'.') {
            return Some((address, count, used));
        }
        used += 1;
    }
    None
}
