//! Where the lattice lies on the canvas.

use crate::geometry::{Bounds, Point};
use crate::style::look::eased;
use kurbo::{Rect, Vec2};

/// Segments shorter than this many pixels are solid area.
pub const SOLID_BELOW: f64 = 2.0;
/// Far past any curve, and far from overflow.
const FARTHEST: f64 = 1e15;

/// Positions are taken from a lattice point nearby, in integers, so that floats never hold large coordinates.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub anchor: Point,
    /// Where the anchor lies.
    pub at: kurbo::Point,
    pub cell: f64,
    pub plot: Rect,
}

/// A part of the plane to show: a lattice point near it, and its box relative to that point.
#[derive(Clone, Copy, Debug)]
pub struct ViewBox {
    pub anchor: Point,
    pub rect: Rect,
}

impl From<Bounds> for ViewBox {
    fn from(bounds: Bounds) -> Self {
        let half = Point::new(bounds.width() / 2, bounds.height() / 2);
        let size = (bounds.width() as f64, bounds.height() as f64);
        Self {
            anchor: bounds.min.plus(half),
            rect: Rect::from_origin_size((-half.x as f64, -half.y as f64), size),
        }
    }
}

/// A box among the pieces of folded curves, whose origin is then the anchor.
impl From<Rect> for ViewBox {
    fn from(rect: Rect) -> Self {
        Self {
            anchor: Point::default(),
            rect,
        }
    }
}

impl ViewBox {
    pub fn at(anchor: Point) -> Self {
        Self {
            anchor,
            rect: Rect::ZERO,
        }
    }

    pub fn grown(self, by: f64) -> Self {
        Self {
            rect: self.rect.inflate(by, by),
            ..self
        }
    }
}

impl View {
    pub fn centred(ViewBox { anchor, rect }: ViewBox, cell: f64, plot: Rect) -> Self {
        Self {
            anchor,
            at: plot.center() - rect.center().to_vec2() * cell,
            cell,
            plot,
        }
    }

    /// Moved by under a pixel, so that lines of this width are crisp.
    pub fn aligned(self, width: f64) -> Self {
        let half = Vec2::new(width, width) / 2.0;
        let whole_cells = self.cell >= SOLID_BELOW && (self.cell * 2.0).fract() == 0.0;
        if whole_cells {
            Self {
                at: (self.at - half + Vec2::new(0.501, 0.501)).floor() + half,
                ..self
            }
        } else {
            self
        }
    }

    pub fn place(&self, point: Point) -> kurbo::Point {
        let offset = point.minus(self.anchor);
        self.at + Vec2::new(offset.x as f64, offset.y as f64) * self.cell
    }

    pub fn rect(&self, Bounds { min, max }: Bounds) -> Rect {
        Rect::from_points(self.place(min), self.place(max))
    }

    pub fn nearest(&self, position: kurbo::Point) -> Point {
        let steps = ((position - self.at) / self.cell).round();
        self.anchor.plus(Point::new(
            steps.x.clamp(-FARTHEST, FARTHEST) as i64,
            steps.y.clamp(-FARTHEST, FARTHEST) as i64,
        ))
    }

    /// Part of the way to another view. The scale grows evenly, while that one's anchor drifts to its place.
    pub fn diving(self, to: Self, time: f64) -> Self {
        let progress = (time + 2.0 * eased(time, 0.0, 1.0)) / 3.0;
        let doublings = (to.cell / self.cell).log2().abs();
        let at = self
            .place(to.anchor)
            .lerp(to.at, eased(progress, 0.0, (5.0 / doublings).min(1.0)));
        Self {
            at,
            cell: self.cell * (to.cell / self.cell).powf(progress),
            ..to
        }
    }

    /// The lattice points inside `rect`. It is inside out if there are none.
    pub fn points_in(&self, rect: Rect) -> Bounds {
        let steps =
            |position: f64, at: f64| ((position - at) / self.cell).clamp(-FARTHEST, FARTHEST);
        let min = Point::new(
            (steps(rect.x0, self.at.x) - 1e-6).ceil() as i64,
            (steps(rect.y0, self.at.y) - 1e-6).ceil() as i64,
        );
        let max = Point::new(
            (steps(rect.x1, self.at.x) + 1e-6).floor() as i64,
            (steps(rect.y1, self.at.y) + 1e-6).floor() as i64,
        );
        Bounds { min, max }.shifted(self.anchor)
    }

    /// The points whose marks, of this reach, can show in `rect`.
    pub fn points_near(&self, rect: Rect, reach: f64) -> Bounds {
        self.points_in(rect.inflate(reach + self.cell / 2.0, reach + self.cell / 2.0))
    }

    /// How many times the lattice can be halved before its pitch passes `pitch`.
    pub fn level_for(&self, pitch: f64) -> u32 {
        ((pitch / self.cell) as u64).max(1).ilog2().min(42)
    }
}
