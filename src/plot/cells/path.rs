//! The traversal as a line from cell to cell, with real gaps where it would cross text.

use super::CellView;
use crate::drawing::{Item, Pen, Shade, Shape};
use crate::geometry::{Cell, CellBox, Layout, Query};
use crate::plot::{Painter, Parts};
use crate::style::Part;
use kurbo::{BezPath, Circle, Line, ParamCurve, Point, Rect, Vec2};
use std::collections::BTreeMap;

/// The widths of a stressed step and of a jump, against the path's.
pub const STRESSED: f64 = 1.7;
const JUMP: f64 = 0.7;
/// A path is painted in stretches of `2^STRETCH` steps, so that a band can skip most of them.
const STRETCH: u32 = 10;

pub struct Path<'a> {
    pub view: CellView,
    pub width: f64,
    /// The room kept clear for the text of a cell, if any.
    pub clearing: &'a dyn Fn(Cell) -> Option<Rect>,
    /// The colour of the step that leaves an index, in a few hundred kinds at most, and whether it is stressed. A step
    /// that has none is left out.
    pub shade: &'a dyn Fn(u64) -> Option<(Shade, bool)>,
    /// How many steps, with a fraction, have been taken.
    pub walked: f64,
    /// The parts that the plot shows, of which the ends are painted here.
    pub parts: Parts,
    /// How far below the middles of the cells it runs, to pass under their text.
    pub drop: f64,
}

impl Path<'_> {
    pub fn paint(&self, painter: &mut Painter) {
        let CellView {
            grid,
            window,
            plot,
            cell,
        } = self.view;
        let unit = painter.unit;
        let runs = Query::new(grid, window)
            .into_iter()
            .flat_map(|query| query.runs());
        let steps = runs
            .flat_map(|run| run.start().saturating_sub(1)..=*run.end())
            .filter(|&index| index < grid.last_index() && (index as f64) < self.walked);
        let head = (self.width * 2.2 + 5.0 * unit).min(0.7 * cell);

        // Long jumps are thinner and fainter, and lie below, so that the small shapes read first.
        let mut strokes = BTreeMap::<_, BezPath>::new();
        let mut tip = None;
        for index in steps {
            let from = grid.cell_at(index);
            let to = grid.cell_at(index + 1);
            let whole = Line::new(self.point(from), self.point(to));
            let line = whole.subsegment(0.0..(self.walked - index as f64).min(1.0));
            let is_jump = from.row.abs_diff(to.row).max(from.col.abs_diff(to.col)) > 1;
            let Some((shade, stressed)) = (self.shade)(index) else {
                continue;
            };
            let mut parts = if is_jump && self.drop > 0.0 && grid.layout() == Layout::Rows {
                self.carriage_return(whole, line.p1 == whole.p1)
            } else {
                self.visible(line, CellBox::of(from).union(CellBox::of(to)))
            };
            if let Some(last) = parts.last_mut().filter(|_| {
                self.parts.has(Part::Ends)
                    && window.holds(to)
                    && (index + 1 == grid.last_index() || (index + 1) as f64 >= self.walked)
            }) {
                let heading = (whole.p1 - whole.p0).normalize();
                tip = Some((last.p1, heading, shade));
                last.p1 -= heading * (0.7 * head).min(last.length());
            }
            let path = strokes
                .entry((
                    stressed,
                    !is_jump,
                    painter.ink(if is_jump && !stressed {
                        shade.faded(0.55)
                    } else {
                        shade
                    }),
                    index >> STRETCH,
                ))
                .or_default();
            for part in parts {
                if path.current_position() != Some(part.p0) {
                    path.move_to(part.p0);
                }
                path.line_to(part.p1);
            }
        }
        for ((stressed, is_near, ink, _), path) in strokes {
            let width = self.width
                * if stressed {
                    STRESSED
                } else {
                    [JUMP, 1.0][usize::from(is_near)]
                };
            painter.add(Item::Shape(Shape {
                path,
                pen: Pen::Round(width),
                ink,
            }));
        }

        painter.part(self.parts, Part::Ends, |painter| {
            if let Some((tip, heading, shade)) = tip {
                painter.arrow_head(tip, heading, head, shade);
            }
            let first = Line::new(
                self.point(Cell::default()),
                self.point(grid.cell_at(grid.last_index().min(1))),
            );
            if let Some((start, (shade, _))) = self
                .visible(first, CellBox::of(Cell::default()))
                .first()
                .filter(|_| plot.contains(first.p0))
                .zip((self.shade)(0))
            {
                painter.shape(Circle::new(start.p0, 0.36 * head), Pen::Fill, shade);
            }
        });
    }

    pub fn point(&self, cell: Cell) -> Point {
        self.view.centre(cell) + Vec2::new(0.0, self.drop)
    }

    /// From the end of a row to the start of the next, between their texts.
    fn carriage_return(&self, Line { p0, p1 }: Line, is_taken: bool) -> Vec<Line> {
        let left = p1.x - 0.42 * self.view.cell;
        let border = p0.y - self.drop + 0.5 * self.view.cell;
        let corners = [p0, Point::new(left, border), Point::new(left, p1.y), p1];
        let lines = corners
            .windows(2)
            .filter(|_| is_taken)
            .map(|ends| Line::new(ends[0], ends[1]));
        lines
            .filter_map(|line| {
                within(line, self.view.plot).map(|(from, to)| line.subsegment(from..to))
            })
            .collect()
    }

    /// The parts of a line that are inside the plot and outside the clearings of the cells that it may cross.
    fn visible(&self, line: Line, crossed: CellBox) -> Vec<Line> {
        let (Some(inside), window) = (within(line, self.view.plot), self.view.window) else {
            return Vec::new();
        };
        let mut gaps = Vec::new();
        if (self.clearing)(window.min).is_some() {
            for row in crossed.min.row.max(window.min.row)..=crossed.max.row.min(window.max.row) {
                let cells = (crossed.min.col.max(window.min.col)
                    ..=crossed.max.col.min(window.max.col))
                    .map(|col| Cell { row, col });
                gaps.extend(cells.filter_map(|cell| within(line, (self.clearing)(cell)?)));
            }
        }
        gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut parts = Vec::new();
        let mut from = inside.0;
        for (start, end) in gaps.into_iter().chain([(inside.1, inside.1)]) {
            parts.extend((start > from).then(|| {
                if (from, start) == (0.0, 1.0) {
                    line
                } else {
                    line.subsegment(from..start)
                }
            }));
            from = from.max(end);
        }
        parts
    }
}

/// The shares of a line between which it is inside a rectangle.
fn within(Line { p0, p1 }: Line, rect: Rect) -> Option<(f64, f64)> {
    let along = |coordinate: fn(Point) -> f64| {
        let [a, b] = [rect.origin(), Point::new(rect.x1, rect.y1)]
            .map(|side| (coordinate(side) - coordinate(p0)) / (coordinate(p1) - coordinate(p0)));
        (a.min(b), a.max(b))
    };
    let across = along(|point| point.x);
    let down = along(|point| point.y);
    Some((across.0.max(down.0).max(0.0), across.1.min(down.1).min(1.0)))
        .filter(|(from, to)| from < to)
}
