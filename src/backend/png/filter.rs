//! PNG's filters: each byte as its difference from a prediction.

use super::deflate::Residual;
use crate::backend::raster::Pixel;
use crate::bitmask::{bitmask, set_bits};

/// Pixels are filtered so many at a time.
const STRIDE: usize = 64;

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
        for (number, (row, above)) in pixels
            .chunks(width)
            .zip([&nothing[..]].into_iter().chain(pixels.chunks(width)))
            .enumerate()
        {
            self.residuals
                .resize(self.residuals.len().max(count + width), Residual::default());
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

            let here = row[1..].as_chunks::<STRIDE>().0.iter();
            let left = row.as_chunks::<STRIDE>().0;
            let up = above[1..].as_chunks::<STRIDE>().0.iter();
            let corner = above.as_chunks::<STRIDE>().0;
            let mut place = start + 1 + channels;
            for ((here, left), (up, corner)) in here.zip(left).zip(up.zip(corner)) {
                // Most of a picture is flat.
                if left[0] != corner[0] || !are_same(here, up) {
                    let bytes = differences(here, left, up, corner).map(|bytes| bytes & kept);
                    for pixel in set_bits(bitmask(|pixel| bytes[pixel] != 0)) {
                        residuals[count] = Residual::new(place + pixel * channels, bytes[pixel]);
                        count += 1;
                    }
                }
                place += STRIDE * channels;
            }
            for x in 1 + (width - 1) / STRIDE * STRIDE..width {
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
#[multiversion::multiversion(targets("x86_64+avx2+bmi1"))]
fn sift(sparse: &mut SparseFilter, pixels: &[Pixel], width: usize, channels: usize) -> usize {
    sparse.rows(pixels, width, channels)
}

/// Without an early exit, so that it becomes vector code.
#[inline(always)]
fn are_same(one: &[Pixel; STRIDE], other: &[Pixel; STRIDE]) -> bool {
    let mut differing = 0;
    for (&one, &other) in one.iter().zip(other) {
        differing |= u32::from_ne_bytes(one) ^ u32::from_ne_bytes(other);
    }
    differing == 0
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
