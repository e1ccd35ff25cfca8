//! Outlines and names: of labelled regions, and of periods.

use super::map::HeatmapHitTest;
use super::names::Name;
use crate::data::{Region, Step};
use crate::diagnostic::{Message, message};
use crate::drawing::{Pen, Shade};
use crate::error::Result;
use crate::plot::{MAX_PART_ITEMS, Painter};
use crate::spelling::{grouped, quoted};
use crate::style::{Mark, look};
use kurbo::BezPath;
use std::collections::BTreeSet;

/// In layout units: the largest name of a region and of a period, and the side of the square that a period needs.
const LARGEST_NAME: f64 = 24.0;
const LARGEST_PERIOD: f64 = 14.0;
const PERIOD_SIDE: f64 = 62.0;
/// Where more regions than this lack a name, those with a shorter side, in layout units, are only counted.
const MAX_RINGED: usize = 8;
const SEEN_FROM: f64 = 16.0;
/// A warning lists this many names.
const MAX_LISTED: usize = 500;

/// `shades` are for the names and for their edges.
pub fn paint_labels(
    painter: &mut Painter,
    map: &HeatmapHitTest,
    regions: &[Region],
    shades: [Shade; 2],
) -> Result<()> {
    let mut seen = Vec::new();
    for region in regions {
        let indices = map.binned.find(region.range)?;
        seen.extend(
            indices.and_then(|indices| Some((region, indices, map.binned.cells_of(indices)?))),
        );
    }
    if seen.len() as u128 > MAX_PART_ITEMS {
        let limit = grouped(MAX_PART_ITEMS);
        painter.warn(message!(
            "the labels are left out: more than the limit of {limit} are in view; use a --window",
            limit
        ));
        return Ok(());
    } else if seen.is_empty() && !regions.is_empty() {
        painter.warn(message!("none of the labels is in view"));
    }
    let view = map.view;
    let unit = painter.unit;
    let mut borders = BezPath::new();
    let mut unnamed = Vec::new();
    // Small regions have the least choice of places, so they choose first.
    seen.sort_by_key(|(.., cells)| cells.end() - cells.start());
    for (region, indices, cells) in seen {
        if [&region.label, &region.sublabel]
            .iter()
            .any(|text| text.contains(char::REPLACEMENT_CHARACTER))
        {
            painter.warn(message!(
                "some bytes of the labels are not text in the encoding that was taken; give --labels-encoding"
            ));
        }
        let boxes = map.cell_layout.boxes(cells);
        borders.extend(view.outline(&boxes));
        let is_prefix = region.sublabel.eq_ignore_ascii_case("prefix");
        let sublabel = if is_prefix {
            map.binned.range_label(indices)
        } else {
            region.sublabel.clone()
        };
        // On a large canvas, a name that is small beside the title can still be read.
        let sizes = [
            LARGEST_NAME * unit,
            painter
                .settings
                .legible(unit)
                .min(painter.settings.least_text),
        ];
        let place = format!("{}-{}", indices.first, indices.last);
        let side = (boxes
            .iter()
            .map(|&cells| view.rect(cells).area())
            .sum::<f64>())
        .sqrt();
        let is_marked = painter
            .settings
            .style
            .marks
            .iter()
            .any(|mark| mark.place == place && mark.text == region.label);
        if !is_marked
            && !(Name {
                label: &region.label,
                sublabel: &sublabel,
                sizes,
                shades,
            })
            .in_each_piece(painter, map, boxes)
        {
            unnamed.push((
                Mark {
                    place,
                    text: region.label.clone(),
                    ..Mark::default()
                },
                side,
            ));
        }
    }

    let width = painter.settings.line_width.unwrap_or(unit);
    painter.shape(
        borders.clone(),
        Pen::Sharp(width + 1.4 * unit),
        shades[1].faded(0.6),
    );
    painter.shape(
        borders,
        Pen::Sharp(width),
        look::highlight(
            &painter.settings.style,
            look::mixed(shades[0], shades[1], 0.3),
        ),
    );
    if !unnamed.is_empty() {
        let names: BTreeSet<_> = unnamed.iter().map(|(mark, _)| &mark.text).collect();
        let listed: Vec<_> = names
            .iter()
            .take(MAX_LISTED)
            .map(|name| quoted(name))
            .collect();
        let more = if names.len() > MAX_LISTED {
            ", …"
        } else {
            ""
        };
        let regions = Message::count(unnamed.len() as u64, "region");
        painter.warn(message!(
            "no room for the name of {regions}: {listed}{more}; use a --window around them, or a larger --width",
            regions,
            more,
            listed = listed.join(", ")
        ));
    }
    // Panels have the same regions.
    if painter.unnamed.is_empty() {
        let is_crowd = unnamed.len() + painter.settings.style.marks.len() > MAX_RINGED;
        painter.unnamed = unnamed
            .into_iter()
            .filter(|&(_, side)| !is_crowd || side >= SEEN_FROM * unit)
            .map(|(mark, _)| mark)
            .collect();
    }
    Ok(())
}

/// The longest periods of which there are three or more, unless those are too many to tell apart.
pub fn paint_periods(painter: &mut Painter, map: &HeatmapHitTest, shades: [Shade; 2]) {
    let view = map.view;
    let binned = &map.binned;
    let unit = painter.unit;
    let most = (binned.len() as f64 * view.cell * view.cell_height()
        / (PERIOD_SIDE * unit).powi(2))
    .min(binned.len() as f64 / 2.0);
    let tens = |step: Step| [step.times(10), Some(step)];
    let centuries = Step::YEAR.times(100).into_iter().flat_map(tens);
    let lengths = centuries
        .chain(tens(Step::YEAR))
        .chain([Step::MONTH, Step::DAY, Step::HOUR].map(Some))
        .chain(tens(Step::MINUTE))
        .chain(tens(Step::SECOND));
    let mut chosen = None;
    for (length, periods) in lengths
        .flatten()
        .map_while(|length| Some((length, binned.periods(length, most as usize)?)))
    {
        if chosen.insert((length, periods)).1.len() >= 3 {
            break;
        }
    }
    let Some((length, periods)) = chosen.filter(|(_, periods)| periods.len() > 1) else {
        return;
    };

    let mut borders = BezPath::new();
    for (number, period) in periods.iter().enumerate() {
        // A cell belongs to the period that it starts in.
        let [start, end] = [period.indices.first, period.indices.last + 1].map(|index| {
            u128::from(index - binned.indices.first).div_ceil(binned.per_cell()) as u64
        });
        let boxes = if start < end {
            map.cell_layout.boxes(start..=end - 1)
        } else {
            continue;
        };
        borders.extend(view.outline(&boxes));
        let words = painter.settings.words;
        let label = if length > Step::YEAR {
            words.decade(period.start.civil().year())
        } else {
            words.period(period.start, length, number == 0)
        };
        let sizes = [LARGEST_PERIOD * unit, painter.settings.legible(unit)];
        Name {
            label: &label,
            sublabel: "",
            sizes,
            shades,
        }
        .in_each_piece(painter, map, boxes);
    }
    let width = painter.settings.line_width.unwrap_or(1.6 * unit);
    painter.clip = Some(view.plot);
    painter.shape(
        borders,
        Pen::Sharp(width),
        look::highlight(&painter.settings.style, shades[0]),
    );
    painter.clip = None;
}
