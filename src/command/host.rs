//! All that a command asks of the world.

use crate::{Progress, Result};
use std::io::{self, Read, Seek, SeekFrom};
use std::{path::Path, sync::Arc};

/// What runs a command: a terminal, the viewer's server, or anything else that has inputs.
pub trait Host {
    /// Opens a named input, or standard input, at its start. If it `is_opened_again`, a pipe must be kept.
    fn open(&self, name: Option<&Path>, is_opened_again: bool) -> Result<Stream<'_>>;

    /// Whether there is such an input that may be opened.
    fn has(&self, name: &Path) -> bool;

    /// Who hears how a stage of the work goes, and may cancel it. A total of 0 is not known, and then bytes are counted.
    fn watcher(&self, doing: &'static str) -> Arc<dyn Progress>;
}

/// An input that is open.
pub enum Stream<'a> {
    /// With its length.
    File(Box<dyn Seekable + 'a>, u64),
    /// It can be read only once.
    Pipe(Box<dyn Read + 'a>),
}

impl<'a> Stream<'a> {
    /// Reading it is reported, and can be cancelled.
    pub fn watched(self, progress: &'a dyn Progress) -> Watched<'a> {
        Watched { stream: self, progress, done: 0 }
    }
}

pub trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

/// A named input, or `None` for standard input.
#[derive(Clone, Copy)]
pub struct Input<'a>(pub Option<&'a Path>);

impl<'a> Input<'a> {
    /// From an argument, which is standard input if it is `-` or absent.
    pub fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|path| path.as_os_str() != "-"))
    }

    /// Errors name the input.
    pub fn read<T>(self, host: &dyn Host, read: impl FnOnce(&mut Watched) -> Result<T>) -> Result<T> {
        self.read_as(host, false, &*host.watcher("reading"), read)
    }

    pub fn read_as<T>(
        self,
        host: &dyn Host,
        is_opened_again: bool,
        progress: &dyn Progress,
        read: impl FnOnce(&mut Watched) -> Result<T>,
    ) -> Result<T> {
        let read = host.open(self.0, is_opened_again).and_then(|stream| read(&mut stream.watched(progress)));
        read.map_err(|error| error.about(self.0.unwrap_or(Path::new("standard input")).display()))
    }
}

/// An input whose reading is reported.
pub struct Watched<'a> {
    pub stream: Stream<'a>,
    progress: &'a dyn Progress,
    done: u64,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, total) = match &mut self.stream {
            Stream::File(file, len) => (file.read(buffer)?, *len),
            Stream::Pipe(pipe) => (pipe.read(buffer)?, 0),
        };
        self.done += count as u64;
        self.progress
            .report(self.done, total)
            .continue_value()
            .map(|()| count)
            .ok_or_else(|| io::Error::other("cancelled"))
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        let Stream::File(file, _) = &mut self.stream else { return Err(io::ErrorKind::NotSeekable.into()) };
        self.done = file.seek(position)?;
        Ok(self.done)
    }
}
