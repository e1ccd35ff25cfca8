//! The fast path for times: a time that differs from an earlier one only in its clock needs no parsing of its date.

use super::clock::{DAY, SECOND};
use super::{Time, TimeFormat};

const MAX_LEN: usize = 32;

/// The text of a time, with a hole where its clock stands.
pub struct SameDay {
    text: [u128; 2],
    /// The bits that another text must share with it.
    mask: [u128; 2],
    len: usize,
    /// Where `HH:MM` starts, whether `:SS` follows, and how many decimals those have.
    start: usize,
    has_seconds: bool,
    decimals: usize,
    midnight: Time,
}

impl SameDay {
    /// `None` unless the text, which `format` read as `time`, has a plain clock of 24 hours.
    pub fn new(format: &TimeFormat, text: &str, time: Time) -> Option<Self> {
        // AM and PM would change what the clock means.
        if text.len() > MAX_LEN
            || !text.is_ascii()
            || text.contains(['M', 'm'])
            || !format.has_usual_clock()
        {
            return None;
        }
        let bytes = text.as_bytes();
        let colon = (3..bytes.len())
            .find(|&at| bytes[at] == b':' && b"T :,;\t".contains(&bytes[at - 3]))?;
        let start = colon - 2;
        let has_seconds = bytes.get(start + 5) == Some(&b':');
        let fraction = bytes
            .get(start + 8..)
            .and_then(|rest| rest.strip_prefix(b"."))
            .filter(|_| has_seconds);
        let decimals = fraction.map_or(0, |digits| {
            digits
                .iter()
                .take_while(|byte| byte.is_ascii_digit())
                .count()
        });

        let mut padded = [0; MAX_LEN + 8];
        let mut mask = [0; MAX_LEN + 8];
        padded[..bytes.len()].copy_from_slice(bytes);
        mask[..bytes.len()].fill(0xff);
        mask[start..start + if has_seconds { 8 } else { 5 }].fill(0);
        if decimals > 0 {
            mask[start + 9..start + 9 + decimals].fill(0);
        }
        let midnight = Time {
            microseconds: time.microseconds.div_euclid(DAY) * DAY,
            ..time
        };
        let day = Self {
            text: halves(&padded),
            mask: halves(&mask),
            len: bytes.len(),
            start,
            has_seconds,
            decimals,
            midnight,
        };
        (decimals <= 6 && day.read(&padded, bytes.len()) == Some(time.microseconds)).then_some(day)
    }

    pub fn offset(&self) -> Option<i32> {
        self.midnight.offset
    }

    /// The microseconds on the clock of the time in the first `len` bytes, if it lies on this day.
    #[inline(always)]
    pub fn read(&self, text: &[u8; MAX_LEN + 8], len: usize) -> Option<i64> {
        let [low, high] = halves(text);
        let differs =
            ((low ^ self.text[0]) & self.mask[0]) | ((high ^ self.text[1]) & self.mask[1]);
        let clock = u64::from_le_bytes(*text[self.start % MAX_LEN..].first_chunk()?);
        let digits = (clock ^ u64::from_le_bytes(*b"00:00:00"))
            & if self.has_seconds {
                u64::MAX
            } else {
                (1 << 40) - 1
            };
        // Adding these carries into the top bit of a byte that is too large for its place.
        let excess = u64::from_le_bytes([0x7d, 0x76, 0x7f, 0x7a, 0x76, 0x7f, 0x7a, 0x76]);
        if differs != 0
            || len != self.len
            || (digits | digits.wrapping_add(excess)) & 0x8080_8080_8080_8080 != 0
        {
            return None;
        }
        let pairs = 10 * digits + (digits >> 8);
        let [hours, minutes, seconds] = [0, 24, 48].map(|bits| i64::from((pairs >> bits) as u8));
        let mut since = (3600 * hours + 60 * minutes + seconds) * SECOND;
        for (place, unit) in [100_000, 10_000, 1000, 100, 10, 1]
            .into_iter()
            .enumerate()
            .take(self.decimals)
        {
            since += unit * i64::from(char::from(*text.get(self.start + 9 + place)?).to_digit(10)?);
        }
        (hours < 24).then_some(self.midnight.microseconds + since)
    }
}

#[inline(always)]
fn halves(text: &[u8; MAX_LEN + 8]) -> [u128; 2] {
    let (halves, _) = text.as_chunks();
    [
        u128::from_le_bytes(halves[0]),
        u128::from_le_bytes(halves[1]),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::cases;
    use proptest::{prelude::*, sample::select};

    const CLOCK: &str = "[0-2][0-9]:[0-6][0-9](:[0-6][0-9](\\.[0-9]{3})?)?";

    proptest! {
        #![proptest_config(cases(20_000))]

        #[test]
        fn it_reads_what_the_general_path_reads(
            dates in select(
                &[
                    ["2030-01-13T"; 2],
                    ["2030-01-13 ", "2030-01-14 "],
                    ["13.01.2030 "; 2],
                    ["[13/Jan/2000:"; 2],
                ][..],
            ),
            suffix in select(&["", "Z", "+09:00", " -0500", " PM"][..]),
            clocks in [CLOCK, CLOCK],
        ) {
            let [first, second] =
                [0, 1].map(|row| format!("{}{}{suffix}", dates[row], clocks[row]));
            let Some(format) = TimeFormat::fitting(&first).pop() else {
                return Ok(());
            };
            let day = SameDay::new(&format, &first, format.read(&first).unwrap());
            let fast = day.and_then(|day| {
                day.read(
                    format!("{second:7<40}").as_bytes().first_chunk().unwrap(),
                    second.len(),
                )
            });
            prop_assert!(
                fast.is_none() || fast == format.read(&second).map(|time| time.microseconds)
            );
            prop_assert!(
                first != second
                    || suffix == " PM"
                    || first.len() > 32
                    || fast.is_some()
                    || first.contains(":60")
                    || first.contains("24:00")
            );
        }
    }
}
