//! Lists and logs: an IPv4 address, block or range on each line.

mod line;
mod quick;

pub use line::{is_address, of_field};
pub use quick::lone_addresses;

use super::asides::{Aside, Asides};
use super::range::octets;
use super::text::{Decimal, Delimiter, Dialect, Reading, Records, Spelling, UNITS, Usage};
use super::text::{folded, is_comment, is_space, split_unit, trimmed};
use super::{Indices, Source};
use crate::error::{Note, Result};
use line::Found;
use std::borrow::Cow;

/// Enough lines to tell what a text is.
const SAMPLE: usize = 400;
const MONTHS: &str = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec ";

/// Where the first lines of a text have their addresses.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// At their starts, or after the times of a log.
    Listing,
    /// Further on, as a table may have them too.
    Later,
    Nowhere,
}

impl Shape {
    pub fn of(head: &str) -> Self {
        let lines = sample(head).map(|line| (tidy(line), line));
        let (mut starting, mut later, mut numeric, mut logged) = (0, 0, 0, 0);
        for (tidied, line) in lines {
            let starts_with_a_digit =
                trimmed(&tidied).trim_start_matches('"').starts_with(|first: char| first.is_ascii_digit());
            match line::find(&tidied, false) {
                Ok(Found::Later(_)) => later += 1,
                Ok(Found::Nothing | Found::Ipv6)
                    if !is_address(tidied.split([' ', ',', '\t', ';']).next().unwrap_or_default()) => {}
                Ok(Found::AtStart(..)) if !tidied.contains('.') => {}
                // A mistyped address, or a number with dots between its thousands.
                Err(_) if starting == 0 => {}
                _ if numeric == 0 && later == 0 => return Self::Listing,
                _ => starting += 1,
            }
            numeric += usize::from(starts_with_a_digit);
            let is_syslog = line.get(..4).is_some_and(|month| month.ends_with(' ') && MONTHS.contains(month))
                && line.get(9..10) == Some(":");
            logged += usize::from(is_syslog || line::before_a_logged_time(line).is_some());
        }
        match () {
            () if 2 * starting > numeric.max(1) || (later + starting > 0 && logged > 0) => Self::Listing,
            () if later + starting > 0 => Self::Later,
            () => Self::Nowhere,
        }
    }
}

fn sample(head: &str) -> impl Iterator<Item = &str> {
    let starts = head.lines().map(|line| &line[..line.floor_char_boundary(1 << 18)]);
    starts.filter(|line| !is_remark(line) && !trimmed(line).is_empty()).take(SAMPLE)
}

/// Block lists have comments that start with a semicolon too.
fn is_remark(line: &str) -> bool {
    is_comment(line) || line.starts_with(';')
}

fn tidy(line: &str) -> Cow<'_, str> {
    if line.is_ascii() { line.into() } else { folded(line).into() }
}

/// A list that was saved on one line, as JSON often is, would pass for its first entry.
pub fn crowding(head: &str) -> Option<Note> {
    let most = sample(head).filter(|line| line::before_a_logged_time(line).is_none()).map(line::count).max()?;
    (most > sample(head).count().max(2)).then(|| {
        Note::warning(format!("a line holds {most} addresses, and only its first is used; put one on each line"))
    })
}

/// Reads an address and its value, or counts the line as one that has none.
pub struct LineReader {
    /// Where the next field is separated by semicolons, and where it is not.
    spellings: [Spelling; 2],
    /// One that the values have, besides the usual ones.
    unit: String,
    /// Whether a bare integer is an address. Where lines have dotted ones further on, it is a count or a time.
    integers: bool,
}

type Entry = Result<Option<(Indices, f64)>>;
/// What is told of the lines at the end.
type Told<'a> = (&'a mut Usage, &'a mut Asides);

