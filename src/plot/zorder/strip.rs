//! A grid's indices along a line, where a query's runs are seen as the stretches that they are.

use super::map::indices;
use super::numbers::Notation;
use super::shading::Shading;
use crate::drawing::{Pen, Shade};
use crate::error::Result;
use crate::geometry::Query;
use crate::picture::{Place, PlotArea};
use crate::plot::cells::CellView;
use crate::plot::{Align, HitTest, Painter, Spot};
use crate::style::look;
use kurbo::{Line, Point, Rect};
use std::ops::RangeInclusive;

/// In layout units: above it, where marks have their texts; its own; and that of its indices.
const ABOVE: f64 = 28.0;
const HEIGHT: f64 = 22.0;
const BELOW: f64 = 21.0;
pub const GUTTER: f64 = ABOVE + HEIGHT + BELOW;
/// In layout units: the least width of a run, and that of an index whose borders are drawn.
const MIN_RUN: f64 = 1.5;
const DIVIDED_FROM: f64 = 6.0;
/// The strip is coloured in at most this many columns, and tries to label this many runs.
const MAX_COLUMNS: u128 = 2048;
const MAX_LABELLED: usize = 64;
/// A scan that is shorter than this fraction of the indices in view gets the strip to itself.
const ENLARGED_BELOW: f64 = 1.0 / 8.0;

#[derive(Clone)]
pub struct IndexStrip {
    rect: Rect,
    indices: RangeInclusive<u64>,
}

/// What a strip shows.
pub struct StripContent<'a> {
    pub shading: &'a Shading,
    /// The query, or the marked cell.
    pub marked: Option<&'a Query>,
    pub notation: Notation,
    pub order: u32,
    /// How many steps, with a fraction, have been taken.
    pub walked: f64,
}

impl IndexStrip {
    /// The strip of the indices in view. Where a `scan` would be a speck among them, it is that and a little more.
    pub fn under(
        plot: Rect,
        unit: f64,
        seen: RangeInclusive<u64>,
        scan: Option<RangeInclusive<u64>>,
    ) -> Self {
        let mut indices = seen.clone();
        if let Some((first, last)) = scan.map(RangeInclusive::into_inner) {
            let margin = ((last - first) / 8).max(2);
            let near = first.saturating_sub(margin).max(*seen.start())
                ..=last.saturating_add(margin).min(*seen.end());
            let is_speck = ((last - first) as f64) < ENLARGED_BELOW * count(&seen) as f64;
            if is_speck
                && !near.is_empty()
                && count(&seen) as f64 * DIVIDED_FROM * unit > plot.width()
            {
                indices = near;
            }
        }
        let top = plot.y1 + ABOVE * unit;
        Self {
            rect: Rect::new(plot.x0, top, plot.x1, top + HEIGHT * unit).round(),
            indices,
        }
    }

    /// Where the index that lies so far from the first one starts.
    fn x(&self, offset: u128) -> f64 {
        self.rect.x0 + self.rect.width() * offset as f64 / count(&self.indices) as f64
    }

    /// The part of the strip that some indices take, if any does.
    fn stretch(&self, indices: &RangeInclusive<u64>) -> Option<Rect> {
        let first = *indices.start().max(self.indices.start());
        let last = *indices.end().min(self.indices.end());
        (first <= last).then(|| Rect {
            x0: self.x((first - self.indices.start()).into()),
            x1: self.x(u128::from(last - self.indices.start()) + 1),
            ..self.rect
        })
    }

    fn index_at(&self, at: Point) -> Option<u64> {
        let offset = (at.x - self.rect.x0) / self.rect.width() * count(&self.indices) as f64;
        let index = self.indices.start().saturating_add(offset as u64);
        self.rect
            .contains(at)
            .then_some(index.min(*self.indices.end()))
    }

    pub fn paint(&self, painter: &mut Painter, content: &StripContent) {
        let unit = painter.unit;
        self.paint_shading(painter, content.shading);
        self.paint_runs(painter, content);
        let all = count(&self.indices);
        let size = match *content.shading {
            Shading::Chunks { size, .. } => u128::from(size),
            _ => 1,
        };
        if self.x(size) - self.x(0) >= DIVIDED_FROM * unit {
            let first = size - u128::from(*self.indices.start()) % size;
            let borders = (0..)
                .map(|number| first + number * size)
                .take_while(|&offset| offset < all);
            let lines = borders.map(|offset| {
                Line::new(
                    (self.x(offset), self.rect.y0),
                    (self.x(offset), self.rect.y1),
                )
            });
            let shade = if size > 1 {
                look::BACKGROUND
            } else {
                look::grid()
            };
            painter.rules(lines.collect::<Vec<_>>(), unit, shade);
        }
        painter.border(self.rect, unit, look::RULE);
        self.paint_indices(painter, content);
    }

