//! What each column of a table holds.

use super::sample::{Row, reading};
use crate::data::listing;
use crate::data::text::{Reading, TimeFormat, split_unit};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Numbers,
    /// Numbers with a unit.
    Measures,
    Times,
    Addresses,
    /// Other text that starts with a digit.
    Codes,
    Words,
    Empty,
}

impl Kind {
    pub fn holds(self, field: &str) -> bool {
        match self {
            Self::Numbers => reading(field).is_number(),
            Self::Measures => split_unit(field).is_some(),
            Self::Times => !TimeFormat::fitting(field).is_empty(),
            Self::Addresses => listing::is_address(field),
            Self::Codes => field.starts_with(char::is_numeric),
            Self::Words | Self::Empty => false,
        }
    }

    /// The kind of at least half the cells that are not missing. An address is never a number, so those come first.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        /// Times are slow to try, and a few tell as much as many.
        const MAX_TIMES: usize = 9;
        let mut cells: Vec<&str> = cells
            .filter(|cell| reading(cell) != Reading::Missing)
            .collect();
        // Zero needs no unit.
        if cells
            .iter()
            .filter(|cell| Self::Measures.holds(cell))
            .count()
            > 1
        {
            cells.retain(|&cell| cell != "0");
        }
        let is_usual = |&kind: &Self| {
            let tried = if kind == Self::Times {
                &cells[cells.len().saturating_sub(MAX_TIMES)..]
            } else {
                &cells[..]
            };
            2 * tried.iter().filter(|cell| kind.holds(cell)).count() >= tried.len()
        };
        let mut kinds = [
            Self::Addresses,
            Self::Numbers,
            Self::Times,
            Self::Measures,
            Self::Codes,
        ]
        .into_iter();
        if cells.is_empty() {
            Self::Empty
        } else {
            kinds.find(is_usual).unwrap_or(Self::Words)
        }
    }
}

/// Judged by the later rows as well as by all, so that a long preamble cannot outvote short data.
pub fn of_columns(rows: &[Row]) -> Vec<Kind> {
    let rows: Vec<&Row> = rows.iter().filter(|row| row.width() > 0).collect();
    let later = &rows[rows.len() / 2..];
    let count_of =
        |width: usize, rows: &[&Row]| rows.iter().filter(|row| row.fields.len() == width).count();
    let widths: BTreeSet<usize> = later.iter().map(|row| row.fields.len()).collect();
    let usual = widths
        .into_iter()
        .max_by_key(|&width| (count_of(width, later), count_of(width, &rows)))
        .unwrap_or(0);
    let filled = rows
        .iter()
        .filter(|row| row.fields.len() == usual)
        .map(|row| row.width())
        .max()
        .unwrap_or(0);
    (0..filled).map(|column| of_column(&rows, column)).collect()
}

fn of_column(rows: &[&Row], column: usize) -> Kind {
    let cells = rows.iter().map(|row| row.get(column));
    let of_all = Kind::of(cells.clone());
    if matches!(of_all, Kind::Numbers | Kind::Measures | Kind::Addresses) {
        return of_all;
    }
    let of_later = Kind::of(cells.clone().skip(rows.len() / 2));
    // The values may have ended early, and be fewer than the titles above them.
    let last = cells.rev().find(|cell| reading(cell) != Reading::Missing);
    if of_later == Kind::Empty && last.is_some_and(|cell| Kind::Numbers.holds(cell)) {
        return Kind::Numbers;
    }
    of_later
}

#[cfg(test)]
mod tests {
    use super::Kind::{self, *};

    #[test]
    fn a_column_has_the_kind_of_most_of_its_cells() {
        for (cells, kind) in [
            ("1|2.5|oops|NA", Numbers),
            ("1.234.567.890|2.345.678.901", Numbers),
            ("198.051.100.255|10.0.0.0/8|1.2.3.4:80|::1", Addresses),
            ("2030-01-03|2030-01-04T05:06:07Z", Times),
            ("Jan 3, 2030|Feb 4, 2030", Times),
            ("2001.04|2001.12", Numbers),
            ("18.25 °C|5ms|1e3 m/s2", Measures),
            ("12:30|4-5-x", Codes),
            ("a|b7", Words),
            ("NA||#NV|########", Empty),
        ] {
            assert_eq!(Kind::of(cells.split('|')), kind, "{cells}");
        }
    }
}
