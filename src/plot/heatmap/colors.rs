//! Which colour each value of a heatmap gets.

use super::ends::{BarEnd, ScaleOptions, is_averaged, scale};
use super::statistics::{CellStatistics, histogram};
use crate::data::{Binned, ByteView, PART, RANDOM_ENTROPY, Subject};
use crate::diagnostic::{Message, Note, message};
use crate::drawing::{Color, Shade, Theme};
use crate::error::{Result, require};
use crate::plot::scale::Scale;
use crate::plot::{ColorBar, Entry, Legend, Norm, Swatch, spelled};
use crate::style::Settings;
use crate::style::look::{self, Shades};
use rayon::prelude::*;

/// Two fewer than a palette holds, which leaves room for no data and for values off a log scale.
const STEPS: usize = 254;
pub const NO_DATA: usize = STEPS;
const NOT_POSITIVE: usize = STEPS + 1;
/// For those two: the first of each list that is unlike every colour of the map.
const SPARE: [[Shade; 4]; 2] = [
    [
        look::NO_DATA,
        Shade::hex(0xb4b9bf, 0x3d434c),
        Shade::hex(0xf0e2bd, 0x4a3d24),
        Shade::hex(0xf3c9e4, 0x4d2444),
    ],
    [
        look::RULE,
        Shade::hex(0x70757b, 0x8d939a),
        Shade::hex(0xb08d57, 0x9c7a45),
        Shade::hex(0xc45fa8, 0xb0559a),
    ],
];
const UNLIKE: f64 = 0.06;

pub struct ValueColors {
    /// `None` for classes of bytes.
    pub scale: Option<Scale>,
    /// Every colour that a cell can have. [`kind`](Self::kind) picks one.
    pub palette: Vec<Shade>,
    pub notes: Vec<Note>,
    shades: Shades,
    statistics: CellStatistics,
    exceeded: [bool; 2],
}

impl ValueColors {
    /// One scale for all the panels.
    pub fn new(wanted: ScaleOptions, settings: &Settings, panels: &[&Binned]) -> Result<Self> {
        let statistics = CellStatistics::of(panels);
        let subject = panels[0].subject;
        let style = &settings.style;
        if subject == Subject::Bytes(ByteView::Class) {
            require!(
                wanted.norm.is_none()
                    && wanted.ends == [BarEnd::Auto; 2]
                    && wanted.center.is_none(),
                "--norm, --min, --max and --center conflict with classes of bytes; use `--bytes value` or entropy"
            );
            let shades = Shades::chosen(
                style,
                &[0x1b1f27, 0x009e73, 0x3d9be0, 0xe0621a, 0xf5dd4b],
                &[0x59616d, 0x009e73, 0x3d9be0, 0xe0621a, 0xf5dd4b],
            );
            let palette = with_spares(
                (0..STEPS)
                    .map(|class| shades.nth(class.min(4), 5))
                    .collect(),
            );
            return Ok(Self {
                scale: None,
                palette,
                notes: Vec::new(),
                shades,
                statistics,
                exceeded: [false; 2],
            });
        }

        let (scale, least) = scale(wanted, statistics, panels)?;
        let exceeded = [
            least < scale.low || (statistics.infinite[0] && scale.norm != Norm::Log),
            statistics.most > scale.high || statistics.infinite[1],
        ];
        let cells: u64 = panels.iter().map(|binned| binned.len()).sum();
        let is_scattered = subject == Subject::Addresses || 10 * statistics.empty > 9 * cells;
        let shades = if is_scattered {
            Shades::scattered(style)
        } else {
            Shades::scale(style)
        }
        .with_range();
        let has_both_signs = scale.low < 0.0 && scale.high > 0.0;
        let shades = match wanted
            .center
            .or((shades.is_diverging() && has_both_signs).then_some(0.0))
        {
            Some(center) => shades.between(scale.around(center)),
            None => shades,
        };
        let palette = with_spares(
            (0..STEPS)
                .map(|step| shades.at(step as f64 / (STEPS - 1) as f64))
                .collect(),
        );

        let mut notes = Vec::new();
        if subject == Subject::Addresses && !statistics.least_positive.is_finite() {
            notes.push(Note::new(message!(
                "no address has a value above 0; to count the addresses instead, give `--aggregate count`"
            )));
        }
        if scale.norm == Norm::Log && statistics.not_positive > 0 {
            let cells = Message::count(statistics.not_positive, "cell");
            notes.push(Note::new(message!(
                "{cells} at or below 0 cannot go on a log scale, and got a colour apart",
                cells
            )));
        }
        Ok(Self {
            scale: Some(scale),
            palette,
            notes,
            shades,
            statistics,
            exceeded,
        })
    }

