//! `curvefig zorder`

use crate::console::Console;
use crate::failure::{Failure, Outcome, require};
use crate::figure_options::{FigureOptions, Motion, one_of, positive};
use crate::input::Input;
use crate::output::{Outputs, Request, json};
use clap::Args;
use curvefig::{Cell, CellBox, Grid, Layout, Notation, Query, ZOrderFigure, read_cells};
use serde::Serialize;
use std::io::{self, BufWriter, Write};
use std::{num::NonZeroU64, ops::RangeInclusive};

const MORE: &str = "\
Parts, for --show and --hide: grid, ticks, legend, caption, path, ends, numbers, quadrants

Examples:
  curvefig zorder 3
  curvefig zorder 3 2 3
  curvefig zorder 3 2 3 --steps --lang ko
  curvefig zorder 3 --query 2-6,2-3 -o query.svg
  curvefig zorder 32 --rows 0-3 --cols 4294967292-4294967295
  echo 2 3 1 | curvefig zorder";

#[derive(Args)]
#[command(after_long_help = MORE, allow_negative_numbers = true)]
pub struct Options {
    /// 2^ORDER cells a side [default: read N r c from standard input]
    order: Option<u32>,
    /// Print the index of the cell in this row
    #[arg(requires = "col", value_parser = coordinate)]
    row: Option<u32>,
    /// and this column
    #[arg(value_parser = coordinate)]
    col: Option<u32>,
    /// Print the row and column of this index
    #[arg(long, value_name = "I", requires = "order", conflicts_with = "row", hide_short_help = true)]
    index: Option<u64>,
    /// Print the index runs of a box, as in 2-6,2-3
    #[arg(long, value_name = "ROWS,COLS", requires = "order", conflicts_with_all = ["row", "index"])]
    query: Option<CellBox>,
    /// The order of the visit [default: z]
    #[arg(long, value_parser = one_of(Layout::ALL), ignore_case = true, hide_short_help = true)]
    layout: Option<Layout>,
    /// Colour every K consecutive cells alike, as the files of a table
    #[arg(long, value_name = "K", value_parser = positive::<NonZeroU64>, hide_short_help = true)]
    chunks: Option<NonZeroU64>,
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    motion: Motion,
    #[command(flatten)]
    figure: FigureOptions,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "View")]
struct View {
    /// The descent to the cell or, without one, orders 1..=ORDER
    #[arg(long)]
    steps: bool,
    /// Draw this panel alone, from 1
    #[arg(long, value_name = "K", hide_short_help = true)]
    panel: Option<usize>,
    /// The recursion tree
    #[arg(long)]
    tree: bool,
    /// Colour cells by visit order
    #[arg(long, hide_short_help = true)]
    heatmap: bool,
    /// How indices are written [default: decimal]
    #[arg(long, value_parser = one_of(Notation::ALL), ignore_case = true, hide_short_help = true)]
    notation: Option<Notation>,
    /// Draw only these rows
    #[arg(long, value_name = "A-B", value_parser = span, hide_short_help = true)]
    rows: Option<RangeInclusive<u32>>,
    /// Draw only these columns
    #[arg(long, value_name = "A-B", value_parser = span, hide_short_help = true)]
    cols: Option<RangeInclusive<u32>>,
}

fn coordinate(text: &str) -> Result<u32, &'static str> {
    text.trim().parse().map_err(|_| "rows and columns are whole numbers in 0..2^ORDER, and at most 4294967295")
}

fn span(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Ok(coordinate(first)?..=coordinate(last)?)
}

