//! Collects a figure's marks into a drawing, keeps its labels apart, and records what was shown.

use super::{Align, MAX_PART_ITEMS, Parts};
use crate::diagnostic::{Message, Note, message};
use crate::drawing::{Drawing, Ink, Inks, Item, Label, Layer, Pen, Shade, Shape};
use crate::spelling::grouped;
use crate::style::{Mark, Part, Settings, look};
use kurbo::{BezPath, ParamCurve, Point, Rect, Shape as _, Size, Vec2};
use rustc_hash::FxHashMap;

/// The canvas is cut into this many buckets a side, to find what lies near a label.
const BUCKETS: f64 = 128.0;

pub struct Painter<'a> {
    pub settings: &'a Settings,
    pub canvas: Size,
    pub unit: f64,
    /// The fraction of an animation that has passed, which is 1 in a still.
    pub time: f64,
    /// The colour of the author's marks, and of the edge that sets them off from a colourful plot.
    pub mark_shade: Shade,
    pub mark_edge: Option<Shade>,
    /// What the legend's counter says in this frame.
    pub counter: Option<String>,
    /// Applies to the marks that follow.
    pub clip: Option<Rect>,
    /// Whether every mark becomes a path of its own, for tools that cannot follow references.
    pub is_flat: bool,
    /// Named places whose names found no room inside them. The page may make marks of them.
    pub unnamed: Vec<Mark>,
    inks: Inks,
    layers: Vec<Layer>,
    /// Labels go over everything else.
    labels: Vec<Label>,
    taken: FxHashMap<(i32, i32), Vec<(Rect, Claim)>>,
    has_marked_data: bool,
    /// The parts that were drawn, or whose absence has been explained.
    accounted: Parts,
    notes: Vec<Note>,
}

/// Why some room is taken. Each keeps out all that the one before does.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Claim {
    /// Labels keep off it.
    Mark,
    /// So do badges, leaders and arrows.
    Text,
    /// So do rings, outlines and borders.
    MarkedData,
}

pub struct Painted {
    pub drawing: Drawing,
    pub notes: Vec<Note>,
    pub parts: Parts,
    pub unnamed: Vec<Mark>,
}

