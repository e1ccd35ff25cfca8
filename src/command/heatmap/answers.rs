//! What `heatmap` prints: JSON, or lists as CSV.

use crate::command::evaluation::{Answer, json, lines, write_lines};
use crate::{Apart, Bin, Bins, Gap, Result};
use clap::ValueEnum;
use serde::Serialize;
use std::ops::RangeInclusive;

/// What a call asks to be printed.
pub struct Findings {
    pub top: Option<usize>,
    pub bottom: Option<usize>,
    pub apart: Apart,
    pub list: Option<List>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum List {
    Cells,
    Gaps,
}

#[derive(Serialize)]
struct HeatmapSummary {
    count: u128,
    missing: u128,
    min: Option<f64>,
    max: Option<f64>,
    sum: f64,
    order: u32,
    per_cell: u128,
    range: Option<(f64, f64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    top: Option<Vec<Row>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bottom: Option<Vec<Row>>,
}

#[derive(Serialize)]
struct Panels {
    panels: Vec<HeatmapSummary>,
}

#[derive(Serialize)]
struct Row {
    row: u32,
    col: u32,
    first: String,
    last: String,
    value: f64,
}

impl From<Bin> for Row {
    fn from(
        Bin {
            cell,
            first,
            last,
            value,
            ..
        }: Bin,
    ) -> Self {
        Self {
            row: cell.row,
            col: cell.col,
            first,
            last,
            value,
        }
    }
}

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self {
            row,
            col,
            first,
            last,
            value,
        } = self;
        // The debug form has an exponent where the plain one would have hundreds of zeros.
        write!(
            f,
            "{row},{col},{first},{last},{}",
            format!("{value:?}").trim_end_matches(".0")
        )
    }
}

impl Findings {
    /// The highest and the lowest, each if it was asked for.
    fn peaks(&self, bins: &Bins) -> Result<[Option<Vec<Row>>; 2]> {
        let top = self
            .top
            .map(|count| bins.top(count, self.apart))
            .transpose()?;
        let bottom = self
            .bottom
            .map(|count| bins.bottom(count, self.apart))
            .transpose()?;
        Ok([top, bottom].map(|peaks| Some(peaks?.into_iter().map(Row::from).collect())))
    }

    pub fn json(
        &self,
        panels: &[Bins],
        range: Option<RangeInclusive<f64>>,
    ) -> Result<Answer<'static>> {
        let range = range.map(RangeInclusive::into_inner);
        let summary = |bins: &Bins| {
            let &Bins {
                count,
                missing,
                min,
                max,
                sum,
                order,
                per_cell,
                ..
            } = bins;
            let [top, bottom] = self.peaks(bins)?;
            Ok(HeatmapSummary {
                count,
                missing,
                min,
                max,
                sum,
                order,
                per_cell,
                range,
                top,
                bottom,
            })
        };
        let panels: Vec<HeatmapSummary> = panels.iter().map(summary).collect::<Result<_>>()?;
        Ok(lines([if let [only] = &panels[..] {
            json(only)
        } else {
            json(&Panels { panels })
        }]))
    }

    /// The list or the peaks as CSV. With several panels, each line starts with the number of its panel.
    pub fn csv(&self, panels: Vec<Bins>) -> Result<Answer<'static>> {
        let peaks: Vec<_> = panels
            .iter()
            .map(|bins| self.peaks(bins))
            .collect::<Result<_>>()?;
        let header = match self.list {
            None if self.top.or(self.bottom).is_none() => return Ok(lines([""; 0])),
            Some(List::Gaps) => "first,last",
            _ => "row,col,first,last,value",
        };
        let list = self.list;
        Ok(Box::new(move |out| {
            let lead = |panel: &dyn ToString| {
                if panels.len() > 1 {
                    panel.to_string() + ","
                } else {
                    String::new()
                }
            };
            write_lines(out, [lead(&"panel") + header])?;
            for ((bins, peaks), number) in panels.iter().zip(peaks).zip(1..) {
                let lead = lead(&number);
                let line = |row: Row| format!("{lead}{row}");
                match list {
                    Some(List::Cells) => write_lines(out, bins.cells().map(Row::from).map(line))?,
                    Some(List::Gaps) => write_lines(
                        out,
                        bins.gaps()
                            .map(|Gap { first, last, .. }| format!("{lead}{first},{last}")),
                    )?,
                    None => write_lines(out, peaks.into_iter().flatten().flatten().map(line))?,
                }
            }
            Ok(())
        }))
    }
}
