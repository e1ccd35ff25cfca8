//! Gzip and text encodings, told from the first bytes.

use crate::error::Result;
use crate::spelling::expected;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};

pub type Stream<'a> = Box<dyn Read + 'a>;

/// The first bytes, and the stream with them put back.
pub fn peek<'a>(mut stream: impl Read + 'a) -> Result<(Vec<u8>, Stream<'a>)> {
    let mut head = Vec::new();
    stream.by_ref().take(1 << 16).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}

/// The stream, decompressed if it is gzip.
pub fn unzipped<'a>(stream: impl Read + 'a) -> Result<Stream<'a>> {
    let (head, stream) = peek(stream)?;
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
    let known = match label.trim().to_ascii_lowercase().replace('_', "-").as_str() {
        "cp949" | "ms949" | "uhc" | "euckr" => Some(EUC_KR),
        "utf-8-sig" => Some(UTF_8),
        "utf16" | "utf-16-le" => Some(UTF_16LE),
        "utf-16-be" => Some(UTF_16BE),
        "latin-1" => Some(encoding_rs::WINDOWS_1252),
        "cp932" => Some(encoding_rs::SHIFT_JIS),
        label => Encoding::for_label_no_replacement(label.as_bytes()),
    };
    known.ok_or_else(|| expected(label, "an encoding", "a name such as utf-8, utf-16, cp949 or windows-1252"))
}

/// UTF-16 without a mark shows by its zeros, since digits and separators are ASCII.
fn marked_or_wide(head: &[u8]) -> Option<&'static Encoding> {
    let units = head.as_chunks::<2>().0;
    let is_text = |low: usize| {
        let ascii = units
            .iter()
            .filter(|unit| unit[1 - low] == 0 && matches!(unit[low], b'\t' | b'\n' | b'\r' | b' '..=b'~'))
            .count();
        ascii * 10 > units.len() * 7 && !units.contains(&[0, 0])
    };
    Encoding::for_bom(head)
        .map(|(encoding, _)| encoding)
        .or(is_text(0).then_some(UTF_16LE))
        .or(is_text(1).then_some(UTF_16BE))
}

pub fn looks_binary(head: &[u8]) -> bool {
    let controls = head.iter().filter(|&&byte| byte < b' ' && !b"\t\n\r\x0c\x1a\x1b".contains(&byte)).count();
    marked_or_wide(head).is_none() && controls * 50 > head.len()
}

/// The stream as UTF-8. A short header says little about its encoding, so one in which a `wanted` name appears wins.
pub fn decoded<'a>(stream: impl Read + 'a, encoding: Option<&'static Encoding>, wanted: &[&str]) -> Result<Stream<'a>> {
    let (head, stream) = peek(stream)?;
    let encoding = encoding.or_else(|| marked_or_wide(&head)).unwrap_or_else(|| guess(&head, wanted));
    if encoding == UTF_8 && Encoding::for_bom(&head).is_none() {
        return Ok(stream);
    }
    Ok(Box::new(
        DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).strip_bom(true).build(stream),
    ))
}

fn guess(head: &[u8], wanted: &[&str]) -> &'static Encoding {
    if std::str::from_utf8(head).err().is_none_or(|error| error.error_len().is_none()) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(head, false);
    let detected = detector.guess(None, Utf8Detection::Deny);
    let names_a_column = |encoding: &&'static Encoding| {
        let text = super::folded(&encoding.decode(head).0);
        wanted.iter().any(|name| !name.is_ascii() && text.contains(&super::folded(name)))
    };
    // Korean text has both bytes of each letter high, which Western text hardly ever has throughout.
    let is_korean = head.split(u8::is_ascii).all(|high| high.len() % 2 == 0) && {
        EUC_KR.decode(head).0.chars().all(|character| {
            character.is_ascii() || matches!(character, '가'..='힣' | '\u{2000}'..'\u{3400}' | '°' | '·')
        })
    };
    let candidates = [detected, EUC_KR, encoding_rs::WINDOWS_1252, encoding_rs::SHIFT_JIS, encoding_rs::GBK];
    candidates.into_iter().find(names_a_column).unwrap_or(if is_korean { EUC_KR } else { detected })
}
