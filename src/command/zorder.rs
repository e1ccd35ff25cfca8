//! `curvefig zorder`

use super::declare::parts;
use super::evaluation::{
    Answer, Call, Context, Evaluation, Request, Scope, json, lines, unwritten,
};
use super::host::{Host, Input};
use super::options::FigureOptions;
use crate::diagnostic::message;
use crate::error::require;
use crate::options::parsers::{FRAMING, ListOf, offering, span};
use crate::progress::Unwatched;
use crate::spelling::parse_index;
use crate::{Animation, Cell, CellBox, Error, Grid, Layout, Query, Result, ZOrderFigure};
use clap::Args;
use serde::Serialize;
use std::ops::RangeInclusive;

const MORE: &str = "\
Places, for --mark and --arrow: an index as in 13, 0b1101, 0q31 or 0xd; ROW,COL; or FIRST-LAST

Examples:
  curvefig zorder 3
  curvefig zorder 3 2 3
  curvefig zorder 3 2 3 --steps --lang ko
  curvefig zorder 3 5 3 --bits
  curvefig zorder 3 --query 2-6,2-3 -o query.svg
  curvefig zorder 3 --layout rows,z,hilbert --width 700
  curvefig zorder 4 --query 2-11,4-7 --chunks 16 --chunk-name files --layout rows,z
  curvefig zorder 3 --mark 19=here --arrow 19 36=next
  curvefig zorder 32 --rows 0-3 --cols 4294967292-4294967295
  echo 2 3 1 | curvefig zorder";

#[derive(Args)]
#[command(after_long_help = MORE, allow_negative_numbers = true, mut_args(parts(ZOrderFigure::PARTS)))]
#[command(mut_arg("animate", |how| how.value_parser(offering(&[Animation::Grow], Animation::ALL))))]
pub struct Options {
    /// 2^ORDER cells a side [default: read N r c from standard input]
    order: Option<u32>,
    /// The row of a cell, from 0: prints its index
    #[arg(requires = "col", value_parser = coordinate)]
    row: Option<u32>,
    /// The column of that cell, from 0
    #[arg(value_parser = coordinate)]
    col: Option<u32>,
    /// Print the row and column of this index; 0b, 0q or 0x may come before it
    #[arg(long, value_name = "I", requires = "order", conflicts_with = "row", value_parser = index, hide_short_help = true)]
    index: Option<Index>,
    /// Print the index runs of a box, as in 2-6,2-3; repeat it for the union of several
    #[arg(long, value_name = "ROWS,COLS", requires = "order", conflicts_with_all = ["row", "index"])]
    query: Vec<CellBox>,
    /// The order of the visit, or a comma list of them to compare [default: z]
    #[arg(long, value_parser = ListOf(Layout::ALL), ignore_case = true, hide_short_help = true)]
    layout: Option<std::vec::Vec<Layout>>,
    #[command(flatten)]
    view: ZOrderFigure,
    /// Draw only these rows
    #[arg(long, group = FRAMING, value_name = "A-B", value_parser = span, hide_short_help = true, help_heading = "View")]
    rows: Option<RangeInclusive<u32>>,
    /// Draw only these columns
    #[arg(long, group = FRAMING, value_name = "A-B", value_parser = span, hide_short_help = true, help_heading = "View")]
    cols: Option<RangeInclusive<u32>>,
    #[command(flatten)]
    pub figure: FigureOptions,
    /// Whether the order and the cell came from standard input.
    #[arg(skip)]
    was_read: bool,
}

#[derive(Clone)]
struct Index {
    value: u64,
    /// The index as it was typed.
    text: String,
}

fn index(text: &str) -> Result<Index> {
    let value = parse_index(text).ok_or_else(|| {
        Error::argument(message!(
            "use a whole number from 0, as in 13, 0b1101, 0q31 or 0xd"
        ))
    })?;
    Ok(Index {
        value,
        text: text.into(),
    })
}

