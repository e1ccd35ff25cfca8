//! The commonest lines: one address and nothing else, or a web log's.

use memchr::memchr;

/// The address of the first line, and that line's length, if it is such a line.
#[inline(always)]
pub fn lone_address(text: &[u8]) -> Option<(u32, usize)> {
    let (address, len) = leading_address(text.first_chunk()?)?;
    let more = match text[len..] {
        [b'\n', ..] => 0,
        [b'\r', b'\n', ..] => 1,
        [b' ', b'-', b' ', b'-', b' ', ..] => memchr(b'\n', &text[len..])?,
        _ => return None,
    };
    Some((address, len + more))
}

/// The address that starts a text, and its length. Without branches, since the lengths of octets cannot be predicted.
#[inline(always)]
fn leading_address(bytes: &[u8; 20]) -> Option<(u32, usize)> {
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
    for is_last in [false, false, false, true] {
        let end = ends.trailing_zeros() as usize % 16;
        let (digits, word) =
            (end.wrapping_sub(start), u32::from_le_bytes(*bytes[start..].first_chunk()?) & 0x0f0f_0f0f);
        let [_, hundreds, tens, ones] = (word << (8 * (4usize.wrapping_sub(digits) % 4))).to_le_bytes().map(u32::from);
        let octet = 100 * hundreds + 10 * tens + ones;
        valid &= (digits.wrapping_sub(1) < 3) & (octet < 256) & (is_last | (bytes[end] == b'.'));
        (ends, start, address) = (ends & ends.wrapping_sub(1), end + 1, (address << 8) | octet);
    }
    valid.then_some((address, start - 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::range::octets;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_quick_reading_agrees_with_the_plain_one(line in "([0-2]?[0-9]{1,2}[.]){3}[0-2]?[0-9]{1,2}\n|([0-9]{0,4}[.:/é]){2,4}[0-9]{0,5}[\n ]") {
            let text = line + &"1.2.3.4\n".repeat(3);
            let plain = octets(text.as_bytes()).filter(|&(_, count, used)| count == 4 && !text.as_bytes()[used].is_ascii_digit());
            prop_assert_eq!(leading_address(text.as_bytes().first_chunk().unwrap()), plain.map(|(address, _, used)| (address, used)));
        }
    }
}
