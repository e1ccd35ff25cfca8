//! What a plot of curves explains.

use super::view::View;
use super::{CurveColors, CurvePlot, Scene, highlight, lattice};
use crate::plot::{Constraints, Entry, Legend, Swatch};
use crate::style::{Part, look};

/// More curves than this are cut to the first few.
const MAX_LISTED: usize = 12;
const FIRST_FEW: usize = 8;

impl Scene {
    /// Whether the curves are one curve with its arms or its twin, whose starts and directions need no list.
    pub(super) fn is_one_figure(&self) -> bool {
        let first = self.curves[0];
        let arms = first.arms(4).unwrap_or_default();
        self.curves
            .iter()
            .all(|curve| arms.contains(curve) || *curve == first.twin())
    }

    pub(super) fn curve_entries(&self) -> Vec<Entry> {
        let curves = self.curves.len();
        let words = self.words;
        let halvings = if let CurveColors::Pieces(_, halvings) = self.colors {
            halvings
        } else {
            0
        };
        let count = curves << halvings;
        let listed = match count {
            1 if matches!(self.colors, CurveColors::Along(_)) && self.squares.is_some() => 0,
            ..=MAX_LISTED => count,
            _ => FIRST_FEW,
        };
        let entry = |number: usize| {
            let curve = number >> halvings;
            let fraction = ((number as f64 + 0.5) / f64::from(1 << halvings)).fract();
            let name = [
                (curves > 1 || halvings == 0).then(|| words.curve_entry(self.curves[curve])),
                (halvings > 0).then(|| words.piece(number % (1 << halvings) + 1)),
            ];
            let name = name.into_iter().flatten().collect::<Vec<_>>().join("  ");
            Entry::new(Swatch::Line(self.colors.of(curve, curves, fraction)), name)
        };
        let rest =
            (count > MAX_LISTED).then(|| Entry::new(Swatch::None, words.more(count - listed)));
        (0..listed).map(entry).chain(rest).collect()
    }
}

impl CurvePlot {
    pub(super) fn legend(&self, Constraints { settings, .. }: Constraints, view: View) -> Legend {
        let scene = &self.scene;
        let words = self.scene.words;
        let has_text = settings.has_room_for_text();
        if self.is_subdivision() {
            let swatches = [look::RULE, scene.colors.of(0, 1, 0.0)].map(Swatch::Line);
            let entries = swatches.into_iter().zip(words.subdivision());
            let is_shown = scene.generation() > 0 && settings.shows(Part::Legend, has_text);
            return Legend::of(
                entries
                    .map(|(swatch, text)| Entry::new(swatch, text))
                    .filter(|_| is_shown),
            );
        }
        if let CurveColors::Halves([old, copy]) = scene.colors {
            let swatches = [
                Swatch::Line(old),
                Swatch::Line(copy),
                Swatch::Ring(look::TEXT),
            ];
            let entries = swatches
                .into_iter()
                .zip(words.construction(scene.angle()))
                .map(|(swatch, text)| Entry::new(swatch, text));
            let generation = scene.curves[0].generation();
            let has_compass = settings.shows(
                Part::Compass,
                has_text
                    && generation <= 4
                    && scene.folded.is_none()
                    && settings.shows(Part::Digits, true),
            );
            return Legend {
                has_compass,
                ..Legend::of(
                    entries.filter(|_| generation > 0 && settings.shows(Part::Legend, has_text)),
                )
            };
        }

        if scene.earlier.is_some() {
            let keys = highlight::new_and_earlier(settings)
                .into_iter()
                .zip(words.new_and_earlier());
            let entries = keys.map(|(shade, text)| Entry::new(Swatch::Area(shade), text));
            return Legend::of(entries.filter(|_| settings.shows(Part::Legend, has_text)));
        }

        let mut entries = if scene.is_tiled {
            Vec::new()
        } else {
            scene.curve_entries()
        };
        if let Some(squares) = &scene.squares {
            let count = Entry::new(
                Swatch::Area(highlight::shade(settings, view.cell)),
                words.squares(squares.count()),
            );
            entries.push(Entry {
                is_counter: true,
                ..count
            });
        }
        let edge = lattice::board_edges(scene, settings, view)
            .next()
            .and(scene.squares.as_ref().and_then(|squares| squares.board()));
        entries.extend(
            edge.map(|board| Entry::new(Swatch::Rule(look::RULE), words.board(board.max.x))),
        );
        let has_keys = matches!(scene.colors, CurveColors::Each(_) | CurveColors::Pieces(..))
            && !scene.is_one_figure();
        let has_entries = settings.shows(
            Part::Legend,
            has_text && (has_keys || scene.squares.is_some()),
        );
        let has_compass = settings.shows(Part::Compass, settings.asks_for(Part::Digits));
        Legend {
            has_compass,
            ..Legend::of(entries.into_iter().filter(|_| has_entries))
        }
    }
}
