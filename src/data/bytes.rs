//! Any file, byte by byte.

use super::binary::in_blocks;
use super::bins::{Binned, Binner, Binning, Subject, Totals};
use super::{ByteView, Indices, classes};
use crate::diagnostic::message;
use crate::error::{Result, require};
use std::{io::Read, sync::LazyLock};

/// An entropy block is `4^4` bytes.
const BLOCK_LEVEL: u32 = 4;
pub const BLOCK: usize = 1 << (2 * BLOCK_LEVEL);
/// The mean entropy of a block of random bytes. It is under 8 because some bytes repeat.
pub const RANDOM_ENTROPY: f64 = 7.175;

pub fn read(mut stream: impl Read, view: ByteView, binning: Binning) -> Result<Binned> {
    require!(
        view != ByteView::Class || binning.aggregate.is_none(),
        "--aggregate conflicts with classes of bytes; use `--bytes value` or entropy"
    );
    // Bytes are counted from the window's start, so that blocks are whole.
    let given = binning.indices()?;
    let window = given.unwrap_or(Indices::ALL);
    let unit = if view == ByteView::Entropy {
        BLOCK_LEVEL
    } else {
        0
    };
    let from_zero = given.map(|window| Indices {
        first: 0,
        last: (window.last - window.first) >> (2 * unit),
    });
    let mut of_blocks = binning.within(from_zero);
    of_blocks.alignment.levels = binning.alignment.levels.saturating_sub(unit);
    let mut bins = Binner::new(of_blocks, Subject::Bytes(view))?;

    let skipped = std::io::copy(
        &mut stream.by_ref().take(window.first),
        &mut std::io::sink(),
    )?;
    let known = binning.len.filter(|_| given.is_none());
    known.inspect(|&len| bins.expect(len.div_ceil(1 << (2 * unit))));
    let taken = stream
        .by_ref()
        .take(known.unwrap_or((window.last - window.first).saturating_add(1)));
    let offset = if view == ByteView::Class {
        classes::read(taken, known.is_some() || given.is_some(), &mut bins)?
    } else {
        let work = |bytes: &[u8], _, values: &mut Vec<f64>| {
            values.clear();
            match view {
                ByteView::Entropy => values.extend(bytes.chunks(BLOCK).map(entropy)),
                _ => values.extend(bytes.iter().map(|&byte| f64::from(byte))),
            }
            Totals::of(values)
        };
        in_blocks(taken, work, |totals, offset, values| {
            bins.totals.join(totals);
            bins.place_run(offset >> (2 * unit), values);
            Ok(())
        })?
    };
    require!(
        offset > 0 || skipped == 0,
        "--window starts past the end of the file, which has {skipped} bytes",
        skipped
    );

    bins.totals.count = offset.into();
    bins.totals.check_has_values()?;
    let mut binned = bins.finish();
    binned.origin = message!("as they are, by {view}", view);
    binned.indices = Indices {
        first: window.first,
        last: window.first + offset - 1,
    };
    // Only a large file tells its length.
    let rest = std::io::copy(&mut stream.take(1 << 20), &mut std::io::sink())?;
    let end = if rest < 1 << 20 {
        binned.indices.last + rest
    } else {
        u64::MAX
    };
    binned.greatest = binning.len.map_or(end, |len| len.saturating_sub(1));
    (binned.level, binned.placed) = (binned.level + unit, offset.into());
    Ok(binned)
}

fn entropy(block: &[u8]) -> f64 {
    /// Weights are integers, which add up faster, with this many bits of fraction.
    const BITS: i32 = 52;
    fn weight(count: usize) -> u64 {
        (count as f64 * (count.max(1) as f64).log2() * 2f64.powi(BITS)) as u64
    }
    /// What a byte's weight gains as its count goes up by one.
    static GAINS: LazyLock<[u64; BLOCK]> =
        LazyLock::new(|| std::array::from_fn(|count| weight(count + 1) - weight(count)));
    // Padding is common, and each of its counts would wait for the one before.
    if block[1..] == block[..block.len() - 1] {
        return 0.0;
    }
    let mut counts = [0u8; 256];
    let gains = &*GAINS;
    let mut sum = 0;
    for &byte in block {
        let count = &mut counts[usize::from(byte)];
        sum += gains[usize::from(*count)];
        *count = count.wrapping_add(1);
    }
    let whole = if block.len() == BLOCK {
        2048 << BITS
    } else {
        weight(block.len())
    };
    (whole - sum) as f64 / 2f64.powi(BITS) / block.len() as f64
}
