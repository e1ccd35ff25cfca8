//! The legend as a column beside the panels, or as rows below them.

use super::colorbar;
use crate::drawing::Shade;
use crate::drawing::{Pen, Route};
use crate::geometry::{Grid, Layout};
use crate::plot::Element;
use crate::plot::{Align, Badge, ColorBar, Entry, Frame, Legend, Painter, Paragraph, Swatch};
use crate::style::{Part, Settings, look};
use kurbo::{Circle, Line, Point, Rect, Size, Vec2};

/// In layout units.
const SWATCH: f64 = 22.0;
const INDENT: f64 = SWATCH + 8.0;
const ROW_GAP: f64 = 11.0;
const APART: f64 = 24.0;
const KEY: f64 = 64.0;
/// A column with a colour bar is at least this wide, so that its ticks seldom change the size of the plot.
const BAR_COLUMN: f64 = 96.0;
/// The radius of a numbered badge.
pub const BADGE: f64 = 8.5;

/// How many of the author's labels it can take.
pub fn labels(legend: &Legend) -> usize {
    usize::from(legend.bar.is_some()) + legend.entries.len()
}

pub fn only_asked_for(legend: Legend, settings: &Settings) -> Legend {
    let has_compass = legend.has_compass && settings.asks_for(Part::Compass);
    Legend {
        has_compass,
        ..if settings.asks_for(Part::Legend) {
            legend
        } else {
            Legend::default()
        }
    }
}

/// In the author's words, as far as those go.
fn worded(legend: &Legend, settings: &Settings) -> (Option<ColorBar>, Vec<Entry>) {
    let mut given = settings.style.legend_labels.iter().cloned();
    let bar = legend.bar.clone().map(|bar| ColorBar {
        name: given.next().unwrap_or(bar.name),
        ..bar
    });
    let entries = legend.entries.iter().map(|entry| {
        given
            .next()
            .map_or_else(|| entry.clone(), |text| Entry::new(entry.swatch, text))
    });
    (bar, entries.collect())
}

/// A colour bar stretches to make it as high as `room`.
pub fn beside(legend: &Legend, settings: &Settings, unit: f64, room: Size) -> Frame {
    let (bar, listed) = worded(legend, settings);
    let is_fine = bar.is_some() || legend.key.is_some();
    let listed = entries(
        &listed,
        settings,
        if is_fine {
            unit * look::SMALL / look::BODY
        } else {
            unit
        },
        room.width,
        false,
    );
    let key = legend
        .key
        .map(|layout| key(layout, unit))
        .unwrap_or_default();
    let rest = Frame::column(
        &[
            listed.into_part(Part::Legend),
            compass(legend, settings, unit, room.width),
            key,
        ],
        18.0 * unit,
        Align::Start,
    );
    let Some(bar) = bar else { return rest };
    let height = room.height - rest.size_and(18.0 * unit).height;
    let mut bar = colorbar::upright(bar, settings, unit, Size::new(BAR_COLUMN * unit, height))
        .into_part(Part::Legend);
    bar.size.width = bar.size.width.max(BAR_COLUMN * unit);
    Frame::column(&[bar, rest], 18.0 * unit, Align::Start)
}

pub fn below(legend: &Legend, settings: &Settings, unit: f64, width: f64) -> Frame {
    let (bar, listed) = worded(legend, settings);
    let is_fine = bar.is_some() || legend.key.is_some();
    let bar = bar
        .map(|bar| colorbar::level(bar, settings, unit, width))
        .unwrap_or_default();
    let listed = entries(
        &listed,
        settings,
        if is_fine {
            unit * look::SMALL / look::BODY
        } else {
            unit
        },
        width,
        true,
    );
    let listed = listed.into_part(Part::Legend);
    let compass = compass(legend, settings, unit, width);
    let row = Frame::row(
        &[listed.clone(), compass.clone()],
        1.5 * APART * unit,
        Align::Start,
    );
    let listed = if row.size.width <= width {
        row
    } else {
        Frame::column(&[listed, compass], ROW_GAP * unit, Align::Middle)
    };
    // Below, the key would take more height than it is worth.
    let key = legend
        .key
        .filter(|_| settings.asks_for(Part::Key))
        .map(|layout| key(layout, unit))
        .unwrap_or_default();
    Frame::column(
        &[bar.into_part(Part::Legend), listed, key],
        ROW_GAP * unit,
        Align::Middle,
    )
}

/// A column or, where they `flow`, one row if that fits and otherwise a table.
pub fn entries(entries: &[Entry], settings: &Settings, unit: f64, width: f64, flow: bool) -> Frame {
    let frames: Vec<Frame> = entries
        .iter()
        .map(|own| entry(own, settings, unit, width))
        .collect();
    let table = |columns: usize| {
        let rows = frames.len().div_ceil(columns).max(1);
        let columns: Vec<_> = frames
            .chunks(rows)
            .map(|column| Frame::column(column, ROW_GAP * unit, Align::Start))
            .collect();
        Frame::row(&columns, APART * unit, Align::Start)
    };
    // A few entries read better as a column than as a ragged table.
    let fewest = if frames.len() > 4 {
        2
    } else {
        frames.len().max(2)
    };
    (fewest..=frames.len())
        .rev()
        .filter(|_| flow)
        .map(table)
        .find(|table| table.size.width <= width)
        .unwrap_or_else(|| table(1))
}

