//! Gives each column of a table its role. Every guess about what a table means is made here, before any row is read.

mod addresses;
mod coordinates;
#[cfg(test)]
mod tests;
mod times;
mod values;

#[cfg(feature = "commands")]
pub use coordinates::names_both_axes;
pub use coordinates::{CoordinateField, Role, Selection};
pub use times::TimeField;

use super::sniff::{Kind, Schema, described, is_key_name, reading};
use super::text::{Decimal, Dialect, Reading, Spelling, group_of_total, is_a_sum, is_summary};
use super::{Aggregate, Column, InputFormat, Source};
use crate::diagnostic::{Message, Note, message};
use crate::error::{Error, Result};
use crate::spelling::quoted;
use std::ops::Range;

/// Columns that are read as one text, such as a date and its clock, or a number and its unit.
pub type Field = Range<usize>;

/// How a table is read. Files and data frames get their plans by the same rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadPlan {
    pub dialect: Dialect,
    /// The titles and headers above the data.
    pub above: String,
    pub names: Vec<String>,
    /// The warning about a second header, which might have been a row with a word for its value.
    pub warning: Option<Note>,
    pub shape: RowShape,
    pub key: Key,
    pub end: Option<End>,
    pub values: Values,
    pub spelling: Spelling,
    /// The column whose cells name the panels.
    pub panel: Option<usize>,
    pub label: Option<Label>,
    /// The columns in which two rows with one key must not differ, since the rows would then be of two series.
    pub series: Vec<usize>,
    /// Whether those columns are read. Most tables repeat no key, so they are read only once one does.
    pub reads_series: bool,
}

/// What gives a row its place.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Key {
    #[default]
    Position,
    Index(usize),
    Time(TimeField),
    Address(usize),
    /// The first address on the line, in a list or a log that has no columns.
    Line {
        takes_integers: bool,
    },
}

/// Where each row's range ends.
#[derive(Clone, Debug, PartialEq)]
pub struct End {
    pub field: Field,
    pub is_included: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Values {
    /// Each row counts once.
    #[default]
    Ones,
    Field(Field),
    /// Each of these columns holds one of the row's values.
    Across(Range<usize>),
    /// The table is a single row of values.
    OneRow,
    /// The x and the y of a point, or the edges of a box.
    Coordinates(Vec<CoordinateField>),
}

/// The column in which a word such as `Total` marks a row that is not data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    pub column: usize,
    pub kind: LabelKind,
}

/// What the rows of data have in the column of a [`Label`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabelKind {
    /// Numbers or times, so any word marks a row that is not data.
    Keys,
    /// Words, among which a few mark such a row.
    Words,
    /// The names of groups, each of which is followed by its total, as in `East Total`.
    Groups,
    /// The names of places, which may be any word. A row is a total only if it equals the sum of the others.
    Places,
}

/// What a row looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RowShape {
    pub max_fields: usize,
    pub min_fields: usize,
    /// Whether a row of another width is a log's torn line, and no error.
    pub may_be_torn: bool,
    pub blank_line_is_missing: bool,
    pub empty_row_is_missing: bool,
}

impl ReadPlan {
    /// The plan for a text that starts with `head`.
    pub fn of_text(
        head: &str,
        schema: Result<Schema>,
        source: &Source,
        aggregate: Option<Aggregate>,
    ) -> Result<Self> {
        if addresses::is_a_list(head, schema.as_ref().ok(), source) {
            return addresses::plan_of_list(head, source);
        }
        check_is_not_json(head, "heatmap")?;
        Self::new(&schema?, source, aggregate)
    }

    fn without_roles(schema: &Schema) -> Result<Self> {
        if schema.body.is_empty() {
            return Err(Error::input(message!(
                "the input has no values: it is empty, or only a header"
            )));
        }
        Ok(Self {
            dialect: schema.dialect,
            above: schema.above.into(),
            names: schema.names().into(),
            ..Self::default()
        })
    }

    pub fn new(schema: &Schema, source: &Source, aggregate: Option<Aggregate>) -> Result<Self> {
        let mut plan = Self::without_roles(schema)?;
        plan.panel = find(schema, &source.panel_column)?;
        if let Some(column) = find(schema, &source.value_column)? {
            plan.values = Values::Field(column..column + 1);
        } else if let Some(across) = &source.across {
            plan.values = Values::Across(schema.find_range(across)?);
        }
        if let Some(column) =
            find(schema, &source.last_column)?.or(find(schema, &source.end_column)?)
        {
            plan.end = Some(End {
                field: column..column + 1,
                is_included: source.last_column.is_some(),
            });
        }
        plan.choose_key(schema, source)?;
        plan.choose_values(schema, source, aggregate)?;
        let aggregate = plan.aggregate(aggregate);
        plan.check_header(schema, source)?;
        plan.label = plan.find_label(schema, aggregate);
        if aggregate.is_none()
            && plan.panel.is_none()
            && matches!(plan.key, Key::Index(_) | Key::Time(_))
        {
            plan.series = plan.series_columns(schema);
            plan.reads_series = plan.end.is_some();
        }
        plan.shape = plan.row_shape(schema);
        Ok(plan)
    }

