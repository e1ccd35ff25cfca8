//! A deflate encoder for large filtered images, where zlib's search would take most of the whole job's time.
//!
//! Such rows are nearly all zeros, so it is given only the pixels between them, and its work follows those.

use super::block::{Alphabet, FARTHEST, LONGEST_COPY, Token};
use super::huffman::{Bits, Code};
use super::zlib::Part;
use std::ops::Range;

const HASH_BITS: u32 = 12;
/// A gap this long is no part of a repeat, since a copy from afar takes more bits than one from the byte before.
const LONG_GAP: usize = 512;
/// The search for repeats starts on one part in `SAMPLED` of a block. It ends there if under one residual in `RARE` repeats,
/// as at the soft edges of a dense curve, where the rest of the search would save a hundredth of the file.
const SAMPLED: usize = 6;
const RARE: usize = 8;

/// A pixel's bytes, the number of a filter before them if they start a row, and where they lie. The encoder turns that
/// place into the number of zeros that follow.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Residual(u64);

impl Residual {
    #[inline(always)]
    pub fn new(place: usize, bytes: u32) -> Self {
        Self(((place as u64) << 35) | u64::from(bytes))
    }

    pub fn after(self, filter: u8) -> Self {
        Self(self.0 | (u64::from(filter) << 32))
    }

    fn bytes(self) -> [u8; 4] {
        (self.0 as u32).to_le_bytes()
    }

    fn filter(self) -> usize {
        (self.0 >> 32) as usize & 7
    }

    fn gap(self) -> usize {
        (self.0 >> 35) as usize
    }
}

/// Residuals, with their gaps, that are the same as some before.
struct Repeat {
    residuals: Range<usize>,
    len: usize,
    distance: usize,
}

#[derive(Default)]
pub struct Deflater {
    /// The position of each residual in the stream, and of the stream's end.
    places: Vec<u32>,
    repeats: Vec<Repeat>,
    out: Vec<u8>,
}

impl Deflater {
    /// One block of `len` bytes.
    pub fn block(
        &mut self,
        residuals: &mut [Residual],
        channels: usize,
        len: usize,
        last: bool,
    ) -> Part {
        block(self, residuals, channels, len, last)
    }

    #[inline(always)]
    fn block_of<const N: usize>(
        &mut self,
        residuals: &mut [Residual],
        len: usize,
        last: bool,
    ) -> Part {
        let checksum = self.find_gaps::<N>(residuals, len);
        self.find_repeats(residuals);
        let counts = self.counts::<N>(residuals);
        self.out
            .resize(self.out.len().max(16 * residuals.len() + len / 32 + 512), 0);
        let mut bits = Bits::new(&mut self.out);
        let codes = counts.begin(last, &mut bits);

        let symbols = &codes.symbols;
        let gaps: [Code; LONGEST_COPY] = std::array::from_fn(|gap| {
            let mut all = Code::default();
            zeros(gap, |piece, times| {
                (0..times).for_each(|_| all = all.then(codes.of(piece)))
            });
            all
        });
        let mut next = 0;
        for repeat in &self.repeats {
            for residual in &residuals[next..repeat.residuals.start] {
                if residual.filter() != 0 {
                    bits.put(symbols[residual.filter()]);
                }
                let mut literals = Code::default();
                for &byte in &residual.bytes()[..N] {
                    literals = literals.then(symbols[usize::from(byte)]);
                }
                match gaps.get(residual.gap()) {
                    Some(&gap) if literals.len + gap.len <= Bits::MAX_PUT => {
                        bits.put(literals.then(gap))
                    }
                    _ => {
                        bits.put(literals);
                        zeros(
                            residual.gap(),
                            #[inline(always)]
                            |piece, times| bits.repeat(codes.of(piece), times),
                        )
                    }
                }
            }
            copies(
                repeat.len,
                repeat.distance,
                #[inline(always)]
                |piece, times| bits.repeat(codes.of(piece), times),
            );
            next = repeat.residuals.end;
        }
        Part {
            deflated: codes.end(last, bits),
            checksum,
            len,
            last,
        }
    }

