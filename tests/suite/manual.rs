//! The commands that the docs show work, and the gallery is what its commands draw.

use crate::support::{Folder, ROOT, decoded, difference, files_in, run, sample_data};
use curvefig::{Animation, Part};
use std::{collections::BTreeSet, fs, path::Path};

fn read(page: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(page)).unwrap()
}

/// Runs a page's commands in a folder with the sample data. What they print is checked where the page shows it:
/// after `# prints`, or on the lines under a `$`.
fn run_commands(page: &str) -> (Folder, usize) {
    let (folder, text) = (Folder::with_samples(), read(page));
    let lines: Vec<&str> = text.lines().collect();
    let commands = lines.iter().enumerate().filter_map(|(number, line)| {
        if let Some(command) = line.strip_prefix("$ curvefig ") {
            let shown = lines[number + 1..]
                .iter()
                .take_while(|line| !line.starts_with(['$', '`']));
            return Some((command, Some(shown.copied().collect::<Vec<_>>().join("\n"))));
        }
        let command = line
            .strip_prefix("curvefig ")
            .or_else(|| line.strip_prefix("| `curvefig ")?.split('`').next())?;
        Some((
            command,
            command
                .split_once("# prints ")
                .map(|(_, answer)| answer.into()),
        ))
    });
    // Not a synopsis, a line of Cargo.toml, or a server, which never ends.
    let is_call = |command: &str| {
        !command.contains('[')
            && !command.starts_with('=')
            && !command.contains("SHELL")
            && !command.starts_with("view")
            && !command.starts_with("post")
    };
    let commands: Vec<_> = commands.filter(|(command, _)| is_call(command)).collect();
    for (command, shown) in &commands {
        let printed = folder.run(command, "").text();
        assert!(
            shown.as_ref().is_none_or(|shown| *shown == printed),
            "{page}: {command} prints {printed}"
        );
    }
    (folder, commands.len())
}

fn pages() -> Vec<String> {
    files_in(&Path::new(ROOT).join("docs"))
        .into_iter()
        .filter(|name| name.ends_with(".md"))
        .map(|name| format!("docs/{name}"))
        .chain(["README.md".into(), "README.ko.md".into()])
        .collect()
}

#[test]
fn the_commands_in_the_docs_work() {
    let mut total = 0;
    for page in pages() {
        let ((folder, count), text) = (run_commands(&page), read(&page));
        total += count;
        for name in text
            .split("](../output/")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
        {
            assert!(
                is_in_gallery(name, &folder.read(name)),
                "{page} shows {name}, but its command draws another"
            );
        }
    }
    assert!(total > 30);
}

#[test]
fn links_lead_somewhere() {
    for page in pages().into_iter().chain(["output/README.md".into()]) {
        // Not those in blocks of code.
        let text: String = read(&page).split("```").step_by(2).collect();
        for target in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|target| !target.contains("://"))
        {
            assert!(
                Path::new(ROOT).join(&page).with_file_name(target).exists(),
                "{page} links to {target}"
            );
        }
    }
}

/// The whole words of a text that are long options.
pub fn flags_in(text: &str) -> BTreeSet<&str> {
    let words =
        text.split(|character: char| !character.is_ascii_alphanumeric() && character != '-');
    words
        .filter(|word| {
            word.starts_with("--") && word.ends_with(char::is_alphabetic) && *word != "--help"
        })
        .collect()
}

pub const FIGURE_COMMANDS: [&str; 5] = ["dragon", "squares", "zorder", "points", "heatmap"];

#[test]
fn the_manual_has_every_flag_and_no_other() {
    let help = FIGURE_COMMANDS
        .map(|command| run(&format!("{command} --help"), "").text())
        .join(" ")
        + &run("view --help", "").text()
        + &run("post --help", "").text();
    let manual = read("docs/commands.md");
    assert_eq!(
        flags_in(&manual)
            .symmetric_difference(&flags_in(&help))
            .collect::<Vec<_>>(),
        [&""; 0]
    );
}

#[test]
fn help_offers_just_what_works() {
    let folder = Folder::with_samples();
    for (command, call) in
        FIGURE_COMMANDS
            .into_iter()
            .zip(["3", "input.txt", "3", "shops.csv", "load.csv"])
    {
        let help = run(&format!("{command} --help"), "")
            .text()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        for (flag, all) in [
            (
                "--show",
                Part::ALL.iter().map(Part::to_string).collect::<Vec<_>>(),
            ),
            (
                "--animate",
                Animation::ALL.iter().map(Animation::to_string).collect(),
            ),
        ] {
            let listed = help
                .split(&format!("{flag} <"))
                .nth(1)
                .and_then(|rest| rest.split("possible values: ").nth(1)?.split(']').next());
            let offered: Vec<&str> = listed.unwrap_or("").split(", ").collect();
            for value in all {
                let needs = match (command, flag, value.as_str()) {
                    (_, "--animate", _) => "--frames 2",
                    ("dragon", _, "numbers") => "--squares",
                    _ => "",
                };
                let call = if command == "dragon" && value == "loop" {
                    "62"
                } else {
                    call
                };
                let works = folder
                    .run(
                        &format!("{command} {call} {flag} {value} {needs} --size 99"),
                        "",
                    )
                    .status
                    == 0;
                assert_eq!(
                    works,
                    offered.contains(&value.as_str()),
                    "{command} {flag} {value}"
                );
            }
        }
    }
    let script = run("completions fish", "").text();
    assert!(
        script
            .split("-l bytes")
            .nth(1)
            .unwrap()
            .split("\ncomplete")
            .next()
            .unwrap()
            .contains("entropy")
    );
    assert!(
        !script.split("subcommand squares").skip(1).any(|rule| rule
            .split("\ncomplete")
            .next()
            .unwrap()
            .contains("unfold"))
    );
    assert!(!run("man", "").text().contains("(1)"));
}

#[test]
fn the_gallery_is_current() {
    let (gallery, (drawn, _)) = (
        Path::new(ROOT).join("output"),
        run_commands("output/README.md"),
    );
    let inputs = sample_data::files().map(|(name, _)| name);
    let figures: Vec<String> = drawn
        .files()
        .into_iter()
        .filter(|name| !inputs.contains(&name.as_str()))
        .collect();
    if std::env::var_os("UPDATE_GALLERY").is_some() {
        figures
            .iter()
            .for_each(|name| fs::write(gallery.join(name), drawn.read(name)).unwrap());
    }

    assert_eq!(
        files_in(&gallery)
            .into_iter()
            .filter(|name| name != "README.md")
            .collect::<Vec<_>>(),
        figures
    );
    assert!(
        figures
            .iter()
            .map(|name| drawn.read(name).len())
            .sum::<usize>()
            < 6_000_000
    );
    for name in figures {
        assert!(
            is_in_gallery(&name, &drawn.read(&name)),
            "{name} is stale; run UPDATE_GALLERY=1 cargo test gallery"
        );
    }
}

fn is_in_gallery(name: &str, fresh: &[u8]) -> bool {
    let kept = fs::read(Path::new(ROOT).join("output").join(name)).unwrap();
    // Other processors may round a few edge pixels differently.
    kept == fresh
        || (name.ends_with("png") && difference(&decoded(&kept), &decoded(fresh), 1) < 0.002)
}
