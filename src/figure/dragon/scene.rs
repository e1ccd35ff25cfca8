//! One plot of curves: fitted, through a window, growing, or dived into.

use super::plot::{Plot, ROOMY};
use super::strands::{Coloring, Reach};
use super::view::{Nib, SOLID_BELOW, View};
use super::{DragonFigure, focus, highlight};
use crate::error::{Result, require};
use crate::figure::look::{self, Shades};
use crate::figure::page::{Entry, Page, Plan, Sheet, Snap, Swatch};
use crate::figure::{Animation, Part, ticks};
use crate::geometry::{Bounds, Curve, Point};
use crate::picture::Picture;
use crate::spelling::grouped;
use kurbo::Size;
use std::sync::Arc;

pub const COMPASS: &str = "→ 0    ↑ 1    ← 2    ↓ 3";
const MOST_EXACT: u64 = 1 << 22;
/// A dive ends with cells of this many layout units.
const LEGIBLE_CELL: f64 = 22.0;

/// The laid out figure, and its last view.
struct Shot {
    sheet: Sheet,
    view: View,
    grid: bool,
    ticks: bool,
}

pub fn draw(figure: &DragonFigure, page: &Arc<Page>) -> Result<Picture> {
    let animation = page.style.animate;
    let dives = animation == Some(Animation::Zoom);
    let focus =
        (dives || figure.zoom.is_some()).then(|| figure.at.unwrap_or_default().point(&figure.curves)).transpose()?;
    let coloring = match (&*figure.curves, focus) {
        (&[curve], Some(focus)) if dives => {
            Coloring::Around(Shades::gradient(&page.style), focus::segment_near(curve, focus))
        }
        _ => coloring(figure, page),
    };
    let mut facts = figure.facts(page);
    let magnified = figure.zoom.filter(|_| !dives).map(|zoom| format!("×{} ", grouped(zoom))).unwrap_or_default();
    facts.extend(focus.map(|focus| magnified + &page.words.around(focus)));

    // The lattice needs room, so it is added only if the bare figure turns out to have some.
    let mut shot = shoot(figure, page, &coloring, &facts, focus, None);
    if shot.view.cell >= ROOMY * shot.sheet.unit
        || page.style.shows(Part::Ticks, false)
        || page.style.shows(Part::Grid, false)
    {
        shot = shoot(figure, page, &coloring, &facts, focus, Some(&shot));
    }
    let Shot { sheet, view, grid, ticks } = shot;
    let window = view.points_in(view.plot);
    if figure.zoom.is_some() {
        let deepest = view.plot.size().max_side() / sheet.cell;
        require!(
            view.cell <= view.plot.size().max_side(),
            "--zoom is past the limit of a view one unit wide; use at most {deepest:.3e}"
        );
        require!(window.min.within(41) && window.max.within(41), "the zoomed view is past the limit of ±2^41");
    }
    check_exact(figure, window)?;

    let figure = figure.clone();
    let fitted = View::centred(figure.bounds(), sheet.cell, view.plot);
    Ok(sheet.picture(&facts, move |painter, time| {
        let view = if dives { dive(fitted, view, time) } else { view };
        let reach = if animation == Some(Animation::Grow) {
            Reach::at(&figure.curves, (time + look::eased(time, 0.0, 1.0)) / 2.0)
        } else {
            Reach::ALL
        };
        let so_far = figure
            .squares
            .as_ref()
            .filter(|_| reach.curve < figure.curves.len())
            .map(|squares| squares.recount(&grown(&figure.curves, reach)).ok());
        let squares = so_far.as_ref().map_or(figure.squares.as_ref(), Option::as_ref);
        let nib = nib(&figure, painter.page, view.cell, painter.unit, dives);
        let is_window = figure.view.is_some() || focus.is_some();
        Plot {
            curves: &figure.curves,
            squares,
            coloring: &coloring,
            reach,
            view,
            nib,
            is_window,
            exact: figure.exact,
            grid,
            ticks,
            is_step: false,
        }
        .paint(painter);
    }))
}

