//! The names of a table's columns: in a header, or in a comment as NumPy and web servers write them.

use super::kinds::Kind;
use super::sample::Row;
use crate::data::text::{Delimiter, Dialect, Records, folded, is_comment, trimmed};

const KEY_NAMES: [&str; 23] = [
    "i",
    "idx",
    "index",
    "id",
    "no",
    "row",
    "step",
    "sample",
    "frame",
    "unnamed",
    "t",
    "time",
    "timestamp",
    "date",
    "datetime",
    "epoch",
    "year",
    "month",
    "일시",
    "번호",
    "시간",
    "시각",
    "날짜",
];
const PROSE: [&str; 12] = ["of", "the", "in", "and", "for", "is", "are", "per", "from", "with", "by", "to"];

pub fn is_key_name(name: &str) -> bool {
    folded(name)
        .split(|letter: char| !letter.is_alphabetic())
        .next()
        .is_some_and(|word| name.is_empty() || KEY_NAMES.contains(&word))
}

pub fn unquoted(fields: &[&str]) -> Vec<String> {
    fields.iter().map(|field| field.replace("\"\"", "\"")).collect()
}

/// Whether a header that is one name short leaves out the first, as R does for its row names, and not the last.
pub fn lacks_the_first(header: &Row, kinds: &[Kind]) -> bool {
    header.fields.len() + 1 == kinds.len()
        && !(kinds[0] != Kind::Words && !header.is_quoted && is_key_name(header.get(0)))
}

/// The names in a comment, without its mark and a lead such as `Fields:`.
pub fn of_comment(line: &str, delimiter: Delimiter) -> Vec<String> {
    let mut records = Records::new(trimmed(line).trim_start_matches(['#', '/']), Dialect::of(delimiter));
    let fields = if records.advance().unwrap_or(false) { &records.fields[..] } else { &[] };
    let is_lead = |word: &&str| word.ends_with(':') || word.eq_ignore_ascii_case("fields");
    unquoted(&fields[usize::from(fields.len() > 1 && fields.first().is_some_and(is_lead))..])
}

/// The comments above the data that could be its header, the likeliest first. Prose is none.
pub fn in_comments(above: &str, delimiter: Delimiter, width: usize) -> Vec<Vec<String>> {
    const MOST_TRIED: usize = 8;
    let is_prose =
        |names: &[String]| delimiter == Delimiter::Spaces && names.iter().any(|word| PROSE.contains(&word.as_str()));
    let mut comments: Vec<&str> = above.lines().rev().filter(|line| is_comment(line)).take(MOST_TRIED).collect();
    comments.sort_by_key(|line| !folded(line).starts_with("#fields"));
    let names = comments.into_iter().map(|line| of_comment(line, delimiter));
    names.filter(|names| names.len() == width && !is_prose(names)).collect()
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
                in_comments(above, Delimiter::Spaces, 3).first().map(|names| names.join(" ")).as_deref(),
                expected
            );
        }
    }
}
