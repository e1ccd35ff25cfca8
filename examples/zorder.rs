//! Solves Baekjoon 1074, and shows what a box costs to read from a Z-ordered table.

use curvefig::{Cell, CellBox, Grid, Layout, Query, Style, ZOrderFigure};

fn main() -> curvefig::Result<()> {
    let (grid, cell) = (Grid::new(3, Layout::Z)?, Cell { row: 2, col: 3 });
    println!("{}", grid.index(cell)?);
    ZOrderFigure::new(grid)
        .cell(cell)
        .steps(true)
        .draw(&Style::new())?
        .save("descent.png")?;

    let cells = CellBox::new(2..=6, 2..=3);
    Query::new(grid, cells)?
        .runs()
        .for_each(|run| println!("{run:?}"));
    ZOrderFigure::new(grid)
        .query(cells)
        .draw(&Style::new())?
        .save("query.svg")
}
