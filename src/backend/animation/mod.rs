//! GIF and APNG files, whose frames hold only what changes. They are painted and compressed in parallel.

mod palette;
mod patch;

use self::palette::{CLEAR, Palette};
use super::png::{encoder, failure, set_palette, zlib};
use super::raster::{Band, Raster, Viewport};
use super::signature;
use crate::drawing::{Color, Metadata};
use crate::error::{Error, Result};
use crate::parallel::Pool;
use crate::progress::Progress;
use patch::{Indices, Patch};
use png::chunk;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::io::{self, Write};

/// Lends out the frame of a number.
type FrameSource<'a> = dyn Fn(usize, &mut dyn FnMut(&Raster)) + Sync + 'a;

pub struct AnimationEncoder<'a> {
    pub viewport: Viewport,
    pub is_opaque: bool,
    pub matte: Color,
    pub frames: usize,
    pub frames_per_second: u32,
    /// How long the last frame stays, in hundredths of a second, if that is longer than the others do.
    pub hold: Option<u16>,
    pub frame: &'a FrameSource<'a>,
    pub metadata: &'a Metadata,
    pub progress: &'a (dyn Progress + 'static),
}

impl AnimationEncoder<'_> {
    pub fn write_gif(&self, out: &mut dyn Write) -> Result<()> {
        let failure = |error| match error {
            gif::EncodingError::Io(error) => Error::from(error),
            other => io::Error::other(other).into(),
        };
        let palette = self.palette(Some(self.matte));
        let width = self.viewport.width as u16;
        let height = self.viewport.height as u16;
        let mut encoder = gif::Encoder::new(out, width, height, &palette.rgb()).map_err(failure)?;
        if self.frames > 1 {
            encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
        }
        for comment in [signature::GIF_COMMENT, self.metadata.description.as_bytes()] {
            encoder
                .write_raw_extension(gif::Extension::Comment.into(), &[comment])
                .map_err(failure)?;
        }

        // Delays are whole hundredths. They alternate to keep the rate, unless all are to be alike.
        let time = |number: usize| {
            (number * 100 + self.frames_per_second as usize / 2) / self.frames_per_second as usize
        };
        let delay = |number: usize| match self.hold {
            Some(hold) if number + 1 == self.frames => hold,
            Some(_) => (time(number + 1) - time(number)) as u16,
            None => time(1) as u16,
        };
        // Only clearing a whole frame makes a pixel transparent again.
        let erases = |frame: &[u8], next: &[u8]| {
            !self.is_opaque
                && frame.iter().zip(next).fold(false, |erases, (&own, &next)| {
                    erases | (own != CLEAR && next == CLEAR)
                })
        };
        let blank = vec![CLEAR; self.viewport.pixels() as usize];
        let compress = |number: usize, [before, own, after]: [Option<&Indices>; 3]| {
            let own = own.unwrap_or(&blank);
            let width = usize::from(width);
            let under = before
                .filter(|before| !erases(before, own))
                .unwrap_or(&blank);
            let is_cleared = after.map_or_else(
                || self.frames > 1 && own.contains(&CLEAR),
                |after| erases(own, after),
            );
            let patch = match number {
                0 => self.whole(own, under),
                _ => Patch::new(own, if is_cleared { &blank } else { under }, width),
            };
            let frame = gif::Frame {
                delay: delay(number),
                dispose: if is_cleared {
                    gif::DisposalMethod::Background
                } else {
                    gif::DisposalMethod::Keep
                },
                left: patch.columns.start as u16,
                top: patch.rows.start as u16,
                width: patch.columns.len() as u16,
                height: patch.rows.len() as u16,
                ..Default::default()
            };
            with_own_palette(
                gif::Frame {
                    buffer: patch.simplest().into(),
                    ..frame
                },
                &palette,
            )
        };
        self.stream(&palette, compress, |_, frame| {
            encoder.write_lzw_pre_encoded_frame(&frame).map_err(failure)
        })?;
        encoder.into_inner().map(drop).map_err(failure)
    }

    pub fn write_apng(&self, out: &mut dyn Write) -> Result<()> {
        let palette = self.palette(None);
        let Viewport { width, .. } = self.viewport;
        let mut encoder = encoder(out, self.viewport, png::ColorType::Indexed, self.metadata)?;
        set_palette(&mut encoder, &palette.colors);
        // The encoder's own frames are compressed one at a time, so the chunks are put together here.
        let mut writer = encoder.write_header().map_err(failure)?;
        let mut write = |name, words: &[u32], rest: &[u8]| {
            let data: Vec<u8> = words
                .iter()
                .flat_map(|word| word.to_be_bytes())
                .chain(rest.iter().copied())
                .collect();
            writer.write_chunk(name, &data).map_err(failure)
        };
        write(chunk::acTL, &[self.frames as u32, 0], &[])?;

        let compress = |_, [before, own, _]: [Option<&Indices>; 3]| {
            let own = own.expect("the frame itself");
            let patch = before.map_or_else(
                || self.whole(own, own),
                |before| Patch::new(own, before, width as usize),
            );
            let deflated = |indices: &[u8]| {
                let rows: Vec<&[u8]> = indices
                    .chunks(patch.columns.len())
                    .flat_map(|row| [&[0], row])
                    .collect();
                zlib::Stream::default().append(zlib::Part::searched(&[], &rows.concat(), 5, true))
            };
            // A translucent pixel must replace the one under it, and so then must all.
            let blends = before.is_some()
                && 8 * patch.changes().count() < patch.own.len()
                && patch
                    .changes()
                    .all(|entry| palette.colors[usize::from(entry)][3] == u8::MAX);
            let data = deflated(&if blends {
                patch.simplest()
            } else {
                patch.own.clone()
            });
            (
                data,
                blends,
                [
                    patch.columns.len(),
                    patch.rows.len(),
                    patch.columns.start,
                    patch.rows.start,
                ]
                .map(|side| side as u32),
            )
        };
        self.stream(
            &palette,
            compress,
            |number, (data, blends, [width, height, left, top])| {
                let hold = self.hold.filter(|_| number + 1 == self.frames);
                let (parts, of) =
                    hold.map_or((1, self.frames_per_second), |hold| (hold.into(), 100));
                let sequence = (2 * number as u32).saturating_sub(1);
                write(
                    chunk::fcTL,
                    &[sequence, width, height, left, top, (parts << 16) | of],
                    &[0, blends.into()],
                )?;
                if number == 0 {
                    write(chunk::IDAT, &[], &data)
                } else {
                    write(chunk::fdAT, &[sequence + 1], &data)
                }
            },
        )?;
        writer.finish().map_err(failure)
    }

    fn palette(&self, matte: Option<Color>) -> Palette {
        let count = self.frames.min(8);
        let sample = |step: usize| {
            let mut counts = FxHashMap::default();
            self.paint(
                step * (self.frames - 1) / (count - 1).max(1),
                &mut Band::new(),
                |pixels| palette::count(pixels, &mut counts),
            );
            counts
        };
        Palette::new(
            (0..count)
                .into_par_iter()
                .map(sample)
                .collect::<Vec<_>>()
                .into_iter()
                .flatten(),
            matte.map(|color| color.0),
        )
    }

    fn paint(&self, number: usize, band: &mut Band, mut visit: impl FnMut(&[[u8; 4]])) {
        (self.frame)(number, &mut |raster| {
            for part in 0..raster.bands() {
                raster.paint(part, band);
                visit(band.pixels());
            }
        });
    }

    fn whole(&self, frame: &[u8], under: &[u8]) -> Patch {
        let [width, height] = [self.viewport.width, self.viewport.height].map(|side| side as usize);
        Patch::within(0..width, 0..height, frame, under, width)
    }

    /// `compress` gets each frame between those before and after it.
    fn stream<T: Send>(
        &self,
        palette: &Palette,
        compress: impl Fn(usize, [Option<&Indices>; 3]) -> T + Sync,
        mut write: impl FnMut(usize, T) -> Result<()>,
    ) -> Result<()> {
        let memory = Pool::new(|| (Band::new(), FxHashMap::default()));
        let paint = |number: usize| {
            let mut indices = (number < self.frames)
                .then(|| Vec::with_capacity(self.viewport.pixels() as usize))?;
            memory.with(|(band, known)| {
                self.paint(number, band, |pixels| {
                    palette.add_indices(pixels, known, &mut indices)
                })
            });
            Some(indices)
        };
        let batch = ((1 << 21) / self.viewport.pixels() as usize).clamp(1, 8)
            * rayon::current_num_threads();
        let mut frames = vec![None, paint(0)];
        for first in (0..self.frames).step_by(batch) {
            let count = batch.min(self.frames - first);
            frames.par_extend(
                (first + 1..first + count + 1)
                    .into_par_iter()
                    .with_max_len(1)
                    .map(paint),
            );
            let around = |place: usize| {
                compress(
                    first + place,
                    [0, 1, 2].map(|next| frames[place + next].as_ref()),
                )
            };
            for (number, frame) in (first..).zip(
                (0..count)
                    .into_par_iter()
                    .with_max_len(1)
                    .map(around)
                    .collect::<Vec<_>>(),
            ) {
                write(number, frame)?;
                self.progress.check(number + 1, self.frames)?;
            }
            frames.drain(..count);
        }
        Ok(())
    }
}

