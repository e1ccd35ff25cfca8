//! SVG files: vector geometry that needs no font, and shares no name with another figure on the same page.

mod document;
mod embedded;
mod field;
mod paint;
mod path;

use super::signature;
use crate::drawing::{
    Drawing, Glyph, Heading, Inks, Instances, Item, Label, Layer, Metadata, Pen, Shape, Symbol,
    Theme,
};
pub use document::Document;
use kurbo::{BezPath, PathEl, Rect};
use paint::Paints;
use path::number;
use rustc_hash::FxHashMap;
use svg::Node;
use svg::node::{Text, element::Element};

/// Stands for the prefix of ids and classes until the content, which it is made from, is known. Text never holds it.
const PREFIX: &str = "\u{1}";
/// Viewers refuse documents with several times this many elements.
const MAX_INSTANCES: usize = 200_000;

pub fn document(drawing: &Drawing, theme: Theme, metadata: &Metadata) -> Document {
    let canvas = drawing.size.to_rect();
    let mut writer = Writer {
        drawing,
        paints: Paints::new(&drawing.inks, theme),
        definitions: Vec::new(),
        glyphs: FxHashMap::default(),
    };
    let mut body = Vec::new();
    let is_on_paper = drawing.is_on_paper && theme == Theme::Light;
    if drawing.background != Inks::NONE && !is_on_paper {
        body.push(
            writer
                .paints
                .filled(rectangle(canvas), drawing.background)
                .set("shape-rendering", "crispEdges"),
        );
    }
    for layers in drawing.layers.chunk_by(|a, b| a.clip == b.clip) {
        let elements: Vec<Tag> = layers
            .iter()
            .flat_map(|layer| writer.layer(layer))
            .collect();
        match layers[0].clip {
            None => body.extend(elements),
            Some(clip) => {
                let id = writer.define(Tag::new("clipPath").with([rectangle(clip)]));
                body.push(
                    Tag::new("g")
                        .set("clip-path", format!("url({id})"))
                        .with(elements),
                );
            }
        }
    }

    let [width, height] = match metadata.millimetres {
        Some(paper) => [paper.width, paper.height].map(|side| number(side) + "mm"),
        None => [canvas.width(), canvas.height()].map(number),
    };
    let definitions =
        (!writer.definitions.is_empty()).then(|| Tag::new("defs").with(writer.definitions));
    let root = if is_on_paper {
        Tag::new("svg").set("style", "background-color:#fff")
    } else {
        Tag::new("svg")
    };
    let root = root
        .set("xmlns", "http://www.w3.org/2000/svg")
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set(
            "viewBox",
            format!("0 0 {} {}", number(canvas.width()), number(canvas.height())),
        )
        .set("width", width)
        .set("height", height)
        .set("role", "img")
        .set("xml:lang", &metadata.language)
        .with([
            Tag::new("title").text(&metadata.title),
            Tag::new("desc").text(&metadata.description),
        ])
        .with([Tag::new("metadata").text(signature::SOFTWARE)])
        .with(writer.paints.style_sheet())
        .with(definitions)
        .with(body);

    Document::new(root.0)
}

/// An element under construction.
struct Tag(Element);

impl Tag {
    fn new(name: &str) -> Self {
        Self(Element::new(name))
    }

    fn set(mut self, name: &str, value: impl ToString) -> Self {
        self.0.assign(name, value.to_string());
        self
    }

    fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        children
            .into_iter()
            .for_each(|child| self.0.append(child.0));
        self
    }

    fn text(mut self, text: &str) -> Self {
        self.0.append(Text::new(text));
        self
    }

    /// Inkscape 1.2 and Batik know only the older attribute, which every other viewer knows too.
    fn linked(self, target: impl ToString) -> Self {
        self.set("xlink:href", target)
    }

    fn placed(self, rect: Rect) -> Self {
        let [x, y, width, height] = [rect.x0, rect.y0, rect.width(), rect.height()].map(number);
        self.set("x", x)
            .set("y", y)
            .set("width", width)
            .set("height", height)
    }
}

fn rectangle(rect: Rect) -> Tag {
    Tag::new("rect").placed(rect)
}

/// One element for the path: a group, if the data has to be split.
fn path_element(path: &BezPath, pen: Pen) -> Tag {
    let mut parts: Vec<Tag> = path::data(path, pen)
        .into_iter()
        .map(|data| Tag::new("path").set("d", data))
        .collect();
    if parts.len() == 1 {
        parts.remove(0)
    } else {
        Tag::new("g").with(parts)
    }
}

struct Writer<'a> {
    drawing: &'a Drawing,
    paints: Paints<'a>,
    definitions: Vec<Tag>,
    glyphs: FxHashMap<(usize, u32), String>,
}

