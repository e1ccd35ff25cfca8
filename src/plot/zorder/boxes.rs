//! Each chunk's edge, number and bounding box, which show why a query reads it or skips it.

use super::shading::CYCLE;
use super::traversal::TraversalPlot;
use crate::drawing::{Pen, Shade};
use crate::geometry::{CellBox, Layout};
use crate::plot::Painter;
use crate::plot::cells::{CellView, rectangles};
use crate::style::Style;
use crate::style::look::{self, Shades};
use kurbo::{Rect, Shape, Size, Vec2};
use std::ops::RangeInclusive;

/// Boxes that would share a side stand back from it by different amounts, up to so many.
const MAX_NESTED: usize = 4;
/// Only chunks this close in number are likely to overlap.
const NEIGHBOURS: usize = 24;
/// Among more chunks than this, the boxes of those that are skipped would only get in the way.
const MAX_ALL_BOXED: usize = 12;
/// The side, in ems, of a square as large as a chunk that has a number.
const NUMBERED_FROM: f64 = 2.9;
/// How many colours the boxes take in turn.
const COLORS: usize = 14;

pub struct Chunk {
    number: u64,
    indices: RangeInclusive<u64>,
    cells: CellBox,
    /// How far its box stands back, unless it has none.
    depth: Option<usize>,
    is_read: bool,
    /// The number of its colour.
    color: usize,
}

/// Whether those in view are few enough, and large enough, to be told apart.
pub fn are_large(plot: &TraversalPlot, view: CellView, unit: f64) -> bool {
    const MAX_COUNT: u64 = 4096;
    let (Some(size), seen) = (plot.chunks, plot.indices()) else {
        return false;
    };
    let rows = if view.grid.layout() == Layout::Rows {
        (size.get() >> view.grid.order()).max(1) as f64
    } else {
        (size.get() as f64).sqrt()
    };
    (seen.end() - seen.start()) / size < MAX_COUNT && rows * view.cell >= 6.0 * unit
}

/// Gaps between the chunks.
pub fn paint_seams(painter: &mut Painter, chunks: &[Chunk], view: CellView) {
    let seams = chunks.iter().flat_map(|chunk| {
        view.outline(&view.blocks_of(chunk.indices.clone()))
            .segments()
            .collect::<Vec<_>>()
    });
    painter.rules(
        seams.filter_map(|seam| seam.as_line()),
        2.0 * painter.unit,
        look::paper(&painter.settings.style),
    );
}

/// The chunks in view, with the skipped ones first.
pub fn in_view(plot: &TraversalPlot, view: CellView, has_colors: bool) -> Vec<Chunk> {
    let Some(size) = plot.chunks else {
        return Vec::new();
    };
    let seen = plot.indices();
    let mut chunks: Vec<Chunk> = Vec::new();
    let mut read = 0;
    for number in *seen.start() / size..=*seen.end() / size {
        let indices = view.grid.chunk(size.get(), number);
        let Some(cells) = view.grid.span(indices.clone()).intersection(view.window) else {
            continue;
        };
        let is_read = plot
            .query()
            .is_none_or(|query| query.reads_chunk(size.get(), number));
        // A box has the strong form of its chunk's tint. Without tints, those that are read take the colours in turn.
        let color = if has_colors {
            (number % CYCLE as u64) as usize
        } else {
            read % COLORS
        };
        read += usize::from(is_read);
        chunks.push(Chunk {
            number,
            indices,
            cells,
            depth: None,
            is_read,
            color,
        });
    }
    let are_few = chunks.len() <= MAX_ALL_BOXED;
    let mut boxed: Vec<(CellBox, usize)> = Vec::new();
    for chunk in chunks.iter_mut().filter(|chunk| chunk.is_read || are_few) {
        let near = &boxed[boxed.len().saturating_sub(NEIGHBOURS)..];
        let is_free = |&depth: &usize| {
            !near
                .iter()
                .any(|&(cells, own)| own == depth && share_a_side(cells, chunk.cells))
        };
        let depth = (0..MAX_NESTED).find(is_free).unwrap_or(0);
        chunk.depth = Some(depth);
        boxed.push((chunk.cells, depth));
    }
    chunks.sort_by_key(|chunk| chunk.is_read);
    chunks
}

/// Whether two boxes overlap, and a side of one runs along the same side of the other.
fn share_a_side(a: CellBox, b: CellBox) -> bool {
    let share_a_row = a.min.row == b.min.row || a.max.row == b.max.row;
    let share_a_column = a.min.col == b.min.col || a.max.col == b.max.col;
    a.meets(b) && (share_a_row || share_a_column)
}

/// Fills each chunk that is read with a pale form of its box's colour, so that the two are seen to belong together.
pub fn paint_tints(painter: &mut Painter, chunks: &[Chunk], view: CellView) {
    for chunk in chunks.iter().filter(|chunk| chunk.is_read) {
        let cells = view.outline(&view.blocks_of(chunk.indices.clone()));
        painter.shape(
            cells,
            Pen::Tile(0.0),
            tint(&painter.settings.style, chunk.color),
        );
    }
}

pub fn paint(painter: &mut Painter, chunks: &[Chunk], view: CellView) {
    let style = &painter.settings.style;
    let unit = painter.unit;
    let width = (1.8 * unit).min(view.cell / 4.0);
    let step = (1.5 * width).min(view.cell / 5.0);
    for chunk in chunks {
        let Some(depth) = chunk.depth else { continue };
        let rect = view.rect(chunk.cells).inset(-step * (0.5 + depth as f64));
        let rounded = rect.to_rounded_rect((4.0 * unit).min(view.cell / 4.0));
        let (width, shade) = if chunk.is_read {
            (width, border(style, chunk.color))
        } else {
            (width / 2.0, look::RULE)
        };
        painter.shape(painter.around_text(rounded), Pen::Round(width), shade);
    }
}

