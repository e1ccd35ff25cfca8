//! The one descent: a dragon curve is two curves of the generation before, the second walked backwards.

use super::{Bounds, Descent, Direction, Point};

pub const MAX_GENERATION: u32 = 62;

/// The end point and bounding box of each generation in each direction, from the origin.
static EXTENTS: [[(Point, Bounds); 4]; MAX_GENERATION as usize + 1] = {
    let origin = Point::new(0, 0);
    let mut table = [[(origin, Bounds::between(origin, origin)); 4]; MAX_GENERATION as usize + 1];
    let mut entry = 0;
    while entry < table.len() * 4 {
        let generation = entry / 4;
        let direction = entry % 4;
        table[generation][direction] = if generation == 0 {
            let end = Direction::ALL[direction].step();
            (end, Bounds::between(origin, end))
        } else {
            let (pivot, old) = table[generation - 1][direction];
            let (back, copy) = table[generation - 1][(direction + 3) % 4];
            let end = pivot.minus(back);
            (end, old.union(copy.shifted(end)))
        };
        entry += 1;
    }
    table
};

/// `2^generation` consecutive segments of a curve. As a set they are the curve from `origin` in `direction`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    pub origin: Point,
    pub direction: Direction,
    pub generation: u32,
    /// The number, within the whole curve, of the segment that is walked first.
    pub first: u64,
    /// Whether the walk ends at `origin` instead of starting there.
    pub backwards: bool,
}

impl Piece {
    pub fn new(origin: Point, direction: Direction, generation: u32) -> Self {
        Self {
            origin,
            direction,
            generation,
            first: 0,
            backwards: false,
        }
    }

    pub fn len(self) -> u64 {
        1 << self.generation
    }

    pub fn bounds(self) -> Bounds {
        EXTENTS[self.generation as usize][self.direction as usize]
            .1
            .shifted(self.origin)
    }

    /// The end that is not `origin`.
    pub fn tip(self) -> Point {
        EXTENTS[self.generation as usize][self.direction as usize]
            .0
            .plus(self.origin)
    }

    /// Where the walk enters the piece, and where it leaves.
    pub fn ends(self) -> [Point; 2] {
        if self.backwards {
            [self.tip(), self.origin]
        } else {
            [self.origin, self.tip()]
        }
    }

    /// The two halves, in walking order.
    pub fn halves(self) -> [Self; 2] {
        let generation = self.generation - 1;
        let near = (self.origin, self.direction);
        let far = (self.tip(), self.direction.plus(3));
        let (early, late) = if self.backwards {
            (far, near)
        } else {
            (near, far)
        };
        let half = |(origin, direction), first, backwards| Self {
            origin,
            direction,
            generation,
            first,
            backwards,
        };
        [
            half(early, self.first, false),
            half(late, self.first + (1 << generation), true),
        ]
    }

    /// [`Descent::descend`] on the lattice.
    pub fn descend(self, open: &mut impl FnMut(Self) -> bool) {
        RightAngles.descend(self, open);
    }

    /// [`Descent::within`] on the lattice.
    pub fn within(self, window: Bounds, generation: u32, visit: impl FnMut(Self)) {
        RightAngles.within(self, window, generation, visit);
    }

    /// Every `4^level`-th vertex, as a piece on the lattice of pitch `2^level` through `anchor`.
    /// `None` if the piece is shorter than one such segment.
    pub fn coarsened(self, anchor: Point, level: u32) -> Option<Self> {
        let generation = self.generation.checked_sub(2 * level)?;
        Some(Self::new(
            self.origin.minus(anchor).coarsened(level),
            self.direction.plus(level),
            generation,
        ))
    }

    /// The start and direction of each segment, from `origin` to the tip.
    pub fn segments(self) -> impl Iterator<Item = (Point, Direction)> + Clone {
        (0..self.len()).scan(self.origin, move |point, number| {
            let direction = self.direction.plus(turns_before(number));
            Some((
                std::mem::replace(point, point.plus(direction.step())),
                direction,
            ))
        })
    }

    /// The vertices from `origin` to the tip.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        self.segments().map(|(point, _)| point).chain([self.tip()])
    }
}

/// The descent through curves on the lattice. Its windows are of lattice points.
pub struct RightAngles;

impl Descent for RightAngles {
    type Piece = Piece;

    fn halves(&self, piece: Piece) -> [Piece; 2] {
        piece.halves()
    }

    fn bounds(&self, piece: Piece) -> Bounds {
        piece.bounds()
    }

    fn first(&self, piece: Piece) -> u64 {
        piece.first
    }

    fn generation(&self, piece: Piece) -> u32 {
        piece.generation
    }
}

/// How many folds part a segment's direction from the first one's. On the lattice each is a quarter turn.
pub fn turns_before(segment: u64) -> u32 {
    (segment ^ (segment >> 1)).count_ones()
}
