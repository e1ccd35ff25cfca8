//! Reads a table of points from a text, an array or a frame, by the plan that heatmaps use too.

use super::area::Area;
use super::dimension::{Dimension, Unit};
use super::table::PointTable;
use crate::data::bins::Totals;
use crate::data::frame::{Cells, Frame};
use crate::data::gather::{Findings, is_half_of};
use crate::data::plan::{ReadPlan, Role, Selection, TimeField, check_is_not_json};
use crate::data::rows::{CoordinateBlock, Reason, read_frame_coordinates, read_text_coordinates};
use crate::data::text::{HEAD, Text, Time, looks_binary, peek, unzipped};
use crate::data::{InputFormat, Replay, Source, npy, sniff};
use crate::diagnostic::{Message, Note, message};
use crate::error::{Error, Result, require};
use crate::spelling::{grouped, quoted};
use std::ops::Range;

impl Source {
    pub(crate) fn read_points(
        &self,
        input: &mut Replay,
        selection: &Selection,
        extent: Option<&Area>,
    ) -> Result<PointTable> {
        self.check_values()?;
        let is_for_heatmaps = self.names_a_column() || self.step.is_some() || self.bytes.is_some();
        require!(
            !is_for_heatmaps,
            "this option places the values of a heatmap; for points, give --x-column and --y-column"
        );
        require!(
            self.input_format
                .is_none_or(|format| matches!(format, InputFormat::Table | InputFormat::Npy)),
            "points are read from a table or from a NumPy array"
        );
        let columns = match &self.frame {
            Some(frame) => {
                self.check_is_for_frames()?;
                self.columns_of_frame(&**frame, selection)?
            }
            None => self.columns_of_stream(input, selection)?,
        };
        let origin = columns.plan.origin();
        let is_guessed = matches!(selection, Selection::Points([None, None]));
        let swapped = [1, 0].map(|axis| columns.plan.coordinates()[axis].field.start + 1);
        let mut table = columns.into_table(extent)?;
        if !self.missing_values().keeps_codes {
            table.check_for_codes()?;
        }
        if is_guessed && has_swapped_degrees(&table) {
            let [latitude, longitude] = swapped;
            return Err(Error::input(message!(
                "the latitudes go past 90 and the longitudes do not, so the columns seem to be the wrong way round; give `--x-column {latitude}` and `--y-column {longitude}` to swap them, or name them as they are",
                latitude,
                longitude
            )));
        }
        table.check_degrees();

        let mut rows = Message::count(table.len() as u64 + table.outside, "row");
        if table.missing > 0 {
            rows = message!(
                "{entries} and {missing} missing",
                entries = rows,
                missing = grouped(table.missing)
            );
        }
        let mut note = message!("read {rows} {origin}", rows, origin);
        if table.outside > 0 {
            note = message!(
                "{note}, with {outside} outside the extent",
                note,
                outside = grouped(table.outside)
            );
        }
        table.notes.insert(0, Note::new(note));
        Ok(table)
    }

    fn columns_of_stream(&self, input: &mut Replay, selection: &Selection) -> Result<Columns> {
        let keeps_copy = input.keeps_copy();
        let (head, stream) = peek(unzipped(&mut *input)?, HEAD)?;
        if self
            .input_format
            .map_or(head.starts_with(npy::MAGIC), |format| {
                format == InputFormat::Npy
            })
        {
            self.check_for(InputFormat::Npy)?;
            keeps_copy.set(false);
            let array = Array(npy::read_columns(
                stream,
                &self.missing_values(),
                check_shape,
            )?);
            return self.columns_of_frame(&array, selection);
        }
        if self.encoding.is_none() && looks_binary(&head) {
            return Err(Error::input(message!(
                "this is not text; export it as CSV, or read Parquet through a pipe, as in: duckdb -csv -c \"from 'FILE'\" | curvefig points"
            )));
        }
        let mut text = Text::new(stream, self.charset()?)?;
        let plan = sniff::sniff(&mut text, self, |head, schema| {
            check_is_not_json(head, "points")?;
            ReadPlan::of_coordinates(&schema?, self, selection)
        })?;
        keeps_copy.set(
            plan.coordinates()
                .iter()
                .flat_map(|coordinate| &coordinate.time)
                .any(|time| time.formats.len() > 1),
        );
        let mut columns = Columns::new(&plan);
        let mut outcome = read_text_coordinates(text, &plan, |block| columns.add(block));
        while let Some(plan) = columns.better_plan() {
            input.rewind()?;
            columns = Columns::new(&plan);
            let text = Text::new(unzipped(&mut *input)?, self.charset()?)?;
            outcome = read_text_coordinates(text, &plan, |block| columns.add(block));
        }
        outcome.map(|()| columns)
    }

