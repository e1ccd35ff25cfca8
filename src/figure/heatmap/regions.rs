//! Outlines and names of labelled regions.

use super::plot::index_text;
use crate::data::{Binned, IndexRange, Region, Subject};
use crate::drawing::{Pen, polygons};
use crate::figure::cells::CellView;
use crate::figure::look;
use crate::figure::page::{Align, MOST_MARKS, Painter, Paragraph};
use crate::geometry::{CellBox, Grid, Run, outlines};
use crate::spelling::{counted, grouped};
use kurbo::{BezPath, Point, Rect, Vec2};

pub fn paint(painter: &mut Painter, view: CellView, binned: &Binned, regions: &[Region]) {
    if regions.len() as u128 > MOST_MARKS {
        return painter
            .note(format!("the labels are left out: there are more than the limit of {}", grouped(MOST_MARKS)));
    }
    let span = ((u128::from(binned.len()) << (2 * binned.level)) - 1) as u64;
    let shown = IndexRange { first: binned.first, last: binned.first.saturating_add(span) };
    let (mut borders, mut unnamed) = (BezPath::new(), 0u64);
    for region in regions {
        let Some(part) = shown.part_of(region.range) else { continue };
        let [first, last] = [part.first, part.last].map(|offset| offset.checked_shr(2 * binned.level).unwrap_or(0));
        let blocks: Vec<CellBox> =
            Grid::blocks(first..=last).map(|(first, level)| view.grid.block(first, level)).collect();
        let rows = |block: &CellBox| {
            (block.min.row..=block.max.row).map({
                let (start, end) = (block.min.col as i32, block.max.col as i32 + 1);
                move |y| Run { y: y as i32, start, end }
            })
        };
        let runs: Vec<Run> = blocks.iter().flat_map(rows).collect();
        borders.extend(polygons(outlines(&runs), |corner| view.corner(corner.x, corner.y)));

        // The name goes in the whole region if that is a rectangle, and else in its largest block.
        let whole = view.grid.span(first..=last);
        let home = if whole.area() == u128::from(last - first) + 1 {
            whole
        } else {
            blocks.iter().copied().max_by_key(|block| block.area()).unwrap_or(whole)
        };
        let sublabel = if region.sublabel.eq_ignore_ascii_case("prefix") {
            range_text(binned.subject, region.range)
        } else {
            region.sublabel.clone()
        };
        unnamed += u64::from(!name(painter, view.rect(home), &region.label, &sublabel));
    }

    let (style, width) = (&painter.page.style, painter.page.line_width.unwrap_or(painter.unit));
    if !borders.is_empty() {
        painter.shape(borders.clone(), Pen::Sharp(width + 1.4 * painter.unit), look::BACKGROUND.faded(0.6));
        painter.shape(borders, Pen::Sharp(width), look::highlight(style, look::MUTED));
    }
    if unnamed > 0 {
        painter.note(format!(
            "no room for the name of {}; use a larger --size, or a --window",
            counted(unnamed, "region")
        ));
    }
}

/// Writes as large as fits, and tells whether anything did.
fn name(painter: &mut Painter, rect: Rect, label: &str, sublabel: &str) -> bool {
    let (unit, page) = (painter.unit, painter.page);
    let (room, least) = (rect.inset(-4.0 * unit), 7.5 * unit);
    if room.width() < least || room.height() < least {
        return false;
    }
    let size = (room.size().min_side() / 6.0).clamp(11.0 * unit, 24.0 * unit).min(room.height());
    let title = Paragraph::new(page, label, size, room.width(), ((room.height() / (1.35 * size)) as usize).clamp(1, 4));
    let subtitle = Paragraph::new(page, sublabel, (0.8 * title.size).max(least), room.width(), 1);
    let both = title.height() + 0.45 * title.size + subtitle.height();
    let has_subtitle = !subtitle.lines.is_empty() && subtitle.size >= least && both <= room.height();
    let mut top = room.center().y - if has_subtitle { both } else { title.height() } / 2.0;

    let mut labels = Vec::new();
    for paragraph in [&title].into_iter().chain(has_subtitle.then_some(&subtitle)) {
        for (number, line) in paragraph.lines.iter().enumerate() {
            let middle = Point::new(room.center().x, top)
                + Vec2::new(0.0, paragraph.size / 2.0 + number as f64 * paragraph.leading());
            labels.push(painter.set(line.clone(), middle, Align::Centre, paragraph.size, look::TEXT));
        }
        top += paragraph.height() + 0.45 * title.size;
    }
    let fits = title.size >= least
        && title.height() <= room.height()
        && labels.iter().all(|label| painter.is_free(label.rect()));
    fits && labels.into_iter().all(|label| painter.put_edged(label))
}

fn range_text(subject: Subject, IndexRange { first, last }: IndexRange) -> String {
    let hosts = last - first;
    if subject == Subject::Addresses && last <= u32::MAX.into() && hosts & (hosts + 1) == 0 && first & hosts == 0 {
        return format!("{}/{}", index_text(subject, first), 32 - hosts.count_ones());
    }
    format!("{}–{}", index_text(subject, first), index_text(subject, last))
}
