//! A grid of cells on the canvas: what traversals and heatmaps both draw.

mod path;

pub use path::Path;

use super::look;
use super::page::{Align, Painter};
use super::ticks::{Ticks, multiples};
use crate::drawing::{Cells, Field, Ink, Item, Lattice, Pen};
use crate::geometry::{Cell, CellBox, Grid};
use kurbo::{Line, Point, Rect, Vec2};

/// A window of a grid, and where it lies.
#[derive(Clone, Copy)]
pub struct CellView {
    pub grid: Grid,
    pub window: CellBox,
    pub plot: Rect,
    pub cell: f64,
}

impl CellView {
    /// The window fills the plot.
    pub fn new(grid: Grid, window: CellBox, plot: Rect) -> Self {
        Self { grid, window, plot, cell: plot.width() / window.width() as f64 }
    }

    /// The top left corner of a cell, which may lie outside the grid.
    pub fn corner(&self, col: i64, row: i64) -> Point {
        self.plot.origin()
            + Vec2::new((col - i64::from(self.window.min.col)) as f64, (row - i64::from(self.window.min.row)) as f64)
                * self.cell
    }

    pub fn rect(&self, CellBox { min, max }: CellBox) -> Rect {
        Rect::from_points(
            self.corner(min.col.into(), min.row.into()),
            self.corner(i64::from(max.col) + 1, i64::from(max.row) + 1),
        )
    }

    pub fn centre(&self, cell: Cell) -> Point {
        self.rect(CellBox::of(cell)).center()
    }

    /// The window's cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let CellBox { min, max } = self.window;
        (min.row..=max.row).flat_map(move |row| (min.col..=max.col).map(move |col| Cell { row, col }))
    }

    /// Inks each cell. Where cells are finer than pixels, the one in the middle stands for a block of them.
    pub fn fill(&self, painter: &mut Painter, ink: impl Fn(Cell) -> Ink + Send + Sync + 'static) {
        painter.add(Item::Field(Box::new(Blocks { view: *self, coarsest: self.grid.order(), ink })));
    }

    /// Inks each cell, however fine, so that every one counts.
    pub fn fill_exactly(&self, painter: &mut Painter, ink: impl Fn(Cell) -> Ink + Send + Sync + 'static) {
        painter.add(Item::Field(Box::new(Blocks { view: *self, coarsest: 0, ink })));
    }

    /// Lines between blocks of `2^level` cells a side.
    pub fn lines(&self, level: u32) -> impl Iterator<Item = Line> + use<> {
        let (view, CellBox { min, max }, plot) = (*self, self.window, self.plot);
        let inner = |first: u32, last: u32| multiples(i64::from(first) + 1..=last.into(), 1 << level);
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
        let level = (0..32).find(|&level| self.cell * (1u64 << level) as f64 >= 4.0 * painter.unit).unwrap_or(32);
        painter.rules(self.lines(level), painter.unit, look::grid());
    }

    /// The level of the largest blocks of which the window shows several.
    pub fn quadrant_level(&self) -> Option<u32> {
        self.window.width().max(self.window.height()).next_power_of_two().ilog2().checked_sub(1)
    }

    /// The blocks of a level that the window meets, each cut to it, with its first index.
    pub fn blocks(&self, level: u32) -> impl Iterator<Item = (CellBox, u64)> + use<> {
        let (grid, CellBox { min, max }, low) = (self.grid, self.window, (1 << level) - 1);
        let starts = move |first: u32, last: u32| (first >> level..=last >> level).map(move |block| block << level);
        starts(min.row, max.row).flat_map(move |row| {
            starts(min.col, max.col).map(move |col| {
                let corners = [(0, 0), (0, low), (low, 0), (low, low)]
                    .map(|(down, right)| grid.index_of(Cell { row: row + down, col: col + right }));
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

    pub fn paint_ticks(&self, painter: &mut Painter) {
        let (CellBox { min, max }, half) = (self.window, Vec2::new(self.cell, self.cell) / 2.0);
        let (columns, rows) = (min.col.into()..=max.col.into(), min.row.into()..=max.row.into());
        Ticks {
            plot: self.plot,
            cell: self.cell,
            columns,
            rows,
            place: &|col, row| self.corner(col, row) + half,
            binary: true,
        }
        .paint(painter);
    }

    /// Writes on a tag in a block's top left corner, if there is room.
    pub fn tag(&self, painter: &mut Painter, block: CellBox, text: &str) {
        let (rect, unit) = (self.rect(block), painter.unit);
        let size = (look::SMALL * unit).min((rect.width() - 20.0 * unit) / painter.page.measure(text));
        if size < look::LEGIBLE * unit || rect.height() < 28.0 * unit {
            return;
        }
        // The second place is for when a mark has the corner.
        for left in [10.0, 30.0] {
            let label =
                painter.label(text, rect.origin() + Vec2::new(left, 14.0) * unit, Align::Left, size, look::TEXT);
            let tag = label.rect().inflate(5.0 * unit, 2.5 * unit);
            if tag.x1 < rect.x1 && painter.put_if_free(label) {
                return painter.shape(tag.to_rounded_rect(3.0 * unit), Pen::Fill, look::BACKGROUND.faded(0.82));
            }
        }
    }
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
        let (view, level) = (self.view, ((pixel / self.view.cell) as u64).max(1).ilog2().min(self.coarsest));
        let aligned = |first: u32| (i64::from(first) >> level) << level;
        Lattice::square(
            level,
            view.corner(aligned(view.window.min.col), aligned(view.window.min.row)),
            view.cell * (1u64 << level) as f64,
        )
    }

    fn fill(&self, level: u32, cells: &mut Cells) {
        let CellBox { min, max } = self.view.window;
        let middle = |first: u32, last: u32, block: i64| {
            ((((i64::from(first) >> level) + block) << level) + (1 << level) / 2).max(first.into()).min(last.into())
                as u32
        };
        cells.paint_each(|block| {
            (self.ink)(Cell { row: middle(min.row, max.row, block.y), col: middle(min.col, max.col, block.x) })
        });
    }
}
