//! The Korean for each English template, from `korean.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

/// The file has an English line, its Korean line and a blank line for each entry.
pub static TEMPLATES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let mut lines = include_str!("korean.txt")
        .lines()
        .filter(|line| !line.is_empty());
    let mut templates = HashMap::new();
    while let (Some(english), Some(korean)) = (lines.next(), lines.next()) {
        templates.insert(english, korean);
    }
    templates
});
