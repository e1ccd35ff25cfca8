//! The animation in which each generation's copy swings about its pivot, while the view draws back.

use super::stroke::Stroke;
use super::view::{SOLID_BELOW, View};
use super::{CurveColors, Scene};
use crate::drawing::{Pen, Route, Shade};
use crate::error::Result;
use crate::plot::{Constraints, Entry, Legend, Painter, Parts, Plot, PlotLayout, Swatch};
use crate::plot::{Content, HitTest, PlotRef};
use crate::style::{Part, look};
use kurbo::{Affine, Circle, Insets, Point, Rect, Size, Vec2};
use std::sync::Arc;

/// The curve turns as it grows, so the plot is kept nearly square.
const NARROWEST: f64 = 0.8;
const LARGEST_CELL: f64 = 130.0;
const GRADIENT_STEPS: u32 = 64;
/// Fractions of a swing: until when the line of the copy grows, and from when it takes the colour of the rest.
const GROWING: f64 = 0.45;
const SETTLING: f64 = 0.65;
/// The room above the plot for the generation.
const HEADING: f64 = 30.0;

pub struct UnfoldPlot {
    scene: Scene,
    /// The colour of a copy while it turns.
    copy: Shade,
    /// Each curve's vertices, from the anchor of the view. An earlier generation is the first of them.
    vertices: Vec<Vec<Point>>,
}

impl Plot for UnfoldPlot {
    fn measure(self: Arc<Self>, room: Constraints) -> PlotLayout {
        let settings = room.settings;
        let scene = &self.scene;
        let is_explained = settings.has_room_for_text() && !settings.style.plain;
        let gutter = Insets::new(0.0, f64::from(is_explained) * HEADING * room.unit, 0.0, 0.0);
        let room = room.inside(gutter);
        let extent = scene.bounds().rect.size();
        let extent = extent.max(Size::new(extent.height, extent.width) * NARROWEST);
        let size = if room.is_fixed() {
            room.size
        } else {
            extent * room.cell(extent)
        };

        let mut entries = Vec::new();
        if !scene.is_one_figure() || settings.asks_for(Part::Legend) {
            entries = scene.curve_entries();
        }
        if is_explained && scene.generation() > 0 {
            let [_, copy, pivot] = scene.words.construction(scene.angle());
            entries.push(Entry::new(Swatch::Line(self.copy), copy));
            entries.push(Entry::new(Swatch::Ring(look::TEXT), pivot));
        }
        let is_listed = settings.shows(Part::Legend, settings.has_room_for_text());
        let entries = entries.into_iter().filter(|_| is_listed);
        let legend = Legend {
            has_compass: settings.asks_for(Part::Compass),
            ..Legend::of(entries)
        };
        let parts = Parts::default().choose(settings, [(Part::Ends, true)]);
        let content = UnfoldContent {
            parts,
            is_explained,
            plot: PlotRef(self),
        };
        PlotLayout {
            size,
            gutter,
            legend,
            content: Box::new(content),
        }
    }
}

/// What was decided about a [`UnfoldPlot`] for one size.
#[derive(Debug)]
struct UnfoldContent {
    plot: PlotRef<UnfoldPlot>,
    parts: Parts,
    is_explained: bool,
}

impl Content for UnfoldContent {
    fn paint(&self, painter: &mut Painter, area: Rect) -> Result<Box<dyn HitTest>> {
        let view = self
            .plot
            .paint(painter, area, self.parts, self.is_explained);
        Ok(self.plot.scene.hit_test(view))
    }
}

impl UnfoldPlot {
    pub fn new(scene: Scene, copy: Shade) -> Self {
        let anchor = scene.first_anchor();
        let mut vertices = Vec::new();
        for (number, curve) in scene.curves.iter().enumerate() {
            vertices.push(match &scene.folded {
                Some(folded) => (0..=curve.segment_count())
                    .map(|vertex| folded.vertex(number, vertex))
                    .collect(),
                None => {
                    let offsets = curve.points().map(|point| point.minus(anchor));
                    offsets
                        .map(|offset| Point::new(offset.x as f64, offset.y as f64))
                        .collect()
                }
            });
        }
        Self {
            scene,
            copy,
            vertices,
        }
    }

