//! One palette for all frames of an animation, so that nothing flickers.

use image::RgbaImage;
use rustc_hash::FxHashMap;

type Rgba = [u8; 4];

pub struct Palette {
    pub colors: Vec<Rgba>,
    /// Whether pixels are either clear or opaque, as in a GIF.
    one_bit_alpha: bool,
}

impl Palette {
    /// Picks up to 256 of the samples' own colours, so that flat areas keep theirs exactly.
    pub fn new(samples: &[RgbaImage], one_bit_alpha: bool) -> Self {
        let mut palette = Self { colors: Vec::new(), one_bit_alpha };
        let mut counts: FxHashMap<Rgba, u64> = FxHashMap::default();
        for same in samples.iter().flat_map(|image| image.as_chunks().0.chunk_by(|a, b| a == b)) {
            *counts.entry(palette.storable(same[0])).or_default() += same.len() as u64;
        }
        let mut candidates: Vec<_> = counts.into_iter().map(|(color, count)| (color, count.isqrt(), 1 << 20)).collect();
        candidates.sort_unstable_by_key(|&(color, weight, _)| (std::cmp::Reverse(weight), color));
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
                (0..self.colors.len()).min_by_key(|&entry| distance(self.colors[entry], color)).unwrap_or(0) as u8
            };
            indices.extend(std::iter::repeat_n(*known.entry(same[0]).or_insert_with(nearest), same.len()));
        }
        indices
    }

    pub fn rgb(&self) -> Vec<u8> {
        self.colors.iter().flat_map(|color| &color[..3]).copied().collect()
    }

    fn storable(&self, [red, green, blue, alpha]: Rgba) -> Rgba {
        match alpha {
            _ if !self.one_bit_alpha => [red, green, blue, alpha],
            ..100 => [0; 4],
            _ => [red, green, blue, 255],
        }
    }
}

fn distance(a: Rgba, b: Rgba) -> u64 {
    (0..4).map(|channel| [2, 4, 1, 8][channel] * u64::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}
