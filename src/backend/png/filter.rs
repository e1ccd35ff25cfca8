//! Turns pixels into PNG's filtered rows.

use crate::backend::raster::{Pixel, straight};

const UNFILTERED: u8 = 0;
const UP: u8 = 2;

/// Each row is written as its difference from the one above, except the first, so that bands stay independent.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn rows(pixels: &[Pixel], width: usize, opaque: bool, into: &mut Vec<u8>) {
    if opaque { rows_of::<3>(pixels, width, into) } else { rows_of::<4>(pixels, width, into) }
}

/// For `N` channels. Most of a picture is the same as the row above, and is skipped a stretch at a time.
#[inline(always)]
fn rows_of<const N: usize>(pixels: &[Pixel], width: usize, into: &mut Vec<u8>) {
    const STRIDE: usize = 8;
    into.clear();
    into.resize(pixels.len() / width * (width * N + 1), 0);
    let nothing = vec![[0; 4]; width];
    let rows_above = std::iter::once(&nothing[..]).chain(pixels.chunks(width));
    for (number, ((row, above), out)) in
        pixels.chunks(width).zip(rows_above).zip(into.chunks_mut(width * N + 1)).enumerate()
    {
        out[0] = if number == 0 { UNFILTERED } else { UP };
        let (out, out_rest) = out[1..].as_chunks_mut::<N>().0.as_chunks_mut::<STRIDE>();
        let ((row, row_rest), (above, above_rest)) = (row.as_chunks::<STRIDE>(), above.as_chunks::<STRIDE>());
        for ((out, row), above) in out.iter_mut().zip(row).zip(above) {
            if row != above {
                *out = difference(row, above);
            }
        }
        for ((out, &pixel), &above) in out_rest.iter_mut().zip(row_rest).zip(above_rest) {
            [*out] = difference(&[pixel], &[above]);
        }
    }
}

#[inline(always)]
fn difference<const N: usize, const LEN: usize>(row: &[Pixel; LEN], above: &[Pixel; LEN]) -> [[u8; N]; LEN] {
    let [mut row, above] = [row, above].map(|pixels| if N == 4 { pixels.map(straight) } else { *pixels });
    row.as_flattened_mut()
        .iter_mut()
        .zip(above.as_flattened())
        .for_each(|(byte, above)| *byte = byte.wrapping_sub(*above));
    row.map(|pixel| std::array::from_fn(|channel| pixel[channel]))
}
