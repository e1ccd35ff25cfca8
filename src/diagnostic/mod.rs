//! Errors, warnings and notes as data, which each host words in its own language and syntax.

mod korean;
mod message;
#[cfg(test)]
mod tests;
mod wording;

#[cfg(feature = "commands")]
pub(crate) use message::Span;
pub(crate) use message::message;
pub use message::{Argument, Hint, Message};
pub use wording::{Syntax, Wording};

use serde::{Deserialize, Serialize};
use std::fmt;

/// Something to tell the user: how serious it is, where it is, and what it says.
///
/// `Display` gives the English text, with the program's flags. [`text`](Self::text) gives any other wording.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    severity: Severity,
    file: Option<FileName>,
    line: Option<u64>,
    message: Message,
}

/// A [`Diagnostic`] about a result that is right: a warning or a note.
pub type Note = Diagnostic;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Severity {
    /// What was read or chosen. Hiding it never hides a wrong result.
    Note,
    /// The result is right, but something was left out or could not be drawn.
    Warning,
    /// There is no result.
    Error,
}

/// The input that a [`Diagnostic`] is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileName {
    /// Standard input, or what stands for it in a host that has none.
    StandardInput,
    /// A path as the user gave it.
    Path(String),
}

impl Diagnostic {
    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Whether something was left out, such as a glyph, or a viewer will refuse the file.
    pub fn is_warning(&self) -> bool {
        self.severity == Severity::Warning
    }

    /// The input that it is about.
    pub fn file(&self) -> Option<&FileName> {
        self.file.as_ref()
    }

    /// The line of the input that it is about, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The options that its text offers as a way out, such as `missing` with the value `-9999`.
    pub fn hints(&self) -> Vec<Hint> {
        self.message.hints()
    }

    /// Its place and its message, as in `note.text(Lang::Ko)`.
    pub fn text(&self, wording: impl Into<Wording>) -> String {
        let wording = wording.into();
        let is_a_row = wording.syntax == Syntax::Keywords && self.file.is_none();
        match self.line {
            Some(line) if is_a_row => self
                .message
                .clone()
                .within(message!("row {line}", line))
                .text(wording),
            _ => self.placed_message().text(wording),
        }
    }

    /// A copy that names no file, for a host whose user gave data instead of one.
    #[must_use]
    pub fn without_file(&self) -> Self {
        Self {
            file: None,
            ..self.clone()
        }
    }

    pub(crate) fn new(message: Message) -> Self {
        Self {
            severity: Severity::Note,
            file: None,
            line: None,
            message,
        }
    }

    pub(crate) fn warning(message: Message) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::new(message)
        }
    }

    pub(crate) fn error(message: Message) -> Self {
        Self {
            severity: Severity::Error,
            ..Self::new(message)
        }
    }

    pub(crate) fn at(self, line: u64) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }

    /// Names its file. If it names one already, as an error in a post's input does, that becomes part of the message.
    pub(crate) fn about(self, file: FileName) -> Self {
        if self.file.is_none() {
            return Self {
                file: Some(file),
                ..self
            };
        }
        Self {
            file: Some(file),
            ..self.into_unplaced()
        }
    }

    /// Moves the file and the line into the message, so that another place can be put in front.
    pub(crate) fn into_unplaced(self) -> Self {
        Self {
            message: self.placed_message(),
            file: None,
            line: None,
            ..self
        }
    }

    pub(crate) fn placed_message(&self) -> Message {
        let mut message = self.message.clone();
        if let Some(line) = self.line {
            message = message.within(message!("line {line}", line));
        }
        match &self.file {
            Some(FileName::StandardInput) => message.within(message!("standard input")),
            Some(FileName::Path(path)) => message.within(Message::verbatim(path)),
            None => message,
        }
    }
}

#[cfg(feature = "commands")]
impl FileName {
    pub(crate) fn of(path: impl fmt::Display) -> Self {
        Self::Path(path.to_string())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(Wording::default()))
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}
