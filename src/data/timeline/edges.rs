//! The times that are kept of rows that are placed by position.

use super::{Clock, Drift, Timeline};
use crate::data::Indices;
use crate::data::text::{SameDay, Step, Time, TimeFormat};
use crate::error::Note;
use crate::spelling::quoted;
use std::ops::Range;

/// Times are kept at the edges of the cells of a grid whose order is within these. Finer cells get theirs only where
/// the rows are even.
const ORDERS: [u32; 2] = [9, 11];
/// So many of those are read to look for gaps, and the rest only when they are shown.
const MOST_CHECKED: usize = 1 << 15;

/// The times of the first and the last row of each cell, as they were written. Parsing them all would cost more than
/// the rest of the reading.
pub struct Edges {
    pub(super) window: Indices,
    order: u32,
    /// A cell holds `4^level` rows.
    level: u32,
    /// Each row, counted from the window's start, and where its time ends in `texts`.
    pub(super) rows: Vec<(u64, u32)>,
    texts: Vec<u8>,
    /// How times are read, if that is certain, and their step once it is given or known.
    spelling: Option<(TimeFormat, Clock)>,
    step: Option<Step>,
    /// The last edge's time, and whether that edge is just where the one before it and the step would put it.
    latest: Option<(Time, bool)>,
}

impl Edges {
    pub fn new(window: Indices, order: u32) -> Self {
        Self {
            window,
            order: order.clamp(ORDERS[0], ORDERS[1]),
            level: 0,
            rows: Vec::new(),
            texts: Vec::new(),
            spelling: None,
            step: None,
            latest: None,
        }
    }

    /// Lets it forget the edges of a fine grid that their neighbours tell.
    pub fn spelled(&mut self, formats: &[TimeFormat], zone: &Clock, step: Option<Step>) {
        self.step = step;
        self.spelling = (formats.len() == 1 && self.order > ORDERS[0]).then(|| (formats[0].clone(), zone.clone()));
    }

    /// Takes the times of consecutive rows, which are parts of `block`.
    pub fn add(&mut self, start: u64, times: &[Range<u32>], block: &str) {
        let given = (times.len() as u64).checked_sub(1).map(|more| Indices { first: start, last: start + more });
        let Some(Indices { first, last }) = given.and_then(|given| self.window.part_of(given)) else { return };
        let times = &times[(self.window.first + first - start) as usize..];
        while last >> (2 * (self.level + self.order)) > 0 {
            self.coarsen();
        }
        let (low, mut row, mut day) = (self.low_bits(), first, SameDay::default());
        while row <= last {
            if row & low == 0 || row & low == low || row == last {
                let Range { start, end } = times[(row - first) as usize];
                let text = &block[start as usize..end as usize];
                self.thin(row, text, &mut day);
                self.push(row, text.as_bytes());
            }
            row = if row & low == low || row == last { row + 1 } else { (row | low).min(last) };
        }
    }

