//! Small pieces as bitmaps of the squares that they help to complete.

use super::Rule;
use crate::geometry::{Curve, Piece, Point};
use std::sync::OnceLock;

/// 64 squares, as one mask for each of the four things that a square needs: its corners, or its sides. Curves add up
/// by OR, whatever the rule.
pub type Needs = [u64; 4];

pub fn add(to: &mut Needs, more: Needs) {
    to.iter_mut().zip(more).for_each(|(to, more)| *to |= more);
}

/// The squares that have all four.
pub fn complete([a, b, c, d]: Needs) -> u64 {
    a & b & c & d
}

pub struct Stencil {
    /// The first square, which lies one empty word to the left of the piece.
    min: Point,
    words: usize,
    rows: Vec<Needs>,
}

impl Stencil {
    /// Adds `piece` to rows of 64 squares, the first of which is at `corner`.
    pub fn instance(piece: Piece, rule: Rule, corner: Point, rows: &mut [Needs]) {
        const KINDS: usize = (Curve::SMALL as usize + 1) * 8;
        static MADE: [OnceLock<Stencil>; KINDS] = [const { OnceLock::new() }; KINDS];
        let kind = piece.generation as usize * 8 + piece.direction as usize * 2 + rule as usize;
        let stencil = MADE[kind].get_or_init(|| {
            Self::new(
                Piece {
                    origin: Point::default(),
                    ..piece
                },
                rule,
            )
        });

        let offset = corner.minus(piece.origin).minus(stencil.min);
        let word = (offset.x >> 6) as usize;
        let shift = offset.x & 63;
        if word >= stencil.words - 1 {
            return;
        }
        let from = stencil
            .rows
            .chunks(stencil.words)
            .skip(offset.y.max(0) as usize);
        for (row, source) in rows.iter_mut().skip((-offset.y).max(0) as usize).zip(from) {
            let low = source[word];
            let high = source[word + 1];
            add(
                row,
                [0, 1, 2, 3].map(|need| (low[need] >> shift) | ((high[need] << 1) << (63 - shift))),
            );
        }
    }

    fn new(piece: Piece, rule: Rule) -> Self {
        let bounds = piece.bounds();
        let min = bounds.min.minus(Point::new(65, 1));
        let words = (bounds.width() as usize + 2).div_ceil(64) + 2;
        let mut rows = vec![Needs::default(); words * (bounds.height() as usize + 2)];
        let mut meet = |need: usize, point: Point, left: i64, up: i64| {
            let x = (point.x - left - min.x) as usize;
            let y = (point.y - up - min.y) as usize;
            rows[y * words + x / 64][need] |= 1 << (x % 64);
        };
        match rule {
            Rule::Corners => piece.points().for_each(|point| {
                (0..4).for_each(|need| meet(need, point, need as i64 % 2, need as i64 / 2))
            }),
            Rule::Edges => piece.segments().for_each(|(point, direction)| {
                let (start, flat) = point.edge(direction);
                meet(usize::from(flat), start, 0, 0);
                meet(
                    usize::from(flat) + 2,
                    start,
                    i64::from(!flat),
                    i64::from(flat),
                );
            }),
        }
        Self { min, words, rows }
    }
}
