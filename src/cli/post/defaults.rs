//! `<!-- curvefig-defaults OPTIONS -->`: options for the figures in the rest of a post.

use crate::command::{Line, language_of, split};
use crate::diagnostic::message;
use crate::error::require;
use crate::{Error, Lang, Result};

pub const KEYWORD: &str = "curvefig-defaults";

/// The words of each comment of defaults so far, the latest first.
#[derive(Clone, Default)]
pub struct Defaults(Vec<Vec<String>>);

impl Defaults {
    /// Adds a comment's options, which win over earlier ones. A comment with no option clears them all.
    pub fn add(&mut self, options: &str) -> Result<()> {
        let words = split(options)?;
        if words.is_empty() {
            self.0.clear();
            return Ok(());
        }
        check(&words)?;
        self.0.insert(0, words);
        Ok(())
    }

    /// The language that they set, if any.
    pub fn language(&self) -> Option<Lang> {
        self.0.iter().find_map(|words| language_of(words))
    }

    /// A figure's call, with the defaults that it does not overrule.
    pub fn apply(&self, mut call: Line) -> Result<Line> {
        for words in &self.0 {
            let defaults = Line::of(call.name(), words).map_err(|error| {
                Error::argument(message!(
                    "{error} (the option comes from {keyword})",
                    error = error.message(),
                    keyword = KEYWORD
                ))
            })?;
            call = call.with_defaults(defaults);
        }
        Ok(call)
    }
}

/// Fails unless some command takes these words as options.
fn check(words: &[String]) -> Result<()> {
    let mut outcome = Ok(());
    for command in ["heatmap", "points", "zorder", "squares", "dragon"] {
        outcome = check_for(command, words);
        if outcome.is_ok() {
            break;
        }
    }
    outcome
}

fn check_for(command: &str, words: &[String]) -> Result<()> {
    let line = Line::of(command, words)?;
    require!(
        !line.has(&["output"]),
        "{keyword} cannot have -o, since each figure needs its own file",
        keyword = KEYWORD
    );
    require!(
        !line.has_positionals(),
        "{keyword} takes only options; put quotes around a text that has spaces",
        keyword = KEYWORD
    );
    // `dragon` cannot do without its generation.
    let generation = (command == "dragon").then(|| vec![String::new(), "0".into()]);
    line.with(generation).parsed().map(drop)
}
