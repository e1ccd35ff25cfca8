//! A grid of cells on the canvas: what traversals and heatmaps both draw.

mod path;
mod pieces;

pub use path::{Path, STRESSED};
pub use pieces::{pieces, rectangles, touch};

use super::ticks::{Ticks, multiples};
use super::{Painter, Spot};
use crate::drawing::{Cells, Field, Ink, Item, Lattice, Shade, polygons};
use crate::geometry::{Cell, CellBox, Grid, Run, outlines};
use crate::style::look;
use kurbo::{BezPath, Line, Point, Rect, Vec2};
use std::ops::RangeInclusive;

/// A window of a grid, and where it lies.
#[derive(Clone, Copy)]
pub struct CellView {
    pub grid: Grid,
    pub window: CellBox,
    pub plot: Rect,
    /// The width of a cell, and its height too unless the plot is stretched.
    pub cell: f64,
}

impl CellView {
    /// The window fills the plot.
    pub fn new(grid: Grid, window: CellBox, plot: Rect) -> Self {
        Self {
            grid,
            window,
            plot,
            cell: plot.width() / window.width() as f64,
        }
    }

    /// The top left corner of a cell, which may lie outside the grid.
    pub fn corner(&self, col: i64, row: i64) -> Point {
        let [across, down] = [
            col - i64::from(self.window.min.col),
            row - i64::from(self.window.min.row),
        ];
        self.plot.origin() + Vec2::new(across as f64 * self.cell, down as f64 * self.cell_height())
    }

    pub fn cell_height(&self) -> f64 {
        let height = self.plot.height() / self.window.height() as f64;
        // Square cells stay exactly so.
        if (height / self.cell - 1.0).abs() < 1e-9 {
            self.cell
        } else {
            height
        }
    }

    pub fn rect(&self, CellBox { min, max }: CellBox) -> Rect {
        Rect::from_points(
            self.corner(min.col.into(), min.row.into()),
            self.corner(i64::from(max.col) + 1, i64::from(max.row) + 1),
        )
    }

    /// The view of a part of the window, where that lies.
    pub fn part(&self, window: CellBox) -> Self {
        Self {
            window,
            plot: self.rect(window),
            ..*self
        }
    }

    /// The window, in columns and rows.
    pub fn edges(&self) -> Rect {
        let CellBox { min, max } = self.window;
        Rect::new(
            min.col.into(),
            min.row.into(),
            f64::from(max.col) + 1.0,
            f64::from(max.row) + 1.0,
        )
    }

    pub fn centre(&self, cell: Cell) -> Point {
        self.rect(CellBox::of(cell)).center()
    }

    pub fn cell_at(&self, at: Point) -> Option<Cell> {
        let offset = at - self.plot.origin();
        let CellBox { min, max } = self.window;
        let within =
            |first: u32, last: u32, offset: f64| first.saturating_add(offset as u32).min(last);
        self.plot.contains(at).then(|| Cell {
            row: within(min.row, max.row, offset.y / self.cell_height()),
            col: within(min.col, max.col, offset.x / self.cell),
        })
    }

    /// The fewest blocks that make up the part of these indices that is in view.
    pub fn blocks_of(&self, indices: RangeInclusive<u64>) -> Vec<CellBox> {
        let in_grid = *indices.start()..=self.grid.last_index().min(*indices.end());
        Grid::blocks(in_grid)
            .filter_map(|(first, level)| self.grid.block(first, level).intersection(self.window))
            .collect()
    }

    /// The border of some boxes.
    pub fn outline(&self, boxes: &[CellBox]) -> BezPath {
        outline_of(&self.rects(boxes))
    }

    pub fn rects(&self, boxes: &[CellBox]) -> Vec<Rect> {
        boxes.iter().map(|&cells| self.rect(cells)).collect()
    }

    /// Where some boxes lie, if there are any.
    pub fn spot(&self, boxes: &[CellBox]) -> Option<Spot> {
        match boxes {
            [] => None,
            &[only] if only.min == only.max => Some(Spot::One {
                centre: self.centre(only.min),
                side: self.cell.min(self.cell_height()),
            }),
            blocks => Some(Spot::Outline(self.outline(blocks))),
        }
    }

