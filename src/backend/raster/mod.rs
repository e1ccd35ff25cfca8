//! Paints a drawing as bands of pixels, each on its own, so that no image is ever held whole.

mod field;
mod instances;
mod light;
mod opacity_group;
mod path;
mod sprite;
mod text;

use crate::drawing::{Drawing, Ink, Inks, Item, Label, Layer, Shape, Theme};
use crate::parallel;
use field::FieldPainter;
use image::RgbaImage;
use instances::InstancePainter;
use kurbo::{Point, Rect, Size, TranslateScale};
use opacity_group::OpacityGroup;
use path::Outline;
use rayon::prelude::*;

/// Red, green, blue and alpha, premultiplied.
pub type Pixel = [u8; 4];

/// Which part of the canvas becomes pixels, and how many.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub origin: Point,
    /// Pixels to a canvas unit.
    pub scale: f64,
    pub width: u32,
    pub height: u32,
}

impl Viewport {
    pub fn whole(canvas: Size, scale: f64) -> Self {
        let pixels = |length: f64| (length * scale).round().max(1.0) as u32;
        Self {
            origin: Point::ZERO,
            scale,
            width: pixels(canvas.width),
            height: pixels(canvas.height),
        }
    }

    pub fn pixels(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    fn to_pixels(self) -> TranslateScale {
        TranslateScale::new(-self.origin.to_vec2() * self.scale, self.scale)
    }
}

/// A drawing, ready to be painted.
pub struct Raster<'a> {
    pub viewport: Viewport,
    background: Pixel,
    colors: Vec<Pixel>,
    marks: Vec<Mark<'a>>,
}

struct Mark<'a> {
    /// In pixels: all that the mark may touch.
    area: Rect,
    paint: Paint<'a>,
}

