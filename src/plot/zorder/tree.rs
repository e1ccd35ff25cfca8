//! The recursion tree: each row holds the four calls that the opened one above it makes.

use super::{Notation, map};
use crate::drawing::{Pen, Shade};
use crate::error::Result;
use crate::geometry::{Grid, last_of_block};
use crate::picture::Place;
use crate::plot::{
    Align, Constraints, Frame, HitTest, Legend, Painter, Paragraph, Parts, Plot, PlotLayout, Spot,
};
use crate::plot::{Content, PlotRef};
use crate::style::{Canvas, Part, look};
use kurbo::{BezPath, Insets, Point, Rect, Shape, Size, Vec2};
use std::sync::Arc;

/// In the tree's own units, which are pixels at the default size.
const APART: Size = Size::new(16.0, 38.0);
const PADDING: Size = Size::new(14.0, 9.0);
const NARROWEST: f64 = 84.0;
/// The least padding and gap, as shares of the usual ones, and the most that a node is widened to fill a column.
const TIGHTEST: f64 = 0.3;
const WIDEST: f64 = 2.5;

pub struct TreePlot {
    pub grid: Grid,
    /// The index whose branch is opened.
    pub target: u64,
    pub notation: Notation,
}

/// A call, by the first index and the level of its square.
#[derive(Clone, Copy, Debug)]
struct TreeNode {
    first: u64,
    level: u32,
}

/// The tree at one scale, with each call's box from the top left corner.
#[derive(Clone, Debug)]
struct Tree {
    grid: Grid,
    scale: f64,
    nodes: Vec<(TreeNode, Rect, Frame)>,
}

impl TreePlot {
    fn is_open(&self, call: TreeNode) -> bool {
        call.first == self.target & !last_of_block(call.level)
    }

    fn rows(&self) -> Vec<Vec<TreeNode>> {
        let root = TreeNode {
            first: 0,
            level: self.grid.order(),
        };
        let row = |level: u32| {
            let parent = self.target & !last_of_block(level + 1);
            (0..4)
                .map(|quadrant| TreeNode {
                    first: parent + (quadrant << (2 * level)),
                    level,
                })
                .collect()
        };
        [vec![root]]
            .into_iter()
            .chain((0..root.level).rev().map(row))
            .collect()
    }

    /// A call's arguments, and its indices if those show.
    fn texts(&self, call: TreeNode, parts: Parts) -> [String; 2] {
        let corner = self.grid.cell_at(call.first);
        let write = |index| self.notation.write(index, self.grid.order());
        let indices = match call.level {
            _ if !parts.has(Part::Numbers) => String::new(),
            0 => write(call.first),
            _ => format!(
                "{}–{}",
                write(call.first),
                write(call.first + last_of_block(call.level))
            ),
        };
        [
            format!("({}, {}, {})", corner.col, corner.row, 1u64 << call.level),
            indices,
        ]
    }

