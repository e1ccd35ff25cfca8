//! The years, months, days or hours of a map, outlined and named.

use super::map::HeatmapHitTest;
use super::names::Name;
use crate::data::Step;
use crate::drawing::{Pen, Shade};
use crate::plot::Painter;
use crate::style::look;
use kurbo::BezPath;

/// In layout units: the largest name of a period, and the side of the square that a period needs.
const LARGEST_PERIOD: f64 = 14.0;
const PERIOD_SIDE: f64 = 62.0;

/// The longest periods of which there are three or more, unless those are too many to tell apart.
pub fn paint(painter: &mut Painter, map: &HeatmapHitTest, shades: [Shade; 2]) {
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
    let borders = painter.around_marked_data(borders, 1.5 * width);
    painter.clip = Some(view.plot);
    painter.shape(
        borders,
        Pen::Sharp(width),
        look::highlight(&painter.settings.style, shades[0]),
    );
    painter.clip = None;
}
