//! Coordinates along a plot's top and left, for lattices and for cells.

use super::{Align, Constraints, Painter};
use crate::drawing::Shade;
use crate::style::{Settings, look};
use kurbo::{Insets, Point, Rect};
use std::ops::RangeInclusive;

/// Between a plot and its ticks.
pub const GAP: f64 = 9.0;

/// The room for ticks of so many characters. The right side has a little, for the last tick and for balance.
pub fn gutter(room: Constraints, characters: usize) -> Insets {
    let left = width_of(room.settings, characters) + GAP;
    Insets::new(left, look::SMALL + GAP, 8.0, 6.0) * room.unit
}

/// How many characters the longest of these takes in decimal.
pub fn characters(values: &RangeInclusive<i64>) -> usize {
    values
        .start()
        .to_string()
        .len()
        .max(values.end().to_string().len())
}

/// An upper bound, in layout units.
fn width_of(settings: &Settings, characters: usize) -> f64 {
    settings.measure("4") * characters as f64 * look::SMALL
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
    ((values.start() + step - 1).div_euclid(step)..=values.end().div_euclid(step))
        .map(move |count| count * step)
}

/// Integer coordinates over a plot.
pub struct Ticks<'a> {
    pub plot: Rect,
    pub cell: f64,
    pub columns: RangeInclusive<i64>,
    pub rows: RangeInclusive<i64>,
    pub place: &'a dyn Fn(i64, i64) -> Point,
    /// Whether steps are powers of two, as suits a grid that is halved.
    pub halves: bool,
    /// How many binary digits to write, instead of decimal ones.
    pub bits: Option<usize>,
    /// The colour of the columns' ticks, and that of the rows'.
    pub shades: [Shade; 2],
}

impl Ticks<'_> {
    /// The distance between ticks at which their labels keep apart.
    pub fn step(&self, painter: &Painter) -> i64 {
        let widest = width_of(
            painter.settings,
            self.bits.unwrap_or(characters(&self.columns)),
        );
        let apart = ((widest + 0.8 * look::SMALL).max(1.6 * look::SMALL) * painter.unit).max(4.0);
        let least = (apart / self.cell).clamp(1.0, 1e15);
        // Once some are skipped, the rest may as well have air.
        let least = if least > 1.0 { least * 1.5 } else { least };
        if self.halves {
            (least.ceil() as u64).next_power_of_two() as i64
        } else {
            round_step(least) as i64
        }
    }

    pub fn paint(&self, painter: &mut Painter) {
        let step = self.step(painter);
        let size = look::SMALL * painter.unit;
        let gap = GAP * painter.unit;
        let left = *self.columns.start();
        let top = *self.rows.start();
        let above = |x| Point::new((self.place)(x, top).x, self.plot.y0 - gap - size * 0.42);
        let beside = |y| Point::new(self.plot.x0 - gap, (self.place)(left, y).y);
        let columns = multiples(self.columns.clone(), step)
            .map(|x| (x, above(x), Align::Middle, self.shades[0]));
        let rows =
            multiples(self.rows.clone(), step).map(|y| (y, beside(y), Align::End, self.shades[1]));
        for (value, at, align, shade) in columns.chain(rows) {
            let text = self
                .bits
                .map_or(value.to_string().replace('-', "−"), |bits| {
                    format!("{value:0bits$b}")
                });
            let label = painter.label(&text, at, align, size, shade);
            painter.put_if_free(label);
        }
    }
}
