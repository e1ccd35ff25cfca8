//! The visited points of small pieces as bitmaps, so that a piece is stamped rather than walked.

use super::{Bounds, Direction, Piece, Point, Run};
use crate::bitmask::set_bits;
use std::sync::OnceLock;

/// The points of a piece from the origin.
pub struct Silhouette {
    pub bounds: Bounds,
    /// The words of a row.
    width: usize,
    words: Vec<u64>,
}

impl Silhouette {
    /// The largest generation that has one.
    pub const LARGEST: u32 = 16;

    /// A piece's vertices.
    pub fn of(piece: Piece) -> &'static Self {
        Self::at_level(piece, 0)
    }

    /// A piece's vertices and the middles of its segments, on a lattice twice as fine.
    pub fn of_line(piece: Piece) -> &'static Self {
        Self::at_level(piece, 1)
    }

    fn at_level(piece: Piece, level: u32) -> &'static Self {
        const KINDS: usize = (Silhouette::LARGEST as usize + 1) * 8;
        static MADE: [OnceLock<Silhouette>; KINDS] = [const { OnceLock::new() }; KINDS];
        let kind = piece.generation as usize * 8 + piece.direction as usize * 2 + level as usize;
        MADE[kind].get_or_init(|| Self::new(piece.direction, piece.generation, level))
    }

    fn new(direction: Direction, generation: u32, level: u32) -> Self {
        let piece = Piece::new(Point::default(), direction, generation);
        let Bounds { min, max } = piece.bounds();
        let bounds = Bounds::between(min.refined(level), max.refined(level));
        let width = bounds.width() as usize / 64 + 1;
        let mut whole = Self {
            bounds,
            width,
            words: vec![0; width * (bounds.height() as usize + 1)],
        };
        if generation == 0 {
            let step = direction.step();
            for point in [Point::default(), step, step.refined(level)] {
                whole.add(point, 1);
            }
            return whole;
        }
        for half in piece.halves() {
            let part = Self::at_level(half, level);
            let origin = half.origin.refined(level);
            for y in part.bounds.min.y..=part.bounds.max.y {
                for (x, bits) in part.row(y) {
                    whole.add(origin.plus(Point::new(x, y)), bits);
                }
            }
        }
        whole
    }

    /// Sets the points from `first` rightwards whose bits are set.
    fn add(&mut self, first: Point, bits: u64) {
        let Point { x, y } = first.minus(self.bounds.min);
        let row = &mut self.words[y as usize * self.width..][..self.width];
        let shifted = u128::from(bits) << (x % 64);
        let parts = [shifted as u64, (shifted >> 64) as u64];
        for (word, part) in row[x as usize / 64..].iter_mut().zip(parts) {
            *word |= part;
        }
    }

    /// The words of a row, each with the x of its lowest bit.
    #[inline(always)]
    pub fn row(&self, y: i64) -> impl Iterator<Item = (i64, u64)> {
        let words = &self.words[(y - self.bounds.min.y) as usize * self.width..][..self.width];
        let numbered = words.iter().enumerate();
        numbered.map(|(number, &bits)| (self.bounds.min.x + 64 * number as i64, bits))
    }

    pub fn runs(&self) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for y in self.bounds.min.y as i32..=self.bounds.max.y as i32 {
            for (first, bits) in self.row(y.into()) {
                for place in set_bits(bits) {
                    let x = first as i32 + place as i32;
                    match runs.last_mut() {
                        Some(run) if run.y == y && run.end == x => run.end += 1,
                        _ => runs.push(Run {
                            y,
                            start: x,
                            end: x + 1,
                        }),
                    }
                }
            }
        }
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn it_holds_just_the_vertices_that_a_walk_visits() {
        for generation in 0..=Silhouette::LARGEST {
            for direction in Direction::ALL {
                let piece = Piece::new(Point::default(), direction, generation);
                let walked: BTreeSet<_> = piece.points().map(|point| (point.y, point.x)).collect();
                let mut listed = Vec::new();
                for Run { y, start, end } in Silhouette::of(piece).runs() {
                    listed.extend((start..end).map(|x| (i64::from(y), i64::from(x))));
                }
                assert!(listed.iter().eq(&walked), "generation {generation}");
            }
        }
    }
}
