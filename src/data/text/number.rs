//! Numbers as people and programs spell them.

use super::folded;
use crate::error::{Error, Result};
use crate::spelling::quoted;

/// What is known about a text's decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decimal {
    Point,
    Comma,
    /// Nothing has shown which: `1,234` is ambiguous, and `1.234` has a decimal point.
    LikelyPoint,
    /// Nothing has shown which, and commas are as likely: both are ambiguous.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Number(f64),
    Missing,
    /// The two numbers that it may be: with a decimal point, and with a decimal comma.
    Ambiguous(f64, f64),
    Text,
}

impl Reading {
    pub fn is_number(self) -> bool {
        matches!(self, Self::Number(_) | Self::Ambiguous(..))
    }
}

impl Decimal {
    /// The mark that a field proves, if any.
    pub fn shown_by(field: &str) -> Option<Self> {
        match (Self::Point.read(field), Self::Comma.read(field)) {
            (Reading::Number(_), Reading::Text) => Some(Self::Point),
            (Reading::Text, Reading::Number(_)) => Some(Self::Comma),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn read(self, field: &str) -> Reading {
        let takes_point = matches!(self, Self::Point | Self::LikelyPoint);
        if takes_point && let Some(number) = short_decimal(field) {
            return Reading::Number(number);
        }
        match fast_float2::parse::<f64, _>(field) {
            Ok(number) if number.is_nan() => Reading::Missing,
            Ok(number) if takes_point || !field.contains('.') => Reading::Number(number),
            _ => self.read_unusual(field),
        }
    }

    /// The field's number, or NaN if it is missing.
    #[inline(always)]
    pub fn value(self, field: &str) -> Result<f64> {
        match self.read(field) {
            Reading::Number(number) => Ok(number),
            Reading::Missing => Ok(f64::NAN),
            other => Err(self.complaint(field, other)),
        }
    }

    #[cold]
    fn complaint(self, field: &str, reading: Reading) -> Error {
        let shown = quoted(field);
        Error::input(match reading {
            Reading::Ambiguous(point, comma) => {
                format!("{shown} is ambiguous; give --decimal . to read it as {point}, or --decimal , for {comma}")
            }
            _ if Self::shown_by(field).is_some() => {
                let mark = if self == Self::Comma { "comma" } else { "point" };
                format!(
                    "{shown} is not a number with a decimal {mark}, as the others are; correct it, or give --decimal"
                )
            }
            _ => format!("{shown} is not a number; correct it or, if it is a missing value, give it as --missing"),
        })
    }

    fn read_unusual(self, field: &str) -> Reading {
        let text = if field.bytes().all(|byte| matches!(byte, b'+'..=b'9')) {
            field.into()
        } else {
            std::borrow::Cow::Owned(folded(field))
        };
        // Spreadsheets mark text as ="12" or '12.
        let text = text.strip_prefix("=\"").unwrap_or(&text).trim_matches(['"', '\'', ' ']);
        if is_missing(text) {
            return Reading::Missing;
        }
        // The ends of a pasted list.
        let text = text.trim_start_matches('[').trim_end_matches(']');
        let with = |mark| spelled(text, mark);
        match (
            self,
            (self != Self::Comma).then(|| with('.')).flatten(),
            (self != Self::Point).then(|| with(',')).flatten(),
        ) {
            (Self::LikelyPoint, Some(point), Some(_)) if !text.contains(',') => Reading::Number(point),
            (_, Some(point), Some(comma)) if point != comma => Reading::Ambiguous(point, comma),
            (_, point, comma) => point.or(comma).map_or(Reading::Text, Reading::Number),
        }
    }
}

/// Takes folded text.
pub fn is_missing(text: &str) -> bool {
    const WORDS: [&str; 20] = [
        "", "-", "--", "---", ".", "..", "?", "na", "n/a", "n.a.", "nan", "-nan", "nat", "null", "(null)", "none",
        "nil", "missing", "<na>", "\\n",
    ];
    WORDS.contains(&text) || is_spreadsheet_error(&text.to_uppercase()) || is_overflow(text)
}

/// Such as `#DIV/0!`, in any of a spreadsheet's languages.
pub fn is_spreadsheet_error(text: &str) -> bool {
    let Some(name) = text.strip_prefix('#') else { return false };
    let is_shouted = name.len() > 1 && name.ends_with(['!', '?']) && !name.contains(char::is_lowercase);
    is_shouted || ["N/A", "NA", "NV", "N/D", "N/B", "Н/Д"].iter().any(|word| word.eq_ignore_ascii_case(name))
}

/// What a spreadsheet shows in a cell that is too narrow.
pub fn is_overflow(text: &str) -> bool {
    text.len() >= 3 && text.bytes().all(|byte| byte == b'#')
}

/// Folded text as a number with this decimal mark. A currency or percent sign is dropped, not applied.
fn spelled(text: &str, mark: char) -> Option<f64> {
    let bare = |text| str::trim_matches(text, ['$', '€', '£', '¥', '₩', '원', '%', ' ']);
    let text = bare(text);
    let negated =
        text.strip_prefix('-').or(text.strip_suffix('-')).or_else(|| text.strip_prefix('(')?.strip_suffix(')'));
    let text = bare(negated.or(text.strip_prefix('+')).unwrap_or(text));
    let magnitude = match text {
        "true" => 1.0,
        "false" => 0.0,
        "inf" | "infinity" | "∞" => f64::INFINITY,
        _ if text.starts_with("0x") => u64::from_str_radix(&text[2..], 16).ok()? as f64,
        _ => {
            let (mantissa, exponent) = text.split_once(['e', 'd']).unwrap_or((text, "0"));
            let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
            let mut digits = ungrouped(whole)?;
            (digits.len() + fraction.len() > 0).then_some(())?;
            digits.extend([".", fraction, "e", exponent]);
            fast_float2::parse(digits).ok()?
        }
    };
    Some(if negated.is_some() { -magnitude } else { magnitude })
}

/// Digits without the marks between their thousands, if those are where they belong.
fn ungrouped(whole: &str) -> Option<String> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let Some(mark) = whole.chars().find(|character| [',', '.', ' ', '\'', '’', '_'].contains(character)) else {
        return is_digits(whole).then(|| whole.into());
    };
    let (first, rest) = whole.split_once(mark)?;
    let in_place = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(mark).all(|group| group.len() == 3 && is_digits(group));
    (in_place && is_digits(first)).then(|| whole.replace(mark, ""))
}

/// A whole number: exact in decimal or `0x` at any size, or in any other spelling that is unambiguous.
pub fn integer(field: &str) -> Option<i128> {
    let hex = || i128::from_str_radix(field.strip_prefix("0x").or(field.strip_prefix("0X"))?, 16).ok();
    field.parse().ok().or_else(hex).or_else(|| match Decimal::LikelyPoint.read(field) {
        Reading::Number(number) if number.fract() == 0.0 && number.abs() <= 2f64.powi(53) => Some(number as i128),
        _ => None,
    })
}

/// A few digits and perhaps a point: most fields, and too short for a general parser to pay. Both operands of the
/// division are exact, so it rounds as that parser does.
#[inline(always)]
fn short_decimal(field: &str) -> Option<f64> {
    const TENS: [f64; 9] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8];
    let (mut digits, mut point) = (0u32, None);
    if !(1..=TENS.len()).contains(&field.len()) || field == "." {
        return None;
    }
    for (place, byte) in field.bytes().enumerate() {
        match byte {
            b'0'..=b'9' => digits = 10 * digits + u32::from(byte - b'0'),
            b'.' if point.is_none() => point = Some(place),
            _ => return None,
        }
    }
    Some(f64::from(digits) / TENS[point.map_or(0, |place| field.len() - 1 - place)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn short_decimals_are_read_as_the_standard_library_reads_them(field in "[0-9]{0,9}|[0-9]{0,4}[.][0-9]{0,4}|[0-9.x]{0,9}") {
            prop_assert_eq!(short_decimal(&field), field.parse().ok());
        }
    }
}
