//! The recursion tree: each row holds the four calls that the opened one above it makes.

use super::ZOrderFigure;
use crate::drawing::{Pen, Shade};
use crate::error::Result;
use crate::figure::Part;
use crate::figure::look;
use crate::figure::page::{Page, Painter, Plan, Snap};
use crate::geometry::{Grid, last_of_block};
use crate::picture::Picture;
use kurbo::{BezPath, Point, Rect, Size, Vec2};
use std::sync::Arc;

/// In the tree's own units, which are pixels at the default size.
const APART: Size = Size::new(16.0, 38.0);
const PADDING: f64 = 14.0;
const LINE: f64 = 19.0;

/// A call, by the first index and the level of its square.
#[derive(Clone, Copy)]
struct Call {
    first: u64,
    level: u32,
}

impl Call {
    fn arguments(self, grid: Grid) -> String {
        let corner = grid.cell_at(self.first);
        format!("({}, {}, {})", corner.col, corner.row, 1u64 << self.level)
    }

    fn indices(self, figure: &ZOrderFigure) -> String {
        let write = |index| figure.notation.write(index, figure.grid.order());
        let last = self.first + last_of_block(self.level);
        if self.level == 0 { write(self.first) } else { format!("{}–{}", write(self.first), write(last)) }
    }
}

pub fn draw(figure: &ZOrderFigure, page: &Arc<Page>) -> Result<Picture> {
    let (grid, has_indices) = (figure.grid, page.style.shows(Part::Numbers, true));
    let target = figure.cell.map_or(0, |cell| grid.index_of(cell));
    let row = |level: u32| {
        let parent = target & !last_of_block((level + 1).min(grid.order()));
        (0..if level == grid.order() { 1 } else { 4 })
            .map(|quadrant| Call { first: parent + (quadrant << (2 * level % 64)), level })
            .collect()
    };
    let rows: Vec<Vec<Call>> = (0..=grid.order()).rev().map(row).collect();
    let width_of = |call: &Call| {
        (page.measure(&call.arguments(grid)) * look::BODY)
            .max(page.measure(&call.indices(figure)) * look::SMALL * f64::from(has_indices))
    };
    let widest = rows.iter().flatten().map(width_of).fold(84.0, f64::max);
    let node = Size::new(widest + 2.0 * PADDING, LINE * (1.0 + f64::from(has_indices)) + PADDING);
    let (pitch, columns) = (node + APART, rows.last().map_or(1, Vec::len) as f64);
    let content = Size::new(pitch.width * columns, pitch.height * rows.len() as f64) - APART;

    let mut facts = figure.facts(page);
    facts.insert(1, page.words.tree());
    let plan = Plan {
        caption: page.caption(true, &facts),
        overhang: &|scale, _| scale,
        usual_cell: Some(1.0),
        snap: Snap::Never,
        ..Plan::new(page, content)
    };
    let figure = figure.clone();
    Ok(page.arrange(&plan).picture(&facts, move |painter, _| {
        let (plot, scale) = (painter.sheet.plots[0].inset(-painter.sheet.cell), painter.sheet.cell);
        let accent = look::accent(&painter.page.style);
        let mut parent = None;
        for (depth, calls) in rows.iter().enumerate() {
            let from = parent;
            let is_open = |call: &Call| call.first == target & !last_of_block(call.level);
            let mut placed: Vec<_> = calls.iter().enumerate().collect();
            placed.sort_by_key(|(_, call)| is_open(call));
            for (column, call) in placed {
                let offset = Vec2::new(
                    (column as f64 + (columns - calls.len() as f64) / 2.0) * pitch.width,
                    depth as f64 * pitch.height,
                );
                let rect = Rect::from_origin_size(plot.origin() + offset * scale, node * scale);
                let (width, shade) = if is_open(call) {
                    (painter.page.line_width.unwrap_or(2.0 * scale), accent)
                } else {
                    (1.2 * scale, look::RULE)
                };
                from.inspect(|&from| {
                    painter.shape(branch(from, Point::new(rect.center().x, rect.y0)), Pen::Round(width), shade)
                });
                paint_node(
                    painter,
                    rect,
                    [call.arguments(grid), if has_indices { call.indices(&figure) } else { String::new() }],
                    is_open(call),
                    (width, shade),
                );
                parent = if is_open(call) { Some(Point::new(rect.center().x, rect.y1)) } else { parent };
            }
        }
    }))
}

/// Down, across and down, with rounded bends.
fn branch(from: Point, to: Point) -> BezPath {
    let (middle, bend) = (from.midpoint(to).y, (to.y - from.y) / 4.0);
    let across = (bend * 2.0).min((to.x - from.x).abs()).copysign(to.x - from.x) / 2.0;
    let mut path = BezPath::new();
    path.move_to(from);
    path.line_to((from.x, middle - bend));
    path.quad_to((from.x, middle), (from.x + across, middle));
    path.line_to((to.x - across, middle));
    path.quad_to((to.x, middle), (to.x, middle + bend));
    path.line_to(to);
    path
}

fn paint_node(
    painter: &mut Painter,
    rect: Rect,
    [arguments, indices]: [String; 2],
    is_open: bool,
    (width, edge): (f64, Shade),
) {
    let (scale, style) = (painter.sheet.cell, &painter.page.style);
    let fill = look::highlight(style, look::HIGHLIGHT);
    if is_open {
        painter.shape(rect.to_rounded_rect(7.0 * scale), Pen::Fill, fill);
    }
    painter.shape(rect.to_rounded_rect(7.0 * scale), Pen::Round(width), edge);
    let strong = if is_open && style.highlight.is_some() { look::text_on(fill) } else { look::TEXT };
    let half = Vec2::new(0.0, if indices.is_empty() { 0.0 } else { LINE / 2.0 * scale });
    painter.fitted(&arguments, rect.center() - half, look::BODY * scale, rect.width(), strong);
    if !indices.is_empty() {
        painter.fitted(
            &indices,
            rect.center() + half,
            look::SMALL * scale,
            rect.width(),
            if is_open { strong } else { look::MUTED },
        );
    }
}
