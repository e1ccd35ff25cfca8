//! The words that name a row of totals.

use super::folded;

/// A row with one of these names is no data.
const SUMMARIES: [&str; 16] = [
    "total",
    "totals",
    "subtotal",
    "grand total",
    "sum",
    "mean",
    "average",
    "median",
    "summe",
    "gesamt",
    "합계",
    "총합계",
    "총계",
    "소계",
    "계",
    "평균",
];
/// A row with one of these words in its name is no data if it also equals the sum of the others.
const HINTS: [&str; 12] = [
    "total",
    "totals",
    "all",
    "overall",
    "world",
    "nationwide",
    "insgesamt",
    "전국",
    "전체",
    "총합",
    "합계",
    "계",
];

pub fn is_summary(label: &str) -> bool {
    SUMMARIES
        .iter()
        .any(|word| word.eq_ignore_ascii_case(label.trim_end_matches(':')))
}

/// Whether a label names a sum, as `Total` does. `Average` does not, and may be a rating in a row of data.
pub fn is_a_sum(label: &str) -> bool {
    is_summary(label) && !["mean", "average", "median", "평균"].contains(&folded(label).as_str())
}

/// What a label such as `East Total` is the total of.
pub fn group_of_total(label: &str) -> Option<&str> {
    let (group, last) = label.rsplit_once(' ')?;
    (is_a_sum(last) || last == "요약").then_some(group)
}

/// A quick test of a label's first three bytes. It has no branch, since the words of a column cannot be predicted.
#[inline(always)]
pub fn may_be_a_summary(label: &[u8]) -> bool {
    let Some(&start) = label.first_chunk() else {
        return false;
    };
    let is_indented = !start[0].is_ascii_alphanumeric() && !(0xe4..=0xed).contains(&start[0]);
    SUMMARIES.iter().fold(is_indented, |found, word| {
        found | (lower_case(first_three(word)) == lower_case(start))
    })
}

#[inline(always)]
fn first_three(word: &str) -> [u8; 3] {
    word.as_bytes().first_chunk().copied().unwrap_or_default()
}

#[inline(always)]
fn lower_case([a, b, c]: [u8; 3]) -> u32 {
    u32::from_le_bytes([a, b, c, 0]) | 0x20_2020
}

/// Whether a label is blank, or has a word such as `All`.
pub fn may_name_a_total(label: &str) -> bool {
    let label = folded(label);
    let mut words = label.split(|letter: char| !letter.is_alphabetic());
    label.is_empty()
        || words.any(|word| HINTS.contains(&word))
        || HINTS.contains(&label.replace(' ', "").as_str())
}
