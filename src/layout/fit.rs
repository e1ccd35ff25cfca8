//! Fits panels, a title, a legend and a caption to a canvas.
//!
//! The plots are measured once to learn their legend, and again in the room that it leaves.

use super::arrangement::Arrangement;
use super::labels::DisplacedLabels;
use super::page_layout::PageLayout;
use super::panel::Panels;
use super::{Page, legend, list};
use crate::plot::{Align, Frame, Legend, Paragraph};
use crate::style::{Canvas, Part, look};
use kurbo::{Point, Size, Vec2};

/// In layout units: between the panels and the text above or below them, or beside them.
const TEXT_GAP: f64 = 18.0;
const SIDE_GAP: f64 = 26.0;
const CAPTION: f64 = 14.0;
/// A narrow plot leaves the text this much width, so that it need not wrap at every word.
const TEXT_WIDTH: f64 = 440.0;
/// On a narrower canvas nothing goes beside the panels, except perhaps a colour bar.
const SIDE_FROM: f64 = 520.0;
const BAR_BESIDE_FROM: f64 = 340.0;
/// Text that would crowd the plots out gives way, by this factor at a time.
const SQUEEZE: f64 = 0.85;
const MAX_SQUEEZES: i32 = 45;

/// A layout scores the area of its plots, times these: if its text is where that usually goes, and if its last row has one
/// panel alone.
const USUAL_SIDE_WEIGHT: f64 = 1.15;
const STRAGGLER_WEIGHT: f64 = 0.8;
/// The least fraction of each side that must be left for the plots: where the height is free, where smaller text would
/// still be legible, and where it would not.
const MIN_PLOT_OF_FREE: f64 = 0.2;
const MIN_PLOT_OF_LEGIBLE: f64 = 0.45;
const MIN_PLOT_OF_CRAMPED: f64 = 0.3;

/// What stands to the right of the panels.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Nothing,
    Legend,
    AllText,
}

struct Surround {
    above: Frame,
    beside: Frame,
    below: Frame,
}

struct Fitter<'a> {
    page: &'a Page,
    displaced: &'a DisplacedLabels,
    arrangement: Arrangement,
    /// The marks' texts that go in the margin of the plot, and its width.
    margin_texts: Vec<(usize, Paragraph)>,
    margin: f64,
}

/// A layout that is measured, but not yet placed.
struct Trial {
    panels: Panels,
    legend: Legend,
    surround: Surround,
    side: Side,
    /// The room that each panel was given.
    slot: Size,
}

/// Panels that are `apart` all get the same place, to be painted one at a time.
pub fn lay_out(page: &Page, displaced: &DisplacedLabels, apart: bool) -> PageLayout {
    let best_at = |squeezes: i32| {
        let arrangements = Arrangement::candidates(
            page,
            if apart { 1 } else { page.panels.len() },
            SQUEEZE.powi(squeezes),
        );
        let trials = arrangements.into_iter().flat_map(|arrangement| {
            let trials = Fitter::new(page, displaced, arrangement).trials();
            trials
                .into_iter()
                .map(move |(score, trial)| (score, arrangement, trial))
        });
        trials
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .expect("there is always an arrangement")
    };
    let fitting = (0..MAX_SQUEEZES)
        .map(best_at)
        .find(|&(score, ..)| score > 0.0);
    let (_, arrangement, trial) = fitting.unwrap_or_else(|| best_at(MAX_SQUEEZES));
    Fitter::new(page, displaced, arrangement).place(trial)
}

impl<'a> Fitter<'a> {
    fn new(page: &'a Page, displaced: &'a DisplacedLabels, arrangement: Arrangement) -> Self {
        let (margin_texts, margin) =
            displaced.margin(&page.settings, arrangement.unit, arrangement.inner().width);
        Self {
            page,
            displaced,
            arrangement,
            margin_texts,
            margin,
        }
    }

