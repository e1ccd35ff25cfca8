//! The colours and type sizes that make the figures one family.

use super::Style;
use crate::drawing::{Colors, Ramp, Shade};

pub const BACKGROUND: Shade = Shade::hex(0xffffff, 0x14171c);
pub const TEXT: Shade = Shade::hex(0x1f2328, 0xe9edf2);
pub const MUTED: Shade = Shade::hex(0x5f6873, 0x9ba5b1);
pub const RULE: Shade = Shade::hex(0x9aa3ad, 0x626c78);
/// Translucent, so that it shows on highlights and on any background.
pub fn grid() -> Shade {
    Shade::hex(0x1b2a41, 0xc5d3e8).faded(0.13)
}
pub const NO_DATA: Shade = Shade::hex(0xe9ecef, 0x23272e);
/// Under lines and text.
pub const HIGHLIGHT: Shade = Shade::hex(0xffe7a0, 0x554616);
/// Where nothing lies on it.
pub const STRONG_HIGHLIGHT: Shade = Shade::hex(0xf7b928, 0xe0a820);
pub const BLUE: Shade = Shade::hex(0x0072b2, 0x56b4e9);
pub const ORANGE: Shade = Shade::hex(0xd55e00, 0xff8f45);

/// Type sizes, in layout units.
pub const TITLE: f64 = 23.0;
pub const HEADING: f64 = 17.0;
pub const BODY: f64 = 15.0;
pub const SMALL: f64 = 13.0;
/// Below this, text is left out unless it is asked for.
pub const LEGIBLE: f64 = 9.0;

/// A ramp for each theme.
#[derive(Clone)]
pub struct Shades {
    light: Ramp,
    dark: Ramp,
}

impl Shades {
    /// For one curve. Lightness rises all the way, so it reads without hue, and no part fades into the page.
    pub fn gradient(style: &Style) -> Self {
        Self::chosen(style, &[0x27308f, 0x7a2fb0, 0xcf3380, 0xe8730c], &[0x5f74ff, 0xb56cf5, 0xff7ba1, 0xffc857])
    }

    /// For several curves: Okabe and Ito's colours for colour-blind readers, adjusted to stand out on each theme.
    pub fn distinct(style: &Style) -> Self {
        let light = [0x0072b2, 0xd55e00, 0x009468, 0xc265a0, 0x4b3a9e, 0x9a7500, 0x2f9bd6, 0x57606a];
        Self::chosen(style, &light, &[0x56b4e9, 0xff8f45, 0x2fcf9b, 0xeb98c8, 0xa79bff, 0xe8d84a, 0xa8e0ff, 0xb9c1cb])
    }

    /// For values: viridis, less the end that a dark page would swallow.
    pub fn scale(style: &Style) -> Self {
        let dark = Ramp::List((4..=16).map(|step| Ramp::VIRIDIS.at(f64::from(step) / 16.0)).collect());
        style.color.as_ref().map_or(Self { light: Ramp::VIRIDIS, dark }, |colors| Self::of(colors.0.clone()))
    }

    pub fn chosen(style: &Style, light: &[u32], dark: &[u32]) -> Self {
        match &style.color {
            Some(Colors(ramp)) => Self::of(ramp.clone()),
            None => Self { light: Ramp::of(light), dark: Ramp::of(dark) },
        }
    }

    fn of(ramp: Ramp) -> Self {
        Self { light: ramp.clone(), dark: ramp }
    }

    /// A scale of one colour would say nothing, so it rises from a faint form of that colour.
    pub fn with_range(self) -> Self {
        let ranged = |ramp, page: crate::drawing::Color| match ramp {
            Ramp::List(list) if list.len() == 1 => Ramp::List(vec![page.mixed(list[0], 0.22), list[0]]),
            ramp => ramp,
        };
        Self { light: ranged(self.light, BACKGROUND.light), dark: ranged(self.dark, BACKGROUND.dark) }
    }

    /// The colour a share of the way along, in 256 steps.
    pub fn at(&self, share: f64) -> Shade {
        let share = (share * 255.0).round().clamp(0.0, 255.0) / 255.0;
        Shade { light: self.light.at(share), dark: self.dark.at(share) }
    }

    /// How many colours were listed, unless it is a map.
    pub fn listed(&self) -> Option<usize> {
        if let Ramp::List(colors) = &self.light { Some(colors.len()) } else { None }
    }

    pub fn nth(&self, number: usize, count: usize) -> Shade {
        Shade { light: self.light.nth(number, count), dark: self.dark.nth(number, count) }
    }
}

/// For the one thing that a figure follows.
pub fn accent(style: &Style) -> Shade {
    style.color.as_ref().map_or(ORANGE, |colors| colors.0.at(0.0).into())
}

pub fn highlight(style: &Style, default: Shade) -> Shade {
    style.highlight.map_or(default, Shade::from)
}

pub fn mixed(from: Shade, to: Shade, share: f64) -> Shade {
    let share = share.clamp(0.0, 1.0);
    Shade { light: from.light.mixed(to.light, share), dark: from.dark.mixed(to.dark, share) }
}

/// Text that reads on `under`.
pub fn text_on(under: Shade) -> Shade {
    under.map(|color| if color.is_dark() { BACKGROUND.light } else { BACKGROUND.dark })
}

/// Rises from 0 to 1 as `value` goes from `from` to `to`, starting and stopping gently.
pub fn eased(value: f64, from: f64, to: f64) -> f64 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
