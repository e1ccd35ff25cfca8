//! What a command changes in the options that it shares with others.

use crate::Part;
use crate::options::parsers::{FRAMING, SIZING, TRIMMINGS, offering};
use clap::{Arg, ArgGroup};

pub fn groups() -> [ArgGroup; 3] {
    [FRAMING, SIZING, TRIMMINGS].map(|name| ArgGroup::new(name).multiple(true))
}

/// Makes `--show` and `--hide` offer a command's own parts.
pub fn parts(offered: &[Part]) -> impl Fn(Arg) -> Arg {
    move |option| match option.get_id().as_str() {
        "show" | "hide" => option.value_parser(offering(offered, Part::ALL)),
        _ => option,
    }
}

/// Hides options that a command has no use for. They still parse, so that the figure can say why not.
pub fn hiding(names: &'static [&str]) -> impl Fn(Arg) -> Arg {
    move |option| {
        let is_hidden = names.contains(&option.get_id().as_str());
        option.hide(is_hidden)
    }
}

pub fn json(object: &impl serde::Serialize) -> String {
    serde_json::to_string(object).expect("numbers, strings and lists of them always serialise")
}
