//! Each chunk's bounding box and number, which show why a query reads it or skips it.

use super::shading::CYCLE;
use super::traversal::TraversalPlot;
use crate::drawing::{Pen, Shade};
use crate::geometry::CellBox;
use crate::plot::Painter;
use crate::plot::cells::CellView;
use crate::style::Style;
use crate::style::look::{self, Shades};
use kurbo::{Rect, Size, Vec2};
use std::ops::RangeInclusive;

/// Boxes that overlap stand back from their sides by different amounts, up to so many.
const MOST_NESTED: usize = 3;
/// Only chunks this close in number are likely to overlap.
const NEIGHBOURS: usize = 12;

pub struct Chunk {
    number: u64,
    indices: RangeInclusive<u64>,
    cells: CellBox,
    depth: usize,
    is_read: bool,
}

/// Those in view, with the skipped ones first.
pub fn in_view(plot: &TraversalPlot, view: CellView) -> Vec<Chunk> {
    let Some(size) = plot.chunks else { return Vec::new() };
    let seen = plot.indices();
    let mut chunks: Vec<Chunk> = Vec::new();
    for number in *seen.start() / size..=*seen.end() / size {
        let indices = view.grid.chunk(size.get(), number);
        let Some(cells) = view.grid.span(indices.clone()).intersection(view.window) else { continue };
        let is_free = |&depth: &usize| {
            !chunks.iter().rev().take(NEIGHBOURS).any(|other| other.depth == depth && cells.meets(other.cells))
        };
        let depth = (0..MOST_NESTED).find(is_free).unwrap_or(0);
        let is_read = plot.query().is_none_or(|query| query.reads_chunk(size.get(), number));
        chunks.push(Chunk { number, indices, cells, depth, is_read });
    }

    chunks.sort_by_key(|chunk| chunk.is_read);
    chunks
}

pub fn paint(painter: &mut Painter, chunks: &[Chunk], view: CellView) {
    let (style, unit) = (&painter.settings.style, painter.unit);
    for &Chunk { number, cells, depth, is_read, .. } in chunks {
        let inset = (2.0 * unit).min(view.cell / 22.0) * (1.0 + 1.3 * depth as f64);
        let (width, shade) = if is_read { (2.0, border(style, number)) } else { (1.0, look::RULE) };
        let rounded = view.rect(cells).inset(-inset).to_rounded_rect((4.0 * unit).min(view.cell / 4.0));
        painter.shape(painter.around_text(rounded), Pen::Round((width * unit).min(view.cell / 4.0)), shade);
    }
}

pub fn paint_tags(painter: &mut Painter, chunks: &[Chunk], view: CellView, query: Option<CellBox>) {
    let query = query.map(|cells| view.rect(cells));
    for chunk in chunks.iter().rev() {
        let shade = if chunk.is_read { border(&painter.settings.style, chunk.number) } else { look::MUTED };
        number(painter, view, chunk, shade, query);
    }
}

/// By default a box has the strong form of its chunk's tint, since they overlap.
pub fn border(style: &Style, chunk: u64) -> Shade {
    let own = || Shades::distinct(style).nth((chunk % CYCLE as u64) as usize, CYCLE);
    if style.accent.is_some() || style.color.is_some() { look::accent(style) } else { own() }
}

/// On a tag amid the chunk's own cells, between their numbers and outside the query if it can be.
fn number(painter: &mut Painter, view: CellView, chunk: &Chunk, shade: Shade, query: Option<Rect>) {
    let (unit, text) = (painter.unit, format!("#{}", chunk.number));
    let size = painter.settings.legible(unit).max((0.3 * view.cell).min(look::SMALL * unit));
    let room = view.rect(chunk.cells).size();
    let holds = |tag: Size| room.area() >= 3.0 * tag.area() && room.height >= tag.height;
    // Shaping the text costs more than all else here.
    if !holds(Size::new(size, size)) {
        return;
    }
    let tag = Size::new(painter.settings.measure(&text) * size + 7.0 * unit, size + 2.0 * unit);
    if !holds(tag) {
        return;
    }
    let mut blocks = view.blocks_of(chunk.indices.clone());
    blocks.sort_by_key(|block| std::cmp::Reverse(block.area()));
    let spots = |block: CellBox| {
        let (rect, far) = (view.rect(block), view.rect(block).size() / 4.0);
        let shifts = [
            (0.0, 0.0),
            (-far.width, -far.height),
            (far.width, -far.height),
            (-far.width, far.height),
            (far.width, far.height),
            (0.0, -0.5 * view.cell),
        ];
        shifts.map(|shift| Rect::from_center_size(rect.center() + Vec2::from(shift), tag))
    };
    let has_room = |tag: &Rect| view.plot.contains_rect(*tag) && painter.is_free(tag.inflate(1.5 * unit, 1.5 * unit));
    let best = blocks
        .into_iter()
        .flat_map(spots)
        .filter(has_room)
        .min_by_key(|&tag| query.is_some_and(|query| query.overlaps(tag)));
    if let Some(tag) = best {
        painter.shape(tag.to_rounded_rect(3.0 * unit), Pen::Fill, shade);
        painter.centred(&text, tag.center(), size, look::text_on_badge(shade));
        painter.reserve(tag);
    }
}
