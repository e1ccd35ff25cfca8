//! The visited points of small pieces as runs, so that a piece is stamped rather than walked.

use super::{Direction, Piece, Point, Run};
use std::{ops::RangeInclusive, sync::OnceLock};

/// The vertices of a piece from the origin, row by row.
pub struct Silhouette {
    top: i64,
    runs: Vec<Run>,
    /// Where each row starts in `runs`, and where the last one ends.
    rows: Vec<usize>,
}

impl Silhouette {
    /// The largest generation that has one.
    pub const LARGEST: u32 = 16;

    pub fn of(piece: Piece) -> &'static Self {
        const KINDS: usize = (Silhouette::LARGEST as usize + 1) * 4;
        static MADE: [OnceLock<Silhouette>; KINDS] = [const { OnceLock::new() }; KINDS];
        MADE[piece.generation as usize * 4 + piece.direction as usize]
            .get_or_init(|| Self::new(piece.direction, piece.generation))
    }

    fn new(direction: Direction, generation: u32) -> Self {
        let piece = Piece::new(Point::default(), direction, generation);
        let min = piece.bounds().min;
        let width = piece.bounds().width() as usize + 1;
        let mut visited = vec![false; width * (piece.bounds().height() as usize + 1)];
        piece.points().for_each(|point| {
            visited[(point.y - min.y) as usize * width + (point.x - min.x) as usize] = true
        });

        let mut runs = Vec::new();
        let mut rows = vec![0];
        for (row, y) in visited.chunks(width).zip(min.y as i32..) {
            let mut start = min.x as i32;
            for same in row.chunk_by(|a, b| a == b) {
                let end = start + same.len() as i32;
                runs.extend(same[0].then_some(Run { y, start, end }));
                start = end;
            }
            rows.push(runs.len());
        }
        Self {
            top: min.y,
            runs,
            rows,
        }
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub fn runs_in(&self, rows: RangeInclusive<i64>) -> &[Run] {
        let offset =
            |y: i64| self.rows[(y - self.top).clamp(0, self.rows.len() as i64 - 1) as usize];
        &self.runs[offset(*rows.start())..offset(rows.end() + 1)]
    }
}
