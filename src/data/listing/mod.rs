//! Lists and logs: an IPv4 address, block or range on each line.

mod line;
mod quick;

pub use line::{is_address, of_field};

use super::bins::{Binned, Binner, Binning, Subject};
use super::range::octets;
use super::text::{
    Decimal, DecimalMarks, Delimiter, Dialect, Reading, Records, Spelling, Text, folded, is_comment, is_space, trimmed,
};
use super::{Indices, Source};
use crate::error::{Error, Note, Result};
use crate::spelling::{counted, quoted};
use line::Found;
use memchr::memchr;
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

#[derive(Default)]
struct Lines {
    /// Lone addresses, which are by far the commonest line.
    ones: Vec<u32>,
    ranges: Vec<(Indices, f64)>,
    marks: DecimalMarks,
    counts: Counts,
}

/// Of the lines that were skipped, and of those whose next field was no value.
#[derive(Clone, Copy, Default)]
struct Counts {
    ipv6: u64,
    bare: u64,
    comments: u64,
    valued: u64,
    unvalued: u64,
    paired: u64,
}

struct Reader {
    /// Where the next field is separated by semicolons, and where it is not.
    spellings: [Spelling; 2],
    /// Whether a bare integer is an address. Where lines have dotted ones further on, it is a count or a time.
    integers: bool,
}

pub fn read(text: Text, head: &str, source: &Source, binning: Binning) -> Result<Binned> {
    let spelling = |undecided| Spelling {
        decimal: source.given_decimal().unwrap_or(undecided),
        missing: source.missing.clone(),
        unit: String::new(),
    };
    let has_later = sample(head).any(|line| matches!(line::find(&tidy(line), false), Ok(Found::Later(_))));
    let reader = Reader {
        spellings: [Decimal::LikelyPoint, Decimal::Unknown].map(spelling),
        integers: source.input_format.is_some() && !has_later,
    };
    let (mut bins, mut marks, mut all) =
        (Binner::new(binning, Subject::Addresses)?, DecimalMarks::default(), Counts::default());
    let encoding = text.in_encoding();
    let take = |Lines { ones, ranges, marks: more, counts }, _: &str, lines| {
        all = all.plus(counts);
        bins.add_ones(&ones);
        for (range, value) in ranges {
            bins.totals.add(value, range.last - range.first + 1);
            bins.place_range(range, value);
        }
        marks.join(more, lines)
    };
    text.parse(Dialect::LINES, |records| reader.read(records), take)?;
    if bins.totals.count + bins.totals.missing == 0 && all.ipv6 + all.bare > 0 {
        let only = if all.ipv6 > 0 {
            counted(all.ipv6, "IPv6 line")
        } else {
            format!("{} without any", counted(all.bare, "line"))
        };
        return Err(Error::input(format!("the input has no IPv4 addresses, only {only}")));
    }
    let mut binned = bins.finish()?;
    binned.origin = format!("as IPv4{}{encoding}", if all.valued > 0 { value_column(head) } else { String::new() });
    binned.notes.extend(all.notes().chain(crowding(head)));
    Ok(binned)
}

/// A list that was saved on one line, as JSON often is, would pass for its first entry.
fn crowding(head: &str) -> Option<Note> {
    let most = sample(head).filter(|line| line::before_a_logged_time(line).is_none()).map(line::count).max()?;
    (most > sample(head).count().max(2)).then(|| {
        Note::warning(format!("a line holds {most} addresses, and only its first is used; put one on each line"))
    })
}

/// For the note: the column after the addresses, and the others that hold numbers.
fn value_column(head: &str) -> String {
    let lines: Vec<&str> = sample(head).collect();
    let first =
        lines.iter().position(|line| matches!(line::find(&tidy(line), false), Ok(Found::AtStart(..)))).unwrap_or(0);
    let delimiter = lines.get(first).and_then(|line| line.bytes().find(|byte| b",;|\t".contains(byte)));
    let [names, fields] = [first.wrapping_sub(1), first].map(|line| {
        let mut records = Records::new(
            lines.get(line).unwrap_or(&""),
            Dialect::of(delimiter.map_or(Delimiter::Spaces, Delimiter::Byte)),
        );
        if records.advance().unwrap_or(false) { records.fields } else { Vec::new() }
    });
    let describe = |column: usize| {
        let name = names.get(column).filter(|_| names.len() == fields.len());
        format!("{}{}", column + 1, name.map(|name| format!(" {}", quoted(name))).unwrap_or_default())
    };
    let others: Vec<String> = (2..fields.len())
        .filter(|&column| Decimal::Unknown.read(fields[column]).is_number())
        .take(20)
        .map(describe)
        .collect();
    let others = if others.is_empty() { String::new() } else { format!(" and not from {}", others.join(", ")) };
    format!(
        ", with values from column {}{others} (--value-column chooses another, and --aggregate count none)",
        describe(1)
    )
}

impl Counts {
    fn plus(self, more: Self) -> Self {
        Self {
            ipv6: self.ipv6 + more.ipv6,
            bare: self.bare + more.bare,
            comments: self.comments + more.comments,
            valued: self.valued + more.valued,
            unvalued: self.unvalued + more.unvalued,
            paired: self.paired + more.paired,
        }
    }

