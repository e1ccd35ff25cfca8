//! Tables: a schema from the first rows, a role for each column in use, and then the rows in blocks.

mod block;
mod delimiter;
mod doubts;
mod index;
mod kinds;
mod list;
mod names;
mod plain;
mod preamble;
mod roles;
mod rows;
mod sample;
mod schema;
mod seen;
mod span;
mod times;

#[cfg(test)]
mod tests;

pub use sample::ENOUGH;

use super::bins::{Binned, Binning, Subject};
use super::listing::Shape;
use super::text::{Decimal, Delimiter, Dialect, Records, Spelling, Step, Text, UNITS, split_unit};
use super::timeline::Timeline;
use super::{Indices, InputFormat, Source};
use crate::error::{Note, Result};
use block::Giveaways;
use index::{RowSearch, TimeIndex};
use kinds::Kind;
use roles::{Roles, Values};
use rows::{Placing, RowReader};
use sample::Head;
use schema::Schema;
use seen::Seen;
use times::{SeenTimes, TimeColumn};

/// The head grows from the first size to the second while it has too few rows to tell anything.
const HEAD: [usize; 2] = [1 << 18, 1 << 24];

/// All that was decided from the first rows.
pub struct Table {
    dialect: Dialect,
    reader: RowReader,
    /// The text above the data.
    above: String,
    /// What is read from where, for the note: before the step, which is known only at the end, and after it.
    origin: [String; 2],
    names: Vec<String>,
    /// The rows that a window of times takes, and the step of all, once a first reading has found them.
    window: Option<(Indices, Step)>,
    notes: Vec<Note>,
    /// Whether every one of the first rows can be read.
    reads_its_head: bool,
}

/// The one reader of a text, whichever of its guesses are given as options.
pub enum Reader {
    Table(Box<Table>),
    List(Box<list::List>),
}

impl Reader {
    /// Text with addresses is a list, unless it reads as a table or its columns are asked for.
    pub fn new(text: &mut Text, source: &Source, binning: Binning) -> Result<Self> {
        let (start, _) = text.head(HEAD[0])?;
        let shape = match source.input_format {
            _ if source.asks_for_columns() => Shape::Nowhere,
            Some(InputFormat::Ipv4) => Shape::Listing,
            Some(_) => Shape::Nowhere,
            None => Shape::of(&start),
        };
        // The addresses may be a title's, which these options pass over.
        let is_told = source.input_format.is_none() && (source.header.is_some() || source.delimiter.is_some());
        let as_a_table = |schema: Result<Schema>, head: &str| {
            let table = |schema: &Schema, binning| Table::new(schema, head, source, binning);
            let schema = match schema {
                _ if shape == Shape::Nowhere => return Some(schema.and_then(|schema| table(&schema, binning))),
                Ok(schema) if shape == Shape::Later || Shape::of(&head[schema.above.len()..]) == Shape::Nowhere => {
                    schema
                }
                _ => return None,
            };
            // Where several columns could be chosen, an error that lists them is the most help.
            let has_choices = !schema.spans().has_spaces
                && !schema.names().is_empty()
                && schema.columns_of(Kind::Numbers).count() > 1;
            // Counting needs no column of values, and would make a table of any log.
            let reads =
                || table(&schema, Binning { aggregate: None, ..binning }).is_ok_and(|table| table.reads_its_head);
            (has_choices || reads()).then(|| table(&schema, binning))
        };
        let table = if shape != Shape::Listing || is_told { with_schema(text, source, as_a_table)? } else { None };
        table.map_or_else(
            || Ok(Self::List(Box::new(list::List::new(&start, text.lines, source)))),
            |table| Ok(Self::Table(Box::new(table?))),
        )
    }

    pub fn may_read_again(&self, binning: Binning) -> bool {
        matches!(self, Self::Table(table) if matches!(table.reader.placing, Placing::Time(_)) || binning.times().is_some())
    }

    /// `None` if it learned something about the times, and must start again.
    pub fn read(&mut self, text: Text, source: &Source, binning: Binning) -> Result<Option<Binned>> {
        match self {
            Self::Table(table) => table.read(text, source, binning),
            Self::List(list) => list.read(text, source, binning).map(Some),
        }
    }
}

