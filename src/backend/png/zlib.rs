//! One zlib stream from parts that were compressed apart.

use super::deflate::Deflater;
use flate2::{Compress, Compression, FlushCompress};
use zlib_rs::adler32::{adler32, adler32_combine};

/// Deflate blocks that end on a byte, and refer to nothing before them.
pub struct Part {
    deflated: Vec<u8>,
    checksum: u32,
    len: usize,
    last: bool,
}

impl Part {
    fn new(bytes: &[u8], deflated: Vec<u8>, last: bool) -> Self {
        Self { deflated, checksum: adler32(1, bytes), len: bytes.len(), last }
    }

    /// For files that will be served many times.
    pub fn small(bytes: &[u8], last: bool) -> Self {
        let mut deflated = Vec::with_capacity(bytes.len() + bytes.len() / 8 + 1024);
        let flush = if last { FlushCompress::Finish } else { FlushCompress::Sync };
        Compress::new(Compression::new(5), false)
            .compress_vec(bytes, &mut deflated, flush)
            .expect("there is room for any input");
        deflated.shrink_to_fit();
        Self::new(bytes, deflated, last)
    }

    pub fn quick(bytes: &[u8], last: bool, deflater: &mut Deflater) -> Self {
        Self::new(bytes, deflater.block(bytes, last), last)
    }
}

#[derive(Default)]
pub struct Stream {
    checksum: Option<u32>,
}

impl Stream {
    /// The bytes that the part adds, with the header before the first and the checksum after the last.
    pub fn append(&mut self, Part { mut deflated, checksum, len, last }: Part) -> Vec<u8> {
        if self.checksum.is_none() {
            deflated.splice(..0, [0x78, 0x01]);
        }
        let checksum = *self.checksum.insert(adler32_combine(self.checksum.unwrap_or(1), checksum, len as u64));
        if last {
            deflated.extend(checksum.to_be_bytes());
        }
        deflated
    }
}