pub fn coloring(figure: &DragonFigure, page: &Page) -> Coloring {
    // A plotter has one pen, unless told otherwise.
    let one_pen = figure.exact && page.style.color.is_none();
    let is_problem = figure.squares.as_ref().is_some_and(|squares| squares.board().is_some());
    if figure.curves.len() == 1 && !one_pen && !(is_problem && page.style.color.is_none()) {
        Coloring::Along(Shades::gradient(&page.style))
    } else {
        Coloring::Each(Shades::distinct(&page.style))
    }
}

pub fn nib(figure: &DragonFigure, page: &Page, cell: f64, unit: f64, gliding: bool) -> Nib {
    let nib = Nib::new(page, figure.joins, cell, unit, gliding);
    if figure.exact && nib.swelling > 0.0 { Nib { width: 0.4 * cell, swelling: 0.0, ..nib } } else { nib }
}

pub fn check_exact(figure: &DragonFigure, window: Bounds) -> Result<()> {
    let mut counts =
        figure.curves.iter().filter(|_| figure.exact).map(|curve| curve.piece().segments_in(window, MOST_EXACT));
    let within = counts.try_fold(0, |sum, count| Some(sum + count).filter(|&sum| sum <= MOST_EXACT)).is_some();
    require!(within, "--exact is past its limit of 2^22 segments in view; use generation 22 or lower, or a --view");
    Ok(())
}

/// Lays the figure out: bare, or with a lattice given the bare one.
fn shoot(
    figure: &DragonFigure,
    page: &Arc<Page>,
    coloring: &Coloring,
    facts: &[String],
    focus: Option<Point>,
    bare: Option<&Shot>,
) -> Shot {
    let (style, dives) = (&page.style, page.style.animate == Some(Animation::Zoom));
    let roomy = !dives && bare.is_some_and(|bare| bare.view.cell >= ROOMY * bare.sheet.unit);
    let (grid, ticks) = (
        bare.is_some() && style.shows(Part::Grid, roomy),
        bare.is_some() && style.shows(Part::Ticks, roomy && page.has_room_for_text()),
    );
    let has_border = (roomy && grid) || style.shows(Part::Digits, false);
    let shown = figure.view.unwrap_or(figure.bounds().grown(i64::from(has_border && focus.is_none())));

    let overhang = |cell: f64, unit: f64| {
        let nib = nib(figure, page, cell, unit, false);
        let line = if cell < SOLID_BELOW && !figure.exact {
            (cell / 2.0).max(if figure.curves.len() > 1 { 1.5 } else { 0.0 })
        } else {
            nib.width / 2.0
        };
        let marks = [(Part::Ends, cell >= ROOMY * unit, 0.5 * nib.head(unit)), (Part::Points, false, 2.6 * unit)];
        let reach = marks
            .into_iter()
            .filter(|&(part, helps, _)| style.shows(part, helps))
            .fold(line, |most, (.., reach)| most.max(reach));
        if figure.view.is_some() { 0.0 } else { (reach - if has_border { cell } else { 0.0 }).max(0.0) }
    };
    let is_window = figure.view.is_some() || focus.is_some();
    let legend = legend(figure, page, coloring, bare.map(|bare| bare.view.cell));
    let mut plan = Plan {
        overhang: &overhang,
        legend,
        fills: is_window,
        ..Plan::new(page, Size::new(shown.width() as f64, shown.height() as f64))
    };
    plan.caption = page.caption(figure.zoom.is_some() && !dives, facts);
    if let Some(bare) = bare.filter(|_| ticks) {
        let seen = bare.view.points_in(bare.view.plot).union(if is_window {
            Bounds::square(bare.view.anchor, 0)
        } else {
            shown
        });
        plan.gutter = ticks::gutter(page, seen.min.y..=seen.max.y, plan.legend.len() > 2);
    }
    // A magnified view has no shape of its own, so it takes one that suits a column of text.
    if focus.is_some() && !page.has_size() && !style.plain && !dives {
        plan.content.width = plan.content.width.max(1.3 * plan.content.height);
    }
    if focus.is_some() && page.has_size() {
        plan.snap = Snap::Never;
    }
    let mut sheet = page.arrange(&plan);
    // A handful of segments would be blown up out of all proportion.
    if !page.has_size() && style.animate.is_none() && !is_window && sheet.cell > 110.0 && !style.plain {
        plan.usual_cell = Some(110.0);
        sheet = page.arrange(&plan);
    }
    let cell = |sheet: &Sheet| match (focus, figure.zoom) {
        (None, _) => sheet.cell,
        (_, None) => (LEGIBLE_CELL * sheet.unit).max(4.0 * sheet.cell).min(sheet.plots[0].size().max_side()),
        (_, Some(zoom)) if sheet.cell * zoom >= SOLID_BELOW && !page.has_size() && !style.plain => {
            (sheet.cell * zoom).round()
        }
        (_, Some(zoom)) => sheet.cell * zoom,
    };
    // The legend's swatch follows the size of the squares.
    if figure.squares.is_some() {
        plan.legend = self::legend(figure, page, coloring, Some(cell(&sheet)));
        sheet = page.arrange(&plan);
    }

    let mut view = View::centred(focus.map_or(shown, |focus| Bounds::square(focus, 0)), cell(&sheet), sheet.plots[0]);
    if !(dives || style.plain && is_window) {
        view = view.aligned(nib(figure, page, view.cell, sheet.unit, false).width);
    }
    Shot { sheet, view, grid, ticks }
}

