//! Work on other threads, while Python's own runs and hears Ctrl-C.

use crate::wording;
use curvefig::{Error, ErrorKind, Format, Lang, Note, Picture, Progress, Result};
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::io::ErrorKind::{InvalidData, InvalidInput, Other, UnexpectedEof};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{io, ops::ControlFlow, time::Duration};

pyo3::create_exception!(
    _core,
    Refusal,
    PyException,
    "An error in the program's own words."
);

/// Between looks for a signal, and for cancelled work to remove its temporary file.
const GLANCE: Duration = Duration::from_millis(50);
const GRACE: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub struct Job {
    is_cancelled: AtomicBool,
    warnings: Mutex<Vec<Note>>,
}

impl Job {
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    pub fn write(
        self: &Arc<Self>,
        picture: Picture,
        format: Format,
        out: impl io::Write,
    ) -> Result<()> {
        picture
            .check(format)?
            .into_iter()
            .for_each(|note| self.note(note));
        picture.with_progress(self.clone()).write(format, out)
    }
}

impl Progress for Job {
    fn report(&self, _: u64, _: u64) -> ControlFlow<()> {
        if self.is_cancelled() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn note(&self, note: Note) {
        self.warnings
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(note.is_warning().then_some(note));
    }
}

pub fn raised(error: &Error, lang: Lang) -> PyErr {
    let text = wording::text(error.diagnostic(), lang);
    match error.kind() {
        // Damaged data, such as a gzip that is cut short, is no failure of the system.
        ErrorKind::Io(Other | InvalidData | InvalidInput | UnexpectedEof) => Refusal::new_err(text),
        ErrorKind::Io(kind) => io::Error::new(kind, text).into(),
        _ => Refusal::new_err(text),
    }
}

/// What a call's own options say about how its work is run.
#[derive(Clone, Copy)]
pub struct Manner {
    pub threads: Option<usize>,
    pub lang: Lang,
}

/// Gives the result, and the warnings that came meanwhile.
pub fn run<T: Send + 'static>(
    py: Python,
    Manner { threads, lang }: Manner,
    work: impl FnOnce(Arc<Job>) -> Result<T> + Send + 'static,
) -> PyResult<(T, Vec<String>)> {
    let job = Arc::new(Job::default());
    let (sender, mut receiver) = mpsc::channel();
    let own = job.clone();
    let pool = pool(threads)?;
    pool.spawn(move || drop(sender.send(catch_unwind(AssertUnwindSafe(|| work(own))))));
    let mut wait = |time| {
        let receiver = &mut receiver;
        py.detach(move || receiver.recv_timeout(time).ok())
    };
    loop {
        if let Some(outcome) = wait(GLANCE) {
            let outcome = outcome
                .map_err(|_| PyRuntimeError::new_err("curvefig failed, which is a bug in it"))?;
            let warnings = job.warnings.lock().unwrap_or_else(PoisonError::into_inner);
            let warnings = warnings
                .iter()
                .map(|warning| wording::text(warning, lang))
                .collect();
            return Ok((outcome.map_err(|error| raised(&error, lang))?, warnings));
        }
        py.check_signals().inspect_err(|_| {
            job.is_cancelled.store(true, Relaxed);
            wait(GRACE);
        })?;
    }
}

/// The pool of all cores is kept, and one of any other size ends with its work.
fn pool(threads: Option<usize>) -> PyResult<Arc<ThreadPool>> {
    /// A forked child has none of its parent's threads, so each process has a pool of its own.
    static POOLS: Mutex<Vec<(u32, Arc<ThreadPool>)>> = Mutex::new(Vec::new());
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    let process = std::process::id();
    if let Some((_, pool)) = pools
        .iter()
        .find(|(own, _)| threads.is_none() && *own == process)
    {
        return Ok(pool.clone());
    }
    let pool = Arc::new(
        ThreadPoolBuilder::new()
            .num_threads(threads.unwrap_or(0))
            .build()
            .map_err(io::Error::other)?,
    );
    if threads.is_none() {
        pools.push((process, pool.clone()));
    }
    Ok(pool)
}
