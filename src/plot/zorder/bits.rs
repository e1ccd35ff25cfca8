//! A row's and a column's bits, woven into the index. Long numbers are broken into bands, high bits first.

use super::map;
use super::numbers::{BITS, Notation};
use crate::diagnostic::message;
use crate::drawing::{Pen, Shade};
use crate::error::Result;
use crate::geometry::{Cell, Grid};
use crate::picture::Place;
use crate::plot::{
    Align, Constraints, Frame, HitTest, Legend, Painter, Paragraph, Plot, PlotLayout, Spot, chip,
};
use crate::plot::{Content, PlotRef};
use crate::style::{Canvas, Settings, look};
use kurbo::{CubicBez, Insets, Point, Rect, Shape, Size};
use std::sync::Arc;

/// From one chip to the next, in layout units: where there is room, and the least that is worth another band.
const ROOMY: f64 = 52.0;
const CRAMPED: f64 = 19.0;
/// In pitches: a chip's side, the gap between pairs, and the rise of the threads in a band of one bit.
const CHIP: f64 = 0.88;
const GAP: f64 = 0.4;
const RISE: f64 = 1.3;
/// Up to this order the index is written as a sum.
const MAX_SUMMED: u32 = 6;

pub struct BitsPlot {
    pub grid: Grid,
    pub cell: Cell,
    /// What stands above the bits of the row, and above those of the column.
    pub names: [String; 2],
}

/// What it measured on.
#[derive(Clone, Copy, Debug)]
struct BitsLayout {
    /// How many of the row's bits are in each band.
    bits: u32,
    bands: u32,
    pitch: f64,
    text: f64,
    /// The height that long names need for their further lines.
    overhang: f64,
}

impl BitsLayout {
    fn width(self) -> f64 {
        (2.0 * f64::from(self.bits) + (GAP * f64::from(self.bits - 1)).max(2.4)) * self.pitch
    }

    fn rise(self) -> f64 {
        (RISE + 0.16 * f64::from(self.bits)) * self.pitch
    }

    /// Two rows of chips, the threads between them, and the pairs' digits.
    fn band(self) -> f64 {
        2.0 * CHIP * self.pitch + self.rise() + 1.7 * self.text
    }

    /// How far down a band starts. The names stand above the first, and there is a gap between bands.
    fn top_of(self, band: u32) -> f64 {
        self.overhang + 1.8 * self.text + f64::from(band) * (self.band() + self.text)
    }

    fn size(self) -> Size {
        Size::new(self.width(), self.top_of(self.bands - 1) + self.band())
    }
}

impl BitsPlot {
    /// The quadrant at a level, counted from the whole grid's.
    fn digit(&self, level: u32) -> u64 {
        self.grid.index_of(self.cell) >> (2 * (self.grid.order() - 1 - level)) & 3
    }

    /// Each name has half the width.
    fn wrapped_names(&self, settings: &Settings, layout: BitsLayout) -> [Paragraph; 2] {
        self.names
            .each_ref()
            .map(|name| Paragraph::new(settings, name, layout.text, 0.48 * layout.width()))
    }

    fn paint(&self, painter: &mut Painter, plot: Rect, layout: BitsLayout) {
        let BitsLayout {
            bits, pitch, text, ..
        } = layout;
        let style = &painter.settings.style;
        let chosen = style
            .color
            .as_ref()
            .map(|colors| [0, 1].map(|number| Shade::from(colors.0.nth(number, 2))));
        let shades = chosen.unwrap_or([style.accent.map_or(BITS[1], Into::into), BITS[0]]);
        let group = f64::from(bits) * pitch;
        let starts = [plot.x0, plot.x1 - group];
        for (side, name) in self
            .wrapped_names(painter.settings, layout)
            .into_iter()
            .enumerate()
        {
            let Size { width, height } = name.extent();
            let left = (starts[side] + (group - width) / 2.0)
                .max(plot.x0)
                .min(plot.x1 - width);
            let top = plot.y0 + layout.overhang + 1.1 * text - height;
            name.frame(Align::Middle, shades[side])
                .paint(painter, Point::new(left, top));
        }

        let size = (chip::DIGIT * CHIP * pitch)
            .max(text.min(painter.settings.legible(painter.unit)))
            .min(0.8 * pitch);
        let first = plot.center().x - (f64::from(bits) * (2.0 + GAP) - GAP) * pitch / 2.0;
        for level in 0..self.grid.order() {
            let top = plot.y0 + layout.top_of(level / bits);
            let place = f64::from(level % bits);
            let pair = first + place * (2.0 + GAP) * pitch;
            let bottom = top + CHIP * pitch + layout.rise();
            let chip_at = |left: f64, top| {
                Rect::from_origin_size(
                    (left + (1.0 - CHIP) * pitch / 2.0, top),
                    (CHIP * pitch, CHIP * pitch),
                )
            };
            for side in 0..2 {
                let [from, to] = [
                    chip_at(starts[side] + place * pitch, top),
                    chip_at(pair + side as f64 * pitch, bottom),
                ];
                let [a, b, middle] = [from.center().x, to.center().x, from.y1.midpoint(to.y0)];
                let thread = CubicBez::new((a, from.y1), (a, middle), (b, middle), (b, to.y0));
                let width = painter
                    .settings
                    .line_width
                    .unwrap_or((0.045 * pitch).max(painter.unit));
                painter.shape(thread, Pen::Round(width), shades[side]);
                for rect in [from, to] {
                    chip::paint(
                        painter,
                        rect,
                        self.digit(level) >> (1 - side) & 1,
                        size,
                        shades[side],
                    );
                }
            }
            let under = Point::new(pair + pitch, bottom + CHIP * pitch + 1.05 * text);
            painter.centred(&self.digit(level).to_string(), under, text, look::MUTED);
        }
    }
}

