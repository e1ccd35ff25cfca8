//! How an input is to be read.

use super::frame::Frame;
use super::text::{Charset, Decimal, Delimiter, Missing, Step, encoding_named};
use super::timeline::Clock;
use super::{ByteView, Region, labels, problems};
use crate::diagnostic::message;
use crate::error::{Error, Result, expected};
use crate::geometry::{Cell, Curve, Grid, Layout};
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
    /// By its position from 0.
    pub(super) fn at(position: usize) -> Self {
        Self((position + 1).to_string())
    }
}

impl FromStr for Column {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if matches!(text.trim(), "" | "0") {
            Err(expected(text, message!("a column"), message!("its name, or its number from 1")))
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
        let header =
            if text.trim().eq_ignore_ascii_case("none") { Ok(Self::None) } else { text.trim().parse().map(Self::Line) };
        header.map_err(|_| expected(text, message!("a header"), message!("the number of its line from 1, or none")))
    }
}

builder! {
    /// How to read a heatmap's input. Whatever is not set is guessed from the name and the content.
    ///
    /// Each setter is the option of the same name of `curvefig heatmap`. Gzip is decompressed, except as bytes.
    #[derive(Clone, Debug, Default)]
    pub struct Source {
        pub(super) name: String,
        pub(super) missing: Missing,
        pub(crate) frame: Option<Arc<dyn Frame>>,
    }
    options {
        /// The kind of input.
        input_format: Option<InputFormat>,
        /// By default the only numeric column, or the only one beside a running index or time.
        value_column: Option<Column>,
        /// Gives each row's index, time or address. By default the column of times or of addresses; `none` places rows by
        /// their position.
        index_column: Option<Column>,
        /// Makes each row cover the range from its index to this one, both included.
        last_column: Option<Column>,
        /// Like `last_column`, but the end is not included, as in BED files.
        end_column: Option<Column>,
        /// Gives a panel to each value in this column.
        panel_column: Option<Column>,
        /// The time that one index stands for. By default the usual gap between the rows.
        step: Option<Step>,
        /// Which line names the columns.
        header: Option<Header>,
        /// What separates a table's columns. A space stands for any run of them.
        delimiter: Option<char>,
        /// The decimal mark: `.` or `,`.
        decimal: Option<char>,
        /// Reads the file as it is, and shows this of it.
        bytes: Option<ByteView>,
        /// Tells the detector of encodings to expect Korean. A heatmap does so when its language is Korean.
        expects_korean: bool,
    }
    texts {
        /// The text encoding, by a name such as `cp949`.
        encoding,
        /// How times are spelled: in strftime, or as `unix`, `unix-ms` or `excel`.
        time_format,
        /// The calendar that days and labels follow, such as `Asia/Seoul`, `+09:00` or `UTC`. By default, the offsets that
        /// the file writes; `file` drops those. Times with no offset are in the zone already.
        time_zone,
        /// Columns that are consecutive values, by number or name, as in `2-25`. They divide a row's step evenly.
        across,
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
        Self { name: name.into(), ..self }
    }

    /// Adds a spelling of a missing value, such as `***` or `-99.99`. `none` says that such numbers are values.
    #[must_use]
    pub fn missing(mut self, text: impl AsRef<str>) -> Self {
        self.missing.add(text.as_ref());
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
        let named = [&self.value_column, &self.index_column, &self.last_column, &self.end_column, &self.panel_column];
        let named = named.into_iter().flatten();
        named.map(|Column(name)| name.as_str()).chain(self.across.iter().flat_map(|across| across.split('-')))
    }

    pub(super) fn names_a_column(&self) -> bool {
        self.columns().next().is_some()
    }

    pub(super) fn asks_for_times(&self) -> bool {
        self.step.is_some() || self.time_format.is_some() || self.time_zone.is_some()
    }

    pub(super) fn zone(&self) -> Result<Clock> {
        self.time_zone.as_deref().map_or(Ok(Clock::default()), Clock::named)
    }

    /// Where columns are asked for by number, those far past them are never held.
    pub(super) fn most_fields(&self) -> usize {
        let numbers = self.columns().map(|name| name.trim().parse().unwrap_or(usize::MAX));
        numbers.max().map_or(usize::MAX, |last| last.saturating_add(1 << 16))
    }

    pub(super) fn charset(&self) -> Result<Charset> {
        let given = self.encoding.as_deref().map(encoding_named).transpose()?;
        Ok(Charset { given, expects_korean: self.expects_korean })
    }

    pub(super) fn given_decimal(&self) -> Option<Decimal> {
        self.decimal.map(|mark| if mark == ',' { Decimal::Comma } else { Decimal::Point })
    }

    pub(super) fn given_delimiter(&self) -> Option<Delimiter> {
        self.delimiter
            .map(|delimiter| if delimiter == ' ' { Delimiter::Spaces } else { Delimiter::Byte(delimiter as u8) })
    }
}
