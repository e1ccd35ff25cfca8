//! The colour bar, upright or level, with its ticks and its name.

use crate::drawing::Pen;
use crate::plot::Element;
use crate::plot::{Align, ColorBar, Frame, Painter, Paragraph};
use crate::style::{Settings, look};
use kurbo::{Line, Point, Rect, Size, Triangle, Vec2};

/// In layout units.
const THICKNESS: f64 = 18.0;
const TIP: f64 = 14.0;
const TICK: f64 = 4.0;
const TICK_GAP: f64 = 9.0;
const SHORTEST: f64 = 120.0;
const LONGEST_LEVEL: f64 = 420.0;
/// About this far apart, along an upright bar.
const TICKS_APART: f64 = 52.0;
const MAX_STEPS: f64 = 256.0;

pub fn upright(bar: ColorBar, settings: &Settings, unit: f64, room: Size) -> Frame {
    // A name that is too long to stand above it runs along it.
    let name = Paragraph::new(settings, &bar.name, look::SMALL * unit, room.width);
    let (name, along) = if name.breaks_a_word || name.lines.len() > 2 {
        (
            Frame::default(),
            Paragraph::new(
                settings,
                &bar.name,
                name.size,
                room.height.max(SHORTEST * unit),
            )
            .turned_frame(look::MUTED),
        )
    } else {
        (name.frame(Align::Start, look::MUTED), Frame::default())
    };
    let length = (room.height - name.size_and(12.0 * unit).height).max(SHORTEST * unit);
    let ticks = ticks(&bar, (length / (TICKS_APART * unit)).clamp(4.0, 9.0));
    let width = (THICKNESS + TICK_GAP + widest(&ticks, settings)) * unit;
    let strip = Frame::new(
        Size::new(width, length),
        Bar {
            bar,
            ticks,
            length,
            is_upright: true,
        },
    );
    Frame::column(
        &[
            name,
            Frame::row(&[strip, along], TICK_GAP * unit, Align::Middle),
        ],
        12.0 * unit,
        Align::Start,
    )
}

pub fn level(bar: ColorBar, settings: &Settings, unit: f64, width: f64) -> Frame {
    let name = Paragraph::new(settings, &bar.name, look::SMALL * unit, width)
        .frame(Align::Middle, look::MUTED);
    let length = width.min(LONGEST_LEVEL * unit);
    let apart = (widest(&ticks(&bar, 6.0), settings) + 16.0) * unit;
    let ticks = ticks(&bar, (length / apart - 1.0).clamp(2.0, 6.0));
    let size = Size::new(length, (THICKNESS + TICK_GAP + look::SMALL) * unit);
    let strip = Frame::new(
        size,
        Bar {
            bar,
            ticks,
            length,
            is_upright: false,
        },
    );
    Frame::column(&[name, strip], 7.0 * unit, Align::Middle)
}

/// A colour bar of some length, with the ticks that were chosen for it.
#[derive(Debug)]
struct Bar {
    bar: ColorBar,
    ticks: Vec<(f64, String)>,
    length: f64,
    is_upright: bool,
}

impl Element for Bar {
    fn paint(&self, painter: &mut Painter, corner: Point) {
        let edge = if self.is_upright {
            Line::new(
                (corner + Vec2::new(0.0, self.length)).round(),
                corner.round(),
            )
        } else {
            Line::new(
                corner.round(),
                (corner + Vec2::new(self.length, 0.0)).round(),
            )
        };
        paint(painter, &self.bar, &self.ticks, edge);
    }
}

fn ticks(bar: &ColorBar, count: f64) -> Vec<(f64, String)> {
    let written = |(value, text): (f64, String)| {
        (
            value,
            if bar.groups_digits {
                text
            } else {
                text.replace(',', "")
            },
        )
    };
    let landmark = bar
        .landmark
        .clone()
        .filter(|(value, _)| (bar.scale.low..=bar.scale.high).contains(value));
    landmark
        .into_iter()
        .chain(bar.scale.ticks(count).into_iter().map(written))
        .collect()
}

/// In layout units.
fn widest(ticks: &[(f64, String)], settings: &Settings) -> f64 {
    ticks
        .iter()
        .map(|(_, text)| settings.measure(text) * look::SMALL)
        .fold(0.0, f64::max)
}

/// `edge` runs from the low end to the high one, along the side that has no ticks.
fn paint(painter: &mut Painter, bar: &ColorBar, ticks: &[(f64, String)], edge: Line) {
    let unit = painter.unit;
    let along = (edge.p1 - edge.p0).normalize();
    let length = edge.length();
    let thickness = (THICKNESS * unit).round();
    if length < 1.0 {
        return;
    }
    let at = |distance: f64, across: f64| edge.p0 + along * distance + along.turn_90() * across;
    let [start, short] = bar.exceeded.map(|exceeded| {
        if exceeded {
            (TIP * unit).min(length / 4.0).round()
        } else {
            0.0
        }
    });
    let end = length - short;
    let span = length - short - start;

    painter.opacity_group(|painter| {
        // Pointed ends say that values lie beyond.
        for (fraction, base, tip) in [(0.0, start + 1.0, 0.0), (1.0, end - 1.0, length)]
            .into_iter()
            .zip(bar.exceeded)
            .filter_map(|(end, has)| has.then_some(end))
        {
            painter.shape(
                Triangle::new(at(base, 0.0), at(base, thickness), at(tip, thickness / 2.0)),
                Pen::Fill,
                bar.shades.at(fraction),
            );
        }
        // Each step reaches under the next, so that no viewer shows a seam.
        let steps = span.clamp(1.0, MAX_STEPS);
        let border = |step: f64| start + (span * step.min(steps) / steps).round();
        for step in (0..steps as u32).map(f64::from) {
            let rect = Rect::from_points(at(border(step), 0.0), at(border(step + 2.0), thickness));
            painter.shape(
                rect,
                Pen::Fill,
                bar.shades.at(step / (steps - 1.0).max(1.0)),
            );
        }
    });

    let size = look::SMALL * unit;
    let mut marks = Vec::new();
    for (value, text) in ticks {
        let distance = start + bar.scale.fraction(*value) * span;
        // A label at an end stays within the bar's length.
        let half = if along.x == 0.0 {
            0.55 * size
        } else {
            painter.settings.measure(text) * size / 2.0
        };
        let inside = distance.min(length - half).max(half);
        let (middle, align): (Point, _) = if along.x == 0.0 {
            (at(inside, thickness + TICK_GAP * unit), Align::Start)
        } else {
            (
                at(inside, thickness + TICK_GAP * unit + 0.4 * size),
                Align::Middle,
            )
        };
        let label = painter.label(text, middle, align, size, look::MUTED);
        let distance = distance.min(end - unit / 2.0).max(start + unit / 2.0);
        if !painter.has_text_in(label.rect().inflate(0.3 * size * along.x, 0.0))
            && painter.put_if_free(label)
        {
            let is_landmark = bar.landmark.as_ref().is_some_and(|(own, _)| own == value);
            marks.push(Line::new(
                at(
                    distance,
                    if is_landmark { 0.0 } else { thickness } + unit / 2.0,
                ),
                at(distance, thickness + TICK * unit),
            ));
        }
    }
    painter.rules(marks, unit, look::MUTED);
}
