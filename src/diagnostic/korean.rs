//! The Korean for each English template, from `korean.txt`, and for each option's help, from `korean_help.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

pub static TEMPLATES: LazyLock<HashMap<&str, &str>> =
    LazyLock::new(|| entries(include_str!("korean.txt")));
pub static HELP: LazyLock<HashMap<&str, &str>> =
    LazyLock::new(|| entries(include_str!("korean_help.txt")));

/// A file has an English line, its Korean line and a blank line for each entry.
fn entries(file: &str) -> HashMap<&str, &str> {
    let mut lines = file.lines().filter(|line| !line.is_empty());
    let mut entries = HashMap::new();
    while let (Some(english), Some(korean)) = (lines.next(), lines.next()) {
        entries.insert(english, korean);
    }
    entries
}