#[derive(Default, Serialize)]
struct Summary {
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

impl Options {
    pub fn run(self) -> Outcome {
        let (console, layout) = (self.figure.start()?, self.layout.unwrap_or_default());
        // Chunks are part of a query's JSON, and otherwise only of the picture.
        let draws_chunks = self.chunks.is_some() && !(self.figure.json && self.query.is_some());
        let asks = self.figure.want_a_picture(&self.motion) || self.view != View::default() || draws_chunks;
        if let Some(order) = self.order {
            let grid = Grid::new(order, layout)?;
            let cell = self
                .index
                .map(|index| grid.cell(index))
                .transpose()?
                .or(self.row.zip(self.col).map(|(row, col)| Cell { row, col }));
            return self.answer(
                console,
                grid,
                cell,
                asks || !(cell.is_some() || self.query.is_some() || self.figure.json),
                &[],
            );
        }

        let input = Input::new(None, "zorder")?;
        if asks {
            let (mut first, mut count) = (None, 0u64);
            input.read(console, |stream| {
                read_cells(stream, layout, |grid, cell| {
                    (first, count) = (first.or(Some((grid, cell))), count + 1);
                    Ok(())
                })
            })?;
            let (grid, cell) = first
                .filter(|_| count == 1)
                .ok_or_else(|| Failure::Other(format!("a figure shows one cell, but the input has {count}")))?;
            return self.answer(console, grid, Some(cell), true, &[&input]);
        }
        let mut out = BufWriter::new(io::stdout().lock());
        input.read(Console { quiet: true }, |stream| {
            read_cells(stream, layout, |grid, cell| {
                let line = if self.figure.json {
                    json(&self.summary(grid, Some(cell), None)?)
                } else {
                    grid.index(cell)?.to_string()
                };
                Ok(writeln!(out, "{line}")?)
            })
        })?;
        Ok(out.flush()?)
    }

    fn answer(&self, console: Console, grid: Grid, cell: Option<Cell>, draws: bool, inputs: &[&Input]) -> Outcome {
        require(
            self.motion.animate.is_none_or(|how| how == curvefig::Animation::Grow),
            "zorder can only --animate grow",
        )?;
        let (index, query) = (
            cell.map(|cell| grid.index(cell)).transpose()?,
            self.query.map(|cells| Query::new(grid, cells)).transpose()?,
        );
        let summary = self.figure.json.then(|| self.summary(grid, cell, query)).transpose()?;
        let name = format!("zorder-{}", grid.order());
        let outputs = Outputs::new(
            &self.figure,
            console,
            &Request { draws, name: &name, motion: &self.motion, needs_svg: false, lists: false, inputs },
        )?;
        outputs.write(|| Ok(self.figure_of(grid, cell).draw(&self.figure.style(&self.motion)?)?))?;
        match (summary, query) {
            (Some(summary), _) => outputs.print([json(&summary)]),
            (None, Some(query)) => outputs.print(query.runs().map(|run| format!("{}-{}", run.start(), run.end()))),
            (None, None) if self.index.is_some() => outputs.print(cell),
            (None, None) => outputs.print(index),
        }
    }

    fn figure_of(&self, grid: Grid, cell: Option<Cell>) -> ZOrderFigure {
        let View { steps, panel, tree, heatmap, notation, rows, cols } = &self.view;
        let or_all = |span: &Option<RangeInclusive<u32>>| span.clone().unwrap_or(0..=grid.bounds().max.row);
        let window = (rows.is_some() || cols.is_some()).then(|| CellBox::new(or_all(rows), or_all(cols)));
        let figure = ZOrderFigure::new(grid).cell(cell).query(self.query).window(window).chunks(self.chunks);
        figure.notation(notation.unwrap_or_default()).heatmap(*heatmap).steps(*steps).panel(*panel).tree(*tree)
    }

    fn summary(&self, grid: Grid, cell: Option<Cell>, query: Option<Query>) -> curvefig::Result<Summary> {
        let located = |cell: Cell| grid.index(cell).map(|index| Located { index, row: cell.row, col: cell.col });
        let cost = |query: Query| {
            let runs = query.collect_runs()?.into_iter().map(RangeInclusive::into_inner).collect();
            curvefig::Result::Ok(Cost {
                runs,
                wasted: query.wasted(),
                chunks_read: self.chunks.map(|size| query.chunks_read(size)),
            })
        };
        Ok(Summary { order: grid.order(), cell: cell.map(located).transpose()?, query: query.map(cost).transpose()? })
    }
}
