//! Paints curves as their appearance says.

use super::appearance::{Appearance, ROOMY, Rendering, SPECK};
use super::details::{self, Ends};
use super::pieces::{ColoredPieces, Reach};
use super::resolved::ResolvedFrame;
use super::round::RoundStrokes;
use super::sharp::SharpStrokes;
use super::solid::Solid;
use super::traced::Tracing;
use super::view::{SOLID_BELOW, View};
use super::{CurvePlot, TILED_PAST, digits, highlight, lattice};
use crate::drawing::Shade;
use crate::drawing::{Item, Pen};
use crate::geometry::Bounds;
use crate::geometry::Squares;
use crate::plot::Painter;
use crate::style::{Animation, Part, look};
use kurbo::Circle;
use std::sync::Arc;

/// From this many segments, a raster copies them from a few masks, which takes about half the time of their paths.
const INSTANCED_FROM: u64 = 1000;

impl CurvePlot {
    /// Paints one frame, from the bottom up: counted squares, the lattice, the curves, and what is written on them.
    pub(super) fn paint(&self, painter: &mut Painter, frame: &ResolvedFrame) {
        let ResolvedFrame {
            view,
            appearance,
            lattice,
            ..
        } = *frame;
        let Appearance {
            rendering,
            stroke,
            parts,
            ..
        } = appearance;
        let scene = &self.scene;
        let style = &painter.settings.style;
        let is_solid = rendering == Rendering::Solid;
        frame
            .notes
            .iter()
            .for_each(|note| painter.say(note.clone()));
        painter.is_flat = scene.exact;

        let reach = self.reach_now(painter);
        let squares = self.squares_within(reach);
        painter.counter = squares
            .as_ref()
            .map(|squares| scene.words.squares(squares.count()));
        let highlights = self.highlights(painter, squares.as_ref(), view);
        if !is_solid {
            let are_apart = view.cell >= ROOMY * painter.unit && !style.plain && !self.dives();
            for &(squares, shade) in &highlights {
                highlight::paint(
                    painter,
                    squares,
                    view,
                    shade,
                    are_apart.then_some(stroke.width),
                );
            }
        }
        lattice::paint(painter, scene, view, lattice, self.is_window());

        painter.clip = self.is_window().then_some(view.plot);
        let window = view.points_near(
            view.plot,
            stroke.width + if scene.is_tiled { TILED_PAST } else { 0.0 },
        );
        let pieces = Arc::new(ColoredPieces::new(
            painter,
            &scene.curves,
            &scene.colors,
            window,
            reach,
        ));
        let is_traced =
            rendering == Rendering::Paths || parts.has(Part::Points) || parts.has(Part::Digits);
        let mut tracing = Tracing::new(&pieces, view, stroke, is_traced.then_some(window));
        if appearance.has_lanes {
            tracing.make_lanes(painter.settings.line_width.is_none());
        }
        let ends = parts
            .has(Part::Ends)
            .then(|| Ends::new(&tracing, painter.unit));
        painter.opacity_group(|painter| {
            let curves = if rendering == Rendering::Paths {
                self.paths(painter, frame, &pieces, &tracing, ends.as_ref(), reach)
            } else {
                self.dense(&pieces, view, appearance)
            };
            painter.add(curves);
            painter.part(parts, Part::Ends, |painter| {
                ends.iter().for_each(|ends| ends.paint(painter, &tracing))
            });
        });
        if is_solid && !scene.exact && !scene.is_tiled {
            self.specks(painter, &pieces, view);
        }
        // Lines that fill the plane would hide the squares under them.
        let cover = if is_solid { 1.0 } else { stroke.swelling };
        if cover > 0.0 {
            for &(squares, shade) in &highlights {
                highlight::paint(painter, squares, view, shade.faded(cover), None);
            }
        }

        painter.part(parts, Part::Points, |painter| {
            details::points(painter, &tracing, ends.as_ref())
        });
        self.paint_pivot(painter, appearance, &tracing);
        painter.part(parts, Part::Digits, |painter| {
            digits::paint(painter, &tracing)
        });
        if let (Some(all), Some(so_far)) = (&scene.squares, &squares) {
            painter.part(parts, Part::Numbers, |painter| {
                details::numbers(painter, all, so_far, view)
            });
        }

        painter.clip = None;
        if self.is_window() && !style.plain && style.margin.is_none() {
            painter.border(
                view.plot.inset(painter.unit / 2.0),
                painter.unit,
                look::grid(),
            );
        }
    }

    /// How much of the curves has grown by the painter's time.
    fn reach_now(&self, painter: &Painter) -> Reach {
        if painter.settings.style.animate != Some(Animation::Grow) {
            return Reach::ALL;
        }
        let progress = (painter.time + look::eased(painter.time, 0.0, 1.0)) / 2.0;
        Reach::at(&self.scene.curves, progress, painter.settings.frames())
    }

    /// The squares that the curves have completed so far, if squares are counted.
    fn squares_within(&self, reach: Reach) -> Option<Squares> {
        let all = self.scene.squares.as_ref()?;
        match reach.so_far(&self.scene.curves) {
            Some(grown) => all.recount(&grown).ok(),
            None => Some(all.clone()),
        }
    }

