//! The one tracer, from runs of cells to the outlines of their union.

use super::Point;

/// The cells `start..end` of row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub y: i32,
    pub start: i32,
    pub end: i32,
}

/// Closed polygons that cover exactly the cells of disjoint `runs` under the even-odd rule.
pub fn outlines(runs: &[Run]) -> Vec<Vec<Point>> {
    // The outline turns exactly where an odd number of run corners meet.
    let mut all: Vec<(i32, i32)> = runs
        .iter()
        .flat_map(|&Run { y, start, end }| [(y, start), (y, end), (y + 1, start), (y + 1, end)])
        .collect();
    all.sort_unstable();
    let corners: Vec<_> = all
        .chunk_by(|a, b| a == b)
        .filter(|same| same.len() % 2 == 1)
        .map(|same| same[0])
        .collect();

    // Along each row, and along each column, the corners pair up into edges.
    let mut by_column: Vec<usize> = (0..corners.len()).collect();
    by_column.sort_unstable_by_key(|&corner| (corners[corner].1, corners[corner].0));
    let mut above_or_below = vec![0; corners.len()];
    for pair in by_column.chunks_exact(2) {
        (above_or_below[pair[0]], above_or_below[pair[1]]) = (pair[1], pair[0]);
    }

    let mut traced = vec![false; corners.len()];
    let mut polygons = Vec::new();
    for first in 0..corners.len() {
        let mut polygon = Vec::new();
        let mut corner = first;
        while !traced[corner] {
            for end in [corner, corner ^ 1] {
                traced[end] = true;
                polygon.push(Point::new(corners[end].1.into(), corners[end].0.into()));
            }
            corner = above_or_below[corner ^ 1];
        }
        polygons.extend((!polygon.is_empty()).then_some(polygon));
    }
    polygons
}
