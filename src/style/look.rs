//! The colours and type sizes that make the figures one family.

use super::Style;
use crate::drawing::{Colors, Ramp, Shade, Theme};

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
pub const HIGHLIGHT: Shade = Shade::hex(0xffe7a0, 0x323d63);
/// Where nothing lies on it.
pub const STRONG_HIGHLIGHT: Shade = Shade::hex(0xf7b928, 0xe0a820);
/// Beside a pale form of itself.
pub const NEW_HIGHLIGHT: Shade = Shade::hex(0xffc93c, 0x5468b8);
pub const BLUE: Shade = Shade::hex(0x0072b2, 0x56b4e9);
pub const GREEN: Shade = Shade::hex(0x00805a, 0x2fcf9b);
pub const ORANGE: Shade = Shade::hex(0xd55e00, 0xff8f45);

/// Type sizes, in layout units.
pub const TITLE: f64 = 23.0;
pub const HEADING: f64 = 17.0;
pub const BODY: f64 = 15.0;
pub const SMALL: f64 = 13.0;
/// The least that text shrinks to, even on a canvas so large that smaller could be read.
pub const FINE_PRINT: f64 = 9.0;

/// From this width of the canvas on, text keeps its least size.
pub const PHONE: f64 = 360.0;

/// A ramp for each theme.
#[derive(Clone, Debug)]
pub struct Shades {
    light: Ramp,
    dark: Ramp,
    /// The part of the ramps that is used.
    span: [f64; 2],
}

impl Shades {
    /// For one curve. Lightness rises all the way, so it reads without hue, and no part fades into the page.
    pub fn gradient(style: &Style) -> Self {
        Self::chosen(
            style,
            &[0x27308f, 0x7a2fb0, 0xcf3380, 0xe8730c],
            &[0x5f74ff, 0xb56cf5, 0xff7ba1, 0xffc857],
        )
        .vivid(style)
        .clear_of(background(style))
    }

    /// For a loop. It ends where it starts, so the author's colours are walked there and back.
    pub fn wheel(style: &Style) -> Self {
        const WHEEL: [u32; 8] = [
            0x6a3df0, 0xe0399a, 0xff7a45, 0xffd96b, 0x7fe6b4, 0x17b4e0, 0x3d6bf5, 0x6a3df0,
        ];
        let given = Self::gradient(style);
        let there_and_back = |ramp: &Ramp| {
            Ramp::List(
                (0..=128)
                    .map(|step: i32| ramp.at(1.0 - f64::from((step - 64).abs()) / 64.0))
                    .collect(),
            )
        };
        match style.color {
            Some(_) => Self::new(there_and_back(&given.light), there_and_back(&given.dark)),
            None => Self::of(Ramp::of(&WHEEL).vivid()),
        }
    }

    /// The author's colours may be far apart.
    fn vivid(self, style: &Style) -> Self {
        if style.color.is_some() {
            Self::of(self.light.vivid())
        } else {
            self
        }
    }

    /// For several curves, up to the twenty of Baekjoon 15685. The first are Okabe and Ito's colours for colour-blind
    /// readers, adjusted to stand out on each theme.
    pub fn distinct(style: &Style) -> Self {
        let light = [
            0x0072b2, 0xd55e00, 0x009468, 0xc265a0, 0x4b3a9e, 0x9a7500, 0x2f9bd6, 0x57606a,
            0xb3172f, 0x6f9a00, 0x9b4dff, 0x6b3a1a, 0x00a3a3, 0xf0368d, 0x0b2f6b, 0x14602a,
            0xef8a6a, 0x7d1470, 0x8193c9, 0x1b1f27,
        ];
        let dark = [
            0x56b4e9, 0xff8f45, 0x2fcf9b, 0xeb98c8, 0xa79bff, 0xe8d84a, 0xa8e0ff, 0xb9c1cb,
            0xff5c6c, 0x9be04a, 0xd56bff, 0xc9976b, 0x2fe3e3, 0xff4fb0, 0x5f82ff, 0x4fa85a,
            0xffc9b0, 0xdcc6ff, 0x7fa3a8, 0xffffff,
        ];
        Self::chosen(style, &light, &dark).clear_of(background(style))
    }

    /// For tiles, whose neighbours take odd and even colours: cool ones beside warm ones.
    pub fn tiles(style: &Style) -> Self {
        Self::chosen(
            style,
            &[0x24326b, 0xf0a030, 0x1f9aa0, 0xdd4f5e],
            &[0x4a5fd8, 0xffc857, 0x27b3a6, 0xf86f86],
        )
    }

    /// For areas under text. Their number is odd, so that aligned chunks do not line up in stripes.
    pub fn tints(style: &Style) -> Self {
        let light = [
            0xbfe0f7, 0xffd9b3, 0xbdebd3, 0xf8cfe6, 0xd9d2fb, 0xf7edab, 0xb5ebee,
        ];
        Self::chosen(
            style,
            &light,
            &[
                0x174a7c, 0x8a3420, 0x0f5c47, 0x7d2a5c, 0x36379a, 0x3f6212, 0x0c5a6e,
            ],
        )
    }

    /// For values: viridis, less the end that a dark page would swallow.
    pub fn scale(style: &Style) -> Self {
        let dark = Ramp::List(
            (4..=16)
                .map(|step| Ramp::VIRIDIS.at(f64::from(step) / 16.0))
                .collect(),
        );
        style
            .color
            .as_ref()
            .map_or(Self::new(Ramp::VIRIDIS, dark), |colors| {
                Self::of(colors.0.clone())
            })
    }

