//! Lightness that follows how far a curve has turned, which shows the spirals inside a dense one.
//!
//! A segment has turned once for each set bit in the Gray code of its number, and bit `k` is the same all along a piece
//! of generation `k`. Only the bits whose pieces are of a size to be seen count. So a view has the same richness at any
//! depth, and a loop closes, since its last view counts the same bits eight places further down.

use crate::drawing::{Color, Shade};
use crate::style::look::eased;

/// The strength of a dense curve's shading, unless one is given.
const DEFAULT_STRENGTH: f64 = 0.75;
const TILED_STRENGTH: f64 = 0.35;
/// The default comes in as the pieces that fill the plot go from one of these generations to the other.
const DENSE: [f64; 2] = [14.8, 16.0];
/// How many generations lie between the pieces that fill the plot and the finest that are shaded.
const DEPTH: f64 = 10.3;
/// The coarsest bits fade out over this many generations.
const FADE: f64 = 3.0;
/// The ends of the finest pieces are at least this many pixels apart.
const FINEST: f64 = 5.0;
/// So many turns from the mean take three quarters of the range of lightness.
const SPREAD: f64 = 2.5;
/// Steps of lightness to each side of the mean.
const TONES: f64 = 32.0;
/// How far lightness moves to each side at full strength, and how near it comes to the page's.
const AMPLITUDE: f64 = 0.32;
const CLEAR_OF_THE_PAGE: f64 = 0.14;
/// The least and the greatest lightness that still show a hue.
const COLORED: [f64; 2] = [0.24, 0.95];

#[derive(Clone, Copy)]
pub struct Shading {
    strength: f64,
    /// The generations of the pieces that fill the plot, and of the finest. Between whole numbers a bit counts in part.
    top: f64,
    finest: f64,
    page: Shade,
}

/// What shading depends on in one frame.
pub struct Depth {
    /// The longer side of the plot, and the length of a segment, in pixels.
    pub side: f64,
    pub cell: f64,
    /// The angle of the folds, in degrees.
    pub angle: f64,
    /// The latest generation of any curve.
    pub generation: u32,
    /// Whether the scale changes from frame to frame, so that nothing may jump.
    pub is_gliding: bool,
    /// Whether the curves are tiles, whose own outlines must still be told from their shading.
    pub is_tiled: bool,
}

impl Shading {
    /// `None` for a flat picture. Without a `strength`, only dense curves are shaded.
    pub fn new(strength: Option<f64>, depth: Depth, page: Shade) -> Option<Self> {
        // Below a right angle a curve overlaps itself instead of growing, so the size of a piece says little.
        let growth = 2.0 * (depth.angle.max(90.0) / 2.0).to_radians().sin();
        let mut top = (0.8 * depth.side / depth.cell).log(growth);
        if depth.angle < 90.0 {
            top = top.max(f64::from(depth.generation) + 0.6);
        }
        let finest = (top - DEPTH)
            .max((FINEST / depth.cell).log(growth))
            .max(0.0);
        let is_dense = eased(top, DENSE[0], DENSE[1]);
        // The wider the folds, the less each one turns, and the thinner the line that would have to carry a pale colour.
        let has_turned = ((180.0 - depth.angle) / 90.0).min(1.0).powi(2);
        let usual = if depth.is_tiled {
            TILED_STRENGTH
        } else {
            DEFAULT_STRENGTH
        };
        let strength = strength.unwrap_or(usual * is_dense) * has_turned;
        (strength > 0.0).then_some(Self {
            strength,
            top,
            finest: if depth.is_gliding {
                finest
            } else {
                finest.round()
            },
            page,
        })
    }

    /// The generation of the pieces that each have one lightness.
    pub fn generation(self) -> u32 {
        self.finest as u32
    }

    /// The same shading without its finest level.
    pub fn coarser(self) -> Self {
        Self {
            finest: self.finest.floor() + 1.0,
            ..self
        }
    }

    /// The colour of the piece that holds a segment of a curve of this generation. A curve of one piece keeps its own.
    pub fn shade(self, color: Shade, segment: u64, generation: u32) -> Shade {
        if generation <= self.generation() {
            return color;
        }
        let gray = segment ^ (segment >> 1);
        let mut turns = 0.0;
        for bit in self.generation()..generation.min(self.top.ceil() as u32) {
            let level = f64::from(bit);
            let fading_in = (level + 1.0 - self.finest).min(1.0);
            let fading_out = 1.0 - eased(level, self.top - FADE, self.top);
            turns += fading_in * fading_out * ((gray >> bit & 1) as f64 - 0.5);
        }
        let contrast = -((turns / SPREAD).tanh() * TONES).round() / TONES;
        Shade {
            light: self.lit(color.light, self.page.light, contrast),
            dark: self.lit(color.dark, self.page.dark, contrast),
        }
    }

    /// At a `contrast` of 1 the colour stands out most from the page, and at −1 least.
    fn lit(self, color: Color, page: Color, contrast: f64) -> Color {
        let own = color.lightness();
        let [mut least, mut most] = COLORED;
        let away = if page.is_dark() {
            least = page.lightness() + CLEAR_OF_THE_PAGE;
            1.0
        } else {
            most = page.lightness() - CLEAR_OF_THE_PAGE;
            -1.0
        };
        let least = least.min(own);
        let most = most.max(own);
        let amplitude = (AMPLITUDE * self.strength).min((most - least) / 2.0);
        // A colour near one end of the range moves towards the middle, so that it has room on both sides.
        let mean = own.max(least + amplitude).min(most - amplitude);
        color.lit(mean + away * contrast * amplitude)
    }
}
