//! Traversals of a grid: the order of its cells, one cell's index, and what a box costs to read.

use super::steps::{self, Steps};
use crate::diagnostic::message;
use crate::error::{Error, Result, require};
use crate::geometry::{Cell, CellBox, Grid, Layout, Query};
use crate::layout::{Page, Panel};
use crate::options::builder;
#[cfg(feature = "commands")]
use crate::options::parsers::{one_of, positive, span};
use crate::picture::Picture;
use crate::plot::zorder::{BitsPlot, DescentPlot, Marked, TraversalPlot, TreePlot};
use crate::plot::{DOT, Notation};
use crate::style::{Animation, Part, Settings, Style, Words, look};
use std::{num::NonZeroU64, ops::RangeInclusive, sync::Arc};

const MAX_LAYOUTS: usize = 32;
/// Beyond this order, a whole grid is dense with colour.
const MAX_UNCOLOURED: u32 = 5;
/// Beyond this order, each panel of a descent is enlarged to the square that is being split.
const MAX_WHOLE: u32 = 3;
/// A caption lists this many runs.
const MAX_LISTED: usize = 6;

/// What the options come to.
enum ZOrderMode {
    /// A panel for each layout.
    Traversal,
    Orders(Steps),
    Descent(Cell, Steps),
    Tree,
    Bits(Cell),
}

builder! {
    /// A figure of the order in which a grid's cells are visited. The time to draw it depends on its pixels.
    ///
    /// The setters follow the arguments of `curvefig zorder`.
    ///
    /// ```
    /// use curvefig::{Cell, Grid, Layout, Style, ZOrderFigure};
    ///
    /// let descent = ZOrderFigure::new(Grid::new(3, Layout::Z)?).cell(Cell { row: 2, col: 3 }).steps(true);
    /// assert!(descent.draw(&Style::new())?.alt().contains("index 13"));
    /// # Ok::<(), curvefig::Error>(())
    /// ```
    #[derive(Clone, Debug)]
    pub struct ZOrderFigure in "View" {
        pub(crate) grid: Grid = Grid::new(0, Layout::Z).expect("a grid of one cell"),
        queries: Vec<CellBox>,
    }
    options {
        /// Marks a cell.
        #[arg(skip)]
        cell: Option<Cell>,
        /// Instead of `cell`: marks the cell that has this index in each layout.
        #[arg(skip)]
        index: Option<u64>,
        /// Draws only these cells, as `--rows` and `--cols` do.
        #[arg(skip)]
        window: Option<CellBox>,
        /// A panel for each of these, at one scale and with one legend, instead of the grid's own layout.
        #[arg(skip)]
        layouts: Vec<Layout>,
        /// The descent to the cell or, without one, orders 1..=ORDER
        #[arg(long)]
        steps: bool,
        /// The orders or the levels of the steps, from 1 [default: the last twelve]
        #[arg(long, value_name = "A-B", value_parser = span, hide_short_help = true)]
        levels: Option<RangeInclusive<u32>>,
        /// Draw this panel alone, from 1
        #[arg(long, value_name = "K", hide_short_help = true)]
        panel: Option<usize>,
        /// The recursion tree
        #[arg(long)]
        tree: bool,
        /// The bits of the row and the column, interleaved into the index
        #[arg(long, hide_short_help = true)]
        bits: bool,
        /// Colour cells by visit order
        #[arg(long, hide_short_help = true)]
        heatmap: bool,
        /// How indices are written [default: decimal]
        #[arg(long, value_parser = one_of(Notation::ALL), ignore_case = true, hide_short_help = true)]
        notation: Option<Notation>,
        /// Cut the grid into chunks of K consecutive cells, as the files of a table
        #[arg(long, value_name = "K", value_parser = positive::<NonZeroU64>, hide_short_help = true)]
        chunks: Option<NonZeroU64>,
    }
    texts {
        /// The plural for chunks, as in files
        #[arg(long, value_name = "TEXT", hide_short_help = true)]
        chunk_name,
    }
    custom {}
}

impl ZOrderFigure {
    /// Those of a traversal, which has the most.
    pub(crate) const PARTS: &[Part] = {
        use Part::*;
        &[
            Grid, Ticks, Legend, Caption, Path, Ends, Numbers, Quadrants, Axes, Boxes, Runs,
            Colors, Strip,
        ]
    };

