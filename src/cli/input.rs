//! A file or standard input, read under a progress bar.

use crate::console::{Bar, Console};
use crate::failure::{Failure, Outcome};
use clap::CommandFactory;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The pipes that were read to their end, each with its copy.
static KEPT: Mutex<Vec<(Option<PathBuf>, SharedFile)>> = Mutex::new(Vec::new());

static ACCESS: Mutex<Access> = Mutex::new(Access::Any);

/// Which inputs may be read. Files go by their absolute paths, and standard input by `None`.
enum Access {
    Any,
    Noting(Vec<Option<PathBuf>>),
    Only(Vec<Option<PathBuf>>),
}

/// Keeps what `launch` reads for reading again, and from then on refuses all else.
pub fn confine_to<T>(launch: impl FnOnce() -> T) -> T {
    *access() = Access::Noting(Vec::new());
    let launched = launch();
    let mut access = access();
    if let Access::Noting(named) = &mut *access {
        *access = Access::Only(std::mem::take(named));
    }
    launched
}

fn access() -> MutexGuard<'static, Access> {
    ACCESS.lock().unwrap_or_else(PoisonError::into_inner)
}

type SharedFile = Arc<Mutex<File>>;

#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// `None` for standard input.
    pub path: Option<&'a Path>,
}

impl<'a> Input<'a> {
    /// Fails with the usage of `command` where a terminal would be waited for.
    pub fn new(path: Option<&'a Path>, command: &str) -> Outcome<Self> {
        let path = path.filter(|path| path.as_os_str() != "-");
        if path.is_none() && io::stdin().is_terminal() {
            let mut cli = crate::Cli::command();
            cli.build();
            let help =
                cli.find_subcommand_mut(command).map(|command| command.render_help().to_string()).unwrap_or_default();
            return Err(Failure::Arguments(format!(
                "there is no input; give it as an argument or through a pipe\n\n{}",
                help.trim_end()
            )));
        }
        Ok(Self { path })
    }

    pub fn file(path: &'a Path) -> Self {
        Self { path: Some(path) }
    }

    /// What tells whether an output is the same file.
    pub fn handle(&self) -> Option<same_file::Handle> {
        match self.path {
            // Opening a named pipe would wait for its writer, or take its data.
            Some(path) => path.is_file().then(|| same_file::Handle::from_path(path).ok())?,
            None => same_file::Handle::stdin().ok(),
        }
    }

    /// Lets it be read again, by copying a pipe to a temporary file that has no name.
    pub fn keep(&self) -> Outcome {
        self.admit()?;
        if self.path.is_some_and(Path::is_file) || self.kept().is_some() {
            return Ok(());
        }
        let copy = self.read(&Console::QUIET, |pipe| {
            let mut copy = tempfile::tempfile()?;
            io::copy(pipe, &mut copy)?;
            Ok(copy)
        })?;
        KEPT.lock().unwrap_or_else(PoisonError::into_inner).push((self.key(), Arc::new(copy.into())));
        Ok(())
    }

    /// It tells nothing of a file that may not be read.
    pub fn exists(&self) -> bool {
        !self.is_barred() && self.path.is_none_or(Path::exists)
    }

    fn key(&self) -> Option<PathBuf> {
        self.path.map(|path| std::path::absolute(path).unwrap_or_default())
    }

    fn is_barred(&self) -> bool {
        matches!(&*access(), Access::Only(named) if !named.contains(&self.key()))
    }

    fn admit(&self) -> Outcome {
        if self.is_barred() {
            let reason = "the viewer reads only what was named when it started; start it again with this input";
            return Err(Failure::Other(reason.into()).about(self.name()));
        }
        match &mut *access() {
            Access::Noting(named) if !named.contains(&self.key()) => named.push(self.key()),
            _ => return Ok(()),
        }
        self.keep()
    }

    fn name(&self) -> impl Display {
        self.path.unwrap_or(Path::new("standard input")).display()
    }

    fn kept(&self) -> Option<SharedFile> {
        let kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        kept.iter().find(|(path, _)| *path == self.key()).map(|(_, copy)| copy.clone())
    }

    /// Errors name the input.
    pub fn read<T>(&self, console: &Console, read: impl FnOnce(&mut Watched) -> curvefig::Result<T>) -> Outcome<T> {
        self.admit()?;
        let open_and_read = || {
            let file = match self.kept() {
                Some(copy) => Some(copy),
                None => self.path.map(File::open).transpose()?.map(|file| Arc::new(file.into())),
            };
            let metadata = file.as_ref().and_then(|file| file.lock().ok()?.metadata().ok());
            let total = metadata.filter(|file| file.is_file()).map(|file| file.len());
            read(&mut Watched { file, bar: console.bar("reading"), done: 0, total: total.filter(|&len| len > 0) })
        };
        open_and_read().map_err(|error| Failure::from(error).about(self.name()))
    }
}

pub struct Watched {
    /// `None` for standard input. A kept copy has several readers, each at its own position.
    file: Option<SharedFile>,
    bar: Bar,
    done: u64,
    /// Known only of a regular file.
    total: Option<u64>,
}

impl Watched {
    pub fn can_seek(&self) -> bool {
        self.total.is_some()
    }

    fn positioned(&self) -> io::Result<MutexGuard<'_, File>> {
        let mut file =
            self.file.as_ref().ok_or(io::ErrorKind::NotSeekable)?.lock().unwrap_or_else(PoisonError::into_inner);
        if self.can_seek() {
            file.seek(SeekFrom::Start(self.done))?;
        }
        Ok(file)
    }
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = if self.file.is_some() { self.positioned()?.read(buffer)? } else { io::stdin().read(buffer)? };
        self.done += count as u64;
        self.bar
            .show(self.done, self.total)
            .continue_value()
            .map(|()| count)
            .ok_or_else(|| io::Error::other("cancelled"))
    }
}

impl Seek for Watched {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        let done = self.positioned()?.seek(position)?;
        self.done = done;
        Ok(done)
    }
}
