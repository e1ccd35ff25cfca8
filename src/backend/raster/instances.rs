//! Symbols, filled once and then copied.

use super::sprite::{PHASES, Snapped, Sprite};
use super::{Band, Outline, Pixel, Viewport};
use crate::drawing::{Instance, Instances};
use kurbo::{Affine, Point, Rect, Shape};
use std::sync::OnceLock;

/// Larger symbols are few, and are filled where they lie, unless it is their pen that makes them large.
const LARGEST_COPIED: f64 = 200.0;
const LARGEST_OF_A_WIDE_PEN: f64 = 3000.0;

pub struct InstancePainter<'a> {
    instances: &'a dyn Instances,
    viewport: Viewport,
    /// The sprites of each symbol that is small enough to be copied.
    sprites: Vec<Option<Sprites>>,
}

struct Sprites {
    phases: i64,
    /// By the number of a heading. Few headings are used, so their tables are made when they are first needed.
    made: Vec<OnceLock<ByPhase>>,
}

/// A sprite for each offset within a pixel, made when it is first needed.
type ByPhase = Box<[OnceLock<Option<Sprite>>]>;

impl<'a> InstancePainter<'a> {
    pub fn new(instances: &'a dyn Instances, viewport: Viewport) -> Self {
        let sprites = instances.symbols().iter().map(|symbol| {
            let width = symbol.pen.reach() * viewport.scale;
            let side = symbol.path.bounding_box().size().max_side() * symbol.scale * viewport.scale
                + width;
            // The edge of a wide line need not be placed finely.
            let phases = [1, 2, 4]
                .into_iter()
                .find(|&phases| width * phases as f64 > 160.0)
                .unwrap_or(PHASES);
            (side <= LARGEST_COPIED.max((4.0 * width).min(LARGEST_OF_A_WIDE_PEN))).then(|| {
                Sprites {
                    phases,
                    made: (0..=u8::MAX).map(|_| OnceLock::new()).collect(),
                }
            })
        });
        Self {
            instances,
            viewport,
            sprites: sprites.collect(),
        }
    }

    pub fn paint(&self, colors: &[Pixel], area: Rect, band: &mut Band) {
        band.opacity_group.clear(area);
        let to_pixels = self.viewport.to_pixels();
        self.instances
            .each(to_pixels.inverse() * area, &mut |instance| {
                let at = to_pixels * instance.at;
                let Some(Sprites { phases, made }) = &self.sprites[instance.symbol] else {
                    if let Some(outline) = self.outline(instance, at) {
                        band.opacity_group.fill(&outline, instance.ink);
                    }
                    return;
                };
                let at = Snapped::new(at, *phases);
                let by_phase = made[usize::from(instance.turn.number)]
                    .get_or_init(|| (0..PHASES * PHASES).map(|_| OnceLock::new()).collect());
                let sprite = by_phase[at.phase].get_or_init(|| {
                    self.outline(instance, at.fraction())
                        .as_ref()
                        .map(Sprite::new)
                });
                if let Some(sprite) = sprite {
                    sprite.copy(at, instance.ink, &mut band.opacity_group);
                }
            });

        band.lay_coat(colors);
    }

    fn outline(&self, instance: Instance, at: Point) -> Option<Outline> {
        let symbol = &self.instances.symbols()[instance.symbol];
        let to_pixels = Affine::translate(at.to_vec2())
            * instance.rotation()
            * Affine::scale(symbol.scale * self.viewport.scale);
        Outline::new(&symbol.path, to_pixels, symbol.pen, self.viewport.scale)
    }
}
