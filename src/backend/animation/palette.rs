//! One palette for all frames of an animation, so that nothing flickers.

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
    pub fn new(samples: impl Iterator<Item = (Rgba, u64)>, matte: Option<Rgba>) -> Self {
        let mut palette = Self { colors: vec![[0; 4]], matte };
        let mut counts: FxHashMap<Rgba, u64> = FxHashMap::default();
        samples.for_each(|(color, count)| *counts.entry(palette.storable(color)).or_default() += count);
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
    pub fn add_indices(&self, pixels: &[Rgba], known: &mut FxHashMap<u32, u8>, indices: &mut Vec<u8>) {
        each_run(pixels, |pixel, len| {
            let nearest = || {
                let color = self.storable(pixel);
                (usize::from(color[3] > 0)..self.colors.len())
                    .min_by_key(|&entry| distance(self.colors[entry], color))
                    .unwrap_or(0) as u8
            };
            match (*known.entry(u32::from_le_bytes(pixel)).or_insert_with(nearest), len) {
                (entry, 1) => indices.push(entry),
                (entry, _) => indices.resize(indices.len() + len, entry),
            }
        });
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

pub fn count(pixels: &[Rgba], counts: &mut FxHashMap<Rgba, u64>) {
    each_run(pixels, |pixel, len| *counts.entry(pixel).or_default() += len as u64);
}

#[inline(always)]
fn each_run(mut pixels: &[Rgba], mut visit: impl FnMut(Rgba, usize)) {
    const STRIDE: usize = 8;
    while let Some(&first) = pixels.first() {
        let whole = STRIDE * pixels.as_chunks().0.iter().take_while(|&&stride| stride == [first; STRIDE]).count();
        let len = whole + pixels[whole..].iter().take_while(|&&pixel| pixel == first).count();
        visit(first, len);
        pixels = &pixels[len..];
    }
}

fn distance(a: Rgba, b: Rgba) -> u64 {
    (0..4).map(|channel| [2, 4, 1, 8][channel] * u64::from(a[channel].abs_diff(b[channel])).pow(2)).sum()
}
