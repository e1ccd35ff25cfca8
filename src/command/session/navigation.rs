//! Gestures, turned into `--view`, `--zoom` and `--at`, `--rows` and `--cols`, or `--window`.

use super::dragging::Drag;
use super::fitting::{Fitted, canvas, is_same, rect};
use super::readout::grouped;
use crate::command::Figure;
use crate::command::evaluation::Scope;
use crate::command::line::{Argument, Line, Values, option};
use crate::geometry::decimal;
use crate::options::parsers::{FRAMING, TRIMMINGS};
use crate::{Bounds, Curve, FoldedCurves, PlotArea, Result, error::require};
use kurbo::{Point, Rect, Size, TranslateScale, Vec2};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The narrowest window, in segments or cells.
const NARROWEST: f64 = 2.0;
/// The widest window of tiles, in their own sides. It is inside the limits of a view, and of the copies in it.
const WIDEST_IN_TILES: f64 = 128.0;
/// In canvas pixels to a cell.
const SNAPPED_BELOW: f64 = 12.0;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gesture {
    Fit,
    /// Zooms out from a heatmap's window to the one around it.
    Out,
    Move(Move),
    Query(Drag),
}

/// The picture was moved, with the pointer at a pixel. In a heatmap, that pixel chooses a quadrant.
#[derive(Deserialize)]
pub struct Move {
    /// Where it was shown before.
    #[serde(default)]
    from: Transform,
    by: Transform,
    at: [f64; 2],
    /// Whether it was one press of a key.
    #[serde(default)]
    is_step: bool,
}

/// What is left of a move, since windows are whole numbers. The page shows the picture moved by that.
#[derive(Serialize)]
pub struct Rest {
    /// While it is held, and once it is let go.
    held: Transform,
    home: Transform,
    /// A factor that does not show, and belongs to the next zoom.
    spare: f64,
}

/// Takes a pixel to `scale` times it, plus `x` and `y`.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Transform {
    scale: f64,
    x: f64,
    y: f64,
}

impl Default for Transform {
    fn default() -> Self {
        TranslateScale::default().into()
    }
}

impl From<TranslateScale> for Transform {
    fn from(
        TranslateScale {
            translation: Vec2 { x, y },
            scale,
        }: TranslateScale,
    ) -> Self {
        Self { scale, x, y }
    }
}

impl Transform {
    fn checked(self) -> Result<TranslateScale> {
        require!(
            (1e-15..1e15).contains(&self.scale) && self.x.hypot(self.y) < 1e30,
            "the gesture is out of range"
        );
        Ok(TranslateScale::new(Vec2::new(self.x, self.y), self.scale))
    }
}

type Followed = Result<(Fitted, Option<Rest>)>;

impl Gesture {
    pub fn follow(
        &self,
        own: &Line,
        shown: impl FnOnce() -> Result<Arc<Figure>>,
        fit: impl Fn(Line) -> Result<Fitted>,
    ) -> Followed {
        let whole = own.without(&[FRAMING]);
        let within = |window: &String| whole.without(&["order"]).with([option("window", window)]);
        let line = match self {
            Self::Fit => whole,
            Self::Query(drag) => drag.applied_to(own, &*shown()?)?,
            Self::Out => {
                // Panels that end sooner would not see the rest.
                let plots = shown()?.picture.plots();
                plots
                    .iter()
                    .find_map(|plot| plot.wider.as_ref())
                    .map_or(whole.clone(), within)
            }
            Self::Move(gesture) => {
                let shown = shown()?;
                let at = Point::new(gesture.at[0], gesture.at[1]);
                let plots = shown.picture.plots();
                match (
                    nearest(plots.iter().map(|plot| plot.pixels), at),
                    bounds(&shown.scope),
                ) {
                    (Some(panel), Some(bounds)) => {
                        return gesture.follow(own, &shown, panel, bounds, fit);
                    }
                    (panel, _) => {
                        let quadrants = panel.map_or(&[][..], |panel| &plots[panel].quadrants);
                        let chosen = nearest(quadrants.iter().map(|&(pixels, _)| pixels), at);
                        chosen.map_or(own.clone(), |chosen| within(&quadrants[chosen].1))
                    }
                }
            }
        };
        Ok((fit(line)?, None))
    }
}

