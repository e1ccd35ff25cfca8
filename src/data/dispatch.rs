//! Chooses the reader of a heatmap's input, and drives it.

use super::bins::{Binned, Binning, Subject};
use super::frame::Frame;
use super::gather::{Hindsight, Outcome, Pass};
use super::plan::{Key, ReadPlan};
use super::replay::Replay;
use super::text::{HEAD, Text, TimeFormat, looks_binary, peek, unzipped};
use super::{Aggregate, ByteView, Column, InputFormat, Source, bytes, npy, rows, sniff};
use crate::diagnostic::{Message, Note, message};
use crate::error::{Error, Result, require};
use crate::spelling::{grouped, quoted};

impl Source {
    /// The cells of each panel that an input has.
    pub(crate) fn bin(&self, input: &mut Replay, binning: Binning) -> Result<Vec<Binned>> {
        self.check_values()?;
        let binning = Binning {
            len: input.len(),
            ..binning
        };
        let mut panels = match &self.frame {
            Some(frame) => self.read_frame(&**frame, binning)?,
            None => self.read_stream(input, binning)?,
        };
        let totals = panels[1..].iter().fold(panels[0].totals, |totals, panel| {
            totals.joined(panel.totals)
        });
        totals.check_has_values()?;
        let subject = panels[0].subject;
        if !self.missing_values().keeps_codes
            && !matches!(subject, Subject::Bytes(_))
            && binning.aggregate != Some(Aggregate::Count)
        {
            totals.check_for_codes()?;
        }
        let mut entries = match subject {
            Subject::Values => Message::count(totals.count, "value"),
            Subject::Addresses => Message::count(totals.count, "address"),
            Subject::Bytes(_) => Message::count(totals.count, "byte"),
        };
        if totals.missing > 0 {
            entries = message!(
                "{entries} and {missing} missing",
                entries,
                missing = grouped(totals.missing)
            );
        }
        let note = message!(
            "read {entries} {origin}",
            entries,
            origin = panels[0].origin
        );
        panels[0].notes.insert(0, Note::new(note));
        Ok(panels)
    }

    fn read_stream(&self, input: &mut Replay, binning: Binning) -> Result<Vec<Binned>> {
        let given = self.input_format.or(self.bytes.map(|_| InputFormat::Bytes));
        let keeps_copy = input.keeps_copy();
        let stream = if given == Some(InputFormat::Bytes) {
            Box::new(&mut *input)
        } else {
            unzipped(&mut *input)?
        };
        let (head, stream) = peek(stream, HEAD)?;
        let format = match given {
            Some(format) => format,
            None => self.binary_format(&head)?.unwrap_or(InputFormat::Table),
        };
        self.check_for(format)?;
        keeps_copy.set(matches!(format, InputFormat::Table | InputFormat::Ipv4));
        if format == InputFormat::Npy {
            return Ok(vec![npy::read(stream, &self.missing_values(), binning)?]);
        }
        if format == InputFormat::Bytes {
            // Unless bytes were asked for, they may have been decompressed.
            let binning = Binning {
                len: binning.len.filter(|_| given.is_some()),
                ..binning
            };
            return Ok(vec![bytes::read(
                stream,
                self.bytes.unwrap_or(ByteView::Class),
                binning,
            )?]);
        }

        let mut text = Text::new(stream, self.charset()?)?;
        let encoding = text.encoding;
        let plan = sniff::sniff(&mut text, self, |head, schema| {
            ReadPlan::of_text(head, schema, self, binning.aggregate)
        })?;
        keeps_copy.set(Pass::may_repeat(&plan));
        let first = self.pass(&plan, binning, Hindsight::default(), |pass| {
            rows::read_text(text, &plan, |batch| pass.take(batch))
        })?;
        let mut panels = self.repeat(first, binning, |plan, pass| {
            input.rewind()?;
            rows::read_text(
                Text::new(unzipped(&mut *input)?, self.charset()?)?,
                plan,
                |batch| pass.take(batch),
            )
        })?;
        if encoding != encoding_rs::UTF_8 {
            panels[0].origin = message!(
                "{origin}, in {encoding}",
                origin = panels[0].origin,
                encoding = encoding.name()
            );
        }
        Ok(panels)
    }

    fn read_frame(&self, frame: &dyn Frame, binning: Binning) -> Result<Vec<Binned>> {
        self.check_is_for_frames()?;
        let mut source = self.clone();
        source.value_column = frame.value_column().map(Column::at).or(source.value_column);
        source.index_column = frame.index_column().map(Column::at).or(source.index_column);
        let plan = sniff::sniff_frame(frame, |schema, columns| {
            let mut plan = ReadPlan::new(schema, &source, binning.aggregate)?;
            if let (Key::Time(time), None) = (&mut plan.key, &self.time_zone) {
                time.zone = columns[time.field.start].zone()?;
            }
            Ok(plan)
        })?;
        let first = Outcome::Again(plan.into(), Box::default());
        self.repeat(first, binning, |plan, pass| {
            rows::read_frame(frame, plan, |batch| pass.take(batch))
        })
    }

