//! Which columns are the x and the y of a table of points, or the edges of its boxes.

use super::{Field, Label, LabelKind, ReadPlan, TimeField, Values, find};
use crate::data::sniff::{Kind, Schema, is_key_name};
use crate::data::text::{Spelling, folded};
use crate::data::{Column, Source};
use crate::diagnostic::message;
use crate::error::{Error, Result, require};

/// The columns that the user has named.
#[derive(Clone, Debug)]
pub enum Selection {
    /// x and y. One that is not named is guessed.
    Points([Option<Column>; 2]),
    /// The left, bottom, right and top edges.
    Boxes([Column; 4]),
}

/// How one column of a table of points is read.
#[derive(Clone, Debug, PartialEq)]
pub struct CoordinateField {
    pub field: Field,
    pub spelling: Spelling,
    /// `None` for numbers.
    pub time: Option<TimeField>,
}

/// What the name of a column says that it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    X,
    Y,
    Longitude,
    Latitude,
}

impl Role {
    pub fn of(name: &str) -> Option<Self> {
        let name = folded(name);
        let words: Vec<&str> = name
            .split(|letter: char| !letter.is_alphabetic())
            .filter(|word| !word.is_empty())
            .collect();
        if name.contains("longitude")
            || name.contains("경도")
            || words == ["long"]
            || words.contains(&"lon")
            || words.contains(&"lng")
        {
            return Some(Self::Longitude);
        }
        if name.contains("latitude") || name.contains("위도") || words.contains(&"lat") {
            return Some(Self::Latitude);
        }
        // The unit may follow, as in `x (m)`.
        let bare = name.split(['(', '[']).next().unwrap_or_default();
        match bare.replace([' ', '_'], "").as_str() {
            "x" | "easting" | "x좌표" | "좌표x" => Some(Self::X),
            "y" | "northing" | "y좌표" | "좌표y" => Some(Self::Y),
            _ => None,
        }
    }
}

impl ReadPlan {
    /// The plan for a table of points or boxes. Boxes get a fifth coordinate if a column counts their rows.
    pub fn of_coordinates(schema: &Schema, source: &Source, selection: &Selection) -> Result<Self> {
        let mut plan = Self::without_roles(schema)?;
        let columns = match selection {
            Selection::Points([x, y]) => {
                choose_axes(schema, [find(schema, x)?, find(schema, y)?])?.into()
            }
            Selection::Boxes(edges) => {
                let mut columns = edges
                    .iter()
                    .map(|edge| schema.find(edge))
                    .collect::<Result<Vec<_>>>()?;
                columns.extend(
                    schema
                        .columns_of(Kind::Numbers)
                        .find(|&column| counts_rows(schema.name(column))),
                );
                columns
            }
        };
        // Every column is taken first, so that a date does not claim the next one as its clock.
        let bare = columns.iter().map(|&column| CoordinateField {
            field: column..column + 1,
            spelling: Spelling::default(),
            time: None,
        });
        plan.values = Values::Coordinates(bare.collect());
        let mut coordinates = Vec::new();
        for position in 0..columns.len() {
            let may_be_times = position < 4
                && (source.time_format.is_none()
                    || position % 2 == axis_of_times(schema, &columns));
            coordinates.push(plan.coordinate(schema, source, columns[position], may_be_times)?);
        }
        require!(
            !source.asks_for_times()
                || coordinates
                    .iter()
                    .any(|coordinate| coordinate.time.is_some()),
            "--time-format and --time-zone are for times, and neither axis holds any that can be read; check the columns"
        );
        plan.values = Values::Coordinates(coordinates);
        // A place may well be called Total.
        let kind = match Role::of(schema.name(columns[0])) {
            Some(Role::Longitude) => LabelKind::Places,
            _ => LabelKind::Words,
        };
        // With no column of words, `Total` stands among the ids.
        let ids = plan.unused_of(schema, Kind::Numbers).first().copied();
        let column = plan
            .find_label(schema, None)
            .map(|label| label.column)
            .or(ids);
        plan.label = column.map(|column| Label { column, kind });
        plan.shape = plan.row_shape(schema);
        Ok(plan)
    }

    fn coordinate(
        &mut self,
        schema: &Schema,
        source: &Source,
        column: usize,
        may_be_times: bool,
    ) -> Result<CoordinateField> {
        let mut alone = Self {
            values: Values::Field(column..column + 1),
            ..Self::default()
        };
        alone.choose_values(schema, source, None)?;
        let time = if may_be_times {
            self.time_at(schema, column, source)?
        } else {
            None
        };
        if let Some(time) = time {
            return Ok(CoordinateField {
                field: time.field.clone(),
                spelling: alone.spelling,
                time: Some(time),
            });
        }
        alone.check_header(schema, source)?;
        // In a column of degrees, W is west and not watts.
        let has_degrees = matches!(
            Role::of(schema.name(column)),
            Some(Role::Longitude | Role::Latitude)
        );
        if has_degrees && ["N", "S", "E", "W"].contains(&alone.spelling.unit.as_str()) {
            alone.spelling.unit.insert(0, '°');
        }
        self.warning = self.warning.take().or(alone.warning.take());
        Ok(CoordinateField {
            field: alone.value_fields().remove(0),
            spelling: alone.spelling,
            time: None,
        })
    }

