//! The inputs of Baekjoon 15685 and 1074, as they are typed, pasted or exported.

use super::text::{Text, folded, integer, is_comment, is_space, unzipped};
use crate::error::{Error, Result};
use crate::geometry::{Cell, Curve, Direction, Grid, Layout, Point, check_scene};
use crate::spelling::{counted, quoted};
use std::io::Read;

/// Reads `x y d g` on each line. A lone number before them is how many follow. All on one line is read too.
///
/// ```
/// let curves = curvefig::read_curves("2\n3 3 0 1\n4 2 1 3\n".as_bytes())?;
/// assert_eq!(curves[1].generation(), 3);
/// # Ok::<(), curvefig::Error>(())
/// ```
pub fn read_curves(reader: impl Read) -> Result<Vec<Curve>> {
    let (mut curves, mut announced) = (Vec::new(), None);
    let names: [&[&str]; 4] = [&["x"], &["y"], &["d", "dir", "direction", "방향"], &["g", "gen", "generation", "세대"]];
    each_row(reader, &names, |line, mut words| {
        let is_count = words.len() == 1 || (words.len() % 4 == 1 && integer(words[0]) == Some(words.len() as i128 / 4));
        if curves.is_empty() && announced.is_none() && (is_count || (words.len() % 4 == 1 && words.len() > 5)) {
            announced = Some((whole::<u64>(words[0], "a count of curves")?, line));
            words = &words[1..];
        }
        let (rows, []) = words.as_chunks() else {
            return Err(Error::input(format!(
                "found {}, but a curve is four: x y d g",
                counted(words.len() as u64, "value")
            )));
        };
        for &[x, y, direction, generation] in rows {
            let direction: Direction =
                integer(direction).map_or(folded(direction), |digit| digit.to_string()).parse()?;
            let start = Point::new(whole(x, "a coordinate within ±2^40")?, whole(y, "a coordinate within ±2^40")?);
            curves.push(Curve::new(start, direction, whole(generation, "a generation in 0..=62")?)?);
            if curves.len() > Curve::MOST {
                check_scene(&curves)?;
            }
        }
        Ok(())
    })?;
    check_scene(&curves).map_err(|error| Error::input(error.to_string()))?;
    match announced {
        Some((count, line)) if count != curves.len() as u64 => {
            let found = counted(curves.len() as u64, "curve");
            Err(Error::input(format!(
                "the count is {count}, but the input has {found}; correct the count, or remove it"
            ))
            .at(line))
        }
        None if curves.is_empty() => Err(Error::input("the input has no curves; give x y d g on each line")),
        _ => Ok(curves),
    }
}

/// Reads `N r c` on each line, and visits each grid and cell as it comes.
pub fn read_cells(reader: impl Read, layout: Layout, mut visit: impl FnMut(Grid, Cell) -> Result<()>) -> Result<()> {
    let mut any = false;
    each_row(reader, &[&["n", "order"], &["r", "row", "행"], &["c", "col", "column", "열"]], |_, words| {
        let &[order, row, col] = words else {
            return Err(Error::input(format!(
                "found {}, but a cell is three: N r c",
                counted(words.len() as u64, "value")
            )));
        };
        let grid = Grid::new(whole(order, "an order in 0..=32")?, layout)?;
        let within = |axis| format!("a {axis} in 0..={}", grid.bounds().max.row);
        let cell = Cell { row: whole(row, &within("row"))?, col: whole(col, &within("column"))? };
        any = true;
        grid.index(cell).and_then(|_| visit(grid, cell))
    })?;
    if any { Ok(()) } else { Err(Error::input("the input has no cells; give N r c on each line")) }
}

fn whole<T: TryFrom<i128>>(word: &str, what: &str) -> Result<T> {
    integer(word)
        .and_then(|number| number.try_into().ok())
        .ok_or_else(|| Error::input(format!("{} is not {what}; use a whole number", quoted(word))))
}

/// Visits the words of each line after any titles. Under a header with these `names`, they come in the names' order.
fn each_row(reader: impl Read, names: &[&[&str]], mut visit: impl FnMut(u64, &[&str]) -> Result<()>) -> Result<()> {
    let (mut header, mut started) = (None::<(Vec<usize>, usize)>, false);
    Text::new(unzipped(reader)?, None, &[])?.each_line(|line, text| {
        let comment = text.match_indices(['#', '/']).map(|(start, _)| start).find(|&start| is_comment(&text[start..]));
        let text = &text[..comment.unwrap_or(text.len())];
        // Beside tabs or semicolons, a comma is a decimal mark.
        let comma_parts = !text.trim_end_matches(';').contains([';', '\t']) || text.contains(", ");
        let parts = |character| {
            is_space(character)
                || ";|\"'()[]{}=".contains(character)
                || (comma_parts && matches!(character, ',' | '，'))
        };
        let mut words: Vec<&str> = text.split(parts).filter(|word| !matches!(*word, "" | ",")).collect();

        let numbers = || words.iter().filter(|word| integer(word).is_some()).count();
        let is_title = |first: &str| {
            !folded(first).starts_with(|character: char| character.is_ascii_digit() || character == '#')
                && integer(first).is_none()
        };
        if words
            .first()
            .is_none_or(|first| !started && is_title(first) && (numbers() <= 1 || numbers() * 2 < words.len()))
        {
            let columns =
                names.iter().map(|names| words.iter().position(|word| names.contains(&folded(word).as_str())));
            header = columns.collect::<Option<_>>().map(|columns| (columns, words.len())).or(header.take());
            return Ok(());
        }
        started |= words.len() > 1;
        // pandas and R put a row number in front, with no name above it.
        if let Some((columns, width)) = header.as_ref().filter(|(_, width)| (*width..=width + 1).contains(&words.len()))
        {
            words = columns.iter().map(|column| words[column + words.len() - width]).collect();
        }
        visit(line, &words).map_err(|error| {
            if matches!(error.kind(), crate::error::ErrorKind::Io(_)) { error } else { error.at(line) }
        })
    })
}