/// Lends out the schema, and the head that it was made from.
fn with_schema<T>(text: &mut Text, source: &Source, with: impl FnOnce(Result<Schema>, &str) -> T) -> Result<T> {
    let mut len = HEAD[0];
    loop {
        let (head, is_all) = text.head(len)?;
        let head = if is_all && !source.names_a_column() { less_of_one_row(&head) } else { &head };
        let (lines, missing, most_fields) = (text.lines, &source.missing, source.most_fields());
        let schema = Schema::new(Head { text: head, is_all, lines, missing, most_fields }, source);
        let telling = schema.as_ref().map_or(0, |schema| schema.body.iter().filter(|row| row.is_telling()).count());
        let has_wide_rows = telling > 2 && head.len() / telling > HEAD[0] / ENOUGH;
        if is_all || len >= HEAD[1] || telling > ENOUGH / 2 || has_wide_rows {
            return Ok(with(schema, head));
        }
        len *= 4;
    }
}

impl Table {
    fn new(schema: &Schema, head: &str, source: &Source, binning: Binning) -> Result<Self> {
        let named = Roles::named(schema, source)?;
        let guess = |joined| Roles { joined, ..named.clone() }.with_values(schema, source, binning.aggregate);
        // An offset looks like a value until its time is known, and a value tells which numbers are times.
        let times = TimeColumn::find(schema, guess(Vec::new()).as_ref().unwrap_or(&named), &named, source);
        let spans = times.iter().flatten().flat_map(|times| [Some(times.columns.clone()), times.last.clone()]);
        let mut roles = guess(spans.flatten().flat_map(|columns| columns.skip(1)).collect())?;
        let times = times?;
        // By position, one missing row would put every later one at the wrong time of day.
        if let Some(times) = times.as_ref().filter(|_| binning.row.is_some() || source.across.is_some()) {
            roles.index = Some(times.columns.start);
        }
        doubts::check_header(schema, &roles, source)?;
        let notes = doubts::notes(schema, &roles, times.as_ref(), source);
        let twins = times.as_ref().filter(|_| roles.index.and(roles.value()).is_some() && binning.aggregate.is_none());
        let twins = twins.map(|times| doubts::Twins::new(schema, &roles, times)).unwrap_or_default();
        let index = |times| TimeIndex::new(times, roles.values.len(), source.step, binning, &SeenTimes::default());
        let placing = match (roles.index, times) {
            (None, times) => Placing::Position(times),
            (_, Some(times)) => Placing::Time(Box::new(index(times)?)),
            _ => Placing::Index,
        };
        let column_of = |column: Option<usize>| schema.body.iter().filter_map(move |row| Some(row.get(column?)));
        let unit =
            column_of(roles.value().filter(|&column| schema.kind(column) == Kind::Measures)).find_map(split_unit);
        let spelling = Spelling {
            decimal: source.given_decimal().unwrap_or_else(|| schema.decimal(roles.value())),
            missing: source.missing.clone(),
            unit: unit.map_or("", |(_, unit)| unit).into(),
        };
        let (has_spaces, filled) = (schema.dialect.delimiter == Delimiter::Spaces, schema.kinds.len());
        let beside = roles.value().map(|column| column + 1);
        let beside = beside.filter(|&column| has_spaces && column_of(Some(column)).all(|word| UNITS.contains(&word)));
        let is_by_position = roles.index.is_none() && matches!(roles.values, Values::Column(_) | Values::Ones);
        let only_numbers = roles.unused(schema).all(|column| schema.kind(column) == Kind::Numbers);
        let (key, first_unused) = (roles.key(schema), roles.unused(schema).next());
        let has_no_key = key.is_none() && only_numbers && !matches!(placing, Placing::Position(Some(_)));
        // Spaces leave no trace of an empty cell, so there the columns cannot be told unless all are filled.
        let needed = roles.in_use().map(|column| column + 1).fold(if has_spaces { filled } else { 0 }, usize::max);
        let is_a_log = has_spaces || roles.is_addresses || roles.values == Values::Ones;
        let reader = RowReader {
            width: if has_spaces { filled } else { filled.max(schema.names().len()) },
            needed,
            may_be_torn: roles.index.is_some() && is_a_log && needed <= filled,
            blank_is_missing: [first_unused.is_none(), has_no_key].map(|is| is && is_by_position),
            giveaways: Giveaways { key, label: first_unused.filter(|&column| schema.kind(column) == Kind::Words) },
            unit: beside.zip(column_of(beside).next().map(String::from)),
            twins,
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
            names: schema.names().into(),
            window: None,
            notes,
            reads_its_head: has_values && reader.read(&mut Records::new(first_rows, schema.dialect)).failure.is_none(),
            reader,
        })
    }

    fn read(&mut self, mut text: Text, source: &Source, binning: Binning) -> Result<Option<Binned>> {
        let subject = if self.reader.roles.is_addresses { Subject::Addresses } else { Subject::Values };
        let (window, whole_step) = self.window.unzip();
        let (in_indices, search) = match (&self.reader.placing, binning.times()) {
            (Placing::Time(index), Some(_)) => (binning.within(index.window.map(|(_, indices)| indices)), None),
            (Placing::Time(_), None) => (Binning { row: None, ..binning }, None),
            (Placing::Position(Some(column)), Some(times)) => {
                (binning.within(window), window.is_none().then(|| RowSearch::new(times, column)))
            }
            _ => (binning, None),
        };
        let (mut seen, encoding) = (Seen::new(in_indices, subject, search)?, text.in_encoding.clone());
        if let Placing::Position(Some(TimeColumn { formats, zone, .. })) = &self.reader.placing {
            seen.edges.spelled(formats, zone, source.step.or(whole_step));
        }
        text.skip(&self.above)?;
        let outcome = text.parse(
            self.dialect,
            |records| Ok(self.reader.read(records)),
            |rows, block, lines| seen.take(rows, block, lines),
        );
        if let Placing::Time(index) = &mut self.reader.placing
            && let Some(revised) = index.revised(&seen.times, outcome.is_ok(), binning)?
        {
            **index = revised;
            return Ok(None);
        }
        outcome?;

        let notes = [self.notes.clone(), seen.notes()].concat();
        let (mut binned, mut step) = (seen.bins.finish()?, String::new());
        binned.notes = notes;
        binned.is_indexed = self.reader.roles.index.is_some();
        if let Values::Column(column) = self.reader.roles.values {
            binned.name = self.names.get(column).cloned().unwrap_or_default();
        }
        binned.unit = self.reader.unit.as_ref().map_or(&self.reader.spelling.unit, |(_, unit)| unit).clone();
        match &mut self.reader.placing {
            Placing::Time(index) => {
                let axis = &index.axis;
                step = format!(" in steps of {} from {} {}", axis.step, axis.origin().label(), axis.clock.name);
                binned.timeline = Some(Timeline::Even(axis.clone()));
                binned.notes.extend(seen.times.warnings(&index.times.formats[0], source));
                binned.notes.extend(seen.times.twin.map(|twin| doubts::of_twin(twin, &self.names)));
            }
            Placing::Position(Some(times)) => {
                let see = |&time: &_| seen.times.add(time, time);
                let (formats, ambiguity) = ((&times.formats[..], &times.zone), |field: &str| times.ambiguity(field));
                let (timeline, note) =
                    seen.edges.finish(formats, source.step.or(whole_step), times.columns.start, ambiguity, see);
                if let Some(search) = seen.search {
                    self.window = Some(search.rows(timeline, note, times)?);
                    return Ok(None);
                }
                binned.timeline = timeline;
                binned.notes.extend(note.into_iter().chain(seen.times.warnings(&times.formats[0], source)));
            }
            _ => {}
        }
        binned.origin = self.origin.join(step.trim_end()) + &encoding;
        Ok(Some(binned))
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

fn origin(schema: &Schema, RowReader { roles, spelling, placing, .. }: &RowReader) -> [String; 2] {
    let column = |column: usize| format!("column {}", schema.describe(column));
    let mut before = match roles.values {
        Values::Column(only) => format!("from {}", column(only)),
        Values::Across(first, end) => format!("from {} to {}", column(first), column(end - 1)),
        Values::Ones => "as 1 for each row".into(),
        Values::OneRow => "from one row".into(),
    };
    before.extend(roles.index.map(|index| format!(", indexed by {}", column(index))));
    before.extend(roles.last.map(|last| format!(" to {}", column(last))));
    if !roles.joined.is_empty() {
        let lead = if let Placing::Position(_) = placing { ", with times that go on in" } else { " joined with" };
        before += &format!("{lead} column {}", schema.list(roles.joined.iter().copied()));
    }
    let others = schema.list(roles.candidates(schema));
    let after = [
        (schema.preamble > 1).then(|| format!(", starting at line {}", schema.body[0].line)),
        (spelling.decimal == Decimal::Comma).then(|| ", with decimal commas".into()),
        (!others.is_empty() && roles.values != Values::OneRow).then(|| format!(", and not from {others}")),
    ];
    [before, after.into_iter().flatten().collect()]
}