fn entry(
    Entry {
        swatch,
        text,
        is_counter,
    }: &Entry,
    settings: &Settings,
    unit: f64,
    width: f64,
) -> Frame {
    let swatch = *swatch;
    let size = look::BODY * unit;
    let (indent, shade) = if swatch == Swatch::None {
        (0.0, look::MUTED)
    } else {
        (INDENT * unit, look::TEXT)
    };
    let paragraph = Paragraph::new(settings, text, size, width - indent);
    let is_counter = *is_counter && paragraph.lines.len() == 1;
    let text = paragraph.frame(Align::Start, shade);
    let extent = Size::new(indent + text.size.width, text.size.height.max(size));
    Frame::new(
        extent,
        LegendEntry {
            swatch,
            text,
            shade,
            indent,
            unit,
            is_counter,
        },
    )
}

/// A swatch with its text. A counter has a new text in each frame of an animation.
#[derive(Debug)]
struct LegendEntry {
    swatch: Swatch,
    text: Frame,
    shade: Shade,
    indent: f64,
    /// It is smaller than the page's beside a colour bar.
    unit: f64,
    is_counter: bool,
}

impl Element for LegendEntry {
    fn paint(&self, painter: &mut Painter, corner: Point) {
        let unit = self.unit;
        let size = look::BODY * unit;
        let middle = corner + Vec2::new(SWATCH / 2.0 * unit, 0.45 * size);
        paint_swatch(painter, self.swatch, middle.round(), unit);
        let corner = corner + Vec2::new(self.indent, 0.0);
        match painter.counter.clone() {
            Some(count) if self.is_counter => {
                let text = Paragraph::new(painter.settings, &count, size, f64::INFINITY);
                text.frame(Align::Start, self.shade).paint(painter, corner);
            }
            _ => self.text.paint(painter, corner),
        }
    }
}

fn paint_swatch(painter: &mut Painter, swatch: Swatch, middle: Point, unit: f64) {
    let square = Rect::from_center_size(middle, (16.0 * unit, 16.0 * unit));
    let half = Vec2::new((SWATCH / 2.0 - 2.0) * unit, 0.0);
    match swatch {
        Swatch::Line(shade) => painter.shape(
            Line::new(middle - half, middle + half),
            Pen::Round(4.0 * unit),
            shade,
        ),
        Swatch::Rule(shade) => {
            painter.rules([Line::new(middle - half, middle + half)], 1.5 * unit, shade)
        }
        Swatch::Area(shade) => painter.swatch(square, shade),
        Swatch::Areas(shades) => shades.into_iter().zip(0..).for_each(|(shade, third)| {
            painter.shape(
                Rect {
                    x0: square.x0 + f64::from(third) * square.width() / 3.0,
                    ..square
                }
                .round(),
                Pen::Fill,
                shade,
            )
        }),
        Swatch::Ring(shade) => painter.shape(
            Circle::new(middle, 5.0 * unit),
            Pen::Round(2.0 * unit),
            shade,
        ),
        Swatch::Boxed { fill, border } => {
            painter.shape(square, Pen::Fill, fill);
            painter.border(square, 2.0 * unit, border);
        }
        Swatch::Number(number) => badge(painter, middle, number),
        Swatch::None => {}
    }
}

/// The number of a mark whose text is listed.
pub fn badge(painter: &mut Painter, middle: Point, Badge { number, is_region }: Badge) {
    let accent = painter.mark_shade;
    let text = number.to_string();
    let size = painter
        .settings
        .legible(painter.unit)
        .max(11.5 * painter.unit);
    let radius = BADGE * painter.unit;
    let width = (painter.settings.measure(&text) * size + 0.4 * radius).max(2.0 * radius);
    let rect = Rect::from_center_size(middle, (width, 2.0 * radius));
    if is_region {
        let square = rect.inset(-painter.unit).round();
        painter.shape(square, Pen::Fill, look::BACKGROUND);
        painter.border(square, painter.unit, look::MUTED);
        painter.centred(&text, middle, size, look::TEXT);
    } else {
        painter.shape(rect.to_rounded_rect(radius), Pen::Fill, accent);
        painter.centred(&text, middle, size, look::text_on_badge(accent));
    }
    painter.protect(rect.inset(-painter.unit));
}

fn compass(legend: &Legend, settings: &Settings, unit: f64, width: f64) -> Frame {
    let text = if legend.has_compass {
        settings.words.compass()
    } else {
        String::new()
    };
    Paragraph::new(settings, &text, look::BODY * unit, width)
        .frame(Align::Start, look::MUTED)
        .into_part(Part::Compass)
}

/// The curve at order 2.
fn key(layout: Layout, unit: f64) -> Frame {
    Frame::new(Size::new(KEY, KEY) * unit, CurveKey { layout }).into_part(Part::Key)
}

/// A small picture of the curve that a heatmap follows.
#[derive(Debug)]
struct CurveKey {
    layout: Layout,
}

impl Element for CurveKey {
    fn paint(&self, painter: &mut Painter, corner: Point) {
        let unit = painter.unit;
        let first = corner + Vec2::new(4.0, 4.0) * unit;
        let pitch = (KEY - 8.0) / 3.0 * unit;
        let cells = Grid::new(2, self.layout).expect("a valid order").cells();
        let points = cells
            .map(|cell| first + Vec2::new(cell.col.into(), cell.row.into()) * pitch)
            .collect();
        let route = Route {
            points,
            rounding: 0.0,
        };
        let end = route.point_at(route.len());
        let heading = route.heading_at(route.len());
        painter.shape(
            route.stretch(0.0..route.len() - 0.2),
            Pen::Round(1.5 * unit),
            look::MUTED,
        );
        painter.shape(Circle::new(first, 3.5 * unit), Pen::Fill, look::MUTED);
        painter.arrow_head(end + heading * 0.15, heading, 8.0 * unit, look::MUTED);
    }
}
