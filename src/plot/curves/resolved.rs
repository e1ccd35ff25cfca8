//! All that is decided about curves once their place on the page is known. Painting only walks it.

use super::appearance::{Appearance, MAX_COUNTED, Rendering};
use super::view::View;
use super::{CurvePlot, Framing, LOOP_FACTOR, Scale};
use crate::diagnostic::{Note, message};
use crate::error::{Result, require};
use crate::geometry::{Curve, nearest_on_outline};
use crate::plot::{Constraints, Parts};
use kurbo::Rect;
use std::sync::Arc;

const MAX_EXACT: u64 = 1 << 22;

#[derive(Clone)]
pub struct ResolvedFrame {
    /// The plot to paint. It lists its tiles in view, if it is tiled.
    pub plot: Arc<CurvePlot>,
    pub view: View,
    pub appearance: Appearance,
    pub lattice: Parts,
    /// Why the picture may not be what was expected.
    pub notes: Vec<Note>,
}

impl CurvePlot {
    /// Fails past a limit. Of a dive, only the end can.
    pub(super) fn resolve(
        self: Arc<Self>,
        room: Constraints,
        scale: Scale,
        area: Rect,
        lattice: Parts,
        time: f64,
    ) -> Result<ResolvedFrame> {
        let settings = room.settings;
        let end = View::centred(scale.centre, scale.cell, area);
        let view = match self.framing {
            Framing::Loop => View {
                cell: end.cell * LOOP_FACTOR.powf(time - 1.0),
                ..end
            },
            Framing::Dive { .. } => {
                View::centred(self.bounds, scale.fitted, area).diving(end, time)
            }
            _ => end,
        };
        let plot = if self.scene.is_tiled {
            Arc::new(Self::new(self.scene.tiled(settings, view), self.framing))
        } else {
            self
        };
        let segments = plot
            .scene
            .segments_in(view.points_near(area, 0.0), MAX_COUNTED);
        let appearance = plot.appearance(room, view.cell, segments);
        // A plain window's corners are the image's, to the fraction of a pixel.
        let stays = plot.dives() || (settings.style.plain && plot.is_window());
        let view = if stays {
            view
        } else {
            view.aligned(appearance.stroke.width)
        };

        let mut notes = Vec::new();
        let wants_lines = settings.line_width.is_some() || appearance.stroke.rounding > 0.0;
        if appearance.rendering == Rendering::Solid
            && wants_lines
            && !plot.scene.exact
            && !plot.is_step()
        {
            notes.push(Note::new(message!(
                "segments are shorter than 2 px, so the curve is solid area, without lines or joins"
            )));
        }
        if time == 1.0 {
            plot.check(scale, view)?;
            notes.extend((segments == 0).then(|| {
                let nearest = nearest_on_outline(&plot.scene.curves, view.anchor);
                Note::warning(message!(
                    "no curve is in view; the nearest point of one is {nearest} (--at near:X,Y goes there)",
                    nearest
                ))
            }));
        }
        Ok(ResolvedFrame {
            plot,
            view,
            appearance,
            lattice,
            notes,
        })
    }

    fn check(&self, scale: Scale, view: View) -> Result<()> {
        let window = view.points_in(view.plot);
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
            require!(
                window.min.within(41) && window.max.within(41),
                "the zoomed view is past the limit of ±2^41"
            );
        }
        if let Framing::Loop = self.framing {
            // The widest view must not reach where a curve differs from one that never ends.
            let reach = view.plot.size().to_vec2().hypot() / 2.0 / view.cell * LOOP_FACTOR;
            let least = (2.0 * (6.0 * reach).log2()).ceil() as u32;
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
            !self.scene.exact || self.scene.segments_in(window, MAX_EXACT) <= MAX_EXACT,
            "--exact is past its limit of 2^22 segments in view; use generation 22 or lower, or a --view"
        );
        Ok(())
    }
}

impl std::fmt::Debug for ResolvedFrame {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Shot")
            .field("view", &self.view)
            .finish_non_exhaustive()
    }
}
