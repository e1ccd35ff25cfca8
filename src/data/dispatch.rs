//! Which reader takes a heatmap's input.

use super::bins::{Binned, Binner, Binning, Subject};
use super::replay::{Copying, Replay, Seeking};
use super::series::Series;
use super::table::Reader;
use super::text::{HEAD, Text, TimeFormat, looks_binary, peek, unzipped};
use super::timeline::Clock;
use super::{ByteView, InputFormat, Source, bytes, npy};
use crate::error::{Error, Note, Result, require};
use crate::spelling::{counted, grouped, quoted};
use std::cell::Cell;
use std::io::{Read, Seek, SeekFrom};

impl Source {
    pub(crate) fn bin(&self, reader: impl Read, binning: Binning) -> Result<Binned> {
        let may_replay = Cell::new(
            self.index_column.is_some()
                || self.last_column.is_some()
                || self.across.is_some()
                || binning.indices().is_err(),
        );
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
        let mut binned = match &self.series {
            Some(series) => self.read_series(series, reader, binning)?,
            None => self.read_any(reader, may_replay, binning)?,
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

    fn read_series(&self, series: &Series, reader: &mut dyn Replay, binning: Binning) -> Result<Binned> {
        require!(self.input_format.is_none() && self.bytes.is_none(), "--input-format and --bytes are for files");
        require!(
            series.has_times || (self.step.is_none() && self.time_zone.is_none()),
            "--step and --time-zone are for times, but the data has none"
        );
        Self { step: None, time_zone: None, ..self.clone() }.check_for(InputFormat::Npy)?;
        let binned = match series.has_keys {
            true => series.read(reader, self, binning)?,
            false => self.read_any(reader, &Cell::new(false), binning)?,
        };
        Ok(Binned { name: series.name.clone(), ..binned })
    }

    fn read_any(&self, reader: &mut dyn Replay, may_replay: &Cell<bool>, binning: Binning) -> Result<Binned> {
        let given = self.input_format.or(self.bytes.map(|_| InputFormat::Bytes));
        given.map(|format| self.check_for(format)).transpose()?;
        let (head, stream) = peek(
            if given == Some(InputFormat::Bytes) { Box::new(&mut *reader) } else { unzipped(&mut *reader)? },
            HEAD,
        )?;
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
                let shape = npy::read(stream, &self.missing, &mut bins)?;
                binned = bins.finish()?;
                binned.origin = "from a NumPy array".into();
                if let [_, .., last] = shape[..] {
                    let shape = shape.iter().map(u64::to_string).collect::<Vec<_>>().join(" × ");
                    binned.origin += &format!(" of shape {shape}, flattened (--wrap {last} keeps its rows)");
                }
            }
            _ => {
                let mut text = Text::new(stream, self.charset()?)?;
                let mut table = Reader::new(&mut text, self, binning)?;
                may_replay.set(table.may_read_again(binning));
                binned = loop {
                    let Some(binned) = table.read(text, self, binning)? else {
                        reader.replay()?;
                        text = Text::new(unzipped(&mut *reader)?, self.charset()?)?;
                        continue;
                    };
                    break binned;
                };
            }
        }
        Ok(binned)
    }

    /// `None` for text.
    fn binary_format(&self, head: &[u8]) -> Result<Option<InputFormat>> {
        let name = self.name.to_lowercase();
        let extension = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_binary = self.encoding.is_none() && looks_binary(head);
        match extension {
            _ if head.starts_with(npy::MAGIC) || extension == "npy" => Ok(Some(InputFormat::Npy)),
            "parquet" if is_binary => Err(Error::input(format!(
                "Parquet is read through a pipe, as in: duckdb -csv -c \"from '{}'\" | curvefig heatmap; or draw the file itself with --bytes class",
                self.name
            ))),
            "xlsx" | "xls" | "ods" | "npz" | "csv" | "tsv" if is_binary => Err(Error::input(format!(
                "{} is not text; export it as CSV or .npy, give --encoding if it is UTF-16, or draw the file itself with --bytes class",
                quoted(&self.name)
            ))),
            _ => Ok(is_binary.then_some(InputFormat::Bytes)),
        }
    }

    fn check_values(&self) -> Result<()> {
        require!(self.decimal.is_none_or(|mark| ['.', ','].contains(&mark)), "--decimal must be . or ,");
        let is_delimiter = |letter: char| letter.is_ascii() && !letter.is_ascii_digit() && !"\"\r\n".contains(letter);
        require!(
            self.delimiter.is_none_or(is_delimiter),
            "--delimiter must be one ASCII character, and no digit, quote or line end"
        );
        self.time_format.as_deref().map(TimeFormat::named).transpose()?;
        Clock::new(self.time_zone.as_deref(), false)?;
        if let Some(across) = &self.across {
            require!(
                across.contains('-') && !across.starts_with("0-"),
                "--across takes two columns from 1, as in 2-25"
            );
            require!(
                self.value_column.is_none() && self.last_column.is_none(),
                "--across conflicts with --value-column and --last-column"
            );
        }
        self.charset().map(drop)
    }

    /// Refuses options that do not apply to the format.
    fn check_for(&self, format: InputFormat) -> Result<()> {
        let is_text = matches!(format, InputFormat::Table | InputFormat::Ipv4);
        require!(
            is_text || !(self.asks_for_columns() || self.delimiter.is_some() || self.header.is_some()),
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
