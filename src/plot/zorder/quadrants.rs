//! The quadrants: faint lines by default, and tints with their first indices when they are the subject.

use super::shading::Shading;
use super::traversal::{TraversalAppearance, TraversalPlot};
use crate::drawing::{Pen, Shade};
use crate::plot::Painter;
use crate::plot::cells::CellView;
use crate::style::look::{self, Shades};
use crate::style::{Part, Style};
use kurbo::{Point, Rect, Vec2};

/// Each quadrant in view, with its first index and its strong colour.
pub fn each(view: CellView) -> impl Iterator<Item = (crate::geometry::CellBox, u64, Shade)> {
    let shades = Shades::distinct(&Style::new());
    let blocks = view
        .quadrant_level()
        .into_iter()
        .flat_map(move |level| view.blocks(level));
    blocks
        .zip((0..4).cycle())
        .map(move |((block, first), number)| (block, first, shades.nth(number, 4)))
}

pub fn tint(painter: &mut Painter, view: CellView) {
    each(view).for_each(|(block, _, shade)| {
        painter.shape(view.rect(block), Pen::Fill, shade.faded(0.14))
    });
}

pub fn paint_lines(painter: &mut Painter, view: CellView, appearance: &TraversalAppearance) {
    let (width, shade) = match appearance.shading {
        Shading::VisitOrder(..) => (1.0, Shade::from(look::BACKGROUND.light).faded(0.6)),
        _ if appearance.stresses_quadrants => (2.0, look::TEXT),
        _ => (1.0, look::RULE),
    };
    painter.rules(
        view.quadrant_level()
            .into_iter()
            .flat_map(|level| view.lines(level)),
        width * painter.unit,
        shade,
    );
}

/// The first indices, where the cells do not show their own.
pub fn paint_tags(
    painter: &mut Painter,
    plot: &TraversalPlot,
    view: CellView,
    appearance: &TraversalAppearance,
) {
    let is_dense = matches!(appearance.shading, Shading::VisitOrder(..));
    if appearance.parts.has(Part::Numbers) || !(is_dense || appearance.stresses_quadrants) {
        return;
    }
    for (block, first, shade) in each(view) {
        let (size, shades) = if is_dense {
            (look::SMALL, [look::TEXT, look::BACKGROUND.faded(0.82)])
        } else {
            (look::HEADING, [look::text_on_badge(shade), shade])
        };
        let text = plot.notation.write(first, view.grid.order());
        let start = view.centre(view.grid.cell_at(first));
        tag(
            painter,
            view.rect(block),
            start,
            &text,
            size * painter.unit,
            shades,
        );
    }
}

/// Writes on a tag in the corner of `rect` that is nearest to `near` and free, if there is room.
fn tag(
    painter: &mut Painter,
    rect: Rect,
    near: Point,
    text: &str,
    size: f64,
    [ink, fill]: [Shade; 2],
) {
    let unit = painter.unit;
    let width = painter.settings.measure(text);
    let padding = Vec2::new(5.0, 2.5) * unit;
    let inside = rect.inset(-5.0 * unit);
    let size = size.min((inside.width() - 2.0 * padding.x) / width);
    let half = Vec2::new(width, 1.0) * size / 2.0 + padding;
    if size < painter.settings.legible(unit) || inside.height() < 2.0 * half.y {
        return;
    }
    let Rect { x0, y0, x1, y1 } = inside.inflate(-half.x, -half.y);
    let mut corners = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(Point::from);
    corners.sort_by(|a, b| a.distance(near).total_cmp(&b.distance(near)));
    // The second place is for when a mark has the corner.
    let aside = Point::new(
        corners[0].x + (22.0 * unit).copysign(rect.center().x - corners[0].x),
        corners[0].y,
    );
    let [nearest, second, third, farthest] = corners;
    let tags = [nearest, aside, second, third, farthest]
        .map(|centre| Rect::from_points(centre - half, centre + half));
    if let Some(tag) = tags
        .into_iter()
        .find(|&tag| rect.contains_rect(tag) && painter.is_free(tag))
    {
        painter.shape(tag.to_rounded_rect(3.0 * unit), Pen::Fill, fill);
        painter.centred(text, tag.center(), size, ink);
    }
}
