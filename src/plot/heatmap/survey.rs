//! What the cells of a heatmap hold.

use crate::data::Binned;
use rayon::prelude::*;

#[derive(Clone, Copy)]
pub struct Survey {
    pub least: f64,
    pub least_positive: f64,
    pub most: f64,
    /// Whether there is an infinity below, and one above.
    pub infinite: [bool; 2],
    pub empty: u64,
    pub not_positive: u64,
    pub whole: bool,
}

impl Survey {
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
        panels.iter().map(|binned| Self::of_one(binned)).fold(Self::NOTHING, Self::joined)
    }

    fn of_one(binned: &Binned) -> Self {
        const PART: u64 = 1 << 16;
        let part = |number: u64| {
            (number * PART..binned.len().min((number + 1) * PART))
                .fold(Self::NOTHING, |survey, cell| survey.with(binned.value(cell)))
        };
        (0..binned.len().div_ceil(PART)).into_par_iter().map(part).reduce(|| Self::NOTHING, Self::joined)
    }

    /// Without branches, since empty and filled cells may alternate at random.
    #[inline]
    fn with(mut self, value: f64) -> Self {
        const WHOLE_FROM: f64 = (1u64 << 52) as f64;
        let lesser = |old: f64, new: f64| if new < old { new } else { old };
        // Infinities become NaN, which no comparison picks.
        let finite = value + value * 0.0;
        self.least = lesser(self.least, finite);
        self.most = -lesser(-self.most, -finite);
        self.least_positive = lesser(self.least_positive, if finite > 0.0 { finite } else { f64::INFINITY });
        self.infinite = [self.infinite[0] | (value == f64::NEG_INFINITY), self.infinite[1] | (value == f64::INFINITY)];
        self.empty += u64::from(value.is_nan());
        self.not_positive += u64::from(value <= 0.0);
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