    /// The sensible places for the text, each with its score.
    fn trials(&self) -> Vec<(f64, Trial)> {
        let Arrangement {
            canvas,
            unit,
            panels,
            ..
        } = self.arrangement;
        let inner = self.arrangement.inner();
        let bare = self.measure(Side::Nothing, &Legend::default(), inner.width);
        let body = self.body(&bare.panels);

        let is_wide = inner.width >= SIDE_FROM * unit;
        let tallest = if bare.legend.len() > 5 { 1.3 } else { 0.9 };
        let is_tall = panels == 1 && bare.legend.len() > 2 && body.width < tallest * body.height;
        let usual =
            if is_wide && (bare.legend.bar.is_some() || bare.legend.key.is_some() || is_tall) {
                Side::Legend
            } else {
                Side::Nothing
            };
        let others = [Side::Nothing, Side::Legend, Side::AllText].into_iter();
        // On a small canvas, a colour bar beside a plot may leave it more room than one under it.
        let may_stand_beside =
            panels == 1 && bare.legend.bar.is_some() && inner.width >= BAR_BESIDE_FROM * unit;
        let others = others.filter(|&side| {
            let is_possible = match (canvas, side) {
                (Canvas::Exact { .. }, _) if is_wide => true,
                (Canvas::Exact { .. }, Side::Nothing) => true,
                (Canvas::Exact { .. } | Canvas::Longer(_), Side::Legend) => may_stand_beside,
                _ => false,
            };
            side != usual && is_possible
        });
        let trial = |side| {
            let width = match side {
                Side::AllText => (inner.width - body.width - SIDE_GAP * unit)
                    .max(0.3 * inner.width)
                    .min(TEXT_WIDTH * unit),
                _ if matches!(canvas, Canvas::Width(_) | Canvas::Exact { .. }) => inner.width,
                _ => {
                    let beside = self
                        .surround(side, &bare.legend, inner.width, body.height)
                        .beside
                        .size_and(SIDE_GAP * unit);
                    let width = (body.width + beside.width).max(TEXT_WIDTH * unit);
                    if canvas == Canvas::Natural {
                        width
                    } else {
                        width.min(inner.width)
                    }
                }
            };
            let mut trial = self.measure(side, &bare.legend, width);
            // Smaller plots may have more to explain, such as a colour bar.
            let both = bare.legend.clone().merged(&trial.legend);
            if both.len() > bare.legend.len() {
                trial = self.measure(side, &both, width);
            }
            trial.surround = self.surround(
                side,
                &trial.legend,
                width,
                self.beside_height(&trial.panels),
            );
            (
                self.score(&trial)
                    * if side == usual {
                        USUAL_SIDE_WEIGHT
                    } else {
                        1.0
                    },
                trial,
            )
        };
        [usual].into_iter().chain(others).map(trial).collect()
    }

    /// Settles the panels in the room that a legend leaves, with text that is wrapped at `width`.
    fn measure(&self, side: Side, legend: &Legend, width: f64) -> Trial {
        let arrangement = self.arrangement;
        let unit = self.arrangement.unit;
        let surround = self.surround(side, legend, width, 0.0);
        let [above, below] = [&surround.above, &surround.below]
            .map(|text| text.size_and(TEXT_GAP * unit).height.ceil());
        let beside = surround.beside.size_and(SIDE_GAP * unit).width;
        let grid = Size::new(arrangement.columns as f64, arrangement.rows().len() as f64);
        let gap = arrangement.gap();
        let room = arrangement.inner() - Size::new(beside - gap, above + below - gap);
        let height = if arrangement.has_free_height() {
            f64::INFINITY
        } else {
            room.height / grid.height - gap
        };
        let slot = Size::new(room.width / grid.width - gap, height);
        let panels = Panels::measure(self.page, arrangement, slot, self.margin);
        let mut legend = panels
            .plots()
            .fold(Legend::default(), |all, plot| all.merged(&plot.legend));
        if !self.page.has_legend && self.arrangement.panels == 1 {
            legend = legend::only_asked_for(legend, &self.page.settings);
        }
        Trial {
            panels,
            legend,
            surround,
            side,
            slot,
        }
    }

