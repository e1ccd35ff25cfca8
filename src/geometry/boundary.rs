//! The outline of a set of curves: the visited points that have a neighbour that is not.

use super::{Bounds, Curve, Direction, Piece, Point};
use rustc_hash::FxHashSet;

/// The outline of a coarse lattice lies within this many of its steps of the next finer one's.
const DRIFT: i64 = 2;
/// Enough for every tie but those of a far point and a straight outline, where any will do.
const MAX_FOLLOWED: usize = 256;

/// The points that curves visit in a window of a lattice that is `2^level` times coarser and passes through `anchor`.
pub struct Visited(FxHashSet<Point>);

impl Visited {
    pub fn new(curves: &[Curve], anchor: Point, level: u32, windows: &[Bounds]) -> Self {
        let mut visited = FxHashSet::default();
        let all = windows.iter().copied().reduce(Bounds::union);
        for curve in curves {
            // A curve that is too small for the lattice is one point.
            let Some(piece) = curve.piece().coarsened(anchor, level) else {
                let point = curve.start().minus(anchor).coarsened(level);
                visited.extend(all.filter(|all| all.holds(point)).map(|_| point));
                continue;
            };
            piece.descend(&mut |piece: Piece| {
                let seen = windows.iter().any(|window| window.meets(piece.bounds()));
                if seen && piece.generation == 0 {
                    visited.extend(piece.ends());
                }
                seen
            });
        }
        Self(visited)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.0.iter().copied()
    }

    /// The points of the outline in a window, which must lie a step inside those that were looked at.
    pub fn outline(&self, is_wanted: impl Fn(Point) -> bool) -> impl Iterator<Item = Point> {
        let is_exposed = |point: Point| {
            Direction::ALL
                .iter()
                .any(|side| !self.0.contains(&point.plus(side.step())))
        };
        self.points()
            .filter(move |&point| is_wanted(point) && is_exposed(point))
    }
}

/// The point of the outline that is nearest to `target`. The search goes from a coarse lattice to the true one, and
/// follows only the points that may yet turn out nearest.
pub fn nearest_on_outline(curves: &[Curve], target: Point) -> Point {
    let anchor = curves[0].start();
    let all = Curve::bounds_of(curves);
    let top = ((all.width().max(all.height()) / 16).max(1)).ilog2();
    let corners = [all.min, all.max].map(|corner| corner.minus(anchor).coarsened(top));
    let mut windows = vec![Bounds::between(corners[0], corners[1]).grown(DRIFT)];
    let mut nearest = anchor;
    for level in (0..=top).rev() {
        let around: Vec<Bounds> = windows.iter().map(|window| window.grown(1)).collect();
        let visited = Visited::new(curves, anchor, level, &around);
        let squared_distance = |point: Point| {
            let Point { x, y } = anchor.plus(point.refined(level)).minus(target);
            i128::from(x).pow(2) + i128::from(y).pow(2)
        };
        let mut found: Vec<Point> = visited
            .outline(|point| windows.iter().any(|window| window.holds(point)))
            .collect();
        found.sort_unstable_by_key(|&point| (squared_distance(point), point));
        let Some(&best) = found.first() else { break };
        nearest = anchor.plus(best.refined(level));
        let farthest = squared_distance(best).isqrt() + i128::from((2 * DRIFT) << level);
        let hopeful = found
            .into_iter()
            .take_while(|&point| squared_distance(point).isqrt() <= farthest);
        windows = hopeful
            .take(MAX_FOLLOWED)
            .map(|point| Bounds::square(point.refined(1), 0).grown(2 * DRIFT))
            .collect();
    }
    nearest
}
