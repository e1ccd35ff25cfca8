//! The rows of a list or a log: the first address on each line, and the number after one that starts its line.

use super::batch::{Batch, End, key_of_index};
use super::skipped::Reason;
use crate::data::listing::{self, Found};
use crate::data::text::{Reading, Records, Spelling, Usage, split_unit};
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::spelling::quoted;

pub fn read(
    records: &mut Records,
    spelling: &Spelling,
    takes_integers: bool,
    batch: &mut Batch,
) -> Result<()> {
    batch.remarks.addresses.reserve(records.rest().len() / 12);
    loop {
        listing::lone_addresses(records, &mut batch.remarks.addresses);
        let Some(text) = records.upcoming() else {
            return Ok(());
        };
        records.skip_line(text.len());
        read_line(text, records.line, spelling, takes_integers, batch)
            .map_err(|error| error.at(records.line))?;
    }
}

fn read_line(
    text: &str,
    line: u64,
    spelling: &Spelling,
    takes_integers: bool,
    batch: &mut Batch,
) -> Result<()> {
    let remarks = &mut batch.remarks;
    if listing::is_remark(text) {
        remarks.skipped.add_many(Reason::Comment, 1);
        return Ok(());
    }
    let (range, value) = match listing::find(&listing::tidy(text), takes_integers)? {
        Found::AtStart(range, rest) => (
            range,
            value_of(
                listing::next_field(rest)?,
                spelling,
                line,
                &mut remarks.usage,
            )?,
        ),
        Found::Later(range) => (range, 1.0),
        found => {
            if text.contains(char::is_alphanumeric) {
                remarks.skipped.add(
                    if found == Found::Ipv6 {
                        Reason::Ipv6
                    } else {
                        Reason::NoAddress
                    },
                    line,
                    text,
                );
            }
            return Ok(());
        }
    };
    batch.keys.push(key_of_index(range.first));
    batch.ends.push(End {
        key: key_of_index(range.last),
        offset: 0,
    });
    batch.values.push(value);
    Ok(())
}

/// The number in the field after an address, or 1 if that holds a word.
fn value_of(field: &str, spelling: &Spelling, line: u64, usage: &mut Usage) -> Result<f64> {
    if field.is_empty() || field == "-" {
        return Ok(1.0);
    }
    if spelling.decimal.read(field) != Reading::Text
        || spelling.missing.matches(field, spelling.decimal)
    {
        return spelling.value(field, line, usage);
    }
    if field.starts_with(['<', '>', '~']) && spelling.decimal.read(&field[1..]).is_number()
        || split_unit(field).is_some()
    {
        return Err(Error::input(message!(
            "{field} is not a number; correct it, or give --index-column",
            field = quoted(field)
        )));
    }
    Ok(1.0)
}
