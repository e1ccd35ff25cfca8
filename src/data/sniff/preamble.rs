//! Where a table's data starts. A row that might be damaged data is data, so that it is reported and not skipped.

use super::kinds::Kind;
use super::sample::{Row, is_word, reading};
use crate::data::Column;
use crate::data::text::{Delimiter, Reading, TimeFormat, integer};

pub struct Preamble<'a> {
    pub rows: &'a [Row<'a>],
    pub kinds: &'a [Kind],
    pub delimiter: Delimiter,
    pub value_column: Option<&'a Column>,
    pub format: Option<&'a TimeFormat>,
}

impl Preamble<'_> {
    /// How many rows are titles and headers.
    pub fn len(&self) -> usize {
        let Some(first) = (0..self.rows.len()).find(|&number| self.is_data(number)) else {
            return usize::from(self.rows.first().is_some_and(|row| {
                row.fields
                    .iter()
                    .any(|field| reading(field) != Reading::Missing)
            }));
        };
        let start = first
            - self.rows[..first]
                .iter()
                .rev()
                .take_while(|row| self.is_all_missing(row))
                .count();
        // Under a title or a comment, empty cells are a spacer and `####` is a banner.
        let is_under_a_header = start
            .checked_sub(1)
            .map_or(self.rows[first].line == first as u64 + 1, |above| {
                self.rows[above].width() >= self.kinds.len()
            });
        let is_decoration = |row: &&Row| !is_under_a_header && row.is_decoration();
        start
            + self.rows[start..first]
                .iter()
                .take_while(is_decoration)
                .count()
    }

    /// Whether the row is certainly no data.
    pub fn is_heading(&self, row: &Row) -> bool {
        self.has_a_word_for_a_key(row)
            || self.is_units(row)
            || self.is_numbered_by_pandas(row)
            || self.is_a_phrase(row)
            || is_a_rule(row)
            || self.is_years(row)
            || self.names_the_value_column(row)
    }

    fn is_data(&self, number: usize) -> bool {
        let row = &self.rows[number];
        let has_a_value = self
            .telling_columns()
            .any(|column| self.kinds[column].holds(row.get(column)));
        let is_whole = row.width() == self.kinds.len();
        let is_damaged = number > 0
            && is_whole
            && !self.lacks_its_key(row)
            && self
                .telling_columns()
                .any(|column| mentions_a_number(row.get(column)));
        let has_a_key = self.is_keyed()
            && is_whole
            && (Kind::Codes.holds(row.get(0)) || self.kinds[0].holds(row.get(0)));
        let has_a_time = self.telling_columns().next().is_none()
            && self
                .format
                .is_some_and(|format| row.fields.iter().any(|field| format.read(field).is_some()));
        (has_a_value
            || is_damaged
            || has_a_key
            || has_a_time
            || self.shares_a_word_with_the_next(number))
            && !self.is_heading(row)
    }

    /// A header does not repeat the words under it.
    fn shares_a_word_with_the_next(&self, number: usize) -> bool {
        let Some([row, next]) = self.rows[number..].first_chunk() else {
            return false;
        };
        let mut words = (1..self.kinds.len()).filter(|&column| self.kinds[column] == Kind::Words);
        reading(row.get(0)) == Reading::Missing
            && self.kinds[..1.min(self.kinds.len())] != [Kind::Words]
            && reading(next.get(0)).is_number()
            && words.any(|column| is_word(row.get(column)) && row.get(column) == next.get(column))
    }

    /// Those of numbers or, if there are none, any others that are not text.
    fn telling_columns(&self) -> impl Iterator<Item = usize> {
        let has_numbers = self.kinds.contains(&Kind::Numbers);
        let tells = move |kind| {
            kind == Kind::Numbers
                || (!has_numbers && matches!(kind, Kind::Measures | Kind::Times | Kind::Addresses))
        };
        (0..self.kinds.len()).filter(move |&column| tells(self.kinds[column]))
    }

    /// Whether the first column may be an index or a time.
    fn is_keyed(&self) -> bool {
        self.kinds.len() > 1 && !matches!(self.kinds[0], Kind::Words | Kind::Empty)
    }

    fn lacks_its_key(&self, row: &Row) -> bool {
        self.is_keyed() && row.width() > 0 && !row.get(0).contains(char::is_numeric)
    }

    /// A line of units has no digit. Where it might be a row of missing values, it has only dashes.
    fn is_units(&self, row: &Row) -> bool {
        let has_no_digit = !row
            .fields
            .iter()
            .any(|field| field.contains(char::is_numeric));
        let has_a_word = self
            .telling_columns()
            .any(|column| is_word(row.get(column)));
        let has_only_dashes = row.fields[..row.width()]
            .iter()
            .all(|&field| field.is_empty() || field == "-");
        self.lacks_its_key(row)
            && has_no_digit
            && (self.kinds[0] == Kind::Times || has_a_word || has_only_dashes)
    }

    fn is_all_missing(&self, row: &Row) -> bool {
        let is_title = row.fields.len() < self.kinds.len();
        let is_blank = row
            .fields
            .iter()
            .all(|field| reading(field) == Reading::Missing);
        (is_blank || !self.lacks_its_key(row))
            && !is_title
            && !self.is_heading(row)
            && self
                .telling_columns()
                .all(|column| reading(row.get(column)) == Reading::Missing)
    }

    fn has_a_word_for_a_key(&self, row: &Row) -> bool {
        let key = row.get(0);
        // A logger's first line may start with its model, as in `TOA5`.
        self.is_keyed()
            && (is_word(key)
                || (self.kinds[0] == Kind::Times
                    && key.starts_with(char::is_alphabetic)
                    && !Kind::Times.holds(key)))
    }

    /// pandas names columns 0, 1, 2… and leaves its index without a name.
    fn is_numbered_by_pandas(&self, row: &Row) -> bool {
        let counts_up = || {
            row.fields[1..row.width()]
                .iter()
                .zip(0..)
                .all(|(field, number)| field.parse() == Ok(number))
        };
        row.get(0).is_empty()
            && row.width() > 1
            && counts_up()
            && self.kinds.len() > 1
            && self.kinds[0] != Kind::Empty
    }

    /// Whether a row is a title in a table that spaces separate. It then has words, and another number of fields.
    fn is_a_phrase(&self, row: &Row) -> bool {
        self.delimiter == Delimiter::Spaces
            && row.fields.len() != self.kinds.len()
            && row.fields.iter().any(|field| is_word(field))
    }

    fn is_years(&self, row: &Row) -> bool {
        let follows = |pair: &[&str]| matches!([integer(pair[0]), integer(pair[1])], [Some(year @ 1900..2100), Some(next)] if next == year + 1);
        self.is_first(row)
            && self.kinds.first() == Some(&Kind::Words)
            && row.width() > 2
            && row.fields[1..row.width()].windows(2).all(follows)
    }

    /// A number that is too large to count a column must name one.
    fn names_the_value_column(&self, row: &Row) -> bool {
        let is_a_name = |Column(name): &Column| {
            name.parse::<usize>()
                .is_ok_and(|number| number > self.kinds.len())
                && row.fields.contains(&name.as_str())
        };
        self.is_first(row) && self.value_column.is_some_and(is_a_name)
    }

    fn is_first(&self, row: &Row) -> bool {
        self.rows
            .iter()
            .find(|row| row.width() > 0)
            .is_some_and(|first| first.line == row.line)
    }
}

