//! The schema of a table that a host holds as columns.

use super::{ENOUGH, Kind, Row, Schema};
use crate::data::frame::{Cells, Frame, write_rows};
use crate::error::Result;

/// Calls `with` on the schema of a frame, which is that of the same table in a CSV file, and on its first cells.
pub fn sniff_frame<T>(
    frame: &dyn Frame,
    with: impl FnOnce(&Schema, &[Cells]) -> Result<T>,
) -> Result<T> {
    let names = frame.names();
    let count = frame.rows().min(ENOUGH);
    let columns: Vec<Cells> = (0..names.len())
        .map(|column| frame.cells(column, 0..count))
        .collect::<Result<_>>()?;
    let mut text = String::new();
    let places = write_rows(&columns, count, &mut text)?;
    let rows = places
        .chunks(names.len().max(1))
        .zip(1..)
        .map(|(cells, line)| {
            let fields = cells
                .iter()
                .map(|place| text[place.clone()].trim())
                .collect();
            Row {
                line,
                start: &text[cells[0].start..],
                fields,
                is_quoted: false,
            }
        });
    let mut schema = Schema::of_rows(names, rows.collect(), count == frame.rows());
    for (kind, cells) in schema.kinds.iter_mut().zip(&columns) {
        // Its values begin further down, if they ever do.
        if *kind == Kind::Empty
            && count < frame.rows()
            && matches!(cells, Cells::Floats(_) | Cells::Integers(_))
        {
            *kind = Kind::Numbers;
        }
    }
    with(&schema, &columns)
}
