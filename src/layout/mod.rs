//! The one layout: a title, panels of any plots, one legend, a caption and marks.

mod arrangement;
mod colorbar;
mod fit;
mod labels;
mod legend;
mod list;
mod marks;
mod page_layout;
mod panel;

use crate::diagnostic::{Note, message};
use crate::drawing::{Metadata, Shade, Typesetter};
use crate::error::Result;
use crate::picture::{Motion, Picture, Probe};
use crate::plot::{HitTest, Plot};
use crate::spelling::quoted;
use crate::style::{Animation, Part, Settings, Timing};
use labels::DisplacedLabels;
use page_layout::{PageLayout, RenderOutput};
use std::sync::Arc;

/// Regions that are too small for their names become marks, while there are at most this many marks.
const MAX_ADOPTED: usize = 24;

#[derive(Clone)]
pub struct Panel {
    pub plot: Arc<dyn Plot>,
    pub heading: String,
}

impl Panel {
    pub fn new(plot: impl Plot + 'static, heading: impl Into<String>) -> Self {
        Self {
            plot: Arc::new(plot),
            heading: heading.into(),
        }
    }
}

/// All that a figure is made of. The author's words replace the built-in ones when it is laid out.
#[derive(Clone)]
pub struct Page {
    pub settings: Arc<Settings>,
    pub panels: Vec<Panel>,
    /// What the figure shows, for its description. The first is its name.
    pub facts: Vec<String>,
    /// A line above the panels.
    pub lead: String,
    pub caption: String,
    pub axes: [String; 2],
    /// For marks: a colour that the plots do not use, unless they use them all.
    pub mark_shade: Option<Shade>,
    /// Whether the marks' texts go in a list sooner than on leader lines.
    pub lists_marks: bool,
    /// The headings of the marks' facts in that list.
    pub fact_names: Vec<String>,
    /// Whether these show unasked.
    pub has_caption: bool,
    pub has_legend: bool,
    /// Where no size is given: the longer side of a lone panel's canvas, and the pixels to a layout unit.
    pub usual_side: f64,
    pub usual_unit: f64,
    /// The most panels to a row, where the canvas does not decide that.
    pub usual_columns: usize,
    pub notes: Vec<Note>,
}

impl Page {
    pub fn new(
        settings: &Arc<Settings>,
        panels: Vec<Panel>,
        facts: Vec<String>,
        axes: [String; 2],
    ) -> Self {
        Self {
            settings: settings.clone(),
            panels,
            caption: facts.join(crate::plot::DOT),
            facts,
            lead: String::new(),
            axes,
            mark_shade: None,
            lists_marks: false,
            fact_names: Vec::new(),
            has_caption: false,
            has_legend: true,
            usual_side: 800.0,
            usual_unit: 1.0,
            usual_columns: 4,
            notes: Vec::new(),
        }
    }

    pub fn draw(self) -> Result<Picture> {
        let page = Arc::new(self);
        let picture = page.pictures(false)?.remove(0);
        let apart = (page.panels.len() > 1).then(|| Arc::new(move || page.pictures(true)) as _);
        Ok(Picture {
            panels: apart,
            ..picture
        })
    }

    /// One picture or, if they are `apart`, one for each panel.
    fn pictures(self: &Arc<Self>, apart: bool) -> Result<Vec<Picture>> {
        let shown: Vec<_> = if apart {
            (0..self.panels.len()).map(Some).collect()
        } else {
            vec![None]
        };
        // Only painting tells which marks' texts find no room beside them. The next layout makes room for those.
        let mut displaced = DisplacedLabels::new(self);
        loop {
            let page_layout = Arc::new(fit::lay_out(self, &displaced, apart));
            let prints: Vec<RenderOutput> = shown
                .iter()
                .map(|&only| page_layout.paint(self, only, 1.0))
                .collect::<Result<_>>()?;
            let marks = &self.settings.style.marks;
            let unnamed = &prints[0].painted.unnamed;
            if !unnamed.is_empty()
                && marks.len() + unnamed.len() <= MAX_ADOPTED
                && !self.settings.style.plain
            {
                return Arc::new(Self {
                    settings: self.settings.with_marks(unnamed),
                    ..(**self).clone()
                })
                .pictures(apart);
            }
            if !displaced.grow(self, prints.iter().map(|print| &print.overflow)) {
                return Ok(prints
                    .into_iter()
                    .zip(shown)
                    .map(|(print, only)| self.picture(&page_layout, only, print))
                    .collect());
            }
        }
    }