fn coordinate(text: &str) -> Result<u32> {
    text.trim().parse().map_err(|_| {
        Error::argument(message!(
            "rows and columns are whole numbers in 0..2^ORDER, and at most 4294967295"
        ))
    })
}

#[derive(Serialize)]
struct Panels {
    panels: Vec<GridSummary>,
}

#[derive(Serialize)]
struct GridSummary {
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<String>,
    order: u32,
    #[serde(flatten)]
    cell: Option<Located>,
    #[serde(flatten)]
    query: Option<Cost>,
}

#[derive(Serialize)]
struct Located {
    index: u64,
    row: u32,
    col: u32,
}

#[derive(Serialize)]
struct Cost {
    runs: Vec<(u64, u64)>,
    wasted: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    chunks_read: Option<u128>,
}

impl Call for Options {
    fn request(&self, _: &dyn Host) -> Result<Request<'_>> {
        require!(
            self.figure
                .look
                .animate
                .is_none_or(|how| how == Animation::Grow),
            "zorder can only `--animate grow`"
        );
        if let (Some(notation), Some(index)) = (self.view.notation, &self.index) {
            notation.check_unambiguous(&index.text)?;
        }
        let answers = self.order.is_none()
            || self.row.is_some()
            || self.index.is_some()
            || !self.query.is_empty();
        let draws = self.asks_for_a_view() || !(answers || self.figure.json);
        Ok(Request {
            inputs: self.was_read.then_some(Input(None)).into_iter().collect(),
            ..Request::new(
                &self.figure,
                format!("zorder-{}", self.order.unwrap_or(0)),
                draws,
            )
        })
    }

    fn evaluate<'a>(&'a self, context: &Context<'a>) -> Result<Evaluation<'a>> {
        let Some(order) = self.order else {
            return Ok(Evaluation {
                notes: Vec::new(),
                picture: None,
                answer: self.answer_each_line(context.host),
                scope: Scope::Fixed,
            });
        };
        let grid = Grid::new(order, self.layouts()[0])?;
        let cell = self.row.zip(self.col).map(|(row, col)| Cell { row, col });

        let figure = self.figure_of(grid, cell);
        if !self.query.is_empty() && self.view.chunks.is_some() {
            context.rehearse(|style| figure.draw(&style.clone().highlight(None)))?;
        }
        let figure = self
            .query
            .iter()
            .fold(figure, |figure, &cells| figure.query(cells));
        let picture = context.draw(|style| figure.draw(style))?;
        Ok(Evaluation {
            notes: Vec::new(),
            picture,
            answer: lines(self.answer(order, cell)?),
            scope: if self.view.steps || self.view.tree || self.view.bits {
                Scope::Fixed
            } else {
                Scope::Grid(order)
            },
        })
    }
}

impl Options {
    /// Takes the order and the cell from standard input, if a figure needs them.
    pub fn completed(self, host: &dyn Host, must_draw: bool) -> Result<Self> {
        if self.order.is_some()
            || !(must_draw || self.asks_for_a_view() || self.figure.want_a_picture())
        {
            return Ok(self);
        }
        let mut first = None;
        let mut count = 0u64;
        Input(None).read(host, |stream| {
            self.figure
                .source()
                .read_cells(stream, Layout::Z, |grid, cell| {
                    first = first.or(Some((grid, cell)));
                    count += 1;
                    Ok(())
                })
        })?;
        let (grid, cell) = first.filter(|_| count == 1).ok_or_else(|| {
            Error::input(message!(
                "a figure shows one cell, but the input has {count}",
                count
            ))
        })?;
        Ok(Self {
            order: Some(grid.order()),
            row: Some(cell.row),
            col: Some(cell.col),
            was_read: true,
            ..self
        })
    }

