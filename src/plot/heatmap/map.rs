//! A heatmap's cells in the terms of its data, for marks, probes and labels.

use super::strip::Strip;
use crate::data::{Binned, CellLayout, IndexRange};
use crate::drawing::Route;
use crate::error::Result;
use crate::picture::{Place, PlotArea};
use crate::plot::cells::{CellView, outline_of};
use crate::plot::{HitTest, Spot};
use kurbo::{Point, Rect, Size};
use std::{ops::RangeInclusive, sync::Arc};

/// In layout units: how far the arms and the back of a bracket are from the plot, and the margin with room for its badge.
const BRACKET: [f64; 2] = [4.0, 9.0];
pub const BRACKET_MARGIN: f64 = 31.0;
/// How far a mark's line reaches to each side, with its edge and a little air.
const OUTLINE_REACH: f64 = 3.0;

pub struct HeatmapHitTest {
    pub view: CellView,
    pub binned: Arc<Binned>,
    pub cell_layout: Arc<CellLayout>,
    pub strip: Option<Strip>,
    /// Whether there is a margin for the brackets of marked rows.
    pub has_margin: bool,
    pub unit: f64,
}

impl HeatmapHitTest {
    /// The cells that hold any of a range.
    pub fn cells_of(&self, range: IndexRange) -> Result<Option<RangeInclusive<u64>>> {
        Ok(self
            .binned
            .find(range)?
            .and_then(|indices| self.binned.cells_of(indices)))
    }

    /// The room that the middle pixels of some cells take.
    pub fn middles(&self, cells: RangeInclusive<u64>) -> Vec<Rect> {
        let half = Size::new(self.view.cell, self.view.cell_height()) / 2.0;
        let rects = self.view.rects(&self.cell_layout.boxes(cells));
        rects
            .into_iter()
            .map(|rect| rect.inflate(1.0 - half.width, 1.0 - half.height))
            .collect()
    }

    /// A bracket beside whole rows, or under them if they are drawn as columns.
    fn bracket(&self, rows: Rect) -> Spot {
        let plot = self.view.plot;
        let [near, far] = BRACKET.map(|distance| distance * self.unit);
        let (corners, outward) = if self.cell_layout.is_transposed {
            let [near, far] = [plot.y1 + near, plot.y1 + far];
            (
                [
                    (rows.x0, near),
                    (rows.x0, far),
                    (rows.x1, far),
                    (rows.x1, near),
                ],
                (0.0, 1.0),
            )
        } else {
            let [near, far] = [plot.x1 + near, plot.x1 + far];
            (
                [
                    (near, rows.y0),
                    (far, rows.y0),
                    (far, rows.y1),
                    (near, rows.y1),
                ],
                (1.0, 0.0),
            )
        };
        let route = Route {
            points: corners.map(Point::from).into(),
            rounding: 0.0,
        };
        Spot::Bracket(route.path(), outward.into())
    }
}

impl HitTest for HeatmapHitTest {
    fn locate(&self, place: &str) -> Result<Option<Spot>> {
        let Some(cells) = self.cells_of(place.parse()?)? else {
            return Ok(None);
        };
        let boxes = self.cell_layout.boxes(cells.clone());
        if cells.start() == cells.end() {
            return Ok(self.view.spot(&boxes));
        }
        let rects = self.view.rects(&boxes);
        if self.has_margin && self.cell_layout.are_whole_rows(&cells, self.binned.len()) {
            return Ok(rects
                .into_iter()
                .reduce(|all, next| all.union(next))
                .map(|rows| self.bracket(rows)));
        }
        // A line on the border of small cells would cover them, so it stands back.
        let [across, down] = [self.view.cell, self.view.cell_height()]
            .map(|side| (OUTLINE_REACH * self.unit + 1.5 - side / 2.0).max(0.0));
        let around: Vec<Rect> = rects
            .iter()
            .map(|rect| rect.inflate(across, down))
            .collect();
        Ok(Some(Spot::Outline(outline_of(&around))))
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
