//! Curves, and how they are drawn at any scale.

use super::folded::{Folded, FoldedHitTest, lattice_under};
use super::on_lattice::OnLattice;
use super::pieces::CurveColors;
use super::stroke::Joins;
use super::view::{View, ViewBox};
use super::{map, plane};
use crate::geometry::{Curve, FoldedCurves, Point, RIGHT_ANGLE, Squares, tiles};
use crate::plot::{Align, Constraints, Frame, HitTest, Paragraph};
use crate::style::look::{self, Shades};
use crate::style::{Settings, Words};
use kurbo::Affine;
use std::sync::Arc;

/// Tiles go this many pixels past the view, since a point just outside it may own part of a pixel inside.
pub const TILED_PAST: f64 = 3.0;

#[derive(Clone)]
pub struct Scene {
    pub curves: Arc<[Curve]>,
    /// The same curves, if they are folded to another angle or turned. The anchor of a view is then the origin of
    /// their pieces.
    pub folded: Option<FoldedCurves>,
    pub squares: Option<Squares>,
    /// Those of the squares that were there before the last curve, if the new ones are to stand out.
    pub earlier: Option<Squares>,
    pub colors: CurveColors,
    /// The strength of the shading. `None` leaves it to how dense the curves are.
    pub shade: Option<f64>,
    pub joins: Option<Joins>,
    pub exact: bool,
    /// Whether copies of its one curve fill the view.
    pub is_tiled: bool,
    pub words: Words,
}

impl Scene {
    pub fn angle(&self) -> f64 {
        self.folded
            .as_ref()
            .map_or(RIGHT_ANGLE, FoldedCurves::angle)
    }

    /// The latest generation of any curve.
    pub fn generation(&self) -> u32 {
        let generations = self.curves.iter().map(|curve| curve.generation());
        generations.max().unwrap_or(0)
    }

    /// The box around all the curves.
    pub fn bounds(&self) -> ViewBox {
        match &self.folded {
            Some(folded) => folded.rect().into(),
            None => Curve::bounds_of(&self.curves).into(),
        }
    }

    /// The anchor that lies at the first start, if the curves are seen from there.
    pub(super) fn first_anchor(&self) -> Point {
        match self.folded {
            Some(_) => Point::default(),
            None => self.curves[0].start(),
        }
    }

    /// The view of the lattice, and the turn that takes it to the picture if that is turned.
    pub(super) fn lattice_view(&self, view: View) -> (View, Option<Affine>) {
        let Some(folded) = &self.folded else {
            return (view, None);
        };
        let (upright, turn) = lattice_under(folded, view);
        (upright, Some(turn))
    }

    pub(super) fn hit_test(&self, view: View) -> Box<dyn HitTest> {
        match &self.folded {
            Some(folded) => Box::new(FoldedHitTest(Folded::new(folded, view))),
            None => map::boxed(self.curves.clone(), view),
        }
    }

    /// How many segments can show in a view, or some number above `most`.
    pub(super) fn segments_in(&self, view: View, most: u64) -> u64 {
        match &self.folded {
            Some(folded) => plane::segments_in(&Folded::new(folded, view), view.plot, most),
            None => plane::segments_in(&OnLattice::new(&self.curves, view), view.plot, most),
        }
    }

    /// The line under a step of a count.
    pub(super) fn count_so_far(
        &self,
        Constraints {
            settings,
            unit,
            size,
            ..
        }: Constraints,
    ) -> Frame {
        let has_text = !settings.style.plain && settings.has_room_for_text();
        let text = match (&self.squares, &self.earlier) {
            (Some(all), Some(earlier)) if has_text => format!(
                "{} (+{})",
                self.words.squares(all.count()),
                self.words.number(all.count() - earlier.count())
            ),
            _ => String::new(),
        };
        Paragraph::new(settings, &text, look::BODY * unit, size.width)
            .frame(Align::Middle, look::TEXT)
    }

    /// With the copies that fill a view, or with one more than the limit.
    pub(super) fn tiled(&self, settings: &Settings, view: View) -> Self {
        let shades = Shades::tiles(&settings.style);
        let count = shades.listed().unwrap_or(4);
        let palette: Vec<_> = (0..count.max(2))
            .map(|number| shades.nth(number, count))
            .collect();
        let (view, _) = self.lattice_view(view);
        let window = view.points_near(view.plot, TILED_PAST + settings.line_width.unwrap_or(0.0));
        let (curves, colors): (Vec<_>, Vec<_>) = tiles(self.curves[0], window)
            .take(Curve::MAX_COUNT + 1)
            .map(|tile| (tile.curve, palette[tile.color(count)]))
            .unzip();
        let curves: Arc<[Curve]> = curves.into();
        Self {
            folded: self
                .folded
                .as_ref()
                .map(|folded| folded.with_curves(curves.clone())),
            curves,
            colors: CurveColors::Given(colors.into()),
            ..self.clone()
        }
    }
}