impl Move {
    /// Finds the figure that comes closest to the picture as the user moved it, and the movement that is left over.
    fn follow(
        &self,
        own: &Line,
        shown: &Figure,
        panel: usize,
        bounds: Rect,
        fit: impl Fn(Line) -> Result<Fitted>,
    ) -> Followed {
        let plots = shown.picture.plots();
        let before = to_pixels(&plots[panel]);
        let moved = self.applied_to(before)?;
        let is_grid = matches!(shown.scope, Scope::Grid(_));
        let mut room = self.first_room(own, shown, &plots, panel);
        let (bounds, least_scale) = match &shown.scope {
            scope if own.has(&["tile"]) => {
                let widest = WIDEST_IN_TILES * (scope.curves()[0].segment_count() as f64).sqrt();
                (
                    rect([-1e12, -1e12, 1e12, 1e12]),
                    before.scale.min(room.size().max_side() / widest),
                )
            }
            _ => (bounds, 0.0),
        };

        // A window means nothing once `auto` turns the curve for another canvas.
        let whole = own.without(&[FRAMING]);
        let turned = pinned(&whole, &shown.scope);
        if let Scope::Folded(curves) = &shown.scope {
            let wanted = limited(moved, room, self.centre(), bounds, least_scale);
            let size = room.size() / wanted.scale;
            if self.zooms_out() && size.width >= bounds.width() && size.height >= bounds.height() {
                return Ok((fit(whole)?, None));
            }
            let fitted = magnified(own, curves, before.scale, wanted, room.center(), fit)?;
            let plot = fitted.figure.picture.plots().swap_remove(panel);
            return Ok((fitted, self.rest(shown, &plot, moved, wanted, false)));
        }
        let mut is_last_try = false;
        loop {
            let wanted = limited(moved, room, self.centre(), bounds, least_scale);
            let size = room.size()
                / if self.is_pan() {
                    before.scale
                } else {
                    wanted.scale
                };
            let window = Rect::from_center_size(wanted.inverse() * room.center(), size);
            let holds_all = size.width >= bounds.width() && size.height >= bounds.height();
            let is_whole = holds_all && (is_grid || self.zooms_out());
            let line = if is_whole {
                whole.clone()
            } else if is_grid {
                turned.clone().with(cells(window, bounds))
            } else {
                turned
                    .clone()
                    .with([view(window, !self.is_pan() && is_same(room, canvas(shown)))])
            };
            let fitted = fit(line)?;
            let plot = fitted.figure.picture.plots().swap_remove(panel);
            let area = rect(plot.pixels);
            if is_whole || is_last_try || is_same(area, room) {
                let rest = self.rest(shown, &plot, moved, wanted, is_whole);
                return Ok((fitted, rest));
            }
            // Ticks came or went with the scale, so try once more in the room that they leave. A grid of whole pixels is
            // smaller than its room.
            let size = if is_grid && to_pixels(&plot).scale >= 1.0 {
                room.size()
            } else {
                area.size()
            };
            room = Rect::from_center_size(area.center(), size);
            is_last_try = true;
        }
    }

    fn is_pan(&self) -> bool {
        self.by.scale == 1.0
    }

    /// Whether it is a press of an arrow key.
    fn is_key(&self) -> bool {
        self.is_pan() && self.is_step
    }

    fn zooms_out(&self) -> bool {
        self.by.scale < 1.0
    }

    /// The pixel that a zoom keeps in place.
    fn centre(&self) -> Point {
        Point::new(self.at[0], self.at[1])
    }

    /// The transform from a plot's coordinates to pixels after the move, given that before it.
    fn applied_to(&self, before: TranslateScale) -> Result<TranslateScale> {
        let by = self.by.checked()?;
        if !self.is_key() {
            return Ok(by * self.from.checked()? * before);
        }
        // A key moves at least one cell, however large that is.
        let stretch = (before.scale / by.translation.length()).clamp(1.0, 1e9);
        Ok(TranslateScale::translate(by.translation * stretch) * before)
    }

    /// The pixels that the new plot will probably fill.
    fn first_room(&self, own: &Line, shown: &Figure, plots: &[PlotArea], panel: usize) -> Rect {
        let area = rect(plots[panel].pixels);
        let is_grid = matches!(shown.scope, Scope::Grid(_));
        let is_zoomed = matches!(shown.scope, Scope::Folded(_)) && own.has(&["zoom"]);
        if plots.len() > 1 || is_zoomed || (is_grid && self.is_pan()) || own.has(&["view"]) {
            return area;
        }
        if !is_grid {
            return canvas(shown);
        }
        // A grid keeps its proportions, so only one pair of its margins is the page's.
        let margin = (canvas(shown).size() - area.size()).min_side();
        Rect::from_center_size(
            area.center(),
            canvas(shown).size() - Size::new(margin, margin),
        )
    }

