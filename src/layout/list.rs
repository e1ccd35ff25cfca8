//! The numbered list of marks. Peaks make it a table.

use super::legend::{self, BADGE, badge};
use crate::plot::{Align, Badge, DOT, Entry, Frame, Paragraph, Swatch};
use crate::plot::{Element, Painter};
use crate::style::{Mark, Settings, look};
use kurbo::Point;
use kurbo::{Size, Vec2};

/// In layout units.
const TEXT: f64 = 14.0;
const PITCH: f64 = 23.0;
/// How far the middle of a badge lies under the top of its row.
const BADGE_MIDDLE: f64 = 0.45 * TEXT;
const COLUMN_GAP: f64 = 14.0;
const TABLE_GAP: f64 = 30.0;
/// A longer table is cut into several that stand side by side, if they fit.
const MAX_LEN: usize = 3;

pub fn of_marks(
    marks: &[&Mark],
    names: &[String],
    settings: &Settings,
    unit: f64,
    width: f64,
    flow: bool,
) -> Frame {
    let rows: Vec<(&Mark, usize)> = marks.iter().copied().zip(1..).collect();
    let side_by_side = |count: usize| {
        let tables: Vec<_> = rows
            .chunks(rows.len().div_ceil(count))
            .map(|rows| table(rows, names, settings, unit))
            .collect();
        Frame::row(&tables, TABLE_GAP * unit, Align::Start)
    };
    let most = if flow {
        rows.len().div_ceil(MAX_LEN)
    } else {
        1
    };
    let tables = (1..=most)
        .filter(|_| marks.iter().any(|mark| !mark.facts.is_empty()))
        .map(side_by_side);
    tables
        .take_while(|table| table.size.width <= width)
        .last()
        .unwrap_or_else(|| {
            let line = |mark: &Mark| {
                [&mark.facts[..], std::slice::from_ref(&mark.text)]
                    .concat()
                    .join(DOT)
            };
            let entries: Vec<_> = rows
                .iter()
                .map(|&(mark, number)| {
                    Entry::new(
                        Swatch::Number(Badge {
                            number,
                            is_region: mark.is_region,
                        }),
                        line(mark),
                    )
                })
                .collect();
            legend::entries(&entries, settings, unit, width, flow)
        })
}

/// The last of a peak's facts is its value, which is aligned at the right.
fn table(rows: &[(&Mark, usize)], names: &[String], settings: &Settings, unit: f64) -> Frame {
    let text = |text: &str, shade| {
        Paragraph::new(settings, text, TEXT * unit, f64::INFINITY).frame(Align::Start, shade)
    };
    let heading = Mark {
        facts: names.into(),
        ..Mark::default()
    };
    let rows = &[
        &[(&heading, 0)][..usize::from(rows.iter().any(|(mark, _)| !mark.facts.is_empty()))],
        rows,
    ]
    .concat();
    let count = rows
        .iter()
        .map(|(mark, _)| mark.facts.len())
        .max()
        .unwrap_or(0);
    let widest = |column: usize| {
        let facts = rows.iter().filter_map(|(mark, _)| mark.facts.get(column));
        facts
            .map(|fact| settings.measure(fact) * TEXT * unit)
            .fold(0.0, f64::max)
    };
    let widths: Vec<f64> = (0..count).map(widest).collect();
    let mut table = Frame::default();
    let mut top = 0.0;
    for &(mark, number) in rows {
        let side = 2.0 * BADGE * unit;
        let bottom = (BADGE_MIDDLE + BADGE) * unit;
        table.add(
            (0.0, top),
            &Frame::new(
                Size::new(side, bottom.ceil()),
                RowNumber(Badge {
                    number,
                    is_region: mark.is_region,
                }),
            ),
        );
        let mut left = side
            + (0.7 * COLUMN_GAP
                + 4.0 * f64::from(rows[rows.len() - 1].1.ilog10().saturating_sub(1)))
                * unit;
        for (column, (fact, width)) in mark.facts.iter().zip(&widths).enumerate() {
            let fact = text(fact, if number > 0 { look::TEXT } else { look::MUTED });
            table.add(
                (
                    if column + 1 == count {
                        left + width - fact.size.width
                    } else {
                        left
                    },
                    top,
                ),
                &fact,
            );
            left += width + COLUMN_GAP * unit;
        }
        let words = text(
            &mark.text,
            if mark.facts.is_empty() {
                look::TEXT
            } else {
                look::MUTED
            },
        );
        table.add((left, top), &words);
        top += words.size.height.max(TEXT * unit) + (PITCH - TEXT) * unit;
    }
    table
}

/// The badge at the start of a row. The row of headings has the number 0, and no badge.
#[derive(Debug)]
struct RowNumber(Badge);

impl Element for RowNumber {
    fn paint(&self, painter: &mut Painter, corner: Point) {
        if self.0.number > 0 {
            let middle = corner + Vec2::new(BADGE, BADGE_MIDDLE) * painter.unit;
            badge(painter, middle.round(), self.0);
        }
    }
}
