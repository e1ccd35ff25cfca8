//! One deflate block with its own Huffman codes: what is counted first, and then written.

use super::huffman::{Bits, Code, codes};

pub const LONGEST_COPY: usize = 258;
pub const FARTHEST: usize = 1 << 15;
const END_OF_BLOCK: usize = 256;

#[derive(Clone, Copy)]
pub enum Token {
    Byte(u8),
    /// A length and a distance.
    Copy(u16, u16),
}

/// A count or a code for each symbol. The first 256 are bytes.
pub struct Alphabet<T> {
    pub symbols: [T; 286],
    distances: [T; 30],
}

impl Alphabet<u32> {
    pub const NONE: Self = Self {
        symbols: [0; 286],
        distances: [0; 30],
    };

    #[inline(always)]
    pub fn count(&mut self, piece: Token, times: usize) {
        match piece {
            Token::Byte(byte) => self.symbols[usize::from(byte)] += times as u32,
            Token::Copy(len, distance) => {
                self.symbols[length_symbol(len).0] += times as u32;
                self.distances[distance_symbol(distance).0] += times as u32;
            }
        }
    }

    /// Chooses the codes, and writes them as the block's header.
    #[inline(always)]
    pub fn begin(mut self, last: bool, bits: &mut Bits) -> Alphabet<Code> {
        self.symbols[END_OF_BLOCK] = 1;
        let symbols = codes(self.symbols);
        let distances = codes(self.distances);
        // Every length is written in four bits, which costs less to set up than a third code would save.
        bits.write(
            u64::from(last) | (2 << 1) | ((286 - 257) << 3) | ((30 - 1) << 8) | ((19 - 4) << 13),
            17,
        );
        (0..19).for_each(|position| bits.write(if position < 3 { 0 } else { 4 }, 3));
        for code in symbols.iter().chain(&distances) {
            bits.write(u64::from((code.len as u8).reverse_bits() >> 4), 4);
        }
        Alphabet { symbols, distances }
    }
}

impl Alphabet<Code> {
    #[inline(always)]
    pub fn of(&self, piece: Token) -> Code {
        match piece {
            Token::Byte(byte) => self.symbols[usize::from(byte)],
            Token::Copy(len, distance) => {
                let (symbol, more) = length_symbol(len);
                let (place, more_of_place) = distance_symbol(distance);
                self.symbols[symbol]
                    .then(more)
                    .then(self.distances[place])
                    .then(more_of_place)
            }
        }
    }

    /// Unless the block is the last, an empty one follows, so that the next starts on a byte.
    #[inline(always)]
    pub fn end(&self, last: bool, mut bits: Bits) -> Vec<u8> {
        bits.put(self.symbols[END_OF_BLOCK]);
        if !last {
            bits.write(0, 3);
            bits.align();
            bits.write(0xffff_0000, 32);
        }
        bits.align();
        bits.written().to_vec()
    }
}

/// Deflate gives each doubling of a value `2^bits` symbols, and the rest of the value follows as it is.
#[inline]
fn bucket(value: u32, bits: u32) -> (usize, Code) {
    let len = (value | (1 << bits)).ilog2() - bits;
    (
        ((len << bits) + (value >> len)) as usize,
        Code {
            bits: u64::from(value & ((1 << len) - 1)),
            len,
        },
    )
}

#[inline]
fn length_symbol(len: u16) -> (usize, Code) {
    let (symbol, more) = bucket(u32::from(len) - 3, 2);
    if usize::from(len) == LONGEST_COPY {
        (285, Code::default())
    } else {
        (257 + symbol, more)
    }
}

#[inline]
fn distance_symbol(distance: u16) -> (usize, Code) {
    bucket(u32::from(distance) - 1, 1)
}
