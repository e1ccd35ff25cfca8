//! Python as a host: it has the data that a call was given, and the files.

use crate::frame::{Table, WatchedTable};
use crate::work::Job;
use curvefig::command::{Host, SavedData, Stream};
use curvefig::{Frame, Progress, Result};
use pyo3::{buffer::PyBuffer, prelude::*, types::PySlice};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{collections::HashMap, fs::File, io};

/// See `Data` in _data.py.
#[derive(FromPyObject)]
pub struct Data {
    size: u64,
    read: Py<PyAny>,
}

/// Running Python code on another thread costs as much as copying a block, so each call brings many.
const SLICE: usize = 4 << 20;

impl Data {
    fn reader(&self) -> impl Fn(u64, &mut [u8]) -> io::Result<usize> {
        let last = Mutex::new(None::<(u64, Py<PyAny>)>);
        move |from, into| {
            let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
            let copy = |py: Python| {
                let holds = |(start, bytes): &(u64, Py<PyAny>)| {
                    from.wrapping_sub(*start) < bytes.bind(py).len().unwrap_or(0) as u64
                };
                let fetch = || PyResult::Ok((from, self.read.call1(py, (from, SLICE))?));
                let (start, bytes) = last
                    .take()
                    .filter(holds)
                    .map_or_else(fetch, Ok)
                    .map(|held| &*last.insert(held))?;
                let first = (from - start) as isize;
                let part = PyBuffer::<u8>::get(&bytes.bind(py).get_item(PySlice::new(
                    py,
                    first,
                    first + into.len() as isize,
                    1,
                ))?)?;
                part.copy_to_slice(py, &mut into[..part.item_count()])
                    .map(|()| part.item_count())
            };
            Python::try_attach(copy)
                .ok_or(io::ErrorKind::BrokenPipe)?
                .map_err(io::Error::other)
        }
    }
}

/// An input that a call was given.
#[derive(FromPyObject)]
pub enum Given {
    Data(Data),
    Table(#[pyo3(from_py_with = shared)] Arc<Table>),
    Bytes(Vec<u8>),
}

fn shared(table: &Bound<PyAny>) -> PyResult<Arc<Table>> {
    table.extract().map(Arc::new)
}

pub struct Inputs {
    pub given: HashMap<PathBuf, Given>,
    pub saved_data: Option<SavedData>,
    pub job: Arc<Job>,
}

impl Host for Inputs {
    fn open(&self, name: Option<&Path>, _: bool) -> Result<Stream<'_>> {
        match self.given.get(name.unwrap_or(Path::new(""))) {
            Some(Given::Data(data)) => return Ok(Stream::of(data.reader(), 0..data.size)),
            Some(Given::Bytes(bytes)) => {
                return Ok(Stream::File(
                    Box::new(io::Cursor::new(bytes)),
                    bytes.len() as u64,
                ));
            }
            Some(Given::Table(_)) => return Ok(Stream::Pipe(Box::new(io::empty()))),
            None => {}
        }
        Ok(Stream::file(File::open(name.ok_or(io::Error::other(
            "Python has none; give the data as an argument",
        ))?)?))
    }

    fn has(&self, name: &Path) -> bool {
        self.given.contains_key(name) || name.exists()
    }

    fn frame(&self, name: &Path) -> Option<Arc<dyn Frame>> {
        let Given::Table(table) = self.given.get(name)? else {
            return None;
        };
        Some(Arc::new(WatchedTable(table.clone(), self.job.clone())))
    }

    fn saved_data(&self) -> Option<SavedData> {
        self.saved_data.clone()
    }

    fn watcher(&self, _: &'static str) -> Arc<dyn Progress> {
        self.job.clone()
    }
}
