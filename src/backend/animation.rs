//! GIF and APNG files. Frames are painted and compressed in parallel, and written as they come.

use super::palette::Palette;
use super::png::{encoder, failure, set_palette, zlib};
use super::raster::Viewport;
use crate::drawing::{Color, Metadata};
use crate::error::{Error, Progress, Result};
use crate::parallel::{self, Pool};
use image::RgbaImage;
use png::chunk;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::io::{self, Write};

/// How long the last frame stays, in hundredths of a second.
const PAUSE: u16 = 150;

pub struct Film<'a> {
    pub viewport: Viewport,
    pub matte: Color,
    pub frames: usize,
    pub frames_per_second: u32,
    pub paint: &'a (dyn Fn(usize) -> RgbaImage + Sync),
    pub metadata: &'a Metadata,
    pub progress: &'a (dyn Progress + 'static),
}

impl Film<'_> {
    pub fn write_gif(&self, out: &mut dyn Write) -> Result<()> {
        let failure = |error| match error {
            gif::EncodingError::Io(error) => Error::from(error),
            other => io::Error::other(other).into(),
        };
        let (palette, width, height) =
            (self.palette(Some(self.matte)), self.viewport.width as u16, self.viewport.height as u16);
        let transparent = palette.colors.iter().position(|color| color[3] == 0).map(|entry| entry as u8);
        let dispose = if transparent.is_some() { gif::DisposalMethod::Background } else { gif::DisposalMethod::Keep };
        let mut encoder = gif::Encoder::new(out, width, height, &palette.rgb()).map_err(failure)?;
        if self.frames > 1 {
            encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
        }
        encoder
            .write_raw_extension(gif::Extension::Comment.into(), &[self.metadata.description.as_bytes()])
            .map_err(failure)?;

        // Delays are whole hundredths, so they alternate to keep the rate.
        let time =
            |number: usize| (number * 100 + self.frames_per_second as usize / 2) / self.frames_per_second as usize;
        let compress = |number: usize, indices: Vec<u8>| {
            let delay = if number + 1 == self.frames { PAUSE } else { (time(number + 1) - time(number)) as u16 };
            let mut frame =
                gif::Frame { width, height, delay, dispose, transparent, buffer: indices.into(), ..Default::default() };
            frame.make_lzw_pre_encoded();
            frame
        };
        self.stream(&palette, compress, |_, frame| encoder.write_lzw_pre_encoded_frame(&frame).map_err(failure))?;
        encoder.into_inner().map(drop).map_err(failure)
    }

    pub fn write_apng(&self, out: &mut dyn Write) -> Result<()> {
        let (palette, Viewport { width, height, .. }) = (self.palette(None), self.viewport);
        let mut encoder = encoder(out, self.viewport, png::ColorType::Indexed, self.metadata)?;
        set_palette(&mut encoder, &palette.colors);
        // The encoder's own frames are compressed one at a time, so the chunks are put together here.
        let mut writer = encoder.write_header().map_err(failure)?;
        let mut write = |name, words: &[u32], rest: &[u8]| {
            let data: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).chain(rest.iter().copied()).collect();
            writer.write_chunk(name, &data).map_err(failure)
        };
        write(chunk::acTL, &[self.frames as u32, 0], &[])?;

        let compress = |_, indices: Vec<u8>| {
            let rows: Vec<&[u8]> = indices.chunks(width as usize).flat_map(|row| [&[0], row]).collect();
            zlib::Stream::default().append(zlib::Part::searched(&[], &rows.concat(), 5, true))
        };
        self.stream(&palette, compress, |number, data| {
            let (parts, of) = if number + 1 == self.frames { (PAUSE.into(), 100) } else { (1, self.frames_per_second) };
            let sequence = (2 * number as u32).saturating_sub(1);
            write(chunk::fcTL, &[sequence, width, height, 0, 0, (parts << 16) | of], &[0, 0])?;
            if number == 0 { write(chunk::IDAT, &[], &data) } else { write(chunk::fdAT, &[sequence + 1], &data) }
        })?;
        writer.finish().map_err(failure)
    }

    fn palette(&self, matte: Option<Color>) -> Palette {
        let count = self.frames.min(8);
        let sample = |step: usize| (self.paint)(step * (self.frames - 1) / (count - 1).max(1));
        Palette::new(&(0..count).into_par_iter().map(sample).collect::<Vec<_>>(), matte.map(|color| color.0))
    }

    fn stream<T: Send>(
        &self,
        palette: &Palette,
        compress: impl Fn(usize, Vec<u8>) -> T + Sync,
        mut write: impl FnMut(usize, T) -> Result<()>,
    ) -> Result<()> {
        let known = Pool::new(FxHashMap::default);
        let make = |number| {
            let image = (self.paint)(number);
            Ok(compress(number, known.with(|known| palette.indices(&image, known))))
        };
        let held = ((1 << 22) / self.viewport.pixels() as usize).clamp(1, 16);
        parallel::in_order(self.frames, held, make, |number, frame| {
            write(number, frame)?;
            self.progress.check(number + 1, self.frames)
        })
    }
}
