//! Why the program stops, and with which exit status.

use crate::console;
use curvefig::ErrorKind;
use std::{fmt::Display, io, process::ExitCode};

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    Arguments(String),
    Other(String),
    /// Whoever read the output has seen enough.
    PipeClosed,
}

impl Failure {
    /// Names the file that the failure concerns.
    pub fn about(self, file: impl Display) -> Self {
        if let Self::Other(message) = self { Self::Other(format!("{file}: {message}")) } else { self }
    }

    pub fn of_standard_output(error: io::Error) -> Self {
        Self::from(curvefig::Error::from(error)).about("cannot write standard output")
    }

    pub fn of_clap(error: clap::Error) -> Self {
        if !error.use_stderr() {
            return Self::Arguments("--help is for a shell; the ? button explains this page".into());
        }
        let text = error.to_string();
        // Without the usage, which is long and names one option at most.
        let is_about_it = |line: &&str| {
            !line.is_empty() && !line.starts_with("For more information") && !line.contains("as a value, use")
        };
        let lines = text.trim_start_matches("error: ").lines().take_while(|line| !line.starts_with("Usage:"));
        Self::Arguments(lines.filter(is_about_it).collect::<Vec<_>>().join("\n"))
    }

    pub fn into_message(self) -> String {
        match self {
            Self::Arguments(message) | Self::Other(message) => console::escaped(&message),
            Self::PipeClosed => "a pipe was closed".into(),
        }
    }

    pub fn report(self) -> ExitCode {
        let (status, message) = match self {
            Self::Arguments(message) => (2, message),
            Self::Other(message) => (1, message),
            Self::PipeClosed => return ExitCode::SUCCESS,
        };
        console::say("error", message);
        ExitCode::from(status)
    }
}

impl From<curvefig::Error> for Failure {
    fn from(error: curvefig::Error) -> Self {
        match error.kind() {
            ErrorKind::Argument => Self::Arguments(error.to_string()),
            ErrorKind::Io(io::ErrorKind::BrokenPipe) => Self::PipeClosed,
            _ => Self::Other(error.to_string()),
        }
    }
}

/// Refuses the arguments unless the condition holds.
pub fn require(condition: bool, message: impl Into<String>) -> Outcome {
    if condition { Ok(()) } else { Err(Failure::Arguments(message.into())) }
}
