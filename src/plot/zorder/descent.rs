//! One level of the descent to a cell: the square that is split, with each quadrant's first index.

use super::numbers::{Notation, Numbers};
use crate::drawing::{Pen, Route};
use crate::error::Result;
use crate::geometry::{Cell, CellBox, Grid, last_of_block};
use crate::plot::cells::CellView;
use crate::plot::{
    Align, Constraints, Frame, Legend, Painter, Paragraph, Parts, Plot, PlotLayout, ticks,
};
use crate::plot::{Content, HitTest, PlotRef};
use crate::style::{Canvas, Part, Settings, look};
use kurbo::Rect;
use kurbo::{Circle, Insets, Point, Size};
use std::sync::Arc;

/// A panel's side is a multiple of this many pixels where it can be.
const COMMON_SIDE: f64 = 8.0;
/// From this many layout units, a cell can be told from its neighbours.
const CELL_FROM: f64 = 7.0;
const NUMBER: f64 = 16.0;
/// In a column of text, a descent through more levels than this has squares of at most so many layout units.
const MANY_LEVELS: u32 = 6;
const LARGEST_SIDE: f64 = 200.0;
/// On a phone, two panels of this width stand side by side. They hold indices of up to so many digits.
const HALF_A_PHONE: f64 = 150.0;
const MAX_NARROW_DIGITS: usize = 10;

#[derive(Clone, Copy)]
pub struct DescentPlot {
    pub grid: Grid,
    pub cell: Cell,
    /// The square that is split has `2^level` cells a side.
    pub level: u32,
    pub notation: Notation,
    /// Whether it shows the whole grid where there is room for that, and not just the square that is split.
    pub is_whole: bool,
}

impl DescentPlot {
    /// How the first index of the cell's quadrant adds up.
    fn sum(&self) -> String {
        let before = self.first_at(self.level);
        let after = self.first_at(self.level - 1);
        format!(
            "{before} + {} × {}² = {after}",
            (after - before) >> (2 * (self.level - 1)),
            1u64 << (self.level - 1)
        )
    }

    /// The first index of the cell's square at a level.
    fn first_at(&self, level: u32) -> u64 {
        self.grid.index_of(self.cell) & !last_of_block(level)
    }

    fn square(&self) -> CellBox {
        self.grid.block(self.first_at(self.level), self.level)
    }

    fn quadrants(&self) -> [(u64, CellBox); 4] {
        let firsts = [0, 1, 2, 3]
            .map(|quadrant| self.first_at(self.level) + (quadrant << (2 * (self.level - 1))));
        firsts.map(|first| (first, self.grid.block(first, self.level - 1)))
    }

    fn view(&self, plot: kurbo::Rect) -> CellView {
        CellView::new(
            self.grid,
            if self.is_whole {
                self.grid.bounds()
            } else {
                self.square()
            },
            plot,
        )
    }

    fn numbers_first_cells(&self) -> bool {
        self.is_whole && self.notation == Notation::Decimal
    }

    fn tick_characters(&self) -> usize {
        ticks::characters(&(0..=self.grid.bounds().max.row.into()))
    }

    fn paint(&self, painter: &mut Painter, view: CellView, parts: Parts, numbers: Numbers) {
        let style = &painter.settings.style;
        let unit = painter.unit;
        let square = view.rect(self.square());
        let quadrants = self.quadrants();
        let width = painter.settings.line_width.unwrap_or(2.0 * unit);
        let own = self
            .grid
            .block(self.first_at(self.level - 1), self.level - 1);
        painter.shape(
            view.rect(own),
            Pen::Fill,
            look::highlight(style, look::HIGHLIGHT),
        );
        painter.part(parts, Part::Grid, |painter| {
            view.paint_grid(painter);
            painter.border(view.plot, unit, look::grid());
        });
        painter.part(parts, Part::Quadrants, |painter| {
            painter.rules(
                CellView::new(self.grid, self.square(), square).lines(self.level - 1),
                unit,
                look::TEXT,
            );
        });
        painter.border(square, width, look::TEXT);
        painter.part(parts, Part::Path, |painter| {
            let route = Route {
                points: quadrants.map(|(_, block)| view.rect(block).center()).into(),
                rounding: 0.0,
            };
            painter.shape(route.path(), Pen::Round(width), look::BLUE.faded(0.4));
        });
        if view.cell >= CELL_FROM * unit {
            painter.border(
                view.rect(CellBox::of(self.cell)),
                1.5 * width,
                look::followed(style),
            );
        } else {
            painter.shape(
                Circle::new(view.centre(self.cell), 4.0 * unit),
                Pen::Fill,
                look::followed(style),
            );
        }
        painter.part(parts, Part::Numbers, |painter| {
            for (first, block) in quadrants {
                let shade = style
                    .highlight
                    .filter(|_| block == own)
                    .map(|fill| look::text_on(fill.into()));
                numbers.paint(
                    painter,
                    first,
                    self.place_of_number(view, block, numbers.extent(first).height, unit),
                    shade,
                );
            }
        });
        painter.part(parts, Part::Ticks, |painter| {
            self.paint_ticks(painter, view)
        });
    }

