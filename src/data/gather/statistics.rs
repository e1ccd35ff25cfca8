//! What the times of a table look like as a whole: their step, their offsets and their widest gap.

use super::chunk::Chunk;
use crate::data::Times;
use crate::data::text::{Step, Time};
use crate::diagnostic::message;
use crate::error::{Error, Result};

/// How many of the earliest times are kept, and how many pairs of neighbours from all over the table.
const MAX_EARLIEST: usize = 400;
const MAX_PAIRS: usize = 4096;
/// A log of commits has a new offset on many lines. Later ones are then shown in the last offset that is known.
const MAX_CHANGES: usize = 10_000;

/// A row's time, with its line.
#[derive(Clone, Copy, Default)]
struct Sighting {
    time: Time,
    line: u64,
}

/// It takes times in order, in memory that does not grow with them.
#[derive(Clone, Default)]
pub struct TimeStatistics {
    /// The earliest times, and any later one whose wall clock is earlier still.
    pub earliest: Vec<Time>,
    /// The first time with each new offset.
    pub changes: Vec<Time>,
    /// The first and the last time in the window: by their instants, and by their wall clocks.
    pub in_window: Vec<Time>,
    last: Sighting,
    /// How many different times there are.
    count: u64,
    /// Every `2^thinning`-th time with the one before it.
    pairs: Vec<[Time; 2]>,
    thinning: u32,
    /// The greatest common divisor of the gaps, and the gap that came last, in microseconds.
    grid: i64,
    gap: i64,
    /// The rows on both sides of the widest gap, and how many times come before it.
    widest: Option<(Sighting, Sighting, u64)>,
}

impl TimeStatistics {
    pub fn add(&mut self, chunk: Chunk, window: Option<Times>) {
        let mut row = 0;
        while row < chunk.keys.len() {
            self.add_time(Sighting {
                time: chunk.time(row),
                line: chunk.lines[row],
            });
            // Rows that go on at the same pace tell nothing new, until the next pair is due.
            let due = (self.count.next_multiple_of(1 << self.thinning) - self.count) as usize;
            let end = chunk.keys.len().min(row + 1 + due);
            let steady = (row + 1..end).take_while(|&next| {
                chunk.keys[next] - chunk.keys[next - 1] == self.gap
                    && chunk.offsets[next] == chunk.offsets[row]
            });
            let steady = if self.gap > 0 { steady.count() } else { 0 };
            row += steady;
            self.count += steady as u64;
            self.last = Sighting {
                time: chunk.time(row),
                line: chunk.lines[row],
            };
            row += 1;
        }
        if let Some(window) = window {
            let times = (0..chunk.keys.len())
                .map(|row| chunk.time(row))
                .filter(|&time| window.meets(time, time));
            let times = self.in_window.iter().copied().chain(times);
            let by_instant = [
                times.clone().min_by_key(|time| time.utc()),
                times.clone().max_by_key(|time| time.utc()),
            ];
            self.in_window = by_instant
                .into_iter()
                .chain([times.clone().min(), times.max()])
                .flatten()
                .collect();
        }
    }

    fn add_time(&mut self, sighting: Sighting) {
        let Sighting { time, .. } = sighting;
        let before = std::mem::replace(&mut self.last, sighting);
        if self
            .changes
            .last()
            .is_none_or(|change| change.offset != time.offset)
            && self.changes.len() < MAX_CHANGES
        {
            self.changes.push(time);
            if self.earliest.len() >= MAX_EARLIEST
                && self.earliest.iter().all(|&early| time < early)
            {
                self.earliest.push(time);
            }
        }
        let gap = time.utc().microseconds - before.time.utc().microseconds;
        if self.count > 0 && gap == 0 {
            return;
        }
        if self.earliest.len() < MAX_EARLIEST {
            self.earliest.push(time);
        }
        if self.count > 0 {
            self.add_gap(gap, before, sighting);
        }
        self.count += 1;
    }

    fn add_gap(&mut self, gap: i64, before: Sighting, after: Sighting) {
        if self.count.is_multiple_of(1 << self.thinning) {
            self.pairs.push([before.time, after.time]);
            if self.pairs.len() == MAX_PAIRS {
                self.pairs = self.pairs.iter().copied().skip(1).step_by(2).collect();
                self.thinning += 1;
            }
        }
        if gap != self.gap {
            self.gap = gap;
            self.grid = gcd(gap, self.grid);
            if gap > self.widest_gap() {
                self.widest = Some((before, after, self.count));
            }
        }
    }

