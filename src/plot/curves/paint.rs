//! Paints curves as their appearance says.

use super::appearance::{Appearance, ROOMY, Rendering, SPECK};
use super::details::{self, Ends};
use super::folded::Folded;
use super::on_lattice::OnLattice;
use super::pieces::{ColoredPieces, CurveColors, Reach};
use super::plane::Plane;
use super::resolved::ResolvedFrame;
use super::round::RoundStrokes;
use super::scene::TILED_PAST;
use super::stroke::Stroke;
use super::traced::Tracing;
use super::view::{SOLID_BELOW, View};
use super::{CurvePlot, digits, highlight, lattice};
use crate::drawing::{Color, Item, Pen, Route, Shade, Shape};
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
            mut stroke,
            parts,
            ..
        } = appearance;
        let scene = &self.scene;
        let style = &painter.settings.style;
        frame
            .notes
            .iter()
            .for_each(|note| painter.say(note.clone()));
        painter.is_flat = scene.exact;
        let squares = self.squares_within(self.reach_now(painter));
        painter.counter = squares
            .as_ref()
            .map(|squares| scene.words.squares(squares.count()));
        let highlights = self.highlights(painter, squares.as_ref(), view);
        let clip = self.is_window().then_some(view.plot);
        // Turned squares are outlines, which reach past the plot.
        painter.clip = clip.filter(|_| scene.folded.is_some());
        if rendering != Rendering::Solid {
            let are_apart = view.cell >= ROOMY * painter.unit && !style.plain && !self.glides();
            for &(squares, shade) in &highlights {
                let line = are_apart.then_some(stroke.width);
                highlight::paint(painter, squares, scene.lattice_view(view), shade, line);
            }
        }
        lattice::paint(painter, scene, view, lattice, self.is_window());
        painter.clip = clip;
        if let Some(folded) = &scene.folded {
            self.paint_curves(
                painter,
                frame,
                Folded::new(folded, view),
                stroke,
                &highlights,
            );
        } else {
            let mut plane = OnLattice::new(&scene.curves, view);
            if appearance.has_lanes {
                plane.make_lanes(&mut stroke, painter.settings.line_width.is_none());
            }
            let tracing = self.paint_curves(painter, frame, plane, stroke, &highlights);
            painter.part(parts, Part::Digits, |painter| {
                digits::paint(painter, &tracing)
            });
        }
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

    /// Paints the curves with their ends and points, and the squares that lie over them. Returns where they run.
    fn paint_curves<P: Plane>(
        &self,
        painter: &mut Painter,
        frame: &ResolvedFrame,
        plane: P,
        stroke: Stroke,
        highlights: &[(&Squares, Shade)],
    ) -> Tracing<P> {
        let ResolvedFrame {
            view,
            appearance,
            shading,
            ..
        } = *frame;
        let Appearance {
            rendering, parts, ..
        } = appearance;
        let scene = &self.scene;
        let is_solid = rendering == Rendering::Solid;
        let past = if scene.is_tiled { TILED_PAST } else { 0.0 };
        let window = plane.window(view.plot, appearance.stroke.width + past);
        let reach = self.reach_now(painter);
        let pieces = Arc::new(ColoredPieces::new(
            painter,
            plane,
            &scene.colors,
            shading,
            window,
            reach,
        ));
        let is_traced = rendering == Rendering::Paths || parts.has(Part::Digits);
        let tracing = Tracing::new(&pieces, stroke, is_traced.then_some(window));
        let ends = parts
            .has(Part::Ends)
            .then(|| Ends::new(&tracing, painter.unit));
        if self.is_subdivision() && rendering == Rendering::Paths {
            paint_generation_before(painter, &tracing);
        }
        if is_solid && let Some(shade) = self.grout(&pieces) {
            paint_grout(painter, shade, view);
        }
        painter.opacity_group(|painter| {
            let curves = if rendering == Rendering::Paths {
                self.paths(painter, appearance, &tracing, ends.as_ref())
            } else {
                self.dense(pieces.clone(), view, appearance)
            };
            painter.add(curves);
            painter.part(parts, Part::Ends, |painter| {
                ends.iter()
                    .for_each(|ends| ends.paint(painter, &tracing, view.plot))
            });
        });
        if is_solid && !scene.exact && !scene.is_tiled {
            paint_specks(painter, &pieces);
        }
        // Lines that fill the plane would hide the squares under them.
        let cover = if is_solid { 1.0 } else { stroke.swelling };
        if cover > 0.0 {
            for &(squares, shade) in highlights {
                highlight::paint(
                    painter,
                    squares,
                    scene.lattice_view(view),
                    shade.faded(cover),
                    None,
                );
            }
        }
        painter.part(parts, Part::Points, |painter| {
            details::points(painter, &tracing, view.plot, ends.as_ref())
        });
        self.paint_pivot(painter, appearance, &tracing);
        tracing
    }

    /// A viewer of an SVG blends the edge of each tile with what lies under it. That had better be the tiles' own
    /// middling colour than the page's.
    fn grout<P: Plane>(&self, pieces: &ColoredPieces<P>) -> Option<Shade> {
        let CurveColors::Given(colors) = &pieces.colors else {
            return None;
        };
        if !self.scene.is_tiled || self.scene.exact {
            return None;
        }
        let mut mean = colors[0];
        for (&color, count) in colors.iter().take(16).zip(1..) {
            if color != color.map(Color::opaque) {
                return None;
            }
            mean = look::mixed(mean, color, 1.0 / f64::from(count));
        }
        Some(mean)
    }

    /// How much of the curves has grown by the painter's time.
    fn reach_now(&self, painter: &Painter) -> Reach {
        if painter.settings.style.animate != Some(Animation::Grow) {
            return Reach::ALL;
        }
        // The first frame has its share of the curve too, since a preview shows just that one.
        let frames = painter.settings.frames();
        let time = 1.0 - (1.0 - painter.time) * f64::from(frames - 1) / f64::from(frames);
        let progress = (time + look::eased(time, 0.0, 1.0)) / 2.0;
        Reach::at(&self.scene.curves, progress, frames)
    }

    /// The squares that the curves have completed so far, if squares are counted.
    fn squares_within(&self, reach: Reach) -> Option<Squares> {
        let all = self.scene.squares.as_ref()?;
        if reach.is_all() {
            return Some(all.clone());
        }
        all.until(|number, curve| reach.finished(number, curve))
            .ok()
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
    fn paths<P: Plane>(
        &self,
        painter: &mut Painter,
        appearance: Appearance,
        tracing: &Tracing<P>,
        ends: Option<&Ends>,
    ) -> Item {
        let scene = &self.scene;
        let stroke = appearance.stroke;
        let reach = tracing.pieces.reach;
        let pivot = self.pivot(painter.unit, appearance);
        let is_roomy = tracing.plane().cell() >= 1.5 * ROOMY * painter.unit;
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
        // An instance cannot stop short or step aside, and folded curves have too many headings to share masks.
        let is_irregular =
            appearance.has_lanes || ends.is_some() || pivot.is_some() || scene.folded.is_some();
        if appearance.segments < INSTANCED_FROM || is_irregular || scene.exact {
            return Item::OpacityGroup(shapes);
        }
        let strokes = RoundStrokes::for_raster(tracing.pieces.clone(), stroke);
        Item::PerBackend {
            raster: Box::new(Item::Instances(Box::new(strokes))),
            vector: Box::new(move |visit| visit(Item::OpacityGroup(shapes.clone()))),
        }
    }

    /// Rings the vertex about which a step's copy is turned.
    fn paint_pivot<P: Plane>(
        &self,
        painter: &mut Painter,
        appearance: Appearance,
        tracing: &Tracing<P>,
    ) {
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
    fn dense<P: Plane>(
        &self,
        pieces: Arc<ColoredPieces<P>>,
        view: View,
        appearance: Appearance,
    ) -> Item {
        let Appearance {
            rendering,
            stroke,
            segments,
            ..
        } = appearance;
        let special = match rendering {
            Rendering::Solid => {
                let has_grout = self.grout(&pieces).is_some();
                Some(P::solid(pieces.clone(), stroke, has_grout))
            }
            Rendering::SharpStrokes => P::sharp(pieces.clone(), stroke),
            Rendering::Paths | Rendering::RoundStrokes => None,
        };
        let raster = Box::new(special.unwrap_or_else(|| {
            Item::Instances(Box::new(RoundStrokes::for_raster(pieces.clone(), stroke)))
        }));
        if self.scene.exact {
            let traced = move |visit: &mut dyn FnMut(Item)| {
                let window = pieces.plane.window(view.plot, 0.0);
                Tracing::new(&pieces, stroke, Some(window)).in_batches(|batch| {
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
        let from_afar = Box::new(P::solid(pieces.clone(), stroke, false));
        // About as many instances as an instance has segments keeps the file smallest.
        let points = view.plot.area() / view.cell.powi(2);
        let generation = (points.max(segments as f64).log2() / 2.0 + 1.5).min(17.0) as u32;
        let stamped = move |visit: &mut dyn FnMut(Item)| {
            visit(Item::Instances(Box::new(RoundStrokes::new(
                pieces.clone(),
                stroke,
                generation,
            ))))
        };
        Item::LevelOfDetail {
            pitch: view.cell,
            pattern: Box::new(Item::PerBackend {
                raster,
                vector: Box::new(stamped),
            }),
            from_afar,
        }
    }
}

/// Dots for curves that would be too small to see.
fn paint_specks<P: Plane>(painter: &mut Painter, pieces: &ColoredPieces<P>) {
    let plane = &pieces.plane;
    let starts = pieces
        .list
        .iter()
        .filter(|colored| plane.first(colored.piece) == 0);
    let specks = starts.filter(|colored| plane.side(colored.curve) < SOLID_BELOW);
    let radius = SPECK * painter.unit.sqrt().max(1.0);
    details::dots(
        painter,
        radius,
        specks.map(|colored| (plane.ends(colored.piece)[0], colored.ink)),
    );
}

/// The faint line whose every segment has become two of the curve's.
fn paint_generation_before<P: Plane>(painter: &mut Painter, tracing: &Tracing<P>) {
    let plane = tracing.plane();
    let segments = plane.curves()[0].segment_count();
    if segments == 1 {
        return;
    }
    let route = Route {
        points: plane
            .vertices(0, 0..segments)
            .into_iter()
            .step_by(2)
            .collect(),
        rounding: 0.0,
    };
    painter.shape(
        route.path(),
        Pen::Round((0.5 * tracing.stroke.width).max(0.7)),
        look::RULE,
    );
}

fn paint_grout(painter: &mut Painter, shade: Shade, view: View) {
    let grout = Shape::new(view.plot, Pen::Fill, painter.ink(shade));
    painter.add(Item::PerBackend {
        raster: Box::new(Item::OpacityGroup(Vec::new())),
        vector: Box::new(move |visit| visit(Item::Shape(grout.clone()))),
    });
}