    /// Returns the Adler checksum, to which zeros add only their number.
    #[inline(always)]
    fn find_gaps<const N: usize>(&mut self, residuals: &mut [Residual], len: usize) -> u32 {
        const MODULUS: u64 = 65521;
        self.places.clear();
        self.places
            .extend(residuals.iter().map(|residual| residual.gap() as u32));
        self.places.push(len as u32);
        let mut sum = 1;
        let mut weighted = len as u64;
        for (residual, &next) in residuals.iter_mut().zip(&self.places[1..]) {
            let filter = residual.filter() as u64;
            let [a, b, c, d] = residual.bytes().map(u64::from);
            let start = residual.gap() as u64 + u64::from(filter != 0);
            let all = filter + a + b + c + d;
            sum += all;
            weighted += all * (len as u64 - start) + filter - b - 2 * c - 3 * d;
            residual.0 =
                (residual.0 & ((1 << 35) - 1)) | ((u64::from(next) - start - N as u64) << 35);
        }
        (((weighted % MODULUS) << 16) | (sum % MODULUS)) as u32
    }

    /// The last is an empty one at the end.
    #[inline(always)]
    fn find_repeats(&mut self, residuals: &[Residual]) {
        let mut seen = [0u32; 1 << HASH_BITS];
        self.repeats.clear();
        let sample = residuals.len() / SAMPLED;
        let at = self.search(&residuals[..=sample], 1, &mut seen);
        let repeated: usize = self
            .repeats
            .iter()
            .map(|repeat| repeat.residuals.len())
            .sum();
        if repeated * RARE >= sample {
            self.search(residuals, at, &mut seen);
        }
        self.repeats.push(Repeat {
            residuals: residuals.len()..residuals.len(),
            len: 0,
            distance: 1,
        });
    }

    /// Adds the repeats from `at` on, and returns where it stopped. `seen` has the last place of each pair's hash.
    #[inline(always)]
    fn search(
        &mut self,
        residuals: &[Residual],
        mut at: usize,
        seen: &mut [u32; 1 << HASH_BITS],
    ) -> usize {
        while let Some(&[first, second]) = residuals[at..].first_chunk() {
            let hash = (first.0.rotate_left(21) ^ second.0).wrapping_mul(0x9e37_79b9_7f4a_7c15)
                >> (64 - HASH_BITS);
            let earlier = std::mem::replace(&mut seen[hash as usize], at as u32) as usize;
            let distance = (self.places[at] - self.places[earlier]) as usize;
            // One branch for all of it, since no part alone can be predicted.
            let faults = (residuals[earlier].0 ^ first.0)
                | (residuals[earlier + 1].0 ^ second.0)
                | ((distance.wrapping_sub(1) / FARTHEST)
                    | ((first.gap() | second.gap()) / LONG_GAP)) as u64;
            if faults == 0 {
                let same = residuals[earlier..]
                    .iter()
                    .zip(&residuals[at..])
                    .take_while(|(old, new)| old == new && new.gap() < LONG_GAP);
                let end = at + same.count();
                self.repeats.push(Repeat {
                    residuals: at..end,
                    len: (self.places[end] - self.places[at]) as usize,
                    distance,
                });
                at = end;
            } else {
                at += 1;
            }
        }
        at
    }

    #[inline(always)]
    fn counts<const N: usize>(&self, residuals: &[Residual]) -> Alphabet<u32> {
        // A table for each channel keeps equal neighbours from waiting on each other.
        let mut bytes = [[0u32; 256]; N];
        let mut gaps = [0; LONGEST_COPY];
        let mut filters = [0; 8];
        let mut counts = Alphabet::NONE;
        let mut count = |piece, times| counts.count(piece, times);
        let mut next = 0;
        for repeat in &self.repeats {
            for residual in &residuals[next..repeat.residuals.start] {
                if residual.filter() != 0 {
                    filters[residual.filter()] += 1;
                }
                bytes
                    .iter_mut()
                    .zip(residual.bytes())
                    .for_each(|(table, byte)| table[usize::from(byte)] += 1);
                match gaps.get_mut(residual.gap()) {
                    Some(times) => *times += 1,
                    None => zeros(residual.gap(), &mut count),
                }
            }
            copies(repeat.len, repeat.distance, &mut count);
            next = repeat.residuals.end;
        }
        gaps.into_iter()
            .enumerate()
            .for_each(|(gap, often)| zeros(gap, |piece, times| count(piece, times * often)));
        for table in bytes.iter().map(|table| &table[..]).chain([&filters[..]]) {
            counts
                .symbols
                .iter_mut()
                .zip(table)
                .for_each(|(all, more)| *all += more);
        }
        counts
    }
}

