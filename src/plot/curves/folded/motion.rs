//! How folded curves change from frame to frame.

use crate::geometry::FoldedCurves;
use crate::style::look::eased;

/// A loop zooms through this many generations. On the lattice they turn the curve full circle.
const LOOP_GENERATIONS: i32 = 8;

/// The factor at which the view about a start repeats.
pub fn loop_factor(growth: f64) -> f64 {
    growth.powi(LOOP_GENERATIONS)
}

/// The curves at a time of a loop. At most angles the view repeats with a turn, which the loop takes back as it goes.
pub fn spinning(end: &FoldedCurves, time: f64) -> FoldedCurves {
    let turn = f64::from(LOOP_GENERATIONS) * (180.0 - end.angle()) / 2.0;
    end.turned(end.tilt() - (1.0 - time) * shortest(turn, 360.0))
}

/// The curves at a time of their folding. The strip starts level, and its ends turn no more than they must.
pub fn closing(end: &FoldedCurves, time: f64) -> FoldedCurves {
    // The last few degrees fill the gaps, and so change the most.
    let left = (1.0 - eased(time, 0.0, 1.0)) * (1.0 - time / 2.0);
    let angle = end.angle() + (180.0 - end.angle()) * left;
    let slope = shortest(end.tilt() - end.level_tilt(), 180.0);
    let opened = f64::from(end.curves()[0].generation()) * (angle - end.angle()) / 2.0;
    end.refolded(angle, end.tilt() + opened - slope * left)
}

/// The least turn, either way, that differs from `degrees` by whole periods.
fn shortest(degrees: f64, period: f64) -> f64 {
    degrees - period * (degrees / period).round()
}
