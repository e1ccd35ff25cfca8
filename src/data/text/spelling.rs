//! How a column spells its values: its decimal mark, its missing values and its unit.

use super::{Decimal, Reading, trimmed};
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::spelling::quoted;

/// The words that are known to be units, even where they stand apart from their numbers.
pub const UNITS: [&str; 24] = [
    "ns", "us", "µs", "ms", "s", "min", "h", "B", "kB", "KB", "MB", "GB", "KiB", "MiB", "GiB",
    "mg", "kg", "mm", "cm", "km", "kW", "MW", "°C", "°F",
];

/// The spellings of a missing value that the user gave.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Missing {
    pub texts: Vec<String>,
    /// Those that are numbers, which `-99.990` matches as well as `-99.99` does.
    numbers: Vec<f64>,
    /// Whether a number such as −9999 is a value, however far from the others.
    pub keeps_codes: bool,
}

impl Missing {
    pub fn add(&mut self, text: &str) {
        if trimmed(text).eq_ignore_ascii_case("none") {
            self.keeps_codes = true;
            return;
        }
        self.texts.push(trimmed(text).into());
        if let Ok(number) = text.trim().replace(',', ".").parse::<f64>() {
            // A frame may hold it as a float of 32 bits.
            self.numbers.push(number);
            self.numbers.extend(
                (number.fract() != 0.0 || number.abs() > 1e18).then_some(f64::from(number as f32)),
            );
        }
    }

