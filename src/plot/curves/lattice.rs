//! The grid, the ticks and the edge of the board.

use super::Scene;
use super::view::View;
use crate::geometry::{Bounds, Point};
use crate::plot::ticks::{Ticks, multiples};
use crate::plot::{Painter, Parts};
use crate::style::{Part, Settings, look};
use kurbo::{Line, Rect};

/// Closer lines would be a grey wash, so only those of the ticks are drawn.
const CLOSEST: f64 = 4.0;

/// The points in view, with those that alignment has pushed just outside.
fn points(view: View) -> Bounds {
    view.points_in(view.plot.inflate(0.51, 0.51))
}

fn vertical(view: View, x: i64, area: Rect) -> Line {
    let x = view.place(Point::new(x, view.anchor.y)).x;
    Line::new((x, area.y0), (x, area.y1))
}

fn horizontal(view: View, y: i64, area: Rect) -> Line {
    let y = view.place(Point::new(view.anchor.x, y)).y;
    Line::new((area.x0, y), (area.x1, y))
}

pub fn board_edges(
    scene: &Scene,
    settings: &Settings,
    view: View,
) -> impl Iterator<Item = Line> + use<> {
    let seen @ Bounds { min, max } = points(view);
    let board = scene.squares.as_ref().and_then(|squares| squares.board());
    board
        .filter(|board| board.meets(seen) && !settings.style.plain && scene.folded.is_none())
        .into_iter()
        .flat_map(move |board| {
            let inside = view.rect(board).intersect(view.plot);
            let sides = [0, board.max.x].into_iter();
            let columns = sides
                .clone()
                .filter(move |x| (min.x..=max.x).contains(x))
                .map(move |x| vertical(view, x, inside));
            columns.chain(
                sides
                    .filter(move |y| (min.y..=max.y).contains(y))
                    .map(move |y| horizontal(view, y, inside)),
            )
        })
}

/// The grid of a window runs to its sides; any other ends on whole cells.
pub fn paint(painter: &mut Painter, scene: &Scene, view: View, parts: Parts, is_window: bool) {
    let unit = painter.unit;
    let seen @ Bounds { min, max } = points(view);
    let ticks = Ticks {
        plot: view.plot,
        cell: view.cell,
        columns: min.x..=max.x,
        rows: min.y..=max.y,
        place: &|x, y| view.place(Point::new(x, y)),
        halves: false,
        bits: None,
        shades: [look::MUTED; 2],
    };
    let step = if view.cell >= CLOSEST * unit.max(1.0) {
        1
    } else {
        ticks.step(painter)
    };
    let lines = ((seen.width() + seen.height()).max(0) / step) as u128;
    painter.part(parts.limited([Part::Grid], lines), Part::Grid, |painter| {
        let area = if is_window {
            view.plot
        } else {
            view.rect(seen)
        };
        let columns = multiples(min.x..=max.x, step).map(|x| vertical(view, x, area));
        let rows = multiples(min.y..=max.y, step).map(|y| horizontal(view, y, area));
        painter.rules(columns.chain(rows), unit, look::grid());
    });
    painter.part(parts, Part::Ticks, |painter| ticks.paint(painter));
    painter.rules(
        board_edges(scene, painter.settings, view),
        1.5 * unit,
        look::RULE,
    );
}
