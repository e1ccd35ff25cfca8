//! Colours as users write them, and gradients through them.

use crate::diagnostic::{Message, message};
use crate::error::{Error, Result, expected};
use palette::{
    FromColor, IntoColor, IsWithinBounds, LinSrgb, Mix, Oklab, Oklch, Srgb,
    color_difference::EuclideanDistance, convert::FromColorUnclamped,
};
use std::str::FromStr;

/// An sRGB colour with opacity. Written as a CSS name, in hex, or as `transparent`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub(crate) [u8; 4]);

impl Color {
    /// No colour at all.
    pub const TRANSPARENT: Self = Self([0; 4]);

    /// The opaque colour with these components.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    pub(crate) const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    pub(crate) fn alpha(self) -> u8 {
        self.0[3]
    }

    pub(crate) fn opaque(self) -> Self {
        Self::rgb(self.0[0], self.0[1], self.0[2])
    }

    pub(crate) fn faded(self, opacity: f64) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f64::from(alpha) * opacity).round() as u8])
    }

    /// Whether light text reads better on it than dark.
    pub(crate) fn is_dark(self) -> bool {
        self.lightness() < 0.6
    }

    /// How light the colour looks, from 0 to 1.
    pub(crate) fn lightness(self) -> f64 {
        self.oklab().l
    }

    /// How different two colours look. Black and white are 1 apart.
    pub(crate) fn distance(self, other: Self) -> f64 {
        self.oklab().distance(other.oklab())
    }

    /// Mixes in Oklab, which passes through no stray hue.
    pub(crate) fn mixed(self, other: Self, fraction: f64) -> Self {
        let (from, to) = (
            f64::from(self.alpha()) * (1.0 - fraction),
            f64::from(other.alpha()) * fraction,
        );
        let mixed = self
            .oklab()
            .mix(other.oklab(), if to > 0.0 { to / (from + to) } else { 0.0 });
        let (red, green, blue) = Srgb::from_linear(LinSrgb::from_color(mixed)).into_components();
        Self([red, green, blue, (from + to).round() as u8])
    }

    /// Mixes round the wheel of hues, and so keeps its chroma. A grey has no hue, and is mixed as it is.
    fn turned(self, other: Self, fraction: f64) -> Self {
        const GREY_BELOW: f64 = 0.03;
        let [from, to] = [self, other].map(|color| Oklch::from_color(color.oklab()));
        if from.chroma.min(to.chroma) < GREY_BELOW || fraction == 0.0 {
            return self.mixed(other, fraction);
        }
        let (red, green, blue) =
            Srgb::from_linear(LinSrgb::from_color(from.mix(to, fraction))).into_components();
        Self([red, green, blue, self.mixed(other, fraction).alpha()])
    }

    /// The colour at another lightness. Its hue moves towards yellow in the light and towards violet in the shadow, as a
    /// painter's does, so that a dark yellow is amber and not olive. It loses chroma only where sRGB has no such colour.
    pub(crate) fn lit(self, lightness: f64) -> Self {
        const SUNNY_HUE: f64 = 125.0;
        /// In degrees, from black to white.
        const HUE_SHIFT: f64 = 95.0;
        const HALVINGS: u32 = 6;
        let own = Oklch::from_color(self.oklab());
        let towards_the_sun = (SUNNY_HUE - own.hue.into_degrees()).to_radians().sin();
        let hue =
            own.hue + HUE_SHIFT * (lightness - own.l) * (2.0 * towards_the_sun).clamp(-1.0, 1.0);
        // At its own chroma, a pale colour would turn grey in the shadow.
        let chroma = own.chroma * (1.0 + 1.5 * (lightness - own.l).abs());
        let vivid = Oklab::from_color_unclamped(Oklch::new(lightness, chroma, hue));
        let grey = Oklab::new(lightness, 0.0, 0.0);
        let mut kept = 1.0;
        if !LinSrgb::from_color_unclamped(vivid).is_within_bounds() {
            kept = 0.0;
            for halving in 1..=HALVINGS {
                let more = kept + 0.5f64.powi(halving as i32);
                if LinSrgb::from_color_unclamped(grey.mix(vivid, more)).is_within_bounds() {
                    kept = more;
                }
            }
        }
        let linear = LinSrgb::from_color(grey.mix(vivid, kept));
        let (red, green, blue) = Srgb::from_linear(linear).into_components();
        Self([red, green, blue, self.alpha()])
    }

    /// Made darker on a light page, or lighter on a dark one, just until it shows.
    fn apart_from(self, page: Self) -> Self {
        let away = if page.is_dark() {
            Self::rgb(255, 255, 255)
        } else {
            Self::rgb(0, 0, 0)
        };
        let wanted = page.lightness()
            + if page.is_dark() {
                MIN_CONTRAST
            } else {
                -MIN_CONTRAST
            };
        let is_lost = (self.lightness() - page.lightness()).abs() < MIN_CONTRAST;
        if is_lost {
            self.mixed(
                away,
                (wanted - self.lightness()) / (away.lightness() - self.lightness()),
            )
        } else {
            self
        }
    }

    fn oklab(self) -> Oklab<f64> {
        Srgb::new(self.0[0], self.0[1], self.0[2])
            .into_linear::<f64>()
            .into_color()
    }
}

fn color_forms() -> Message {
    message!("a CSS name such as teal, hex such as #0072b2, or transparent")
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = if text.trim().eq_ignore_ascii_case("none") {
            "transparent"
        } else {
            text
        };
        let color = csscolorparser::parse(name)
            .map_err(|_| expected(text, message!("a colour"), color_forms()))?;
        Ok(Self(color.to_rgba8()))
    }
}

