//! Which figure writes which file, so that none replaces another's picture or an input.

use crate::diagnostic::{Message, message};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

#[derive(Default)]
pub struct Claims {
    /// Maps each folded path to the path as it is written, and to what the file is.
    owners: HashMap<PathBuf, (PathBuf, Message)>,
    /// The files that each folder has already, by their folded paths.
    listings: HashMap<PathBuf, HashMap<PathBuf, PathBuf>>,
}

impl Claims {
    pub fn add(&mut self, path: &Path, owner: Message) {
        self.owners
            .entry(folded(path))
            .or_insert((path.into(), owner));
    }

    /// The file that a path would collide with on some system, and what that file is.
    pub fn collision(&mut self, path: &Path) -> Option<(PathBuf, Message)> {
        if let Some(owner) = self.owners.get(&folded(path)) {
            return Some(owner.clone());
        }
        let folder = path.parent()?;
        let listing = self
            .listings
            .entry(folder.into())
            .or_insert_with(|| list(folder));
        let twin = listing.get(&folded(path))?;
        (!path.exists()).then(|| (twin.clone(), message!("another file")))
    }

    /// The owner of a file that stands where a path needs a folder.
    pub fn file_above(&self, path: &Path) -> Option<Message> {
        let (_, owner) = folded(path)
            .ancestors()
            .skip(1)
            .find_map(|folder| self.owners.get(folder))?;
        Some(owner.clone())
    }
}

fn list(folder: &Path) -> HashMap<PathBuf, PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries
        .map(|entry| (folded(&entry.path()), entry.path()))
        .collect()
}

/// A path as Windows and macOS compare it: in lower case, and with its accents and Hangul composed.
fn folded(path: &Path) -> PathBuf {
    path.to_string_lossy()
        .to_lowercase()
        .nfc()
        .collect::<String>()
        .into()
}
