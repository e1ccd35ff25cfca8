//! Paths, filled by tiny-skia.

use super::{Band, Pixel, Viewport, row_of, straight};
use crate::drawing::{Label, Pen};
use kurbo::{Affine, BezPath, Line, PathEl, PathSeg, Point, Rect};
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Paint, PathBuilder, PixmapMut, Stroke, Transform};

/// An area in pixels. Strokes become areas too, because tiny-skia draws thin diagonal strokes too faint.
pub struct Outline {
    path: tiny_skia::Path,
    rule: FillRule,
    /// Whether it runs along the edges of pixels, so that blending would be wasted.
    is_crisp: bool,
}

impl Outline {
    /// `None` if it covers nothing. `scale` applies to the pen.
    pub fn new(path: &BezPath, to_pixels: Affine, pen: Pen, scale: f64) -> Option<Self> {
        let mut builder = PathBuilder::new();
        for &element in path.elements() {
            match to_pixels * element {
                PathEl::MoveTo(p) => builder.move_to(p.x as f32, p.y as f32),
                PathEl::LineTo(p) => builder.line_to(p.x as f32, p.y as f32),
                PathEl::QuadTo(a, p) => builder.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32),
                PathEl::CurveTo(a, b, p) => {
                    builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, p.x as f32, p.y as f32)
                }
                PathEl::ClosePath => builder.close(),
            }
        }
        let is_whole = |point: Point| point == point.round();
        let is_crisp = path.segments().all(|segment| matches!(to_pixels * segment, PathSeg::Line(Line { p0, p1 }) if is_whole(p0) && is_whole(p1) && (p0.x == p1.x || p0.y == p1.y)));
        let path = builder.finish()?;
        let (width, line_cap, line_join) = match pen {
            Pen::Fill => return Some(Self { path, rule: FillRule::Winding, is_crisp }),
            Pen::Tile(_) => return Some(Self { path, rule: FillRule::EvenOdd, is_crisp }),
            Pen::Round(width) => (width, LineCap::Round, LineJoin::Round),
            Pen::Sharp(width) => (width, LineCap::Square, LineJoin::Miter),
        };
        let stroke = Stroke { width: (width * scale) as f32, line_cap, line_join, ..Stroke::default() };
        Some(Self { path: path.stroke(&stroke, 2.0)?, rule: FillRule::Winding, is_crisp: false })
    }

    pub fn of_text(label: &Label, viewport: Viewport) -> Option<Self> {
        Self::new(&label.outline(), viewport.to_pixels().into(), label.pen, viewport.scale)
    }

    pub fn rect(&self) -> Rect {
        let bounds = self.path.bounds();
        Rect::new(bounds.left().into(), bounds.top().into(), bounds.right().into(), bounds.bottom().into())
    }

    /// The coverage of a rectangle of whole pixels, unless it is empty.
    pub fn mask(&self, rect: Rect) -> Option<Mask> {
        let mut mask = Mask::new(rect.width() as u32, rect.height() as u32)?;
        mask.fill_path(&self.path, self.rule, true, Transform::from_translate(-rect.x0 as f32, -rect.y0 as f32));
        Some(mask)
    }

    /// `clip` is in whole pixels, and inside the band.
    pub fn paint(&self, color: Pixel, clip: Option<Rect>, band: &mut Band) {
        let (mut paint, [red, green, blue, alpha]) = (Paint::default(), straight(color));
        paint.set_color_rgba8(red, green, blue, alpha);
        paint.anti_alias = !self.is_crisp;
        let fill = |pixels: &mut [u8], rect: Rect| {
            if let Some(mut pixmap) = PixmapMut::from_bytes(pixels, rect.width() as u32, rect.height() as u32) {
                pixmap.fill_path(
                    &self.path,
                    &paint,
                    self.rule,
                    Transform::from_translate(-rect.x0 as f32, -rect.y0 as f32),
                    None,
                );
            }
        };
        let Some(clip) = clip else {
            let rect = band.rect();
            return fill(&mut band.image, rect);
        };
        // Painting on a copy of the clipped part is much quicker than painting through a mask.
        let (columns, top) = (clip.x0 as usize..clip.x1 as usize, clip.y0 as usize - band.top as usize);
        let mut copy: Vec<Pixel> = Vec::with_capacity(clip.area() as usize);
        (top..top + clip.height() as usize).for_each(|row| copy.extend(&row_of(&mut band.image, row)[columns.clone()]));
        fill(copy.as_flattened_mut(), clip);
        for (pixels, row) in copy.chunks(columns.len()).zip(top..) {
            row_of(&mut band.image, row)[columns.clone()].copy_from_slice(pixels);
        }
    }
}
