//! A table's rows, as indices and values.

use super::block::{Giveaways, Rows};
use super::doubts::Twins;
use super::index::TimeIndex;
use super::plain::{self, Plain};
use super::roles::{Roles, Values};
use super::sample::{is_word, reading};
use super::span;
use super::times::TimeColumn;
use crate::data::asides::Aside;
use crate::data::bins::Totals;
use crate::data::range::index;
use crate::data::text::{Decimal, Dialect, Reading, Records, SameDay, Spelling};
use crate::data::{Indices, listing};
use crate::error::{Error, Result};
use crate::spelling::{counted, quoted};
use memchr::memchr_iter;

/// How a row's place is told.
pub enum Placing {
    /// With times that only label the rows.
    Position(Option<TimeColumn>),
    /// By a number or an address.
    Index,
    Time(Box<TimeIndex>),
}

pub struct RowReader {
    pub roles: Roles,
    pub placing: Placing,
    pub spelling: Spelling,
    /// How many fields a row has at most, and at least.
    pub width: usize,
    pub needed: usize,
    /// Whether a row of another width is a log's torn line, and no error.
    pub may_be_torn: bool,
    /// Whether a blank line, and a line of empty cells, is a missing value.
    pub blank_is_missing: [bool; 2],
    pub giveaways: Giveaways,
    /// Between spaces, the column of the values' unit, with that unit.
    pub unit: Option<(usize, String)>,
    pub twins: Twins,
}

impl RowReader {
    pub fn read(&self, records: &mut Records) -> Rows {
        let (block, mut rows) = (records.rest(), Rows::default());
        // Growing by doubling would copy them several times.
        let expected = 16 + memchr_iter(b'\n', &block.as_bytes()[..block.len() / 16]).count() * 18;
        rows.values.reserve(expected);
        match self.placing {
            Placing::Position(None) => {}
            Placing::Position(Some(_)) => rows.times.reserve(expected),
            Placing::Index => rows.ranges.reserve(expected),
            Placing::Time(_) => {
                (rows.ranges, rows.times) = (Vec::with_capacity(expected), Vec::with_capacity(expected))
            }
        }
        rows.failure = self.read_into(records, &mut rows).err();
        *rows.asides.of(Aside::Comment) = records.comments;
        if let Placing::Position(_) = self.placing {
            rows.totals = Totals::of(&rows.values);
        }
        rows
    }

    fn read_into(&self, records: &mut Records, rows: &mut Rows) -> Result<()> {
        let (block, mut ends) = (records.rest(), vec![0; self.width]);
        let mut plain = match (self.roles.values, &self.placing) {
            (Values::Column(column), Placing::Position(times)) if self.needed <= self.width => {
                let times = times.as_ref().map(|times| times.columns.clone());
                Some(Plain::new(&self.spelling, self.width, column, times, self.giveaways))
            }
            (Values::Column(column), Placing::Time(index))
                if self.needed <= self.width && index.times.last.is_none() =>
            {
                Some(Plain::new(
                    &self.spelling,
                    self.width,
                    column,
                    Some(index.times.columns.clone()),
                    Giveaways::default(),
                ))
            }
            _ => None,
        };
        loop {
            if let Some(plain) = plain.as_mut().filter(|_| rows.blanks == 0) {
                let first_line = records.lines() + 1;
                let outcome = plain::read(plain, records, block, rows);
                if let Placing::Time(index) = &self.placing {
                    self.place_plain(index, first_line, (block, records.dialect), rows)?;
                }
                outcome?;
            }
            if !records.advance_plainly(&mut ends) && !records.advance()? {
                return Ok(());
            }
            self.row(records, block, rows).map_err(|error| error.at(records.line))?;
        }
    }

