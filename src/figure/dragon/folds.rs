//! Whether a figure's curves leave the lattice, and what cannot go with them.

use super::options::{DragonFigure, Rotation};
use crate::error::{Result, require};
use crate::geometry::{Curve, FoldedCurves, RIGHT_ANGLE};
use crate::style::{Animation, Part, Style};

/// Below a right angle a curve runs over itself, so every segment must be drawn.
const MAX_OVERLAPPING: u128 = 1 << 20;
/// The parts that name the lattice's coordinates, directions or squares.
const LATTICE_PARTS: [Part; 7] = [
    Part::Grid,
    Part::Ticks,
    Part::Digits,
    Part::Pairs,
    Part::Compass,
    Part::Axes,
    Part::Numbers,
];

impl DragonFigure {
    pub(super) fn fold_angle(&self) -> f64 {
        self.angle.unwrap_or(RIGHT_ANGLE)
    }

    pub(super) fn rotation(&self) -> Rotation {
        let has_lattice = self.fold_angle() == RIGHT_ANGLE;
        self.rotate.unwrap_or(if has_lattice {
            Rotation::Degrees(0.0)
        } else {
            Rotation::Ends
        })
    }

    /// Some curves as the options fold and turn them, or `None` if they stay on the lattice.
    pub(crate) fn folded(&self, curves: &[Curve], style: &Style) -> Result<Option<FoldedCurves>> {
        let is_upright =
            matches!(self.rotation(), Rotation::Degrees(degrees) if degrees % 360.0 == 0.0);
        if self.fold_angle() == RIGHT_ANGLE && is_upright && style.animate != Some(Animation::Fold)
        {
            return Ok(None);
        }
        let folded = FoldedCurves::new(curves, self.fold_angle())?;
        let tilt = match self.rotation() {
            Rotation::Degrees(degrees) => degrees % 360.0,
            Rotation::Ends => folded.level_tilt(),
        };
        require!(
            tilt.is_finite(),
            "--rotate must be a number of degrees, or ends"
        );
        Ok(Some(folded.turned(tilt)))
    }

    /// Refuses what curves off the lattice cannot show, and what is past their limits.
    pub(super) fn check_folds(&self, style: &Style) -> Result<()> {
        let angle = self.fold_angle();
        let is_on_lattice = angle == RIGHT_ANGLE && style.animate != Some(Animation::Fold);
        require!(
            is_on_lattice || !(self.tile || self.squares.is_some()),
            "squares and tiles need the lattice, so they conflict with `--animate fold` and an --angle other than 90"
        );
        for part in LATTICE_PARTS {
            require!(
                !style.shown.contains(&part),
                "the part {part} needs an upright lattice, so it conflicts with --angle, --rotate and `--animate fold`",
                part
            );
        }
        require!(
            self.zoom.is_none_or(|zoom| zoom <= FoldedCurves::MAX_ZOOM),
            "--zoom is past its limit of 1e12 for curves that are folded or turned"
        );
        if angle < RIGHT_ANGLE {
            require!(
                self.segments() <= MAX_OVERLAPPING,
                "below 90° the curve runs over itself, and is past the limit of 2^20 segments; use generation 20 or lower, or an --angle from 90"
            );
            require!(
                style.animate != Some(Animation::Loop),
                "`--animate loop` needs an --angle of 90 or more"
            );
        }
        Ok(())
    }
}
