//! Standard error: notes and progress bars.

use crate::{Note, Progress};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::fmt::Display;
use std::io::{self, Write};
use std::{ops::ControlFlow, time::Duration};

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

#[derive(Clone, Copy, Default)]
pub struct Console {
    pub quiet: bool,
}

impl Console {
    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            say("note", message);
        }
    }

    pub fn notes(&self, notes: &[Note]) {
        notes.iter().for_each(|note| if note.is_warning() { say("warning", note) } else { self.note(note) });
    }

    pub fn bar(&self, doing: &'static str) -> Bar {
        let bar = ProgressBar::hidden().with_message(doing).with_finish(ProgressFinish::AndClear);
        Bar { bar, console: *self }
    }
}

/// A progress bar that appears only on a terminal, and only once the work has proved long.
pub struct Bar {
    bar: ProgressBar,
    console: Console,
}

impl Progress for Bar {
    fn report(&self, done: u64, total: u64) -> ControlFlow<()> {
        if !self.console.quiet && self.bar.is_hidden() && self.bar.elapsed() > Duration::from_millis(500) {
            let template = if total > 0 { "{msg} {wide_bar} {percent}% {eta}" } else { "{msg} {bytes}" };
            self.bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_length(if total > 0 { total } else { u64::MAX });
        self.bar.set_position(done);
        ControlFlow::Continue(())
    }

    fn note(&self, note: Note) {
        self.console.notes(&[note]);
    }
}
