//! Collects a figure's marks into a drawing, and keeps its labels apart.

use super::frame::TEXT_GAP;
use super::paragraph::Paragraph;
use super::{Page, Sheet};
use crate::drawing::{Drawing, Ink, Inks, Item, Label, Layer, Line, Pen, Shade, Shape};
use crate::error::Note;
use crate::figure::{Part, look};
use crate::spelling::grouped;
use kurbo::{BezPath, Point, Rect, Shape as _, Vec2};
use rustc_hash::FxHashMap;

pub const MOST_MARKS: u128 = 100_000;

/// Which point of a label's middle line is given.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Painter<'a> {
    pub sheet: &'a Sheet,
    pub page: &'a Page,
    pub unit: f64,
    /// Applies to the marks that follow.
    pub clip: Option<Rect>,
    /// Whether every mark becomes a path of its own, for tools that cannot follow references.
    pub is_flat: bool,
    inks: Inks,
    layers: Vec<Layer>,
    /// Labels go over everything else.
    labels: Vec<Label>,
    /// The room that labels take, in buckets of the canvas.
    taken: FxHashMap<(i32, i32), Vec<Rect>>,
    notes: Vec<Note>,
}

impl<'a> Painter<'a> {
    /// Starts with the title, the legend and the caption.
    pub(super) fn new(sheet: &'a Sheet) -> Self {
        let (page, unit, inks, taken) = (&*sheet.page, sheet.unit, Inks::new(), FxHashMap::default());
        let mut painter = Self {
            sheet,
            page,
            unit,
            clip: None,
            is_flat: false,
            inks,
            layers: Vec::new(),
            labels: Vec::new(),
            taken,
            notes: Vec::new(),
        };
        let (frame, body) = (&sheet.frame, sheet.body);
        painter.paragraph(&frame.title, body.y0 - frame.above(), look::TEXT);
        let corner = match frame.legend_beside {
            true => {
                Point::new(body.x1 - frame.legend.size.width, sheet.plots[0].y0.min(body.y1 - frame.legend.size.height))
            }
            false => Point::new((sheet.size.width - frame.legend.size.width) / 2.0, body.y1 + TEXT_GAP * unit),
        };
        frame.legend.paint(&mut painter, corner);
        painter.paragraph(&frame.caption, body.y1 + frame.legend_below() + TEXT_GAP * unit, look::MUTED);
        painter
    }

    /// Centred on the canvas or, where something stands beside the plot, flush with the plot's left edge.
    fn paragraph(&mut self, paragraph: &Paragraph, top: f64, shade: Shade) {
        let (width, frame) = (self.sheet.size.width, &self.sheet.frame);
        let flush = self.sheet.plots[0].x0.min(width - frame.margin - paragraph.width());
        let (x, align) = if frame.beside > 0.0 { (flush, Align::Left) } else { (width / 2.0, Align::Centre) };
        for (number, line) in paragraph.lines.iter().enumerate() {
            let middle = top + paragraph.size * 0.45 + number as f64 * paragraph.leading();
            let label = self.set(line.clone(), Point::new(x, middle), align, paragraph.size, shade);
            self.put(label);
        }
    }

    pub(super) fn finish(mut self) -> (Drawing, Vec<Note>) {
        let background = self.ink(self.page.background());
        self.layers.extend(self.labels.into_iter().map(|label| Layer { clip: None, item: Item::Text(label) }));
        if self.is_flat {
            let canvas = self.sheet.size.to_rect();
            let flattened = |Layer { clip, item }| Layer { clip, item: item.flattened(clip.unwrap_or(canvas)) };
            self.layers = self.layers.into_iter().map(flattened).collect();
        }
        let (style, size) = (&self.page.style, self.sheet.size);
        let is_on_paper = self.page.is_on_paper() && style.plain && style.background.is_none();
        let matte = look::BACKGROUND;
        (Drawing { size, background, is_on_paper, matte, inks: self.inks, layers: self.layers }, self.notes)
    }

    /// Joins each stretch of shapes that `paint` adds into one coat.
    pub fn coat(&mut self, paint: impl FnOnce(&mut Self)) {
        let first = self.layers.len();
        paint(self);
        for Layer { clip, item } in self.layers.split_off(first) {
            match (item, self.layers[first..].last_mut()) {
                (Item::Shape(shape), Some(Layer { item: Item::Coat(shapes), .. })) => shapes.push(shape),
                (Item::Coat(more), Some(Layer { item: Item::Coat(shapes), .. })) => shapes.extend(more),
                (Item::Shape(shape), _) => self.layers.push(Layer { clip, item: Item::Coat(vec![shape]) }),
                (item, _) => self.layers.push(Layer { clip, item }),
            }
        }
    }

    /// Whether a part of this many marks appears.
    pub fn shows(&mut self, part: Part, helps: bool, marks: u128) -> bool {
        self.page.style.shows(part, helps) && self.can_hold(part, marks)
    }

    /// Whether a part's marks are within the limit. If not, a warning says so.
    pub fn can_hold(&mut self, part: Part, marks: u128) -> bool {
        if marks > MOST_MARKS {
            self.warn(format!(
                "the part {part} is left out: it has more marks than the limit of {}",
                grouped(MOST_MARKS)
            ));
        }
        marks <= MOST_MARKS
    }

    pub fn note(&mut self, message: String) {
        self.say(Note::new(message));
    }

    pub fn warn(&mut self, message: String) {
        self.say(Note::warning(message));
    }

