//! The one way from a file as it was saved to clean lines, fields and numbers.

mod blocks;
mod clock;
mod decode;
mod fields;
mod number;
mod same_day;
mod spelling;
mod step;
mod summary;
mod time;

pub use blocks::Text;
pub use clock::offset;
pub use decode::{Charset, HEAD, encoding_named, looks_binary, peek, unzipped};
pub use fields::{Delimiter, Dialect, Records};
pub use number::{Decimal, Reading, currency_len, integer, short_decimal};
pub use same_day::SameDay;
pub use spelling::{Missing, Spelling, UNITS, Usage, split_unit};
pub use step::Step;
pub use summary::{is_summary, may_be_a_summary, may_name_a_total};
pub use time::{Time, TimeFormat};

use unicode_normalization::UnicodeNormalization;

/// What pasting from web pages and joining files leaves behind unseen.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

pub fn is_space(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

#[inline(always)]
pub fn trimmed(text: &str) -> &str {
    let bytes = text.as_bytes();
    let is_clean = bytes
        .first()
        .zip(bytes.last())
        .is_some_and(|(first, last)| first.is_ascii_graphic() && last.is_ascii_graphic());
    if is_clean { text } else { untidy_trimmed(text) }
}

#[inline(never)]
fn untidy_trimmed(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The text without its variations: lower case, ordinary width, ordinary spaces and minus signs, nothing invisible.
pub fn folded(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.trim().to_ascii_lowercase();
    }
    let plain = trimmed(text).nfkc().filter(|&character| !is_invisible(character));
    plain
        .map(|character| if matches!(character, '\u{2010}'..='\u{2015}' | '\u{2212}') { '-' } else { character })
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether a line is a comment, or a fence pasted from Markdown. Spreadsheets' errors, such as `#N/A`, are not.
#[inline(always)]
pub fn is_comment(line: &str) -> bool {
    line.as_bytes().first().is_some_and(|first| !first.is_ascii_alphanumeric()) && has_a_comment_mark(line)
}

fn has_a_comment_mark(line: &str) -> bool {
    let is_error = |line: &str| {
        number::is_spreadsheet_error(line.split([',', ';', '\t', '|', ' ', '\r', '\n']).next().unwrap_or_default())
    };
    let line = line.trim_start_matches(|character| character != '\n' && is_space(character));
    line.starts_with("//") || line.starts_with("```") || (line.starts_with('#') && !is_error(line))
}
