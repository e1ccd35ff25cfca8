//! Gzip and text encodings, told from the first bytes.

use crate::error::Result;
use crate::spelling::expected;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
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
    Ok(if head.starts_with(&[0x1f, 0x8b, 8]) { Box::new(Gzip(MultiGzDecoder::new(stream))) } else { stream })
}

/// Says in its errors that the fault is the gzip's.
struct Gzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("the gzip data is truncated or damaged ({error}); fetch or compress it again"),
            )
        })
    }
}

pub fn encoding_named(label: &str) -> Result<&'static Encoding> {
    let known = Encoding::for_label_no_replacement(label.as_bytes()).or_else(|| frozen::spelled(label));
    known.ok_or_else(|| expected(label, "an encoding", "a name such as utf-8, utf-16, cp949 or windows-1252"))
}

pub fn looks_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|&&byte| byte < b' ' && !b"\t\n\r\x0c\x1a\x1b".contains(&byte)).count();
    controls * 50 > head.len() && ![Some(UTF_16LE), Some(UTF_16BE)].contains(&evident(head))
}

/// The stream as UTF-8, and the encoding that it had. Unless that is given, the first `sample` bytes tell.
pub fn decoded<'a>(
    stream: impl Read + 'a,
    given: Option<&'static Encoding>,
    sample: u64,
) -> Result<(Stream<'a>, &'static Encoding)> {
    let (head, stream) = peek(stream, sample)?;
    let encoding = given.unwrap_or_else(|| detected(&head));
    let mut builder = DecodeReaderBytesBuilder::new();
    let decoder =
        builder.encoding(Some(encoding)).bom_override(true).build_with_buffer(stream, vec![0; HEAD as usize])?;
    // Asked for under four bytes at the end of its input, it would cut the last character.
    Ok((Box::new(BufReader::new(decoder)), encoding))
}

/// Without the detector, which is slow on binary data and never guesses UTF-16.
fn evident(head: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_bom(head).map(|(encoding, _)| encoding).or_else(|| frozen::detected(head))
}

fn detected(head: &[u8]) -> &'static Encoding {
    evident(head).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(head, false);
        detector.guess(None, Utf8Detection::Allow)
    })
}

/// What the first release read and the libraries do not. It is kept for that reason alone: do not extend it.
mod frozen {
    use encoding_rs::{EUC_KR, Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

    pub fn spelled(label: &str) -> Option<&'static Encoding> {
        match label.trim().to_ascii_lowercase().replace('_', "-").as_str() {
            "cp949" | "ms949" | "uhc" | "euckr" => Some(EUC_KR),
            "utf-8-sig" => Some(UTF_8),
            "utf16" | "utf-16-le" => Some(UTF_16LE),
            "utf-16-be" => Some(UTF_16BE),
            "latin-1" => Some(WINDOWS_1252),
            "cp932" => Some(SHIFT_JIS),
            label => Encoding::for_label_no_replacement(label.as_bytes()),
        }
    }

    /// UTF-16 with no byte order mark, by its zeros, and CP949 with as little Korean as one short name.
    pub fn detected(head: &[u8]) -> Option<&'static Encoding> {
        let units = head.as_chunks::<2>().0;
        let is_wide = |low: usize| {
            let is_ascii =
                |unit: &&[u8; 2]| unit[1 - low] == 0 && matches!(unit[low], b'\t' | b'\n' | b'\r' | b' '..=b'~');
            units.iter().filter(is_ascii).count() * 10 > units.len() * 7 && !units.contains(&[0, 0])
        };
        let is_korean = || {
            // The sample may end inside a character.
            let lines = &head[..head.iter().rposition(|&byte| byte == b'\n').unwrap_or(head.len())];
            let is_usual =
                |letter: char| letter.is_ascii() || matches!(letter, '가'..='힣' | '\u{2000}'..'\u{3400}' | '°' | '·');
            str::from_utf8(lines).is_err()
                && lines.split(u8::is_ascii).all(|high| high.len() % 2 == 0 && high.iter().all(|&byte| byte > 0xa0))
                && EUC_KR.decode(lines).0.chars().all(is_usual)
        };
        is_wide(0).then_some(UTF_16LE).or(is_wide(1).then_some(UTF_16BE)).or(is_korean().then_some(EUC_KR))
    }
}
