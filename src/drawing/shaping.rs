//! Lines of text: split into runs of one direction, script and font, and shaped into glyphs.

use super::{Font, Glyph};
use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShapePlan, ShaperFont, Tag};
use kurbo::Vec2;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

/// Shaped text. Cheap to clone.
#[derive(Clone)]
pub struct Line {
    pub text: Arc<str>,
    /// Each glyph with its position, from left to right.
    pub glyphs: Arc<[(Arc<Glyph>, Vec2)]>,
    /// In ems.
    pub width: f64,
}

impl std::fmt::Debug for Line {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:?}", self.text)
    }
}

pub struct Typesetter {
    /// The bundled one is last.
    fonts: Vec<Font>,
    seen: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    lines: FxHashMap<String, Line>,
    glyphs: FxHashMap<(usize, u32), Arc<Glyph>>,
    /// By font, direction and script. Making one takes longer than shaping a number.
    plans: FxHashMap<(usize, Direction, Option<harfrust::Script>), ShapePlan>,
    missing: BTreeSet<char>,
}

/// Text that is shaped in one go.
struct TextRun {
    text: String,
    font: usize,
    /// `None` for digits and punctuation alone.
    script: Option<Script>,
    direction: Direction,
}

impl Typesetter {
    pub fn new(preferred: Option<Font>) -> Self {
        Self {
            fonts: preferred.into_iter().chain([Font::bundled()]).collect(),
            seen: Mutex::default(),
        }
    }

    /// Shapes one line, taking each character from the first font that can draw it.
    pub fn line(&self, text: &str) -> Line {
        let seen = &mut *self.seen.lock().expect("no panic while shaping");
        if let Some(line) = seen.lines.get(text) {
            return line.clone();
        }
        let shown = Self::printable(text);
        let mut glyphs = Vec::new();
        let mut advance = 0.0;
        for run in self.runs(&shown, seen) {
            advance = self.shape(&run, advance, &mut glyphs, seen);
        }
        let line = Line {
            text: shown.into(),
            glyphs: glyphs.into(),
            width: advance / Glyph::EM,
        };
        seen.lines.insert(text.into(), line.clone());
        line
    }

    /// Splits a text into the runs that are shaped apart, from left to right.
    fn runs(&self, text: &str, seen: &mut Cache) -> Vec<TextRun> {
        if text.is_empty() {
            return Vec::new();
        }
        let (levels, stretches) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        let split = |stretch: std::ops::Range<usize>| {
            let direction = if levels[stretch.start].is_rtl() {
                Direction::RightToLeft
            } else {
                Direction::LeftToRight
            };
            let mut runs: Vec<TextRun> = Vec::new();
            for character in text[stretch].chars() {
                let font = self.font_for(character, runs.last().map(|run| run.font), seen);
                let script = Some(character.script())
                    .filter(|own| !matches!(own, Script::Common | Script::Inherited));
                let goes_on = |run: &&mut TextRun| {
                    run.font == font && run.script.zip(script).is_none_or(|(a, b)| a == b)
                };
                match runs.last_mut().filter(goes_on) {
                    Some(run) => {
                        run.text.push(character);
                        run.script = run.script.or(script);
                    }
                    None => runs.push(TextRun {
                        text: character.into(),
                        font,
                        script,
                        direction,
                    }),
                }
            }
            if direction == Direction::RightToLeft {
                runs.reverse();
            }
            runs
        };
        stretches.into_iter().flat_map(split).collect()
    }

    /// Spaces, joiners and accents stay with the character before them.
    fn font_for(&self, character: char, before: Option<usize>, seen: &mut Cache) -> usize {
        let follows = character.is_whitespace() || character.script() == Script::Inherited;
        let before =
            before.filter(|&font| follows && self.fonts[font].glyph_of(character).is_some());
        // A colour font has empty outlines, even for digits.
        let can_draw = |&font: &usize| {
            self.fonts[font]
                .glyph_of(character)
                .is_some_and(|id| !self.glyph((font, id), seen).outline.is_empty())
        };
        let bundled = self.fonts.len() - 1;
        before
            .or_else(|| (0..bundled).find(can_draw))
            .unwrap_or(bundled)
    }

    fn glyph(&self, id: (usize, u32), seen: &mut Cache) -> Arc<Glyph> {
        seen.glyphs
            .entry(id)
            .or_insert_with(|| {
                Arc::new(Glyph {
                    id,
                    outline: self.fonts[id.0].outline(id.1),
                })
            })
            .clone()
    }

    /// Appends the glyphs of a run that starts at `advance`, and returns where it ends.
    fn shape(
        &self,
        run: &TextRun,
        mut advance: f64,
        glyphs: &mut Vec<(Arc<Glyph>, Vec2)>,
        seen: &mut Cache,
    ) -> f64 {
        let font = &self.fonts[run.font];
        let mut buffer = Buffer::new();
        buffer.push_str(&run.text);
        buffer.set_direction(run.direction);
        if run.script == Some(Script::Hangul) {
            // Hangul is composed by now, and its shaper would turn contextual forms back on.
            buffer.set_script(Some(harfrust::Script::LATIN));
        }
        buffer.guess_segment_properties();
        // Contextual forms would turn the x of 0x10 into a multiplication sign.
        let features = [b"calt", b"clig"].map(|name| Feature::new(Tag::new(name), 0, ..));
        let plan = seen
            .plans
            .entry((run.font, run.direction, buffer.script()))
            .or_insert_with(|| {
                ShapePlan::new(&font.0, run.direction, buffer.script(), None, &features)
            });
        let options = ShapeOptions::new().features(&features).plan(Some(plan));
        if harfrust::shape(&ShaperFont::new(&font.0), &mut buffer, options).is_err() {
            seen.missing.extend(run.text.chars());
            return advance;
        }
        let scale = Glyph::EM / f64::from(font.0.units_per_em());
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            if info.glyph_id == 0 {
                seen.missing.extend(
                    run.text
                        .get(info.cluster as usize..)
                        .and_then(|rest| rest.chars().next()),
                );
            }
            let glyph = self.glyph((run.font, info.glyph_id), seen);
            let offset = Vec2::new(
                advance + f64::from(position.x_offset) * scale,
                -f64::from(position.y_offset) * scale,
            );
            if !glyph.outline.is_empty() {
                glyphs.push((glyph, offset.round()));
            }
            advance += f64::from(position.x_advance) * scale;
        }
        advance
    }

    /// The characters met so far that no font has.
    pub fn missing(&self) -> Vec<char> {
        self.seen
            .lock()
            .expect("no panic while shaping")
            .missing
            .iter()
            .copied()
            .collect()
    }

    /// Composed text on one line, with what XML forbids or a terminal obeys spelled out.
    pub fn printable(text: &str) -> String {
        let mut shown = String::with_capacity(text.len());
        for character in text.nfc() {
            match character {
                '\t' | '\n' | '\r' => shown.push(' '),
                '\0'..' ' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => {
                    shown.extend(character.escape_unicode())
                }
                _ => shown.push(character),
            }
        }
        shown
    }
}
