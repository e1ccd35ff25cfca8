//! The same cells along a line, under the plot.

use super::colors::{NO_DATA, ValueColors};
use super::places::round_places;
use crate::data::Binned;
use crate::drawing::{Pen, Route};
use crate::plot::scale::Scale;
use crate::plot::{Align, Painter, spelled};
use crate::style::{Settings, look};
use kurbo::{BezPath, Line, Point, Rect, Shape};
use std::ops::{Range, RangeInclusive};

/// In layout units: above it, where marks have their numbers; its own; and that of its ticks.
const ABOVE: f64 = 26.0;
const HEIGHT: f64 = 96.0;
/// Classes have no scale, so they need only a band.
const BAND: f64 = 26.0;
const BELOW: f64 = 23.0;
/// The least distance between the lines of its scale.
const LINES_APART: f64 = 24.0;
const LINE: f64 = 1.3;
/// Dense cells show their range, and their mean, over stretches of these widths.
const RANGE_WIDTH: f64 = 3.0;
const MEAN_WIDTH: f64 = 6.0;
const MAX_COLUMNS: f64 = 2000.0;

#[derive(Clone, Copy)]
pub struct Strip {
    rect: Rect,
    /// How many cells share its width.
    cells: u64,
    /// `None` for classes.
    scale: Option<Scale>,
}

impl Strip {
    /// The room that it takes under a plot, in layout units.
    pub fn gutter(scale: Option<Scale>) -> f64 {
        ABOVE + if scale.is_some() { HEIGHT } else { BAND } + BELOW
    }

    pub fn under(plot: Rect, unit: f64, cells: u64, scale: Option<Scale>) -> Self {
        let top = plot.y1 + ABOVE * unit;
        let bottom = plot.y1 + (Self::gutter(scale) - BELOW) * unit;
        Self {
            rect: Rect::new(plot.x0, top.round(), plot.x1, bottom.round()),
            cells,
            scale,
        }
    }

    pub fn cell_at(&self, at: Point) -> Option<u64> {
        self.rect
            .contains(at)
            .then(|| ((at.x - self.rect.x0) / self.rect.width() * self.cells as f64) as u64)
    }

    /// Of the cells that share a stretch of the line with this point, the one whose value is drawn nearest to it.
    pub fn spike_near(&self, binned: &Binned, at: Point) -> Option<u64> {
        let own = self.cell_at(at)?;
        let reach = (RANGE_WIDTH * self.cells as f64 / self.rect.width()) as u64;
        let near = (own.saturating_sub(reach)..(own + reach + 1).min(binned.len()))
            .filter(|&cell| self.scale.is_some() && !binned.value(cell).is_nan());
        let distance = |&cell: &u64| {
            (
                (self.y(binned.value(cell)) - at.y).abs() as u64,
                cell.abs_diff(own),
            )
        };
        near.min_by_key(distance).or(Some(own))
    }

    /// The point of one cell, or the band of several.
    pub fn place(&self, binned: &Binned, cells: RangeInclusive<u64>) -> Rect {
        let [left, right] = [*cells.start(), cells.end() + 1].map(|cell| self.x(cell as f64));
        if cells.start() < cells.end() {
            return Rect::new(left, self.rect.y0, right.max(left + 2.0), self.rect.y1);
        }
        Rect::from_origin_size(
            (left.midpoint(right), self.y(binned.value(*cells.start()))),
            (0.0, 0.0),
        )
    }

    fn x(&self, cell: f64) -> f64 {
        self.rect.x0 + self.rect.width() * cell / self.cells as f64
    }

    /// Values are as high as on the colour bar, and clear of the axis.
    fn y(&self, value: f64) -> f64 {
        let fraction = self.scale.map_or(1.0, |scale| {
            if value.is_nan() {
                0.0
            } else {
                scale.fraction(value)
            }
        });
        self.rect.y1 - self.rect.height() * (0.06 + 0.94 * fraction)
    }

