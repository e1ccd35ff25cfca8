//! How an input is to be read.

use super::frame::Frame;
use super::text::{Charset, Decimal, Delimiter, Missing, Step, encoding_named};
use super::timeline::Clock;
use super::{ByteView, Region, labels, problems};
use crate::diagnostic::message;
use crate::error::{Error, Result, expected};
use crate::geometry::{Cell, Curve, Grid, Layout};
#[cfg(feature = "commands")]
use crate::options::parsers::{character, one_of};
use crate::options::{builder, keywords};
use std::{io::Read, num::NonZeroU64, str::FromStr, sync::Arc};

keywords! {
    /// A kind of input for a heatmap.
    pub enum InputFormat as (message!("an input format")) {
        /// CSV, TSV, columns separated by spaces, one number a line, or one row of numbers.
        Table = "table",
        /// A NumPy array of booleans, integers or floats.
        Npy = "npy",
        /// Any file, as it is.
        Bytes = "bytes",
        /// A list or a log with an address, a block or a range on each line, and perhaps its value.
        Ipv4 = "ipv4",
    }
}

/// A column of a table. Written as its name in the header, or as its number from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column(pub(super) String);

impl Column {
    /// The column at a position, which counts from 0.
    pub(super) fn at(position: usize) -> Self {
        Self((position + 1).to_string())
    }
}

impl FromStr for Column {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if matches!(text.trim(), "" | "0") {
            Err(expected(
                text,
                message!("a column"),
                message!("its name, or its number from 1"),
            ))
        } else {
            Ok(Self(text.trim().into()))
        }
    }
}

/// Which line of a table names its columns. Written as its number from 1, or as `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Header {
    /// This line does. Those above it are skipped.
    Line(NonZeroU64),
    /// Every line is data.
    None,
}

impl FromStr for Header {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let header = if text.trim().eq_ignore_ascii_case("none") {
            Ok(Self::None)
        } else {
            text.trim().parse().map(Self::Line)
        };
        header.map_err(|_| {
            expected(
                text,
                message!("a header"),
                message!("the number of its line from 1, or none"),
            )
        })
    }
}

builder! {
    /// How to read a heatmap's input. Whatever is not set is guessed from the name and the content.
    ///
    /// Each setter is the option of the same name of `curvefig heatmap`. Gzip is decompressed, except as bytes.
    #[derive(Clone, Debug, Default)]
    pub struct Source in "Input" {
        pub(super) name: String,
        pub(crate) frame: Option<Arc<dyn Frame>>,
    }
    options {
        /// The column of values. By default it is the only one of numbers, apart from row numbers and times.
        #[arg(skip)]
        value_column: Option<Column>,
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
        /// The kind of input [default: guessed]
        #[arg(long, value_name = "FORMAT", value_parser = one_of(InputFormat::ALL), ignore_case = true, hide_short_help = true)]
        input_format: Option<InputFormat>,
        /// The line that names the columns [default: guessed]
        #[arg(long, value_name = "LINE|none", hide_short_help = true)]
        header: Option<Header>,
        /// What separates the columns: a character, tab or space [default: guessed]
        #[arg(long, value_name = "C", value_parser = character, hide_short_help = true)]
        delimiter: Option<char>,
        /// The decimal mark: . or , [default: guessed]
        #[arg(long, value_name = "C", hide_short_help = true)]
        decimal: Option<char>,
        /// Read any file, by class (the default), entropy or value
        #[arg(long, value_name = "VIEW", num_args = 0..=1, default_missing_value = "class", value_parser = one_of(ByteView::ALL), ignore_case = true, hide_possible_values = true)]
        bytes: Option<ByteView>,
        /// Tells the detector of encodings to expect Korean. A heatmap does so when its language is Korean.
        #[arg(skip)]
        expects_korean: bool,
    }
    texts {
        /// How times are spelled: strftime, unix, unix-ms, unix-us, unix-ns or excel [default: guessed]
        #[arg(long, value_name = "FORMAT", hide_short_help = true)]
        time_format,
        /// The calendar to follow: Asia/Seoul, +09:00, UTC, or file to drop the offsets [default: the file's own clock]
        #[arg(long, value_name = "ZONE", allow_hyphen_values = true, hide_short_help = true)]
        time_zone,
        /// Columns A to B of each row are consecutive values, such as its hours
        #[arg(long, value_name = "A-B", hide_short_help = true)]
        across,
        /// The text encoding, as in cp949 [default: guessed]
        #[arg(long, value_name = "E", hide_short_help = true)]
        encoding,
    }
    custom {
        /// Another spelling of a missing value; repeatable. With none, a number such as -9999 is a value
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true, hide_short_help = true)]
        missing: Vec<String>,
    }
}

