//! What stands under a step: its directions as digits, each old one joined to its copy if that is asked for.

use super::Scene;
use crate::diagnostic::message;
use crate::drawing::Pen;
use crate::drawing::Shade;
use crate::geometry::Curve;
use crate::plot::{Align, Constraints, Frame, Paragraph, chip};
use crate::plot::{Element, Painter};
use crate::style::{Part, look};
use kurbo::Point;
use kurbo::{BezPath, Rect, Size, Vec2};

/// The least distance between digits, in ems.
const CLOSEST: f64 = 0.68;
/// In layout units: from one chip to the next, where there is room and at the least.
const ROOMY_PITCH: f64 = 32.0;
pub const MIN_PITCH: f64 = 16.0;
const MAX_PAIRED: u64 = 64;

/// In the colours of their halves or, if they are too many, their number.
pub fn digits(
    scene: &Scene,
    Constraints {
        settings,
        unit,
        size: room,
        ..
    }: Constraints,
) -> Frame {
    let curve = scene.curves[0];
    let count = scene.curves[0].segment_count();
    let pitch = (room.width / count as f64).min(look::BODY * unit);
    let size = (look::BODY * unit).min(pitch / CLOSEST);
    if size < settings.legible(unit) {
        let counts = [
            scene.words.segments(count.into()),
            scene.words.segments_as_power(curve.generation()),
        ];
        let [whole, short] =
            counts.map(|text| Paragraph::new(settings, &text, look::SMALL * unit, room.width));
        return if whole.lines.len() == 1 { whole } else { short }
            .frame(Align::Middle, look::MUTED);
    }
    let halves = [0.0, 1.0].map(|fraction| scene.colors.of(0, 1, fraction));
    Frame::new(
        (pitch * count as f64, size).into(),
        Digits {
            curve,
            halves,
            pitch,
            size,
        },
    )
}

/// A curve's directions in a row, each in the colour of its half.
#[derive(Debug)]
struct Digits {
    curve: Curve,
    halves: [Shade; 2],
    pitch: f64,
    size: f64,
}

impl Element for Digits {
    fn paint(&self, painter: &mut Painter, corner: Point) {
        let half = self.curve.segment_count() / 2;
        for (direction, number) in self.curve.directions().zip(0..) {
            let middle = corner + Vec2::new((number as f64 + 0.5) * self.pitch, 0.45 * self.size);
            let is_copy = number > 0 && number >= half;
            painter.centred(
                &direction.to_string(),
                middle,
                self.size,
                self.halves[usize::from(is_copy)],
            );
        }
    }
}

/// Lays out a curve's directions as a row of digits, each under its arrow. The second half of a curve is a copy of the first,
/// so an arc joins each digit of the first half to the one that it becomes.
pub fn pairs(scene: &Scene, room: Constraints) -> Frame {
    let Constraints { settings, unit, .. } = room;
    let curve = scene.curves[0];
    let count = curve.segment_count();
    let half = curve.segment_count() / 2;
    if count > MAX_PAIRED {
        let warning = Frame::new(Size::ZERO, TooManyPairs);
        return Frame::column(&[digits(scene, room), warning], 0.0, Align::Middle)
            .into_part(Part::Pairs);
    }
    // In pitches.
    let gap = if half > 0 { 0.4 } else { 0.0 };
    let pitch = (room.size.width / (count as f64 + gap)).min(ROOMY_PITCH * unit);
    let size = (chip::DIGIT * 0.86 * pitch).max(settings.legible(unit).min(pitch / CLOSEST));
    let has_arrows = pitch >= 1.15 * size;
    let top = if has_arrows { 1.5 * size } else { 0.0 };
    let height = (0.9 * pitch).max(1.45 * size);
    let halves = [0.0, 1.0].map(|fraction| scene.colors.of(0, 1, fraction));
    let pairs = Pairs {
        digits: Digits {
            curve,
            halves,
            pitch,
            size,
        },
        gap,
        has_arrows,
        top,
        height,
    };
    let deepest = half
        .checked_sub(1)
        .map_or(0.0, |rank| pairs.depth(rank, unit));
    let chips = Frame::new(
        Size::new((count as f64 + gap) * pitch, top + height + deepest),
        pairs,
    );
    let rule = if half > 0 {
        scene.words.reversed_plus_one(half)
    } else {
        String::new()
    };
    let rule = Paragraph::new(settings, &rule, (look::SMALL + 1.0) * unit, room.size.width)
        .frame(Align::Middle, look::TEXT);
    Frame::column(&[chips, rule], 6.0 * unit, Align::Middle).into_part(Part::Pairs)
}

