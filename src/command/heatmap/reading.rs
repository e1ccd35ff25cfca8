//! The options that say how a heatmap's input is read.

use crate::command::host::{Host, Input};
use crate::{Column, Source};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Reading {
    /// Tables, .npy, IPv4 lists or any files, a panel for each [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The column of values, by name or number from 1; repeatable
    #[arg(long, value_name = "COL", help_heading = "Input")]
    value_column: Vec<Column>,
    #[command(flatten)]
    source: Source,
}

impl Reading {
    /// The input and the source of each panel. There is one for each file and each column of values.
    pub fn panels(&self, host: &dyn Host) -> Vec<(Input<'_>, Source)> {
        let mut panels = Vec::new();
        for file in or_none(&self.files) {
            let input = Input::new(file.map(PathBuf::as_path));
            let frame = input.0.and_then(|path| host.frame(path));
            // A frame goes by the name of its values, if they have one.
            let is_named = frame
                .as_ref()
                .is_some_and(|frame| frame.names().last().is_some_and(|name| !name.is_empty()));
            let name = input
                .0
                .filter(|_| !is_named)
                .map(|path| path.to_string_lossy());
            let mut source = self.source.clone().name(name.unwrap_or_default());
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

/// Wraps each item in `Some`. If there are none, the result is a single `None`.
fn or_none<T>(given: impl IntoIterator<Item = T>) -> Vec<Option<T>> {
    let given: Vec<_> = given.into_iter().map(Some).collect();
    if given.is_empty() { vec![None] } else { given }
}