    fn widest_gap(&self) -> i64 {
        self.widest.map_or(0, |(before, after, _)| {
            after.time.utc().microseconds - before.time.utc().microseconds
        })
    }

    fn span(&self) -> i64 {
        self.earliest.first().map_or(0, |first| {
            self.last.time.utc().microseconds - first.utc().microseconds
        })
    }

    /// Whether a few rows lie so far from all the others that those would be a speck, as one from 1970 does.
    fn has_strays(&self) -> bool {
        let Some((_, _, before)) = self.widest else {
            return false;
        };
        let strays = before.min(self.count - before);
        self.count >= 5
            && strays <= (self.count / 100).max(1)
            && self.widest_gap() / 20 > self.span() - self.widest_gap()
    }

    pub fn check_for_strays(&self) -> Result<()> {
        let Some((before, after, rank)) = self.widest.filter(|_| self.has_strays()) else {
            return Ok(());
        };
        let (stray, [first, last]) = if rank < self.count - rank {
            (before, [after.time, self.last.time])
        } else {
            (after, [self.earliest[0], before.time])
        };
        let [first, last] = [first, last].map(|time| time.civil().date());
        let message = message!(
            "{time} lies far from all the other times, and would leave the map nearly blank; correct it, or give `--window {first}..{last}`",
            first,
            last,
            time = stray.time.label()
        );
        Err(Error::input(message).at(stray.line))
    }

    /// Whether the times span more than half a year.
    pub fn is_long(&self) -> bool {
        self.span() as f64 > Step::YEAR.microseconds() / 2.0
    }

    /// The step of the data, and whether its rows keep to it. `longest` is the most that an irregular one may be.
    pub fn own_step(&self, longest: Option<Step>) -> (Step, bool) {
        if !self.pairs.is_empty() {
            return self.step_of_pairs(longest);
        }
        let is_a_date = self.earliest.iter().all(|time| time.is_midnight());
        (if is_a_date { Step::DAY } else { Step::SECOND }, true)
    }

    fn step_of_pairs(&self, longest: Option<Step>) -> (Step, bool) {
        let on_the_wall = self
            .pairs
            .iter()
            .map(|pair| pair.map(|time| Time::at(time.microseconds)));
        let elapsed = self.pairs.iter().map(|pair| pair.map(Time::utc));
        let usual = Step::usual(on_the_wall)
            .filter(|&step| step >= Step::DAY)
            .or_else(|| Step::usual(elapsed));

        let span = self.span()
            - if self.has_strays() {
                self.widest_gap()
            } else {
                0
            };
        let grid = Step::of_microseconds(self.grid.max(1));
        let grid_fill = self.count as f64 / (span as f64 / grid.microseconds() + 1.0);
        match usual {
            // Some rows lie between the usual steps, and must not merge with their neighbours.
            Some(usual) if grid.microseconds() < 0.9 * usual.microseconds() && grid_fill >= 0.2 => {
                (grid, true)
            }
            Some(usual) => (usual, true),
            None if grid_fill >= 0.5 => (grid, true),
            None => (self.filling_step(span as f64, grid, longest), false),
        }
    }

    /// The shortest round step at which most steps have a row, or the map would get too few cells.
    fn filling_step(&self, span: f64, grid: Step, longest: Option<Step>) -> Step {
        const MIN_FILL: f64 = 0.75;
        const MIN_STEPS: f64 = 8.0;
        let gaps: Vec<f64> = self
            .pairs
            .iter()
            .map(|[a, b]| (b.utc().microseconds - a.utc().microseconds) as f64)
            .collect();
        let mut chosen = grid;
        for step in Step::round().filter(|step| step.microseconds() >= grid.microseconds()) {
            if longest.is_some_and(|longest| step.microseconds() > longest.microseconds()) {
                break;
            }
            chosen = step;
            // A gap shorter than a step leads into a new one with a chance that follows its length.
            let new_steps = gaps
                .iter()
                .map(|gap| (gap / step.microseconds()).min(1.0))
                .sum::<f64>()
                / gaps.len() as f64;
            let steps = span / step.microseconds();
            let filled = new_steps * (self.count - 1) as f64;
            if filled >= MIN_FILL * steps
                || (steps <= 2.0 * MIN_STEPS && filled >= 0.5 * steps)
                || steps <= MIN_STEPS
            {
                break;
            }
        }
        chosen
    }
}

fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
