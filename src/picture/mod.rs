//! A finished figure, and the ways out of it.

mod file;
mod probe;

pub use file::PendingFile;
pub use probe::{Place, PlotArea, Probe};

use crate::backend::animation::AnimationEncoder;
use crate::backend::raster::{Raster, Viewport};
use crate::backend::{png, signature, svg};
use crate::diagnostic::{Note, message};
use crate::drawing::{Drawing, Metadata, Theme};
use crate::error::{Error, Result, expected, require};
use crate::options::keywords;
use crate::progress::{Progress, Unwatched};
use crate::spelling::grouped;
use image::RgbaImage;
use std::io::{BufWriter, Write};
use std::{fmt, path::Path, sync::Arc};

keywords! {
    /// A kind of image file. Written as its extension.
    pub enum Format as (message!("a format")) {
        /// A still raster.
        Png = "png",
        /// A still vector image.
        Svg = "svg",
        /// An animation that plays everywhere.
        Gif = "gif",
        /// An animated PNG, which has soft transparency.
        Apng = "apng",
    }
}

impl Format {
    /// The format that a path's extension names, in any letter case.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let format = path
            .extension()
            .and_then(|extension| extension.to_str()?.parse().ok());
        let forms = || {
            message!(
                "the extension .png, .svg, .gif or .apng, or --format for a name that has none"
            )
        };
        format.ok_or_else(|| {
            expected(
                &path.to_string_lossy(),
                message!("the name of an image"),
                forms(),
            )
        })
    }

    /// Whether the metadata of a file in this format says that curvefig wrote it.
    pub fn is_signed(self, file: &[u8]) -> bool {
        match self {
            Self::Png | Self::Apng => signature::is_in_png(file),
            Self::Gif => signature::is_in_gif(file),
            Self::Svg => signature::is_in_svg(file),
        }
    }
}

/// Frames that lead up to a picture's drawing, which is the last.
#[derive(Clone)]
pub struct Motion {
    pub frames: u32,
    pub frames_per_second: u32,
    /// In seconds.
    pub hold: f64,
    pub draw: Arc<dyn Fn(usize) -> Drawing + Send + Sync>,
}

impl Motion {
    /// How long the last frame stays, in hundredths of a second, if that is longer than the others do.
    fn held(&self) -> Option<u16> {
        let is_longer = self.hold * f64::from(self.frames_per_second) > 1.0;
        is_longer.then(|| (100.0 * self.hold).round() as u16)
    }

    /// A GIF's delays are whole hundredths of a second. Without a hold they are all alike, which few rates allow.
    fn gif_rate(&self) -> Option<Note> {
        let wanted = self.frames_per_second;
        if self.held().is_some() || self.frames == 1 || 100u32.is_multiple_of(wanted) {
            return None;
        }
        let real = 100.0 / (100.0 / f64::from(wanted)).round();
        Some(Note::warning(message!(
            "this GIF plays at {real} frames a second, not {wanted}, since its delays are whole hundredths; use --fps 10, 20, 25 or 50, or .apng",
            real = (10.0 * real).round() / 10.0,
            wanted
        )))
    }
}

/// A figure that is laid out and ready to be written, any number of times. Cheap to clone.
///
/// Pixels are painted only while it is written, on the threads of the current `rayon` pool. The bytes do not depend on
/// how many there are.
#[derive(Clone)]
pub struct Picture {
    pub(crate) drawing: Arc<Drawing>,
    pub(crate) motion: Option<Motion>,
    pub(crate) metadata: Metadata,
    pub(crate) theme: Theme,
    pub(crate) pixel_ratio: f64,
    pub(crate) notes: Vec<Note>,
    /// What lies at a point of the canvas or, for a hand that is not exact, what is meant by it.
    pub(crate) probe: Arc<dyn Fn(kurbo::Point, bool) -> Option<Probe> + Send + Sync>,
    /// In the units of the canvas.
    pub(crate) plots: Arc<dyn Fn() -> Vec<PlotArea> + Send + Sync>,
    /// Lays out its panels one by one, where there are several.
    pub(crate) panels: Option<Arc<dyn Fn() -> Result<Vec<Self>> + Send + Sync>>,
    /// Draws it, if it is one frame of an animation. `drawing` is then that animation's last.
    pub(crate) frame: Option<Arc<dyn Fn() -> Drawing + Send + Sync>>,
    pub(crate) is_fast: bool,
    pub(crate) progress: Option<Arc<dyn Progress>>,
}

/// The most pixels that are held in memory, and that browsers open.
const MAX_AT_ONCE: u64 = 1 << 29;

