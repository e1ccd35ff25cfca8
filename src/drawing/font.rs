//! Fonts as glyph outlines, so that every backend and every viewer shows the same letters.

use crate::diagnostic::message;
use crate::error::{Error, Result};
use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathElement};
use kurbo::{BezPath, PathEl};
use std::{fmt, sync::Arc};

/// A variable font may default to its thinnest weight.
const REGULAR: [(&str, f32); 1] = [("wght", 400.0)];

/// A TrueType or OpenType font to try before the bundled one. Cheap to clone.
#[derive(Clone)]
pub struct Font(pub(super) harfrust::Font);

impl Font {
    /// Reads a `.ttf` or `.otf` file, or the first font of a collection. A variable font is used at regular weight.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        Self::new(Arc::new(bytes)).ok_or_else(|| {
            Error::input(message!(
                "this is not a font with outlines; use a .ttf, .otf or .ttc file"
            ))
        })
    }

    pub(super) fn bundled() -> Self {
        static PRETENDARD: &[u8] = include_bytes!("../../assets/Pretendard-Regular.otf");
        Self::new(Arc::new(PRETENDARD)).expect("the bundled font is valid")
    }

    fn new(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Option<Self> {
        let font = harfrust::Font::new(bytes, 0)?
            .instance_builder()
            .variations(REGULAR)
            .build();
        font.outline_glyphs().source()?;
        (font.units_per_em() > 0).then_some(Self(font))
    }

    pub(super) fn glyph_of(&self, character: char) -> Option<u32> {
        self.0
            .charmap()
            .map_unicode(character)
            .map(harfrust::GlyphId::to_u32)
    }

    /// In whole units, with y down. Empty if the glyph is damaged.
    pub(super) fn outline(&self, glyph: u32) -> BezPath {
        let options = DrawOptions::new().with_ppem(Some(Glyph::EM as f32));
        let mut path = Vec::new();
        let outline = self.0.outline_glyphs().get(harfrust::GlyphId::new(glyph));
        if outline.is_none_or(|outline| {
            outline
                .draw(&options, DrawMemory::Scratch, &mut path)
                .is_err()
        }) {
            return BezPath::new();
        }
        let at = |x: f32, y: f32| kurbo::Point::new(x.into(), (-y).into()).round();
        BezPath::from_iter(path.into_iter().map(|element| match element {
            PathElement::MoveTo { x, y } => PathEl::MoveTo(at(x, y)),
            PathElement::LineTo { x, y } => PathEl::LineTo(at(x, y)),
            PathElement::QuadTo { cx0, cy0, x, y } => PathEl::QuadTo(at(cx0, cy0), at(x, y)),
            PathElement::CurveTo {
                cx0,
                cy0,
                cx1,
                cy1,
                x,
                y,
            } => PathEl::CurveTo(at(cx0, cy0), at(cx1, cy1), at(x, y)),
            PathElement::Close => PathEl::ClosePath,
        }))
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
