//! Small text, whose glyphs are filled once and then copied.

use super::sprite::{PHASES, Snapped, Sprite};
use super::{Band, Outline, Pixel, Viewport};
use crate::drawing::{Glyph, Label, Pen};
use kurbo::{Affine, Rect};
use rustc_hash::FxHashMap;

/// In pixels.
const LARGEST_COPIED: f64 = 64.0;

/// By glyph, size and phase.
#[derive(Default)]
pub struct Glyphs(FxHashMap<((usize, u32), u64, usize), Option<Sprite>>);

pub fn is_copied(label: &Label, viewport: Viewport) -> bool {
    label.pen == Pen::Fill && !label.is_turned && label.size * viewport.scale <= LARGEST_COPIED
}

pub fn paint(label: &Label, viewport: Viewport, colors: &[Pixel], area: Rect, band: &mut Band) {
    let (origin, scale) = (viewport.to_pixels() * label.origin, label.size * viewport.scale / Glyph::EM);
    band.coat.clear(area);
    for (glyph, offset) in label.line.glyphs.iter() {
        let at = Snapped::new(origin + *offset * scale, PHASES);
        let sprite = band.glyphs.0.entry((glyph.id, scale.to_bits(), at.phase)).or_insert_with(|| {
            let to_pixels = Affine::translate(at.fraction().to_vec2()) * Affine::scale(scale);
            Sprite::new(&Outline::new(&glyph.outline, to_pixels, Pen::Fill, 1.0)?)
        });
        if let Some(sprite) = sprite {
            sprite.copy(at, label.ink, &mut band.coat);
        }
    }
    band.lay_coat(colors);
}
