//! Which colour each value of a heatmap gets.

use crate::data::{Aggregate, Binned, ByteView, Subject};
use crate::drawing::Shade;
use crate::error::{Error, Note, Result, require};
use crate::plot::scale::Scale;
use crate::plot::{ColorBar, Entry, Legend, Norm, Swatch};
use crate::spelling::counted;
use crate::style::Settings;
use crate::style::look::{self, Shades};
use rayon::prelude::*;

/// Two fewer than a palette holds, which leaves room for no data and for values off a log scale.
const STEPS: usize = 254;
const NO_DATA: usize = STEPS;
const NOT_POSITIVE: usize = STEPS + 1;

/// What the options say of the scale.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub norm: Option<Norm>,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

/// What the cells hold.
#[derive(Clone, Copy)]
pub struct Survey {
    least: f64,
    least_positive: f64,
    most: f64,
    /// Whether there is an infinity below, and one above.
    infinite: [bool; 2],
    pub empty: u64,
    pub not_positive: u64,
    whole: bool,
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

    fn of(binned: &Binned) -> Self {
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
        self.not_positive += u64::from(finite <= 0.0);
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

#[derive(Clone)]
pub struct ValueColors {
    /// `None` for classes of bytes.
    pub scale: Option<Scale>,
    pub shades: Shades,
    pub survey: Survey,
    pub exceeded: [bool; 2],
}

impl ValueColors {
    pub fn new(wanted: Wanted, settings: &Settings, binned: &mut Binned) -> Result<Self> {
        let survey = Survey::of(binned);
        require!(survey.empty < binned.len(), "no value lies in --window; widen it");
        if binned.subject == Subject::Bytes(ByteView::Class) {
            require!(
                wanted.norm.is_none() && wanted.min.or(wanted.max).is_none(),
                "--norm, --min and --max conflict with classes of bytes; use --bytes value or entropy"
            );
            let shades = Shades::chosen(
                &settings.style,
                &[0x1b1f27, 0x009e73, 0x3d9be0, 0xe0621a, 0xf5dd4b],
                &[0x59616d, 0x009e73, 0x3d9be0, 0xe0621a, 0xf5dd4b],
            );
            return Ok(Self { scale: None, shades, survey, exceeded: [false; 2] });
        }

        let (is_addresses, has_positive) = (binned.subject == Subject::Addresses, survey.least_positive.is_finite());
        let norm = wanted.norm.unwrap_or(if is_addresses && has_positive { Norm::Log } else { Norm::Linear });
        if is_addresses && !has_positive {
            binned.notes.push(Note::new(
                "no address has a value above 0; to count the addresses instead, give --aggregate count",
            ));
        }
        let is_log = norm == Norm::Log;
        require!(
            !is_log || [wanted.min, wanted.max].into_iter().flatten().all(|end| end > 0.0),
            "a log scale needs --min and --max above 0; use --norm symlog or linear"
        );
        let least = if is_log { survey.least_positive } else { survey.least };
        if !least.is_finite() && (is_log || wanted.min.zip(wanted.max).is_none()) {
            return Err(Error::input(if is_log {
                "a log scale needs a value above 0, and no cell has one; use --norm symlog or linear"
            } else {
                "no cell has a finite value"
            }));
        }
        if is_log && survey.not_positive > 0 {
            binned.notes.push(Note::new(format!(
                "{} at or below 0 cannot go on a log scale, and got a colour apart",
                counted(survey.not_positive, "cell")
            )));
        }

        // Bytes have natural ends, which make figures of different files comparable.
        let is_averaged = !is_log && !matches!(binned.aggregate, Aggregate::Sum | Aggregate::Count);
        let (low, high) = match binned.subject {
            Subject::Bytes(ByteView::Entropy) if is_averaged => (0.0, 8.0),
            Subject::Bytes(ByteView::Value) if is_averaged => (0.0, 255.0),
            _ => (least, survey.most),
        };
        let (low, high) = (wanted.min.unwrap_or(low), wanted.max.unwrap_or(high));
        require!(low <= high, "the colour bar would run backwards, from {low} to {high}; give both --min and --max");
        let exceeded = [least < low || survey.infinite[0], survey.most > high || survey.infinite[1]];
        Ok(Self {
            scale: Some(Scale::new(norm, low, high, survey.whole)),
            shades: Shades::scale(&settings.style).with_range(),
            survey,
            exceeded,
        })
    }

    /// The colours, of which [`kind`](Self::kind) picks one.
    pub fn palette(&self) -> Vec<Shade> {
        let step = |step: usize| {
            if self.scale.is_some() {
                self.shades.at(step as f64 / (STEPS - 1) as f64)
            } else {
                self.shades.nth(step.min(4), 5)
            }
        };
        (0..STEPS).map(step).chain([look::NO_DATA, look::RULE]).collect()
    }

    #[inline]
    pub fn kind(&self, value: f64) -> usize {
        match &self.scale {
            _ if value.is_nan() => NO_DATA,
            None => value as usize,
            Some(scale) if scale.norm == Norm::Log && value <= 0.0 && value.is_finite() => NOT_POSITIVE,
            Some(scale) => (scale.share(value) * (STEPS - 1) as f64 + 0.5) as usize,
        }
    }

    /// The [`kind`](Self::kind) of every cell, in index order.
    pub fn kinds(&self, binned: &Binned) -> Vec<u8> {
        const PART: usize = 1 << 16;
        let mut kinds = vec![0; binned.len() as usize];
        kinds.par_chunks_mut(PART).enumerate().for_each(|(part, kinds)| {
            // Counts repeat, and remembering them saves both a logarithm and a branch that cannot be predicted.
            let mut recent = [(0, self.kind(0.0) as u8); 256];
            for (kind, cell) in kinds.iter_mut().zip((part * PART) as u64..) {
                let value = binned.value(cell);
                let known = &mut recent[(value.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
                if known.0 != value.to_bits() {
                    *known = (value.to_bits(), self.kind(value) as u8);
                }
                *kind = known.1;
            }
        });
        kinds
    }

    /// The bar, and the colours that are not on it.
    pub fn legend(&self, Settings { words, .. }: &Settings, unit: &str) -> Legend {
        let palette = self.palette();
        let classes = palette.iter().copied().zip(words.byte_classes()).filter(|_| self.scale.is_none());
        let is_off_scale = self.scale.is_some_and(|scale| scale.norm == Norm::Log) && self.survey.not_positive > 0;
        let off_scale = is_off_scale.then(|| (palette[NOT_POSITIVE], "≤ 0".into()));
        let empty = (self.survey.empty > 0).then(|| (palette[NO_DATA], words.no_data()));
        let entries = classes.chain(off_scale).chain(empty).map(|(shade, text)| Entry::new(Swatch::Area(shade), text));
        let (shades, exceeded) = (self.shades.clone(), self.exceeded);
        let bar = self.scale.map(|scale| ColorBar { name: unit.into(), scale, shades, exceeded, groups_digits: true });
        Legend { bar, ..Legend::of(entries) }
    }
}
