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
        for part in values.chunks(1024) {
            let (count, [sum, min, max]) = (part.len() as u128, sum_min_max(part));
            // Any missing or infinite value shows in the sum.
            match sum.is_finite() {
                true => totals.join(Self { count, missing: 0, min, max, sum }),
                false => part.iter().for_each(|&value| totals.add(value, 1)),
            }
        }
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

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn sum_min_max(values: &[f64]) -> [f64; 3] {
    [
        in_lanes(values, -0.0, |sum, value| sum + value),
        in_lanes(values, f64::INFINITY, |least, value| if value < least { value } else { least }),
        in_lanes(values, f64::NEG_INFINITY, |most, value| if value > most { value } else { most }),
    ]
}

/// Merges every eighth value first, which becomes vector code. The order is the same on any processor.
#[inline(always)]
pub fn in_lanes(values: &[f64], nothing: f64, merge: impl Fn(f64, f64) -> f64) -> f64 {
    let (eights, rest) = values.as_chunks::<8>();
    if let [only] = values {
        return *only;
    }
    let mut lanes = [nothing; 8];
    for next in eights {
        for (lane, &value) in lanes.iter_mut().zip(next) {
            *lane = merge(*lane, value);
        }
    }
    let [a, b, c, d, e, f, g, h] = lanes;
    let mut all = merge(merge(merge(a, e), merge(c, g)), merge(merge(b, f), merge(d, h)));
    for &value in rest {
        all = merge(all, value);
    }
    all
}
