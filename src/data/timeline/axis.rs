//! A time axis is a calendar grid. The rules of which step a time belongs to are all here.

use super::Clock;
use crate::data::text::{Step, Time};

#[derive(Clone, PartialEq)]
pub struct Axis {
    pub clock: Clock,
    pub step: Step,
    /// Whether that is the data's own step, and whether the first rows lie just at the starts of steps.
    pub is_own: bool,
    pub is_exact: bool,
    /// The start of step 0, placed, and the day on which steps of months start.
    origin: Time,
    day: i8,
    /// How many microseconds before its step a row may come.
    lead: i64,
}

/// What decides an axis, besides the first rows.
#[derive(Clone, Copy)]
pub struct Wishes {
    pub step: Option<Step>,
    /// The time to a row, if rows are wrapped.
    pub row: Option<Step>,
    /// A time that it must reach back to, as it is written.
    pub from: Option<Time>,
}

impl Axis {
    /// `sample` has the first times as they are written. `earliest` is what an axis of the same sample has placed.
    pub fn new(zone: &Clock, sample: &[Time], earliest: Option<Time>, Wishes { step, row, from }: Wishes) -> Self {
        let own = own_step(zone, sample);
        let step = step.unwrap_or_else(|| in_a_row(own, row));
        // In wrapped rows a column is a time of day.
        let clock = zone.counting(if row.is_some() { Step::DAY } else { step });
        let sample: Vec<Time> = sample.iter().map(|&time| clock.place(time)).collect();
        let others = earliest.into_iter().chain(from.map(|from| clock.place(from)));
        let earliest = sample.iter().copied().chain(others).min().unwrap_or(Time::at(0));

        let (is_own, has_months) = (step == own, step >= Step::MONTH);
        let round = match row {
            // Weekly rows keep their weekday, and quarterly ones their months.
            Some(_) if is_own && step > Step::DAY => Some(if has_months { Step::MONTH } else { Step::DAY }),
            Some(row) if !has_months => Some(row),
            _ => Some(step).filter(|_| has_months && (row.is_some() || own < step)),
        };
        let origin = round.map_or(earliest, |round| round.floor(earliest));
        let start = origin.civil();
        // February 28 may stand for any day from there on.
        let days = start.day()..=if has_months && start.day() == start.days_in_month() { 31 } else { start.day() };
        let on = |day| Self { clock: clock.clone(), step, is_own, is_exact: false, origin, day, lead: 0 };
        let misfit = |axis: &Self| axis.lateness(&sample).iter().map(|&late| i128::from(late).abs()).sum::<i128>();
        let mut axis = days.rev().map(on).min_by_key(misfit).expect("there is a day");

        let lateness = axis.lateness(&sample);
        axis.is_exact = is_own && lateness.iter().all(|&late| late == 0);
        axis.lead = if is_own { lead(&lateness, step.jitter(), round.is_some()) } else { 0 };
        axis.origin = axis.start(axis.index(earliest)).unwrap_or(origin);
        axis
    }

    /// The step that a placed time belongs to.
    #[inline]
    pub fn index(&self, time: Time) -> i64 {
        self.step.between_on(self.origin, Time::at(time.microseconds + self.lead), self.day)
    }

    /// The placed time at which a step starts, unless that is past the calendar's end.
    pub fn start(&self, index: i64) -> Option<Time> {
        self.step.after_on(self.origin, index, self.day)
    }

    /// The start of step 0, as the zone shows it.
    pub fn origin(&self) -> Time {
        self.clock.show(self.origin)
    }

    /// How long after the nearest start of a step each time is, in order. An early one is negative.
    fn lateness(&self, times: &[Time]) -> Vec<i64> {
        let late = |&time: &Time| {
            let starts = [0, 1].into_iter().filter_map(|next| self.start(self.index(time) + next));
            starts.map(|start| time.microseconds - start.microseconds).min_by_key(|late| late.abs())
        };
        let mut lateness: Vec<i64> = times.iter().filter_map(late).collect();
        lateness.sort_unstable();
        lateness
    }
}

/// The commonest gap between times that follow each other, in whatever order they are written.
pub fn own_step(zone: &Clock, times: &[Time]) -> Step {
    let mut times = times.to_vec();
    times.sort_by_cached_key(|&time| zone.place(time));
    zone.commonest(&times.array_windows().copied().chain(times.first().map(|&only| [only; 2])).collect::<Vec<_>>())
}

/// A row up to a tenth of a step before the series' usual clock is on time.
fn lead(lateness: &[i64], tenth: i64, starts_are_round: bool) -> i64 {
    let Some(&latest) = lateness.last() else { return 0 };
    let [low, usual, high] = [1, 2, 3].map(|quarter| lateness[quarter * lateness.len() / 4]);
    let has_a_clock = 2 * lateness.iter().filter(|&late| (late - usual).abs() <= tenth).count() > lateness.len();
    // Rows that scatter across a round time are meant to be on it. Those that are always before it are not.
    let is_on_round = usual.abs() <= tenth && latest >= 0 && high + (high - low).max(tenth / 4) >= 0;
    match starts_are_round {
        true if has_a_clock && is_on_round => tenth,
        // The earliest row, which starts the steps, may itself be late.
        false if has_a_clock && usual >= -2 * tenth => tenth - usual.min(0),
        _ => 0,
    }
}

/// The step of the data or, where a wrapped row would hold too many of those, a round one.
fn in_a_row(step: Step, row: Option<Step>) -> Step {
    const MOST_COLUMNS: f64 = 1440.0;
    let least = row.map_or(0.0, Step::microseconds) / MOST_COLUMNS;
    [step].into_iter().chain(Step::round()).find(|step| step.microseconds() >= least).unwrap_or(step)
}
