//! The names of a table's columns: in a header, or in a comment as NumPy and web servers write them.

use super::kinds::Kind;
use super::sample::Row;
use crate::data::text::{Delimiter, Dialect, Records, folded, is_comment, trimmed};

/// The first words of the names of columns that number or date the rows.
const KEY_NAMES: &str = "i idx index id no row record step sample frame unnamed x t time timestamp date datetime epoch \
    year month day sec seconds elapsed depth distance position offset frequency wavelength 일시 번호 시간 시각 날짜";
const PROSE: [&str; 12] = [
    "of", "the", "in", "and", "for", "is", "are", "per", "from", "with", "by", "to",
];

pub fn is_key_name(name: &str) -> bool {
    folded(name)
        .split(|letter: char| !letter.is_alphabetic())
        .next()
        .is_some_and(|word| name.is_empty() || KEY_NAMES.split(' ').any(|key| key == word))
}

/// Whether a name has one of some words, as `status_code`, `statusCode` and `상태코드` each have the word for a code.
pub fn has_any_word(name: &str, words: &str) -> bool {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    folded(&format!("{name} {spaced}"))
        .split(|letter: char| !letter.is_alphabetic())
        .any(|own| words.split(' ').any(|word| is_a_form_of(own, word)))
}

/// A Korean compound has no spaces, and ends in its main word.
fn is_a_form_of(own: &str, word: &str) -> bool {
    own == word || (!word.is_ascii() && own.ends_with(word))
}

pub fn unquoted(fields: &[&str]) -> Vec<String> {
    fields
        .iter()
        .map(|field| field.replace("\"\"", "\""))
        .collect()
}

/// Whether a header that is one name short leaves out the first, as R does for its row names, and not the last.
pub fn lacks_the_first(header: &Row, kinds: &[Kind], body: &[Row]) -> bool {
    let names_a_key = kinds[0] != Kind::Words && !header.is_quoted && is_key_name(header.get(0));
    let rises = body.is_sorted_by_key(|row| (row.get(1).len(), row.get(1)));
    !names_a_key
        || body.iter().all(|row| indent(header) > indent(row))
        || (rises && are_numbered(body))
}

/// pandas and R print nothing above the names of the rows.
pub fn is_printed(header: &Row, body: &[Row]) -> bool {
    body.iter()
        .all(|row| indent(header) >= indent(row) + row.get(0).len())
}

fn indent(row: &Row) -> usize {
    row.start.len() - row.start.trim_start_matches([' ', '\t']).len()
}

fn are_numbered(body: &[Row]) -> bool {
    [0, 1].into_iter().any(|first| {
        body.iter()
            .zip(first..)
            .all(|(row, number)| row.get(0).parse() == Ok(number))
    })
}

/// The names in a comment, without its mark and a lead such as `Fields:`.
pub fn of_comment(line: &str, delimiter: Delimiter) -> Vec<String> {
    let mut records = Records::new(
        trimmed(line).trim_start_matches(['#', '/']),
        Dialect::of(delimiter),
    );
    let fields = if records.advance().unwrap_or(false) {
        &records.fields[..]
    } else {
        &[]
    };
    let fields = &fields[..fields
        .iter()
        .rposition(|field| !field.is_empty())
        .map_or(0, |last| last + 1)];
    let is_lead = |word: &&str| word.ends_with(':') || word.eq_ignore_ascii_case("fields");
    unquoted(&fields[usize::from(fields.len() > 1 && fields.first().is_some_and(is_lead))..])
}

/// The names in each comment above the data that could be its header, the likeliest first.
pub fn in_comments(above: &str, delimiter: Delimiter, width: usize) -> Vec<Vec<String>> {
    const MAX_TRIED: usize = 8;
    let mut comments: Vec<&str> = above
        .lines()
        .rev()
        .filter(|line| is_comment(line))
        .take(MAX_TRIED)
        .collect();
    comments.sort_by_key(|line| !lists_fields(line));
    let mut headers = Vec::new();
    for line in comments {
        headers.push(of_comment(line, delimiter));
        // A log's fields are listed between spaces, whatever separates them in its rows.
        if lists_fields(line) {
            headers.push(of_comment(line, Delimiter::Spaces));
        }
    }
    headers.retain(|names| {
        names.len() == width && !(delimiter == Delimiter::Spaces && is_prose(names))
    });
    headers
}

fn lists_fields(comment: &str) -> bool {
    folded(comment).starts_with("#fields")
}

fn is_prose(words: &[String]) -> bool {
    words.iter().any(|word| PROSE.contains(&word.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_is_a_header_only_if_it_names_each_column() {
        for (above, expected) in [
            ("# a b c", Some("a b c")),
            ("#Fields: a b c\n#Date: 2030 01 02", Some("a b c")),
            ("#fields a b c\n#types int int int", Some("a b c")),
            ("# a b", None),
            ("# number of days", None),
        ] {
            assert_eq!(
                in_comments(above, Delimiter::Spaces, 3)
                    .first()
                    .map(|names| names.join(" "))
                    .as_deref(),
                expected
            );
        }
    }
}
