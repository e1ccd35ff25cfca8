//! Searches of 64 items at once, which end in a bit for each item.

use wide::u8x16;

/// A bit for each of 64 places that passes a test. A test with no branch becomes vector code.
#[inline(always)]
pub fn bitmask(passes: impl Fn(usize) -> bool) -> u64 {
    let mut flags = [0; 64];
    for (place, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(passes(place)).wrapping_neg();
    }
    let mut bits = 0;
    for (number, &part) in flags.as_chunks().0.iter().enumerate() {
        bits |= u64::from(u8x16::from_array(part).to_bitmask()) << (16 * number);
    }
    bits
}

/// The positions of a word's set bits, from the lowest.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// The positions of the set bits of many words, as a list. It has room after its end, so that adding to it seldom branches.
#[derive(Default)]
pub struct Positions {
    positions: Vec<u32>,
    len: usize,
}

impl Positions {
    /// Empties it. Words can then be added for as long as it holds no more than `count` positions.
    pub fn reset(&mut self, count: usize) {
        self.len = 0;
        let room = self.positions.len().max(count + 64);
        self.positions.resize(room, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, position: u32) {
        self.positions[self.len] = position;
        self.len += 1;
    }

    /// Adds a word whose lowest bit is at `start`. It writes `N` positions at a time, a power of two that suits the usual number.
    #[inline(always)]
    pub fn add<const N: usize>(&mut self, start: u32, mut bits: u64) {
        let mut at = self.len;
        self.len += bits.count_ones() as usize;
        loop {
            for position in &mut self.positions[at..at + N] {
                *position = start + bits.trailing_zeros();
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                return;
            }
            at += N;
        }
    }

    #[inline(always)]
    pub fn list(&self) -> &[u32] {
        &self.positions[..self.len]
    }
}