    /// The numbered grid and its path; as cells shrink, the path alone, and then colours by visit order.
    pub fn new(grid: Grid) -> Self {
        Self::of(grid, Vec::new())
    }

    /// Adds a box to the query. The figure shows the runs of all the boxes, and the cells that a plain scan wastes.
    #[must_use]
    pub fn query(mut self, cells: impl Into<Option<CellBox>>) -> Self {
        self.queries.extend(cells.into());
        self
    }

    fn index_notation(&self) -> Notation {
        self.notation.unwrap_or_default()
    }

    fn has_query(&self) -> bool {
        !self.queries.is_empty()
    }

    /// Lays the figure out. Fails if options conflict or are past a limit.
    pub fn draw(&self, style: &Style) -> Result<Picture> {
        use Part::*;
        let mode = self.mode(style)?;
        let (name, parts, animations): (_, &[Part], &[Animation]) = match mode {
            ZOrderMode::Tree => (message!("a recursion tree"), &[Caption, Numbers], &[]),
            ZOrderMode::Bits(_) => (message!("a figure of bits"), &[Caption], &[]),
            ZOrderMode::Descent(..) => (
                message!("a descent"),
                &[Grid, Ticks, Caption, Path, Numbers, Quadrants, Axes],
                &[],
            ),
            _ => (message!("a traversal"), Self::PARTS, &[Animation::Grow]),
        };
        let settings = Settings::new(style, &name, parts, animations)?;
        let page = match mode {
            ZOrderMode::Traversal => self.page_of_traversals(&settings)?,
            ZOrderMode::Orders(steps) => self.page_of_steps(&settings, &steps, |order| {
                let grid = self.grids()[0].at_order(order);
                Ok(Panel::new(
                    TraversalPlot {
                        is_step: true,
                        ..self.traversal(grid, settings.words)?
                    },
                    settings.words.order(order),
                ))
            })?,
            ZOrderMode::Descent(cell, steps) => self.page_of_steps(&settings, &steps, |step| {
                let grid = self.grids()[0];
                let level = self.grid.order() + 1 - step;
                Ok(Panel::new(
                    DescentPlot {
                        grid,
                        cell,
                        level,
                        notation: self.index_notation(),
                        is_whole: grid.order() <= MAX_WHOLE,
                    },
                    settings.words.ungrouped().side(1 << level),
                ))
            })?,
            ZOrderMode::Tree => self.page_of_tree(&settings),
            ZOrderMode::Bits(cell) => {
                let words = settings.words.ungrouped();
                let grid = self.grids()[0];
                let labels = [&style.y_label, &style.x_label]
                    .map(|label| label.as_deref().filter(|text| !text.is_empty()));
                let names = words.row_and_column(cell, labels[0], labels[1]);
                let panels = vec![Panel::new(BitsPlot { grid, cell, names }, "")];
                // The labels name the bits, and there are no axes to put them on.
                let unlabelled = Style {
                    x_label: None,
                    y_label: None,
                    ..style.clone()
                };
                let settings = Settings::new(&unlabelled, &name, parts, animations)?;
                let mut page = Page::new(
                    &settings,
                    panels,
                    self.facts(words, grid),
                    words.cell_axes(),
                );
                page.facts.push(words.woven());
                page
            }
        };
        let is_dense = self.grid.order() > MAX_UNCOLOURED && self.window.is_none() && !self.tree;
        let has_orange = self.has_query() || self.tree || self.cell_in(self.grid).is_some();
        let unused = if has_orange { look::BLUE } else { look::ORANGE };
        Page {
            mark_shade: (!is_dense && !self.heatmap && self.chunks.is_none()).then_some(unused),
            ..page
        }
        .draw()
    }

