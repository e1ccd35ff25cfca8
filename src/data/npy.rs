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

/// An array whose header has been read.
struct Array {
    shape: Vec<u64>,
    is_in_order: bool,
    /// The bytes to a value.
    size: usize,
    is_big_endian: bool,
    decode: fn(&[u8], bool, &mut Vec<f64>),
    codes: Vec<Code>,
}

impl Array {
    fn open(stream: &mut impl Read, missing: &Missing) -> Result<Self> {
        let ArrayHeader {
            descr,
            is_fortran,
            shape,
        } = header(stream)?;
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

        let is_big_endian =
            descr.starts_with('>') || (cfg!(target_endian = "big") && !descr.starts_with('<'));
        Ok(Self {
            is_in_order: !is_fortran || shape.len() < 2,
            shape,
            size: usize::from(kind.as_bytes()[1] - b'0'),
            is_big_endian,
            decode,
            codes: missing
                .texts
                .iter()
                .filter_map(|text| Code::new(text, kind, is_big_endian))
                .collect(),
        })
    }

    fn len(&self) -> u64 {
        self.shape.iter().product()
    }

    /// Gives `take` each block of values with its totals and the number of its first value in the file.
    fn each_block(
        &self,
        mut stream: impl Read,
        mut take: impl FnMut(Totals, u64, &[f64]),
    ) -> Result<()> {
        let total = self.len();
        let size = self.size as u64;
        let len = in_blocks(
            stream.by_ref().take(total.saturating_mul(size)),
            |bytes, _, values| {
                (self.decode)(bytes, self.is_big_endian, values);
                self.codes
                    .iter()
                    .for_each(|code| code.blank_out(values, bytes.chunks(self.size)));
                Totals::of(values)
            },
            |totals, offset, values| {
                take(totals, offset / size, values);
                Ok(())
            },
        )?;
        let count = len / size;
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
        Ok(())
    }
}

/// Reads a `.npy` file of two dimensions as its columns. `check` gets its shape first, and may refuse it.
pub fn read_columns(
    mut stream: impl Read,
    missing: &Missing,
    check: impl Fn(&[u64]) -> Result<()>,
) -> Result<Vec<Vec<f64>>> {
    let array = Array::open(&mut stream, missing)?;
    check(&array.shape)?;
    let [rows, width] = [array.shape[0], array.shape[1]];
    let mut columns = vec![Vec::new(); width as usize];
    array.each_block(stream, |_, first, values| {
        for (&value, number) in values.iter().zip(first..) {
            let column = if array.is_in_order {
                number % width
            } else {
                number / rows
            };
            columns[column as usize].push(value);
        }
    })?;
    Ok(columns)
}

/// Reads a `.npy` file into cells.
pub fn read(mut stream: impl Read, missing: &Missing, binning: Binning) -> Result<Binned> {
    let array = Array::open(&mut stream, missing)?;
    let shape = &array.shape;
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
        bins.expect(array.len());
    }
    array.each_block(stream, |totals, first, values| {
        bins.totals.join(totals);
        if array.is_in_order {
            return bins.place_in(matrix, first, values);
        }
        for (&value, number) in values.iter().zip(first..) {
            bins.place_in(matrix, c_index(shape, number), &[value]);
        }
    })?;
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

/// The place that C order gives to the value at `number` in a Fortran array, whose first axis runs fastest.
fn c_index(shape: &[u64], mut number: u64) -> u64 {
    let mut index = 0;
    for side in shape {
        index = index * side + number % side;
        number /= side;
    }
    index
}

/// A number that stands for a missing value, as an array of some type holds it.
struct Code {
    value: f64,
    /// An `f64` cannot tell all integers of 64 bits apart, so their bytes must match too.
    bytes: Option<[u8; 8]>,
}

impl Code {
    fn new(text: &str, kind: &str, is_big_endian: bool) -> Option<Self> {
        let number: f64 = text.parse().ok()?;
        let value = match kind {
            "f2" if number.abs() < PAST_HALVES => (0..=u16::MAX)
                .map(half)
                .min_by(|a, b| (a - number).abs().total_cmp(&(b - number).abs()))?,
            "f4" if (number as f32).is_finite() => (number as f32).into(),
            _ => number,
        };
        let bits = integer(text).unwrap_or(number as i128) as u64;
        let bytes = if is_big_endian {
            bits.to_be_bytes()
        } else {
            bits.to_le_bytes()
        };
        Some(Self {
            value,
            bytes: ["i8", "u8"].contains(&kind).then_some(bytes),
        })
    }

    /// Turns each value that is this code into NaN. `items` has the bytes of each value.
    fn blank_out(&self, values: &mut [f64], items: std::slice::Chunks<u8>) {
        for (value, item) in values.iter_mut().zip(items) {
            if *value == self.value && self.bytes.is_none_or(|bytes| bytes == *item) {
                *value = f64::NAN;
            }
        }
    }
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

/// Reads the header of a `.npy` file: a version, a length, and then a Python dictionary with three keys.
fn header(stream: &mut impl Read) -> Result<ArrayHeader> {
    let mut start = Vec::new();
    stream.take(10).read_to_end(&mut start)?;
    let Some(&[version @ 1..=3, _, low, high]) = start.strip_prefix(MAGIC) else {
        return Err(damaged());
    };
    // Later versions have two more bytes of length, which only a header of named fields needs.
    let padding = if version > 1 { "\0\0" } else { "" };
    let len = u64::from(u16::from_le_bytes([low, high])) + padding.len() as u64;
    let mut text = Vec::new();
    stream.take(len).read_to_end(&mut text)?;
    let text = String::from_utf8_lossy(&text)
        .replace(char::is_whitespace, "")
        .replace('"', "'");
    if after_key(&text, "descr").is_some_and(|descr| descr.starts_with("[(")) {
        return Err(Error::input(message!(
            "the array has named fields; save one of them as an array of its own"
        )));
    }
    text.strip_prefix(padding)
        .and_then(parse_dictionary)
        .ok_or_else(damaged)
}

fn damaged() -> Error {
    Error::input(message!(
        "this is not a .npy file of numbers, or its header is damaged"
    ))
}

/// Parses a dictionary with no spaces, such as `{'descr':'<f4','fortran_order':False,'shape':(2,3)}`.
fn parse_dictionary(text: &str) -> Option<ArrayHeader> {
    let text = text.strip_prefix('{')?.strip_suffix('}')?;
    let (descr, _) = after_key(text, "descr")?
        .strip_prefix('\'')?
        .split_once('\'')?;
    let order = after_key(text, "fortran_order")?;
    let is_fortran = order.starts_with("True");
    if !is_fortran && !order.starts_with("False") {
        return None;
    }
    let (sides, _) = after_key(text, "shape")?
        .trim_start_matches(['(', '['])
        .split_once([')', ']'])?;
    let mut shape = Vec::new();
    let mut len = 1i64;
    for side in sides.split_terminator(',') {
        let side: u64 = side.parse().ok()?;
        len = len.checked_mul(side.max(1).try_into().ok()?)?;
        shape.push(side);
    }
    Some(ArrayHeader {
        descr: descr.into(),
        is_fortran,
        shape,
    })
}

fn after_key<'a>(dictionary: &'a str, key: &str) -> Option<&'a str> {
    let (_, rest) = dictionary.split_once(&format!("'{key}':"))?;
    Some(rest)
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
