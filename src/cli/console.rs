//! Standard error: notes and progress bars.

use curvefig::{Note, Progress};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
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

#[derive(Clone)]
pub struct Console {
    pub quiet: bool,
    /// Who else watches the work.
    pub job: Option<Arc<Job>>,
}

impl Console {
    pub const QUIET: Self = Self { quiet: true, job: None };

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
        Bar { bar, doing, console: self.clone() }
    }
}

/// Work that another thread watches, and may cancel.
#[derive(Default)]
pub struct Job {
    pub is_cancelled: AtomicBool,
    pub stage: Mutex<Option<Stage>>,
}

#[derive(Clone, Copy, serde::Serialize)]
pub struct Stage {
    doing: &'static str,
    done: u64,
    total: Option<u64>,
}

/// A progress bar that appears only on a terminal, and only once the work has proved long.
pub struct Bar {
    bar: ProgressBar,
    doing: &'static str,
    console: Console,
}

impl Bar {
    /// Without a total, `done` counts bytes. Breaks if the work is no longer wanted.
    pub fn show(&self, done: u64, total: Option<u64>) -> ControlFlow<()> {
        if let Some(job) = &self.console.job {
            *job.stage.lock().unwrap_or_else(PoisonError::into_inner) = Some(Stage { doing: self.doing, done, total });
            return if job.is_cancelled.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            };
        }
        if !self.console.quiet && self.bar.is_hidden() && self.bar.elapsed() > Duration::from_millis(500) {
            let template = if total.is_some() { "{msg} {wide_bar} {percent}% {eta}" } else { "{msg} {bytes}" };
            self.bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_length(total.unwrap_or(u64::MAX));
        self.bar.set_position(done);
        ControlFlow::Continue(())
    }
}

impl Progress for Bar {
    fn report(&self, done: u64, total: u64) -> ControlFlow<()> {
        self.show(done, Some(total))
    }

    fn note(&self, note: Note) {
        self.console.notes(&[note]);
    }
}
