//! A stream of bytes in blocks, worked on by all cores.

use crate::error::Result;
use crate::parallel;
use std::io::{self, ErrorKind, Read};

/// `4^9` bytes, so that a block holds whole cells or lies in one.
pub const BLOCK_LEVEL: u32 = 9;
const BLOCK: usize = 1 << (2 * BLOCK_LEVEL);

/// `work` and `take` get each block with its offset, and the values of an earlier block to overwrite. Returns the length.
pub fn in_blocks<T: Send>(
    mut stream: impl Read,
    work: impl Fn(&[u8], u64, &mut Vec<f64>) -> T + Sync,
    mut take: impl FnMut(T, u64, &[f64]) -> Result<()>,
) -> Result<u64> {
    // Fresh memory would cost more than the work.
    let mut spare = Vec::<(Vec<u8>, Vec<f64>)>::new();
    let mut len = 0;
    let next = |spare: &mut Vec<_>| {
        let (mut bytes, values): (Vec<u8>, _) = spare.pop().unwrap_or_default();
        let count = refill(&mut stream, &mut bytes)? as u64;
        len += count;
        Ok((count > 0).then_some((bytes, len - count, values)))
    };
    let work = |(bytes, offset, mut values): (Vec<u8>, u64, Vec<f64>)| {
        (work(&bytes, offset, &mut values), bytes, offset, values)
    };
    parallel::streamed(
        &mut spare,
        next,
        work,
        |spare, (result, bytes, offset, values)| {
            take(result, offset, &values)?;
            spare.push((bytes, values));
            Ok(())
        },
    )?;
    Ok(len)
}

/// Replaces the bytes with the next block of a stream, and returns its length.
pub fn refill(stream: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<usize> {
    bytes.resize(BLOCK, 0);
    overwrite_from(0, stream, bytes)?;
    Ok(bytes.len())
}

/// Overwrites the bytes from `start` on, and drops those that the stream is too short for. `read_to_end` would clear the
/// memory first, which takes as long as the reading.
pub fn overwrite_from(start: usize, stream: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<()> {
    let mut len = start;
    while len < bytes.len() {
        match stream.read(&mut bytes[len..]) {
            Ok(0) => break,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            count => len += count?,
        }
    }
    bytes.truncate(len);
    Ok(())
}
