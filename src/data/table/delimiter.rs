//! The guess at what parts a table's columns.

use super::sample::{is_word, reading, rows};
use crate::data::Source;
use crate::data::text::{Delimiter, Reading, integer};
use crate::error::{Error, Result};

pub fn guess(head: &str, source: &Source) -> Result<Delimiter> {
    let whole = rows(head, Delimiter::NONE).unwrap_or_default();
    let is_value = |field: &str| reading(field) != Reading::Text;
    let parts = |delimiter| {
        let rows = rows(head, delimiter).ok()?;
        let later = &rows[rows.len() / 2..];
        let values = later.iter().flat_map(|row| &row.fields).filter(|field| is_value(field)).count();
        let all_values = values == later.iter().map(|row| row.fields.len()).sum::<usize>();
        (later.iter().filter(|row| row.fields.len() > 1).count() * 2 >= later.len().max(1))
            .then_some((all_values, values > 0))
    };
    if let Some(delimiter) =
        b"\t;|".map(Delimiter::Byte).into_iter().find(|&delimiter| parts(delimiter).is_some_and(|(_, any)| any))
    {
        return Ok(delimiter);
    }
    let comma = Delimiter::Byte(b',');
    let delimiter = match (parts(comma), parts(Delimiter::Spaces)) {
        (Some((false, _)), Some((true, _))) | (None, Some((_, true))) => Delimiter::Spaces,
        (Some(_), _) => comma,
        _ => return Ok(Delimiter::NONE),
    };

    // Commas and spaces also stand inside numbers, so each line may be just one.
    let start = whole.iter().position(|row| is_value(row.get(0))).unwrap_or(whole.len());
    let (above, data) = whole.split_at(start);
    if data.is_empty()
        || !data.iter().all(|row| is_value(row.get(0)))
        || above.iter().any(|row| !is_word(row.get(0)) && row.get(0).starts_with(char::is_numeric))
    {
        return Ok(delimiter);
    }
    let split = rows(head, delimiter)?;
    let (header, split) = (split.get(start.wrapping_sub(1)), &split[start.min(split.len())..]);
    let is_ragged = split.windows(2).any(|pair| pair[0].fields.len() != pair[1].fields.len());
    let firsts: Vec<i128> = split.iter().filter_map(|row| integer(row.get(0))).collect();
    let runs_by = |step: i128| step > 0 && firsts.windows(2).all(|pair| pair[1].saturating_sub(pair[0]) == step);
    let counts_up = firsts.len() > 1 && runs_by(1);
    let is_grouped = data.iter().all(|row| matches!(reading(row.get(0)), Reading::Ambiguous(..)));
    let is_table = counts_up
        || data.len() == 1
        || (firsts.len() > 2 && !is_grouped && runs_by(firsts[1].saturating_sub(firsts[0])));
    let names_columns = source.value_column.is_some() || source.index_column.is_some();
    match header.map(|header| header.fields.len() == 1) {
        Some(false) => Ok(delimiter),
        _ if is_ragged || (source.given_decimal().is_some() && !names_columns && (delimiter == comma || !is_table)) => {
            Ok(Delimiter::NONE)
        }
        Some(true) if !counts_up => Ok(Delimiter::NONE),
        None if is_table || names_columns => Ok(delimiter),
        _ => Err(Error::input(
            "each line may be one number or several; give --decimal for one, or --delimiter for several",
        )
        .at(data[0].line)),
    }
}