/// One colour, a comma list, or a colour map such as `viridis`, which `_r` reverses.
///
/// Along a curve or a scale a list is a gradient. Several curves cycle through a list, or sample a map evenly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colors(pub(crate) Ramp);

impl From<Color> for Colors {
    fn from(color: Color) -> Self {
        Self(Ramp::List(vec![color]))
    }
}

impl FromStr for Colors {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(map) = Ramp::named(&text.trim().to_ascii_lowercase()) {
            return Ok(Self(map));
        }

        let wrong = |item| {
            expected(
                item,
                message!("a colour"),
                message!(
                    "{colors}; a comma list of those; or a map, with _r to reverse it: {maps}",
                    colors = color_forms(),
                    maps = MAPS.map(|(name, _)| name).join(", ")
                ),
            )
        };
        text.split(',')
            .map(|item| item.parse().map_err(|_| wrong(item)))
            .collect::<Result<_>>()
            .map(|list| Self(Ramp::List(list)))
    }
}

const MAPS: [(&str, colorous::Gradient); 20] = [
    ("viridis", colorous::VIRIDIS),
    ("magma", colorous::MAGMA),
    ("inferno", colorous::INFERNO),
    ("plasma", colorous::PLASMA),
    ("cividis", colorous::CIVIDIS),
    ("turbo", colorous::TURBO),
    ("cubehelix", colorous::CUBEHELIX),
    ("cool", colorous::COOL),
    ("warm", colorous::WARM),
    ("rainbow", colorous::RAINBOW),
    ("spectral", colorous::SPECTRAL),
    ("rdbu", colorous::RED_BLUE),
    ("rdylbu", colorous::RED_YELLOW_BLUE),
    ("ylgnbu", colorous::YELLOW_GREEN_BLUE),
    ("ylorrd", colorous::YELLOW_ORANGE_RED),
    ("blues", colorous::BLUES),
    ("greens", colorous::GREENS),
    ("greys", colorous::GREYS),
    ("oranges", colorous::ORANGES),
    ("reds", colorous::REDS),
];

/// This map ends where it starts, so its last sixth is left off.
const CYCLIC: &str = "rainbow";

/// The difference in lightness at which a line shows on a page.
const MIN_CONTRAST: f64 = 0.22;

fn color_of(map: usize, fraction: f64) -> Color {
    let color = MAPS[map].1.eval_continuous(fraction);
    Color::rgb(color.r, color.g, color.b)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ramp {
    List(Vec<Color>),
    /// The part of a map between two of its 256 steps, which may run backwards.
    Map {
        number: usize,
        span: [u8; 2],
        /// The page that its colours must show on, if they are for lines.
        page: Option<Color>,
    },
}

impl Ramp {
    pub const VIRIDIS: Self = Self::Map {
        number: 0,
        span: [0, 255],
        page: None,
    };

    pub fn of(colors: &[u32]) -> Self {
        Self::List(colors.iter().copied().map(Color::hex).collect())
    }

    fn named(name: &str) -> Option<Self> {
        let forward = name.strip_suffix("_r");
        let number = MAPS
            .iter()
            .position(|&(map, _)| map == forward.unwrap_or(name))?;
        let last = if MAPS[number].0 == CYCLIC {
            255 / 6 * 5
        } else {
            255
        };
        Some(Self::Map {
            number,
            span: if forward.is_some() {
                [last, 0]
            } else {
                [0, last]
            },
            page: None,
        })
    }

    /// A list with stops between its own, so that it passes through no grey.
    pub fn vivid(self) -> Self {
        let Self::List(stops) = self else { return self };
        let between = stops.array_windows().flat_map(|&[from, to]| {
            (0..16).map(move |step| from.turned(to, f64::from(step) / 16.0))
        });
        Self::List(between.chain(stops.last().copied()).collect())
    }

    /// Whether it is a map whose middle stands for a neutral value.
    pub fn is_diverging(&self) -> bool {
        matches!(self, &Self::Map { number, .. } if ["spectral", "rdbu", "rdylbu"].contains(&MAPS[number].0))
    }

    /// A map without the ends that would be lost on `page`. Any such colour in its middle is made darker or lighter.
    pub fn clear_of(self, page: Color) -> Self {
        const MAX_CUT: u8 = 110;
        let Self::Map { number, span, .. } = self else {
            return self;
        };
        let stands_out = |&step: &u8| {
            (color_of(number, f64::from(step) / 255.0).lightness() - page.lightness()).abs()
                >= MIN_CONTRAST
        };
        let inwards = |end: u8| {
            (0..=MAX_CUT)
                .map(|cut| if end == 0 { cut } else { end - cut })
                .find(stands_out)
                .unwrap_or(end)
        };
        Self::Map {
            number,
            span: span.map(inwards),
            page: Some(page),
        }
    }

    /// The colour a fraction of the way along.
    pub fn at(&self, fraction: f64) -> Color {
        match self {
            Self::List(stops) => {
                let position = fraction.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
                let before = stops[position as usize];
                stops
                    .get(position as usize + 1)
                    .map_or(before, |&after| before.mixed(after, position.fract()))
            }
            &Self::Map { number, span, page } => {
                let [from, to] = span.map(|step| f64::from(step) / 255.0);
                let color = color_of(number, from + (to - from) * fraction);
                page.map_or(color, |page| color.apart_from(page))
            }
        }
    }

    /// The colour of one of `count` separate things.
    pub fn nth(&self, number: usize, count: usize) -> Color {
        match self {
            Self::List(colors) => colors[number % colors.len()],
            &Self::Map { number: map, .. } if MAPS[map].0 == CYCLIC && count <= 6 => {
                self.at(1.2 * number as f64 / count as f64)
            }
            Self::Map { .. } => self.at((number * 255 / (count.max(2) - 1)) as f64 / 255.0),
        }
    }
}
