//! The `curvefig` program. It uses only the library's public API.

// Without the viewer, what only it reads is idle.
#![cfg_attr(not(feature = "viewer"), allow(dead_code))]

mod commands;
mod console;
mod evaluation;
mod failure;
mod figure_options;
mod input;
mod manual;
mod output;
mod probe;
mod signals;
#[cfg(feature = "viewer")]
mod view;

use clap::error::{ContextKind, ContextValue};
use clap::{Args, Parser, Subcommand};
use commands::{dragon, heatmap, squares, zorder};
use evaluation::{Call, carry_out};
use failure::{Failure, Outcome};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  curvefig dragon 12                            writes dragon-12.png
  curvefig dragon 62 --size 4096 -o dragon.png  high generations take no longer
  curvefig squares input.txt -o squares.svg     answers and shows Baekjoon 15685
  curvefig zorder 3 2 3 --steps -o steps.png    answers and explains Baekjoon 1074
  curvefig heatmap data.csv                     lays a column along the Z curve";

/// Draws dragon curves, Z-order traversals and heatmaps as PNG, SVG, GIF or APNG.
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
    /// Print a completion script for a shell
    Completions(Completions),
    /// Print the manual page
    Man,
}

#[derive(Subcommand)]
enum FigureCommand {
    /// Draw one or more dragon curves
    Dragon(Box<dragon::Options>),
    /// Count the squares of a Baekjoon 15685 input, and show them
    Squares(Box<squares::Options>),
    /// Find a cell's index (Baekjoon 1074), and draw the traversal
    Zorder(Box<zorder::Options>),
    /// Lay data along the Z curve
    Heatmap(Box<heatmap::Options>),
}

impl FigureCommand {
    fn into_call(self, must_draw: bool) -> Outcome<Box<dyn Call>> {
        Ok(match self {
            Self::Dragon(options) => options,
            Self::Squares(options) => options,
            Self::Zorder(options) => Box::new(options.completed(must_draw)?),
            Self::Heatmap(options) => options,
        })
    }
}

#[derive(Args)]
struct Completions {
    shell: clap_complete::Shell,
}

fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(help) if !help.use_stderr() => help.print().map_err(Failure::of_standard_output),
        Err(error) => escaped(error).exit(),
    };
    drop(signals::hold());
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Figure(command) => carry_out(&*command.into_call(false)?),
        #[cfg(feature = "viewer")]
        Command::View(options) => options.serve(),
        Command::Completions(Completions { shell }) => manual::print_completions(shell),
        Command::Man => manual::print_page(),
    }
}

/// clap quotes a wrong argument as it is, control characters included.
fn escaped(mut error: clap::Error) -> clap::Error {
    let quotes = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) => Some((kind, console::escaped(text))).filter(|(_, shown)| shown != text),
        _ => None,
    });
    for (kind, shown) in quotes.collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(shown));
        // Its tip repeats the argument.
        error.remove(ContextKind::Suggested);
    }
    error
}
