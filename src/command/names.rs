//! The names of files, which may stand for several.

use crate::{Format, Note, Picture, Result, Theme};
use std::path::{Path, PathBuf};

/// Each file that a name stands for, with its picture: `{theme}` is for both themes, `{panel}` for each panel, and
/// `{frame}` for each frame.
pub fn each_file(name: &Path, whole: &Picture) -> Result<Vec<(PathBuf, Picture)>> {
    let mut files = vec![(name.to_owned(), whole.clone())];
    if has(name, PANEL) {
        files = whole
            .panels()?
            .into_iter()
            .zip(1..)
            .map(|(panel, number)| (filled(name, PANEL, number), panel))
            .collect();
    }
    if has(name, FRAME) {
        let mut frames = Vec::new();
        for (name, picture) in files {
            let stills = picture.frames()?;
            let count = stills.len();
            for (still, number) in stills.zip(1..) {
                frames.push((filled(&name, FRAME, frame_number(number, count)), still));
            }
        }
        files = frames;
    }
    if has(name, THEME) {
        let themed = |theme| {
            files.iter().map(move |(name, picture)| {
                (
                    filled(name, THEME, theme),
                    picture.clone().with_theme(theme),
                )
            })
        };
        files = [Theme::Light, Theme::Dark]
            .into_iter()
            .flat_map(themed)
            .collect();
    }
    Ok(files)
}

/// Padded with zeros to the length of the last, so that the names sort.
pub fn frame_number(number: usize, count: usize) -> String {
    format!("{number:0digits$}", digits = count.to_string().len())
}

/// Fails unless the files of this name can take the picture. Gives what to know about them.
pub fn check_file(name: &Path, picture: &Picture, format: Format) -> Result<Vec<Note>> {
    if has(name, FRAME)
        && let Some(first) = picture.frames()?.next()
    {
        return first.check(format);
    }
    picture.check(format)
}

pub const FRAME: &str = "{frame}";
pub const PANEL: &str = "{panel}";
pub const THEME: &str = "{theme}";

pub fn has(name: &Path, placeholder: &str) -> bool {
    name.to_str().is_some_and(|name| name.contains(placeholder))
}

pub fn filled(name: &Path, placeholder: &str, value: impl ToString) -> PathBuf {
    name.to_str().map_or_else(
        || name.into(),
        |name| name.replace(placeholder, &value.to_string()).into(),
    )
}
