//! Files that are written whole or not at all.

use crate::diagnostic::message;
use crate::error::{Result, io_error};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

const BUFFER: usize = 1 << 18;

/// A file that takes the place of its path only when it is committed. Dropping it leaves the old file as it was.
///
/// Create several before committing any, to replace all or none. The new file gets the old one's permissions and, where
/// the system allows, its owner. A symbolic link is followed. A pipe, a device or an open descriptor such as
/// `/dev/stdout` is written directly.
#[derive(Debug)]
pub struct PendingFile {
    out: BufWriter<File>,
    /// The temporary file, and the path that it will take.
    replacement: Option<(TempPath, PathBuf)>,
}

impl PendingFile {
    /// Fails if the path cannot be written. For a named pipe, it waits for a reader.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let (file, replacement) = match Destination::of(path.as_ref())? {
            Destination::Descriptor(path) => (open_descriptor(&path)?, None),
            Destination::Device(path) => (File::options().write(true).open(path)?, None),
            Destination::File(path) => {
                let (file, temporary) = stand_in(&path)?;
                (file, Some((temporary, path)))
            }
        };
        Ok(Self {
            out: BufWriter::with_capacity(BUFFER, file),
            replacement,
        })
    }

    /// The file to remove if the process must end without dropping this, as on a signal.
    pub fn temporary_path(&self) -> Option<&Path> {
        self.replacement
            .as_ref()
            .map(|(temporary, _)| temporary.as_ref())
    }

    /// Puts the file in its place.
    pub fn commit(self) -> Result<()> {
        self.close()?()
    }

    /// Gives what commits it. Any number of files can wait that way, since none is open.
    #[doc(hidden)]
    pub fn close(mut self) -> Result<impl FnOnce() -> Result<()> + use<>> {
        self.out.flush()?;
        let replacement = self.replacement;
        Ok(move || {
            replacement.map_or(Ok(()), |(temporary, path)| {
                Ok(temporary.persist(path).map_err(|failure| failure.error)?)
            })
        })
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Where a path leads, behind any symbolic links.
enum Destination {
    /// A regular file, or nothing yet.
    File(PathBuf),
    /// A device, a named pipe, or anything else that exists and is no regular file.
    Device(PathBuf),
    Descriptor(PathBuf),
}

impl Destination {
    fn of(path: &Path) -> io::Result<Self> {
        const MAX_LINKS: usize = 40;
        let descriptors = fs::canonicalize("/dev/fd").ok();
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            if descriptors.is_some() && fs::canonicalize(folder_of(&path)).ok() == descriptors {
                return Ok(Self::Descriptor(path));
            }
            match fs::read_link(&path) {
                Ok(target) => path.set_file_name(target),
                Err(_) if path.exists() && !path.is_file() => return Ok(Self::Device(path)),
                Err(_) => return Ok(Self::File(path)),
            }
        }
        Err(io_error(
            io::ErrorKind::Other,
            message!("its symbolic links run in a circle"),
        ))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Carries on where the shell left off. Opening the file anew would start at its beginning.
fn open_descriptor(path: &Path) -> io::Result<File> {
    #[cfg(unix)]
    if path.ends_with("1") {
        return Ok(std::os::fd::AsFd::as_fd(&io::stdout())
            .try_clone_to_owned()?
            .into());
    }
    File::options().append(true).open(path)
}

/// A temporary file beside `path`, with the rights of the file that is there.
fn stand_in(path: &Path) -> io::Result<(File, TempPath)> {
    // Created by hand, since the builder's own files are private to their owner.
    let temporary = tempfile::Builder::new()
        .prefix(".curvefig-")
        .make_in(folder_of(path), |path| File::create_new(path))?;
    let (file, temporary) = temporary.into_parts();
    // A file that may not be written may not be replaced either.
    let old = match File::options().write(true).open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok((file, temporary)),
        opened => opened?.metadata()?,
    };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away; others may still keep its group.
        let _ = fchown(&file, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(&file, None, Some(old.gid())));
    }
    file.set_permissions(old.permissions())?;
    Ok((file, temporary))
}
