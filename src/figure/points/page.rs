//! The page of a figure of points: a panel for each layout, and the words around them.

use super::answers::{Chunking, Points};
use crate::data::points::meets;
use crate::diagnostic::{Note, message};
use crate::error::Result;
use crate::layout::{Page, Panel};
use crate::plot::DOT;
use crate::plot::points::{Density, PointColors, PointsPlot, Score, View, max_dots};
use crate::style::{Part, Settings, Style};
use kurbo::Rect;

pub const PARTS: &[Part] = &[
    Part::Boxes,
    Part::Colors,
    Part::Path,
    Part::Ticks,
    Part::Axes,
    Part::Legend,
    Part::Caption,
];

/// The side of a cell of a density, in pixels, and the most cells along a plot.
const CELL: f64 = 2.0;
const MAX_CELLS: f64 = 1024.0;

pub fn page(
    points: &Points,
    layouts: &[Chunking],
    window: Option<Rect>,
    chunk_name: Option<&str>,
    style: &Style,
) -> Result<Page> {
    // The plots name their own axes, beside their ticks.
    let unlabelled = Style {
        x_label: None,
        y_label: None,
        ..style.clone()
    };
    let settings = Settings::new(&unlabelled, &message!("a figure of points"), PARTS, &[])?;
    let words = settings.words;
    let table = &points.table;
    let query = &layouts[0].query;
    let view = View::new(table.extent(), window, &table.dimensions);
    let rows_in_view = if window.is_some() {
        table.count_in(&[view.window])
    } else {
        table.x.len() as u64
    };
    let side = plot_side(&settings, layouts.len());
    let is_dense = rows_in_view > max_dots(side);
    let cells = ((side / CELL).min(MAX_CELLS).powi(2) * 0.75).min(rows_in_view as f64 / 1.5);

    let mut panels = Vec::new();
    let mut facts = vec![match layouts[0].sorted.sorting.size {
        _ if table.x.is_empty() => words.stored_boxes(layouts[0].chunks, chunk_name),
        size => words.rows_in_chunks(points.count, layouts[0].chunks, size, chunk_name),
    }];
    facts.extend((points.outside > 0).then(|| words.outside_extent(points.outside)));
    let mut caption = facts.clone();
    caption.extend((is_dense && !query.is_empty()).then(|| words.darker_is_denser()));
    caption.push(words.mean_explained());
    facts.extend(layouts[0].matches.map(|rows| words.matches(rows)));
    for layout in layouts {
        let names = table.dimensions.each_ref().map(|axis| axis.name.as_str());
        let heading = words.point_layout(layout.layout, layout.sorted.sorting.bins, names);
        let cost = match layout.chunks_read {
            Some(read) => words.chunks_read(read as u128, layout.chunks as u128, chunk_name),
            None => words.on_average(layout.mean_chunks_read, chunk_name),
        };
        facts.push(format!("{heading}: {cost}"));
        let plot = PointsPlot {
            table: table.clone(),
            chunks: layout.sorted.clone(),
            query: query.clone(),
            view,
            rows_in_view,
            density: is_dense.then(|| Density::new(table, &layout.sorted, query, view, cells)),
            colors: PointColors::new(style),
            axis_names: [style.x_label.clone(), style.y_label.clone()],
            chunk_name: chunk_name.map(String::from),
            matches: layout.matches,
            score: score(layout, layouts),
        };
        panels.push(Panel::new(plot, heading));
    }

    let mut page = Page::new(&settings, panels, facts, Default::default());
    page.caption = caption.join(DOT);
    page.has_caption = true;
    page.usual_columns = if layouts.len() == 4 { 2 } else { 3 };
    page.notes = table.notes.clone();
    let [x0, y0, x1, y1] = &points.extent;
    let extent = format!("{x0},{y0},{x1},{y1}");
    if !meets(view.window, table.extent()) {
        page.notes.push(Note::warning(message!(
            "the view is empty, since it lies outside the extent, which is {extent} as X0,Y0,X1,Y1",
            extent
        )));
    }
    if !query.is_empty() && !query.iter().any(|&area| meets(area, table.extent())) {
        page.notes.push(Note::warning(message!("the query is not drawn, since it lies outside the extent, which is {extent} as X0,Y0,X1,Y1", extent)));
    }
    Ok(page)
}

/// About how many pixels the longer side of a plot has. It follows from the canvas alone, as the cells of a heatmap do.
fn plot_side(settings: &Settings, panels: usize) -> f64 {
    let usual = if panels > 1 { 400.0 } else { 720.0 };
    settings.canvas.sides().map_or(usual, |sides| {
        let whole = 0.88 * sides.max_side();
        if panels > 1 {
            (whole / 2.0).max(whole.min(300.0))
        } else {
            whole
        }
    })
}

fn score(layout: &Chunking, all: &[Chunking]) -> Score {
    let costs = all.iter().map(cost);
    let least = costs.clone().fold(f64::INFINITY, f64::min);
    Score {
        chunks: layout.chunks,
        chunks_read: layout.chunks_read,
        rows_read: layout.rows_read,
        mean: layout.mean_chunks_read,
        is_best: cost(layout) == least && costs.fold(0.0, f64::max) > least,
    }
}

/// The number of chunks that the figure states for a layout, as it is rounded there.
fn cost(layout: &Chunking) -> f64 {
    layout
        .chunks_read
        .map_or((10.0 * layout.mean_chunks_read).round() / 10.0, |read| {
            read as f64
        })
}
