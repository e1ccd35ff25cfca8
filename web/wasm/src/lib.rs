//! The static page's host. worker.js hands it each question as one blob, and takes the answer.
//!
//! WebAssembly's imports and exports need `unsafe`. So few of them need no binding generator.

use curvefig::command::{
    Host, Line, Stream,
    session::{self, Session},
};
use curvefig::{Progress, Result};
use std::sync::{Arc, LazyLock};
use std::{io, ops::ControlFlow, path::Path};

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Gives the number of bytes that it wrote, or -1.
    fn read(from: f64, into: *mut u8, len: usize) -> isize;
    safe fn report(doing: *const u8, len: usize, done: f64, total: f64);
    safe fn reply(is_error: bool, bytes: *const u8, len: usize);
}

static SESSION: LazyLock<Session> =
    LazyLock::new(|| Session::new(Line::parse("dragon 12").expect("a valid call")));

/// Answers the blob, which starts with the kind of its question.
#[unsafe(no_mangle)]
pub extern "C" fn answer(kind_len: usize) {
    let mut kind = vec![0; kind_len];
    // If the blob cannot be read, the session finds that out too, and says so.
    drop(from_blob(0, &mut kind));
    let answered = SESSION.answer(
        &String::from_utf8_lossy(&kind),
        &|from, into| from_blob(kind_len as u64 + from, into),
        &Worker,
    );
    let is_error = answered.is_err();
    let bytes = answered.unwrap_or_else(String::into_bytes);
    reply(is_error, bytes.as_ptr(), bytes.len());
}

fn from_blob(from: u64, into: &mut [u8]) -> io::Result<usize> {
    // SAFETY: the worker writes at most `len` bytes.
    let count = unsafe { read(from as f64, into.as_mut_ptr(), into.len()) };
    count.try_into().map_err(|_| {
        io::Error::other("a file was changed or moved since it was opened; open it again")
    })
}

/// It has no inputs but those that come with a question.
struct Worker;

impl Host for Worker {
    fn open(&self, name: Option<&Path>, _: bool) -> Result<Stream<'_>> {
        Err(session::not_attached(name))
    }

    fn has(&self, _: &Path) -> bool {
        false
    }

    fn watcher(&self, doing: &'static str) -> Arc<dyn Progress> {
        Arc::new(Watcher(doing))
    }
}

struct Watcher(&'static str);

impl Progress for Watcher {
    /// To cancel, the page ends the worker.
    fn report(&self, done: u64, total: u64) -> ControlFlow<()> {
        report(self.0.as_ptr(), self.0.len(), done as f64, total as f64);
        ControlFlow::Continue(())
    }
}
