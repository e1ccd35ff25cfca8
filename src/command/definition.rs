//! The options of each command as data, so that a front end needs no list of its own.

use super::FigureCommand;
use crate::Wording;
use crate::diagnostic::Message;
use clap::{Arg, ArgAction, Command, CommandFactory};
use serde::Serialize;
use std::sync::LazyLock;

/// The clap definition, which is the only list of options.
pub static FIGURES: LazyLock<Command> = LazyLock::new(|| {
    let mut figures = FigureCommand::command().disable_help_subcommand(true);
    figures.build();
    figures
});

/// An option or a positional argument.
#[derive(Debug, Serialize)]
pub struct Definition {
    /// The option's name, without its leading dashes.
    pub name: String,
    /// How it is given.
    pub kind: Kind,
    /// The values that it offers, if there is a list of them.
    pub choices: Vec<String>,
    /// What stands for its value in the help.
    pub placeholder: String,
    /// The part of the help that it is in.
    pub heading: String,
    /// One line.
    pub help: String,
}

/// How an option is given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Kind {
    /// An argument that is known by its position.
    Positional,
    /// An option with no value.
    Flag,
    /// An option with one value. If it is repeated, the last wins.
    Single,
    /// Any number of times, each with so many values.
    Repeated(usize),
}

/// The options of a command, in the order of its help.
pub fn definitions(command: &str, wording: Wording) -> Option<Vec<Definition>> {
    let definition = |option: &Arg| Definition {
        name: option.get_long().unwrap_or(option.get_id().as_str()).into(),
        kind: match option.get_action() {
            _ if option.is_positional() => Kind::Positional,
            ArgAction::Append => {
                Kind::Repeated(option.get_num_args().unwrap_or_default().min_values())
            }
            ArgAction::Set => Kind::Single,
            _ => Kind::Flag,
        },
        choices: option
            .get_possible_values()
            .iter()
            .filter(|value| !value.is_hide_set())
            .map(|value| value.get_name().into())
            .collect(),
        placeholder: option
            .get_value_names()
            .unwrap_or_default()
            .iter()
            .map(|name| name.as_str())
            .collect::<Vec<_>>()
            .join(" "),
        heading: option.get_help_heading().unwrap_or_default().into(),
        help: option
            .get_help()
            .map(|help| Message::of_help(help).text(wording))
            .unwrap_or_default(),
    };
    Some(
        FIGURES
            .find_subcommand(command)?
            .get_arguments()
            .filter(|option| option.get_id() != "help" && !option.is_hide_set())
            .map(definition)
            .collect(),
    )
}
