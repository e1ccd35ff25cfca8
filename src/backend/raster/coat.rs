//! Marks that meet before they meet the band. Each pixel keeps its greatest coverage, so overlaps leave no beads.

use super::{Band, Outline, Pixel, row_of, scaled};
use crate::drawing::Ink;
use kurbo::Rect;
use tiny_skia::Mask;

#[derive(Default)]
pub struct Coat {
    /// In whole pixels, inside the band.
    area: Rect,
    coverage: Vec<u8>,
    inks: Vec<Ink>,
}

impl Coat {
    pub fn clear(&mut self, area: Rect) {
        self.area = area;
        self.coverage.clear();
        self.coverage.resize(area.area() as usize, 0);
        self.inks.resize(area.area() as usize, 0);
    }

    pub fn fill(&mut self, outline: &Outline, ink: Ink) {
        let rect = outline.rect().expand().intersect(self.area);
        if let Some(mask) = outline.mask(rect) {
            self.copy(&mask, [rect.x0 as i64, rect.y0 as i64], ink);
        }
    }

    /// Adds a mask whose top left corner is at this pixel of the picture.
    pub fn copy(&mut self, mask: &Mask, [left, top]: [i64; 2], ink: Ink) {
        let (x, y) = (left - self.area.x0 as i64, top - self.area.y0 as i64);
        let (width, height) = (self.area.width() as i64, self.area.height() as i64);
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

impl Band {
    pub(super) fn lay_coat(&mut self, colors: &[Pixel]) {
        let Coat { area, coverage, inks } = &self.coat;
        let rows = coverage.chunks(area.width() as usize).zip(inks.chunks(area.width() as usize));
        for ((coverage, inks), row) in rows.zip(area.y0 as usize - self.top as usize..) {
            blend(&mut row_of(&mut self.image, row)[area.x0 as usize..], coverage, inks, colors);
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
