//! NumPy arrays. One of two dimensions keeps its rows, and any other is flattened in C order.

use super::binary::in_blocks;
use super::bins::{Binned, Binner, Binning, Matrix, Subject, Totals};
use super::text::{Missing, integer};
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::spelling::quoted;
use std::io::Read;

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// From here on, a float of 16 bits is infinite.
const PAST_HALVES: f64 = 65_520.0;

/// A function of its own for each type, so that each becomes vector code.
macro_rules! decoder {
    ($from_little_endian:expr) => {
        |bytes, is_big_endian, values| decode(bytes, is_big_endian, values, $from_little_endian)
    };
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn decode<const N: usize, F: Fn([u8; N]) -> f64>(
    bytes: &[u8],
    is_big_endian: bool,
    values: &mut Vec<f64>,
    number: F,
) {
    values.resize(bytes.len() / N, 0.0);
    for (value, &(mut item)) in values.iter_mut().zip(bytes.as_chunks::<N>().0) {
        if is_big_endian {
            item.reverse();
        }
        *value = number(item);
    }
}

pub fn read(mut stream: impl Read, missing: &Missing, binning: Binning) -> Result<Binned> {
    let ArrayHeader {
        descr,
        is_fortran,
        shape,
    } = header(&mut stream)?;
    let kind = descr.trim_start_matches(['<', '>', '=', '|']);
    let decode: fn(&[u8], bool, &mut Vec<f64>) = match kind {
        "b1" => decoder!(|bytes| f64::from(u8::from_le_bytes(bytes) != 0)),
        "u1" => decoder!(|bytes| u8::from_le_bytes(bytes).into()),
        "u2" => decoder!(|bytes| u16::from_le_bytes(bytes).into()),
        "u4" => decoder!(|bytes| u32::from_le_bytes(bytes).into()),
        "u8" => decoder!(|bytes| u64::from_le_bytes(bytes) as f64),
        "i1" => decoder!(|bytes| i8::from_le_bytes(bytes).into()),
        "i2" => decoder!(|bytes| i16::from_le_bytes(bytes).into()),
        "i4" => decoder!(|bytes| i32::from_le_bytes(bytes).into()),
        "i8" => decoder!(|bytes| i64::from_le_bytes(bytes) as f64),
        "f2" => decoder!(|bytes| half(u16::from_le_bytes(bytes))),
        "f4" => decoder!(|bytes| f32::from_le_bytes(bytes).into()),
        "f8" => decoder!(f64::from_le_bytes),
        _ if kind.starts_with(['M', 'm']) => {
            return Err(Error::input(message!(
                "the array holds times (datetime64 or timedelta64), not numbers; save it with .astype('int64')"
            )));
        }
        _ => {
            return Err(Error::input(message!(
                "the array holds {descr}; save it as booleans, integers or floats",
                descr = quoted(&descr)
            )));
        }
    };
    let size = usize::from(kind.as_bytes()[1] - b'0');
    let is_big_endian =
        descr.starts_with('>') || (cfg!(target_endian = "big") && !descr.starts_with('<'));
    let total: u64 = shape.iter().product();

    // In Fortran order the first axis runs fastest, so each value goes to the place that C order gives it.
    let transposed = |number: u64| {
        shape
            .iter()
            .fold((0, number), |(index, rest), &side| {
                (index * side + rest % side, rest / side)
            })
            .0
    };
    let is_in_order = !is_fortran || shape.len() < 2;
    // Each missing value as the array would hold it. An `f64` cannot tell all integers apart, so their bytes must match too.
    let held = |text: &String| {
        let number: f64 = text.parse().ok()?;
        let rounded = match kind {
            "f2" if number.abs() < PAST_HALVES => (0..=u16::MAX)
                .map(half)
                .min_by(|a, b| (a - number).abs().total_cmp(&(b - number).abs()))?,
            "f4" if (number as f32).is_finite() => (number as f32).into(),
            _ => number,
        };
        let bits = ["i8", "u8"]
            .contains(&kind)
            .then(|| integer(text).unwrap_or(number as i128) as u64);
        Some((
            rounded,
            bits.map(if is_big_endian {
                u64::to_be_bytes
            } else {
                u64::to_le_bytes
            }),
        ))
    };
    let missing: Vec<_> = missing.texts.iter().filter_map(held).collect();
    let work = |bytes: &[u8], _, values: &mut Vec<f64>| {
        decode(bytes, is_big_endian, values);
        for (number, exact) in &missing {
            let matches = |(value, own): &(&mut f64, &[u8])| {
                **value == *number && exact.is_none_or(|exact| exact == **own)
            };
            values
                .iter_mut()
                .zip(bytes.chunks(size))
                .filter(matches)
                .for_each(|(value, _)| *value = f64::NAN);
        }
        Totals::of(values)
    };
    let matrix = if let [rows, columns] = shape[..] {
        Matrix::new(rows, columns, binning)?
    } else {
        None
    };
    let mut bins = Binner::new(
        if matrix.is_some() {
            binning.of_matrix()
        } else {
            binning
        },
        Subject::Values,
    )?;
    if matrix.is_none() {
        bins.expect(total);
    }
    let len = in_blocks(
        stream.by_ref().take(total.saturating_mul(size as u64)),
        work,
        |totals, offset, values| {
            bins.totals.join(totals);
            match offset / size as u64 {
                first if is_in_order => bins.place_in(matrix, first, values),
                first => values.iter().zip(first..).for_each(|(&value, number)| {
                    bins.place_in(matrix, transposed(number), &[value])
                }),
            }
            Ok(())
        },
    )?;
    let count = len / size as u64;
    if count < total {
        return Err(Error::input(message!(
            "the array is cut short: it has {count} of its {total} values",
            count,
            total
        )));
    }
    // Reading to the end is also what checks a gzip's checksum.
    if stream.read(&mut [0])? > 0 {
        return Err(Error::input(message!(
            "there is more data after the array; save one array to a file"
        )));
    }
    let sides: Vec<String> = shape.iter().map(u64::to_string).collect();
    let origin = match (shape.len(), matrix) {
        (..=1, _) => message!("from a NumPy array"),
        (_, Some(_)) => message!(
            "from a NumPy array of shape {shape}",
            shape = sides.join(" × ")
        ),
        (_, None) => message!(
            "from a NumPy array of shape {shape}, flattened",
            shape = sides.join(" × ")
        ),
    };
    Ok(Binned {
        matrix,
        origin,
        ..bins.finish()
    })
}

/// A float of 16 bits is an `f32` with a short exponent, which a power of two makes up for.
#[inline(always)]
fn half(bits: u16) -> f64 {
    let widened = u32::from(bits & 0x8000) << 16 | u32::from(bits & 0x7fff) << 13;
    let is_finite = bits & 0x7c00 != 0x7c00;
    f64::from(f32::from_bits(if is_finite {
        widened
    } else {
        widened | 0x7f80_0000
    })) * (1u128 << 112) as f64
}

struct ArrayHeader {
    descr: String,
    is_fortran: bool,
    shape: Vec<u64>,
}

/// A Python dictionary with three keys, after its length.
fn header(stream: &mut impl Read) -> Result<ArrayHeader> {
    let damaged = || {
        Error::input(message!(
            "this is not a .npy file of numbers, or its header is damaged"
        ))
    };
    let mut start = Vec::new();
    let mut text = Vec::new();
    stream.take(10).read_to_end(&mut start)?;
    let Some(&[version @ 1..=3, _, low, high]) = start.strip_prefix(MAGIC) else {
        return Err(damaged());
    };
    // Later versions have two more bytes of length, which only a header of named fields needs.
    stream
        .take(u64::from(u16::from_le_bytes([low, high])) + if version > 1 { 2 } else { 0 })
        .read_to_end(&mut text)?;
    let text = String::from_utf8_lossy(&text)
        .replace(char::is_whitespace, "")
        .replace('"', "'");
    let value = |key: &str| Some(text.split_once(&format!("'{key}':"))?.1);
    if value("descr").is_some_and(|descr| descr.starts_with("[(")) {
        return Err(Error::input(message!(
            "the array has named fields; save one of them as an array of its own"
        )));
    }
    let parsed = || {
        let sides = value("shape")?
            .trim_start_matches(['(', '['])
            .split_once([')', ']'])?
            .0
            .split_terminator(',');
        let shape: Vec<u64> = sides.map(|side| side.parse().ok()).collect::<Option<_>>()?;
        shape.iter().try_fold(1i64, |len, &side| {
            len.checked_mul(side.max(1).try_into().ok()?)
        })?;
        let is_fortran = ["False", "True"]
            .into_iter()
            .position(|word| value("fortran_order").is_some_and(|own| own.starts_with(word)))?
            == 1;
        Some(ArrayHeader {
            descr: value("descr")?
                .strip_prefix('\'')?
                .split_once('\'')?
                .0
                .into(),
            is_fortran,
            shape,
        })
    };
    parsed()
        .filter(|_| {
            text.ends_with('}') && text.starts_with(if version > 1 { "\0\0{" } else { "{" })
        })
        .ok_or_else(damaged)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_half_is_what_its_fields_say() {
        for bits in 0..=u16::MAX {
            let fraction = f64::from(bits & 0x3ff) / 1024.0;
            let magnitude = match i32::from(bits >> 10 & 31) {
                0 => fraction * 2f64.powi(-14),
                31 => f64::INFINITY * if fraction == 0.0 { 1.0 } else { f64::NAN },
                exponent => (1.0 + fraction) * 2f64.powi(exponent - 15),
            };
            assert_eq!(
                super::half(bits).to_string(),
                if bits >> 15 == 1 {
                    -magnitude
                } else {
                    magnitude
                }
                .to_string()
            );
        }
    }
}
