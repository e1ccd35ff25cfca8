//! Whether a text with addresses is a table or a list, and which of its addresses place the rows.

use super::{End, Key, ReadPlan};
use crate::data::sniff::{Kind, Schema};
use crate::data::text::{Decimal, Delimiter, Spelling};
use crate::data::{Header, InputFormat, Source, listing};
use crate::diagnostic::message;
use crate::error::{Error, Result};

/// Whether a text is read line by line, by the first address on each, and not by columns.
pub fn is_a_list(head: &str, schema: Option<&Schema>, source: &Source) -> bool {
    if source.names_a_column() || source.asks_for_times() {
        return false;
    }
    if let Some(format) = source.input_format {
        return format == InputFormat::Ipv4;
    }
    let Some(schema) = schema.filter(|schema| !schema.body.is_empty()) else {
        return listing::sample(head).any(listing::has_an_address);
    };
    let is_regular = is_regular(schema);
    let Some(first) = schema.columns_of(Kind::Addresses).next() else {
        // A table of numbers may mention a few addresses, or have them inside its URLs.
        let mentions = schema
            .body
            .iter()
            .filter(|row| listing::has_an_address(row.text()))
            .count();
        let is_named_by_columns =
            !schema.has_spaces() && !schema.names().is_empty() && schema.kinds.len() > 1;
        let is_a_table = is_regular
            && schema.kinds.contains(&Kind::Numbers)
            && (is_named_by_columns || 2 * mentions < schema.body.len());
        let starts_with_one =
            source.header.is_none() && schema.above.lines().any(listing::is_address);
        return starts_with_one || (mentions > 0 && !is_a_table);
    };
    let has_remarks = head.lines().any(|line| line.starts_with("; "));
    let has_columns = match schema.dialect.delimiter {
        Delimiter::NONE => false,
        Delimiter::Spaces => {
            let is_a_pair = schema
                .kinds
                .iter()
                .take(2)
                .all(|kind| matches!(kind, Kind::Addresses | Kind::Numbers));
            (is_regular && is_a_pair) || client_column(schema).is_some_and(|column| column != first)
        }
        Delimiter::Byte(_) => is_regular,
    };
    has_remarks || !(has_columns || starts_a_range(schema, first))
}

/// Whether three rows in four have the same number of fields.
fn is_regular(schema: &Schema) -> bool {
    let mut widths: Vec<usize> = schema.body.iter().map(|row| row.fields.len()).collect();
    widths.sort_unstable();
    widths
        .chunk_by(|a, b| a == b)
        .any(|same| 4 * same.len() >= 3 * widths.len())
}

pub fn plan_of_list(head: &str, source: &Source) -> Result<ReadPlan> {
    listing::check_one_entry_a_line(head)?;
    let titles = match source.header {
        Some(Header::Line(line)) => line.get() as usize,
        _ => head
            .lines()
            .take_while(|line| !line.contains(char::is_numeric) && !listing::is_remark(line))
            .count(),
    };
    // Where lines have dotted addresses further on, a bare integer is a count or a time.
    let takes_integers =
        source.input_format.is_some() && !listing::sample(head).any(listing::has_a_later_address);
    let decimal = source.given_decimal().unwrap_or(Decimal::LikelyPoint);
    Ok(ReadPlan {
        above: head.split_inclusive('\n').take(titles).collect(),
        key: Key::Line { takes_integers },
        spelling: Spelling {
            decimal,
            missing: source.missing_values(),
            unit: String::new(),
        },
        ..ReadPlan::default()
    })
}

/// The client among a log's addresses. A server or a proxy may write its own first, and that one hardly varies.
fn client_column(schema: &Schema) -> Option<usize> {
    const FEW: usize = 8;
    let columns: Vec<usize> = schema.columns_of(Kind::Addresses).collect();
    let named = columns
        .iter()
        .find(|&&column| schema.is_named(column, "c client clientip remote"));
    let first = schema.variety(*columns.first()?);
    let varied = columns
        .iter()
        .find(|&&column| first <= FEW && schema.variety(column) >= 3 * first);
    named.or(varied).or(columns.first()).copied()
}

/// Whether a column and the next one hold the first and the last addresses of ranges.
fn starts_a_range(schema: &Schema, column: usize) -> bool {
    if schema.kind(column + 1) != Kind::Addresses {
        return false;
    }
    if !schema.names().is_empty() {
        return schema.is_named(column, "start first begin low min startip ipfrom 시작")
            || schema.is_named(column + 1, "end last stop high max endip ipto 끝")
            || (schema.is_named(column + 1, "to") && are_disjoint_ranges(schema, column));
    }
    are_disjoint_ranges(schema, column)
}

/// Whether a column of addresses and the next one, taken as the ends of ranges, give ranges that do not overlap.
fn are_disjoint_ranges(schema: &Schema, column: usize) -> bool {
    let mut ranges = Vec::new();
    for row in &schema.body {
        if let (Ok(Some(first)), Ok(Some(last))) = (
            listing::of_field(row.get(column)),
            listing::of_field(row.get(column + 1)),
        ) {
            // A CIDR block is a range of its own.
            if first.first != first.last {
                return false;
            }
            ranges.push([first.first, last.last]);
        }
    }
    ranges.sort_unstable();
    ranges.as_flattened().is_sorted()
}

impl ReadPlan {
    /// The column of addresses that places the rows, if there is one.
    pub(super) fn find_address(&self, schema: &Schema, source: &Source) -> Result<Option<usize>> {
        let columns: Vec<usize> = self
            .unused(schema)
            .filter(|&column| schema.kind(column) == Kind::Addresses)
            .collect();
        match columns[..] {
            [] => Ok((source.input_format == Some(InputFormat::Ipv4)).then_some(0)),
            [only] => Ok(Some(only)),
            [first, _] if starts_a_range(schema, first) => Ok(Some(first)),
            _ if schema.has_spaces() => Ok(client_column(schema)),
            _ => Err(Error::input(message!(
                "several columns hold addresses; choose one with --index-column: {columns}; if each row is a range, give `--last-column {second}`",
                columns = schema.choices("index-column", &columns),
                second = columns[1] + 1
            ))),
        }
    }

    pub(super) fn find_address_range(&mut self, schema: &Schema, column: usize) -> Result<()> {
        if self.end.is_none() && starts_a_range(schema, column) {
            listing::check_is_no_mask(schema.body[0].get(column + 1))
                .map_err(|error| error.at(schema.body[0].line))?;
            self.end = Some(End {
                field: column + 1..column + 2,
                is_included: true,
            });
        }
        Ok(())
    }
}
