//! What the library reports instead of printing: errors, notes and progress.

use serde::{Deserialize, Serialize};
use std::{fmt, io, ops::ControlFlow};

/// The result of anything here that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why something could not be done. Its text names the place, the value and the fix.
#[derive(Debug, thiserror::Error)]
#[error("{}{message}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Error {
    kind: ErrorKind,
    line: Option<u64>,
    message: String,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option is malformed, past a limit, or in conflict with another.
    Argument,
    /// The data is malformed, ambiguous or too large.
    Input,
    /// Reading or writing failed.
    Io(io::ErrorKind),
    /// A [`Progress`] asked to stop.
    Cancelled,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the input that is at fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    pub(crate) fn argument(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Argument, line: None, message: message.into() }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Input, line: None, message: message.into() }
    }

    /// Blames a line of the input.
    pub(crate) fn at(self, line: u64) -> Self {
        Self { kind: ErrorKind::Input, line: Some(line), ..self }
    }

    /// Names the file that it concerns, unless an argument is at fault.
    #[cfg(all(feature = "commands", not(test)))]
    pub(crate) fn about(self, file: impl fmt::Display) -> Self {
        if self.kind == ErrorKind::Argument {
            self
        } else {
            Self { message: format!("{file}: {self}"), line: None, ..self }
        }
    }

    /// Adds a line that may help.
    #[cfg(all(feature = "cli", not(test)))]
    pub(crate) fn with_hint(self, hint: impl fmt::Display) -> Self {
        Self { message: format!("{}\n  tip: {hint}", self.message), ..self }
    }

    /// Counts the blamed line from further up.
    pub(crate) fn after(self, lines: u64) -> Self {
        Self { line: self.line.map(|line| line + lines), ..self }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self { kind: ErrorKind::Io(error.kind()), line: None, message: error.to_string() }
    }
}

/// Refuses an argument unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => return Err($crate::error::Error::argument(format!($($message)+))),
        }
    };
}
pub(crate) use require;

/// Something worth telling the user about a result that is nevertheless right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    warning: bool,
    message: String,
}

impl Note {
    /// Whether something that was asked for is missing, such as a glyph, or a viewer will refuse the file.
    pub fn is_warning(&self) -> bool {
        self.warning
    }

    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { warning: false, message: message.into() }
    }

    pub(crate) fn about(&self, file: impl fmt::Display) -> Self {
        Self { message: format!("{file}: {self}"), ..*self }
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self { warning: true, message: message.into() }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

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
            ControlFlow::Break(()) => {
                Err(Error { kind: ErrorKind::Cancelled, line: None, message: "cancelled".into() })
            }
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
