//! How a heatmap's input is to be read, and the guess where nothing is said.

use super::bins::{Binned, Binning, Bins, Subject};
use super::text::{Decimal, Delimiter, Text, encoding_named, looks_binary, peek, unzipped};
use super::{ByteView, addresses, bytes, npy, table};
use crate::error::{Error, Note, Result, require};
use crate::spelling::{counted, expected, grouped, keywords, quoted, setters};
use std::{io::Read, str::FromStr};

keywords! {
    /// A kind of input for a heatmap.
    pub enum InputFormat as "an input format" {
        /// CSV, TSV, columns parted by spaces, one number a line, or one row of numbers.
        Table = "table",
        /// A NumPy array of booleans, integers or floats.
        Npy = "npy",
        /// Any file, as it is.
        Bytes = "bytes",
        /// An address, a block or a range on each line, and perhaps its value.
        Ipv4 = "ipv4",
    }
}

/// A column of a table. Written as its name in the header, or as its number from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column(pub(super) String);

impl FromStr for Column {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if matches!(text.trim(), "" | "0") {
            Err(expected(text, "a column", "its name, or its number from 1"))
        } else {
            Ok(Self(text.trim().into()))
        }
    }
}

/// How to read a heatmap's input. Whatever is not set is guessed from the name and the content.
///
/// Each setter is the option of the same name of `curvefig heatmap`. Gzip is decompressed, except as bytes.
#[derive(Clone, Debug, Default)]
pub struct Source {
    name: String,
    input_format: Option<InputFormat>,
    pub(super) value_column: Option<Column>,
    pub(super) index_column: Option<Column>,
    delimiter: Option<char>,
    decimal: Option<char>,
    encoding: Option<String>,
    bytes: Option<ByteView>,
}

impl Source {
    /// Guesses everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// The file's name, as a hint at its format.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The text encoding, by a name such as `cp949`.
    #[must_use]
    pub fn encoding(self, encoding: impl Into<String>) -> Self {
        Self { encoding: Some(encoding.into()), ..self }
    }

    setters! {
        /// The kind of input.
        input_format: Option<InputFormat>,
        /// By default the only numeric column, or the only one beside a running index or time.
        value_column: Option<Column>,
        /// Gives each row's index, so that rows may come in any order.
        index_column: Option<Column>,
        /// What parts a table's columns. A space stands for any run of them.
        delimiter: Option<char>,
        /// The decimal mark: `.` or `,`.
        decimal: Option<char>,

        /// Reads the file as it is, and shows this of it.
        bytes: Option<ByteView>,
    }

    pub(super) fn given_decimal(&self) -> Option<Decimal> {
        self.decimal.map(|mark| if mark == ',' { Decimal::Comma } else { Decimal::Point })
    }

    pub(super) fn given_delimiter(&self) -> Option<Delimiter> {
        self.delimiter
            .map(|delimiter| if delimiter == ' ' { Delimiter::Spaces } else { Delimiter::Byte(delimiter as u8) })
    }

    /// Refuses options that do not apply to the format.
    fn check(&self, format: InputFormat) -> Result<()> {
        let of_tables = self.value_column.is_some() || self.index_column.is_some() || self.delimiter.is_some();
        require!(
            !of_tables || format == InputFormat::Table,
            "--value-column, --index-column and --delimiter are for tables, but this input is read as {format}"
        );
        let is_text = matches!(format, InputFormat::Table | InputFormat::Ipv4);
        require!(
            is_text || (self.decimal.is_none() && self.encoding.is_none()),
            "--decimal and --encoding are for text, but this input is read as {format}"
        );
        require!(
            self.bytes.is_none() || format == InputFormat::Bytes,
            "--bytes conflicts with --input-format {format}"
        );
        Ok(())
    }

    pub(crate) fn bin(&self, reader: impl Read, binning: Binning) -> Result<Binned> {
        require!(self.decimal.is_none_or(|mark| ['.', ','].contains(&mark)), "--decimal must be . or ,");
        let is_delimiter =
            |delimiter: char| delimiter.is_ascii() && !delimiter.is_ascii_digit() && !"\"\r\n".contains(delimiter);
        require!(
            self.delimiter.is_none_or(is_delimiter),
            "--delimiter must be one ASCII character, and no digit, quote or line end"
        );
        let encoding = self.encoding.as_deref().map(encoding_named).transpose()?;
        let given = self.input_format.or(self.bytes.map(|_| InputFormat::Bytes));
        given.map(|format| self.check(format)).transpose()?;

        let (head, stream) =
            peek(if given == Some(InputFormat::Bytes) { Box::new(reader) } else { unzipped(reader)? })?;
        let name = self.name.to_lowercase();
        let extension = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
        let is_binary = encoding.is_none() && looks_binary(&head);
        let format = given.or(match extension {
            _ if head.starts_with(npy::MAGIC) || extension == "npy" => Some(InputFormat::Npy),
            "xlsx" | "xls" | "ods" | "parquet" | "npz" | "csv" | "tsv" if is_binary => {
                return Err(Error::input(format!(
                    "{} is not text; export it as CSV or .npy, or draw the file itself with --bytes class",
                    quoted(&self.name)
                )));
            }
            _ => is_binary.then_some(InputFormat::Bytes),
        });

        let (mut binned, how) = match format {
            Some(format @ InputFormat::Bytes) => {
                self.check(format)?;
                let view = self.bytes.unwrap_or(ByteView::Class);
                (bytes::read(stream, view, binning)?, format!("as they are, by {view}"))
            }
            Some(format @ InputFormat::Npy) => {
                self.check(format)?;
                let mut bins = Bins::new(binning, Subject::Values)?;
                npy::read(stream, &mut bins)?;
                (bins.finish()?, "from a NumPy array".into())
            }
            _ => {
                let wanted: Vec<&str> = [&self.value_column, &self.index_column]
                    .into_iter()
                    .flatten()
                    .map(|column| column.0.as_str())
                    .collect();
                self.bin_text(Text::new(stream, encoding, &wanted)?, format, binning)?
            }
        };
        let noun = match binned.subject {
            Subject::Values => "value",
            Subject::Addresses => "address",
            Subject::Bytes(_) => "byte",
        };
        let missing = if binned.totals.missing > 0 {
            format!(" and {} missing", grouped(binned.totals.missing))
        } else {
            String::new()
        };
        binned.notes.insert(0, Note::new(format!("read {}{missing} {how}", counted(binned.totals.count, noun))));
        Ok(binned)
    }

    fn bin_text(&self, mut text: Text, format: Option<InputFormat>, binning: Binning) -> Result<(Binned, String)> {
        let may_be_addresses = format.is_none() && self.check(InputFormat::Ipv4).is_ok();
        if format == Some(InputFormat::Ipv4) || (may_be_addresses && addresses::fits(&text.head(false)?.0)) {
            let dialect = addresses::Dialect {
                decimal: self.given_decimal().unwrap_or(Decimal::LikelyPoint),
                integers: format.is_some(),
            };
            return Ok((addresses::read(text, dialect, Bins::new(binning, Subject::Addresses)?)?, "as IPv4".into()));
        }
        table::read(text, self, binning)
    }
}
