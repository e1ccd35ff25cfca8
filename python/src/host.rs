//! Python as a host: it has the data that a call was given, and the files.

use crate::work::Job;
use curvefig::command::{Host, Series, Stream};
use curvefig::{Progress, Result};
use pyo3::{buffer::PyBuffer, prelude::*, types::PySlice};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{collections::HashMap, fs::File, io};

/// See `Data` in _data.py.
#[derive(FromPyObject)]
pub struct Data {
    size: u64,
    read: Py<PyAny>,
    series: Option<(String, bool, bool, Option<String>)>,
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
                let (start, bytes) =
                    last.take().filter(holds).map_or_else(fetch, Ok).map(|held| &*last.insert(held))?;
                let first = (from - start) as isize;
                let part = PyBuffer::<u8>::get(&bytes.bind(py).get_item(PySlice::new(
                    py,
                    first,
                    first + into.len() as isize,
                    1,
                ))?)?;
                part.copy_to_slice(py, &mut into[..part.item_count()]).map(|()| part.item_count())
            };
            Python::try_attach(copy).ok_or(io::ErrorKind::BrokenPipe)?.map_err(io::Error::other)
        }
    }
}

pub struct Inputs {
    pub given: HashMap<PathBuf, Data>,
    pub job: Arc<Job>,
}

impl Host for Inputs {
    fn open(&self, name: Option<&Path>, _: bool) -> Result<Stream<'_>> {
        if let Some(data) = self.given.get(name.unwrap_or(Path::new(""))) {
            return Ok(Stream::of(data.reader(), 0..data.size));
        }
        Ok(Stream::file(File::open(name.ok_or(io::Error::other("Python has none; give the data as an argument"))?)?))
    }

    fn has(&self, name: &Path) -> bool {
        self.given.contains_key(name) || name.exists()
    }

    fn series(&self, name: &Path) -> Option<Series> {
        let (name, has_keys, has_times, zone) = self.given.get(name)?.series.clone()?;
        Some(Series { name, has_keys, has_times, zone })
    }

    fn watcher(&self, _: &'static str) -> Arc<dyn Progress> {
        self.job.clone()
    }
}
