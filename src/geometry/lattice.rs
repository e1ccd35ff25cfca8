//! Points, directions and boxes of the integer lattice, where x grows right and y grows down.

use crate::diagnostic::message;
use crate::error::{Error, Result, expected, require};
use crate::spelling::separated;
use std::{fmt, str::FromStr};

/// A lattice point. `x` grows right and `y` grows down. Written `X,Y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// Distance to the right of the origin.
    pub x: i64,
    /// Distance below the origin.
    pub y: i64,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    pub(crate) const fn plus(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }

    pub(crate) const fn minus(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }

    /// The nearest point of a lattice that is `2^level` times coarser.
    pub(crate) fn coarsened(self, level: u32) -> Self {
        let half = (1 << level) >> 1;
        Self::new((self.x + half) >> level, (self.y + half) >> level)
    }

    /// The same point, from a lattice that is `2^level` times coarser.
    pub(crate) fn refined(self, level: u32) -> Self {
        Self::new(self.x << level, self.y << level)
    }

    /// The edge that leaves it in `direction`: by its top left end, and whether it is horizontal.
    pub(crate) fn edge(self, direction: Direction) -> (Self, bool) {
        (
            self.min(self.plus(direction.step())),
            direction.is_horizontal(),
        )
    }

    /// Whether both coordinates are within `±2^bits`.
    pub(crate) fn within(self, bits: u32) -> bool {
        self.x.unsigned_abs().max(self.y.unsigned_abs()) <= 1 << bits
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // Ticks are written with a true minus sign, and may be copied.
        let [x, y] = separated(&text.replace('−', "-"), ',').ok_or_else(|| {
            expected(
                text,
                message!("a point"),
                message!("two integers, as in -3,4"),
            )
        })?;
        Ok(Self { x, y })
    }
}

/// The way a segment points. Written as its digit or its name, and displayed as its digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// 0, →
    #[default]
    Right,
    /// 1, ↑
    Up,
    /// 2, ←
    Left,
    /// 3, ↓
    Down,
}

impl Direction {
    /// The four directions, in the order of their digits.
    pub const ALL: [Self; 4] = [Self::Right, Self::Up, Self::Left, Self::Down];

    /// The direction whose digit is `quarters` more, modulo 4.
    pub(crate) const fn plus(self, quarters: u32) -> Self {
        Self::ALL[(self as usize + quarters as usize) % 4]
    }

    pub(crate) const fn step(self) -> Point {
        [
            Point::new(1, 0),
            Point::new(0, -1),
            Point::new(-1, 0),
            Point::new(0, 1),
        ][self as usize]
    }

    pub(crate) fn arrow(self) -> &'static str {
        ["→", "↑", "←", "↓"][self as usize]
    }

    pub(crate) const fn is_horizontal(self) -> bool {
        matches!(self, Self::Right | Self::Left)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}

impl FromStr for Direction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "0" | "right" => Ok(Self::Right),
            "1" | "up" => Ok(Self::Up),
            "2" | "left" => Ok(Self::Left),
            "3" | "down" => Ok(Self::Down),
            _ => Err(expected(
                text,
                message!("a direction"),
                message!("0..=3: 0 (right), 1 (up), 2 (left) or 3 (down)"),
            )),
        }
    }
}

/// A box of lattice points, both corners included. Written `X0,Y0,X1,Y1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Bounds {
    /// The smallest box that holds both.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        let left = Self::between(self.min, other.min);
        let top = Self::between(self.max, other.max);
        Self {
            min: left.min,
            max: top.max,
        }
    }

    pub(crate) const fn between(a: Point, b: Point) -> Self {
        let (x0, x1) = if a.x < b.x { (a.x, b.x) } else { (b.x, a.x) };
        let (y0, y1) = if a.y < b.y { (a.y, b.y) } else { (b.y, a.y) };
        Self {
            min: Point::new(x0, y0),
            max: Point::new(x1, y1),
        }
    }

    pub(crate) fn square(min: Point, side: i64) -> Self {
        Self {
            min,
            max: min.plus(Point::new(side, side)),
        }
    }

    pub(crate) const fn shifted(self, by: Point) -> Self {
        Self {
            min: self.min.plus(by),
            max: self.max.plus(by),
        }
    }

    pub(crate) fn grown(self, by: i64) -> Self {
        Self {
            min: self.min.minus(Point::new(by, by)),
            max: self.max.plus(Point::new(by, by)),
        }
    }

    /// Grown about its middle until its sides are equal.
    pub(crate) fn squared(self) -> Self {
        let side = self.width().max(self.height());
        Self::square(
            self.min.minus(Point::new(
                (side - self.width()) / 2,
                (side - self.height()) / 2,
            )),
            side,
        )
    }

    pub(crate) fn width(self) -> i64 {
        self.max.x - self.min.x
    }

    pub(crate) fn height(self) -> i64 {
        self.max.y - self.min.y
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let min = Self::between(self.min, other.min).max;
        let max = Self::between(self.max, other.max).min;
        self.meets(other).then_some(Self { min, max })
    }

    pub(crate) fn holds(self, point: Point) -> bool {
        self.meets(Self {
            min: point,
            max: point,
        })
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        self.holds(other.min) && self.holds(other.max)
    }

    /// Refuses a box that cannot be a figure's window.
    pub(crate) fn check_view(self) -> Result<()> {
        let Self { min, max } = self;
        require!(
            min.within(41) && max.within(41),
            "the view {min},{max} is past the limit of ±2^41",
            min,
            max
        );
        require!(
            min.x < max.x && min.y < max.y,
            "the view {min},{max} must be at least one unit wide and high; give the top left corner first",
            min,
            max
        );
        Ok(())
    }
}

impl FromStr for Bounds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let [x0, y0, x1, y1] = separated(text, ',').ok_or_else(|| {
            expected(
                text,
                message!("a view"),
                message!("four integers, as in -8,-8,8,8"),
            )
        })?;
        let bounds = Self {
            min: Point::new(x0, y0),
            max: Point::new(x1, y1),
        };
        bounds.check_view().map(|()| bounds)
    }
}
