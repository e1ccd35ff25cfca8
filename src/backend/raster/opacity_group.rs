//! Marks that meet before they meet the band. Each pixel keeps its greatest coverage, so overlaps leave no beads.

use super::path::Crossings;
use super::{Band, Outline, Pixel, row_of, scaled};
use crate::drawing::Ink;
use kurbo::Rect;

/// Pixels are handled so many at a time.
pub const STRIDE: usize = 16;

/// Coverage, row by row.
pub struct Mask {
    pub width: usize,
    pub coverage: Vec<u8>,
}

#[derive(Default)]
pub struct OpacityGroup {
    crossings: Crossings,
    /// In whole pixels, inside the band.
    area: Rect,
    coverage: Vec<u8>,
    inks: Vec<Ink>,
}

impl OpacityGroup {
    pub fn clear(&mut self, area: Rect) {
        self.area = area;
        self.coverage.clear();
        self.coverage.resize(area.area() as usize, 0);
        self.inks.resize(area.area() as usize, 0);
    }

    pub fn fill(&mut self, outline: &Outline, ink: Ink) {
        let rect = outline.rect().expand().intersect(self.area);
        if rect.is_zero_area() {
            return;
        }
        let corner = rect.origin() - self.area.origin();
        let width = self.area.width() as usize;
        let Self {
            crossings,
            coverage,
            inks,
            ..
        } = self;
        outline.spans(rect, crossings, |y, span, new| {
            let start = (corner.y as usize + y) * width + corner.x as usize;
            for (old, old_ink) in coverage[start..][span.clone()]
                .iter_mut()
                .zip(&mut inks[start..][span])
            {
                (*old_ink, *old) = if new >= *old {
                    (ink, new)
                } else {
                    (*old_ink, *old)
                };
            }
        });
    }

    /// Adds a mask whose top left corner is at this pixel of the picture.
    pub fn copy(&mut self, mask: &Mask, corner: [i64; 2], ink: Ink) {
        copy(self, mask, corner, ink);
    }

    #[inline(always)]
    fn copy_rows(&mut self, mask: &Mask, [left, top]: [i64; 2], ink: Ink) {
        let x = left - self.area.x0 as i64;
        let y = top - self.area.y0 as i64;
        let width = self.area.width() as i64;
        let height = self.area.height() as i64;
        let mask_width = mask.width as i64;
        let mask_height = (mask.coverage.len() / mask.width) as i64;
        let first = x.max(0);
        let len = (x + mask_width).min(width) - x.max(0);
        if len <= 0 {
            return;
        }
        for row in y.max(0)..(y + mask_height).min(height) {
            let source =
                &mask.coverage[((row - y) * mask_width + first - x) as usize..][..len as usize];
            let start = (row * width + first) as usize;
            let coverage = &mut self.coverage[start..][..source.len()];
            let inks = &mut self.inks[start..][..source.len()];
            let whole = source.len() / STRIDE * STRIDE;
            let strides = coverage
                .as_chunks_mut::<STRIDE>()
                .0
                .iter_mut()
                .zip(inks.as_chunks_mut::<STRIDE>().0);
            for (source, (coverage, inks)) in source.as_chunks::<STRIDE>().0.iter().zip(strides) {
                // On copies, which cannot overlap and so become vectors.
                let mut greater = *coverage;
                let mut their_inks = *inks;
                keep_greater(&{ *source }, ink, &mut greater, &mut their_inks);
                (*coverage, *inks) = (greater, their_inks);
            }
            if whole < source.len() {
                keep_greater(
                    &source[whole..],
                    ink,
                    &mut coverage[whole..],
                    &mut inks[whole..],
                );
            }
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn copy(opacity_group: &mut OpacityGroup, mask: &Mask, corner: [i64; 2], ink: Ink) {
    opacity_group.copy_rows(mask, corner, ink)
}

#[inline(always)]
fn keep_greater(source: &[u8], ink: Ink, coverage: &mut [u8], inks: &mut [Ink]) {
    for ((&new, coverage), old_ink) in source.iter().zip(coverage).zip(inks) {
        let taken = Ink::from(new >= *coverage).wrapping_neg();
        *old_ink = (ink & taken) | (*old_ink & !taken);
        *coverage = new.max(*coverage);
    }
}

impl Band {
    pub(super) fn lay_coat(&mut self, colors: &[Pixel]) {
        let OpacityGroup {
            area,
            coverage,
            inks,
            ..
        } = &self.opacity_group;
        let rows = coverage
            .chunks(area.width() as usize)
            .zip(inks.chunks(area.width() as usize));
        for ((coverage, inks), row) in rows.zip(area.y0 as usize - self.top as usize..) {
            blend(
                &mut row_of(&mut self.image, row)[area.x0 as usize..],
                coverage,
                inks,
                colors,
            );
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn blend(pixels: &mut [Pixel], coverage: &[u8], inks: &[Ink], colors: &[Pixel]) {
    let whole = coverage.len() / STRIDE * STRIDE;
    let strides = coverage
        .as_chunks::<STRIDE>()
        .0
        .iter()
        .zip(inks.as_chunks().0);
    for (pixels, (coverage, inks)) in pixels.as_chunks_mut().0.iter_mut().zip(strides) {
        if *coverage != [0; STRIDE] {
            blend_all(pixels, coverage, inks, colors);
        }
    }
    for x in whole..coverage.len() {
        blend_all(
            std::array::from_mut(&mut pixels[x]),
            &[coverage[x]],
            &[inks[x]],
            colors,
        );
    }
}

/// Without a branch, so that it becomes vector code.
#[inline(always)]
fn blend_all<const N: usize>(
    pixels: &mut [Pixel; N],
    coverage: &[u8; N],
    inks: &[Ink; N],
    colors: &[Pixel],
) {
    let mut paints = [[0; 4]; N];
    let mut fractions = [[0; 4]; N];
    let mut opacities = [[0; 4]; N];
    for x in 0..N {
        paints[x] = colors[usize::from(inks[x]).min(colors.len() - 1)];
    }
    for x in 0..N {
        fractions[x] = (u32::from(coverage[x]) * 0x0101_0101).to_le_bytes();
        opacities[x] = ((u32::from_le_bytes(paints[x]) >> 24) * 0x0101_0101).to_le_bytes();
    }
    let over = paints
        .as_flattened()
        .iter()
        .zip(fractions.as_flattened())
        .zip(opacities.as_flattened());
    for (under, ((&paint, &fraction), &opacity)) in pixels.as_flattened_mut().iter_mut().zip(over) {
        *under =
            scaled(paint, fraction).saturating_add(scaled(*under, 255 - scaled(opacity, fraction)));
    }
}
