//! Options in, a picture out. A folder for each kind of figure, and `page` for what they share.

mod cells;
mod colorbar;
mod dragon;
mod heatmap;
mod look;
mod page;
mod scale;
mod size;
mod style;
mod ticks;
mod words;
mod zorder;

pub use dragon::{DragonFigure, Focus, Joins};
pub use heatmap::{Heatmap, HeatmapFigure};
pub use scale::Norm;
pub use size::{Length, Size};
pub use style::{Animation, Part, Style};
pub use words::Lang;
pub use zorder::{Notation, ZOrderFigure};

#[cfg(test)]
mod tests;
