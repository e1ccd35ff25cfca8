//! Short path data: relative moves in hundredths, taken between rounded positions so that no error builds up.

use crate::drawing::Pen;
use kurbo::{BezPath, PathEl, Point};
use std::fmt::Write;

/// librsvg refuses long attributes, and editors crawl on them.
const MAX_LEN: usize = 900_000;

pub fn number(value: f64) -> String {
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}

/// The path's data. A long stroke comes in several parts, each starting where the one before stopped.
pub fn data(path: &BezPath, pen: Pen) -> Vec<String> {
    let mut parts = Vec::new();
    let mut text = String::new();
    let mut at = [0; 2];
    let mut start = [0; 2];
    let mut is_closed = false;
    let mut elements = path.elements().iter().copied();
    while let Some(element) = elements.next() {
        // A closed outline stays in one part, since `z` returns to the latest move.
        let is_move = matches!(element, PathEl::MoveTo(_));
        if is_move {
            is_closed = elements
                .clone()
                .take_while(|next| !matches!(next, PathEl::MoveTo(_)))
                .any(|next| next == PathEl::ClosePath);
        }
        if pen.is_stroke() && text.len() > MAX_LEN && (is_move || !is_closed) {
            parts.push(std::mem::take(&mut text));
            if is_move {
                at = [0; 2];
            } else {
                command(&mut text, 'M', &at);
            }
        }
        let from = at;
        let mut to = |point: Point| {
            at = [point.x, point.y].map(|value| (value * 100.0).round() as i64);
            [at[0] - from[0], at[1] - from[1]]
        };
        match element {
            PathEl::MoveTo(point) => {
                let step = to(point);
                let letter = if text.is_empty() { 'M' } else { 'm' };
                command(&mut text, letter, &step);
                start = at;
            }
            PathEl::LineTo(point) => match to(point) {
                [x, 0] => command(&mut text, 'h', &[x]),
                [0, y] => command(&mut text, 'v', &[y]),
                step => command(&mut text, 'l', &step),
            },
            PathEl::QuadTo(a, point) => command(&mut text, 'q', [to(a), to(point)].as_flattened()),
            PathEl::CurveTo(a, b, point) => {
                command(&mut text, 'c', [to(a), to(b), to(point)].as_flattened())
            }
            PathEl::ClosePath => {
                text.push('z');
                at = start;
            }
        }
    }
    parts.push(text);
    parts
}

fn command(text: &mut String, letter: char, hundredths: &[i64]) {
    text.push(letter);
    for (position, &value) in hundredths.iter().enumerate() {
        text.extend(if value < 0 {
            Some('-')
        } else {
            (position > 0).then_some(' ')
        });
        let whole = value.abs() / 100;
        let part = value.abs() % 100;
        let written = match part {
            0 => write!(text, "{whole}"),
            _ if part % 10 == 0 => write!(text, "{whole}.{}", part / 10),
            _ => write!(text, "{whole}.{part:02}"),
        };
        written.expect("a string takes anything");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use kurbo::{Rect, Shape};

    #[test]
    fn a_long_path_of_outlines_is_the_same_path_in_parts() {
        // Each first square moves the place where the path is split.
        for side in [1.0, 10.0, 100.0, 1000.0] {
            let corners = (0..100_000)
                .map(|number| (f64::from(number % 256) * 8.0, f64::from(number / 256) * 8.0));
            let squares = corners.map(|corner| Rect::from_origin_size(corner, (4.0, 4.0)));
            let path: BezPath = [Rect::new(0.0, 0.0, side, side)]
                .into_iter()
                .chain(squares)
                .flat_map(|square| square.path_elements(0.0))
                .collect();
            let parts = data(&path, Pen::Sharp(1.0));
            let read: BezPath = parts
                .iter()
                .flat_map(|part| BezPath::from_svg(part).unwrap())
                .collect();
            assert!(parts.len() > 1 && read.segments().eq(path.segments()));
        }
    }
}
