//! PNG files. A large one is streamed: bands are painted, filtered and compressed in parallel, then joined into one zlib
//! stream.

mod block;
mod compact;
mod deflate;
mod filter;
mod huffman;
mod search;
pub mod zlib;

use super::raster::{Band, Raster, Viewport};
use super::signature;
use crate::drawing::Metadata;
use crate::error::{Error, Result};
use crate::parallel::{self, Pool};
use crate::progress::Progress;
use png::{BitDepth, ColorType, Encoder, EncodingError, PixelDimensions, Unit, chunk};
use std::io::{self, Write};

/// Up to this many pixels, a smaller file is worth more than a few hundredths of a second.
const MAX_COMPACTED: u64 = 1 << 20;

pub fn write(
    raster: &Raster,
    metadata: &Metadata,
    is_fast: bool,
    out: &mut dyn Write,
    progress: &dyn Progress,
) -> Result<()> {
    if raster.viewport.pixels() <= MAX_COMPACTED && !is_fast {
        return compact::write(raster, metadata, out, progress);
    }
    let color = if raster.is_opaque() {
        ColorType::Rgb
    } else {
        ColorType::Rgba
    };
    let mut writer = encoder(out, raster.viewport, color, metadata)?
        .write_header()
        .map_err(failure)?;
    let bands = raster.bands();
    let width = raster.viewport.width as usize;
    let channels = color.samples();

    let memory = Pool::new(|| {
        (
            Band::new(),
            filter::SparseFilter::default(),
            deflate::Deflater::default(),
        )
    });
    let compress = |number| {
        memory.with(|(band, sparse, deflater)| {
            raster.paint(number, band);
            let len = band.pixels().len() / width * (width * channels + 1);
            Ok(deflater.block(
                sparse.sift(band.pixels(), width, channels),
                channels,
                len,
                number + 1 == bands,
            ))
        })
    };
    let mut stream = zlib::Stream::default();
    let held = ((1 << 23) / (width * raster.band_height() as usize)).max(1);
    parallel::in_order(bands, held, compress, |number, part| {
        writer
            .write_chunk(chunk::IDAT, &stream.append(part))
            .map_err(failure)?;
        progress.check(number + 1, bands)
    })?;
    writer.finish().map_err(failure)
}

/// Gives an encoder the palette of a [`ColorType::Indexed`] image.
pub fn set_palette<W: Write>(encoder: &mut Encoder<W>, colors: &[[u8; 4]]) {
    encoder.set_palette(
        colors
            .iter()
            .flat_map(|color| &color[..3])
            .copied()
            .collect::<Vec<_>>(),
    );
    if colors.iter().any(|color| color[3] < 255) {
        encoder.set_trns(colors.iter().map(|color| color[3]).collect::<Vec<_>>());
    }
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
    let per_metre = metadata
        .dots_per_inch
        .map(|dots| (dots / 0.0254).round() as u32);
    encoder.set_pixel_dims(per_metre.map(|dots| PixelDimensions {
        xppu: dots,
        yppu: dots,
        unit: Unit::Meter,
    }));
    encoder
        .add_text_chunk(signature::PNG_KEYWORD.into(), signature::SOFTWARE.into())
        .map_err(failure)?;
    // iTXt, because tEXt cannot hold Korean.
    encoder
        .add_itxt_chunk("Title".into(), metadata.title.clone())
        .map_err(failure)?;
    encoder
        .add_itxt_chunk("Description".into(), metadata.description.clone())
        .map_err(failure)?;
    Ok(encoder)
}

/// Not a `From`, which would make the encoder's error type part of the public API.
pub fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::IoError(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}