impl Writer<'_> {
    /// Returns the reference to the definition.
    fn define(&mut self, tag: Tag) -> String {
        let id = format!("{PREFIX}-{}", self.definitions.len());
        self.definitions.push(tag.set("id", &id));
        format!("#{id}")
    }

    fn layer(&mut self, layer: &Layer) -> Vec<Tag> {
        let window = layer.clip.unwrap_or(self.drawing.size.to_rect());
        self.item(&layer.item, window)
            .unwrap_or_else(|| self.embedded(layer, window))
    }

    /// `None` if the item is too fine for vectors.
    fn item(&mut self, item: &Item, window: Rect) -> Option<Vec<Tag>> {
        Some(match item {
            Item::Shape(shape) if shape.path.is_empty() => Vec::new(),
            Item::Shape(shape) => {
                let tag = paint::with_pen(path_element(&shape.path, shape.pen), shape.pen, 1.0);
                vec![self.paints.inked(tag, shape.pen, shape.ink)]
            }
            Item::OpacityGroup(shapes) => self.opacity_group(shapes),
            Item::LevelOfDetail { .. } => self
                .item(item.at_scale(f64::INFINITY), window)
                .or_else(|| self.item(item.at_scale(embedded::scale(window)), window))?,
            Item::Text(label) => vec![self.label(label)],
            Item::Instances(instances) => self.instances(instances.as_ref(), window)?,
            Item::Field(field) => vec![self.traced(field.as_ref(), window)?],
            Item::PerBackend { vector, .. } => {
                let mut parts = Vec::new();
                vector(&mut |item| parts.push(self.item(&item, window)));
                parts
                    .into_iter()
                    .collect::<Option<Vec<_>>>()?
                    .into_iter()
                    .flatten()
                    .collect()
            }
        })
    }

    fn opacity_group(&mut self, shapes: &[Shape]) -> Vec<Tag> {
        // Strokes that carry on from each other are joined, so that a plotter keeps its pen down.
        let alike = shapes.chunk_by(|a, b| a.pen.is_stroke() && (a.pen, a.ink) == (b.pen, b.ink));
        let element = |alike: &[Shape]| {
            let Shape { pen, ink, .. } = &alike[0];
            let mut path = BezPath::new();
            for elements in alike.iter().map(|shape| shape.path.elements()) {
                let goes_on = matches!(elements, [PathEl::MoveTo(to), ..] if path.current_position().is_some_and(|at| at.distance(*to) < 1e-6));
                path.extend(elements[usize::from(goes_on)..].iter().copied());
            }
            (!path.is_empty()).then(|| {
                (
                    paint::with_pen(path_element(&path, *pen), *pen, 1.0),
                    *pen,
                    *ink,
                )
            })
        };
        self.paints
            .opacity_group(alike.filter_map(element).collect())
    }

    fn label(&mut self, label: &Label) -> Tag {
        let scale = label.size / Glyph::EM;
        let turn = if label.is_turned { " rotate(-90)" } else { "" };
        let placement = format!(
            "translate({} {}) scale({}){turn}",
            number(label.origin.x),
            number(label.origin.y),
            scale as f32
        );
        let mut group =
            paint::with_pen(Tag::new("g").set("transform", placement), label.pen, scale);
        if label.pen == Pen::Fill {
            group = group.set("aria-label", &label.line.text);
        }
        for (glyph, offset) in label.line.glyphs.iter() {
            if !self.glyphs.contains_key(&glyph.id) {
                let reference = self.define(path_element(&glyph.outline, Pen::Fill));
                self.glyphs.insert(glyph.id, reference);
            }
            let moves = [("x", offset.x), ("y", offset.y)]
                .into_iter()
                .filter(|&(_, by)| by != 0.0);
            group = group.with([moves.fold(
                Tag::new("use").linked(&self.glyphs[&glyph.id]),
                |tag, (axis, by)| tag.set(axis, by),
            )]);
        }
        self.paints.inked(group, label.pen, label.ink)
    }

    fn instances(&mut self, instances: &dyn Instances, window: Rect) -> Option<Vec<Tag>> {
        let mut placed = Vec::new();
        instances.each(window, &mut |instance| {
            placed.extend((placed.len() <= MAX_INSTANCES).then_some(instance))
        });
        if placed.len() > MAX_INSTANCES {
            return None;
        }
        let mut references = vec![None; instances.symbols().len()];
        let mut turned = FxHashMap::default();
        let mut tags = Vec::new();
        for instance in placed {
            let symbol = &instances.symbols()[instance.symbol];
            let upright = references[instance.symbol].get_or_insert_with(|| self.symbol(symbol));
            // With a definition for each heading, an instance is just a position and a colour.
            let reference = turned
                .entry((instance.symbol, instance.turn.number))
                .or_insert_with(|| self.turned(upright, instance.turn));
            let tag = Tag::new("use")
                .linked(reference)
                .set("x", number(instance.at.x))
                .set("y", number(instance.at.y));
            tags.push((tag, symbol.pen, instance.ink));
        }
        Some(self.paints.opacity_group(tags))
    }

    /// Defines a symbol, and returns the reference to it.
    fn symbol(&mut self, Symbol { path, scale, pen }: &Symbol) -> String {
        let shape = paint::with_pen(path_element(path, *pen), *pen, *scale);
        self.define(shape.set("transform", format!("scale({})", *scale as f32)))
    }

    /// The reference to a definition as it lies in a heading.
    fn turned(&mut self, upright: &str, heading: Heading) -> String {
        let degrees = number(heading.step.atan2().to_degrees());
        if degrees == "0" {
            return upright.into();
        }
        let tag = Tag::new("use").linked(upright);
        self.define(tag.set("transform", format!("rotate({degrees})")))
    }
}
