//! Paints curves as their appearance says.

use super::appearance::{Appearance, ROOMY, Rendering, SPECK};
use super::details::{self, Ends};
use super::pieces::{ColoredPieces, Reach};
use super::round::RoundStrokes;
use super::sharp::SharpStrokes;
use super::shot::Shot;
use super::solid::Solid;
use super::traced::Tracing;
use super::view::{SOLID_BELOW, View};
use super::{CurvePlot, TILED_PAST, digits, highlight, lattice};
use crate::drawing::{Item, Pen};
use crate::geometry::Bounds;
use crate::plot::Painter;
use crate::style::{Animation, Part, look};
use kurbo::Circle;
use std::sync::Arc;

/// From this many segments, a raster copies them from a few masks, which takes about half the time of their paths.
const STAMPED_FROM: u64 = 1000;

impl CurvePlot {
    pub(super) fn paint(&self, painter: &mut Painter, &Shot { view, appearance, lattice, ref notes, .. }: &Shot) {
        let Appearance { rendering, stroke, .. } = appearance;
        let (scene, style, time) = (&self.scene, &painter.settings.style, painter.time);
        let is_solid = rendering == Rendering::Solid;
        notes.iter().for_each(|note| painter.say(note.clone()));

        let reach = if style.animate == Some(Animation::Grow) {
            Reach::at(&scene.curves, (time + look::eased(time, 0.0, 1.0)) / 2.0, painter.settings.frames())
        } else {
            Reach::ALL
        };
        let squares = scene.squares.clone().and_then(|all| match reach.so_far(&scene.curves) {
            Some(grown) => all.recount(&grown).ok(),
            None => Some(all),
        });
        painter.counter = squares.as_ref().map(|squares| scene.words.squares(squares.count()));

        painter.is_flat = scene.exact;
        let shades = match scene.earlier {
            Some(_) => highlight::new_and_earlier(painter.settings),
            None => [highlight::shade(painter.settings, view.cell); 2],
        };
        let counted = || [&squares, &scene.earlier].into_iter().flatten().zip(shades);
        for (squares, shade) in counted().filter(|_| !is_solid) {
            let are_apart = view.cell >= ROOMY * painter.unit && !style.plain && !self.dives();
            highlight::paint(painter, squares, view, shade, are_apart.then_some(stroke.width));
        }
        lattice::paint(painter, scene, view, lattice, self.is_window());

        painter.clip = self.is_window().then_some(view.plot);
        let window = view.points_near(view.plot, stroke.width + if scene.is_tiled { TILED_PAST } else { 0.0 });
        let pieces = Arc::new(ColoredPieces::new(painter, &scene.curves, &scene.colors, window, reach));
        let is_traced =
            rendering == Rendering::Paths || appearance.parts.has(Part::Points) || appearance.parts.has(Part::Digits);
        let mut tracing = Tracing::new(&pieces, view, stroke, is_traced.then_some(window));
        if appearance.has_lanes {
            tracing.make_lanes(painter.settings.line_width.is_none());
        }
        let pivot = self.pivot(painter.unit, appearance);
        let ends = appearance.parts.has(Part::Ends).then(|| Ends::new(&tracing, painter.unit));
        painter.coat(|painter| {
            if rendering == Rendering::Paths {
                let is_roomy = view.cell >= 1.5 * ROOMY * painter.unit;
                let gap = |curve: usize, vertex: u64| match (pivot, &ends) {
                    (Some((pivot, radius)), _) if vertex == pivot && is_roomy => {
                        (radius + stroke.width / 2.0) * if stroke.rounding > 0.0 { 1.25 } else { 1.0 }
                    }
                    (_, Some(ends)) if vertex == reach.of(curve, scene.curves[curve]) => ends.gap(&tracing, curve),
                    _ => 0.0,
                };
                let shapes = tracing.shapes(gap, |share| painter.ink(scene.colors.of(0, 1, share)));
                // A copy cannot stop short or step aside.
                let is_irregular = appearance.has_lanes || ends.is_some() || pivot.is_some();
                painter.add(if appearance.segments >= STAMPED_FROM && !is_irregular && !scene.exact {
                    let raster =
                        Box::new(Item::Stamps(Box::new(RoundStrokes::for_raster(pieces.clone(), view, stroke))));
                    Item::Dual { raster, vector: Box::new(move |visit| visit(Item::Coat(shapes.clone()))) }
                } else {
                    Item::Coat(shapes)
                });
            } else {
                painter.add(self.dense(&pieces, view, appearance));
            }
            painter.part(appearance.parts, Part::Ends, |painter| {
                ends.iter().for_each(|ends| ends.paint(painter, &tracing))
            });
        });
        if is_solid && !scene.exact && !scene.is_tiled {
            self.specks(painter, &pieces, view);
        }
        for (squares, shade) in counted().filter(|_| is_solid || stroke.swelling > 0.0) {
            highlight::paint(painter, squares, view, shade.faded(if is_solid { 1.0 } else { stroke.swelling }), None);
        }
        painter.part(appearance.parts, Part::Points, |painter| details::points(painter, &tracing, ends.as_ref()));
        if let Some((vertex, radius)) = pivot {
            let ring = Circle::new(tracing.on_corner(0, vertex), radius);
            if rendering != Rendering::Paths && !scene.exact {
                painter.shape(ring, Pen::Round(5.0 * painter.unit), look::background(style));
            }
            painter.shape(ring, Pen::Round(2.0 * painter.unit), look::TEXT);
        }
        painter.part(appearance.parts, Part::Digits, |painter| digits::paint(painter, &tracing));

        if let Some((all, so_far)) = scene.squares.as_ref().zip(squares.as_ref()) {
            painter.part(appearance.parts, Part::Numbers, |painter| details::numbers(painter, all, so_far, view));
        }

        painter.clip = None;
        if self.is_window() && !style.plain && style.margin.is_none() {
            painter.border(view.plot.inset(painter.unit / 2.0), painter.unit, look::grid());
        }
    }

