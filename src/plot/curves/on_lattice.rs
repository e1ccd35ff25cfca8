//! Curves on the lattice, as they lie on the canvas. Their windows are of lattice points.

use super::pieces::ColoredPieces;
use super::plane::Plane;
use super::sharp::SharpStrokes;
use super::solid::Solid;
use super::stroke::Stroke;
use super::view::View;
use crate::drawing::{Heading, Item};
use crate::geometry::{Bounds, Curve, Descent, Direction, Piece, Point, RIGHT_ANGLE};
use kurbo::{Rect, Vec2};
use rustc_hash::FxHashMap;
use std::{ops::Range, sync::Arc};

pub struct OnLattice {
    curves: Arc<[Curve]>,
    pub view: View,
    /// The curves on each edge, if they are to lie side by side, and how far apart they then are.
    lanes: FxHashMap<(Point, bool), Vec<usize>>,
    lane_pitch: f64,
}

impl OnLattice {
    pub fn new(curves: &Arc<[Curve]>, view: View) -> Self {
        Self {
            curves: curves.clone(),
            view,
            lanes: FxHashMap::default(),
            lane_pitch: 0.0,
        }
    }

    /// Lays curves that share an edge side by side, with a thinner line if that makes room.
    pub fn make_lanes(&mut self, stroke: &mut Stroke, may_thin: bool) {
        let mut lanes: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        // By the whole curves, so that nothing shifts while they grow.
        let window = self.view.points_near(self.view.plot, self.view.cell);
        for (number, curve) in self.curves.iter().enumerate() {
            curve.piece().within(window, 0, |piece| {
                let edge = piece.origin.edge(piece.direction);
                lanes.entry(edge).or_default().push(number);
            });
        }
        let widest = lanes.values().map(Vec::len).max().unwrap_or(1) as f64;
        let width = stroke.width.min(0.45 * self.view.cell / widest);
        if width == stroke.width || (may_thin && width >= 1.0) {
            stroke.width = width;
            self.lanes = lanes;
            self.lane_pitch = 1.25 * width;
        }
    }

    /// How far a curve's segment lies from its edge.
    pub fn lane(&self, curve: usize, (from, direction): (Point, Direction)) -> Vec2 {
        let Some(sharing) = self.lanes.get(&from.edge(direction)) else {
            return Vec2::ZERO;
        };
        let rank = sharing
            .iter()
            .position(|&other| other == curve)
            .unwrap_or(0) as f64;
        let offset = (rank - (sharing.len() - 1) as f64 / 2.0) * self.lane_pitch;
        if direction.is_horizontal() {
            Vec2::new(0.0, offset)
        } else {
            Vec2::new(offset, 0.0)
        }
    }

    /// The start and direction of some segments of a curve.
    pub fn walk(
        &self,
        curve: usize,
        numbers: Range<u64>,
    ) -> impl Iterator<Item = (Point, Direction)> + use<> {
        let curve = self.curves[curve];
        let mut point = curve.point(numbers.start).unwrap_or_default();
        numbers.map(move |number| {
            let from = point;
            let direction = curve.direction_of(number);
            point = point.plus(direction.step());
            (from, direction)
        })
    }
}

impl Descent for OnLattice {
    type Piece = Piece;

    fn first(&self, piece: Piece) -> u64 {
        piece.first
    }

    fn generation(&self, piece: Piece) -> u32 {
        piece.generation
    }

    fn bounds(&self, piece: Piece) -> Bounds {
        piece.bounds()
    }

    fn halves(&self, piece: Piece) -> [Piece; 2] {
        piece.halves()
    }
}

impl Plane for OnLattice {
    fn curves(&self) -> &[Curve] {
        &self.curves
    }

    fn whole(&self, curve: usize) -> Piece {
        self.curves[curve].piece()
    }

    fn cell(&self) -> f64 {
        self.view.cell
    }

    fn angle(&self) -> f64 {
        RIGHT_ANGLE
    }

    fn side(&self, curve: usize) -> f64 {
        let bounds = self.curves[curve].bounds();
        (bounds.width().max(bounds.height()) + 1) as f64 * self.view.cell
    }

    fn window(&self, rect: Rect, reach: f64) -> Bounds {
        self.view.points_near(rect, reach)
    }

    fn placement(&self, piece: Piece) -> (kurbo::Point, Heading) {
        (self.view.place(piece.origin), piece.direction.into())
    }

    fn ends(&self, piece: Piece) -> [kurbo::Point; 2] {
        piece.ends().map(|end| self.view.place(end))
    }

    fn heading(&self, curve: usize, segment: u64) -> Heading {
        self.curves[curve].direction_of(segment).into()
    }

    /// The segments at a vertex are at right angles, so their lanes add up.
    fn vertices(&self, curve: usize, segments: Range<u64>) -> Vec<kurbo::Point> {
        let mut points = Vec::new();
        let mut before = Vec2::ZERO;
        let mut end = Point::default();
        for (from, direction) in self.walk(curve, segments) {
            let lane = self.lane(curve, (from, direction));
            points.push(self.view.place(from) + before + lane);
            before = lane;
            end = from.plus(direction.step());
        }
        points.push(self.view.place(end) + before);
        points
    }

    fn solid(pieces: Arc<ColoredPieces<Self>>, _: Stroke, has_grout: bool) -> Item {
        let view = pieces.plane.view;
        Solid {
            pieces,
            view,
            has_grout,
        }
        .item()
    }

    fn sharp(pieces: Arc<ColoredPieces<Self>>, stroke: Stroke) -> Option<Item> {
        let view = pieces.plane.view;
        Some(Item::Field(Box::new(SharpStrokes {
            pieces,
            view,
            stroke,
        })))
    }
}
