//! `curvefig squares`

use super::curves::{Answer, Framing, PARTS, PLACES, count, is_slow_to_count};
use crate::evaluation::{Call, Context, Evaluation, Request, Scope};
use crate::failure::{Outcome, require};
use crate::figure_options::{FigureOptions, Motion, offering, parts};
use crate::input::Input;
use clap::Args;
use curvefig::{Animation, read_curves};
use std::{path::PathBuf, str::FromStr};

const MORE: &str = "\
Examples:
  curvefig squares input.txt
  curvefig squares input.txt -o squares.png --lang ko
  curvefig squares input.txt --width 360 --mark 4,2=shared
  curvefig squares input.txt --board none --rule edges
  echo 3 3 0 1  4 2 1 3  4 2 2 1 | curvefig squares --animate grow";

#[derive(Args)]
#[command(after_long_help = format!("{PLACES}\n\n{MORE}"), allow_negative_numbers = true, mut_args(parts(&PARTS[..PARTS.len() - 1])))]
#[command(mut_arg("animate", offering(&[Animation::Grow], Animation::ALL)))]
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

impl Call for Options {
    fn request(&self) -> Outcome<Request<'_>> {
        require(self.motion.animate.is_none_or(|how| how == Animation::Grow), "squares can only --animate grow")?;
        Ok(Request {
            motion: self.motion,
            needs_svg: self.framing.exact,
            lists: self.answer.list.is_some(),
            inputs: vec![self.input()?],
            ..Request::new(&self.figure, "squares", self.framing != Framing::default())
        })
    }

    fn evaluate(&self, context: &Context) -> Outcome<Evaluation<'_>> {
        let curves = self.input()?.read(&context.console, |stream| read_curves(stream))?;
        if is_slow_to_count(&curves) {
            context.rehearse(|style| self.framing.figure(&curves, None).draw(&style.clone().highlight(None)))?;
        }
        let squares = count(&curves, self.answer.rule, self.board.0, &context.console)?;
        let picture = context.draw(|style| self.framing.figure(&curves, Some(&squares)).draw(style))?;
        let (notes, scope) = (squares.notes(), Scope::Curves(curves.clone()));
        Ok(Evaluation { notes, picture, scope, answer: self.answer.about(curves, Some(squares), self.figure.json) })
    }
}

impl Options {
    fn input(&self) -> Outcome<Input<'_>> {
        Input::new(self.file.as_deref(), "squares")
    }
}
