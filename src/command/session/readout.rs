//! A probe in words.

use crate::command::evaluation::Scope;
use crate::{Lang, Place, Probe, style::Words};

const MAX_VISITS: usize = 4;

/// The first line is the main one.
pub fn lines(Probe { panel, place }: Probe, scope: &Scope, lang: Lang) -> Vec<String> {
    macro_rules! say {
        ($english:literal, $korean:literal) => {
            if lang == Lang::Ko {
                format!($korean)
            } else {
                format!($english)
            }
        };
    }
    let mut lines = match place {
        Place::Point { point, vertices } => {
            let curves = if let Scope::Curves(curves) = scope {
                &curves[..]
            } else {
                &[]
            };
            let visit = |&(curve, vertex): &(usize, u64)| {
                let number = curve + 1;
                let step = grouped(vertex);
                let name = (curves.len() > 1 || curve > 0)
                    .then(|| say!("curve {number}, ", "{number}번 커브, "));
                let fraction = curves
                    .get(curve)
                    .map(|curve| 100.0 * vertex as f64 / curve.segment_count() as f64);
                let way = fraction
                    .map(|fraction| say!(" · {fraction:.1}% of the way", " · {fraction:.1}% 지점"));
                [name, Some(say!("vertex {step}", "꼭짓점 {step}")), way]
                    .into_iter()
                    .flatten()
                    .collect()
            };
            let count = grouped(vertices.len());
            let mut lines = vec![format!("x {} · y {}", grouped(point.x), grouped(point.y))];
            lines.extend(vertices.iter().take(MAX_VISITS).map(visit));
            lines.extend(
                vertices
                    .is_empty()
                    .then(|| say!("not on a curve", "커브 밖의 점")),
            );
            lines.extend(
                (vertices.len() > MAX_VISITS)
                    .then(|| say!("{count} visits in all", "모두 {count}번 지남")),
            );
            lines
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
                0 => say!("in no chunk's box", "어느 청크의 상자에도 속하지 않음"),
                1 => say!("in the box of chunk {listed}", "{listed}번 청크의 상자 안"),
                2..=MAX_VISITS => say!(
                    "in the boxes of chunks {listed}",
                    "{listed}번 청크의 상자 안"
                ),
                _ => say!("in the boxes of {count} chunks", "청크 {count}개의 상자 안"),
            };
            vec![format!("x {x} · y {y}"), boxes]
        }
        Place::Cell { cell, index } => {
            let [index, row, col] = [index, cell.row.into(), cell.col.into()].map(grouped);
            vec![
                say!("index {index}", "방문 순서 {index}"),
                say!("row {row} · column {col}", "{row}행 · {col}열"),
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
                    .map_or(say!("no value", "값 없음"), |value| {
                        say!("value {value}", "값 {value}")
                    }),
            };
            vec![place, value]
        }
    };
    lines.extend(panel.map(|panel| say!("panel {panel}", "{panel}번 패널")));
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