impl Plot for BitsPlot {
    fn measure(self: Arc<Self>, room: Constraints) -> PlotLayout {
        let order = self.grid.order();
        let unit = room.unit;
        let fills = matches!(
            room.settings.canvas,
            Canvas::Longer(_) | Canvas::Exact { .. }
        );
        let with = |bands: u32| {
            let bits = order.div_ceil(bands);
            let at = |pitch: f64| {
                let text = (0.36 * pitch)
                    .min(look::HEADING * unit)
                    .max((look::BODY * unit).min(0.85 * pitch));
                let layout = BitsLayout {
                    bits,
                    bands: order.div_ceil(bits),
                    pitch,
                    text,
                    overhang: 0.0,
                };
                let heights = self
                    .wrapped_names(room.settings, layout)
                    .map(|name| name.extent().height);
                BitsLayout {
                    overhang: (heights[0].max(heights[1]) - text).max(0.0),
                    ..layout
                }
            };
            // Several bands stay small, or one more would make the figure much taller.
            let most = if fills {
                2.0
            } else if bands > 1 {
                0.65
            } else {
                1.0
            };
            let widest = (room.size.width / at(1.0).width())
                .min(most * ROOMY * unit)
                .max(0.01);
            // Text shrinks more slowly than the chips, so the height takes a few rounds.
            (0..8).fold(at(widest), |layout, _| {
                at(layout.pitch * (room.size.height / layout.size().height).clamp(0.01, 1.0))
            })
        };
        let keep = |best: BitsLayout, next: BitsLayout| {
            if best.pitch < CRAMPED * unit && next.pitch > best.pitch {
                next
            } else {
                best
            }
        };
        let layout = (2..=8).map(with).fold(with(1), keep);
        let content = BitsContent {
            layout,
            plot: PlotRef(self),
        };
        PlotLayout {
            size: layout.size(),
            gutter: Insets::ZERO,
            legend: Legend::default(),
            content: Box::new(content),
        }
    }

    fn footing(
        &self,
        Constraints {
            settings,
            unit,
            size,
            ..
        }: Constraints,
    ) -> Frame {
        let order = self.grid.order();
        let index = self.grid.index_of(self.cell);
        let term = |level| match 1u64 << (2 * (order - 1 - level)) {
            1 => self.digit(level).to_string(),
            cells => format!("{}\u{a0}×\u{a0}{cells}", self.digit(level)),
        };
        let sum = match order {
            2..=MAX_SUMMED => format!(
                "{} =\u{a0}{index}",
                (0..order).map(term).collect::<Vec<_>>().join(" + ")
            ),
            1 => index.to_string(),
            _ => Notation::Base4.with_decimal(index, order),
        };
        let text = if settings.has_room_for_text() {
            settings.words.index(&sum)
        } else {
            String::new()
        };
        let sizes = [look::TITLE - 2.0, look::BODY].map(|size| size * unit);
        Paragraph::shrunk(settings, &text, sizes, size.width, |text| {
            text.lines.len() <= 1
        })
        .frame(Align::Middle, look::TEXT)
    }
}

/// What was decided about a [`BitsPlot`] for one size.
#[derive(Debug)]
struct BitsContent {
    plot: PlotRef<BitsPlot>,
    layout: BitsLayout,
}

impl Content for BitsContent {
    fn paint(&self, painter: &mut Painter, area: Rect) -> Result<Box<dyn HitTest>> {
        self.plot.paint(painter, area, self.layout);
        if painter.has_small_text() && painter.promises_legible_text() {
            painter.warn_of_small_text(message!("the figure"));
        }
        Ok(Box::new(BitsHitTest {
            grid: self.plot.grid,
            cell: self.plot.cell,
            area,
        }))
    }
}

/// The whole plot stands for its one cell.
struct BitsHitTest {
    grid: Grid,
    cell: Cell,
    area: Rect,
}

impl HitTest for BitsHitTest {
    fn locate(&self, place: &str) -> Result<Option<Spot>> {
        let Self { grid, cell, .. } = *self;
        let indices =
            map::indices(grid, place)?.filter(|indices| indices.contains(&grid.index_of(cell)));
        Ok(indices.map(|_| Spot::Outline(self.area.inflate(4.0, 4.0).to_path(0.0))))
    }

    fn probe(&self, at: Point) -> Option<Place> {
        let Self { grid, cell, .. } = *self;
        self.area.contains(at).then(|| Place::Cell {
            cell,
            index: grid.index_of(cell),
        })
    }
}
