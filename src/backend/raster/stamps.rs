//! Motifs, filled once and then copied.

use super::sprite::{PHASES, Snapped, Sprite};
use super::{Band, Outline, Pixel, Viewport};
use crate::drawing::{Stamp, Stamps};
use kurbo::{Affine, Point, Rect, Shape};
use std::sync::OnceLock;

/// Larger motifs are few, and are filled where they lie, unless it is their pen that makes them large.
const LARGEST_COPIED: f64 = 200.0;
const LARGEST_OF_A_WIDE_PEN: f64 = 3000.0;

pub struct StampPainter<'a> {
    stamps: &'a dyn Stamps,
    viewport: Viewport,
    /// For each motif that is copied.
    sprites: Vec<Option<Sprites>>,
}

struct Sprites {
    phases: i64,
    /// For each turn and phase.
    made: Vec<OnceLock<Option<Sprite>>>,
}

impl<'a> StampPainter<'a> {
    pub fn new(stamps: &'a dyn Stamps, viewport: Viewport) -> Self {
        let sprites = stamps.motifs().iter().map(|motif| {
            let width = motif.pen.reach() * viewport.scale;
            let side = motif.path.bounding_box().size().max_side() * motif.scale * viewport.scale + width;
            // The edge of a wide line need not be placed finely.
            let phases = [1, 2, 4].into_iter().find(|&phases| width * phases as f64 > 160.0).unwrap_or(PHASES);
            (side <= LARGEST_COPIED.max((4.0 * width).min(LARGEST_OF_A_WIDE_PEN)))
                .then(|| Sprites { phases, made: (0..4 * PHASES * PHASES).map(|_| OnceLock::new()).collect() })
        });
        Self { stamps, viewport, sprites: sprites.collect() }
    }

    pub fn paint(&self, colors: &[Pixel], area: Rect, band: &mut Band) {
        band.coat.clear(area);
        let to_pixels = self.viewport.to_pixels();
        self.stamps.each(to_pixels.inverse() * area, &mut |stamp| {
            let at = to_pixels * stamp.at;
            let Some(Sprites { phases, made }) = &self.sprites[stamp.motif] else {
                if let Some(outline) = self.outline(stamp, at) {
                    band.coat.fill(&outline, stamp.ink);
                }
                return;
            };
            let at = Snapped::new(at, *phases);
            let sprite = made[4 * at.phase + stamp.turn as usize]
                .get_or_init(|| self.outline(stamp, at.fraction()).as_ref().map(Sprite::new));
            if let Some(sprite) = sprite {
                sprite.copy(at, stamp.ink, &mut band.coat);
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
