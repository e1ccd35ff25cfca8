//! Traversals of a grid: the order of its cells, one cell's index, and what a box costs to read.

mod descent;
mod numbers;
mod plot;
mod shading;
mod traversal;
mod tree;

pub use numbers::Notation;

use super::page::Page;
use super::{Animation, Part, Style};
use crate::error::{Result, require};
use crate::geometry::{Cell, CellBox, Grid, Layout};
use crate::picture::Picture;
use crate::spelling::setters;
use std::num::NonZeroU64;

/// A figure of the order in which a grid's cells are visited. Its cost follows its pixels, whatever the order.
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
pub struct ZOrderFigure {
    grid: Grid,
    cell: Option<Cell>,
    query: Option<CellBox>,
    window: Option<CellBox>,
    chunks: Option<NonZeroU64>,
    notation: Notation,
    heatmap: bool,
    steps: bool,
    panel: Option<usize>,
    tree: bool,
}

impl ZOrderFigure {
    /// The numbered grid and its path; as cells shrink, the path alone, and then colours by visit order.
    pub fn new(grid: Grid) -> Self {
        let notation = Notation::default();
        Self {
            grid,
            cell: None,
            query: None,
            window: None,
            chunks: None,
            notation,
            heatmap: false,
            steps: false,
            panel: None,
            tree: false,
        }
    }

    setters! {
        /// Marks a cell.
        cell: Option<Cell>,
        /// Shows a box, its runs, and the cells that a plain scan of it wastes.
        query: Option<CellBox>,
        /// Draws only these cells, as `--rows` and `--cols` do.
        window: Option<CellBox>,
        /// Gives every so many consecutive cells one colour. Those that a query does not read are dimmed.
        chunks: Option<NonZeroU64>,
        /// How indices are written.
        notation: Notation,
        /// Colours cells by visit order, with a colour bar.
        heatmap: bool,
        /// With a cell, a panel for each level of the descent to it; without, one for each order. The last twelve at most.
        steps: bool,
        /// Draws this panel of the steps alone, counted from 1.
        panel: Option<usize>,
        /// Draws the recursion tree, opened along the cell's branch or else the first.
        tree: bool,
    }

    /// Lays the figure out. Fails if options conflict or are past a limit.
    pub fn draw(&self, style: &Style) -> Result<Picture> {
        use Part::*;
        let is_descent = self.steps && self.cell.is_some();
        let page = match () {
            () if self.tree => Page::new(style, "a recursion tree", &[Caption, Numbers], &[]),
            () if is_descent => Page::new(style, "a descent", &[Grid, Ticks, Caption, Path, Numbers, Quadrants], &[]),
            () => Page::new(
                style,
                "a traversal",
                &[Grid, Ticks, Legend, Caption, Path, Ends, Numbers, Quadrants],
                &[Animation::Grow],
            ),
        }?;
        self.check(style, is_descent)?;
        match self.cell {
            _ if self.tree => tree::draw(self, &page),
            Some(cell) if self.steps => descent::draw(self, cell, &page),
            _ => traversal::draw(self, &page),
        }
    }

    fn check(&self, style: &Style, is_descent: bool) -> Result<()> {
        self.cell.map(|cell| self.grid.index(cell)).transpose()?;
        [self.query, self.window].into_iter().flatten().try_for_each(|cells| self.grid.check_box(cells))?;
        require!(self.cell.is_none() || self.query.is_none(), "a cell conflicts with --query; choose one");
        require!(self.panel.is_none() || self.steps, "--panel needs --steps");
        require!(!(self.steps && self.tree), "--steps conflicts with --tree; choose one");
        require!(!(self.steps && style.animate.is_some()), "--steps conflicts with --animate; choose one");
        require!(!(self.heatmap && self.chunks.is_some()), "--heatmap conflicts with --chunks; choose one");
        require!(
            !(self.steps || self.tree) || (self.query.is_none() && self.window.is_none()),
            "--steps and --tree conflict with --query, --rows and --cols"
        );
        require!(
            !(is_descent || self.tree) || (!self.heatmap && self.chunks.is_none()),
            "the descent and the tree conflict with --heatmap and --chunks"
        );
        require!(
            !(is_descent || self.tree) || self.grid.layout() == Layout::Z,
            "the descent and the tree need --layout z"
        );
        require!(
            style.highlight.is_none() || self.tree || self.cell.is_some() || self.query.is_some(),
            "--highlight colours a marked cell or a --query; give one"
        );
        Ok(())
    }

    /// What the figure shows, for its caption and description.
    fn facts(&self, page: &Page) -> Vec<String> {
        let marked = self.cell.map(|cell| {
            page.words.cell_index(cell, &self.notation.with_decimal(self.grid.index_of(cell), self.grid.order()))
        });
        [page.words.traversal(self.grid)].into_iter().chain(marked).collect()
    }
}
