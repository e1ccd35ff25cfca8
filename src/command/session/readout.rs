//! A probe in words.

use crate::command::evaluation::Scope;
use crate::{Place, Probe};
const MOST_VISITS: usize = 4;

/// The first line is the main one.
pub fn lines(Probe { panel, place }: Probe, scope: &Scope) -> Vec<String> {
    let mut lines = match place {
        Place::Point { point, vertices } => {
            let curves = if let Scope::Curves(curves) = scope { &curves[..] } else { &[] };
            let visit = |&(curve, vertex): &(usize, u64)| {
                let name = if curves.len() > 1 || curve > 0 { format!("curve {}, ", curve + 1) } else { String::new() };
                let share = curves.get(curve).map(|curve| 100.0 * vertex as f64 / curve.segment_count() as f64);
                let way = share.map(|share| format!(" · {share:.1}% of the way")).unwrap_or_default();
                format!("{name}vertex {}{way}", grouped(vertex))
            };
            let mut lines = vec![format!("x {} · y {}", grouped(point.x), grouped(point.y))];
            lines.extend(vertices.iter().take(MOST_VISITS).map(visit));
            lines.extend(vertices.is_empty().then(|| "not on a curve".into()));
            lines.extend((vertices.len() > MOST_VISITS).then(|| format!("{} visits in all", grouped(vertices.len()))));
            lines
        }
        Place::Cell { cell, index } => {
            vec![
                format!("index {}", grouped(index)),
                format!("row {} · column {}", grouped(cell.row), grouped(cell.col)),
            ]
        }
        Place::Bin { first, last, value, .. } => {
            let place = if first == last { term(&first) } else { format!("{} – {}", term(&first), term(&last)) };
            vec![place, value.map_or("no value".into(), |value| format!("value {}", rounded(value)))]
        }
    };
    lines.extend(panel.map(|panel| format!("panel {panel}")));
    lines
}

/// An index with its thousands apart, or a time without its `T` and idle seconds.
fn term(text: &str) -> String {
    match text.split_once('T') {
        Some((day, clock)) => format!("{day} {}", clock.strip_suffix(":00").unwrap_or(clock).replace('Z', " UTC")),
        None => text.parse::<u64>().map_or(text.into(), grouped),
    }
}

/// To seven significant digits, or to a whole number if it has more.
fn rounded(value: f64) -> String {
    let short: f64 = format!("{value:.6e}").parse().unwrap_or(value);
    match value.abs() {
        1e7..1e15 => grouped(value.round()),
        0.0 | 1e-5..1e7 => grouped(short),
        _ => format!("{short:e}"),
    }
}

pub fn grouped(number: impl ToString) -> String {
    crate::spelling::grouped(number).replace('-', "−")
}
