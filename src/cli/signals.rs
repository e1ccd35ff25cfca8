//! A signal ends the program at once, as it would any other, but first the temporary files are removed.

use crate::{PendingFile, Result};
use signal_hook::{consts::*, flag, low_level};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::{ffi::c_int, fs, thread, time::Duration};

#[cfg(unix)]
const FATAL: &[c_int] = &[
    SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU,
];
#[cfg(not(unix))]
const FATAL: &[c_int] = &[SIGINT, SIGTERM];
const PATIENCE: Duration = Duration::from_millis(20);

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static WATCHING: Once = Once::new();
/// Temporary files, and the folders that were made for them.
static TEMPORARIES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Starts to replace a regular file.
pub fn create(path: &Path) -> Result<PendingFile> {
    WATCHING.call_once(watch);
    let mut temporaries = hold();
    let file = PendingFile::create(path)?;
    temporaries.extend(file.temporary_path().map(Path::to_owned));
    Ok(file)
}

/// Makes a folder and those above it. A signal removes them again, unless a file has been put in place there.
pub fn create_folder(folder: &Path) -> Result<()> {
    WATCHING.call_once(watch);
    let mut temporaries = hold();
    let missing: Vec<&Path> = folder
        .ancestors()
        .take_while(|folder| !folder.exists())
        .collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)?;
        temporaries.push(folder.into());
    }
    Ok(())
}

/// Removes the temporary files, and then the new folders that are empty.
pub fn remove_temporaries() {
    remove(&hold());
}

fn remove(temporaries: &[PathBuf]) {
    // Files that were committed or dropped are gone already.
    for path in temporaries.iter().rev() {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
    }
}

/// Obeys a signal that has come. One that comes later waits until the result is dropped.
pub fn hold() -> MutexGuard<'static, Vec<PathBuf>> {
    let temporaries = TEMPORARIES.lock().unwrap_or_else(PoisonError::into_inner);
    let signal = RECEIVED.load(Ordering::SeqCst);
    if signal != 0 {
        remove(&temporaries);
        // Dying by the signal, and not with a status, is what stops a shell's loop.
        let _ = low_level::emulate_default_handler(signal as c_int);
    }
    temporaries
}

/// Without a handler the old files are still safe, so a failure here is no reason to stop.
fn watch() {
    let watcher = thread::Builder::new().spawn(|| {
        loop {
            thread::sleep(PATIENCE);
            drop(hold());
        }
    });
    let ignored = ignored();
    for &signal in FATAL
        .iter()
        .filter(|&&signal| watcher.is_ok() && ignored >> (signal - 1) & 1 == 0)
    {
        let _ = flag::register_usize(signal, RECEIVED.clone(), signal as usize);
    }
    // A file size limit becomes a failed write, like a full disk.
    #[cfg(unix)]
    let _ = flag::register(SIGXFSZ, Arc::default());
}

/// A bit for each signal that the caller chose to ignore. Only Linux tells; elsewhere SIGHUP is left to `nohup`.
fn ignored() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
        .unwrap_or(1)
}
