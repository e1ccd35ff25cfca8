//! A question as it travels: a line of JSON, and then the bytes of the inputs that it lists.

use crate::command::host::{Body, BodySlice, Host, Stream};
use crate::command::saved::SavedData;
use crate::diagnostic::message;
use crate::error::require;
use crate::{Error, Lang, Progress, Result};
use serde::{Deserialize, de::DeserializeOwned};
use std::io::{BufRead, BufReader};
use std::{ops::Range, path::Path, sync::Arc};
use unicode_normalization::UnicodeNormalization;

/// In bytes, without the inputs.
pub const MAX_REQUEST_LEN: usize = 64 << 10;

/// A host that has the attached inputs too.
pub struct Attached<'a> {
    body: &'a dyn Body,
    inputs: Vec<(Option<String>, Range<u64>)>,
    host: &'a dyn Host,
    /// What the figure that is shown has read, where that stands for the inputs.
    pub saved_data: Option<SavedData>,
    /// The page's language, which is that of the messages.
    pub lang: Lang,
}

#[derive(Deserialize)]
struct Listed {
    /// Each one's name, which standard input lacks, and its length.
    #[serde(default)]
    attached: Vec<(Option<String>, u64)>,
    #[serde(default)]
    lang: String,
}

impl<'a> Attached<'a> {
    pub fn read<Q: DeserializeOwned>(
        kind: &str,
        body: &'a dyn Body,
        host: &'a dyn Host,
    ) -> Result<(Q, Self)> {
        let start = BodySlice::new(body, 0..MAX_REQUEST_LEN as u64 + 1);
        let mut line = Vec::new();
        let mut end = BufReader::new(start).read_until(b'\n', &mut line)? as u64;
        require!(
            line.len() <= MAX_REQUEST_LEN,
            "the command is past the page's limit of 64 KiB"
        );
        let malformed =
            |error| Error::argument(message!("the question is malformed: {error}", error));
        let Listed { attached, lang } = serde_json::from_slice(&line).map_err(malformed)?;
        let place = |(name, len): (_, u64)| {
            let range = end..end.saturating_add(len);
            end = range.end;
            (name, range)
        };
        let inputs = attached.into_iter().map(place).collect();
        let fields: serde_json::Value = serde_json::from_slice(&line).map_err(malformed)?;
        let request =
            serde_json::from_value(serde_json::json!({ kind: fields })).map_err(malformed)?;
        Ok((
            request,
            Self {
                body,
                inputs,
                host,
                saved_data: None,
                lang: lang.parse().unwrap_or_default(),
            },
        ))
    }

    /// macOS keeps the Hangul of a file's name in pieces, and keyboards do not.
    fn find(&self, name: Option<&Path>) -> Option<Range<u64>> {
        let composed = |name: &str| name.trim_start_matches("./").nfc().collect::<String>();
        let wanted = name.map(|name| composed(&name.to_string_lossy()));
        self.inputs
            .iter()
            .find(|(own, _)| own.as_deref().map(composed) == wanted)
            .map(|(_, range)| range.clone())
    }
}

impl Host for Attached<'_> {
    fn open(&self, name: Option<&Path>, is_opened_again: bool) -> Result<Stream<'_>> {
        self.find(name).map_or_else(
            || self.host.open(name, is_opened_again),
            |range| Ok(Stream::of(self.body, range)),
        )
    }

    fn has(&self, name: &Path) -> bool {
        self.find(Some(name)).is_some() || self.host.has(name)
    }

    fn saved_data(&self) -> Option<SavedData> {
        self.saved_data.clone()
    }

    fn watcher(&self, doing: &'static str) -> Arc<dyn Progress> {
        self.host.watcher(doing)
    }
}

/// The error for an input that the page has not attached, in a host that has no others.
pub fn not_attached(name: Option<&Path>) -> Error {
    Error::input(match name {
        Some(_) => {
            message!("no file of this name is open; drop it on the page, or choose “Open a file”")
        }
        None => message!("there is none; paste it into the Input box, or open a file"),
    })
}