/// Compiles all that is inlined into it once more with quicker shifts, and chooses at run time.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn block(
    deflater: &mut Deflater,
    residuals: &mut [Residual],
    channels: usize,
    len: usize,
    last: bool,
) -> Part {
    if channels == 3 {
        deflater.block_of::<3>(residuals, len, last)
    } else {
        deflater.block_of::<4>(residuals, len, last)
    }
}

/// Visits what spells so many zeros, each with its number of times.
#[inline(always)]
fn zeros(len: usize, mut visit: impl FnMut(Token, usize)) {
    if len < 4 {
        return visit(Token::Byte(0), len);
    }
    visit(Token::Byte(0), 1);
    copies(len - 1, 1, visit);
}

#[inline(always)]
fn copies(len: usize, distance: usize, mut visit: impl FnMut(Token, usize)) {
    let (longest, rest) = split_copy(len as u32);
    if longest > 0 {
        visit(
            Token::Copy(LONGEST_COPY as u16, distance as u16),
            longest as usize,
        );
    }
    for len in rest {
        if len > 0 {
            visit(Token::Copy(len as u16, distance as u16), 1);
        }
    }
}

/// So many copies of the greatest length, and up to two more, since none may be shorter than three.
#[inline]
fn split_copy(len: u32) -> (u32, [usize; 2]) {
    match (len / LONGEST_COPY as u32, len as usize % LONGEST_COPY) {
        (longest, short @ (1 | 2)) => (longest - 1, [LONGEST_COPY + short - 3, 3]),
        (longest, rest) => (longest, [rest, 0]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::png::filter::{Filter, SparseFilter};
    use crate::backend::png::zlib::Stream;
    use crate::seeded::cases;
    use proptest::prelude::*;
    use std::io::Read;

    proptest! {
        #![proptest_config(cases(200))]

        #[test]
        fn zlib_inflates_it_to_the_plainly_filtered_rows(
            stretches in prop::collection::vec(
                (
                    prop::collection::vec(any::<[u8; 4]>(), 1..12),
                    prop_oneof![0..5usize, 0..900usize],
                    1..30usize,
                ),
                1..12,
            ),
            width in prop_oneof![1..20usize, 1..12_000usize],
            [skewed, has_alpha] in any::<[bool; 2]>(),
        ) {
            let mut pixels: Vec<[u8; 4]> = stretches
                .iter()
                .flat_map(|(residual, flat, times)| {
                    [residual.clone(), vec![residual[0]; *flat]]
                        .concat()
                        .repeat(*times)
                })
                .collect();
            // Counts that halve from one symbol to the next ask for codes longer than deflate allows.
            let noise = (0..u64::from(skewed) * 60_000).map(|n| {
                (n.wrapping_mul(n).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 30).trailing_zeros() as u8
            });
            pixels.extend(noise.map(|byte| [byte; 4]));
            pixels.resize(pixels.len().next_multiple_of(width), [9; 4]);

            let channels = 3 + usize::from(has_alpha);
            let mut expected = Vec::new();
            let mut above = vec![0; width * channels];
            for row in pixels.chunks(width) {
                let row: Vec<u8> = row
                    .iter()
                    .flat_map(|pixel| &pixel[..channels])
                    .copied()
                    .collect();
                (if expected.is_empty() {
                    Filter::Sub
                } else {
                    Filter::Paeth
                })
                .apply(&row, &above, channels, &mut expected);
                above = row;
            }
            let mut sparse = SparseFilter::default();
            let mut deflater = Deflater::default();
            let mut stream = Stream::default();
            let written = [false, true].map(|last| {
                stream.append(deflater.block(
                    sparse.sift(&pixels, width, channels),
                    channels,
                    expected.len(),
                    last,
                ))
            });
            let mut inflated = Vec::new();
            flate2::read::ZlibDecoder::new(&written.concat()[..])
                .read_to_end(&mut inflated)
                .unwrap();
            prop_assert!(inflated == expected.repeat(2));
        }
    }
}
