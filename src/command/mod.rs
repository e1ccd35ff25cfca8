//! The commands that draw figures: words in; an answer, notes and a picture out. They touch nothing but their [`Host`].
//!
//! This is for curvefig's own front ends, and may change in any release.

mod curves;
mod declare;
mod definition;
mod dragon;
mod evaluation;
mod figure;
mod heatmap;
mod host;
mod line;
pub(crate) mod names;
mod options;
mod points;
mod probe;
mod refusal;
mod saved;
pub mod session;
mod squares;
mod words;
mod zorder;

pub use definition::{Definition, Kind, definitions};
pub use evaluation::{Answer, Call, Context, Evaluation, Request, Scope, json, lines, unwritten};
pub use figure::Figure;
pub use host::{Body, Host, Stream};
pub use line::Line;
pub use names::each_file;
pub(crate) use refusal::refusal;
pub use saved::SavedData;
pub use words::{language_of, split};

use crate::Result;
use clap::Parser;

/// A call of a figure.
#[derive(Parser)]
#[command(name = "curvefig", args_override_self = true, about = None, long_about = None)]
pub enum FigureCommand {
    /// Draw one or more dragon curves
    Dragon(Box<dragon::Options>),
    /// Count the squares of a Baekjoon 15685 input, and show them
    Squares(Box<squares::Options>),
    /// Find a cell's index (Baekjoon 1074), and draw the traversal
    Zorder(Box<zorder::Options>),
    /// Sort a table along the Z curve, and show which chunks a query reads
    Points(Box<points::Options>),
    /// Lay data along the Z curve
    Heatmap(Box<heatmap::Options>),
}

impl FigureCommand {
    /// Parses the words of a call, which do not include the program's name.
    pub fn of(words: &[String]) -> Result<Self> {
        Self::try_parse_from(
            ["curvefig"]
                .into_iter()
                .chain(words.iter().map(String::as_str)),
        )
        .map_err(|error| refusal(&error))
    }

    /// Its name, and its options of every figure.
    pub fn common(&self) -> (&'static str, &options::FigureOptions) {
        match self {
            Self::Dragon(options) => ("dragon", &options.figure),
            Self::Squares(options) => ("squares", &options.figure),
            Self::Zorder(options) => ("zorder", &options.figure),
            Self::Points(options) => ("points", &options.figure),
            Self::Heatmap(options) => ("heatmap", &options.figure),
        }
    }

    /// It may read standard input, where that stands for arguments.
    pub fn into_call(self, host: &dyn Host, must_draw: bool) -> Result<Box<dyn Call>> {
        Ok(match self {
            Self::Dragon(options) => options,
            Self::Squares(options) => options,
            Self::Zorder(options) => Box::new(options.completed(host, must_draw)?),
            Self::Points(options) => options,
            Self::Heatmap(options) => options,
        })
    }
}
