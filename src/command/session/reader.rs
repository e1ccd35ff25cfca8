//! Which command reads a text that was pasted, or a file that was opened, and which options that command keeps.

use crate::command::host::{Host, Input};
use crate::command::line::{Line, Values};
use crate::data::names_both_axes;
use crate::{Layout, Result, Source, read_curves};
use clap::Arg;
use serde::Deserialize;
use std::io::Read;
use std::path::Path;

/// The start of an input tells which command reads it. In bytes.
const HEAD: usize = 64 << 10;

/// So many lines, such as a title, may stand above the names of the columns.
const MAX_ABOVE_HEADER: usize = 20;

/// The options that suit every figure.
pub const SETTINGS: [&str; 9] = [
    "title",
    "size",
    "width",
    "pixel-ratio",
    "dpi",
    "theme",
    "background",
    "lang",
    "font",
];
/// The options under "Look" that speak of one set of data.
const ANNOTATIONS: [&str; 8] = [
    "caption",
    "alt",
    "x-label",
    "y-label",
    "panel-title",
    "legend-label",
    "mark",
    "arrow",
];
/// Options under other headings that suit any data of their command.
const FORMS: [&str; 9] = [
    "layout",
    "steps",
    "tree",
    "bits",
    "notation",
    "rule",
    "top",
    "bottom",
    "chunk-name",
];

/// Data that has changed.
#[derive(Deserialize)]
pub struct Data {
    /// The command that the user chose last.
    chosen: String,
    /// With none, it is standard input.
    files: Vec<String>,
    /// Whether it replaces other data, and is no small edit of that.
    is_new: bool,
}

impl Data {
    /// The line, changed to read this data.
    pub fn read_by(&self, line: Line, host: &dyn Host) -> Result<Line> {
        let mut head = Vec::new();
        Input(self.files.first().map(Path::new)).read(host, |stream| {
            Ok(stream.take(HEAD as u64).read_to_end(&mut head)?)
        })?;
        let reader = reader_of(&head, &self.chosen);

        let line = if reader != line.name() {
            line.carried_into(reader, |option| is_among(option, &SETTINGS))?
        } else if self.is_new {
            line.carried_into(reader, is_a_look)?
        } else {
            line
        };
        Ok(line.changed(&self.arguments(reader, &head)))
    }

    /// The arguments by which a command finds the data.
    fn arguments(&self, reader: &str, head: &[u8]) -> Values {
        match reader {
            "heatmap" => Values::from([("files".into(), self.files.clone())]),
            "zorder" => {
                // A cell becomes arguments, so that the controls and a copied command have it. Without them, the command reads
                // the input and says what is wrong with it.
                let mut values =
                    Values::from(["order", "query", "index"].map(|name| (name.into(), Vec::new())));
                let numbers = only_cell(head).into_iter().flatten();
                for (name, number) in ["order", "row", "col"].into_iter().zip(numbers) {
                    values.insert(name.into(), vec![number.to_string()]);
                }
                values
            }
            _ => Values::from([("file".into(), self.files.iter().take(1).cloned().collect())]),
        }
    }
}

fn is_among(option: &Arg, names: &[&str]) -> bool {
    option.get_long().is_some_and(|name| names.contains(&name))
}

fn is_a_look(option: &Arg) -> bool {
    let is_under_look = matches!(option.get_help_heading(), Some("Look" | "Animation"));
    (is_under_look && !is_among(option, &ANNOTATIONS)) || is_among(option, &FORMS)
}

/// The command for an input that starts with `head`. An input that is unfinished or has a typo goes to the command that it is
/// meant for, whose error is the helpful one.
fn reader_of<'a>(head: &[u8], chosen: &'a str) -> &'a str {
    let text = String::from_utf8_lossy(head);
    let lines: Vec<&str> = text
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    let first = lines.first().copied().unwrap_or_default();
    let has_count = first.trim().parse::<u32>().is_ok();
    let has_heading = has_count || first.starts_with(char::is_alphabetic);
    let curves = lines
        .iter()
        .filter(|line| read_curves(line.as_bytes()).is_ok())
        .count();
    let are_curves = read_curves(head).is_ok()
        || (curves > 0 && 2 * curves >= lines.len() - usize::from(has_heading));
    let integers = first
        .split_whitespace()
        .filter(|word| word.parse::<i128>().is_ok())
        .count();
    let is_a_cell = only_cell(head).is_some()
        || (lines.len() == 1 && integers == 3 && first.split_whitespace().count() == 3);

    match chosen {
        // Any numbers are data, but no table has a count above rows of four.
        "heatmap" | "points" if !(are_curves && has_count) => chosen,
        _ if are_curves => "squares",
        "squares" | "zorder" if lines.len() <= 2 => chosen,
        _ if is_a_cell => "zorder",
        _ if lines
            .iter()
            .take(MAX_ABOVE_HEADER + 1)
            .any(|line| names_both_axes(line)) =>
        {
            "points"
        }
        _ => "heatmap",
    }
}

/// N, r and c, if that is all that the input holds.
fn only_cell(head: &[u8]) -> Option<[u32; 3]> {
    let mut cells = Vec::new();
    let read = Source::new().read_cells(head, Layout::Z, |grid, cell| {
        cells.push([grid.order(), cell.row, cell.col]);
        Ok(())
    });
    match cells[..] {
        [cell] if read.is_ok() => Some(cell),
        _ => None,
    }
}
