//! Figures of dragon curves, Z-order traversals and heatmaps, as PNG, SVG, GIF and APNG.
//!
//! Describe a figure, draw it in a [`Style`], and save the [`Picture`]:
//!
//! ```no_run
//! use curvefig::{Curve, Direction, DragonFigure, Point, Style};
//!
//! let curve = Curve::new(Point::new(0, 0), Direction::Right, 62)?;
//! let picture = DragonFigure::new([curve]).draw(&Style::new().title("드래곤 커브"))?;
//! picture.save("dragon.png")?;
//! picture.save("dragon.svg")?;
//! # Ok::<(), curvefig::Error>(())
//! ```
//!
//! | For | Answers | Figure | Input |
//! |---|---|---|---|
//! | Dragon curves | [`Curve`], [`FoldedCurves`], [`Squares`] | [`DragonFigure`] | [`read_curves`] |
//! | Z-order | [`Grid`], [`Query`] | [`ZOrderFigure`] | [`Source::read_cells`] |
//! | Points | [`Points`], [`Chunking`] | [`PointsFigure`] | [`Source`] |
//! | Data | [`Bins`], [`Heatmap`] | [`HeatmapFigure`] | [`Source`], [`Source::read_regions`] |
//!
//! Options parse with [`FromStr`](std::str::FromStr) from the spellings that the `curvefig` program takes. The library
//! never prints: it returns an [`Error`], or [`Note`]s. It works on the threads of the current `rayon` pool, and its
//! results do not depend on how many there are. Turn off the default features, `cli` and `viewer`, to leave out the program's
//! dependencies.

mod backend;
mod bitmask;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "commands")]
#[doc(hidden)]
pub mod command;
mod data;
mod diagnostic;
mod drawing;
mod error;
mod figure;
mod geometry;
mod layout;
mod options;
mod parallel;
mod picture;
mod plot;
mod progress;
#[cfg(test)]
mod seeded;
mod spelling;
mod style;

#[doc(hidden)]
pub use data::frame::{Cells, Frame};
pub use data::points::{Area, BinRule, PointLayout};
pub use data::{
    Aggregate, Apart, ByteView, Column, Header, IndexRange, InputFormat, Region, Source, Step,
    Wrap, read_curves,
};
pub use diagnostic::{Diagnostic, FileName, Hint, Note, Severity, Syntax, Wording};
pub use drawing::{Color, Colors, Font, Theme};
pub use error::{Error, ErrorKind, Result};
pub use figure::{
    Bin, Bins, Chunk, Chunking, DragonFigure, Gap, Heatmap, HeatmapFigure, Points, PointsFigure,
    Rotation, ZOrderFigure,
};
pub use geometry::{
    Bounds, Cell, CellBox, Curve, Direction, FoldedCurves, Grid, Layout, Point, Query, Rule,
    Squares,
};
pub use image::RgbaImage;
pub use picture::{Format, PendingFile, Picture, Place, PlotArea, Probe};
pub use plot::{Focus, Joins, Norm, Notation, heatmap::BarEnd};
pub use progress::Progress;
pub use spelling::Coordinate;
pub use style::{Animation, Lang, Length, Part, Size, Style};
