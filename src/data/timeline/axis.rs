//! A time axis is a calendar grid. The rules of which step a time belongs to are all here.

use super::Clock;
use crate::data::text::{Step, Time};
use crate::data::{Indices, Times};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub clock: Clock,
    pub step: Step,
    /// Whether the first rows lie just at the starts of steps.
    pub is_exact: bool,
    /// The start of step 0, placed, and the day on which steps of months start.
    pub origin: Time,
    day: i8,
    /// How many microseconds before its step a row may come.
    lead: i64,
}

/// What decides an axis, besides the first rows.
#[derive(Clone, Copy)]
pub struct AxisOptions {
    /// The step of the data, and whether its rows keep to that.
    pub own: Step,
    pub is_regular: bool,
    /// The step that was asked for.
    pub step: Option<Step>,
    /// The time to a row, if rows are wrapped.
    pub row: Option<Step>,
    /// A placed time that the axis must reach back to.
    pub from: Option<Time>,
}

impl AxisOptions {
    /// Whether the rows keep to this step, one to each.
    fn is_own(&self, step: Step) -> bool {
        self.is_regular && step == self.own
    }

    /// The unit to round the start of an axis down to, such as a day. With `None`, it starts at the earliest row.
    fn rounding(&self, step: Step) -> Option<Step> {
        let has_months = step >= Step::MONTH;
        match self.row {
            // Weekly rows keep their weekday, and quarterly ones their months.
            Some(_) if self.is_own(step) && has_months => Some(Step::MONTH),
            Some(_) if self.is_own(step) && step > Step::DAY => Some(Step::DAY),
            Some(_) if has_months => Some(step),
            Some(row) => Some(row),
            None if self.is_regular && step <= self.own => None,
            None if step.is_in_days() => Some(step),
            None if !self.is_regular && self.step.is_none() => Some(step),
            None => None,
        }
    }
}

impl Axis {
    /// Chooses the axis for a table. `sample` has its earliest times, as their clock shows them.
    pub fn new(zone: &Clock, sample: &[Time], options: AxisOptions) -> Self {
        let step = options
            .step
            .unwrap_or_else(|| in_a_row(options.own, options.row));
        // In wrapped rows a column is a time of day.
        let clock = zone.counting(if options.row.is_some() {
            Step::DAY
        } else {
            step
        });
        let first = sample.first().copied().unwrap_or(Time::at(0));
        let sample: Vec<Time> = sample.iter().map(|&time| clock.place_row(time)).collect();
        let earliest = sample
            .iter()
            .copied()
            .chain(options.from)
            .min()
            .unwrap_or(first);

        let rounding = options.rounding(step);
        let mut origin = earliest;
        if let Some(rounding) = rounding {
            // Round times are round on the wall clock.
            let ahead = first.microseconds - clock.place_row(first).microseconds;
            let on_the_wall = rounding.floor(Time::at(earliest.microseconds + ahead));
            origin = Time::at(on_the_wall.microseconds - ahead);
        }

        // In steps of months, February 28 may stand for any day from there on.
        let start = origin.civil();
        let ends_a_month = step >= Step::MONTH && start.day() == start.days_in_month();
        let days = start.day()..=if ends_a_month { 31 } else { start.day() };
        let candidates = days.rev().map(|day| Self {
            clock: clock.clone(),
            step,
            is_exact: false,
            origin,
            day,
            lead: 0,
        });
        let mut axis = candidates
            .min_by_key(|axis| axis.misfit(&sample))
            .expect("there is a day");

        if options.is_own(step) {
            let lateness = axis.lateness(&sample);
            axis.is_exact = lateness.iter().all(|&late| late == 0);
            axis.lead = lead(&lateness, step.jitter(), rounding.is_some());
        }
        axis.origin = axis.start(axis.index(earliest)).unwrap_or(origin);
        axis
    }

    /// How far these times lie from the starts of steps, in microseconds in all.
    fn misfit(&self, times: &[Time]) -> i128 {
        self.lateness(times)
            .iter()
            .map(|&late| i128::from(late).abs())
            .sum()
    }

