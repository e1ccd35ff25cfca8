//! Places on the lattice, for marks and probes.

use super::Focus;
use super::view::View;
use crate::diagnostic::message;
use crate::error::{Result, expected};
use crate::geometry::{Bounds, Curve, Point};
use crate::picture::{Place, PlotArea};
use crate::plot::{HitTest, Spot};
use kurbo::{Rect, Shape, Vec2};
use std::sync::Arc;

/// How far text keeps from a curve, in pixels, and from its middle line to the edge of its paint.
pub const CLEARANCE: f64 = 4.0;

struct LatticeHitTest {
    curves: Arc<[Curve]>,
    view: View,
}

pub fn boxed(curves: Arc<[Curve]>, view: View) -> Box<dyn HitTest> {
    Box::new(LatticeHitTest { curves, view })
}

/// The corners of a place that is written as a box.
pub fn box_corners(place: &str) -> Option<[Focus; 2]> {
    let (second_comma, _) = place.match_indices(',').nth(1)?;
    let from = place[..second_comma].parse().ok()?;
    let to = place[second_comma + 1..].parse().ok()?;
    let are_points = [from, to]
        .iter()
        .all(|corner| matches!(corner, Focus::Point(_) | Focus::Position(_)));
    are_points.then_some([from, to])
}

/// How far a box's outline stays outside its points, so that it does not lie on a curve.
pub fn air(view: View) -> f64 {
    0.2 * view.cell.min(40.0)
}

pub fn focus_of(place: &str) -> Result<Focus> {
    place.parse().map_err(|_| {
        let forms = message!(
            "X,Y as in -3,4; start; end; a share of the way as in 37%; or a box X0,Y0,X1,Y1"
        );
        expected(place, message!("a place on a curve's lattice"), forms)
    })
}

/// A lattice point, with each visit that the curves pay it.
pub fn lattice_place(curves: &[Curve], point: Point) -> Place {
    let mut vertices = Vec::new();
    for (number, curve) in curves.iter().enumerate() {
        vertices.extend(
            curve
                .visits(point)
                .into_iter()
                .map(|vertex| (number, vertex)),
        );
    }
    Place::Point { point, vertices }
}

impl LatticeHitTest {
    /// With a pixel to spare, since a curve's ends may lie on the very edge.
    fn reach(&self) -> Rect {
        self.view.plot.inflate(1.0, 1.0)
    }
}

impl HitTest for LatticeHitTest {
    fn locate(&self, place: &str) -> Result<Option<Spot>> {
        if let Some([from, to]) = box_corners(place) {
            let points = Bounds::between(from.point(&self.curves)?, to.point(&self.curves)?);
            let rect = self
                .view
                .rect(points)
                .inflate(air(self.view), air(self.view));
            return Ok(rect
                .overlaps(self.view.plot)
                .then(|| Spot::Outline(rect.intersect(self.view.plot).to_path(0.0))));
        }
        let centre = self.view.place(focus_of(place)?.point(&self.curves)?);
        Ok(self
            .reach()
            .contains(centre)
            .then_some(Spot::One { centre, side: 0.0 }))
    }

    fn probe(&self, at: kurbo::Point) -> Option<Place> {
        let is_inside = self.reach().contains(at);
        is_inside.then(|| lattice_place(&self.curves, self.view.nearest(at)))
    }

    fn area(&self) -> Option<PlotArea> {
        let View {
            anchor,
            at,
            cell,
            plot,
        } = self.view;
        let edges = (plot - at.to_vec2()).scale_from_origin(1.0 / cell)
            + Vec2::new(anchor.x as f64, anchor.y as f64);
        Some(PlotArea::new(plot, edges, Vec::new()))
    }

    fn is_blank(&self, rect: Rect) -> bool {
        let rect = rect.inflate(CLEARANCE, CLEARANCE);
        let mut is_blank = true;
        for curve in self.curves.iter() {
            curve.piece().descend(&mut |piece| {
                let is_near = is_blank && self.view.rect(piece.bounds()).overlaps(rect);
                is_blank &= !(is_near && piece.generation == 0);
                is_near
            });
        }
        is_blank
    }
}
