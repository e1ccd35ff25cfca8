//! Where the lattice lies on the canvas, and how a curve is drawn at that scale.

use super::Joins;
use crate::drawing::Pen;
use crate::figure::look::eased;
use crate::figure::page::Page;
use crate::geometry::{Bounds, Point};
use kurbo::{Rect, Vec2};

/// Segments shorter than this many pixels are solid area.
pub const SOLID_BELOW: f64 = 2.0;
/// Round joins show from this many pixels.
const ROUND_FROM: f64 = 6.0;

/// Positions are taken from a lattice point nearby, in integers, so that floats never hold large coordinates.
#[derive(Clone, Copy)]
pub struct View {
    pub anchor: Point,
    /// Where the anchor lies.
    pub at: kurbo::Point,
    pub cell: f64,
    pub plot: Rect,
}

impl View {
    pub fn centred(bounds: Bounds, cell: f64, plot: Rect) -> Self {
        let anchor = bounds.min.plus(Point::new(bounds.width() / 2, bounds.height() / 2));
        let rest = Vec2::new((bounds.width() % 2) as f64, (bounds.height() % 2) as f64) * cell / 2.0;
        Self { anchor, at: plot.center() - rest, cell, plot }
    }

    /// Moved by under a pixel, so that lines of this width are crisp.
    pub fn aligned(self, width: f64) -> Self {
        let half = Vec2::new(width, width) / 2.0;
        let whole_cells = self.cell >= SOLID_BELOW && (self.cell * 2.0).fract() == 0.0;
        if whole_cells { Self { at: (self.at - half + Vec2::new(0.501, 0.501)).floor() + half, ..self } } else { self }
    }

    pub fn place(&self, point: Point) -> kurbo::Point {
        let offset = point.minus(self.anchor);
        self.at + Vec2::new(offset.x as f64, offset.y as f64) * self.cell
    }

    /// The lattice points inside `rect`. It is inside out if there are none.
    pub fn points_in(&self, rect: Rect) -> Bounds {
        let steps = |position: f64, at: f64| ((position - at) / self.cell).clamp(-1e15, 1e15);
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

/// The line that curves are drawn with.
#[derive(Clone, Copy)]
pub struct Nib {
    pub width: f64,
    /// The share of a segment that a corner takes.
    pub rounding: f64,
    /// How far the line has swollen towards solid area, from 0 to 1.
    pub swelling: f64,
    /// Whether the scale changes from frame to frame, so that nothing may jump.
    pub gliding: bool,
}

impl Nib {
    pub fn new(page: &Page, joins: Option<Joins>, cell: f64, unit: f64, gliding: bool) -> Self {
        let natural = (0.38 * cell).min(unit * (1.6 + 2.6 * (cell / unit / 55.0).min(1.0))).max(1.0);
        // Fine lines that are out of step with the pixels would beat against them. Closing the gaps hides that.
        let in_step = !gliding && (cell * 2.0).fract() == 0.0;
        let swelling = if in_step && cell >= SOLID_BELOW || page.line_width.is_some() {
            0.0
        } else {
            1.0 - eased(cell, SOLID_BELOW, 5.0)
        };
        let width = page.line_width.unwrap_or(if gliding { natural } else { natural.round() });
        let rounding = match joins {
            Some(Joins::Sharp) => 0.0,
            Some(Joins::Round) => 1.0,
            None if gliding => eased(cell, ROUND_FROM, 2.0 * ROUND_FROM),
            None => f64::from(cell >= ROUND_FROM),
        } * (0.42 - 0.25 * eased(cell / unit, 8.0, 50.0));
        Self { width: width + (cell - width) * swelling, rounding, swelling, gliding }
    }

    pub fn pen(self) -> Pen {
        if self.rounding > 0.0 { Pen::Round(self.width) } else { Pen::Sharp(self.width) }
    }

    /// The radius of a start dot.
    pub fn dot(self, unit: f64) -> f64 {
        (self.width * 1.35).min(self.width * 0.75 + 4.0 * unit).max(3.0 * unit)
    }

    /// The length of an arrow head.
    pub fn head(self, unit: f64) -> f64 {
        2.5 * self.dot(unit)
    }
}
