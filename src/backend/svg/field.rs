//! Fields as outlines, one path to an ink, or as embedded pixels where that would be too much.

use super::{Tag, Writer, path_element};
use crate::backend::raster::{Frame, Raster};
use crate::drawing::{Cells, Field, Ink, Inks, Item, Layer, Pen, Theme};
use crate::geometry::{Run, outlines};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, imageops};
use kurbo::{BezPath, Point, Rect};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// These keep a traced field under 3 MB, and each of its paths under 1 MB.
const MOST_RUNS: usize = 70_000;
const MOST_RUNS_OF_ONE_INK: usize = 20_000;
const MOST_CELLS: f64 = (1 << 24) as f64;
/// Even noise fits in an attribute of 1 MB.
const TILE: u32 = 400;
const LONGEST_EMBEDDED_SIDE: f64 = 8192.0;

impl Writer<'_> {
    pub(super) fn traced(&mut self, field: &dyn Field, window: Rect) -> Option<Tag> {
        let (area, lattice) = (field.area().intersect(window), field.lattice(1.0));
        let (mut cells, seen) = (Cells::new(), lattice.cells_in(area));
        if lattice.x.pitch < 1.0 || seen.width() as f64 * seen.height() as f64 > MOST_CELLS {
            return None;
        }
        cells.load(field, lattice.level, seen);

        let (mut runs, mut count) = (BTreeMap::<Ink, Vec<Run>>::new(), 0);
        for y in 0..=seen.height() as i32 {
            let mut start = 0;
            for same in cells.row(seen.min.y + i64::from(y)).chunk_by(|a, b| a == b) {
                let end = start + same.len() as i32;
                if same[0] != Inks::NONE {
                    let of_ink = runs.entry(same[0]).or_default();
                    of_ink.push(Run { y, start, end });
                    count += 1;
                    if count > MOST_RUNS || of_ink.len() > MOST_RUNS_OF_ONE_INK {
                        return None;
                    }
                }
                start = end;
            }
        }

        let place = |corner: crate::geometry::Point| {
            let (x, y) = (lattice.x.edge(seen.min.x + corner.x), lattice.y.edge(seen.min.y + corner.y));
            Point::new(x.clamp(area.x0, area.x1), y.clamp(area.y0, area.y1))
        };
        let mut group = Tag::new("g").set("fill-rule", "evenodd");
        if runs.len() > 1 {
            // Blended edges would let the background through between inks.
            group = group.set("shape-rendering", "crispEdges");
        }
        let paths = runs.into_iter().map(|(ink, runs)| {
            let path: BezPath = crate::drawing::polygons(outlines(&runs), place);
            self.paints.filled(path_element(&path, Pen::Fill), ink)
        });
        Some(group.with(paths))
    }

    /// The layer as images: a pixel to a cell where it has cells that large, and otherwise to a canvas unit.
    pub(super) fn embedded(&mut self, layer: &Layer, window: Rect) -> Vec<Tag> {
        let (area, pixel) = match &layer.item {
            Item::Field(field) if field.lattice(1.0).x.pitch >= 1.0 => {
                let lattice = field.lattice(1.0);
                let (x, y, seen) = (lattice.x, lattice.y, lattice.cells_in(field.area().intersect(window)));
                (
                    Rect::new(x.edge(seen.min.x), y.edge(seen.min.y), x.edge(seen.max.x + 1), y.edge(seen.max.y + 1)),
                    x.pitch,
                )
            }
            Item::Field(field) => (field.area().intersect(window).expand(), 1.0),
            _ => (window, 1.0),
        };
        let scale = (1.0 / pixel).min(LONGEST_EMBEDDED_SIDE / area.size().max_side());
        let frame = Frame { origin: area.origin(), ..Frame::whole(area.size(), scale) };
        let inks = &self.drawing.inks;
        let images = |theme| {
            let raster = Raster::of_layers(std::slice::from_ref(layer), inks, Inks::NONE, theme, frame);
            let sharp = "image-rendering:crisp-edges;image-rendering:pixelated";
            Tag::new("g").set("image-rendering", "optimizeSpeed").set("style", sharp).with(tiles(&raster))
        };
        match self.paints.theme {
            Theme::Auto => vec![
                self.paints.in_the_dark(images(Theme::Light), "light", || "display:none".into()),
                self.paints.in_the_dark(images(Theme::Dark).set("display", "none"), "dark", || "display:inline".into()),
            ],
            theme => vec![images(theme)],
        }
    }
}

fn tiles(raster: &Raster) -> Vec<Tag> {
    let (image, frame) = (raster.to_image(), raster.frame);
    let corners = (0..frame.height)
        .step_by(TILE as usize)
        .flat_map(|y| (0..frame.width).step_by(TILE as usize).map(move |x| (x, y)));
    let encode = |(x, y)| {
        // Tiles overlap by a pixel, so that no seam opens between them at any scale.
        let tile = imageops::crop_imm(&image, x, y, TILE + 1, TILE + 1).to_image();
        let rect =
            Rect::from_origin_size((f64::from(x), f64::from(y)), (f64::from(tile.width()), f64::from(tile.height())));
        let opaque = tile.pixels().all(|pixel| pixel[3] == 255);
        let tile = if opaque { DynamicImage::from(tile).into_rgb8().into() } else { DynamicImage::from(tile) };
        let mut png = Vec::new();
        let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::NoFilter);
        tile.write_with_encoder(encoder).expect("a small image encodes into memory");
        (rect.scale_from_origin(1.0 / frame.scale) + frame.origin.to_vec2(), BASE64_STANDARD.encode(png))
    };
    let encoded: Vec<_> = corners.collect::<Vec<_>>().into_par_iter().map(encode).collect();
    let element = |(rect, data)| {
        Tag::new("image")
            .placed(rect)
            .set("preserveAspectRatio", "none")
            .set("href", format!("data:image/png;base64,{data}"))
    };
    encoded.into_iter().map(element).collect()
}
