//! Which reader takes a heatmap's input.

use super::bins::{Binned, Binner, Binning, Subject};
use super::listing::{self, Shape};
use super::replay::{Copying, Replay, Seeking};
use super::table::{Pass, Table};
use super::text::{HEAD, Text, TimeFormat, looks_binary, peek, unzipped};
use super::{ByteView, InputFormat, Source, bytes, npy};
use crate::error::{Error, Note, Result, require};
use crate::spelling::{counted, grouped, quoted};
use std::cell::Cell;
use std::io::{Read, Seek, SeekFrom};

/// What the first reading came to.
enum Outcome {
    Binned(Box<Binned>),
    /// A table that must be read again.
    Unsettled(Box<Table>),
}

impl Source {
    pub(crate) fn bin(&self, reader: impl Read, binning: Binning) -> Result<Binned> {
        let may_replay =
            Cell::new(self.index_column.is_some() || self.last_column.is_some() || binning.indices().is_err());
        self.bin_replaying(&mut Copying::new(reader, &may_replay), &may_replay, binning)
    }

    pub(crate) fn bin_seeking(&self, mut reader: impl Read + Seek, binning: Binning) -> Result<Binned> {
        let start = reader.stream_position()?;
        // The system's own small files do not tell their true length.
        let len = reader.seek(SeekFrom::End(0)).ok().map(|end| end.saturating_sub(start)).filter(|&len| len > 1 << 20);
        reader.seek(SeekFrom::Start(start))?;
        let binning = Binning { len, ..binning };
        self.bin_replaying(&mut Seeking(reader, start), &Cell::new(false), binning)
    }

    /// `may_replay` is cleared once it is known that one reading will do.
    fn bin_replaying(&self, reader: &mut dyn Replay, may_replay: &Cell<bool>, binning: Binning) -> Result<Binned> {
        self.check_values()?;
        let mut outcome = self.first_reading(&mut *reader, may_replay, binning)?;
        let mut binned = loop {
            match outcome {
                Outcome::Binned(binned) => break *binned,
                Outcome::Unsettled(table) => {
                    reader.replay()?;
                    let text = Text::new(unzipped(&mut *reader)?, self.given_encoding()?)?;
                    outcome = self.read_table(table, text, binning)?;
                }
            }
        };
        let noun = match binned.subject {
            Subject::Values => "value",
            Subject::Addresses => "address",
            Subject::Bytes(_) => "byte",
        };
        let missing = Some(binned.totals.missing)
            .filter(|&count| count > 0)
            .map(|count| format!(" and {} missing", grouped(count)));
        let note =
            format!("read {}{} {}", counted(binned.totals.count, noun), missing.unwrap_or_default(), binned.origin);
        binned.notes.insert(0, Note::new(note));
        Ok(binned)
    }

    fn first_reading(&self, reader: impl Read, may_replay: &Cell<bool>, binning: Binning) -> Result<Outcome> {
        let given = self.input_format.or(self.bytes.map(|_| InputFormat::Bytes));
        given.map(|format| self.check_for(format)).transpose()?;
        let (head, stream) =
            peek(if given == Some(InputFormat::Bytes) { Box::new(reader) } else { unzipped(reader)? }, HEAD)?;
        let format = given.map_or_else(|| self.binary_format(&head), |format| Ok(Some(format)))?;
        format.map(|format| self.check_for(format)).transpose()?;
        let mut binned;
        match format {
            Some(InputFormat::Bytes) => {
                let view = self.bytes.unwrap_or(ByteView::Class);
                // Unless bytes were asked for, they may have been decompressed.
                binned =
                    bytes::read(stream, view, Binning { len: binning.len.filter(|_| given.is_some()), ..binning })?;
                binned.origin = format!("as they are, by {view}");
            }
            Some(InputFormat::Npy) => {
                let mut bins = Binner::new(binning, Subject::Values)?;
                npy::read(stream, &self.missing, &mut bins)?;
                binned = bins.finish()?;
                binned.origin = "from a NumPy array".into();
            }
            _ => return self.read_text(Text::new(stream, self.given_encoding()?)?, may_replay, binning),
        }
        Ok(Outcome::Binned(Box::new(binned)))
    }