pub fn legend(figure: &DragonFigure, page: &Page, coloring: &Coloring, cell: Option<f64>) -> Vec<Entry> {
    const MOST_LISTED: usize = 12;
    let (count, words) = (figure.curves.len(), page.words);
    let listed = match count {
        1 if matches!(coloring, Coloring::Along(_)) && figure.squares.is_some() => 0,
        ..=MOST_LISTED => count,
        _ => 8,
    };
    let curves = figure.curves[..listed].iter().enumerate();
    let mut entries: Vec<_> = curves
        .map(|(number, &curve)| Entry(Swatch::Line(coloring.of(number, count, 0.5)), words.curve_entry(curve)))
        .collect();
    entries.extend((count > MOST_LISTED).then(|| Entry(Swatch::None, words.more_curves(count - listed))));
    if let Some(squares) = &figure.squares {
        entries.push(Entry(Swatch::Area(highlight::shade(page, cell.unwrap_or(0.0))), words.squares(squares.count())));
        let crossed = squares.board().filter(|board| !board.covers(figure.bounds()));
        entries.extend(crossed.map(|board| Entry(Swatch::Line(look::RULE), words.board(board.max.x))));
    }
    let mut entries = page.legend(count > 1 || figure.squares.is_some(), entries);
    entries.extend(
        page.style
            .shows(Part::Compass, page.style.shows(Part::Digits, false))
            .then(|| Entry(Swatch::None, COMPASS.into())),
    );
    entries
}

/// The view part of the way from `from` to `to`. The scale grows evenly, while the focus drifts to the centre.
fn dive(from: View, to: View, time: f64) -> View {
    let progress = (time + 2.0 * look::eased(time, 0.0, 1.0)) / 3.0;
    let cell = from.cell * (to.cell / from.cell).powf(progress);
    let doublings = (to.cell / from.cell).log2().abs();
    View { at: from.place(to.anchor).lerp(to.at, look::eased(progress, 0.0, (5.0 / doublings).min(1.0))), cell, ..to }
}

/// The finished segments, as curves.
fn grown(curves: &[Curve], reach: Reach) -> Vec<Curve> {
    let mut grown = curves[..reach.curve].to_vec();
    curves[reach.curve]
        .piece()
        .until(reach.segments - u64::from(reach.short_by > 0.0), |piece| grown.push(Curve::of_piece(piece)));
    grown
}
