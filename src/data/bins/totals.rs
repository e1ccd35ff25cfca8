//! What is reported about the values themselves.

/// Figures about the values read, inside the window or not.
#[derive(Clone, Copy)]
pub struct Totals {
    pub count: u128,
    pub missing: u128,
    /// These three are of the finite values.
    pub min: f64,
    pub max: f64,
    pub sum: f64,
}

impl Default for Totals {
    fn default() -> Self {
        Self::NONE
    }
}

impl Totals {
    pub const NONE: Self = Self { count: 0, missing: 0, min: f64::INFINITY, max: f64::NEG_INFINITY, sum: 0.0 };

    pub fn of(values: &[f64]) -> Self {
        let mut totals = Self::NONE;
        values.iter().for_each(|&value| totals.add(value, 1));
        totals
    }

    pub fn join(&mut self, other: Self) {
        (self.count, self.missing) = (self.count + other.count, self.missing + other.missing);
        (self.min, self.max, self.sum) = (self.min.min(other.min), self.max.max(other.max), self.sum + other.sum);
    }

    #[inline]
    pub fn add(&mut self, value: f64, times: u64) {
        if value.is_nan() {
            self.missing += u128::from(times);
            return;
        }
        self.count += u128::from(times);
        if value.is_finite() && times > 0 {
            (self.min, self.max, self.sum) =
                (self.min.min(value), self.max.max(value), self.sum + value * times as f64);
        }
    }
}
