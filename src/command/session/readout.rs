//! A probe in words.

use crate::command::evaluation::Scope;
use crate::{Curve, Lang, Place, Probe, style::Words};

const MAX_VISITS: usize = 4;

macro_rules! say {
    ($lang:expr, $english:literal, $korean:literal) => {
        if $lang == Lang::Ko {
            format!($korean)
        } else {
            format!($english)
        }
    };
}

/// The first line is the main one.
pub fn lines(Probe { panel, place }: Probe, scope: &Scope, lang: Lang) -> Vec<String> {
    let mut lines = match place {
        Place::Point { point, vertices } => visits(
            [point.x, point.y].map(grouped),
            &vertices,
            scope.curves(),
            lang,
        ),
        Place::Folded { x, y, vertices } => {
            visits([x, y].map(rounded), &vertices, scope.curves(), lang)
        }
        Place::Position { x, y, chunks } => {
            let [x, y] = [x, y].map(|coordinate| term(&coordinate.to_string()));
            let listed: Vec<String> = chunks
                .iter()
                .take(MAX_VISITS)
                .map(usize::to_string)
                .collect();
            let listed = listed.join(", ");
            let count = grouped(chunks.len());
            let boxes = match chunks.len() {
                0 => say!(
                    lang,
                    "in no chunk's box",
                    "어느 청크의 상자에도 속하지 않음"
                ),
                1 => say!(
                    lang,
                    "in the box of chunk {listed}",
                    "{listed}번 청크의 상자 안"
                ),
                2..=MAX_VISITS => say!(
                    lang,
                    "in the boxes of chunks {listed}",
                    "{listed}번 청크의 상자 안"
                ),
                _ => say!(
                    lang,
                    "in the boxes of {count} chunks",
                    "청크 {count}개의 상자 안"
                ),
            };
            vec![format!("x {x} · y {y}"), boxes]
        }
        Place::Cell { cell, index } => {
            let [index, row, col] = [index, cell.row.into(), cell.col.into()].map(grouped);
            vec![
                say!(lang, "index {index}", "방문 순서 {index}"),
                say!(lang, "row {row} · column {col}", "{row}행 · {col}열"),
            ]
        }
        Place::Bin {
            first, last, value, ..
        } => {
            let place = if first == last {
                term(&first)
            } else {
                format!("{} – {}", term(&first), term(&last))
            };
            let value = match (value, scope) {
                (
                    Some(class),
                    Scope::Data {
                        has_classes: true, ..
                    },
                ) => Words::new(lang).byte_classes()[class as usize].clone(),
                _ => value
                    .map(rounded)
                    .map_or(say!(lang, "no value", "값 없음"), |value| {
                        say!(lang, "value {value}", "값 {value}")
                    }),
            };
            vec![place, value]
        }
    };
    lines.extend(panel.map(|panel| say!(lang, "panel {panel}", "{panel}번 패널")));
    lines
}

/// A point's coordinates, and the visits that the curves pay it.
fn visits(
    [x, y]: [String; 2],
    vertices: &[(usize, u64)],
    curves: &[Curve],
    lang: Lang,
) -> Vec<String> {
    let mut lines = vec![format!("x {x} · y {y}")];
    for &(curve, vertex) in vertices.iter().take(MAX_VISITS) {
        let mut line = String::new();
        if curves.len() > 1 || curve > 0 {
            let number = curve + 1;
            line += &say!(lang, "curve {number}, ", "{number}번 커브, ");
        }
        let step = grouped(vertex);
        line += &say!(lang, "vertex {step}", "꼭짓점 {step}");
        if let Some(curve) = curves.get(curve) {
            let percent = 100.0 * vertex as f64 / curve.segment_count() as f64;
            line += &say!(lang, " · {percent:.1}% of the way", " · {percent:.1}% 지점");
        }
        lines.push(line);
    }
    if vertices.is_empty() {
        lines.push(say!(lang, "not on a curve", "커브 밖의 점"));
    } else if vertices.len() > MAX_VISITS {
        let count = grouped(vertices.len());
        lines.push(say!(lang, "{count} visits in all", "모두 {count}번 지남"));
    }
    lines
}

/// An index with its thousands apart, or a time without its `T` and idle seconds.
fn term(text: &str) -> String {
    match text.split_once('T') {
        Some((day, clock)) => format!(
            "{day} {}",
            clock
                .strip_suffix(":00")
                .unwrap_or(clock)
                .replace('Z', " UTC")
        ),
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
