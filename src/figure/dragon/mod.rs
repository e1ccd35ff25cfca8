//! Dragon curves and their counted squares.

mod folds;
mod mode;
mod options;
mod page;
mod panels;

pub use options::{DragonFigure, Rotation};
