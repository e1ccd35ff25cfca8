//! The count of every combination of nodes that occurs, each worked out once.

use super::forest::{FULL, Forest, LEAF, Node};
use super::place::Place;
use super::stencil::{Needs, add, complete};
use crate::geometry::Bounds;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

pub struct Tally {
    board: Option<Bounds>,
    /// Where each entry starts in `entries`.
    table: HashTable<u32>,
    /// Entries end to end: a header, the nodes, and the count in three words. One allocation each would triple it.
    entries: Vec<u32>,
}

impl Tally {
    /// Counts the whole plane, or gives up at `memory` bytes.
    pub fn new(forest: &Forest, board: Option<Bounds>, memory: usize) -> Option<Self> {
        let mut tally = Self { board, table: HashTable::new(), entries: Vec::new() };
        let mut scratch = vec![Vec::new(); Place::PLANE.level as usize];
        tally.learn(forest, Place::PLANE, &forest.roots, &mut scratch, memory.checked_sub(forest.bytes())?)?;
        Some(tally)
    }

    /// The count of a block that holds these nodes.
    pub fn get(&self, forest: &Forest, place: Place, nodes: &[Node]) -> u128 {
        self.known(forest, place, nodes).expect("every block was visited when the plane was counted")
    }

    fn learn(
        &mut self,
        forest: &Forest,
        place: Place,
        nodes: &[Node],
        scratch: &mut [Vec<Node>],
        memory: usize,
    ) -> Option<u128> {
        if let Some(count) = self.known(forest, place, nodes) {
            return Some(count);
        }
        let (children, deeper) = scratch.split_first_mut()?;
        let mut count = 0;
        for quarter in 0..4 {
            forest.quarter(nodes, quarter, children);
            count += self.learn(forest, place.quarter(quarter), children, deeper, memory)?;
        }

        // A growing table is there twice for a moment.
        if self.entries.len() * 4 + self.table.allocation_size() * 3 > memory {
            return None;
        }
        let (header, start) = (self.header(place, nodes), self.entries.len() as u32);
        self.entries.push(header);
        self.entries.extend(nodes);
        self.entries.extend([count as u32, (count >> 32) as u32, (count >> 64) as u32]);
        let entries = &self.entries;
        self.table.insert_unique(FxBuildHasher.hash_one((header, nodes)), start, |&start| {
            FxBuildHasher.hash_one(key(entries, start))
        });
        Some(count)
    }

    fn known(&self, forest: &Forest, place: Place, nodes: &[Node]) -> Option<u128> {
        let (columns, rows) = place.on_board(self.board);
        let area = (columns.end - columns.start) as u128 * (rows.end - rows.start) as u128;
        if nodes.is_empty() || area == 0 {
            return Some(0);
        } else if nodes == [FULL] {
            return Some(area);
        } else if place.level == LEAF {
            let mut needs = Needs::default();
            nodes.iter().for_each(|&node| add(&mut needs, forest.leaves[node as usize]));
            let on_board = (0x0101_0101_0101_0101 * ((1 << columns.end) - 1)) & (u64::MAX >> (64 - 8 * rows.end));
            return Some((complete(needs) & on_board).count_ones().into());
        }
        let wanted = (self.header(place, nodes), nodes);
        let start = *self.table.find(FxBuildHasher.hash_one(wanted), |&start| key(&self.entries, start) == wanted)?;
        let words = &self.entries[start as usize + 1 + nodes.len()..][..3];
        Some(words.iter().rev().fold(0, |count, &word| (count << 32) | u128::from(word)))
    }

    /// All that tells apart blocks with the same nodes. The board starts at 0, so on one level it cuts each axis in one way.
    fn header(&self, place: Place, nodes: &[Node]) -> u32 {
        let (columns, rows) = place.on_board(self.board);
        let cut = |end: i64| u32::from(end < 1 << place.level);
        (place.level << 18) | (cut(columns.end) << 17) | (cut(rows.end) << 16) | nodes.len() as u32
    }
}

fn key(entries: &[u32], start: u32) -> (u32, &[Node]) {
    let header = entries[start as usize];
    (header, &entries[start as usize + 1..][..header as usize & 0xffff])
}
