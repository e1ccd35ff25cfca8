//! Pictures of a blog's size, as small as they go without loss: with a palette if one will do, and the better filter.

use super::filter::Filter;
use super::search::Rows;
use super::zlib::{Part, Stream};
use super::{encoder, failure, set_palette};
use crate::backend::raster::{Pixel, Raster};
use crate::drawing::Metadata;
use crate::error::Result;
use crate::progress::Progress;
use png::{ColorType, chunk};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::io::Write;

/// The bytes that one thread compresses.
const PART: usize = 1 << 19;
/// The same for noise, where short parts lose next to nothing and share the work evenly.
const NOISY_PART: usize = 1 << 17;
/// A long search takes too long on a picture that would have more bytes than this, and gains little there.
const NOISY: usize = 480_000;

/// The rows to filter: one strip in `every` so many.
#[derive(Clone, Copy)]
struct Sample {
    strip: usize,
    every: usize,
}

impl Sample {
    const ALL: Self = Self { strip: 1, every: 1 };
    /// Enough to tell which filter is better.
    const TRIAL: Self = Self {
        strip: 16,
        every: 6,
    };
    /// Enough for a busy picture, on which the trial would be slow.
    const GLANCE: Self = Self {
        strip: 4,
        every: 24,
    };
}

pub fn write(
    raster: &Raster,
    metadata: &Metadata,
    out: &mut dyn Write,
    progress: &dyn Progress,
) -> Result<()> {
    let image = raster.to_image();
    progress.check(1, 2)?;
    let pixels: &[Pixel] = image.as_chunks().0;
    let sample = if is_busy(pixels) {
        Sample::GLANCE
    } else {
        Sample::TRIAL
    };
    let (color, palette, bytes) = match indexed(pixels) {
        Some((palette, indices)) => (ColorType::Indexed, Some(palette), indices),
        None if raster.is_opaque() => (ColorType::Rgb, None, without_alpha(image.into_raw())),
        None => (ColorType::Rgba, None, image.into_raw()),
    };

    let nothing = vec![0; raster.viewport.width as usize * color.samples()];
    let filtered = |filter: Filter, Sample { strip, every }| {
        let rows = bytes.chunks(nothing.len()).zip(
            [&nothing[..]]
                .into_iter()
                .chain(bytes.chunks(nothing.len())),
        );
        let mut filtered =
            Vec::with_capacity(bytes.len() / every + raster.viewport.height as usize);
        for (_, (row, above)) in rows
            .enumerate()
            .filter(|(number, _)| (number / strip).is_multiple_of(every))
        {
            filter.apply(row, above, color.samples(), &mut filtered);
        }
        filtered
    };
    // Lines and text repeat as they are. Gradients repeat only as differences.
    let pixel = color.samples();
    let row = nothing.len() + 1;
    let sizes = [Filter::None, Filter::Paeth].into_par_iter().map(|filter| {
        let bytes = &filtered(filter, sample);
        let part = Rows { bytes, pixel, row }.deflate(0..bytes.len());
        (part.deflated.len() * sample.every, filter)
    });
    let (size, filter) = sizes.min().expect("two filters");
    let bytes = &filtered(filter, Sample::ALL);
    let data = compressed(Rows { bytes, pixel, row }, size >= NOISY);

    let mut encoder = encoder(out, raster.viewport, color, metadata)?;
    if let Some(colors) = palette {
        set_palette(&mut encoder, &colors);
    }
    let mut writer = encoder.write_header().map_err(failure)?;
    writer.write_chunk(chunk::IDAT, &data).map_err(failure)?;
    progress.check(2, 2)?;
    writer.finish().map_err(failure)
}

/// Whether most pixels differ from the next one. It looks at one pixel in every 101.
fn is_busy(pixels: &[Pixel]) -> bool {
    let stretches = pixels.as_chunks::<101>().0;
    let differing = stretches.iter().filter(|stretch| stretch[0] != stretch[1]);
    2 * differing.count() > stretches.len()
}

/// The zlib stream of filtered rows, whose parts are compressed in parallel.
fn compressed(rows: Rows, is_noisy: bool) -> Vec<u8> {
    let bytes = rows.bytes;
    let len = if is_noisy { NOISY_PART } else { PART };
    let starts = (0..bytes.len()).into_par_iter().step_by(len);
    let parts: Vec<Part> = starts
        .with_max_len(1)
        .map(|start| {
            let end = bytes.len().min(start + len);
            if is_noisy {
                Part::searched(&bytes[..start], &bytes[start..end], 4, end == bytes.len())
            } else {
                rows.deflate(start..end)
            }
        })
        .collect();
    let mut stream = Stream::default();
    let mut data = Vec::new();
    for part in parts {
        data.extend(stream.append(part));
    }
    data
}

/// In place, since fresh pages cost more than the copying.
fn without_alpha(mut bytes: Vec<u8>) -> Vec<u8> {
    let pixels = bytes.len() / 4;
    (0..pixels).for_each(|pixel| bytes.copy_within(4 * pixel..4 * pixel + 4, 3 * pixel));
    bytes.truncate(3 * pixels);
    bytes
}

/// The colours and each pixel's number among them, if there are at most 256.
fn indexed(pixels: &[Pixel]) -> Option<(Vec<Pixel>, Vec<u8>)> {
    let mut colors = Vec::new();
    let mut numbers = FxHashMap::default();
    let mut indices = Vec::with_capacity(pixels.len());
    for same in pixels.chunk_by(|a, b| a == b) {
        let number = *numbers
            .entry(u32::from_le_bytes(same[0]))
            .or_insert_with(|| {
                colors.push(same[0]);
                colors.len() - 1
            });
        indices.extend(std::iter::repeat_n(u8::try_from(number).ok()?, same.len()));
    }
    Some((colors, indices))
}
