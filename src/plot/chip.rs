//! A digit in a tinted box.

use super::Painter;
use crate::drawing::{Pen, Shade};
use crate::style::look;
use kurbo::Rect;

/// The size of its digit, as a fraction of its width.
pub const DIGIT: f64 = 0.62;

pub fn paint(painter: &mut Painter, rect: Rect, digit: impl ToString, size: f64, shade: Shade) {
    let line = (0.045 * rect.width()).max(0.8 * painter.unit);
    let outline = rect.inset(-line / 2.0).to_rounded_rect(0.16 * rect.width());
    painter.shape(outline, Pen::Fill, shade.faded(0.13));
    painter.shape(outline, Pen::Round(line), shade);
    painter.centred(
        &digit.to_string(),
        rect.center(),
        size,
        look::mixed(shade, look::TEXT, 0.25),
    );
}