    /// Reads a table again for as long as the last pass asks for it. Each of its few causes comes once.
    fn repeat(
        &self,
        mut outcome: Outcome,
        binning: Binning,
        mut read: impl FnMut(&ReadPlan, &mut Pass) -> Result<()>,
    ) -> Result<Vec<Binned>> {
        loop {
            match outcome {
                Outcome::Done(panels) => return Ok(panels),
                Outcome::Again(plan, hindsight) => {
                    outcome = self.pass(&plan, binning, *hindsight, |pass| read(&plan, pass))?
                }
            }
        }
    }

    fn pass(
        &self,
        plan: &ReadPlan,
        binning: Binning,
        hindsight: Hindsight,
        read: impl FnOnce(&mut Pass) -> Result<()>,
    ) -> Result<Outcome> {
        let binning = Binning {
            aggregate: plan.aggregate(binning.aggregate),
            ..binning
        };
        let mut pass = Pass::new(plan, binning, self.step, hindsight);
        let reading = read(&mut pass);
        pass.finish(reading)
    }

    /// `None` for text.
    fn binary_format(&self, head: &[u8]) -> Result<Option<InputFormat>> {
        let name = self.name.to_lowercase();
        let extension = name
            .trim_end_matches(".gz")
            .rsplit_once('.')
            .map_or("", |(_, extension)| extension);
        let is_binary = self.encoding.is_none() && looks_binary(head);
        match extension {
            _ if head.starts_with(npy::MAGIC) || extension == "npy" => Ok(Some(InputFormat::Npy)),
            "parquet" if is_binary => Err(Error::input(message!(
                "Parquet is read through a pipe, as in: duckdb -csv -c \"from '{name}'\" | curvefig heatmap; or draw the file itself with `--bytes class`",
                name = self.name
            ))),
            "xlsx" | "xls" | "ods" | "npz" | "csv" | "tsv" if is_binary => {
                Err(Error::input(message!(
                    "{name} is not text; export it as CSV or .npy, give --encoding if it is UTF-16, or draw the file itself with `--bytes class`",
                    name = quoted(&self.name)
                )))
            }
            _ => Ok(is_binary.then_some(InputFormat::Bytes)),
        }
    }

    pub(super) fn check_values(&self) -> Result<()> {
        require!(
            self.decimal.is_none_or(|mark| ['.', ','].contains(&mark)),
            "--decimal must be . or ,"
        );
        let is_delimiter = |letter: char| {
            letter.is_ascii() && !letter.is_ascii_digit() && !"\"\r\n".contains(letter)
        };
        require!(
            self.delimiter.is_none_or(is_delimiter),
            "--delimiter must be one ASCII character, and no digit, quote or line end"
        );
        self.time_format
            .as_deref()
            .map(TimeFormat::named)
            .transpose()?;
        self.zone()?;
        require!(
            self.last_column.is_none() || self.end_column.is_none(),
            "--last-column conflicts with --end-column; choose one"
        );
        if let Some(across) = &self.across {
            require!(
                across.contains('-') && !across.starts_with("0-"),
                "--across takes two columns from 1, as in 2-25"
            );
            require!(
                self.value_column.is_none()
                    && self.last_column.is_none()
                    && self.end_column.is_none(),
                "--across conflicts with --value-column, --last-column and --end-column"
            );
        }
        self.charset().map(drop)
    }

    pub(super) fn check_is_for_frames(&self) -> Result<()> {
        let is_for_files = self.bytes.is_some()
            || self.encoding.is_some()
            || self.delimiter.is_some()
            || self.header.is_some();
        require!(
            !is_for_files,
            "--bytes, --encoding, --delimiter and --header are for files"
        );
        Ok(())
    }

    /// Refuses options that do not apply to the format.
    pub(super) fn check_for(&self, format: InputFormat) -> Result<()> {
        let is_text = matches!(format, InputFormat::Table | InputFormat::Ipv4);
        require!(
            is_text
                || !(self.names_a_column()
                    || self.asks_for_times()
                    || self.delimiter.is_some()
                    || self.header.is_some()),
            "the options for columns, headers and times are for tables, but this input is read as {format}",
            format
        );
        require!(
            is_text || (self.decimal.is_none() && self.encoding.is_none()),
            "--decimal and --encoding are for text, but this input is read as {format}",
            format
        );
        require!(
            format != InputFormat::Bytes || self.missing_values().is_empty(),
            "--missing is for numbers, but this input is read as bytes"
        );
        require!(
            self.bytes.is_none() || format == InputFormat::Bytes,
            "--bytes conflicts with `--input-format {format}`",
            format
        );
        Ok(())
    }
}
