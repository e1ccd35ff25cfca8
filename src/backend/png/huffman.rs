//! Deflate's prefix codes, and the stream of bits that they go into.

/// Four of these and a byte's remainder fit in a word.
const MAX_LEN: u32 = 14;

/// Some bits, the first of which is the lowest.
#[derive(Clone, Copy, Default)]
pub struct Code {
    pub bits: u64,
    pub len: u32,
}

impl Code {
    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self {
            bits: self.bits | (next.bits << self.len),
            len: self.len + next.len,
        }
    }
}

/// A canonical code for each symbol that occurs.
pub fn codes<const N: usize>(mut counts: [u32; N]) -> [Code; N] {
    // Decoders want at least two.
    counts[..2]
        .iter_mut()
        .for_each(|count| *count = (*count).max(1));
    let symbols = sorted_symbols(&counts);
    // Raising the rarest counts flattens the tree, at almost no cost in size.
    let total: u32 = counts.iter().sum();
    let flattened = |floor: u32| {
        depths(
            symbols
                .iter()
                .map(|&symbol| counts[symbol].max(floor))
                .collect(),
        )
    };
    let lens = (0..=MAX_LEN)
        .rev()
        .map(|shift| flattened(total >> shift))
        .find(|lens| lens.iter().all(|&len| len <= MAX_LEN));

    let mut len_of = [0; N];
    for (symbol, len) in symbols
        .into_iter()
        .zip(lens.expect("equal counts give a flat tree"))
    {
        len_of[symbol] = len;
    }
    let mut codes = [Code::default(); N];
    let mut next = 0u64;
    for symbol in sorted_symbols(&len_of) {
        let len = len_of[symbol];
        codes[symbol] = Code {
            bits: next.reverse_bits(),
            len,
        };
        next = next.wrapping_add(1 << (64 - len));
    }
    codes
}

/// The symbols whose value is not 0, sorted by value and then by number. Both are packed into one integer, which sorts fastest.
fn sorted_symbols(values: &[u32]) -> Vec<usize> {
    let used = values.iter().zip(0..).filter(|&(&value, _)| value > 0);
    let mut keys: Vec<u64> = used
        .map(|(&value, symbol)| (u64::from(value) << 16) | symbol)
        .collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u16 as usize).collect()
}

/// The depth of each leaf of a Huffman tree, given their weights in rising order.
fn depths(mut weights: Vec<u32>) -> Vec<u32> {
    let leaves = weights.len();
    let mut parents = vec![0; 2 * leaves - 1];
    let mut leaf = 0;
    let mut branch = leaves;
    for parent in leaves..2 * leaves - 1 {
        let mut lightest = || {
            let queue = if leaf < leaves && (branch == parent || weights[leaf] <= weights[branch]) {
                &mut leaf
            } else {
                &mut branch
            };
            parents[*queue] = parent;
            *queue += 1;
            weights[*queue - 1]
        };
        let weight = lightest() + lightest();
        weights.push(weight);
    }
    let mut depths = vec![0; 2 * leaves - 1];
    (0..2 * leaves - 2)
        .rev()
        .for_each(|node| depths[node] = depths[parents[node]] + 1);
    depths.truncate(leaves);
    depths
}

/// Writes into a buffer that has a word to spare.
pub struct Bits<'a> {
    buffer: &'a mut [u8],
    whole_bytes: usize,
    pending: Code,
}

impl<'a> Bits<'a> {
    /// The longest code that can be put at once.
    pub const MAX_PUT: u32 = 56;

    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self {
            buffer,
            whole_bytes: 0,
            pending: Code::default(),
        }
    }

    /// Appends a code of at most [`Self::MAX_PUT`] bits.
    #[inline]
    pub fn put(&mut self, code: Code) {
        let Code { bits, len } = self.pending.then(code);
        self.buffer[self.whole_bytes..][..8].copy_from_slice(&bits.to_le_bytes());
        self.whole_bytes += len as usize / 8;
        self.pending = Code {
            bits: bits >> (len & !7),
            len: len & 7,
        };
    }

    #[inline(always)]
    pub fn repeat(&mut self, code: Code, times: usize) {
        for _ in 0..times {
            self.put(code);
        }
    }

    pub fn write(&mut self, bits: u64, len: u32) {
        self.put(Code { bits, len });
    }

    pub fn align(&mut self) {
        self.write(0, (8 - self.pending.len) % 8);
    }

    pub fn written(&self) -> &[u8] {
        &self.buffer[..self.whole_bytes]
    }
}
