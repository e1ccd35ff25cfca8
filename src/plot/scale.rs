//! From values to shares of a colour bar, and round ticks along it.

use super::ticks::{power, round_step};
use crate::diagnostic::message;
use crate::options::keywords;
use crate::spelling::grouped;

keywords! {
    /// How values spread along a colour scale.
    pub enum Norm as (message!("a norm")) {
        /// Evenly.
        Linear = "linear",
        /// Equal ratios get equal steps of colour. Values of 0 and below get a colour of their own.
        Log = "log",
        /// Logarithmic on both sides of 0, and linear near it.
        Symlog = "symlog",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub norm: Norm,
    pub low: f64,
    pub high: f64,
    /// Whether only whole numbers occur.
    pub whole: bool,
    /// Where a symlog scale turns from linear to logarithmic.
    knee: f64,
    ends: [f64; 2],
}

impl Scale {
    pub fn new(norm: Norm, low: f64, high: f64, whole: bool) -> Self {
        let largest = low.abs().max(high.abs());
        let knee = if (1e-300..10.0).contains(&largest) {
            power(largest.log10().floor() - 2.0)
        } else {
            1.0
        };
        let scale = Self {
            norm,
            low,
            high,
            whole,
            knee,
            ends: [0.0; 2],
        };
        Self {
            ends: [low, high].map(|end| scale.warped(end)),
            ..scale
        }
    }

    /// Halved, so that the widest range does not overflow.
    #[inline]
    fn warped(&self, value: f64) -> f64 {
        match self.norm {
            Norm::Linear => value / 2.0,
            Norm::Log => value.ln(),
            Norm::Symlog => (value.abs() / self.knee).ln_1p().copysign(value),
        }
    }

    /// Where a value lies on the scale, from 0 to 1. A scale of one value has it in the middle.
    #[inline]
    pub fn fraction(&self, value: f64) -> f64 {
        if value < self.low {
            0.0
        } else if value > self.high {
            1.0
        } else if self.ends[0] == self.ends[1] {
            0.5
        } else {
            (self.warped(value) - self.ends[0]) / (self.ends[1] - self.ends[0])
        }
    }

    /// Where its ends lie among colours that have `centre` in their middle, and equal slopes on both sides.
    pub fn around(&self, centre: f64) -> [f64; 2] {
        let offsets = self.ends.map(|end| end / 2.0 - self.warped(centre) / 2.0);
        let reach = offsets[0]
            .abs()
            .max(offsets[1].abs())
            .max(f64::MIN_POSITIVE);
        offsets.map(|offset| 0.5 + offset / reach / 2.0)
    }

    /// A value with the digits that tell it from its neighbours on the scale.
    pub fn label(&self, value: f64) -> String {
        let spread = if self.low < self.high {
            (self.high - self.low).min(value.abs())
        } else {
            value.abs() / 1e3
        };
        let digits = ((value.abs() / spread).log10().ceil() + 4.0)
            .max(value.abs().min(1e7).log10().ceil() + 1.0);
        spelled(value, (digits as usize).clamp(4, 12))
    }

    /// Round values in the scale, about `count` of them, with labels that differ.
    pub fn ticks(&self, count: f64) -> Vec<(f64, String)> {
        let mut values = if self.norm == Norm::Linear {
            Vec::new()
        } else {
            self.decades(count)
        };
        if values.len() < 3 {
            values = self.evenly(count);
        }
        let labels = |digits| {
            values
                .iter()
                .map(|&value| spelled(value, digits))
                .collect::<Vec<_>>()
        };
        let is_true = |digits| {
            values
                .iter()
                .all(|&value| format!("{value:.0$e}", digits - 1).parse() == Ok(value))
        };
        let digits = (1..17)
            .find(|&digits| is_true(digits) || (values.len() == 1 && digits == 7))
            .unwrap_or(17);
        values.iter().copied().zip(labels(digits)).collect()
    }

    fn evenly(&self, count: f64) -> Vec<f64> {
        let step = round_step(
            ((self.high / 2.0 - self.low / 2.0) / count * 2.0).max(if self.whole {
                1.0
            } else {
                0.0
            }),
        );
        let first = (self.low / step).floor();
        let decimals = -step.log10().floor();
        // Going through text makes each tick the number that its label says.
        let tidy = |value: f64| {
            format!("{}e{}", (value * power(decimals)).round(), -decimals)
                .parse()
                .unwrap_or(f64::NAN)
                + 0.0
        };
        let mut values: Vec<f64> = (0..count as u32 + 3)
            .map(|number| tidy((first + f64::from(number)) * step))
            .collect();
        values.retain(|value| (self.low..=self.high).contains(value));
        values.dedup();
        if values.len() >= 2 {
            return values;
        }
        // The ends themselves may have many digits, so a finer step comes first.
        if count < 6.0 {
            return self.evenly(count + 1.0);
        }
        values = vec![self.low, self.high];
        values.dedup();
        values
    }

    fn decades(&self, count: f64) -> Vec<f64> {
        let least = if self.norm == Norm::Log {
            self.low
        } else {
            self.knee
        };
        let from = least.log10().floor() as i32;
        let to = self.low.abs().max(self.high.abs()).log10().ceil() as i32;
        let with = |factors: &[i32], stride: i32| {
            let exponents = (from..=to).filter(|exponent| exponent % stride == 0);
            let sizes = exponents.flat_map(|exponent| {
                factors
                    .iter()
                    .filter_map(move |factor| format!("{factor}e{exponent}").parse::<f64>().ok())
            });
            let mut values: Vec<f64> = sizes
                .flat_map(|size| [size, -size])
                .chain([0.0])
                .filter(|value| (self.low..=self.high).contains(value))
                .collect();
            values.sort_by(f64::total_cmp);
            values
        };
        let choices =
            std::iter::once(with(&[1, 2, 5], 1)).chain((1..700).map(|stride| with(&[1], stride)));
        choices
            .into_iter()
            .find(|values| values.len() as f64 <= count + 2.0)
            .unwrap_or_default()
    }
}

/// A number to so many significant digits: grouped, or with an exponent if it is very large or small.
pub fn spelled(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.0$e}", digits - 1).parse().unwrap_or(value);
    let text = match rounded.abs() {
        f64::INFINITY => if value > 0.0 { "∞" } else { "-∞" }.into(),
        0.0 => "0".into(),
        1e-4..1e8 => grouped(rounded),
        _ => format!("{rounded:e}"),
    };
    text.replace('-', "−")
}
