//! Small text, whose glyphs are filled once and then copied.

use super::opacity_group::STRIDE;
use super::sprite::{PHASES, Snapped, Sprite};
use super::{Band, Outline, Pixel, Viewport};
use crate::drawing::{Glyph, Label, Pen};
use kurbo::{Affine, Rect};
use rustc_hash::FxHashMap;

/// In pixels.
const LARGEST_COPIED: f64 = 64.0;

/// The sprite of each glyph, by its size and its offset within a pixel.
#[derive(Default)]
pub struct Glyphs(FxHashMap<((usize, u32), u64, usize), Option<Sprite>>);

pub fn is_copied(label: &Label, viewport: Viewport) -> bool {
    label.pen == Pen::Fill && !label.is_turned && label.size * viewport.scale <= LARGEST_COPIED
}

pub fn paint(label: &Label, viewport: Viewport, colors: &[Pixel], area: Rect, band: &mut Band) {
    let origin = viewport.to_pixels() * label.origin;
    let scale = label.size * viewport.scale / Glyph::EM;
    let places = || {
        label
            .line
            .glyphs
            .iter()
            .map(|(glyph, offset)| (glyph, Snapped::new(origin + *offset * scale, PHASES)))
    };
    let Band {
        glyphs: Glyphs(made),
        opacity_group,
        ..
    } = &mut *band;
    let key = |glyph: &Glyph, at: Snapped| (glyph.id, scale.to_bits(), at.phase);
    let touched = places().filter_map(|(glyph, at)| {
        let sprite = made.entry(key(glyph, at)).or_insert_with(|| {
            let to_pixels = Affine::translate(at.fraction().to_vec2()) * Affine::scale(scale);
            Outline::new(&glyph.outline, to_pixels, Pen::Fill, 1.0)
                .as_ref()
                .map(Sprite::new)
        });
        Some(sprite.as_ref()?.rect(at))
    });
    let Some(all) = touched.reduce(|all, next| all.union(next)) else {
        return;
    };
    let area = Rect {
        x1: all.x0 + (all.width() as usize).next_multiple_of(STRIDE) as f64,
        ..all
    }
    .intersect(area);
    if !area.is_zero_area() {
        opacity_group.clear(area);
        places().for_each(|(glyph, at)| {
            made[&key(glyph, at)]
                .iter()
                .for_each(|sprite| sprite.copy(at, label.ink, opacity_group))
        });
        band.lay_coat(colors);
    }
}