    /// Places the values that were read with the texts of their times, which are those of consecutive lines.
    fn place_plain(
        &self,
        index: &TimeIndex,
        first_line: u64,
        (block, dialect): (&str, Dialect),
        rows: &mut Rows,
    ) -> Result<()> {
        let (Rows { values, ranges, times, seen, totals, .. }, mut day) = (rows, SameDay::default());
        let values = &mut values[ranges.len()..];
        // After a value that cannot be read, the rest have only times.
        for ((text, line), value) in times.drain(..).zip(first_line..).zip(values.iter_mut().map(Some).chain([None])) {
            let (start, text) = (text.start as usize, &block[text.start as usize..text.end as usize]);
            let time = match day.read(text).filter(|_| index.is_settled()) {
                Some(time) => time,
                None => day.keep(text, index.read(text, line, seen).map_err(|error| error.at(line))?),
            };
            let Some(value) = value else { break };
            // One by one, as for other lines, so that quotes do not change how the sum rounds.
            totals.add(*value, 1);
            ranges.push(Indices::only(index.place(time, seen)));
            if self.twins.may_have(time) && seen.twin.is_none() && !value.is_nan() {
                let mut row = Records::new(&block[block[..start].rfind('\n').map_or(0, |end| end + 1)..], dialect);
                row.advance()?;
                seen.twin = self.twins.differing(time, &row.fields).map(|column| (line, column));
            }
            if !index.meets(time, time) {
                *value = f64::NAN;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn row(&self, records: &Records, block: &str, rows: &mut Rows) -> Result<()> {
        let fields = &records.fields[..];
        // pandas writes a lone missing value as "", to tell it from a blank line.
        let last =
            fields.iter().rposition(|field| !field.is_empty()).or((records.is_quoted && self.width == 1).then_some(0));
        let Some(last) = last else {
            let is_missing = self.blank_is_missing[usize::from(fields.len() > 1)];
            rows.blanks += u64::from(is_missing);
            *rows.asides.of(Aside::Empty) += u64::from(!is_missing && fields.len() > 1);
            return Ok(());
        };
        if rows.blanks > 0 {
            rows.values.extend(std::iter::repeat_n(f64::NAN, std::mem::take(&mut rows.blanks) as usize));
        }
        if self.roles.values != Values::OneRow && (last >= self.width || fields.len() < self.needed) {
            return self.torn(records, rows);
        }
        let Placing::Position(times) = &self.placing else { return self.place(records, rows) };
        rows.check_for_a_summary(self.giveaways, |column| fields.get(column).copied(), records.line)?;
        if let Some(times) = times {
            rows.push_time(span::text(&times.columns, records.start, fields).unwrap_or(&block[..0]), block);
        }
        for part in 0..if self.roles.values == Values::OneRow { last + 1 } else { self.roles.values.len() } {
            let value = self.value(records, part, rows)?;
            rows.values.push(value);
        }
        Ok(())
    }

    /// A row with too many fields or too few. Where it has its own place, it moves no other.
    #[cold]
    fn torn(&self, records: &Records, rows: &mut Rows) -> Result<()> {
        let (len, width) = (records.fields.len(), self.width.max(self.needed));
        let fault = format!("{} where the table has {width}", counted(len as u64, "field"));
        if !self.may_be_torn {
            return Err(Error::input(format!("found {fault}; fix the line, or give --delimiter")));
        }
        // With a field missing, there is no telling which holds the value.
        let is_counted = self.roles.values == Values::Ones;
        let has_enough = len >= self.needed || (is_counted && self.roles.in_use().all(|column| column < len));
        let fails = rows.seen.fails;
        if !has_enough || self.place(records, rows).is_err() {
            rows.seen.fails = fails;
            *rows.asides.of(Aside::Cut) += 1;
        }
        if !(is_counted && self.roles.is_addresses) {
            rows.odd
                .get_or_insert_with(|| (records.line, format!("has {fault}; if it was cut, some of its data is lost")));
        }
        Ok(())
    }

    /// One of the values of a row.
    #[inline(always)]
    fn value(&self, Records { fields, line, .. }: &Records, part: usize, rows: &mut Rows) -> Result<f64> {
        let field = match self.roles.values {
            Values::Ones => return Ok(1.0),
            Values::OneRow => fields[part],
            Values::Column(first) | Values::Across(first, _) => fields.get(first + part).copied().unwrap_or_default(),
        };
        if let Some((beside, unit)) = self.unit.as_ref().filter(|(beside, unit)| fields[*beside] != unit) {
            let spelling = Spelling { unit: unit.clone(), ..self.spelling.clone() };
            return Err(spelling.other_unit(&format!("{field} {}", fields[*beside])));
        }
        self.spelling.value(field, *line, &mut rows.usage)
    }

    #[inline(always)]
    fn place(&self, records: &Records, rows: &mut Rows) -> Result<()> {
        if let Placing::Time(index) = &self.placing {
            return self.place_by_time(index, records, rows);
        }
        let Some(mut range) = self.indices(records.fields[self.roles.index.unwrap_or(0)])? else {
            *rows.asides.of(Aside::Unaddressed) += 1;
            return Ok(());
        };
        if let Some(last) = self.roles.last {
            range = self.until(range.first, self.indices(records.fields[last])?.unwrap_or(range).last, records)?;
        }
        let Values::Across(first, end) = self.roles.values else {
            let value = self.value(records, 0, rows)?;
            if self.roles.is_addresses {
                rows.put_addresses(range, value)
            } else {
                rows.put(range, value, true)
            }
            return Ok(());
        };
        for part in 0..end - first {
            let index = u64::try_from(u128::from(range.first) * (end - first) as u128 + part as u128);
            let value = self.value(records, part, rows)?;
            rows.put(
                Indices::only(index.map_err(|_| not_an_index(records.fields[self.roles.index.unwrap_or(0)]))?),
                value,
                true,
            );
        }
        Ok(())
    }

    #[inline(always)]
    fn place_by_time(&self, index: &TimeIndex, records: &Records, rows: &mut Rows) -> Result<()> {
        let Records { fields, line, start, .. } = records;
        let text = |columns| span::text(columns, start, fields).unwrap_or("");
        let first = index.read(text(&index.times.columns), *line, &mut rows.seen)?;
        let last = index.times.last.as_ref().map(|last| index.read(text(last), *line, &mut rows.seen)).transpose()?;
        let (count, step) = index.parts;
        for part in 0..count {
            let time = if part == 0 { first } else { step.after(first, part as i64).unwrap_or(first) };
            let value = self.value(records, part, rows)?;
            let mut range = Indices::only(index.place(time, &mut rows.seen));
            if let Some(last) = last {
                range = self.until(range.first, index.place(last, &mut rows.seen), records)?;
            }
            rows.put(range, value, index.meets(time, last.unwrap_or(time)));
            if self.twins.may_have(time) && rows.seen.twin.is_none() && !value.is_nan() {
                rows.seen.twin = self.twins.differing(time, fields).map(|column| (*line, column));
            }
        }
        Ok(())
    }

    fn until(&self, first: u64, last: u64, Records { fields, .. }: &Records) -> Result<Indices> {
        if last.checked_sub(first).is_some_and(|more| more < 1 << 63) {
            return Ok(Indices { first, last });
        }
        let [from, to] = [self.roles.index, self.roles.last].map(|column| quoted(fields[column.unwrap_or(0)]));
        Err(Error::input(format!(
            "the range from {from} to {to} runs backwards, or is past the limit of 2^63; check --last-column"
        )))
    }

    /// `None` for a field with no IPv4 address.
    #[inline(always)]
    fn indices(&self, field: &str) -> Result<Option<Indices>> {
        if self.roles.is_addresses {
            let has_none = || is_word(field) || reading(field) == Reading::Missing;
            return listing::of_field(field).or_else(|error| if has_none() { Ok(None) } else { Err(error) });
        }
        // Beside decimal commas, a point separates thousands.
        let number = match self.spelling.decimal == Decimal::Comma && field.contains(['.', ',']) {
            true => Decimal::Comma.value(field).ok().and_then(|number| index(&number.to_string())),
            false => index(field),
        };
        number.map(|only| Some(Indices::only(only))).ok_or_else(|| not_an_index(field))
    }
}

#[cold]
fn not_an_index(field: &str) -> Error {
    Error::input(format!(
        "{} is not an index; use a whole number from 0, in decimal or 0x, or an address; for a time, give --time-format",
        quoted(field)
    ))
}
