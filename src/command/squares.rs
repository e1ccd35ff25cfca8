//! `curvefig squares`

use super::curves::{Answer, PLACES, count, is_slow_to_count};
use super::declare::{hiding, parts};
use super::evaluation::{Call, Context, Evaluation, Request, Scope};
use super::host::{Host, Input};
use super::options::FigureOptions;
use crate::diagnostic::message;
use crate::error::require;
use crate::options::parsers::offering;
use crate::{Animation, DragonFigure, Error, Part, Result};
use clap::Args;
use std::{path::PathBuf, str::FromStr};

const MORE: &str = "\
Examples:
  curvefig squares input.txt
  curvefig squares input.txt -o squares.png --lang ko
  curvefig squares input.txt --steps
  curvefig squares input.txt --width 360 --mark 4,2=shared
  curvefig squares input.txt --board none --rule edges
  echo 3 3 0 1  4 2 1 3  4 2 2 1 | curvefig squares --animate grow";

#[derive(Args)]
#[command(after_long_help = format!("{PLACES}\n\n{MORE}"), allow_negative_numbers = true, mut_args(parts(&own_parts())))]
#[command(mut_arg("animate", |how| how.value_parser(offering(&[Animation::Grow], Animation::ALL))))]
#[command(mut_arg("steps", |steps| steps.help("A panel for each curve that is added, with the count so far")))]
#[command(mut_arg("levels", |levels| levels.help("The curves of the steps, from 1 [default: the last twelve]")))]
#[command(mut_args(hiding(&["tile", "angle"])))]
pub struct Options {
    /// x y d g on each line, after an optional count [default: standard input]
    file: Option<PathBuf>,
    /// Count only the points 0..=N, or the whole plane
    #[arg(long, value_name = "N|none", default_value = "100")]
    board: Board,
    #[command(flatten)]
    answer: Answer,
    #[command(flatten)]
    view: DragonFigure,
    #[command(flatten)]
    pub figure: FigureOptions,
}

fn own_parts() -> Vec<Part> {
    DragonFigure::PARTS
        .iter()
        .copied()
        .filter(|&part| part != Part::Pairs)
        .collect()
}

#[derive(Clone)]
struct Board(Option<u64>);

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("none") {
            Ok(Self(None))
        } else {
            text.parse()
                .map(|side| Self(Some(side)))
                .map_err(|_| Error::argument(message!("use a whole number from 0, or none")))
        }
    }
}

impl Call for Options {
    fn request(&self, _: &dyn Host) -> Result<Request<'_>> {
        require!(
            self.figure
                .look
                .animate
                .is_none_or(|how| how == Animation::Grow),
            "squares can only `--animate grow`"
        );
        Ok(Request {
            needs_svg: self.view.exact,
            lists: self.answer.list.is_some(),
            inputs: vec![Input::new(self.file.as_deref())],
            ..Request::new(&self.figure, "squares", self.view.has_options())
        })
    }

    fn evaluate<'a>(&'a self, context: &Context<'a>) -> Result<Evaluation<'a>> {
        let curves = Input::new(self.file.as_deref()).read(context.host, |stream| {
            self.figure.source().read_curves(stream)
        })?;
        if is_slow_to_count(&curves) {
            context.rehearse(|style| {
                self.view
                    .with_scene(&curves, None)
                    .draw(&style.clone().highlight(None))
            })?;
        }
        let squares = count(&curves, self.answer.rule, self.board.0, context)?;
        let mut figure = self.view.with_scene(&curves, Some(&squares));
        figure.is_by_curve = true;
        let picture = context.draw(|style| figure.draw(style))?;
        let notes = squares.notes();
        let scope = if self.view.steps {
            Scope::Fixed
        } else {
            Scope::of_curves(&self.view, &curves, &context.style)?
        };
        Ok(Evaluation {
            notes,
            picture,
            scope,
            answer: self.answer.about(curves, Some(squares), self.figure.json),
        })
    }
}
