//! The borders of the quadrants, and the range of each beside it.

use super::map::HeatmapHitTest;
use crate::geometry::last_of_block;
use crate::plot::{Align, Painter};
use crate::style::look;
use kurbo::{Line, Point};

/// In layout units, above the plot and below it.
pub const GUTTER: f64 = 24.0;

pub fn paint(painter: &mut Painter, map: &HeatmapHitTest) {
    let view = map.view;
    let binned = &map.binned;
    let unit = painter.unit;
    let Some(level) = view.quadrant_level() else {
        return;
    };
    painter.rules(view.lines(level), unit, look::BACKGROUND.faded(0.8));
    for (block, first) in view
        .blocks(level)
        .filter(|&(_, first)| first < binned.len())
    {
        let indices =
            binned.indices_of(first..=(first + last_of_block(level)).min(binned.len() - 1));
        let rect = view.rect(block).inflate(-2.0 * unit, 0.0);
        let size = look::SMALL * unit;
        let fits =
            |text: &String| painter.settings.measure(text) * size + 2.0 * size <= rect.width();
        let Some(text) = [
            binned.range_label(indices),
            format!("{} …", binned.label(indices.first)),
        ]
        .into_iter()
        .find(fits) else {
            continue;
        };

        // A bracket along its outer side, with a gap for the text.
        let (edge, out) = if block.min.row == 0 {
            (view.plot.y0, -unit)
        } else {
            (view.plot.y1, unit)
        };
        let y = edge + out * (GUTTER - 0.6 * look::SMALL - 2.0);
        let label = painter.label(
            &text,
            Point::new(rect.center().x, y),
            Align::Middle,
            size,
            look::MUTED,
        );
        let gap = label.rect().inflate(0.5 * size, 0.0);
        let arm = |end: f64, middle: f64| {
            [
                Line::new((end, edge + 6.0 * out), (end, y)),
                Line::new((end, y), (middle, y)),
            ]
        };
        if painter.put_if_free(label) {
            painter.rules(
                [arm(rect.x0, gap.x0), arm(rect.x1, gap.x1)].concat(),
                unit,
                look::RULE,
            );
        }
    }
}