    fn picture(
        self: &Arc<Self>,
        page_layout: &Arc<PageLayout>,
        only: Option<usize>,
        RenderOutput { painted, maps, .. }: RenderOutput,
    ) -> Picture {
        let style = &self.settings.style;
        let motion = self.settings.timing.map(
            |Timing {
                 frames,
                 frames_per_second,
                 hold,
             }| {
                let loops = style.animate == Some(Animation::Loop);
                let page = self.clone();
                let page_layout = page_layout.clone();
                let draw = move |frame| {
                    // A loop's end is its start, which it does not show twice.
                    let time = if loops || frames == 1 {
                        (frame + 1) as f64 / f64::from(frames)
                    } else {
                        frame as f64 / f64::from(frames - 1)
                    };
                    page_layout
                        .paint(&page, only, time)
                        .expect("only the last frame can fail")
                        .painted
                        .drawing
                };
                Motion {
                    frames,
                    frames_per_second,
                    hold,
                    draw: Arc::new(draw),
                }
            },
        );
        let maps: Arc<[Box<dyn HitTest>]> = maps.into();
        let plots = maps.clone();
        let settings = self.settings.clone();
        let unit = page_layout.unit;
        let probe = move |at, by_hand| {
            let aim =
                |map: &dyn HitTest| marks::ringed(&settings, map, at, unit).or_else(|| map.aim(at));
            let probe = |map: &dyn HitTest| {
                map.probe(if by_hand {
                    map.probe(at).and(aim(map))?
                } else {
                    at
                })
            };
            let found = maps
                .iter()
                .zip(1..)
                .find_map(|(map, panel)| Some((panel, probe(&**map)?)));
            found.map(|(panel, place)| Probe {
                panel: (maps.len() > 1).then_some(panel),
                place,
            })
        };
        Picture {
            metadata: self.metadata(page_layout, only),
            drawing: Arc::new(painted.drawing),
            motion,
            theme: self.settings.theme,
            pixel_ratio: self.settings.pixel_ratio,
            notes: self
                .notes
                .iter()
                .cloned()
                .chain(painted.notes)
                .chain(self.missing_glyphs())
                .collect(),
            probe: Arc::new(probe),
            plots: Arc::new(move || plots.iter().filter_map(|map| map.area()).collect()),
            panels: None,
            frame: None,
            is_fast: false,
            progress: None,
        }
    }

    fn metadata(&self, page_layout: &PageLayout, only: Option<usize>) -> Metadata {
        let Settings {
            style, words, dpi, ..
        } = &*self.settings;
        let heading = only.map(|panel| {
            style
                .panel_titles
                .get(panel)
                .unwrap_or(&self.panels[panel].heading)
                .clone()
        });
        let facts: Vec<String> = self
            .facts
            .iter()
            .cloned()
            .chain(heading)
            .chain(style.animate.map(|_| words.animated()))
            .collect();
        Metadata {
            title: Typesetter::printable(if self.settings.title().trim().is_empty() {
                &facts[0]
            } else {
                self.settings.title()
            }),
            description: Typesetter::printable(
                &style.alt.clone().unwrap_or_else(|| facts.join("; ") + "."),
            ),
            language: self.settings.lang.to_string(),
            dots_per_inch: dpi.map(|dpi| dpi * self.settings.pixel_ratio),
            millimetres: self.settings.millimetres(page_layout.size),
        }
    }

    fn missing_glyphs(&self) -> Option<Note> {
        const MAX_NAMED: usize = 8;
        let missing = self
            .settings
            .typesetter
            .missing()
            .into_iter()
            .take(MAX_NAMED);
        let named: Vec<_> = missing
            .map(|lost| format!("{} (U+{:04X})", quoted(&lost.to_string()), lost as u32))
            .collect();
        (!named.is_empty()).then(|| {
            Note::warning(message!(
                "no font has a glyph for {named}; give one that does with --font",
                named = named.join(", ")
            ))
        })
    }

    fn shown_caption(&self) -> &str {
        let settings = &self.settings;
        let shows = settings.shows(
            Part::Caption,
            self.has_caption && settings.has_room_for_text(),
        );
        if shows {
            settings.style.caption.as_ref().unwrap_or(&self.caption)
        } else {
            ""
        }
    }
}
