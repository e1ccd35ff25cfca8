//! The commands run on any host, and their definition can be walked.

use crate::answers::SAMPLE;
use crate::manual::{FIGURE_COMMANDS, flags_in};
use crate::support::run;
use curvefig::command::{Context, Evaluation, Host, Kind, Line, Stream, definitions};
use curvefig::{ErrorKind, Format, Progress, Result};
use std::sync::{Arc, Barrier};
use std::{io, ops::ControlFlow, path::Path};

/// It has no file, terminal or process.
#[derive(Default)]
struct Memory<'a> {
    /// Standard input has no name.
    inputs: &'a [(&'a str, &'a str)],
    cancels: bool,
    /// Passed as an input is opened.
    meeting: Option<&'a Barrier>,
}

struct Watcher(bool);

impl Progress for Watcher {
    fn report(&self, _: u64, _: u64) -> ControlFlow<()> {
        if self.0 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl Host for Memory<'_> {
    fn open(&self, name: Option<&Path>, _: bool) -> Result<Stream<'_>> {
        self.meeting.map(Barrier::wait);
        let found = self
            .inputs
            .iter()
            .find(|(own, _)| Path::new(own) == name.unwrap_or(Path::new("")));
        let (_, text) = found.ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        Ok(Stream::File(
            Box::new(io::Cursor::new(text)),
            text.len() as u64,
        ))
    }

    fn has(&self, name: &Path) -> bool {
        self.inputs.iter().any(|(own, _)| Path::new(own) == name)
    }

    fn watcher(&self, _: &'static str) -> Arc<dyn Progress> {
        Arc::new(Watcher(self.cancels))
    }
}

impl Memory<'_> {
    /// What a command prints, and its PNG.
    fn evaluate(&self, command: &str) -> Result<(String, Vec<u8>)> {
        let call = Line::parse(command)?.parsed()?.into_call(self, true)?;
        let (style, last_count) = (call.request(self)?.style(self)?, &Default::default());
        let context = Context {
            style,
            draws: true,
            host: self,
            last_count,
            check: &|_| Ok(()),
        };
        let Evaluation {
            picture, answer, ..
        } = call.evaluate(&context)?;
        let (mut printed, mut png) = (Vec::new(), Vec::new());
        answer(&mut printed)?;
        picture.unwrap().write(Format::Png, &mut png)?;
        Ok((String::from_utf8(printed).unwrap(), png))
    }
}

#[test]
fn each_command_runs_in_memory_and_draws_what_the_program_does() {
    for (command, input, answer) in [
        ("dragon 3 --squares", "", "3\n"),
        ("squares", SAMPLE, "11\n"),
        ("zorder --steps", "3 2 3", "13\n"),
        (
            "heatmap --top 1",
            "5\n9\n2\n",
            "row,col,first,last,value\n0,1,1,1,9\n",
        ),
    ] {
        let (printed, png) = Memory {
            inputs: &[("", input)],
            ..Memory::default()
        }
        .evaluate(command)
        .unwrap();
        assert_eq!(printed, answer);
        assert!(
            png == run(&format!("{command} -o -"), input).bytes(),
            "{command}"
        );
    }
}

#[test]
fn a_command_has_only_what_its_host_gives_it() {
    let host = Memory {
        inputs: &[("a.bin", "ab")],
        ..Memory::default()
    };
    assert!(
        host.evaluate("heatmap a.bin --bytes --json")
            .unwrap()
            .0
            .starts_with("{\"count\":2,")
    );
    let error = host.evaluate("heatmap Cargo.toml").unwrap_err();
    assert!(
        error.kind() == ErrorKind::Io(io::ErrorKind::NotFound)
            && error.to_string().starts_with("Cargo.toml: ")
    );
    let host = Memory {
        cancels: true,
        ..host
    };
    for command in ["heatmap a.bin --bytes", "dragon 62 --squares"] {
        assert!(
            host.evaluate(command)
                .unwrap_err()
                .to_string()
                .ends_with("cancelled"),
            "{command}"
        );
    }
}

#[test]
fn two_hosts_at_once_each_read_their_own_inputs() {
    let meeting = Barrier::new(2);
    let count = |curves| {
        let host = Memory {
            inputs: &[("input.txt", curves)],
            meeting: Some(&meeting),
            cancels: false,
        };
        host.evaluate("squares input.txt").unwrap().0
    };
    let counts = std::thread::scope(|scope| {
        [SAMPLE, "5 5 0 3"]
            .map(|curves| scope.spawn(move || count(curves)))
            .map(|thread| thread.join().unwrap())
    });
    assert_eq!(counts, ["11\n", "3\n"]);
}

#[test]
fn the_definition_tells_each_options_name_kind_choices_and_help() {
    for command in FIGURE_COMMANDS {
        let (all, help) = (
            definitions(command, curvefig::Wording::default()).unwrap(),
            run(&format!("{command} --help"), "").text(),
        );
        let options = all.iter().filter(|option| option.kind != Kind::Positional);
        let flags: String = options
            .map(|option| format!("--{} ", option.name))
            .collect();
        let declared: Vec<&str> = help
            .lines()
            .filter_map(|line| line.get(6..)?.split([' ', '[']).next())
            .collect();
        assert_eq!(flags_in(&flags), flags_in(&declared.join(" ")));
        assert!(all.iter().all(|option| !option.help.is_empty()));
    }
    for (command, name, kind, choices, help) in [
        ("dragon", "generation", Kind::Positional, "", "One curve"),
        ("dragon", "twin", Kind::Flag, "", "twindragon"),
        ("dragon", "curve", Kind::Repeated(1), "", "repeatable"),
        ("squares", "animate", Kind::Single, "grow", "GIF"),
        (
            "zorder",
            "layout",
            Kind::Single,
            "z hilbert rows",
            "order of the visit",
        ),
        ("heatmap", "arrow", Kind::Repeated(2), "", "two places"),
        (
            "heatmap",
            "theme",
            Kind::Single,
            "light dark auto",
            "follows its reader",
        ),
    ] {
        let option = definitions(command, curvefig::Wording::default())
            .unwrap()
            .into_iter()
            .find(|option| option.name == name)
            .unwrap();
        assert!(
            option.kind == kind
                && option.choices.join(" ") == choices
                && option.help.contains(help),
            "{option:?}"
        );
    }
}

#[test]
fn a_line_is_written_as_it_was_meant() {
    for (typed, written) in [
        (
            "$ curvefig dragon --view=-1,-1,1,1 3 -q",
            "dragon --view -1,-1,1,1 3 --quiet",
        ),
        (
            "dragon 3 --theme dark --title=-x --theme light --show a,b",
            "dragon 3 --theme dark --title=-x --theme light --show a,b",
        ),
        (
            "zorder --arrow 0 '1=a b' 3 --mark 2 --title ''",
            "zorder --arrow 0 '1=a b' 3 --mark 2 --title ''",
        ),
        (
            "heatmap a.bin --bytes --min -5",
            "heatmap a.bin --bytes --min -5",
        ),
        (
            "heatmap a.csv --top 1 -- -b.csv",
            "heatmap --top 1 -- a.csv -b.csv",
        ),
    ] {
        assert_eq!(
            Line::parse(typed).unwrap().to_string(),
            format!("curvefig {written}")
        );
    }
    assert!(
        Line::parse("zorder 3 --arrow 0,0")
            .err()
            .unwrap()
            .to_string()
            .contains("--arrow")
    );
}
