//! The manual page and shell completion, from the same definition as `--help`.

use super::{Cli, output};
use crate::Result;
use crate::command::unwritten;
use clap::{Command, CommandFactory};
use clap_mangen::Man;
use std::io::{self, Write};

pub fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    // Through memory, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "curvefig", &mut script);
    output::print(|out| out.write_all(&script).map_err(unwritten))
}

pub fn print_page() -> Result<()> {
    output::print(|out| write_page(out).map_err(unwritten))
}

/// One page, with a section for each command. The generator's own list of commands would refer to a page for each.
fn write_page(out: &mut dyn Write) -> io::Result<()> {
    // The generator leaves out the text of options that `-h` hides.
    let unhidden = |command: Command| command.mut_args(|option| option.hide_short_help(false));
    let mut cli = Cli::command()
        .disable_help_subcommand(true)
        .mut_subcommands(unhidden);
    cli.build();
    let page = Man::new(cli.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    for command in cli.get_subcommands() {
        let page = Man::new(command.clone());
        let mut section = Vec::new();
        page.render_synopsis_section(&mut section)?;
        page.render_options_section(&mut section)?;
        writeln!(
            out,
            ".SH \"CURVEFIG {}\"",
            command.get_name().to_uppercase()
        )?;
        writeln!(out, "{}", command.get_about().cloned().unwrap_or_default())?;
        write!(
            out,
            "{}",
            String::from_utf8_lossy(&section).replace(".SH ", ".SS ")
        )?;
        if let Some(examples) = command.get_after_long_help() {
            writeln!(out, ".PP\n.nf\n{examples}\n.fi")?;
        }
    }
    page.render_version_section(out)
}