    /// The step that a placed time belongs to.
    #[inline]
    pub fn index(&self, time: Time) -> i64 {
        self.step.between_on(
            self.origin,
            Time::at(time.microseconds + self.lead),
            self.day,
        )
    }

    /// The step in which a range ends, given its last placed time. An end just before a step does not reach into it.
    pub fn last_index(&self, end: Time) -> u64 {
        let is_just_before = end.microseconds % 1000 != 0;
        self.index(Time::at(
            end.microseconds - if is_just_before { self.lead } else { 0 },
        ))
        .max(0) as u64
    }

    /// All that decides which index a placed time gets.
    pub fn grid(&self) -> (Step, Time, i8, i64) {
        (self.step, self.origin, self.day, self.lead)
    }

    /// The placed time at which a step starts, unless that is past the calendar's end.
    pub fn start(&self, index: i64) -> Option<Time> {
        self.step.after_on(self.origin, index, self.day)
    }

    /// The time of an index, as the clock shows it.
    pub fn at(&self, index: u64) -> Option<Time> {
        Some(self.clock.show(self.start(index.try_into().ok()?)?))
    }

    /// The indices that start at these times.
    pub fn within(&self, Times { from, until }: Times) -> Option<Indices> {
        let [first, end] = [from, until].map(|time| self.first_from(self.clock.place(time)));
        (first < end).then(|| Indices {
            first,
            last: end - 1,
        })
    }

    /// The indices that start at these times or, if there is none, the one in whose step they start.
    pub fn indices(&self, times: Times) -> Option<Indices> {
        self.within(times).or_else(|| {
            self.index(self.clock.place(times.from))
                .try_into()
                .ok()
                .map(Indices::only)
        })
    }

    /// The first index that starts at a placed time or after it.
    fn first_from(&self, time: Time) -> u64 {
        let index = self.step.between_on(self.origin, time, self.day);
        (index + i64::from(self.start(index).is_some_and(|start| start < time))).max(0) as u64
    }

    /// How long after the nearest start of a step each time is, in order. An early one is negative.
    fn lateness(&self, times: &[Time]) -> Vec<i64> {
        let late = |&time: &Time| {
            let starts = [0, 1]
                .into_iter()
                .filter_map(|next| self.start(self.index(time) + next));
            starts
                .map(|start| time.microseconds - start.microseconds)
                .min_by_key(|late| late.abs())
        };
        let mut lateness: Vec<i64> = times.iter().filter_map(late).collect();
        lateness.sort_unstable();
        lateness
    }
}

/// A row up to a tenth of a step before the series' usual clock is on time.
fn lead(lateness: &[i64], tenth: i64, starts_are_round: bool) -> i64 {
    let Some(&latest) = lateness.last() else {
        return 0;
    };
    let [low, usual, high] = [1, 2, 3].map(|quarter| lateness[quarter * lateness.len() / 4]);
    let has_a_clock = 2 * lateness
        .iter()
        .filter(|&late| (late - usual).abs() <= tenth)
        .count()
        > lateness.len();
    // Rows that scatter across a round time are meant to be on it. Those that are always before it are not.
    let is_on_round =
        usual.abs() <= tenth && latest >= 0 && high + (high - low).max(tenth / 4) >= 0;
    match starts_are_round {
        true if has_a_clock && is_on_round => tenth,
        // The earliest row, which starts the steps, may itself be late.
        false if has_a_clock && usual >= -2 * tenth => tenth - usual.min(0),
        _ => 0,
    }
}

/// The step of the data or, where a wrapped row would hold too many of those, a round one.
fn in_a_row(step: Step, row: Option<Step>) -> Step {
    const MAX_COLUMNS: f64 = 1440.0;
    let least = row.map_or(0.0, Step::microseconds) / MAX_COLUMNS;
    [step]
        .into_iter()
        .chain(Step::round())
        .find(|step| step.microseconds() >= least)
        .unwrap_or(step)
}