/// Whether a row is the line of dashes under the header of a Markdown table.
fn is_a_rule(row: &Row) -> bool {
    let is_a_line = |field: &str| field.contains("--") && field.trim_matches(['-', ':']).is_empty();
    let filled = || row.fields.iter().copied().filter(|field| !field.is_empty());
    row.text().contains('|') && filled().count() > 0 && filled().all(is_a_line)
}

fn mentions_a_number(field: &str) -> bool {
    field.starts_with(char::is_numeric) || field.split(' ').any(|word| reading(word).is_number())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::sniff::{kinds, sample::Head};
    use crate::data::text::Dialect;

    #[test]
    fn titles_and_headers_are_told_from_data() {
        for (text, expected) in [
            ("1,2 / 3,4", 0),
            ("Report, / t,v / 0,1 / 1,2", 2),
            ("t,v / s,kW / 0,1 / 1,2", 2),
            ("t,v / 0,NA / 1,2", 1),
            ("t,v / -,- / 0,1 / 1,2", 2),
            ("v,w / NA,NA / 5,6 / 7,8", 1),
            ("t,v / 0,about 5 / 1,2 / 2,3", 1),
            (",0,1 / 0,5,6 / 1,7,8", 1),
            ("land,2019,2020 / a,1,2 / b,3,4", 1),
            ("v,w / , / 5,6 / 7,8", 1),
            ("Report, / , / 5,6 / 7,8", 2),
            ("track name / chr1,2 / chr1,NA / chr2,4", 1),
            ("when,who / 2030-01-01,a / 2030-01-02,b", 1),
        ] {
            let text = text.replace(" / ", "\n");
            let delimiter = Delimiter::Byte(b',');
            let missing = Default::default();
            let rows = Head {
                text: &text,
                is_all: true,
                lines: 0,
                missing: &missing,
                most_fields: 9,
            }
            .rows(Dialect::of(delimiter))
            .unwrap();
            assert_eq!(
                Preamble {
                    rows: &rows,
                    kinds: &kinds::of_columns(&rows),
                    delimiter,
                    value_column: None,
                    format: None
                }
                .len(),
                expected,
                "{text}"
            );
        }
    }
}
