//! Decoded text in blocks of whole lines, read one by one or parsed in parallel.
//!
//! Blocks are cut at any line end, with no thought for quotes. If one stops inside a quoted field, the tokenizer leaves
//! that record unread. It is read again with the next blocks, once they double it, so that the time stays in proportion.

use super::decode::{Charset, HEAD, Stream, decoded};
use super::{Dialect, Records};
use crate::data::binary::overwrite_from;
use crate::diagnostic::message;
use crate::error::{Error, Result};
use crate::parallel;
use memchr::{memchr, memchr_iter, memrchr2};
use std::io::Read;

const BLOCK: usize = 1 << 18;
const MAX_LINE_LEN: usize = 64 << 20;

pub struct Text<'a> {
    stream: Stream<'a>,
    pub encoding: &'static encoding_rs::Encoding,
    pub block_size: usize,
    /// Read, but not yet handed out.
    ahead: Vec<u8>,
    ended: bool,
    /// How many lines have been handed out or passed over.
    pub lines: u64,
    /// The start of a record whose quote is still open.
    unread: String,
    /// Blocks to fill again, since fresh memory costs a page fault for every few lines.
    spare: Vec<Vec<u8>>,
}

/// What came of a block, how many lines that took, and how many bytes were left unread.
type Parsed<T> = (Result<T>, u64, usize);

impl<'a> Text<'a> {
    pub fn new(stream: impl Read + 'a, charset: Charset) -> Result<Self> {
        Self::judged_by(stream, charset, HEAD)
    }

    /// Opens a text, and tells its encoding from the first `sample` bytes.
    pub fn judged_by(stream: impl Read + 'a, charset: Charset, sample: u64) -> Result<Self> {
        let (stream, encoding) = decoded(stream, charset, sample)?;
        let (ahead, unread, spare) = Default::default();
        let mut text = Self {
            stream,
            encoding,
            block_size: BLOCK,
            ahead,
            ended: false,
            lines: 0,
            unread,
            spare,
        };
        // Guesses are made from the start, so that must not be all blank.
        while let end @ 1.. = text.end_of_block(BLOCK)?
            && text.ahead[..end].iter().all(|byte| b"\n\r ".contains(byte))
        {
            text.skip(as_text(&mut text.ahead[..end].to_vec()))?;
        }
        Ok(text)
    }

    /// The lines in about the first `len` bytes, to guess from, and whether they are all. They will be read again.
    pub fn head(&mut self, len: usize) -> Result<(String, bool)> {
        let end = self.end_of_block(len)?;
        self.fill(end + len)?;
        let is_all = self.ended && self.ahead[end..].iter().all(u8::is_ascii_whitespace);
        Ok((as_text(&mut self.ahead[..end].to_vec()).into(), is_all))
    }

    /// Passes over some whole lines of the head.
    pub fn skip(&mut self, lines: &str) -> Result<()> {
        self.fill(lines.len())?;
        self.ahead.drain(..lines.len().min(self.ahead.len()));
        self.lines += memchr_iter(b'\n', lines.as_bytes()).count() as u64;
        Ok(())
    }

    /// Reads the blocks in turn. Their records count lines from the start of the text.
    pub fn read(mut self, mut visit: impl FnMut(&mut Records) -> Result<()>) -> Result<()> {
        while let Some(mut block) = self.next_block()? {
            let text = std::mem::take(&mut self.unread) + as_text(&mut block);
            let mut records = Records::new(&text, Dialect::LINES).after(self.lines);
            visit(&mut records)?;
            self.lines = records.lines();
            self.keep(records.rest())?;
            self.block_size = BLOCK.max(self.unread.len());
        }
        self.finish()
    }

