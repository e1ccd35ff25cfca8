//! Tables: a schema from the first rows, a role for each column in use, and then the rows in blocks.

mod delimiter;
mod kinds;
mod names;
mod plain;
mod preamble;
mod roles;
mod rows;
mod sample;
mod schema;
mod seen;
mod times;

#[cfg(test)]
mod tests;

use super::bins::{Binned, Binning, Subject};
use super::text::{Delimiter, Dialect, Records, Spelling, Text, split_unit};
use super::timeline::Timeline;
use super::{Indices, Source, text::Decimal};
use crate::error::{Note, Result};
use crate::spelling::{counted, quoted};
use kinds::Kind;
use roles::{Roles, Values};
use rows::{Placing, RowReader};
use sample::{ENOUGH, Head};
use schema::Schema;
use seen::Seen;
use times::{RowSearch, TimeColumn};

/// The head grows from the first size to the second while it has too few rows to tell anything.
const HEAD: [usize; 2] = [1 << 18, 1 << 24];
/// Between spaces, a unit is a column of its own.
const UNITS: [&str; 24] = [
    "ns", "us", "µs", "ms", "s", "min", "h", "B", "kB", "KB", "MB", "GB", "KiB", "MiB", "GiB", "mg", "kg", "mm", "cm",
    "km", "kW", "MW", "°C", "°F",
];

/// All that was decided from the first rows.
pub struct Table {
    dialect: Dialect,
    reader: RowReader,
    /// The text above the data.
    above: String,
    /// What is read from where, for the note, and what else there is to say.
    origin: String,
    /// The name of the values' column.
    name: String,
    /// The rows that a window of times takes, once a first reading has found them.
    window: Option<Indices>,
    notes: Vec<Note>,
    /// Whether every one of the first rows can be read.
    pub reads_its_head: bool,
}

/// How a reading of the whole table ended.
pub enum Pass {
    Done(Box<Binned>),
    /// It learned something about the times, and must start again.
    Again,
}

impl Table {
    pub fn new(text: &mut Text, source: &Source, binning: Binning) -> Result<Self> {
        let mut len = HEAD[0];
        loop {
            let (head, is_all) = text.head(len)?;
            let head = if is_all && !source.names_a_column() { less_of_one_row(&head) } else { &head };
            let schema = Schema::new(Head { text: head, is_all, lines: 0, missing: &source.missing }, source);
            let telling = schema.as_ref().map_or(0, |schema| schema.body.iter().filter(|row| row.is_telling()).count());
            let has_wide_rows = telling > 2 && head.len() / telling > HEAD[0] / ENOUGH;
            if is_all || len >= HEAD[1] || telling > ENOUGH / 2 || has_wide_rows {
                return Self::of(&schema?, head, source, binning);
            }
            len *= 4;
        }
    }

    fn of(schema: &Schema, head: &str, source: &Source, binning: Binning) -> Result<Self> {
        let mut roles = Roles::choose(schema, source, binning.aggregate)?;
        let times = TimeColumn::find(schema, &roles, source)?;
        // By position, one missing row would put every later one at the wrong time of day.
        if let Some(times) = times.as_ref().filter(|_| binning.row.is_some()) {
            (roles.index, roles.key) = (Some(times.column), None);
        }
        let doubt = times.as_ref().and_then(TimeColumn::doubt);
        let placing = match (roles.index, times) {
            (None, times) => Placing::Position(times),
            (_, Some(times)) => Placing::Time(times.index(source.step, binning)),
            _ if roles.is_addresses => Placing::Address,
            _ => Placing::Number,
        };
        let column_of = |column: Option<usize>| schema.body.iter().filter_map(move |row| Some(row.get(column?)));
        let unit =
            column_of(roles.value().filter(|&column| schema.kind(column) == Kind::Measures)).find_map(split_unit);
        let spelling = Spelling {
            decimal: source.given_decimal().unwrap_or_else(|| schema.decimal(roles.value())),
            missing: source.missing.clone(),
            unit: unit.map_or("", |(_, unit)| unit).into(),
        };
        let has_spaces = schema.dialect.delimiter == Delimiter::Spaces;
        let beside = roles
            .value()
            .map(|column| column + 1)
            .filter(|&column| has_spaces && column_of(Some(column)).all(|word| UNITS.contains(&word)));
        let is_by_position = roles.index.is_none() && roles.values != Values::Across;
        let only_numbers = roles.unused(schema).all(|column| schema.kind(column) == Kind::Numbers);
        let has_times = matches!(placing, Placing::Position(Some(_)));
        let first_unused = roles.unused(schema).next();
        let reader = RowReader {
            width: if has_spaces { schema.kinds.len() } else { schema.kinds.len().max(schema.names().len()) },
            blank_is_missing: [first_unused.is_none(), roles.key.is_none() && only_numbers && !has_times]
                .map(|is| is && is_by_position),
            label: first_unused.filter(|&column| schema.kind(column) == Kind::Words),
            unit: beside.zip(column_of(beside).next().map(String::from)),
            roles,
            placing,
            spelling,
        };
        let first_rows = &head[schema.above.len()..head.len() - schema.body.last().map_or(0, |row| row.start.len())];
        // Between spaces, a column of dashes is more often a log's than one of missing values.
        let is_text = |kind| matches!(kind, Kind::Words | Kind::Codes) || (has_spaces && kind == Kind::Empty);
        let has_values = reader.roles.value().is_none_or(|column| !is_text(schema.kind(column)));
        Ok(Self {
            dialect: schema.dialect,
            above: schema.above.into(),
            origin: origin(schema, &reader),
            name: reader.roles.value().and_then(|column| schema.names().get(column)).cloned().unwrap_or_default(),
            window: None,
            notes: [schema.notes.clone(), reader.roles.warnings(schema, source), Vec::from_iter(doubt)].concat(),
            reads_its_head: has_values && reader.read(&mut Records::new(first_rows, schema.dialect)).is_ok(),
            reader,
        })
    }

