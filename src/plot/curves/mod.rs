//! Dragon curves on the lattice: fitted, through a window, dived into, or as a step of the construction.

mod appearance;
mod details;
mod digits;
mod focus;
mod highlight;
mod lattice;
mod legend;
mod map;
mod paint;
mod pieces;
mod resolved;
mod round;
mod sequence;
mod sharp;
mod solid;
mod stroke;
mod traced;
mod unfold;
mod view;

pub use focus::{Focus, segment_near};
pub use pieces::CurveColors;
pub use stroke::Joins;
pub use unfold::UnfoldPlot;

use super::{Align, Constraints, Frame, Paragraph, Plot, PlotLayout, ticks};
use crate::error::Result;
use crate::geometry::{Bounds, Curve, Point, Squares, tiles};
use crate::plot::Parts;
use crate::plot::{Content, HitTest, Painter, PlotRef};
use crate::style::{Part, Settings, Words, look, look::Shades};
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

/// The view about a start repeats at this factor. A loop ends on cells so small, in pixels, that it is still true there.
const LOOP_FACTOR: f64 = 16.0;
const LOOP_CELL: f64 = 0.25;
/// Tiles go this many pixels past the view, since a point just outside it may own part of a pixel inside.
const TILED_PAST: f64 = 3.0;

/// Curves, and how they are drawn at any scale.
#[derive(Clone)]
pub struct Scene {
    pub curves: Arc<[Curve]>,
    pub squares: Option<Squares>,
    /// Those of the squares that were there before the last curve, if the new ones are to stand out.
    pub earlier: Option<Squares>,
    pub colors: CurveColors,
    pub joins: Option<Joins>,
    pub exact: bool,
    /// Whether copies of its one curve fill the view.
    pub is_tiled: bool,
    pub words: Words,
}

#[derive(Clone, Copy)]
pub enum Framing {
    Fitted,
    Window(Bounds),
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
    Within(Bounds),
    /// With its pivot and digits, in a box that other steps may share.
    Step(Bounds),
}

pub struct CurvePlot {
    scene: Scene,
    framing: Framing,
    bounds: Bounds,
    segments: u64,
}

/// What a plot measured on.
#[derive(Clone, Copy, Debug)]
struct Scale {
    /// What is in the middle of the view.
    centre: Bounds,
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
            bounds: Curve::bounds_of(&scene.curves),
            segments,
            scene,
            framing,
        }
    }

    fn is_window(&self) -> bool {
        !matches!(
            self.framing,
            Framing::Fitted | Framing::Step(_) | Framing::Within(_)
        )
    }

    fn is_step(&self) -> bool {
        matches!(self.framing, Framing::Step(_))
    }

    fn dives(&self) -> bool {
        matches!(self.framing, Framing::Dive { .. } | Framing::Loop)
    }

    /// The scale and the size that fill a room. A `border` is a cell of bare lattice all round.
    fn fit(&self, room: Constraints, border: bool) -> (Scale, Size) {
        let (shown, focus) = match self.framing {
            Framing::Fitted => (self.bounds.grown(border.into()), None),
            Framing::Step(frame) | Framing::Within(frame) => (frame.grown(border.into()), None),
            Framing::Loop => (
                Bounds::square(Point::default(), 1),
                Some(self.scene.curves[0].start()),
            ),
            Framing::Window(window) => (window, None),
            Framing::Zoom { focus, .. } | Framing::Dive { focus, .. } => (self.bounds, Some(focus)),
        };
        let style = &room.settings.style;
        let mut extent = Size::new(shown.width() as f64, shown.height() as f64);
        if matches!(self.framing, Framing::Zoom { .. }) && style.size.is_none() && !style.plain {
            extent.width = extent.width.max(ZOOMED_SHAPE * extent.height);
        }
        let overhang = |cell: f64| match self.framing {
            Framing::Window(_) | Framing::Loop => 0.0,
            _ => (self.appearance(room, cell, self.segments).reach(room.unit)
                - f64::from(border) * cell)
                .max(0.0),
        };
        let largest = room.cell_with(extent, overhang);
        let fitted = if focus.is_some() && !room.is_natural {
            largest
        } else if room.is_natural && !self.is_window() && !style.plain {
            room.snapped(largest, SOLID_BELOW).min(LARGEST_CELL)
        } else {
            room.snapped(largest, SOLID_BELOW)
        };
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
                let snaps = room.is_natural && !style.plain && fitted * factor >= SOLID_BELOW;
                if snaps {
                    (fitted * factor).round()
                } else {
                    fitted * factor
                }
            }
            Framing::Dive { .. } => (LEGIBLE_CELL * room.unit)
                .max(4.0 * fitted)
                .min(size.max_side()),
            Framing::Loop => LOOP_CELL / style.pixel_ratio.unwrap_or(1.0).max(1.0),
            _ => fitted,
        };
        (
            Scale {
                centre: focus.map_or(shown, |focus| Bounds::square(focus, 0)),
                fitted,
                cell,
            },
            size,
        )
    }
}

impl Scene {
    fn count_so_far(
        &self,
        Constraints {
            settings,
            unit,
            size,
            ..
        }: Constraints,
    ) -> Frame {
        let counts = self
            .squares
            .as_ref()
            .zip(self.earlier.as_ref())
            .filter(|_| !settings.style.plain && settings.has_room_for_text());
        let text = counts.map(|(all, earlier)| {
            format!(
                "{} (+{})",
                self.words.squares(all.count()),
                self.words.number(all.count() - earlier.count())
            )
        });
        Paragraph::new(
            settings,
            &text.unwrap_or_default(),
            look::BODY * unit,
            size.width,
        )
        .frame(Align::Middle, look::TEXT)
    }

    /// With the copies that fill a view, or with one more than the limit.
    fn tiled(&self, settings: &Settings, view: View) -> Self {
        let shades = Shades::tiles(&settings.style);
        let count = shades.listed().unwrap_or(4);
        let palette: Vec<_> = (0..count.max(2))
            .map(|number| shades.nth(number, count))
            .collect();
        let tiles = tiles(
            self.curves[0],
            view.points_near(view.plot, TILED_PAST + settings.line_width.unwrap_or(0.0)),
        );
        let (curves, colors): (Vec<_>, Vec<_>) = tiles
            .take(Curve::MAX_COUNT + 1)
            .map(|tile| (tile.curve, palette[tile.color(count)]))
            .unzip();
        Self {
            curves: curves.into(),
            colors: CurveColors::Given(colors.into()),
            ..self.clone()
        }
    }

    /// How many segments meet `window`, or some number above `most`.
    fn segments_in(&self, window: Bounds, most: u64) -> u64 {
        let add = |count: u64, curve: &Curve| {
            if count > most {
                count
            } else {
                count + curve.piece().segments_in(window, most)
            }
        };
        self.curves.iter().fold(0, add)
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
        let shows = room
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
        // The first three steps fit side by side on a phone.
        (digits as f64 * sequence::MIN_PITCH).max(match self.framing {
            Framing::Step(_) if self.segments <= 4 => 90.0,
            Framing::Within(_) => 150.0,
            _ => 140.0,
        })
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
    /// All the frames of an animation share one, unless it dives.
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
            Some(resolved) if !self.plot.dives() => resolved,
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
        Ok(map::boxed(
            resolved.plot.scene.curves.clone(),
            resolved.view,
        ))
    }
}
