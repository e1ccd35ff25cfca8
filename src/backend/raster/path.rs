//! Paths as spans of pixels. Each pixel is sampled on a 4 × 4 grid, and the work follows the edges.

use super::{Band, Pixel, Viewport};
use crate::drawing::{Label, Pen};
use kurbo::{Affine, BezPath, PathEl, Point, Rect};
use std::ops::Range;
use tiny_skia_path::{LineCap, LineJoin, PathBuilder, PathSegment, Stroke};

/// Samples to a side of a pixel.
const GRID: i32 = 4;
/// In pixels: how far a line may stray from the curve that it stands for.
const TOLERANCE: f64 = 0.1;

/// An area in pixels. Strokes become areas too.
pub struct Outline {
    edges: Vec<Edge>,
    rect: Rect,
    /// The bits of a winding number that put a sample inside.
    rule: i32,
}

/// In samples.
struct Edge {
    rows: Range<i32>,
    /// Where it crosses the first of those rows, and how much further each next one.
    x: f64,
    slope: f64,
    is_down: bool,
}

/// The memory that filling takes.
#[derive(Default)]
pub struct Crossings {
    /// For each row of pixels, where edges cross its rows of samples: the column, that row, and which way the edge runs.
    rows: Vec<Vec<u32>>,
    /// Whether each row may differ from the one above. Along upright edges, none does.
    is_new: Vec<bool>,
    spans: Vec<(Range<usize>, u8)>,
}

impl Outline {
    /// `None` if it covers nothing. `scale` applies to the pen.
    pub fn new(path: &BezPath, to_pixels: Affine, pen: Pen, scale: f64) -> Option<Self> {
        let path = path.elements().iter().map(|&element| to_pixels * element);
        match pen {
            Pen::Fill => Self::filled(path, -1),
            Pen::Tile(_) => Self::filled(path, 1),
            Pen::Round(width) => {
                Self::stroked(path, width * scale, LineCap::Round, LineJoin::Round)
            }
            Pen::Sharp(width) => {
                Self::stroked(path, width * scale, LineCap::Square, LineJoin::Miter)
            }
        }
    }

    pub fn of_text(label: &Label, viewport: Viewport) -> Option<Self> {
        Self::new(
            &label.outline(),
            viewport.to_pixels().into(),
            label.pen,
            viewport.scale,
        )
    }

