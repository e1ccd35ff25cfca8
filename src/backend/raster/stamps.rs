//! Motifs, filled once and then copied.

use super::{Band, Outline, Pixel, Viewport};
use crate::drawing::{Stamp, Stamps};
use kurbo::{Affine, Point, Rect, Shape};
use std::sync::OnceLock;

/// A copy is placed to one part in this many of a pixel.
const PHASES: i64 = 8;
/// Larger motifs are few, and are filled where they lie.
const LARGEST_COPIED: f64 = 200.0;

pub struct StampPainter<'a> {
    stamps: &'a dyn Stamps,
    viewport: Viewport,
    /// For each motif that is copied, a sprite for each turn and phase.
    sprites: Vec<Option<Vec<OnceLock<Option<Sprite>>>>>,
}

struct Sprite {
    left: i64,
    top: i64,
    mask: tiny_skia::Mask,
}

impl<'a> StampPainter<'a> {
    pub fn new(stamps: &'a dyn Stamps, viewport: Viewport) -> Self {
        let sprites = stamps.motifs().iter().map(|motif| {
            let side = (motif.path.bounding_box().size().max_side() * motif.scale + motif.pen.reach()) * viewport.scale;
            (side <= LARGEST_COPIED).then(|| (0..4 * PHASES * PHASES).map(|_| OnceLock::new()).collect())
        });
        Self { stamps, viewport, sprites: sprites.collect() }
    }

    pub fn paint(&self, colors: &[Pixel], area: Rect, band: &mut Band) {
        band.coat.clear(area);
        let to_pixels = self.viewport.to_pixels();
        self.stamps.each(to_pixels.inverse() * area, &mut |stamp| {
            let at = to_pixels * stamp.at;
            let Some(sprites) = &self.sprites[stamp.motif] else {
                if let Some(outline) = self.outline(stamp, at) {
                    band.coat.fill(&outline, stamp.ink);
                }
                return;
            };
            // The offset keeps the numbers positive, where a cast rounds down.
            let [x, y] =
                [at.x, at.y].map(|position| ((position + 4096.0) * PHASES as f64 + 0.5) as i64 - 4096 * PHASES);
            let (phase_x, phase_y) = (x.rem_euclid(PHASES), y.rem_euclid(PHASES));
            let sprite =
                sprites[((stamp.turn as i64 * PHASES + phase_y) * PHASES + phase_x) as usize].get_or_init(|| {
                    let outline = self
                        .outline(stamp, Point::new(phase_x as f64 / PHASES as f64, phase_y as f64 / PHASES as f64))?;
                    let rect = outline.rect().expand();
                    Some(Sprite { left: rect.x0 as i64, top: rect.y0 as i64, mask: outline.mask(rect)? })
                });
            if let Some(sprite) = sprite {
                let corner = [x.div_euclid(PHASES) + sprite.left, y.div_euclid(PHASES) + sprite.top];
                band.coat.copy(&sprite.mask, corner, stamp.ink);
            }
        });

        band.lay_coat(colors);
    }

    fn outline(&self, stamp: Stamp, at: Point) -> Option<Outline> {
        let motif = &self.stamps.motifs()[stamp.motif];
        let to_pixels =
            Affine::translate(at.to_vec2()) * stamp.rotation() * Affine::scale(motif.scale * self.viewport.scale);
        Outline::new(&motif.path, to_pixels, motif.pen, self.viewport.scale)
    }
}
