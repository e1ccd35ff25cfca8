//! All that a command asks of the world.

use super::saved::SavedData;
use crate::data::frame::Frame;
use crate::{Error, FileName, Progress, Result};
use std::io::{self, Read, Seek, SeekFrom};
use std::{ops::Range, path::Path, sync::Arc};

/// What runs a command: a terminal, the viewer's server, or anything else that has inputs.
pub trait Host {
    /// Opens a named input, or standard input, at its start. If it `is_opened_again`, a pipe must be kept.
    fn open(&self, name: Option<&Path>, is_opened_again: bool) -> Result<Stream<'_>>;

    /// Whether there is such an input that may be opened.
    fn has(&self, name: &Path) -> bool;

    /// The columns of an input that is no file, but a table that the host holds.
    fn frame(&self, _name: &Path) -> Option<Arc<dyn Frame>> {
        None
    }

    /// What an earlier run of the same command read, if that is to stand for its inputs.
    fn saved_data(&self) -> Option<SavedData> {
        None
    }

    /// Who hears how a stage of the work goes, and may cancel it. A total of 0 is not known, and then bytes are counted.
    fn watcher(&self, doing: &'static str) -> Arc<dyn Progress>;
}

/// An input that is open.
pub enum Stream<'a> {
    /// A file that can be read again, and its length.
    File(Box<dyn Seekable + 'a>, u64),
    /// It can be read only once.
    Pipe(Box<dyn Read + 'a>),
}

impl<'a> Stream<'a> {
    /// The system's own files have no length, and may not seek.
    pub fn file(file: std::fs::File) -> Self {
        match file
            .metadata()
            .ok()
            .filter(|file| file.is_file())
            .map(|file| file.len())
        {
            Some(len @ 1..) => Self::File(Box::new(file), len),
            _ => Self::Pipe(Box::new(file)),
        }
    }

    /// A file that is a stretch of a body.
    pub fn of(body: impl Body + 'a, range: Range<u64>) -> Self {
        let len = range.end - range.start;
        Self::File(Box::new(BodySlice::new(body, range)), len)
    }

    /// Reading it is reported, and can be cancelled.
    pub fn watched(self, progress: &'a dyn Progress) -> Watched<'a> {
        Watched {
            stream: self,
            progress,
            done: 0,
        }
    }
}

/// Reads bytes from a position on, and tells how many.
pub trait Body: Fn(u64, &mut [u8]) -> io::Result<usize> {}

impl<F: Fn(u64, &mut [u8]) -> io::Result<usize>> Body for F {}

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
    pub fn read<T>(
        self,
        host: &dyn Host,
        read: impl FnOnce(&mut Watched) -> Result<T>,
    ) -> Result<T> {
        self.read_as(host, false, &*host.watcher("reading"), read)
    }

    pub fn read_as<T>(
        self,
        host: &dyn Host,
        is_opened_again: bool,
        progress: &dyn Progress,
        read: impl FnOnce(&mut Watched) -> Result<T>,
    ) -> Result<T> {
        let read = host
            .open(self.0, is_opened_again)
            .and_then(|stream| read(&mut stream.watched(progress)));
        read.map_err(|error| {
            error.about(
                self.0
                    .map_or(FileName::StandardInput, |path| FileName::of(path.display())),
            )
        })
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
            .ok_or_else(|| io::Error::other(Error::cancelled()))
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        let Stream::File(file, _) = &mut self.stream else {
            return Err(io::ErrorKind::NotSeekable.into());
        };
        self.done = file.seek(position)?;
        Ok(self.done)
    }
}

/// A stretch of a body, as a file.
pub struct BodySlice<B> {
    body: B,
    range: Range<u64>,
    /// The next byte to read, counted from the start of the range.
    position: u64,
}

impl<B> BodySlice<B> {
    pub fn new(body: B, range: Range<u64>) -> Self {
        Self {
            body,
            range,
            position: 0,
        }
    }
}

impl<B: Body> Read for BodySlice<B> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let from = self
            .range
            .start
            .saturating_add(self.position)
            .min(self.range.end);
        let wanted = (self.range.end - from).min(buffer.len() as u64) as usize;
        let count = (self.body)(from, &mut buffer[..wanted])?;
        self.position += count as u64;
        Ok(count)
    }
}

impl<B> Seek for BodySlice<B> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(position) => position,
            SeekFrom::Current(by) => self.position.saturating_add_signed(by),
            SeekFrom::End(by) => (self.range.end - self.range.start).saturating_add_signed(by),
        };
        Ok(self.position)
    }
}
