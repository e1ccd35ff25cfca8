//! How curves look at a scale: the one place that decides their rendering and their parts.

use super::stroke::Stroke;
use super::view::SOLID_BELOW;
use super::{CurvePlot, Joins};
use crate::plot::{Constraints, Parts};
use crate::style::{Part, look};

/// From this many layout units to a cell, the lattice and the marks on it are legible.
pub const ROOMY: f64 = 11.0;
/// Segments in view are counted up to here, which is past every threshold.
pub const MAX_COUNTED: u64 = 1 << 18;
/// Up to this many segments, each gets a path of its own.
const FEW: u64 = 4200;
const MAX_WITH_ENDS: usize = 64;
/// The radius of the dot on a visited point, at most, and of the one that stands for a tiny curve.
pub const POINT: f64 = 2.8;
pub const SPECK: f64 = 1.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Rendering {
    Paths,
    SharpStrokes,
    RoundStrokes,
    Solid,
}

#[derive(Clone, Copy)]
pub struct Appearance {
    pub rendering: Rendering,
    pub stroke: Stroke,
    /// Which of the ends, the points, the digits and the numbers are drawn.
    pub parts: Parts,
    /// Whether curves that share an edge lie side by side.
    pub has_lanes: bool,
    pub segments: u64,
    /// How far the curves' paint reaches past their points.
    spread: f64,
}

impl Appearance {
    /// How far any mark reaches past the curves' points.
    pub fn reach(&self, unit: f64) -> f64 {
        let marks = [
            (Part::Ends, self.stroke.head(unit) / 2.0),
            (Part::Points, POINT * unit),
        ];
        marks
            .into_iter()
            .filter(|&(part, _)| self.parts.has(part))
            .fold(self.spread, |most, (_, reach)| most.max(reach))
    }
}

pub fn digit_size(cell: f64, unit: f64) -> f64 {
    (look::BODY * unit).min(0.42 * cell)
}

impl CurvePlot {
    pub(super) fn appearance(
        &self,
        Constraints { settings, unit, .. }: Constraints,
        cell: f64,
        segments: u64,
    ) -> Appearance {
        let scene = &self.scene;
        let curves = self.scene.curves.len();
        let is_few = segments <= FEW && cell >= SOLID_BELOW;
        let is_detailed = is_few && !self.glides();
        let parts = Parts::default()
            .choose(
                settings,
                [
                    (
                        Part::Ends,
                        is_detailed
                            && cell >= self.roomy() * unit
                            && curves <= MAX_WITH_ENDS
                            && !scene.is_tiled,
                    ),
                    (Part::Numbers, false),
                    (
                        Part::Points,
                        is_detailed && cell >= 3.0 * ROOMY * unit && scene.squares.is_some(),
                    ),
                    (
                        Part::Digits,
                        self.is_step()
                            && scene.folded.is_none()
                            && digit_size(cell, unit) >= settings.legible(unit),
                    ),
                ],
            )
            .limited([Part::Ends], curves as u128)
            .limited(
                [Part::Numbers],
                scene.squares.as_ref().map_or(0, |squares| squares.count()),
            )
            .limited(
                [Part::Points, Part::Digits],
                u128::from(segments) * u128::from(settings.frames().max(10)) / 10,
            );

        // A round corner would miss the dot on its vertex.
        let joins = scene
            .joins
            .or(parts.has(Part::Points).then_some(Joins::Sharp));
        let mut stroke = match &scene.folded {
            Some(folded) => Stroke::folded(settings, joins, cell, unit, folded),
            None => Stroke::new(settings, joins, cell, unit, self.glides()),
        };
        if scene.exact && stroke.swelling > 0.0 {
            stroke = Stroke {
                width: 0.4 * cell,
                swelling: 0.0,
                ..stroke
            };
        }
        if scene.squares.is_some()
            && settings.line_width.is_none()
            && stroke.swelling == 0.0
            && !self.glides()
        {
            // Bold lines on small cells would blend with the highlight into a muddy colour.
            stroke.width = stroke.width.min((cell / 4.0).round().max(1.0));
        }
        // Off the lattice, instances of a line that fills its cells would leave seams.
        let is_filled =
            scene.folded.is_some() && !is_few && (stroke.swelling > 0.5 || stroke.width > cell);
        let rendering = if cell < SOLID_BELOW || is_filled {
            Rendering::Solid
        } else if is_few {
            Rendering::Paths
        } else if stroke.rounding == 0.0 && stroke.width <= cell {
            Rendering::SharpStrokes
        } else {
            Rendering::RoundStrokes
        };
        let spread = match rendering {
            _ if scene.folded.is_some() => {
                stroke
                    .reach(scene.angle())
                    .max(if curves > 1 { SPECK } else { 0.5 })
            }
            Rendering::Solid if !scene.exact => {
                (cell / 2.0).max(if curves > 1 { SPECK } else { 0.0 })
            }
            _ => stroke.width / 2.0,
        };
        let has_lanes = is_detailed
            && !scene.is_tiled
            && scene.folded.is_none()
            && (2..=FEW as usize).contains(&curves)
            && cell >= ROOMY;
        Appearance {
            rendering,
            stroke,
            parts,
            has_lanes,
            segments,
            spread,
        }
    }

    /// The layout units to a cell from which ends show. A problem's reader needs them sooner.
    pub(super) fn roomy(&self) -> f64 {
        if self.has_board() { ROOMY / 2.0 } else { ROOMY }
    }

    fn has_board(&self) -> bool {
        self.scene
            .squares
            .as_ref()
            .is_some_and(|squares| squares.board().is_some())
    }

    /// Of the grid and the ticks, given the cell of the plot without them.
    pub(super) fn lattice_parts(
        &self,
        Constraints { settings, unit, .. }: Constraints,
        cell: f64,
    ) -> Parts {
        if self.scene.folded.is_some() {
            return Parts::default();
        }
        let is_roomy = cell >= ROOMY * unit && !self.glides();
        // A problem's reader looks for its coordinates, however dense the curves are.
        let has_board = self.has_board();
        let has_ticks = (is_roomy || has_board) && !self.is_step() && settings.has_room_for_text();
        Parts::default().choose(
            settings,
            [
                (Part::Grid, is_roomy || (has_board && has_ticks)),
                (Part::Ticks, has_ticks),
            ],
        )
    }
}
