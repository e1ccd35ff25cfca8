//! Each chunk's bounding box and number, which show why a query reads it or skips it.

use super::traversal::TraversalPlot;
use crate::drawing::{Pen, Shade};
use crate::geometry::CellBox;
use crate::plot::Painter;
use crate::plot::cells::CellView;
use crate::style::look;
use kurbo::{Rect, Vec2};
use std::ops::RangeInclusive;

/// Boxes that overlap stand back from their sides by different amounts, up to so many.
const MOST_NESTED: usize = 3;
/// Only chunks this close in number are likely to overlap.
const NEIGHBOURS: usize = 12;

struct Chunk {
    number: u64,
    indices: RangeInclusive<u64>,
    cells: CellBox,
    depth: usize,
    is_read: bool,
}

pub fn paint(painter: &mut Painter, plot: &TraversalPlot, view: CellView) {
    let Some(size) = plot.chunks else { return };
    let (unit, seen) = (painter.unit, plot.indices());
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
    let accent = if plot.query().is_some() { look::accent(&painter.settings.style) } else { look::MUTED };
    for Chunk { cells, depth, is_read, .. } in &chunks {
        let inset = (2.5 * unit).min(view.cell / 12.0) * (1.0 + 1.3 * *depth as f64);
        let (width, shade) = if *is_read { (1.8, accent) } else { (1.0, look::RULE) };
        let rounded = view.rect(*cells).inset(-inset).to_rounded_rect((4.0 * unit).min(view.cell / 4.0));
        painter.shape(painter.around_text(rounded), Pen::Round((width * unit).min(view.cell / 4.0)), shade);
    }
    chunks
        .iter()
        .rev()
        .for_each(|chunk| number(painter, view, chunk, if chunk.is_read { accent } else { look::MUTED }));
}

/// On a tag amid the chunk's own cells, between their numbers.
fn number(painter: &mut Painter, view: CellView, chunk: &Chunk, shade: Shade) {
    let (unit, text) = (painter.unit, format!("#{}", chunk.number));
    let size = painter.settings.legible(unit).max((0.3 * view.cell).min(look::SMALL * unit));
    let tag = (painter.settings.measure(&text) * size + 7.0 * unit, size + 2.0 * unit);
    let mut blocks = view.blocks_of(chunk.indices.clone());
    blocks.sort_by_key(|block| std::cmp::Reverse(block.area()));
    let shifts = [(0.0, 0.0), (0.0, -0.5), (0.5, -0.5), (0.0, 0.5)].map(|shift| Vec2::from(shift) * view.cell);
    let mut places = blocks
        .into_iter()
        .flat_map(|block| shifts.map(|shift| Rect::from_center_size(view.rect(block).center() + shift, tag)));
    let is_small_enough = view.rect(chunk.cells).area() >= 3.0 * tag.0 * tag.1;
    if let Some(tag) = places.find(|&tag| is_small_enough && view.plot.contains_rect(tag) && painter.is_free(tag)) {
        painter.shape(tag.to_rounded_rect(3.0 * unit), Pen::Fill, shade);
        painter.centred(&text, tag.center(), size, look::text_on_badge(shade));
        painter.reserve(tag);
    }
}
