//! Canvas sizes and lengths, in pixels or on paper.

use crate::diagnostic::message;
use crate::error::{Error, Result, expected, require};
use crate::spelling::separated;
use std::str::FromStr;

/// In millimetres.
pub const INCH: f64 = 25.4;

/// The canvas of a figure, which is met exactly. Written `800`, `800@2x`, `1920x1080`, `420x297mm`, `8x6in`, `A0` to `A5`, or `letter`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub(super) extent: Extent,
    /// The pixel ratio from a suffix such as `@2x`.
    pub(super) pixel_ratio: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Extent {
    Longer(u32),
    Pixels([u32; 2]),
    Paper { millimetres: [f64; 2], turns: bool },
}

impl Size {
    /// The longer side in pixels. The other follows the figure.
    pub fn longer_side(pixels: u32) -> Self {
        Self::of(Extent::Longer(pixels))
    }

    /// Both sides in pixels.
    pub fn pixels(width: u32, height: u32) -> Self {
        Self::of(Extent::Pixels([width, height]))
    }

    /// Both sides of a sheet of paper.
    pub fn millimetres(width: f64, height: f64) -> Self {
        Self::of(Extent::Paper {
            millimetres: [width, height],
            turns: false,
        })
    }

    fn of(extent: Extent) -> Self {
        Self {
            extent,
            pixel_ratio: None,
        }
    }

    /// The sides in pixels, unturned. A longer side stands for both.
    pub(super) fn sides(self, dpi: f64) -> Result<[f64; 2]> {
        let sides = match self.extent {
            Extent::Longer(side) => [side.into(); 2],
            Extent::Pixels(sides) => sides.map(f64::from),
            Extent::Paper { millimetres, .. } => {
                millimetres.map(|side| (side / INCH * dpi).round())
            }
        };
        let [width, height] = sides;
        require!(
            width >= 1.0 && height >= 1.0,
            "the size must be at least one pixel a side"
        );
        require!(
            width.max(height) <= 1e6,
            "a side of {side} px is past the limit of 1,000,000 px",
            side = width.max(height)
        );
        Ok(sides)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const A_SERIES: [f64; 7] = [1189.0, 841.0, 594.0, 420.0, 297.0, 210.0, 148.0];
        let dense = text
            .split_once('@')
            .and_then(|(size, ratio)| Some((size, ratio.strip_suffix('x')?.parse().ok()?)));
        if let Some((size, ratio)) = dense {
            return Ok(Self {
                pixel_ratio: Some(ratio),
                ..size.parse()?
            });
        }
        let size = text.trim().to_lowercase().replace('×', "x");
        let parsed = if let Some(number) = size.strip_prefix('a') {
            let sides = number
                .parse()
                .ok()
                .and_then(|number| A_SERIES.windows(2).nth(number));
            sides.map(|sides| {
                Self::of(Extent::Paper {
                    millimetres: [sides[0], sides[1]],
                    turns: true,
                })
            })
        } else if size == "letter" {
            Some(Self::of(Extent::Paper {
                millimetres: [11.0 * INCH, 8.5 * INCH],
                turns: true,
            }))
        } else if let Some((sides, unit)) = on_paper(&size) {
            separated(sides, 'x')
                .map(|[width, height]: [f64; 2]| Self::millimetres(width * unit, height * unit))
        } else {
            let sides = size.strip_suffix("px").unwrap_or(&size);
            separated(sides, 'x')
                .map(|[width, height]| Self::pixels(width, height))
                .or(sides.parse().ok().map(Self::longer_side))
        };
        let size = parsed.ok_or_else(|| {
            expected(
                text,
                message!("a size"),
                message!("pixels as in 800 or 1920x1080, paper as in 420x297mm or 8x6in, A0 to A5, or letter"),
            )
        })?;
        // Paper is checked once its density is known.
        if matches!(size.extent, Extent::Paper { .. }) {
            Ok(size)
        } else {
            size.sides(1.0).map(|_| size)
        }
    }
}

/// What comes before a unit of paper, and that unit in millimetres.
fn on_paper(text: &str) -> Option<(&str, f64)> {
    [("mm", 1.0), ("in", INCH)]
        .into_iter()
        .find_map(|(name, unit)| Some((text.strip_suffix(name)?, unit)))
}

/// A length on the canvas. Written in pixels as `2`, or as `0.3mm` or `1in`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    amount: f64,
    in_millimetres: bool,
}

impl Length {
    /// Pixels of the canvas, before any pixel ratio.
    pub fn pixels(amount: f64) -> Self {
        Self {
            amount,
            in_millimetres: false,
        }
    }

    /// Millimetres at the figure's density, which is 96 dpi unless it has a paper size or a `dpi`.
    pub fn millimetres(amount: f64) -> Self {
        Self {
            amount,
            in_millimetres: true,
        }
    }

    pub(super) fn on_paper(self) -> Option<f64> {
        self.in_millimetres.then_some(self.amount)
    }

    pub(super) fn at(self, dpi: f64) -> f64 {
        if self.in_millimetres {
            self.amount / INCH * dpi
        } else {
            self.amount
        }
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let length = text.trim().to_lowercase();
        let parsed = match on_paper(&length) {
            Some((amount, unit)) => amount
                .trim()
                .parse()
                .map(|amount: f64| Self::millimetres(amount * unit)),
            None => length
                .strip_suffix("px")
                .unwrap_or(&length)
                .trim()
                .parse()
                .map(Self::pixels),
        };
        parsed.map_err(|_| {
            expected(
                text,
                message!("a length"),
                message!("pixels as in 2, millimetres as in 0.3mm, or inches as in 1in"),
            )
        })
    }
}
