//! Named regions of a heatmap.

use super::listing::is_address;
use super::text::{Charset, Delimiter, Dialect, Text, unzipped};
use super::{IndexRange, Stretch};
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::spelling::quoted;
use std::io::Read;

/// A range of a heatmap's indices, to outline and name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub(crate) range: IndexRange,
    pub(crate) label: String,
    pub(crate) sublabel: String,
}

impl Region {
    /// A region with one label.
    pub fn new(range: IndexRange, label: impl Into<String>) -> Self {
        Self {
            range,
            label: label.into(),
            sublabel: String::new(),
        }
    }

    /// A smaller line under the label. The word `prefix` shows the range.
    #[must_use]
    pub fn sublabel(self, sublabel: impl Into<String>) -> Self {
        Self {
            sublabel: sublabel.into(),
            ..self
        }
    }
}

pub(super) fn read(reader: impl Read, charset: Charset) -> Result<Vec<Region>> {
    /// Labels are held in memory anyway, and the first that is not ASCII may come late.
    const SAMPLE: u64 = 1 << 24;
    let mut regions = Vec::new();
    Text::judged_by(unzipped(reader)?, charset, SAMPLE)?.read(|records| {
        while let Some(line) = records.upcoming() {
            // A range holds no separator, so the first one is the line's.
            let delimiter = line
                .trim_start()
                .bytes()
                .find(|byte| b",;|\t".contains(byte))
                .unwrap_or(b',');
            records.dialect = Dialect::of(Delimiter::Byte(delimiter));
            if !records.advance()? {
                break;
            }
            // Tabs are doubled to line columns up.
            let fields: Vec<&str> = records
                .fields
                .iter()
                .copied()
                .filter(|field| !field.is_empty() || delimiter != b'\t')
                .collect();
            regions.extend(
                region(&fields, regions.is_empty()).map_err(|error| error.at(records.line))?,
            );
        }
        Ok(())
    })?;
    if regions.is_empty() {
        Err(Error::input(message!(
            "there are no labels; give a range and a name on each line"
        )))
    } else {
        Ok(regions)
    }
}

/// The region that a line names. It is `None` for a blank line and, above the first region, for a title or a header.
fn region(fields: &[&str], may_be_title: bool) -> Result<Option<Region>> {
    let Some(&first) = fields.iter().find(|field| !field.is_empty()) else {
        return Ok(None);
    };
    let is_name = first.parse::<IndexRange>().is_err() || fields[0].is_empty();
    if (is_name && fields[1..].iter().any(|field| is_a_range(field)))
        || (is_address(&text_of(fields, 1)) && !first.contains(['/', '-']))
    {
        return Err(Error::input(message!(
            "the range seems to lie in a later column; the order is the range, as CIDR or FIRST-LAST, and then its label"
        )));
    } else if is_a_time(first) && is_a_time(&text_of(fields, 1)) && !text_of(fields, 2).is_empty() {
        return Err(Error::input(message!(
            "two columns hold times; join them as FIRST..LAST, and put the label second"
        )));
    } else if may_be_title
        && is_name
        && !first.starts_with(char::is_numeric)
        && first.matches('.').count() < 3
        && !is_address(first)
    {
        return Ok(None);
    } else if text_of(fields, 1).is_empty() {
        return Err(Error::input(message!(
            "{first} has no label; put a tab or a comma between the range and its name",
            first = quoted(first)
        )));
    }
    Ok(Some(
        Region::new(fields[0].parse()?, text_of(fields, 1)).sublabel(text_of(fields, 2)),
    ))
}

/// A field with its quotes undoubled and its `\n` as line breaks, or nothing if the line is too short.
fn text_of(fields: &[&str], column: usize) -> String {
    let field = fields.get(column).unwrap_or(&"");
    field.replace("\"\"", "\"").replace("\\n", "\n")
}

/// A bare number could be a label, so a range must have a mark in it.
fn is_a_range(field: &str) -> bool {
    field.contains(['/', '-', '.', '–']) && field.parse::<IndexRange>().is_ok()
}

fn is_a_time(field: &str) -> bool {
    matches!(field.parse(), Ok(IndexRange(Stretch::Times(_))))
}
