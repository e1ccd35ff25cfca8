//! A deflate encoder that searches small pictures well. It knows that the pixel before and the row above are the likely
//! repeats, so it packs about as tightly as zlib's highest level, in a tenth of the time.

use super::block::{Alphabet, FARTHEST, LONGEST_COPY, Token};
use super::huffman::Bits;
use super::zlib::Part;
use std::ops::Range;
use zlib_rs::adler32::adler32;

/// How many earlier places with the same six bytes are tried.
const DEPTH: usize = 16;
/// Only the last few places in a copy longer than this are remembered.
const LONG: usize = 32;
/// A copy shorter than this waits to see if a better one starts a byte later.
const HESITANT: usize = 64;

/// Filtered rows, and the bytes that a pixel and a row take.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub bytes: &'a [u8],
    pub pixel: usize,
    pub row: usize,
}

#[derive(Clone, Copy, Default)]
struct Repeat {
    /// Roughly, in bits.
    gain: i32,
    len: usize,
    distance: usize,
}

struct Search<'a> {
    rows: Rows<'a>,
    /// The last place of each three bytes and of each six, and for each place the one before with the same six.
    threes: Vec<u32>,
    sixes: Vec<u32>,
    earlier: Vec<u32>,
    remembered: usize,
    recent_distances: [usize; 4],
}

impl Rows<'_> {
    /// One block of a part of the bytes, which may refer to those before it.
    pub fn deflate(self, part: Range<usize>) -> Part {
        let mut at = part.start;
        let last = part.end == self.bytes.len();
        let bytes = &self.bytes[..part.end];
        let [threes, sixes, earlier] = [(); 3].map(|()| vec![0; FARTHEST]);
        let rows = Rows { bytes, ..self };
        let remembered = at.saturating_sub(FARTHEST);
        let mut search = Search {
            rows,
            threes,
            sixes,
            earlier,
            remembered,
            recent_distances: [0; 4],
        };
        search.remember(at);

        let mut pieces = Vec::new();
        let mut here = search.best(at);
        while at < bytes.len() {
            let next = if here.len < HESITANT {
                search.best(at + 1)
            } else {
                Repeat::default()
            };
            if here.len == 0 || next.gain > here.gain + 2 {
                pieces.push(Token::Byte(bytes[at]));
                (at, here) = (at + 1, next);
                continue;
            }
            pieces.push(Token::Copy(here.len as u16, here.distance as u16));
            if here.distance > self.pixel && !search.recent_distances.contains(&here.distance) {
                search.recent_distances.rotate_right(1);
                search.recent_distances[0] = here.distance;
            }
            at += here.len;
            here = search.best(at);
        }

        let mut counts = Alphabet::NONE;
        let mut out = vec![0; 7 * pieces.len() + 512];
        pieces.iter().for_each(|&piece| counts.count(piece, 1));
        let mut bits = Bits::new(&mut out);
        let codes = counts.begin(last, &mut bits);
        pieces.iter().for_each(|&piece| bits.put(codes.of(piece)));
        Part {
            deflated: codes.end(last, bits),
            checksum: adler32(1, &bytes[part.start..]),
            len: part.len(),
            last,
        }
    }
}

impl Search<'_> {
    #[inline(always)]
    fn hashes(&self, at: usize) -> [usize; 2] {
        let word = self
            .rows
            .bytes
            .get(at..)
            .and_then(<[u8]>::first_chunk)
            .map_or(0, |&word| u64::from_le_bytes(word));
        [word << 40, word << 16]
            .map(|bytes| (bytes.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 49) as usize)
    }

    #[inline(always)]
    fn remember(&mut self, end: usize) {
        for place in self.remembered..end {
            let [three, six] = self.hashes(place);
            self.threes[three] = place as u32;
            self.earlier[place % FARTHEST] = std::mem::replace(&mut self.sixes[six], place as u32);
        }
        self.remembered = end;
    }

    fn best(&mut self, at: usize) -> Repeat {
        let Rows { bytes, pixel, row } = self.rows;
        if at - self.remembered > LONG {
            self.remembered = at - 6;
        }
        self.remember(at);
        let ahead = &bytes[at.min(bytes.len())..bytes.len().min(at + LONGEST_COPY)];
        let mut best = Repeat::default();
        if ahead.len() < 3 {
            return best;
        }
        let [three, six] = self.hashes(at);
        let [a, b, c, d] = self.recent_distances;
        let likely = [pixel, a, b, c, d, row, at - self.threes[three] as usize];
        let mut place = self.sixes[six] as usize;
        for attempt in 0..likely.len() + DEPTH {
            let distance = likely.get(attempt).copied().unwrap_or(at - place);
            // It must reach nearly as far as the best so far.
            let telling = best.len.saturating_sub(2);
            if distance.wrapping_sub(1) < at.min(FARTHEST)
                && bytes[at - distance + telling] == ahead[telling]
            {
                let len = common_len(&bytes[at - distance..], ahead);
                let cost = 6 + distance.ilog2() as i32
                    - if distance == pixel || distance == row {
                        4
                    } else {
                        0
                    };
                if len >= 3 && 7 * len as i32 - cost > best.gain {
                    best = Repeat {
                        gain: 7 * len as i32 - cost,
                        len,
                        distance,
                    };
                }
            }
            let next = self.earlier[place % FARTHEST] as usize;
            match attempt < likely.len() {
                _ if best.len == ahead.len() => break,
                true => {}
                false if next >= place || at - next > FARTHEST => break,
                false => place = next,
            }
        }
        best
    }
}

#[inline(always)]
fn common_len(old: &[u8], new: &[u8]) -> usize {
    let mut len = 0;
    for (&old, &new) in old.as_chunks().0.iter().zip(new.as_chunks().0) {
        match u64::from_le_bytes(old) ^ u64::from_le_bytes(new) {
            0 => len += 8,
            difference => return len + difference.trailing_zeros() as usize / 8,
        }
    }
    len + old[len..]
        .iter()
        .zip(&new[len..])
        .take_while(|(old, new)| old == new)
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::png::zlib::Stream;
    use crate::seeded::cases;
    use proptest::prelude::*;
    use std::io::Read;

    proptest! {
        #![proptest_config(cases(200))]

        #[test]
        fn zlib_inflates_it_to_the_same_bytes(
            stretches in prop::collection::vec(
                (
                    prop::collection::vec(prop_oneof![0..3u8, any::<u8>()], 1..40),
                    prop_oneof![1..4usize, 1..900usize],
                ),
                1..20,
            ),
            (pixel, row, cut) in (
                1..5usize,
                prop_oneof![2..50usize, 2..40_000usize],
                any::<prop::sample::Index>(),
            ),
        ) {
            let bytes = stretches
                .iter()
                .flat_map(|(symbol, times)| symbol.repeat(*times))
                .collect::<Vec<_>>()
                .repeat(2);
            let rows = Rows {
                bytes: &bytes,
                pixel,
                row,
            };
            let cut = cut.index(bytes.len());
            let mut stream = Stream::default();
            let written = [0..cut, cut..bytes.len()].map(|part| stream.append(rows.deflate(part)));
            let mut inflated = Vec::new();
            flate2::read::ZlibDecoder::new(&written.concat()[..])
                .read_to_end(&mut inflated)
                .unwrap();
            prop_assert!(inflated == bytes);
        }
    }
}
