//! Imports run one way, as the table in docs/architecture.md says.

use crate::support::ROOT;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use syn::visit::Visit;

/// The path of a module or an item, from the root of the crate.
type Name = Vec<String>;

/// What one file of `src/` declares and uses. Its tests are left out.
#[derive(Default)]
struct Module {
    children: BTreeSet<String>,
    /// Each name that it passes on with `pub use`, and the path that it gives for it.
    exports: BTreeMap<String, Name>,
    /// Each path in its other `use` items and in its code, as it is written.
    paths: Vec<Name>,
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            self.children.insert(module.ident.to_string());
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        for path in paths_of(&item.tree) {
            match item.vis {
                syn::Visibility::Inherited => self.paths.push(path),
                // A macro passes itself on.
                _ if path.len() == 1 => {}
                _ => drop(self.exports.insert(path[path.len() - 1].clone(), path)),
            }
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(
                path.segments
                    .iter()
                    .map(|segment| segment.ident.to_string())
                    .collect(),
            );
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn paths_of(tree: &syn::UseTree) -> Vec<Name> {
    match tree {
        syn::UseTree::Path(path) => paths_of(&path.tree)
            .into_iter()
            .map(|rest| [vec![path.ident.to_string()], rest].concat())
            .collect(),
        syn::UseTree::Group(group) => group.items.iter().flat_map(paths_of).collect(),
        syn::UseTree::Name(syn::UseName { ident })
        | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
            vec![vec![ident.to_string()]]
        }
        syn::UseTree::Glob(_) => vec![vec!["*".into()]],
    }
}

struct Crate(BTreeMap<Name, Module>);

impl Crate {
    fn read(source: &dyn Fn(&Name) -> String) -> Self {
        let mut modules = BTreeMap::new();
        let mut unread = vec![Name::new()];
        while let Some(name) = unread.pop() {
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(&source(&name)).unwrap());
            unread.extend(
                module
                    .children
                    .iter()
                    .map(|child| [&name[..], std::slice::from_ref(child)].concat()),
            );
            modules.insert(name, module);
        }
        Self(modules)
    }

    fn ours() -> Self {
        Self::read(&|name| {
            let path: PathBuf = Path::new(ROOT).join("src").join(name.join("/"));
            let files = [
                path.with_extension("rs"),
                path.join("mod.rs"),
                path.join("lib.rs"),
            ];
            files
                .iter()
                .find_map(|file| fs::read_to_string(file).ok())
                .unwrap()
        })
    }

    /// The module that defines what a path in `from` names, through any `pub use`. `None` for another crate's.
    fn home_of(&self, from: &Name, path: &[String]) -> Option<Name> {
        let mut home = from.clone();
        for (position, segment) in path.iter().enumerate() {
            let module = &self.0[&home];
            match segment.as_str() {
                "crate" => home.clear(),
                "super" => drop(home.pop()),
                "self" => {}
                child if module.children.contains(child) => home.push(segment.clone()),
                name if let Some(export) = module.exports.get(name) => {
                    return self.home_of(&home, export);
                }
                _ => return (position > 0).then_some(home),
            }
        }
        Some(home)
    }

    /// The other files that each file uses.
    fn imports(&self) -> BTreeMap<&Name, BTreeSet<Name>> {
        let mut imports = BTreeMap::new();
        for (name, module) in &self.0 {
            let homes = module
                .paths
                .iter()
                .filter_map(|path| self.home_of(name, path));
            imports.insert(name, homes.filter(|home| home != name).collect());
        }
        imports
    }

    /// Each import that leads back, through any others, to the file that makes it.
    fn imports_in_cycles(&self) -> Vec<String> {
        let imports = self.imports();
        let mut found = Vec::new();
        for (&file, used) in &imports {
            for first in used {
                let mut reached = BTreeSet::from([first]);
                let mut unvisited = vec![first];
                while let Some(next) = unvisited.pop() {
                    unvisited.extend(
                        imports[next]
                            .iter()
                            .filter(|&further| reached.insert(further)),
                    );
                }
                if reached.contains(file) {
                    found.push(format!("{} uses {}", file.join("::"), first.join("::")));
                }
            }
        }
        found
    }
}

#[test]
fn each_module_uses_only_those_that_the_table_allows() {
    let table = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let ours = Crate::ours();
    for (file, used) in ours.imports() {
        let Some(module) = file.first() else { continue };
        let row = table.lines().find(|line| {
            line.starts_with("| `")
                && line
                    .split('|')
                    .nth(1)
                    .unwrap()
                    .contains(&format!("`{module}"))
        });
        let allowed = row
            .unwrap_or_else(|| panic!("{module} is not in the table"))
            .rsplit('|')
            .nth(1)
            .unwrap();
        for other in used.iter().filter_map(|home| home.first()) {
            let is_shared = table.lines().any(|line| {
                line.contains("any module may use") && line.contains(&format!("`{other}"))
            });
            let is_allowed = other == module || allowed.split(',').any(|name| name.trim() == other);
            assert!(is_shared || is_allowed, "{} uses {other}", file.join("::"));
        }
    }
}

/// In these folders, `mod.rs` defines types that its files use, and calls those files too. The list may only shrink.
const SHARED_TYPES: [&str; 10] = [
    "backend::png",
    "backend::raster",
    "backend::svg",
    "cli",
    "data::bins",
    "data::plan",
    "figure::heatmap",
    "geometry::count",
    "layout",
    "plot::curves",
];

fn is_within(import: &str, folder: &str) -> bool {
    import.split(" uses ").all(|file| file.starts_with(folder))
}

#[test]
fn no_files_import_each_other() {
    let cycles = Crate::ours().imports_in_cycles();
    let new: Vec<_> = cycles
        .iter()
        .filter(|import| !SHARED_TYPES.iter().any(|folder| is_within(import, folder)))
        .collect();
    assert!(new.is_empty(), "{new:#?}");
    for folder in SHARED_TYPES {
        assert!(
            cycles.iter().any(|import| is_within(import, folder)),
            "{folder} has no cycle; take it off the list"
        );
    }
}

#[test]
fn a_cycle_is_seen_through_groups_and_mod_rs() {
    let made_up = Crate::read(&|name| {
        match name.join("::").as_str() {
            "" => "mod a; pub use a::Top;",
            "a" => "mod b; mod c; pub use c::Leaf; pub struct Top(b::Inner);",
            "a::b" => "use crate::{Top, a::{Leaf}};",
            _ => "pub struct Leaf;",
        }
        .into()
    });
    assert_eq!(made_up.imports_in_cycles(), ["a uses a::b", "a::b uses a"]);
}