enum Paint<'a> {
    Outline(Outline, Ink),
    OpacityGroup(Vec<(Outline, Ink)>),
    Text(&'a Label),
    Instances(InstancePainter<'a>),
    Field(FieldPainter<'a>),
}

/// Some rows of the picture, with the memory that painting them takes.
pub struct Band {
    image: RgbaImage,
    top: u32,
    field: field::Scratch,
    crossings: path::Crossings,
    opacity_group: OpacityGroup,
    glyphs: text::Glyphs,
}

impl Band {
    pub fn new() -> Self {
        Self {
            image: RgbaImage::default(),
            top: 0,
            field: field::Scratch::new(),
            crossings: path::Crossings::default(),
            opacity_group: OpacityGroup::default(),
            glyphs: text::Glyphs::default(),
        }
    }

    /// The band's pixels. Once it is painted, their alpha is straight and not premultiplied.
    pub fn pixels(&self) -> &[Pixel] {
        self.image.as_chunks().0
    }

    fn rect(&self) -> Rect {
        Rect::new(
            0.0,
            self.top.into(),
            self.image.width().into(),
            (self.top + self.image.height()).into(),
        )
    }
}

/// One row of a band's image.
fn row_of(image: &mut RgbaImage, row: usize) -> &mut [Pixel] {
    let width = image.width() as usize;
    &mut image.as_chunks_mut().0[row * width..][..width]
}

impl<'a> Raster<'a> {
    pub fn new(drawing: &'a Drawing, theme: Theme, viewport: Viewport) -> Self {
        Self::of_layers(
            &drawing.layers,
            &drawing.inks,
            drawing.background,
            theme,
            viewport,
        )
    }

    pub fn of_layers(
        layers: &'a [Layer],
        inks: &Inks,
        background: Ink,
        theme: Theme,
        viewport: Viewport,
    ) -> Self {
        let premultiplied = |[red, green, blue, alpha]: [u8; 4]| {
            [red, green, blue, 255].map(|channel| scaled(channel, alpha))
        };
        let colors: Vec<Pixel> = inks
            .shades()
            .iter()
            .map(|shade| premultiplied(shade.on(theme).0))
            .collect();
        let mut raster = Self {
            viewport,
            background: colors[usize::from(background)],
            colors,
            marks: Vec::new(),
        };
        raster.marks = layers
            .par_iter()
            .flat_map(|layer| raster.marks(&layer.item, layer.clip))
            .collect();
        raster
    }

    fn marks(&self, item: &'a Item, clip: Option<Rect>) -> Vec<Mark<'a>> {
        let to_pixels = self.viewport.to_pixels();
        let whole = Rect::new(
            0.0,
            0.0,
            self.viewport.width.into(),
            self.viewport.height.into(),
        );
        let allowed = clip.map_or(whole, |clip| (to_pixels * clip).round().intersect(whole));
        let mark = |wanted: Rect, paint| Mark {
            area: wanted.expand().intersect(allowed),
            paint,
        };
        let outline = |shape: &Shape| {
            Outline::new(
                &shape.path,
                to_pixels.into(),
                shape.pen,
                self.viewport.scale,
            )
            .map(|outline| (outline, shape.ink))
        };
        let one_by_one = |shapes: &[Shape]| {
            let outlines = shapes.par_iter().filter_map(outline);
            outlines
                .map(|(outline, ink)| mark(outline.rect(), Paint::Outline(outline, ink)))
                .collect()
        };
        let is_opaque = |shape: &Shape| self.colors[usize::from(shape.ink)][3] == 255;
        match item {
            Item::PerBackend { raster, .. } => self.marks(raster, clip),
            Item::LevelOfDetail { .. } => self.marks(item.at_scale(self.viewport.scale), clip),
            Item::Shape(shape) => one_by_one(std::slice::from_ref(shape)),
            Item::OpacityGroup(shapes) if shapes.iter().all(is_opaque) => one_by_one(shapes),
            Item::OpacityGroup(shapes) => {
                let outlines: Vec<_> = shapes.par_iter().filter_map(outline).collect();
                let all = outlines
                    .iter()
                    .map(|(outline, _)| outline.rect())
                    .reduce(|all, next| all.union(next));
                vec![mark(all.unwrap_or_default(), Paint::OpacityGroup(outlines))]
            }
            Item::Text(label) => {
                vec![mark(
                    to_pixels * label.rect().inflate(label.size, label.size),
                    Paint::Text(label),
                )]
            }
            Item::Instances(instances) => {
                vec![mark(
                    whole,
                    Paint::Instances(InstancePainter::new(instances.as_ref(), self.viewport)),
                )]
            }
            Item::Field(field) => {
                let painter = FieldPainter::new(
                    field.as_ref(),
                    self.viewport,
                    &self.colors,
                    self.is_opaque(),
                );
                vec![mark(to_pixels * field.area(), Paint::Field(painter))]
            }
        }
    }

    pub fn is_opaque(&self) -> bool {
        self.background[3] == 255
    }

    /// Depends on the width alone, so that the pixels and the file do not depend on the threads.
    pub fn band_height(&self) -> u32 {
        let width = self.viewport.width;
        ((1 << 17) / width)
            .clamp(32, 128)
            .min((1 << 22) / width)
            .max(1)
    }

    pub fn bands(&self) -> usize {
        self.viewport.height.div_ceil(self.band_height()) as usize
    }

    pub fn paint(&self, number: usize, band: &mut Band) {
        band.top = number as u32 * self.band_height();
        let height = self.band_height().min(self.viewport.height - band.top);
        let mut bytes = std::mem::take(&mut band.image).into_raw();
        bytes.resize(4 * self.viewport.width as usize * height as usize, 0);
        band.image =
            RgbaImage::from_raw(self.viewport.width, height, bytes).expect("of that length");
        band.image.as_chunks_mut().0.fill(self.background);

        for mark in &self.marks {
            let area = mark.area.intersect(band.rect());
            if area.is_zero_area() {
                continue;
            }
            match &mark.paint {
                Paint::Outline(outline, ink) => {
                    outline.paint(self.colors[usize::from(*ink)], area, band)
                }
                Paint::OpacityGroup(outlines) => {
                    band.opacity_group.clear(area);
                    outlines
                        .iter()
                        .for_each(|(outline, ink)| band.opacity_group.fill(outline, *ink));
                    band.lay_coat(&self.colors);
                }
                Paint::Text(label) if text::is_copied(label, self.viewport) => {
                    text::paint(label, self.viewport, &self.colors, area, band)
                }
                Paint::Text(label) => {
                    if let Some(text) = Outline::of_text(label, self.viewport) {
                        text.paint(self.colors[usize::from(label.ink)], area, band);
                    }
                }
                Paint::Instances(instances) => instances.paint(&self.colors, area, band),
                Paint::Field(field) => field.paint(area, band),
            }
        }
        if !self.is_opaque() {
            band.image
                .as_chunks_mut()
                .0
                .iter_mut()
                .for_each(|pixel| *pixel = straight(*pixel));
        }
    }

    /// The whole picture with straight alpha, from the same bands as a file has.
    pub fn to_image(&self) -> RgbaImage {
        let mut image = RgbaImage::new(self.viewport.width, self.viewport.height);
        let band_len = (self.viewport.width * self.band_height()) as usize;
        let bands = parallel::Pool::new(Band::new);
        image
            .as_chunks_mut()
            .0
            .par_chunks_mut(band_len)
            .enumerate()
            .for_each(|(number, pixels)| {
                bands.with(|band| {
                    self.paint(number, band);
                    pixels.copy_from_slice(band.pixels());
                });
            });
        image
    }
}

/// Undoes the premultiplication.
#[inline]
fn straight(pixel: Pixel) -> [u8; 4] {
    let [red, green, blue, alpha] = pixel;
    if alpha == 255 || alpha == 0 {
        return pixel;
    }
    let restored = |channel: u8| {
        ((u32::from(channel) * 255 + u32::from(alpha) / 2) / u32::from(alpha)).min(255) as u8
    };
    [restored(red), restored(green), restored(blue), alpha]
}

/// `value × share / 255`, rounded.
#[inline(always)]
fn scaled(value: u8, fraction: u8) -> u8 {
    let product = u16::from(value) * u16::from(fraction) + 128;
    ((product + (product >> 8)) >> 8) as u8
}
