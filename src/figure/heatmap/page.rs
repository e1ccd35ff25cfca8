//! From bins to a page: the panels, their colours and the marks of their peaks.

use super::{Bins, HeatmapFigure, wording};
use crate::data::{Binned, Extreme, Subject};
use crate::diagnostic::{Message, Note, message};
use crate::drawing::Color;
use crate::error::{Error, Result, require};
use crate::geometry::CellBox;
use crate::layout::{Page, Panel};
use crate::plot::heatmap::{HeatmapPlot, Shared, ValueColors};
use crate::plot::spelled;
use crate::spelling::quoted;
use crate::style::{MAX_MARKS, MAX_TEXT_LEN, Mark, Settings};
use std::{ops::RangeInclusive, sync::Arc};

/// The grid's side where no size is given, alone and among panels.
const DEFAULT_SIDES: [f64; 2] = [640.0, 420.0];
/// More labels than this get a grid twice as large, but not larger type.
const MANY_LABELS: usize = 64;
/// Each shows in both themes. The first stands out on the default colours.
const MARK_COLORS: [Color; 3] = [
    Color::hex(0xe8590c),
    Color::hex(0x00a8c6),
    Color::hex(0x2f9e44),
];

impl HeatmapFigure {
    /// The page of these panels, and the ends of its colour bar.
    pub(super) fn page(
        &self,
        settings: Arc<Settings>,
        panels: &[Bins],
    ) -> Result<(Page, Option<RangeInclusive<f64>>)> {
        let all: Vec<&Binned> = panels.iter().map(|bins| &*bins.binned).collect();
        let colors = ValueColors::new(self.scale(), &settings, &all)?;
        let words = settings.words;
        let scale = colors.scale;
        let headings = wording::headings(panels);
        let mut notes = wording::notes(panels);
        notes.extend(colors.notes.iter().cloned());

        let mut style = settings.style.clone();
        let peaks = self.peaks(&settings, panels, &headings, &colors, &mut notes)?;
        require!(
            peaks.len() <= MAX_MARKS,
            "there are more peaks than the limit of 1,000 in a figure; ask for fewer, or for --json alone"
        );
        style.marks.splice(..0, peaks);
        style.accent = style.accent.or(scale.map(|_| colors.unlike(MARK_COLORS)));
        let settings = self.settings(&style)?;

        let shown = |bins: &Bins| {
            if style.plain {
                bins.cell_layout.bounds()
            } else {
                bins.cell_layout.bounds_of(bins.binned.len())
            }
        };
        let window = panels
            .iter()
            .map(shown)
            .reduce(CellBox::union)
            .expect("there is a panel");
        let (usual_cell, usual_unit) = self.usual_cell(window, panels);
        let cells = all.iter().map(|binned| binned.len()).max().unwrap_or(1);
        let bar_name = wording::bar_name(words, &all);
        if style.legend_labels.is_empty() {
            check_length(
                &bar_name,
                message!("shorten the column's name, or give --legend-label"),
            )?;
        }
        for heading in headings.iter().skip(style.panel_titles.len()) {
            check_length(
                heading,
                message!("shorten the column's name, or give --panel-title"),
            )?;
        }
        for region in &self.labels {
            [&region.label, &region.sublabel]
                .iter()
                .try_for_each(|text| check_length(text, message!("shorten it in --labels")))?;
        }
        let values = if bar_name.is_empty() || bar_name.chars().count() > 16 {
            words.value()
        } else {
            bar_name.clone()
        };
        let fact_names = [
            String::new(),
            words.place(all[0].subject, all[0].timeline.is_some()),
            values,
        ];
        let fact_names = fact_names[usize::from(panels.len() == 1)..].into();
        let (kinds, counts): (Vec<_>, Vec<_>) =
            all.iter().map(|binned| colors.kinds(binned)).unzip();
        let counts = std::array::from_fn(|kind| counts.iter().map(|counts| counts[kind]).sum());
        notes.extend(colors.advice(&counts));
        let overlay = colors.overlay(&counts);
        let regions = self.labels.clone();
        let shared = Arc::new(Shared {
            colors,
            overlay,
            regions,
            window,
            cells,
            usual_cell,
            bar_name,
        });

        let facts = wording::facts(words, panels, scale.map(|scale| scale.norm));
        let plot = |(bins, kinds): (&Bins, _)| {
            HeatmapPlot::new(
                shared.clone(),
                bins.binned.clone(),
                bins.cell_layout.clone(),
                kinds,
            )
        };
        let panels = panels
            .iter()
            .zip(kinds)
            .map(plot)
            .zip(headings)
            .map(|(plot, heading)| Panel::new(plot, heading))
            .collect();
        let mut page = Page {
            has_caption: true,
            usual_unit,
            notes,
            fact_names,
            ..Page::new(&settings, panels, facts, words.cell_axes())
        };
        // A leader line would look like one more border.
        page.lists_marks = !self.labels.is_empty() || all[0].timeline.is_some() || self.transpose;
        page.facts.insert(0, words.heatmap());
        page.facts.extend(
            scale.map(|scale| words.colour_range(&spelled(scale.low, 6), &spelled(scale.high, 6))),
        );
        Ok((page, scale.map(|scale| scale.low..=scale.high)))
    }

