//! Gzip and text encodings, told from the first bytes.

use crate::diagnostic::message;
use crate::error::{Result, expected, io_error};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::io::{self, BufReader, Cursor, Read};

pub type Stream<'a> = Box<dyn Read + 'a>;

/// How many bytes tell a stream's format and encoding.
pub const HEAD: u64 = 1 << 16;

/// The first bytes, and the stream with them put back.
pub fn peek<'a>(mut stream: impl Read + 'a, len: u64) -> Result<(Vec<u8>, Stream<'a>)> {
    let mut head = Vec::new();
    stream.by_ref().take(len).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}

/// The stream, decompressed if it is gzip.
pub fn unzipped<'a>(stream: impl Read + 'a) -> Result<Stream<'a>> {
    let (head, stream) = peek(stream, 3)?;
    Ok(if head.starts_with(&[0x1f, 0x8b, 8]) {
        Box::new(Gzip(MultiGzDecoder::new(stream)))
    } else {
        stream
    })
}

/// Says in its errors that the fault is the gzip's.
struct Gzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            io_error(
                error.kind(),
                message!(
                    "the gzip data is truncated or damaged ({error}); fetch or compress it again",
                    error
                ),
            )
        })
    }
}

/// What is known of a text's encoding before it is read.
#[derive(Clone, Copy, Default)]
pub struct Charset {
    pub given: Option<&'static Encoding>,
    /// Whether the detector should expect Korean. It needs the hint where a file has only a word or two of it.
    pub expects_korean: bool,
}

pub fn encoding_named(label: &str) -> Result<&'static Encoding> {
    // The Encoding Standard knows Korea's usual name only as `windows-949`.
    let standard = if label.trim().eq_ignore_ascii_case("cp949") {
        "windows-949"
    } else {
        label
    };
    let known = Encoding::for_label_no_replacement(standard.as_bytes());
    known.ok_or_else(|| {
        expected(
            label,
            message!("an encoding"),
            message!("a name such as utf-8, utf-16, cp949 or windows-1252"),
        )
    })
}

pub fn looks_binary(head: &[u8]) -> bool {
    let controls = head
        .iter()
        .filter(|&&byte| byte < b' ' && !b"\t\n\r\x0c\x1a\x1b".contains(&byte))
        .count();
    controls * 50 > head.len() && Encoding::for_bom(head).is_none()
}

/// The stream as UTF-8, and the encoding that it had. Unless that is given, the first `sample` bytes tell.
pub fn decoded<'a>(
    stream: impl Read + 'a,
    charset: Charset,
    sample: u64,
) -> Result<(Stream<'a>, &'static Encoding)> {
    let (head, stream) = peek(stream, sample)?;
    let marked = Encoding::for_bom(&head).map(|(encoding, _)| encoding);
    let encoding = marked.or(charset.given).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&head, false);
        detector.guess(
            charset.expects_korean.then_some(b"kr"),
            Utf8Detection::Allow,
        )
    });
    let mut builder = DecodeReaderBytesBuilder::new();
    let decoder = builder
        .encoding(Some(encoding))
        .bom_override(true)
        .build_with_buffer(stream, vec![0; HEAD as usize])?;
    // Asked for under four bytes at the end of its input, it would cut the last character.
    Ok((Box::new(BufReader::new(decoder)), encoding))
}