    /// Turns the numbers that stand for a missing value into NaN.
    pub fn blank_out(&self, values: &mut [f64]) {
        for &number in &self.numbers {
            values
                .iter_mut()
                .for_each(|value| *value = if *value == number { f64::NAN } else { *value });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    /// Whether a field is spelled just as one of them.
    pub fn has_text(&self, field: &str) -> bool {
        self.texts.iter().any(|text| text == field)
    }

    pub fn matches(&self, field: &str, decimal: Decimal) -> bool {
        let is_a_number = || matches!(decimal.read(field), Reading::Number(number) if self.numbers.contains(&number));
        self.has_text(field) || (!self.numbers.is_empty() && is_a_number())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spelling {
    pub decimal: Decimal,
    pub missing: Missing,
    /// What follows each number, or nothing.
    pub unit: String,
}

impl Spelling {
    /// The field's number, or NaN if it is missing.
    #[inline(always)]
    pub fn value(&self, field: &str, line: u64, usage: &mut Usage) -> Result<f64> {
        let is_plain = self.missing.is_empty() && self.unit.is_empty();
        let is_negated = !is_plain && self.hemispheres().is_some() && field.ends_with(['W', 'S']);
        let field = if is_plain { field } else { self.bare(field)? };
        if matches!(self.decimal, Decimal::LikelyPoint | Decimal::Unknown) {
            usage.see_mark(field, line);
        }
        if !matches!(
            field.as_bytes(),
            [] | [_] | [b'-' | b'0'..=b'9', b'.'..=b'9', .., b'0'..=b'9']
        ) && let Some(sign) = field.matches(['$', '€', '£', '¥', '₩', '원']).next()
        {
            usage.see_currency(if sign == "원" { "₩" } else { sign }, line);
        }
        let value = self.decimal.value(field)?;
        Ok(if is_negated { -value.abs() } else { value })
    }

    /// The two letters that may follow its degrees, if its unit is one such as `°W`.
    fn hemispheres(&self) -> Option<[&'static str; 2]> {
        let letter = self.unit.strip_prefix('°')?;
        [["E", "W"], ["N", "S"]]
            .into_iter()
            .find(|pair| pair.contains(&letter))
    }

    /// The decimal mark with which a plain number is just that, with nothing to check or to record. Until a text has
    /// shown its mark, that is one which no text has, so only whole numbers pass.
    pub fn plain_mark(&self, usage: &Usage) -> Option<u8> {
        let has_seen = self.decimal == Decimal::LikelyPoint && usage.marks[0].is_some();
        let is_known = has_seen || matches!(self.decimal, Decimal::Point | Decimal::Comma);
        self.unit
            .is_empty()
            .then_some(if is_known { self.decimal.mark() } else { 0xff })
    }

    /// The number without its unit, or nothing if it is missing.
    fn bare<'a>(&self, field: &'a str) -> Result<&'a str> {
        let (number, unit) = split_unit(field)
            .filter(|_| !self.unit.is_empty())
            .unwrap_or((field, ""));
        if self.missing.matches(field, self.decimal) || self.missing.matches(number, self.decimal) {
            return Ok("");
        }
        let needs_no_unit =
            || !matches!(self.decimal.read(number), Reading::Number(number) if number != 0.0);
        let letter = unit.trim_start_matches('°');
        let is_a_hemisphere = self
            .hemispheres()
            .is_some_and(|pair| pair.contains(&letter));
        if unit == self.unit || is_a_hemisphere || (unit.is_empty() && needs_no_unit()) {
            Ok(number)
        } else {
            Err(self.other_unit(field))
        }
    }

    fn other_unit(&self, field: &str) -> Error {
        Error::input(message!(
            "{field} is not in {unit}, as other values are; convert them to one unit",
            field = quoted(field),
            unit = quoted(&self.unit)
        ))
    }
}

/// A number and the unit after it, as in `18.25 °C` or `5ms`.
pub fn split_unit(field: &str) -> Option<(&str, &str)> {
    const MAX_LEN: usize = 12;
    let is_exponent = |start: usize| {
        field[start..].starts_with(['e', 'E'])
            && field[start + 1..]
                .starts_with(|next: char| "+-".contains(next) || next.is_ascii_digit())
    };
    let (start, _) = field.char_indices().find(|&(start, letter)| {
        (letter.is_alphabetic() || "°℃℉%‰㎍㎥".contains(letter)) && !is_exponent(start)
    })?;
    let number = trimmed(&field[..start]);
    let unit = &field[start..];
    let is_unit = unit.chars().count() <= MAX_LEN
        && !unit.contains([' ', ',', ';', '-', ':'])
        && unit.matches(|letter: char| letter.is_ascii_digit()).count() <= 1;
    (is_unit && Decimal::Unknown.read(number).is_number()).then_some((number, unit))
}

/// How the values have been written so far, in what no single one can get wrong.
#[derive(Default)]
pub struct Usage {
    /// The first value with a decimal point and the first with a comma, where the first rows showed neither.
    marks: [Option<(u64, String)>; 2],
    /// The first two currencies, each with its first line.
    currencies: Vec<(u64, String)>,
}

impl Usage {
    fn see_currency(&mut self, sign: &str, line: u64) {
        if self.currencies.len() < 2
            && self
                .currencies
                .first()
                .is_none_or(|(_, first)| first != sign)
        {
            self.currencies.push((line, sign.into()));
        }
    }

    pub fn count_lines_after(&mut self, lines: u64) {
        self.marks
            .iter_mut()
            .flatten()
            .chain(&mut self.currencies)
            .for_each(|(line, _)| *line += lines);
    }

    #[inline]
    fn see_mark(&mut self, field: &str, line: u64) {
        // The last mark is the decimal one.
        if let Some(mark) = field.bytes().rfind(|&byte| byte == b'.' || byte == b',') {
            let (seen, decimal) = if mark == b'.' {
                (&mut self.marks[0], Decimal::Point)
            } else {
                (&mut self.marks[1], Decimal::Comma)
            };
            if seen.is_none() && decimal.read(field).is_number() {
                *seen = Some((line, field.into()));
            }
        }
    }

    /// Takes in those of a later block, and fails if two currencies or both marks have then been seen.
    pub fn join(&mut self, later: Self) -> Result<()> {
        later
            .currencies
            .iter()
            .for_each(|(line, sign)| self.see_currency(sign, *line));
        if let [(_, first), (line, second)] = &self.currencies[..] {
            let message = message!(
                "this value is in {second}, but earlier ones are in {first}; convert them to one unit",
                second,
                first
            );
            return Err(Error::input(message).at(*line));
        }
        for (own, later) in self.marks.iter_mut().zip(later.marks) {
            *own = own.take().or(later);
        }
        let [Some(point), Some(comma)] = &self.marks else {
            return Ok(());
        };
        let (first, early) = point.min(comma);
        let (line, late) = point.max(comma);
        let message = message!(
            "{late} has another decimal mark than {early} on line {first}; give `--decimal .` or `--decimal ,`",
            first,
            late = quoted(late),
            early = quoted(early)
        );
        Err(Error::input(message).at(*line))
    }
}
