//! The commonest lines: one address and nothing else, or a web log's.

use crate::data::text::Records;
use memchr::memchr;
use wide::u8x16;

/// Takes lines for as long as they are such.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub fn lone_addresses(records: &mut Records, addresses: &mut Vec<u32>) {
    let mut lines = records.plain_lines();
    while let Some((address, len)) = lone_address(lines.rest) {
        addresses.push(address);
        lines.skip(len);
    }
    records.resume(lines);
}

/// The address of the first line, and that line's length.
#[inline(always)]
fn lone_address(text: &[u8]) -> Option<(u32, usize)> {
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
    let values = u8x16::from_array(*bytes.first_chunk()?) ^ u8x16::splat(b'0');
    let digits = values.min(u8x16::splat(9)).simd_eq(values).to_bitmask();
    let dots = values.simd_eq(u8x16::splat(b'.' ^ b'0')).to_bitmask();
    let mut ends = !digits;
    let mut start = 0u32;
    let mut address = 0;
    let mut greatest = 0;
    for _ in 0..4 {
        let end = ends.trailing_zeros();
        // With the last digit in the top byte.
        let word = u32::from_le_bytes(*bytes[start as usize % 16..].first_chunk()?) & 0x0f0f_0f0f;
        let word = word.wrapping_shl(start.wrapping_sub(end).wrapping_mul(8));
        greatest = greatest.max(word.swap_bytes());
        address =
            (address << 8) | (((word >> 8).wrapping_mul((100 << 16) + (10 << 8) + 1) >> 16) & 0xff);
        (ends, start) = (ends & (ends - 1), end + 1);
    }
    let own = (1 << (start - 1)) - 1;
    let starts = (dots << 1) | 1;
    let too_long = digits & (digits << 1) & (digits << 2) & (digits << 3);
    let faults = ((too_long | !(digits | dots)) & own) | (starts & !digits & (2 * own + 1));
    (faults == 0 && greatest <= 0x02_05_05 && start <= 16).then_some((address, start as usize - 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::range::octets;
    use crate::seeded::cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(cases(5000))]

        #[test]
        fn the_quick_reading_agrees_with_the_plain_one(
            line in
                "([0-2]?[0-9]{1,2}[.]){3}[0-2]?[0-9]{1,2}\n|([0-9]{0,4}[.:/é]){2,4}[0-9]{0,5}[\n ]",
        ) {
            let text = line + &"1.2.3.4\n".repeat(3);
            let plain = octets(text.as_bytes())
                .filter(|&(_, count, used)| count == 4 && !text.as_bytes()[used].is_ascii_digit());
            prop_assert_eq!(
                leading_address(text.as_bytes().first_chunk().unwrap()),
                plain.map(|(address, _, used)| (address, used))
            );
        }
    }
}
