//! The animation in which each generation's copy swings about its pivot, while the view draws back.

use super::DragonFigure;
use super::scene;
use super::strands::Coloring;
use super::view::Nib;
use crate::drawing::{Pen, Route};
use crate::error::{Result, require};
use crate::figure::page::{Page, Painter, Plan, Snap};
use crate::figure::{Part, look};
use crate::geometry::Curve;
use crate::picture::Picture;
use kurbo::{Affine, Circle, Point, Rect, Size};
use std::{f64::consts::FRAC_PI_2, sync::Arc};

const MOST_SEGMENTS: u128 = 1 << 16;

pub fn draw(figure: &DragonFigure, page: &Arc<Page>) -> Result<Picture> {
    let segments: u128 = figure.curves.iter().map(|curve| u128::from(curve.segment_count())).sum();
    require!(
        segments <= MOST_SEGMENTS,
        "--animate unfold is past its limit of 2^16 segments; use generation 16 or lower"
    );
    require!(
        figure.view.is_none() && figure.zoom.is_none() && figure.squares.is_none(),
        "--animate unfold conflicts with --view, --zoom and counted squares"
    );
    for part in [Part::Grid, Part::Ticks, Part::Points, Part::Digits] {
        require!(
            !page.style.shows(part, false),
            "--animate unfold leaves the lattice, so it cannot show the part {part}"
        );
    }

    let (coloring, facts, bounds) = (scene::coloring(figure, page), figure.facts(page), figure.bounds());
    // The curve turns as it grows, so the canvas is kept nearly square.
    let (width, height) = (bounds.width() as f64, bounds.height() as f64);
    let content = Size::new(width.max(0.8 * height), height.max(0.8 * width));
    let (legend, caption) = (scene::legend(figure, page, &coloring, None), page.caption(false, &facts));
    let sheet = page.arrange(&Plan { legend, caption, fills: true, snap: Snap::Never, ..Plan::new(page, content) });

    let figure = figure.clone();
    let last = figure.curves.iter().map(|curve| curve.generation()).max().unwrap_or(0);
    Ok(sheet.picture(&facts, move |painter, time| {
        let stage = ((time * f64::from(last)) as u32).min(last.saturating_sub(1));
        let swing = look::eased(time * f64::from(last) - f64::from(stage), 0.0, 1.0);
        paint(painter, &figure, &coloring, stage, swing);
    }))
}

/// The vertices of a curve whose copy has swung this share of the way from generation `stage` to the next.
fn vertices(curve: Curve, origin: crate::geometry::Point, stage: u32, swing: f64) -> Vec<Point> {
    let placed = curve.until(stage).points().map(|point| point.minus(origin));
    let mut points: Vec<Point> = placed.map(|point| Point::new(point.x as f64, point.y as f64)).collect();
    if stage < curve.generation() {
        let turn = Affine::rotate_about(FRAC_PI_2 * swing, points[points.len() - 1]);
        points.extend((0..points.len() - 1).rev().map(|vertex| turn * points[vertex]).collect::<Vec<_>>());
    }
    points
}

fn paint(painter: &mut Painter, figure: &DragonFigure, coloring: &Coloring, stage: u32, swing: f64) {
    let (plot, unit, origin) = (painter.sheet.plots[0], painter.unit, figure.curves[0].start());
    let all = |swing| figure.curves.iter().map(|&curve| vertices(curve, origin, stage, swing)).collect::<Vec<_>>();
    let around = |curves: &[Vec<Point>]| curves.iter().flatten().fold(Rect::ZERO, |rect, &point| rect.union_pt(point));
    let (curves, before, after) = (all(swing), around(&all(0.0)), around(&all(1.0)));
    let corners =
        [(before.origin(), after.origin()), (Point::new(before.x1, before.y1), Point::new(after.x1, after.y1))]
            .map(|(from, to)| from.lerp(to, swing));
    let seen = Rect::from_points(corners[0], corners[1]).union(around(&curves)).inflate(0.3, 0.3);

    let room = plot.inset(-painter.page.line_width.unwrap_or(2.0 * unit)).size();
    let cell = (room.width / seen.width()).min(room.height / seen.height()).min(130.0 * unit).max(1e-9);
    let to_canvas =
        Affine::translate(plot.center().to_vec2()) * Affine::scale(cell) * Affine::translate(-seen.center().to_vec2());
    let nib = Nib::new(painter.page, figure.joins, cell.max(2.0), unit, true);
    let width = painter.page.line_width.unwrap_or(nib.width.min(cell.max(0.6) * 1.05));

    for (number, points) in curves.into_iter().enumerate() {
        let route =
            Route { points: points.into_iter().map(|point| to_canvas * point).collect(), rounding: nib.rounding };
        let is_swinging = stage < figure.curves[number].generation();
        // The gradient stretches as the copy comes out, and the copy starts hidden beneath, so no colour jumps.
        let graded = if is_swinging { route.len() * (1.0 + swing) / 2.0 } else { route.len() };
        let parts = if matches!(coloring, Coloring::Along(_)) { 128 } else { 2 };
        for part in (0..parts).rev() {
            let at = |part: f64| route.len() * part / f64::from(parts);
            let shade = coloring.of(number, figure.curves.len(), at(f64::from(part) + 0.5) / graded);
            painter.shape(route.stretch(at(part.into())..at(f64::from(part + 1))), Pen::Round(width), shade);
        }
        if painter.page.style.shows(Part::Ends, true) {
            let size = nib.dot(unit) * look::eased(cell / unit, 4.0, 16.0);
            painter.shape(Circle::new(route.points[0], size), Pen::Fill, coloring.of(number, figure.curves.len(), 0.0));
        }
    }
}
