//! Which index a row's time gets, and which rows lie in a window of times.

use super::times::{SeenTimes, TimeColumn};
use crate::data::text::{Step, Time, TimeFormat};
use crate::data::timeline::{Axis, Clock, Wishes, own_step};
use crate::data::{Binning, Indices, Timeline, Times};
use crate::error::{Error, Note, Result};
use crate::spelling::counted;
use std::ops::Range;

#[derive(Clone)]
pub struct TimeIndex {
    pub times: TimeColumn,
    pub axis: Axis,
    /// How many values a row has, and the time from each to the next.
    pub parts: (usize, Step),
    /// The times of the window as the zone places them, and the indices that their rows get.
    pub window: Option<(Times, Indices)>,
    /// The one time of the first rows, where they have no other to tell the step by.
    only: Option<Time>,
    step: Option<Step>,
    is_iso: bool,
}

impl TimeIndex {
    /// By the first rows, and by what was `seen` of the others.
    pub fn new(
        mut times: TimeColumn,
        count: usize,
        step: Option<Step>,
        binning: Binning,
        seen: &SeenTimes,
    ) -> Result<Self> {
        let rows = times.sample();
        let whole = own_step(&times.zone, &rows);
        if whole.divided(count as i64).is_none() && times.formats.len() > 1 {
            // Days that were taken for months have no hours.
            times.formats.remove(0);
            return Self::new(times, count, step, binning, seen);
        }
        let part = whole.divided(count as i64).ok_or_else(|| {
            Error::input(format!(
                "{} do not divide a row's step, which is {whole}; check --across",
                counted(count as u64, "column")
            ))
        })?;
        let parts = rows.iter().flat_map(|&row| (0..count as i64).filter_map(move |number| part.after(row, number)));
        let (from, shared) = binning.clock.unzip();
        let wishes = Wishes { step: shared.or(step), row: binning.row, from };
        let axis = Axis::new(&times.zone, &parts.collect::<Vec<_>>(), seen.all.0.map(|[earliest, _]| earliest), wishes);

        let window = binning.times().map(|window| axis.window(&times.zone, window, seen.in_window, binning.first));
        let only = rows.first().copied().filter(|&first| rows.iter().all(|&row| row == first));
        Ok(Self { is_iso: times.formats == [TimeFormat::ISO], times, axis, parts: (count, part), window, only, step })
    }

    /// Whether its times are in the commonest spelling, with nothing more to learn from reading them.
    #[inline]
    pub fn is_settled(&self) -> bool {
        self.is_iso && self.only.is_none()
    }

    /// A field's time, as it is written.
    #[inline(always)]
    pub fn read(&self, field: &str, line: u64, seen: &mut SeenTimes) -> Result<Time> {
        let time = self.times.formats[0].read(field);
        if let Some(rival) = self.times.formats.get(1).filter(|_| !seen.fails[1]) {
            let other = rival.read(field);
            seen.fails = [time.is_none(), other.is_none()];
            if other != time {
                seen.differing.get_or_insert_with(|| (line, field.into()));
            }
        }
        if self.only.is_some_and(|only| Some(only) != time) && seen.more.last() != time.as_ref() {
            seen.more.extend(time);
        }
        time.ok_or_else(|| self.times.unreadable(field))
    }

    #[inline(always)]
    pub fn place(&self, time: Time, seen: &mut SeenTimes) -> u64 {
        let placed = self.axis.clock.place(time);
        seen.add(time, placed);
        if self.window.is_some() && self.meets(time, time) {
            seen.in_window.add(placed);
        }
        // A time before the origin moves that, and is read again.
        self.axis.index(placed).max(0) as u64
    }

    /// Whether the window has any of the time from `first` to `last`.
    #[inline]
    pub fn meets(&self, first: Time, last: Time) -> bool {
        let zone = &self.times.zone;
        self.window.is_none_or(|(window, _)| zone.place(first) < window.until && zone.place(last) >= window.from)
    }

    /// The index to read the table again with, if what was seen calls for one. Each of the three causes comes once.
    pub fn revised(&self, seen: &SeenTimes, is_whole: bool, binning: Binning) -> Result<Option<Self>> {
        let mut times = self.times.clone();
        let has_a_rival = times.formats.len() > 1 && !seen.fails[1];
        match &seen.differing {
            _ if has_a_rival && seen.fails[0] => drop(times.formats.remove(0)),
            _ if !is_whole => return Ok(None),
            Some((line, field)) if has_a_rival => return Err(Error::input(times.ambiguity(field)).at(*line)),
            _ if !seen.more.is_empty() => times.later = seen.more.clone(),
            _ => {
                let next = Self::new(times, self.parts.0, self.step, binning, seen)?;
                return Ok(((&next.axis, next.window) != (&self.axis, self.window)).then_some(next));
            }
        }
        // Another format or step places the times anew.
        Self::new(times, self.parts.0, self.step, binning, &SeenTimes::default()).map(Some)
    }
}

/// Looks for the rows whose times lie in a window, by each format that may yet be right.
pub struct RowSearch {
    window: Times,
    zone: Clock,
    /// With the first and the last such row, and how many there are.
    found: Vec<(TimeFormat, Indices, u64)>,
}

impl RowSearch {
    pub fn new(window: Times, times: &TimeColumn) -> Self {
        let found = times.formats.iter().map(|format| (format.clone(), Indices::NO_ROWS, 0)).collect();
        Self { window: window.placed(&times.zone), zone: times.zone.clone(), found }
    }

    /// Takes the times of consecutive rows, which are parts of `block`.
    pub fn add(&mut self, first: u64, times: &[Range<u32>], block: &str) {
        let holds = |time| (self.window.from..self.window.until).contains(&self.zone.place(time));
        for (format, rows, count) in &mut self.found {
            let read = |text: &Range<u32>| format.read(&block[text.start as usize..text.end as usize]);
            for (_, row) in times.iter().zip(first..).filter(|(text, _)| read(text).is_some_and(holds)) {
                (*rows, *count) = (Indices { first: rows.first.min(row), last: row }, *count + 1);
            }
        }
    }

    /// Given what became of the times of the whole table. That settles their format, which the window's alone may not.
    pub fn rows(
        self,
        timeline: Option<Timeline>,
        note: Option<Note>,
        times: &mut TimeColumn,
    ) -> Result<(Indices, Step)> {
        let Some(timeline @ Timeline::Rows { format, .. }) = &timeline else {
            let why = note.map_or("there are none".into(), |note| note.to_string());
            return Err(Error::input(format!("--window is in times, but {why}")));
        };
        let (_, rows, count) =
            self.found.into_iter().find(|(own, ..)| own == format).expect("it is one of the column's");
        if count > 0 && count <= rows.last - rows.first && !timeline.is_ordered() {
            let number = times.columns.start + 1;
            return Err(Error::input(format!(
                "the rows of --window are scattered; give --index-column {number} to place them by time"
            )));
        }
        times.formats = vec![format.clone()];
        Ok((rows, timeline.step()))
    }
}
