//! Standard error: notes and progress bars.

use crate::{Diagnostic, Lang, Note, Progress, Severity};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::{ops::ControlFlow, time::Duration};

/// Arguments, file names and data may hold control characters, which must not reach the terminal.
pub fn escaped(text: &str) -> String {
    let shown = |character: char| {
        if character.is_control() && character != '\n' {
            character.escape_debug().to_string()
        } else {
            character.into()
        }
    };
    text.chars().map(shown).collect()
}

#[derive(Clone, Copy, Default)]
pub struct Console {
    pub quiet: bool,
    pub lang: Lang,
}

impl Console {
    /// The word before the message is the same in every language, so that scripts can look for it.
    pub fn say(&self, diagnostic: &Diagnostic) {
        if self.quiet && diagnostic.severity() == Severity::Note {
            return;
        }
        // There is nowhere left to report a failure to report.
        let _ = writeln!(
            io::stderr(),
            "{}: {}",
            diagnostic.severity(),
            escaped(&diagnostic.text(self.lang))
        );
    }

    pub fn notes(&self, notes: &[Note]) {
        notes.iter().for_each(|note| self.say(note));
    }

    pub fn bar(&self, doing: &'static str) -> Bar {
        let bar = ProgressBar::hidden()
            .with_message(doing)
            .with_finish(ProgressFinish::AndClear);
        Bar {
            bar,
            console: *self,
        }
    }
}

/// A progress bar that appears only on a terminal, and only once the work has proved long.
pub struct Bar {
    bar: ProgressBar,
    console: Console,
}

impl Bar {
    /// Gives it its length, and lets it appear once it is time. With a `total` of 0 it counts bytes.
    fn show(&self, total: u64) {
        if !self.console.quiet
            && self.bar.is_hidden()
            && self.bar.elapsed() > Duration::from_millis(500)
        {
            let template = if total > 0 {
                "{msg} {wide_bar} {percent}% {eta}"
            } else {
                "{msg} {bytes}"
            };
            self.bar
                .set_style(ProgressStyle::with_template(template).expect("a valid template"));
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar
            .set_length(if total > 0 { total } else { u64::MAX });
    }

    fn advance(&self, steps: u64, total: u64) {
        self.show(total);
        self.bar.inc(steps);
    }
}

impl Progress for Bar {
    fn report(&self, done: u64, total: u64) -> ControlFlow<()> {
        self.show(total);
        self.bar.set_position(done);
        ControlFlow::Continue(())
    }

    fn note(&self, note: Note) {
        self.console.notes(&[note]);
    }
}

/// One file's part of a bar that stands for several, which may be written at the same time.
pub struct Share {
    bar: Arc<Bar>,
    /// How many files there are.
    count: usize,
    /// How many steps it has added to the bar.
    steps: AtomicU64,
    /// Kept back, so that they can be told in the order of the files.
    notes: Mutex<Vec<Note>>,
}

impl Share {
    pub fn new(bar: Arc<Bar>, count: usize) -> Self {
        Self {
            bar,
            count,
            steps: AtomicU64::default(),
            notes: Mutex::default(),
        }
    }

    pub fn notes(&self) -> MutexGuard<'_, Vec<Note>> {
        self.notes.lock().expect("never held during work")
    }
}

impl Progress for Share {
    fn report(&self, done: u64, total: u64) -> ControlFlow<()> {
        const STEPS: u64 = 1000;
        let steps = STEPS * done / total.max(1);
        let before = self.steps.fetch_max(steps, Relaxed);
        let total = STEPS * self.count as u64;
        self.bar.advance(steps.saturating_sub(before), total);
        ControlFlow::Continue(())
    }

    fn note(&self, note: Note) {
        self.notes().push(note);
    }
}
