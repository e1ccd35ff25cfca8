//! The host that has files, standard input and progress bars.

use super::console::Console;
use crate::command::{Host, Stream};
use crate::{Progress, Result, error::require};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// A file and its length.
type Kept = (Arc<Mutex<File>>, u64);

pub struct Terminal {
    pub console: Console,
    /// What to show instead of waiting for input to be typed.
    pub usage: Box<dyn Fn() -> String + Send + Sync>,
    /// Copies of pipes, in temporary files that have no name.
    pub kept: Mutex<Vec<(Option<PathBuf>, Kept)>>,
}

/// What tells inputs apart.
pub fn key(name: Option<&Path>) -> Option<PathBuf> {
    name.map(|path| std::path::absolute(path).unwrap_or_default())
}

impl Host for Terminal {
    fn open(&self, name: Option<&Path>, is_opened_again: bool) -> Result<Stream<'_>> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, copy)) = kept.iter().find(|(own, _)| *own == key(name)) {
            return Ok(opened(copy));
        }
        let pipe: Box<dyn Read> = match name.map(File::open).transpose()?.map(Stream::file) {
            Some(Stream::Pipe(pipe)) => pipe,
            Some(file) => return Ok(file),
            None => {
                require!(
                    !io::stdin().is_terminal(),
                    "there is no input; give it as an argument or through a pipe{usage}",
                    usage = format!("\n\n{}", (self.usage)().trim_end())
                );
                Box::new(io::stdin())
            }
        };
        if !is_opened_again {
            return Ok(Stream::Pipe(pipe));
        }
        let mut file = tempfile::tempfile()?;
        let len = io::copy(
            &mut Stream::Pipe(pipe).watched(&*self.watcher("reading")),
            &mut file,
        )?;
        kept.push((key(name), (Arc::new(file.into()), len)));
        Ok(opened(&kept[kept.len() - 1].1))
    }

    fn has(&self, name: &Path) -> bool {
        name.exists()
    }

    fn watcher(&self, doing: &'static str) -> Arc<dyn Progress> {
        Arc::new(self.console.bar(doing))
    }
}

/// Each reader of a copy has its own position.
fn opened((file, len): &Kept) -> Stream<'static> {
    let file = file.clone();
    let read = move |from, into: &mut [u8]| {
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(from))?;
        file.read(into)
    };
    Stream::of(read, 0..*len)
}
