//! Dragon curves whose folds are opened to any angle.
//!
//! Such a curve is still two curves of the generation before, the second walked backwards. So the descent is that of
//! the lattice, in floats, with a table of the end and the box of each generation in each heading.

use super::{Curve, turns_before};
use crate::error::{Result, require};
use kurbo::{Affine, Point, Rect, Vec2};
use std::{fmt, sync::Arc};

pub const RIGHT_ANGLE: f64 = 90.0;

/// A heading is a number: 4 for each fold, plus the digit of a direction.
const FOLD: usize = 4;
/// The bit of a heading that reverses it.
const REVERSED: usize = 2;

/// Dragon curves with every fold opened to one angle. At 90° they are the curves of the lattice.
///
/// Segment `i` is turned by `(180 − angle) × popcount(i ^ (i >> 1))` degrees from the first, the way that direction
/// digits count. Each curve keeps its start, except that a [twin](Curve::twin) stays joined to the curve before it.
/// Coordinates are `[x, y]` with `y` growing down, to nine decimals.
///
/// ```
/// use curvefig::{Curve, Direction, FoldedCurves, Point};
///
/// let curve = Curve::new(Point::new(0, 0), Direction::Right, 1)?;
/// let folded = FoldedCurves::new(&[curve], 120.0)?;
/// assert_eq!(folded.end(), [1.5, -0.866025404]);
/// # Ok::<(), curvefig::Error>(())
/// ```
#[derive(Clone)]
pub struct FoldedCurves {
    curves: Arc<[Curve]>,
    angle: f64,
    /// In degrees, anticlockwise about the first start.
    tilt: f64,
    /// Pieces are placed relative to this point of the turned plane, so that floats are exact enough near it.
    centre: Vec2,
    starts: Arc<[Point]>,
    /// The way to the end, and the box, of a piece from the origin. A row of `headings` for each generation.
    extents: Arc<[(Vec2, Rect)]>,
    headings: usize,
}

/// `2^generation` consecutive segments of a folded curve. As a set they are the curve from `origin` in `heading`.
#[derive(Clone, Copy)]
pub struct FoldedPiece {
    pub origin: Point,
    pub heading: usize,
    pub generation: u32,
    /// The number, within the whole curve, of the segment that is walked first.
    pub first: u64,
    /// Whether the walk ends at `origin` instead of starting there.
    backwards: bool,
}

impl FoldedCurves {
    /// Floats keep the pieces together down to this magnification of the whole.
    pub(crate) const MAX_ZOOM: f64 = 1e12;

    /// Fails without a curve, and unless the angle is above 0 and at most 180 degrees.
    pub fn new(curves: &[Curve], angle: f64) -> Result<Self> {
        require!(!curves.is_empty(), "there is no curve to draw");
        require!(
            angle > 0.0 && angle <= 180.0,
            "--angle must be above 0 and at most 180 degrees"
        );
        Ok(Self::build(curves.into(), angle, 0.0, Vec2::ZERO))
    }

