//! Each segment's direction as a digit: beside it if all have room, and otherwise on it.

use super::appearance::digit_size;
use super::on_lattice::OnLattice;
use super::traced::Tracing;
use super::view::View;
use crate::drawing::{Ink, Pen};
use crate::geometry::{Direction, Point};
use crate::plot::{Align, Painter};
use crate::style::{Part, look};
use kurbo::{Circle, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

/// From this many ems to a cell, a square holds a digit at each of its sides.
const SHARED_FROM: f64 = 3.8;
const MAX_MOVES: usize = 64;
/// The radius of the disc under a digit on its segment, in ems.
const DISC: f64 = 0.6;

struct Digit {
    from: Point,
    direction: Direction,
    middle: kurbo::Point,
    ink: Ink,
    side: Direction,
}

impl Digit {
    /// The square that it lies in, named by the sum of two opposite corners.
    fn square(&self) -> Point {
        self.from
            .plus(self.from)
            .plus(self.direction.step())
            .plus(self.side.step())
    }
}

pub fn paint(painter: &mut Painter, tracing: &Tracing<OnLattice>) {
    let View { cell, plot, .. } = tracing.plane().view;
    let size = digit_size(cell, painter.unit);
    let mut digits = on_open_sides(tracing);
    let are_beside = cell >= SHARED_FROM * size || spread_out(&mut digits);
    // Discs hide much of a curve's shape.
    if !are_beside && !painter.settings.asks_for(Part::Digits) {
        return;
    }
    for Digit {
        direction,
        middle,
        ink,
        side,
        ..
    } in digits
    {
        let text = direction.to_string();
        let shade = painter.shade(ink);
        if are_beside {
            let away = tracing.stroke.width / 2.0
                + size
                    * if direction.is_horizontal() {
                        0.68
                    } else {
                        0.58
                    };
            for side in [side, side.plus(2)] {
                let at = middle + Vec2::new(side.step().x as f64, side.step().y as f64) * away;
                let label = painter.label(&text, at, Align::Middle, size, shade);
                if plot.contains_rect(label.rect()) && painter.put_if_free(label) {
                    break;
                }
            }
        } else {
            let label = painter.label(
                &text,
                middle,
                Align::Middle,
                size,
                look::text_on_badge(shade),
            );
            if plot.contains_rect(label.rect()) && painter.put_if_free(label) {
                painter.shape(Circle::new(middle, DISC * size), Pen::Fill, shade);
            }
        }
    }
}

/// Each on the side of its segment where fewer lines are.
fn on_open_sides(tracing: &Tracing<OnLattice>) -> Vec<Digit> {
    let all = || {
        let spans = tracing.spans.iter();
        spans.flat_map(|span| {
            tracing
                .plane()
                .walk(span.curve, span.segments.clone())
                .map(move |segment| (span, segment))
        })
    };
    let drawn: FxHashSet<_> = all()
        .map(|(_, (from, direction))| from.edge(direction))
        .collect();
    let digits = all().map(|(span, (from, direction))| {
        let to = from.plus(direction.step());
        let view = tracing.plane().view;
        let lines = |side: Direction| {
            [from, to]
                .into_iter()
                .filter(|&end| drawn.contains(&end.edge(side)))
                .count()
        };
        let usual = if direction.is_horizontal() {
            Direction::Down
        } else {
            Direction::Right
        };
        let side = if lines(usual) <= lines(usual.plus(2)) {
            usual
        } else {
            usual.plus(2)
        };
        let middle = view.place(from).midpoint(view.place(to))
            + tracing.plane().lane(span.curve, (from, direction));
        Digit {
            from,
            direction,
            middle,
            ink: span.ink,
            side,
        }
    });
    digits.collect()
}

/// Gives each digit a square of its own, if that can be: one that comes to a full square sends the earlier one across its
/// segment, and so on.
fn spread_out(digits: &mut [Digit]) -> bool {
    let mut holders = FxHashMap::default();
    (0..digits.len()).all(|mut moving| {
        if holders.contains_key(&digits[moving].square()) {
            digits[moving].side = digits[moving].side.plus(2);
        }
        (0..MAX_MOVES).any(|_| {
            let Some(earlier) = holders.insert(digits[moving].square(), moving) else {
                return true;
            };
            (moving, digits[earlier].side) = (earlier, digits[earlier].side.plus(2));
            false
        })
    })
}
