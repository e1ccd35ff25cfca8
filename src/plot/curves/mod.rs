//! Dragon curves, on the lattice or folded: fitted, through a window, dived into, or as a step of the construction.

mod appearance;
mod details;
mod digits;
mod focus;
mod folded;
mod highlight;
mod lattice;
mod legend;
mod map;
mod on_lattice;
mod paint;
mod pieces;
mod plane;
mod resolved;
mod round;
mod scene;
mod sequence;
mod shading;
mod sharp;
mod solid;
mod stroke;
mod traced;
mod unfold;
mod view;

pub use focus::{Focus, segment_near};
pub use pieces::CurveColors;
pub use scene::Scene;
pub use stroke::Joins;
pub use unfold::UnfoldPlot;
pub use view::ViewBox;

use super::{Constraints, Frame, Plot, PlotLayout, ticks};
use crate::error::Result;
use crate::geometry::{Bounds, FoldedCurves, Point};
use crate::plot::{Content, HitTest, Painter, Parts, PlotRef};
use crate::style::{Canvas, Part, Settings};
use kurbo::{Insets, Rect, Size};
use resolved::ResolvedFrame;
use std::sync::{Arc, OnceLock};
use view::{SOLID_BELOW, View};

/// Where no size is given, cells are no larger, or a handful of segments would be blown up out of all proportion.
const LARGEST_CELL: f64 = 110.0;
/// A dive ends with cells of this many layout units.
const LEGIBLE_CELL: f64 = 22.0;
/// A magnified view has no shape of its own, so it is at least this wide for its height, as suits a column of text.
const ZOOMED_SHAPE: f64 = 1.3;

/// A loop ends on cells so small, in pixels, that its view still repeats there.
const LOOP_CELL: f64 = 0.25;
/// In layout units: the room around a subdivision, which is the same in every panel so that its ends stay in place.
const SUBDIVISION_MARGIN: f64 = 8.0;
/// In layout units: the least width of a step, on a phone and where the canvas has room for more.
const STEP_WIDTHS: [f64; 2] = [140.0, 300.0];

#[derive(Clone, Copy)]
pub enum Framing {
    Fitted,
    Window(ViewBox),
    Zoom {
        focus: Point,
        factor: f64,
    },
    /// From the fitted view down to `factor`, or until segments are legible.
    Dive {
        focus: Point,
        factor: Option<f64>,
    },
    /// An endless zoom into the first start.
    Loop,
    /// A box that other panels share.
    Within(ViewBox),
    /// With its pivot and digits, in a box that other steps may share.
    Step {
        frame: ViewBox,
        is_shared: bool,
    },
    /// A step over the generation before it, in a box that keeps its ends where those of the other steps are.
    Subdivision(ViewBox),
    /// Each frame is fitted, while a straight strip closes its folds.
    Fold,
}

pub struct CurvePlot {
    scene: Scene,
    framing: Framing,
    bounds: ViewBox,
    segments: u64,
}

/// What a plot measured on.
#[derive(Clone, Copy, Debug)]
struct Scale {
    /// What is in the middle of the view.
    centre: ViewBox,
    /// The cell at which the whole scene fits, and the one that is drawn.
    fitted: f64,
    cell: f64,
}

impl CurvePlot {
    pub fn new(scene: Scene, framing: Framing) -> Self {
        let segments = scene
            .curves
            .iter()
            .map(|curve| curve.segment_count())
            .fold(0, u64::saturating_add);
        Self {
            bounds: scene.bounds(),
            segments,
            scene,
            framing,
        }
    }

    fn is_window(&self) -> bool {
        matches!(
            self.framing,
            Framing::Window(_) | Framing::Zoom { .. } | Framing::Dive { .. } | Framing::Loop
        )
    }

    fn is_step(&self) -> bool {
        matches!(self.framing, Framing::Step { .. })
    }

    fn is_subdivision(&self) -> bool {
        matches!(self.framing, Framing::Subdivision(_))
    }

    /// Whether the scale changes from frame to frame.
    fn glides(&self) -> bool {
        matches!(
            self.framing,
            Framing::Dive { .. } | Framing::Loop | Framing::Fold
        )
    }

