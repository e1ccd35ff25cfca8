//! Counted squares, from the true count: a block finer than a pixel is as opaque as its fraction of them.

use super::view::View;
use crate::drawing::{Axis, Cells, Field, Ink, Item, Lattice, Shade, traced};
use crate::geometry::{Bounds, Point, Squares};
use crate::plot::Painter;
use crate::style::{Settings, look};
use kurbo::{Affine, Rect};

const OPACITIES: usize = 16;
/// Turned squares are outlines, with the detail of a picture at most this many pixels wide.
const MAX_TURNED_DETAIL: f64 = 1400.0;
/// The level whose cells are the squares and the gaps between them.
const APART: u32 = u32::MAX;

struct Highlight {
    squares: Squares,
    view: View,
    inks: [Ink; OPACITIES],
    /// The gap between neighbouring squares, so that they can be counted by eye.
    gap: Option<f64>,
}

/// Pale under lines, and strong where the curves are solid.
pub fn shade(settings: &Settings, cell: f64) -> Shade {
    look::highlight(
        &settings.style,
        look::mixed(
            look::STRONG_HIGHLIGHT,
            look::HIGHLIGHT,
            look::eased(cell, 2.0, 3.0),
        ),
    )
}

/// For squares that the last curve completes, and for those before them.
pub fn new_and_earlier(settings: &Settings) -> [Shade; 2] {
    let new = look::highlight(&settings.style, look::NEW_HIGHLIGHT);
    [new, look::mixed(new, look::BACKGROUND, 0.72)]
}

/// Given the width of a `line`, the squares stand a little back from it. `turn` takes the view to a turned picture.
pub fn paint(
    painter: &mut Painter,
    squares: &Squares,
    (view, turn): (View, Option<Affine>),
    shade: Shade,
    line: Option<f64>,
) {
    let inks =
        std::array::from_fn(|step| painter.ink(shade.faded((step + 1) as f64 / OPACITIES as f64)));
    let gap = line
        .map(|line| line + 2.0 * (0.04 * view.cell).round())
        .filter(|&gap| gap < view.cell / 2.0);
    let field = Highlight {
        squares: squares.clone(),
        view,
        inks,
        gap,
    };
    let Some(turn) = turn else {
        return painter.add(Item::Field(Box::new(field)));
    };
    let pixel = (view.plot.size().max_side() / MAX_TURNED_DETAIL).max(1.0);
    for mut shape in traced(&field, pixel) {
        shape.path.apply_affine(turn);
        painter.add(Item::Shape(shape));
    }
}

impl Highlight {
    /// The block that is cell (0, 0).
    fn base(&self, level: u32) -> Point {
        self.view.anchor.coarsened(level)
    }

    fn fill_apart(&self, cells: &mut Cells) {
        let anchor = self.view.anchor;
        let Bounds { min, max } = cells.window();
        let window = Bounds::between(
            Point::new(min.x >> 1, min.y >> 1),
            Point::new(max.x >> 1, max.y >> 1),
        )
        .shifted(anchor);
        self.squares.fractions(window, 0, &mut |full, _| {
            let Some(seen) = full.intersection(window) else {
                return;
            };
            for y in seen.min.y..=seen.max.y {
                for x in seen.min.x..=seen.max.x {
                    cells.paint(
                        Point::new(x, y)
                            .minus(anchor)
                            .refined(1)
                            .plus(Point::new(1, 1)),
                        self.inks[OPACITIES - 1],
                    );
                }
            }
        });
    }
}

impl Field for Highlight {
    fn area(&self) -> Rect {
        self.view.plot
    }

    fn lattice(&self, pixel: f64) -> Lattice {
        if let Some(gap) = self.gap.filter(|_| self.view.cell >= pixel) {
            let axis = |at: f64| Axis {
                origin: at - gap / 2.0,
                pitch: self.view.cell,
                line: Some(gap),
            };
            return Lattice {
                level: APART,
                x: axis(self.view.at.x),
                y: axis(self.view.at.y),
            };
        }
        let level = self.view.level_for(pixel);
        Lattice::square(
            level,
            self.view.place(self.base(level).refined(level)),
            self.view.cell * (1u64 << level) as f64,
        )
    }

    fn fill(&self, level: u32, cells: &mut Cells) {
        if level == APART {
            return self.fill_apart(cells);
        }
        let base = self.base(level);
        self.squares.fractions(
            cells.window().shifted(base),
            level,
            &mut |blocks, fraction| {
                // Rounded up, so that a lone square still shows.
                cells.paint_box(
                    blocks.shifted(Point::default().minus(base)),
                    self.inks[(fraction * OPACITIES as f64).ceil() as usize - 1],
                );
            },
        );
    }
}
