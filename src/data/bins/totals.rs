//! What is reported about the values themselves.

use crate::diagnostic::message;
use crate::error::{Error, Result};
use serde::{Deserialize, Serialize};

/// Figures about the values read, inside the window or not.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Totals {
    pub count: u128,
    pub missing: u128,
    /// The least finite value. `max` and `sum` cover only the finite values too.
    pub min: f64,
    pub max: f64,
    pub sum: f64,
    /// The least and the greatest value that does not look like a code for no value.
    ordinary: [f64; 2],
}

impl Default for Totals {
    fn default() -> Self {
        Self::NONE
    }
}

impl Totals {
    pub const NONE: Self = Self::new(0, [0.0, f64::INFINITY, f64::NEG_INFINITY]);

    pub const fn new(count: u128, [sum, min, max]: [f64; 3]) -> Self {
        Self {
            count,
            missing: 0,
            min,
            max,
            sum,
            ordinary: [min, max],
        }
    }

    pub fn of(values: &[f64]) -> Self {
        let mut totals = Self::NONE;
        for part in values.chunks(1024) {
            let mut own = Self::new(part.len() as u128, sum_min_max(part));
            // Any missing or infinite value shows in the sum.
            if !own.sum.is_finite() {
                part.iter().for_each(|&value| totals.add(value, 1));
                continue;
            }
            if is_a_code(own.min) || is_a_code(own.max) {
                own.ordinary = totals.ordinary;
                part.iter().for_each(|&value| own.widen_ordinary(value));
            }
            totals.join(own);
        }
        totals
    }

    pub fn join(&mut self, other: Self) {
        self.count += other.count;
        self.missing += other.missing;
        self.min = self.min.min(other.min);
        self.max = self.max.max(other.max);
        self.sum += other.sum;
        self.ordinary = [
            self.ordinary[0].min(other.ordinary[0]),
            self.ordinary[1].max(other.ordinary[1]),
        ];
    }

    pub fn joined(mut self, other: Self) -> Self {
        self.join(other);
        self
    }

    #[inline]
    pub fn add(&mut self, value: f64, times: u64) {
        if value.is_nan() {
            self.missing += u128::from(times);
            return;
        }
        self.count += u128::from(times);
        if value.is_finite() && times > 0 {
            self.min = self.min.min(value);
            self.max = self.max.max(value);
            self.sum += value * times as f64;
            self.widen_ordinary(value);
        }
    }

    #[inline(always)]
    fn widen_ordinary(&mut self, value: f64) {
        let [low, high] = self.ordinary;
        if (value < low || value > high) && !is_a_code(value) {
            self.ordinary = [low.min(value), high.max(value)];
        }
    }

    pub fn check_has_values(self) -> Result<()> {
        if self.count > 0 {
            return Ok(());
        }
        Err(Error::input(if self.missing > 0 {
            message!("the input has no values: every entry is missing")
        } else {
            message!("the input has no values: it is empty, or only a header")
        }))
    }

    /// Refuses an extreme such as −9999 that lies far from all the other values.
    pub fn check_for_codes(self) -> Result<()> {
        let [low, high] = self.ordinary;
        let spread = high - low;
        // A peak may well be three times as far out as the others spread. Flags are 0 or one other value.
        let is_too_high = self.max - high > 3.0 * spread && [low, high] != [0.0; 2];
        let is_too_low = self.min < low && (low - self.min > spread || low >= 0.0);
        let code = if low > high {
            return Ok(());
        } else if is_too_low {
            self.min
        } else if is_too_high {
            self.max
        } else {
            return Ok(());
        };
        // A float of 32 bits has fewer digits.
        let is_short = f64::from(code as f32) == code && (code.fract() != 0.0 || code.abs() > 1e18);
        let code = if is_short {
            format!("{:?}", code as f32)
        } else {
            format!("{code:?}")
        };
        let code = code.trim_end_matches(".0");
        Err(Error::input(message!(
            "{code} lies far from all the other values, as a code for no value does; give `--missing {code}` to drop it, or `--missing none` to keep it",
            code
        )))
    }
}

/// Whether a number is one that programs write in place of a value: all nines, the end of an integer type, or vast.
fn is_a_code(value: f64) -> bool {
    const ENDS: [f64; 7] = [
        -32_768.0,
        -32_767.0,
        32_767.0,
        65_535.0,
        -2_147_483_648.0,
        2_147_483_647.0,
        4_294_967_295.0,
    ];
    // 99 and 99.99 are ordinary prices.
    if value > -99.0 && value < 999.0 {
        return false;
    }
    let size = value.abs();
    let power = (2..=10)
        .map(|digits| 10f64.powi(digits))
        .find(|&power| power > size)
        .unwrap_or(0.0);
    let is_nines = [1.0, 0.1, 0.01, 0.001]
        .iter()
        .any(|short| size == power - short || size == f64::from((power - short) as f32));
    is_nines
        || ENDS.contains(&value)
        || [1e20, 1e30, 9.969_21e36, f32::MAX].contains(&(size as f32))
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn sum_min_max(values: &[f64]) -> [f64; 3] {
    [
        in_lanes(values, -0.0, |sum, value| sum + value),
        in_lanes(values, f64::INFINITY, |least, value| {
            if value < least { value } else { least }
        }),
        in_lanes(values, f64::NEG_INFINITY, |most, value| {
            if value > most { value } else { most }
        }),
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
    let mut all = merge(
        merge(merge(a, e), merge(c, g)),
        merge(merge(b, f), merge(d, h)),
    );
    for &value in rest {
        all = merge(all, value);
    }
    all
}
