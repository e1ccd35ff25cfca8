//! Solves Baekjoon 15685, and shows the squares that count.

use curvefig::{DragonFigure, Lang, Rule, Squares, Style, read_curves};

fn main() -> curvefig::Result<()> {
    let curves = read_curves("4\n3 3 0 1\n4 2 1 3\n4 2 2 1\n2 7 3 4\n".as_bytes())?;
    let squares = Squares::new(&curves, Rule::Corners, Some(100))?;
    println!("{}", squares.count());
    DragonFigure::of_squares(&squares)
        .draw(&Style::new().lang(Lang::Ko).title("드래곤 커브"))?
        .save("squares.png")
}
