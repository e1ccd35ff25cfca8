//! Carries out what a heatmap has measured.

use super::map::HeatmapHitTest;
use super::strip::{self, Strip};
use super::{HeatmapPlot, NUMBER, axis, quadrants, regions};
use crate::drawing::{Inks, Pen, Shade};
use crate::error::Result;
use crate::plot::cells::{CellView, Path};
use crate::plot::{HitTest, Painter, Parts, Spot};
use crate::style::{Part, look};
use kurbo::{Circle, Insets, Rect};

/// In layout units: the room around a mark that its ring and its number take.
const MARK_REACH: f64 = 27.0;

impl HeatmapPlot {
    /// `rows` are the labels of its ticks.
    pub(super) fn paint(
        &self,
        painter: &mut Painter,
        plot: Rect,
        gutter: Insets,
        parts: Parts,
        rows: &[(u32, String)],
    ) -> Result<HeatmapHitTest> {
        let settings = painter.settings;
        let unit = painter.unit;
        let colors = &self.shared.colors;
        let view = CellView::new(self.cell_layout.grid, self.shared.window, plot);
        let right = plot.x1 - Strip::scale_width(painter, colors).min(plot.width() / 3.0);
        let above_strip = Rect {
            x1: right,
            y1: plot.y1 + gutter.y1 - strip::GUTTER * unit,
            ..plot
        };
        let strip = parts
            .has(Part::Strip)
            .then(|| Strip::under(above_strip, unit, self.shared.cells, colors.scale));
        let map = HeatmapHitTest {
            view,
            binned: self.binned.clone(),
            cell_layout: self.cell_layout.clone(),
            strip,
        };

        // Past the end of the data, the page shows.
        let inks: Vec<_> = colors
            .palette
            .iter()
            .map(|&shade| painter.ink(shade))
            .collect();
        let kinds = self.kinds.clone();
        let cell_layout = self.cell_layout.clone();
        view.fill_exactly(painter, move |cell| {
            cell_layout
                .number(cell)
                .and_then(|number| kinds.get(number as usize))
                .map_or(Inks::NONE, |&kind| inks[usize::from(kind)])
        });

        painter.part(parts, Part::Grid, |painter| self.paint_grid(painter, view));
        painter.part(parts, Part::Path, |painter| {
            let width = settings
                .line_width
                .unwrap_or((0.12 * view.cell).min(2.0 * unit));
            let clearing = |_| parts.has(Part::Numbers).then(|| NUMBER * view.cell);
            let shade = |_| Some((Shade::from(look::BACKGROUND.light).faded(0.85), false));
            let walked = (self.binned.len() - 1) as f64;
            Path {
                view,
                width,
                clearing: &clearing,
                shade: &shade,
                walked,
                parts,
                drop: 0.0,
            }
            .paint(painter);
        });
        painter.part(parts, Part::Numbers, |painter| {
            for (cell, text) in self.texts() {
                let size = (0.3 * view.cell)
                    .min(0.8 * view.cell_height())
                    .min(look::BODY * unit);
                let size = size.min(NUMBER.width * view.cell / settings.measure(&text));
                let shade = look::text_on(colors.palette[usize::from(self.kinds[cell as usize])]);
                painter.centred(&text, view.centre(self.cell_layout.cell(cell)), size, shade);
            }
        });
        painter.part(parts, Part::Quadrants, |painter| {
            quadrants::paint(painter, &map)
        });
        painter.part(parts, Part::Ticks, |painter| {
            axis::paint(painter, &map, rows)
        });
        painter.part(parts, Part::Strip, |painter| {
            strip
                .iter()
                .for_each(|strip| strip.paint(painter, &self.binned, colors, &self.kinds))
        });

        let overlay = self.shared.overlay;
        self.keep_marks_clear(painter, &map)?;
        regions::paint_labels(painter, &map, &self.shared.regions, overlay)?;
        painter.part(parts, Part::Periods, |painter| {
            regions::paint_periods(painter, &map, overlay)
        });
        if self.short_block().is_some()
            && settings.shows(Part::Legend, settings.has_room_for_text())
        {
            let ring = Circle::new(
                view.centre(self.cell_layout.cell(self.binned.len() - 1)),
                (0.3 * view.cell).clamp(5.0 * unit, 50.0 * unit),
            );
            painter.shape(ring, Pen::Round(4.0 * unit), look::BACKGROUND.faded(0.8));
            painter.shape(ring, Pen::Round(2.0 * unit), look::TEXT);
        }
        Ok(map)
    }

    /// Paints the borders between cells, and none past the end of the data.
    fn paint_grid(&self, painter: &mut Painter, view: CellView) {
        for cells in self.cell_layout.boxes(0..=self.binned.len() - 1) {
            let rect = view.rect(cells);
            CellView {
                window: cells,
                plot: rect,
                ..view
            }
            .paint_grid(painter);
            let borders = [
                (cells.min.col, (rect.x0, rect.y1)),
                (cells.min.row, (rect.x1, rect.y0)),
            ];
            let inner = borders
                .into_iter()
                .filter(|&(first, _)| first > 0 && view.cell >= 4.0 * painter.unit);
            painter.rules(
                inner
                    .map(|(_, end)| kurbo::Line::new(rect.origin(), end))
                    .collect::<Vec<_>>(),
                painter.unit,
                look::grid(),
            );
        }
    }

    /// Rings are painted later, but names must keep off them.
    fn keep_marks_clear(&self, painter: &mut Painter, map: &HeatmapHitTest) -> Result<()> {
        for mark in painter
            .settings
            .style
            .marks
            .iter()
            .filter(|mark| mark.from.is_none())
        {
            if let Some(Spot::One { centre, side }) = map
                .locate(&mark.place)?
                .filter(|_| map.view.cell < MARK_REACH * painter.unit)
            {
                let reach = side.max(MARK_REACH * painter.unit);
                painter.reserve(Rect::new(
                    centre.x - 0.45 * reach,
                    centre.y - reach,
                    centre.x + reach,
                    centre.y + 0.45 * reach,
                ));
            }
        }
        Ok(())
    }
}
