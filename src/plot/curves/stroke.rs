//! The line that curves are drawn with.

use super::view::SOLID_BELOW;
use crate::diagnostic::message;
use crate::drawing::{Pen, Route};
use crate::geometry::{FoldedCurves, RIGHT_ANGLE};
use crate::options::keywords;
use crate::style::Settings;
use crate::style::look::eased;
use std::f64::consts::SQRT_2;

/// Round joins show from this many pixels.
const ROUND_FROM: f64 = 6.0;
/// The least width of a straight strip, in pixels at the usual size.
const OPEN_PEN: f64 = 1.9;

keywords! {
    /// How a curve turns its corners.
    pub enum Joins as (message!("a kind of join")) {
        /// Rounded, which shows that the curve never crosses itself.
        Round = "round",
        /// Through the lattice points.
        Sharp = "sharp",
        /// An arc from the middle of one segment to the middle of the next, so that a thick line does not touch itself.
        Smooth = "smooth",
    }
}

#[derive(Clone, Copy)]
pub struct Stroke {
    pub width: f64,
    /// The fraction of a segment that a corner takes.
    pub rounding: f64,
    /// How far the line has swollen towards solid area, from 0 to 1.
    pub swelling: f64,
    /// Whether the scale changes from frame to frame, so that nothing may jump.
    pub gliding: bool,
}

impl Stroke {
    /// The line of curves on the lattice.
    pub fn new(
        settings: &Settings,
        joins: Option<Joins>,
        cell: f64,
        unit: f64,
        gliding: bool,
    ) -> Self {
        let line = Self::line(settings, joins, cell, unit, gliding);
        // Fine lines that are out of step with the pixels would beat against them. Closing the gaps hides that.
        let in_step = !gliding && (cell * 2.0).fract() == 0.0 && cell >= SOLID_BELOW;
        if in_step || settings.line_width.is_some() {
            return line;
        }
        line.swollen(cell, 1.0)
    }

    /// The line of curves that are folded or turned. It is never in step with the pixels.
    pub fn folded(
        settings: &Settings,
        joins: Option<Joins>,
        cell: f64,
        unit: f64,
        curves: &FoldedCurves,
    ) -> Self {
        let mut line = Self::line(settings, joins, cell, unit, true);
        if settings.line_width.is_some() {
            return line;
        }
        // Only folds near a right angle make a pattern that could beat. Open ones keep their gaps.
        line.width = line.width.min(cell / 2.0);
        line = line.swollen(
            cell,
            1.0 - eased((curves.angle() - RIGHT_ANGLE).abs(), 0.0, 3.0),
        );
        // An open curve has no area, so the nearer its dimension is to 1, the more pen it needs to be seen.
        let dimension = 2f64.log(curves.growth().max(SQRT_2));
        line.width = line.width.max(OPEN_PEN * unit.sqrt() * (2.0 - dimension));
        line
    }

    fn line(
        settings: &Settings,
        joins: Option<Joins>,
        cell: f64,
        unit: f64,
        gliding: bool,
    ) -> Self {
        let round = 0.42 - 0.25 * eased(cell / unit, 8.0, 50.0);
        let rounding = match joins {
            Some(Joins::Sharp) => 0.0,
            Some(Joins::Round) => round,
            Some(Joins::Smooth) => Route::SMOOTH,
            None if gliding => round * eased(cell, ROUND_FROM, 2.0 * ROUND_FROM),
            None => round * f64::from(cell >= ROUND_FROM),
        };
        let mut natural = (0.38 * cell)
            .min(unit * (1.6 + 2.6 * (cell / unit / 55.0).min(1.0)))
            .max(1.0);
        if joins != Some(Joins::Sharp) {
            // Two round corners at one vertex pass 0.7 of their rounding apart. A wider line would fuse them.
            natural = natural.min((0.5 * round * cell).max(2.0));
        }
        Self {
            width: settings
                .line_width
                .unwrap_or(if gliding { natural } else { natural.round() }),
            rounding,
            swelling: 0.0,
            gliding,
        }
    }

    /// As cells get small, the line widens by this fraction of the way to solid area.
    fn swollen(self, cell: f64, fraction: f64) -> Self {
        let swelling = fraction * (1.0 - eased(cell, SOLID_BELOW, 5.0));
        Self {
            width: self.width + (cell - self.width) * swelling,
            swelling,
            ..self
        }
    }

    pub fn pen(self) -> Pen {
        if self.rounding > 0.0 {
            Pen::Round(self.width)
        } else {
            Pen::Sharp(self.width)
        }
    }

    /// How far the paint lies from a vertex at most, where folds have this angle and lie in any direction.
    pub fn reach(self, angle: f64) -> f64 {
        /// Both backends cut off a mitre that is longer than this many half widths.
        const MITRE_LIMIT: f64 = 4.0;
        if self.rounding > 0.0 {
            return self.width / 2.0;
        }
        let mitre = 1.0 / (angle / 2.0).to_radians().sin();
        mitre.clamp(SQRT_2, MITRE_LIMIT) * self.width / 2.0
    }

    /// The radius of a start dot.
    pub fn dot(self, unit: f64) -> f64 {
        (self.width * 1.35)
            .min(self.width * 0.75 + 4.0 * unit)
            .max(3.0 * unit)
    }

    /// The length of an arrow head.
    pub fn head(self, unit: f64) -> f64 {
        2.5 * self.dot(unit)
    }
}