    fn paint(&self, painter: &mut Painter, plot: Rect, parts: Parts, is_explained: bool) -> View {
        let scene = &self.scene;
        let settings = painter.settings;
        let unit = painter.unit;
        let generations = scene.generation();
        let progress = painter.time * f64::from(generations);
        let stage = (progress as u32).min(generations.saturating_sub(1));
        let time = progress - f64::from(stage);
        let swing = look::eased(time, 0.0, 1.0);
        let inner = plot.inset(-settings.line_width.unwrap_or(0.0).max(7.0 * unit));
        let view = self.view(inner, stage, swing, unit);
        let mut stroke = Stroke::new(
            settings,
            scene.joins,
            view.cell.max(SOLID_BELOW),
            unit,
            true,
        );
        stroke.width = settings
            .line_width
            .unwrap_or(stroke.width.min(view.cell.max(0.6) * 1.05));
        for (number, points) in self.swung(stage, swing).into_iter().enumerate() {
            let points: Vec<Point> = points
                .into_iter()
                .map(|point| view.at + point.to_vec2() * view.cell)
                .collect();
            let is_swinging = stage < scene.curves[number].generation();
            // The corner at the pivot stays sharp, so that the copy is seen to hinge there.
            let hinge = if is_swinging {
                points.len() / 2
            } else {
                points.len() - 1
            };
            let [old, copy] = [&points[..=hinge], &points[hinge..]].map(|points| Route {
                points: points.into(),
                rounding: stroke.rounding,
            });
            // A gradient stretches as the copy comes out, so that no colour jumps.
            let old_share = if is_swinging {
                1.0 / (1.0 + swing)
            } else {
                1.0
            };
            // The curve's own colours run into a copy as it comes to rest. The last one keeps its own, as in a step.
            let is_last = stage + 1 == scene.curves[number].generation();
            let settled = if is_last {
                0.0
            } else {
                look::eased(time, SETTLING, 1.0)
            };
            let [old_width, copy_width] = if is_swinging {
                widths(stroke, time)
            } else {
                [stroke.width; 2]
            };
            let own = |fraction| scene.colors.of(number, scene.curves.len(), fraction);
            painter.opacity_group(|painter| {
                // The copy starts hidden beneath.
                let turning = copy.stretch(settled * copy.len()..copy.len());
                painter.shape(turning, Pen::Round(copy_width), self.copy);
                self.paint_route(painter, &copy, settled, copy_width, |fraction| {
                    own((1.0 + fraction) / 2.0)
                });
                self.paint_route(painter, &old, 1.0, old_width, |fraction| {
                    own(fraction * old_share)
                });
                painter.part(parts, Part::Ends, |painter| {
                    let radius = stroke.dot(unit) * look::eased(view.cell / unit, 4.0, 16.0);
                    painter.shape(Circle::new(points[0], radius), Pen::Fill, own(0.0));
                });
            });
            if is_swinging && is_explained {
                painter.shape(
                    Circle::new(points[hinge], 5.5 * unit),
                    Pen::Round(2.0 * unit),
                    look::TEXT,
                );
            }
        }
        if is_explained {
            let middle = Point::new(plot.center().x, plot.y0)
                - Vec2::new(0.0, (HEADING - look::HEADING / 2.0) * unit);
            let generation = (stage + u32::from(swing > 0.0)).min(generations);
            painter.centred(
                &scene.words.generation(generation),
                middle,
                look::HEADING * unit,
                look::TEXT,
            );
        }
        view
    }

    /// Paints the first `share` of a route from its far end, in the colour that `shade` gives for each fraction of the way.
    fn paint_route(
        &self,
        painter: &mut Painter,
        route: &Route,
        share: f64,
        width: f64,
        shade: impl Fn(f64) -> Shade,
    ) {
        let is_graded = matches!(self.scene.colors, CurveColors::Along(_));
        let steps = if is_graded { GRADIENT_STEPS } else { 1 };
        for step in (0..steps).rev() {
            let [from, to] = [step, step + 1].map(|step| f64::from(step) / f64::from(steps));
            let path = route.stretch(from * route.len()..to.min(share) * route.len());
            painter.shape(path, Pen::Round(width), shade((from + to) / 2.0));
        }
    }

    /// Each curve's vertices, when its copy has swung this fraction of the way from generation `stage` to the next.
    fn swung(&self, stage: u32, swing: f64) -> Vec<Vec<Point>> {
        let mut curves = Vec::new();
        for all in &self.vertices {
            let old = &all[..all.len().min((1 << stage) + 1)];
            let mut points = old.to_vec();
            if old.len() < all.len() {
                let turn = Affine::rotate_about(
                    self.scene.angle().to_radians() * swing,
                    old[old.len() - 1],
                );
                points.extend(old.iter().rev().skip(1).map(|&point| turn * point));
            }
            curves.push(points);
        }
        curves
    }

    /// It glides from one generation's box to the next, and gives way to the copy as that swings out.
    fn view(&self, plot: Rect, stage: u32, swing: f64, unit: f64) -> View {
        let around = |swing| {
            self.swung(stage, swing)
                .iter()
                .flatten()
                .fold(Rect::ZERO, |rect, &point| rect.union_pt(point))
        };
        let [before, after] = [0.0, 1.0].map(around);
        let gliding = Rect::from_center_size(
            before.center().lerp(after.center(), swing),
            before.size() + (after.size() - before.size()) * swing,
        );
        let seen = gliding.union(around(swing)).inflate(0.3, 0.3);
        let cell = (plot.width() / seen.width())
            .min(plot.height() / seen.height())
            .min(LARGEST_CELL * unit)
            .max(1e-9);
        View {
            anchor: self.scene.first_anchor(),
            at: plot.center() - seen.center().to_vec2() * cell,
            cell,
            plot,
        }
    }
}

/// The widths of a curve and of its copy, at a time of the copy's swing. The two lines part at once, which would double
/// the ink in one frame. So the copy's line grows from nothing, and both are thinner until the view has drawn back.
fn widths(stroke: Stroke, time: f64) -> [f64; 2] {
    let grown = (time / GROWING).min(1.0);
    let thinned = 2f64.powf(time) / (1.0 + grown);
    // Solid area hides its copy, and needs neither.
    [thinned, thinned * grown]
        .map(|factor| stroke.width * (factor + (1.0 - factor) * stroke.swelling))
}
