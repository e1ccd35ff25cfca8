//! A square block of the plane, with the curves that touch it.

use super::Scene;
use super::forest::{EMPTY, FULL, LEAF, Node};
use super::place::Place;
use super::stencil::{Needs, Stencil, add, complete};
use super::tally::{Entry, ROOT};
use crate::geometry::{Bounds, Point};

/// The level at which a block becomes a bitmap of 64 × 64 squares.
pub const TILE: u32 = 6;

pub struct Block {
    pub place: Place,
    pub nodes: Vec<Node>,
    pub entry: Entry,
    /// Positions among the scene's small curves.
    pub small: Vec<u32>,
}

impl Block {
    pub fn is_under_full_node(&self) -> bool {
        self.nodes == [FULL]
    }
}

impl Scene {
    pub fn root(&self) -> Block {
        Block {
            place: Place::PLANE,
            nodes: self.forest.roots.clone(),
            entry: ROOT,
            small: (0..self.small.len() as u32).collect(),
        }
    }

    /// A quarter of a block, unless nothing can count there.
    pub fn quarter(&self, block: &Block, quarter: usize) -> Option<Block> {
        let place = block.place.quarter(quarter);
        let (columns, rows) = place.on_board(self.board);
        if columns.is_empty() || rows.is_empty() {
            return None;
        }
        let mut nodes = Vec::new();
        let points = Bounds::square(place.corner, 1 << place.level);
        self.forest.quarter(&block.nodes, quarter, &mut nodes);
        let small: Vec<u32> = block
            .small
            .iter()
            .copied()
            .filter(|&curve| self.small[curve as usize].bounds().meets(points))
            .collect();
        let entry = self.tally.quarter(block.place, block.entry, quarter);
        (nodes.len() + small.len() > 0).then_some(Block {
            place,
            nodes,
            entry,
            small,
        })
    }

    /// Whether every square of the block is known to count.
    pub fn is_full(&self, block: &Block) -> bool {
        let whole = 0..1 << block.place.level;
        block.is_under_full_node() && block.place.on_board(self.board) == (whole.clone(), whole)
    }

    /// The counted squares of a block at the level of tiles, a word for each row.
    pub fn tile(&self, block: &Block) -> [u64; 64] {
        let mut tile = [Needs::default(); 64];
        for &curve in &block.small {
            Stencil::instance(
                self.small[curve as usize],
                self.rule,
                block.place.corner,
                &mut tile,
            );
        }
        block.nodes.iter().for_each(|&node| {
            self.unfold(
                node,
                Place {
                    corner: Point::default(),
                    level: TILE,
                },
                &mut tile,
            )
        });
        let (columns, rows) = block.place.on_board(self.board);
        std::array::from_fn(|y| {
            if rows.contains(&(y as i64)) {
                complete(tile[y]) & (u64::MAX >> (64 - columns.end))
            } else {
                0
            }
        })
    }

    fn unfold(&self, node: Node, place: Place, tile: &mut [Needs; 64]) {
        if node == EMPTY {
        } else if place.level == LEAF {
            for (y, row) in tile[place.corner.y as usize..][..8].iter_mut().enumerate() {
                add(
                    row,
                    self.forest.leaves[node as usize]
                        .map(|need| ((need >> (8 * y)) & 0xff) << place.corner.x),
                );
            }
        } else {
            for (quarter, child) in self.forest.branches[node as usize].into_iter().enumerate() {
                self.unfold(child, place.quarter(quarter), tile);
            }
        }
    }
}
