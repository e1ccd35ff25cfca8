//! A table's points, with the bounding box of each chunk and the box of a query.

mod axes;
mod boxes;
mod colors;
mod density;
mod layout;
mod map;
mod plot;
mod rows;
mod score;
mod view;

pub use colors::PointColors;
pub use density::{Density, max_dots};
pub use plot::{PointsPlot, Score};
pub use view::View;
