//! The mark by which curvefig knows its own files. It has no version, so that a new release changes no bytes.

use std::io::Cursor;

pub const SOFTWARE: &str = "curvefig";
/// The keyword of a PNG's text chunk for the program that made it.
pub const PNG_KEYWORD: &str = "Software";
/// A GIF's comment, as a block of its own.
pub const GIF_COMMENT: &[u8] = b"Software: curvefig";

/// Whether a PNG or an APNG names curvefig as its software.
pub fn is_in_png(file: &[u8]) -> bool {
    let Ok(reader) = png::Decoder::new(Cursor::new(file)).read_info() else {
        return false;
    };
    let texts = &reader.info().uncompressed_latin1_text;
    texts
        .iter()
        .any(|chunk| chunk.keyword == PNG_KEYWORD && chunk.text == SOFTWARE)
}

/// Whether a GIF has curvefig's comment before its first frame.
pub fn is_in_gif(file: &[u8]) -> bool {
    /// The header, a full palette and the loop's extension come before the comment.
    const MAX_OFFSET: usize = 1024;
    let block = [&[0x21, 0xfe, GIF_COMMENT.len() as u8], GIF_COMMENT, &[0]].concat();
    file.starts_with(b"GIF")
        && memchr::memmem::find(file, &block).is_some_and(|offset| offset < MAX_OFFSET)
}

/// Whether an SVG's own root has curvefig's metadata. A drawing that only embeds a figure does not count, and neither
/// does one that an editor has saved again, since editors add an XML declaration.
pub fn is_in_svg(file: &[u8]) -> bool {
    let text = String::from_utf8_lossy(file);
    let Some((before, _)) = text.split_once(&format!("<metadata>{SOFTWARE}</metadata>")) else {
        return false;
    };
    before.rfind("<svg") == Some(0) && !before.contains("<g")
}
