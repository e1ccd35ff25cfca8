//! The times of a heatmap's indices.

mod axis;
mod clock;
mod edges;

pub use axis::{Axis, Wishes, own_step};
pub use clock::Clock;
pub use edges::Edges;

use super::text::{Step, Time, TimeFormat};
use super::{Indices, Times};
use std::ops::Range;

pub enum Timeline {
    /// Each index is a step.
    Even(Axis),
    /// Each index is a row, which has its own time.
    Rows { edges: Edges, format: TimeFormat, clock: Clock, step: Step, drift: Drift, is_even: bool },
}

/// Which way the times of rows run.
#[derive(Clone, Copy, PartialEq)]
pub enum Drift {
    Forwards,
    Backwards,
    Unordered,
}

impl Timeline {
    pub fn step(&self) -> Step {
        let (Self::Even(Axis { step, .. }) | Self::Rows { step, .. }) = self;
        *step
    }

    pub fn clock(&self) -> &Clock {
        let (Self::Even(Axis { clock, .. }) | Self::Rows { clock, .. }) = self;
        clock
    }

    pub fn is_ordered(&self) -> bool {
        !matches!(self, Self::Rows { drift: Drift::Unordered, .. })
    }

    pub fn runs_backwards(&self) -> bool {
        matches!(self, Self::Rows { drift: Drift::Backwards, .. })
    }

    pub fn is_even(&self) -> bool {
        !matches!(self, Self::Rows { is_even: false, .. })
    }

    /// The time of an index, if it is known.
    pub fn at(&self, index: u64) -> Option<Time> {
        self.estimate(index).filter(|&(_, is_exact)| is_exact).map(|(time, _)| self.clock().show(time))
    }

    /// The same or, inside a cell of uneven rows, a time between those at its edges.
    pub fn near(&self, index: u64) -> Option<Time> {
        self.estimate(index).map(|(time, _)| self.clock().show(time))
    }

    /// Placed, and whether it is exact.
    fn estimate(&self, index: u64) -> Option<(Time, bool)> {
        let (edges, format, step, sign) = match self {
            Self::Even(axis) => return Some((axis.start(index.try_into().ok()?)?, true)),
            Self::Rows { edges, format, step, drift, .. } => {
                (edges, format, step, if *drift == Drift::Backwards { -1 } else { 1 })
            }
        };
        let index = index.checked_sub(edges.window.first)?;
        let read = |edge: usize| Some((edges.rows.get(edge)?.0, self.clock().place(format.read(edges.text(edge))?)));
        let next = edges.rows.partition_point(|&(row, _)| row <= index);
        let (row, time) = read(next.checked_sub(1)?)?;
        let stepped = |to: u64| step.after(time, sign * i64::try_from(to - row).ok()?);
        match read(next) {
            _ if row == index => Some((time, true)),
            Some((later, then)) if stepped(later) != Some(then) => {
                let passed =
                    (then.microseconds - time.microseconds) as f64 * (index - row) as f64 / (later - row) as f64;
                Some((time.later(passed as i64)?, false))
            }
            // Past the last row the times simply go on.
            _ => Some((stepped(index)?, true)),
        }
    }

    /// The indices that start at these times. They must be in order.
    pub fn within(&self, Times { from, until }: Times) -> Option<Indices> {
        let [a, b] = [from, until].map(|time| self.border(time));
        (a != b).then(|| Indices { first: a.min(b), last: a.max(b) - 1 })
    }

    /// The same or, if there is none, the index in whose step they start.
    pub fn indices(&self, times: Times) -> Option<Indices> {
        self.within(times).or_else(|| {
            let (border, from) = (self.border(times.from), self.clock().place(times.from));
            let holds = |&index: &u64| match (self, self.estimate(index)) {
                (Self::Even(axis), _) => axis.index(from).try_into() == Ok(index),
                (_, start) => {
                    self.searched().contains(&index)
                        && start.is_some_and(|(start, _)| self.step().between(start, from) == 0)
                }
            };
            border.checked_sub(1).into_iter().chain([border]).find(holds).map(Indices::only)
        })
    }

    fn searched(&self) -> Range<u64> {
        match self {
            Self::Even(_) => 0..1 << 63,
            Self::Rows { edges, .. } => {
                edges.window.first..edges.window.first + edges.rows.last().map_or(0, |&(row, _)| row + 1)
            }
        }
    }

    /// The first index on the far side of a time.
    fn border(&self, time: Time) -> u64 {
        let (Range { mut start, mut end }, time) = (self.searched(), self.clock().place(time));
        while start < end {
            let middle = start.midpoint(end);
            let is_earlier = self.estimate(middle).is_some_and(|(own, _)| own < time);
            if is_earlier == self.runs_backwards() { end = middle } else { start = middle + 1 }
        }
        start
    }
}

/// The earliest and the latest of some times.
#[derive(Clone, Copy, Default)]
pub struct Extent(pub Option<[Time; 2]>);

impl Extent {
    #[inline]
    pub fn add(&mut self, time: Time) {
        let [first, last] = self.0.get_or_insert([time; 2]);
        (first.microseconds, last.microseconds) =
            (first.microseconds.min(time.microseconds), last.microseconds.max(time.microseconds));
    }
}

impl Axis {
    /// A window as the zone places it, and its indices: the steps that start in it, and those at its ends that it takes
    /// a row from. Another panel's window may start at an earlier one.
    pub fn window(&self, zone: &Clock, window: Times, rows: Extent, first: Option<u64>) -> (Times, Indices) {
        let started = Timeline::Even(self.clone()).indices(window).into_iter().flat_map(|own| [own.first, own.last]);
        let reached = rows.0.into_iter().flatten().map(|time| self.index(time).max(0) as u64);
        let indices = started.chain(reached).chain(first).map(Indices::only);
        let all = indices.reduce(|all, one| Indices { first: all.first.min(one.first), last: all.last.max(one.last) });
        (window.placed(zone), all.unwrap_or(Indices::NO_ROWS))
    }
}

impl Times {
    pub fn placed(self, zone: &Clock) -> Self {
        Self { from: zone.place(self.from), until: zone.place(self.until) }
    }
}

impl Drift {
    fn of(times: &[Time]) -> Self {
        let [first, last] = [times[0], times[times.len() - 1]].map(|time| time.microseconds);
        let sign = if first <= last { 1 } else { -1 };
        // Clocks are put back by an hour, and a log's lines are a little out of order.
        let slack = (Step::HOUR.microseconds() as i64).min((last - first).abs() / 20);
        let mut furthest = i64::MIN;
        let is_ordered = times.iter().map(|time| sign * time.microseconds).all(|time| {
            furthest = furthest.max(time);
            furthest - time <= slack
        });
        match (is_ordered, sign) {
            (false, _) => Self::Unordered,
            (true, 1) => Self::Forwards,
            (true, _) => Self::Backwards,
        }
    }
}
