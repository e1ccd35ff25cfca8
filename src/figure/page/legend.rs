//! A list of swatches and what they mean, as a column or as centred rows.

use super::{Align, Page, Painter};
use crate::drawing::{Line, Pen, Shade};
use crate::figure::look;
use kurbo::{Circle, Point, Rect, Size, Vec2};

#[derive(Clone, Copy)]
pub enum Swatch {
    Line(Shade),
    Area(Shade),
    /// An area with the border of a marked box.
    Boxed(Shade),
    Ring(Shade),
    /// The text is its own key.
    None,
}

#[derive(Clone)]
pub struct Entry(pub Swatch, pub String);

/// An entry, with the left end of its middle line.
type Placed = (Swatch, Line, Vec2);

#[derive(Clone, Default)]
pub struct Legend {
    entries: Vec<Placed>,
    unit: f64,
    pub size: Size,
}

const SWATCH: f64 = 22.0;
const INDENT: f64 = SWATCH + 9.0;
const ROW: f64 = 27.0;
const APART: f64 = 26.0;

impl Legend {
    /// Rows that are at most `width` wide or, without it, a column.
    pub fn new(page: &Page, entries: &[Entry], unit: f64, width: Option<f64>) -> Self {
        let mut rows: Vec<(f64, Vec<Placed>)> = Vec::new();
        for Entry(swatch, text) in entries {
            let line = page.typesetter.line(text);
            let length = line.width * look::BODY + if matches!(swatch, Swatch::None) { 0.0 } else { INDENT };
            if rows.last().zip(width).is_none_or(|((used, _), width)| (used + APART + length) * unit > width) {
                rows.push((-APART, Vec::new()));
            }
            let middle = (rows.len() - 1) as f64 * ROW + look::BODY / 2.0;
            let (used, row) = rows.last_mut().expect("just made sure");
            row.push((*swatch, line, Vec2::new(*used + APART, middle)));
            *used += APART + length;
        }
        let widest = rows.iter().map(|&(used, _)| used).fold(0.0, f64::max);
        let height = if rows.is_empty() { 0.0 } else { (rows.len() - 1) as f64 * ROW + look::BODY };
        let unit = width.map_or(unit, |width| unit.min(width.max(0.01) / widest));
        let placed = rows.into_iter().flat_map(|(used, row)| {
            let centring = Vec2::new(width.map_or(0.0, |_| (widest - used) / 2.0), 0.0);
            row.into_iter().map(move |(swatch, line, at)| (swatch, line, (at + centring) * unit))
        });
        Self { entries: placed.collect(), unit, size: Size::new(widest, height) * unit }
    }

    pub fn paint(&self, painter: &mut Painter, corner: Point) {
        let unit = self.unit;
        for (swatch, line, offset) in &self.entries {
            let left = corner + *offset;
            let middle = (left + Vec2::new(SWATCH / 2.0 * unit, 0.0)).round();
            let square = Rect::from_center_size(middle, (16.0 * unit, 16.0 * unit));
            match *swatch {
                Swatch::Line(shade) => {
                    let half = Vec2::new((SWATCH / 2.0 - 2.0) * unit, 0.0);
                    painter.shape(kurbo::Line::new(middle - half, middle + half), Pen::Round(4.0 * unit), shade);
                }
                Swatch::Area(shade) => painter.swatch(square, shade),
                Swatch::Ring(shade) => painter.shape(Circle::new(middle, 5.0 * unit), Pen::Round(2.0 * unit), shade),
                Swatch::Boxed(shade) => {
                    painter.shape(square, Pen::Fill, shade);
                    painter.border(square, 2.0 * unit, look::TEXT);
                }
                Swatch::None => {}
            }
            let (indent, shade) =
                if matches!(swatch, Swatch::None) { (0.0, look::MUTED) } else { (INDENT * unit, look::TEXT) };
            let label = painter.set(line.clone(), left + Vec2::new(indent, 0.0), Align::Left, look::BODY * unit, shade);
            painter.put(label);
        }
    }
}
