//! The coverage of a shape, filled once and then copied.

use super::Outline;
use super::opacity_group::{Mask, OpacityGroup, STRIDE};
use crate::drawing::Ink;
use kurbo::{Point, Rect};

/// A copy is placed to one part in this many of a pixel, at best.
pub const PHASES: i64 = 8;

/// A position as a pixel and a part of one.
#[derive(Clone, Copy)]
pub struct Snapped {
    pixel: [i64; 2],
    /// Which of the `PHASES²` offsets within a pixel the point is nearest to.
    pub phase: usize,
}

impl Snapped {
    /// `phases` divides [`PHASES`].
    #[inline]
    pub fn new(at: Point, phases: i64) -> Self {
        // The offset keeps the numbers positive, where a cast rounds down.
        let eighths = |position: f64| {
            ((position + 8192.0) * phases as f64 + 0.5) as i64 * (PHASES / phases) - 8192 * PHASES
        };
        let [x, y] = [eighths(at.x), eighths(at.y)];
        Self {
            pixel: [x.div_euclid(PHASES), y.div_euclid(PHASES)],
            phase: (y.rem_euclid(PHASES) * PHASES + x.rem_euclid(PHASES)) as usize,
        }
    }

    /// Where it lies within its pixel.
    pub fn fraction(self) -> Point {
        let [x, y] = [self.phase as i64 % PHASES, self.phase as i64 / PHASES]
            .map(|part| part as f64 / PHASES as f64);
        Point::new(x, y)
    }
}

pub struct Sprite {
    corner: [i64; 2],
    mask: Mask,
}

impl Sprite {
    pub fn new(outline: &Outline) -> Self {
        let rect = outline.rect().expand();
        // Rows of whole strides are copied as vectors.
        let width = (rect.width() as usize).max(1).next_multiple_of(STRIDE);
        let mut coverage = vec![0; width * rect.height() as usize];
        outline.spans(rect, &mut Default::default(), |y, span, fraction| {
            coverage[y * width..][span].fill(fraction)
        });
        Self {
            corner: [rect.x0 as i64, rect.y0 as i64],
            mask: Mask { width, coverage },
        }
    }

    /// What a copy of it touches.
    pub fn rect(&self, Snapped { pixel: [x, y], .. }: Snapped) -> Rect {
        let corner = ((x + self.corner[0]) as f64, (y + self.corner[1]) as f64);
        Rect::from_origin_size(
            corner,
            (
                self.mask.width as f64,
                (self.mask.coverage.len() / self.mask.width) as f64,
            ),
        )
    }

    pub fn copy(
        &self,
        Snapped { pixel: [x, y], .. }: Snapped,
        ink: Ink,
        opacity_group: &mut OpacityGroup,
    ) {
        opacity_group.copy(&self.mask, [x + self.corner[0], y + self.corner[1]], ink);
    }
}
