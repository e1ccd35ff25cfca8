//! `curvefig dragon`

use super::curves::{Answer, List, PLACES, count, is_slow_to_count};
use super::declare::parts;
use super::evaluation::{Call, Context, Evaluation, Request, Scope};
use super::host::Host;
use super::options::FigureOptions;
use crate::diagnostic::message;
use crate::error::require;
use crate::geometry::RIGHT_ANGLE;
use crate::{Animation, Curve, Direction, DragonFigure, Error, FoldedCurves, Part, Point, Result};
use clap::Args;
use std::str::FromStr;

const MORE: &str = "\
Examples:
  curvefig dragon 12 -o dragon.svg
  curvefig dragon 3 --steps --lang ko
  curvefig dragon 8 --width 360 --mark 50%=pivot
  curvefig dragon 62 --zoom 1e8 --theme dark
  curvefig dragon 50 --tile --plain --size 2560x1440
  curvefig dragon 14 --arms 4 --size A3 -o poster.png
  curvefig dragon 62 --angle 95 --theme dark
  curvefig dragon 10 --animate unfold
  curvefig dragon 12 --animate fold
  curvefig dragon 62 --arms 4 --animate loop
  curvefig dragon --curve -3,4,0,5 --curve 0,0,up,4 --squares";

#[derive(Args)]
#[command(after_long_help = format!("{PLACES}\n\n{MORE}"), allow_negative_numbers = true, mut_args(parts(DragonFigure::PARTS)))]
pub struct Options {
    /// One curve from (0, 0), of generation 0..=62
    #[arg(required_unless_present = "curve")]
    generation: Option<u32>,
    /// Its first direction: 0..=3, right, up, left, down, or auto to fill the canvas best
    #[arg(
        long,
        value_name = "D",
        conflicts_with = "curve",
        hide_short_help = true
    )]
    direction: Option<Heading>,
    /// A curve, instead of GENERATION; repeatable
    #[arg(
        long,
        value_name = "X,Y,D,G",
        allow_hyphen_values = true,
        conflicts_with = "generation"
    )]
    curve: Vec<Curve>,
    /// Up to four quarter-turned copies about the start
    #[arg(long, value_name = "N")]
    arms: Option<u32>,
    /// Add the curve that makes it the twindragon
    #[arg(long, conflicts_with = "arms", hide_short_help = true)]
    twin: bool,
    /// Count the squares, print the count and highlight them
    #[arg(long)]
    squares: bool,
    #[command(flatten)]
    answer: Answer,
    #[command(flatten)]
    view: DragonFigure,
    #[command(flatten)]
    pub figure: FigureOptions,
}

/// `None` for `auto`.
#[derive(Clone, Copy)]
struct Heading(Option<Direction>);

impl FromStr for Heading {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let given = (!text.trim().eq_ignore_ascii_case("auto"))
            .then(|| text.parse())
            .transpose();
        given.map(Self).map_err(|_| {
            Error::argument(message!(
                "a direction is 0..=3, right, up, left, down, or auto"
            ))
        })
    }
}

impl Call for Options {
    fn request(&self, _: &dyn Host) -> Result<Request<'_>> {
        require!(
            self.counts() || self.answer.rule.is_none(),
            "--rule says how squares are counted; add --squares"
        );
        require!(
            !self.counts()
                || (self.open_angle().is_none()
                    && self.figure.look.animate != Some(Animation::Fold)),
            "squares and tiles need the lattice, so they conflict with `--animate fold` and an --angle other than 90"
        );
        require!(
            self.answer.list != Some(List::Directions) || self.open_angle().is_none(),
            "direction digits need the lattice, so `--list directions` conflicts with an --angle other than 90"
        );
        require!(
            !self.counts() || self.figure.look.animate != Some(Animation::Unfold),
            "`--animate unfold` conflicts with counted squares"
        );
        require!(
            self.counts() || !self.figure.look.shown.contains(&Part::Numbers),
            "the part numbers is for counted squares; add --squares"
        );
        let lists = self.answer.list.is_some();
        let generation = self
            .curves(Direction::Right)?
            .iter()
            .map(|curve| curve.generation())
            .max()
            .unwrap_or(0);
        // The angle changes the answer, so it alone does not ask for a picture.
        let has_looks = self.view.clone().angle(None).has_options();
        let request = Request::new(
            &self.figure,
            format!("dragon-{generation}"),
            has_looks || !(lists || self.figure.json),
        );
        Ok(Request {
            needs_svg: self.view.exact,
            lists,
            ..request
        })
    }

    fn evaluate<'a>(&'a self, context: &Context<'a>) -> Result<Evaluation<'a>> {
        let direction = match self.direction {
            Some(Heading(None)) => {
                DragonFigure::new(self.curves(Direction::Right)?).best_direction(&context.style)?
            }
            given => given
                .and_then(|Heading(direction)| direction)
                .unwrap_or_default(),
        };
        let curves = self.curves(direction)?;
        let folded = self
            .open_angle()
            .map(|angle| FoldedCurves::new(&curves, angle))
            .transpose()?;
        if self.counts() && is_slow_to_count(&curves) {
            context.rehearse(|style| {
                self.view
                    .with_scene(&curves, None)
                    .draw(&style.clone().highlight(None))
            })?;
        }
        let squares = self
            .counts()
            .then(|| count(&curves, self.answer.rule, None, context));
        let squares = squares.transpose()?;
        let picture =
            context.draw(|style| self.view.with_scene(&curves, squares.as_ref()).draw(style))?;
        let scope = if self.view.steps || self.figure.look.shown.contains(&Part::Pairs) {
            Scope::Fixed
        } else {
            Scope::of_curves(&self.view, &curves, &context.style)?
        };
        let answer = match folded {
            Some(folded) => self.answer.about_folded(folded, self.figure.json),
            None => self.answer.about(curves, squares, self.figure.json),
        };
        Ok(Evaluation {
            notes: Vec::new(),
            picture,
            scope,
            answer,
        })
    }
}

impl Options {
    /// The angle of the folds, unless they are those of the lattice.
    fn open_angle(&self) -> Option<f64> {
        self.view.angle.filter(|&angle| angle != RIGHT_ANGLE)
    }

    fn counts(&self) -> bool {
        self.squares || self.answer.list == Some(List::Squares)
    }

    fn curves(&self, direction: Direction) -> Result<Vec<Curve>> {
        let single = self
            .generation
            .map(|generation| Curve::new(Point::default(), direction, generation));
        let mut curves = Vec::new();
        for &curve in single.transpose()?.iter().chain(&self.curve) {
            curves.extend(curve.arms(self.arms.unwrap_or(1))?);
            curves.extend(self.twin.then(|| curve.twin()));
        }
        Ok(curves)
    }
}
