//! Measures a panel of points, and paints its layers in order.

use super::axes::{self, AxisTicks};
use super::boxes::{self, Boxes};
use super::colors::Fate;
use super::map::PointsMap;
use super::plot::PointsPlot;
use super::view::Proportions;
use super::{rows, score};
use crate::data::points::Unit;
use crate::drawing::Shade;
use crate::error::Result;
use crate::plot::{
    Align, ColorBar, Constraints, Content, Entry, Frame, HitTest, Legend, Painter, Paragraph,
    Parts, Plot, PlotLayout, PlotRef, Swatch,
};
use crate::style::{Part, Settings, look};
use kurbo::{Insets, Point, Rect, Size};
use std::sync::Arc;

/// Between the ticks and the name of their axis, in layout units.
const NAME_GAP: f64 = 7.0;

#[derive(Debug)]
struct PointsLayout {
    plot: PlotRef<PointsPlot>,
    parts: Parts,
    ticks: [AxisTicks; 2],
    names: [Frame; 2],
    gutter: Insets,
}

impl Plot for PointsPlot {
    fn measure(self: Arc<Self>, room: Constraints) -> PlotLayout {
        let Constraints { settings, unit, .. } = room;
        let parts = self.parts(settings);
        let names = [0, 1].map(|axis| self.axis_name(room, parts, axis));
        let mut gutter = Insets::new(
            names[1].size_and(NAME_GAP * unit).width,
            0.0,
            0.0,
            names[0].size_and(NAME_GAP * unit).height,
        );
        let mut ticks: [AxisTicks; 2] = Default::default();
        if parts.has(Part::Ticks) {
            let window = self.view.window;
            let [across, up] = &self.table.dimensions;
            gutter = gutter + Insets::new(0.0, 5.0, 6.0, axes::HEIGHT) * unit;
            ticks[1] = AxisTicks::new(
                settings,
                up,
                [window.y0, window.y1],
                self.size_in(room.inside(gutter)).height / unit,
                false,
            );
            gutter.x0 += ticks[1].width(settings) * unit;
            ticks[0] = AxisTicks::new(
                settings,
                across,
                [window.x0, window.x1],
                self.size_in(room.inside(gutter)).width / unit,
                true,
            );
        }
        PlotLayout {
            size: self.size_in(room.inside(gutter)),
            gutter,
            legend: self.legend(settings, parts),
            content: Box::new(PointsLayout {
                plot: PlotRef(self),
                parts,
                ticks,
                names,
                gutter,
            }),
        }
    }

    fn footing(&self, room: Constraints) -> Frame {
        if room.settings.style.plain || !room.settings.has_room_for_text() {
            return Frame::default();
        }
        score::frame(self, room)
    }

    fn least_width(&self, _: &Settings) -> f64 {
        300.0
    }
}

impl PointsPlot {
    fn parts(&self, settings: &Settings) -> Parts {
        let has_room = settings.has_room_for_text();
        // Degrees say what they are, and an array has no names.
        let has_names = self.table.dimensions.iter().any(|axis| {
            !axis.name.is_empty() && !matches!(axis.unit, Unit::Longitude | Unit::Latitude)
        });
        let mut parts = Parts::default().choose(
            settings,
            [
                (
                    Part::Colors,
                    self.query.is_empty() && self.density.is_none(),
                ),
                (Part::Path, false),
                (Part::Ticks, has_room),
                (Part::Axes, has_room && has_names),
            ],
        );
        // The boxes are the subject, so they stay in a plain figure.
        if !settings.style.hidden.contains(&Part::Boxes) {
            parts = parts.with(Part::Boxes);
        }
        parts.limited([Part::Boxes, Part::Path], self.chunks.list.len() as u128)
    }

    fn size_in(&self, room: Constraints) -> Size {
        let most = room.size.max(Size::new(1.0, 1.0));
        let aspect = self.view.aspect();
        let size = match self.view.proportions {
            Proportions::Free if room.is_fixed() => most,
            _ => Size::new(
                most.width.min(most.height * aspect),
                most.height.min(most.width / aspect),
            ),
        };
        size.floor().max(Size::new(1.0, 1.0))
    }

    fn axis_name(&self, room: Constraints, parts: Parts, axis: usize) -> Frame {
        let own = &self.table.dimensions[axis].name;
        let name = match &self.axis_names[axis] {
            Some(given) => given,
            None if !parts.has(Part::Axes) => "",
            None if own.is_empty() => ["x", "y"][axis],
            None => own,
        };
        let size = (look::SMALL + 1.0) * room.unit;
        let plot = self.size_in(room);
        let text = Paragraph::new(
            room.settings,
            name,
            size,
            0.7 * [plot.width, plot.height][axis],
        );
        let is_upright = axis == 0 || text.extent().width <= 1.5 * size;
        let frame = if is_upright {
            text.frame(Align::Middle, look::MUTED)
        } else {
            text.turned_frame(look::MUTED)
        };
        frame.into_part(Part::Axes)
    }