    /// `height` is that of the plots, to which a colour bar stretches.
    fn surround(&self, side: Side, legend: &Legend, width: f64, height: f64) -> Surround {
        let page = self.page;
        let settings = &*self.page.settings;
        let unit = self.arrangement.unit;
        let align = if side == Side::Nothing {
            Align::Middle
        } else {
            Align::Start
        };
        let text = |text, size: f64, shade| {
            Paragraph::new(settings, text, size * unit, width).frame(align, shade)
        };
        let sizes = [look::TITLE * unit, look::BODY * unit];
        let title = Paragraph::shrunk(settings, settings.title(), sizes, width, |title| {
            title.lines.len() <= 3
        });
        let title = title.frame(align, look::TEXT);
        let lead = text(
            if self.arrangement.panels > 1 {
                &page.lead
            } else {
                ""
            },
            CAPTION,
            look::MUTED,
        );
        let caption = text(page.shown_caption(), CAPTION, look::MUTED).into_part(Part::Caption);
        let listed = list::of_marks(
            &self.displaced.listed(settings),
            &page.fact_names,
            settings,
            unit,
            width,
            side != Side::AllText,
        );

        let column = |frames: &[Frame]| Frame::column(frames, TEXT_GAP * unit, align);
        let nothing = Frame::default();
        let (above, beside, below) = match side {
            Side::Nothing => (
                column(&[title, lead]),
                nothing,
                column(&[
                    listed,
                    legend::below(legend, settings, unit, width),
                    caption,
                ]),
            ),
            Side::Legend => {
                let beside = legend::beside(
                    legend,
                    settings,
                    unit,
                    Size::new(0.3 * self.arrangement.inner().width, height),
                );
                (column(&[title, lead]), beside, column(&[listed, caption]))
            }
            Side::AllText => {
                let legend = legend::beside(legend, settings, unit, Size::new(width, 0.4 * height));
                (lead, column(&[title, listed, legend, caption]), nothing)
            }
        };
        Surround {
            above,
            beside,
            below,
        }
    }

    /// The panels together.
    fn body(&self, panels: &Panels) -> Size {
        let slot = panels.slot();
        let gap = self.arrangement.gap();
        let columns = self.arrangement.columns as f64;
        let rows = self.arrangement.rows().len() as f64;
        Size::new(
            panels.left + columns * (slot.width + gap) - gap,
            rows * (slot.height + gap) - gap,
        )
    }

    fn beside_height(&self, panels: &Panels) -> f64 {
        panels
            .plots()
            .map(|plot| plot.size.height)
            .fold(0.0, f64::max)
    }

    /// Everything but the margin.
    fn content(
        &self,
        Trial {
            panels,
            surround:
                Surround {
                    above,
                    beside,
                    below,
                },
            ..
        }: &Trial,
    ) -> Size {
        let body = self.body(panels);
        let unit = self.arrangement.unit;
        let width = (body.width + beside.size_and(SIDE_GAP * unit).width)
            .max(above.size.width)
            .max(below.size.width);
        let text: f64 = [above, below]
            .iter()
            .map(|text| text.size_and(TEXT_GAP * unit).height.ceil())
            .sum();
        Size::new(width, body.height.max(beside.size.height) + text)
    }

