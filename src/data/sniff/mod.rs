//! Finds the columns of a text from its first rows: the dialect, where the data starts, and each column's name and kind.

mod delimiter;
mod kinds;
mod names;
mod of_frame;
mod preamble;
mod sample;
mod schema;
mod span;

pub use kinds::Kind;
pub use names::is_key_name;
pub use of_frame::sniff_frame;
pub use sample::{ENOUGH, Head, Row, is_word, reading};
pub use schema::{Schema, described};
pub use span::{Spans, span_text};

use super::Source;
use super::text::Text;
use crate::error::Result;

/// The head grows from the first size to the second while it has too few rows to tell anything.
const MIN_HEAD: usize = 1 << 18;
const MAX_HEAD: usize = 1 << 24;

/// Calls `with` on the start of a text and on its schema. A log may have no schema.
pub fn sniff<T>(
    text: &mut Text,
    source: &Source,
    with: impl FnOnce(&str, Result<Schema>) -> Result<T>,
) -> Result<T> {
    let missing = source.missing_values();
    let mut len = MIN_HEAD;
    loop {
        let (head, is_all) = text.head(len)?;
        let head = if is_all && !source.names_a_column() {
            less_of_one_row(&head)
        } else {
            &head
        };
        let lines = text.lines;
        let most_fields = source.most_fields();
        let schema = Schema::new(
            Head {
                text: head,
                is_all,
                lines,
                missing: &missing,
                most_fields,
            },
            source,
        );
        let telling = schema.as_ref().map_or(0, |schema| {
            schema.body.iter().filter(|row| row.is_telling()).count()
        });
        let has_wide_rows = telling > 2 && head.len() / telling > MIN_HEAD / ENOUGH;
        if is_all || len >= MAX_HEAD || telling > ENOUGH / 2 || has_wide_rows {
            return with(head, schema);
        }
        len *= 4;
    }
}

/// A text that is one long row is judged by its start, as a column is.
fn less_of_one_row(text: &str) -> &str {
    const LEN: usize = 1 << 16;
    let is_one_row = text.len() > 4 * LEN
        && text
            .trim_end()
            .rfind('\n')
            .is_none_or(|above| above < LEN / 16);
    let start = &text[..text.floor_char_boundary(LEN)];
    // A comma may be a decimal mark, so it is the last resort.
    let end = ['\t', ';', '|', ' ', ',']
        .into_iter()
        .find_map(|mark| start.rfind(mark).filter(|&end| end > LEN / 2));
    end.filter(|_| is_one_row && !start.contains('"'))
        .map_or(text, |end| &text[..end])
}
