//! Something that is laid out but not yet placed: text, a legend, or other frames side by side.

use super::{Align, Painter, Parts};
use crate::style::Part;
use kurbo::{Point, Size, Vec2};
use std::fmt::Debug;
use std::sync::Arc;

/// The data from which one item of a frame is painted, such as a paragraph or a colour bar.
pub trait Element: Debug + Send + Sync {
    /// Paints it with its top left at `corner`.
    fn paint(&self, painter: &mut Painter, corner: Point);
}

/// A size, and a list of elements with their offsets from its top left corner.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub size: Size,
    items: Vec<(Vec2, Arc<dyn Element>)>,
}

impl Frame {
    pub fn new(size: Size, element: impl Element + 'static) -> Self {
        Self {
            size,
            items: vec![(Vec2::ZERO, Arc::new(element))],
        }
    }

    /// Puts another frame in, and grows to hold it.
    pub fn add(&mut self, offset: impl Into<Vec2>, other: &Self) {
        let offset = offset.into();
        self.items.extend(
            other
                .items
                .iter()
                .map(|(own, element)| (offset + *own, element.clone())),
        );
        self.size = self.size.max(other.size + offset.to_size());
    }

    /// Empty frames leave no gap.
    pub fn column(frames: &[Self], gap: f64, align: Align) -> Self {
        let width = frames
            .iter()
            .map(|frame| frame.size.width)
            .fold(0.0, f64::max);
        let mut column = Self::default();
        for frame in frames.iter().filter(|frame| !frame.is_empty()) {
            column.add(
                (
                    (width - frame.size.width) * align.fraction(),
                    column.size_and(gap).height,
                ),
                frame,
            );
        }
        column
    }

    pub fn row(frames: &[Self], gap: f64, align: Align) -> Self {
        let height = frames
            .iter()
            .map(|frame| frame.size.height)
            .fold(0.0, f64::max);
        let mut row = Self::default();
        for frame in frames.iter().filter(|frame| !frame.is_empty()) {
            row.add(
                (
                    row.size_and(gap).width,
                    (height - frame.size.height) * align.fraction(),
                ),
                frame,
            );
        }
        row
    }

    /// Makes the frame an optional part of the figure, so that the painter records whether it was drawn.
    pub fn into_part(self, part: Part) -> Self {
        if self.is_empty() {
            return self;
        }
        Self::new(self.size, PartFrame { part, frame: self })
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The room that it takes with a gap, which is none if it is empty.
    pub fn size_and(&self, gap: f64) -> Size {
        if self.is_empty() {
            Size::ZERO
        } else {
            self.size + Size::new(gap, gap)
        }
    }

    pub fn paint(&self, painter: &mut Painter, corner: Point) {
        self.items
            .iter()
            .for_each(|(offset, element)| element.paint(painter, corner + *offset));
    }
}

/// A frame that is an optional part of the figure.
#[derive(Debug)]
struct PartFrame {
    part: Part,
    frame: Frame,
}

impl Element for PartFrame {
    fn paint(&self, painter: &mut Painter, corner: Point) {
        painter.part(Parts::default().with(self.part), self.part, |painter| {
            self.frame.paint(painter, corner)
        });
    }
}
