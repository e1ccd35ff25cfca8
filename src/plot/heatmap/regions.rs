//! Outlines and names of labelled regions.

use super::map::DataMap;
use crate::data::Region;
use crate::drawing::{Label, Pen};
use crate::plot::{Align, MOST_MARKS, Painter, Paragraph};
use crate::spelling::{counted, grouped, quoted};
use crate::style::look;
use kurbo::{BezPath, Rect, Vec2};

const MOST_LINES: usize = 4;
const LARGEST_NAME: f64 = 24.0;
/// A warning lists this many names.
const MOST_LISTED: usize = 20;

pub fn paint(painter: &mut Painter, map: &DataMap, regions: &[Region]) {
    if regions.len() as u128 > MOST_MARKS {
        return painter
            .warn(format!("the labels are left out: there are more than the limit of {}", grouped(MOST_MARKS)));
    }
    let (view, unit) = (map.view, painter.unit);
    let (mut borders, mut unnamed) = (BezPath::new(), Vec::new());
    for region in regions {
        let Some(cells) = map.cells_of(region.range) else { continue };
        if [&region.label, &region.sublabel].iter().any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            painter.warn(
                "some bytes of the labels are not text in the encoding that was taken; give --labels-encoding".into(),
            );
        }
        let blocks = view.blocks_of(cells.clone());
        borders.extend(view.outline(&blocks));

        // The name goes in the whole region if that is a rectangle, and else in its largest block.
        let whole = view.grid.span(cells.clone());
        let is_rectangle = whole.area() == u128::from(cells.end() - cells.start()) + 1;
        let home = blocks.into_iter().filter(|_| !is_rectangle).max_by_key(|block| block.area()).unwrap_or(whole);
        let is_prefix = region.sublabel.eq_ignore_ascii_case("prefix");
        let sublabel = if is_prefix { map.range_label(region.range) } else { region.sublabel.clone() };
        if !name(painter, view.rect(home).inset(-3.0 * unit), &region.label, &sublabel) {
            unnamed.push(&region.label);
        }
    }

    let width = painter.settings.line_width.unwrap_or(unit);
    painter.shape(borders.clone(), Pen::Sharp(width + 1.4 * unit), look::BACKGROUND.faded(0.6));
    painter.shape(borders, Pen::Sharp(width), look::highlight(&painter.settings.style, look::MUTED));
    if !unnamed.is_empty() {
        let listed: Vec<_> = unnamed.iter().take(MOST_LISTED).map(|name| quoted(name)).collect();
        let more = if unnamed.len() > MOST_LISTED { ", …" } else { "" };
        let regions = counted(unnamed.len() as u64, "region");
        painter.warn(format!(
            "no room for the name of {regions}: {}{more}; use a larger --width, or a --window",
            listed.join(", ")
        ));
    }
}

/// Writes as large as fits, and tells whether anything did.
fn name(painter: &mut Painter, room: Rect, label: &str, sublabel: &str) -> bool {
    let (settings, unit) = (painter.settings, painter.unit);
    let least = settings.legible(unit);
    if room.width() < least || room.height() < least {
        return false;
    }
    let fits = |text: &Paragraph| {
        !text.breaks_a_word && text.lines.len() <= MOST_LINES && text.extent().height <= room.height()
    };
    let largest = (room.size().min_side() / 6.0).min(LARGEST_NAME * unit).max(least);
    let title = Paragraph::shrunk(settings, label, [largest, least], room.width(), fits);
    let subtitle =
        Paragraph::shrunk(settings, sublabel, [(0.8 * title.size).max(least), least], room.width(), |text| {
            text.lines.len() == 1
        });
    let below = title.extent().height + 0.45 * title.size;
    let has_subtitle = subtitle.lines.len() == 1 && below + subtitle.size <= room.height();
    let height = if has_subtitle { below + subtitle.size } else { title.extent().height };

    let (ink, mut labels) = (painter.ink(look::TEXT), Vec::new());
    for (text, top) in [(&title, 0.0)].into_iter().chain(has_subtitle.then_some((&subtitle, below))) {
        let corner = room.center() + Vec2::new(-text.extent().width / 2.0, top - height / 2.0);
        labels.extend(
            text.baselines(Align::Middle).map(|(line, at)| Label::new(line, corner + at.to_vec2(), text.size, ink)),
        );
    }
    let is_placed = fits(&title) && labels.iter().all(|label| painter.is_free(label.rect()));
    labels.into_iter().filter(|_| is_placed).for_each(|label| painter.put_edged(label));
    is_placed
}