    /// The area of the plots, or 0 if they are crowded out or something does not fit.
    fn score(&self, trial: &Trial) -> f64 {
        let arrangement = self.arrangement;
        let Trial { panels, slot, .. } = trial;
        let inner = arrangement.inner();
        let content = self.content(trial);
        let fits_height = arrangement.has_free_height() || content.height <= inner.height + 1.0;
        let fits = content.width <= inner.width + 1.0 && fits_height && !panels.breaks_a_word;
        // Text is squeezed sooner while it can still be read.
        let is_legible_squeezed =
            SQUEEZE * look::SMALL * arrangement.unit >= self.page.settings.least_text;
        let fraction = if arrangement.has_free_height() {
            MIN_PLOT_OF_FREE
        } else if is_legible_squeezed {
            MIN_PLOT_OF_LEGIBLE
        } else {
            MIN_PLOT_OF_CRAMPED
        };
        let ticks = panels
            .plots()
            .map(|plot| plot.gutter.size())
            .fold(Size::ZERO, Size::max);
        let left = *slot - panels.around() - ticks;
        let has_room = left.width * arrangement.columns as f64 - panels.left
            >= fraction * inner.width
            && left.height * arrangement.rows().len() as f64 >= fraction * inner.height;
        if arrangement.canvas != Canvas::Natural && !(fits && has_room) {
            return 0.0;
        }
        let has_straggler = arrangement.columns > 1 && arrangement.rows().last() == Some(&1);
        panels
            .plots()
            .map(|plot| plot.size.area())
            .sum::<f64>()
            .max(f64::MIN_POSITIVE)
            * if has_straggler { STRAGGLER_WEIGHT } else { 1.0 }
    }

    fn place(self, trial: Trial) -> PageLayout {
        let Arrangement {
            canvas,
            limit,
            unit,
            margin,
            columns,
            ..
        } = self.arrangement;
        let content = self.content(&trial);
        let body = self.body(&trial.panels);
        let snug = (content + Size::new(1.0, 1.0) * (2.0 * margin - 1e-3))
            .ceil()
            .max(Size::new(1.0, 1.0));
        let size = match canvas {
            Canvas::Natural => snug,
            Canvas::Width(_) => Size::new(limit.width, snug.height),
            Canvas::Longer(_) => {
                (snug + Size::new(1.0, 1.0) * (limit.width - snug.max_side()).max(0.0)).min(limit)
            }
            Canvas::Exact { .. } => limit,
        };

        let Trial {
            panels,
            legend,
            surround:
                Surround {
                    above,
                    beside,
                    below,
                },
            side,
            ..
        } = trial;
        let top = (size.height - content.height) / 2.0;
        let middle = Size::new(
            body.width + beside.size_and(SIDE_GAP * unit).width,
            body.height.max(beside.size.height),
        );
        let corner = Point::new(
            (size.width - middle.width) / 2.0,
            top + above.size_and(TEXT_GAP * unit).height.ceil(),
        );
        let pitch = panels.slot().to_vec2() + Vec2::new(1.0, 1.0) * self.arrangement.gap();
        let first_slot = corner + Vec2::new(panels.left, 0.0);
        let slots = self
            .arrangement
            .rows()
            .into_iter()
            .zip(0..)
            .flat_map(|(length, row)| {
                // A short row is centred.
                let indent = (columns - length) as f64 / 2.0;
                (0..length).map(move |column| {
                    (
                        first_slot
                            + Vec2::new(
                                (column as f64 + indent) * pitch.x,
                                f64::from(row) * pitch.y,
                            ),
                        column == 0,
                    )
                })
            });
        let panels = panels.place(
            slots.collect::<Vec<_>>().into_iter().cycle(),
            self.page.settings.style.plain,
        );

        // Text is centred or, where something stands beside the plot, flush with the plot's left edge.
        let first = panels[0].area;
        let left = |text: &Frame| match side {
            Side::Nothing => (size.width - text.size.width) / 2.0,
            _ => first
                .x0
                .min((size.width + content.width) / 2.0 - text.size.width),
        };
        let beside_top = match side {
            Side::AllText => corner.y + (middle.height - beside.size.height) / 2.0,
            _ => first.y0.min(corner.y + middle.height - beside.size.height),
        };
        let mut texts = Frame::default();
        texts.add((left(&above), top), &above);
        texts.add(
            (
                (corner.x + middle.width - beside.size.width).round(),
                beside_top,
            ),
            &beside,
        );
        texts.add(
            (left(&below), top + content.height - below.size.height),
            &below,
        );
        PageLayout {
            size,
            unit,
            panels,
            texts,
            legend,
            displaced: self.displaced.clone(),
            margin_texts: self.margin_texts,
        }
    }
}
