//! Counted squares in reading order, by halving strips of blocks until they are one tile high.

use super::Scene;
use super::block::{Block, TILE};
use crate::geometry::Point;
use std::{ops::Range, rc::Rc};

/// A stretch of a strip. Full stretches stay whole, so a strip is only as long as the outline that crosses it.
enum Stretch<T> {
    Full(Range<i64>),
    Mixed(T),
}

struct RowBand {
    top: i64,
    level: u32,
    stretches: Vec<Stretch<Block>>,
}

pub fn corners(scene: &Scene) -> impl Iterator<Item = Point> + '_ {
    let root = scene.root();
    let mut stack = vec![RowBand {
        top: root.place.corner.y,
        level: root.place.level,
        stretches: vec![Stretch::Mixed(root)],
    }];
    let thin_strips = std::iter::from_fn(move || {
        loop {
            let strip = stack.pop()?;
            if strip.level == TILE {
                return Some(strip);
            }
            stack.extend(
                [1, 0]
                    .map(|lower| strip.half(scene, lower))
                    .into_iter()
                    .filter(|half| !half.stretches.is_empty()),
            );
        }
    });
    thin_strips.flat_map(|strip| strip.corners(scene))
}

impl RowBand {
    fn half(&self, scene: &Scene, lower: usize) -> Self {
        let level = self.level - 1;
        let mut stretches = Vec::new();
        for stretch in &self.stretches {
            match stretch {
                Stretch::Full(columns) => stretches.push(Stretch::Full(columns.clone())),
                Stretch::Mixed(block) => {
                    stretches.extend(
                        (0..2)
                            .filter_map(|right| scene.quarter(block, 2 * lower + right))
                            .map(|part| {
                                let left = part.place.corner.x;
                                if scene.is_full(&part) {
                                    Stretch::Full(left..left + (1 << level))
                                } else {
                                    Stretch::Mixed(part)
                                }
                            }),
                    );
                }
            }
        }
        Self {
            top: self.top + ((lower as i64) << level),
            level,
            stretches,
        }
    }

    fn corners(self, scene: &Scene) -> impl Iterator<Item = Point> + use<> {
        let tiled = |stretch| match stretch {
            Stretch::Full(columns) => Stretch::Full(columns),
            Stretch::Mixed(block) => {
                Stretch::Mixed(Box::new((scene.tile(&block), block.place.corner.x)))
            }
        };
        let tiles: Rc<[_]> = self.stretches.into_iter().map(tiled).collect();
        (0..64 * tiles.len()).flat_map(move |step| {
            let row = step / tiles.len();
            let (columns, bits) = match &tiles[step % tiles.len()] {
                Stretch::Full(columns) => (columns.clone(), u64::MAX),
                Stretch::Mixed(tile) => (
                    tile.1..tile.1 + i64::from(64 - tile.0[row].leading_zeros()),
                    tile.0[row],
                ),
            };
            columns
                .filter(move |x| (bits >> (x & 63)) & 1 == 1)
                .map(move |x| Point::new(x, self.top + row as i64))
        })
    }
}
