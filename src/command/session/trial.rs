//! A host for trying a command out. It gives up where the work could become slow.

use crate::command::host::{Host, Stream};
use crate::{Error, Progress, Result};
use std::{ops::ControlFlow, path::Path, sync::Arc};

/// In bytes.
const MAX_READ: u64 = 100_000;

pub struct Trial<'a>(pub &'a dyn Host);

impl Host for Trial<'_> {
    fn open(&self, name: Option<&Path>, is_opened_again: bool) -> Result<Stream<'_>> {
        match self.0.open(name, is_opened_again) {
            Ok(stream @ Stream::File(_, ..=MAX_READ)) => Ok(stream),
            _ => Err(Error::cancelled()),
        }
    }

    fn has(&self, name: &Path) -> bool {
        self.0.has(name)
    }

    fn watcher(&self, doing: &'static str) -> Arc<dyn Progress> {
        Arc::new(Patience(doing == "reading"))
    }
}

/// Whether a stage of the work may go on.
struct Patience(bool);

impl Progress for Patience {
    fn report(&self, _: u64, _: u64) -> ControlFlow<()> {
        if self.0 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}
