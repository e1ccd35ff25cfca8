//! The `curvefig` program: the terminal, the viewer's server and posts, which are three hosts of the commands.

mod console;
mod manual;
mod output;
mod post;
mod signals;
mod terminal;
#[cfg(feature = "viewer")]
mod view;
#[cfg(windows)]
mod wildcards;

pub use output::check_is_no_input;

use crate::command::{
    Context, Evaluation, FigureCommand, Line, Request, language_of, lines, refusal,
};
use crate::diagnostic::message;
use crate::{Error, ErrorKind, Lang, Note, Result};
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};
use console::Console;
use output::Outputs;
use std::collections::HashSet;
use std::ffi::OsString;
use terminal::Terminal;

const EXAMPLES: &str = "\
Examples:
  curvefig dragon 12                            writes dragon-12.png
  curvefig dragon 62 --size 4096 -o dragon.png  high generations take no longer
  curvefig squares input.txt -o squares.svg     answers and shows Baekjoon 15685
  curvefig zorder 3 2 3 --steps -o steps.png    answers and explains Baekjoon 1074
  curvefig points table.csv --query 2,5,4,9     shows which chunks a query reads
  curvefig heatmap data.csv                     lays a column along the Z curve";

/// Draws dragon curves, Z-order traversals, sorted tables and heatmaps as PNG, SVG, GIF or APNG.
#[derive(Parser)]
#[command(name = "curvefig", bin_name = "curvefig", version, after_help = EXAMPLES, max_term_width = 100, args_override_self = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Figure(FigureCommand),
    /// Explore a figure in the browser, and copy the command that draws it
    #[cfg(feature = "viewer")]
    View(view::Options),
    /// Draw the figures of Markdown posts
    Post(post::Options),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

/// Runs the program on its arguments, the first of which is its name, and gives its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    #[cfg(windows)]
    let arguments = wildcards::expanded(arguments, Cli::command);
    let words: Vec<String> = arguments
        .iter()
        .skip(1)
        .map(|word| word.to_string_lossy().into())
        .collect();
    let console = Console {
        quiet: false,
        lang: language_of(&words).unwrap_or_default(),
    };
    let outcome = match Cli::try_parse_from(&arguments).map(|cli| cli.command) {
        Ok(Command::Figure(command)) => {
            console.notes(&overridden(&words));
            carry_out(command)
        }
        #[cfg(feature = "viewer")]
        Ok(Command::View(options)) => options.serve(),
        Ok(Command::Post(options)) => options.run(),
        Ok(Command::Completions { shell }) => manual::print_completions(shell),
        Ok(Command::Man) => manual::print_page(),
        Err(help) if !help.use_stderr() => help.print().map_err(crate::command::unwritten),
        // clap's own words come with the usage, but only in English.
        Err(error) if console.lang == Lang::En => escaped(error).exit(),
        Err(error) => Err(refusal(&error)),
    };
    drop(signals::hold());
    let Some(error) = outcome.err().filter(|error| !output::is_pipe_closed(error)) else {
        return 0;
    };
    console.say(error.diagnostic());
    if error.kind() == ErrorKind::Argument {
        2
    } else {
        1
    }
}

/// The warnings about options that a later use replaces.
fn overridden(words: &[String]) -> Vec<Note> {
    let flags = words
        .iter()
        .filter(|word| word.starts_with("--"))
        .map(|word| word.split('=').next());
    let mut seen = HashSet::new();
    // Parsing the call a second time would slow every small figure down.
    if flags.into_iter().all(|flag| seen.insert(flag)) {
        return Vec::new();
    }
    Line::of(&words[0], &words[1..])
        .map(|line| line.overridden())
        .unwrap_or_default()
}

/// Checks every output, evaluates the command, writes its files and prints its answer.
fn carry_out(command: FigureCommand) -> Result<()> {
    let host = start(&command)?;
    let call = command.into_call(&host, false)?;
    let request = call.request(&host)?;
    let Request { options, draws, .. } = request;
    let outputs = Outputs::new(&request, host.console)?;
    let check = &|picture: &_| outputs.check(picture);
    let last_count = &Default::default();
    let context = Context {
        style: request.style(&host)?,
        draws,
        host: &host,
        last_count,
        check,
    };

    let Evaluation {
        notes,
        picture,
        mut answer,
        ..
    } = call.evaluate(&context)?;
    host.console.notes(&notes);
    if let Some(picture) = picture {
        outputs.write(&picture)?;
        if !options.probe.is_empty() {
            answer = lines(options.probe.iter().map(move |pixel| pixel.probe(&picture)));
        }
    }
    if outputs.take_standard_output {
        Ok(())
    } else {
        output::print(answer)
    }
}

/// Starts the threads that a command asks for, and gives its host.
fn start(command: &FigureCommand) -> Result<Terminal> {
    let (name, options) = command.common();
    if let Some(threads) = options.threads() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        pool.build_global().map_err(|error| {
            Error::input(message!(
                "cannot start {threads} threads: {error}",
                threads,
                error
            ))
        })?;
    }
    let usage = move || {
        let mut cli = Cli::command();
        cli.build();
        cli.find_subcommand_mut(name)
            .map(|command| command.render_help().to_string())
            .unwrap_or_default()
    };
    Ok(Terminal {
        console: Console {
            quiet: options.quiet,
            lang: options.lang(),
        },
        usage: Box::new(usage),
        kept: Default::default(),
    })
}

/// clap quotes a wrong argument as it is, control characters included.
fn escaped(mut error: clap::Error) -> clap::Error {
    let quotes = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) => {
            Some((kind, console::escaped(text))).filter(|(_, shown)| shown != text)
        }
        _ => None,
    });
    for (kind, shown) in quotes.collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(shown));
        // Its tip repeats the argument.
        error.remove(ContextKind::Suggested);
    }
    error
}