impl Picture {
    /// The width of its raster, in pixels.
    pub fn width(&self) -> u32 {
        self.viewport().width
    }

    /// The height of its raster, in pixels.
    pub fn height(&self) -> u32 {
        self.viewport().height
    }

    /// The description that its files carry, for use as alt text.
    pub fn alt(&self) -> &str {
        &self.metadata.description
    }

    /// What was left out or changed in drawing it.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// What lies at a pixel of its raster, or `None` outside the plots. Of an animation, the last frame is asked.
    ///
    /// ```
    /// use curvefig::{Grid, Layout, Place, Size, Style, ZOrderFigure};
    ///
    /// let picture = ZOrderFigure::new(Grid::new(3, Layout::Z)?).draw(&Style::new().plain(true).size(Size::longer_side(80)))?;
    /// assert!(matches!(picture.probe(35, 25).unwrap().place, Place::Cell { index: 13, .. }));
    /// # Ok::<(), curvefig::Error>(())
    /// ```
    pub fn probe(&self, x: u32, y: u32) -> Option<Probe> {
        let [across, down] = [x, y].map(|pixel| (f64::from(pixel) + 0.5) / self.pixel_ratio);
        (x < self.width() && y < self.height())
            .then(|| (self.probe)((across, down).into(), false))?
    }

    /// Where its panels' plots lie, for a program that pans and zooms. A plot that has no coordinates is left out.
    pub fn plots(&self) -> Vec<PlotArea> {
        (self.plots)()
            .into_iter()
            .map(|plot| plot.scaled(self.pixel_ratio))
            .collect()
    }

    /// A picture for each of its panels, all of one size and each with the legend.
    pub fn panels(&self) -> Result<Vec<Self>> {
        let Some(lay_out) = &self.panels else {
            return Ok(vec![self.clone()]);
        };
        Ok(lay_out()?
            .into_iter()
            .map(|panel| Self {
                theme: self.theme,
                is_fast: self.is_fast,
                progress: self.progress.clone(),
                ..panel
            })
            .collect())
    }

    /// A still picture for each frame of an animation, with all its colours, as a video encoder takes them. Each is
    /// drawn only when it is written. Fails for a still, and past 2^38 pixels in all.
    pub fn frames(&self) -> Result<impl ExactSizeIterator<Item = Self> + use<>> {
        let Some(motion) = self.motion.clone() else {
            return Err(Error::argument(message!(
                "{{frame}} in a name needs --animate"
            )));
        };
        require!(
            self.viewport()
                .pixels()
                .saturating_mul(motion.frames.into())
                <= 1 << 38,
            "the frames together are past the limit of 2^38 px; use fewer or smaller ones"
        );
        let still = Self {
            motion: None,
            is_fast: true,
            ..self.clone()
        };
        Ok((0..motion.frames as usize).map(move |number| {
            let draw = motion.draw.clone();
            Self {
                frame: Some(Arc::new(move || draw(number))),
                ..still.clone()
            }
        }))
    }

    /// The same picture in another theme.
    #[must_use]
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// The same pixels, for a PNG that is shown once. Up to 2^20 px, that is written faster and is larger.
    #[must_use]
    pub fn with_fast_compression(self) -> Self {
        Self {
            is_fast: true,
            ..self
        }
    }

    /// The same picture, reporting to `progress` while it is written.
    #[must_use]
    pub fn with_progress(self, progress: Arc<dyn Progress>) -> Self {
        Self {
            progress: Some(progress),
            ..self
        }
    }

