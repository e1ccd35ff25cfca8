//! The fast path for numbers such as `-47.318`. Most fields are that short, too short for a general parser to pay.

const ONES: u64 = u64::MAX / 255;

/// The first `len` bytes as a number, if after a minus sign they are up to eight: digits, and perhaps the decimal mark.
#[inline(always)]
pub fn short_decimal(text: &[u8; 9], len: usize, mark: u8) -> Option<f64> {
    let number = ShortField::new(text, len)?.number(mark);
    (!number.is_nan()).then_some(number)
}

/// A field that may be a short decimal.
#[derive(Clone, Copy, Default)]
pub struct ShortField {
    /// Each byte's value as a digit, with the last at the top.
    values: u64,
    sign: f64,
}

impl ShortField {
    /// `None` unless, after a minus sign, the first `len` bytes start with a digit and are up to eight.
    #[inline(always)]
    pub fn new(text: &[u8; 9], len: usize) -> Option<Self> {
        let start = usize::from(text[0] == b'-');
        let len = len.wrapping_sub(start);
        if !(1..=8).contains(&len) || !text[start].is_ascii_digit() {
            return None;
        }
        let bytes = u64::from_le_bytes(*text[start..].first_chunk()?);
        Some(Self {
            values: (bytes ^ (ONES * 0x30)) << (8 * (8 - len)),
            sign: [1.0, -1.0][start],
        })
    }

    /// NaN unless the field is digits and at most one `mark`. It has no branch, so a loop over it becomes vector code.
    #[inline(always)]
    pub fn number(self, mark: u8) -> f64 {
        let Self { values, sign } = self;
        // The top bit, the lowest bit and all bits of each byte that is no digit.
        let tops = (values | values.wrapping_add(ONES * 0x76)) & (ONES * 0x80);
        let unit = tops >> 7;
        let others = (tops - unit) | tops;
        let second_other = tops & tops.wrapping_sub(1);
        let wrong_mark = (values ^ (ONES * u64::from(mark ^ 0x30))) & others;

        // The whole part moves up into the mark's place. A 1 in that place spells the divisor.
        let has_mark = unit != 0;
        let whole = if has_mark { values & (unit - 1) } else { 0 };
        let digits = ((values & !others) ^ whole) | (whole << 8);
        let divisor = if has_mark { unit } else { 1 << 56 };
        // Both operands are exact, so the division rounds as a general parser does.
        let number = sign * joined(digits) / joined(divisor);
        if second_other | wrong_mark == 0 {
            number
        } else {
            f64::NAN
        }
    }
}

/// The number that eight digits spell. Each product joins neighbours: digits into pairs, and pairs into fours.
#[inline(always)]
fn joined(digits: u64) -> f64 {
    let [first, last] = [digits as u32, (digits >> 32) as u32].map(|four| {
        let pairs = (four.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff;
        (pairs.wrapping_mul((100 << 16) + 1) >> 16) as i32
    });
    f64::from(10_000 * first + last)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(cases(5000))]

        #[test]
        fn short_decimals_are_read_as_the_standard_library_reads_them(
            field in "-?[0-9]{0,9}|-?[0-9]{0,4}[.][0-9]{0,4}|[0-9./:é-]{0,5}|[0-9][.][0-9]?[.][0-9]",
        ) {
            let text = format!("{field:7<9}");
            let unsigned = field.strip_prefix('-').unwrap_or(&field);
            let expected = field
                .parse::<f64>()
                .ok()
                .filter(|_| unsigned.len() <= 8 && !unsigned.starts_with('.'));
            let read = short_decimal(text.as_bytes().first_chunk().unwrap(), field.len(), b'.');
            prop_assert_eq!(read.map(f64::to_bits), expected.map(f64::to_bits));
        }
    }
}
