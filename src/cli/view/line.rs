//! A command as text, whose options can be replaced while the rest stays as it was typed.

use crate::Cli;
use crate::failure::{Failure, Outcome};
use clap::{Command, CommandFactory};
use std::{fmt, sync::LazyLock};

const FIGURES: [&str; 4] = ["dragon", "squares", "zorder", "heatmap"];

#[derive(Clone)]
pub struct Line {
    name: String,
    /// Each is an option with its values, or a positional argument. `--` and all that follows it are one.
    arguments: Vec<Vec<String>>,
}

impl Line {
    /// Splits as a shell does, but expands nothing.
    pub fn parse(text: &str) -> Outcome<Self> {
        let unclosed = || Failure::Arguments("a quote is not closed, or the command ends in a backslash".into());
        Self::new(shlex::split(text).ok_or_else(unclosed)?)
    }

    pub fn new(words: Vec<String>) -> Outcome<Self> {
        static CLI: LazyLock<Command> = LazyLock::new(|| {
            let mut cli = Cli::command();
            cli.build();
            cli
        });
        let mut words = words.into_iter().skip_while(|word| ["$", "curvefig"].contains(&word.as_str()));
        let name = words.next().unwrap_or_default();
        let command = CLI.find_subcommand(&name).filter(|_| FIGURES.contains(&name.as_str())).ok_or_else(|| {
            Failure::Arguments(format!("the viewer shows a call of dragon, squares, zorder or heatmap, not {name:?}"))
        })?;
        let values_of = |long: &str| {
            let option = command.get_arguments().find(|option| option.get_long() == Some(long));
            option.and_then(|option| option.get_num_args()).map_or(0, |count| count.min_values())
        };
        let mut arguments = Vec::new();
        while let Some(word) = words.next() {
            let values = match word.strip_prefix("--") {
                Some("") => usize::MAX,
                Some("port") => 1,
                long => long.map_or(0, values_of),
            };
            arguments.push([word].into_iter().chain(words.by_ref().take(values)).collect());
        }
        Ok(Self { name, arguments })
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        ["curvefig", &self.name].into_iter().chain(self.arguments.iter().flatten().map(String::as_str))
    }

    pub fn has(&self, options: &[&str]) -> bool {
        self.arguments.iter().any(|argument| is_among(argument, options))
    }

    /// Takes these options out, and gives their words.
    pub fn remove(&mut self, options: &[&str]) -> Vec<String> {
        self.arguments.extract_if(.., |argument| is_among(argument, options)).flatten().collect()
    }

    pub fn without(&self, options: &[&str]) -> Self {
        let mut line = self.clone();
        line.remove(options);
        line
    }

    /// Less these options, where they still have these values.
    pub fn less(mut self, arguments: &[Vec<String>]) -> Self {
        self.arguments.retain(|argument| !arguments.contains(argument));
        self
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item = Vec<String>>) -> Self {
        let end = self.arguments.iter().position(|argument| argument[0] == "--").unwrap_or(self.arguments.len());
        self.arguments.splice(end..end, arguments);
        self
    }
}

pub fn option(name: &str, value: impl ToString) -> Vec<String> {
    vec![format!("--{name}"), value.to_string()]
}

fn is_among(argument: &[String], options: &[&str]) -> bool {
    let name = argument[0].strip_prefix("--").and_then(|rest| rest.split('=').next());
    name.is_some_and(|name| options.contains(&name))
}

/// Quoted for a POSIX shell.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // `shlex` would also quote commas and Hangul, which mean nothing to a shell.
        let is_plain = |word: &str| {
            word.chars().all(|character| character.is_alphanumeric() || "-_.,:/%=".contains(character))
                && word.starts_with(|first| first != '=')
        };
        let quoter = shlex::Quoter::new().allow_nul(true);
        let quoted = |word| if is_plain(word) { Ok(word.into()) } else { quoter.quote(word).map_err(|_| fmt::Error) };
        f.write_str(&self.words().map(quoted).collect::<Result<Vec<_>, _>>()?.join(" "))
    }
}
