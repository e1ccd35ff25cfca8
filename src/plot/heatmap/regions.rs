//! The outlines and names of labelled regions.

use super::map::HeatmapHitTest;
use super::merging::{Seen, merged};
use super::names::Name;
use crate::data::Region;
use crate::diagnostic::{Message, message};
use crate::drawing::{Pen, Shade};
use crate::error::Result;
use crate::plot::{MAX_PART_ITEMS, Painter};
use crate::spelling::{grouped, quoted};
use crate::style::{Mark, look};
use kurbo::BezPath;
use std::collections::BTreeSet;

/// In layout units.
const LARGEST_NAME: f64 = 24.0;
/// Where more regions than this lack a name, those with a shorter side, in layout units, are only counted.
const MAX_RINGED: usize = 8;
const SEEN_FROM: f64 = 16.0;
/// More regions than this get small names and faint borders, and a second line only from this side, in layout units.
const MAX_PROMINENT: usize = 32;
const SUBLABELLED_FROM: f64 = 140.0;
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
        if let Some(indices) = map.binned.find(region.range)?
            && let Some(cells) = map.binned.cells_of(indices)
        {
            seen.push(Seen {
                region,
                indices,
                boxes: map.cell_layout.boxes(cells),
            });
        }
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
    let mut texts = seen
        .iter()
        .flat_map(|seen| [&seen.region.label, &seen.region.sublabel]);
    if texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
        painter.warn(message!(
            "some bytes of the labels are not text in the encoding that was taken; give --labels-encoding"
        ));
    }
    let view = map.view;
    let unit = painter.unit;
    let settings = painter.settings;
    let mut groups = merged(seen);
    // Many names are only the background of the data. On a large canvas, a small one can still be read.
    let is_background = groups.len() > MAX_PROMINENT;
    let least = settings.legible(unit).min(settings.least_text);
    let sizes = [
        if is_background {
            settings.legible(unit)
        } else {
            LARGEST_NAME * unit
        },
        least,
    ];
    let mut borders = BezPath::new();
    let mut unnamed = Vec::new();
    // Small regions have the least choice of places, so they choose first.
    groups.sort_by_key(|group| (group.area(), group.members[0].indices.first));
    for group in groups {
        borders.extend(view.outline(&group.boxes));
        let Seen {
            region, indices, ..
        } = group.members[0];
        let place = format!("{}-{}", indices.first, indices.last);
        let is_marked = settings
            .style
            .marks
            .iter()
            .any(|mark| mark.place == place && mark.text == region.label);
        let side = (group.area() as f64 * view.cell * view.cell_height()).sqrt();
        let is_crowded = is_background && side < SUBLABELLED_FROM * unit;
        let sublabel = if is_crowded {
            String::new()
        } else {
            group.sublabel(&map.binned)
        };
        let name = Name {
            label: &region.label,
            sublabel: &sublabel,
            sizes,
            shades,
        };
        if !is_marked && !name.in_each_piece(painter, map, group.boxes) {
            let mark = Mark {
                place,
                text: region.label.clone(),
                is_region: true,
                ..Mark::default()
            };
            unnamed.push((mark, side));
        }
    }
    let width = painter.settings.line_width.unwrap_or(unit);
    let borders = painter.around_marked_data(borders, 1.5 * (width + 1.4 * unit));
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
            look::mixed(shades[0], shades[1], if is_background { 0.55 } else { 0.3 }),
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
