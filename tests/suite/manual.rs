//! The commands that the docs show work, and the gallery is what its commands draw.

use crate::support::{Folder, ROOT, decoded, difference, files_in};
use std::{fs, path::Path};

#[expect(dead_code, reason = "its `main` is the example's")]
#[path = "../../examples/sample_data.rs"]
mod sample_data;

fn read(page: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(page)).unwrap()
}

/// Runs a page's commands in a folder with the sample data. `# prints …` after one is checked.
fn run_commands(page: &str) -> (Folder, usize) {
    let (folder, text) = (Folder::new(), read(page));
    sample_data::files().iter().for_each(|(name, content)| folder.write(name, content));
    let commands = text.lines().filter_map(|line| {
        line.strip_prefix("curvefig ").or_else(|| line.strip_prefix("| `curvefig ")?.split('`').next())
    });
    // Not a synopsis, and not a line of Cargo.toml.
    let commands: Vec<&str> =
        commands.filter(|command| !command.contains(['[', '=']) && !command.contains("SHELL")).collect();
    for command in &commands {
        let printed = folder.run(command, "").text();
        if let Some((_, answer)) = command.split_once("# prints ") {
            assert_eq!(printed.replace('\n', ", "), answer, "{page}: {command}");
        }
    }
    (folder, commands.len())
}

fn pages() -> Vec<String> {
    files_in(&Path::new(ROOT).join("docs"))
        .into_iter()
        .map(|name| format!("docs/{name}"))
        .chain(["README.md".into()])
        .collect()
}

#[test]
fn the_commands_in_the_docs_work() {
    assert!(pages().iter().map(|page| run_commands(page).1).sum::<usize>() > 30);
}

#[test]
fn links_lead_somewhere() {
    for page in pages().into_iter().chain(["output/README.md".into()]) {
        let text = read(&page);
        for target in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|target| !target.contains("://"))
        {
            assert!(Path::new(ROOT).join(&page).with_file_name(target).exists(), "{page} links to {target}");
        }
    }
}

#[test]
fn every_flag_is_documented() {
    let manual = read("docs/commands.md");
    for command in ["dragon", "squares", "zorder", "heatmap"] {
        let help = crate::support::run(&format!("{command} --help"), "").text();
        let flags = help
            .split([' ', '\n'])
            .filter(|word| word.starts_with("--") && *word != "--help")
            .map(|flag| flag.trim_end_matches([',', ':']));
        flags.for_each(|flag| assert!(manual.contains(flag), "{flag}"));
    }
}

#[test]
fn the_gallery_is_current() {
    let (gallery, (drawn, _)) = (Path::new(ROOT).join("output"), run_commands("output/README.md"));
    let inputs = sample_data::files().map(|(name, _)| name);
    let figures: Vec<String> = drawn.files().into_iter().filter(|name| !inputs.contains(&name.as_str())).collect();
    if std::env::var_os("UPDATE_GALLERY").is_some() {
        figures.iter().for_each(|name| fs::write(gallery.join(name), drawn.read(name)).unwrap());
    }

    assert_eq!(files_in(&gallery).into_iter().filter(|name| name != "README.md").collect::<Vec<_>>(), figures);
    assert!(figures.iter().map(|name| drawn.read(name).len()).sum::<usize>() < 6_000_000);
    for name in figures {
        let (kept, fresh) = (fs::read(gallery.join(&name)).unwrap(), drawn.read(&name));
        // Other processors may round a few edge pixels differently.
        let looks_alike = || name.ends_with("png") && difference(&decoded(&kept), &decoded(&fresh), 1) < 0.002;
        assert!(kept == fresh || looks_alike(), "{name} is stale; run UPDATE_GALLERY=1 cargo test gallery");
    }
}
