//! Text as glyph outlines, so that every backend and every viewer shows the same letters.

use crate::error::{Error, Result};
use harfrust::{Buffer, Feature, ShapeOptions, ShaperFont, Tag};
use kurbo::{BezPath, Vec2};
use rustc_hash::FxHashMap;
use skrifa::{
    FontRef, GlyphId, MetadataProvider, instance, outline::DrawSettings, outline::OutlinePen, raw::TableProvider,
};
use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, Mutex};
use unicode_normalization::UnicodeNormalization;

/// A TrueType or OpenType font to try before the bundled one. Cheap to clone.
#[derive(Clone)]
pub struct Font {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    shaper: harfrust::Font,
    units_per_em: f64,
}

impl Font {
    /// Reads a `.ttf` or `.otf` file, or the first font of a collection.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::new(Arc::new(bytes))
            .ok_or_else(|| Error::input("this is not a font with outlines; use a .ttf, .otf or .ttc file"))
    }

    fn bundled() -> Self {
        static PRETENDARD: &[u8] = include_bytes!("../../assets/Pretendard-Regular.otf");
        Self::new(Arc::new(PRETENDARD)).expect("the bundled font is valid")
    }

    fn new(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Option<Self> {
        let tables = FontRef::from_index((*bytes).as_ref(), 0).ok()?;
        tables.outline_glyphs().format()?;
        let units_per_em =
            tables.head().ok().map(|head| f64::from(head.units_per_em())).filter(|&units| units > 0.0)?;
        Some(Self { shaper: harfrust::Font::new(bytes.clone(), 0)?, bytes, units_per_em })
    }

    fn tables(&self) -> FontRef<'_> {
        FontRef::from_index((*self.bytes).as_ref(), 0).expect("checked on creation")
    }

    fn outline(&self, glyph: u32) -> BezPath {
        let mut pen = Tracing(BezPath::new());
        let settings = DrawSettings::unhinted(instance::Size::new(Glyph::EM as f32), instance::LocationRef::default());
        let drawn =
            self.tables().outline_glyphs().get(GlyphId::new(glyph)).map(|outline| outline.draw(settings, &mut pen));
        if matches!(drawn, Some(Ok(_))) { pen.0 } else { BezPath::new() }
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}

pub struct Glyph {
    /// The font's position among those tried, and the glyph's in the font.
    pub id: (usize, u32),
    pub outline: BezPath,
}

impl Glyph {
    /// Outlines and their offsets have this many units to the em, with y down.
    pub const EM: f64 = 1000.0;
}

/// Shaped text.
#[derive(Clone)]
pub struct Line {
    pub text: String,
    pub glyphs: Vec<(Arc<Glyph>, Vec2)>,
    /// In ems.
    pub width: f64,
}

pub struct Typesetter {
    fonts: Vec<Font>,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    glyphs: FxHashMap<(usize, u32), Arc<Glyph>>,
    missing: BTreeSet<char>,
}

impl Typesetter {
    pub fn new(preferred: Option<Font>) -> Self {
        Self { fonts: preferred.into_iter().chain([Font::bundled()]).collect(), seen: Mutex::default() }
    }

    /// Shapes one line, taking each character from the first font that has it.
    pub fn line(&self, text: &str) -> Line {
        let text = Self::printable(text);
        let maps: Vec<_> = self.fonts.iter().map(|font| font.tables().charmap()).collect();
        let font_of = |character| maps.iter().position(|map| map.map(character).is_some()).unwrap_or(maps.len() - 1);
        let characters: Vec<_> = text.chars().map(|character| (font_of(character), character)).collect();

        let mut seen = self.seen.lock().expect("no panic while shaping");
        let (mut glyphs, mut advance) = (Vec::new(), 0.0);
        for run in characters.chunk_by(|a, b| a.0 == b.0) {
            let (number, part) = (run[0].0, run.iter().map(|&(_, character)| character).collect::<String>());
            let (font, mut buffer) = (&self.fonts[number], Buffer::new());
            buffer.push_str(&part);
            if number + 1 == self.fonts.len() {
                // Hangul is composed by now, and its shaper would turn contextual forms back on.
                buffer.set_script(Some(harfrust::Script::LATIN));
            }
            buffer.guess_segment_properties();
            // Contextual forms would turn the x of 0x10 into a multiplication sign.
            let features = [b"calt", b"clig"].map(|name| Feature::new(Tag::new(name), 0, ..));
            if harfrust::shape(&ShaperFont::new(&font.shaper), &mut buffer, ShapeOptions::new().features(&features))
                .is_err()
            {
                seen.missing.extend(part.chars());
                continue;
            }
            let scale = Glyph::EM / font.units_per_em;
            for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
                if info.glyph_id == 0 {
                    seen.missing.extend(part.get(info.cluster as usize..).and_then(|rest| rest.chars().next()));
                }
                let id = (number, info.glyph_id);
                let glyph =
                    seen.glyphs.entry(id).or_insert_with(|| Arc::new(Glyph { id, outline: font.outline(id.1) }));
                let offset =
                    Vec2::new(advance + f64::from(position.x_offset) * scale, -f64::from(position.y_offset) * scale);
                glyphs.extend((!glyph.outline.is_empty()).then(|| (glyph.clone(), offset.round())));
                advance += f64::from(position.x_advance) * scale;
            }
        }
        Line { text, glyphs, width: advance / Glyph::EM }
    }

    /// The characters met so far that no font has.
    pub fn missing(&self) -> Vec<char> {
        self.seen.lock().expect("no panic while shaping").missing.iter().copied().collect()
    }

    /// Composed text on one line, with what XML forbids or a terminal obeys spelled out.
    pub fn printable(text: &str) -> String {
        let mut shown = String::with_capacity(text.len());
        for character in text.nfc() {
            match character {
                '\t' | '\n' | '\r' => shown.push(' '),
                '\0'..' ' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => shown.extend(character.escape_unicode()),
                _ => shown.push(character),
            }
        }
        shown
    }
}

/// Collects an outline in whole units, with y down.
struct Tracing(BezPath);

fn flipped(x: f32, y: f32) -> kurbo::Point {
    kurbo::Point::new(x.into(), (-y).into()).round()
}

impl OutlinePen for Tracing {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(flipped(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(flipped(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to(flipped(cx, cy), flipped(x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.curve_to(flipped(cx0, cy0), flipped(cx1, cy1), flipped(x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
