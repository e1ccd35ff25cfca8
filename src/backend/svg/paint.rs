//! Pens and inks as attributes, and the dark theme as a style sheet over them.

use super::{PREFIX, Tag};
use crate::drawing::{Color, Ink, Inks, Pen, Theme};
use std::collections::BTreeMap;

/// Sets all of a pen but its colour, for a path whose units are `scale` canvas units.
pub fn with_pen(tag: Tag, pen: Pen, scale: f64) -> Tag {
    let stroked = |tag: Tag| tag.set("stroke-width", ((pen.reach() / scale * 1e4).round() / 1e4) as f32);
    match pen {
        Pen::Fill => tag,
        Pen::Tile(_) => stroked(tag).set("fill-rule", "evenodd"),
        Pen::Round(_) => {
            stroked(tag).set("fill", "none").set("stroke-linecap", "round").set("stroke-linejoin", "round")
        }
        Pen::Sharp(_) => stroked(tag).set("fill", "none").set("stroke-linecap", "square"),
    }
}

pub struct Paints<'a> {
    inks: &'a Inks,
    pub theme: Theme,
    /// What each class changes in the dark.
    dark: BTreeMap<String, String>,
}

impl<'a> Paints<'a> {
    pub fn new(inks: &'a Inks, theme: Theme) -> Self {
        Self { inks, theme, dark: BTreeMap::new() }
    }

    pub fn filled(&mut self, tag: Tag, ink: Ink) -> Tag {
        self.inked(tag, Pen::Fill, ink)
    }

    pub fn inked(&mut self, mut tag: Tag, pen: Pen, ink: Ink) -> Tag {
        let shade = self.inks.shades()[usize::from(ink)];
        let (kind, properties): (_, &[&str]) = match pen {
            Pen::Fill => ('f', &["fill"]),
            Pen::Tile(_) => ('t', &["fill", "stroke"]),
            Pen::Round(_) | Pen::Sharp(_) => ('s', &["stroke"]),
        };
        let color = shade.on(self.theme);
        for property in properties {
            tag = tag.set(property, hex(color));
            if color.alpha() < 255 {
                tag = tag.set(&format!("{property}-opacity"), opacity(color));
            }
        }
        if shade.light == shade.dark {
            return tag;
        }
        self.in_the_dark(tag, &format!("{kind}{ink}"), || {
            let translucent = shade.light.alpha().min(shade.dark.alpha()) < 255;
            let rule = |property| match translucent {
                true => format!("{property}:{};{property}-opacity:{}", hex(shade.dark), opacity(shade.dark)),
                false => format!("{property}:{}", hex(shade.dark)),
            };
            properties.iter().map(rule).collect::<Vec<_>>().join(";")
        })
    }

    /// Gives the element a class that applies `rules` where the theme follows the reader.
    pub fn in_the_dark(&mut self, tag: Tag, class: &str, rules: impl FnOnce() -> String) -> Tag {
        if self.theme != Theme::Auto {
            return tag;
        }
        let class = format!("{PREFIX}{class}");
        self.dark.entry(class.clone()).or_insert_with(rules);
        tag.set("class", class)
    }

    pub fn style_sheet(&self) -> Option<Tag> {
        let rules: String = self.dark.iter().map(|(class, rules)| format!(".{class}{{{rules}}}")).collect();
        (!rules.is_empty()).then(|| Tag::new("style").text(&format!("@media (prefers-color-scheme: dark){{{rules}}}")))
    }
}

fn hex(Color([red, green, blue, _]): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn opacity(color: Color) -> String {
    format!("{:.3}", f64::from(color.alpha()) / 255.0)
}