    fn columns_of_frame(&self, frame: &dyn Frame, selection: &Selection) -> Result<Columns> {
        PointTable::check_len(frame.rows() as u64)?;
        let mut plan = sniff::sniff_frame(frame, |schema, cells| {
            let mut plan = ReadPlan::of_coordinates(schema, self, selection)?;
            for coordinate in 0..plan.coordinates().len() {
                if let (Some(time), None) = (plan.time_mut(coordinate), &self.time_zone) {
                    time.zone = cells[time.field.start].zone()?;
                }
            }
            Ok(plan)
        })?;
        loop {
            let mut columns = Columns::new(&plan);
            let outcome = read_frame_coordinates(frame, &plan, |block| columns.add(block));
            match columns.better_plan() {
                Some(better) => plan = better,
                None => return outcome.map(|()| columns),
            }
        }
    }
}

fn has_swapped_degrees(table: &PointTable) -> bool {
    let extent = table.extent();
    let x = extent.x0.abs().max(extent.x1.abs());
    let y = extent.y0.abs().max(extent.y1.abs());
    table.dimensions[0].unit == Unit::Longitude
        && table.dimensions[1].unit == Unit::Latitude
        && x <= 90.0
        && y > 90.0
        && y <= 360.0
}

fn check_shape(shape: &[u64]) -> Result<()> {
    const MAX_COLUMNS: u64 = 64;
    if let [rows, 2..=MAX_COLUMNS] = *shape {
        return PointTable::check_len(rows);
    }
    let sides: Vec<String> = shape.iter().map(u64::to_string).collect();
    Err(Error::input(message!(
        "the array has the shape {shape}; give one with a row for each point and a column each for x and y, transposing it if need be",
        shape = quoted(&sides.join(" × "))
    )))
}

/// The columns of an array, as a frame with no names.
#[derive(Debug)]
struct Array(Vec<Vec<f64>>);

impl Frame for Array {
    fn names(&self) -> Vec<String> {
        vec![String::new(); self.0.len()]
    }

    fn rows(&self) -> usize {
        self.0[0].len()
    }

    fn value_column(&self) -> Option<usize> {
        None
    }

    fn index_column(&self) -> Option<usize> {
        None
    }

    fn cells(&self, column: usize, rows: Range<usize>) -> Result<Cells> {
        Ok(Cells::Floats(self.0[column][rows].into()))
    }
}

/// The blocks of one reading, joined.
struct Columns {
    plan: ReadPlan,
    values: Vec<Vec<f64>>,
    /// The offset of each time in each column, from the first block that writes one.
    offsets: Vec<Vec<i32>>,
    findings: Vec<Findings>,
    of_rows: Findings,
    lines: Vec<u64>,
}

impl Columns {
    fn new(plan: &ReadPlan) -> Self {
        let count = plan.coordinates().len();
        Self {
            plan: plan.clone(),
            values: vec![Vec::new(); count],
            offsets: vec![Vec::new(); count],
            findings: (0..count).map(|_| Findings::default()).collect(),
            of_rows: Findings::default(),
            lines: Vec::new(),
        }
    }

    fn add(&mut self, mut block: CoordinateBlock) -> Result<()> {
        if !block.columns[0].values.is_empty() {
            self.of_rows.add_suspects(&mut block.rows.remarks);
        }
        for (position, column) in block.columns.iter_mut().enumerate() {
            self.findings[position].add(column)?;
            if self.findings[position].all.offset_time.is_some() {
                self.offsets[position].resize(self.values[position].len(), 0);
                self.offsets[position].extend_from_slice(&column.offsets);
            }
            self.values[position].extend_from_slice(&column.values);
        }
        self.of_rows.add(&mut block.rows)?;
        self.lines.extend_from_slice(&block.rows.lines);
        PointTable::check_len(self.values[0].len() as u64)
    }

    /// The plan to read again by, if a column's dates have shown that they have the day and the month the other way round.
    fn better_plan(&self) -> Option<ReadPlan> {
        let coordinate = self
            .findings
            .iter()
            .position(Findings::has_a_better_format)?;
        let mut plan = self.plan.clone();
        plan.time_mut(coordinate)?.formats.remove(0);
        Some(plan)
    }