impl<'a> Painter<'a> {
    pub fn new(settings: &'a Settings, canvas: Size, unit: f64, time: f64) -> Self {
        Self {
            settings,
            canvas,
            unit,
            time,
            mark_shade: look::TEXT,
            mark_edge: None,
            counter: None,
            clip: None,
            is_flat: false,
            unnamed: Vec::new(),
            inks: Inks::new(),
            layers: Vec::new(),
            labels: Vec::new(),
            taken: FxHashMap::default(),
            has_marked_data: false,
            accounted: Parts::default(),
            notes: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Painted {
        let style = &self.settings.style;
        let size = self.canvas;
        let accounted = self.accounted;
        for part in style.shown.iter().filter(|&&part| !accounted.has(part)) {
            self.warn(message!(
                "the part {part} is not drawn: this figure has none in view, or no room for it",
                part
            ));
        }
        let background = self.ink(look::background(style));
        self.layers
            .extend(self.labels.into_iter().map(|label| Layer {
                clip: None,
                item: Item::Text(label),
            }));
        if self.is_flat {
            let flattened = |Layer { clip, item }| Layer {
                clip,
                item: item.flattened(clip.unwrap_or(size.to_rect())),
            };
            self.layers = self.layers.into_iter().map(flattened).collect();
        }
        let is_on_paper = self.settings.is_on_paper && style.plain && style.background.is_none();
        let matte = look::BACKGROUND;
        let drawing = Drawing {
            size,
            background,
            is_on_paper,
            matte,
            inks: self.inks,
            layers: self.layers,
        };
        Painted {
            drawing,
            notes: self.notes,
            parts: self.accounted,
            unnamed: self.unnamed,
        }
    }

    /// Paints a part if it is among `parts`, and warns if it is too small or has too many marks.
    pub fn part(&mut self, parts: Parts, part: Part, paint: impl FnOnce(&mut Self)) {
        let layers = self.layers.len();
        let labels = self.labels.len();
        if parts.has_too_many(part) {
            let mut limit = Message::verbatim(grouped(MAX_PART_ITEMS));
            if self.settings.frames() > 10 {
                limit = message!("{limit} in ten frames", limit);
            }
            self.warn(message!(
                "the part {part} is left out: it has more marks than the limit of {limit}",
                part,
                limit
            ));
        } else if parts.has(part) {
            paint(self);
        }
        if self.layers.len() > layers || self.labels.len() > labels || parts.has_too_many(part) {
            self.accounted = self.accounted.with(part);
        }
        let least = self.settings.least_text.min(look::SMALL * self.unit);
        if self.settings.asks_for(part)
            && self.labels[labels..]
                .iter()
                .any(|label| label.size < least - 1e-6)
        {
            self.warn_of_small_text(message!("the part {part}", part));
        }
    }

    /// Records that a part shows, though it adds no mark of its own.
    pub fn account_for(&mut self, part: Part) {
        self.accounted = self.accounted.with(part);
    }

    pub fn has_small_text(&self) -> bool {
        self.labels
            .iter()
            .any(|label| label.size < self.settings.least_text - 1e-6)
    }

    /// Whether the canvas is one on which text keeps its least size.
    pub fn promises_legible_text(&self) -> bool {
        self.canvas.width >= look::PHONE || self.settings.is_on_paper
    }

    pub fn warn_of_small_text(&mut self, what: Message) {
        let least = if self.settings.is_on_paper {
            "7 pt"
        } else {
            "11 px"
        };
        self.warn(message!(
            "{what} is drawn with text smaller than {least}; use a larger figure, or show less in it",
            what,
            least
        ));
    }

    /// Joins each stretch of shapes that `paint` adds into one opacity group.
    pub fn opacity_group(&mut self, paint: impl FnOnce(&mut Self)) {
        let first = self.layers.len();
        paint(self);
        for Layer { clip, item } in self.layers.split_off(first) {
            match (item, self.layers[first..].last_mut()) {
                (
                    Item::Shape(shape),
                    Some(Layer {
                        item: Item::OpacityGroup(shapes),
                        ..
                    }),
                ) => shapes.push(shape),
                (
                    Item::OpacityGroup(more),
                    Some(Layer {
                        item: Item::OpacityGroup(shapes),
                        ..
                    }),
                ) => shapes.extend(more),
                (Item::Shape(shape), _) => self.layers.push(Layer {
                    clip,
                    item: Item::OpacityGroup(vec![shape]),
                }),
                (item, _) => self.layers.push(Layer { clip, item }),
            }
        }
    }

    pub fn note(&mut self, message: Message) {
        self.say(Note::new(message));
    }

    pub fn warn(&mut self, message: Message) {
        self.say(Note::warning(message));
    }

    pub fn say(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn ink(&mut self, shade: Shade) -> Ink {
        self.inks.add(shade)
    }

    pub fn shade(&self, ink: Ink) -> Shade {
        self.inks.shades()[usize::from(ink)]
    }

    pub fn add(&mut self, item: Item) {
        self.layers.push(Layer {
            clip: self.clip,
            item,
        });
    }

    pub fn shape(&mut self, shape: impl kurbo::Shape, pen: Pen, shade: Shade) {
        let shape = Shape::new(shape, pen, self.ink(shade));
        if !shape.path.is_empty() {
            self.add(Item::Shape(shape));
        }
    }

    /// Paints horizontal and vertical lines, each on whole pixels.
    pub fn rules(
        &mut self,
        lines: impl IntoIterator<Item = kurbo::Line>,
        width: f64,
        shade: Shade,
    ) {
        let width = width.round().max(1.0);
        let mut bars = BezPath::new();
        for line in lines {
            let Rect { x0, y0, x1, y1 } = line.bounding_box();
            let [left, right] = [x0, x1].map(|x| first_pixel(x, width, self.canvas.width));
            let [top, bottom] = [y0, y1].map(|y| first_pixel(y, width, self.canvas.height));
            bars.extend(Rect::new(left, top, right + width, bottom + width).path_elements(0.0));
        }
        self.shape(bars, Pen::Fill, shade);
    }

    pub fn border(&mut self, Rect { x0, y0, x1, y1 }: Rect, width: f64, shade: Shade) {
        let sides = [
            ((x0, y0), (x1, y0)),
            ((x0, y1), (x1, y1)),
            ((x0, y0), (x0, y1)),
            ((x1, y0), (x1, y1)),
        ];
        self.rules(
            sides.map(|(from, to)| kurbo::Line::new(from, to)),
            width,
            shade,
        );
    }

    /// A sample of an area's colour, edged so that a pale one shows.
    pub fn swatch(&mut self, rect: Rect, shade: Shade) {
        let rect = rect.round();
        let edge = self.unit.round().max(1.0);
        self.shape(rect, Pen::Fill, shade);
        self.border(rect.inset(-edge / 2.0), edge, look::grid());
    }

    /// An arrow head of this length whose tip is at `tip`.
    pub fn arrow_head(&mut self, tip: Point, heading: Vec2, length: f64, shade: Shade) {
        let along = heading.normalize() * length;
        let base = tip - along;
        let wing = along.turn_90() * 0.48;
        let mut path = BezPath::new();
        path.move_to(tip);
        [base + wing, base + along * 0.14, base - wing]
            .into_iter()
            .for_each(|corner| path.line_to(corner));
        path.close_path();
        self.shape(path, Pen::Fill, shade);
    }

    /// A label that is not yet placed. `at` is on its middle line.
    pub fn label(&mut self, text: &str, at: Point, align: Align, size: f64, shade: Shade) -> Label {
        let line = self.settings.typesetter.line(text);
        let origin = Point::new(
            at.x - line.width * size * align.fraction(),
            at.y + 0.35 * size,
        );
        Label::new(line, origin, size, self.ink(shade))
    }

    pub fn centred(&mut self, text: &str, at: Point, size: f64, shade: Shade) {
        let label = self.label(text, at, Align::Middle, size, shade);
        self.put(label);
    }

    pub fn put(&mut self, label: Label) {
        self.take(label.rect(), Claim::Text);
        self.labels.push(label);
    }

    /// Places the label unless it would touch another or leave the canvas.
    pub fn put_if_free(&mut self, label: Label) -> bool {
        let free = self.is_free(label.rect());
        if free {
            self.put(label);
        }
        free
    }

    /// Adds a label with an edge around its letters, so that it can be read on any colours.
    pub fn put_edged(&mut self, label: Label, edge: Shade) {
        let ink = self.ink(edge.faded(0.92));
        self.labels.push(Label {
            pen: Pen::Round(label.size * 0.3),
            ink,
            ..label.clone()
        });
        self.put(label);
    }

    /// Keeps later labels off a mark.
    pub fn reserve(&mut self, rect: Rect) {
        self.take(rect, Claim::Mark);
    }

    /// Keeps lines out of a rectangle, as they are kept out of text.
    pub fn protect(&mut self, rect: Rect) {
        self.take(rect, Claim::Text);
    }

    /// Keeps everything that is painted later off the data that a mark names.
    pub fn keep_in_sight(&mut self, rect: Rect) {
        self.take(rect, Claim::MarkedData);
        self.has_marked_data = true;
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        self.canvas.to_rect().contains_rect(rect) && self.touching(rect).next().is_none()
    }

    pub fn has_text_in(&self, rect: Rect) -> bool {
        self.touching(rect).any(|claim| claim >= Claim::Text)
    }

    /// A path with gaps where it would cross text.
    pub fn around_text(&self, path: impl kurbo::Shape) -> BezPath {
        self.around(path, Claim::Text, 2.0 * self.unit)
    }

    /// A path with gaps where a line of this width would hide marked data.
    pub fn around_marked_data(&self, path: BezPath, width: f64) -> BezPath {
        if !self.has_marked_data {
            return path;
        }
        let cut = self.around(&path, Claim::MarkedData, (width + self.unit) / 2.0);
        if cut.segments().eq(path.segments()) {
            path
        } else {
            cut
        }
    }

    /// A path with gaps where it comes within `reach` of room that has this claim on it, or a stronger one.
    fn around(&self, path: impl kurbo::Shape, least: Claim, reach: f64) -> BezPath {
        const MAX_STEPS: f64 = 2000.0;
        let mut seen = Vec::new();
        for line in path.path_segments(0.02) {
            let steps = (line.perimeter(1.0) / self.unit)
                .clamp(1.0, MAX_STEPS)
                .ceil();
            let near = |step: f64| {
                Rect::from_center_size(line.eval((step + 0.5) / steps), Size::new(2.0, 2.0) * reach)
            };
            let hidden: Vec<bool> = (0..steps as u32)
                .map(|step| self.touching(near(step.into())).any(|claim| claim >= least))
                .collect();
            let mut start = 0.0;
            for stretch in hidden.chunk_by(|a, b| a == b) {
                let end = start + stretch.len() as f64;
                seen.extend((!stretch[0]).then(|| {
                    if hidden.len() == stretch.len() {
                        line
                    } else {
                        line.subsegment(start / steps..end / steps)
                    }
                }));
                start = end;
            }
        }
        BezPath::from_path_segments(seen.into_iter())
    }

    fn take(&mut self, rect: Rect, claim: Claim) {
        self.buckets(rect)
            .for_each(|bucket| self.taken.entry(bucket).or_default().push((rect, claim)));
    }

    fn touching(&self, rect: Rect) -> impl Iterator<Item = Claim> {
        let near = self
            .buckets(rect)
            .filter_map(|bucket| self.taken.get(&bucket))
            .flatten();
        near.filter(move |(other, _)| other.overlaps(rect))
            .map(|&(_, claim)| claim)
    }

    fn buckets(&self, rect: Rect) -> impl Iterator<Item = (i32, i32)> + use<> {
        let side = self.canvas.max_side() / BUCKETS;
        let [x0, y0, x1, y1] = [rect.x0, rect.y0, rect.x1, rect.y1]
            .map(|position| (position / side).clamp(0.0, BUCKETS) as i32);
        (y0..=y1).flat_map(move |y| (x0..=x1).map(move |x| (x, y)))
    }
}

/// The first pixel that a line of this width covers, if it is centred on `middle` and kept within `0..side`.
fn first_pixel(middle: f64, width: f64, side: f64) -> f64 {
    (middle - width / 2.0 + 0.501)
        .floor()
        .min(side - width)
        .max(0.0)
}