    /// Every vertex of each curve, in walking order. Lazy.
    pub fn points(&self) -> impl Iterator<Item = [f64; 2]> + '_ {
        self.curves
            .iter()
            .enumerate()
            .flat_map(move |(number, curve)| {
                let vertices = 0..=curve.segment_count();
                vertices.map(move |vertex| self.coordinates(self.vertex(number, vertex)))
            })
    }

    /// The last vertex of the first curve.
    pub fn end(&self) -> [f64; 2] {
        self.coordinates(self.tip(self.whole(0)))
    }

    /// The smallest box that holds every vertex: left, top, right and bottom.
    pub fn bounds(&self) -> [f64; 4] {
        let all = self.rect();
        let [x0, y0] = self.coordinates(Point::new(all.x0, all.y0));
        let [x1, y1] = self.coordinates(Point::new(all.x1, all.y1));
        [x0, y0, x1, y1]
    }

    fn build(curves: Arc<[Curve]>, angle: f64, tilt: f64, centre: Vec2) -> Self {
        let last = curves.iter().map(|curve| curve.generation()).max();
        let generations = last.unwrap_or(0) as usize + 1;
        let mut folded = Self {
            extents: extents(generations, angle, tilt).into(),
            headings: FOLD * generations,
            starts: Arc::default(),
            curves,
            angle,
            tilt,
            centre,
        };
        folded.starts = folded.place_starts().into();
        folded
    }

    fn place_starts(&self) -> Vec<Point> {
        let mut starts: Vec<Point> = Vec::with_capacity(self.curves.len());
        for (number, curve) in self.curves.iter().enumerate() {
            let before = number.checked_sub(1).map(|before| self.curves[before]);
            starts.push(match before {
                Some(before) if before.twin() == *curve => {
                    starts[number - 1]
                        + self.chord(before.generation(), before.direction() as usize)
                }
                _ => self.place_lattice_point(curve.start()),
            });
        }
        starts
    }

    /// The same curves, turned anticlockwise by `tilt` degrees in all.
    pub(crate) fn turned(&self, tilt: f64) -> Self {
        self.refolded(self.angle, tilt)
    }

    /// The same curves with other folds, turned anticlockwise by `tilt` degrees in all.
    pub(crate) fn refolded(&self, angle: f64, tilt: f64) -> Self {
        Self::build(self.curves.clone(), angle, tilt, self.centre)
    }

    /// The same picture, with `centre` as the origin of its pieces.
    pub(crate) fn seen_from(&self, centre: Point) -> Self {
        let mut moved = self.clone();
        moved.centre += centre.to_vec2();
        moved.starts = moved.place_starts().into();
        moved
    }

    /// Other curves with the same first start, which are folded and turned as these are.
    pub(crate) fn with_curves(&self, curves: Arc<[Curve]>) -> Self {
        Self::build(curves, self.angle, self.tilt, self.centre)
    }

    pub(crate) fn curves(&self) -> &Arc<[Curve]> {
        &self.curves
    }

    pub(crate) fn angle(&self) -> f64 {
        self.angle
    }

    pub(crate) fn tilt(&self) -> f64 {
        self.tilt
    }

    pub(crate) fn centre(&self) -> Vec2 {
        self.centre
    }

    /// The factor by which each generation takes the ends further apart: √2 at 90°, and 2 at 180°.
    pub(crate) fn growth(&self) -> f64 {
        2.0 * (self.angle / 2.0).to_radians().sin()
    }

    /// The tilt that puts the first curve's end level with its start, and to the right of it.
    pub(crate) fn level_tilt(&self) -> f64 {
        let curve = self.curves[0];
        let turned = f64::from(curve.generation()) * (180.0 - self.angle) / 2.0;
        -(RIGHT_ANGLE * f64::from(curve.direction() as u8) + turned)
    }

    /// Turns the plane as the curves are turned.
    pub(crate) fn rotation(&self) -> Affine {
        let Vec2 { x, y } = unit_step(self.tilt);
        Affine::new([x, y, -y, x, 0.0, 0.0])
    }

    /// Where a position of the plane lies among the pieces.
    pub(crate) fn place(&self, position: Point) -> Point {
        self.rotation() * (position - self.first_start()) - self.centre
    }

    /// The same for a lattice point, whose distance from the first start is exact.
    pub(crate) fn place_lattice_point(&self, point: super::Point) -> Point {
        let offset = point.minus(self.curves[0].start());
        self.rotation() * Point::new(offset.x as f64, offset.y as f64) - self.centre
    }

    /// The position in the plane of a point among the pieces. It undoes [`place`](Self::place).
    pub(crate) fn position(&self, point: Point) -> Point {
        self.rotation().inverse() * (point + self.centre) + self.first_start()
    }

    /// The [`position`](Self::position) as it is printed.
    pub(crate) fn coordinates(&self, point: Point) -> [f64; 2] {
        let Point { x, y } = self.position(point);
        [decimal(x, 9), decimal(y, 9)]
    }

    fn first_start(&self) -> Vec2 {
        let start = self.curves[0].start();
        Vec2::new(start.x as f64, start.y as f64)
    }

    /// The box around all the curves, among the pieces.
    pub(crate) fn rect(&self) -> Rect {
        let each = (0..self.curves.len()).map(|curve| self.rect_of(self.whole(curve)));
        each.reduce(|all, next| all.union(next))
            .expect("checked to have a curve")
    }

    pub(crate) fn whole(&self, curve: usize) -> FoldedPiece {
        FoldedPiece {
            origin: self.starts[curve],
            heading: self.heading(curve, 0),
            generation: self.curves[curve].generation(),
            first: 0,
            backwards: false,
        }
    }

    pub(crate) fn heading(&self, curve: usize, segment: u64) -> usize {
        self.curves[curve].direction() as usize + FOLD * turns_before(segment) as usize
    }

    /// How many headings there are.
    pub(crate) fn headings(&self) -> usize {
        self.headings
    }

    /// The way from a piece's origin to its tip. In generation 0 it is one step in that heading.
    #[inline]
    pub(crate) fn chord(&self, generation: u32, heading: usize) -> Vec2 {
        self.extents[generation as usize * self.headings + heading].0
    }

    /// The longer side of a box around a piece of this generation.
    pub(crate) fn size(&self, generation: u32) -> f64 {
        let (_, rect) = self.extents[generation as usize * self.headings];
        rect.size().max_side()
    }

    /// The generation of the longest curve.
    pub(crate) fn generation(&self) -> u32 {
        (self.headings / FOLD - 1) as u32
    }

    /// The latest generation whose pieces are no larger than `size`, or else 0.
    pub(crate) fn generation_within(&self, size: f64) -> u32 {
        let later = 1..=self.generation();
        later
            .take_while(|&generation| self.size(generation) <= size)
            .count() as u32
    }

    #[inline]
    pub(crate) fn rect_of(&self, piece: FoldedPiece) -> Rect {
        let (_, rect) = self.extents[piece.generation as usize * self.headings + piece.heading];
        rect + piece.origin.to_vec2()
    }

    /// The end that is not the origin.
    #[inline]
    fn tip(&self, piece: FoldedPiece) -> Point {
        piece.origin + self.chord(piece.generation, piece.heading)
    }

    /// Where the walk enters the piece, and where it leaves.
    pub(crate) fn ends(&self, piece: FoldedPiece) -> [Point; 2] {
        if piece.backwards {
            [self.tip(piece), piece.origin]
        } else {
            [piece.origin, self.tip(piece)]
        }
    }

    /// The two halves, in walking order.
    #[inline]
    pub(crate) fn halves(&self, piece: FoldedPiece) -> [FoldedPiece; 2] {
        let generation = piece.generation - 1;
        let mut early = FoldedPiece {
            generation,
            ..piece
        };
        let mut late = FoldedPiece {
            origin: self.tip(piece),
            heading: (piece.heading + FOLD) ^ REVERSED,
            ..early
        };
        if piece.backwards {
            std::mem::swap(&mut early, &mut late);
        }
        early.backwards = false;
        late.backwards = true;
        late.first += 1 << generation;
        [early, late]
    }

    /// The vertex that a curve reaches after `number` segments.
    pub(crate) fn vertex(&self, curve: usize, number: u64) -> Point {
        let mut piece = self.whole(curve);
        while piece.generation > 0 {
            let [early, late] = self.halves(piece);
            piece = if number < late.first { early } else { late };
        }
        self.ends(piece)[usize::from(number > piece.first)]
    }

    /// The vertices between the pieces of generation `fine` that make up a piece, from its origin at zero.
    pub(crate) fn skeleton(&self, generation: u32, heading: usize, fine: u32) -> Vec<Point> {
        let fine = fine.min(generation);
        let mut points = vec![Point::ZERO];
        for number in 0..1 << (generation - fine) {
            let turned = heading + FOLD * turns_before(number) as usize;
            points.push(points[number as usize] + self.chord(fine, turned));
        }
        points
    }

    /// The curve and the number of a vertex that is nearest to a point among the pieces, give or take `slack`.
    pub(crate) fn nearest(&self, to: Point, slack: f64) -> (usize, u64) {
        // Seen from far away, countless vertices are all but equally near.
        const NEARER: f64 = 1.0 - 1e-6;
        let mut least = f64::INFINITY;
        let mut found = (0, 0);
        for curve in 0..self.curves.len() {
            let mut stack = vec![self.whole(curve)];
            while let Some(piece) = stack.pop() {
                if self.distance(piece, to) >= least * NEARER - slack {
                    continue;
                }
                let numbers = [piece.first, piece.first + (1 << piece.generation)];
                for (end, number) in self.ends(piece).into_iter().zip(numbers) {
                    if end.distance(to) < least {
                        least = end.distance(to);
                        found = (curve, number);
                    }
                }
                if piece.generation > 0 {
                    let mut halves = self.halves(piece);
                    halves.sort_by(|&a, &b| self.distance(b, to).total_cmp(&self.distance(a, to)));
                    stack.extend(halves);
                }
            }
        }
        found
    }

    /// How far a point is from a piece's box.
    fn distance(&self, piece: FoldedPiece, to: Point) -> f64 {
        let Rect { x0, y0, x1, y1 } = self.rect_of(piece);
        to.distance(Point::new(to.x.max(x0).min(x1), to.y.max(y0).min(y1)))
    }
}