    /// The cells in stretches of about this width, or one by one.
    fn columns(&self, binned: &Binned, width: f64) -> impl Iterator<Item = Range<u64>> + use<> {
        let cells = self.cells;
        let len = binned.len();
        let count = ((self.rect.width() / width).clamp(1.0, MAX_COLUMNS) as u64).min(cells);
        let start = move |column: u64| (column * cells / count).min(len);
        (0..count)
            .map(move |column| start(column)..start(column + 1))
            .filter(|column| !column.is_empty())
    }

    pub fn paint(
        &self,
        painter: &mut Painter,
        binned: &Binned,
        colors: &ValueColors,
        kinds: &[u8],
    ) {
        self.paint_bands(painter, binned, colors, kinds);
        if let Some(scale) = self.scale {
            self.paint_scale(painter, scale);
            self.paint_values(painter, binned);
        }
        self.paint_axis(painter, binned);
    }

    /// Stretches with no data, and the commonest class of each.
    fn paint_bands(
        &self,
        painter: &mut Painter,
        binned: &Binned,
        colors: &ValueColors,
        kinds: &[u8],
    ) {
        let kind_of = |cells: &Range<u64>| {
            let kinds = &kinds[cells.start as usize..cells.end as usize];
            match self.scale {
                Some(_) => kinds
                    .iter()
                    .all(|&kind| usize::from(kind) == NO_DATA)
                    .then_some(NO_DATA),
                None => (0..5).max_by_key(|&class| {
                    kinds
                        .iter()
                        .filter(|&&kind| usize::from(kind) == class)
                        .count()
                }),
            }
        };
        let columns: Vec<_> = self
            .columns(binned, 1.0)
            .map(|cells| (kind_of(&cells), cells))
            .collect();
        for same in columns.chunk_by(|a, b| a.0 == b.0) {
            let [left, right] = [same[0].1.start, same[same.len() - 1].1.end]
                .map(|cell| self.x(cell as f64).round());
            if let Some(kind) = same[0].0 {
                painter.shape(
                    Rect {
                        x0: left,
                        x1: right,
                        ..self.rect
                    },
                    Pen::Fill,
                    colors.palette[kind],
                );
            }
        }
    }

    /// Paints the cells' values as a line. Where the cells are too many for that, it is the line of their means, on a band from
    /// their least to their greatest.
    fn paint_values(&self, painter: &mut Painter, binned: &Binned) {
        let unit = painter.unit;
        let pitch = self.rect.width() / self.cells as f64;
        let is_dense = pitch < 0.6 * unit;
        let band = if is_dense {
            self.range_band(binned, unit)
        } else {
            BezPath::new()
        };
        painter.shape(band, Pen::Fill, look::RULE.faded(0.5));

        let width = if is_dense {
            MEAN_WIDTH * unit
        } else {
            pitch / 2.0
        };
        let points: Vec<Point> = self
            .columns(binned, width)
            .map(|cells| self.mean(binned, cells))
            .collect();
        let mut line = BezPath::new();
        for stretch in points.split(|point| point.y.is_nan()) {
            match *stretch {
                [] => {}
                // A value between two gaps is a dot.
                [only] => line.extend(
                    Line::new(only - (unit / 2.0, 0.0), only + (unit / 2.0, 0.0)).into_path(0.0),
                ),
                _ => line.extend(
                    Route {
                        points: stretch.into(),
                        rounding: 0.0,
                    }
                    .path(),
                ),
            }
        }
        painter.shape(line, Pen::Round(LINE * unit), look::MUTED);
    }

    /// The y on the canvas of each of these cells that has a value.
    fn heights(&self, binned: &Binned, cells: Range<u64>) -> impl Iterator<Item = f64> {
        let values = cells.map(|cell| binned.value(cell));
        values
            .filter(|value| !value.is_nan())
            .map(|value| self.y(value))
    }

