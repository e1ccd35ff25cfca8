//! A page that is laid out, and its painting.

use super::labels::{DisplacedLabels, Labeller, Overflow};
use super::panel::PlacedPanel;
use super::{Page, legend, marks};
use crate::diagnostic::message;
use crate::error::Result;
use crate::plot::{Frame, HitTest, Legend, Painted, Painter, Paragraph};
use crate::spelling::{grouped, quoted};
use crate::style::look;
use kurbo::{Point, Size};

#[derive(Debug)]
pub struct PageLayout {
    pub size: Size,
    pub unit: f64,
    pub panels: Vec<PlacedPanel>,
    /// The title, the legend and the caption, in the canvas's coordinates.
    pub texts: Frame,
    pub legend: Legend,
    pub displaced: DisplacedLabels,
    pub margin_texts: Vec<(usize, Paragraph)>,
}

pub struct RenderOutput {
    pub painted: Painted,
    /// The hit test of each panel that was painted.
    pub maps: Vec<Box<dyn HitTest>>,
    pub overflow: Overflow,
}

impl PageLayout {
    /// Paints all the panels, or `only` one, at a fraction of the animation's time.
    pub fn paint(&self, page: &Page, only: Option<usize>, time: f64) -> Result<RenderOutput> {
        let mut painter = Painter::new(&page.settings, self.size, self.unit, time);
        let panels = only.map_or(&self.panels[..], |panel| &self.panels[panel..=panel]);
        panels
            .iter()
            .for_each(|panel| panel.texts.paint(&mut painter, Point::ZERO));
        let maps: Vec<_> = panels
            .iter()
            .map(|panel| panel.measured.content.paint(&mut painter, panel.area))
            .collect::<Result<_>>()?;

        let style = &page.settings.style;
        let marks = &page.settings.style.marks;
        // Among many colours, only that of text stands out. A plotter would trace an edge too.
        painter.mark_shade = style
            .accent
            .map_or(page.mark_shade.unwrap_or(look::TEXT), Into::into);
        painter.mark_edge = (page.mark_shade.is_none() && !painter.is_flat)
            .then(|| look::background(style).faded(0.8));
        self.texts.paint(&mut painter, Point::ZERO);

        let mut is_seen = vec![false; marks.len()];
        let mut overflow = Overflow::default();
        for ((panel, map), number) in panels.iter().zip(&maps).zip(only.unwrap_or(0)..) {
            let anchors = marks::paint(&mut painter, map.as_ref(), number, panel.slot)?;
            anchors
                .iter()
                .for_each(|anchor| is_seen[anchor.mark] = true);
            let Self {
                displaced,
                margin_texts,
                ..
            } = self;
            Labeller {
                displaced,
                margin_texts,
                panel,
                map: map.as_ref(),
                overflow: &mut overflow,
            }
            .label(&mut painter, anchors);
        }
        let unseen = marks
            .iter()
            .zip(is_seen)
            .filter(|(mark, is_seen)| !is_seen && mark.panel.is_none());
        let (arrows, rings): (Vec<_>, Vec<_>) = unseen
            .map(|(mark, _)| mark)
            .partition(|mark| mark.from.is_some());
        for marks in [rings, arrows].iter().filter(|marks| !marks.is_empty()) {
            let place = quoted(&marks[0].place);
            let first = match marks[0].from.as_deref().map(quoted) {
                None => message!("the mark at {place} is out of view", place),
                Some(from) => {
                    message!(
                        "the arrow from {from} to {place} is not drawn: its ends must be two places in view",
                        from,
                        place
                    )
                }
            };
            let more = (marks.len() > 1).then(|| {
                message!(
                    "; the same goes for {count} more",
                    count = grouped(marks.len() - 1)
                )
            });
            painter.warn(first.then(more.unwrap_or_default()));
        }
        self.warn_about_text(page, &mut painter);
        let painted = painter.finish();
        overflow.parts = painted.parts;
        Ok(RenderOutput {
            painted,
            maps,
            overflow,
        })
    }

    fn warn_about_text(&self, page: &Page, painter: &mut Painter) {
        let settings = &page.settings;
        let style = &page.settings.style;
        for title in style.panel_titles.iter().skip(page.panels.len()) {
            painter.warn(message!(
                "there is no panel left for the title {title}",
                title = quoted(title)
            ));
        }
        for label in style
            .legend_labels
            .iter()
            .skip(legend::labels(&self.legend))
        {
            painter.warn(message!(
                "the legend has no entry left for the label {label}",
                label = quoted(label)
            ));
        }
        if painter.promises_legible_text()
            && painter.has_small_text()
            && look::SMALL * self.unit < settings.least_text
        {
            painter.warn_of_small_text(message!("the figure"));
        }
    }
}