/// Takes no room, and warns when it is painted.
#[derive(Debug)]
struct TooManyPairs;

impl Element for TooManyPairs {
    fn paint(&self, painter: &mut Painter, _: Point) {
        painter.warn(message!(
            "the part pairs is left out past its limit of {limit} digits; use generation 6 or lower",
            limit = MAX_PAIRED
        ));
    }
}

/// Digits on chips, with an arc from each old digit to its copy.
#[derive(Debug)]
struct Pairs {
    digits: Digits,
    /// The gap between the two halves, as a fraction of the distance between digits.
    gap: f64,
    has_arrows: bool,
    /// Where the chips start, and how tall they are.
    top: f64,
    height: f64,
}

impl Element for Pairs {
    fn paint(&self, painter: &mut Painter, corner: Point) {
        let Self { top, height, .. } = *self;
        let Digits {
            curve,
            halves,
            pitch,
            size,
        } = self.digits;
        let unit = painter.unit;
        let half = curve.segment_count() / 2;
        for (direction, number) in curve.directions().zip(0..) {
            let x = corner.x + self.middle_of(number);
            if self.has_arrows {
                painter.centred(
                    direction.arrow(),
                    (x, corner.y + 0.55 * size).into(),
                    size,
                    look::MUTED,
                );
            }
            let rect =
                Rect::from_center_size((x, corner.y + top + height / 2.0), (0.9 * pitch, height));
            chip::paint(
                painter,
                rect,
                direction,
                size,
                halves[usize::from(self.is_copy(number))],
            );
        }
        let y = corner.y + top + height + 2.0 * unit;
        let head = (0.45 * pitch).min(7.0 * unit);
        for rank in 0..half {
            let [from, to] =
                [half - 1 - rank, half + rank].map(|number| corner.x + self.middle_of(number));
            let bottom = y + self.depth(rank, unit) - 3.0 * unit;
            let mut arc = BezPath::new();
            let radius = (bottom - y - head).clamp(0.0, (to - from) / 2.0);
            arc.move_to((from, y));
            arc.line_to((from, bottom - radius));
            arc.quad_to((from, bottom), (from + radius, bottom));
            arc.line_to((to - radius, bottom));
            arc.quad_to((to, bottom), (to, bottom - radius));
            arc.line_to((to, y + 0.8 * head));
            painter.shape(arc, Pen::Round((0.1 * pitch).min(1.4 * unit)), look::MUTED);
            painter.arrow_head((to, y).into(), Vec2::new(0.0, -1.0), head, look::MUTED);
        }
    }
}

impl Pairs {
    fn is_copy(&self, number: u64) -> bool {
        let half = self.digits.curve.segment_count() / 2;
        half > 0 && number >= half
    }

    /// How far the middle of a digit is from the left edge.
    fn middle_of(&self, number: u64) -> f64 {
        (number as f64 + 0.5 + if self.is_copy(number) { self.gap } else { 0.0 })
            * self.digits.pitch
    }

    /// How far an arc hangs down. The innermost has rank 0.
    fn depth(&self, rank: u64, unit: f64) -> f64 {
        (0.5 + 0.3 * rank as f64) * self.digits.pitch + 6.0 * unit
    }
}