    /// At most `width` wide. Gaps close and text shrinks to `least` before it wraps.
    fn lay_out(&self, room: Constraints, parts: Parts, scale: f64, width: f64) -> (Tree, Size) {
        let settings = room.settings;
        let rows = self.rows();
        let columns = rows.last().map_or(1, Vec::len) as f64;
        let width_of = |call: &TreeNode| {
            let [arguments, indices] = self.texts(*call, parts).map(|text| settings.measure(&text));
            (arguments * look::BODY).max(indices * look::SMALL)
        };
        let text = rows.iter().flatten().map(width_of).fold(0.0, f64::max) * scale;
        let air = (2.0 * columns * PADDING.width + (columns - 1.0) * APART.width) * scale;
        let slack = ((width - columns * text) / air).clamp(TIGHTEST, 1.0);
        let gap = Size::new(APART.width * slack, APART.height) * scale;
        let usual = text.max(NARROWEST * scale) + 2.0 * PADDING.width * scale;
        let most = if width.is_finite() {
            (width - (columns - 1.0) * gap.width) / columns
        } else {
            usual
        };
        let node_width = most.min(WIDEST * usual).max(scale);
        let inside = (node_width - 2.0 * PADDING.width * slack * scale).max(scale);
        let least = settings.legible(room.unit).min(look::SMALL * scale);
        let sizes = [look::BODY, look::SMALL]
            .map(|size| (size * scale * (inside / text).min(1.0)).max(least));

        let mut nodes = Vec::new();
        let mut top = 0.0;
        for calls in &rows {
            let frame = |&call: &TreeNode| {
                let lines = self
                    .texts(call, parts)
                    .into_iter()
                    .zip(sizes)
                    .zip(self.text_shades(room, call));
                let lines = lines.map(|((text, size), shade)| {
                    Paragraph::new(settings, &text, size, inside).frame(Align::Middle, shade)
                });
                Frame::column(&lines.collect::<Vec<_>>(), 5.0 * scale, Align::Middle)
            };
            let frames: Vec<Frame> = calls.iter().map(frame).collect();
            let height = frames
                .iter()
                .map(|frame| frame.size.height)
                .fold(0.0, f64::max)
                + 2.0 * PADDING.height * scale;
            for (column, (&call, frame)) in calls.iter().zip(frames).enumerate() {
                let left = (column as f64 + (columns - calls.len() as f64) / 2.0)
                    * (node_width + gap.width);
                nodes.push((
                    call,
                    Rect::from_origin_size((left, top), (node_width, height)),
                    frame,
                ));
            }
            top += height + gap.height;
        }
        (
            Tree {
                grid: self.grid,
                scale,
                nodes,
            },
            Size::new(columns * (node_width + gap.width), top) - gap,
        )
    }

    fn text_shades(&self, room: Constraints, call: TreeNode) -> [Shade; 2] {
        let on_highlight = room
            .settings
            .style
            .highlight
            .map_or(look::TEXT, |fill| look::text_on(fill.into()));
        if self.is_open(call) {
            [on_highlight; 2]
        } else {
            [look::TEXT, look::MUTED]
        }
    }

    fn paint(&self, painter: &mut Painter, tree: &Tree) {
        let settings = painter.settings;
        let scale = tree.scale;
        // The opened branch lies on top.
        for is_open in [false, true] {
            let (pen, shade) = if is_open {
                (
                    Pen::Round(settings.line_width.unwrap_or(2.0 * scale)),
                    look::followed(&settings.style),
                )
            } else {
                (Pen::Round(1.2 * scale), look::RULE)
            };
            for (call, rect, text) in tree
                .nodes
                .iter()
                .filter(|(call, ..)| self.is_open(*call) == is_open)
            {
                if let Some((_, parent, _)) = tree
                    .nodes
                    .iter()
                    .find(|(other, ..)| other.level == call.level + 1 && self.is_open(*other))
                {
                    painter.shape(
                        branch(
                            Point::new(parent.center().x, parent.y1),
                            Point::new(rect.center().x, rect.y0),
                        ),
                        pen,
                        shade,
                    );
                }
                if is_open {
                    painter.shape(
                        rect.to_rounded_rect(7.0 * scale),
                        Pen::Fill,
                        look::highlight(&settings.style, look::HIGHLIGHT),
                    );
                }
                painter.shape(rect.to_rounded_rect(7.0 * scale), pen, shade);
                text.paint(painter, rect.center() - text.size.to_vec2() / 2.0);
            }
        }
    }
}

