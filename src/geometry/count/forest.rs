//! Large curves as quadtrees in which equal blocks are one node.

use super::Rule;
use super::place::Place;
use super::stencil::{Needs, Stencil};
use crate::geometry::{Bounds, Piece, Point};
use rustc_hash::FxHashMap;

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
    pub fn new(curves: &[Piece], rule: Rule) -> Self {
        let (branches, leaves) = (Shared::new([EMPTY; 4], [FULL; 4]), Shared::new([0; 4], [u64::MAX; 4]));
        let mut grower = Grower { rule, branches, leaves, known: FxHashMap::default() };
        let tree = |curve: &Piece| {
            grower.known.clear();
            grower.grow(Place::PLANE.level, &[*curve], Place::PLANE.corner)
        };
        let roots = curves.iter().map(tree).collect();
        Self { roots, branches: grower.branches.values, leaves: grower.leaves.values }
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
struct Shared<T> {
    values: Vec<T>,
    numbers: FxHashMap<T, Node>,
}

impl<T: Copy + Eq + std::hash::Hash> Shared<T> {
    fn new(empty: T, full: T) -> Self {
        Self { values: vec![empty, full], numbers: [(empty, EMPTY), (full, FULL)].into_iter().collect() }
    }

    fn number(&mut self, value: T) -> Node {
        *self.numbers.entry(value).or_insert_with(|| {
            self.values.push(value);
            (self.values.len() - 1) as Node
        })
    }
}

struct Grower {
    rule: Rule,
    branches: Shared<[Node; 4]>,
    leaves: Shared<Needs>,
    /// The node of each level and arrangement of pieces. A curve has a bounded number of them on each level.
    known: FxHashMap<(u32, Vec<Piece>), Node>,
}

impl Grower {
    fn grow(&mut self, level: u32, around: &[Piece], corner: Point) -> Node {
        let mut pieces = Vec::new();
        for piece in around {
            piece.within(Bounds::square(corner, 1 << level), 2 * level - 1, |piece| {
                pieces.push(Piece::new(piece.origin.minus(corner), piece.direction, piece.generation));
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
            let place = Place { corner: Point::default(), level };
            let children = [0, 1, 2, 3].map(|quarter| self.grow(level - 1, &key.1, place.quarter(quarter).corner));
            self.branches.number(children)
        };
        self.known.insert(key, node);
        node
    }

    fn leaf(&self, pieces: &[Piece]) -> Needs {
        let mut rows = [Needs::default(); 8];
        pieces.iter().for_each(|&piece| Stencil::stamp(piece, self.rule, Point::default(), &mut rows));
        [0, 1, 2, 3].map(|need| u64::from_le_bytes(rows.map(|row| row[need] as u8)))
    }
}
