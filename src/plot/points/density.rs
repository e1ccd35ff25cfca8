//! Rows that are too many for dots, counted in a grid over the window.

use super::colors::Fate;
use super::view::View;
use crate::data::points::{Chunks, PointTable, holds};
use crate::drawing::{Axis, Cells, Field, Ink, Lattice};
use crate::plot::Norm;
use crate::plot::scale::Scale;
use kurbo::Rect;
use rayon::prelude::*;

/// The most dots that a plot with so many pixels on its longer side draws.
pub fn max_dots(side: f64) -> u64 {
    (side * side / 16.0).clamp(1000.0, 20_000.0) as u64
}

pub struct Density {
    columns: usize,
    /// For each cell, row by row: how many of its rows have each [`Fate`].
    counts: Vec<[u32; 3]>,
}

impl Density {
    /// Counts the rows in about so many cells.
    pub fn new(
        table: &PointTable,
        chunks: &Chunks,
        query: &[Rect],
        view: View,
        cells: f64,
    ) -> Self {
        let columns = ((cells * view.aspect()).sqrt() as usize).max(1);
        let lines = ((cells / view.aspect()).sqrt() as usize).max(1);
        let is_read: Vec<bool> = chunks
            .list
            .iter()
            .map(|chunk| chunk.is_read_by(query))
            .collect();
        let window = view.window;
        let across = columns as f64 / (window.x1 / 2.0 - window.x0 / 2.0);
        let down = lines as f64 / (window.y1 / 2.0 - window.y0 / 2.0);

        let rows = table.x.len();
        let share = rows
            .div_ceil(rayon::current_num_threads())
            .max(8 * columns * lines);
        let shares = (0..rows.div_ceil(share)).into_par_iter().map(|number| {
            let mut counts = vec![[0; 3]; columns * lines];
            for row in number * share..rows.min((number + 1) * share) {
                let point = table.point(row);
                let column =
                    (((point.x / 2.0 - window.x0 / 2.0) * across) as u32 as usize).min(columns - 1);
                let line =
                    (((window.y1 / 2.0 - point.y / 2.0) * down) as u32 as usize).min(lines - 1);
                let matches = query
                    .iter()
                    .fold(false, |found, &area| found | holds(area, point));
                // A row that matches is read too, so the sum is its fate.
                let fate = usize::from(is_read[chunks.chunk_of(row)]) + usize::from(matches);
                counts[line * columns + column][fate] += u32::from(holds(window, point));
            }
            counts
        });
        let counts = shares.reduce_with(|one, other| {
            one.iter()
                .zip(other)
                .map(|(one, other)| [0, 1, 2].map(|fate| one[fate] + other[fate]))
                .collect()
        });
        Self {
            columns,
            counts: counts.unwrap_or_default(),
        }
    }

    /// From one row to the most that a cell has. It is logarithmic where a few cells have far more than the others.
    pub fn scale(&self) -> Scale {
        let filled = self
            .counts
            .iter()
            .map(|counts| f64::from(counts.iter().sum::<u32>()))
            .filter(|&rows| rows > 0.0);
        let most = filled.clone().fold(2.0, f64::max);
        let mean = filled.clone().sum::<f64>() / filled.count() as f64;
        Scale::new(
            if most > 6.0 * mean {
                Norm::Log
            } else {
                Norm::Linear
            },
            1.0,
            most,
            true,
        )
    }

    /// Its cells over an area of the canvas. `ink` gets a cell's commonest fate, and its place on the scale.
    pub fn field(&self, area: Rect, mut ink: impl FnMut(Fate, f64) -> Ink) -> impl Field + 'static {
        let scale = self.scale();
        let inks = self
            .counts
            .iter()
            .map(|counts| match counts.iter().sum::<u32>() {
                0 => crate::drawing::Inks::NONE,
                rows => {
                    let commonest = Fate::ALL
                        .into_iter()
                        .max_by_key(|&fate| counts[fate as usize]);
                    ink(
                        commonest.unwrap_or(Fate::Skipped),
                        scale.fraction(rows.into()),
                    )
                }
            });
        InkedCells {
            area,
            columns: self.columns,
            inks: inks.collect(),
        }
    }
}

struct InkedCells {
    area: Rect,
    columns: usize,
    inks: Vec<Ink>,
}

impl Field for InkedCells {
    fn area(&self) -> Rect {
        self.area
    }

    fn lattice(&self, _: f64) -> Lattice {
        let lines = self.inks.len() / self.columns;
        Lattice {
            level: 0,
            x: Axis {
                origin: self.area.x0,
                pitch: self.area.width() / self.columns as f64,
                line: None,
            },
            y: Axis {
                origin: self.area.y0,
                pitch: self.area.height() / lines as f64,
                line: None,
            },
        }
    }

    fn fill(&self, _: u32, cells: &mut Cells) {
        let last_column = self.columns as i64 - 1;
        let last_line = (self.inks.len() / self.columns) as i64 - 1;
        cells.paint_each(|cell| {
            self.inks[cell.y.clamp(0, last_line) as usize * self.columns
                + cell.x.clamp(0, last_column) as usize]
        });
    }
}
