//! Numbers as people and programs spell them.

use super::folded;
use super::short_decimal::short_decimal;
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::spelling::quoted;

/// What may stand before or after a number.
const SIGNS: [char; 9] = ['$', '€', '£', '¥', '₩', '원', '%', ' ', '\u{a0}'];

/// What is known about a text's decimal mark.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Decimal {
    Point,
    Comma,
    /// Nothing has shown which: `1,234` is ambiguous, and `1.234` has a decimal point.
    #[default]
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
        let mut padded = [0; 9];
        if let Some(start) = padded
            .get_mut(..field.len())
            .filter(|_| self != Self::Unknown)
        {
            start.copy_from_slice(field.as_bytes());
            if let Some(number) = short_decimal(&padded, field.len(), self.mark()) {
                return Reading::Number(number);
            }
        }
        match fast_float2::parse::<f64, _>(field) {
            Ok(number) if number.is_nan() => Reading::Missing,
            Ok(number) if takes_point || !field.contains('.') => Reading::Number(number),
            _ => self.read_unusual(field),
        }
    }

    pub fn mark(self) -> u8 {
        if self == Self::Comma { b',' } else { b'.' }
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
        let has_a_mark = Self::shown_by(field).is_some();
        Error::input(match reading {
            Reading::Ambiguous(point, comma) => message!(
                "{shown} is ambiguous; give `--decimal .` to read it as {point}, or `--decimal ,` for {comma}",
                shown,
                point,
                comma
            ),
            _ if has_a_mark && self == Self::Comma => message!(
                "{shown} is not a number with a decimal comma, as the others are; correct it, or give --decimal",
                shown
            ),
            _ if has_a_mark => message!(
                "{shown} is not a number with a decimal point, as the others are; correct it, or give --decimal",
                shown
            ),
            _ => message!(
                "{shown} is not a number; correct it or, if it is a missing value, give it as --missing",
                shown
            ),
        })
    }

    fn read_unusual(self, field: &str) -> Reading {
        /// A whole line is tried as a number too, and folding a long one would take seconds.
        const MAX_LEN: usize = 1 << 12;
        if field.len() > MAX_LEN {
            return Reading::Text;
        }
        // A column of prices need not be folded, which is slow.
        let bare = field.trim_matches(SIGNS);
        if bare.len() < field.len() && bare.starts_with(|first: char| first.is_ascii_digit()) {
            return self.read(bare);
        }
        let text = if field.bytes().all(|byte| matches!(byte, b'+'..=b'9')) {
            field.into()
        } else {
            std::borrow::Cow::Owned(folded(field))
        };
        // Spreadsheets mark text as ="12" or '12.
        let text = text
            .strip_prefix("=\"")
            .unwrap_or(&text)
            .trim_matches(['"', '\'', ' ']);
        if is_missing(text) {
            return Reading::Missing;
        }
        // One end of a pasted list. With both, as in `[2]`, it is a footnote.
        let text = text
            .strip_prefix('[')
            .or(text.strip_suffix(']'))
            .unwrap_or(text);
        let with = |mark| spelled(text, mark);
        match (
            self,
            (self != Self::Comma).then(|| with('.')).flatten(),
            (self != Self::Point).then(|| with(',')).flatten(),
        ) {
            (Self::LikelyPoint, Some(point), Some(_)) if !text.contains(',') => {
                Reading::Number(point)
            }
            (_, Some(point), Some(comma)) if point != comma => Reading::Ambiguous(point, comma),
            (_, point, comma) => point.or(comma).map_or(Reading::Text, Reading::Number),
        }
    }
}

/// Takes folded text.
pub fn is_missing(text: &str) -> bool {
    const WORDS: [&str; 20] = [
        "", "-", "--", "---", ".", "..", "?", "na", "n/a", "n.a.", "nan", "-nan", "nat", "null",
        "(null)", "none", "nil", "missing", "<na>", "\\n",
    ];
    WORDS.contains(&text) || is_spreadsheet_error(&text.to_uppercase()) || is_overflow(text)
}

/// Such as `#DIV/0!`, in any of a spreadsheet's languages.
pub fn is_spreadsheet_error(text: &str) -> bool {
    let Some(name) = text.strip_prefix('#') else {
        return false;
    };
    let is_shouted =
        name.len() > 1 && name.ends_with(['!', '?']) && !name.contains(char::is_lowercase);
    is_shouted
        || ["N/A", "NA", "NV", "N/D", "N/B", "Н/Д"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(name))
}

/// What a spreadsheet shows in a cell that is too narrow.
pub fn is_overflow(text: &str) -> bool {
    text.len() >= 3 && text.bytes().all(|byte| byte == b'#')
}

/// Folded text as a number with this decimal mark. A currency or percent sign is dropped, not applied.
fn spelled(text: &str, mark: char) -> Option<f64> {
    let bare = |text| str::trim_matches(text, SIGNS);
    let text = bare(text);
    let negated = text
        .strip_prefix('-')
        .or_else(|| text.strip_prefix('(')?.strip_suffix(')'));
    let text = bare(negated.or(text.strip_prefix('+')).unwrap_or(text));
    let magnitude = match text {
        "true" => 1.0,
        "false" => 0.0,
        "inf" | "infinity" | "∞" => f64::INFINITY,
        _ if text.starts_with("0x") => u64::from_str_radix(&text[2..], 16).ok()? as f64,
        _ => {
            let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
            let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
            let mut digits = ungrouped(whole)?;
            (digits.len() + fraction.len() > 0).then_some(())?;
            digits.extend([".", fraction, "e", exponent]);
            fast_float2::parse(digits).ok()?
        }
    };
    Some(if negated.is_some() {
        -magnitude
    } else {
        magnitude
    })
}

/// Digits without the marks between their thousands, if those are where they belong.
fn ungrouped(whole: &str) -> Option<String> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let Some(mark) = whole
        .chars()
        .find(|character| [',', '.', ' ', '\'', '’', '_'].contains(character))
    else {
        return is_digits(whole).then(|| whole.into());
    };
    let (first, rest) = whole.split_once(mark)?;
    let in_place = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest
            .split(mark)
            .all(|group| group.len() == 3 && is_digits(group));
    (in_place && is_digits(first)).then(|| whole.replace(mark, ""))
}

/// A whole number: exact in decimal or `0x` at any size, or in any other spelling that is unambiguous.
pub fn integer(field: &str) -> Option<i128> {
    let hex =
        || i128::from_str_radix(field.strip_prefix("0x").or(field.strip_prefix("0X"))?, 16).ok();
    field
        .parse()
        .ok()
        .or_else(hex)
        .or_else(|| match Decimal::LikelyPoint.read(field) {
            Reading::Number(number) if number.fract() == 0.0 && number.abs() <= 2f64.powi(53) => {
                Some(number as i128)
            }
            _ => None,
        })
}

/// The length of the currency sign that starts a text, or 0.
#[inline(always)]
pub fn currency_len(text: &[u8]) -> usize {
    ["$", "€", "£", "¥", "₩"]
        .into_iter()
        .find(|sign| text.starts_with(sign.as_bytes()))
        .map_or(0, str::len)
}
