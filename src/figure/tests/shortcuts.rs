//! What a growing curve's frames leave out, or copy, to be quick.

use crate::drawing::{Cells, Drawing, Inks, Item};
use crate::figure::DragonFigure;
use crate::geometry::{Bounds, Curve, Direction, Point};
use crate::picture::Picture;
use crate::seeded::cases;
use crate::style::{Animation, Size, Style};
use proptest::{prelude::*, sample::select};

const FRAMES: u32 = 30;

fn growing(curves: Vec<Curve>, pixels: u32) -> Picture {
    let style = Style::new()
        .size(Size::longer_side(pixels))
        .plain(true)
        .animate(Animation::Grow)
        .frames(FRAMES);
    DragonFigure::new(curves).draw(&style).unwrap()
}

fn frame(picture: &Picture, number: usize) -> Drawing {
    (picture.motion.as_ref().unwrap().draw)(number)
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn no_cell_has_ink_outside_the_inked_part_of_a_window(
        curves in prop::collection::vec(
            (
                -9000..9000i64,
                -9000..9000i64,
                select(&Direction::ALL),
                18..34u32,
            ),
            1..4,
        ),
        number in 1..FRAMES as usize,
    ) {
        let curves = curves
            .into_iter()
            .map(|(x, y, way, generation)| Curve::new(Point::new(x, y), way, generation).unwrap());
        let drawing = frame(&growing(curves.collect(), 120), number);
        let field = drawing
            .layers
            .iter()
            .find_map(|layer| match &layer.item {
                Item::PerBackend { raster, .. } if let Item::Field(field) = &**raster => {
                    Some(field)
                }
                _ => None,
            })
            .unwrap();
        let lattice = field.lattice(1.0);
        let mut cells = Cells::new();
        let Bounds { min, max } = lattice.cells_in(field.area());
        for y in min.y..=max.y {
            let row = Bounds::between(Point::new(min.x, y), Point::new(max.x, y));
            cells.load(field.as_ref(), lattice.level, row);
            let inked = field.inked(lattice.level, row);
            for (_, x) in cells
                .row(y)
                .iter()
                .zip(min.x..)
                .filter(|(ink, _)| **ink != Inks::NONE)
            {
                prop_assert!(
                    inked.is_some_and(|inked| inked.holds(Point::new(x, y))),
                    "{x}, {y}"
                );
            }
        }
    }
}

#[test]
fn a_growing_curve_is_stamped_as_far_as_its_path_goes() {
    let picture = growing(
        vec![Curve::new(Point::default(), Direction::Right, 11).unwrap()],
        600,
    );
    let painted = |drawing: Drawing| {
        Picture {
            drawing: drawing.into(),
            ..picture.clone()
        }
        .to_image()
        .unwrap()
    };
    for number in [1, 7, 16, 28] {
        let mut traced = frame(&picture, number);
        let mut replaced = 0;
        for layer in &mut traced.layers {
            if let Item::PerBackend { vector, .. } = &layer.item {
                let mut paths = Vec::new();
                vector(&mut |item| paths.push(item));
                (layer.item, replaced) = (paths.remove(0), replaced + 1);
            }
        }
        assert_eq!(replaced, 1);
        let [stamped, traced] = [frame(&picture, number), traced].map(painted);
        let pairs = stamped.pixels().zip(traced.pixels());
        let unlike = pairs
            .filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 100))
            .count();
        // Stamps finish the segment that a path stops in.
        assert!(unlike < 40, "frame {number}: {unlike} pixels");
    }
}
