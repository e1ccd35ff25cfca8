//! How long work is watched and cancelled.

use crate::diagnostic::Note;
use crate::error::{Error, Result};
use std::ops::ControlFlow;

/// Watches a picture being written or a count, and can cancel it.
pub trait Progress: Send + Sync {
    /// Called as the work advances, at least once before a file is replaced. `Break` cancels.
    fn report(&self, done: u64, total: u64) -> ControlFlow<()>;

    /// Called with what is learned only by writing, such as that an SVG is too large for some viewer.
    fn note(&self, _note: Note) {}
}

impl dyn Progress + '_ {
    pub(crate) fn check(&self, done: usize, total: usize) -> Result<()> {
        match self.report(done as u64, total as u64) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::cancelled()),
        }
    }
}

/// The [`Progress`] of a picture that nobody watches.
pub(crate) struct Unwatched;

impl Progress for Unwatched {
    fn report(&self, _: u64, _: u64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}
