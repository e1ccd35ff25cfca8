//! Turns pixels into PNG's filtered rows.

use crate::backend::raster::{Pixel, straight};

const UNFILTERED: u8 = 0;
const UP: u8 = 2;

/// Each row is written as its difference from the one above, except the first, so that bands stay independent.
pub fn rows(pixels: &[Pixel], width: usize, opaque: bool, into: &mut Vec<u8>) {
    if opaque {
        rows_of(pixels, width, |[red, green, blue, _]| [red, green, blue], into);
    } else {
        rows_of(pixels, width, straight, into);
    }
}

fn rows_of<const N: usize>(pixels: &[Pixel], width: usize, stored: impl Fn(Pixel) -> [u8; N], into: &mut Vec<u8>) {
    const STRIDE: usize = 8;
    into.clear();
    into.resize(pixels.len() / width * (width * N + 1), 0);
    for (number, (row, out)) in pixels.chunks(width).zip(into.chunks_mut(width * N + 1)).enumerate() {
        out[0] = if number == 0 { UNFILTERED } else { UP };
        let out = out[1..].as_chunks_mut::<N>().0;
        if number == 0 {
            out.iter_mut().zip(row).for_each(|(out, &pixel)| *out = stored(pixel));
            continue;
        }
        let above = &pixels[(number - 1) * width..][..width];
        let difference = |out: &mut [[u8; N]], row: &[Pixel], above: &[Pixel]| {
            for ((out, &pixel), &above) in out.iter_mut().zip(row).zip(above) {
                let (pixel, above) = (stored(pixel), stored(above));
                *out = std::array::from_fn(|channel| pixel[channel].wrapping_sub(above[channel]));
            }
        };
        let ((out, out_rest), (row, row_rest), (above, above_rest)) =
            (out.as_chunks_mut::<STRIDE>(), row.as_chunks::<STRIDE>(), above.as_chunks::<STRIDE>());
        for ((out, row), above) in out.iter_mut().zip(row).zip(above).filter(|((_, row), above)| row != above) {
            difference(out, row, above);
        }
        difference(out_rest, row_rest, above_rest);
    }
}
