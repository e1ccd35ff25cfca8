//! The rows of a table of points that lie in its extent.

use super::area::{Area, holds, meets};
use super::dimension::{Dimension, Unit};
use super::stored::{MAX_CHUNKS, NO_BOUNDS, StoredChunk, widened};
use crate::data::bins::Totals;
use crate::diagnostic::{Message, Note, message};
use crate::error::{Error, Result};
use crate::spelling::grouped;
use kurbo::{Point, Rect};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// Rows are worked on so many at a time.
pub const PART: usize = 1 << 16;

#[derive(Default, Serialize, Deserialize)]
pub struct PointTable {
    /// In the order of the file. They are finite, and never −0.
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    /// The chunks, if the rows of the file were their boxes. There are no points then.
    pub boxes: Vec<StoredChunk>,
    pub dimensions: [Dimension; 2],
    edges: [f64; 4],
    pub missing: u64,
    pub outside: u64,
    pub notes: Vec<Note>,
}

/// How far a value lies on the way from `from` to `to`. Halving is exact, and keeps the widest range from overflowing.
#[inline(always)]
pub fn fraction(value: f64, from: f64, to: f64) -> f64 {
    (value / 2.0 - from / 2.0) / (to / 2.0 - from / 2.0)
}

impl PointTable {
    pub const MAX_ROWS: usize = 200_000_000;

    pub fn check_len(rows: u64) -> Result<()> {
        if rows <= Self::MAX_ROWS as u64 {
            return Ok(());
        }
        Err(Error::input(message!(
            "there are more rows than the limit of {limit}; draw a sample, or sort the table in its own engine and give --boxes",
            limit = grouped(Self::MAX_ROWS)
        )))
    }

    /// Leaves out and counts the rows that lack a coordinate, or lie outside the extent.
    pub fn of_points(
        [mut x, mut y]: [Vec<f64>; 2],
        dimensions: [Dimension; 2],
        extent: Option<&Area>,
    ) -> Result<Self> {
        let given = given_extent(extent, &dimensions)?;
        let finite = given.intersect(Rect::new(f64::MIN, f64::MIN, f64::MAX, f64::MAX));
        let parts: Vec<Sifted> = x
            .par_chunks_mut(PART)
            .zip(y.par_chunks_mut(PART))
            .map(|(x, y)| Sifted::new(x, y, finite))
            .collect();

        let mut table = Self {
            dimensions,
            ..Self::default()
        };
        let rows = x.len();
        let mut kept = 0;
        let mut bounds = NO_BOUNDS;
        let mut infinite = 0;
        for (number, part) in parts.iter().enumerate() {
            let start = number * PART;
            if kept < start {
                x.copy_within(start..start + part.kept, kept);
                y.copy_within(start..start + part.kept, kept);
            }
            kept += part.kept;
            table.missing += part.missing;
            infinite += part.infinite;
            bounds = bounds.union(part.bounds);
        }
        x.truncate(kept);
        y.truncate(kept);
        table.outside = (rows - kept) as u64 - table.missing;
        if infinite > 0 {
            let rows = Message::count(infinite, "row");
            table.notes.push(Note::warning(message!(
                "left out {rows} with an infinite coordinate",
                rows
            )));
        }
        Self { x, y, ..table }.with_extent(given, bounds)
    }

    /// `columns` are the left, bottom, right and top edges, and perhaps the numbers of rows. `lines` are those of the file.
    pub fn of_boxes(
        columns: &[Vec<f64>],
        lines: &[u64],
        dimensions: [Dimension; 2],
        extent: Option<&Area>,
    ) -> Result<Self> {
        if lines.len() > MAX_CHUNKS {
            return Err(Error::input(message!(
                "there are more boxes than the limit of {limit}",
                limit = grouped(MAX_CHUNKS)
            )));
        }
        let given = given_extent(extent, &dimensions)?;
        let mut table = Self {
            dimensions,
            ..Self::default()
        };
        let mut bounds = NO_BOUNDS;
        for (number, &line) in lines.iter().enumerate() {
            let edges = [0, 1, 2, 3].map(|side| columns[side][number] + 0.0);
            let rows = columns
                .get(4)
                .map(|rows| rows[number])
                .filter(|&rows| rows >= 0.0);
            let chunk = StoredChunk {
                number,
                rows: rows.map(|rows| rows as u64),
                edges,
            };
            if !edges.iter().all(|edge| edge.is_finite()) {
                table.missing += 1;
            } else if edges[0] > edges[2] || edges[1] > edges[3] {
                return Err(Error::input(message!("this box runs backwards; name the columns of --boxes in the order X0,Y0,X1,Y1, with the smaller x and y first")).at(line));
            } else if meets(given, chunk.bounds()) {
                bounds = bounds.union(chunk.bounds());
                table.boxes.push(chunk);
            } else {
                table.outside += 1;
            }
        }
        if table.missing > 0 {
            let rows = Message::count(table.missing, "row");
            table.notes.push(Note::warning(message!("left out {rows} with a missing or infinite edge, which an engine would always read", rows)));
        }
        table.with_extent(given, bounds)
    }

