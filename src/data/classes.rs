//! The commonest class of byte in each cell.

use super::binary::{BLOCK_LEVEL, in_blocks};
use super::bins::{Binner, Totals};
use crate::error::{Result, require};
use std::io::Read;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// How many bytes are 0x00, control, printable, high and 0xFF.
type Counts = [u32; 5];

/// Gives each cell the commonest class of its bytes, and returns the length of the stream.
///
/// Cells merge as the stream outgrows them. If the size of the cells `is_final`, their counts need not be kept for merging.
pub fn read(stream: impl Read, is_final: bool, bins: &mut Binner) -> Result<u64> {
    let level = AtomicU32::new(bins.shape().1);
    // A block may be counted in finer cells than there are by the time that it is taken.
    let work = |bytes: &[u8], _, _: &mut _| {
        let own = level.load(Relaxed).min(BLOCK_LEVEL);
        (counted(bytes, 1 << (2 * own)), own, totals(bytes))
    };
    let mut open = Vec::<Counts>::new();
    let mut closed = 0;
    let len = in_blocks(stream, work, |(parts, own, totals), offset, _| {
        bins.totals.join(totals);
        let last = bins.cell_of(offset + totals.count as u64 - 1).unwrap_or(0);
        let now = bins.shape().1;
        require!(
            now < 16,
            "a cell of classes is past its limit of 1 GiB; use a higher --order or a smaller --window"
        );
        for _ in level.swap(now, Relaxed)..now {
            open = open
                .chunks(4)
                .map(|four| four.iter().fold([0; 5], sum))
                .collect();
        }
        open.resize(last + 1 - closed, [0; 5]);
        for (part, number) in parts.iter().zip(offset >> (2 * own)..) {
            let cell = &mut open[(number >> (2 * (now - own))) as usize - closed];
            *cell = sum(*cell, part);
        }
        if is_final {
            bins.push_classes(open.drain(..last - closed).map(commonest));
            closed = last;
        }
        Ok(())
    })?;
    bins.push_classes(open.into_iter().map(commonest));
    Ok(len)
}

fn sum(old: Counts, new: &Counts) -> Counts {
    std::array::from_fn(|class| old[class] + new[class])
}

/// The first, in a tie.
fn commonest(counts: Counts) -> u8 {
    let ranked = (0..5).map(|class| (u64::from(counts[class]) << 8) | (4 - class as u64));
    4 - ranked.max().unwrap_or(0) as u8
}

/// Each class as a 1 in a field of 12 bits.
static ONE_HOT: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        let class = match byte as u8 {
            0 => 0,
            b'\t' | b'\n' | b'\r' | b' '..=b'~' => 2,
            0x80..0xff => 3,
            0xff => 4,
            _ => 1,
        };
        table[byte] = 1 << (12 * class);
        byte += 1;
    }
    table
};

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn counted(bytes: &[u8], per_cell: usize) -> Vec<Counts> {
    const LANES: usize = 32;
    let mut cells = Vec::with_capacity(bytes.len() / per_cell + 1);
    for cell in bytes.chunks(per_cell) {
        let (vectors, rest) = cell.as_chunks::<LANES>();
        let packed: u64 = rest.iter().map(|&byte| ONE_HOT[usize::from(byte)]).sum();
        let mut counts = std::array::from_fn(|class| (packed >> (12 * class)) as u32 & 0xfff);
        // Each lane counts in a byte, so it must be emptied in time.
        for vectors in vectors.chunks(255) {
            let mut lanes = [[0u8; LANES]; 4];
            for vector in vectors {
                for (lane, &byte) in vector.iter().enumerate() {
                    let is_printable = (b' '..=b'~').contains(&byte)
                        | (byte == b'\t')
                        | (byte == b'\n')
                        | (byte == b'\r');
                    for (lanes, is) in
                        lanes
                            .iter_mut()
                            .zip([byte == 0, is_printable, byte >= 0x80, byte == 0xff])
                    {
                        lanes[lane] = lanes[lane].wrapping_add(is.into());
                    }
                }
            }
            let [zero, printable, high, full]: [u32; 4] = std::array::from_fn(|class| {
                lanes[class].iter().map(|&count| u32::from(count)).sum()
            });
            let control = (vectors.len() * LANES) as u32 - zero - printable - high;
            counts = sum(counts, &[zero, control, printable, high - full, full]);
        }
        cells.push(counts);
    }
    cells
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn totals(bytes: &[u8]) -> Totals {
    let mut min = u8::MAX;
    let mut max = 0;
    let mut sum = 0u32;
    for &byte in bytes {
        (min, max) = (min.min(byte), max.max(byte));
    }
    for &byte in bytes {
        sum += u32::from(byte);
    }
    Totals::new(bytes.len() as u128, [sum.into(), min.into(), max.into()])
}