    fn stroked(
        path: impl Iterator<Item = PathEl>,
        width: f64,
        line_cap: LineCap,
        line_join: LineJoin,
    ) -> Option<Self> {
        let mut builder = PathBuilder::new();
        for element in path {
            match element {
                PathEl::MoveTo(p) => builder.move_to(p.x as f32, p.y as f32),
                PathEl::LineTo(p) => builder.line_to(p.x as f32, p.y as f32),
                PathEl::QuadTo(a, p) => {
                    builder.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32)
                }
                PathEl::CurveTo(a, b, p) => builder.cubic_to(
                    a.x as f32, a.y as f32, b.x as f32, b.y as f32, p.x as f32, p.y as f32,
                ),
                PathEl::ClosePath => builder.close(),
            }
        }
        let area = builder.finish()?.stroke(
            &Stroke {
                width: width as f32,
                line_cap,
                line_join,
                ..Stroke::default()
            },
            2.0,
        )?;
        let at = |point: tiny_skia_path::Point| Point::new(point.x.into(), point.y.into());
        let element = |segment| match segment {
            PathSegment::MoveTo(p) => PathEl::MoveTo(at(p)),
            PathSegment::LineTo(p) => PathEl::LineTo(at(p)),
            PathSegment::QuadTo(a, p) => PathEl::QuadTo(at(a), at(p)),
            PathSegment::CubicTo(a, b, p) => PathEl::CurveTo(at(a), at(b), at(p)),
            PathSegment::Close => PathEl::ClosePath,
        };
        Self::filled(area.segments().map(element), -1)
    }

    fn filled(path: impl Iterator<Item = PathEl>, rule: i32) -> Option<Self> {
        let mut edges = Vec::new();
        let mut rect = None::<Rect>;
        let mut start = Point::ZERO;
        let mut last = Point::ZERO;
        kurbo::flatten(path.chain([PathEl::ClosePath]), TOLERANCE, |element| {
            let to = if let PathEl::LineTo(to) = element {
                to
            } else {
                start
            };
            if let Some(edge) = Edge::new(last, to) {
                edges.push(edge);
                rect = Some(
                    rect.unwrap_or(Rect::from_points(to, to))
                        .union_pt(last)
                        .union_pt(to),
                );
            }
            last = to;
            if let PathEl::MoveTo(next) = element {
                (start, last) = (next, next);
            }
        });
        Some(Self {
            edges,
            rect: rect?,
            rule,
        })
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Visits each row of an area of whole pixels with its stretches and their coverage, from the area's corner.
    #[inline]
    pub fn spans(
        &self,
        area: Rect,
        Crossings {
            rows,
            is_new,
            spans,
        }: &mut Crossings,
        mut visit: impl FnMut(usize, Range<usize>, u8),
    ) {
        let [left, top, width, height] =
            [area.x0, area.y0, area.width(), area.height()].map(|side| side as i32 * GRID);
        let count = area.height() as usize;
        rows.resize_with(rows.len().max(count), Vec::new);
        is_new.clear();
        is_new.resize(count + 2, false);
        let seen = |edge: &Edge| {
            (edge.rows.start.max(top) - top) as usize
                ..(edge.rows.end.min(top + height) - top).max(0) as usize
        };
        let edges = || {
            self.edges
                .iter()
                .map(|edge| (edge, seen(edge)))
                .filter(|(_, seen)| !seen.is_empty())
        };
        for (edge, Range { start, end }) in edges() {
            let [first, last] = [start, end].map(|y| y / GRID as usize);
            for (from, to) in if edge.slope == 0.0 {
                [(first, first), (last, last)]
            } else {
                [(first, last); 2]
            } {
                is_new[from..to + 2].fill(true);
            }
        }
        for (edge, seen) in edges() {
            let first = edge.x + edge.slope * (f64::from(top) - f64::from(edge.rows.start))
                - f64::from(left)
                + 0.5;
            for y in seen.filter(|y| is_new[y / GRID as usize]) {
                let x = ((first + edge.slope * y as f64) as i32).max(0).min(width) as u32;
                rows[y / GRID as usize]
                    .push((x << 3) | ((y as u32 % GRID as u32) << 1) | u32::from(edge.is_down));
            }
        }
        spans.clear();
        for (y, row) in rows[..count].iter_mut().enumerate() {
            if is_new[y] {
                self.sweep(row, spans);
            }
            spans
                .iter()
                .for_each(|(span, coverage)| visit(y, span.clone(), *coverage));
        }
    }

    /// Turns a row's crossings into its spans.
    fn sweep(&self, row: &mut Vec<u32>, spans: &mut Vec<(Range<usize>, u8)>) {
        spans.clear();
        let mut span = |pixels: Range<i32>, samples: i32| {
            if samples > 0 && !pixels.is_empty() {
                spans.push((
                    pixels.start as usize..pixels.end as usize,
                    ((samples * 255 + 8) / (GRID * GRID)) as u8,
                ));
            }
        };
        let mut windings = [0; GRID as usize];
        let mut inside = 0;
        let mut from = 0;
        let mut samples = 0;
        row.sort_unstable();
        for crossing in row.drain(..) {
            let to = (crossing >> 3) as i32;
            if to / GRID > from / GRID {
                span(
                    from / GRID..from / GRID + 1,
                    samples + inside * (GRID - from % GRID),
                );
                span(from / GRID + 1..to / GRID, inside * GRID);
                (from, samples) = (to / GRID * GRID, 0);
            }
            let winding = &mut windings[(crossing as usize >> 1) % GRID as usize];
            (samples, from) = (samples + inside * (to - from), to);
            inside -= i32::from(*winding & self.rule != 0);
            *winding += 2 * (crossing & 1) as i32 - 1;
            inside += i32::from(*winding & self.rule != 0);
        }
        span(from / GRID..from / GRID + 1, samples);
    }

    /// `area` is in whole pixels, and inside the band.
    pub fn paint(
        &self,
        color: Pixel,
        area: Rect,
        Band {
            image,
            top,
            crossings,
            ..
        }: &mut Band,
    ) {
        let width = image.width() as usize;
        let color = u32::from_le_bytes(color);
        let corner = &mut image.as_chunks_mut::<4>().0
            [(area.y0 as usize - *top as usize) * width + area.x0 as usize..];
        self.spans(area, crossings, |y, span, coverage| {
            let pixels = &mut corner[y * width..][span];
            let paint = faded(color, coverage);
            match !(paint >> 24) as u8 {
                0 => pixels.fill(paint.to_le_bytes()),
                kept => pixels.iter_mut().for_each(|under| {
                    *under = (paint + faded(u32::from_le_bytes(*under), kept)).to_le_bytes()
                }),
            }
        });
    }
}

