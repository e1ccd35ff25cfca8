//! Coordinates along a plot's top and left, for lattices and for cells.

use super::look;
use super::page::{Align, Page, Painter};
use kurbo::{Insets, Point, Rect};
use std::ops::RangeInclusive;

const GAP: f64 = 9.0;
/// The room that ticks take above a plot.
pub const HEIGHT: f64 = look::SMALL + GAP;

/// The room that ticks up to these values take. The right side mirrors the left unless it is `open`, to keep the plot centred.
pub fn gutter(page: &Page, rows: RangeInclusive<i64>, open: bool) -> Insets {
    let left = widest(page, &rows) * look::SMALL + GAP;
    Insets::new(left, HEIGHT, if open { 0.0 } else { left.min(24.0) }, 6.0)
}

/// An upper bound, in ems.
fn widest(page: &Page, values: &RangeInclusive<i64>) -> f64 {
    let digits = |value: &i64| page.measure(&"4".repeat(value.to_string().len()));
    digits(values.start()).max(digits(values.end()))
}

/// The nearest float to a power of ten, which `powf` can miss.
pub fn power(exponent: f64) -> f64 {
    format!("1e{exponent}").parse().unwrap_or(f64::NAN)
}

/// The least of 1, 2, 5, 10, 20… that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = power(least.log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|&step| step >= least * (1.0 - 1e-9))
        .unwrap_or(least)
}

pub fn multiples(values: RangeInclusive<i64>, step: i64) -> impl Iterator<Item = i64> + Clone {
    ((values.start() + step - 1).div_euclid(step)..=values.end().div_euclid(step)).map(move |count| count * step)
}

/// Integer coordinates over a plot.
pub struct Ticks<'a> {
    pub plot: Rect,
    pub cell: f64,
    pub columns: RangeInclusive<i64>,
    pub rows: RangeInclusive<i64>,
    pub place: &'a dyn Fn(i64, i64) -> Point,
    /// Whether steps are powers of two, as suits a grid that is halved.
    pub binary: bool,
}

impl Ticks<'_> {
    /// The distance between ticks at which their labels keep apart.
    pub fn step(&self, painter: &Painter) -> i64 {
        let least = ((widest(painter.page, &self.columns) + 0.8).max(1.7) * look::SMALL * painter.unit / self.cell)
            .clamp(1.0, 1e15);
        let least = if least > 1.0 { least * 1.5 } else { least };
        if self.binary { (least.ceil() as u64).next_power_of_two() as i64 } else { round_step(least) as i64 }
    }

    pub fn paint(&self, painter: &mut Painter) {
        let (step, size, gap) = (self.step(painter), look::SMALL * painter.unit, GAP * painter.unit);
        let (left, top) = (*self.columns.start(), *self.rows.start());
        let columns = multiples(self.columns.clone(), step)
            .map(|x| (x, Point::new((self.place)(x, top).x, self.plot.y0 - gap - size * 0.42), Align::Centre));
        let rows = multiples(self.rows.clone(), step)
            .map(|y| (y, Point::new(self.plot.x0 - gap, (self.place)(left, y).y), Align::Right));
        for (value, at, align) in columns.chain(rows) {
            let label = painter.label(&value.to_string().replace('-', "−"), at, align, size, look::MUTED);
            painter.put_if_free(label);
        }
    }
}