    /// Each column has the colour that the grid gives to the index in its middle.
    fn paint_shading(&self, painter: &mut Painter, shading: &Shading) {
        let shades = shading.shades(&painter.settings.style);
        let all = count(&self.indices);
        let columns = all.min(MAX_COLUMNS);
        let mut stretches: Vec<(Option<Shade>, u128)> = Vec::new();
        for column in 0..columns {
            let middle = self.indices.start() + ((2 * column + 1) * all / (2 * columns)) as u64;
            let shade = shading.kind(middle, shades.len()).map(|kind| shades[kind]);
            if stretches.last().is_none_or(|&(last, _)| last != shade) {
                stretches.push((shade, column * all / columns));
            }
        }
        stretches.push((None, all));
        for &[(shade, start), (_, end)] in stretches.array_windows() {
            if let Some(shade) = shade {
                let rect = Rect {
                    x0: self.x(start),
                    x1: self.x(end),
                    ..self.rect
                };
                painter.shape(rect.round(), Pen::Fill, shade);
            }
        }
    }

    /// Runs that are too close to tell apart are one bar. Over colours that mean something, the bars are lower.
    fn paint_runs(&self, painter: &mut Painter, content: &StripContent) {
        let least = MIN_RUN * painter.unit;
        let is_low = !matches!(content.shading, Shading::None | Shading::Scan(_));
        let inset = if is_low {
            0.3 * self.rect.height()
        } else {
            0.0
        };
        let mut bars: Vec<Rect> = Vec::new();
        for run in content.marked.into_iter().flat_map(Query::runs) {
            let taken = *run.start()..=(content.walked as u64).min(*run.end());
            let Some(stretch) = self.stretch(&taken) else {
                continue;
            };
            let bar = stretch.inflate((least - stretch.width()).max(0.0) / 2.0, -inset);
            match bars.last_mut() {
                Some(last) if bar.x0 < last.x1 + 0.5 => last.x1 = bar.x1,
                _ => bars.push(bar),
            }
        }
        let accent = look::accent(&painter.settings.style);
        for bar in bars {
            painter.shape(bar.round(), Pen::Fill, accent);
        }
    }

    /// Labels the runs as far as there is room, the first and the last before the others, and then the strip's own ends.
    fn paint_indices(&self, painter: &mut Painter, content: &StripContent) {
        let written = |index| content.notation.write(index, content.order);
        let mut runs: Vec<_> = content
            .marked
            .into_iter()
            .flat_map(Query::runs)
            .take(MAX_LABELLED + 1)
            .collect();
        if let Some(scan) = content
            .marked
            .map(Query::scan)
            .filter(|_| runs.len() > MAX_LABELLED)
        {
            runs = vec![*scan.start()..=*scan.start(), *scan.end()..=*scan.end()];
        }
        if let Some(last) = runs.pop() {
            runs.insert(0, last);
        }
        for run in runs {
            let mut text = written(*run.start());
            if run.start() < run.end() {
                text = format!("{text}–{}", written(*run.end()));
            }
            self.label(painter, &run, &text, look::TEXT);
        }
        for end in [*self.indices.start(), *self.indices.end()] {
            self.label(painter, &(end..=end), &written(end), look::MUTED);
        }
    }

    fn label(
        &self,
        painter: &mut Painter,
        indices: &RangeInclusive<u64>,
        text: &str,
        shade: Shade,
    ) {
        let size = look::SMALL * painter.unit;
        let half = painter.settings.measure(text) * size / 2.0;
        let Some(stretch) = self
            .stretch(indices)
            .filter(|_| 2.0 * half <= self.rect.width())
        else {
            return;
        };
        let x = stretch
            .center()
            .x
            .min(self.rect.x1 - half)
            .max(self.rect.x0 + half);
        let at = Point::new(x, self.rect.y1 + BELOW * painter.unit - 0.6 * size);
        let label = painter.label(text, at, Align::Middle, size, shade);
        if !painter.has_text_in(label.rect().inflate(0.4 * size, 0.0)) && painter.put_if_free(label)
        {
            let foot = Point::new(stretch.center().x, self.rect.y1);
            painter.rules(
                [Line::new(foot, foot + (0.0, 3.0 * painter.unit))],
                painter.unit,
                look::RULE,
            );
        }
    }
}

fn count(indices: &RangeInclusive<u64>) -> u128 {
    u128::from(indices.end() - indices.start()) + 1
}

/// A grid with its strip, either of which can be probed.
pub struct StripHitTest {
    pub view: CellView,
    pub strip: IndexStrip,
}

impl HitTest for StripHitTest {
    fn locate(&self, place: &str) -> Result<Option<Spot>> {
        self.view.locate(place)
    }

    fn area(&self) -> Option<PlotArea> {
        self.view.area()
    }

    fn probe(&self, at: Point) -> Option<Place> {
        let Some(index) = self.strip.index_at(at) else {
            return self.view.probe(at);
        };
        Some(Place::Cell {
            cell: self.view.grid.cell_at(index),
            index,
        })
    }

    /// One index is a dot on the strip's upper edge, where it hides nothing.
    fn echo(&self, place: &str) -> Option<Rect> {
        let indices = indices(self.view.grid, place).ok()??;
        let stretch = self.strip.stretch(&indices)?;
        let dot = Rect::from_origin_size((stretch.center().x, stretch.y0), (0.0, 0.0));
        Some(if indices.start() == indices.end() {
            dot
        } else {
            stretch
        })
    }
}
