//! Carries out what a heatmap has measured.

use super::map::HeatmapHitTest;
use super::strip::Strip;
use super::{HeatmapAppearance, HeatmapPlot, NUMBER, periods, prefixes, quadrants, regions};
use crate::drawing::{Inks, Pen, Shade};
use crate::error::Result;
use crate::plot::Painter;
use crate::plot::cells::{CellView, Path};
use crate::style::{Part, look};
use kurbo::{Circle, Rect};
use std::ops::RangeInclusive;

/// In layout units: the room around a mark that its ring and its number take.
const MARK_REACH: f64 = 27.0;

impl HeatmapPlot {
    pub(super) fn paint(
        &self,
        painter: &mut Painter,
        plot: Rect,
        appearance: &HeatmapAppearance,
    ) -> Result<HeatmapHitTest> {
        let HeatmapAppearance {
            gutter,
            parts,
            blocks,
            ..
        } = *appearance;
        let settings = painter.settings;
        let unit = painter.unit;
        let colors = &self.shared.colors;
        let view = CellView::new(self.cell_layout.grid, self.shared.window, plot);
        // Under columns of time, the strip keeps in step with them, and its scale stands in the gutter.
        let scale_width = Strip::scale_width(settings, colors, unit).min(plot.width() / 3.0);
        let right = if self.cell_layout.is_transposed {
            plot.x1
        } else {
            plot.x1 - scale_width
        };
        let above_strip = Rect {
            x1: right,
            y1: plot.y1 + gutter.y1 - Strip::gutter(colors.scale) * unit,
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
            has_margin: self.has_brackets(settings),
            unit,
        };
        let marked = self.keep_marks_clear(painter, &map, blocks.is_some())?;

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

        painter.part(parts, Part::Prefixes, |painter| {
            prefixes::paint_reserved(painter, &map, &self.kinds, &marked);
            blocks.inspect(|blocks| blocks.paint_borders(painter, &map));
        });
        painter.part(parts, Part::Grid, |painter| self.paint_grid(painter, view));
        painter.part(parts, Part::Path, |painter| {
            let width = settings
                .line_width
                .unwrap_or((0.12 * view.cell).min(2.0 * unit));
            let clearing = |cell| {
                parts
                    .has(Part::Numbers)
                    .then(|| Rect::from_center_size(view.centre(cell), NUMBER * view.cell))
            };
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
            appearance
                .labels
                .paint(painter, view, self.cell_layout.is_transposed)
        });
        painter.part(parts, Part::Strip, |painter| {
            strip
                .iter()
                .for_each(|strip| strip.paint(painter, &self.binned, colors, &self.kinds))
        });

        let overlay = self.shared.overlay;
        regions::paint_labels(painter, &map, &self.shared.regions, overlay)?;
        painter.part(parts, Part::Prefixes, |painter| {
            blocks.inspect(|blocks| blocks.paint_numbers(painter, &map, &self.kinds, overlay));
        });
        painter.part(parts, Part::Periods, |painter| {
            periods::paint(painter, &map, overlay)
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
        if self.is_calendar() {
            // Gaps make the days tiles, which can be counted.
            let gap = (0.12 * view.cell.min(view.cell_height())).min(3.0 * painter.unit);
            return painter.rules(view.lines(0), gap, look::paper(&painter.settings.style));
        }
        for cells in self.cell_layout.boxes(0..=self.binned.len() - 1) {
            let rect = view.rect(cells);
            view.part(cells).paint_grid(painter);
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

    /// Marks are painted last, but all else must keep off the cells that they name, and names off their rings. Returns
    /// those cells.
    fn keep_marks_clear(
        &self,
        painter: &mut Painter,
        map: &HeatmapHitTest,
        has_blocks: bool,
    ) -> Result<Vec<RangeInclusive<u64>>> {
        let reach = MARK_REACH * painter.unit;
        let mut marked = Vec::new();
        for mark in &painter.settings.style.marks {
            let Some(cells) = map
                .cells_of(mark.place.parse()?)?
                .filter(|_| mark.from.is_none())
            else {
                continue;
            };
            let middles = map.middles(cells.clone());
            if cells.start() == cells.end() && map.view.cell < reach {
                let centre = middles[0].center();
                // The number of a peak's own block matters more than the best place for its badge.
                let badge = if has_blocks { 0.4 } else { 1.0 };
                let room = Rect::new(-0.4, -badge, badge, 0.4).scale_from_origin(reach);
                painter.reserve(room + centre.to_vec2());
            }
            if !mark.is_region {
                middles
                    .into_iter()
                    .for_each(|rect| painter.keep_in_sight(rect));
                marked.push(cells);
            }
        }
        Ok(marked)
    }
}