    /// The scale and the size that fill a room. A `border` is a cell of bare lattice all round.
    fn fit(&self, room: Constraints, border: bool) -> (Scale, Size) {
        let (shown, focus) = match self.framing {
            Framing::Fitted | Framing::Fold => (self.bounds.grown(border.into()), None),
            Framing::Step { frame, .. } | Framing::Subdivision(frame) | Framing::Within(frame) => {
                (frame.grown(border.into()), None)
            }
            Framing::Loop => (
                Bounds::square(Point::default(), 1).into(),
                Some(self.scene.first_anchor()),
            ),
            Framing::Window(window) => (window, None),
            Framing::Zoom { focus, .. } | Framing::Dive { focus, .. } => (self.bounds, Some(focus)),
        };
        let style = &room.settings.style;
        let mut extent = shown.rect.size();
        if matches!(self.framing, Framing::Zoom { .. }) && style.size.is_none() && !style.plain {
            extent.width = extent.width.max(ZOOMED_SHAPE * extent.height);
        }
        if focus.is_some() && self.scene.folded.is_some() && !room.is_fixed() {
            // An opened curve is long and thin, which says nothing of a view into it.
            extent.height = extent.height.max(extent.width / 1.6);
        }
        let overhang = |cell: f64| match self.framing {
            Framing::Window(_) | Framing::Loop => 0.0,
            Framing::Subdivision(_) => {
                (SUBDIVISION_MARGIN * room.unit).max(2.0 * room.settings.line_width.unwrap_or(0.0))
            }
            _ => (self.appearance(room, cell, self.segments).reach(room.unit)
                - f64::from(border) * cell)
                .max(0.0),
        };
        let largest = room.cell_with(extent, overhang);
        let is_snapped = self.scene.folded.is_none();
        let mut fitted = if is_snapped && (focus.is_none() || room.is_natural) {
            room.snapped(largest, SOLID_BELOW)
        } else {
            largest
        };
        if room.is_natural && !self.is_window() && !self.is_subdivision() && !style.plain {
            fitted = fitted.min(LARGEST_CELL);
        }
        let size = |cell: f64| extent * cell + Insets::uniform(overhang(cell)).size();
        // A window is a whole number of pixels, give or take rounding errors.
        let slop = Size::new(1e-3, 1e-3);
        let least = Size::new(1.0, 1.0);
        let size = match self.is_window() {
            false => size(fitted),
            true if room.is_natural => (size(fitted) - slop).ceil().max(least),
            true if room.is_fixed() => (room.size + slop).floor().max(least),
            true => (size(largest) - slop)
                .ceil()
                .min((room.size + slop).floor())
                .max(least),
        };
        let cell = match self.framing {
            Framing::Zoom { factor, .. }
            | Framing::Dive {
                factor: Some(factor),
                ..
            } => {
                let snaps =
                    is_snapped && room.is_natural && !style.plain && fitted * factor >= SOLID_BELOW;
                if snaps {
                    (fitted * factor).round()
                } else {
                    fitted * factor
                }
            }
            Framing::Dive { .. } => (LEGIBLE_CELL * room.unit)
                .min(0.1 * FoldedCurves::MAX_ZOOM * fitted)
                .max(4.0 * fitted)
                .min(size.max_side()),
            Framing::Loop => LOOP_CELL / style.pixel_ratio.unwrap_or(1.0).max(1.0),
            _ => fitted,
        };
        (
            Scale {
                centre: focus.map_or(shown, ViewBox::at),
                fitted,
                cell,
            },
            size,
        )
    }
}

impl Plot for CurvePlot {
    fn measure(self: Arc<Self>, room: Constraints) -> PlotLayout {
        let Constraints { settings, unit, .. } = room;
        let view_of =
            |(scale, size): (Scale, Size)| View::centred(scale.centre, scale.cell, size.to_rect());

        // The lattice needs room, so it is added only if the bare plot turns out to have some.
        let bare = view_of(self.fit(room, false));
        let lattice = self.lattice_parts(room, bare.cell);
        let Bounds { min, max } = bare
            .points_in(bare.plot)
            .union(Bounds::square(bare.anchor, 0))
            .grown(1);
        let ticks = ticks::gutter(room, ticks::characters(&(min.y..=max.y)));
        let gutter = if lattice.has(Part::Ticks) {
            ticks
        } else {
            Insets::ZERO
        };
        let has_border = (lattice.has(Part::Grid) && bare.cell >= self.roomy() * unit)
            || settings.asks_for(Part::Digits);
        let (scale, size) = self.fit(room.inside(gutter), has_border && !self.is_window());

        let seen = view_of((scale, size));
        let legend = self.legend(room, seen);
        let content = CurveContent {
            size,
            scale,
            lattice,
            still: OnceLock::new(),
            plot: PlotRef(self),
        };
        PlotLayout {
            size,
            gutter,
            legend,
            content: Box::new(content),
        }
    }

    fn footing(&self, room: Constraints) -> Frame {
        let shows = self.scene.folded.is_none()
            && room
                .settings
                .shows(Part::Digits, room.settings.has_room_for_text())
            || room.settings.asks_for(Part::Caption);
        match self.is_step() {
            true if room.settings.asks_for(Part::Pairs) => sequence::pairs(&self.scene, room),
            true if shows => sequence::digits(&self.scene, room),
            _ => self.scene.count_so_far(room),
        }
    }

    fn least_width(&self, settings: &Settings) -> f64 {
        let digits = if settings.asks_for(Part::Pairs) {
            self.segments.min(16)
        } else {
            0
        };
        // The first three steps fit side by side on a phone. Steps at one scale start out tiny, so in a wider column
        // their panels grow before their number does.
        let spare = match settings.canvas {
            Canvas::Width(width) if !settings.is_on_paper => 0.3 * (width - 560.0).max(0.0),
            _ => 0.0,
        };
        let [narrow, wide] = STEP_WIDTHS;
        let own = match self.framing {
            Framing::Step { .. } | Framing::Subdivision(_) if self.segments <= 4 => 90.0,
            Framing::Step {
                is_shared: true, ..
            } => (narrow + spare).min(wide),
            Framing::Within(_) => 150.0,
            _ => narrow,
        };
        own.max(digits as f64 * sequence::MIN_PITCH)
    }
}

/// What was decided about a [`CurvePlot`] for one size.
#[derive(Debug)]
struct CurveContent {
    plot: PlotRef<CurvePlot>,
    size: Size,
    scale: Scale,
    /// The parts that show the lattice.
    lattice: Parts,
    /// All the frames of an animation share one, unless it glides.
    still: OnceLock<ResolvedFrame>,
}

impl Content for CurveContent {
    fn paint(&self, painter: &mut Painter, area: Rect) -> Result<Box<dyn HitTest>> {
        let room = Constraints {
            settings: painter.settings,
            size: self.size,
            unit: painter.unit,
            is_natural: false,
        };
        let resolved = match self.still.get() {
            Some(resolved) if !self.plot.glides() => resolved,
            _ => {
                &self
                    .plot
                    .0
                    .clone()
                    .resolve(room, self.scale, area, self.lattice, painter.time)?
            }
        };
        self.still.get_or_init(|| resolved.clone());
        resolved.plot.paint(painter, resolved);
        Ok(resolved.plot.scene.hit_test(resolved.view))
    }
}
