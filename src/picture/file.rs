//! Files that are written whole or not at all.

use crate::error::Result;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let buffered = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 18, file);
        write(&mut out)?;
        Result::Ok(out.flush()?)
    };
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return buffered(&File::options().write(true).open(path)?);
    }

    let target = behind_links(path)?;
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created by hand, since the builder's own files are private to their owner.
    let temporary = tempfile::Builder::new().prefix(".curvefig-").make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        // A file that may not be written may not be replaced either.
        File::options().write(true).open(&target)?;
        temporary.as_file().set_permissions(old.permissions())?;
    }
    buffered(temporary.as_file())?;
    Ok(temporary.persist(target).map(drop).map_err(|failure| failure.error)?)
}

/// Where a path leads, even if nothing is there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..40 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.set_file_name(target);
    }
    Err(io::Error::other("its symbolic links run in a circle"))
}