/// Each channel times `share / 255`, two at a time.
#[inline(always)]
fn faded(pixel: u32, fraction: u8) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let pair = |channels: u32| {
        let products = (channels & EVEN) * u32::from(fraction) + 0x0080_0080;
        ((products + ((products >> 8) & EVEN)) >> 8) & EVEN
    };
    pair(pixel) | (pair(pixel >> 8) << 8)
}

impl Edge {
    /// `None` if it crosses no row of samples.
    fn new(from: Point, to: Point) -> Option<Self> {
        let is_down = from.y < to.y;
        let scale = f64::from(GRID);
        let [top, bottom] =
            if is_down { [from, to] } else { [to, from] }.map(|end| end.to_vec2() * scale);
        // The offset keeps the numbers positive, where a cast rounds down.
        let row = |y: f64| ((y + 0.5).clamp(-1e9, 1e9) + 1e9) as i32 - 1_000_000_000;
        let rows = row(top.y)..row(bottom.y);
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        (!rows.is_empty()).then(|| Self {
            x: top.x + slope * (f64::from(rows.start) + 0.5 - top.y),
            rows,
            slope,
            is_down,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::cases;
    use kurbo::Shape;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(cases(200))]

        #[test]
        fn a_pixel_is_covered_as_its_samples_are(
            mut corners in prop::collection::vec((-9.0..30.0, -9.0..30.0), 3..9),
            is_tile: bool,
            is_upright: bool,
        ) {
            if is_upright {
                corners = corners
                    .iter()
                    .zip(corners.iter().cycle().skip(1))
                    .flat_map(|(&from, to)| [from, (from.0, to.1)])
                    .collect();
            }
            let mut path: BezPath = corners
                .iter()
                .map(|&corner| PathEl::LineTo(corner.into()))
                .enumerate()
                .map(|(number, line)| {
                    if number > 0 {
                        line
                    } else {
                        PathEl::MoveTo(corners[0].into())
                    }
                })
                .collect();
            path.close_path();
            let mut painted = [[0; 16]; 12];
            let pen = if is_tile { Pen::Tile(0.0) } else { Pen::Fill };
            if let Some(outline) = Outline::new(&path, Affine::IDENTITY, pen, 1.0) {
                outline.spans(
                    Rect::new(2.0, 3.0, 18.0, 15.0),
                    &mut Crossings::default(),
                    |y, span, coverage| painted[y][span].fill(coverage),
                );
            }
            for (y, x) in (0..12).flat_map(|y| (0..16).map(move |x| (y, x))) {
                let windings = (0..16).map(|n| {
                    path.winding(Point::new(
                        x as f64 + 2.125 + f64::from(n % 4) / 4.0,
                        y as f64 + 3.125 + f64::from(n / 4) / 4.0,
                    ))
                });
                let inside = windings
                    .filter(|&winding| {
                        if is_tile {
                            winding % 2 != 0
                        } else {
                            winding != 0
                        }
                    })
                    .count();
                prop_assert_eq!((usize::from(painted[y][x]) + 8) / 16, inside);
            }
        }
    }
}
