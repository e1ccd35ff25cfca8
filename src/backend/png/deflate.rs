//! A deflate encoder for large filtered images, where zlib's search would take most of the whole job's time.
//!
//! Such rows are long runs of zeros between short bursts. It looks for a run or a repeat once in each word, and writes
//! one block with its own Huffman codes.

use super::huffman::{Bits, Code, codes};

const END_OF_BLOCK: usize = 256;
/// A symbol that never occurs, and so has an empty code.
const UNUSED: usize = 286;
const LONGEST_COPY: usize = 258;
const FARTHEST: usize = 1 << 15;
const HASH_BITS: u32 = 12;

/// Some bytes as they are, then some copied from before.
struct Step {
    literals: u32,
    copied: u32,
    distance: u32,
}

#[derive(Default)]
pub struct Deflater {
    steps: Vec<Step>,
    literals: Vec<u8>,
    out: Vec<u8>,
}

impl Deflater {
    /// One block. Unless it is the last, an empty one follows, so that the next starts on a byte.
    pub fn block(&mut self, bytes: &[u8], last: bool) -> Vec<u8> {
        self.find_steps(bytes);
        let (symbols, distances) = self.codes();
        self.literals.extend([0; 4]);
        self.out.resize(self.out.len().max(2 * bytes.len() + 512), 0);
        let mut bits = Bits::new(&mut self.out);

        // Every length is written in four bits, which costs less to set up than a third code would save.
        bits.write(u64::from(last) | (2 << 1) | ((286 - 257) << 3) | ((30 - 1) << 8) | ((19 - 4) << 13), 17);
        (0..19).for_each(|position| bits.write(if position < 3 { 0 } else { 4 }, 3));
        symbols[..UNUSED]
            .iter()
            .chain(&distances)
            .for_each(|code| bits.write(u64::from((code.len as u8).reverse_bits() >> 4), 4));

        let copy = |len: usize, distance: u32| {
            let ((symbol, more), (place, more_of_place)) = (length_symbol(len), distance_symbol(distance));
            symbols[symbol].then(more).then(distances[place]).then(more_of_place)
        };
        let mut at = 0;
        for step in &self.steps {
            let end = at + step.literals as usize;
            while at < end {
                // Always four, with those past the end masked, since a branch on their number could not be predicted.
                let four = self.literals[at..][..4].iter().zip(at..);
                let code = |(&byte, at)| symbols[std::hint::select_unpredictable(at < end, usize::from(byte), UNUSED)];
                bits.put(four.map(code).fold(Code::default(), Code::then));
                at = end.min(at + 4);
            }
            let (longest, rest) = split_copy(step.copied);
            if longest > 0 {
                let code = copy(LONGEST_COPY, step.distance);
                (0..longest).for_each(|_| bits.put(code));
            }
            rest.into_iter().filter(|&len| len > 0).for_each(|len| bits.put(copy(len, step.distance)));
        }
        bits.put(symbols[END_OF_BLOCK]);
        if !last {
            bits.write(0, 3);
            bits.align();
            bits.write(0xffff_0000, 32);
        }
        bits.align();
        bits.written().to_vec()
    }

    fn find_steps(&mut self, bytes: &[u8]) {
        let word =
            |at: usize| bytes.get(at..at + 8).map(|word| u64::from_le_bytes(word.try_into().expect("eight bytes")));
        let mut seen = [0u32; 1 << HASH_BITS];
        self.steps.clear();
        self.literals.clear();
        let (mut at, mut literals_before) = (0, 0);
        while let Some(here) = word(at) {
            let hash = (here.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS)) as usize;
            let earlier =
                if here == 0 { at.wrapping_sub(1) } else { std::mem::replace(&mut seen[hash], at as u32) as usize };
            if earlier < at && at - earlier <= FARTHEST && word(earlier) == Some(here) {
                let (from, here_on) = (&bytes[earlier..], &bytes[at..]);
                let copied = if here == 0 { common_prefix(from, here_on) } else { repeat(from, here_on) };
                let literals = self.literals.len() - literals_before;
                self.steps.push(Step {
                    literals: literals as u32,
                    copied: copied as u32,
                    distance: (at - earlier) as u32,
                });
                (at, literals_before) = (at + copied, self.literals.len());
            } else {
                // Up to the first of the zeros at the end, which a run can then copy.
                let (taken, len) = ((9 - here.leading_zeros() as usize / 8).min(8), self.literals.len());
                self.literals.extend(here.to_le_bytes());
                self.literals.truncate(len + taken);
                at += taken;
            }
        }
        self.literals.extend(&bytes[at..]);
        self.steps.push(Step { literals: (self.literals.len() - literals_before) as u32, copied: 0, distance: 1 });
    }

    fn codes(&self) -> ([Code; UNUSED + 1], [Code; 30]) {
        // Counting in four tables keeps equal neighbours from waiting on each other.
        let (mut tables, (fours, rest)) = ([[0u32; 256]; 4], self.literals.as_chunks::<4>());
        for four in fours {
            tables.iter_mut().zip(four).for_each(|(table, &byte)| table[usize::from(byte)] += 1);
        }
        rest.iter().for_each(|&byte| tables[0][usize::from(byte)] += 1);
        let mut symbols: [u32; UNUSED + 1] =
            std::array::from_fn(|symbol| tables.iter().filter_map(|table| table.get(symbol)).sum());
        let mut distances = [0; 30];
        symbols[END_OF_BLOCK] = 1;
        for step in &self.steps {
            let ((longest, rest), place) = (split_copy(step.copied), distance_symbol(step.distance).0);
            symbols[length_symbol(LONGEST_COPY).0] += longest;
            distances[place] += longest;
            for len in rest.into_iter().filter(|&len| len > 0) {
                symbols[length_symbol(len).0] += 1;
                distances[place] += 1;
            }
        }
        (codes(symbols), codes(distances))
    }
}

