//! Turns pixels into PNG's filtered rows.

use crate::backend::raster::Pixel;

const SUB: u8 = 1;
const PAETH: u8 = 4;
const STRIDE: usize = 8;

/// Writes each pixel as its difference from Paeth's prediction, which leaves only corners and soft edges. The first row
/// is predicted from the left alone, so that bands stay independent. Alpha must be straight.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn rows(pixels: &[Pixel], width: usize, opaque: bool, into: &mut Vec<u8>) {
    if opaque { rows_of::<3>(pixels, width, into) } else { rows_of::<4>(pixels, width, into) }
}

/// For `N` channels. Most of a picture is the same as the row above, and is skipped a stretch at a time.
#[inline(always)]
fn rows_of<const N: usize>(pixels: &[Pixel], width: usize, into: &mut Vec<u8>) {
    into.clear();
    into.resize(pixels.len() / width * (width * N + 1), 0);
    let nothing = vec![[0; 4]; width];
    let rows_above = std::iter::once(&nothing[..]).chain(pixels.chunks(width));
    for (number, ((row, above), out)) in
        pixels.chunks(width).zip(rows_above).zip(into.chunks_mut(width * N + 1)).enumerate()
    {
        out[0] = if number == 0 { SUB } else { PAETH };
        let (first, out) = out[1..].as_chunks_mut::<N>().0.split_at_mut(1);
        [first[0]] = residuals(&[row[0]], &[[0; 4]], &[above[0]], &[[0; 4]]);

        let (out, out_rest) = out.as_chunks_mut::<STRIDE>();
        let [here, left, up, corner] =
            [&row[1..], row, &above[1..], above].map(|pixels| pixels.as_chunks::<STRIDE>().0);
        for ((((out, here), left), up), corner) in out.iter_mut().zip(here).zip(left).zip(up).zip(corner) {
            if here != up || left != corner {
                *out = residuals(here, left, up, corner);
            }
        }
        let rest = width - out_rest.len();
        for (out, x) in out_rest.iter_mut().zip(rest..) {
            [*out] = residuals(&[row[x]], &[row[x - 1]], &[above[x]], &[above[x - 1]]);
        }
    }
}

#[inline(always)]
fn residuals<const N: usize, const LEN: usize>(
    here: &[Pixel; LEN],
    left: &[Pixel; LEN],
    up: &[Pixel; LEN],
    corner: &[Pixel; LEN],
) -> [[u8; N]; LEN] {
    let mut residuals = *here;
    for (((byte, &left), &up), &corner) in residuals
        .as_flattened_mut()
        .iter_mut()
        .zip(left.as_flattened())
        .zip(up.as_flattened())
        .zip(corner.as_flattened())
    {
        // The distances from left + up - corner, kept within bytes so that they become vector code.
        let apart = |a: u8, b: u8| a.saturating_sub(b) | b.saturating_sub(a);
        let (to_left, to_up) = (apart(up, corner), apart(left, corner));
        let to_corner = if (up < corner) == (left < corner) { u8::MAX } else { apart(to_left, to_up) };
        let nearer = if to_left <= to_up { left } else { up };
        *byte = byte.wrapping_sub(if to_left.min(to_up) <= to_corner { nearer } else { corner });
    }
    residuals.map(|pixel| std::array::from_fn(|channel| pixel[channel]))
}
