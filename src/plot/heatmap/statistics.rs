//! What the cells of a heatmap hold.

use crate::data::{Binned, PART};
use rayon::prelude::*;

#[derive(Clone, Copy)]
pub struct CellStatistics {
    pub least: f64,
    pub least_positive: f64,
    pub most: f64,
    /// Whether there is an infinity below, and one above.
    pub infinite: [bool; 2],
    pub empty: u64,
    pub not_positive: u64,
    pub whole: bool,
}

impl CellStatistics {
    const NOTHING: Self = Self {
        least: f64::INFINITY,
        least_positive: f64::INFINITY,
        most: f64::NEG_INFINITY,
        infinite: [false; 2],
        empty: 0,
        not_positive: 0,
        whole: true,
    };

    pub fn of(panels: &[&Binned]) -> Self {
        panels
            .iter()
            .map(|binned| Self::of_one(binned))
            .fold(Self::NOTHING, Self::joined)
    }

    fn of_one(binned: &Binned) -> Self {
        let part = |number: usize| match binned.bytes_of(number) {
            Some(bytes) => {
                let present = histogram(bytes)
                    .into_iter()
                    .zip(0..=255)
                    .filter(|&(times, _)| times > 0);
                present.fold(Self::NOTHING, |statistics, (times, byte)| {
                    statistics.with(binned.value_of_byte(byte), times)
                })
            }
            None => ((number * PART) as u64..binned.len().min(((number + 1) * PART) as u64))
                .fold(Self::NOTHING, |statistics, cell| {
                    statistics.with(binned.value(cell), 1)
                }),
        };
        (0..(binned.len() as usize).div_ceil(PART))
            .into_par_iter()
            .map(part)
            .reduce(|| Self::NOTHING, Self::joined)
    }

    /// Without branches, since empty and filled cells may alternate at random.
    #[inline]
    fn with(mut self, value: f64, times: u64) -> Self {
        const WHOLE_FROM: f64 = (1u64 << 52) as f64;
        let lesser = |old: f64, new: f64| if new < old { new } else { old };
        // Infinities become NaN, which no comparison picks.
        let finite = value + value * 0.0;
        self.least = lesser(self.least, finite);
        self.most = -lesser(-self.most, -finite);
        self.least_positive = lesser(
            self.least_positive,
            if finite > 0.0 { finite } else { f64::INFINITY },
        );
        self.infinite = [
            self.infinite[0] | (value == f64::NEG_INFINITY),
            self.infinite[1] | (value == f64::INFINITY),
        ];
        self.empty += times * u64::from(value.is_nan());
        self.not_positive += times * u64::from(value <= 0.0);
        // Adding 2^52 rounds a fraction away.
        self.whole &= (finite.abs() + WHOLE_FROM - WHOLE_FROM == finite.abs()) | finite.is_nan();
        self
    }

    fn joined(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            least_positive: self.least_positive.min(other.least_positive),
            most: self.most.max(other.most),
            infinite: [0, 1].map(|end| self.infinite[end] || other.infinite[end]),
            empty: self.empty + other.empty,
            not_positive: self.not_positive + other.not_positive,
            whole: self.whole && other.whole,
        }
    }
}

pub fn histogram(bytes: &[u8]) -> [u64; 256] {
    // Four tallies, so that equal neighbours do not wait for each other.
    let mut tallies = [[0u32; 256]; 4];
    let (fours, rest) = bytes.as_chunks::<4>();
    for four in fours {
        tallies
            .iter_mut()
            .zip(four)
            .for_each(|(tally, &byte)| tally[usize::from(byte)] += 1);
    }
    rest.iter()
        .for_each(|&byte| tallies[0][usize::from(byte)] += 1);
    std::array::from_fn(|byte| tallies.iter().map(|tally| u64::from(tally[byte])).sum())
}
