//! Keys that come twice: two series in one table, or the hour that clocks repeat in autumn.

use super::chunk::Chunk;
use crate::data::plan::ReadPlan;
use crate::data::rows::Batch;
use crate::data::text::Time;
use crate::diagnostic::message;
use crate::error::{Error, Result};
use jiff::civil::Weekday;

/// Looks for rows that share a key. It takes rows in the order of their keys.
#[derive(Default)]
pub struct SeriesCheck {
    /// The earlier row with a value whose range reaches furthest.
    earlier: Option<Earlier>,
}

#[derive(Clone, Copy)]
struct Earlier {
    key: i64,
    end: i64,
    hash: u64,
    line: u64,
}

impl SeriesCheck {
    /// Whether two rows share a key, so that their other columns are worth reading.
    pub fn finds_a_repeat(&mut self, chunk: Chunk) -> bool {
        let (Some(&first), Some(&key)) = (chunk.keys.first(), chunk.keys.last()) else {
            return false;
        };
        let earlier = self.earlier.replace(Earlier {
            key,
            end: key,
            hash: 0,
            line: 0,
        });
        let inside = chunk
            .keys
            .array_windows()
            .fold(false, |found, [key, next]| found | (key == next));
        inside || earlier.is_some_and(|earlier| earlier.key == first)
    }

    /// Refuses two rows that share a key or overlap, and differ in another column.
    pub fn check(&mut self, plan: &ReadPlan, chunk: Chunk, has_offsets: bool) -> Result<()> {
        for (row, values) in chunk.values.chunks(chunk.width).enumerate() {
            if values.iter().all(|value| value.is_nan()) {
                continue;
            }
            let key = chunk.keys[row];
            let end = chunk.ends.get(row).map_or(key, |end| end.key);
            let own = Earlier {
                key,
                end,
                hash: chunk.groups[row],
                line: chunk.lines[row],
            };
            if let Some(earlier) = self
                .earlier
                .filter(|earlier| key == earlier.key || key < earlier.end)
            {
                let may_be_autumn =
                    !has_offsets && !chunk.offsets.is_empty() && may_be_repeated(chunk.time(row));
                if earlier.hash != own.hash && !may_be_autumn {
                    return Err(two_series(plan, earlier, own));
                }
            }
            if self.earlier.is_none_or(|earlier| end >= earlier.end) {
                self.earlier = Some(own);
            }
        }
        Ok(())
    }
}

fn two_series(plan: &ReadPlan, earlier: Earlier, later: Earlier) -> Error {
    let rank = (earlier.hash ^ later.hash).trailing_zeros() as usize / 16;
    let column = plan.series[rank];
    let mut name = plan.describe(column);
    if rank == 3 && plan.series.len() > 4 {
        name = message!("{name} or a later one", name);
    }
    let message = message!(
        "this row has the same place as line {line}, but differs in {name}; give `--panel-column {column}` for a panel of each series, or `--aggregate mean`, sum or count to combine them",
        name,
        line = earlier.line,
        column = column + 1
    );
    Error::input(message).at(later.line)
}

/// Whether a clock without a zone lies in a night when some country puts its clocks back.
fn may_be_repeated(time: Time) -> bool {
    let time = time.civil();
    let is_the_night = match time.weekday() {
        Weekday::Sunday => (1..4).contains(&time.hour()),
        Weekday::Saturday => time.hour() == 23,
        _ => false,
    };
    is_the_night && matches!((time.month(), time.day()), (10, 24..) | (4 | 11, ..=7))
}

/// Tells the first time that a zone shows a clock from the second, by the order of the rows of one panel.
#[derive(Clone, Copy, Default)]
pub struct FoldTracker {
    /// The clock of the row before, and how far that was from the one before it.
    clock: Option<i64>,
    gap: i64,
    is_inside: bool,
    runs_backwards: bool,
    has_turned: bool,
}

impl FoldTracker {
    /// Gives each row in the second of two equal hours its own offset.
    pub fn resolve(trackers: &mut [Self], batch: &mut Batch, has_panels: bool) {
        let mut folds = batch.remarks.folds.iter().peekable();
        for row in 0..batch.keys.len() {
            let tracker = &mut trackers[if has_panels {
                batch.groups[row] as usize
            } else {
                0
            }];
            let clock = Time::at(batch.keys[row])
                .at_offset(batch.offsets[row])
                .microseconds;
            let fold = folds.next_if(|(own, _)| *own == row);
            if let Some(&(_, second)) = fold.filter(|_| tracker.is_second(clock)) {
                batch.keys[row] = Time {
                    microseconds: clock,
                    offset: Some(second),
                }
                .utc()
                .microseconds;
                batch.offsets[row] = second;
            }
            tracker.advance(clock, fold.is_some());
        }
    }

    fn is_second(&mut self, clock: i64) -> bool {
        const MINUTE: i64 = 60_000_000;
        let gap = clock - self.clock.unwrap_or(clock);
        if self.is_inside {
            let ahead = if self.runs_backwards { -gap } else { gap };
            // A log's lines are a little out of order, and may share a second.
            self.has_turned |= ahead < -MINUTE || (gap == 0 && self.gap.abs() > 30 * MINUTE);
        } else {
            self.runs_backwards = gap < 0;
            self.has_turned = false;
        }
        self.has_turned != self.runs_backwards
    }

    fn advance(&mut self, clock: i64, is_inside: bool) {
        self.gap = self
            .clock
            .replace(clock)
            .map_or(i64::MAX, |before| clock - before);
        self.is_inside = is_inside;
    }
}
