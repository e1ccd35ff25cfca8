//! NumPy arrays, flattened in C order.

use super::binary::in_blocks;
use super::bins::{Binner, Totals};
use super::text::{Missing, integer};
use crate::error::{Error, Result};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, half::f16};
use std::io::Read;

pub const MAGIC: &[u8] = b"\x93NUMPY";

/// A function of its own for each type, so that each becomes vector code.
macro_rules! decoder {
    ($from_little_endian:expr) => {
        |bytes, is_big_endian, values| decode(bytes, is_big_endian, values, $from_little_endian)
    };
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn decode<const N: usize, F: Fn([u8; N]) -> f64>(bytes: &[u8], is_big_endian: bool, values: &mut Vec<f64>, number: F) {
    values.resize(bytes.len() / N, 0.0);
    for (value, &(mut item)) in values.iter_mut().zip(bytes.as_chunks::<N>().0) {
        if is_big_endian {
            item.reverse();
        }
        *value = number(item);
    }
}

/// Tells its shape.
pub fn read(mut stream: impl Read, missing: &Missing, bins: &mut Binner) -> Result<Vec<u64>> {
    let header = header(&mut stream)?;
    let unsupported =
        || Error::input(format!("the array holds {}; save it as booleans, integers or floats", header.dtype().descr()));
    let DType::Plain(kind) = header.dtype() else {
        return Err(Error::input("the array has named fields; save one of them as an array of its own"));
    };
    let size = kind.size_field() as usize;
    let decode: fn(&[u8], bool, &mut Vec<f64>) = match (kind.type_char(), size) {
        (TypeChar::Bool, 1) => decoder!(|bytes| f64::from(u8::from_le_bytes(bytes) != 0)),
        (TypeChar::Uint, 1) => decoder!(|bytes| u8::from_le_bytes(bytes).into()),
        (TypeChar::Uint, 2) => decoder!(|bytes| u16::from_le_bytes(bytes).into()),
        (TypeChar::Uint, 4) => decoder!(|bytes| u32::from_le_bytes(bytes).into()),
        (TypeChar::Uint, 8) => decoder!(|bytes| u64::from_le_bytes(bytes) as f64),
        (TypeChar::Int, 1) => decoder!(|bytes| i8::from_le_bytes(bytes).into()),
        (TypeChar::Int, 2) => decoder!(|bytes| i16::from_le_bytes(bytes).into()),
        (TypeChar::Int, 4) => decoder!(|bytes| i32::from_le_bytes(bytes).into()),
        (TypeChar::Int, 8) => decoder!(|bytes| i64::from_le_bytes(bytes) as f64),
        (TypeChar::Float, 2) => decoder!(|bytes| f16::from_le_bytes(bytes).into()),
        (TypeChar::Float, 4) => decoder!(|bytes| f32::from_le_bytes(bytes).into()),
        (TypeChar::Float, 8) => decoder!(f64::from_le_bytes),
        (TypeChar::DateTime | TypeChar::TimeDelta, _) => {
            return Err(Error::input(
                "the array holds times (datetime64 or timedelta64), not numbers; save it with .astype('int64')",
            ));
        }
        _ => return Err(unsupported()),
    };
    let is_big_endian = kind.endianness() == Endianness::Big;
    let (shape, total) = (header.shape(), header.len());

    // In Fortran order the first axis runs fastest, so each value goes to the place that C order gives it.
    let transposed = |number: u64| {
        shape.iter().fold((0, number), |(index, rest), &side| (index * side + rest % side, rest / side)).0
    };
    let is_in_order = header.order() == Order::C || shape.len() < 2;
    // Each missing value as the array would hold it. An `f64` cannot tell all integers apart, so their bytes must match too.
    let held = |text: &String| match (text.parse::<f64>().ok()?, kind.type_char(), size) {
        (number, TypeChar::Float, 2) => {
            Some((f64::from(f16::from_f64(number)), None)).filter(|(own, _)| own.is_finite() == number.is_finite())
        }
        (number, TypeChar::Float, 4) => {
            Some((f64::from(number as f32), None)).filter(|(own, _)| own.is_finite() == number.is_finite())
        }
        (number, TypeChar::Int | TypeChar::Uint, 8) => {
            let bits = integer(text).unwrap_or(number as i128) as u64;
            Some((number, Some(if is_big_endian { bits.to_be_bytes() } else { bits.to_le_bytes() })))
        }
        (number, ..) => Some((number, None)),
    };
    let missing: Vec<_> = missing.texts.iter().filter_map(held).collect();
    let work = |bytes: &[u8], _, values: &mut Vec<f64>| {
        decode(bytes, is_big_endian, values);
        for (number, exact) in &missing {
            let matches =
                |(value, own): &(&mut f64, &[u8])| **value == *number && exact.is_none_or(|exact| exact == **own);
            values.iter_mut().zip(bytes.chunks(size)).filter(matches).for_each(|(value, _)| *value = f64::NAN);
        }
        Totals::of(values)
    };
    bins.expect(total);
    let len = in_blocks(stream.by_ref().take(total.saturating_mul(size as u64)), work, |totals, offset, values| {
        bins.totals.join(totals);
        match offset / size as u64 {
            first if is_in_order => bins.place_run(first, values),
            first => values.iter().zip(first..).for_each(|(&value, number)| bins.place(transposed(number), value)),
        }
        Ok(())
    })?;
    let count = len / size as u64;
    if count < total {
        return Err(Error::input(format!("the array is cut short: it has {count} of its {total} values")));
    }
    // Reading to the end is also what checks a gzip's checksum.
    if stream.read(&mut [0])? > 0 {
        Err(Error::input("there is more data after the array; save one array to a file"))
    } else {
        Ok(shape.into())
    }
}

/// `npyz` parses it, once it is known to be small: in its length, its nesting and its shape.
fn header(stream: &mut impl Read) -> Result<NpyHeader> {
    const DEEPEST: i32 = 4;
    let damaged = || Error::input("this is not a .npy file of numbers, or its header is damaged");
    let mut start = Vec::new();
    stream.take(10).read_to_end(&mut start)?;
    let &[_, _, _, _, _, _, version, _, low, high] = start.as_slice() else { return Err(damaged()) };
    let mut text = Vec::new();
    stream.take(u64::from(u16::from_le_bytes([low, high])) + if version > 1 { 2 } else { 0 }).read_to_end(&mut text)?;
    // It knows neither the long integers of Python 2 nor the native byte order.
    let native = if cfg!(target_endian = "big") { "'>" } else { "'<" };
    let text = String::from_utf8_lossy(&text).replace("L,", " ,").replace("L)", " )").replace("'=", native);

    let depths = text.chars().scan(0i32, |depth, letter| {
        *depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        Some(*depth)
    });
    let shape = text
        .split("shape")
        .nth(1)
        .unwrap_or_default()
        .split(')')
        .next()
        .unwrap_or_default()
        .split(|letter: char| !letter.is_ascii_digit());
    let len = shape.filter_map(|side| side.parse::<f64>().ok()).map(|side| side.max(1.0)).product::<f64>();
    if depths.max() > Some(DEEPEST) || len >= 2f64.powi(63) || (version > 1 && !text.starts_with("\0\0")) {
        return Err(damaged());
    }
    NpyHeader::from_reader(start.as_slice().chain(text.as_bytes())).map_err(|_| damaged())
}
