//! Gestures, turned into `--view`, `--rows` and `--cols`, or `--window`.

use super::figure::Figure;
use super::fitting::{Fitted, is_same, rect};
use super::readout::grouped;
use crate::command::declare::{FRAMING, TRIMMINGS};
use crate::command::evaluation::Scope;
use crate::command::line::{Argument, Line, option};
use crate::{Bounds, Curve, PlotArea, Result, error::require};
use kurbo::{Point, Rect, Size, TranslateScale, Vec2};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The narrowest window, in segments or cells.
const NARROWEST: f64 = 2.0;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gesture {
    Fit,
    /// The picture was moved, with the pointer at a pixel. In a heatmap, that pixel chooses a quadrant.
    Move {
        by: Transform,
        at: [f64; 2],
        /// Whether it was one press of a key.
        #[serde(default)]
        is_step: bool,
    },
}

/// Takes a pixel to `scale` times it, plus `x` and `y`.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Transform {
    scale: f64,
    x: f64,
    y: f64,
}

impl Transform {
    pub const NONE: Self = Self { scale: 1.0, x: 0.0, y: 0.0 };
}

impl Gesture {
    /// The figure that comes closest to the moved picture, and what is left of the move.
    pub fn follow(
        self,
        own: &Line,
        shown: impl FnOnce() -> Result<Arc<Figure>>,
        fit: impl Fn(Line) -> Result<Fitted>,
    ) -> Result<(Fitted, Transform)> {
        let whole = own.without(&[FRAMING]);
        let settled = |line| Ok((fit(line)?, Transform::NONE));
        let Self::Move { by, at: [x, y], is_step } = self else { return settled(whole) };
        require!((1e-15..1e15).contains(&by.scale) && by.x.hypot(by.y) < 1e30, "the gesture is out of range");

        let (shown, at) = (shown()?, Point::new(x, y));
        let plots = shown.picture.plots();
        let Some(panel) = nearest(plots.iter().map(|plot| plot.pixels), at) else { return settled(own.clone()) };
        let plot = &plots[panel];
        let Some(bounds) = bounds(&shown.scope) else {
            return settled(match nearest(plot.quadrants.iter().map(|&(pixels, _)| pixels), at) {
                Some(chosen) => whole.without(&["order"]).with([option("window", &plot.quadrants[chosen].1)]),
                None => own.clone(),
            });
        };

        // A window means nothing once `auto` turns the curve for another canvas.
        let turned = pinned(&whole, &shown.scope);
        let (is_tiled, is_grid) = (own.has(&["tile"]), matches!(shown.scope, Scope::Grid(_)));
        let bounds = if is_tiled { rect([-1e12, -1e12, 1e12, 1e12]) } else { bounds };
        let mut room = match rect(plot.pixels) {
            area if plots.len() > 1 || (is_grid && by.scale == 1.0) || own.has(&["view"]) => area,
            // A grid keeps its proportions, so only one pair of its margins is the page's.
            area if is_grid => {
                let margin = (shown.canvas().size() - area.size()).min_side();
                Rect::from_center_size(area.center(), shown.canvas().size() - Size::new(margin, margin))
            }
            _ => shown.canvas(),
        };
        // A key moves at least one cell, however large that is.
        let cell = to_pixels(plot).scale;
        let at_least_a_cell = |by_pixels: f64| match by_pixels.abs() {
            length if by.scale == 1.0 && is_step && length > 0.0 => length.max(cell).copysign(by_pixels),
            _ => by_pixels,
        };
        let moved =
            TranslateScale::new(Vec2::new(at_least_a_cell(by.x), at_least_a_cell(by.y)), by.scale) * to_pixels(plot);
        let mut is_last_try = false;
        loop {
            let wanted = limited(moved, room, at, bounds);
            let window = wanted.inverse() * room;
            let holds_all = window.width() >= bounds.width() && window.height() >= bounds.height();
            if holds_all && (is_grid || by.scale < 1.0) {
                return settled(whole);
            }
            let fitted = fit(turned.clone().with(if is_grid { cells(window, bounds) } else { vec![view(window)] }))?;
            let plot = fitted.figure.picture.plots().swap_remove(panel);
            // Ticks come and go with the scale, and take room.
            if is_last_try || is_same(rect(plot.pixels), room) {
                return Ok((fitted, rest(&plot, wanted)));
            }
            // A grid of whole pixels is smaller than its room.
            let size = if is_grid && to_pixels(&plot).scale >= 1.0 { room.size() } else { rect(plot.pixels).size() };
            (room, is_last_try) = (Rect::from_center_size(rect(plot.pixels).center(), size), true);
        }
    }
}

/// With the direction that was chosen in place of `auto`.
fn pinned(line: &Line, scope: &Scope) -> Line {
    match scope {
        Scope::Curves(curves) if line.value("direction").is_some_and(|way| way.trim().eq_ignore_ascii_case("auto")) => {
            line.without(&["direction"]).with([option("direction", curves[0].direction())])
        }
        _ => line.clone(),
    }
}