    /// An edge that was not given is that of the data.
    fn with_extent(mut self, given: Rect, bounds: Rect) -> Result<Self> {
        if self.len() == 0 {
            return Err(Error::input(match (self.missing, self.outside) {
                (0, 0) => message!("the input has no values: it is empty, or only a header"),
                (_, 0) => message!("no row has both an x and a y"),
                _ => message!(
                    "no row lies in --extent; widen it, or leave it out to see where the rows are"
                ),
            }));
        }
        let pairs = [
            (given.x0, bounds.x0),
            (given.y0, bounds.y0),
            (given.x1, bounds.x1),
            (given.y1, bounds.y1),
        ];
        self.edges = pairs.map(|(given, own)| if given.is_finite() { given } else { own });
        Ok(self)
    }

    /// Refuses a number such as −9999 that stands for a missing coordinate.
    pub fn check_for_codes(&self) -> Result<()> {
        let (x, y) = rayon::join(|| Totals::of(&self.x), || Totals::of(&self.y));
        x.check_for_codes().and(y.check_for_codes())
    }

    /// Refuses a query with an edge among integers so long that a float cannot tell it from a row's.
    pub fn check_edges(&self, query: Rect) -> Result<()> {
        const ROUNDED: RangeInclusive<f64> = (1u64 << 53) as f64..=u64::MAX as f64;
        for (side, edge) in [query.x0, query.y0, query.x1, query.y1]
            .into_iter()
            .enumerate()
        {
            let axis = side % 2;
            if self.dimensions[axis].is_time() || !ROUNDED.contains(&edge.abs()) {
                continue;
            }
            let opposite = (side + 2) % 4;
            let is_tied = [&self.x, &self.y][axis].contains(&edge)
                || self.boxes.iter().any(|chunk| chunk.edges[opposite] == edge);
            if is_tied {
                return Err(Error::input(message!(
                    "integers past 2^53 are rounded, so rows near {edge} cannot be told from the query's edge; subtract a constant from the column, or divide it",
                    edge
                )));
            }
        }
        Ok(())
    }

    /// Turns degrees that the globe does not have into plain numbers, as those of a projection are.
    pub fn check_degrees(&mut self) {
        let [x0, y0, x1, y1] = self.edges.map(f64::abs);
        let fit = self
            .dimensions
            .iter()
            .zip([x0.max(x1), y0.max(y1)])
            .all(|(dimension, reach)| match dimension.unit {
                Unit::Longitude => reach <= 360.0,
                Unit::Latitude => reach <= 90.0,
                _ => false,
            });
        let are_a_map = fit && self.dimensions[0].unit != self.dimensions[1].unit;
        for dimension in &mut self.dimensions {
            if !are_a_map && !dimension.is_time() {
                dimension.unit = Unit::Number;
            }
        }
    }

    /// How many points or boxes it has.
    pub fn len(&self) -> usize {
        self.x.len() + self.boxes.len()
    }

    /// The box that the grid covers.
    pub fn extent(&self) -> Rect {
        let [x0, y0, x1, y1] = self.edges;
        Rect::new(x0, y0, x1, y1)
    }

    #[inline(always)]
    pub fn point(&self, row: usize) -> Point {
        Point::new(self.x[row], self.y[row])
    }

    /// How many points lie in any of these boxes.
    pub fn count_in(&self, areas: &[Rect]) -> u64 {
        let parts = self.x.par_chunks(PART).zip(self.y.par_chunks(PART));
        parts
            .map(|(x, y)| {
                let points = x.iter().zip(y).map(|(&x, &y)| Point::new(x, y));
                points
                    .map(|point| u64::from(areas.iter().any(|&area| holds(area, point))))
                    .sum::<u64>()
            })
            .sum()
    }
}

fn given_extent(extent: Option<&Area>, dimensions: &[Dimension; 2]) -> Result<Rect> {
    let unbounded = Rect::new(
        f64::NEG_INFINITY,
        f64::NEG_INFINITY,
        f64::INFINITY,
        f64::INFINITY,
    );
    extent.map_or(Ok(unbounded), |extent| extent.resolve(dimensions))
}

/// What became of some rows, after those in the extent were moved to the front.
struct Sifted {
    kept: usize,
    missing: u64,
    infinite: u64,
    bounds: Rect,
}

impl Sifted {
    fn new(x: &mut [f64], y: &mut [f64], extent: Rect) -> Self {
        let mut sifted = Self {
            kept: 0,
            missing: 0,
            infinite: 0,
            bounds: NO_BOUNDS,
        };
        for row in 0..x.len() {
            // Adding zero turns −0 into 0, which would otherwise sort before it.
            let point = Point::new(x[row] + 0.0, y[row] + 0.0);
            if holds(extent, point) {
                x[sifted.kept] = point.x;
                y[sifted.kept] = point.y;
                sifted.kept += 1;
                sifted.bounds = widened(sifted.bounds, point);
            } else if point.is_nan() {
                sifted.missing += 1;
            } else if !point.is_finite() {
                sifted.infinite += 1;
            }
        }
        sifted
    }
}