    fn choose_key(&mut self, schema: &Schema, source: &Source) -> Result<()> {
        let is_none = source
            .index_column
            .as_ref()
            .is_some_and(|Column(name)| name.eq_ignore_ascii_case("none"));
        let given = if is_none {
            None
        } else {
            find(schema, &source.index_column)?
        };
        let before_end = self
            .end
            .as_ref()
            .map(|end| end.field.start.saturating_sub(1));
        match given.or(before_end) {
            Some(column)
                if schema.kind(column) == Kind::Addresses
                    || source.input_format == Some(InputFormat::Ipv4) =>
            {
                self.key = Key::Address(column);
            }
            Some(column) => {
                self.key = self
                    .time_at(schema, column, source)?
                    .map_or(Key::Index(column), Key::Time)
            }
            None if is_none => {}
            None => {
                self.key = self.guess_key(schema, source)?;
                if self.key == Key::Position && source.time_format.is_none() {
                    self.check_for_unread_times(schema)?;
                }
            }
        }
        match &self.key {
            Key::Time(time) => {
                if let Some(end) = &mut self.end {
                    end.field = time.field_like(schema, end.field.start);
                }
            }
            _ if source.asks_for_times() => {
                return Err(Error::input(message!(
                    "--step, --time-format and --time-zone are for times, and no column that could be the index holds any that can be read; check --index-column and --time-format"
                )));
            }
            &Key::Address(column) => self.find_address_range(schema, column)?,
            _ => {}
        }
        Ok(())
    }

    fn guess_key(&self, schema: &Schema, source: &Source) -> Result<Key> {
        let time = self.find_time(schema, source)?;
        if source.asks_for_times() || source.input_format == Some(InputFormat::Table) {
            return Ok(time.map_or(Key::Position, Key::Time));
        }
        let address = self.find_address(schema, source)?;
        match (time, address) {
            // A log is about its addresses, and so is a table that leads with them and has only numbers for times.
            (Some(time), Some(address))
                if !schema.has_spaces()
                    && (time.field.start < address
                        || schema.kind(time.field.start) == Kind::Times) =>
            {
                Err(Error::input(message!(
                    "the rows have both times and addresses; give `--index-column {address}` to place them by address, or `--index-column {time}` to place them by time",
                    address = address + 1,
                    time = time.field.start + 1
                )))
            }
            (_, Some(address)) => Ok(Key::Address(address)),
            (time, None) => Ok(time.map_or(Key::Position, Key::Time)),
        }
    }

    /// Refuses a table whose first row may be either a header or data.
    fn check_header(&mut self, schema: &Schema, source: &Source) -> Result<()> {
        if let (Values::Across(columns), Key::Position, None, []) =
            (&self.values, &self.key, source.header, schema.names())
        {
            let first = &schema.body[0];
            if columns
                .clone()
                .zip(1..)
                .all(|(column, number)| first.get(column).parse() == Ok(number))
            {
                let message = message!(
                    "this line counts up from 1; give `--header {line}` if it names the columns, or `--header none` if it is data",
                    line = first.line
                );
                return Err(Error::input(message).at(first.line));
            }
        }
        let (Some(row), Values::Field(field)) = (&schema.doubtful, &self.values) else {
            return Ok(());
        };
        let cell = row.get(field.start);
        let is_the_header = schema
            .names()
            .iter()
            .zip(&row.fields)
            .all(|(name, field)| name == field);
        let is_a_second_header = schema.preamble > 1 && schema.kinds.len() > 1 && !is_the_header;
        let has_letters = cell.contains(char::is_alphabetic);
        let is_no_name = !cell.starts_with(char::is_alphabetic)
            && (cell.contains(char::is_numeric) || !has_letters);
        if !is_no_name {
            if is_a_second_header {
                let message = message!(
                    "left out {text}, which has a word for its value, as a second header",
                    text = quoted(row.text())
                );
                self.warning = Some(Note::warning(message).at(row.line));
            }
            return Ok(());
        }
        let as_data = match (reading(cell), schema.preamble) {
            (Reading::Missing, 1) => message!("`--header none`"),
            (Reading::Missing, _) => message!("`--header {line}`", line = row.line - 1),
            _ => message!(
                "`--missing {cell}`",
                cell = &cell[..cell.floor_char_boundary(200)]
            ),
        };
        let text = quoted(row.text());
        let message = message!(
            "{text} may be a header or data; give `--header {line}` if it is a header, or {as_data} if it is data",
            text,
            as_data,
            line = row.line
        );
        Err(Error::input(message).at(row.line))
    }

