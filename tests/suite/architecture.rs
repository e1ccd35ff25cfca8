//! Imports run one way, as the table in docs/architecture.md says.

use crate::support::{ROOT, files_in};
use std::path::{Path, PathBuf};
use std::{collections::BTreeMap, fs};

fn sources(path: &Path) -> String {
    if path.is_dir() {
        files_in(path).iter().map(|name| sources(&path.join(name))).collect()
    } else {
        fs::read_to_string(path).unwrap()
    }
}

/// What follows each `crate::`: a module, a name that the root exports, or nothing before a brace.
fn paths_from_the_root(code: &str) -> impl Iterator<Item = &str> {
    code.split("crate::")
        .skip(1)
        .map(|rest| rest.split(|next: char| !next.is_alphanumeric() && next != '_').next().unwrap())
}

#[test]
fn each_module_uses_only_those_that_the_table_allows() {
    let table = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let source = Path::new(ROOT).join("src");
    let (folders, files): (Vec<_>, Vec<_>) = files_in(&source).into_iter().partition(|name| source.join(name).is_dir());
    for module in &folders {
        let row = table.lines().find(|line| line.starts_with(&format!("| `{module}/`")));
        let allowed = row.unwrap_or_else(|| panic!("{module} is not in the table")).rsplit('|').nth(1).unwrap();
        let code = sources(&source.join(module));
        let escapes = fs::read_to_string(source.join(module).join("mod.rs")).unwrap().contains("super::");
        assert!(!escapes && !code.contains("super::super"), "{module} hides where its imports come from");
        for used in paths_from_the_root(&code) {
            let is_shared = files.contains(&format!("{used}.rs"));
            // A public name starts with a capital, or stands in braces.
            let is_public = allowed.contains("the public API") && !used.starts_with(char::is_lowercase);
            let is_allowed = is_public || used == module || allowed.split(',').any(|other| other.trim() == used);
            assert!(is_shared || is_allowed, "{module} uses crate::{used}");
        }
    }
}

/// Each file of a folder with the files beside it that it imports, and the same for the folders in it.
fn imports(folder: &Path, all: &mut BTreeMap<PathBuf, Vec<PathBuf>>) {
    let is_root = folder.ends_with("src");
    for path in files_in(folder).iter().map(|name| folder.join(name)) {
        if path.is_dir() {
            imports(&path, all);
        } else if !path.ends_with("mod.rs") && path.extension().is_some_and(|extension| extension == "rs") {
            let code = sources(&path);
            let lines = code.split(if is_root { "crate::" } else { "super::" }).skip(1);
            let names = lines.flat_map(|rest| match rest.strip_prefix('{') {
                Some(list) => list.split('}').next().unwrap().split(',').collect(),
                None => vec![rest],
            });
            let file =
                |name: &str| folder.join(name.trim().split([':', ';', ' ']).next().unwrap()).with_extension("rs");
            all.insert(path, names.map(file).collect());
        }
    }
}

#[test]
fn no_files_import_each_other() {
    let mut left = BTreeMap::new();
    imports(&Path::new(ROOT).join("src"), &mut left);
    // Files that import none of those left are taken away, until only circles and what leads to them remain.
    while let Some(file) =
        left.keys().find(|&file| left[file].iter().all(|used| used == file || !left.contains_key(used)))
    {
        left.remove(&file.clone());
    }
    assert!(left.is_empty(), "{:#?}", left.keys());
}
