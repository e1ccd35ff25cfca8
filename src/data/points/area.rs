//! A box in a table's own coordinates.

use super::dimension::Dimension;
use crate::diagnostic::message;
use crate::error::{Error, Result, expected, require};
use crate::spelling::quoted;
use kurbo::{Point, Rect};
use std::{fmt, str::FromStr};

/// A box among points, with its edges included. Written `X0,Y0,X1,Y1`, in numbers or times.
///
/// An empty edge is unbounded: `5,,9,` is every row whose x is from 5 to 9.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area([String; 4]);

impl Area {
    /// The box between these numbers. An infinite one leaves its side unbounded.
    pub fn new(x0: f64, y0: f64, x1: f64, y1: f64) -> Self {
        Self([x0, y0, x1, y1].map(|edge| format!("{edge:?}")))
    }

    /// Its edges as values, of which the unbounded ones are infinite. Only the table knows which are times.
    pub(crate) fn resolve(&self, dimensions: &[Dimension; 2]) -> Result<Rect> {
        let mut edges = [
            f64::NEG_INFINITY,
            f64::NEG_INFINITY,
            f64::INFINITY,
            f64::INFINITY,
        ];
        for (side, text) in self.0.iter().enumerate() {
            if !text.is_empty() {
                edges[side] = dimensions[side % 2].parse(text)?[side / 2];
            }
        }
        let [x0, y0, x1, y1] = edges;
        require!(
            x0 <= x1 && y0 <= y1,
            "the box {area} runs backwards; give X0,Y0,X1,Y1 with the smaller x and y first",
            area = quoted(&self.to_string())
        );
        Ok(Rect::new(x0, y0, x1, y1))
    }
}

impl FromStr for Area {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let edges = crate::spelling::separated(text, ',');
        edges.map(Self).ok_or_else(|| {
            expected(
                text,
                message!("a box"),
                message!("X0,Y0,X1,Y1, as in -92,33,-85,41"),
            )
        })
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join(","))
    }
}

/// Whether a point is in a box or on its edge. It has no branch, since rows cannot be predicted.
#[inline(always)]
pub fn holds(area: Rect, Point { x, y }: Point) -> bool {
    (area.x0 <= x) & (x <= area.x1) & (area.y0 <= y) & (y <= area.y1)
}

/// Whether two boxes share a point, even if it is only on their edges.
pub fn meets(one: Rect, other: Rect) -> bool {
    one.x0 <= other.x1 && other.x0 <= one.x1 && one.y0 <= other.y1 && other.y0 <= one.y1
}
