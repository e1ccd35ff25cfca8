//! The library's one type of error.

use crate::diagnostic::{Diagnostic, FileName, Message, message};
use crate::spelling::quoted;
use std::io;

/// The result of anything here that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why something could not be done. Its text names the place, the value and the fix.
#[derive(Debug, thiserror::Error)]
#[error("{diagnostic}")]
pub struct Error {
    kind: ErrorKind,
    /// Boxed, since the hottest loops return results.
    diagnostic: Box<Diagnostic>,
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
    /// A [`Progress`](crate::Progress) asked to stop.
    Cancelled,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the input that is at fault, from 1.
    pub fn line(&self) -> Option<u64> {
        self.diagnostic.line()
    }

    /// Its place, its hints, and its text in any language.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.diagnostic
    }

    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: Message) -> Self {
        Self {
            kind,
            diagnostic: Box::new(Diagnostic::error(message)),
        }
    }

    pub(crate) fn argument(message: Message) -> Self {
        Self::new(ErrorKind::Argument, message)
    }

    pub(crate) fn input(message: Message) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    #[doc(hidden)]
    pub fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, message!("cancelled"))
    }

    /// Blames a line of the input.
    pub(crate) fn at(self, line: u64) -> Self {
        Self {
            kind: ErrorKind::Input,
            diagnostic: Box::new(self.diagnostic.at(line)),
        }
    }

    /// Moves the blamed line down, from its number in a block to its number in the file.
    pub(crate) fn after(self, lines: u64) -> Self {
        let Some(line) = self.line() else { return self };
        Self {
            kind: self.kind,
            ..self.at(line + lines)
        }
    }

    /// Names the file that it concerns, unless an argument is at fault.
    #[cfg_attr(
        not(feature = "commands"),
        expect(dead_code, reason = "only commands know the names of files")
    )]
    pub(crate) fn about(self, file: FileName) -> Self {
        if self.kind == ErrorKind::Argument {
            return self;
        }
        Self {
            kind: self.kind,
            diagnostic: Box::new(self.diagnostic.about(file)),
        }
    }

    /// Its text, as a part of a longer message.
    pub(crate) fn message(&self) -> Message {
        self.diagnostic.placed_message()
    }

    /// Says in front what could not be done, unless an argument is at fault.
    #[cfg_attr(
        not(feature = "commands"),
        expect(dead_code, reason = "only commands know the names of files")
    )]
    pub(crate) fn within(self, context: Message) -> Self {
        if self.kind == ErrorKind::Argument {
            return self;
        }
        Self::new(self.kind, self.message().within(context))
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let kind = ErrorKind::Io(error.kind());
        match error.downcast::<Self>() {
            Ok(own) => Self { kind, ..own },
            Err(error) => Self::new(kind, Message::of_system(&error)),
        }
    }
}

/// A failure of a reader or a writer of our own. Its message survives the way back to an [`Error`].
pub fn io_error(kind: io::ErrorKind, message: Message) -> io::Error {
    io::Error::new(kind, Error::new(ErrorKind::Io(kind), message))
}

/// The error for a `text` that should have been `what`, with the `forms` that would do.
pub fn expected(text: &str, what: Message, forms: Message) -> Error {
    Error::argument(message!(
        "{text} is not {what}; use {forms}",
        text = quoted(text),
        what,
        forms
    ))
}

/// Refuses an argument unless the condition holds. The rest is as for `message!`.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => return Err($crate::error::Error::argument($crate::diagnostic::message!($($message)+))),
        }
    };
}
pub(crate) use require;