fn nearest(areas: impl Iterator<Item = [f64; 4]>, at: Point) -> Option<usize> {
    let distances = areas.map(|area| at.distance(clamped(at, rect(area))));
    distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(number, _)| number)
}

fn clamped(point: Point, to: Rect) -> Point {
    Point::new(point.x.max(to.x0).min(to.x1), point.y.max(to.y0).min(to.y1))
}

/// All that there is to see, if the figure pans.
fn bounds(scope: &Scope) -> Option<Rect> {
    match scope {
        Scope::Curves(curves) => {
            let Bounds { min, max } = curves.iter().copied().map(Curve::bounds).reduce(Bounds::union)?;
            Some(rect([min.x, min.y, max.x, max.y].map(|edge| edge as f64)))
        }
        Scope::Grid(order) => Some(Size::new(1.0, 1.0).to_rect().scale_from_origin((1u64 << order) as f64)),
        Scope::Data | Scope::Fixed => None,
    }
}

fn to_pixels(plot: &PlotArea) -> TranslateScale {
    let (pixels, edges) = (rect(plot.pixels), rect(plot.edges));
    let scale = pixels.width() / edges.width();
    TranslateScale::new(pixels.origin().to_vec2() - edges.origin().to_vec2() * scale, scale)
}

/// No deeper than single segments, and with the middle of the room inside `bounds`, so that nobody gets lost.
fn limited(to_pixels: TranslateScale, room: Rect, at: Point, bounds: Rect) -> TranslateScale {
    let excess = to_pixels.scale * NARROWEST / room.size().min_side();
    let to_pixels = TranslateScale::from_scale_about(1.0 / excess.max(1.0), at) * to_pixels;
    let middle = to_pixels.inverse() * room.center();
    to_pixels * TranslateScale::translate(middle - clamped(middle, bounds))
}

/// Rounded down, since a view grows to fill its room.
fn view(window: Rect) -> Argument {
    let size = (window.size() + Size::new(1e-2, 1e-2)).floor().clamp(Size::new(1.0, 1.0), Size::new(1e12, 1e12));
    let corner = (window.center() - size.to_vec2() / 2.0).round();
    let Rect { x0, y0, x1, y1 } = Rect::from_origin_size(corner, size);
    option("view", [x0, y0, x1, y1].map(|edge| (edge as i64).to_string()).join(","))
}

fn cells(window: Rect, grid: Rect) -> Vec<Argument> {
    let span = |name, middle: f64, length: f64| {
        let count = length.round().clamp(1.0, grid.width());
        let first = (middle - count / 2.0).round().clamp(0.0, grid.width() - count);
        option(name, format!("{}-{}", first as u64, (first + count - 1.0) as u64))
    };
    vec![span("rows", window.center().y, window.height()), span("cols", window.center().x, window.width())]
}

/// Small steps add up this way, until they make a whole cell. A shift of more than one was refused at an edge.
fn rest(drawn: &PlotArea, wanted: TranslateScale) -> Transform {
    let (middle, cell) = (rect(drawn.pixels).center(), to_pixels(drawn).scale);
    let rest = wanted * to_pixels(drawn).inverse();
    let kept = clamped(rest * middle, Rect::from_center_size(middle, (2.0 * cell, 2.0 * cell)));
    let Vec2 { x, y } = rest.translation + (kept - rest * middle);
    Transform { scale: rest.scale, x, y }
}

/// Where a window lies in the whole.
#[derive(Serialize)]
pub struct Overview {
    /// Draws the whole, small.
    command: String,
    /// The window's edges, as shares of that picture.
    window: [f64; 4],
    factor: String,
}

pub fn overview(own: &Line, added: &[Argument], figure: &Figure) -> Option<Overview> {
    let ([plot], bounds) = (&figure.picture.plots()[..], bounds(&figure.scope)?.inflate(0.01, 0.01)) else {
        return None;
    };
    let window = rect(plot.edges);
    let factor = (bounds.width() / window.width()).max(bounds.height() / window.height());
    let small = pinned(own, &figure.scope).with(added.to_vec()).without(&[FRAMING, TRIMMINGS]);
    let share = |x: f64, y: f64| [(x - bounds.x0) / bounds.width(), (y - bounds.y0) / bounds.height()];
    let ([x0, y0], [x1, y1]) = (share(window.x0, window.y0), share(window.x1, window.y1));
    (factor > 1.25).then(|| Overview {
        command: small.with([vec!["--plain".into()], option("size", 192)]).to_string(),
        window: [x0, y0, x1, y1],
        factor: if factor < 10.0 { format!("×{factor:.1}") } else { format!("×{}", grouped(factor.round())) },
    })
}
