//! The `curvefig` program. It uses only the library's public API.

mod commands;
mod console;
mod failure;
mod figure_options;
mod input;
mod output;

use clap::{Args, CommandFactory, Parser, Subcommand};
use commands::{dragon, heatmap, squares, zorder};
use failure::{Failure, Outcome};
use std::{io::Write, process::ExitCode};

const EXAMPLES: &str = "\
Examples:
  curvefig dragon 12                            writes dragon-12.png
  curvefig dragon 62 --size 4096 -o dragon.png  any generation, in the same time
  curvefig squares input.txt -o squares.svg     answers and shows Baekjoon 15685
  curvefig zorder 3 2 3 --steps -o steps.png    answers and explains Baekjoon 1074
  curvefig heatmap data.csv                     lays a column along the Z curve";

/// Draws dragon curves, Z-order traversals and heatmaps as PNG, SVG, GIF or APNG.
#[derive(Parser)]
#[command(name = "curvefig", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Draw one or more dragon curves
    Dragon(dragon::Options),
    /// Count the squares of a Baekjoon 15685 input, and show them
    Squares(squares::Options),
    /// Find a cell's index (Baekjoon 1074), and draw the traversal
    Zorder(zorder::Options),
    /// Lay data along the Z curve
    Heatmap(heatmap::Options),
    /// Print a completion script for a shell
    Completions(Completions),
    /// Print the manual page
    Man,
}

#[derive(Args)]
struct Completions {
    shell: clap_complete::Shell,
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Dragon(options) => options.run(),
        Command::Squares(options) => options.run(),
        Command::Zorder(options) => options.run(),
        Command::Heatmap(options) => options.run(),
        Command::Completions(Completions { shell }) => completions(shell),
        Command::Man => manual(),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    // Through memory, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "curvefig", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

/// One page, with a section for each command.
fn manual() -> Outcome {
    // The generator leaves out the text of options that `-h` hides, and would reflow the examples.
    let unhidden = |command: clap::Command| command.mut_args(|option| option.hide_short_help(false));
    let (mut cli, mut page) =
        (Cli::command().after_help(None).disable_help_subcommand(true).mut_subcommands(unhidden), Vec::new());
    cli.build();
    clap_mangen::Man::new(cli.clone()).render(&mut page)?;
    for command in cli.get_subcommands().filter(|command| command.get_after_long_help().is_some()) {
        let (man, mut section) = (clap_mangen::Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let (section, more) = (
            String::from_utf8_lossy(&section).replace(".SH ", ".SS "),
            command.get_after_long_help().cloned().unwrap_or_default(),
        );
        write!(page, ".SH \"CURVEFIG {}\"\n{section}.PP\n.nf\n{more}\n.fi\n", command.get_name().to_uppercase())?;
    }
    Ok(std::io::stdout().write_all(&page)?)
}