    fn mode(&self, style: &Style) -> Result<ZOrderMode> {
        self.cell.map(|cell| self.grid.index(cell)).transpose()?;
        self.queries
            .iter()
            .chain(&self.window)
            .try_for_each(|&cells| self.grid.check_box(cells))?;
        for mark in &style.marks {
            mark.from
                .iter()
                .chain([&mark.place])
                .try_for_each(|place| self.index_notation().check_unambiguous(place))?;
        }
        self.index.map(|index| self.grid.cell(index)).transpose()?;
        require!(
            self.cell.is_none() || self.index.is_none(),
            "a cell conflicts with --index; choose one"
        );
        steps::check(self.steps, &self.levels, self.panel)?;
        require!(
            self.layouts.len() <= MAX_LAYOUTS,
            "--layout is past the limit of {limit} panels",
            limit = MAX_LAYOUTS
        );
        require!(
            self.cell_in(self.grid).is_none() || !self.has_query(),
            "a cell conflicts with --query; choose one"
        );
        require!(
            !(self.steps && self.tree),
            "--steps conflicts with --tree; choose one"
        );
        require!(
            !(self.bits && (self.steps || self.tree)),
            "--bits conflicts with --steps and --tree; choose one"
        );
        require!(
            !self.bits || self.grid.order() > 0,
            "order 0 has no bits; use an order of 1 or more"
        );
        require!(
            !self.bits || style.highlight.is_none(),
            "--bits has no cell to --highlight; use --color"
        );
        require!(
            !(self.steps && style.animate.is_some()),
            "--steps conflicts with --animate; choose one"
        );
        require!(
            self.chunk_name.is_none() || self.chunks.is_some(),
            "--chunk-name needs --chunks"
        );
        require!(
            self.chunk_name
                .as_ref()
                .is_none_or(|name| name.chars().count() <= 2000),
            "--chunk-name is past the limit of 2,000 characters"
        );
        require!(
            !(self.heatmap && self.chunks.is_some()),
            "--heatmap conflicts with --chunks; choose one"
        );
        require!(
            style.highlight.is_none()
                || self.tree
                || self.cell_in(self.grid).is_some()
                || self.has_query(),
            "--highlight colours a marked cell or a --query; give one"
        );
        if !self.steps && !self.tree && !self.bits {
            return Ok(ZOrderMode::Traversal);
        }

        require!(
            !self.has_query() && self.window.is_none(),
            "--steps, --tree and --bits conflict with --query, --rows and --cols"
        );
        require!(
            self.layouts.len() <= 1,
            "--steps, --tree and --bits conflict with a list of layouts; give one"
        );
        let steps = || Steps::new(1..=self.grid.order(), &self.levels, self.panel);
        let mode = match self.cell_in(self.grids()[0]) {
            _ if self.tree => ZOrderMode::Tree,
            Some(cell) if self.bits => ZOrderMode::Bits(cell),
            None if self.bits => {
                return Err(Error::argument(message!(
                    "--bits shows one cell; give its ROW and COL, or --index"
                )));
            }
            Some(cell) => ZOrderMode::Descent(cell, steps()?),
            None => return Ok(ZOrderMode::Orders(steps()?)),
        };
        require!(
            !self.heatmap && self.chunks.is_none(),
            "the descent, the tree and the bits conflict with --heatmap and --chunks"
        );
        require!(
            self.grids()[0].layout() == Layout::Z,
            "the descent, the tree and the bits need `--layout z`"
        );
        Ok(mode)
    }

    fn grids(&self) -> Vec<Grid> {
        if self.layouts.is_empty() {
            vec![self.grid]
        } else {
            self.layouts
                .iter()
                .map(|&layout| self.grid.in_layout(layout))
                .collect()
        }
    }

    fn cell_in(&self, grid: Grid) -> Option<Cell> {
        self.cell.or(self.index.map(|index| grid.cell_at(index)))
    }

    fn chunk_count(&self, size: NonZeroU64) -> u128 {
        u128::from(self.grid.last_index() / size) + 1
    }

    fn traversal(&self, grid: Grid, words: Words) -> Result<TraversalPlot> {
        let query = self
            .has_query()
            .then(|| Query::union(grid, &self.queries))
            .transpose()?;
        let marked = match &query {
            Some(query) => Marked::Query {
                query: query.clone(),
                runs: query.collect_runs()?.len(),
            },
            None => self.cell_in(grid).map_or(Marked::Nothing, Marked::Cell),
        };
        Ok(TraversalPlot {
            grid,
            window: self.window.unwrap_or(grid.bounds()),
            marked,
            chunks: self.chunks,
            chunks_read: query.zip(self.chunks).map(|(query, size)| {
                words.chunks_read(
                    query.chunks_read(size),
                    self.chunk_count(size),
                    self.chunk_name.as_deref(),
                )
            }),
            heatmap: self.heatmap,
            notation: self.index_notation(),
            is_panel: self.steps || self.layouts.len() > 1,
            is_step: false,
        })
    }