    /// The columns of a plan from [`of_coordinates`](Self::of_coordinates).
    pub fn coordinates(&self) -> &[CoordinateField] {
        match &self.values {
            Values::Coordinates(coordinates) => coordinates,
            _ => &[],
        }
    }

    /// The times of one of those columns, to be changed.
    pub fn time_mut(&mut self, coordinate: usize) -> Option<&mut TimeField> {
        match &mut self.values {
            Values::Coordinates(coordinates) => coordinates[coordinate].time.as_mut(),
            _ => None,
        }
    }
}

fn counts_rows(name: &str) -> bool {
    [
        "rows",
        "num_rows",
        "row_count",
        "row_group_num_rows",
        "record_count",
        "numrecords",
    ]
    .contains(&folded(name).as_str())
}

/// The axis that `--time-format` is for: 0 for x and 1 for y. A format such as `unix` would read both.
fn axis_of_times(schema: &Schema, columns: &[usize]) -> usize {
    let [x, y] = [columns[0], columns[1]].map(|column| {
        let name = schema.name(column);
        (
            schema.kind(column) != Kind::Numbers,
            is_key_name(name) && Role::of(name).is_none(),
        )
    });
    usize::from(y > x)
}

fn choose_axes(schema: &Schema, given: [Option<usize>; 2]) -> Result<[usize; 2]> {
    if let [Some(x), Some(y)] = given {
        return Ok([x, y]);
    }
    schema.check_names()?;
    let free: Vec<usize> = (0..schema.kinds.len())
        .filter(|&column| !given.contains(&Some(column)))
        .collect();
    for roles in [[Role::X, Role::Y], [Role::Longitude, Role::Latitude]] {
        let [xs, ys] = [0, 1].map(|axis| match given[axis] {
            Some(column) => vec![column],
            None => free
                .iter()
                .copied()
                .filter(|&column| Role::of(schema.name(column)) == Some(roles[axis]))
                .collect(),
        });
        match (&xs[..], &ys[..]) {
            (&[x], &[y]) => return Ok([x, y]),
            ([], _) | (_, []) => {}
            _ => return Err(undecided(schema, given, &[xs, ys].concat())),
        }
    }

    let wanted = given.iter().filter(|column| column.is_none()).count();
    let mut found: Vec<usize> = free
        .iter()
        .copied()
        .filter(|&column| schema.kind(column) == Kind::Numbers)
        .collect();
    if found.len() > wanted {
        found.retain(|&column| !numbers_the_rows(schema, column));
    }
    if found.len() < wanted {
        found.splice(
            ..0,
            free.iter()
                .copied()
                .filter(|&column| schema.kind(column) == Kind::Times),
        );
    }
    if found.len() > wanted {
        found.extend(
            free.iter()
                .filter(|&&column| schema.kind(column) == Kind::Times),
        );
        found.sort_unstable();
        found.dedup();
        return Err(undecided(schema, given, &found));
    }
    match (given, &found[..]) {
        ([Some(x), None], &[y]) | ([None, Some(y)], &[x]) => Ok([x, y]),
        ([None, None], &[y, x])
            if is_vertical(schema.name(y)) || Role::of(schema.name(x)) == Some(Role::X) =>
        {
            Ok([x, y])
        }
        ([None, None], &[x, y]) => Ok([x, y]),
        _ => Err(Error::input(message!(
            "points need two columns of numbers or times, and the columns are {columns}; check --delimiter and --decimal",
            columns = schema.list(0..schema.kinds.len())
        ))),
    }
}

/// Whether the names in a table's header are x and y, or a longitude and a latitude.
#[cfg(feature = "commands")]
pub fn names_both_axes(line: &str) -> bool {
    let roles: Vec<Role> = line
        .split([',', ';', '\t'])
        .filter_map(|name| Role::of(name.trim_matches(['"', ' '])))
        .collect();
    [[Role::X, Role::Y], [Role::Longitude, Role::Latitude]]
        .iter()
        .any(|pair| pair.iter().all(|role| roles.contains(role)))
}

fn is_vertical(name: &str) -> bool {
    matches!(Role::of(name), Some(Role::Y | Role::Latitude))
}

/// Whether a column counts up by one under a name such as `id`, or under none in a table that has names.
fn numbers_the_rows(schema: &Schema, column: usize) -> bool {
    let numbers: Option<Vec<i64>> = schema.cells(column).map(|cell| cell.parse().ok()).collect();
    let counts_up = numbers.is_some_and(|numbers| {
        numbers
            .array_windows()
            .all(|[one, next]| one.checked_add(1) == Some(*next))
    });
    counts_up
        && !schema.names().is_empty()
        && is_key_name(schema.name(column))
        && Role::of(schema.name(column)).is_none()
}

fn undecided(schema: &Schema, given: [Option<usize>; 2], columns: &[usize]) -> Error {
    let option = if given[0].is_none() {
        "x-column"
    } else {
        "y-column"
    };
    Error::input(message!(
        "several columns could be x and y; choose with --x-column and --y-column: {list}",
        list = schema.choices(option, columns)
    ))
}
