//! Counted squares.
//!
//! The plane is a quadtree of blocks. Large curves are self-similar, so each is a small shared tree ([`forest`]) and
//! their overlaps are counted once for each combination of nodes ([`tally`]). Small curves are cheaper as bitmaps
//! ([`stencil`]), and are added tile by tile where they lie ([`block`]).

mod block;
mod forest;
mod listing;
mod pieces;
mod place;
mod stencil;
mod tally;

use super::{Bounds, Curve, Piece, Point, check_scene};
use crate::diagnostic::{Message, Note, message};
use crate::error::{Result, require};
use crate::options::keywords;
use crate::progress::{Progress, Unwatched};
use crate::spelling::grouped;
use block::{Block, TILE};
use forest::Forest;
use pieces::PiecesBySize;
use rayon::prelude::*;
use std::{fmt, sync::Arc};
use tally::Tally;

keywords! {
    /// What makes a unit square count.
    #[derive(Default)]
    pub enum Rule as (message!("a rule")) {
        /// All four corners lie on some curve, as in Baekjoon 15685.
        #[default]
        Corners = "corners",
        /// All four sides are drawn.
        Edges = "edges",
    }
}

/// The most bytes that a count may take.
const MAX_MEMORY: usize = 2 << 30;

/// The unit squares that a set of curves completes, counted exactly without walking them. Cheap to clone.
///
/// ```
/// use curvefig::{Rule, Squares};
///
/// let curves = ["3,3,0,1".parse()?, "4,2,1,3".parse()?, "4,2,2,1".parse()?];
/// assert_eq!(Squares::new(&curves, Rule::Corners, Some(100))?.count(), 4);
/// # Ok::<(), curvefig::Error>(())
/// ```
#[derive(Clone)]
pub struct Squares {
    scene: Arc<Scene>,
    count: u128,
}

struct Scene {
    curves: Vec<Curve>,
    rule: Rule,
    board: Option<Bounds>,
    small: Vec<Piece>,
    forest: Forest,
    tally: Tally,
}

impl Squares {
    /// Counts on the whole plane, or on the `board` of the points `0..=board` on both axes.
    ///
    /// Fails past 1,000,000 curves or 1,000 above generation 16, and when the count needs 2 GiB.
    pub fn new(curves: &[Curve], rule: Rule, board: Option<u64>) -> Result<Self> {
        Self::with_progress(curves, rule, board, &Unwatched)
    }

    /// Counts the squares, and reports to `progress`, which may cancel the count.
    pub fn with_progress(
        curves: &[Curve],
        rule: Rule,
        board: Option<u64>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        check_scene(curves)?;
        require!(
            board.is_none_or(|side| side <= 1 << 41),
            "the board is past the limit of 2^41; use none for the plane"
        );
        let board = board.map(|side| Bounds::square(Point::default(), side as i64));
        let pieces = PiecesBySize::split_at(Curve::SMALL, curves, |_, curve| curve.segment_count());
        Self::of_pieces(curves, pieces, rule, board, MAX_MEMORY, progress)
    }

    fn of_pieces(
        curves: &[Curve],
        pieces: PiecesBySize,
        rule: Rule,
        board: Option<Bounds>,
        memory: usize,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let PiecesBySize { small, large } = pieces.distinct_on(board);
        let forest = Forest::new(&large, rule, progress)?;
        let tally = Tally::new(&forest, board, memory, progress)?;
        let scene = Scene {
            curves: curves.to_vec(),
            rule,
            board,
            small,
            forest,
            tally,
        };
        let count = scene.count(&scene.root());
        Ok(Self {
            scene: Arc::new(scene),
            count,
        })
    }

    /// How many squares there are.
    pub fn count(&self) -> u128 {
        self.count
    }

