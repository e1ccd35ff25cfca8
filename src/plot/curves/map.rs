//! Places on the lattice, for marks and probes.

use super::Focus;
use super::view::View;
use crate::diagnostic::message;
use crate::error::{Result, expected};
use crate::geometry::{Bounds, Curve, Point};
use crate::picture::{Place, PlotArea};
use crate::plot::{HitTest, Spot};
use crate::spelling::separated;
use kurbo::{Rect, Shape, Vec2};
use std::sync::Arc;

/// How far text keeps from a curve, in pixels, and from its middle line to the edge of its paint.
const CLEARANCE: f64 = 4.0;

struct LatticeHitTest {
    curves: Arc<[Curve]>,
    view: View,
}

pub fn boxed(curves: Arc<[Curve]>, view: View) -> Box<dyn HitTest> {
    Box::new(LatticeHitTest { curves, view })
}

impl LatticeHitTest {
    /// With a pixel to spare, since a curve's ends may lie on the very edge.
    fn reach(&self) -> Rect {
        self.view.plot.inflate(1.0, 1.0)
    }
}

impl HitTest for LatticeHitTest {
    fn locate(&self, place: &str) -> Result<Option<Spot>> {
        if let Some([x0, y0, x1, y1]) = separated(&place.replace('−', "-"), ',') {
            let corners = [
                Focus::Point(Point::new(x0, y0)).point(&self.curves)?,
                Focus::Point(Point::new(x1, y1)).point(&self.curves)?,
            ];
            // A little outside the points, so that the outline does not lie on a curve.
            let air = 0.2 * self.view.cell.min(40.0);
            let rect = self
                .view
                .rect(Bounds::between(corners[0], corners[1]))
                .inflate(air, air);
            return Ok(rect
                .overlaps(self.view.plot)
                .then(|| Spot::Outline(rect.intersect(self.view.plot).to_path(0.0))));
        }
        let forms = || {
            message!(
                "X,Y as in -3,4; start; end; a share of the way as in 37%; or a box X0,Y0,X1,Y1"
            )
        };
        let focus: Focus = place
            .parse()
            .map_err(|_| expected(place, message!("a place on a curve's lattice"), forms()))?;
        let centre = self.view.place(focus.point(&self.curves)?);
        Ok(self
            .reach()
            .contains(centre)
            .then_some(Spot::One { centre, side: 0.0 }))
    }

    fn probe(&self, at: kurbo::Point) -> Option<Place> {
        let point = self.view.nearest(at);
        let visits = |(number, curve): (usize, &Curve)| {
            curve
                .visits(point)
                .into_iter()
                .map(move |vertex| (number, vertex))
        };
        self.reach().contains(at).then(|| Place::Point {
            point,
            vertices: self.curves.iter().enumerate().flat_map(visits).collect(),
        })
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