    /// For values that are scattered over an empty grid. The higher one is, the more it differs from the page.
    pub fn scattered(style: &Style) -> Self {
        Self::chosen(
            style,
            &[0xa3c8e6, 0x5b94d6, 0x5a4fc0, 0x6a1480, 0x2b0016],
            &[0x3a4f73, 0x3a7fb8, 0x35bd9c, 0xb9e35a, 0xfffbc2],
        )
    }

    pub fn chosen(style: &Style, light: &[u32], dark: &[u32]) -> Self {
        match &style.color {
            Some(Colors(ramp)) => Self::of(ramp.clone()),
            None => Self::new(Ramp::of(light), Ramp::of(dark)),
        }
    }

    /// A map stops short of an end that would be lost on the page.
    fn clear_of(self, background: Shade) -> Self {
        let page = page(background);
        Self::new(
            self.light.clear_of(page.light),
            self.dark.clear_of(page.dark),
        )
    }

    fn of(ramp: Ramp) -> Self {
        Self::new(ramp.clone(), ramp)
    }

    fn new(light: Ramp, dark: Ramp) -> Self {
        Self {
            light,
            dark,
            span: [0.0, 1.0],
        }
    }

    pub fn is_diverging(&self) -> bool {
        self.light.is_diverging()
    }

    /// The part between two shares of the way.
    pub fn between(self, span: [f64; 2]) -> Self {
        Self { span, ..self }
    }

    /// A scale of one colour would say nothing, so it rises from a faint form of that colour.
    pub fn with_range(self) -> Self {
        let ranged = |ramp, page: crate::drawing::Color| match ramp {
            Ramp::List(list) if list.len() == 1 => {
                Ramp::List(vec![page.mixed(list[0], 0.22), list[0]])
            }
            ramp => ramp,
        };
        Self::new(
            ranged(self.light, BACKGROUND.light),
            ranged(self.dark, BACKGROUND.dark),
        )
    }

    /// The colour a fraction of the way along, in 256 steps.
    pub fn at(&self, fraction: f64) -> Shade {
        let fraction = self.span[0]
            + (self.span[1] - self.span[0]) * (fraction * 255.0).round().clamp(0.0, 255.0) / 255.0;
        Shade {
            light: self.light.at(fraction),
            dark: self.dark.at(fraction),
        }
    }

    /// How many colours were listed, unless it is a map.
    pub fn listed(&self) -> Option<usize> {
        if let Ramp::List(colors) = &self.light {
            Some(colors.len())
        } else {
            None
        }
    }

    pub fn nth(&self, number: usize, count: usize) -> Shade {
        Shade {
            light: self.light.nth(number, count),
            dark: self.dark.nth(number, count),
        }
    }
}

pub fn background(style: &Style) -> Shade {
    style.background.map_or(BACKGROUND, Shade::from)
}

/// The colour that marks must stand out from. A screen tells its darkest colours apart badly, so black counts as the
/// dark theme's page.
pub fn page(background: Shade) -> Shade {
    let on = |theme| match background.on(theme) {
        color if color.alpha() <= 127 => BACKGROUND.on(theme),
        color if color.lightness() < BACKGROUND.dark.lightness() => BACKGROUND.dark,
        color => color,
    };
    Shade {
        light: on(Theme::Light),
        dark: on(Theme::Dark),
    }
}

/// The colour of a gap between areas: the background, unless that can be seen through.
pub fn paper(style: &Style) -> Shade {
    let opaque = style.background.filter(|color| color.alpha() == u8::MAX);
    opaque.map_or(BACKGROUND, Shade::from)
}

pub fn accent(style: &Style) -> Shade {
    style.accent.map_or(ORANGE, Shade::from)
}

/// The colour of the one branch or cell that a figure follows.
pub fn followed(style: &Style) -> Shade {
    style
        .accent
        .or(style.color.as_ref().map(|colors| colors.0.at(0.0)))
        .map_or(ORANGE, Shade::from)
}

/// The colours of a curve's generation before, and of its turned copy.
pub fn halves(style: &Style) -> [Shade; 2] {
    let shades = Shades::distinct(style);
    [
        shades.nth(0, 2),
        style.accent.map_or(shades.nth(1, 2), Into::into),
    ]
}

pub fn highlight(style: &Style, default: Shade) -> Shade {
    style.highlight.map_or(default, Shade::from)
}

pub fn mixed(from: Shade, to: Shade, fraction: f64) -> Shade {
    let fraction = fraction.clamp(0.0, 1.0);
    Shade {
        light: from.light.mixed(to.light, fraction),
        dark: from.dark.mixed(to.dark, fraction),
    }
}

/// Text that reads on `under`.
pub fn text_on(under: Shade) -> Shade {
    under.map(|color| {
        if color.is_dark() {
            BACKGROUND.light
        } else {
            BACKGROUND.dark
        }
    })
}

/// The same for a small strong fill, where white looks cleaner up to a lighter colour.
pub fn text_on_badge(under: Shade) -> Shade {
    under.map(|color| {
        if color.lightness() < 0.66 {
            BACKGROUND.light
        } else {
            BACKGROUND.dark
        }
    })
}

/// Rises from 0 to 1 as `value` goes from `from` to `to`, starting and stopping gently.
pub fn eased(value: f64, from: f64, to: f64) -> f64 {
    let fraction = ((value - from) / (to - from)).clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}
