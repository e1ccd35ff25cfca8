//! A table of Python's, whose columns are fetched a slice at a time.

use crate::work::Job;
use curvefig::{Cells, Frame, Result};
use pyo3::{buffer::PyBuffer, prelude::*};
use std::{io, ops::Range, sync::Arc};

/// See `Table` in _data.py.
#[derive(Debug, FromPyObject)]
pub struct Table {
    names: Vec<String>,
    rows: usize,
    value_column: Option<usize>,
    index_column: Option<usize>,
    cells: Py<PyAny>,
}

/// A table that is read for a job, which may be cancelled.
#[derive(Debug)]
pub struct WatchedTable(pub Arc<Table>, pub Arc<Job>);

impl Table {
    fn fetch(&self, py: Python, column: usize, rows: Range<usize>) -> PyResult<Cells> {
        let cells = self.cells.bind(py).call1((column, rows.start, rows.end))?;
        let (kind, items, zone): (String, Bound<PyAny>, Option<String>) = cells.extract()?;
        Ok(match kind.as_str() {
            "floats" => Cells::Floats(PyBuffer::get(&items)?.to_vec(py)?),
            "integers" => Cells::Integers(PyBuffer::get(&items)?.to_vec(py)?),
            "times" => Cells::Times(PyBuffer::get(&items)?.to_vec(py)?, zone),
            _ => Cells::Texts(items.extract()?),
        })
    }
}

impl Frame for WatchedTable {
    fn names(&self) -> Vec<String> {
        self.0.names.clone()
    }

    fn rows(&self) -> usize {
        self.0.rows
    }

    fn value_column(&self) -> Option<usize> {
        self.0.value_column
    }

    fn index_column(&self) -> Option<usize> {
        self.0.index_column
    }

    fn cells(&self, column: usize, rows: Range<usize>) -> Result<Cells> {
        if self.1.is_cancelled() {
            return Err(curvefig::Error::cancelled());
        }
        let fetched = Python::try_attach(|py| self.0.fetch(py, column, rows));
        Ok(fetched
            .ok_or(io::Error::from(io::ErrorKind::BrokenPipe))?
            .map_err(io::Error::other)?)
    }
}