    /// In the middle of a quadrant, unless it steps aside for the mark of a small cell.
    fn place_of_number(&self, view: CellView, block: CellBox, height: f64, unit: f64) -> Point {
        if self.numbers_first_cells() {
            return view.centre(block.min);
        }
        let rect = view.rect(block);
        let target = view.centre(self.cell).y;
        let mut centre = rect.center();
        let clear = (height + view.cell) / 2.0 + 6.0 * unit;
        if self.level > 1 && block.holds(self.cell) && (centre.y - target).abs() < clear {
            let leeway = ((rect.height() - height) / 2.0 - 2.0 * unit).max(0.0);
            centre.y +=
                (target + clear.copysign(centre.y - target) - centre.y).clamp(-leeway, leeway);
        }
        centre
    }

    /// Every row and column if they are few, and otherwise the first of each half.
    fn paint_ticks(&self, painter: &mut Painter, view: CellView) {
        if view.window.width() <= 8 && view.window.max.col < 100 {
            return view.paint_ticks(painter, None, [look::MUTED; 2]);
        }
        let size = look::SMALL * painter.unit;
        let gap = ticks::GAP * painter.unit;
        for Cell { row, col } in [0, 3].map(|quadrant| self.quadrants()[quadrant].1.min) {
            let corner = view.corner(col.into(), row.into());
            let above = (col, Point::new(corner.x, view.plot.y0 - size), Align::Start);
            let beside = (
                row,
                Point::new(view.plot.x0 - gap, corner.y + 0.55 * size),
                Align::End,
            );
            for (value, at, align) in [above, beside] {
                let label = painter.label(&value.to_string(), at, align, size, look::MUTED);
                painter.put_if_free(label);
            }
        }
    }
}

impl Plot for DescentPlot {
    fn measure(self: Arc<Self>, room: Constraints) -> PlotLayout {
        let Constraints { settings, unit, .. } = room;
        // In half a phone's width, the quadrants' own numbers need the room.
        let is_narrow = matches!(settings.canvas, Canvas::Width(_))
            && !self.is_whole
            && room.size.width < 1.1 * HALF_A_PHONE * unit;
        let has_ticks = settings.has_room_for_text() && !(is_narrow && self.tick_characters() > 3);
        let mut parts = Parts::default().choose(settings, [(Part::Ticks, has_ticks)]);
        let gutter = if parts.has(Part::Ticks) {
            ticks::gutter(room, self.tick_characters())
        } else {
            Insets::ZERO
        };
        let extent = Size::new(COMMON_SIDE, COMMON_SIDE);
        let mut pitch = room.inside(gutter).cell(extent);
        if matches!(settings.canvas, Canvas::Width(_))
            && !self.is_whole
            && self.grid.order() > MANY_LEVELS
        {
            // Four numbers need no more, and a long column of large squares is tedious.
            pitch = pitch.min(LARGEST_SIDE * unit / COMMON_SIDE);
        }
        let size = extent * room.snapped(pitch, 1.0);

        let view = self.view(size.to_rect());
        let [.., (largest, quadrant)] = self.quadrants();
        let space = if self.numbers_first_cells() {
            Size::new(0.8, 0.8) * view.cell
        } else {
            Size::new(0.9, 0.7) * view.rect(quadrant).width()
        };
        let numbers = Numbers::new(
            self.notation,
            self.grid,
            largest,
            space,
            [NUMBER * unit, settings.legible(unit)],
        );
        let is_legible = numbers.size >= settings.legible(unit);
        if !is_legible
            && self.is_whole
            && settings.shows(Part::Numbers, settings.has_room_for_text())
        {
            return Arc::new(Self {
                is_whole: false,
                ..*self
            })
            .measure(room);
        }
        parts = parts.choose(
            settings,
            [
                (Part::Grid, view.cell >= CELL_FROM * unit),
                (Part::Path, false),
                (Part::Numbers, is_legible),
            ],
        );
        if !settings.style.hidden.contains(&Part::Quadrants) {
            parts = parts.with(Part::Quadrants);
        }
        let content = DescentContent {
            parts,
            numbers,
            plot: PlotRef(self),
        };
        PlotLayout {
            size,
            gutter,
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
        let sum = if settings.has_room_for_text() && !settings.style.plain {
            self.sum()
        } else {
            String::new()
        };
        let sizes = [NUMBER, look::SMALL].map(|size| size * unit);
        Paragraph::shrunk(settings, &sum, sizes, size.width, |sum| {
            sum.lines.len() <= 1
        })
        .frame(Align::Middle, look::TEXT)
    }

    fn least_width(&self, settings: &Settings) -> f64 {
        // Long indices need wider quadrants, and long ticks a wider gutter.
        let digits = self
            .notation
            .write(self.grid.last_index(), self.grid.order())
            .len();
        let side = if self.is_whole {
            160.0
        } else {
            (16.0 * digits as f64).clamp(100.0, 240.0)
        };
        let roomy =
            side + 4.0 + settings.measure("4") * look::SMALL * self.tick_characters() as f64;
        let is_narrow =
            matches!(settings.canvas, Canvas::Width(width) if width < 2.0 * roomy + 70.0);
        if is_narrow && !self.is_whole && digits <= MAX_NARROW_DIGITS {
            return roomy.min(HALF_A_PHONE);
        }
        roomy
    }
}

/// What was decided about a [`DescentPlot`] for one size.
#[derive(Debug)]
struct DescentContent {
    plot: PlotRef<DescentPlot>,
    parts: Parts,
    numbers: Numbers,
}

impl Content for DescentContent {
    fn paint(&self, painter: &mut Painter, area: Rect) -> Result<Box<dyn HitTest>> {
        let view = self.plot.view(area);
        self.plot.paint(painter, view, self.parts, self.numbers);
        Ok(Box::new(view))
    }
}
