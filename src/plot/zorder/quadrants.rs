//! The quadrants: faint lines by default, and tints with their first indices when they are the subject.

use super::shading::Shading;
use super::traversal::{Appearance, TraversalPlot};
use crate::drawing::{Pen, Shade};
use crate::plot::Painter;
use crate::plot::cells::CellView;
use crate::style::look::{self, Shades};
use crate::style::{Part, Style};

/// Each quadrant in view, with its first index and its strong colour.
pub fn each(view: CellView) -> impl Iterator<Item = (crate::geometry::CellBox, u64, Shade)> {
    let shades = Shades::distinct(&Style::new());
    let blocks = view.quadrant_level().into_iter().flat_map(move |level| view.blocks(level));
    blocks.zip((0..4).cycle()).map(move |((block, first), number)| (block, first, shades.nth(number, 4)))
}

pub fn tint(painter: &mut Painter, view: CellView) {
    each(view).for_each(|(block, _, shade)| painter.shape(view.rect(block), Pen::Fill, shade.faded(0.14)));
}

pub fn paint_lines(painter: &mut Painter, view: CellView, appearance: &Appearance) {
    let (width, shade) = match appearance.shading {
        Shading::VisitOrder(..) => (1.0, Shade::from(look::BACKGROUND.light).faded(0.6)),
        _ if appearance.stresses_quadrants => (2.0, look::TEXT),
        _ => (1.0, look::RULE),
    };
    painter.rules(view.quadrant_level().into_iter().flat_map(|level| view.lines(level)), width * painter.unit, shade);
}

/// The first indices, where the cells do not show their own.
pub fn paint_tags(painter: &mut Painter, plot: &TraversalPlot, view: CellView, appearance: &Appearance) {
    let is_dense = matches!(appearance.shading, Shading::VisitOrder(..));
    if appearance.parts.has(Part::Numbers) || !(is_dense || appearance.stresses_quadrants) {
        return;
    }
    for (block, first, shade) in each(view) {
        let (size, shades) = match is_dense {
            true => (look::SMALL, [look::TEXT, look::BACKGROUND.faded(0.82)]),
            false => (look::HEADING, [look::text_on_badge(shade), shade]),
        };
        let (text, start) = (plot.notation.write(first, view.grid.order()), view.centre(view.grid.cell_at(first)));
        CellView::tag(painter, view.rect(block), start, &text, size * painter.unit, shades);
    }
}