    /// Forgets the last edge if it and the next lie on the line of steps from the one before.
    fn thin<'a>(&mut self, row: u64, text: &'a str, day: &mut SameDay<'a>) {
        let Some((format, zone)) = self.spelling.as_ref().filter(|_| self.rows.len() > MOST_CHECKED / 8) else {
            return;
        };
        let step = self.step.unwrap_or_else(|| self.commonest(format, zone));
        if self.latest.is_none() {
            (self.spelling, self.step) = (Some((format.clone(), zone.counting(step))), Some(step));
        }
        let Some((format, clock)) = &self.spelling else { return };
        let time =
            day.read(text).filter(|_| *format == TimeFormat::ISO).or_else(|| Some(day.keep(text, format.read(text)?)));
        let (time, steps) = (time.map(|time| clock.place(time)), row - self.rows[self.rows.len() - 1].0);
        let follows = time.is_some() && self.latest.and_then(|(last, _)| step.after(last, steps as i64)) == time;
        if follows && self.latest.is_some_and(|(_, followed)| followed) {
            self.rows.pop();
            self.texts.truncate(self.rows[self.rows.len() - 1].1 as usize);
        }
        self.latest = time.map(|time| (time, follows));
    }

    /// Kept rows are neighbours where one cell ends and the next starts.
    fn commonest(&self, format: &TimeFormat, zone: &Clock) -> Step {
        let neighbours = self.rows.windows(2).zip(0..).filter(|(pair, _)| pair[0].0 + 1 == pair[1].0).take(400);
        let gaps =
            neighbours.filter_map(|(_, edge)| Some([format.read(self.text(edge))?, format.read(self.text(edge + 1))?]));
        zone.commonest(&gaps.collect::<Vec<_>>())
    }

    fn low_bits(&self) -> u64 {
        (1 << (2 * self.level)) - 1
    }

    fn push(&mut self, row: u64, text: &[u8]) {
        /// Longer text is no time, and would only take memory.
        const LONGEST: usize = 64;
        self.texts.extend_from_slice(&text[..text.len().min(LONGEST)]);
        self.rows.push((row, self.texts.len() as u32));
    }

    pub(super) fn text(&self, edge: usize) -> &str {
        let start = edge.checked_sub(1).map_or(0, |before| self.rows[before].1 as usize);
        str::from_utf8(&self.texts[start..self.rows[edge].1 as usize]).unwrap_or_default()
    }

    fn coarsen(&mut self) {
        self.level += 1;
        let (low, mut start, mut kept) = (self.low_bits(), 0, 0);
        // The ends of a stretch whose other edges were forgotten stand for those.
        let is_far = |pair: &[(u64, u32)]| pair[1].0 - pair[0].0 > low / 4 + 1;
        let ends: Vec<u64> =
            self.rows.windows(2).filter(|pair| is_far(pair)).flat_map(|pair| [pair[0].0, pair[1].0]).collect();
        self.latest = None;
        self.rows.retain_mut(|(row, end)| {
            let text = std::mem::replace(&mut start, *end as usize)..*end as usize;
            let is_an_edge = *row & low == 0 || *row & low == low || ends.binary_search(row).is_ok();
            if is_an_edge {
                *end = (kept + text.len()) as u32;
                self.texts.copy_within(text, std::mem::replace(&mut kept, *end as usize));
            }
            is_an_edge
        });
        self.texts.truncate(kept);
    }

    /// The timeline unless its times cannot be read, and what the user should know about them. `see` gets those that
    /// were read, as they are written.
    pub fn finish(
        self,
        (formats, zone): (&[TimeFormat], &Clock),
        step: Option<Step>,
        column: usize,
        ambiguity: impl Fn(&str) -> String,
        mut see: impl FnMut(&Time),
    ) -> (Option<Timeline>, Option<Note>) {
        if self.rows.is_empty() {
            return (None, None);
        }
        let stride = self.rows.len().div_ceil(MOST_CHECKED).max(1);
        let checked: Vec<usize> =
            (0..self.rows.len()).filter(|edge| edge % stride == 0 || edge + 1 == self.rows.len()).collect();
        let read = |format: &TimeFormat| -> Result<Vec<Time>, usize> {
            checked.iter().map(|&edge| format.read(self.text(edge)).ok_or(edge)).collect()
        };
        let lost = |why: String| (None, Some(Note::new(format!("the times do not label the picture: {why}"))));
        let readings: Vec<_> = formats.iter().map(|format| (format, read(format))).collect();
        let mut whole = readings.iter().filter_map(|(format, times)| Some((*format, times.as_ref().ok()?)));
        let Some((format, times)) = whole.next() else {
            let edge = readings.iter().filter_map(|(_, times)| times.as_ref().err()).max();
            return lost(format!(
                "{} cannot be read; correct it, or give --time-format",
                quoted(edge.map_or("", |&edge| self.text(edge)))
            ));
        };
        if let Some(differing) = whole.find_map(|(_, others)| times.iter().zip(others).position(|(a, b)| a != b)) {
            return lost(ambiguity(self.text(checked[differing])));
        }

        let step = step.or(self.step).unwrap_or_else(|| self.commonest(format, zone));
        let clock = zone.counting(step);
        let times: &Vec<Time> = &times.iter().inspect(|time| see(time)).map(|&time| clock.place(time)).collect();
        let fault = checked.windows(2).zip(times.windows(2)).find_map(|(edges, times)| {
            let rows = (self.rows[edges[1]].0 - self.rows[edges[0]].0) as i64;
            // A time may come a little early or late.
            let fault = match step.between(times[0], times[1]) {
                _ if times[1] < times[0] => "go backwards",
                _ if times[1] == times[0] => "repeat",
                steps if steps > rows => "have a gap",
                steps if steps < rows - 1 => "are uneven",
                _ => return None,
            };
            Some(format!("the times {fault} after {}", clock.show(times[0]).label()))
        });
        let note = fault.map(|fault| {
            Note::new(format!(
                "{fault}, but the rows are placed by position; give --index-column {} to place them by time",
                column + 1
            ))
        });
        let drift = Drift::of(times);
        let [first, last] = [times[0], times[times.len() - 1]];
        let rows = self.rows[self.rows.len() - 1].0;
        let is_even = note.is_none() || (drift == Drift::Backwards && step.after(last, rows as i64) == Some(first));
        (Some(Timeline::Rows { format: format.clone(), clock, step, edges: self, drift, is_even }), note)
    }
}
