//! The server as a host: it reads only what was named at launch, and the page watches its work.

use crate::cli::terminal::{Terminal, key};
use crate::command::session::not_attached;
use crate::command::{Host, Stream};
use crate::diagnostic::message;
use crate::{Error, Progress, Result};
use serde::Serialize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

/// What was named at launch.
pub struct Inputs {
    pub terminal: Terminal,
    pub named: Mutex<Vec<Option<PathBuf>>>,
}

/// The work on one request or, with no state for the page to watch, the launch.
pub struct Job {
    pub inputs: Arc<Inputs>,
    pub state: Option<Arc<State>>,
}

#[derive(Default)]
pub struct State {
    pub is_cancelled: AtomicBool,
    pub stage: Mutex<Option<Stage>>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Stage {
    doing: &'static str,
    done: u64,
    total: Option<u64>,
}

impl Job {
    fn may_read(&self, name: Option<&Path>) -> bool {
        self.state.is_none()
            || self
                .inputs
                .named
                .lock()
                .is_ok_and(|named| named.contains(&key(name)))
    }
}

impl Host for Job {
    fn open(&self, name: Option<&Path>, _: bool) -> Result<Stream<'_>> {
        if name.is_none() && !self.may_read(name) {
            return Err(not_attached(name));
        } else if !self.may_read(name) {
            return Err(Error::input(message!(
                "the viewer reads only what was named when it started; paste this input into the Input box, or open its file in the page"
            )));
        }
        self.inputs
            .named
            .lock()
            .expect("never held during work")
            .extend(self.state.is_none().then(|| key(name)));
        self.inputs.terminal.open(name, true)
    }

    fn has(&self, name: &Path) -> bool {
        self.may_read(Some(name)) && name.exists()
    }

    fn watcher(&self, doing: &'static str) -> Arc<dyn Progress> {
        self.state.clone().map_or_else(
            || self.inputs.terminal.watcher(doing),
            |state| Arc::new(Watcher(state, doing)),
        )
    }
}

struct Watcher(Arc<State>, &'static str);

impl Progress for Watcher {
    fn report(&self, done: u64, total: u64) -> ControlFlow<()> {
        let Self(state, doing) = self;
        *state.stage.lock().expect("never held during work") = Some(Stage {
            doing,
            done,
            total: (total > 0).then_some(total),
        });
        if state.is_cancelled.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