    /// The squares to highlight, each set with its colour. In a step of a count, the earlier squares go over the new ones.
    fn highlights<'a>(
        &'a self,
        painter: &Painter,
        squares: Option<&'a Squares>,
        view: View,
    ) -> Vec<(&'a Squares, Shade)> {
        let shades = match self.scene.earlier {
            Some(_) => highlight::new_and_earlier(painter.settings),
            None => [highlight::shade(painter.settings, view.cell); 2],
        };
        squares
            .into_iter()
            .chain(&self.scene.earlier)
            .zip(shades)
            .collect()
    }

    /// The curves as stroked paths. They stop short of a step's pivot and of their arrow heads.
    fn paths(
        &self,
        painter: &mut Painter,
        frame: &ResolvedFrame,
        pieces: &Arc<ColoredPieces>,
        tracing: &Tracing,
        ends: Option<&Ends>,
        reach: Reach,
    ) -> Item {
        let ResolvedFrame {
            view, appearance, ..
        } = *frame;
        let scene = &self.scene;
        let stroke = appearance.stroke;
        let pivot = self.pivot(painter.unit, appearance);
        let is_roomy = view.cell >= 1.5 * ROOMY * painter.unit;
        let shapes = tracing.shapes(
            |curve: usize, vertex: u64| match (pivot, ends) {
                (Some((pivot, radius)), _) if vertex == pivot && is_roomy => {
                    (radius + stroke.width / 2.0) * if stroke.rounding > 0.0 { 1.25 } else { 1.0 }
                }
                (_, Some(ends)) if vertex == reach.of(curve, scene.curves[curve]) => {
                    ends.gap(tracing, curve)
                }
                _ => 0.0,
            },
            |fraction| painter.ink(scene.colors.of(0, 1, fraction)),
        );
        // An instance cannot stop short or step aside.
        let is_irregular = appearance.has_lanes || ends.is_some() || pivot.is_some();
        if appearance.segments < INSTANCED_FROM || is_irregular || scene.exact {
            return Item::OpacityGroup(shapes);
        }
        let strokes = RoundStrokes::for_raster(pieces.clone(), view, stroke);
        Item::PerBackend {
            raster: Box::new(Item::Instances(Box::new(strokes))),
            vector: Box::new(move |visit| visit(Item::OpacityGroup(shapes.clone()))),
        }
    }

    /// Rings the vertex about which a step's copy is turned.
    fn paint_pivot(&self, painter: &mut Painter, appearance: Appearance, tracing: &Tracing) {
        let Some((vertex, radius)) = self.pivot(painter.unit, appearance) else {
            return;
        };
        let ring = Circle::new(tracing.on_corner(0, vertex), radius);
        if appearance.rendering != Rendering::Paths && !self.scene.exact {
            painter.shape(
                ring,
                Pen::Round(5.0 * painter.unit),
                look::background(&painter.settings.style),
            );
        }
        painter.shape(ring, Pen::Round(2.0 * painter.unit), look::TEXT);
    }

    /// A step's pivot: its vertex, and the radius of its ring.
    fn pivot(&self, unit: f64, appearance: Appearance) -> Option<(u64, f64)> {
        let vertex = self.scene.curves[0].segment_count() / 2;
        (self.is_step() && vertex > 0)
            .then(|| (vertex, appearance.stroke.dot(unit).max(4.0 * unit)))
    }

    /// Curves with too many segments for a path each.
    fn dense(
        &self,
        pieces: &Arc<ColoredPieces>,
        view: View,
        Appearance {
            rendering,
            stroke,
            segments,
            ..
        }: Appearance,
    ) -> Item {
        let pieces = pieces.clone();
        let solid = Solid {
            pieces: pieces.clone(),
            view,
        };
        let raster = Box::new(match rendering {
            Rendering::Solid => solid.clone().item(),
            Rendering::SharpStrokes => Item::Field(Box::new(SharpStrokes {
                pieces: pieces.clone(),
                view,
                stroke,
            })),
            _ => Item::Instances(Box::new(RoundStrokes::for_raster(
                pieces.clone(),
                view,
                stroke,
            ))),
        });
        if self.scene.exact {
            let traced = move |visit: &mut dyn FnMut(Item)| {
                let tracing = Tracing::new(&pieces, view, stroke, Some(view.points_in(view.plot)));
                tracing.in_batches(|batch| {
                    visit(Item::OpacityGroup(
                        batch.shapes(|_, _| 0.0, |_| pieces.list[0].ink),
                    ))
                });
            };
            return Item::PerBackend {
                raster,
                vector: Box::new(traced),
            };
        } else if rendering == Rendering::Solid {
            return *raster;
        }
        // About as many instances as an instance has segments keeps the file smallest.
        let points = view.plot.area() / view.cell.powi(2);
        let generation = (points.max(segments as f64).log2() / 2.0 + 1.5).min(17.0) as u32;
        let stamped = move |visit: &mut dyn FnMut(Item)| {
            visit(Item::Instances(Box::new(RoundStrokes::new(
                pieces.clone(),
                view,
                stroke,
                generation,
            ))))
        };
        let pattern = Box::new(Item::PerBackend {
            raster,
            vector: Box::new(stamped),
        });
        Item::LevelOfDetail {
            pitch: view.cell,
            pattern,
            from_afar: Box::new(solid.item()),
        }
    }

    /// Dots for curves that would be too small to see.
    fn specks(&self, painter: &mut Painter, pieces: &ColoredPieces, view: View) {
        let is_speck = |bounds: Bounds| {
            (bounds.width().max(bounds.height()) + 1) as f64 * view.cell < SOLID_BELOW
        };
        let starts = pieces
            .list
            .iter()
            .filter(|colored| colored.piece.first == 0);
        let specks = starts.filter(|colored| is_speck(self.scene.curves[colored.curve].bounds()));
        let radius = SPECK * painter.unit.sqrt().max(1.0);
        details::dots(
            painter,
            radius,
            specks.map(|colored| (view.place(colored.piece.origin), colored.ink)),
        );
    }
}