    /// Parses blocks on all cores, and takes the results in order. Blocks do not depend on the number of threads.
    ///
    /// `parse` counts lines from the start of its block. `take` also gets the number of lines before it.
    pub fn parse<T: Send>(
        mut self,
        dialect: Dialect,
        parse: impl Fn(&mut Records) -> Result<T> + Sync,
        mut take: impl FnMut(T, u64) -> Result<()>,
    ) -> Result<()> {
        let parsed = |text: &str| -> Parsed<T> {
            let mut records = Records::new(text, dialect);
            (parse(&mut records), records.lines(), records.rest().len())
        };
        let work = |mut block: Vec<u8>| (parsed(as_text(&mut block)), block);
        let mut accept = |this: &mut Self, (result, lines, unread): Parsed<T>, block: Vec<u8>| {
            take(result.map_err(|error| error.after(this.lines))?, this.lines)?;
            this.lines += lines;
            this.keep(&String::from_utf8_lossy(&block[block.len() - unread..]))?;
            if block.capacity() <= 2 * BLOCK {
                this.spare.push(block);
            }
            Result::Ok(unread)
        };
        let mut tried = 0;
        parallel::streamed(
            &mut self,
            Self::next_block,
            work,
            |this, (outcome, mut block)| {
                if tried == 0 {
                    tried = accept(this, outcome, block)?;
                    return Ok(());
                }
                this.unread += as_text(&mut block);
                if this.unread.len() > (2 * tried).min(MAX_LINE_LEN) {
                    let text = std::mem::take(&mut this.unread);
                    tried = accept(this, parsed(&text), text.into_bytes())?;
                }
                Ok(())
            },
        )?;
        if self.unread.len() > tried {
            let text = std::mem::take(&mut self.unread);
            accept(&mut self, parsed(&text), text.into_bytes())?;
        }
        self.finish()
    }

    fn keep(&mut self, unread: &str) -> Result<()> {
        self.unread = unread.into();
        if unread.len() > MAX_LINE_LEN {
            self.finish()
        } else {
            Ok(())
        }
    }

    fn finish(&self) -> Result<()> {
        if self.unread.is_empty() {
            Ok(())
        } else {
            Err(Records::never_closed().at(self.lines + 1))
        }
    }

    /// Reads until so many bytes lie ahead, or the stream ends.
    fn fill(&mut self, len: usize) -> Result<()> {
        if self.ended || self.ahead.len() >= len {
            return Ok(());
        }
        let mut block = self.spare.pop().unwrap_or_default();
        block.resize(len, 0);
        block[..self.ahead.len()].copy_from_slice(&self.ahead);
        overwrite_from(self.ahead.len(), &mut self.stream, &mut block)?;
        self.ended = block.len() < len;
        self.ahead = block;
        Ok(())
    }

    /// Just past the last line end in `len` bytes, or in as many more as a line takes.
    fn end_of_block(&mut self, mut len: usize) -> Result<usize> {
        loop {
            self.fill(len)?;
            let Some(bytes) = self.ahead.get(..len) else {
                return Ok(self.ahead.len());
            };
            // Carriage returns at the very end may yet be followed by their line feed.
            let settled = bytes
                .iter()
                .rposition(|&byte| byte != b'\r')
                .map_or(0, |last| last + 1);
            if let Some(end) = memrchr2(b'\n', b'\r', &bytes[..settled]) {
                return Ok(end + 1);
            } else if len > MAX_LINE_LEN {
                return Err(Error::input(message!(
                    "a line is past the limit of 64 MiB; put one entry on each line"
                )));
            }
            len = (2 * len).min(MAX_LINE_LEN + 2);
        }
    }

    fn next_block(&mut self) -> Result<Option<Vec<u8>>> {
        let end = self.end_of_block(self.block_size)?;
        let rest = self.ahead.split_off(end);
        Ok(Some(std::mem::replace(&mut self.ahead, rest)).filter(|block| !block.is_empty()))
    }
}

/// A block in which every line ends in a line feed, whatever system wrote it. Its length stays the same.
fn as_text(block: &mut [u8]) -> &str {
    let mut from = 0;
    while let Some(first) = memchr(b'\r', &block[from..]).map(|offset| from + offset) {
        from = first
            + block[first..]
                .iter()
                .take_while(|&&byte| byte == b'\r')
                .count();
        if block.get(from) != Some(&b'\n') {
            block[first..from].fill(b'\n');
        }
    }
    simdutf8::basic::from_utf8(block).expect("whole lines of the decoder's output")
}
