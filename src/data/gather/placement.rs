//! Which index each row gets, and the cells that it then goes to.

use super::chunk::Chunk;
use super::statistics::TimeStatistics;
use crate::data::bins::{Binner, Binning, Matrix, Subject, Totals};
use crate::data::plan::{Key, ReadPlan};
use crate::data::rows::index_of_key;
use crate::data::text::{Step, Time};
use crate::data::timeline::{Axis, AxisOptions, Clock};
use crate::data::{Indices, Times};
use crate::diagnostic::{Message, message};
use crate::error::{Error, Result};

/// What is known about all the rows, or assumed from the first ones.
#[derive(Clone, Default)]
pub struct Facts {
    pub times: TimeStatistics,
    pub has_offsets: bool,
    /// One more than the greatest position or index of a row.
    pub rows: u64,
    pub panels: usize,
}

/// All that must be settled before the first row goes into a cell.
pub struct Placement {
    /// The binning, with a window of times turned into indices.
    pub binning: Binning,
    pub axis: Option<Axis>,
    pub matrix: Option<Matrix>,
    window: Option<Times>,
    /// The time from one of a row's values to the next.
    part: Step,
}

impl Placement {
    pub fn new(
        plan: &ReadPlan,
        binning: Binning,
        step: Option<Step>,
        facts: &Facts,
    ) -> Result<Self> {
        let binning = Binning {
            panels: binning.panels.max(facts.panels),
            ..binning
        };
        let Key::Time(field) = &plan.key else {
            let matrix = Matrix::new(facts.rows, plan.width() as u64, binning)?;
            let binning = if matrix.is_some() {
                binning.of_matrix()
            } else {
                binning
            };
            return Ok(Self {
                binning,
                axis: None,
                matrix,
                window: None,
                part: Step::SECOND,
            });
        };
        let (own, is_regular) = facts.times.own_step(binning.row());
        let count = plan.width() as i64;
        let part = own.divided(count).ok_or_else(|| {
            let columns = Message::count(count as u64, "column");
            Error::input(message!(
                "{columns} do not divide a row's step, which is {own}; check --across",
                columns,
                own
            ))
        })?;
        let zone = field.zone.with_changes(if facts.has_offsets {
            &facts.times.changes
        } else {
            &[]
        });
        let options = AxisOptions {
            own: part,
            is_regular,
            step: binning.alignment.step.or(step),
            row: binning.row(),
            from: binning.alignment.origin,
        };
        let axis = Axis::new(&zone, &facts.times.earliest, options);

        let window = window_of(binning, &zone);
        let Some(times) = window else {
            let binning = Binning {
                window: binning.window,
                ..binning.within(None)
            };
            return Ok(Self {
                binning,
                axis: Some(axis),
                matrix: None,
                window,
                part,
            });
        };
        // The steps that start in the window, and those at its ends that it takes a row from.
        let started = axis
            .indices(times)
            .into_iter()
            .flat_map(|indices| [indices.first, indices.last]);
        let reached = facts
            .times
            .in_window
            .iter()
            .map(|&time| axis.index(axis.clock.place_row(time)).max(0) as u64);
        let ends: Vec<u64> = started
            .chain(reached)
            .chain(binning.alignment.first)
            .collect();
        let indices = ends
            .iter()
            .min()
            .zip(ends.iter().max())
            .map(|(&first, &last)| Indices { first, last });
        let binning = binning.within(Some(indices.unwrap_or(Indices::NO_ROWS)));
        Ok(Self {
            binning,
            axis: Some(axis),
            matrix: None,
            window,
            part,
        })
    }

