//! Tables: one column of values, and perhaps one of indices.

mod columns;
mod delimiter;
mod sample;

use super::Source;
use super::bins::{Binned, Binning, Bins, Subject, Totals};
use super::range::index;
use super::text::{Decimal, Delimiter, Records, Text};
use crate::error::{Error, Note, Result};
use crate::spelling::{counted, quoted};

/// All that was guessed from the first lines.
struct Table {
    delimiter: Delimiter,
    hash_is_text: bool,
    decimal: Decimal,
    /// Lines before the data.
    preamble: u64,
    width: usize,
    /// `None` if the table is one row of values.
    value: Option<usize>,
    index: Option<usize>,
    /// A column of times or row numbers, in which a word such as `Total` gives away a row that is not data.
    key: Option<usize>,
    /// Whether a blank line, and a line of empty cells, is a missing value.
    blank_is_missing: [bool; 2],
    subject: Subject,
    /// Where the values come from, for the note.
    origin: String,
}

#[derive(Default)]
struct Rows {
    values: Vec<f64>,
    indices: Vec<u64>,
    /// Missing values at the end that count only if a value follows.
    blanks: u64,
    comments: u64,
}

pub fn read(mut text: Text, source: &Source, binning: Binning) -> Result<(Binned, String)> {
    let (head, is_all) = text.head(true)?;
    let table = columns::choose(&sample::Sample::new(&head, source)?, is_all, source)?;
    drop(head);
    let (mut bins, mut next, mut blanks, mut comments) = (Bins::new(binning, table.subject)?, 0, 0, 0u64);
    let take = |(rows, totals): (Rows, Totals)| {
        bins.totals.join(totals);
        comments += rows.comments;
        if table.index.is_some() {
            rows.indices.into_iter().zip(rows.values).for_each(|(index, value)| bins.place(index, value));
            return Ok(());
        }
        if !rows.values.is_empty() {
            bins.totals.add(f64::NAN, blanks);
            next += std::mem::take(&mut blanks);
        }
        bins.place_run(next, &rows.values);
        (next, blanks) = (next + rows.values.len() as u64, blanks + rows.blanks);
        Ok(())
    };
    text.parse(true, |block, is_first| table.parse(block, is_first), take)?;
    let mut binned = bins.finish()?;
    binned.notes.extend(
        (comments > 0).then(|| Note::new(format!("passed over {} among the rows", counted(comments, "comment line")))),
    );
    binned.has_repeats = table.index.is_some();
    Ok((binned, table.origin))
}

impl Table {
    fn parse(&self, block: &str, is_first: bool) -> Result<(Rows, Totals)> {
        let (mut records, mut rows) = (Records::new(block, self.delimiter), Rows::default());
        records.hash_is_text = self.hash_is_text;
        records.skip_lines(if is_first { self.preamble } else { 0 });
        while records.advance()? {
            self.row(&records.fields, records.is_quoted, &mut rows).map_err(|error| error.at(records.line))?;
        }
        rows.comments = records.comments;
        let totals = Totals::of(&rows.values);
        Ok((rows, totals))
    }

    #[inline]
    fn row(&self, fields: &[&str], is_quoted: bool, rows: &mut Rows) -> Result<()> {
        // pandas writes a lone missing value as "", to tell it from a blank line.
        let Some(last) =
            fields.iter().rposition(|field| !field.is_empty()).or((is_quoted && self.width == 1).then_some(0))
        else {
            rows.blanks += u64::from(self.blank_is_missing[usize::from(fields.len() > 1)]);
            return Ok(());
        };
        if rows.blanks > 0 {
            rows.values.extend(std::iter::repeat_n(f64::NAN, std::mem::take(&mut rows.blanks) as usize));
        }
        let Some(value) = self.value else {
            return fields[..=last]
                .iter()
                .try_for_each(|field| self.decimal.value(field).map(|value| rows.values.push(value)));
        };
        // Spaces leave no trace of an empty cell, so there the columns cannot be told unless all are filled.
        let needed =
            if self.delimiter == Delimiter::Spaces { self.width } else { value.max(self.index.unwrap_or(0)) + 1 };
        if last >= self.width || fields.len() < needed {
            let (found, width) = (counted(fields.len() as u64, "field"), self.width);
            return Err(Error::input(format!(
                "found {found} where the table has {width}; mend the line, or give --delimiter"
            )));
        }
        if let Some(word) = self.key.and_then(|key| fields.get(key)).filter(|field| sample::is_word(field)) {
            return Err(Error::input(format!(
                "{} stands where the other rows have a number or a time; remove the line if it is not data",
                quoted(word)
            )));
        }
        if let Some(field) = self.index.map(|column| fields[column]) {
            let last = if self.subject == Subject::Addresses { u32::MAX.into() } else { u64::MAX };
            let wrong = || {
                Error::input(format!(
                    "{} is not an index; use a whole number in 0..={last}, in decimal or 0x, or an address",
                    quoted(field)
                ))
            };
            // Beside decimal commas, a point parts thousands.
            let is_grouped =
                self.decimal == Decimal::Comma && self.subject == Subject::Values && field.contains(['.', ',']);
            let index = if is_grouped {
                self.decimal.value(field).ok().and_then(|number| index(&number.to_string()))
            } else {
                index(field)
            };
            rows.indices.push(index.filter(|&index| index <= last).ok_or_else(wrong)?);
        }
        rows.values.push(self.decimal.value(fields[value])?);
        Ok(())
    }
}
