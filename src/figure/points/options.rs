//! The builder of a figure of points.

use super::answers::{Chunking, Points};
use super::page;
use crate::data::points::{Area, BinRule, MAX_CHUNKS, PointLayout, PointTable, Selection, Sorting};
use crate::data::{Column, Replay, Source};
use crate::diagnostic::message;
use crate::error::{Result, require};
use crate::geometry::{Grid, Layout};
use crate::options::builder;
#[cfg(feature = "commands")]
use crate::options::parsers::{FRAMING, ListOf, four_columns, one_of, positive};
use crate::picture::Picture;
use crate::spelling::grouped;
use crate::style::{MAX_TEXT_LEN, Part, Settings, Style};
use std::io::{Read, Seek};
use std::num::NonZeroU64;

const DEFAULT_ORDER: u32 = 16;
const DEFAULT_CHUNKS: usize = 32;
const MAX_QUERIES: usize = 100;

builder! {
    /// A figure of a table's rows, sorted along a curve by two columns and cut into chunks.
    ///
    /// Each setter is the option of the same name of `curvefig points`.
    ///
    /// ```
    /// use curvefig::{Area, PointLayout, PointsFigure, Source, Style};
    ///
    /// let figure = PointsFigure::new().layouts([PointLayout::Input, PointLayout::Z]).query(Area::new(0.0, 0.0, 1.0, 1.0));
    /// let figure = figure.chunks(std::num::NonZeroU64::new(2));
    /// let points = figure.read("x,y\n0,0\n9,9\n1,1\n8,8\n".as_bytes(), &Source::new())?;
    /// let read: Vec<_> = figure.sort(&points)?.iter().map(|layout| layout.chunks_read).collect();
    /// assert_eq!(read, [Some(2), Some(1)]);
    /// let picture = figure.draw(&points, &Style::new())?;
    /// # Ok::<(), curvefig::Error>(())
    /// ```
    #[derive(Clone, Debug, Default)]
    pub struct PointsFigure in "Points" {}
    options {
        /// The column of x, by name or number from 1 [default: x, or the longitude]
        #[arg(long, value_name = "COL")]
        x_column: Option<Column>,
        /// The column of y, which grows upwards [default: y, or the latitude]
        #[arg(long, value_name = "COL")]
        y_column: Option<Column>,
        /// The box that the grid covers; rows outside it are left out [default: that of the data]
        #[arg(long, value_name = "X0,Y0,X1,Y1", allow_hyphen_values = true, hide_short_help = true)]
        extent: Option<Area>,
        /// The grid has 2^N cells a side, up to 32 [default: 16]
        #[arg(long, value_name = "N", hide_short_help = true)]
        order: Option<u32>,
        /// How coordinates become cells; rank helps skewed data [default: linear]
        #[arg(long, value_parser = one_of(BinRule::ALL), ignore_case = true, hide_short_help = true)]
        bins: Option<BinRule>,
        /// Rows to a chunk, such as a file or a row group [default: enough for 32 chunks]
        #[arg(long, value_name = "K", value_parser = positive::<NonZeroU64>)]
        chunks: Option<NonZeroU64>,
        /// Four columns that hold each stored chunk's box, from an engine's metadata
        #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = four_columns::<Column>, hide_short_help = true)]
        boxes: Option<[Column; 4]>,
        /// The window that is drawn; it changes no answer
        #[arg(long, group = FRAMING, value_name = "X0,Y0,X1,Y1", allow_hyphen_values = true, hide_short_help = true)]
        view: Option<Area>,
    }
    texts {
        /// What to call the chunks, in the plural, as in files
        #[arg(long, value_name = "WORDS", hide_short_help = true)]
        chunk_name,
    }
    custom {
        /// The order of the rows, or a comma list to compare [default: z; with --query, input,x,z,hilbert]
        #[arg(long, value_parser = ListOf(PointLayout::ALL), ignore_case = true)]
        layout: Option<Layouts>,
        /// Show which chunks this box reads; an empty edge is unbounded; repeat it for the union of several
        #[arg(long, value_name = "X0,Y0,X1,Y1", allow_hyphen_values = true)]
        query: Vec<Area>,
    }
}

/// The list is one value of its option, so that a later `--layout` replaces it.
type Layouts = Vec<PointLayout>;

impl PointsFigure {
    pub(crate) const PARTS: &[Part] = page::PARTS;

    /// A figure of the Z order, in 32 chunks.
    pub fn new() -> Self {
        Self::default()
    }

    /// The orders to compare, with a panel for each.
    #[must_use]
    pub fn layouts(mut self, layouts: impl IntoIterator<Item = PointLayout>) -> Self {
        self.layout = Some(layouts.into_iter().collect());
        self
    }

    /// Adds a box to the query.
    #[must_use]
    pub fn query(mut self, area: Area) -> Self {
        self.query.push(area);
        self
    }

    /// Reads a table or a NumPy array from a stream.
    pub fn read(&self, mut reader: impl Read, source: &Source) -> Result<Points> {
        self.read_input(Replay::of_pipe(&mut reader), source)
    }

