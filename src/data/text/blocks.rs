//! Decoded text in blocks of whole lines, read one by one or parsed in parallel.

use super::decode::{Stream, decoded};
use super::{is_comment, trimmed};
use crate::error::{Error, Result};
use encoding_rs::Encoding;
use memchr::{memchr, memchr_iter, memrchr2};
use rayon::prelude::*;
use std::{borrow::Cow, io::Read};

const BLOCK: usize = 1 << 18;
const LONGEST_LINE: usize = 64 << 20;

pub struct Text<'a> {
    stream: Stream<'a>,
    /// Read, but not yet handed out.
    ahead: Vec<u8>,
    ended: bool,
    /// How many lines have been handed out.
    lines: u64,
}

impl<'a> Text<'a> {
    pub fn new(stream: impl Read + 'a, encoding: Option<&'static Encoding>, wanted: &[&str]) -> Result<Self> {
        Ok(Self { stream: decoded(stream, encoding, wanted)?, ahead: Vec::new(), ended: false, lines: 0 })
    }

    /// The first lines, to guess from, and whether they are all. They will be read again.
    pub fn head(&mut self, quoted: bool) -> Result<(String, bool)> {
        let mut block = self.next_block(quoted)?.unwrap_or_default();
        if !self.ended && self.ahead.len() < BLOCK {
            self.read_more(BLOCK)?;
        }
        let is_all = self.ended && self.ahead.iter().all(u8::is_ascii_whitespace);
        self.ahead.splice(..0, block.iter().copied());
        Ok((as_text(&mut block).into_owned(), is_all))
    }

    /// Visits each line that is neither blank nor a comment, trimmed, with its number.
    pub fn each_line(mut self, mut visit: impl FnMut(u64, &str) -> Result<()>) -> Result<()> {
        while let Some(mut block) = self.next_block(false)? {
            for line in as_text(&mut block).lines() {
                self.lines += 1;
                if !trimmed(line).is_empty() && !is_comment(line) {
                    visit(self.lines, trimmed(line))?;
                }
            }
        }
        Ok(())
    }

    /// Parses blocks on all cores, and takes the results in order. Blocks do not depend on the number of threads.
    ///
    /// `parse` learns whether its block is the first, and blames lines by their number in the block.
    pub fn parse<T: Send>(
        mut self,
        quoted: bool,
        parse: impl Fn(&str, bool) -> Result<T> + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let batch_size = (4 * rayon::current_num_threads()).min(32);
        let (mut batch, mut parsed, mut is_first) = (Ok(Vec::<Vec<u8>>::new()), Vec::<(Result<T>, u64)>::new(), true);
        loop {
            let (mut blocks, unread) = match batch {
                Ok(blocks) => (blocks, None),
                Err(error) => (Vec::new(), Some(error)),
            };
            let (ready, had_blocks) = (std::mem::take(&mut parsed), !blocks.is_empty());
            // The stream need not be `Send`, so it is this thread that reads and takes while the pool parses.
            batch = rayon::in_place_scope(|scope| {
                scope.spawn(|_| {
                    let one = |(number, block): (usize, &mut Vec<u8>)| {
                        let text = as_text(block);
                        (parse(&text, is_first && number == 0), memchr_iter(b'\n', text.as_bytes()).count() as u64)
                    };
                    blocks.par_iter_mut().enumerate().map(one).collect_into_vec(&mut parsed);
                });
                for (result, lines) in ready {
                    take(result.map_err(|error| error.after(self.lines))?)?;
                    self.lines += lines;
                }
                unread.map_or(Ok(()), Err)?;
                Result::Ok((0..batch_size).map_while(|_| self.next_block(quoted).transpose()).collect())
            })?;
            is_first &= !had_blocks;
            if parsed.is_empty() && batch.as_ref().is_ok_and(Vec::is_empty) {
                return Ok(());
            }
        }
    }

    fn read_more(&mut self, wanted: usize) -> Result<()> {
        self.ahead.reserve(wanted);
        self.ended = self.stream.by_ref().take(wanted as u64).read_to_end(&mut self.ahead)? < wanted;
        Ok(())
    }

    /// With `quoted`, a line break between quotes does not end a block.
    fn next_block(&mut self, quoted: bool) -> Result<Option<Vec<u8>>> {
        let mut size = BLOCK;
        loop {
            if !self.ended && self.ahead.len() < size {
                self.read_more(size - self.ahead.len())?;
            }
            let is_last = self.ended && self.ahead.len() < size;
            if let Some(end) = if is_last { Some(self.ahead.len()) } else { last_break(&self.ahead[..size], quoted) } {
                let rest = self.ahead.split_off(end);
                return Ok(Some(std::mem::replace(&mut self.ahead, rest)).filter(|block| !block.is_empty()));
            } else if size > LONGEST_LINE {
                return Err(Error::input(
                    "a line is past the limit of 64 MiB, or a quote is never closed; put one entry on each line",
                ));
            }
            size = (2 * size).min(LONGEST_LINE + 2);
        }
    }
}

/// Just past the last line end.
fn last_break(bytes: &[u8], quoted: bool) -> Option<usize> {
    // Carriage returns at the very end may yet be followed by their line feed.
    let last_in = |bytes: &[u8]| {
        memrchr2(b'\n', b'\r', &bytes[..bytes.iter().rposition(|&byte| byte != b'\r')? + 1]).map(|end| end + 1)
    };
    let (mut best, mut from) = (None, 0);
    while let Some(quote) = memchr(b'"', &bytes[from..]).map(|offset| from + offset).filter(|_| quoted) {
        best = last_in(&bytes[from..=quote]).map(|end| from + end).or(best);
        let opens = quote == 0 || b"\n\r,;\t| \"".contains(&bytes[quote - 1]);
        let line = best.unwrap_or(0);
        from = quote + 1;
        if opens && bytes[line] != b'#' {
            let Some(close) = memchr(b'"', &bytes[from..]) else { return best };
            from += close + 1;
        }
    }
    last_in(&bytes[from..]).map(|end| from + end).or(best)
}

/// A block as text in which every line ends in a line feed, whatever system wrote it.
fn as_text(block: &mut [u8]) -> Cow<'_, str> {
    let mut from = 0;
    while let Some(first) = memchr(b'\r', &block[from..]).map(|offset| from + offset) {
        from = first + block[first..].iter().take_while(|&&byte| byte == b'\r').count();
        if block.get(from) != Some(&b'\n') {
            block[first..from].fill(b'\n');
        }
    }
    std::str::from_utf8(block).map_or_else(|_| String::from_utf8_lossy(block), Cow::Borrowed)
}
