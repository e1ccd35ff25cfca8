//! Counted squares, from the true count: a block finer than a pixel is as opaque as its share of them.

use super::view::View;
use crate::drawing::{Cells, Field, Ink, Item, Lattice, Shade};
use crate::figure::look;
use crate::figure::page::{Page, Painter};
use crate::geometry::{Point, Squares};
use kurbo::Rect;

const OPACITIES: usize = 16;

struct Highlight {
    squares: Squares,
    view: View,
    inks: [Ink; OPACITIES],
}

/// Pale under bold lines, and stronger as the squares shrink.
pub fn shade(page: &Page, cell: f64) -> Shade {
    look::highlight(&page.style, look::mixed(look::STRONG_HIGHLIGHT, look::HIGHLIGHT, look::eased(cell, 1.5, 7.0)))
}

pub fn paint(painter: &mut Painter, squares: &Squares, view: View, opacity: f64) {
    let shade = shade(painter.page, view.cell);
    let inks = std::array::from_fn(|step| painter.ink(shade.faded(opacity * (step + 1) as f64 / OPACITIES as f64)));
    painter.add(Item::Field(Box::new(Highlight { squares: squares.clone(), view, inks })));
}

impl Highlight {
    /// The block that is cell (0, 0).
    fn base(&self, level: u32) -> Point {
        self.view.anchor.coarsened(level)
    }
}

impl Field for Highlight {
    fn area(&self) -> Rect {
        self.view.plot
    }

    fn lattice(&self, pixel: f64) -> Lattice {
        let level = self.view.level_for(pixel);
        Lattice::square(
            level,
            self.view.place(self.base(level).refined(level)),
            self.view.cell * (1u64 << level) as f64,
        )
    }

    fn fill(&self, level: u32, cells: &mut Cells) {
        let base = self.base(level);
        self.squares.shares(cells.window().shifted(base), level, &mut |blocks, share| {
            // Rounded up, so that a lone square still shows.
            cells.paint_box(
                blocks.shifted(Point::default().minus(base)),
                self.inks[(share * OPACITIES as f64).ceil() as usize - 1],
            );
        });
    }
}
