//! Motifs, filled once and then copied.

use super::{Band, Frame, Outline, Pixel, row_of, scaled};
use crate::drawing::{Ink, Stamp, Stamps};
use kurbo::{Affine, Point, Rect, Shape};
use std::sync::OnceLock;

/// A copy is placed to one part in this many of a pixel.
const PHASES: i64 = 8;
/// Larger motifs are few, and are filled where they lie.
const LARGEST_COPIED: f64 = 200.0;

pub struct StampPainter<'a> {
    stamps: &'a dyn Stamps,
    frame: Frame,
    /// For each motif that is copied, a sprite for each turn and phase.
    sprites: Vec<Option<Vec<OnceLock<Option<Sprite>>>>>,
}

struct Sprite {
    left: i64,
    top: i64,
    mask: tiny_skia::Mask,
}

/// Stamps meet here before they meet the band. Each pixel keeps its greatest coverage, so overlaps leave no beads.
#[derive(Default)]
pub struct Scratch {
    coverage: Vec<u8>,
    inks: Vec<Ink>,
}

impl<'a> StampPainter<'a> {
    pub fn new(stamps: &'a dyn Stamps, frame: Frame) -> Self {
        let sprites = stamps.motifs().iter().map(|motif| {
            let side = (motif.path.bounding_box().size().max_side() * motif.scale + motif.pen.reach()) * frame.scale;
            (side <= LARGEST_COPIED).then(|| (0..4 * PHASES * PHASES).map(|_| OnceLock::new()).collect())
        });
        Self { stamps, frame, sprites: sprites.collect() }
    }

    pub fn paint(&self, colors: &[Pixel], area: Rect, band: &mut Band) {
        let (left, top, width, height) = (area.x0 as i64, area.y0 as i64, area.width() as i64, area.height() as i64);
        let mut scratch = std::mem::take(&mut band.stamps);
        scratch.coverage.clear();
        scratch.coverage.resize((width * height) as usize, 0);
        scratch.inks.resize((width * height) as usize, 0);

        let to_pixels = self.frame.to_pixels();
        self.stamps.each(to_pixels.inverse() * area, &mut |stamp| {
            let at = to_pixels * stamp.at;
            let Some(sprites) = &self.sprites[stamp.motif] else {
                self.outline(stamp, at)
                    .inspect(|outline| outline.paint(colors[usize::from(stamp.ink)], Some(area), band));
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
                    Some(Sprite { left: rect.x0 as i64, top: rect.y0 as i64, mask: outline.mask()? })
                });
            if let Some(sprite) = sprite {
                let (x, y) = (x.div_euclid(PHASES) + sprite.left - left, y.div_euclid(PHASES) + sprite.top - top);
                scratch.copy(&sprite.mask, [x, y], [width, height], stamp.ink);
            }
        });

        let rows = scratch.coverage.chunks(width as usize).zip(scratch.inks.chunks(width as usize));
        for ((coverage, inks), row) in rows.zip(top as usize - band.top as usize..) {
            blend(&mut row_of(&mut band.image, row)[left as usize..], coverage, inks, colors);
        }
        band.stamps = scratch;
    }

    fn outline(&self, stamp: Stamp, at: Point) -> Option<Outline> {
        let motif = &self.stamps.motifs()[stamp.motif];
        let to_pixels =
            Affine::translate(at.to_vec2()) * stamp.rotation() * Affine::scale(motif.scale * self.frame.scale);
        Outline::new(&motif.path, to_pixels, motif.pen, self.frame.scale)
    }
}

impl Scratch {
    fn copy(&mut self, mask: &tiny_skia::Mask, [x, y]: [i64; 2], [width, height]: [i64; 2], ink: Ink) {
        let (mask_width, mask_height) = (i64::from(mask.width()), i64::from(mask.height()));
        let (first, len) = (x.max(0), (x + mask_width).min(width) - x.max(0));
        if len <= 0 {
            return;
        }
        for row in y.max(0)..(y + mask_height).min(height) {
            let source = &mask.data()[((row - y) * mask_width + first - x) as usize..][..len as usize];
            let start = (row * width + first) as usize;
            for ((&new, coverage), old_ink) in
                source.iter().zip(&mut self.coverage[start..]).zip(&mut self.inks[start..])
            {
                *old_ink = if new >= *coverage { ink } else { *old_ink };
                *coverage = new.max(*coverage);
            }
        }
    }
}

fn blend(pixels: &mut [Pixel], coverage: &[u8], inks: &[Ink], colors: &[Pixel]) {
    const STRIDE: usize = 16;
    for ((pixels, coverage), inks) in pixels.chunks_mut(STRIDE).zip(coverage.chunks(STRIDE)).zip(inks.chunks(STRIDE)) {
        if coverage == [0; STRIDE] {
            continue;
        }
        for ((pixel, &coverage), &ink) in
            pixels.iter_mut().zip(coverage).zip(inks).filter(|((_, coverage), _)| **coverage > 0)
        {
            let color = colors[usize::from(ink)].map(|channel| scaled(channel, coverage));
            *pixel =
                std::array::from_fn(|channel| color[channel].saturating_add(scaled(pixel[channel], 255 - color[3])));
        }
    }
}
