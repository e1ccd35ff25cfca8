//! Round places in the data's own terms.

use crate::data::{Binned, Step, Subject};
use crate::plot::ticks::round_step;
use crate::style::Words;

/// At most about `most` round indices with their labels. Times are at least `least` apart.
pub fn round_places(
    binned: &Binned,
    words: Words,
    most: f64,
    least: Option<Step>,
) -> Vec<(u64, String)> {
    if let Some(timeline) = &binned.timeline {
        let least = least.unwrap_or(timeline.step).microseconds();
        let mut lengths = Step::round().filter(|length| length.microseconds() >= least);
        let (length, periods) = lengths
            .find_map(|length| Some((length, binned.periods(length, most as usize + 1)?)))
            .unzip();
        let begun = periods
            .into_iter()
            .flatten()
            .filter(|period| period.is_begun)
            .enumerate();
        return begun
            .filter_map(|(number, period)| {
                Some((
                    period.indices.first,
                    words.period(period.start, length?, number == 0),
                ))
            })
            .collect();
    }
    let least = ((binned.indices.last - binned.indices.first) as f64 / most.max(1.0)).max(1.0);
    let step = if binned.subject == Subject::Values {
        round_step(least) as u128
    } else {
        (least.ceil() as u128).next_power_of_two()
    };
    let counts =
        u128::from(binned.indices.first).div_ceil(step)..=u128::from(binned.indices.last) / step;
    counts
        .map(|count| (count * step) as u64)
        .map(|index| (index, binned.label(index)))
        .collect()
}
