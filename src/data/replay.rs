//! A stream that can be read again from its start.

use std::cell::Cell;
use std::io::{self, Read, Seek, Write};
use tempfile::SpooledTempFile;

/// A copy stays in memory up to this size.
const IN_MEMORY: usize = 1 << 24;

pub trait Replay: Read {
    fn replay(&mut self) -> io::Result<()>;
}

/// One that can seek, with the position at which it was given.
pub struct Seeking<R>(pub R, pub u64);

impl<R: Read> Read for Seeking<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl<R: Read + Seek> Replay for Seeking<R> {
    fn replay(&mut self) -> io::Result<()> {
        self.0.seek(io::SeekFrom::Start(self.1)).map(drop)
    }
}

/// A pipe, copied to a temporary file for as long as that `is_needed`. The file has no name, so nothing can be left.
pub struct Copying<'a, R> {
    pipe: R,
    copy: SpooledTempFile,
    is_needed: &'a Cell<bool>,
}

impl<'a, R> Copying<'a, R> {
    pub fn new(pipe: R, is_needed: &'a Cell<bool>) -> Self {
        Self { pipe, copy: SpooledTempFile::new(IN_MEMORY), is_needed }
    }
}

impl<R: Read> Read for Copying<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let copied = self.copy.read(buffer)?;
        if copied > 0 {
            return Ok(copied);
        }
        let count = self.pipe.read(buffer)?;
        if self.is_needed.get() {
            let explained = |error: io::Error| {
                io::Error::new(
                    error.kind(),
                    format!("cannot keep a copy in the temporary folder ({error}); give a file, or set TMPDIR"),
                )
            };
            self.copy.write_all(&buffer[..count]).map_err(explained)?;
        }
        Ok(count)
    }
}

impl<R: Read> Replay for Copying<'_, R> {
    fn replay(&mut self) -> io::Result<()> {
        self.copy.rewind()
    }
}
