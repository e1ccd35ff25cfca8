//! The names of files, which may stand for several.

use crate::{Picture, Result, Theme};
use std::path::{Path, PathBuf};

/// Each file that a name stands for, with its picture: `{theme}` is for both themes, and `{panel}` for each panel.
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
