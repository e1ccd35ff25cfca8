//! One zlib stream from parts that were compressed apart.

use flate2::{Compress, Compression, FlushCompress};
use zlib_rs::adler32::{adler32, adler32_combine};

/// Deflate blocks that end on a byte.
pub struct Part {
    pub deflated: Vec<u8>,
    pub checksum: u32,
    pub len: usize,
    pub last: bool,
}

impl Part {
    /// Compresses bytes with zlib, whose matches may reach back into the end of `before`.
    pub fn searched(before: &[u8], bytes: &[u8], level: u32, last: bool) -> Self {
        let mut compressor = Compress::new(Compression::new(level), false);
        compressor
            .set_dictionary(&before[before.len().saturating_sub(1 << 15)..])
            .expect("nothing is written yet");
        let mut deflated = Vec::with_capacity(bytes.len() + bytes.len() / 8 + 1024);
        let flush = if last {
            FlushCompress::Finish
        } else {
            FlushCompress::Sync
        };
        compressor
            .compress_vec(bytes, &mut deflated, flush)
            .expect("there is room for any input");
        deflated.shrink_to_fit();
        Self {
            deflated,
            checksum: adler32(1, bytes),
            len: bytes.len(),
            last,
        }
    }
}

#[derive(Default)]
pub struct Stream {
    checksum: Option<u32>,
}

impl Stream {
    /// The bytes that the part adds, with the header before the first and the checksum after the last.
    pub fn append(
        &mut self,
        Part {
            mut deflated,
            checksum,
            len,
            last,
        }: Part,
    ) -> Vec<u8> {
        if self.checksum.is_none() {
            deflated.splice(..0, [0x78, 0x01]);
        }
        let checksum = *self.checksum.insert(adler32_combine(
            self.checksum.unwrap_or(1),
            checksum,
            len as u64,
        ));
        if last {
            deflated.extend(checksum.to_be_bytes());
        }
        deflated
    }
}
