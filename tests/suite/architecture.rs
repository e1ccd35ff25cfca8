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

#[test]
fn each_room_uses_only_those_that_the_table_allows() {
    let table = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let source = Path::new(ROOT).join("src");
    let rooms: Vec<String> = files_in(&source).into_iter().filter(|name| source.join(name).is_dir()).collect();
    for room in &rooms {
        let row = table
            .lines()
            .find(|line| line.starts_with(&format!("| `{room}/`")))
            .unwrap_or_else(|| panic!("{room} is not in the table"));
        let (allowed, code) = (row.rsplit('|').nth(1).unwrap(), sources(&source.join(room)));
        assert!(
            !code.contains("crate::{") && !code.contains("super::super"),
            "{room} hides where its imports come from"
        );
        for other in rooms.iter().filter(|other| *other != room && code.contains(&format!("crate::{other}::"))) {
            assert!(allowed.contains(other.as_str()), "{room} uses {other}");
        }
    }
}
