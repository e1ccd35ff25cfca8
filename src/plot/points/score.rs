//! Under a panel: how many chunks are read, in words and as a bar.

use super::plot::PointsPlot;
use crate::drawing::{Pen, Shade};
use crate::plot::{Align, Constraints, DOT, Element, Frame, Painter, Paragraph};
use crate::style::look;
use kurbo::{Point, Rect, Size, Vec2};

/// In layout units.
const BAR: Size = Size::new(250.0, 7.0);

pub fn frame(plot: &PointsPlot, room: Constraints) -> Frame {
    let Constraints { settings, unit, .. } = room;
    let width = room.size.width;
    let words = settings.words;
    let score = plot.score;
    let name = plot.chunk_name.as_deref();
    let mut details = Vec::new();
    let (headline, read) = match score.chunks_read {
        Some(read) => {
            details.extend(score.rows_read.map(|rows| words.rows(rows)));
            details.push(words.on_average(score.mean, name));
            (
                words.chunks_read(read as u128, score.chunks as u128, name),
                read as f64,
            )
        }
        None => (
            words.mean_chunks_read(score.mean, score.chunks, name),
            score.mean,
        ),
    };
    let mut tag = Frame::default();
    if score.is_best {
        let text = words.fewest();
        let size = look::SMALL * unit;
        tag = Frame::new(
            Size::new((settings.measure(&text) + 1.1) * size, 1.4 * size),
            Tag { text, size },
        );
    }
    let headline = Paragraph::new(
        settings,
        &headline,
        look::BODY * unit,
        width - tag.size_and(8.0 * unit).width,
    );
    // The row is as high with a tag as without, so that the bars of neighbouring panels line up.
    let mut line = Frame::row(
        &[headline.frame(Align::Middle, look::TEXT), tag],
        8.0 * unit,
        Align::Middle,
    );
    let spare = (1.4 * look::SMALL * unit - line.size.height).max(0.0);
    let mut padded = Frame::default();
    padded.add((0.0, spare / 2.0), &line);
    padded.size.height += spare / 2.0;
    line = padded;

    let size = Size::new(width.min(BAR.width * unit), BAR.height * unit);
    let bar = Frame::new(
        size,
        Bar {
            size,
            fraction: read / score.chunks as f64,
            shade: plot.colors.read,
        },
    );
    let details = Paragraph::new(settings, &details.join(DOT), look::SMALL * unit, width);
    Frame::column(
        &[line, bar, details.frame(Align::Middle, look::MUTED)],
        6.0 * unit,
        Align::Middle,
    )
}

/// The part of all the chunks that is read.
#[derive(Debug)]
struct Bar {
    size: Size,
    fraction: f64,
    shade: Shade,
}

impl Element for Bar {
    fn paint(&self, painter: &mut Painter, corner: Point) {
        let whole = Rect::from_origin_size(corner, self.size).round();
        painter.shape(whole, Pen::Fill, look::grid());
        if self.fraction > 0.0 {
            let length = (self.fraction * whole.width()).max(painter.unit);
            painter.shape(
                Rect {
                    x1: whole.x0 + length,
                    ..whole
                },
                Pen::Fill,
                self.shade,
            );
        }
    }
}

/// A word on a pill, which singles out the best layout.
#[derive(Debug)]
struct Tag {
    text: String,
    size: f64,
}

impl Element for Tag {
    fn paint(&self, painter: &mut Painter, corner: Point) {
        let size = Size::new(painter.settings.measure(&self.text) + 1.1, 1.4) * self.size;
        let pill = Rect::from_origin_size(corner, size);
        painter.shape(
            pill.to_rounded_rect(size.height / 2.0),
            Pen::Fill,
            look::GREEN,
        );
        painter.centred(
            &self.text,
            pill.center() - Vec2::new(0.0, 0.02 * self.size),
            self.size,
            look::text_on_badge(look::GREEN),
        );
    }
}
