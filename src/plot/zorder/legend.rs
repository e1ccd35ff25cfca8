//! What a traversal explains. It lists only what is drawn.

use super::boxes;
use super::numbers::BITS;
use super::paint::marked_fill;
use super::shading::{self, SKIPPED, Shading};
use super::traversal::{Marked, TraversalAppearance, TraversalPlot};
use crate::plot::scale::Scale;
use crate::plot::{ColorBar, Entry, Legend, Norm, Swatch};
use crate::style::{Part, Settings, look};

impl TraversalPlot {
    pub(super) fn legend(
        &self,
        settings: &Settings,
        TraversalAppearance { parts, shading, .. }: &TraversalAppearance,
    ) -> Legend {
        let mut legend = Legend::default();
        let style = &settings.style;
        let words = settings.words.ungrouped();
        if !settings.shows(Part::Legend, settings.has_room_for_text()) {
            return legend;
        }
        let mut add = |swatch, text| legend.entries.push(Entry::new(swatch, text));

        if let Marked::Query { ref query, runs } = self.marked {
            // Panels differ in their counts, which stand under each.
            let counts = [
                words.cells(query.area()),
                words.runs(runs),
                words.wasted(query.wasted()),
            ];
            let [the_box, runs, wasted] = if self.is_panel || self.chunks.is_some() {
                words.query_key()
            } else {
                counts
            };
            let [the_query, read, skipped] = words.chunk_key();
            if query.meets(self.window) {
                let swatch = Swatch::Boxed {
                    fill: marked_fill(style, shading),
                    border: self.border(style, *parts),
                };
                add(
                    swatch,
                    if self.chunks.is_some() {
                        the_query
                    } else {
                        the_box
                    },
                );
            }
            if query.meets(self.window) && parts.has(Part::Runs) {
                add(Swatch::Line(look::accent(style)), runs);
            }
            if let Shading::Chunks { has_colors, .. } = *shading {
                let shades = shading.shades(style);
                let mut tints = [0, 1, 2].map(|number| shades[1 + number % (shades.len() - 1)]);
                let has_own_tints = parts.has(Part::Boxes) && !has_colors;
                if has_own_tints {
                    tints = [0, 1, 2].map(|color| boxes::tint(style, color));
                }
                add(
                    if has_colors || has_own_tints {
                        Swatch::Areas(tints)
                    } else {
                        Swatch::Area(tints[0])
                    },
                    read,
                );
                if self.skips_a_chunk() {
                    add(Swatch::Area(SKIPPED), skipped);
                }
            } else if matches!(shading, Shading::Scan(_))
                && query.wasted() > 0
                && self.grid.span(query.scan()).meets(self.window)
            {
                add(Swatch::Area(shading::wasted()), wasted);
            }
        }

        let has_coloured_numbers =
            parts.has(Part::Numbers) && matches!(shading, Shading::None | Shading::Scan(_));
        if self.shows_bits() && has_coloured_numbers {
            BITS.into_iter()
                .rev()
                .zip(words.bits())
                .for_each(|(shade, text)| add(Swatch::Area(shade), text));
        }
        if let (Shading::VisitOrder(shades, range), false) = (shading, self.is_step) {
            let scale = Scale::new(
                Norm::Linear,
                *range.start() as f64,
                *range.end() as f64,
                true,
            );
            let name = words.visit_order();
            let shades = shades.clone();
            legend.bar = Some(ColorBar {
                name,
                scale,
                shades,
                exceeded: [false; 2],
                groups_digits: false,
                landmark: None,
            });
        }
        legend
    }

    /// Judged by the first and the last chunks in view, since there may be billions.
    fn skips_a_chunk(&self) -> bool {
        const MAX_TRIED: usize = 256;
        let Some((size, query)) = self.chunks.zip(self.query()) else {
            return false;
        };
        let chunks = *self.indices().start() / size..=*self.indices().end() / size;
        let mut ends = chunks
            .clone()
            .take(MAX_TRIED)
            .chain(chunks.rev().take(MAX_TRIED));
        ends.any(|chunk| !query.reads_chunk(size.get(), chunk))
    }
}
