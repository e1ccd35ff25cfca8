//! All that is decided about curves once their place on the page is known. Painting only walks it.

use super::appearance::{Appearance, MAX_COUNTED};
use super::folded::{closing, loop_factor, spinning};
use super::scene::Scene;
use super::shading::{Depth, Shading};
use super::view::{SOLID_BELOW, View};
use super::{CurvePlot, Framing, Scale};
use crate::diagnostic::{Note, message};
use crate::error::{Result, require};
use crate::geometry::{Curve, FoldedCurves, RIGHT_ANGLE, nearest_on_outline};
use crate::plot::{Constraints, Parts};
use crate::style::look;
use kurbo::Rect;
use std::sync::Arc;

const MAX_EXACT: u64 = 1 << 22;
/// Below a right angle a curve runs over itself, so its cost follows the length of its line: so many pixels at most.
const MAX_OVERLAPPING_LINE: f64 = (1u64 << 25) as f64;
/// A wider line than this many pixels counts as several.
const THIN_LINE: f64 = 12.0;
/// A longer segment than this many pixels is not copied from a mask, and counts three times.
const SHORT_SEGMENT: f64 = 200.0;
/// The factor at which the view about a start repeats on the lattice.
const LOOP_FACTOR: f64 = 16.0;

#[derive(Clone)]
pub struct ResolvedFrame {
    /// The plot to paint. It lists its tiles in view if it is tiled, and has this frame's folds.
    pub plot: Arc<CurvePlot>,
    pub view: View,
    pub appearance: Appearance,
    pub shading: Option<Shading>,
    pub lattice: Parts,
    /// Why the picture may not be what was expected.
    pub notes: Vec<Note>,
}

impl CurvePlot {
    /// Fails past a limit. Of an animation, only the end can.
    pub(super) fn resolve(
        self: Arc<Self>,
        room: Constraints,
        scale: Scale,
        area: Rect,
        lattice: Parts,
        time: f64,
    ) -> Result<ResolvedFrame> {
        let settings = room.settings;
        let (plot, view) = self.at_time(room, scale, area, time);
        let scene = &plot.scene;
        let segments = scene.segments_in(view, MAX_COUNTED);
        let appearance = plot.appearance(room, view.cell, segments);
        // A plain window's corners are the image's, to the fraction of a pixel.
        let stays =
            plot.glides() || scene.folded.is_some() || (settings.style.plain && plot.is_window());
        let view = if stays {
            view
        } else {
            view.aligned(appearance.stroke.width)
        };
        let mut notes = Vec::new();
        let wants_lines = appearance.stroke.rounding > 0.0
            || (settings.line_width.is_some() && scene.folded.is_none());
        if view.cell < SOLID_BELOW
            && wants_lines
            && !scene.exact
            && !plot.is_step()
            && !plot.is_subdivision()
        {
            notes.push(Note::new(message!(
                "segments are shorter than 2 px, so the curve is solid area, without lines or joins"
            )));
        }
        if time == 1.0 {
            plot.check(scale, view)?;
            self.check_overlapping(room, scale, area)?;
            notes.extend((segments == 0).then(|| nothing_in_view(scene, view)));
        }
        let page = look::page(look::background(&settings.style));
        let depth = Depth {
            side: area.size().max_side(),
            cell: view.cell,
            angle: scene.angle(),
            generation: scene.generation(),
            is_gliding: plot.glides(),
            is_tiled: scene.is_tiled,
        };
        Ok(ResolvedFrame {
            shading: Shading::new(scene.shade, depth, scene.colors.ground(page)),
            plot,
            view,
            appearance,
            lattice,
            notes,
        })
    }

    /// The plot and its view at a fraction of the animation's time.
    fn at_time(
        self: &Arc<Self>,
        room: Constraints,
        scale: Scale,
        area: Rect,
        time: f64,
    ) -> (Arc<Self>, View) {
        let end = View::centred(scale.centre, scale.cell, area);
        let plot = match (self.framing, &self.scene.folded) {
            (Framing::Loop, Some(folded)) => self.with_folds(spinning(folded, time)),
            (Framing::Fold, Some(folded)) => self.with_folds(closing(folded, time)),
            _ => self.clone(),
        };
        let view = match self.framing {
            Framing::Loop => View {
                cell: end.cell * self.loop_factor().powf(time - 1.0),
                ..end
            },
            Framing::Dive { .. } => {
                View::centred(self.bounds, scale.fitted, area).diving(end, time)
            }
            Framing::Fold => {
                let (scale, _) = plot.fit(room, false);
                View::centred(scale.centre, scale.cell, area)
            }
            _ => end,
        };
        if self.scene.is_tiled {
            let tiled = self.scene.tiled(room.settings, view);
            return (Arc::new(Self::new(tiled, self.framing)), view);
        }
        (plot, view)
    }

