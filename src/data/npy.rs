//! NumPy arrays, flattened in C order.

use super::bins::Binner;
use super::text::Missing;
use crate::error::{Error, Result};
use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};
use std::io::Read;

pub const MAGIC: &[u8] = b"\x93NUMPY";

pub fn read(mut stream: impl Read, missing: &Missing, bins: &mut Binner) -> Result<()> {
    let header = header(&mut stream)?;
    let unsupported =
        || Error::input(format!("the array holds {}; save it as booleans, integers or floats", header.dtype().descr()));
    let DType::Plain(kind) = header.dtype() else {
        return Err(Error::input("the array has named fields; save one of them as an array of its own"));
    };
    let size = kind.size_field() as usize;
    let number: fn(u64, usize) -> f64 = match (kind.type_char(), size) {
        (TypeChar::Bool, 1) => |bits, _| f64::from(bits != 0),
        (TypeChar::Uint, 1 | 2 | 4 | 8) => |bits, _| bits as f64,
        (TypeChar::Int, 1 | 2 | 4 | 8) => |bits, size| ((bits << (64 - 8 * size)) as i64 >> (64 - 8 * size)) as f64,
        (TypeChar::Float, 2) => |bits, _| npyz::half::f16::from_bits(bits as u16).into(),
        (TypeChar::Float, 4) => |bits, _| f32::from_bits(bits as u32).into(),
        (TypeChar::Float, 8) => |bits, _| f64::from_bits(bits),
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
    let index = |number: u64| match header.order() {
        Order::C => number,
        Order::Fortran => {
            shape.iter().fold((0, number), |(index, rest), &side| (index * side + rest % side, rest / side)).0
        }
    };
    let (mut done, mut buffer) = (0, Vec::new());
    while done < total {
        let wanted = (total - done).min(1 << 15);
        buffer.clear();
        if stream.by_ref().take(wanted * size as u64).read_to_end(&mut buffer)? < wanted as usize * size {
            return Err(Error::input(format!(
                "the array is cut short: it has {} of its {total} values",
                done + (buffer.len() / size) as u64
            )));
        }
        for bytes in buffer.chunks(size) {
            let push = |bits: u64, &byte: &u8| (bits << 8) | u64::from(byte);
            let value =
                number(if is_big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rfold(0, push) }, size);
            let is_missing = |&missing: &f64| value == missing || (size == 4 && value == f64::from(missing as f32));
            bins.add(index(done), if missing.numbers.iter().any(is_missing) { f64::NAN } else { value });
            done += 1;
        }
    }
    // Reading to the end is also what checks a gzip's checksum.
    if stream.read(&mut [0])? > 0 {
        Err(Error::input("there is more data after the array; save one array to a file"))
    } else {
        Ok(())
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
