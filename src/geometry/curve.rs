//! A dragon curve.

use super::piece::{MAX_GENERATION, turns_before};
use super::{Bounds, Direction, Piece, Point};
use crate::diagnostic::message;
use crate::error::{Error, Result, expected, require};
use crate::spelling::grouped;
use std::str::FromStr;

/// A dragon curve: a start, a first direction and a generation. Written `X,Y,D,G`.
///
/// Generation 0 is one unit segment. The next appends a copy turned 90° clockwise about the end point. Nothing here
/// walks the curve except the iterators, which are lazy.
///
/// ```
/// use curvefig::{Curve, Direction, Point};
///
/// let curve = Curve::new(Point::new(0, 0), Direction::Right, 3)?;
/// let digits: String = curve.directions().map(|direction| direction.to_string()).collect();
/// assert_eq!(digits, "01212321");
/// assert_eq!(curve.end(), Point::new(-2, -2));
/// # Ok::<(), curvefig::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Curve {
    start: Point,
    direction: Direction,
    generation: u32,
}

impl Curve {
    pub(crate) const MAX_COUNT: usize = 1_000_000;
    pub(crate) const MAX_LARGE: usize = 1_000;
    /// The last generation that counts as small.
    pub(crate) const SMALL: u32 = 16;

    /// Fails above generation 62, and for a start outside ±2^40.
    pub fn new(start: Point, direction: Direction, generation: u32) -> Result<Self> {
        require!(
            generation <= MAX_GENERATION,
            "generation {generation} is past the limit; use 0..={limit}",
            generation,
            limit = MAX_GENERATION
        );
        require!(
            start.within(40),
            "the start {start} is past the limit of ±2^40 (1099511627776)",
            start
        );
        Ok(Self {
            start,
            direction,
            generation,
        })
    }

    /// The first vertex.
    pub fn start(self) -> Point {
        self.start
    }

    /// The direction of the first segment.
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// How many times the first segment has been doubled.
    pub fn generation(self) -> u32 {
        self.generation
    }

    /// The number of unit segments, `2^generation`.
    pub fn segment_count(self) -> u64 {
        1 << self.generation
    }

    /// The last vertex.
    pub fn end(self) -> Point {
        self.piece().tip()
    }

    /// The smallest box that holds every vertex.
    pub fn bounds(self) -> Bounds {
        self.piece().bounds()
    }

    /// The vertex reached after `n` segments, or `None` past the end. Costs one step a generation.
    pub fn point(self, n: u64) -> Option<Point> {
        let mut piece = self.piece();
        while piece.generation > 0 {
            let [early, late] = piece.halves();
            piece = if n < late.first { early } else { late };
        }
        piece
            .ends()
            .get(usize::try_from(n - piece.first).ok()?)
            .copied()
    }

    /// Every vertex in walking order, one more than there are segments.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        self.piece().points()
    }

    /// The direction of every segment in walking order.
    pub fn directions(self) -> impl Iterator<Item = Direction> + Clone {
        (0..self.segment_count()).map(move |segment| self.direction_of(segment))
    }

    /// This curve and its quarter-turned copies about the start, `count` in all. Four of them tile the plane.
    pub fn arms(self, count: u32) -> Result<Vec<Self>> {
        require!(
            (1..=4).contains(&count),
            "a curve cannot have {count} arms; use 1..=4",
            count
        );
        Ok((0..count)
            .map(|arm| Self {
                direction: self.direction.plus(arm),
                ..self
            })
            .collect())
    }

    /// The curve that runs back from this one's end to its start. Together they are the twindragon.
    #[must_use]
    pub fn twin(self) -> Self {
        Self {
            start: self.end(),
            direction: self.direction.plus(2),
            ..self
        }
    }

    /// The numbers of the vertices that lie at a point, in rising order.
    pub(crate) fn visits(self, point: Point) -> Vec<u64> {
        let mut numbers = Vec::new();
        self.piece().within(Bounds::square(point, 0), 0, |segment| {
            numbers.push(segment.first + u64::from(segment.ends()[1] == point));
        });
        numbers.dedup();
        numbers
    }

    /// The box around one or more curves.
    pub(crate) fn bounds_of(curves: &[Self]) -> Bounds {
        curves
            .iter()
            .map(|curve| curve.bounds())
            .reduce(Bounds::union)
            .expect("checked to have a curve")
    }

    pub(crate) fn direction_of(self, segment: u64) -> Direction {
        self.direction.plus(turns_before(segment))
    }

    /// The same curve, stopped at an earlier generation.
    pub(crate) fn until(self, generation: u32) -> Self {
        Self {
            generation: generation.min(self.generation),
            ..self
        }
    }

    /// The curve with the same segments as a piece.
    pub(crate) fn of_piece(piece: Piece) -> Self {
        Self {
            start: piece.origin,
            direction: piece.direction,
            generation: piece.generation,
        }
    }

    pub(crate) fn piece(self) -> Piece {
        Piece::new(self.start, self.direction, self.generation)
    }
}

impl FromStr for Curve {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrong = || {
            expected(
                text,
                message!("a curve"),
                message!("X,Y,D,G: start, direction and generation, as in -3,4,0,5"),
            )
        };
        let [x, y, direction, generation] = text.split(',').map(str::trim).collect::<Vec<_>>()[..]
        else {
            return Err(wrong());
        };
        let (Ok(x), Ok(y), Ok(generation)) = (x.parse(), y.parse(), generation.parse()) else {
            return Err(wrong());
        };
        Self::new(Point::new(x, y), direction.parse()?, generation)
    }
}

/// Refuses more curves than can be drawn or counted together.
pub fn check_scene(curves: &[Curve]) -> Result<()> {
    require!(
        curves.len() <= Curve::MAX_COUNT,
        "there are more curves than the limit of {most}",
        most = grouped(Curve::MAX_COUNT)
    );
    require!(
        curves
            .iter()
            .filter(|curve| curve.generation > Curve::SMALL)
            .count()
            <= Curve::MAX_LARGE,
        "there are more curves above generation {small} than the limit of {limit}",
        small = Curve::SMALL,
        limit = grouped(Curve::MAX_LARGE)
    );
    Ok(())
}
