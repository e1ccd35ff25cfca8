//! `--probe`: a pixel, and what lies there as JSON.

use super::declare::json;
use crate::diagnostic::message;
use crate::{Coordinate, Error, Picture, Place, Probe, Result};
use serde::Serialize;
use std::str::FromStr;

/// `None` if it lies left of or above the picture.
#[derive(Clone, Copy)]
pub struct Pixel(Option<[u32; 2]>);

impl FromStr for Pixel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
        };
        let (x, y) = text
            .split_once(',')
            .and_then(|(x, y)| number(x).zip(number(y)))
            .ok_or_else(|| Error::argument(message!("use X,Y in pixels, as in 120,45")))?;
        Ok(Self::at(x, y))
    }
}

#[derive(Serialize)]
struct Found {
    #[serde(skip_serializing_if = "Option::is_none")]
    panel: Option<usize>,
    #[serde(flatten)]
    place: Keys,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Keys {
    Point {
        x: i64,
        y: i64,
        vertices: Vec<(usize, u64)>,
    },
    Folded {
        x: f64,
        y: f64,
        vertices: Vec<(usize, u64)>,
    },
    Cell {
        row: u32,
        col: u32,
        index: u64,
    },
    Bin {
        row: u32,
        col: u32,
        first: String,
        last: String,
        value: Option<f64>,
    },
    Position {
        x: Coordinate,
        y: Coordinate,
        chunks: Vec<usize>,
    },
}

impl Pixel {
    pub fn at(x: f64, y: f64) -> Self {
        Self((x >= 0.0 && y >= 0.0).then_some([x as u32, y as u32]))
    }

    pub fn probe(self, picture: &Picture) -> String {
        let found = |Probe { panel, place }| {
            let place = match place {
                Place::Point { point, vertices } => Keys::Point {
                    x: point.x,
                    y: point.y,
                    vertices,
                },
                Place::Folded { x, y, vertices } => Keys::Folded { x, y, vertices },
                Place::Position { x, y, chunks } => Keys::Position { x, y, chunks },
                Place::Cell { cell, index } => Keys::Cell {
                    row: cell.row,
                    col: cell.col,
                    index,
                },
                Place::Bin {
                    cell,
                    first,
                    last,
                    value,
                } => Keys::Bin {
                    row: cell.row,
                    col: cell.col,
                    first,
                    last,
                    value,
                },
            };
            Found { panel, place }
        };
        json(&self.0.and_then(|[x, y]| picture.probe(x, y)).map(found))
    }
}