    /// Like [`read`](Self::read), from a file. Dates may take a second pass, for which `read` has to keep a copy.
    pub fn read_seekable(&self, mut reader: impl Read + Seek, source: &Source) -> Result<Points> {
        self.read_input(Replay::of_file(&mut reader)?, source)
    }

    /// Takes the x and the y of each row. NaN is missing.
    pub fn points(&self, rows: impl IntoIterator<Item = [f64; 2]>) -> Result<Points> {
        let rows = rows.into_iter().take(PointTable::MAX_ROWS + 1);
        let (x, y): (Vec<f64>, Vec<f64>) = rows.map(|[x, y]| (x, y)).unzip();
        PointTable::check_len(x.len() as u64)?;
        Ok(Points::new(
            PointTable::of_points([x, y], Default::default(), self.extent.as_ref())?.into(),
        ))
    }

    /// Sorts the rows in each layout, cuts them into chunks, and finds what the query reads.
    pub fn sort(&self, points: &Points) -> Result<Vec<Chunking>> {
        self.check()?;
        let table = &points.table;
        let rows = table.x.len().max(1);
        let size = self.chunks.map_or(rows.div_ceil(DEFAULT_CHUNKS), |size| {
            size.get().min(rows as u64) as usize
        });
        require!(
            rows.div_ceil(size) <= MAX_CHUNKS,
            "there would be more chunks than the limit of {limit}; give `--chunks {least}` or more",
            limit = grouped(MAX_CHUNKS),
            least = rows.div_ceil(MAX_CHUNKS)
        );
        let query = self
            .query
            .iter()
            .map(|area| area.resolve(&table.dimensions))
            .collect::<Result<Vec<_>>>()?;
        query.iter().try_for_each(|&area| table.check_edges(area))?;
        let matches = (!query.is_empty() && table.boxes.is_empty()).then(|| table.count_in(&query));
        let layouts = match &self.layout {
            _ if !table.boxes.is_empty() => &[PointLayout::Input][..],
            Some(layouts) => layouts,
            None if query.is_empty() => &[PointLayout::Z],
            None => &[
                PointLayout::Input,
                PointLayout::X,
                PointLayout::Z,
                PointLayout::Hilbert,
            ],
        };
        let order = self.order.unwrap_or(DEFAULT_ORDER);
        let bins = self.bins.unwrap_or_default();
        Ok(layouts
            .iter()
            .map(|&layout| {
                Chunking::new(
                    points,
                    Sorting {
                        layout,
                        order,
                        bins,
                        size,
                    },
                    &query,
                    matches,
                )
            })
            .collect())
    }

    /// Draws a panel for each layout.
    pub fn draw(&self, points: &Points, style: &Style) -> Result<Picture> {
        self.draw_sorted(points, &self.sort(points)?, style)
    }

    /// Draws the result of [`sort`](Self::sort).
    pub(crate) fn draw_sorted(
        &self,
        points: &Points,
        layouts: &[Chunking],
        style: &Style,
    ) -> Result<Picture> {
        Settings::new(style, &message!("a figure of points"), Self::PARTS, &[])?;
        let view = self
            .view
            .as_ref()
            .map(|view| view.resolve(&points.table.dimensions))
            .transpose()?;
        page::page(points, layouts, view, self.chunk_name.as_deref(), style)?.draw()
    }

    /// Refuses what the options rule out, whatever the table.
    pub(crate) fn check(&self) -> Result<()> {
        Grid::new(self.order.unwrap_or(DEFAULT_ORDER), Layout::Z)?;
        require!(
            self.query.len() <= MAX_QUERIES,
            "there are more boxes than the limit of {limit}",
            limit = MAX_QUERIES
        );
        require!(
            self.chunk_name
                .as_ref()
                .is_none_or(|name| name.chars().count() <= MAX_TEXT_LEN),
            "a title, caption or label is past the limit of 2,000 characters"
        );
        let layouts = self.layout.as_deref().unwrap_or(&[PointLayout::Input]);
        let is_distinct = layouts
            .iter()
            .enumerate()
            .all(|(place, layout)| !layouts[..place].contains(layout));
        require!(
            is_distinct && !layouts.is_empty(),
            "--layout needs one or more layouts, each of them once"
        );
        let sorts = self.chunks.is_some()
            || self.order.is_some()
            || self.bins.is_some()
            || layouts != [PointLayout::Input];
        let names_axes = self.x_column.is_some() || self.y_column.is_some();
        require!(
            self.boxes.is_none() || !(sorts || names_axes),
            "--boxes draws chunks as they are stored, and conflicts with --x-column, --y-column, --layout, --order, --bins and --chunks"
        );
        Ok(())
    }

    fn read_input(&self, mut input: Replay, source: &Source) -> Result<Points> {
        self.check()?;
        let selection = match &self.boxes {
            Some(edges) => Selection::Boxes(edges.clone()),
            None => Selection::Points([self.x_column.clone(), self.y_column.clone()]),
        };
        Ok(Points::new(
            source
                .read_points(&mut input, &selection, self.extent.as_ref())?
                .into(),
        ))
    }
}