    /// The movement that the new `plot` does not show, since its window is in whole numbers. `moved` is the transform to
    /// pixels that the user asked for, and `wanted` is that within its limits.
    fn rest(
        &self,
        shown: &Figure,
        plot: &PlotArea,
        moved: TranslateScale,
        wanted: TranslateScale,
        is_whole: bool,
    ) -> Option<Rest> {
        if self.is_key() || (is_whole && self.zooms_out()) {
            return None;
        }
        let after = to_pixels(plot);
        let left = wanted * after.inverse();
        if self.is_pan() {
            let home = if is_whole {
                Transform::default()
            } else {
                within_a_cell(left, rect(plot.pixels).center(), after.scale).into()
            };
            return Some(Rest {
                held: (moved * after.inverse()).into(),
                home,
                spare: 1.0,
            });
        }
        // Small cells are whole pixels, so their scale may be far from the one that is wanted.
        let is_snapped = matches!(shown.scope, Scope::Grid(_))
            && after.scale < SNAPPED_BELOW * shown.picture.pixel_ratio;
        let spare = if is_snapped { left.scale } else { 1.0 };
        let held = (TranslateScale::from_scale_about(1.0 / spare, self.centre()) * left).into();
        Some(Rest {
            held,
            home: held,
            spare,
        })
    }
}

/// The figure of folded curves that comes closest to the `wanted` transform, in a plot with this middle. They have no
/// lattice, and may be larger than any `--view`, so it has `--zoom` and `--at`. The figure of `own` has the scale `before`.
fn magnified(
    own: &Line,
    curves: &FoldedCurves,
    before: f64,
    wanted: TranslateScale,
    middle: Point,
    fit: impl Fn(Line) -> Result<Fitted>,
) -> Result<Fitted> {
    // As many decimals as tell one pixel from the next.
    let decimals = wanted.scale.log10().ceil().max(0.0) as i32 + 1;
    let centre = curves.position(wanted.inverse() * middle);
    let at = format!(
        "{},{}",
        decimal(centre.x, decimals),
        decimal(centre.y, decimals)
    );
    let zoomed = |factor: f64| {
        let factor: f64 = format!("{:.3e}", factor.min(FoldedCurves::MAX_ZOOM))
            .parse()
            .unwrap_or(factor);
        fit(own
            .without(&[FRAMING])
            .with([option("zoom", factor), option("at", &at)]))
    };
    let own_factor = own.value("zoom").and_then(|zoom| zoom.parse().ok());
    let factor = own_factor.unwrap_or(1.0) * wanted.scale / before;
    let fitted = zoomed(factor)?;
    // The fitted view that the factor refers to is smaller once there is a caption.
    let lack = wanted.scale / to_pixels(&fitted.figure.picture.plots()[0]).scale;
    if (lack - 1.0).abs() < 0.002 {
        return Ok(fitted);
    }
    zoomed(factor * lack)
}

/// Replaces `--direction auto` in a line by the direction that was chosen.
fn pinned(line: &Line, scope: &Scope) -> Line {
    match scope {
        Scope::Curves(_) | Scope::Folded(_)
            if line
                .value("direction")
                .is_some_and(|way| way.trim().eq_ignore_ascii_case("auto")) =>
        {
            line.without(&["direction"])
                .with([option("direction", scope.curves()[0].direction())])
        }
        _ => line.clone(),
    }
}

fn nearest(areas: impl Iterator<Item = [f64; 4]>, at: Point) -> Option<usize> {
    let distances = areas.map(|area| at.distance(clamped(at, rect(area))));
    distances
        .enumerate()
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(number, _)| number)
}

fn clamped(point: Point, to: Rect) -> Point {
    Point::new(point.x.max(to.x0).min(to.x1), point.y.max(to.y0).min(to.y1))
}

/// All that there is to see, if the figure pans.
fn bounds(scope: &Scope) -> Option<Rect> {
    match scope {
        Scope::Curves(curves) => {
            let Bounds { min, max } = curves
                .iter()
                .copied()
                .map(Curve::bounds)
                .reduce(Bounds::union)?;
            Some(rect([min.x, min.y, max.x, max.y].map(|edge| edge as f64)))
        }
        Scope::Folded(curves) => Some(curves.rect()),
        Scope::Grid(order) => Some(
            Size::new(1.0, 1.0)
                .to_rect()
                .scale_from_origin((1u64 << order) as f64),
        ),
        Scope::Data { .. } | Scope::Points { .. } | Scope::Fixed => None,
    }
}