    #[inline]
    pub fn kind(&self, value: f64) -> usize {
        match &self.scale {
            _ if value.is_nan() => NO_DATA,
            None => value as usize,
            Some(scale) if scale.norm == Norm::Log && value <= 0.0 => NOT_POSITIVE,
            Some(scale) => (scale.fraction(value) * (STEPS - 1) as f64 + 0.5) as usize,
        }
    }

    /// The [`kind`](Self::kind) of every cell, in index order, and how many cells there are of each.
    pub fn kinds(&self, binned: &Binned) -> (Vec<u8>, [u64; 256]) {
        let of_byte: [u8; 256] =
            std::array::from_fn(|byte| self.kind(binned.value_of_byte(byte as u8)) as u8);
        let mut kinds = vec![0; binned.len() as usize];
        let counts = kinds.par_chunks_mut(PART).enumerate().map(|(part, kinds)| {
            if let Some(bytes) = binned.bytes_of(part) {
                kinds
                    .iter_mut()
                    .zip(bytes)
                    .for_each(|(kind, &byte)| *kind = of_byte[usize::from(byte)]);
                return histogram(kinds);
            }
            // Counts repeat, and remembering them saves both a logarithm and a branch that cannot be predicted.
            let mut recent = [(0, self.kind(0.0) as u8); 256];
            for (kind, cell) in kinds.iter_mut().zip((part * PART) as u64..) {
                let value = binned.value(cell);
                let known = &mut recent
                    [(value.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize];
                if known.0 != value.to_bits() {
                    *known = (value.to_bits(), self.kind(value) as u8);
                }
                *kind = known.1;
            }
            histogram(kinds)
        });
        let counts = counts.reduce(
            || [0; 256],
            |a, b| std::array::from_fn(|kind| a[kind] + b[kind]),
        );
        (kinds, counts)
    }

    /// A value with the digits that the scale calls for.
    pub fn label(&self, value: f64) -> String {
        self.scale
            .map_or(spelled(value, 4), |scale| scale.label(value))
    }

    /// A value's label, with all its digits if those are few.
    pub fn full_label(&self, value: f64) -> String {
        if spelled(value, 8) == spelled(value, 15) {
            spelled(value, 8)
        } else {
            self.label(value)
        }
    }

    /// Advice where a few cells stretch the bar so far that the others look alike. `counts` are of each kind.
    pub fn advice(&self, counts: &[u64; 256]) -> Option<Note> {
        const NARROW: usize = STEPS / 16;
        let scale = self.scale.filter(|scale| {
            scale.norm == Norm::Linear
                && scale.low == self.statistics.least
                && scale.high == self.statistics.most
        })?;
        let steps = &counts[..STEPS];
        let all = counts[..STEPS].iter().sum::<u64>();
        let (crowd, start) = steps
            .windows(NARROW)
            .map(|band| band.iter().sum::<u64>())
            .zip(0..)
            .max()?;
        let allowed = if all < 100 { all / 5 } else { all / 50 };
        let [below, above] =
            [&steps[..start], &steps[start + NARROW..]].map(|far| far.iter().sum::<u64>());
        let (cell, advice) = if above >= below {
            (scale.high, "max")
        } else {
            (scale.low, "min")
        };
        let strays = (100 * below.max(above)).div_ceil(all.max(1)) + 100 / all.max(1);
        let percent = if above >= below {
            100u64.saturating_sub(strays)
        } else {
            strays
        };
        (crowd < all && all - crowd <= allowed).then(|| {
            let cell = spelled(cell, 7).replace('−', "-").replace(',', "");
            Note::new(message!(
                "a few cells as far out as {cell} leave the others nearly one colour; give `--{advice} {percent}%`",
                cell,
                advice,
                percent
            ))
        })
    }

    /// The bar, and the colours that are not on it.
    pub fn legend(&self, Settings { words, .. }: &Settings, name: &str, binned: &Binned) -> Legend {
        let palette = &self.palette;
        let classes = palette
            .iter()
            .copied()
            .zip(words.byte_classes())
            .filter(|_| self.scale.is_none());
        let is_off_scale = self.scale.is_some_and(|scale| scale.norm == Norm::Log)
            && self.statistics.not_positive > 0;
        let off_scale = is_off_scale.then(|| (palette[NOT_POSITIVE], "≤ 0".into()));
        let empty = (self.statistics.empty > 0).then(|| (palette[NO_DATA], words.no_data()));
        let entries = classes
            .chain(off_scale)
            .chain(empty)
            .map(|(shade, text)| Entry::new(Swatch::Area(shade), text));
        let is_entropy = binned.subject == Subject::Bytes(ByteView::Entropy) && is_averaged(binned);
        let landmark = is_entropy.then(|| (RANDOM_ENTROPY, words.random()));
        let shades = self.shades.clone();
        let exceeded = self.exceeded;
        let bar = self.scale.map(|scale| ColorBar {
            name: name.into(),
            scale,
            shades,
            exceeded,
            groups_digits: true,
            landmark,
        });
        Legend {
            bar,
            ..Legend::of(entries)
        }
    }

    /// The first that is clearly none of the map's, or else the least like them.
    pub fn unlike(&self, choices: [Color; 3]) -> Color {
        let distance = |choice: Color| {
            self.palette[..STEPS]
                .iter()
                .step_by(8)
                .map(|used| used.light.distance(choice))
                .fold(2.5 * UNLIKE, f64::min)
        };
        choices
            .into_iter()
            .reduce(|best, next| {
                if distance(next) > distance(best) {
                    next
                } else {
                    best
                }
            })
            .unwrap_or(choices[0])
    }

    /// A colour for lines and names that reads on most cells, and one for their edges.
    pub fn overlay(&self, counts: &[u64; 256]) -> [Shade; 2] {
        let [white, black] = [look::BACKGROUND.light, look::BACKGROUND.dark];
        let on = |theme| {
            let weighted = self
                .palette
                .iter()
                .zip(counts)
                .map(|(shade, &count)| shade.on(theme).lightness() * count as f64);
            if weighted.sum::<f64>() > 0.72 * counts.iter().sum::<u64>() as f64 {
                [black, white]
            } else {
                [white, black]
            }
        };
        [0, 1].map(|part| Shade {
            light: on(Theme::Light)[part],
            dark: on(Theme::Dark)[part],
        })
    }
}

fn with_spares(mut palette: Vec<Shade>) -> Vec<Shade> {
    for choices in SPARE {
        let pick = |theme| {
            let is_unlike = |spare: &Color| {
                palette
                    .iter()
                    .rev()
                    .step_by(3)
                    .all(|used| used.on(theme).distance(*spare) > UNLIKE)
            };
            choices
                .into_iter()
                .map(|shade| shade.on(theme))
                .find(is_unlike)
                .unwrap_or(choices[0].on(theme))
        };
        palette.push(Shade {
            light: pick(Theme::Light),
            dark: pick(Theme::Dark),
        });
    }
    palette
}