impl fmt::Debug for FoldedCurves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("FoldedCurves")
            .field("curves", &self.curves)
            .field("angle", &self.angle)
            .finish_non_exhaustive()
    }
}

/// The chord and the box of each generation in each heading. A piece of a late generation has had few folds before
/// it, so the end of its row is never read.
fn extents(generations: usize, angle: f64, tilt: f64) -> Vec<(Vec2, Rect)> {
    let headings = FOLD * generations;
    let mut table = vec![(Vec2::ZERO, Rect::ZERO); generations * headings];
    for (folds, quarters) in table[..headings].chunks_mut(FOLD).enumerate() {
        let mut step = unit_step(tilt + (180.0 - angle) * folds as f64);
        for entry in quarters {
            *entry = (step, Rect::from_points(Point::ZERO, step.to_point()));
            step = -step.turn_90();
        }
    }
    for generation in 1..generations {
        let before = (generation - 1) * headings;
        for heading in 0..headings - FOLD * generation {
            let (pivot, old) = table[before + heading];
            let (back, copy) = table[before + ((heading + FOLD) ^ REVERSED)];
            let end = pivot - back;
            table[before + headings + heading] = (end, old.union(copy + end));
        }
    }
    table
}

/// A step of length 1, turned anticlockwise from the right by so many degrees. It is exact at quarter turns.
pub fn unit_step(degrees: f64) -> Vec2 {
    let quarters = (degrees / RIGHT_ANGLE).round();
    let mut step = Vec2::from_angle((RIGHT_ANGLE * quarters - degrees).to_radians());
    for _ in 0..quarters.rem_euclid(4.0) as u32 {
        step = -step.turn_90();
    }
    step
}

/// A number rounded to so many decimals, unless a float has fewer. It is never −0.
pub fn decimal(number: f64, decimals: i32) -> f64 {
    const EXACT_BELOW: f64 = 1e15;
    let scale = 10f64.powi(decimals);
    if (number * scale).abs() >= EXACT_BELOW {
        return number;
    }
    (number * scale).round() / scale + 0.0
}
