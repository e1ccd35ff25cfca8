//! The table of colours that a drawing's items name, each with a light and a dark form.

use super::Color;
use crate::diagnostic::message;
use crate::options::keywords;
use rustc_hash::FxHashMap;

keywords! {
    /// The page that a figure is coloured for.
    #[derive(Default)]
    pub enum Theme as (message!("a theme")) {
        /// Dark marks on white.
        #[default]
        Light = "light",
        /// Light marks on near black.
        Dark = "dark",
        /// For SVG only: light, with dark in a media query for readers who prefer it.
        Auto = "auto",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shade {
    pub light: Color,
    pub dark: Color,
}

impl Shade {
    pub const fn hex(light: u32, dark: u32) -> Self {
        Self {
            light: Color::hex(light),
            dark: Color::hex(dark),
        }
    }

    pub fn map(self, change: impl Fn(Color) -> Color) -> Self {
        Self {
            light: change(self.light),
            dark: change(self.dark),
        }
    }

    pub fn faded(self, opacity: f64) -> Self {
        self.map(|color| color.faded(opacity))
    }

    pub fn on(self, theme: Theme) -> Color {
        if theme == Theme::Dark {
            self.dark
        } else {
            self.light
        }
    }
}

impl From<Color> for Shade {
    fn from(color: Color) -> Self {
        Self {
            light: color,
            dark: color,
        }
    }
}

/// A position in [`Inks`].
pub type Ink = u16;

pub struct Inks {
    shades: Vec<Shade>,
    known: FxHashMap<Shade, Ink>,
}

impl Inks {
    /// Paints nothing.
    pub const NONE: Ink = 0;

    pub fn new() -> Self {
        let mut inks = Self {
            shades: Vec::new(),
            known: FxHashMap::default(),
        };
        inks.add(Color::TRANSPARENT.into());
        inks
    }

    /// A full table answers with its last ink. Only a list of over 65,000 colours can fill it.
    pub fn add(&mut self, shade: Shade) -> Ink {
        *self.known.entry(shade).or_insert_with(|| {
            self.shades.truncate(Ink::MAX.into());
            self.shades.push(shade);
            (self.shades.len() - 1) as Ink
        })
    }

    pub fn is_opaque(&self, ink: Ink) -> bool {
        let Shade { light, dark } = self.shades[usize::from(ink)];
        light.alpha().min(dark.alpha()) == 255
    }

    pub fn shades(&self) -> &[Shade] {
        &self.shades
    }
}
