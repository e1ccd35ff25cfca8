//! Areas made of rectangular cells. Their coverage of a pixel is exact, so they have no seams.

use super::{Ink, Inks};
use crate::geometry::{Bounds, Point, Run, Silhouette};
use kurbo::Rect;
use wide::u16x16;

/// Cells of ink, produced on demand for a window and a level of detail.
pub trait Field: Send + Sync {
    /// The part of the canvas outside which nothing is painted.
    fn area(&self) -> Rect;

    /// The coarsest cells that show all there is to see when a pixel is this many canvas units wide.
    fn lattice(&self, pixel: f64) -> Lattice;

    /// The part of a window outside which all cells stay blank.
    fn inked(&self, _level: u32, window: Bounds) -> Option<Bounds> {
        Some(window)
    }

    /// Inks a window of blank cells.
    fn fill(&self, level: u32, cells: &mut Cells);

    /// Whether it is a pattern nearly as fine as the pixels, which stays even only if blended in linear light.
    fn is_hatching(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub struct Lattice {
    /// What the field needs to know to fill these cells.
    pub level: u32,
    pub x: Axis,
    pub y: Axis,
}

impl Lattice {
    /// Square cells, of which cell (0, 0) starts at `origin`.
    pub fn square(level: u32, origin: kurbo::Point, pitch: f64) -> Self {
        let axis = |origin| Axis {
            origin,
            pitch,
            line: None,
        };
        Self {
            level,
            x: axis(origin.x),
            y: axis(origin.y),
        }
    }

    /// The top left corner of a cell.
    pub fn corner(&self, cell: Point) -> kurbo::Point {
        kurbo::Point::new(self.x.edge(cell.x), self.y.edge(cell.y))
    }

    /// The cells that reach into `rect`.
    pub fn cells_in(&self, rect: Rect) -> Bounds {
        const INSIDE: f64 = 1e-6;
        Bounds::between(
            Point::new(
                self.x.cell_at(rect.x0 + INSIDE),
                self.y.cell_at(rect.y0 + INSIDE),
            ),
            Point::new(
                self.x.cell_at(rect.x1 - INSIDE),
                self.y.cell_at(rect.y1 - INSIDE),
            ),
        )
    }
}

#[derive(Clone, Copy)]
pub struct Axis {
    pub origin: f64,
    pub pitch: f64,
    /// If set, each pitch holds two cells: a line this wide, then the gap.
    pub line: Option<f64>,
}

impl Axis {
    /// Where a cell starts.
    pub fn edge(&self, cell: i64) -> f64 {
        match self.line {
            None => self.origin + cell as f64 * self.pitch,
            Some(line) => self.origin + (cell >> 1) as f64 * self.pitch + (cell & 1) as f64 * line,
        }
    }

    fn cell_at(&self, position: f64) -> i64 {
        let whole = ((position - self.origin) / self.pitch).floor() as i64;
        self.line.map_or(whole, |_| {
            2 * whole + i64::from(position >= self.edge(2 * whole + 1))
        })
    }
}

/// The inks of a window of cells, row by row.
pub struct Cells {
    window: Bounds,
    width: usize,
    inks: Vec<Ink>,
}

impl Cells {
    pub fn new() -> Self {
        Self {
            window: Bounds::square(Point::default(), 0),
            width: 1,
            inks: Vec::new(),
        }
    }

    /// Reuses the memory for a blank window.
    pub fn clear(&mut self, window: Bounds) {
        self.window = window;
        self.width = window.width() as usize + 1;
        self.inks.clear();
        self.inks
            .resize(self.width * (window.height() as usize + 1), Inks::NONE);
    }

    /// Reuses the memory for a window of `field`.
    pub fn load(&mut self, field: &dyn Field, level: u32, window: Bounds) {
        self.clear(window);
        field.fill(level, self);
    }

    /// The runs of each ink, row by row, counted from the window's corner.
    pub fn runs(&self) -> impl Iterator<Item = (Ink, Run)> {
        let rows = self.inks.chunks(self.width).zip(0..);
        let all = rows.flat_map(|(row, y)| {
            let mut end = 0;
            row.chunk_by(|a, b| a == b).map(move |same| {
                let start = end;
                end += same.len() as i32;
                (same[0], Run { y, start, end })
            })
        });
        all.filter(|&(ink, _)| ink != Inks::NONE)
    }

    pub fn window(&self) -> Bounds {
        self.window
    }

    pub fn row(&self, y: i64) -> &[Ink] {
        &self.inks[(y - self.window.min.y) as usize * self.width..][..self.width]
    }

    /// Inks every cell by its position.
    #[inline]
    pub fn paint_each(&mut self, mut ink: impl FnMut(Point) -> Ink) {
        for (row, y) in self.inks.chunks_mut(self.width).zip(self.window.min.y..) {
            row.iter_mut()
                .zip(self.window.min.x..)
                .for_each(|(cell, x)| *cell = ink(Point::new(x, y)));
        }
    }

    /// Inks one cell, if it is in the window.
    #[inline]
    pub fn paint(&mut self, cell: Point, ink: Ink) {
        let Point { x, y } = cell.minus(self.window.min);
        if (x as usize) < self.width && y as u64 <= self.window.height() as u64 {
            self.inks[y as usize * self.width + x as usize] = ink;
        }
    }

    /// Inks the part of a box that is in the window.
    pub fn paint_box(&mut self, cells: Bounds, ink: Ink) {
        for y in cells.min.y.max(self.window.min.y)..=cells.max.y.min(self.window.max.y) {
            self.paint_row(y, cells.min.x, cells.max.x + 1, ink);
        }
    }

    /// Inks the part of a silhouette that is in the window, with its origin at `origin`.
    pub fn stamp(&mut self, silhouette: &Silhouette, origin: Point, ink: Ink) {
        stamp(self, silhouette, origin.minus(self.window.min), ink);
    }

    /// Inks runs that are moved by `offset`, and then lie in the window's rows.
    pub fn paint_runs(&mut self, runs: &[Run], offset: Point, ink: Ink) {
        for run in runs {
            self.paint_row(
                offset.y + i64::from(run.y),
                offset.x + i64::from(run.start),
                offset.x + i64::from(run.end),
                ink,
            );
        }
    }

    /// Inks the cells `start..end` of one of the window's rows, as far as they are in the window.
    #[inline]
    pub fn paint_row(&mut self, y: i64, start: i64, end: i64, ink: Ink) {
        let row = (y - self.window.min.y) as usize * self.width;
        let place = |x: i64| row + (x - self.window.min.x).max(0).min(self.width as i64) as usize;
        let cells = place(start)..place(end);
        self.inks[cells].fill(ink);
    }
}

/// `offset` counts from the window's corner.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn stamp(cells: &mut Cells, silhouette: &Silhouette, offset: Point, ink: Ink) {
    let Bounds { min, max } = silhouette.bounds.shifted(offset);
    for y in min.y.max(0)..=max.y.min(cells.window.height()) {
        let row = &mut cells.inks[y as usize * cells.width..][..cells.width];
        for (x, bits) in silhouette.row(y - offset.y) {
            let x = x + offset.x;
            // What lies left of the window is dropped.
            let bits = bits.unbounded_shr((-x).max(0) as u32);
            if bits != 0 {
                let from = row.len().min(x.max(0) as usize);
                paint_bits(&mut row[from..], bits, ink);
            }
        }
    }
}

/// Inks each of the first 64 cells whose bit is set.
#[inline(always)]
fn paint_bits(cells: &mut [Ink], bits: u64, ink: Ink) {
    let Some(whole) = cells.first_chunk_mut::<64>() else {
        for (place, cell) in cells.iter_mut().enumerate() {
            *cell = if (bits >> place) & 1 != 0 { ink } else { *cell };
        }
        return;
    };
    let places = u16x16::from(std::array::from_fn::<_, 16, _>(|place| 1 << place));
    for (number, part) in whole.as_chunks_mut::<16>().0.iter_mut().enumerate() {
        let own = u16x16::splat((bits >> (16 * number)) as u16) & places;
        let is_set = own.simd_eq(places);
        *part = ((u16x16::splat(ink) & is_set) | (u16x16::from(*part) & !is_set)).to_array();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Direction, Piece};
    use crate::seeded::cases;
    use proptest::{prelude::*, sample::select};

    proptest! {
        #![proptest_config(cases(300))]

        #[test]
        fn a_stamp_inks_the_cells_that_a_walk_visits(
            generation in 0..14u32,
            is_line in any::<bool>(),
            direction in select(&Direction::ALL[..]),
            [left, top] in [-150..20i64, -60..20],
            [width, height] in [0..260i64, 0..90],
        ) {
            let origin = Point::new(7, -3);
            let piece = Piece::new(origin, direction, generation);
            let far = Point::new(left + width, top + height);
            let window = Bounds::between(Point::new(left, top), far);
            let [mut stamped, mut walked] = [Cells::new(), Cells::new()];
            for cells in [&mut stamped, &mut walked] {
                cells.clear(window);
                cells.paint_each(|cell| cell.x as Ink);
            }
            if is_line {
                stamped.stamp(Silhouette::of_line(piece), origin.refined(1), 999);
                for (point, direction) in piece.segments() {
                    walked.paint(point.refined(1).plus(direction.step()), 999);
                }
            } else {
                stamped.stamp(Silhouette::of(piece), origin, 999);
            }
            for point in piece.points() {
                walked.paint(point.refined(is_line.into()), 999);
            }
            prop_assert!(stamped.inks == walked.inks);
        }
    }
}
