//! Named regions of a heatmap.

use super::IndexRange;
use super::text::{Delimiter, Records, Text, unzipped};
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
        Self { range, label: label.into(), sublabel: String::new() }
    }

    /// A smaller line under the label. The word `prefix` shows the range.
    #[must_use]
    pub fn sublabel(self, sublabel: impl Into<String>) -> Self {
        Self { sublabel: sublabel.into(), ..self }
    }
}

/// Reads a range, a label and an optional sublabel on each line, parted by tabs if it has any and else by commas.
pub fn read_regions(reader: impl Read) -> Result<Vec<Region>> {
    let mut regions = Vec::new();
    Text::new(unzipped(reader)?, None, &[])?.parse(true, parse, |more| {
        regions.extend(more);
        Ok(())
    })?;
    if regions.is_empty() {
        Err(Error::input("there are no labels; give a range and a name on each line"))
    } else {
        Ok(regions)
    }
}

fn parse(block: &str, is_first: bool) -> Result<Vec<Region>> {
    let (mut records, mut regions) = (Records::new(block, Delimiter::NONE), Vec::new());
    loop {
        let line = records.upcoming();
        // A range holds no separator, so the first one is the line's.
        let first = line.bytes().find(|byte| b",;|".contains(byte));
        records.delimiter =
            Delimiter::Byte(if line.trim().split('"').step_by(2).any(|unquoted| unquoted.contains('\t')) {
                b'\t'
            } else {
                first.unwrap_or(b',')
            });
        if !records.advance()? {
            return Ok(regions);
        }
        let fields: Vec<&str> = records
            .fields
            .iter()
            .copied()
            .filter(|field| !field.is_empty() || records.delimiter != Delimiter::Byte(b'\t'))
            .collect();
        let text = |column: usize| fields.get(column).map_or(String::new(), |field| field.replace("\"\"", "\""));
        let Some(range) = fields.iter().find(|field| !field.is_empty()) else { continue };
        if is_first && regions.is_empty() && super::addresses::is_title(range) {
            continue;
        } else if text(1).is_empty() {
            return Err(Error::input(format!(
                "{} has no label; put a tab or a comma between the range and its name",
                quoted(range)
            ))
            .at(records.line));
        }
        if matches!(super::range::octets(text(1).as_bytes()), Some((_, 4, _))) && !range.contains(['/', '-']) {
            return Err(Error::input(
                "the range seems to lie in the second column; start the line with it, as CIDR or FIRST-LAST",
            )
            .at(records.line));
        }
        let range = fields[0].parse().map_err(|error: Error| error.at(records.line))?;
        regions.push(Region::new(range, text(1)).sublabel(text(2)));
    }
}
