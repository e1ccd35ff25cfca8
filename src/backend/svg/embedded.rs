//! Layers that are too fine for vectors, as tiles of embedded pixels.

use super::paint::opacity;
use super::{Tag, Writer};
use crate::backend::raster::{Raster, Viewport};
use crate::drawing::{Axis, Inks, Item, Lattice, Layer, Theme};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbaImage, imageops};
use kurbo::Rect;
use rayon::prelude::*;

/// Even noise fits in an attribute of 1 MB.
const TILE: u32 = 400;
const LONGEST_SIDE: f64 = 8192.0;

/// The most pixels to a canvas unit that an image of this area has.
pub fn scale(area: Rect) -> f64 {
    LONGEST_SIDE / area.size().max_side()
}

impl Writer<'_> {
    /// The layer as images: a pixel to a cell where it has cells that large, and otherwise to a canvas unit.
    pub(super) fn embedded(&mut self, layer: &Layer, window: Rect) -> Vec<Tag> {
        let (area, pixel) = match &layer.item {
            Item::Field(field) if has_square_pixels(field.lattice(1.0)) => {
                let lattice = field.lattice(1.0);
                let x = lattice.x;
                let y = lattice.y;
                let seen = lattice.cells_in(field.area().intersect(window));
                (
                    Rect::new(
                        x.edge(seen.min.x),
                        y.edge(seen.min.y),
                        x.edge(seen.max.x + 1),
                        y.edge(seen.max.y + 1),
                    ),
                    x.pitch,
                )
            }
            Item::Field(field) => (field.area().intersect(window).expand(), 1.0),
            _ => (window, 1.0),
        };
        let viewport = Viewport {
            origin: area.origin(),
            ..Viewport::whole(area.size(), scale(area).min(1.0 / pixel))
        };
        let inks = &self.drawing.inks;
        let images = |theme| {
            let raster = Raster::of_layers(
                std::slice::from_ref(layer),
                inks,
                Inks::NONE,
                theme,
                viewport,
            );
            Tag::new("g").with(opacity_groups(&raster.to_image(), viewport))
        };
        let themes = match self.paints.theme {
            Theme::Auto => vec![
                self.paints
                    .in_the_dark(images(Theme::Light), "light", || "display:none".into()),
                self.paints
                    .in_the_dark(images(Theme::Dark).set("display", "none"), "dark", || {
                        "display:inline".into()
                    }),
            ],
            theme => vec![images(theme)],
        };
        vec![self.paints.pixelated(Tag::new("g").with(themes))]
    }
}

fn has_square_pixels(Lattice { x, y, .. }: Lattice) -> bool {
    matches!(
        x,
        Axis {
            pitch: 1.0..,
            line: None,
            ..
        }
    ) && x.pitch == y.pitch
}

/// Only opaque pixels can overlap unseen. So those up to the commonest opacity are made more opaque, in a group that
/// has that opacity; any others follow as they are.
fn opacity_groups(image: &RgbaImage, viewport: Viewport) -> Vec<Tag> {
    let mut counts = [0u64; 256];
    image
        .pixels()
        .for_each(|pixel| counts[usize::from(pixel[3])] += 1);
    let tint = (1..=255)
        .max_by_key(|&alpha| counts[usize::from(alpha)])
        .unwrap_or(255);
    let raised = |alpha| {
        if alpha <= tint {
            (u32::from(alpha) * 255 / u32::from(tint)) as u8
        } else {
            0
        }
    };
    let mut opacity_groups = tiles(image, viewport, raised);
    if tint < 255 {
        opacity_groups = vec![
            Tag::new("g")
                .set("opacity", opacity(tint))
                .with(opacity_groups),
        ];
        opacity_groups.extend(tiles(
            image,
            viewport,
            |alpha| if alpha > tint { alpha } else { 0 },
        ));
    }
    opacity_groups
}

/// The tiles that are not blank, once `change` is applied to their opacities.
fn tiles(image: &RgbaImage, viewport: Viewport, change: impl Fn(u8) -> u8 + Sync) -> Vec<Tag> {
    let starts = |length: u32| (0..length).step_by(TILE as usize);
    let corners: Vec<_> = starts(viewport.height)
        .flat_map(|y| starts(viewport.width).map(move |x| (x, y)))
        .collect();
    let encode = |(x, y)| {
        // Tiles overlap by a pixel where that is opaque, so that no seam opens between them at any scale.
        let mut tile = imageops::crop_imm(image, x, y, TILE + 1, TILE + 1).to_image();
        for (across, down, pixel) in tile.enumerate_pixels_mut() {
            let alpha = change(pixel[3]);
            pixel[3] = if alpha < 255 && across.max(down) == TILE {
                0
            } else {
                alpha
            };
        }
        tile.pixels().find(|pixel| pixel[3] > 0)?;
        let rect = Rect::from_origin_size(
            (f64::from(x), f64::from(y)),
            (f64::from(tile.width()), f64::from(tile.height())),
        );
        let opaque = tile.pixels().all(|pixel| pixel[3] == 255);
        let tile = if opaque {
            DynamicImage::from(tile).into_rgb8().into()
        } else {
            DynamicImage::from(tile)
        };
        let mut png = Vec::new();
        let encoder =
            PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::NoFilter);
        tile.write_with_encoder(encoder)
            .expect("a small image encodes into memory");
        Some((
            rect.scale_from_origin(1.0 / viewport.scale) + viewport.origin.to_vec2(),
            BASE64_STANDARD.encode(png),
        ))
    };
    let encoded: Vec<_> = corners.into_par_iter().filter_map(encode).collect();
    let element = |(rect, data)| {
        Tag::new("image")
            .placed(rect)
            .set("preserveAspectRatio", "none")
            .linked(format!("data:image/png;base64,{data}"))
    };
    encoded.into_iter().map(element).collect()
}