    /// A bar for each narrow column of cells, from their least value to their greatest.
    fn range_band(&self, binned: &Binned, unit: f64) -> BezPath {
        let mut band = BezPath::new();
        for cells in self.columns(binned, RANGE_WIDTH * unit) {
            let [left, right] = [cells.start, cells.end].map(|cell| self.x(cell as f64).round());
            let ends = self
                .heights(binned, cells)
                .map(|y| [y, y])
                .reduce(|[top, bottom], [y, _]| [top.min(y), bottom.max(y)]);
            if let Some([top, bottom]) = ends {
                band.extend(
                    Rect::new(left, top - unit / 2.0, right, bottom + unit / 2.0)
                        .path_elements(0.0),
                );
            }
        }
        band
    }

    /// The point of the line for some cells. Its y is NaN if none of them has a value.
    fn mean(&self, binned: &Binned, cells: Range<u64>) -> Point {
        let x = self.x((cells.start + cells.end) as f64 / 2.0);
        let mut sum = 0.0;
        let mut count = 0.0;
        for y in self.heights(binned, cells) {
            sum += y;
            count += 1.0;
        }
        Point::new(x, sum / count)
    }

    /// The room that [`paint_scale`](Self::paint_scale) needs at the right.
    pub fn scale_width(settings: &Settings, colors: &ValueColors, unit: f64) -> f64 {
        let ticks = colors.scale.into_iter().flat_map(ticks);
        let widest = ticks
            .map(|(_, text)| settings.measure(&text))
            .reduce(f64::max);
        widest.map_or(0.0, |ems| ((ems + 0.6) * settings.legible(unit)).ceil())
    }

    fn paint_scale(&self, painter: &mut Painter, scale: Scale) {
        let size = painter.settings.legible(painter.unit);
        let Rect { x0, x1, .. } = self.rect;
        for (value, text) in ticks(scale) {
            painter.rules(
                [Line::new((x0, self.y(value)), (x1, self.y(value)))],
                painter.unit,
                look::grid(),
            );
            let label = painter.label(
                &text,
                Point::new(x1 + 0.6 * size, self.y(value)),
                Align::Start,
                size,
                look::MUTED,
            );
            painter.put_if_free(label);
        }
    }

    fn paint_axis(&self, painter: &mut Painter, binned: &Binned) {
        let settings = painter.settings;
        let unit = painter.unit;
        let Rect { x0, x1, y1, .. } = self.rect;
        let size = look::SMALL * unit;
        let width = self.x(binned.len() as f64) - x0;
        let places = |apart: f64| round_places(binned, settings.words, width / apart, None);
        let widest = places(5.0 * size)
            .iter()
            .map(|(_, text)| settings.measure(text) * size)
            .fold(0.0, f64::max);
        let mut rules = vec![Line::new((x0 + unit / 2.0, y1), (x1 - unit / 2.0, y1))];
        for (index, text) in places((widest + size).max(3.0 * size)) {
            let x = self
                .x((index - binned.indices.first) as f64 / binned.per_cell() as f64)
                .max(x0 + unit / 2.0);
            let half = settings.measure(&text) * size / 2.0;
            let centre = Point::new(
                x.min(x1 - half).max(x0 + half),
                y1 + BELOW * unit - 0.6 * size,
            );
            let label = painter.label(&text, centre, Align::Middle, size, look::MUTED);
            let is_apart = !painter.has_text_in(label.rect().inflate(0.4 * size, 0.0));
            rules.extend(
                (is_apart && painter.put_if_free(label))
                    .then(|| Line::new((x, y1), (x, y1 + 4.0 * unit))),
            );
        }
        painter.rules(rules, unit, look::RULE);
    }
}

/// Round values to read the line against. The ends of the scale are among them, unless a round value is near.
fn ticks(scale: Scale) -> Vec<(f64, String)> {
    let mut ticks = scale.ticks(HEIGHT / LINES_APART);
    for end in [scale.high, scale.low] {
        let distance = |value: f64| (scale.fraction(value) - scale.fraction(end)).abs() * HEIGHT;
        if ticks
            .iter()
            .all(|&(value, _)| distance(value) >= 0.6 * LINES_APART)
        {
            ticks.push((end, spelled(end, 3)));
        }
    }
    ticks
}