    /// Leaves out a first or last point with a label such as `All`, if its x and y are both the sums of the others'.
    fn leave_out_a_total(&mut self) {
        let rows = self.values[0].len();
        if self.values.len() > 2 || rows < 3 {
            return;
        }
        let all = &mut self.of_rows.all;
        for (suspect, row) in [(&all.last_suspect, rows - 1), (&all.first_suspect, 0)] {
            let Some(suspect) = suspect else { continue };
            let mut columns = self.values.iter();
            if columns.all(|values| is_half_of(values[row], Totals::of(values).sum)) {
                all.skipped
                    .add(Reason::Summary, suspect.line, &suspect.text);
                for values in &mut self.values {
                    values.remove(row);
                }
                return;
            }
        }
    }

    fn into_table(mut self, extent: Option<&Area>) -> Result<PointTable> {
        for (coordinate, findings) in self.plan.coordinates().iter().zip(&self.findings) {
            coordinate
                .time
                .iter()
                .try_for_each(|time| findings.check_times(time))?;
        }
        let dimensions = [0, 1].map(|axis| self.dimension(axis));
        self.offsets.clear();
        self.leave_out_a_total();
        let mut table = match <[Vec<f64>; 2]>::try_from(self.values) {
            Ok(columns) => PointTable::of_points(columns, dimensions, extent)?,
            Err(columns) => {
                let edges = self.plan.coordinates();
                let are_alike =
                    (0..2).all(|axis| edges[axis].time.is_some() == edges[axis + 2].time.is_some());
                require!(
                    are_alike,
                    "one edge of the boxes holds times, and the opposite one numbers; name the columns of --boxes in the order X0,Y0,X1,Y1"
                );
                PointTable::of_boxes(&columns, &self.lines, dimensions, extent)?
            }
        };
        table.notes.extend(self.plan.warning);
        table.notes.extend(self.of_rows.all.skipped.notes());
        Ok(table)
    }

    fn dimension(&self, axis: usize) -> Dimension {
        let coordinates = self.plan.coordinates();
        let name = self.name(axis);
        let unit = match (&coordinates[axis].time, Role::of(name)) {
            (Some(time), _) => self.unit_of_times(axis, time),
            (None, Some(Role::Longitude)) => Unit::Longitude,
            (None, Some(Role::Latitude)) => Unit::Latitude,
            (None, _) => Unit::Number,
        };
        let name = if coordinates.len() > 2 {
            shared_name(name, self.name(axis + 2))
        } else {
            name.into()
        };
        Dimension {
            name: name.chars().take(200).collect(),
            unit,
        }
    }

    fn name(&self, coordinate: usize) -> &str {
        self.plan
            .names
            .get(self.plan.coordinates()[coordinate].field.start)
            .map_or("", String::as_str)
    }

    fn unit_of_times(&self, axis: usize, time: &TimeField) -> Unit {
        let values = &self.values[axis];
        let known = values
            .iter()
            .zip(&self.offsets[axis])
            .filter(|(value, _)| !value.is_nan());
        let times = known.map(|(&value, &offset)| Time::at(value as i64).at_offset(offset));
        let mut changes: Vec<Time> = times.clone().take(1).collect();
        if times.clone().any(|time| time.offset != changes[0].offset) {
            changes = times.collect();
            changes.sort_unstable_by_key(|time| (time.utc(), time.offset));
            changes.dedup_by_key(|time| time.offset);
        }
        let clock = time.zone.with_changes(&changes);
        let mut shown = values
            .iter()
            .filter(|value| !value.is_nan())
            .map(|&value| clock.show(Time::at(value as i64)));
        let has_clocks = shown.any(|time| !time.is_midnight());
        Unit::Time {
            clock,
            format: time.formats[0].to_string(),
            has_clocks,
        }
    }
}

/// What the names of two opposite edges have in common, as `price` is of `min_price` and `max_price`.
fn shared_name(low: &str, high: &str) -> String {
    let [low, high] =
        [(low, ["min", "Min", "0"]), (high, ["max", "Max", "1"])].map(|(name, marks)| {
            let bare = marks
                .iter()
                .find_map(|mark| name.strip_prefix(mark).or(name.strip_suffix(mark)));
            bare.unwrap_or(name).trim_matches(['_', ' ', '.'])
        });
    if low == high {
        low.into()
    } else {
        String::new()
    }
}