    /// Whether every row would get the same cell under another placement.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let [grid, other_grid] = [self, other].map(|own| own.axis.as_ref().map(Axis::grid));
        let [pooling, other_pooling] =
            [self, other].map(|own| own.matrix.map(|matrix| matrix.pool));
        let [cells, other_cells] =
            [self, other].map(|own| (own.binning.window, own.binning.finest(), own.part));
        grid == other_grid && pooling == other_pooling && cells == other_cells
    }

    /// Puts rows into the cells of their panels.
    pub fn place(&self, plan: &ReadPlan, chunk: Chunk, panels: &mut [Panel]) {
        let is_plain = panels.len() == 1
            && chunk.ends.is_empty()
            && self.window.is_none()
            && self.matrix.is_none();
        if is_plain && (plan.width() == 1 || plan.key == Key::Position) {
            return self.place_runs(chunk, &mut panels[0]);
        }
        let mut addresses = Vec::new();
        for (row, values) in chunk.values.chunks(plan.width()).enumerate() {
            let panel = &mut panels[if plan.panel.is_some() {
                chunk.groups[row] as usize
            } else {
                0
            }];
            if let Some(axis) = &self.axis {
                self.place_by_time(axis, chunk, row, values, &mut panel.bins);
                continue;
            }
            let first = chunk
                .keys
                .get(row)
                .map_or(panel.rows, |&key| index_of_key(key));
            let last = chunk
                .ends
                .get(row)
                .map_or(first, |end| index_of_key(end.key));
            panel.rows += 1;
            if plan.has_addresses() && plan.panel.is_none() && first == last && values == [1.0] {
                addresses.push(first as u32);
            } else if first < last {
                panel.bins.totals.add(values[0], last - first + 1);
                panel.bins.place_range(Indices { first, last }, values[0]);
            } else {
                let start = first.saturating_mul(values.len() as u64);
                values
                    .iter()
                    .for_each(|&value| panel.bins.totals.add(value, 1));
                panel.bins.place_in(self.matrix, start, values);
            }
        }
        if !addresses.is_empty() {
            panels[0].bins.add_ones(&addresses);
        }
    }

    /// The fast path, which places each run of consecutive indices at once.
    fn place_runs(&self, chunk: Chunk, panel: &mut Panel) {
        panel.bins.totals.join(Totals::of(chunk.values));
        if chunk.keys.is_empty() {
            panel
                .bins
                .place_run(panel.rows * chunk.width as u64, chunk.values);
            panel.rows += chunk.len() as u64;
            return;
        }
        let gap = self
            .axis
            .as_ref()
            .map_or(Some(1), |axis| axis.step.fixed_microseconds());
        let mut row = 0;
        while row < chunk.keys.len() {
            let len = gap.map_or(1, |gap| chunk.steady_run(row, gap));
            let index = match &self.axis {
                Some(axis) => axis.index(axis.clock.place_row(chunk.time(row))).max(0) as u64,
                None => index_of_key(chunk.keys[row]),
            };
            panel
                .bins
                .place_in(None, index, &chunk.values[row..row + len]);
            row += len;
        }
    }

    fn place_by_time(
        &self,
        axis: &Axis,
        chunk: Chunk,
        row: usize,
        values: &[f64],
        bins: &mut Binner,
    ) {
        let start = chunk.time(row);
        let end = chunk
            .ends
            .get(row)
            .map(|end| Time::at(end.key).at_offset(end.offset));
        for (&value, part) in values.iter().zip(0..) {
            let time = if part == 0 {
                start
            } else {
                self.part.after(start, part).unwrap_or(start)
            };
            let first = axis.index(axis.clock.place_row(time)).max(0) as u64;
            let last = end.map_or(first, |end| {
                axis.last_index(axis.clock.place_row(end)).max(first)
            });
            bins.totals.add(value, last - first + 1);
            // A value outside the window counts, and is not drawn.
            let is_drawn = self
                .window
                .is_none_or(|window| window.meets(time, end.unwrap_or(time)));
            bins.place_range(
                Indices { first, last },
                if is_drawn { value } else { f64::NAN },
            );
        }
    }
}

/// The window of times, as the rows are compared with it.
pub fn window_of(binning: Binning, zone: &Clock) -> Option<Times> {
    let Times { from, until } = binning.times()?;
    let [from, until] = [from, until].map(|time| {
        if zone.drops_offsets() {
            Time::at(time.microseconds)
        } else {
            time
        }
    });
    Some(Times { from, until })
}

/// The cells of one panel, and how far its rows have come.
pub struct Panel {
    pub bins: Binner,
    rows: u64,
}

impl Panel {
    pub fn new(plan: &ReadPlan, binning: Binning) -> Result<Self> {
        let subject = if plan.has_addresses() {
            Subject::Addresses
        } else {
            Subject::Values
        };
        Ok(Self {
            bins: Binner::new(binning, subject)?,
            rows: 0,
        })
    }
}