    fn asks_for_a_view(&self) -> bool {
        // Chunks are part of a query's JSON, and otherwise only of the picture.
        let mut view = self.view.clone();
        if self.figure.json && !self.query.is_empty() {
            view.chunks = None;
        }
        view.has_options() || self.rows.is_some() || self.cols.is_some()
    }

    /// Answers standard input as it comes.
    fn answer_each_line<'a>(&'a self, host: &'a dyn Host) -> Answer<'a> {
        Box::new(move |out| {
            let mut failure = None;
            // A progress bar would be in the way of the answer.
            let read = Input(None).read_as(host, false, &Unwatched, |stream| {
                self.figure
                    .source()
                    .read_cells(stream, Layout::Z, |grid, cell| {
                        let written = self
                            .answer(grid.order(), Some(cell))?
                            .try_for_each(|line| writeln!(out, "{line}"));
                        Ok(written
                            .map_err(|error| std::io::Error::from(failure.insert(error).kind()))?)
                    })
            });
            failure.map_or(read, |error| Err(unwritten(error)))
        })
    }

    fn figure_of(&self, grid: Grid, cell: Option<Cell>) -> ZOrderFigure {
        let Self { rows, cols, .. } = self;
        let or_all =
            |span: &Option<RangeInclusive<u32>>| span.clone().unwrap_or(0..=grid.bounds().max.row);
        let window =
            (rows.is_some() || cols.is_some()).then(|| CellBox::new(or_all(rows), or_all(cols)));
        let mut figure = self.view.clone().layouts(self.layouts().into());
        figure.grid = grid;
        figure
            .cell(cell)
            .index(self.index.as_ref().map(|index| index.value))
            .window(window)
    }

    fn layouts(&self) -> &[Layout] {
        self.layout.as_deref().unwrap_or(&[Layout::Z])
    }

    /// The lines for each layout in turn. With `--index`, each layout has its own cell.
    fn answer(&self, order: u32, cell: Option<Cell>) -> Result<Box<dyn Iterator<Item = String>>> {
        let is_list = self.layouts().len() > 1;
        let mut panels = Vec::new();
        let mut lines = Vec::<Box<dyn Iterator<Item = String>>>::new();
        for &layout in self.layouts() {
            let grid = Grid::new(order, layout)?;
            let cell = self
                .index
                .as_ref()
                .map(|index| grid.cell(index.value))
                .transpose()?
                .or(cell);
            let located = cell
                .map(|cell| {
                    grid.index(cell).map(|index| Located {
                        index,
                        row: cell.row,
                        col: cell.col,
                    })
                })
                .transpose()?;
            let query = (!self.query.is_empty())
                .then(|| Query::union(grid, &self.query))
                .transpose()?;
            if self.figure.json {
                let query = query.map(|query| self.cost(query)).transpose()?;
                panels.push(GridSummary {
                    layout: is_list.then(|| layout.to_string()),
                    order,
                    cell: located,
                    query,
                });
                continue;
            }
            let found = if self.index.is_some() {
                cell.map(|cell| cell.to_string())
            } else {
                located.map(|cell| cell.index.to_string())
            };
            let runs = query
                .into_iter()
                .flat_map(|query| query.runs())
                .map(|run| format!("{}-{}", run.start(), run.end()));
            lines.push(Box::new(runs.chain(found).map(move |line| {
                if is_list {
                    format!("{layout} {line}")
                } else {
                    line
                }
            })));
        }
        let summary = if is_list && self.figure.json {
            Some(json(&Panels { panels }))
        } else {
            panels.first().map(json)
        };
        Ok(Box::new(lines.into_iter().flatten().chain(summary)))
    }

    fn cost(&self, query: Query) -> Result<Cost> {
        let runs = query
            .collect_runs()?
            .into_iter()
            .map(RangeInclusive::into_inner)
            .collect();
        Ok(Cost {
            runs,
            wasted: query.wasted(),
            chunks_read: self.view.chunks.map(|size| query.chunks_read(size)),
        })
    }
}