impl Plot for TreePlot {
    fn measure(self: Arc<Self>, room: Constraints) -> PlotLayout {
        let settings = room.settings;
        let gutter = Insets::uniform(room.unit);
        let room = room.inside(gutter);
        let parts = Parts::default().choose(settings, [(Part::Numbers, true)]);
        let usual = |scale| self.lay_out(room, parts, scale, f64::INFINITY);
        let (tree, size) = match settings.canvas {
            Canvas::Natural => usual(1.0),
            Canvas::Width(_) => self.lay_out(room, parts, room.unit, room.size.width),
            _ => {
                // It is scaled as a whole, unless squeezing it keeps the text legible.
                let scale = room.cell(usual(1.0).1);
                let least = settings.legible(room.unit) / look::SMALL;
                let squeezed =
                    (scale < least).then(|| self.lay_out(room, parts, least, room.size.width));
                squeezed
                    .filter(|(_, size)| size.height <= room.size.height)
                    .unwrap_or_else(|| usual(scale))
            }
        };
        let content = TreeContent {
            tree,
            parts,
            plot: PlotRef(self),
        };
        PlotLayout {
            size,
            gutter,
            legend: Legend::default(),
            content: Box::new(content),
        }
    }
}

/// What was decided about a [`TreePlot`] for one size.
#[derive(Debug)]
struct TreeContent {
    plot: PlotRef<TreePlot>,
    tree: Tree,
    parts: Parts,
}

impl Content for TreeContent {
    fn paint(&self, painter: &mut Painter, area: Rect) -> Result<Box<dyn HitTest>> {
        let mut tree = self.tree.clone();
        for (_, rect, _) in &mut tree.nodes {
            *rect = *rect + area.origin().to_vec2();
        }
        if self.parts.has(Part::Numbers) {
            painter.part(self.parts, Part::Numbers, |painter| {
                self.plot.paint(painter, &tree)
            });
        } else {
            self.plot.paint(painter, &tree);
        }
        Ok(Box::new(tree))
    }
}

impl HitTest for Tree {
    /// The largest calls that lie wholly in the place, or else the smallest that starts there.
    fn locate(&self, place: &str) -> Result<Option<Spot>> {
        let Some(indices) = map::indices(self.grid, place)? else {
            return Ok(None);
        };
        let is_inside = |first: u64, level| {
            indices.contains(&first) && indices.contains(&(first + last_of_block(level)))
        };
        let is_largest = |&TreeNode { first, level }: &TreeNode| {
            is_inside(first, level)
                && (level == self.grid.order()
                    || !is_inside(first & !last_of_block(level + 1), level + 1))
        };
        let mut boxes: Vec<_> = self
            .nodes
            .iter()
            .filter(|(call, ..)| is_largest(call))
            .collect();
        if boxes.is_empty() {
            boxes.extend(
                self.nodes
                    .iter()
                    .rfind(|(call, ..)| call.first == *indices.start()),
            );
        }
        let air = Vec2::new(2.5, 4.0) * self.scale;
        let outline: BezPath = boxes
            .into_iter()
            .flat_map(|(_, rect, _)| rect.inflate(air.x, air.y).path_elements(0.0))
            .collect();
        Ok((!outline.is_empty()).then_some(Spot::Outline(outline)))
    }

    fn probe(&self, at: Point) -> Option<Place> {
        let (call, ..) = self.nodes.iter().find(|(_, rect, _)| rect.contains(at))?;
        Some(Place::Cell {
            cell: self.grid.cell_at(call.first),
            index: call.first,
        })
    }

    fn is_blank(&self, rect: Rect) -> bool {
        // Branches run between the rows, so only the root's has room.
        let root = self.nodes[0].1;
        rect.y1 <= root.y1 && !rect.overlaps(root)
    }
}

/// Down, across and down, with rounded bends.
fn branch(from: Point, to: Point) -> BezPath {
    let middle = from.midpoint(to).y;
    let bend = (to.y - from.y) / 4.0;
    let across = (bend * 2.0)
        .min((to.x - from.x).abs())
        .copysign(to.x - from.x)
        / 2.0;
    let mut path = BezPath::new();
    path.move_to(from);
    path.line_to((from.x, middle - bend));
    path.quad_to((from.x, middle), (from.x + across, middle));
    path.line_to((to.x - across, middle));
    path.quad_to((to.x, middle), (to.x, middle + bend));
    path.line_to(to);
    path
}
