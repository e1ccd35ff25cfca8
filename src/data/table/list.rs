//! Text with an address on each line, and no column asked for. The field after the address is its value.

use super::block::Rows;
use super::kinds::Kind;
use super::sample::Head;
use super::schema::Schema;
use super::seen::Seen;
use crate::data::asides::Aside;
use crate::data::bins::{Binned, Binning, Subject};
use crate::data::listing::{self, LineReader};
use crate::data::text::{Delimiter, Dialect, Records, Text, is_comment, split_unit};
use crate::data::{Header, Source};
use crate::error::{Error, Note, Result};
use crate::spelling::counted;
use std::collections::BTreeSet;

pub struct List {
    dialect: Dialect,
    reader: LineReader,
    /// Of the column after the addresses: its name, and the words for it and for the others that hold numbers.
    name: String,
    origin: [String; 2],
    notes: Vec<Note>,
}

impl List {
    /// `lines` come before the head.
    pub fn new(head: &str, lines: u64, source: &Source) -> Self {
        /// The columns only name the values, so a few rows will do. A log's lines may have no schema at all.
        const ROWS: usize = 40;
        let mut ends = head.match_indices('\n').map(|(end, _)| end + 1).filter(|&end| !is_comment(&head[end..]));
        let text = &head[..ends.nth(ROWS).unwrap_or(head.len())];
        let schema =
            Schema::new(Head { text, is_all: false, lines, missing: &source.missing, most_fields: 1 << 8 }, source)
                .ok();
        let schema = schema.as_ref();
        let table = schema.filter(|schema| schema.kind(0) == Kind::Addresses || source.input_format.is_some());
        let delimited = table.filter(|table| !table.spans().has_spaces);
        let mut measures =
            table.filter(|table| table.kind(1) == Kind::Measures).into_iter().flat_map(|table| &table.body);
        let unit = measures.find_map(|row| split_unit(row.get(1))).map_or("", |(_, unit)| unit);
        let others = table.filter(|table| delimited.is_some() || table.kind(1) == Kind::Numbers);
        let others = others.map(|table| table.list(table.columns_of(Kind::Numbers).filter(|&column| column > 1)));
        Self {
            dialect: delimited.map_or(Dialect::LINES, |table| Dialect::of(table.dialect.delimiter)),
            reader: LineReader::new(head, unit, source),
            name: table.map_or("", |table| table.name(1)).into(),
            origin: [
                format!(", with values from column {}", table.map_or("2".into(), |table| table.describe(1))),
                others.filter(|list| !list.is_empty()).map(|list| format!(", and not from {list}")).unwrap_or_default(),
            ],
            notes: listing::crowding(head).into_iter().chain(schema.and_then(server_first)).collect(),
        }
    }

    pub fn read(&self, mut text: Text, source: &Source, binning: Binning) -> Result<Binned> {
        if let Some(Header::Line(line)) = source.header {
            let (head, _) = text.head(text.block_size)?;
            text.skip(
                &head.split_inclusive('\n').take(line.get().saturating_sub(text.lines) as usize).collect::<String>(),
            )?;
        }
        let (mut seen, encoding) = (Seen::new(binning, Subject::Addresses, None)?, text.in_encoding.clone());
        text.parse(
            self.dialect,
            |records| rows(&self.reader, records),
            |rows, block, lines| seen.take(rows, block, lines),
        )?;
        let only = match [Aside::Ipv6, Aside::Bare].map(|kind| *seen.asides.of(kind)) {
            _ if seen.bins.totals.count + seen.bins.totals.missing > 0 => None,
            [0, bare] => (bare > 0).then(|| format!("{} without any", counted(bare, "line"))),
            [ipv6, _] => Some(counted(ipv6, "IPv6 line")),
        };
        only.map_or(Ok(()), |only| Err(Error::input(format!("the input has no IPv4 addresses, only {only}"))))?;

        let notes = [seen.notes(), self.notes.clone()].concat();
        let mut binned = seen.bins.finish()?;
        binned.notes = notes;
        let has_values = [binned.totals.min, binned.totals.max] != [1.0; 2];
        if has_values {
            binned.name = self.name.clone();
            binned.unit = if let [unit] = &seen.usage.units[..] { unit.clone() } else { String::new() };
        }
        let columns = self.origin[usize::from(!has_values)..].concat();
        let choice =
            if columns.is_empty() { "" } else { " (--value-column chooses another, and --aggregate count none)" };
        binned.origin = format!("as IPv4{columns}{choice}{encoding}");
        Ok(binned)
    }
}

fn rows(reader: &LineReader, records: &mut Records) -> Result<Rows> {
    let mut rows = Rows { ones: Vec::with_capacity(records.rest().len() / 12), ..Rows::default() };
    loop {
        listing::lone_addresses(records, &mut rows.ones);
        let Some(line) = records.upcoming() else { break };
        let number = records.lines() + 1;
        let entry = match records.dialect.delimiter {
            Delimiter::Byte(byte) if line.as_bytes().contains(&byte) => match records.advance()? {
                true => reader.record(line, &records.fields, byte, number, (&mut rows.usage, &mut rows.asides)),
                false => break,
            },
            _ => {
                records.skip_line(line.len());
                reader.line(line, number, (&mut rows.usage, &mut rows.asides))
            }
        };
        if let Some((range, value)) = entry.map_err(|error| error.at(number))? {
            rows.put_addresses(range, value);
        }
    }
    *rows.asides.of(Aside::Comment) += records.comments;
    Ok(rows)
}

/// A server or a proxy may write its own address before the client's.
fn server_first(schema: &Schema) -> Option<Note> {
    const FEW: usize = 8;
    let variety = |column| schema.body.iter().map(|row| row.get(column)).collect::<BTreeSet<_>>().len();
    let mut columns = schema.columns_of(Kind::Addresses);
    let first = variety(columns.next()?);
    let number = columns.find(|&column| first <= FEW && variety(column) >= 2 * first)? + 1;
    Some(Note::warning(format!(
        "the first address on each line hardly varies, and may be a server's; for those in column {number}, give --index-column {number} --aggregate count"
    )))
}
