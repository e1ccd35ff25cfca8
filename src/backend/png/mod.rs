//! PNG files, streamed: bands are painted, filtered and compressed in parallel, then joined into one zlib stream.

mod deflate;
mod filter;
mod huffman;
pub mod zlib;

use super::raster::{Band, Raster, Viewport};
use crate::drawing::Metadata;
use crate::error::{Error, Progress, Result};
use crate::parallel::{self, Pool};
use png::{BitDepth, ColorType, Encoder, EncodingError, PixelDimensions, Unit, chunk};
use std::io::{self, Write};

/// Up to this many pixels, a smaller file is worth more than a few milliseconds.
const MOST_SEARCHED: u64 = 1 << 20;

pub fn write(
    raster: &Raster,
    metadata: &Metadata,
    out: &mut dyn Write,
    progress: &(dyn Progress + 'static),
) -> Result<()> {
    let color = if raster.is_opaque() { ColorType::Rgb } else { ColorType::Rgba };
    let mut writer = encoder(out, raster.viewport, color, metadata)?.write_header().map_err(failure)?;
    let (bands, width) = (raster.bands(), raster.viewport.width as usize);

    let memory = Pool::new(|| (Band::new(), Vec::new(), deflate::Deflater::default()));
    let compress = |number| {
        memory.with(|(band, rows, deflater)| {
            raster.paint(number, band);
            filter::rows(band.pixels(), width, raster.is_opaque(), rows);
            let last = number + 1 == bands;
            Ok(if raster.viewport.pixels() <= MOST_SEARCHED {
                zlib::Part::small(rows, last)
            } else {
                zlib::Part::quick(rows, last, deflater)
            })
        })
    };
    let mut stream = zlib::Stream::default();
    let held = ((1 << 23) / (width * raster.band_height() as usize)).max(1);
    parallel::in_order(bands, held, compress, |number, part| {
        writer.write_chunk(chunk::IDAT, &stream.append(part)).map_err(failure)?;
        progress.check(number + 1, bands)
    })?;
    writer.finish().map_err(failure)
}

/// An encoder that will write everything that comes before the pixels.
pub fn encoder<W: Write>(
    out: W,
    viewport: Viewport,
    color: ColorType,
    metadata: &Metadata,
) -> Result<Encoder<'static, W>> {
    let mut encoder = Encoder::new(out, viewport.width, viewport.height);
    encoder.set_color(color);
    encoder.set_depth(BitDepth::Eight);
    let per_metre = metadata.dots_per_inch.map(|dots| (dots / 0.0254).round() as u32);
    encoder.set_pixel_dims(per_metre.map(|dots| PixelDimensions { xppu: dots, yppu: dots, unit: Unit::Meter }));
    // iTXt, because tEXt cannot hold Korean.
    encoder.add_itxt_chunk("Title".into(), metadata.title.clone()).map_err(failure)?;
    encoder.add_itxt_chunk("Description".into(), metadata.description.clone()).map_err(failure)?;
    Ok(encoder)
}

/// Not a `From`, which would make the encoder's error type part of the public API.
pub fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::IoError(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
