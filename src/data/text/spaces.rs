//! Spaces, invisible characters and the other variations that mean nothing.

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
    let plain = trimmed(text)
        .nfkc()
        .filter(|&character| !is_invisible(character));
    plain
        .map(|character| {
            if matches!(character, '\u{2010}'..='\u{2015}' | '\u{2212}') {
                '-'
            } else {
                character
            }
        })
        .flat_map(char::to_lowercase)
        .collect()
}
