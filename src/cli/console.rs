//! Standard error: notes and progress bars.

use curvefig::Note;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

pub fn say(label: &str, message: impl Display) {
    // There is nowhere left to report a failure to report.
    let _ = writeln!(io::stderr(), "{label}: {}", escaped(&message.to_string()));
}

/// Arguments, file names and data may hold control characters, which must not reach the terminal.
pub fn escaped(text: &str) -> String {
    let shown = |character: char| match character.is_control() && character != '\n' {
        true => character.escape_debug().to_string(),
        false => character.into(),
    };
    text.chars().map(shown).collect()
}

#[derive(Clone, Copy)]
pub struct Console {
    pub quiet: bool,
}

impl Console {
    pub fn note(self, message: impl Display) {
        if !self.quiet {
            say("note", message);
        }
    }

    pub fn notes(self, notes: &[Note]) {
        notes.iter().for_each(|note| if note.is_warning() { say("warning", note) } else { self.note(note) });
    }

    pub fn bar(self, doing: &'static str) -> Bar {
        Bar { bar: ProgressBar::hidden().with_message(doing).with_finish(ProgressFinish::AndClear), quiet: self.quiet }
    }
}

/// A progress bar that appears only on a terminal, and only once the work has proved long.
pub struct Bar {
    bar: ProgressBar,
    quiet: bool,
}

impl Bar {
    /// Without a total, `done` counts bytes.
    pub fn show(&self, done: u64, total: Option<u64>) {
        if !self.quiet && self.bar.is_hidden() && self.bar.elapsed() > Duration::from_millis(500) {
            let template = if total.is_some() { "{msg} {wide_bar} {percent}% {eta}" } else { "{msg} {bytes}" };
            self.bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_length(total.unwrap_or(u64::MAX));
        self.bar.set_position(done);
    }
}
