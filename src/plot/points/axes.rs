//! The ticks under and left of a plot of points, and the names of its axes.

use crate::data::Step;
use crate::data::points::{Dimension, Unit, fraction};
use crate::plot::scale::Scale;
use crate::plot::{Align, Norm, Painter};
use crate::style::{Settings, look};
use kurbo::{Line, Point, Rect};

/// In layout units: a tick's line, and the gap between that and its label.
const LENGTH: f64 = 4.0;
const GAP: f64 = 4.0;

/// The room under a plot for its ticks, in layout units.
pub const HEIGHT: f64 = LENGTH + GAP + look::SMALL;

/// The ticks of one axis: how far along each lies, and its label.
#[derive(Debug, Default)]
pub struct AxisTicks(Vec<(f64, String)>);

impl AxisTicks {
    /// As many round ticks as keep apart on an axis that is so many layout units long.
    pub fn new(
        settings: &Settings,
        dimension: &Dimension,
        ends: [f64; 2],
        length: f64,
        is_level: bool,
    ) -> Self {
        let mut count = (length / if is_level { 52.0 } else { 40.0 }).clamp(2.0, 12.0);
        loop {
            let ticks = Self::about(settings, dimension, ends, count);
            let needed = if is_level {
                ticks.widest(settings) + look::SMALL
            } else {
                1.5 * look::SMALL
            };
            let keep_apart = ticks
                .0
                .array_windows()
                .all(|[(one, _), (next, _)]| (next - one) * length >= needed);
            if keep_apart || count < 1.5 {
                return ticks;
            }
            count *= 0.8;
        }
    }

    fn about(
        settings: &Settings,
        dimension: &Dimension,
        [low, high]: [f64; 2],
        count: f64,
    ) -> Self {
        let mut ticks = match dimension.unit {
            Unit::Time { .. } => round_times(settings, dimension, [low, high], count),
            _ => Scale::new(Norm::Linear, low, high, false).ticks(count),
        };
        for (value, label) in &mut ticks {
            match dimension.unit {
                Unit::Longitude => *label = degrees(*value, label, ['W', 'E']),
                Unit::Latitude => *label = degrees(*value, label, ['S', 'N']),
                // These are likely to be years.
                Unit::Number if low > 1000.0 && high < 3000.0 => *label = label.replace(',', ""),
                _ => {}
            }
        }
        Self(
            ticks
                .into_iter()
                .map(|(value, label)| (fraction(value, low, high), label))
                .collect(),
        )
    }

    /// The width of its widest label, in layout units.
    fn widest(&self, settings: &Settings) -> f64 {
        self.0
            .iter()
            .map(|(_, label)| settings.measure(label) * look::SMALL)
            .fold(0.0, f64::max)
    }

    /// The room that it takes left of a plot, in layout units.
    pub fn width(&self, settings: &Settings) -> f64 {
        self.widest(settings) + LENGTH + GAP
    }

    /// Paints it under a plot. Its labels stay between the two x of `limits`.
    pub fn paint_below(&self, painter: &mut Painter, area: Rect, limits: [f64; 2]) {
        let unit = painter.unit;
        let size = look::SMALL * unit;
        for (along, text) in &self.0 {
            let x = area.x0 + along * area.width();
            let half = painter.settings.measure(text) * size / 2.0;
            let centre = Point::new(
                x.min(limits[1] - half).max(limits[0] + half),
                area.y1 + (LENGTH + GAP) * unit + size / 2.0,
            );
            let label = painter.label(text, centre, Align::Middle, size, look::MUTED);
            // A label that was moved inwards may have come too close to the one before.
            let is_crowded = painter.has_text_in(label.rect().inflate(size / 2.0, -size / 4.0));
            if !is_crowded && painter.put_if_free(label) {
                painter.rules(
                    [Line::new(
                        (x, area.y1),
                        (x, area.y1 + (LENGTH - 1.0) * unit),
                    )],
                    unit,
                    look::RULE,
                );
            }
        }
    }

    pub fn paint_left(&self, painter: &mut Painter, area: Rect) {
        let unit = painter.unit;
        for (along, text) in &self.0 {
            let y = area.y1 - along * area.height();
            let end = Point::new(area.x0 - (LENGTH + GAP) * unit, y);
            let label = painter.label(text, end, Align::End, look::SMALL * unit, look::MUTED);
            if painter.put_if_free(label) {
                painter.rules(
                    [Line::new((area.x0 - LENGTH * unit, y), (area.x0 - unit, y))],
                    unit,
                    look::RULE,
                );
            }
        }
    }
}

fn degrees(value: f64, label: &str, [negative, positive]: [char; 2]) -> String {
    match label.strip_prefix('−') {
        Some(size) => format!("{size}°{negative}"),
        None if value == 0.0 || value >= 180.0 => format!("{label}°"),
        None => format!("{label}°{positive}"),
    }
}

fn round_times(
    settings: &Settings,
    dimension: &Dimension,
    [low, high]: [f64; 2],
    count: f64,
) -> Vec<(f64, String)> {
    let step = Step::round()
        .find(|step| step.microseconds() >= (high - low) / count)
        .unwrap_or(Step::YEAR);
    let words = settings.words;
    let times: Vec<_> = step
        .marks(dimension.wall_time(low))
        .take(40)
        .filter(|&time| (low..=high).contains(&dimension.value_at(time)))
        .collect();
    let has_a_midnight = times.iter().any(|time| time.is_midnight());
    let mut ticks = Vec::new();
    for time in times {
        let is_first = ticks.is_empty();
        let label = words.period(time, step, is_first);
        // Clocks alone would not say which day it is.
        let label = if step < Step::DAY && time.is_midnight() {
            words.period(time, Step::DAY, is_first)
        } else if step < Step::DAY && is_first && !has_a_midnight {
            format!("{} {label}", words.period(time, Step::DAY, is_first))
        } else {
            label
        };
        ticks.push((dimension.value_at(time), label));
    }
    ticks
}