    /// The top left corner of every square, sorted by y and then x, lazily.
    pub fn corners(&self) -> impl Iterator<Item = Point> + '_ {
        listing::corners(&self.scene)
    }

    /// What the user should know about the count: that a curve leaves the board.
    pub fn notes(&self) -> Vec<Note> {
        let Some(board) = self.board() else {
            return Vec::new();
        };
        let mut outside = self
            .curves()
            .iter()
            .zip(1..)
            .filter(|(curve, _)| !board.covers(curve.bounds()));
        let Some((curve, number)) = outside.next() else {
            return Vec::new();
        };
        let others = match outside.count() {
            0 => Message::default(),
            1 => message!(", and so does 1 other"),
            more => message!(", and so do {more} others", more = grouped(more)),
        };
        let Point { x, y } = curve.start();
        let direction = curve.direction();
        let generation = curve.generation();
        vec![Note::warning(message!(
            "curve {number} ({x} {y} {direction} {generation}) leaves the board 0..={last}{others}; points outside do not count (`--board none` counts them)",
            number,
            x,
            y,
            direction,
            generation,
            others,
            last = board.max.x
        ))]
    }

    /// Other curves, counted by the same rule on the same board.
    pub(crate) fn recount(&self, curves: &[Curve]) -> Result<Self> {
        Self::new(
            curves,
            self.scene.rule,
            self.board().map(|board| board.max.x as u64),
        )
    }

    /// The squares that the first segments of these curves complete. `segments` tells how many, from a curve and its number.
    pub(crate) fn until(&self, segments: impl Fn(usize, Curve) -> u64) -> Result<Self> {
        let Scene { rule, board, .. } = *self.scene;
        let pieces = PiecesBySize::split_at(Curve::SMALL, self.curves(), segments);
        Self::of_pieces(self.curves(), pieces, rule, board, MAX_MEMORY, &Unwatched)
    }

    pub(crate) fn curves(&self) -> &[Curve] {
        &self.scene.curves
    }

    pub(crate) fn board(&self) -> Option<Bounds> {
        self.scene.board
    }

    /// Visits the counted share, above 0 and up to 1, of blocks of `2^level` squares a side. Blocks are named in their
    /// own units, and may reach outside `window`.
    pub(crate) fn fractions(
        &self,
        window: Bounds,
        level: u32,
        visit: &mut impl FnMut(Bounds, f64),
    ) {
        self.scene
            .fractions(&self.scene.root(), window, level, visit);
    }
}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Squares")
            .field("count", &self.count)
            .finish_non_exhaustive()
    }
}

impl Scene {
    fn count(&self, block: &Block) -> u128 {
        if block.small.is_empty() || block.is_under_full_node() {
            self.tally
                .get(&self.forest, block.place, block.entry, &block.nodes)
        } else if block.place.level == TILE {
            self.tile(block)
                .iter()
                .map(|row| u128::from(row.count_ones()))
                .sum()
        } else if block.small.len() > 256 {
            (0..4)
                .into_par_iter()
                .filter_map(|quarter| self.quarter(block, quarter))
                .map(|part| self.count(&part))
                .sum()
        } else {
            (0..4)
                .filter_map(|quarter| self.quarter(block, quarter))
                .map(|part| self.count(&part))
                .sum()
        }
    }

    fn fractions(
        &self,
        block: &Block,
        window: Bounds,
        level: u32,
        visit: &mut impl FnMut(Bounds, f64),
    ) {
        let place = block.place;
        let area = (1u128 << (2 * level)) as f64;
        let covered = place.in_blocks_of(level);
        if self.is_full(block) {
            visit(covered, 1.0);
        } else if place.level == level {
            Some(self.count(block))
                .filter(|&count| count > 0)
                .inspect(|&count| visit(covered, count as f64 / area));
        } else if place.level == TILE {
            let side = 1 << level;
            for (rows, y) in self.tile(block).chunks(side).zip(covered.min.y..) {
                for (shift, x) in (0..64).step_by(side).zip(covered.min.x..) {
                    let count: u32 = rows
                        .iter()
                        .map(|row| ((row >> shift) & ((1 << side) - 1)).count_ones())
                        .sum();
                    if count > 0 {
                        visit(Bounds::square(Point::new(x, y), 0), f64::from(count) / area);
                    }
                }
            }
        } else {
            let seen =
                (0..4).filter(|&quarter| place.quarter(quarter).in_blocks_of(level).meets(window));
            seen.filter_map(|quarter| self.quarter(block, quarter))
                .for_each(|part| self.fractions(&part, window, level, visit));
        }
    }
}

#[cfg(test)]
mod tests;