    /// Without an aggregate, a total that has a key is caught as a second series.
    fn find_label(&self, schema: &Schema, aggregate: Option<Aggregate>) -> Option<Label> {
        let is_by_position = self.key == Key::Position;
        if self.values == Values::OneRow || !(is_by_position || aggregate.is_some()) {
            return None;
        }
        let first = self.unused(schema).next()?;
        if is_by_position
            && (schema.kind(first) == Kind::Times || values::is_running(schema, first))
        {
            return Some(Label {
                column: first,
                kind: LabelKind::Keys,
            });
        }
        let words: Vec<usize> = self
            .unused(schema)
            .filter(|&column| matches!(schema.kind(column), Kind::Words | Kind::Codes))
            .collect();
        if let Some(&column) = words
            .iter()
            .find(|&&column| has_group_totals(schema, column))
        {
            return Some(Label {
                column,
                kind: LabelKind::Groups,
            });
        }
        // The column that names the most sums, or the first of those that tie. Subtotals are often named in a later one.
        let sums = |column: usize| schema.cells(column).filter(|cell| is_a_sum(cell)).count();
        let column = words
            .iter()
            .copied()
            .rev()
            .max_by_key(|&column| sums(column))?;
        let summaries = schema.cells(column).filter(|cell| is_summary(cell)).count();
        (2 * summaries <= schema.body.len()).then_some(Label {
            column,
            kind: LabelKind::Words,
        })
    }

    /// Columns of words come first, since they are the likeliest to name a series. Row numbers always differ.
    fn series_columns(&self, schema: &Schema) -> Vec<usize> {
        const MAX_COMPARED: usize = 16;
        let is_numbering = |&column: &usize| {
            schema.kind(column) == Kind::Numbers
                && !schema.names().is_empty()
                && is_key_name(schema.name(column))
                && schema.variety(column) == schema.body.len()
        };
        let mut columns: Vec<usize> = self
            .unused(schema)
            .filter(|column| !is_numbering(column))
            .collect();
        columns.sort_by_key(|&column| schema.kind(column) != Kind::Words);
        columns.truncate(MAX_COMPARED);
        columns
    }

    fn row_shape(&self, schema: &Schema) -> RowShape {
        let filled = schema.kinds.len();
        let value = self
            .value_fields()
            .into_iter()
            .take(self.coordinates().len().max(1));
        let required = self
            .key_field()
            .into_iter()
            .chain(self.end.iter().map(|end| end.field.clone()))
            .chain(value);
        // Between commas, a date may go without its clock.
        let ends = required.map(|field| {
            if schema.has_spaces() {
                field.end
            } else {
                field.start + 1
            }
        });
        let needed = ends
            .chain(self.panel.map(|column| column + 1))
            .max()
            .unwrap_or(0);
        let is_counted = self.values == Values::Ones;
        let is_a_series =
            self.key == Key::Position && matches!(self.values, Values::Field(_) | Values::Ones);
        let has_only_numbers = self
            .unused(schema)
            .all(|column| schema.kind(column) == Kind::Numbers);
        RowShape {
            max_fields: if schema.has_spaces() {
                filled
            } else {
                filled.max(schema.names().len())
            },
            // Spaces leave no trace of an empty cell, so there the columns cannot be told unless all are filled.
            min_fields: if schema.has_spaces() && !is_counted {
                needed.max(filled)
            } else {
                needed
            },
            may_be_torn: self.key != Key::Position
                && needed <= filled
                && (schema.has_spaces() || self.has_addresses() || is_counted),
            blank_line_is_missing: is_a_series && self.unused(schema).next().is_none(),
            empty_row_is_missing: is_a_series && has_only_numbers && self.label.is_none(),
        }
    }

    /// The aggregate that was given or, for times that have no values, their count.
    pub fn aggregate(&self, given: Option<Aggregate>) -> Option<Aggregate> {
        let counts =
            self.values == Values::Ones && matches!(self.key, Key::Time(_)) && self.end.is_none();
        given.or(counts.then_some(Aggregate::Count))
    }

