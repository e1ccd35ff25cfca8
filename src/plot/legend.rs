//! What a plot needs to have explained. The page lays it out.

use super::scale::Scale;
use crate::drawing::Shade;
use crate::geometry::Layout;
use crate::style::look::Shades;

#[derive(Clone, Debug, Default)]
pub struct Legend {
    pub bar: Option<ColorBar>,
    pub entries: Vec<Entry>,
    /// The key to the directions' digits.
    pub has_compass: bool,
    /// The curve to show a small picture of.
    pub key: Option<Layout>,
}

#[derive(Clone, Debug)]
pub struct ColorBar {
    pub name: String,
    pub scale: Scale,
    pub shades: Shades,
    /// Whether values lie past the low and the high end.
    pub exceeded: [bool; 2],
    pub groups_digits: bool,
    /// A value that has a name.
    pub landmark: Option<(f64, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub swatch: Swatch,
    pub text: String,
    /// Whether each frame of an animation has its own text, in [`Painter::counter`](super::Painter::counter).
    pub is_counter: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Swatch {
    Line(Shade),
    /// A thin line.
    Rule(Shade),
    Area(Shade),
    /// A few of many colours.
    Areas([Shade; 3]),
    Boxed {
        fill: Shade,
        border: Shade,
    },
    Ring(Shade),
    /// The badge of a mark whose text is listed.
    Number(Badge),
    /// The text is its own key.
    None,
}

/// The number that joins a mark to its line in the list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Badge {
    pub number: usize,
    /// Whether it stands for the name of a region, which must not look like a finding.
    pub is_region: bool,
}

impl Entry {
    pub fn new(swatch: Swatch, text: String) -> Self {
        Self {
            swatch,
            text,
            is_counter: false,
        }
    }
}

impl Legend {
    pub fn of(entries: impl IntoIterator<Item = Entry>) -> Self {
        Self {
            entries: entries.into_iter().collect(),
            ..Self::default()
        }
    }

    /// All that either has, once.
    pub fn merged(mut self, other: &Self) -> Self {
        let known = self.entries.len();
        for entry in &other.entries {
            if !self.entries[..known]
                .iter()
                .any(|own| own.text == entry.text)
            {
                self.entries.push(entry.clone());
            }
        }
        let bar = self.bar.or_else(|| other.bar.clone());
        Self {
            bar,
            has_compass: self.has_compass || other.has_compass,
            key: self.key.or(other.key),
            ..self
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
            + [self.bar.is_some(), self.has_compass, self.key.is_some()]
                .map(usize::from)
                .iter()
                .sum::<usize>()
    }
}
