//! Fonts as glyph outlines, so that every backend and every viewer shows the same letters.

use crate::error::{Error, Result};
use kurbo::BezPath;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider, instance, raw::TableProvider};
use std::{fmt, sync::Arc};

/// A variable font may default to its thinnest weight.
const REGULAR: [(&str, f32); 1] = [("wght", 400.0)];

/// A TrueType or OpenType font to try before the bundled one. Cheap to clone.
#[derive(Clone)]
pub struct Font {
    bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    pub(super) shaper: harfrust::Font,
    pub(super) units_per_em: f64,
}

impl Font {
    /// Reads a `.ttf` or `.otf` file, or the first font of a collection. A variable font is used at regular weight.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::new(Arc::new(bytes))
            .ok_or_else(|| Error::input("this is not a font with outlines; use a .ttf, .otf or .ttc file"))
    }

    pub(super) fn bundled() -> Self {
        static PRETENDARD: &[u8] = include_bytes!("../../assets/Pretendard-Regular.otf");
        Self::new(Arc::new(PRETENDARD)).expect("the bundled font is valid")
    }

    fn new(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Option<Self> {
        let tables = FontRef::from_index((*bytes).as_ref(), 0).ok()?;
        tables.outline_glyphs().format()?;
        let units_per_em =
            tables.head().ok().map(|head| f64::from(head.units_per_em())).filter(|&units| units > 0.0)?;
        let shaper = harfrust::Font::new(bytes.clone(), 0)?.instance_builder().variations(REGULAR).build();
        Some(Self { shaper, bytes, units_per_em })
    }

    fn tables(&self) -> FontRef<'_> {
        FontRef::from_index((*self.bytes).as_ref(), 0).expect("checked on creation")
    }

    pub(super) fn glyph_of(&self, character: char) -> Option<u32> {
        self.tables().charmap().map(character).map(GlyphId::to_u32)
    }

    pub(super) fn outline(&self, glyph: u32) -> BezPath {
        let (tables, mut pen) = (self.tables(), Tracing(BezPath::new()));
        let weight = tables.axes().location(REGULAR);
        let settings = DrawSettings::unhinted(instance::Size::new(Glyph::EM as f32), &weight);
        let drawn = tables.outline_glyphs().get(GlyphId::new(glyph)).map(|outline| outline.draw(settings, &mut pen));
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