    /// A step's pivot: its vertex, and the radius of its ring.
    fn pivot(&self, unit: f64, appearance: Appearance) -> Option<(u64, f64)> {
        let vertex = self.scene.curves[0].segment_count() / 2;
        (self.is_step() && vertex > 0).then(|| (vertex, appearance.stroke.dot(unit).max(4.0 * unit)))
    }

    /// Curves with too many segments for a path each.
    fn dense(
        &self,
        pieces: &Arc<ColoredPieces>,
        view: View,
        Appearance { rendering, stroke, segments, .. }: Appearance,
    ) -> Item {
        let pieces = pieces.clone();
        let solid = Solid { pieces: pieces.clone(), view };
        let raster = Box::new(match rendering {
            Rendering::Solid => solid.clone().item(),
            Rendering::SharpStrokes => Item::Field(Box::new(SharpStrokes { pieces: pieces.clone(), view, stroke })),
            _ => Item::Stamps(Box::new(RoundStrokes::for_raster(pieces.clone(), view, stroke))),
        });
        if self.scene.exact {
            let traced = move |visit: &mut dyn FnMut(Item)| {
                let tracing = Tracing::new(&pieces, view, stroke, Some(view.points_in(view.plot)));
                tracing.in_batches(|batch| visit(Item::Coat(batch.shapes(|_, _| 0.0, |_| pieces.list[0].ink))));
            };
            return Item::Dual { raster, vector: Box::new(traced) };
        } else if rendering == Rendering::Solid {
            return *raster;
        }
        // About as many stamps as a stamp has segments keeps the file smallest.
        let points = view.plot.area() / view.cell.powi(2);
        let generation = (points.max(segments as f64).log2() / 2.0 + 1.5).min(17.0) as u32;
        let stamped = move |visit: &mut dyn FnMut(Item)| {
            visit(Item::Stamps(Box::new(RoundStrokes::new(pieces.clone(), view, stroke, generation))))
        };
        let pattern = Box::new(Item::Dual { raster, vector: Box::new(stamped) });
        Item::Fine { pitch: view.cell, pattern, from_afar: Box::new(solid.item()) }
    }

    /// Dots for curves that would be too small to see.
    fn specks(&self, painter: &mut Painter, pieces: &ColoredPieces, view: View) {
        let is_speck = |bounds: Bounds| (bounds.width().max(bounds.height()) + 1) as f64 * view.cell < SOLID_BELOW;
        let starts = pieces.list.iter().filter(|colored| colored.piece.first == 0);
        let specks = starts.filter(|colored| is_speck(self.scene.curves[colored.curve].bounds()));
        let radius = SPECK * painter.unit.sqrt().max(1.0);
        details::dots(painter, radius, specks.map(|colored| (view.place(colored.piece.origin), colored.ink)));
    }
}