    /// `None` for text.
    fn binary_format(&self, head: &[u8]) -> Result<Option<InputFormat>> {
        let name = self.name.to_lowercase();
        let extension = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_binary = self.encoding.is_none() && looks_binary(head);
        match extension {
            _ if head.starts_with(npy::MAGIC) || extension == "npy" => Ok(Some(InputFormat::Npy)),
            "xlsx" | "xls" | "ods" | "parquet" | "npz" | "csv" | "tsv" if is_binary => Err(Error::input(format!(
                "{} is not text; export it as CSV or .npy, or draw the file itself with --bytes class",
                quoted(&self.name)
            ))),
            _ => Ok(is_binary.then_some(InputFormat::Bytes)),
        }
    }

    /// Text with addresses is a listing, unless it reads as a table or its columns are asked for.
    fn read_text(&self, mut text: Text, may_replay: &Cell<bool>, binning: Binning) -> Result<Outcome> {
        let (head, _) = text.head(4 * HEAD as usize)?;
        let shape = match self.input_format {
            _ if self.has_table_options() => Shape::Nowhere,
            Some(InputFormat::Ipv4) => Shape::Listing,
            Some(_) => Shape::Nowhere,
            None => Shape::of(&head),
        };
        if shape != Shape::Listing {
            // Counting needs no column of values, and would make a table of any log.
            let strict = Binning { aggregate: binning.aggregate.filter(|_| shape == Shape::Nowhere), ..binning };
            let table = Table::new(&mut text, self, strict);
            if shape == Shape::Nowhere
                || table.as_ref().is_ok_and(|table| table.reads_its_head)
                || Table::is_delimited(&mut text, self)?
            {
                let table = table.or_else(|_| Table::new(&mut text, self, binning))?;
                may_replay.set(table.may_read_again(binning));
                return self.read_table(Box::new(table), text, binning);
            }
        }
        Ok(Outcome::Binned(Box::new(listing::read(text, &head, self, binning)?)))
    }

    fn read_table(&self, mut table: Box<Table>, text: Text, binning: Binning) -> Result<Outcome> {
        Ok(match table.read(text, self, binning)? {
            Pass::Done(binned) => Outcome::Binned(binned),
            Pass::Again => Outcome::Unsettled(table),
        })
    }

    pub(super) fn names_a_column(&self) -> bool {
        [&self.value_column, &self.index_column, &self.last_column].into_iter().any(Option::is_some)
    }

    fn has_table_options(&self) -> bool {
        self.names_a_column()
            || self.delimiter.is_some()
            || self.header.is_some()
            || self.step.is_some()
            || self.time_format.is_some()
    }

    fn check_values(&self) -> Result<()> {
        require!(self.decimal.is_none_or(|mark| ['.', ','].contains(&mark)), "--decimal must be . or ,");
        let is_delimiter = |letter: char| letter.is_ascii() && !letter.is_ascii_digit() && !"\"\r\n".contains(letter);
        require!(
            self.delimiter.is_none_or(is_delimiter),
            "--delimiter must be one ASCII character, and no digit, quote or line end"
        );
        self.time_format.as_deref().map(TimeFormat::named).transpose()?;
        self.given_encoding().map(drop)
    }

    /// Refuses options that do not apply to the format.
    fn check_for(&self, format: InputFormat) -> Result<()> {
        let is_text = matches!(format, InputFormat::Table | InputFormat::Ipv4);
        require!(
            is_text || !self.has_table_options(),
            "the options for columns, headers and times are for tables, but this input is read as {format}"
        );
        require!(
            is_text || (self.decimal.is_none() && self.encoding.is_none()),
            "--decimal and --encoding are for text, but this input is read as {format}"
        );
        require!(
            format != InputFormat::Bytes || self.missing.is_empty(),
            "--missing is for numbers, but this input is read as bytes"
        );
        require!(
            self.bytes.is_none() || format == InputFormat::Bytes,
            "--bytes conflicts with --input-format {format}"
        );
        Ok(())
    }
}