    fn say(&mut self, note: Note) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn ink(&mut self, shade: Shade) -> Ink {
        self.inks.add(shade)
    }

    pub fn add(&mut self, item: Item) {
        self.layers.push(Layer { clip: self.clip, item });
    }

    pub fn shape(&mut self, shape: impl kurbo::Shape, pen: Pen, shade: Shade) {
        let ink = self.ink(shade);
        self.add(Item::Shape(Shape::new(shape, pen, ink)));
    }

    /// Horizontal and vertical lines, each on whole pixels.
    pub fn rules(&mut self, lines: impl IntoIterator<Item = kurbo::Line>, width: f64, shade: Shade) {
        let (width, canvas) = (width.round().max(1.0), self.sheet.size);
        let start = |position: f64, side: f64| (position - width / 2.0 + 0.501).floor().min(side - width).max(0.0);
        let bars = lines.into_iter().flat_map(|line| {
            let Rect { x0, y0, x1, y1 } = line.bounding_box();
            let (across, down) = (|x| start(x, canvas.width), |y| start(y, canvas.height));
            Rect::new(across(x0), down(y0), across(x1) + width, down(y1) + width).path_elements(0.0)
        });
        self.shape(bars.collect::<BezPath>(), Pen::Fill, shade);
    }

    pub fn border(&mut self, Rect { x0, y0, x1, y1 }: Rect, width: f64, shade: Shade) {
        let sides = [((x0, y0), (x1, y0)), ((x0, y1), (x1, y1)), ((x0, y0), (x0, y1)), ((x1, y0), (x1, y1))];
        self.rules(sides.map(|(from, to)| kurbo::Line::new(from, to)), width, shade);
    }

    /// A sample of an area's colour, edged so that a pale one shows.
    pub fn swatch(&mut self, rect: Rect, shade: Shade) {
        let (rect, edge) = (rect.round(), self.unit.round().max(1.0));
        self.shape(rect, Pen::Fill, shade);
        self.border(rect.inset(-edge / 2.0), edge, look::grid());
    }

    /// An arrow head of this length whose tip is at `tip`.
    pub fn arrow_head(&mut self, tip: Point, heading: Vec2, length: f64, shade: Shade) {
        let along = heading.normalize() * length;
        let (base, wing) = (tip - along, along.turn_90() * 0.48);
        let mut path = BezPath::new();
        path.move_to(tip);
        [base + wing, base + along * 0.14, base - wing].into_iter().for_each(|corner| path.line_to(corner));
        path.close_path();
        self.shape(path, Pen::Fill, shade);
    }

    /// A label that is not yet placed.
    pub fn label(&mut self, text: &str, at: Point, align: Align, size: f64, shade: Shade) -> Label {
        self.set(self.page.typesetter.line(text), at, align, size, shade)
    }

    pub fn set(&mut self, line: Line, at: Point, align: Align, size: f64, shade: Shade) -> Label {
        let before = line.width * size * f64::from(align as u8) / 2.0;
        Label {
            line,
            origin: Point::new(at.x - before, at.y + 0.35 * size),
            size,
            pen: Pen::Fill,
            ink: self.ink(shade),
        }
    }

    /// Centred text that is shrunk, if need be, to `width`.
    pub fn fitted(&mut self, text: &str, at: Point, size: f64, width: f64, shade: Shade) {
        let label = self.label(text, at, Align::Centre, size.min(width / self.page.measure(text)), shade);
        self.put(label);
    }

    /// A panel's heading, at the top of its gutter.
    pub fn heading(&mut self, text: &str, plot: Rect) {
        let middle = plot.y0 - (self.sheet.gutter.y0 - look::HEADING / 2.0) * self.unit;
        self.fitted(text, Point::new(plot.center().x, middle), look::HEADING * self.unit, plot.width(), look::TEXT);
    }

    /// The middle of a line of text at the bottom of a panel's gutter.
    pub fn footing(&self, plot: Rect) -> Point {
        Point::new(plot.center().x, plot.y1 + (self.sheet.gutter.y1 - look::BODY * 0.55) * self.unit)
    }

    pub fn put(&mut self, label: Label) {
        self.reserve(label.rect());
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

    /// Like [`put_if_free`](Self::put_if_free), with an edge that makes the theme's text read on any colours.
    pub fn put_edged(&mut self, label: Label) -> bool {
        let free = self.is_free(label.rect());
        if free {
            let ink = self.ink(look::BACKGROUND.faded(0.92));
            self.labels.push(Label { pen: Pen::Round(label.size * 0.3), ink, ..label.clone() });
            self.put(label);
        }
        free
    }

    /// Keeps later labels off a mark.
    pub fn reserve(&mut self, rect: Rect) {
        self.buckets(rect).for_each(|bucket| self.taken.entry(bucket).or_default().push(rect));
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        let mut near = self.buckets(rect).filter_map(|bucket| self.taken.get(&bucket)).flatten();
        self.sheet.size.to_rect().contains_rect(rect) && !near.any(|other| other.overlaps(rect))
    }

    fn buckets(&self, rect: Rect) -> impl Iterator<Item = (i32, i32)> + use<> {
        let side = self.sheet.size.max_side() / 128.0;
        let [x0, y0, x1, y1] =
            [rect.x0, rect.y0, rect.x1, rect.y1].map(|position| (position / side).clamp(0.0, 128.0) as i32);
        (y0..=y1).flat_map(move |y| (x0..=x1).map(move |x| (x, y)))
    }
}
