//! The line that curves are drawn with.

use super::view::SOLID_BELOW;
use crate::diagnostic::message;
use crate::drawing::Pen;
use crate::options::keywords;
use crate::style::Settings;
use crate::style::look::eased;

/// Round joins show from this many pixels.
const ROUND_FROM: f64 = 6.0;

keywords! {
    /// How a curve turns its corners.
    pub enum Joins as (message!("a kind of join")) {
        /// Rounded, which shows that the curve never crosses itself.
        Round = "round",
        /// Through the lattice points.
        Sharp = "sharp",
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
    pub fn new(
        settings: &Settings,
        joins: Option<Joins>,
        cell: f64,
        unit: f64,
        gliding: bool,
    ) -> Self {
        let natural = (0.38 * cell)
            .min(unit * (1.6 + 2.6 * (cell / unit / 55.0).min(1.0)))
            .max(1.0);
        // Fine lines that are out of step with the pixels would beat against them. Closing the gaps hides that.
        let in_step = !gliding && (cell * 2.0).fract() == 0.0;
        let swelling = if in_step && cell >= SOLID_BELOW || settings.line_width.is_some() {
            0.0
        } else {
            1.0 - eased(cell, SOLID_BELOW, 5.0)
        };
        let width = settings
            .line_width
            .unwrap_or(if gliding { natural } else { natural.round() });
        let rounding = match joins {
            Some(Joins::Sharp) => 0.0,
            Some(Joins::Round) => 1.0,
            None if gliding => eased(cell, ROUND_FROM, 2.0 * ROUND_FROM),
            None => f64::from(cell >= ROUND_FROM),
        } * (0.42 - 0.25 * eased(cell / unit, 8.0, 50.0));
        Self {
            width: width + (cell - width) * swelling,
            rounding,
            swelling,
            gliding,
        }
    }

    pub fn pen(self) -> Pen {
        if self.rounding > 0.0 {
            Pen::Round(self.width)
        } else {
            Pen::Sharp(self.width)
        }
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
