//! The chunks of a sorted table, with their bounding boxes, and what a query costs in them.

use super::keys::Sorting;
use super::stored::{NO_BOUNDS, StoredChunk, widened};
use super::table::{PART, PointTable, fraction};
use kurbo::Rect;
use rayon::prelude::*;

/// The side of the box that the mean cost is for, as a fraction of the extent's.
const MEAN_QUERY: f64 = 0.1;

pub struct Chunks {
    pub sorting: Sorting,
    pub list: Vec<StoredChunk>,
    /// The chunk of each row, unless the rows are in the order of the file.
    numbers: Option<Vec<u32>>,
}

impl Chunks {
    pub fn new(table: &PointTable, sorting: Sorting) -> Self {
        let mut chunks = Self {
            sorting,
            list: table.boxes.clone(),
            numbers: None,
        };
        if table.x.is_empty() {
            return chunks;
        }
        chunks.numbers = sorting.chunk_of_each(table);
        for (number, Rect { x0, y0, x1, y1 }) in
            chunks.bounds_of_each(table).into_iter().enumerate()
        {
            let rows = sorting.size.min(table.x.len() - number * sorting.size);
            chunks.list.push(StoredChunk {
                number,
                rows: Some(rows as u64),
                edges: [x0, y0, x1, y1],
            });
        }
        chunks
    }

    fn bounds_of_each(&self, table: &PointTable) -> Vec<Rect> {
        let rows = table.x.len();
        let count = rows.div_ceil(self.sorting.size);
        // Each share has a box for every chunk, so many chunks get few shares.
        let share = rows
            .div_ceil(rayon::current_num_threads())
            .max(PART)
            .max(8 * count);
        let shares = (0..rows.div_ceil(share)).into_par_iter().map(|number| {
            let mut bounds = vec![NO_BOUNDS; count];
            for row in number * share..rows.min((number + 1) * share) {
                let own = &mut bounds[self.chunk_of(row)];
                *own = widened(*own, table.point(row));
            }
            bounds
        });
        shares
            .reduce_with(|one, other| {
                one.iter()
                    .zip(other)
                    .map(|(one, other)| one.union(other))
                    .collect()
            })
            .unwrap_or_default()
    }

    #[inline(always)]
    pub fn chunk_of(&self, row: usize) -> usize {
        match &self.numbers {
            Some(numbers) => numbers[row] as usize,
            None => (row as u32 / self.sorting.size as u32) as usize,
        }
    }

    /// How many chunks a box with a tenth of the extent's sides meets, on average over all its positions in the extent.
    pub fn mean_read(&self, extent: Rect) -> f64 {
        let chances = self.list.iter().map(|chunk| {
            let Rect { x0, y0, x1, y1 } = chunk.bounds();
            chance([x0, x1], [extent.x0, extent.x1]) * chance([y0, y1], [extent.y0, extent.y1])
        });
        chances.sum()
    }
}

/// The chance that a query meets a chunk along one axis.
fn chance(chunk: [f64; 2], [from, to]: [f64; 2]) -> f64 {
    if from == to {
        return 1.0;
    }
    let [first, last] = chunk.map(|end| fraction(end, from, to));
    let positions = last.min(1.0 - MEAN_QUERY) - (first - MEAN_QUERY).max(0.0);
    positions.max(0.0) / (1.0 - MEAN_QUERY)
}
