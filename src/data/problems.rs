//! The inputs of Baekjoon 15685 and 1074, as they are typed, pasted or exported.

use super::form::{Field, each_row};
use super::text::{Charset, folded, integer};
use crate::diagnostic::{Message, message};
use crate::error::{Error, Result};
use crate::geometry::{Cell, Curve, Direction, Grid, Layout, Point, check_scene};
use crate::spelling::quoted;
use std::io::Read;

const CURVE: [Field; 4] = [
    Field {
        letter: "x",
        names: &["x"],
    },
    Field {
        letter: "y",
        names: &["y"],
    },
    Field {
        letter: "d",
        names: &["d", "dir", "direction", "방향"],
    },
    Field {
        letter: "g",
        names: &["g", "gen", "generation", "세대"],
    },
];
const CELL: [Field; 3] = [
    Field {
        letter: "N",
        names: &["n", "order"],
    },
    Field {
        letter: "r",
        names: &["r", "row", "행"],
    },
    Field {
        letter: "c",
        names: &["c", "col", "column", "열"],
    },
];

/// Reads `x y d g` on each line. A lone number before them is how many follow. All on one line is read too.
///
/// ```
/// let curves = curvefig::read_curves("2\n3 3 0 1\n4 2 1 3\n".as_bytes())?;
/// assert_eq!(curves[1].generation(), 3);
/// # Ok::<(), curvefig::Error>(())
/// ```
pub fn read_curves(reader: impl Read) -> Result<Vec<Curve>> {
    curves(reader, Charset::default())
}

pub(super) fn curves(reader: impl Read, charset: Charset) -> Result<Vec<Curve>> {
    let mut curves = Vec::new();
    let mut announced = None;
    each_row(reader, charset, &CURVE, |line, mut words| {
        let is_count = words.len() == 1
            || (words.len() % 4 == 1 && integer(words[0]) == Some(words.len() as i128 / 4));
        if curves.is_empty()
            && announced.is_none()
            && (is_count || (words.len() % 4 == 1 && words.len() > 5))
        {
            announced = Some((
                whole::<u64>(words[0], || message!("a count of curves"))?,
                line,
            ));
            words = &words[1..];
        }
        if words.len() == 1 && announced.is_some() && integer(words[0]).is_some() {
            return Err(Error::input(message!(
                "a second count stands here, so the file seems to hold several test cases; give one at a time"
            )));
        }
        let (rows, []) = words.as_chunks() else {
            return Err(Error::input(message!(
                "found {words}, but a curve is four: x y d g",
                words = Message::count(words.len() as u64, "value")
            )));
        };
        for &[x, y, direction, generation] in rows {
            let direction: Direction = integer(direction)
                .map_or_else(|| folded(direction), |digit| digit.to_string())
                .parse()?;
            let start = Point::new(
                whole(x, || message!("a coordinate within ±2^40"))?,
                whole(y, || message!("a coordinate within ±2^40"))?,
            );
            curves.push(Curve::new(
                start,
                direction,
                whole(generation, || message!("a generation in 0..=62"))?,
            )?);
            if curves.len() > Curve::MAX_COUNT {
                check_scene(&curves)?;
            }
        }
        Ok(())
    })?;
    check_scene(&curves).map_err(|error| Error::input(error.message()))?;
    match announced {
        Some((count, line)) if count != curves.len() as u64 => {
            let found = Message::count(curves.len() as u64, "curve");
            Err(Error::input(message!(
                "the count is {count}, but the input has {found}; correct the count, or remove it",
                count,
                found
            ))
            .at(line))
        }
        None if curves.is_empty() => Err(Error::input(message!(
            "the input has no curves; give x y d g on each line"
        ))),
        _ => Ok(curves),
    }
}

pub(super) fn cells(
    reader: impl Read,
    charset: Charset,
    layout: Layout,
    mut visit: impl FnMut(Grid, Cell) -> Result<()>,
) -> Result<()> {
    let mut any = false;
    each_row(reader, charset, &CELL, |_, words| {
        let &[order, row, col] = words else {
            return Err(Error::input(message!(
                "found {words}, but a cell is three: N r c",
                words = Message::count(words.len() as u64, "value")
            )));
        };
        let grid = Grid::new(whole(order, || message!("an order in 0..=32"))?, layout)?;
        let last = grid.bounds().max.row;
        let cell = Cell {
            row: whole(row, || message!("a row in 0..={last}", last))?,
            col: whole(col, || message!("a column in 0..={last}", last))?,
        };
        any = true;
        grid.index(cell).and_then(|_| visit(grid, cell))
    })?;
    if !any {
        return Err(Error::input(message!(
            "the input has no cells; give N r c on each line"
        )));
    }
    Ok(())
}

fn whole<T: TryFrom<i128>>(word: &str, what: impl Fn() -> Message) -> Result<T> {
    integer(word)
        .and_then(|number| number.try_into().ok())
        .ok_or_else(|| {
            Error::input(message!(
                "{word} is not {what}; use a whole number",
                what = what(),
                word = quoted(word)
            ))
        })
}
