//! Imports run one way, as the table in docs/architecture.md says.

use crate::support::{ROOT, files_in};
use std::{fs, path::Path};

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
    // The program is a crate of its own, so the compiler holds it to the public API.
    for module in folders.iter().filter(|module| *module != "cli") {
        let row = table.lines().find(|line| line.starts_with(&format!("| `{module}/`")));
        let allowed = row.unwrap_or_else(|| panic!("{module} is not in the table")).rsplit('|').nth(1).unwrap();
        let code = sources(&source.join(module));
        let escapes = fs::read_to_string(source.join(module).join("mod.rs")).unwrap().contains("super::");
        assert!(!escapes && !code.contains("super::super"), "{module} hides where its imports come from");
        for used in paths_from_the_root(&code) {
            let is_shared = files.contains(&format!("{used}.rs"));
            let is_allowed = used == module || allowed.split(',').any(|other| other.trim() == used);
            assert!(is_shared || is_allowed, "{module} uses crate::{used}");
        }
    }
}
