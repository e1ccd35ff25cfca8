//! What `dragon` and `squares` share.

use super::evaluation::{self, Context, json, lines, write_lines};
use crate::options::parsers::one_of;
use crate::{Bounds, Curve, FoldedCurves, Result, Rule, Squares};
use clap::{Args, ValueEnum};
use serde::Serialize;
use std::sync::PoisonError;

/// Whether counting may take seconds, as it does where large curves overlap. The options are then checked before the count.
pub fn is_slow_to_count(curves: &[Curve]) -> bool {
    curves
        .iter()
        .filter(|curve| curve.generation() > 16)
        .count()
        > 1
}

pub fn count(
    curves: &[Curve],
    rule: Option<Rule>,
    board: Option<u64>,
    context: &Context,
) -> Result<Squares> {
    let last = || {
        context
            .last_count
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    };
    let scene = (curves.to_vec(), rule.unwrap_or_default(), board);
    let known = last()
        .take_if(|(known, _)| *known == scene)
        .map(|(_, squares)| squares);
    let squares = known.map_or_else(
        || Squares::with_progress(curves, scene.1, board, &*context.host.watcher("counting")),
        Ok,
    )?;
    *last() = Some((scene, squares.clone()));
    Ok(squares)
}

pub const PLACES: &str =
    "Places, for --mark and --arrow: X,Y; start; end; 37%; or a box X0,Y0,X1,Y1";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum List {
    /// x,y in walking order
    Points,
    /// A digit for each segment
    Directions,
    /// Top left corners x,y, sorted by y and then x
    Squares,
}

#[derive(Args)]
#[command(next_help_heading = "Answer")]
pub struct Answer {
    /// Count squares by their four corners or their four sides (edges) [default: corners]
    #[arg(long, value_parser = one_of(Rule::ALL), ignore_case = true, hide_possible_values = true, hide_short_help = true)]
    pub rule: Option<Rule>,
    /// Print these, one a line
    #[arg(
        long,
        value_name = "WHAT",
        ignore_case = true,
        conflicts_with = "json",
        hide_short_help = true
    )]
    pub list: Option<List>,
}

#[derive(Serialize)]
struct CurveSummary<T> {
    segments: u128,
    bounds: Option<[T; 4]>,
    end: Option<[T; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    squares: Option<u128>,
}

fn segments(curves: &[Curve]) -> u128 {
    curves
        .iter()
        .map(|curve| u128::from(curve.segment_count()))
        .sum()
}

impl Answer {
    /// Off the lattice there are only points to list, and no squares.
    pub fn about_folded(&self, folded: FoldedCurves, as_json: bool) -> evaluation::Answer<'static> {
        if self.list.is_some() {
            return Box::new(move |out| {
                write_lines(out, folded.points().map(|[x, y]| format!("{x},{y}")))
            });
        }
        lines(as_json.then(|| {
            json(&CurveSummary {
                segments: segments(folded.curves()),
                bounds: Some(folded.bounds()),
                end: Some(folded.end()),
                squares: None,
            })
        }))
    }

    pub fn about(
        &self,
        curves: Vec<Curve>,
        squares: Option<Squares>,
        as_json: bool,
    ) -> evaluation::Answer<'static> {
        let count = squares.as_ref().map(Squares::count);
        match self.list {
            Some(List::Points) => lines(curves.into_iter().flat_map(Curve::points)),
            Some(List::Directions) => lines(curves.into_iter().flat_map(Curve::directions)),
            Some(List::Squares) => {
                Box::new(move |out| write_lines(out, squares.iter().flat_map(Squares::corners)))
            }
            None if as_json => lines([json(&CurveSummary {
                segments: segments(&curves),
                bounds: curves
                    .iter()
                    .map(|curve| curve.bounds())
                    .reduce(Bounds::union)
                    .map(|Bounds { min, max }| [min.x, min.y, max.x, max.y]),
                end: curves.first().map(|curve| [curve.end().x, curve.end().y]),
                squares: count,
            })]),
            None => lines(count),
        }
    }
}
