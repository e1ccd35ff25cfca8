//! Python as a host: it has the data that a call was given, and the files.

use crate::work::Job;
use curvefig::command::{Host, Series, Stream};
use curvefig::{Progress, Result};
use pyo3::{buffer::PyBuffer, prelude::*};
use std::path::{Path, PathBuf};
use std::{collections::HashMap, fs::File, io, sync::Arc};

/// See `Data` in _data.py.
#[derive(FromPyObject)]
pub struct Data {
    size: u64,
    read: Py<PyAny>,
    series: Option<(String, bool, bool, Option<String>)>,
}

impl Data {
    fn read(&self, from: u64, into: &mut [u8]) -> io::Result<usize> {
        let copy = |py: Python| {
            let bytes = PyBuffer::<u8>::get(&self.read.bind(py).call1((from, into.len()))?)?;
            let count = bytes.item_count().min(into.len());
            bytes.copy_to_slice(py, &mut into[..count]).map(|()| count)
        };
        Python::try_attach(copy).ok_or(io::ErrorKind::BrokenPipe)?.map_err(io::Error::other)
    }
}

pub struct Inputs {
    pub given: HashMap<PathBuf, Data>,
    pub job: Arc<Job>,
}

impl Host for Inputs {
    fn open(&self, name: Option<&Path>, _: bool) -> Result<Stream<'_>> {
        if let Some(data) = self.given.get(name.unwrap_or(Path::new(""))) {
            return Ok(Stream::of(|from, into: &mut [u8]| data.read(from, into), 0..data.size));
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