    pub fn may_read_again(&self, binning: Binning) -> bool {
        matches!(self.reader.placing, Placing::Time(_)) || binning.times().is_some()
    }

    /// Whether several of its columns could be chosen, so that an error that lists them is the most help.
    pub fn is_delimited(text: &mut Text, source: &Source) -> Result<bool> {
        let (head, is_all) = text.head(HEAD[0])?;
        let schema = Schema::new(Head { text: &head, is_all, lines: 0, missing: &source.missing }, source);
        Ok(schema.is_ok_and(|schema| {
            schema.dialect.delimiter != Delimiter::Spaces
                && !schema.names().is_empty()
                && schema.columns_of(Kind::Numbers).count() > 1
        }))
    }

    pub fn read(&mut self, mut text: Text, source: &Source, binning: Binning) -> Result<Pass> {
        let subject = if self.reader.roles.is_addresses { Subject::Addresses } else { Subject::Values };
        let (in_indices, search) = match (&self.reader.placing, binning.times()) {
            (Placing::Time(index), Some(times)) => (binning.within(Some(index.window(times))), None),
            (Placing::Time(_), None) => (Binning { row: None, ..binning }, None),
            (Placing::Position(Some(column)), Some(times)) => {
                (binning.within(self.window), self.window.is_none().then(|| RowSearch::new(times, column)))
            }
            _ => (binning, None),
        };
        let mut seen = Seen::new(in_indices, subject, search)?;
        let encoding = text.in_encoding();
        text.skip(&self.above)?;
        let outcome = text.parse(
            self.dialect,
            |records| self.reader.read(records),
            |rows, block, lines| seen.take(rows, block, lines),
        );
        if let Placing::Time(index) = &mut self.reader.placing
            && seen.revise(index, &outcome, source, binning)?
        {
            return Ok(Pass::Again);
        }
        outcome?;

        let Seen { bins, edges, comments, empty, skipped, odd, search, .. } = seen;
        let (mut binned, mut step) = (bins.finish()?, String::new());
        binned.is_indexed = self.reader.roles.index.is_some();
        binned.name = self.name.clone();
        binned.unit = self.reader.unit.as_ref().map_or(&self.reader.spelling.unit, |(_, unit)| unit).clone();
        binned.notes.extend(self.notes.iter().cloned());
        match &self.reader.placing {
            Placing::Time(index) => {
                step = format!(" in steps of {} from {}", index.step, index.origin.label());
                binned.timeline = Some(Timeline::Even { origin: index.origin, step: index.step });
            }
            Placing::Position(Some(times)) => {
                // A window of one row has no gap of its own.
                let step_given = source.step.or(edges.is_single().then(|| times.first_step()));
                let (timeline, note) =
                    edges.finish(&times.formats, step_given, times.column, |field| times.ambiguity(field));
                if let Some(search) = search {
                    self.window = Some(search.rows(timeline, note)?);
                    return Ok(Pass::Again);
                }
                binned.timeline = timeline;
                binned.notes.extend(note);
            }
            _ => {}
        }
        binned.origin = self.origin.replace(STEP, &step) + &encoding;
        for (count, noun, which) in [
            (comments, "comment line", "among the rows"),
            (empty, "row", "of empty cells"),
            (skipped, "row", "with no IPv4 address"),
        ] {
            binned.notes.extend((count > 0).then(|| Note::new(format!("skipped {} {which}", counted(count, noun)))));
        }
        binned.notes.extend(odd.map(|(line, word)| {
            Note::warning(format!(
                "line {line} is named {}, and was drawn as data; remove it if it sums up the others",
                quoted(&word)
            ))
        }));
        Ok(Pass::Done(Box::new(binned)))
    }
}

/// A text that is one long row is judged by its start, as a column is.
fn less_of_one_row(text: &str) -> &str {
    const ENOUGH: usize = 1 << 16;
    let is_one_row = text.len() > 4 * ENOUGH && text.trim_end().rfind('\n').is_none_or(|above| above < ENOUGH / 16);
    let start = &text[..text.floor_char_boundary(ENOUGH)];
    // A comma may be a decimal mark, so it is the last resort.
    let end = ['\t', ';', '|', ' ', ','].into_iter().find_map(|mark| start.rfind(mark).filter(|&end| end > ENOUGH / 2));
    end.filter(|_| is_one_row && !start.contains('"')).map_or(text, |end| &text[..end])
}

/// Stands in a table's origin for its step, which is known only at the end. Quoted names never hold it.
const STEP: &str = "\0";

fn origin(schema: &Schema, RowReader { roles, spelling, .. }: &RowReader) -> String {
    let mut parts = vec![match roles.values {
        Values::Column(column) => format!("from column {}", schema.describe(column)),
        Values::Ones => "as 1 for each row".into(),
        Values::Across => "from one row".into(),
    }];
    let to = roles.last.map(|last| format!(" to column {}", schema.describe(last))).unwrap_or_default();
    parts.extend(roles.index.map(|index| format!("indexed by column {}{to}{STEP}", schema.describe(index))));
    parts.extend((schema.preamble > 1).then(|| format!("starting at line {}", schema.above.lines().count() + 1)));
    parts.extend((spelling.decimal == Decimal::Comma).then(|| "with decimal commas".into()));
    let others: Vec<usize> = roles.candidates(schema).into_iter().filter(|_| roles.values != Values::Across).collect();
    parts.extend((!others.is_empty()).then(|| format!("and not from {}", schema.list(others))));
    parts.join(", ")
}