    fn notes(self) -> impl Iterator<Item = Note> {
        let [bare, unvalued, paired] = [self.bare, self.unvalued, self.paired].map(|count| counted(count, "line"));
        let notes = [
            (self.ipv6, Note::new(format!("skipped {}", counted(self.ipv6, "IPv6 line")))),
            (self.bare, Note::new(format!("skipped {bare} with no address"))),
            (self.comments, Note::new(format!("skipped {}", counted(self.comments, "comment line")))),
            (
                self.unvalued,
                Note::new(format!(
                    "took the value as 1 on {unvalued} where the field after the address is not a number"
                )),
            ),
            (
                self.paired,
                Note::warning(format!(
                    "took only the first of two addresses on {paired}; if they are ranges, give --last-column 2"
                )),
            ),
        ];
        notes.into_iter().filter(|&(count, _)| count > 0).map(|(_, note)| note)
    }
}

impl Reader {
    fn read(&self, records: &mut Records) -> Result<Lines> {
        let mut lines = Lines { ones: Vec::with_capacity(records.rest().len() / 12), ..Lines::default() };
        loop {
            let rest = records.rest().as_bytes();
            if let Some((address, len)) = rest.first_chunk().and_then(quick::leading_address) {
                let more = match rest[len..] {
                    [b'\n', ..] => Some(0),
                    [b'\r', b'\n', ..] => Some(1),
                    [b' ', b'-', b' ', b'-', b' ', ..] => memchr(b'\n', &rest[len..]),
                    _ => None,
                };
                if let Some(more) = more {
                    lines.ones.push(address);
                    records.skip_line(len + more);
                    continue;
                }
            }
            records.dialect = Dialect::LINES;
            let Some(line) = records.upcoming() else { break };
            let number = records.lines() + 1;
            if !self.line(records, line, &mut lines).map_err(|error| error.at(number))? {
                break;
            }
        }
        lines.counts.comments += records.comments;
        Ok(lines)
    }

    /// Reads the upcoming line, and tells whether its record was whole.
    fn line(&self, records: &mut Records, line: &str, lines: &mut Lines) -> Result<bool> {
        let (tidied, number) = (tidy(line), records.lines() + 1);
        let found = if is_remark(line) { Found::Nothing } else { line::find(&tidied, self.integers)? };
        let rest = match found {
            Found::AtStart(_, rest) => rest
                .strip_prefix(['"', '\''])
                .unwrap_or(rest)
                .trim_start_matches(|letter| letter != '\t' && is_space(letter)),
            _ => "",
        };
        let delimiter = rest.bytes().next().filter(|byte| b",;|\t".contains(byte));
        // In a table, a quoted field may go on over the next lines.
        records.dialect = Dialect::of(delimiter.map_or(Delimiter::NONE, Delimiter::Byte));
        let may_go_on = delimiter.is_some() && line.bytes().filter(|&byte| byte == b'"').count() % 2 == 1;
        if !may_go_on {
            records.skip_line(line.len());
        } else if !records.advance()? {
            return Ok(false);
        }
        let (range, value) = match found {
            Found::AtStart(range, _) => (range, self.value(rest, delimiter, number, lines)?),
            Found::Later(range) => (range, 1.0),
            Found::Ipv6 | Found::Nothing => {
                let counts = &mut lines.counts;
                let count = if found == Found::Ipv6 {
                    &mut counts.ipv6
                } else if is_remark(line) {
                    &mut counts.comments
                } else {
                    &mut counts.bare
                };
                *count += u64::from(line.contains(char::is_alphanumeric));
                return Ok(true);
            }
        };
        if range.first == range.last && value == 1.0 {
            lines.ones.push(range.first as u32)
        } else {
            lines.ranges.push((range, value))
        }
        Ok(true)
    }

    /// The number in the first field of what follows an address, or 1.
    fn value(&self, rest: &str, delimiter: Option<u8>, line: u64, lines: &mut Lines) -> Result<f64> {
        let dialect = Dialect::of(delimiter.map_or(Delimiter::Spaces, Delimiter::Byte));
        let mut fields = Records::new(&rest[usize::from(delimiter.is_some())..], dialect);
        // Only the first field matters, so a later one may well be unfinished.
        let _ = fields.advance();
        let (field, spelling) =
            (fields.fields.first().copied().unwrap_or_default(), &self.spellings[usize::from(delimiter == Some(b';'))]);
        let counts = &mut lines.counts;
        match (field, octets(field.as_bytes())) {
            (_, Some((0xff00_0000.., 4, _))) if delimiter.is_none() || !field.ends_with(".255.255.255") => {
                return Err(line::mask(field));
            }
            (_, Some((_, 4, _))) if is_address(field) => counts.paired += 1,
            ("-", _) => {}
            ("", _) => counts.unvalued += u64::from(delimiter.is_some()),
            _ if spelling.decimal.read(field) == Reading::Text
                && !spelling.missing.matches(field, spelling.decimal) =>
            {
                counts.unvalued += 1
            }
            _ => {
                counts.valued += 1;
                return spelling.value(field, line, &mut lines.marks);
            }
        }
        Ok(1.0)
    }
}
