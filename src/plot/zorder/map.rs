//! Places in a grid, for marks and probes.

use crate::diagnostic::message;
use crate::error::{Result, expected};
use crate::geometry::{Cell, Grid};
use crate::picture::{Place, PlotArea};
use crate::plot::cells::CellView;
use crate::plot::{HitTest, Spot};
use crate::spelling::parse_index;
use kurbo::Point;
use std::ops::RangeInclusive;

/// The indices that a place names, or `None` for a cell outside the grid.
pub fn indices(grid: Grid, place: &str) -> Result<Option<RangeInclusive<u64>>> {
    if let Some([row, col]) = pair(place, &[',']).or_else(|| pair(place.trim(), &[' '])) {
        let Ok((row, col)) = u32::try_from(row).and_then(|row| Ok((row, col.try_into()?))) else {
            return Ok(None);
        };
        return Ok(grid
            .index(Cell { row, col })
            .ok()
            .map(|index| index..=index));
    }
    let ends = pair(place, &['-', '–']).or_else(|| Some([parse_index(place)?; 2]));
    let forms = || {
        message!(
            "an index as in 13 or 0b1101, ROW,COL as in 2,3, or FIRST-LAST as in 12-15, with the smaller first"
        )
    };
    let [first, last] = ends
        .filter(|[first, last]| first <= last)
        .ok_or_else(|| expected(place, message!("a place in a grid"), forms()))?;
    Ok(Some(first..=last))
}

fn pair(text: &str, separators: &[char]) -> Option<[u64; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([parse_index(first)?, parse_index(second)?])
}

impl HitTest for CellView {
    fn locate(&self, place: &str) -> Result<Option<Spot>> {
        Ok(indices(self.grid, place)?.and_then(|indices| self.spot(&self.blocks_of(indices))))
    }

    fn area(&self) -> Option<PlotArea> {
        Some(PlotArea::new(self.plot, self.edges(), Vec::new()))
    }

    fn probe(&self, at: Point) -> Option<Place> {
        self.cell_at(at).map(|cell| Place::Cell {
            cell,
            index: self.grid.index_of(cell),
        })
    }
}