    pub fn has_addresses(&self) -> bool {
        matches!(self.key, Key::Address(_) | Key::Line { .. })
    }

    pub fn key_field(&self) -> Option<Field> {
        match &self.key {
            &(Key::Index(column) | Key::Address(column)) => Some(column..column + 1),
            Key::Time(time) => Some(time.field.clone()),
            Key::Position | Key::Line { .. } => None,
        }
    }

    pub fn value_fields(&self) -> Vec<Field> {
        match &self.values {
            Values::Field(field) => vec![field.clone()],
            Values::Across(columns) => columns.clone().map(|column| column..column + 1).collect(),
            Values::Coordinates(coordinates) => coordinates
                .iter()
                .map(|coordinate| coordinate.field.clone())
                .collect(),
            Values::Ones | Values::OneRow => Vec::new(),
        }
    }

    /// How many values each row has.
    pub fn width(&self) -> usize {
        if let Values::Across(columns) = &self.values {
            columns.len()
        } else {
            1
        }
    }

    fn uses(&self, column: usize) -> bool {
        matches!(&self.values, Values::Field(columns) | Values::Across(columns) if columns.contains(&column))
            || self
                .key_field()
                .is_some_and(|field| field.contains(&column))
            || self
                .end
                .as_ref()
                .is_some_and(|end| end.field.contains(&column))
            || self.panel == Some(column)
            || self
                .coordinates()
                .iter()
                .any(|coordinate| coordinate.field.contains(&column))
    }

    /// The columns that hold something, and have no role yet.
    fn unused(&self, schema: &Schema) -> impl Iterator<Item = usize> {
        (0..schema.kinds.len())
            .filter(|&column| schema.kind(column) != Kind::Empty && !self.uses(column))
    }

    /// The name of the values, or nothing.
    pub fn value_name(&self) -> &str {
        let Values::Field(field) = &self.values else {
            return "";
        };
        self.names.get(field.start).map_or("", String::as_str)
    }

    pub fn describe(&self, column: usize) -> Message {
        message!("column {column}", column = described(&self.names, column))
    }

    /// What is read from where, for a note.
    pub fn origin(&self) -> Message {
        let mut origin = match &self.values {
            _ if matches!(self.key, Key::Line { .. }) => message!("as IPv4"),
            Values::Field(field) => message!("from {column}", column = self.describe(field.start)),
            Values::Across(columns) => message!(
                "from {first} to {last}",
                first = self.describe(columns.start),
                last = self.describe(columns.end - 1)
            ),
            Values::Ones => message!("as 1 for each row"),
            Values::OneRow => message!("from one row"),
            Values::Coordinates(coordinates) => message!(
                "with x from {x} and y from {y}",
                x = self.describe(coordinates[0].field.start),
                y = self.describe(coordinates[1].field.start)
            ),
        };
        if self.spelling.decimal == Decimal::Comma {
            origin = message!("{origin} with decimal commas", origin);
        }
        let Some(field) = self.key_field() else {
            return origin;
        };
        let mut key = self.describe(field.start);
        for column in field.skip(1) {
            key = message!("{key} and {column}", key, column = self.describe(column));
        }
        if let Some(end) = &self.end {
            key = message!(
                "{first} to {last}",
                first = key,
                last = self.describe(end.field.start)
            );
        }
        message!("{origin}, placed by {key}", origin, key)
    }
}

/// Whether a column has a label such as `East Total` after one such as `East`, as in a spreadsheet's pivot table.
fn has_group_totals(schema: &Schema, column: usize) -> bool {
    let labels: Vec<&str> = schema.cells(column).collect();
    labels
        .array_windows()
        .any(|[group, total]| group_of_total(total) == Some(group))
}

fn find(schema: &Schema, column: &Option<Column>) -> Result<Option<usize>> {
    column
        .as_ref()
        .map(|column| schema.find(column))
        .transpose()
}

/// A list of numbers in brackets on one line is read, since people paste those.
pub fn check_is_not_json(head: &str, command: &str) -> Result<()> {
    let start = head.trim_start();
    let Some(inside) = start.strip_prefix(['[', '{']) else {
        return Ok(());
    };
    if inside.starts_with(['\n', '\r']) || inside.trim_start().starts_with(['{', '[', '"']) {
        return Err(Error::input(message!(
            "JSON is read through a pipe, as in: jq -r '.[] | [.time, .value] | @csv' FILE | curvefig {command}; for JSON Lines, leave out the .[] |",
            command
        )));
    }
    Ok(())
}
