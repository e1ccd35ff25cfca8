//! One palette for all frames of an animation, so that nothing flickers.

use image::RgbaImage;
use rustc_hash::FxHashMap;

type Rgba = [u8; 4];

/// The least opacity that is kept. It is below that of the faintest part of any figure.
const FAINTEST: u8 = 12;
/// The entry that has no colour. It also stands for a pixel that stays as it is.
pub const CLEAR: u8 = 0;

pub struct Palette {
    pub colors: Vec<Rgba>,
    /// Where pixels are either clear or opaque, as in a GIF, the colour that translucent ones are blended with.
    matte: Option<Rgba>,
}

impl Palette {
    /// Picks up to 255 of the samples' own colours, so that flat areas keep theirs exactly.
    pub fn new(samples: &[RgbaImage], matte: Option<Rgba>) -> Self {
        let mut palette = Self { colors: vec![[0; 4]], matte };
        let mut counts: FxHashMap<Rgba, u64> = FxHashMap::default();
        for same in samples.iter().flat_map(|image| image.as_chunks().0.chunk_by(|a, b| a == b)) {
            *counts.entry(palette.storable(same[0])).or_default() += same.len() as u64;
        }
        let mut candidates: Vec<_> = counts.into_iter().map(|(color, count)| (color, count.isqrt(), 1 << 20)).collect();
        candidates.sort_unstable_by_key(|&(color, weight, _)| (std::cmp::Reverse(weight), color));
        candidates.retain(|(color, ..)| color[3] > 0);
        candidates.truncate(1 << 15);

        // Each choice is the colour that the palette so far serves worst.
        while let Some(&(chosen, ..)) =
            candidates.iter().max_by_key(|&&(_, weight, error)| weight * error).filter(|_| palette.colors.len() < 256)
        {
            palette.colors.push(chosen);
            candidates.retain_mut(|(color, _, error)| {
                *error = distance(*color, chosen).min(*error);
                *error > 0
            });
        }
        palette
    }

    /// The nearest entry for each pixel. `known` remembers colours between frames.
    pub fn indices(&self, image: &RgbaImage, known: &mut FxHashMap<Rgba, u8>) -> Vec<u8> {
        let mut indices = Vec::with_capacity(image.len() / 4);
        for same in image.as_chunks().0.chunk_by(|a, b| a == b) {
            let nearest = || {
                let color = self.storable(same[0]);
                (usize::from(color[3] > 0)..self.colors.len())
                    .min_by_key(|&entry| distance(self.colors[entry], color))
                    .unwrap_or(0) as u8
            };
            indices.extend(std::iter::repeat_n(*known.entry(same[0]).or_insert_with(nearest), same.len()));
        }
        indices
    }

    pub fn rgb(&self) -> Vec<u8> {
        self.colors.iter().flat_map(|color| &color[..3]).copied().collect()
    }

    fn storable(&self, color: Rgba) -> Rgba {
        let Some(matte) = self.matte else { return color };
        let alpha = u32::from(color[3]);
        let blended = |channel: usize| {
            ((u32::from(color[channel]) * alpha + u32::from(matte[channel]) * (255 - alpha) + 127) / 255) as u8
        };
        if color[3] < FAINTEST { [0; 4] } else { [blended(0), blended(1), blended(2), 255] }
    }
}

fn distance(a: Rgba, b: Rgba) -> u64 {
    (0..4).map(|channel| [2, 4, 1, 8][channel] * u64::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}
