//! The host that has files, standard input and progress bars.

use super::console::Console;
use crate::command::{Host, Stream};
use crate::{Progress, Result, error::require};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub struct Terminal {
    pub console: Console,
    /// What to show instead of waiting for input to be typed.
    pub usage: Box<dyn Fn() -> String + Send + Sync>,
    /// Copies of pipes, in temporary files that have no name.
    pub kept: Mutex<Vec<(Option<PathBuf>, Shared)>>,
}

/// What tells inputs apart.
pub fn key(name: Option<&Path>) -> Option<PathBuf> {
    name.map(|path| std::path::absolute(path).unwrap_or_default())
}

impl Host for Terminal {
    fn open(&self, name: Option<&Path>, is_opened_again: bool) -> Result<Stream<'_>> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, copy)) = kept.iter().find(|(own, _)| *own == key(name)) {
            return Ok(Stream::File(Box::new(copy.clone()), copy.len));
        }
        let pipe: Box<dyn Read> = match name.map(File::open).transpose()? {
            Some(file) if let Some(len) = file.metadata().ok().filter(|file| file.is_file()).map(|file| file.len()) => {
                // The system's own files have no length, and may not seek.
                return Ok(if len > 0 { Stream::File(Box::new(file), len) } else { Stream::Pipe(Box::new(file)) });
            }
            Some(pipe) => Box::new(pipe),
            None => {
                require!(
                    !io::stdin().is_terminal(),
                    "there is no input; give it as an argument or through a pipe\n\n{}",
                    (self.usage)().trim_end()
                );
                Box::new(io::stdin())
            }
        };
        if !is_opened_again {
            return Ok(Stream::Pipe(pipe));
        }
        let mut file = tempfile::tempfile()?;
        let len = io::copy(&mut Stream::Pipe(pipe).watched(&*self.watcher("reading")), &mut file)?;
        let copy = Shared { len, file: Arc::new(file.into()), position: 0 };
        kept.push((key(name), copy.clone()));
        Ok(Stream::File(Box::new(copy.clone()), copy.len))
    }

    fn has(&self, name: &Path) -> bool {
        name.exists()
    }

    fn watcher(&self, doing: &'static str) -> Arc<dyn Progress> {
        Arc::new(self.console.bar(doing))
    }
}

/// A file with several readers, each at its own position.
#[derive(Clone)]
pub struct Shared {
    file: Arc<Mutex<File>>,
    len: u64,
    position: u64,
}

impl Shared {
    fn in_place<T>(&mut self, work: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        let done = work(&mut file)?;
        self.position = file.stream_position()?;
        Ok(done)
    }
}

impl Read for Shared {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.in_place(|file| file.read(buffer))
    }
}

impl Seek for Shared {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.in_place(|file| file.seek(position))
    }
}