    /// Tells at once whether it can be written in `format`, and what to know about such a file.
    pub fn check(&self, format: Format) -> Result<Vec<Note>> {
        let viewport = self.viewport();
        let frames = self.motion.as_ref().map(|motion| u64::from(motion.frames));
        let side = viewport.width.max(viewport.height);
        let size = format!(
            "{} × {} px",
            grouped(viewport.width),
            grouped(viewport.height)
        );
        require!(
            format == Format::Svg || self.theme != Theme::Auto,
            "`--theme auto` is for SVG only; for a {format} pair, put {{theme}} in the name",
            format
        );
        match format {
            Format::Png | Format::Svg => {
                require!(
                    frames.is_none(),
                    "an animation cannot be written as one {format}; use .gif or .apng, or {{frame}} in the name for a file of each frame",
                    format
                )
            }
            Format::Gif | Format::Apng => {
                require!(
                    side <= 4096,
                    "{size} is past the limit of 4096 px a side for GIF and APNG",
                    size
                );
                require!(
                    viewport.pixels() * frames.unwrap_or(1) <= 1 << 32,
                    "the frames together are past the limit of 2^32 px; use fewer or smaller ones"
                );
            }
        }
        if format != Format::Png {
            let has_density = self.pixel_ratio != 1.0
                || (self.metadata.dots_per_inch.is_some() && self.metadata.millimetres.is_none());
            let note = (format == Format::Svg && has_density).then(|| {
                Note::new(message!(
                    "an SVG has no pixels, so it records neither --pixel-ratio nor --dpi"
                ))
            });
            let rate = self
                .motion
                .as_ref()
                .filter(|_| format == Format::Gif)
                .and_then(Motion::gif_rate);
            return Ok(note.into_iter().chain(rate).collect());
        }
        require!(
            side <= 1_000_000,
            "{size} is past the limit of 1,000,000 px a side",
            size
        );
        require!(
            viewport.pixels() <= 1 << 35,
            "{size} is past the limit of 2^35 px in all",
            size
        );
        let too_large = (viewport.pixels() > MAX_AT_ONCE).then(|| {
            Note::new(message!(
                "{size} is more than the 2^29 px that browsers open",
                size
            ))
        });
        let too_long = (side > u16::MAX.into()).then(|| {
            Note::warning(message!(
                "{size} is past the limit of 65,535 px a side that Firefox opens",
                size
            ))
        });
        Ok(too_large.into_iter().chain(too_long).collect())
    }

    /// Paints it in memory: the last frame of an animation, and light for [`Theme::Auto`]. Fails past 2^29 pixels.
    pub fn to_image(&self) -> Result<RgbaImage> {
        let viewport = self.viewport();
        require!(
            viewport.pixels() <= MAX_AT_ONCE && viewport.width.max(viewport.height) <= 1_000_000,
            "the picture is past the limit of 2^29 px in memory; save it instead, which streams"
        );
        Ok(Raster::new(&self.still(), self.theme, viewport).to_image())
    }

    /// The SVG document: the last frame of an animation.
    pub fn to_svg(&self) -> String {
        svg::document(&self.still(), self.theme, &self.metadata).to_string()
    }

    /// Streams it to `out`, in memory that does not grow with its height.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<()> {
        self.check(format)?;
        let viewport = self.viewport();
        let progress = self.progress.as_deref().unwrap_or(&Unwatched);
        let frame = |number, visit: &mut dyn FnMut(&Raster)| {
            let drawing = match &self.motion {
                Some(motion) => Arc::new((motion.draw)(number)),
                None => self.still(),
            };
            visit(&Raster::new(&drawing, self.theme, viewport))
        };
        let (frames, frames_per_second) = self.motion.as_ref().map_or((1, 1), |motion| {
            (motion.frames as usize, motion.frames_per_second)
        });
        let hold = self.motion.as_ref().and_then(Motion::held);
        let is_opaque = self.drawing.inks.is_opaque(self.drawing.background);
        let matte = self.drawing.matte.on(self.theme);
        let encoder = AnimationEncoder {
            viewport,
            matte,
            frames,
            frames_per_second,
            hold,
            frame: &frame,
            is_opaque,
            metadata: &self.metadata,
            progress,
        };
        match format {
            Format::Png => png::write(
                &Raster::new(&self.still(), self.theme, viewport),
                &self.metadata,
                self.is_fast,
                &mut out,
                progress,
            )?,
            Format::Gif => encoder.write_gif(&mut out)?,
            Format::Apng => encoder.write_apng(&mut out)?,
            Format::Svg => {
                let document = svg::document(&self.still(), self.theme, &self.metadata);
                document
                    .warnings()
                    .into_iter()
                    .for_each(|warning| progress.note(warning));
                let mut buffered = BufWriter::with_capacity(1 << 16, &mut out);
                write!(buffered, "{document}")?;
                buffered.flush()?;
                progress.check(1, 1)?;
            }
        }
        Ok(out.flush()?)
    }

    /// Writes it to a file, in the format that the extension names. See [`save_as`](Self::save_as).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_as(Format::from_path(&path)?, path)
    }

    /// Writes it to a file, whole or not at all. See [`PendingFile`].
    pub fn save_as(&self, format: Format, path: impl AsRef<Path>) -> Result<()> {
        self.check(format)?;
        let mut file = PendingFile::create(path)?;
        self.write(format, &mut file)?;
        file.commit()
    }

    /// What it shows at rest.
    fn still(&self) -> Arc<Drawing> {
        self.frame
            .as_ref()
            .map_or_else(|| self.drawing.clone(), |draw| Arc::new(draw()))
    }

    fn viewport(&self) -> Viewport {
        Viewport::whole(self.drawing.size, self.pixel_ratio)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Picture")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("alt", &self.alt())
            .finish_non_exhaustive()
    }
}
