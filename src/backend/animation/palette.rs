//! One palette for all frames of an animation, so that nothing flickers.

use rustc_hash::FxHashMap;
use std::{cmp::Reverse, collections::BinaryHeap};

type Rgba = [u8; 4];

/// The least opacity that is kept. It is below that of the faintest part of any figure.
const FAINTEST: u8 = 12;
/// The entry that has no colour. It also stands for a pixel that stays as it is.
pub const CLEAR: u8 = 0;
/// Pixels are compared so many at a time.
const STRIDE: usize = 8;

pub struct Palette {
    pub colors: Vec<Rgba>,
    /// Where pixels are either clear or opaque, as in a GIF, the colour that translucent ones are blended with.
    matte: Option<Rgba>,
}

impl Palette {
    /// Picks up to 255 of the samples' own colours, so that flat areas keep theirs exactly.
    pub fn new(samples: impl Iterator<Item = (Rgba, u64)>, matte: Option<Rgba>) -> Self {
        let mut palette = Self {
            colors: vec![[0; 4]],
            matte,
        };
        let mut counts: FxHashMap<Rgba, u64> = FxHashMap::default();
        samples.for_each(|(color, count)| {
            *counts.entry(palette.storable(color)).or_default() += count
        });
        let visible = counts.into_iter().filter(|(color, _)| color[3] > 0);
        let mut candidates: Vec<_> = visible
            .map(|(color, count)| (Reverse(count.isqrt()), color))
            .collect();
        candidates.sort_unstable();
        candidates.truncate(1 << 15);

        // Each choice is the colour that the palette so far serves worst. Errors only fall, so only the greatest needs
        // to be brought up to date, with the entries that came since.
        let mut errors: BinaryHeap<_> = candidates
            .into_iter()
            .map(|own| (own.0.0 << 20, own, 1))
            .collect();
        while let Some((error, own @ (Reverse(weight), color), since)) = errors.pop()
            && error > 0
            && palette.colors.len() < 256
        {
            match palette.colors[since..]
                .iter()
                .map(|&entry| distance(entry, color))
                .min()
            {
                Some(least) => errors.push((
                    error.min(weight * u64::from(least)),
                    own,
                    palette.colors.len(),
                )),
                None => palette.colors.push(color),
            }
        }
        palette
    }

    /// The nearest entry for each pixel. `known` remembers colours between frames.
    pub fn add_indices(
        &self,
        pixels: &[Rgba],
        known: &mut FxHashMap<u32, u8>,
        indices: &mut Vec<u8>,
    ) {
        let mut entry_of = |pixel: Rgba| match known.get(&u32::from_le_bytes(pixel)) {
            Some(&entry) => entry,
            None => self.learn(pixel, known),
        };
        // Going run by run would stumble on every soft edge.
        let (strides, rest) = pixels.as_chunks::<STRIDE>();
        let mut last = &[[0; 4]; STRIDE];
        let mut entries = [CLEAR; STRIDE];
        for stride in strides {
            if stride != last {
                entries
                    .iter_mut()
                    .zip(stride)
                    .for_each(|(entry, &pixel)| *entry = entry_of(pixel));
                last = stride;
            }
            indices.extend_from_slice(&entries);
        }
        indices.extend(rest.iter().map(|&pixel| entry_of(pixel)));
    }

    #[cold]
    fn learn(&self, pixel: Rgba, known: &mut FxHashMap<u32, u8>) -> u8 {
        let color = self.storable(pixel);
        // With the entry in the low byte of its distance, the search becomes vector code.
        let entries = self.colors.iter().zip(0..).skip(usize::from(color[3] > 0));
        let nearest = entries
            .map(|(&own, entry)| (distance(own, color) << 8) | entry)
            .fold(u32::MAX << 8, u32::min) as u8;
        known.insert(u32::from_le_bytes(pixel), nearest);
        nearest
    }

    pub fn rgb(&self) -> Vec<u8> {
        self.colors
            .iter()
            .flat_map(|color| &color[..3])
            .copied()
            .collect()
    }

    fn storable(&self, color: Rgba) -> Rgba {
        let Some(matte) = self.matte else {
            return color;
        };
        let alpha = u32::from(color[3]);
        let blended = |channel: usize| {
            ((u32::from(color[channel]) * alpha + u32::from(matte[channel]) * (255 - alpha) + 127)
                / 255) as u8
        };
        if color[3] < FAINTEST {
            [0; 4]
        } else {
            [blended(0), blended(1), blended(2), 255]
        }
    }
}

pub fn count(pixels: &[Rgba], counts: &mut FxHashMap<Rgba, u64>) {
    each_run(pixels, |pixel, len| {
        *counts.entry(pixel).or_default() += len as u64
    });
}

#[inline(always)]
fn each_run(mut pixels: &[Rgba], mut visit: impl FnMut(Rgba, usize)) {
    while let Some(&first) = pixels.first() {
        let whole = STRIDE
            * pixels
                .as_chunks()
                .0
                .iter()
                .take_while(|&&stride| stride == [first; STRIDE])
                .count();
        let len = whole
            + pixels[whole..]
                .iter()
                .take_while(|&&pixel| pixel == first)
                .count();
        visit(first, len);
        pixels = &pixels[len..];
    }
}

fn distance(a: Rgba, b: Rgba) -> u32 {
    let [a, b] = [a, b].map(u32::from_le_bytes);
    let apart =
        |channel: usize| ((a >> (8 * channel)) & 255).abs_diff((b >> (8 * channel)) & 255) as u16;
    (0..4)
        .map(|channel| [2, 4, 1, 8][channel] * u32::from(apart(channel) * apart(channel)))
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(cases(20))]

        #[test]
        fn each_entry_was_the_colour_served_worst_and_each_pixel_gets_the_nearest(
            counts in prop::collection::btree_map(
                [0..=255u8, 0..=255, 0..=255, 1..=255],
                1..400u64,
                1..400,
            ),
        ) {
            let palette = Palette::new(counts.clone().into_iter(), None);
            prop_assert_eq!(palette.colors.len(), 1 + counts.len().min(255));
            let least = |color, entries: &[Rgba]| {
                entries
                    .iter()
                    .map(|&entry| distance(entry, color))
                    .min()
                    .unwrap_or(1 << 20)
            };
            for (entry, &chosen) in palette.colors.iter().enumerate().skip(1).step_by(7) {
                let error = |color| {
                    counts[&color].isqrt() * u64::from(least(color, &palette.colors[1..entry]))
                };
                prop_assert_eq!(Some(error(chosen)), counts.keys().copied().map(error).max());
            }

            let pixels: Vec<Rgba> = counts
                .iter()
                .flat_map(|(&color, &count)| vec![color; count as usize % 30])
                .collect();
            let mut indices = Vec::new();
            palette.add_indices(&pixels, &mut FxHashMap::default(), &mut indices);
            prop_assert_eq!(indices.len(), pixels.len());
            for (pixel, entry) in pixels.into_iter().zip(indices) {
                prop_assert_eq!(
                    distance(palette.colors[usize::from(entry)], pixel),
                    least(pixel, &palette.colors[1..])
                );
            }
        }
    }
}