/// Paints the numbers of the chunks. Those with boxes get tags, to tell whose box is whose. Of each kind, all have their
/// numbers or none, since a missing one would seem to mean something.
pub fn paint_numbers(
    painter: &mut Painter,
    chunks: &[Chunk],
    view: CellView,
    query: &[Rect],
    has_boxes: bool,
) {
    let (tagged, plain): (Vec<&Chunk>, _) = chunks
        .iter()
        .rev()
        .partition(|chunk| has_boxes && chunk.depth.is_some());
    let style = &painter.settings.style;
    let unit = painter.unit;
    let size = painter
        .settings
        .legible(unit)
        .max((0.3 * view.cell).min(look::SMALL * unit));
    for (chunks, on_tags) in [(tagged, true), (plain, false)] {
        let Some(tags) = place_all(painter, view, &chunks, size, query, on_tags) else {
            continue;
        };
        for (chunk, (text, tag)) in chunks.into_iter().zip(tags) {
            let mut shade = if chunk.is_read {
                look::TEXT
            } else {
                look::MUTED
            };
            if on_tags {
                let fill = if chunk.is_read {
                    border(style, chunk.color)
                } else {
                    look::MUTED
                };
                painter.shape(tag.to_rounded_rect(3.0 * unit), Pen::Fill, fill);
                painter.protect(tag.inset(-unit));
                shade = look::text_on_badge(fill);
            }
            painter.centred(&text, tag.center(), size, shade);
        }
    }
}

fn border(style: &Style, color: usize) -> Shade {
    if style.accent.is_some() || style.color.is_some() {
        return look::accent(style);
    }
    // The eighth colour is grey, as a chunk that is skipped is.
    Shades::distinct(style).nth(color + usize::from(color >= CYCLE), COLORS + 1)
}

pub fn tint(style: &Style, color: usize) -> Shade {
    look::mixed(look::BACKGROUND, border(style, color), 0.32)
}

/// The text and the place of each chunk's number, unless one of them finds no room.
fn place_all(
    painter: &Painter,
    view: CellView,
    chunks: &[&Chunk],
    size: f64,
    query: &[Rect],
    on_tags: bool,
) -> Option<Vec<(String, Rect)>> {
    let unit = painter.unit;
    // Numbers that only just fit would do so in one panel and not in the next.
    let side = |chunk: &&Chunk| {
        ((chunk.indices.end() - chunk.indices.start()) as f64 + 1.0).sqrt() * view.cell
    };
    if !on_tags && chunks.iter().map(side).fold(0.0, f64::max) < NUMBERED_FROM * size {
        return None;
    }
    let mut placed: Vec<(String, Rect)> = Vec::new();
    for chunk in chunks {
        let text = format!("{}{}", if on_tags { "#" } else { "" }, chunk.number);
        let padding = if on_tags { 7.0 } else { 2.0 } * unit;
        let tag = Size::new(
            painter.settings.measure(&text) * size + padding,
            size + 2.0 * unit,
        );
        let is_free = |rect: &Rect| {
            let rect = rect.inflate(unit, unit);
            painter.is_free(rect) && !placed.iter().any(|(_, other)| other.overlaps(rect))
        };
        let free = spots(view, chunk, tag, on_tags).filter(is_free);
        let spot = free.min_by_key(|&rect| is_crossed(rect, query, unit))?;
        placed.push((text, spot));
    }
    Some(placed)
}

fn is_crossed(tag: Rect, query: &[Rect], unit: f64) -> bool {
    let mut borders = query.iter();
    borders.any(|query| query.inset(unit).overlaps(tag) && !query.inset(-unit).contains_rect(tag))
}

/// Places for a number of this size amid a chunk's own cells, best first. One on a tag may reach past them, since its
/// colour tells whose it is. So may that of a chunk which the grid or the window cuts short.
fn spots(view: CellView, chunk: &Chunk, tag: Size, on_tags: bool) -> impl Iterator<Item = Rect> {
    const SHIFTS: [(f64, f64); 9] = [
        (0., 0.),
        (0., 0.25),
        (0., -0.25),
        (0.25, 0.),
        (-0.25, 0.),
        (-0.25, -0.25),
        (0.25, 0.25),
        (0.4, 0.),
        (-0.4, 0.),
    ];
    let rooms = view.rects(&rectangles(&view.blocks_of(chunk.indices.clone())));
    let mut inside = Vec::new();
    let mut overhanging = Vec::new();
    for room in rooms {
        for (x, y) in SHIFTS {
            let spot = Rect::from_center_size(
                room.center() + Vec2::new(x * room.width(), y * room.height()),
                tag,
            );
            if room.contains_rect(spot) {
                inside.push(spot);
            } else {
                let plot = view.plot;
                let corner = (
                    spot.x0.min(plot.x1 - tag.width).max(plot.x0),
                    spot.y0.min(plot.y1 - tag.height).max(plot.y0),
                );
                overhanging.push(spot.with_origin(corner));
            }
        }
    }
    let is_cut = *chunk.indices.end() == view.grid.last_index()
        || view.grid.span(chunk.indices.clone()) != chunk.cells;
    inside
        .into_iter()
        .chain(overhanging.into_iter().filter(move |_| on_tags || is_cut))
}