    fn page_of_traversals(&self, settings: &Arc<Settings>) -> Result<Page> {
        let words = settings.words.ungrouped();
        let plots: Vec<TraversalPlot> = self
            .grids()
            .into_iter()
            .map(|grid| self.traversal(grid, words))
            .collect::<Result<_>>()?;
        let mut facts: Vec<String> = plots
            .iter()
            .flat_map(|plot| self.facts(words, plot.grid))
            .collect();
        let shown = if self.has_query() {
            &self.queries
        } else {
            self.window.as_slice()
        };
        let shown = (!shown.is_empty()).then(|| words.cell_boxes(shown));
        let chunks = self.chunks.map(|size| {
            words.chunks(
                self.chunk_count(size),
                size.get(),
                self.chunk_name.as_deref(),
            )
        });
        let caption = match &plots[..] {
            [
                plot @ TraversalPlot {
                    marked: Marked::Query { query, runs },
                    chunks: None,
                    ..
                },
            ] => {
                let written = |run: RangeInclusive<u64>| match run.into_inner() {
                    (first, last) if first == last => first.to_string(),
                    (first, last) => format!("{first}–{last}"),
                };
                let listed: Vec<_> = query.runs().take(MAX_LISTED).map(written).collect();
                let sentence =
                    words.boxes_in_runs(&self.queries, plot.grid.layout(), *runs, &listed);
                facts.push(sentence.trim_end_matches('.').into());
                sentence
            }
            _ => {
                let common = facts.len();
                facts.extend(shown.into_iter().chain(chunks));
                // Panels have their own headings.
                facts[if plots.len() > 1 { common } else { 0 }..].join(DOT)
            }
        };
        // Panels of chunks say enough.
        let has_caption = facts.len() > 1 && (plots.len() == 1 || plots[0].chunks_read.is_none());
        facts.extend(plots.iter().filter_map(|plot| plot.chunks_read.clone()));
        facts.extend(self.heatmap.then(|| words.coloured_by_visit_order()));

        let panel = |plot: TraversalPlot| {
            let index = self.cell_in(plot.grid).map(|cell| {
                self.index_notation()
                    .with_decimal(plot.grid.index_of(cell), plot.grid.order())
            });
            let heading = [words.layout(plot.grid.layout())]
                .into_iter()
                .chain(index)
                .filter(|_| plot.is_panel);
            let heading = heading.collect::<Vec<_>>().join(": ");
            Panel::new(plot, heading)
        };
        let panels = plots.into_iter().map(panel).collect();
        Ok(Page {
            caption,
            has_caption,
            ..Page::new(settings, panels, facts, words.cell_axes())
        })
    }

    fn page_of_steps(
        &self,
        settings: &Arc<Settings>,
        steps: &Steps,
        panel: impl Fn(u32) -> Result<Panel>,
    ) -> Result<Page> {
        let words = settings.words.ungrouped();
        let panels = steps.shown.clone().map(panel).collect::<Result<_>>()?;
        let mut page = Page::new(
            settings,
            panels,
            self.facts(words, self.grids()[0]),
            words.cell_axes(),
        );
        page.facts.push(words.step_by_step());
        Ok(steps.finish(Page {
            has_caption: self.cell_in(self.grid).is_some(),
            ..page
        }))
    }

    fn page_of_tree(&self, settings: &Arc<Settings>) -> Page {
        let words = settings.words.ungrouped();
        let grid = self.grids()[0];
        let target = self.cell_in(grid).map_or(0, |cell| grid.index_of(cell));
        let found = self.cell_in(grid).map(|cell| {
            words.cell_index(
                cell,
                &self.index_notation().with_decimal(target, grid.order()),
            )
        });
        let caption = [words.traversal(grid)]
            .into_iter()
            .chain(found)
            .collect::<Vec<_>>()
            .join(DOT);
        let mut facts = self.facts(words, grid);
        facts.insert(1, words.tree());
        let panel = Panel::new(
            TreePlot {
                grid,
                target,
                notation: self.index_notation(),
            },
            words.call_arguments(),
        );
        Page {
            caption,
            has_caption: true,
            ..Page::new(settings, vec![panel], facts, words.cell_axes())
        }
    }

    /// What a grid shows, for the caption and the description.
    fn facts(&self, words: Words, grid: Grid) -> Vec<String> {
        let marked = self.cell_in(grid).map(|cell| {
            words.cell_index(
                cell,
                &self
                    .index_notation()
                    .with_decimal(grid.index_of(cell), grid.order()),
            )
        });
        [words.traversal(grid)].into_iter().chain(marked).collect()
    }
}
