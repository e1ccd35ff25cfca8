//! The construction: a panel for each generation, with the one before, its turned copy and the pivot.

use super::DragonFigure;
use super::plot::{Plot, ROOMY};
use super::scene::{self, COMPASS};
use super::strands::{Coloring, Reach};
use super::view::View;
use crate::drawing::Shade;
use crate::error::Result;
use crate::figure::look::{self, Shades};
use crate::figure::page::{self, Align, Entry, Page, Painter, Plan, Swatch};
use crate::figure::{Part, ticks};
use crate::geometry::{Bounds, Curve};
use crate::picture::Picture;
use kurbo::{Insets, Point, Rect, Size};
use std::sync::Arc;

pub fn draw(figure: &DragonFigure, page: &Arc<Page>) -> Result<Picture> {
    let (curve, style, words) = (figure.curves[0], &page.style, page.words);
    scene::check_exact(figure, curve.bounds())?;
    let (steps, alone) =
        page::panels((0..=curve.generation()).map(|generation| curve.until(generation)).collect(), figure.panel)?;
    let count = |&step: &Curve| figure.squares.as_ref().map(|squares| squares.recount(&[step])).transpose();
    let counts: Vec<_> = steps.iter().map(count).collect::<Result<_>>()?;

    // While the curves are small, all share one scale. Beyond, each row does, or the first would vanish.
    let is_small = curve.generation() <= 5;
    let frames: Vec<Bounds> = (0..steps.len())
        .map(|panel| steps[if is_small { steps.len() - 1 } else { (panel | 3).min(steps.len() - 1) }].bounds().grown(1))
        .collect();
    let content =
        if is_small { Size::new(frames[0].width() as f64, frames[0].height() as f64) } else { Size::new(250.0, 230.0) };

    let has_text = page.has_room_for_text();
    let (has_headings, has_sequences) =
        (!style.plain && has_text, style.shows(Part::Digits, has_text) || style.shows(Part::Caption, false));
    let has_ticks = style.shows(Part::Ticks, false);
    let tick_room = if has_ticks {
        ticks::gutter(page, frames[steps.len() - 1].min.y - 9..=frames[steps.len() - 1].max.y + 9, true)
    } else {
        Insets::ZERO
    };
    let gutter = Insets::new(
        tick_room.x0,
        tick_room.y0 + f64::from(has_headings) * page::HEADING,
        0.0,
        f64::from(has_sequences) * page::FOOTING,
    );

    let shades = Shades::distinct(style);
    let halves = [0, 1].map(|half| shades.nth(half, 2));
    let swatches = [Swatch::Line(halves[0]), Swatch::Line(halves[1]), Swatch::Ring(look::TEXT)];
    let mut legend = page.legend(
        alone.is_none() && steps.len() > 1,
        swatches.into_iter().zip(words.construction()).map(|(swatch, text)| Entry(swatch, text)).collect(),
    );
    legend.extend(
        style
            .shows(Part::Compass, has_text && alone.is_none() && steps[0].generation() <= 4)
            .then(|| Entry(Swatch::None, COMPASS.into())),
    );

    let mut facts = figure.facts(page);
    facts.push(alone.map_or(words.step_by_step(), |panel| words.generation(steps[panel].generation())));
    let overhang = |_, _| page.line_width.map_or(0.0, |width| width * 1.5);
    let plan = Plan {
        gutter,
        legend,
        caption: page.caption(false, &facts),
        overhang: &overhang,
        ..Plan::new(page, content).strip(steps.len())
    };
    let sheet = if alone.is_some() { page.arrange_panel(&plan) } else { page.arrange(&plan) };

    let (figure, coloring) = (figure.clone(), Coloring::Halves(shades));
    Ok(sheet.picture(&facts, move |painter, _| {
        let (page, sheet, unit) = (painter.page, painter.sheet, painter.unit);
        for (&plot, panel) in sheet.plots.iter().zip(alone.unwrap_or(0)..) {
            let (step, frame, room) = (steps[panel], frames[panel], content * sheet.cell);
            let fitted = (room.width / frame.width() as f64).min(room.height / frame.height() as f64);
            let cell = if is_small {
                sheet.cell
            } else if fitted >= 2.0 {
                fitted.floor()
            } else {
                fitted
            };
            let nib = scene::nib(&figure, page, cell, unit, false);
            let grid = page.style.shows(Part::Grid, cell >= ROOMY * unit);
            let view = View::centred(if grid { frame } else { step.bounds() }, cell, plot).aligned(nib.width);
            let (curves, squares) = (&Arc::from([step]), counts[panel].as_ref());
            Plot {
                curves,
                squares,
                coloring: &coloring,
                reach: Reach::ALL,
                view,
                nib,
                is_window: false,
                exact: figure.exact,
                grid,
                ticks: has_ticks,
                is_step: true,
            }
            .paint(painter);

            if has_headings {
                let counted = squares.map(|squares| format!("  ·  {}", page.words.squares(squares.count())));
                let heading = page.words.generation(step.generation()) + &counted.unwrap_or_default();
                painter.heading(&heading, plot);
            }
            if has_sequences {
                sequence(painter, step, plot, halves);
            }
        }
    }))
}

/// The digits under a panel in the colours of their halves or, if they are too many, their number.
fn sequence(painter: &mut Painter, curve: Curve, plot: Rect, halves: [Shade; 2]) {
    let (unit, count) = (painter.unit, curve.segment_count());
    let middle = painter.footing(plot);
    let pitch = (plot.width() / count as f64).min(look::BODY * unit);
    let size = (look::BODY * unit).min(pitch / 0.68);
    if size < look::LEGIBLE * unit {
        let text = painter.page.words.segments(count.into());
        return painter.fitted(&text, middle, look::SMALL * unit, plot.width(), look::MUTED);
    }
    for (direction, number) in curve.directions().zip(0..) {
        let at = Point::new(middle.x + (number as f64 - (count - 1) as f64 / 2.0) * pitch, middle.y);
        let label = painter.label(
            &direction.to_string(),
            at,
            Align::Centre,
            size,
            halves[usize::from(number > 0 && number >= count / 2)],
        );
        painter.put_if_free(label);
    }
}