    fn with_folds(&self, folded: FoldedCurves) -> Arc<Self> {
        let scene = Scene {
            folded: Some(folded),
            ..self.scene.clone()
        };
        Arc::new(Self::new(scene, self.framing))
    }

    fn loop_factor(&self) -> f64 {
        let folded = self.scene.folded.as_ref();
        folded.map_or(LOOP_FACTOR, |folded| loop_factor(folded.growth()))
    }

    fn check(&self, scale: Scale, view: View) -> Result<()> {
        if let Framing::Zoom { .. }
        | Framing::Dive {
            factor: Some(_), ..
        } = self.framing
        {
            let side = view.plot.size().max_side();
            let deepest = side / scale.fitted;
            require!(
                view.cell <= side,
                "--zoom is past the limit of a view one unit wide; use at most {deepest}",
                deepest = format!("{deepest:.3e}")
            );
            let window = view.points_in(view.plot);
            let is_near = window.min.within(41) && window.max.within(41);
            require!(
                is_near || self.scene.angle() > RIGHT_ANGLE,
                "the zoomed view is past the limit of ±2^41"
            );
        }
        if let Framing::Loop = self.framing {
            // The widest view must not reach where a curve differs from one that never ends.
            let factor = self.loop_factor();
            let reach = view.plot.size().to_vec2().hypot() / 2.0 / view.cell * factor;
            let least = (8.0 * (6.0 * reach).log(factor)).ceil() as u32;
            require!(
                self.scene
                    .curves
                    .iter()
                    .all(|curve| curve.generation() >= least),
                "`--animate loop` needs generation {least} or higher at this size",
                least
            );
        }
        require!(
            self.scene.curves.len() <= Curve::MAX_COUNT,
            "--tile is past its limit of 1,000,000 copies in view; zoom in, or use a higher generation"
        );
        require!(
            !self.scene.exact || self.scene.segments_in(view, MAX_EXACT) <= MAX_EXACT,
            "--exact is past its limit of 2^22 segments in view; use generation 22 or lower, or a --view"
        );
        Ok(())
    }

    /// Refuses curves that run over themselves for too long. An animation is judged by a few of its frames.
    fn check_overlapping(
        self: &Arc<Self>,
        room: Constraints,
        scale: Scale,
        area: Rect,
    ) -> Result<()> {
        const SAMPLES: u32 = 8;
        if self.scene.angle() >= RIGHT_ANGLE {
            return Ok(());
        }
        let settings = room.settings;
        let mut length = 0.0;
        for sample in 1..=SAMPLES {
            let (plot, view) =
                self.at_time(room, scale, area, f64::from(sample) / f64::from(SAMPLES));
            let segments = plot.scene.segments_in(view, u64::MAX);
            let width =
                plot.appearance(room, view.cell, segments).stroke.width * settings.pixel_ratio;
            let side = view.cell * settings.pixel_ratio + width;
            let each =
                side * (width / THIN_LINE).max(1.0) * if side > SHORT_SEGMENT { 3.0 } else { 1.0 };
            length += segments as f64 * each / f64::from(SAMPLES);
        }
        let excess = length * f64::from(settings.frames()) / MAX_OVERLAPPING_LINE;
        require!(
            excess <= 1.0,
            "below 90° the curve runs over itself, and its line is {excess} times the limit of 2^25 px, over all frames; use a lower generation, a smaller size or a wider --angle",
            excess = format!("{:.1}", (10.0 * excess).ceil() / 10.0)
        );
        Ok(())
    }
}

fn nothing_in_view(scene: &Scene, view: View) -> Note {
    let nearest = match &scene.folded {
        Some(folded) => {
            let (curve, number) = folded.nearest(kurbo::Point::ZERO, 0.0);
            let [x, y] = folded.coordinates(folded.vertex(curve, number));
            format!("{x},{y}")
        }
        None => nearest_on_outline(&scene.curves, view.anchor).to_string(),
    };
    Note::warning(message!(
        "no curve is in view; the nearest point of one is {nearest} (--at near:X,Y goes there)",
        nearest
    ))
}

impl std::fmt::Debug for ResolvedFrame {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("ResolvedFrame")
            .field("view", &self.view)
            .finish_non_exhaustive()
    }
}