impl LineReader {
    pub fn new(head: &str, unit: &str, source: &Source) -> Self {
        let spelling = |undecided| Spelling {
            decimal: source.given_decimal().unwrap_or(undecided),
            missing: source.missing.clone(),
            unit: String::new(),
        };
        let has_later = sample(head).any(|line| matches!(line::find(&tidy(line), false), Ok(Found::Later(_))));
        let spellings = [Decimal::LikelyPoint, Decimal::Unknown].map(spelling);
        Self { spellings, unit: unit.into(), integers: source.input_format.is_some() && !has_later }
    }

    /// A table's record, which is only a line like any other unless its first field is an address.
    #[inline]
    pub fn record(&self, line: &str, fields: &[&str], delimiter: u8, number: u64, told: Told) -> Entry {
        match (fields, of_field(fields[0])) {
            ([first, next, ..], Ok(Some(range))) if self.integers || first.contains('.') => {
                Ok(Some((range, self.value([next, ""], Some(delimiter), number, told)?)))
            }
            _ => self.line(line, number, told),
        }
    }

    pub fn line(&self, line: &str, number: u64, (usage, asides): Told) -> Entry {
        let tidied = tidy(line);
        let aside = match if is_remark(line) { Found::Nothing } else { line::find(&tidied, self.integers)? } {
            Found::AtStart(range, rest) => {
                let rest = rest.strip_prefix(['"', '\'']).unwrap_or(rest);
                let rest = rest.trim_start_matches(|letter| letter != '\t' && is_space(letter));
                let delimiter = rest.bytes().next().filter(|byte| b",;|\t".contains(byte));
                let dialect =
                    Dialect { most_fields: 2, ..Dialect::of(delimiter.map_or(Delimiter::Spaces, Delimiter::Byte)) };
                let mut after = Records::new(&rest[usize::from(delimiter.is_some())..], dialect);
                // Only the first fields matter, so a later one may well be unfinished.
                let _ = after.advance();
                let fields = [0, 1].map(|field| after.fields.get(field).copied().unwrap_or_default());
                return Ok(Some((range, self.value(fields, delimiter, number, (usage, asides))?)));
            }
            Found::Later(range) => return Ok(Some((range, 1.0))),
            Found::Ipv6 => Aside::Ipv6,
            Found::Nothing if is_remark(line) => Aside::Comment,
            Found::Nothing => Aside::Bare,
        };
        *asides.of(aside) += u64::from(line.contains(char::is_alphanumeric));
        Ok(None)
    }

    /// The number in the field after an address, or 1. Between spaces, the next field may be its unit.
    fn value(&self, [field, next]: [&str; 2], delimiter: Option<u8>, line: u64, (usage, asides): Told) -> Result<f64> {
        let spelling = &self.spellings[usize::from(delimiter == Some(b';'))];
        let is_unit = |unit: &str| unit == self.unit || UNITS.iter().any(|usual| usual.eq_ignore_ascii_case(unit));
        match (field, octets(field.as_bytes())) {
            (_, Some((0xff00_0000.., 4, _))) if delimiter.is_none() || !field.ends_with(".255.255.255") => {
                return Err(line::mask(field));
            }
            (_, Some((_, 4, _))) if is_address(field) => *asides.of(Aside::Paired) += 1,
            ("-", _) => {}
            ("", _) => *asides.of(Aside::Unvalued) += u64::from(delimiter.is_some()),
            _ if spelling.decimal.read(field) != Reading::Text || spelling.missing.matches(field, spelling.decimal) => {
                if delimiter.is_none() && !next.is_empty() && is_unit(next) {
                    usage.see_unit(next);
                }
                return spelling.value(field, line, usage);
            }
            _ if let Some((number, unit)) = split_unit(field).filter(|(_, unit)| is_unit(unit)) => {
                usage.see_unit(unit);
                return spelling.value(number, line, usage);
            }
            _ => *asides.of(Aside::Unvalued) += 1,
        }
        Ok(1.0)
    }
}