    /// The width of a cell where no size is given, and the pixels to a layout unit.
    fn usual_cell(&self, window: CellBox, panels: &[Bins]) -> (f64, f64) {
        let side = DEFAULT_SIDES[usize::from(panels.len() > 1)]
            * if self.labels.len() > MANY_LABELS {
                2.0
            } else {
                1.0
            };
        if panels[0].cell_layout.wrap.is_some() {
            let side = if panels[0].cell_layout.is_transposed {
                1.25 * side
            } else {
                side
            };
            let cell = side / window.width() as f64;
            return (
                if cell < 1.0 {
                    cell.recip().round().recip()
                } else {
                    cell.round()
                },
                1.0,
            );
        }
        // A grid of a few cells is smaller, and one of more cells than pixels larger, with type to match.
        let cells = window.width().max(window.height()) as f64;
        let cell = (side / cells)
            .round()
            .clamp(1.0, (440.0 / cells).max(120.0));
        (cell, (cell * cells / (1.28 * side)).max(1.0))
    }

    fn peaks(
        &self,
        settings: &Settings,
        panels: &[Bins],
        headings: &[String],
        colors: &ValueColors,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Mark>> {
        let is_unasked = self.top.or(self.bottom).is_none()
            && !settings.style.plain
            && settings.has_room_for_text();
        let mut marks = Vec::new();
        for (panel, (bins, heading)) in panels.iter().zip(headings).enumerate() {
            let binned = &bins.binned;
            let top = self.top.or(is_unasked.then(|| standing_out(&bins.binned)));
            for (extreme, count) in [
                (Extreme::Highest, top.unwrap_or(0)),
                (Extreme::Lowest, self.bottom.unwrap_or(0)),
            ] {
                let cells = bins.peaks(
                    extreme,
                    count,
                    self.apart.filter(|_| !is_unasked).unwrap_or_default(),
                )?;
                if cells.len() < count {
                    let found = Message::count(cells.len() as u64, "peak");
                    notes.push(Note::new(message!(
                        "only {found} found where {count} were asked for; a smaller --apart finds closer ones",
                        found,
                        count
                    )));
                }
                marks.extend(cells.into_iter().zip(1..).map(|(cell, rank)| {
                    let indices = binned.indices_of(cell..=cell);
                    let title = settings.style.panel_titles.get(panel).unwrap_or(heading);
                    let facts = [
                        title.clone(),
                        binned.range_label(indices),
                        colors.full_label(binned.value(cell)),
                    ];
                    let facts = facts[usize::from(panels.len() == 1)..].into();
                    let text = settings.words.peak(extreme, rank);
                    Mark {
                        place: binned.in_the_data(indices)[0].to_string(),
                        text,
                        facts,
                        panel: Some(panel),
                        ..Mark::default()
                    }
                }));
            }
        }
        Ok(marks)
    }
}

/// Holds a text that comes from a file to the limit on titles.
fn check_length(text: &str, way_out: Message) -> Result<()> {
    if text.chars().count() > MAX_TEXT_LEN {
        return Err(Error::input(message!(
            "{text} is past the limit of 2,000 characters; {way_out}",
            way_out,
            text = quoted(text)
        )));
    }
    Ok(())
}

/// How many cells of a map of addresses lead the others by far: the next one, or the crowd behind them. Each is a few
/// pixels, which colour alone would not bring to the eye.
fn standing_out(binned: &Binned) -> usize {
    const MAX_COUNT: usize = 3;
    const CROWD: usize = 20;
    const LEAD: f64 = 2.0;
    const MIN: f64 = 10.0;
    if binned.subject != Subject::Addresses {
        return 0;
    }
    let peaks = binned.peaks(Extreme::Highest, CROWD, 0);
    let values: Vec<f64> = peaks.into_iter().map(|cell| binned.value(cell)).collect();
    let crowd = values.get(CROWD - 1).copied().unwrap_or(f64::INFINITY);
    let leads = |&[own, next]: &[f64; 2]| own >= MIN && own > next && own >= LEAD * next.min(crowd);
    let first = &values[..values.len().min(MAX_COUNT + 1)];
    first
        .array_windows()
        .rposition(leads)
        .map_or(0, |last| last + 1)
}
