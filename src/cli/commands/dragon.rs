//! `curvefig dragon`

use super::curves::{Answer, Framing, List};
use crate::failure::{Outcome, require};
use crate::figure_options::{FigureOptions, Motion};
use crate::output::{Outputs, Request};
use clap::Args;
use curvefig::{Curve, Direction, Point, Squares};

const MORE: &str = "\
Parts, for --show and --hide: grid, ticks, legend, caption, points, ends, digits, compass

Examples:
  curvefig dragon 12 -o dragon.svg
  curvefig dragon 3 --steps --lang ko
  curvefig dragon 62 --zoom 1e8 --theme dark
  curvefig dragon 14 --arms 4 --size A3 -o poster.png
  curvefig dragon 10 --animate unfold
  curvefig dragon --curve -3,4,0,5 --curve 0,0,up,4 --squares";

#[derive(Args)]
#[command(after_long_help = MORE, allow_negative_numbers = true)]
pub struct Options {
    /// One curve from (0, 0), of generation 0..=62
    #[arg(required_unless_present = "curve")]
    generation: Option<u32>,
    /// Its first direction: 0..=3, or right, up, left, down
    #[arg(long, value_name = "D", conflicts_with = "curve", hide_short_help = true)]
    direction: Option<Direction>,
    /// A curve, instead of GENERATION; repeatable
    #[arg(long, value_name = "X,Y,D,G", allow_hyphen_values = true, conflicts_with = "generation")]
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
    /// Show the construction, a panel for each generation
    #[arg(long)]
    steps: bool,
    /// Draw this panel alone, from 1
    #[arg(long, value_name = "K", hide_short_help = true)]
    panel: Option<usize>,
    #[command(flatten)]
    answer: Answer,
    #[command(flatten)]
    framing: Framing,
    #[command(flatten)]
    motion: Motion,
    #[command(flatten)]
    figure: FigureOptions,
}

impl Options {
    pub fn run(self) -> Outcome {
        let (console, curves) = (self.figure.start()?, self.curves()?);
        let counts = self.squares || self.answer.list == Some(List::Squares);
        require(counts || self.answer.rule.is_none(), "--rule says how squares are counted; add --squares")?;
        let lists = self.answer.list.is_some();
        let asks = self.figure.want_a_picture(&self.motion)
            || self.framing != Framing::default()
            || self.steps
            || self.panel.is_some();
        let name = format!("dragon-{}", curves.iter().map(|curve| curve.generation()).max().unwrap_or(0));
        let request = Request {
            draws: asks || !(lists || self.figure.json),
            name: &name,
            motion: &self.motion,
            needs_svg: self.framing.exact,
            lists,
            inputs: &[],
        };
        let (outputs, style) = (Outputs::new(&self.figure, console, &request)?, self.figure.style(&self.motion)?);

        let squares = counts.then(|| Squares::new(&curves, self.answer.rule.unwrap_or_default(), None)).transpose()?;
        outputs.write(|| {
            Ok(self.framing.figure(&curves, squares.as_ref()).steps(self.steps).panel(self.panel).draw(&style)?)
        })?;
        self.answer.print(&outputs, self.figure.json, &curves, squares.as_ref())
    }

    fn curves(&self) -> Outcome<Vec<Curve>> {
        let single = self
            .generation
            .map(|generation| Curve::new(Point::default(), self.direction.unwrap_or_default(), generation));
        let mut curves = Vec::new();
        for &curve in single.transpose()?.iter().chain(&self.curve) {
            curves.extend(curve.arms(self.arms.unwrap_or(1))?);
            curves.extend(self.twin.then(|| curve.twin()));
        }
        Ok(curves)
    }
}
