//! Finds places among points on the canvas, and the place at a pixel.

use super::plot::PointsPlot;
use crate::data::points::{Area, holds, meets};
use crate::diagnostic::message;
use crate::error::{Result, expected};
use crate::picture::{Place, PlotArea};
use crate::plot::{HitTest, Spot};
use kurbo::{Point, Rect, Shape};
use std::sync::Arc;

pub struct PointsMap {
    pub plot: Arc<PointsPlot>,
    pub area: Rect,
}

impl HitTest for PointsMap {
    fn locate(&self, place: &str) -> Result<Option<Spot>> {
        let view = self.plot.view;
        let dimensions = &self.plot.table.dimensions;
        if let Ok(area) = place.parse::<Area>() {
            let bounds = area.resolve(dimensions)?;
            let outline = view
                .place_box(bounds, self.area)
                .intersect(self.area)
                .to_path(0.0);
            return Ok(meets(bounds, view.window).then_some(Spot::Outline(outline)));
        }
        let Some([x, y]) = crate::spelling::separated::<String, 2>(place, ',') else {
            return Err(expected(
                place,
                message!("a place"),
                message!("X,Y, or a box X0,Y0,X1,Y1"),
            ));
        };
        let point = Point::new(dimensions[0].parse(&x)?[0], dimensions[1].parse(&y)?[0]);
        Ok(holds(view.window, point).then(|| Spot::One {
            centre: view.place(point, self.area),
            side: 0.0,
        }))
    }

    fn probe(&self, at: Point) -> Option<Place> {
        if !self.area.contains(at) {
            return None;
        }
        let view = self.plot.view;
        let [across, up] = &self.plot.table.dimensions;
        let point = view.point_at(at, self.area);
        let pixel = Rect::from_points(
            view.point_at(at - (0.5, 0.5), self.area),
            view.point_at(at + (0.5, 0.5), self.area),
        );
        let chunks = self
            .plot
            .chunks
            .list
            .iter()
            .filter(|chunk| meets(chunk.bounds(), pixel));
        Some(Place::Position {
            x: across.rounded(point.x, pixel.width() / 2.0),
            y: up.rounded(point.y, pixel.height() / 2.0),
            chunks: chunks.map(|chunk| chunk.number).collect(),
        })
    }

    fn area(&self) -> Option<PlotArea> {
        let Rect { x0, y0, x1, y1 } = self.plot.view.window;
        Some(PlotArea::new(
            self.area,
            Rect::new(x0, y1, x1, y0),
            Vec::new(),
        ))
    }
}
