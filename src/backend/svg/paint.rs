//! Pens and inks as attributes, and the dark theme as a style sheet over them.

use super::{PREFIX, Tag};
use crate::drawing::{Color, Ink, Inks, Pen, Shade, Theme};
use std::collections::BTreeMap;

/// Sets all of a pen but its colour, for a path whose units are `scale` canvas units.
pub fn with_pen(tag: Tag, pen: Pen, scale: f64) -> Tag {
    let stroked = |tag: Tag| {
        tag.set(
            "stroke-width",
            ((pen.reach() / scale * 1e4).round() / 1e4) as f32,
        )
    };
    match pen {
        Pen::Fill => tag,
        Pen::Tile(_) => stroked(tag).set("fill-rule", "evenodd"),
        Pen::Round(_) => stroked(tag)
            .set("fill", "none")
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round"),
        Pen::Sharp(_) => stroked(tag)
            .set("fill", "none")
            .set("stroke-linecap", "square"),
    }
}

pub struct Paints<'a> {
    inks: &'a Inks,
    pub theme: Theme,
    /// What each class changes in the dark.
    dark: BTreeMap<String, String>,
    has_images: bool,
}

impl<'a> Paints<'a> {
    pub fn new(inks: &'a Inks, theme: Theme) -> Self {
        Self {
            inks,
            theme,
            dark: BTreeMap::new(),
            has_images: false,
        }
    }

    pub fn filled(&mut self, tag: Tag, ink: Ink) -> Tag {
        self.inked(tag, Pen::Fill, ink)
    }

    pub fn inked(&mut self, tag: Tag, pen: Pen, ink: Ink) -> Tag {
        self.shaded(
            tag,
            pen,
            self.inks.shades()[usize::from(ink)],
            &ink.to_string(),
        )
    }

    /// Inks elements as one opacity group. Neighbours of one opacity are opaque in a translucent group, so overlaps do not show.
    pub fn opacity_group(&mut self, elements: Vec<(Tag, Pen, Ink)>) -> Vec<Tag> {
        let mut groups: Vec<([u8; 2], Vec<Tag>)> = Vec::new();
        for (tag, pen, ink) in elements {
            let shade = self.inks.shades()[usize::from(ink)];
            let alphas = [shade.on(self.theme).alpha(), shade.dark.alpha()];
            let tag = self.shaded(tag, pen, shade.map(Color::opaque), &format!("o{ink}"));
            match groups.last_mut() {
                Some((same, tags)) if *same == alphas => tags.push(tag),
                _ => groups.push((alphas, vec![tag])),
            }
        }
        let grouped = |([alpha, dark], tags): ([u8; 2], Vec<Tag>)| {
            if alpha == 255 && dark == 255 {
                return tags;
            }
            let group = Tag::new("g").set("opacity", opacity(alpha)).with(tags);
            vec![self.in_the_dark(group, &format!("a{dark}"), || {
                format!("opacity:{}", opacity(dark))
            })]
        };
        groups.into_iter().flat_map(grouped).collect()
    }

    /// Keeps the pixels of the element's images sharp at any scale.
    pub fn pixelated(&mut self, tag: Tag) -> Tag {
        self.has_images = true;
        tag.set("image-rendering", "optimizeSpeed")
            .set("class", format!("{PREFIX}p"))
    }

    /// `name` tells the shade from the document's others.
    fn shaded(&mut self, mut tag: Tag, pen: Pen, shade: Shade, name: &str) -> Tag {
        let (kind, properties): (_, &[&str]) = match pen {
            Pen::Fill => ('f', &["fill"]),
            Pen::Tile(_) => ('t', &["fill", "stroke"]),
            Pen::Round(_) | Pen::Sharp(_) => ('s', &["stroke"]),
        };
        let color = shade.on(self.theme);
        for property in properties {
            tag = tag.set(property, hex(color));
            if color.alpha() < 255 {
                tag = tag.set(&format!("{property}-opacity"), opacity(color.alpha()));
            }
        }
        if shade.light == shade.dark {
            return tag;
        }
        self.in_the_dark(tag, &format!("{kind}{name}"), || {
            let translucent = shade.light.alpha().min(shade.dark.alpha()) < 255;
            let rule = |property| {
                if translucent {
                    format!(
                        "{property}:{};{property}-opacity:{}",
                        hex(shade.dark),
                        opacity(shade.dark.alpha())
                    )
                } else {
                    format!("{property}:{}", hex(shade.dark))
                }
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
        let rules: String = self
            .dark
            .iter()
            .map(|(class, rules)| format!(".{class}{{{rules}}}"))
            .collect();
        // Browsers need these values, and Batik refuses them unless a condition hides them.
        let sharp = ["crisp-edges", "pixelated"]
            .into_iter()
            .filter(|_| self.has_images);
        let sharp = sharp.map(|value| {
            format!("@supports (image-rendering:{value}){{.{PREFIX}p{{image-rendering:{value}}} }}")
        });
        let dark =
            (!rules.is_empty()).then(|| format!("@media (prefers-color-scheme: dark){{{rules}}}"));
        let page_layout: String = sharp.chain(dark).collect();
        (!page_layout.is_empty()).then(|| Tag::new("style").text(&page_layout))
    }
}

fn hex(Color([red, green, blue, _]): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn opacity(alpha: u8) -> String {
    format!("{:.3}", f64::from(alpha) / 255.0)
}
