//! The times of a heatmap's indices.

mod axis;
mod clock;

pub use axis::{Axis, AxisOptions};
pub use clock::Clock;
