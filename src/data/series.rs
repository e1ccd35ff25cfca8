//! Data that a host holds as numbers already, such as a column of pandas.

use super::binary::{in_blocks, refill};
use super::bins::{Binned, Binner, Binning, Subject, Totals};
use super::replay::Replay;
use super::table::ENOUGH;
use super::text::Time;
use super::timeline::{Axis, Clock, Extent, Wishes};
use super::{Indices, Source, Timeline, Times};
use crate::error::{Error, Result};
use std::ops::Range;

/// The microseconds of the years 1 to 9998.
const CALENDAR: Range<i64> = -62_135_596_800_000_000..253_370_764_800_000_000;
const NO_KEY: i64 = i64::MIN;

/// What a host knows of an input. Its stream is a `.npy` file or, if it has keys, rows of a little-endian `i64` and `f64`.
#[derive(Clone, Debug, Default)]
pub struct Series {
    /// What its values are called, or nothing.
    pub name: String,
    /// Whether each value comes with its index or its time. The least `i64` is a key that is missing.
    pub has_keys: bool,
    /// Whether the keys are microseconds since 1970: in UTC if it has a zone, and otherwise on a wall clock.
    pub has_times: bool,
    /// By its name or its offset.
    pub zone: Option<String>,
}

impl Series {
    pub(super) fn read(&self, reader: &mut dyn Replay, source: &Source, binning: Binning) -> Result<Binned> {
        if !self.has_times {
            let place = |key: i64, _: &mut _| {
                let index = key.try_into().map_err(|_| Error::input(format!("the index {key} is below 0")))?;
                Ok((index, true))
            };
            return Ok(Binned { origin: "by their indices".into(), ..rows(reader, source, binning, place)?.0 });
        }
        let zone = Clock::new(source.time_zone.as_deref().or(self.zone.as_deref()), false)?;
        let time = |microseconds: i64| {
            let time = Time { microseconds, offset: self.zone.as_ref().map(|_| 0) };
            CALENDAR
                .contains(&microseconds)
                .then_some(time)
                .ok_or_else(|| Error::input("a time is outside the years 1 to 9998"))
        };
        let (mut head, mut keys) = (Vec::new(), Vec::new());
        while keys.len() < ENOUGH && refill(&mut &mut *reader, &mut head)? > 0 {
            keys.extend(decoded(&head).map(|(key, _)| key).filter(|&key| key != NO_KEY));
            keys.dedup();
        }
        let sample: Vec<Time> = keys.into_iter().take(ENOUGH).map(time).collect::<Result<_>>()?;
        let (from, shared) = binning.clock.unzip();
        let grid = |[all, in_window]: [Extent; 2]| {
            let wishes = Wishes { step: shared.or(source.step), row: binning.row, from };
            let axis = Axis::new(&zone, &sample, all.0.map(|[earliest, _]| earliest), wishes);
            let window = binning.times().map(|window| axis.window(&zone, window, in_window, binning.first));
            (axis, window)
        };

        // A time before the first rows' moves the grid, and then they are read again.
        let mut now: (Axis, Option<(Times, Indices)>) = grid(Default::default());
        loop {
            let (axis, window) = &now;
            let place = |key, [all, in_window]: &mut [Extent; 2]| {
                let (time, placed) = time(key).map(|time| (time, axis.clock.place(time)))?;
                let is_in = window.map(|(Times { from, until }, _)| (from..until).contains(&zone.place(time)));
                all.add(placed);
                is_in.filter(|&is_in| is_in).inspect(|_| in_window.add(placed));
                Ok((axis.index(placed).max(0) as u64, is_in != Some(false)))
            };
            let within = window.map_or(Binning { row: None, ..binning }, |(_, indices)| binning.within(Some(indices)));
            let (binned, seen) = rows(reader, source, within, place)?;
            if grid(seen) == now {
                let origin = format!("in steps of {} from {} {}", axis.step, axis.origin().label(), zone.name);
                return Ok(Binned {
                    origin: origin.trim_end().into(),
                    timeline: Some(Timeline::Even(now.0)),
                    ..binned
                });
            }
            now = grid(seen);
        }
    }
}

fn decoded(bytes: &[u8]) -> impl Iterator<Item = (i64, f64)> {
    let rows = bytes.as_chunks::<8>().0.as_chunks::<2>().0.iter();
    rows.map(|&[key, value]| (i64::from_le_bytes(key), f64::from_le_bytes(value)))
}

/// `place` gives a key's index and whether its value goes there, and notes the times that it sees.
fn rows(
    reader: &mut dyn Replay,
    source: &Source,
    binning: Binning,
    place: impl Fn(i64, &mut [Extent; 2]) -> Result<(u64, bool)> + Sync,
) -> Result<(Binned, [Extent; 2])> {
    let (mut bins, mut seen) = (Binner::new(binning, Subject::Values)?, [Extent::default(); 2]);
    let missing = source.missing.texts.iter().filter_map(|text| text.parse::<f64>().ok());
    let missing: Vec<f64> = missing.flat_map(|value| [value, (value as f32).into()]).collect();
    let work = |bytes: &[u8], _, values: &mut Vec<f64>| {
        let (mut places, mut seen) = (Vec::with_capacity(bytes.len() / 16), [Extent::default(); 2]);
        values.clear();
        for (key, value) in decoded(bytes) {
            values.push(if key == NO_KEY || missing.contains(&value) { f64::NAN } else { value });
            places.push(if key == NO_KEY { (0, false) } else { place(key, &mut seen)? });
        }
        Result::Ok((Totals::of(values), places, seen))
    };
    reader.replay()?;
    in_blocks(reader, work, |block, _, values| {
        let (totals, places, extents) = block?;
        bins.totals.join(totals);
        for (all, own) in seen.iter_mut().zip(extents) {
            own.0.into_iter().flatten().for_each(|time| all.add(time));
        }
        for ((index, counts), &value) in places.into_iter().zip(values) {
            bins.place(index, if counts { value } else { f64::NAN });
        }
        Ok(())
    })?;
    Ok((Binned { is_indexed: true, ..bins.finish()? }, seen))
}
