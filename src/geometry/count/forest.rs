//! Large curves as quadtrees in which equal blocks are one node.

use super::Rule;
use super::place::Place;
use super::stencil::{Needs, Stencil};
use crate::error::Result;
use crate::geometry::{Bounds, Piece, Point};
use crate::progress::Progress;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::{Mutex, PoisonError};

pub type Node = u32;
pub const EMPTY: Node = 0;
/// Every square counts, at any level.
pub const FULL: Node = 1;
/// The level of the leaves, whose 8 × 8 squares are the bits of a word, row by row.
pub const LEAF: u32 = 3;

pub struct Forest {
    /// The tree of each curve over the whole plane.
    pub roots: Vec<Node>,
    /// A leaf and a branch may have the same number; the level tells which is meant.
    pub branches: Vec<[Node; 4]>,
    pub leaves: Vec<Needs>,
}

impl Forest {
    /// Grows a tree for each curve, which is given as its pieces. The numbers of the nodes depend on the threads, but no
    /// count does.
    pub fn new(curves: &[Vec<Piece>], rule: Rule, progress: &dyn Progress) -> Result<Self> {
        let branches = Shared::new([EMPTY; 4], [FULL; 4]);
        let leaves = Shared::new([0; 4], [u64::MAX; 4]);
        let tree = |pieces: &Vec<Piece>| {
            progress.check(0, 1)?;
            let mut grower = Grower {
                rule,
                branches: &branches,
                leaves: &leaves,
                known: FxHashMap::default(),
            };
            Ok(grower.grow(Place::PLANE.level, pieces, Place::PLANE.corner))
        };
        let roots = curves.par_iter().map(tree).collect::<Result<_>>()?;
        Ok(Self {
            roots,
            branches: branches.into_values(),
            leaves: leaves.into_values(),
        })
    }

    /// Appends the nodes that `nodes` have in one quarter, in the one order that names their union.
    pub fn quarter(&self, nodes: &[Node], quarter: usize, into: &mut Vec<Node>) {
        into.clear();
        for &node in nodes {
            match self.branches[node as usize][quarter] {
                EMPTY => {}
                FULL => {
                    into.clear();
                    return into.push(FULL);
                }
                child => into.push(child),
            }
        }
        into.sort_unstable();
        into.dedup();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.branches[..]) + size_of_val(&self.leaves[..])
    }
}

/// Values that are each stored once.
struct Shared<T>(Mutex<FxHashMap<T, Node>>);

impl<T: Copy + Default + Eq + std::hash::Hash> Shared<T> {
    fn new(empty: T, full: T) -> Self {
        Self(Mutex::new(
            [(empty, EMPTY), (full, FULL)].into_iter().collect(),
        ))
    }

    fn number(&self, value: T) -> Node {
        let mut numbers = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let next = numbers.len() as Node;
        *numbers.entry(value).or_insert(next)
    }

    fn into_values(self) -> Vec<T> {
        let numbers = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut values = vec![T::default(); numbers.len()];
        numbers
            .into_iter()
            .for_each(|(value, number)| values[number as usize] = value);
        values
    }
}

struct Grower<'a> {
    rule: Rule,
    branches: &'a Shared<[Node; 4]>,
    leaves: &'a Shared<Needs>,
    /// The node of each level and arrangement of pieces. A curve has a bounded number of them on each level.
    known: FxHashMap<(u32, Vec<Piece>), Node>,
}

impl Grower<'_> {
    fn grow(&mut self, level: u32, around: &[Piece], corner: Point) -> Node {
        let mut pieces = Vec::new();
        for piece in around {
            piece.within(Bounds::square(corner, 1 << level), 2 * level - 1, |piece| {
                pieces.push(Piece::new(
                    piece.origin.minus(corner),
                    piece.direction,
                    piece.generation,
                ));
            });
        }
        if pieces.is_empty() {
            return EMPTY;
        }
        pieces.sort_unstable();
        let key = (level, pieces);
        if let Some(&node) = self.known.get(&key) {
            return node;
        }
        let node = if level == LEAF {
            self.leaves.number(self.leaf(&key.1))
        } else {
            let place = Place {
                corner: Point::default(),
                level,
            };
            let children = [0, 1, 2, 3]
                .map(|quarter| self.grow(level - 1, &key.1, place.quarter(quarter).corner));
            self.branches.number(children)
        };
        self.known.insert(key, node);
        node
    }

    fn leaf(&self, pieces: &[Piece]) -> Needs {
        let mut rows = [Needs::default(); 8];
        pieces
            .iter()
            .for_each(|&piece| Stencil::instance(piece, self.rule, Point::default(), &mut rows));
        [0, 1, 2, 3].map(|need| u64::from_le_bytes(rows.map(|row| row[need] as u8)))
    }
}
