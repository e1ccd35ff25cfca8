//! Something that is laid out but not yet placed: text, a legend, or other frames side by side.

use super::{Painter, Parts};
use crate::style::Part;
use kurbo::{Point, Size, Vec2};
use std::sync::Arc;

/// Which side things line up on: the left or the top, the middle, or the right or the bottom.
#[derive(Clone, Copy)]
pub enum Align {
    Start,
    Middle,
    End,
}

impl Align {
    /// How much of the spare room comes first.
    pub fn share(self) -> f64 {
        f64::from(self as u8) / 2.0
    }
}

type Paint = Arc<dyn Fn(&mut Painter, Point) + Send + Sync>;

#[derive(Clone, Default)]
pub struct Frame {
    pub size: Size,
    items: Vec<(Vec2, Paint)>,
}

impl Frame {
    /// `paint` is given the top left corner.
    pub fn new(size: Size, paint: impl Fn(&mut Painter, Point) + Send + Sync + 'static) -> Self {
        Self { size, items: vec![(Vec2::ZERO, Arc::new(paint))] }
    }

    /// Puts another frame in, and grows to hold it.
    pub fn add(&mut self, offset: impl Into<Vec2>, other: &Self) {
        let offset = offset.into();
        self.items.extend(other.items.iter().map(|(own, paint)| (offset + *own, paint.clone())));
        self.size = self.size.max(other.size + offset.to_size());
    }

    /// Empty frames leave no gap.
    pub fn column(frames: &[Self], gap: f64, align: Align) -> Self {
        let width = frames.iter().map(|frame| frame.size.width).fold(0.0, f64::max);
        let mut column = Self::default();
        for frame in frames.iter().filter(|frame| !frame.is_empty()) {
            column.add(((width - frame.size.width) * align.share(), column.size_and(gap).height), frame);
        }
        column
    }

    pub fn row(frames: &[Self], gap: f64, align: Align) -> Self {
        let height = frames.iter().map(|frame| frame.size.height).fold(0.0, f64::max);
        let mut row = Self::default();
        for frame in frames.iter().filter(|frame| !frame.is_empty()) {
            row.add((row.size_and(gap).width, (height - frame.size.height) * align.share()), frame);
        }
        row
    }

    /// The same, recorded as a part of the figure when it is painted.
    pub fn into_part(self, part: Part) -> Self {
        if self.is_empty() {
            return self;
        }
        Self::new(self.size, move |painter, corner| {
            painter.part(Parts::default().with(part), part, |painter| self.paint(painter, corner));
        })
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The room that it takes with a gap, which is none if it is empty.
    pub fn size_and(&self, gap: f64) -> Size {
        if self.is_empty() { Size::ZERO } else { self.size + Size::new(gap, gap) }
    }

    pub fn paint(&self, painter: &mut Painter, corner: Point) {
        self.items.iter().for_each(|(offset, paint)| paint(painter, corner + *offset));
    }
}
