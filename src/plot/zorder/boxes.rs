//! Each chunk's edge, number and bounding box, which show why a query reads it or skips it.

use super::shading::CYCLE;
use super::traversal::TraversalPlot;
use crate::drawing::{Pen, Shade};
use crate::geometry::{CellBox, Layout};
use crate::plot::Painter;
use crate::plot::cells::CellView;
use crate::style::Style;
use crate::style::look::{self, Shades};
use kurbo::{Rect, Shape, Size, Vec2};
use std::ops::RangeInclusive;

/// Boxes that overlap stand back from their sides by different amounts, up to so many.
const MAX_NESTED: usize = 3;
/// Only chunks this close in number are likely to overlap.
const NEIGHBOURS: usize = 12;

pub struct Chunk {
    number: u64,
    indices: RangeInclusive<u64>,
    cells: CellBox,
    depth: usize,
    is_read: bool,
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
    let background = painter
        .settings
        .style
        .background
        .filter(|color| color.alpha() == u8::MAX);
    painter.rules(
        seams.filter_map(|seam| seam.as_line()),
        2.0 * painter.unit,
        background.map_or(look::BACKGROUND, Shade::from),
    );
}

/// The chunks in view, with the skipped ones first.
pub fn in_view(plot: &TraversalPlot, view: CellView) -> Vec<Chunk> {
    let Some(size) = plot.chunks else {
        return Vec::new();
    };
    let seen = plot.indices();
    let mut chunks: Vec<Chunk> = Vec::new();
    for number in *seen.start() / size..=*seen.end() / size {
        let indices = view.grid.chunk(size.get(), number);
        let Some(cells) = view.grid.span(indices.clone()).intersection(view.window) else {
            continue;
        };
        let is_free = |&depth: &usize| {
            !chunks
                .iter()
                .rev()
                .take(NEIGHBOURS)
                .any(|other| other.depth == depth && cells.meets(other.cells))
        };
        let depth = (0..MAX_NESTED).find(is_free).unwrap_or(0);
        let is_read = plot
            .query()
            .is_none_or(|query| query.reads_chunk(size.get(), number));
        chunks.push(Chunk {
            number,
            indices,
            cells,
            depth,
            is_read,
        });
    }

    chunks.sort_by_key(|chunk| chunk.is_read);
    chunks
}

pub fn paint(painter: &mut Painter, chunks: &[Chunk], view: CellView) {
    let style = &painter.settings.style;
    let unit = painter.unit;
    for &Chunk {
        number,
        cells,
        depth,
        is_read,
        ..
    } in chunks
    {
        let inset = (2.0 * unit).min(view.cell / 22.0) * (1.0 + 1.3 * depth as f64);
        let (width, shade) = if is_read {
            (2.0, border(style, number))
        } else {
            (1.0, look::RULE)
        };
        let rounded = view
            .rect(cells)
            .inset(-inset)
            .to_rounded_rect((4.0 * unit).min(view.cell / 4.0));
        painter.shape(
            painter.around_text(rounded),
            Pen::Round((width * unit).min(view.cell / 4.0)),
            shade,
        );
    }
}

/// Paints the number of each chunk: as plain text or, to tell whose box is whose, on a tag.
pub fn paint_numbers(
    painter: &mut Painter,
    chunks: &[Chunk],
    view: CellView,
    query: &[Rect],
    on_tags: bool,
) {
    let style = &painter.settings.style;
    let unit = painter.unit;
    let size = painter
        .settings
        .legible(unit)
        .max((0.3 * view.cell).min(look::SMALL * unit));
    for chunk in chunks.iter().rev() {
        let text = format!("{}{}", if on_tags { "#" } else { "" }, chunk.number);
        let Some(tag) = place(painter, view, chunk, &text, size, query) else {
            continue;
        };
        let fill = if chunk.is_read {
            border(style, chunk.number)
        } else {
            look::MUTED
        };
        if on_tags {
            painter.shape(tag.to_rounded_rect(3.0 * unit), Pen::Fill, fill);
        }
        let plain = if chunk.is_read {
            look::TEXT
        } else {
            look::MUTED
        };
        painter.centred(
            &text,
            tag.center(),
            size,
            if on_tags {
                look::text_on_badge(fill)
            } else {
                plain
            },
        );
    }
}

/// By default a box has the strong form of its chunk's tint, since they overlap.
pub fn border(style: &Style, chunk: u64) -> Shade {
    let own = || Shades::distinct(style).nth((chunk % CYCLE as u64) as usize, CYCLE);
    if style.accent.is_some() || style.color.is_some() {
        look::accent(style)
    } else {
        own()
    }
}

/// Amid the chunk's own cells, off any text and off the border of the query.
fn place(
    painter: &Painter,
    view: CellView,
    chunk: &Chunk,
    text: &str,
    size: f64,
    query: &[Rect],
) -> Option<Rect> {
    let unit = painter.unit;
    let room = view.rect(chunk.cells).size();
    // Shaping the text costs more than all else here.
    (room.min_side() >= size + 4.0 * unit).then_some(())?;
    let tag = Size::new(
        painter.settings.measure(text) * size + 7.0 * unit,
        size + 2.0 * unit,
    );
    let mut blocks = view.blocks_of(chunk.indices.clone());
    blocks.sort_by_key(|block| std::cmp::Reverse(block.area()));
    let is_filled = blocks.iter().map(|block| block.area()).sum::<u128>() == chunk.cells.area();
    let spots = |block: CellBox| {
        let rect = view.rect(block);
        let shifts = [
            (0.0, 0.0),
            (0.0, 0.25),
            (0.0, -0.25),
            (0.25, 0.0),
            (-0.25, 0.0),
            (-0.25, -0.25),
            (0.25, 0.25),
        ];
        let tags = shifts.map(|(x, y)| {
            Rect::from_center_size(
                rect.center() + Vec2::new(x * rect.width(), y * rect.height()),
                tag,
            )
        });
        tags.into_iter()
            .filter(move |&tag| rect.inset(-unit).contains_rect(tag))
    };
    let is_crossed = |tag: Rect| {
        query
            .iter()
            .any(|query| query.inset(unit).overlaps(tag) && !query.inset(-unit).contains_rect(tag))
    };
    let tags = is_filled
        .then_some(chunk.cells)
        .into_iter()
        .chain(blocks)
        .flat_map(spots);
    tags.filter(|&tag| painter.is_free(tag.inflate(unit, unit)))
        .min_by_key(|&tag| is_crossed(tag))
}
