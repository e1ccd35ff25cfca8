//! PNG's filters: each byte as its difference from a prediction.

use super::deflate::Residual;
use crate::backend::raster::Pixel;

const STRIDE: usize = 8;
const STRETCHES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Filter {
    None,
    Sub,
    Paeth = 4,
}

impl Filter {
    /// Appends a row with its filter's number. A pixel has `step` bytes.
    pub fn apply(self, row: &[u8], above: &[u8], step: usize, out: &mut Vec<u8>) {
        out.push(self as u8);
        let from_above = self == Self::Paeth;
        out.extend(
            row[..step]
                .iter()
                .zip(above)
                .map(|(&here, &up)| here.wrapping_sub(if from_above { up } else { 0 })),
        );
        let around = row[step..]
            .iter()
            .zip(row)
            .zip(above[step..].iter().zip(above));
        match self {
            Self::None => out.extend(&row[step..]),
            Self::Sub => out.extend(around.map(|((&here, &left), _)| here.wrapping_sub(left))),
            Self::Paeth => out.extend(around.map(|((&here, &left), (&up, &corner))| {
                here.wrapping_sub(paeth(left, up, corner))
            })),
        }
    }
}

/// Lists the pixels that Paeth's filter leaves, which are corners and soft edges.
#[derive(Default)]
pub struct SparseFilter {
    /// Longer than what it holds, so that writing takes no branch.
    residuals: Vec<Residual>,
    /// The stretches of one row that differ from the row above.
    changed: Vec<u32>,
}

impl SparseFilter {
    /// The first row is predicted from the left alone, so that bands stay independent. Alpha must be straight.
    pub fn sift(&mut self, pixels: &[Pixel], width: usize, channels: usize) -> &mut [Residual] {
        let count = sift(self, pixels, width, channels);
        &mut self.residuals[..count]
    }

    #[inline(always)]
    fn rows(&mut self, pixels: &[Pixel], width: usize, channels: usize) -> usize {
        let nothing = vec![[0; 4]; width];
        let mut count = 0;
        let kept = u32::MAX >> (32 - 8 * channels);
        self.changed.resize(width / STRIDE + 1, 0);
        for (number, (row, above)) in pixels
            .chunks(width)
            .zip([&nothing[..]].into_iter().chain(pixels.chunks(width)))
            .enumerate()
        {
            self.residuals.resize(
                self.residuals.len().max(count + width + STRIDE),
                Residual::default(),
            );
            let start = number * (width * channels + 1);
            let residuals = &mut self.residuals[..];
            let [first] = differences(&[row[0]], &[[0; 4]], &[above[0]], &[[0; 4]]);
            let filter = if number == 0 {
                Filter::Sub
            } else {
                Filter::Paeth
            };
            residuals[count] = Residual::new(start, first & kept).after(filter as u8);
            count += 1;

            let here = row[1..].as_chunks::<STRIDE>().0;
            let left = row.as_chunks::<STRIDE>().0;
            let up = above[1..].as_chunks::<STRIDE>().0;
            let corner = above.as_chunks::<STRIDE>().0;
            let mut changed = 0;
            // Most of a picture is flat, and is passed over many stretches at a time.
            let is_flat = |pixels: std::ops::Range<usize>| {
                let pairs = row[pixels.clone()].iter().zip(&above[pixels]);
                pairs.fold(0, |all, (&own, &up)| {
                    all | (u32::from_ne_bytes(own) ^ u32::from_ne_bytes(up))
                }) == 0
            };
            for first in (0..here.len()).step_by(STRETCHES) {
                if first + STRETCHES <= here.len()
                    && left[first][0] == corner[first][0]
                    && is_flat(1 + first * STRIDE..1 + (first + STRETCHES) * STRIDE)
                {
                    continue;
                }
                for stretch in first..here.len().min(first + STRETCHES) {
                    self.changed[changed] = stretch as u32;
                    changed += usize::from(
                        (here[stretch] != up[stretch]) | (left[stretch][0] != corner[stretch][0]),
                    );
                }
            }
            for &stretch in &self.changed[..changed] {
                let stretch = stretch as usize;
                let at = start + 1 + (1 + stretch * STRIDE) * channels;
                let out = &mut residuals[count..count + STRIDE];
                let mut taken = 0;
                for (pixel, residual) in differences(
                    &here[stretch],
                    &left[stretch],
                    &up[stretch],
                    &corner[stretch],
                )
                .into_iter()
                .enumerate()
                {
                    out[taken % STRIDE] = Residual::new(at + pixel * channels, residual & kept);
                    taken += usize::from(residual & kept != 0);
                }
                count += taken;
            }
            for x in 1 + here.len() * STRIDE..width {
                let [residual] =
                    differences(&[row[x]], &[row[x - 1]], &[above[x]], &[above[x - 1]]);
                residuals[count] = Residual::new(start + 1 + x * channels, residual & kept);
                count += usize::from(residual & kept != 0);
            }
        }
        count
    }
}

/// Compiles all that is inlined into it once more for wider vectors, and chooses at run time.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn sift(sparse: &mut SparseFilter, pixels: &[Pixel], width: usize, channels: usize) -> usize {
    sparse.rows(pixels, width, channels)
}

#[inline(always)]
fn differences<const LEN: usize>(
    here: &[Pixel; LEN],
    left: &[Pixel; LEN],
    up: &[Pixel; LEN],
    corner: &[Pixel; LEN],
) -> [u32; LEN] {
    let mut differences = *here;
    let around = left
        .as_flattened()
        .iter()
        .zip(up.as_flattened())
        .zip(corner.as_flattened());
    for (byte, ((&left, &up), &corner)) in differences.as_flattened_mut().iter_mut().zip(around) {
        *byte = byte.wrapping_sub(paeth(left, up, corner));
    }
    differences.map(u32::from_le_bytes)
}

/// Whichever is nearest to left + up - corner. The distances are kept within bytes, so that they become vector code.
#[inline(always)]
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let apart = |a: u8, b: u8| a.saturating_sub(b) | b.saturating_sub(a);
    let to_left = apart(up, corner);
    let to_up = apart(left, corner);
    let to_corner = if (up < corner) == (left < corner) {
        u8::MAX
    } else {
        apart(to_left, to_up)
    };
    let nearer = if to_left <= to_up { left } else { up };
    if to_left.min(to_up) <= to_corner {
        nearer
    } else {
        corner
    }
}
