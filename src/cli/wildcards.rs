//! Expands `*` and `?` in the names of inputs, which the shells of Windows leave to each program.
//!
//! The values of options are never expanded. PowerShell drops the quotes of `--missing "?"`, so quoting could not protect one.

use clap::Command;
use glob::{MatchOptions, glob_with};
use std::ffi::{OsStr, OsString};

pub fn expanded(arguments: Vec<OsString>, command: impl Fn() -> Command) -> Vec<OsString> {
    // Building the command a second time would slow every small figure down.
    if arguments.iter().all(|word| pattern_of(word).is_none()) {
        return arguments;
    }
    let mut command = command();
    command.build();
    let mut words = arguments.into_iter();
    let mut expanded: Vec<OsString> = words.next().into_iter().collect();
    while let Some(word) = words.next() {
        let values = value_count(&command, &word);
        expanded.extend(files_named(word));
        expanded.extend(words.by_ref().take(values));
    }
    expanded
}

/// How many of the next words are the values of this one, if it is an option of any subcommand.
fn value_count(command: &Command, word: &OsStr) -> usize {
    let word = word.to_string_lossy();
    let mut options = command.get_subcommands().flat_map(Command::get_arguments);
    let named = options.find(|option| match word.strip_prefix("--") {
        Some(long) => option.get_long() == Some(long),
        None => word.starts_with('-') && option.get_short() == word.chars().last(),
    });
    named
        .and_then(|option| option.get_num_args())
        .map_or(0, |count| count.min_values())
}

/// The files that a word matches, in order. A word that matches none stays, so that the error names it.
fn files_named(word: OsString) -> Vec<OsString> {
    let options = MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let Some(Ok(paths)) = pattern_of(&word).map(|pattern| glob_with(&pattern, options)) else {
        return vec![word];
    };
    // A folder that cannot be read is passed on too, to be reported like any other input.
    let files: Vec<OsString> = paths
        .map(|path| path.unwrap_or_else(|error| error.path().into()).into())
        .collect();
    if files.is_empty() { vec![word] } else { files }
}

/// `None` without a wildcard. No name on Windows has `*` or `?`, but one may have brackets, as `[2030] load.csv` does.
fn pattern_of(word: &OsStr) -> Option<String> {
    let word = word.to_str()?;
    word.contains(['*', '?']).then(|| word.replace('[', "[[]"))
}
