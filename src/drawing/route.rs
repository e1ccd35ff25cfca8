//! A polyline with rounded corners, any stretch of which can be cut out as a path.

use kurbo::{BezPath, CubicBez, ParamCurve, PathSeg, Point, QuadBez, Vec2};
use std::ops::Range;

/// Positions along it count segments: vertex n is at n.
pub struct Route {
    pub points: Vec<Point>,
    /// The fraction of each segment that a corner takes, up to [`Self::SMOOTH`].
    pub rounding: f64,
}

impl Route {
    /// The rounding at which corners meet. They are then arcs of circles.
    pub const SMOOTH: f64 = 0.5;

    pub fn len(&self) -> f64 {
        self.points.len().saturating_sub(1) as f64
    }

    pub fn path(&self) -> BezPath {
        self.stretch(0.0..self.len())
    }

    /// The point at a position, as if the corners were sharp.
    pub fn point_at(&self, position: f64) -> Point {
        let segment = self.segment_at(position);
        self.points[segment].lerp(self.points[segment + 1], position - segment as f64)
    }

    /// The segment that arrives at a position.
    pub fn heading_at(&self, position: f64) -> Vec2 {
        let segment = self.segment_at(position - 1e-9);
        self.points[segment + 1] - self.points[segment]
    }

    pub fn stretch(&self, Range { start, end }: Range<f64>) -> BezPath {
        let mut path = BezPath::new();
        let rounding = self.rounding;
        if start >= end {
            return path;
        }
        let mut reached = start;
        for vertex in start.round() as usize..=end.round() as usize {
            let middle = vertex as f64;
            let from = (middle - rounding).max(start);
            let to = (middle + rounding).min(end);
            if vertex == 0 || middle >= self.len() || from > to {
                continue;
            }
            let corner = self.corner(vertex);
            let fraction = |position: f64| {
                if rounding > 0.0 {
                    (position - middle + rounding) / (2.0 * rounding)
                } else {
                    0.0
                }
            };
            let corner = corner.subsegment(fraction(from)..fraction(to));
            if path.elements().is_empty() {
                path.move_to(if from > start {
                    self.point_at(start)
                } else {
                    corner.start()
                });
            }
            if from > reached {
                path.line_to(corner.start());
            }
            if to > from {
                path.push(corner.as_path_el());
            }
            reached = to;
        }
        if path.elements().is_empty() {
            path.move_to(self.point_at(start));
        }
        if end > reached {
            path.line_to(self.point_at(end));
        }
        path
    }

    /// The curve that takes the place of an inner vertex.
    pub fn corner(&self, vertex: usize) -> PathSeg {
        let from = self.point_at(vertex as f64 - self.rounding);
        let tip = self.points[vertex];
        let to = self.point_at(vertex as f64 + self.rounding);
        if self.rounding < Self::SMOOTH {
            return QuadBez::new(from, tip, to).into();
        }
        // The cosine of half the turn sets how far the handles of an arc reach towards the vertex.
        let cosine = from.distance(to) / (from.distance(tip) + tip.distance(to));
        let handle = 4.0 / 3.0 * cosine / (1.0 + cosine);
        CubicBez::new(from, from.lerp(tip, handle), to.lerp(tip, handle), to).into()
    }

    fn segment_at(&self, position: f64) -> usize {
        (position as usize).min(self.points.len() - 2)
    }
}
