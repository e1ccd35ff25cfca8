//! Lines that are comments.

use super::number;
use super::spaces::is_space;

/// Whether a line is a comment, or a fence pasted from Markdown. Spreadsheets' errors, such as `#N/A`, are not.
#[inline(always)]
pub fn is_comment(line: &str) -> bool {
    line.as_bytes()
        .first()
        .is_some_and(|first| !first.is_ascii_alphanumeric())
        && has_a_comment_mark(line)
}

fn has_a_comment_mark(line: &str) -> bool {
    let is_error = |line: &str| {
        number::is_spreadsheet_error(
            line.split([',', ';', '\t', '|', ' ', '\r', '\n'])
                .next()
                .unwrap_or_default(),
        )
    };
    let line = line.trim_start_matches(|character| character != '\n' && is_space(character));
    line.starts_with("//") || line.starts_with("```") || (line.starts_with('#') && !is_error(line))
}
