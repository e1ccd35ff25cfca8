//! The kinds of plot. Each measures what it shows in the room that it is given, paints that, and hands back its map.

mod align;
mod cells;
mod chip;
mod constraints;
pub mod curves;
mod frame;
pub mod heatmap;
mod legend;
mod painter;
mod paragraph;
mod parts;
pub mod points;
mod scale;
mod ticks;
pub mod zorder;

pub use align::Align;
pub use constraints::Constraints;
pub use curves::{Focus, Joins};
pub use frame::{Element, Frame};
pub use legend::{Badge, ColorBar, Entry, Legend, Swatch};
pub use painter::{Painted, Painter};
pub use paragraph::{DOT, Paragraph};
pub use parts::{MAX_PART_ITEMS, Parts};
pub use scale::{Norm, spelled};
pub use zorder::Notation;

use crate::error::Result;
use crate::picture::{Place, PlotArea};
use crate::style::Settings;
use kurbo::{BezPath, Insets, Point, Rect, Size, Vec2};
use std::fmt::{self, Debug};
use std::ops::Deref;
use std::sync::Arc;

pub trait Plot: Send + Sync {
    /// Chooses a scale, and all that depends on it. The page tries several rooms, so this must be quick.
    fn measure(self: Arc<Self>, room: Constraints) -> PlotLayout;

    /// What stands under it, at most as wide as the room. The page lines up those of a row.
    fn footing(&self, _: Constraints) -> Frame {
        Frame::default()
    }

    /// The width, in layout units, under which panels had better go on another row.
    fn least_width(&self, _: &Settings) -> f64 {
        176.0
    }
}

/// A plot at one scale.
#[derive(Debug)]
pub struct PlotLayout {
    /// The size of the plot itself, without its gutter.
    pub size: Size,
    /// The room around the plot, for its ticks.
    pub gutter: Insets,
    /// What it needs to have explained.
    pub legend: Legend,
    pub content: Box<dyn Content>,
}

/// The data from which a plot is painted: the plot, and all that was decided about it for one size.
pub trait Content: Debug + Send + Sync {
    /// Paints the plot into a rectangle of the size that was measured.
    fn paint(&self, painter: &mut Painter, area: Rect) -> Result<Box<dyn HitTest>>;
}

/// A layout's hold on its plot. It prints as the plot's type, since a plot may have millions of cells.
pub struct PlotRef<T>(pub Arc<T>);

impl<T> Deref for PlotRef<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Debug for PlotRef<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(std::any::type_name::<T>())
    }
}

/// Finds a painted plot's places on the canvas, and the place at a point of the canvas.
pub trait HitTest: Send + Sync {
    /// Where a place lies, or `None` if it is out of view. Fails if it is not written in one of this plot's forms.
    fn locate(&self, place: &str) -> Result<Option<Spot>>;

    fn probe(&self, at: Point) -> Option<Place>;

    /// Where to probe for someone who points here, unless there is nothing to tell.
    fn aim(&self, at: Point) -> Option<Point> {
        Some(at)
    }

    /// What it shows, if it has coordinates.
    fn area(&self) -> Option<PlotArea> {
        None
    }

    /// Where a second view of the same data shows a place: a point, or the band of a range.
    fn echo(&self, _place: &str) -> Option<Rect> {
        None
    }

    /// Whether text could lie here and hide nothing.
    fn is_blank(&self, _: Rect) -> bool {
        false
    }
}

/// A place on the canvas.
pub enum Spot {
    /// A single place: its centre, and the side of its cell, which is 0 for a point.
    One {
        centre: Point,
        side: f64,
    },
    Outline(BezPath),
    /// A bracket in the margin, and the way that leads away from the plot.
    Bracket(BezPath, Vec2),
}