    /// The colours that the chunks that are read take in turn.
    fn chunk_shades(&self, parts: Parts) -> Vec<Shade> {
        match &self.density {
            _ if parts.has(Part::Colors) => self.colors.cycle(),
            Some(_) if self.query.is_empty() => vec![look::ORANGE],
            Some(_) => vec![look::mixed(self.colors.read, look::TEXT, 0.25)],
            None => vec![self.colors.read],
        }
    }

    fn legend(&self, settings: &Settings, parts: Parts) -> Legend {
        let words = settings.words;
        if !settings.shows(Part::Legend, settings.has_room_for_text()) {
            return Legend::default();
        }
        if self.query.is_empty() {
            let bar = self.density.as_ref().map(|density| ColorBar {
                name: words.rows_per_cell(),
                scale: density.scale(),
                shades: self.colors.density.clone(),
                exceeded: [false; 2],
                groups_digits: true,
                landmark: None,
            });
            return Legend {
                bar,
                ..Legend::default()
            };
        }
        let [query, read, skipped] = words.chunk_key();
        let of_read = match self.chunk_shades(parts)[..] {
            [first, second, third, ..] => Swatch::Areas([first, second, third]),
            _ => Swatch::Area(self.colors.read),
        };
        let fill = if self.matches.is_some() {
            self.colors.matched
        } else {
            look::BACKGROUND
        };
        Legend::of([
            Entry::new(
                Swatch::Boxed {
                    fill,
                    border: self.colors.query,
                },
                self.matches.map_or(query, |rows| words.matches(rows)),
            ),
            Entry::new(of_read, read),
            Entry::new(Swatch::Area(self.colors.skipped), skipped),
        ])
    }
}

impl Content for PointsLayout {
    fn paint(&self, painter: &mut Painter, area: Rect) -> Result<Box<dyn HitTest>> {
        let plot = &*self.plot;
        let parts = self.parts;
        let shades = plot.chunk_shades(parts);
        let boxes = parts.has(Part::Boxes).then(|| Boxes::new(plot, area));
        if !painter.settings.style.plain {
            painter.border(area.inflate(0.5, 0.5), painter.unit, look::grid());
        }

        painter.clip = Some(area);
        if let Some(boxes) = &boxes
            && (plot.density.is_none() || !plot.query.is_empty())
        {
            boxes.paint_tints(
                painter,
                &shades,
                if plot.table.x.is_empty() { 0.16 } else { 0.08 },
            );
        }
        if let Some(density) = &plot.density {
            rows::paint_density(painter, plot, density, area, &[Fate::Skipped, Fate::Read]);
        }
        painter.part(parts, Part::Boxes, |painter| {
            boxes
                .iter()
                .for_each(|boxes| boxes.paint_outlines(painter, &shades))
        });
        // The rows that match go over the outlines, which are closest together just where the rows are densest.
        if let Some(density) = &plot.density
            && plot.matches > Some(0)
        {
            rows::paint_density(painter, plot, density, area, &[Fate::Matched]);
        }
        painter.part(parts, Part::Path, |painter| {
            rows::paint_path(painter, plot, area)
        });
        if plot.density.is_none() && plot.rows_in_view > 0 {
            rows::paint_dots(painter, plot, area, &shades);
        }
        boxes::paint_query(painter, plot, area);
        painter.clip = None;
        if parts.has(Part::Colors) {
            painter.account_for(Part::Colors);
        }

        self.paint_axes(painter, area);
        Ok(Box::new(PointsMap {
            plot: self.plot.0.clone(),
            area,
        }))
    }
}

impl PointsLayout {
    fn paint_axes(&self, painter: &mut Painter, area: Rect) {
        let outer = area + self.gutter;
        painter.part(self.parts, Part::Ticks, |painter| {
            self.ticks[1].paint_left(painter, area);
            self.ticks[0].paint_below(painter, area, [outer.x0, outer.x1]);
        });
        let [across, up] = &self.names;
        across.paint(
            painter,
            Point::new(
                area.center().x - across.size.width / 2.0,
                outer.y1 - across.size.height,
            ),
        );
        up.paint(
            painter,
            Point::new(outer.x0, area.center().y - up.size.height / 2.0),
        );
    }
}
