//! Places in a picture of folded curves, for marks and probes.

use super::super::Focus;
use super::super::map::{CLEARANCE, air, box_corners, focus_of};
use super::super::plane::Plane;
use super::plane::{Folded, whole_units};
use crate::error::Result;
use crate::geometry::{self, Descent, RIGHT_ANGLE};
use crate::picture::{Place, PlotArea};
use crate::plot::{HitTest, Spot};
use kurbo::{Affine, Point, Rect, Shape};

/// A probe names a vertex that is within half a segment, or within this many pixels.
const NEAR: f64 = 1.5;

pub struct FoldedHitTest(pub Folded);

impl FoldedHitTest {
    /// With a pixel to spare, since a curve's ends may lie on the very edge.
    fn reach(&self) -> Rect {
        self.0.view.plot.inflate(1.0, 1.0)
    }
}

impl HitTest for FoldedHitTest {
    fn locate(&self, place: &str) -> Result<Option<Spot>> {
        let Self(plane) = self;
        let view = plane.view;
        if let Some([from, to]) = box_corners(place) {
            let corner = plane.place(from.locate(&plane.curves)?);
            let across = plane.place(to.locate(&plane.curves)?) - corner;
            let turn = Affine::translate(corner.to_vec2()) * plane.curves.rotation();
            let upright = plane.curves.rotation().inverse() * across.to_point();
            let rect = Rect::from_points(Point::ZERO, upright).inflate(air(view), air(view));
            let outline = crate::drawing::area_within(&(turn * rect.to_path(0.0)), view.plot);
            return Ok((outline.area() != 0.0).then_some(Spot::Outline(outline)));
        }
        let focus: Focus = focus_of(place)?;
        let centre = plane.place(focus.locate(&plane.curves)?);
        Ok(self
            .reach()
            .contains(centre)
            .then_some(Spot::One { centre, side: 0.0 }))
    }

    fn probe(&self, at: Point) -> Option<Place> {
        let Self(plane) = self;
        let curves = &plane.curves;
        if !self.reach().contains(at) {
            return None;
        }
        let point = plane.point_at(at);
        if curves.angle() == RIGHT_ANGLE {
            let Point { x, y } = curves.position(point).round();
            let point = geometry::Point::new(x as i64, y as i64);
            return Some(super::super::map::lattice_place(curves.curves(), point));
        }
        let pixel = 1.0 / plane.view.cell;
        let (curve, number) = curves.nearest(point, pixel / 8.0);
        let vertex = curves.vertex(curve, number);
        let is_near = vertex.distance(point) <= (NEAR * pixel).max(0.5);
        let [x, y] = curves.coordinates(if is_near { vertex } else { point });
        Some(Place::Folded {
            x,
            y,
            vertices: is_near.then_some((curve, number)).into_iter().collect(),
        })
    }

    fn area(&self) -> Option<PlotArea> {
        let Self(plane) = self;
        let view = plane.view;
        let edges = (view.plot - view.at.to_vec2()).scale_from_origin(1.0 / view.cell);
        Some(PlotArea::new(
            view.plot,
            edges + plane.curves.centre(),
            Vec::new(),
        ))
    }

    fn is_blank(&self, rect: Rect) -> bool {
        let Self(plane) = self;
        let window = whole_units(rect.inflate(CLEARANCE, CLEARANCE));
        (0..plane.curves().len()).all(|curve| plane.segments_in(plane.whole(curve), window, 0) == 0)
    }
}