impl Source {
    /// Guesses everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// The file's name, as a hint at its format and as the heading of its panel.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// Adds a spelling of a missing value, such as `***` or `-99.99`. `none` says that such numbers are values.
    #[must_use]
    pub fn missing(mut self, text: impl AsRef<str>) -> Self {
        self.missing.push(text.as_ref().into());
        self
    }

    /// Reads `x y d g` on each line, as [`read_curves`](super::read_curves) does, in this source's encoding.
    pub fn read_curves(&self, reader: impl Read) -> Result<Vec<Curve>> {
        problems::curves(reader, self.charset()?)
    }

    /// Reads a range, a label and an optional sublabel on each line, separated by tabs or by commas.
    ///
    /// `\n` in a label is a line break.
    pub fn read_regions(&self, reader: impl Read) -> Result<Vec<Region>> {
        labels::read(reader, self.charset()?)
    }

    /// Reads `N r c` on each line, and visits each grid and cell as it comes.
    pub fn read_cells(
        &self,
        reader: impl Read,
        layout: Layout,
        visit: impl FnMut(Grid, Cell) -> Result<()>,
    ) -> Result<()> {
        problems::cells(reader, self.charset()?, layout, visit)
    }

    pub(crate) fn file_name(&self) -> &str {
        &self.name
    }

    fn columns(&self) -> impl Iterator<Item = &str> {
        let named = [
            &self.value_column,
            &self.index_column,
            &self.last_column,
            &self.end_column,
            &self.panel_column,
        ];
        let named = named.into_iter().flatten();
        named
            .map(|Column(name)| name.as_str())
            .chain(self.across.iter().flat_map(|across| across.split('-')))
    }

    pub(super) fn missing_values(&self) -> Missing {
        let mut missing = Missing::default();
        self.missing.iter().for_each(|text| missing.add(text));
        missing
    }

    pub(super) fn names_a_column(&self) -> bool {
        self.columns().next().is_some()
    }

    pub(super) fn asks_for_times(&self) -> bool {
        self.step.is_some() || self.time_format.is_some() || self.time_zone.is_some()
    }

    pub(super) fn zone(&self) -> Result<Clock> {
        self.time_zone
            .as_deref()
            .map_or(Ok(Clock::default()), Clock::named)
    }

    /// Where columns are asked for by number, those far past them are never held.
    pub(super) fn most_fields(&self) -> usize {
        let numbers = self
            .columns()
            .map(|name| name.trim().parse().unwrap_or(usize::MAX));
        numbers
            .max()
            .map_or(usize::MAX, |last| last.saturating_add(1 << 16))
    }

    pub(super) fn charset(&self) -> Result<Charset> {
        let given = self.encoding.as_deref().map(encoding_named).transpose()?;
        Ok(Charset {
            given,
            expects_korean: self.expects_korean,
        })
    }

    pub(super) fn given_decimal(&self) -> Option<Decimal> {
        self.decimal.map(|mark| {
            if mark == ',' {
                Decimal::Comma
            } else {
                Decimal::Point
            }
        })
    }

    pub(super) fn given_delimiter(&self) -> Option<Delimiter> {
        self.delimiter.map(|delimiter| {
            if delimiter == ' ' {
                Delimiter::Spaces
            } else {
                Delimiter::Byte(delimiter as u8)
            }
        })
    }
}
