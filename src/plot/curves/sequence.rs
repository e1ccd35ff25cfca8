//! What stands under a step: its directions as digits, each old one joined to its copy if that is asked for.

use super::Scene;
use crate::diagnostic::message;
use crate::drawing::Pen;
use crate::plot::{Align, Frame, Paragraph, Room, chip};
use crate::style::{Part, look};
use kurbo::{BezPath, Rect, Size, Vec2};

/// The least distance between digits, in ems.
const CLOSEST: f64 = 0.68;
/// In layout units: from one chip to the next, where there is room and at the least.
const ROOMY_PITCH: f64 = 32.0;
pub const LEAST_PITCH: f64 = 16.0;
const MOST_PAIRED: u64 = 64;

/// In the colours of their halves or, if they are too many, their number.
pub fn digits(scene: &Scene, Room { settings, unit, size: room, .. }: Room) -> Frame {
    let (curve, count) = (scene.curves[0], scene.curves[0].segment_count());
    let pitch = (room.width / count as f64).min(look::BODY * unit);
    let size = (look::BODY * unit).min(pitch / CLOSEST);
    if size < settings.legible(unit) {
        let counts = [scene.words.segments(count.into()), scene.words.segments_as_power(curve.generation())];
        let [whole, short] = counts.map(|text| Paragraph::new(settings, &text, look::SMALL * unit, room.width));
        return if whole.lines.len() == 1 { whole } else { short }.frame(Align::Middle, look::MUTED);
    }
    let halves = [0.0, 1.0].map(|share| scene.colors.of(0, 1, share));
    Frame::new((pitch * count as f64, size).into(), move |painter, corner| {
        for (direction, number) in curve.directions().zip(0..) {
            let middle = corner + Vec2::new((number as f64 + 0.5) * pitch, 0.45 * size);
            painter.centred(
                &direction.to_string(),
                middle,
                size,
                halves[usize::from(number > 0 && number >= count / 2)],
            );
        }
    })
}

/// Each digit under its arrow, and nested arcs from the old ones to their copies.
pub fn pairs(scene: &Scene, room: Room) -> Frame {
    let (Room { settings, unit, .. }, curve) = (room, scene.curves[0]);
    let (count, half) = (curve.segment_count(), curve.segment_count() / 2);
    if count > MOST_PAIRED {
        let warning = Frame::new(Size::ZERO, |painter, _| {
            painter.warn(message!(
                "the part pairs is left out past its limit of {limit} digits; use generation 6 or lower",
                limit = MOST_PAIRED
            ));
        });
        return Frame::column(&[digits(scene, room), warning], 0.0, Align::Middle).into_part(Part::Pairs);
    }
    // In pitches.
    let gap = if half > 0 { 0.4 } else { 0.0 };
    let pitch = (room.size.width / (count as f64 + gap)).min(ROOMY_PITCH * unit);
    let size = (chip::DIGIT * 0.86 * pitch).max(settings.legible(unit).min(pitch / CLOSEST));
    let has_arrows = pitch >= 1.15 * size;
    let (top, height) = (if has_arrows { 1.5 * size } else { 0.0 }, (0.9 * pitch).max(1.45 * size));
    let depth = move |rank: u64| (0.5 + 0.3 * rank as f64) * pitch + 6.0 * unit;
    let halves = [0.0, 1.0].map(|share| scene.colors.of(0, 1, share));

    let extent = Size::new((count as f64 + gap) * pitch, top + height + half.checked_sub(1).map_or(0.0, depth));
    let chips = Frame::new(extent, move |painter, corner| {
        let is_copy = |number: u64| half > 0 && number >= half;
        let x = |number: u64| corner.x + (number as f64 + 0.5 + if is_copy(number) { gap } else { 0.0 }) * pitch;
        for (direction, number) in curve.directions().zip(0..) {
            if has_arrows {
                painter.centred(direction.arrow(), (x(number), corner.y + 0.55 * size).into(), size, look::MUTED);
            }
            let rect = Rect::from_center_size((x(number), corner.y + top + height / 2.0), (0.9 * pitch, height));
            chip::paint(painter, rect, direction, size, halves[usize::from(is_copy(number))]);
        }
        let (y, head) = (corner.y + top + height + 2.0 * unit, (0.45 * pitch).min(7.0 * unit));
        for rank in 0..half {
            let [from, to] = [half - 1 - rank, half + rank].map(x);
            let (bottom, mut arc) = (y + depth(rank) - 3.0 * unit, BezPath::new());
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
    });
    let rule = if half > 0 { scene.words.reversed_plus_one(half) } else { String::new() };
    let rule =
        Paragraph::new(settings, &rule, (look::SMALL + 1.0) * unit, room.size.width).frame(Align::Middle, look::TEXT);
    Frame::column(&[chips, rule], 6.0 * unit, Align::Middle).into_part(Part::Pairs)
}
