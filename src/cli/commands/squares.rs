//! `curvefig squares`

use super::curves::{Answer, Framing};
use crate::failure::{Outcome, require};
use crate::figure_options::{FigureOptions, Motion};
use crate::input::Input;
use crate::output::{Outputs, Request};
use clap::Args;
use curvefig::{Animation, Squares, read_curves};
use std::{path::PathBuf, str::FromStr};

const MORE: &str = "\
Parts, for --show and --hide: grid, ticks, legend, caption, points, ends, digits, compass

Examples:
  curvefig squares input.txt
  curvefig squares input.txt -o squares.png --lang ko
  curvefig squares input.txt --board none --rule edges
  echo 3 3 0 1  4 2 1 3  4 2 2 1 | curvefig squares --animate grow";

#[derive(Args)]
#[command(after_long_help = MORE, allow_negative_numbers = true)]
pub struct Options {
    /// x y d g on each line, after an optional count [default: standard input]
    file: Option<PathBuf>,
    /// Count only the points 0..=N, or the whole plane
    #[arg(long, value_name = "N|none", default_value = "100")]
    board: Board,
    #[command(flatten)]
    answer: Answer,
    #[command(flatten)]
    framing: Framing,
    #[command(flatten)]
    motion: Motion,
    #[command(flatten)]
    figure: FigureOptions,
}

#[derive(Clone)]
struct Board(Option<u64>);

impl FromStr for Board {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("none") {
            Ok(Self(None))
        } else {
            text.parse().map(|side| Self(Some(side))).map_err(|_| "use a whole number from 0, or none")
        }
    }
}

impl Options {
    pub fn run(self) -> Outcome {
        require(self.motion.animate.is_none_or(|how| how == Animation::Grow), "squares can only --animate grow")?;
        let (console, input) = (self.figure.start()?, Input::new(self.file.as_deref(), "squares")?);
        let draws = self.figure.want_a_picture(&self.motion) || self.framing != Framing::default();
        let (lists, needs_svg) = (self.answer.list.is_some(), self.framing.exact);
        let outputs = Outputs::new(
            &self.figure,
            console,
            &Request { draws, name: "squares", motion: &self.motion, needs_svg, lists, inputs: &[&input] },
        )?;
        let style = self.figure.style(&self.motion)?;

        let curves = input.read(console, |stream| read_curves(stream))?;
        let squares = Squares::new(&curves, self.answer.rule.unwrap_or_default(), self.board.0)?;
        console.notes(&squares.notes());
        outputs.write(|| Ok(self.framing.figure(&curves, Some(&squares)).draw(&style)?))?;
        self.answer.print(&outputs, self.figure.json, &curves, Some(&squares))
    }
}
