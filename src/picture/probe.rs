//! What lies at a pixel of a picture.

use crate::geometry::{Cell, Point};
use crate::spelling::Coordinate;
use kurbo::Rect;

/// What [`Picture::probe`](super::Picture::probe) found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// The panel, counted from 1, where there are several.
    pub panel: Option<usize>,
    /// The place in that panel's own terms.
    pub place: Place,
}

/// A place in a plot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// In a figure of curves.
    #[non_exhaustive]
    Point {
        /// The nearest lattice point.
        point: Point,
        /// For each visit of it, the curve's position and the vertex's number, both from 0.
        vertices: Vec<(usize, u64)>,
    },
    /// In a figure of curves whose folds are not right angles.
    #[non_exhaustive]
    Folded {
        /// Of the vertex that is there or, if none is near, of the pixel.
        x: f64,
        /// Likewise.
        y: f64,
        /// The curve's position and the vertex's number, both from 0, if a vertex is near.
        vertices: Vec<(usize, u64)>,
    },
    /// In a Z-order figure.
    #[non_exhaustive]
    Cell {
        /// The cell or, in a tree, the first cell of a call.
        cell: Cell,
        /// How many cells are visited before it.
        index: u64,
    },
    /// In a heatmap.
    #[non_exhaustive]
    Bin {
        /// The cell of the grid that is drawn.
        cell: Cell,
        /// The first index that it holds, as the data writes it: `4096`, `192.0.2.0` or `0x4000`.
        first: String,
        /// The last one.
        last: String,
        /// What it shows, unless it is empty.
        value: Option<f64>,
    },
    /// In a figure of points.
    #[non_exhaustive]
    Position {
        /// With the digits that tell its pixel from the next.
        x: Coordinate,
        /// Likewise.
        y: Coordinate,
        /// The chunks whose boxes reach into the pixel, numbered from 0.
        chunks: Vec<usize>,
    },
}

/// Where a plot lies in a picture, and what part of its subject it shows. Boxes are left, top, right and bottom.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlotArea {
    /// In the pixels of the raster.
    pub pixels: [f64; 4],
    /// The same box in lattice coordinates, in columns and rows from the grid's corner, or in a table's x and y. Where curves are
    /// folded or turned, it is in segments from the first start, along the picture's own axes.
    pub edges: [f64; 4],
    /// Of a heatmap, up to four parts that hold data: their pixels, and the window that shows each, as text.
    pub quadrants: Vec<([f64; 4], String)>,
    /// The window that this one is such a part of, unless that is all the data.
    pub(crate) wider: Option<String>,
}

impl PlotArea {
    pub(crate) fn new(pixels: Rect, edges: Rect, quadrants: Vec<(Rect, String)>) -> Self {
        let sides = |Rect { x0, y0, x1, y1 }| [x0, y0, x1, y1];
        let quadrants = quadrants
            .into_iter()
            .map(|(pixels, window)| (sides(pixels), window))
            .collect();
        Self {
            pixels: sides(pixels),
            edges: sides(edges),
            quadrants,
            wider: None,
        }
    }

    pub(crate) fn scaled(mut self, ratio: f64) -> Self {
        let boxes = self
            .quadrants
            .iter_mut()
            .map(|(pixels, _)| pixels)
            .chain([&mut self.pixels]);
        boxes.flatten().for_each(|side| *side *= ratio);
        self
    }
}
