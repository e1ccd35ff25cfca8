//! A region's name, written inside it.

use super::map::HeatmapHitTest;
use crate::drawing::{Label, Shade};
use crate::geometry::CellBox;
use crate::plot::cells::{pieces, rectangles};
use crate::plot::{Align, Painter, Paragraph};
use kurbo::{Rect, Size, Vec2};

const MAX_LINES: usize = 4;
/// In layout units. Only a large region has a larger name.
const DEFAULT: f64 = 14.0;
/// Where a name is tried, as shares of the room that is spare on each side.
const SHIFTS: [(f64, f64); 9] = [
    (0., 0.),
    (0., -0.5),
    (0., 0.5),
    (-0.5, 0.),
    (0.5, 0.),
    (0., -1.),
    (0., 1.),
    (-1., 0.),
    (1., 0.),
];

pub struct Name<'a> {
    pub label: &'a str,
    pub sublabel: &'a str,
    /// The largest and the least.
    pub sizes: [f64; 2],
    /// The colour of the text, and the colour of its edge.
    pub shades: [Shade; 2],
}

impl Name<'_> {
    /// A range of the Z curve may be in two pieces. Tells whether any was named.
    pub fn in_each_piece(
        &self,
        painter: &mut Painter,
        map: &HeatmapHitTest,
        boxes: Vec<CellBox>,
    ) -> bool {
        let named = pieces(boxes).into_iter().filter(|piece| {
            rectangles(piece)
                .into_iter()
                .any(|cells| self.inside(painter, map.view.rect(cells).inset(-3.0 * painter.unit)))
        });
        named.count() > 0
    }

    /// Writes as large as fits, and tells whether anything did.
    fn inside(&self, painter: &mut Painter, room: Rect) -> bool {
        let settings = painter.settings;
        let [largest, least] = self.sizes;
        if room.width() < least || room.height() < least {
            return false;
        }
        let fits = |text: &Paragraph| {
            !text.breaks_a_word
                && text.lines.len() <= MAX_LINES
                && text.extent().height <= room.height()
        };
        let largest = (room.size().min_side() / 6.0)
            .max(DEFAULT * painter.unit)
            .min(largest)
            .max(least);
        let title = Paragraph::shrunk(settings, self.label, [largest, least], room.width(), fits);
        let is_one_line = |text: &Paragraph| text.lines.len() == 1;
        let subtitle = Paragraph::shrunk(
            settings,
            self.sublabel,
            [(0.8 * title.size).max(least), least],
            room.width(),
            is_one_line,
        );
        let below = title.extent().height + 0.45 * title.size;
        let has_subtitle = is_one_line(&subtitle) && below + subtitle.size <= room.height();
        let size = if has_subtitle {
            Size::new(
                title.extent().width.max(subtitle.extent().width),
                below + subtitle.size,
            )
        } else {
            title.extent()
        };

        let spare = (room.size() - size) / 2.0;
        let centres = SHIFTS
            .into_iter()
            .map(|(x, y)| room.center() + Vec2::new(x * spare.width, y * spare.height));
        let is_free = |&centre: &_| {
            painter.is_free(
                Rect::from_center_size(centre, size).inflate(painter.unit, 0.1 * title.size),
            )
        };
        let Some(centre) = centres.filter(|_| fits(&title)).find(is_free) else {
            return false;
        };
        let ink = painter.ink(self.shades[0]);
        for (text, top) in [(&title, 0.0)]
            .into_iter()
            .chain(has_subtitle.then_some((&subtitle, below)))
        {
            let corner = centre + Vec2::new(-text.extent().width / 2.0, top - size.height / 2.0);
            for (line, at) in text.baselines(Align::Middle) {
                painter.put_edged(
                    Label::new(line, corner + at.to_vec2(), text.size, ink),
                    self.shades[1],
                );
            }
        }
        true
    }
}