fn to_pixels(plot: &PlotArea) -> TranslateScale {
    let pixels = rect(plot.pixels);
    let edges = rect(plot.edges);
    let scale = pixels.width() / edges.width();
    TranslateScale::new(
        pixels.origin().to_vec2() - edges.origin().to_vec2() * scale,
        scale,
    )
}

/// No deeper than single segments, and with the middle of the room inside `bounds`, so that nobody gets lost.
fn limited(
    to_pixels: TranslateScale,
    room: Rect,
    at: Point,
    bounds: Rect,
    least_scale: f64,
) -> TranslateScale {
    let scale = to_pixels
        .scale
        .min(room.size().min_side() / NARROWEST)
        .max(least_scale);
    let to_pixels = TranslateScale::from_scale_about(scale / to_pixels.scale, at) * to_pixels;
    let middle = to_pixels.inverse() * room.center();
    to_pixels * TranslateScale::translate(middle - clamped(middle, bounds))
}

/// Rounded outwards if the picture must `cover` the screen, and otherwise down, since a view grows to fill its room.
fn view(window: Rect, cover: bool) -> Argument {
    let size = (window.size() + Size::new(1e-2, 1e-2))
        .floor()
        .clamp(Size::new(1.0, 1.0), Size::new(1e12, 1e12));
    let inner = Rect::from_origin_size((window.center() - size.to_vec2() / 2.0).round(), size);
    let Rect { x0, y0, x1, y1 } = if cover {
        window.inflate(-1e-2, -1e-2).expand()
    } else {
        inner
    };
    option(
        "view",
        [x0, y0, x1, y1]
            .map(|edge| (edge as i64).to_string())
            .join(","),
    )
}

fn cells(window: Rect, grid: Rect) -> Vec<Argument> {
    let span = |name, middle: f64, length: f64| {
        let count = length.round().clamp(1.0, grid.width());
        let first = (middle - count / 2.0)
            .round()
            .clamp(0.0, grid.width() - count);
        option(
            name,
            format!("{}-{}", first as u64, (first + count - 1.0) as u64),
        )
    };
    vec![
        span("rows", window.center().y, window.height()),
        span("cols", window.center().x, window.width()),
    ]
}

/// Small steps add up this way, until they make a whole cell. A shift of more than one was refused at an edge.
fn within_a_cell(rest: TranslateScale, middle: Point, cell: f64) -> TranslateScale {
    let kept = clamped(
        rest * middle,
        Rect::from_center_size(middle, (2.0 * cell, 2.0 * cell)),
    );
    TranslateScale::translate(kept - rest * middle) * rest
}

/// Where a window lies in the whole.
#[derive(Serialize)]
pub struct Overview {
    /// Draws the whole, small.
    command: String,
    /// The window's edges, as shares of that picture.
    window: [f64; 4],
    factor: String,
    /// The options with which a dive ends at the window.
    dive: Values,
}

pub fn overview(own: &Line, added: &[Argument], figure: &Figure) -> Option<Overview> {
    let ([plot], bounds) = (
        &figure.picture.plots()[..],
        bounds(&figure.scope)?.inflate(0.01, 0.01),
    ) else {
        return None;
    };
    let window = rect(plot.edges);
    let factor = (bounds.width() / window.width()).max(bounds.height() / window.height());
    let small = pinned(own, &figure.scope)
        .with(added.to_vec())
        .without(&[FRAMING, TRIMMINGS]);
    let fraction = |x: f64, y: f64| {
        [
            (x - bounds.x0) / bounds.width(),
            (y - bounds.y0) / bounds.height(),
        ]
    };
    let [x0, y0] = fraction(window.x0, window.y0);
    let [x1, y1] = fraction(window.x1, window.y1);
    (factor > 1.25).then(|| Overview {
        command: small
            .with([vec!["--plain".into()], option("size", 192)])
            .to_string(),
        window: [x0, y0, x1, y1],
        dive: Values::from([
            ("zoom".into(), vec![format!("{factor:.3e}")]),
            (
                "at".into(),
                vec![format!(
                    "{},{}",
                    window.center().x.round() as i64,
                    window.center().y.round() as i64
                )],
            ),
        ]),
        factor: if factor < 10.0 {
            format!("×{factor:.1}")
        } else {
            format!("×{}", grouped(factor.round()))
        },
    })
}
