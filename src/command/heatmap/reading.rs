//! The options that say how a heatmap's input is read.

use crate::command::declare::{later, one_of, options};
use crate::command::host::{Host, Input};
use crate::diagnostic::message;
use crate::{ByteView, Column, Error, Header, InputFormat, Result, Source, Step};
use std::path::PathBuf;

options! {
    #[command(next_help_heading = "Input")]
    pub struct Reading for Source {
        /// Tables, .npy, IPv4 lists or any files, a panel for each [default: standard input]
        #[arg(value_name = "FILE", help_heading = None::<&str>)]
        files: Vec<PathBuf> => later,
        /// The kind of input [default: guessed]
        #[arg(long, value_name = "FORMAT", value_parser = one_of(InputFormat::ALL), ignore_case = true, hide_short_help = true)]
        input_format: Option<InputFormat>,
        /// The column of values, by name or number from 1; repeatable
        #[arg(long, value_name = "COL")]
        value_column: Vec<Column> => later,
        /// The indices, times or addresses that place the rows, or none
        #[arg(long, value_name = "COL")]
        index_column: Option<Column>,
        /// Each row covers the range from its index to this one, both included
        #[arg(long, value_name = "COL", hide_short_help = true)]
        last_column: Option<Column>,
        /// Each row covers the range from its index until just before this one, as in BED files
        #[arg(long, value_name = "COL", hide_short_help = true)]
        end_column: Option<Column>,
        /// A panel for each value in this column
        #[arg(long, value_name = "COL", hide_short_help = true)]
        panel_column: Option<Column>,
        /// The time that one index stands for, as in 30min, 1d or 1mo [default: the usual gap]
        #[arg(long, value_name = "DURATION", hide_short_help = true)]
        step: Option<Step>,
        /// How times are spelled: strftime, unix, unix-ms or excel [default: guessed]
        #[arg(long, value_name = "FORMAT", hide_short_help = true)]
        time_format: Option<String>,
        /// The calendar to follow: Asia/Seoul, +09:00, UTC, or file to drop the offsets [default: the file's own clock]
        #[arg(long, value_name = "ZONE", allow_hyphen_values = true, hide_short_help = true)]
        time_zone: Option<String>,
        /// Columns A to B of each row are consecutive values, such as its hours
        #[arg(long, value_name = "A-B", hide_short_help = true)]
        across: Option<String>,
        /// The line that names the columns [default: guessed]
        #[arg(long, value_name = "LINE|none", hide_short_help = true)]
        header: Option<Header>,
        /// Another spelling of a missing value; repeatable. With none, a number such as -9999 is a value
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true, hide_short_help = true)]
        missing: Vec<String>,
        /// What separates the columns: a character, tab or space [default: guessed]
        #[arg(long, value_name = "C", value_parser = character, hide_short_help = true)]
        delimiter: Option<char>,
        /// The decimal mark: . or , [default: guessed]
        #[arg(long, value_name = "C", hide_short_help = true)]
        decimal: Option<char>,
        /// The text encoding, as in cp949 [default: guessed]
        #[arg(long, value_name = "E", hide_short_help = true)]
        encoding: Option<String>,
        /// Read any file, by class (the default), entropy or value
        #[arg(long, value_name = "VIEW", num_args = 0..=1, default_missing_value = "class", value_parser = one_of(ByteView::ALL), ignore_case = true, hide_possible_values = true)]
        bytes: Option<ByteView>,
    }
}

impl Reading {
    /// One for each file and each column of values.
    pub fn panels(&self, host: &dyn Host) -> Vec<(Input<'_>, Source)> {
        let source = self.apply(Source::new());
        let mut panels = Vec::new();
        for file in or_none(&self.files) {
            let input = Input::new(file.map(PathBuf::as_path));
            let frame = input.0.and_then(|path| host.frame(path));
            // A frame goes by the name of its values, if they have one.
            let is_named =
                frame.as_ref().is_some_and(|frame| frame.names().last().is_some_and(|name| !name.is_empty()));
            let name = input.0.filter(|_| !is_named).map(|path| path.to_string_lossy());
            let mut source = source.clone().name(name.unwrap_or_default());
            source.frame = frame;
            panels.extend(
                or_none(&self.value_column)
                    .into_iter()
                    .map(|column| (input, source.clone().value_column(column.cloned()))),
            );
        }
        panels
    }
}

/// Each of them, or `None` alone.
fn or_none<T>(given: impl IntoIterator<Item = T>) -> Vec<Option<T>> {
    let given: Vec<_> = given.into_iter().map(Some).collect();
    if given.is_empty() { vec![None] } else { given }
}

fn character(text: &str) -> Result<char> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        "space" => Ok(' '),
        _ => text.parse().map_err(|_| Error::argument(message!("use one character, tab or space"))),
    }
}
