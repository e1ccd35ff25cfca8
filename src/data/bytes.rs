//! Any file, byte by byte.

use super::Indices;
use super::bins::{Binned, Binner, Binning, Subject};
use crate::error::{Result, require};
use crate::spelling::keywords;
use std::io::Read;

keywords! {
    /// What a heatmap shows of a file's bytes.
    pub enum ByteView as "a view of bytes" {
        /// A cell's commonest of 0x00, control, printable, high and 0xFF.
        Class = "class",
        /// Bits per byte, in each block of 256 bytes.
        Entropy = "entropy",
        /// The byte as a number.
        Value = "value",
    }
}

/// An entropy block is `4^4` bytes.
const BLOCK_LEVEL: u32 = 4;
pub const BLOCK: usize = 1 << (2 * BLOCK_LEVEL);
/// The mean entropy of a block of random bytes. It is under 8 because some bytes repeat.
pub const RANDOM_ENTROPY: f64 = 7.175;

pub fn read(mut stream: impl Read, view: ByteView, binning: Binning) -> Result<Binned> {
    require!(
        view != ByteView::Class || binning.aggregate.is_none(),
        "--aggregate conflicts with classes of bytes; use --bytes value or entropy"
    );
    // Bytes are counted from the window's start, so that blocks are whole.
    let given = binning.indices()?;
    let window = given.unwrap_or(Indices::ALL);
    let unit = if view == ByteView::Entropy { BLOCK_LEVEL } else { 0 };
    let from_zero = given.map(|window| Indices { first: 0, last: (window.last - window.first) >> (2 * unit) });
    let mut bins = Binner::new(
        Binning { least_levels: binning.least_levels.saturating_sub(unit), ..binning.within(from_zero) },
        Subject::Bytes(view),
    )?;
    let mut classes = Classes { counts: Vec::new(), level: bins.shape().1 };

    let skipped = std::io::copy(&mut stream.by_ref().take(window.first), &mut std::io::sink())?;
    let (mut stream, mut buffer) = (stream.take((window.last - window.first).saturating_add(1)), Vec::new());
    let (mut offset, mut histogram) = (0, [0; 256]);
    while stream.by_ref().take(1 << 18).read_to_end(&mut buffer)? > 0 {
        match view {
            ByteView::Entropy => buffer
                .chunks(BLOCK)
                .zip(offset / BLOCK as u64..)
                .for_each(|(block, index)| bins.add(index, entropy(block))),
            ByteView::Value => buffer.iter().zip(offset..).for_each(|(&byte, index)| bins.place(index, byte.into())),
            ByteView::Class => classes.add(&buffer, offset, &mut bins)?,
        }
        buffer.iter().for_each(|&byte| histogram[usize::from(byte)] += 1);
        offset += buffer.len() as u64;
        buffer.clear();
    }
    require!(offset > 0 || skipped == 0, "--window starts past the end of the file, which has {skipped} bytes");

    if view != ByteView::Entropy {
        histogram.into_iter().zip(0..=255u8).for_each(|(times, byte)| bins.totals.add(byte.into(), times));
    }
    bins.totals.count = offset.into();
    for (cell, counts) in classes.counts.iter().enumerate() {
        bins.set(cell, (0..counts.len()).rev().max_by_key(|&class| counts[class]).unwrap_or(0) as f64);
    }
    let mut binned = bins.finish()?;
    binned.indices = Indices { first: window.first, last: window.first + offset - 1 };
    (binned.level, binned.placed) = (binned.level + unit, offset.into());
    Ok(binned)
}

/// How many bytes of each class each cell holds.
struct Classes {
    counts: Vec<[u32; 5]>,
    level: u32,
}

impl Classes {
    fn add(&mut self, bytes: &[u8], offset: u64, bins: &mut Binner) -> Result<()> {
        let last = bins.cell_of(offset + bytes.len() as u64 - 1).unwrap_or(0);
        while self.level < bins.shape().1 {
            let merged = |four: &[[u32; 5]]| {
                std::array::from_fn(|class| four.iter().fold(0, |sum: u32, counts| sum.saturating_add(counts[class])))
            };
            (self.counts, self.level) = (self.counts.chunks(4).map(merged).collect(), self.level + 1);
        }
        require!(
            self.level < 16,
            "a cell of classes is past its limit of 1 GiB; use a higher --order or a smaller --window"
        );
        self.counts.resize(last + 1, [0; 5]);
        for (&byte, index) in bytes.iter().zip(offset..) {
            self.counts[(index >> (2 * self.level)) as usize][usize::from(CLASSES[usize::from(byte)])] += 1;
        }
        Ok(())
    }
}

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 256 {
        classes[byte] = match byte as u8 {
            0 => 0,
            b'\t' | b'\n' | b'\r' | b' '..=b'~' => 2,
            0x80..0xff => 3,
            0xff => 4,
            _ => 1,
        };
        byte += 1;
    }
    classes
};

fn entropy(block: &[u8]) -> f64 {
    static WEIGHTS: std::sync::LazyLock<Vec<f64>> =
        std::sync::LazyLock::new(|| (0..=BLOCK).map(|count| count as f64 * (count.max(1) as f64).log2()).collect());
    let (mut counts, weights) = ([0u16; 256], &*WEIGHTS);
    block.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    (weights[block.len()] - counts.iter().map(|&count| weights[usize::from(count)]).sum::<f64>()) / block.len() as f64
}
