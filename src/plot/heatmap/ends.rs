//! The scale of a heatmap, from its options and its cells.

use super::statistics::CellStatistics;
use crate::data::{Aggregate, Binned, ByteView, Subject, percentile};
use crate::diagnostic::message;
use crate::error::{Error, Result, expected, require};
use crate::plot::scale::{Norm, Scale};
use std::str::FromStr;

/// An end of a heatmap's colour bar. Written as a number, or as a percentile such as `99%`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum BarEnd {
    /// Where the data ends.
    #[default]
    Auto,
    /// At this value.
    Value(f64),
    /// At this percentile of the cells, from 0 to 100.
    Percentile(f64),
}

impl From<f64> for BarEnd {
    fn from(value: f64) -> Self {
        Self::Value(value)
    }
}

impl From<Option<f64>> for BarEnd {
    fn from(value: Option<f64>) -> Self {
        value.map_or(Self::Auto, Self::Value)
    }
}

impl FromStr for BarEnd {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let end = match text.strip_suffix('%') {
            Some(percent) => percent.trim().parse().map(Self::Percentile),
            None => text.parse().map(Self::Value),
        };
        end.map_err(|_| {
            expected(
                text,
                message!("an end of the colour bar"),
                message!("a number, or a percentile as in 99%"),
            )
        })
    }
}

/// What the options say of the scale.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScaleOptions {
    pub norm: Option<Norm>,
    pub ends: [BarEnd; 2],
    pub center: Option<f64>,
}

impl ScaleOptions {
    pub fn check(self) -> Result<()> {
        for end in self.ends {
            match end {
                BarEnd::Auto => {}
                BarEnd::Value(value) => {
                    require!(value.is_finite(), "--min and --max must be finite numbers")
                }
                BarEnd::Percentile(percent) => {
                    require!(
                        (0.0..=100.0).contains(&percent),
                        "a percentile must be from 0% to 100%"
                    )
                }
            }
        }
        if let [BarEnd::Value(min), BarEnd::Value(max)]
        | [BarEnd::Percentile(min), BarEnd::Percentile(max)] = self.ends
        {
            require!(min < max, "--min must be below --max");
        }
        require!(
            self.center.is_none_or(f64::is_finite),
            "--center must be a finite number"
        );
        Ok(())
    }
}

/// Chooses the colour scale, and finds the least value that it could show.
pub fn scale(
    wanted: ScaleOptions,
    statistics: CellStatistics,
    panels: &[&Binned],
) -> Result<(Scale, f64)> {
    let is_hits = panels[0].subject == Subject::Addresses && statistics.least_positive.is_finite();
    let norm = wanted
        .norm
        .unwrap_or(if is_hits { Norm::Log } else { Norm::Linear });
    let is_log = norm == Norm::Log;
    let [min, max] = wanted.ends.map(|end| match end {
        BarEnd::Auto => None,
        BarEnd::Value(value) => Some(value),
        BarEnd::Percentile(percent) => percentile(
            panels,
            percent,
            if is_log { 0.0 } else { f64::NEG_INFINITY },
        ),
    });
    require!(
        !is_log
            || [min, max, wanted.center]
                .into_iter()
                .flatten()
                .all(|value| value > 0.0),
        "a log scale needs --min, --max and --center above 0; use `--norm symlog` or linear"
    );
    let least = if is_log {
        statistics.least_positive
    } else {
        statistics.least
    };
    // Options that suit the data suit each window of it, whatever that holds.
    let is_part =
        panels[0].is_windowed && (!is_log || panels.iter().any(|binned| binned.totals.max > 0.0));
    if !least.is_finite() && !is_part && (is_log || min.zip(max).is_none()) {
        return Err(Error::input(if is_log {
            message!(
                "a log scale needs a value above 0, and no cell has one; use `--norm symlog` or linear"
            )
        } else {
            message!("no cell has a finite value")
        }));
    }

    // Bytes have natural ends, which make figures of different files comparable.
    let (low, high) = match panels[0].subject {
        Subject::Bytes(view) if !is_log && is_averaged(panels[0]) => (
            0.0,
            if view == ByteView::Entropy {
                8.0
            } else {
                255.0
            },
        ),
        _ => (least, statistics.most),
    };
    let beyond = |end: f64, way: f64| {
        if is_log {
            end * 10f64.powf(way)
        } else {
            end + way * end.abs().max(1.0)
        }
    };
    let (low, high) = match (min, max) {
        (None, None) if !low.is_finite() => (1.0, 10.0),
        (None, Some(max)) if is_part && low >= max => (beyond(max, -1.0), max),
        (Some(min), None) if is_part && high <= min => (min, beyond(min, 1.0)),
        _ => (min.unwrap_or(low), max.unwrap_or(high)),
    };
    require!(
        low <= high,
        "the colour bar would run backwards, from {low} to {high}; give both --min and --max",
        low,
        high
    );
    Ok((Scale::new(norm, low, high, statistics.whole), least))
}

pub fn is_averaged(binned: &Binned) -> bool {
    !matches!(binned.aggregate, Aggregate::Sum | Aggregate::Count)
}
