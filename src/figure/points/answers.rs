//! A table of points that has been read, and what each layout makes of it.

use crate::data::points::{Chunks, PointLayout, PointTable, Sorting};
use crate::diagnostic::Note;
use crate::spelling::Coordinate;
use kurbo::Rect;
use std::fmt;
use std::sync::{Arc, Mutex};

/// The rows of a table that lie in the extent. It keeps its latest sorts, so another query on it needs no new one.
#[derive(Clone)]
pub struct Points {
    /// How many rows it has.
    pub count: u64,
    /// How many were left out for lack of an x or a y.
    pub missing: u64,
    /// How many were left out since they lie outside the extent.
    pub outside: u64,
    /// The box that the grid covers: left, bottom, right and top.
    pub extent: [Coordinate; 4],
    pub(crate) table: Arc<PointTable>,
    sorts: Arc<Mutex<Vec<Arc<Chunks>>>>,
}

impl Points {
    pub(crate) fn new(table: Arc<PointTable>) -> Self {
        Self {
            count: table.len() as u64,
            missing: table.missing,
            outside: table.outside,
            extent: edges(&table, table.extent()),
            table,
            sorts: Arc::default(),
        }
    }

    /// What was read, and what was left out.
    pub fn notes(&self) -> &[Note] {
        &self.table.notes
    }

    pub(super) fn sorted(&self, sorting: Sorting) -> Arc<Chunks> {
        let known = self
            .sorts
            .lock()
            .expect("never held during work")
            .iter()
            .find(|chunks| chunks.sorting == sorting)
            .cloned();
        known.unwrap_or_else(|| {
            let chunks = Arc::new(Chunks::new(&self.table, sorting));
            let mut sorts = self.sorts.lock().expect("never held during work");
            sorts.retain(|older| older.sorting.layout != sorting.layout);
            sorts.push(chunks.clone());
            chunks
        })
    }
}

impl fmt::Debug for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Points")
            .field("count", &self.count)
            .field("extent", &self.extent)
            .finish_non_exhaustive()
    }
}

fn edges(table: &PointTable, Rect { x0, y0, x1, y1 }: Rect) -> [Coordinate; 4] {
    let [across, up] = &table.dimensions;
    [
        across.coordinate(x0),
        up.coordinate(y0),
        across.coordinate(x1),
        up.coordinate(y1),
    ]
}

/// The chunks of one layout, and what the query costs in them.
#[derive(Clone)]
pub struct Chunking {
    /// The order of the rows.
    pub layout: PointLayout,
    /// How many chunks there are.
    pub chunks: usize,
    /// The mean number of chunks that a box reads whose sides are a tenth of the extent's, over all its positions.
    pub mean_chunks_read: f64,
    /// How many rows lie in the query. `None` with no query, or where only the boxes are known.
    pub matches: Option<u64>,
    /// How many chunks' boxes meet the query.
    pub chunks_read: Option<usize>,
    /// How many rows those chunks hold, if that is known.
    pub rows_read: Option<u64>,
    pub(super) sorted: Arc<Chunks>,
    table: Arc<PointTable>,
    pub(crate) query: Vec<Rect>,
}

/// Rows that are stored together, such as a file or a row group.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chunk {
    /// Its place in the order, from 0.
    pub number: usize,
    /// How many rows it holds, if that is known.
    pub rows: Option<u64>,
    /// Its bounding box: left, bottom, right and top.
    pub bounds: [Coordinate; 4],
    /// Whether the query reads it. `None` with no query.
    pub is_read: Option<bool>,
}

impl Chunking {
    pub(super) fn new(
        points: &Points,
        sorting: Sorting,
        query: &[Rect],
        matches: Option<u64>,
    ) -> Self {
        let sorted = points.sorted(sorting);
        let read = sorted.list.iter().filter(|chunk| chunk.is_read_by(query));
        let has_query = !query.is_empty();
        let has_rows = sorted.list.iter().all(|chunk| chunk.rows.is_some());
        Self {
            layout: sorting.layout,
            chunks: sorted.list.len(),
            mean_chunks_read: sorted.mean_read(points.table.extent()),
            matches,
            chunks_read: has_query.then(|| read.clone().count()),
            rows_read: (has_query && has_rows).then(|| {
                read.filter_map(|chunk| chunk.rows)
                    .fold(0, u64::saturating_add)
            }),
            table: points.table.clone(),
            query: query.into(),
            sorted,
        }
    }

    /// Each chunk, in order.
    pub fn list(&self) -> impl Iterator<Item = Chunk> {
        self.sorted.list.iter().map(|chunk| Chunk {
            number: chunk.number,
            rows: chunk.rows,
            bounds: edges(&self.table, chunk.bounds()),
            is_read: (!self.query.is_empty()).then(|| chunk.is_read_by(&self.query)),
        })
    }
}

impl fmt::Debug for Chunking {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Chunking")
            .field("layout", &self.layout)
            .field("chunks", &self.chunks)
            .field("chunks_read", &self.chunks_read)
            .finish_non_exhaustive()
    }
}