    /// The window's cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let CellBox { min, max } = self.window;
        (min.row..=max.row)
            .flat_map(move |row| (min.col..=max.col).map(move |col| Cell { row, col }))
    }

    /// Inks each cell. Where cells are finer than pixels, the one in the middle stands for a block of them.
    pub fn fill(&self, painter: &mut Painter, ink: impl Fn(Cell) -> Ink + Send + Sync + 'static) {
        painter.add(Item::Field(Box::new(Blocks {
            view: *self,
            coarsest: self.grid.order(),
            ink,
        })));
    }

    /// Inks each cell, however fine, so that every one counts.
    pub fn fill_exactly(
        &self,
        painter: &mut Painter,
        ink: impl Fn(Cell) -> Ink + Send + Sync + 'static,
    ) {
        painter.add(Item::Field(Box::new(Blocks {
            view: *self,
            coarsest: 0,
            ink,
        })));
    }

    /// Lines between blocks of `2^level` cells a side.
    pub fn lines(&self, level: u32) -> impl Iterator<Item = Line> + use<> {
        let view = *self;
        let CellBox { min, max } = self.window;
        let plot = self.plot;
        let inner =
            |first: u32, last: u32| multiples(i64::from(first) + 1..=last.into(), 1 << level);
        let columns = inner(min.col, max.col)
            .map(move |col| view.corner(col, 0).x)
            .map(move |x| Line::new((x, plot.y0), (x, plot.y1)));
        columns.chain(
            inner(min.row, max.row)
                .map(move |row| view.corner(0, row).y)
                .map(move |y| Line::new((plot.x0, y), (plot.x1, y))),
        )
    }

    /// Cell borders, or those of the smallest blocks that can be told apart.
    pub fn paint_grid(&self, painter: &mut Painter) {
        let level = (0..32)
            .find(|&level| {
                self.cell.min(self.cell_height()) * (1u64 << level) as f64 >= 4.0 * painter.unit
            })
            .unwrap_or(32);
        painter.rules(self.lines(level), painter.unit, look::grid());
    }

    /// The level of the largest blocks of which the window shows several.
    pub fn quadrant_level(&self) -> Option<u32> {
        self.window
            .width()
            .max(self.window.height())
            .next_power_of_two()
            .ilog2()
            .checked_sub(1)
    }

    /// The blocks of a level that the window meets, each cut to it, with its first index.
    pub fn blocks(&self, level: u32) -> impl Iterator<Item = (CellBox, u64)> + use<> {
        let grid = self.grid;
        let CellBox { min, max } = self.window;
        let low = (1 << level) - 1;
        let starts = move |first: u32, last: u32| {
            (first >> level..=last >> level).map(move |block| block << level)
        };
        starts(min.row, max.row).flat_map(move |row| {
            starts(min.col, max.col).map(move |col| {
                let corners = [(0, 0), (0, low), (low, 0), (low, low)].map(|(down, right)| {
                    grid.index_of(Cell {
                        row: row + down,
                        col: col + right,
                    })
                });
                (
                    CellBox::new(
                        row.max(min.row)..=(row + low).min(max.row),
                        col.max(min.col)..=(col + low).min(max.col),
                    ),
                    corners.into_iter().fold(u64::MAX, u64::min),
                )
            })
        })
    }

    /// In decimal, or in so many `bits`. The shades are of the columns and of the rows.
    pub fn paint_ticks(&self, painter: &mut Painter, bits: Option<usize>, shades: [Shade; 2]) {
        let CellBox { min, max } = self.window;
        let half = Vec2::new(self.cell, self.cell) / 2.0;
        let columns = min.col.into()..=max.col.into();
        let rows = min.row.into()..=max.row.into();
        Ticks {
            plot: self.plot,
            cell: self.cell,
            columns,
            rows,
            place: &|col, row| self.corner(col, row) + half,
            halves: true,
            bits,
            shades,
        }
        .paint(painter);
    }
}

/// The border of the union of some rectangles.
pub fn outline_of(rects: &[Rect]) -> BezPath {
    // Only the places where a rectangle starts or ends are told apart, so the cost follows the rectangles.
    let xs = cuts(rects.iter().flat_map(|rect| [rect.x0, rect.x1]));
    let ys = cuts(rects.iter().flat_map(|rect| [rect.y0, rect.y1]));
    let mut runs = Vec::new();
    for rect in rects {
        let [start, end] = [rect.x0, rect.x1].map(|x| rank(&xs, x));
        runs.extend((rank(&ys, rect.y0)..rank(&ys, rect.y1)).map(|y| Run { y, start, end }));
    }
    runs.sort_unstable_by_key(|run| (run.y, run.start));
    runs.dedup_by(|next, run| {
        let overlaps = next.y == run.y && next.start <= run.end;
        if overlaps {
            run.end = run.end.max(next.end);
        }
        overlaps
    });
    polygons(outlines(&runs), |corner| {
        Point::new(xs[corner.x as usize], ys[corner.y as usize])
    })
}

/// Some positions in rising order, each once.
fn cuts(positions: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut cuts: Vec<f64> = positions.collect();
    cuts.sort_unstable_by(f64::total_cmp);
    cuts.dedup();
    cuts
}

fn rank(cuts: &[f64], position: f64) -> i32 {
    cuts.partition_point(|&cut| cut < position) as i32
}

struct Blocks<F> {
    view: CellView,
    coarsest: u32,
    ink: F,
}

impl<F: Fn(Cell) -> Ink + Send + Sync> Field for Blocks<F> {
    fn area(&self) -> Rect {
        self.view.plot
    }

    fn lattice(&self, pixel: f64) -> Lattice {
        let view = self.view;
        let level = ((pixel / self.view.cell) as u64)
            .max(1)
            .ilog2()
            .min(self.coarsest);
        let aligned = |first: u32| (i64::from(first) >> level) << level;
        let origin = view.corner(aligned(view.window.min.col), aligned(view.window.min.row));
        let mut lattice = Lattice::square(level, origin, view.cell * (1u64 << level) as f64);
        lattice.y.pitch = view.cell_height() * (1u64 << level) as f64;
        lattice
    }

    fn fill(&self, level: u32, cells: &mut Cells) {
        let CellBox { min, max } = self.view.window;
        let middle = |first: u32, last: u32, block: i64| {
            ((((i64::from(first) >> level) + block) << level) + (1 << level) / 2)
                .max(first.into())
                .min(last.into()) as u32
        };
        cells.paint_each(|block| {
            (self.ink)(Cell {
                row: middle(min.row, max.row, block.y),
                col: middle(min.col, max.col, block.x),
            })
        });
    }
}
