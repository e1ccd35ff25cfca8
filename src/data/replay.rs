//! An input that can be read again from its start: a file by seeking, and a pipe from a copy.

use crate::diagnostic::message;
use crate::error::io_error;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::{cell::Cell, rc::Rc};
use tempfile::SpooledTempFile;

/// A copy stays in memory up to this size.
const IN_MEMORY: usize = 1 << 24;

pub trait File: Read + Seek {}

impl<T: Read + Seek> File for T {}

pub enum Replay<'a> {
    File {
        file: &'a mut dyn File,
        start: u64,
        len: Option<u64>,
    },
    /// The temporary file has no name, so nothing can be left behind.
    Pipe {
        pipe: &'a mut dyn Read,
        copy: SpooledTempFile,
        keeps_copy: Rc<Cell<bool>>,
    },
}

impl<'a> Replay<'a> {
    pub fn of_file(file: &'a mut dyn File) -> io::Result<Self> {
        let start = file.stream_position()?;
        // The system's own small files do not tell their true length.
        let len = file
            .seek(SeekFrom::End(0))
            .ok()
            .map(|end| end.saturating_sub(start))
            .filter(|&len| len > 1 << 20);
        file.seek(SeekFrom::Start(start))?;
        Ok(Self::File { file, start, len })
    }

    pub fn of_pipe(pipe: &'a mut dyn Read) -> Self {
        Self::Pipe {
            pipe,
            copy: SpooledTempFile::new(IN_MEMORY),
            keeps_copy: Rc::new(true.into()),
        }
    }

    pub(super) fn len(&self) -> Option<u64> {
        if let Self::File { len, .. } = self {
            *len
        } else {
            None
        }
    }

    /// The switch that stops the copying of a pipe, once it is known that one reading will do.
    pub(super) fn keeps_copy(&self) -> Rc<Cell<bool>> {
        if let Self::Pipe { keeps_copy, .. } = self {
            keeps_copy.clone()
        } else {
            Rc::default()
        }
    }

    pub(super) fn rewind(&mut self) -> io::Result<()> {
        match self {
            Self::File { file, start, .. } => file.seek(SeekFrom::Start(*start)).map(drop),
            Self::Pipe { copy, .. } => copy.rewind(),
        }
    }
}

impl Read for Replay<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (pipe, copy, keeps_copy) = match self {
            Self::File { file, .. } => return file.read(buffer),
            Self::Pipe {
                pipe,
                copy,
                keeps_copy,
            } => (pipe, copy, keeps_copy),
        };
        let copied = copy.read(buffer)?;
        if copied > 0 {
            return Ok(copied);
        }
        let count = pipe.read(buffer)?;
        if keeps_copy.get() {
            copy.write_all(&buffer[..count]).map_err(|error| {
                io_error(
                    error.kind(),
                    message!("cannot keep a copy in the temporary folder ({error}); give a file, or set TMPDIR", error),
                )
            })?;
        }
        Ok(count)
    }
}
