//! The animation in which each generation's copy swings about its pivot, while the view draws back.

use super::stroke::Stroke;
use super::view::{SOLID_BELOW, View};
use super::{CurveColors, Scene, map};
use crate::drawing::{Pen, Route};
use crate::error::Result;
use crate::geometry::Curve;
use crate::plot::{Constraints, Entry, Legend, Painter, Parts, Plot, PlotLayout, Swatch};
use crate::plot::{Content, HitTest, PlotRef};
use crate::style::{Part, look};
use kurbo::{Affine, Circle, Insets, Point, Rect, Size, Vec2};
use std::{f64::consts::FRAC_PI_2, sync::Arc};

/// The curve turns as it grows, so the plot is kept nearly square.
const NARROWEST: f64 = 0.8;
const LARGEST_CELL: f64 = 130.0;
const GRADIENT_STEPS: u32 = 128;
/// The room above the plot for the generation.
const HEADING: f64 = 30.0;

pub struct UnfoldPlot(pub Scene);

impl Plot for UnfoldPlot {
    fn measure(self: Arc<Self>, room: Constraints) -> PlotLayout {
        let settings = room.settings;
        let scene = &self.0;
        let is_explained = settings.has_room_for_text() && !settings.style.plain;
        let gutter = Insets::new(0.0, f64::from(is_explained) * HEADING * room.unit, 0.0, 0.0);
        let room = room.inside(gutter);
        let bounds = Curve::bounds_of(&scene.curves);
        let extent = Size::new(bounds.width() as f64, bounds.height() as f64);
        let extent = extent.max(Size::new(extent.height, extent.width) * NARROWEST);
        let size = if room.is_fixed() {
            room.size
        } else {
            extent * room.cell(extent)
        };

        let curves = scene
            .curve_entries()
            .into_iter()
            .filter(|_| scene.curves.len() > 1 || settings.asks_for(Part::Legend));
        let [.., pivot] = scene.words.construction();
        let pivot = (is_explained && self.generations() > 0)
            .then(|| Entry::new(Swatch::Ring(look::TEXT), pivot));
        let entries = curves
            .chain(pivot)
            .filter(|_| settings.shows(Part::Legend, settings.has_room_for_text()));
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
        let UnfoldPlot(scene) = &*self.plot;
        Ok(map::boxed(scene.curves.clone(), view))
    }
}

impl UnfoldPlot {
    fn generations(&self) -> u32 {
        self.0
            .curves
            .iter()
            .map(|curve| curve.generation())
            .max()
            .unwrap_or(0)
    }

    fn paint(&self, painter: &mut Painter, plot: Rect, parts: Parts, is_explained: bool) -> View {
        let Scene {
            curves,
            colors,
            joins,
            words,
            ..
        } = &self.0;
        let settings = painter.settings;
        let unit = painter.unit;
        let progress = painter.time * f64::from(self.generations());
        let stage = (progress as u32).min(self.generations().saturating_sub(1));
        let swing = look::eased(progress - f64::from(stage), 0.0, 1.0);
        let view = self.view(
            plot.inset(-settings.line_width.unwrap_or(0.0).max(7.0 * unit)),
            stage,
            swing,
            unit,
        );
        let stroke = Stroke::new(settings, *joins, view.cell.max(SOLID_BELOW), unit, true);
        let width = settings
            .line_width
            .unwrap_or(stroke.width.min(view.cell.max(0.6) * 1.05));

        for (number, points) in self.swung(stage, swing).into_iter().enumerate() {
            let points = points
                .into_iter()
                .map(|point| view.at + point.to_vec2() * view.cell)
                .collect();
            let route = Route {
                points,
                rounding: stroke.rounding,
            };
            let is_swinging = stage < curves[number].generation();
            // The gradient stretches as the copy comes out, and the copy starts hidden beneath, so no colour jumps.
            let graded = if is_swinging {
                route.len() * (1.0 + swing) / 2.0
            } else {
                route.len()
            };
            let steps = if matches!(colors, CurveColors::Along(_)) {
                GRADIENT_STEPS
            } else {
                2
            };
            let at = |step: f64| route.len() * step / f64::from(steps);
            // The corner at the pivot stays sharp, so that the copy is seen to hinge there.
            let hinge = if is_swinging {
                route.points.len() / 2
            } else {
                0
            };
            let [old, copy] =
                [&route.points[..=hinge], &route.points[hinge..]].map(|points| Route {
                    points: points.into(),
                    ..route
                });
            painter.opacity_group(|painter| {
                for step in (0..steps).rev().map(f64::from) {
                    let shade = colors.of(number, curves.len(), at(step + 0.5) / graded);
                    let (half, start) = if at(step) < hinge as f64 {
                        (&old, 0.0)
                    } else {
                        (&copy, hinge as f64)
                    };
                    painter.shape(
                        half.stretch(at(step) - start..at(step + 1.0) - start),
                        Pen::Round(width),
                        shade,
                    );
                }
                painter.part(parts, Part::Ends, |painter| {
                    let dot = Circle::new(
                        route.points[0],
                        stroke.dot(unit) * look::eased(view.cell / unit, 4.0, 16.0),
                    );
                    painter.shape(dot, Pen::Fill, colors.of(number, curves.len(), 0.0));
                });
            });
            if is_swinging && is_explained {
                let ring = Circle::new(route.point_at(route.len() / 2.0), 5.5 * unit);
                painter.shape(ring, Pen::Round(2.0 * unit), look::TEXT);
            }
        }
        if is_explained {
            let middle = Point::new(plot.center().x, plot.y0)
                - Vec2::new(0.0, (HEADING - look::HEADING / 2.0) * unit);
            let generation = (stage + u32::from(swing > 0.0)).min(self.generations());
            painter.centred(
                &words.generation(generation),
                middle,
                look::HEADING * unit,
                look::TEXT,
            );
        }
        view
    }

    /// Each curve's vertices, from the first curve's start.
    fn swung(&self, stage: u32, swing: f64) -> Vec<Vec<Point>> {
        self.0
            .curves
            .iter()
            .map(|&curve| vertices(curve, self.0.curves[0].start(), stage, swing))
            .collect()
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
            anchor: self.0.curves[0].start(),
            at: plot.center() - seen.center().to_vec2() * cell,
            cell,
            plot,
        }
    }
}

/// The vertices of a curve whose copy has swung this fraction of the way from generation `stage` to the next.
fn vertices(curve: Curve, origin: crate::geometry::Point, stage: u32, swing: f64) -> Vec<Point> {
    let placed = curve.until(stage).points().map(|point| point.minus(origin));
    let mut points: Vec<Point> = placed
        .map(|point| Point::new(point.x as f64, point.y as f64))
        .collect();
    if stage < curve.generation() {
        let turn = Affine::rotate_about(FRAC_PI_2 * swing, points[points.len() - 1]);
        points.extend(
            (0..points.len() - 1)
                .rev()
                .map(|vertex| turn * points[vertex])
                .collect::<Vec<_>>(),
        );
    }
    points
}
