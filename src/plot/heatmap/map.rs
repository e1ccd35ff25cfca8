//! A heatmap's cells in the terms of its data, for marks, probes and labels.

use super::strip::Strip;
use crate::data::{Binned, CellLayout, IndexRange};
use crate::error::Result;
use crate::geometry::CellBox;
use crate::picture::{Place, PlotArea};
use crate::plot::cells::CellView;
use crate::plot::{HitTest, Spot};
use kurbo::{Point, Rect};
use std::{ops::RangeInclusive, sync::Arc};

pub struct HeatmapHitTest {
    pub view: CellView,
    pub binned: Arc<Binned>,
    pub cell_layout: Arc<CellLayout>,
    pub strip: Option<Strip>,
}

impl HeatmapHitTest {
    /// The cells that hold any of a range.
    pub fn cells_of(&self, range: IndexRange) -> Result<Option<RangeInclusive<u64>>> {
        Ok(self
            .binned
            .find(range)?
            .and_then(|indices| self.binned.cells_of(indices)))
    }

    pub fn boxes_of(&self, range: IndexRange) -> Result<Vec<CellBox>> {
        Ok(self
            .cells_of(range)?
            .map(|cells| self.cell_layout.boxes(cells))
            .unwrap_or_default())
    }
}

impl HitTest for HeatmapHitTest {
    fn locate(&self, place: &str) -> Result<Option<Spot>> {
        Ok(self.view.spot(&self.boxes_of(place.parse()?)?))
    }

    fn area(&self) -> Option<PlotArea> {
        let quadrant = |cells: RangeInclusive<u64>| {
            let pixels = self
                .cell_layout
                .boxes(cells.clone())
                .into_iter()
                .map(|cells| self.view.rect(cells));
            Some((
                pixels.reduce(|all, next| all.union(next))?,
                self.binned.window_of(self.binned.indices_of(cells)),
            ))
        };
        let quadrants = self.cell_layout.quarters(self.binned.len()).into_iter();
        let quadrants = quadrants
            .filter(|cells| cells.clone().any(|cell| !self.binned.value(cell).is_nan()))
            .filter_map(quadrant);
        let wider = self
            .cell_layout
            .around(&self.binned)
            .map(|indices| self.binned.window_of(indices));
        Some(PlotArea {
            wider,
            ..PlotArea::new(self.view.plot, self.view.edges(), quadrants.collect())
        })
    }

    fn echo(&self, place: &str) -> Option<Rect> {
        Some(
            self.strip?
                .place(&self.binned, self.cells_of(place.parse().ok()?).ok()??),
        )
    }

    fn aim(&self, at: Point) -> Option<Point> {
        let spike = self
            .strip
            .and_then(|strip| strip.spike_near(&self.binned, at));
        let number = spike.or_else(|| self.cell_layout.number(self.view.cell_at(at)?))?;
        (number < self.binned.len()).then(|| self.view.centre(self.cell_layout.cell(number)))
    }

    fn probe(&self, at: Point) -> Option<Place> {
        let (cell, number) = match self.strip.and_then(|strip| strip.cell_at(at)) {
            Some(number) => Some(number)
                .filter(|&number| number < self.binned.len())
                .map(|number| (self.cell_layout.cell(number), number))?,
            None => self
                .view
                .cell_at(at)
                .and_then(|cell| Some((cell, self.cell_layout.number(cell)?)))?,
        };
        let [first, last] = self.binned.ends_of(number..=number);
        let value = (number < self.binned.len())
            .then(|| self.binned.value(number))
            .filter(|value| !value.is_nan());
        Some(Place::Bin {
            cell,
            first,
            last,
            value,
        })
    }
}