/// Like [`common_prefix`], but leaves a long run of zeros to a copy from nearby, whose distance costs fewer bits.
#[inline]
fn repeat(earlier: &[u8], later: &[u8]) -> usize {
    let mut len = 0;
    loop {
        let more = common_prefix(&earlier[len..], &later[len..later.len().min(len + LONGEST_COPY)]);
        len += more;
        if more < LONGEST_COPY || later[len - 1..].starts_with(&[0; 64]) {
            return len;
        }
    }
}

#[inline]
fn common_prefix(earlier: &[u8], later: &[u8]) -> usize {
    let pairs = earlier.as_chunks::<16>().0.iter().zip(later.as_chunks::<16>().0);
    for (number, (earlier, later)) in pairs.enumerate() {
        if earlier != later {
            return 16 * number
                + (u128::from_le_bytes(*earlier) ^ u128::from_le_bytes(*later)).trailing_zeros() as usize / 8;
        }
    }
    let whole = later.len() / 16 * 16;
    whole + earlier[whole..].iter().zip(&later[whole..]).take_while(|(earlier, later)| earlier == later).count()
}

/// So many copies of the greatest length, and up to two more, since none may be shorter than three.
#[inline]
fn split_copy(len: u32) -> (u32, [usize; 2]) {
    match (len / LONGEST_COPY as u32, len as usize % LONGEST_COPY) {
        (longest, short @ (1 | 2)) => (longest - 1, [LONGEST_COPY + short - 3, 3]),
        (longest, rest) => (longest, [rest, 0]),
    }
}

/// Deflate gives each doubling of a value `2^bits` symbols, and the rest of the value follows as it is.
#[inline]
fn bucket(value: u32, bits: u32) -> (usize, Code) {
    let len = (value | (1 << bits)).ilog2() - bits;
    (((len << bits) + (value >> len)) as usize, Code { bits: u64::from(value & ((1 << len) - 1)), len })
}

#[inline]
fn length_symbol(len: usize) -> (usize, Code) {
    let (symbol, more) = bucket(len as u32 - 3, 2);
    if len == LONGEST_COPY { (285, Code::default()) } else { (257 + symbol, more) }
}

#[inline]
fn distance_symbol(distance: u32) -> (usize, Code) {
    bucket(distance - 1, 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};
    use std::io::Read;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn zlib_inflates_what_it_writes(
            stretches in prop::collection::vec((prop::collection::vec(any::<u8>(), 0..40), 0..900usize, 1..30usize), 0..12),
            skewed in any::<bool>(),
        ) {
            let mut bytes: Vec<u8> = stretches.iter().flat_map(|(burst, zeros, times)| [burst.clone(), vec![0; *zeros]].concat().repeat(*times)).collect();
            // Counts that halve from one symbol to the next ask for codes longer than deflate allows.
            let noise = (0..u64::from(skewed) * 200_000).map(|n| (n.wrapping_mul(n).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 30).trailing_zeros() as u8 + 1);
            bytes.extend(noise);
            let (mut deflater, (first, second)) = (Deflater::default(), bytes.split_at(bytes.len() / 3));
            let stream = [deflater.block(first, false), deflater.block(second, true)].concat();
            let mut inflated = Vec::new();
            flate2::read::DeflateDecoder::new(&stream[..]).read_to_end(&mut inflated).unwrap();
            prop_assert!(inflated == bytes);
        }
    }
}