/// Compresses a frame. One of few colours gets a palette of just those, which makes its codes shorter.
fn with_own_palette<'a>(mut frame: gif::Frame<'a>, palette: &Palette) -> gif::Frame<'a> {
    const MAX_COLOURS: usize = 32;
    let mut is_used = [false; 256];
    frame
        .buffer
        .iter()
        .for_each(|&entry| is_used[usize::from(entry)] = true);
    frame.transparent = is_used[usize::from(CLEAR)].then_some(CLEAR);
    let used: Vec<u8> = (0..=u8::MAX)
        .filter(|&entry| is_used[usize::from(entry)])
        .collect();
    let mut own = (used.len() <= MAX_COLOURS).then(|| {
        let ranks: [u8; 256] = std::array::from_fn(|entry| {
            used.partition_point(|&own| usize::from(own) < entry) as u8
        });
        let mut colors: Vec<u8> = used
            .iter()
            .flat_map(|&entry| &palette.colors[usize::from(entry)][..3])
            .copied()
            .collect();
        colors.resize(3 * used.len().next_power_of_two().max(2), 0);
        let buffer = frame
            .buffer
            .iter()
            .map(|&entry| ranks[usize::from(entry)])
            .collect();
        gif::Frame {
            buffer,
            palette: Some(colors),
            ..frame
        }
    });
    own.iter_mut()
        .chain([&mut frame])
        .for_each(gif::Frame::make_lzw_pre_encoded);
    own.filter(|own| {
        own.buffer.len() + own.palette.as_ref().map_or(0, Vec::len) < frame.buffer.len()
    })
    .unwrap_or(frame)
}
