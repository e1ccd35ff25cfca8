//! Rows of a few whole numbers with fixed meanings, typed freely or exported under a header.

use super::text::{
    Charset, Delimiter, Dialect, Records, Text, folded, integer, is_comment, is_space, unzipped,
};
use crate::diagnostic::{Message, message};
use crate::error::{Error, ErrorKind, Result};
use crate::spelling::quoted;
use std::{borrow::Cow, io::Read};

pub struct Field {
    pub letter: &'static str,
    /// What a header may call it.
    pub names: &'static [&'static str],
}

struct FormHeader {
    /// Each field's column.
    columns: Vec<usize>,
    width: usize,
    /// Unless its names stand between spaces.
    delimiter: Option<u8>,
}

/// Visits the words of each line after any titles, in the order of `fields`.
pub fn each_row(
    reader: impl Read,
    charset: Charset,
    fields: &[Field],
    mut visit: impl FnMut(u64, &[&str]) -> Result<()>,
) -> Result<()> {
    let mut header = None::<FormHeader>;
    let mut has_started = false;
    let mut row = |records: &mut Records, line: &str| {
        let number = records.lines() + 1;
        if has_started
            && let Some(words) = bare_integers(line)
            && header
                .as_ref()
                .is_none_or(|header| header.width == words.len())
        {
            records.skip_line(line.len());
            let picked = header.as_ref().map(|header| header.pick(&words));
            return visit(number, &picked.unwrap_or(words)).map(|()| true);
        }
        let delimiter = delimiter_of(line);
        let loose = words_of(line);
        let is_title = !has_started && is_title(&loose);
        // Cells keep their places under a header, and where one is quoted or empty.
        let is_a_table = is_title
            || header
                .as_ref()
                .is_some_and(|header| header.delimiter == delimiter)
            || line.contains('"')
            || has_an_empty_cell(line);
        let cells = match delimiter.filter(|_| is_a_table) {
            Some(delimiter) => {
                records.dialect = Dialect::of(Delimiter::Byte(delimiter));
                if !records.advance()? {
                    return Ok(false);
                }
                let filled = records
                    .fields
                    .iter()
                    .rposition(|cell| !cell.is_empty())
                    .map_or(0, |last| last + 1);
                Some(
                    records.fields[..filled]
                        .iter()
                        .map(|cell| without_comment(cell).trim())
                        .collect::<Vec<_>>(),
                )
            }
            None => {
                records.skip_line(line.len());
                None
            }
        };
        if loose.is_empty() {
            return Ok(true);
        } else if is_title {
            header = FormHeader::new(cells.as_ref().unwrap_or(&loose), delimiter, fields)?
                .or(header.take());
            return Ok(true);
        }
        has_started |= loose.len() > 1;
        let words = match (&header, cells) {
            (Some(header), Some(cells)) if cells.len() > 1 && header.fits(&cells) => {
                header.pick(&cells)
            }
            (Some(header), _) if loose.len() >= header.width && header.fits(&loose) => {
                header.pick(&loose)
            }
            (_, Some(cells))
                if cells.iter().all(|cell| !cell.contains(' ')) && delimiter != Some(b'\t') =>
            {
                cells
                    .into_iter()
                    .skip_while(|cell| cell.is_empty())
                    .collect()
            }
            _ => loose,
        };
        if let Some(column) = words.iter().position(|word| word.is_empty()) {
            return Err(Error::input(message!(
                "the cell for {letter} is empty; fill it in",
                letter = fields[column % fields.len()].letter
            )));
        }
        let words = ungrouped(&words, delimiter)?;
        visit(
            number,
            &words.iter().map(|word| &**word).collect::<Vec<_>>(),
        )
        .map(|()| true)
    };
    Text::new(unzipped(reader)?, charset)?.read(|records| {
        while let Some(line) = records.upcoming() {
            let number = records.lines() + 1;
            let placed = |error: Error| {
                if matches!(error.kind(), ErrorKind::Io(_)) {
                    error
                } else {
                    error.at(number)
                }
            };
            if !row(records, line).map_err(placed)? {
                break;
            }
        }
        Ok(())
    })
}

impl FormHeader {
    /// `None` for a title. Known names keep their meanings, and the others stand for the remaining fields in order.
    fn new(names: &[&str], delimiter: Option<u8>, fields: &[Field]) -> Result<Option<Self>> {
        let names: Vec<String> = names.iter().map(|name| folded(name)).collect();
        let known: Vec<Option<usize>> = fields
            .iter()
            .map(|field| {
                names
                    .iter()
                    .position(|name| field.names.contains(&name.as_str()))
            })
            .collect();
        let mut unknown = (0..names.len())
            .filter(|column| !names[*column].is_empty() && !known.contains(&Some(*column)));
        let found = known.iter().flatten().count();
        let lacking = known.iter().filter(|column| column.is_none()).count();
        if lacking > 0 && unknown.clone().count() != lacking {
            let lacks = fields
                .iter()
                .zip(&known)
                .find(|(_, column)| column.is_none())
                .map_or("", |(field, _)| field.letter);
            let others: Vec<String> = unknown
                .take(8)
                .map(|column| quoted(&names[column]))
                .collect();
            let message = message!(
                "the header has no column called {lacks}; rename one of its {count}: {others}",
                lacks,
                count = Message::count(others.len() as u64, "other"),
                others = others.join(", ")
            );
            let is_a_header = delimiter.is_some() && found >= 2 && names.len() > fields.len();
            return if is_a_header {
                Err(Error::input(message))
            } else {
                Ok(None)
            };
        }
        let mut columns = Vec::new();
        for (field, column) in fields.iter().zip(known.iter().copied()) {
            let taken = column.or_else(|| unknown.next()).unwrap_or(0);
            if field.letter == "r" && column.is_none() && names[taken].starts_with('x') {
                return Err(Error::input(message!(
                    "x may be the row or the column; call the columns r and c"
                )));
            }
            columns.push(taken);
        }
        // A title may have as many words as a header.
        let is_a_header = found > 0 || delimiter.is_some();
        Ok(is_a_header.then_some(Self {
            columns,
            width: names.len(),
            delimiter,
        }))
    }

    /// pandas and R put a row number in front, with no name above it. Cells at the end may be left empty.
    fn fits(&self, cells: &[&str]) -> bool {
        let has_doubled_tabs =
            self.delimiter == Some(b'\t') && cells.len() > self.width && cells.contains(&"");
        self.columns.iter().all(|&column| column < cells.len())
            && cells.len() <= self.width + 1
            && !has_doubled_tabs
    }

    fn pick<'a>(&self, cells: &[&'a str]) -> Vec<&'a str> {
        self.columns
            .iter()
            .map(|column| cells[column + cells.len().saturating_sub(self.width)])
            .collect()
    }
}

/// The words of a line as programs write it, which needs none of the care that typed ones do.
fn bare_integers(line: &str) -> Option<Vec<&str>> {
    let line = line.strip_suffix('\r').unwrap_or(line);
    let mut separator = None;
    let mut words = Vec::with_capacity(4);
    let mut start = 0;
    for (end, byte) in line
        .bytes()
        .enumerate()
        .filter(|&(_, byte)| !matches!(byte, b'0'..=b'9' | b'-'))
    {
        if end == start
            || !matches!(byte, b' ' | b',' | b'\t' | b';')
            || *separator.get_or_insert(byte) != byte
        {
            return None;
        }
        words.push(&line[std::mem::replace(&mut start, end + 1)..end]);
    }
    words.push(&line[start..]);
    (start < line.len()).then_some(words)
}

/// Beside tabs or semicolons, a comma is part of a number.
fn delimiter_of(line: &str) -> Option<u8> {
    let line = without_comment(line).trim().trim_end_matches(';');
    b"\t;|,"
        .iter()
        .copied()
        .find(|&delimiter| line.as_bytes().contains(&delimiter))
}

fn has_an_empty_cell(line: &str) -> bool {
    let line = line.trim().trim_matches([',', ';']).replace(' ', "");
    line.contains(",,") || line.contains(";;")
}

fn without_comment(text: &str) -> &str {
    let start = text
        .match_indices(['#', '/'])
        .map(|(start, _)| start)
        .find(|&start| is_comment(&text[start..]));
    &text[..start.unwrap_or(text.len())]
}

/// The words of a line that was typed, or pasted from a program.
fn words_of(line: &str) -> Vec<&str> {
    let text = without_comment(line);
    let commas_separate = !text.trim_end_matches(';').contains([';', '\t']) || text.contains(", ");
    let separates = |letter| {
        is_space(letter)
            || ";|\"'()[]{}=".contains(letter)
            || (commas_separate && matches!(letter, ',' | '，'))
    };
    text.split(separates)
        .filter(|word| !matches!(*word, "" | ","))
        .collect()
}

fn is_title(words: &[&str]) -> bool {
    let Some(first) = words.first() else {
        return false;
    };
    let numbers = || words.iter().filter(|word| integer(word).is_some()).count();
    !folded(first).starts_with(|letter: char| letter.is_ascii_digit() || letter == '#')
        && integer(first).is_none()
        && (numbers() <= 1 || numbers() * 2 < words.len())
}

/// The words without marks between their thousands. `1.000` is 1 only where no word is written without decimals.
fn ungrouped<'a>(words: &[&'a str], delimiter: Option<u8>) -> Result<Vec<Cow<'a, str>>> {
    let has_a_plain_one = words.iter().any(|word| word.parse::<i64>().is_ok());
    let one = |&word: &&'a str| {
        let Some((whole, three)) = word.split_once(['.', ',']) else {
            return Ok(word.into());
        };
        let is_grouped = matches!(whole.trim_start_matches('-').as_bytes(), [b'1'..=b'9', rest @ ..] if rest.len() < 3)
            && three.len() == 3;
        let Some(thousands) = format!("{whole}{three}")
            .parse::<i64>()
            .ok()
            .filter(|_| is_grouped)
        else {
            return Ok(word.into());
        };
        match delimiter {
            Some(b',') if word.contains(',') => Ok(thousands.to_string().into()),
            Some(b';' | b'\t') if three != "000" => Ok(thousands.to_string().into()),
            Some(b';' | b'\t') if has_a_plain_one => Err(Error::input(message!(
                "{word} may be {whole} or {thousands}; write it without the mark",
                whole,
                thousands,
                word = quoted(word)
            ))),
            _ => Ok(word.into()),
        }
    };
    words.iter().map(one).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(cases(5000))]

        #[test]
        fn bare_integers_are_the_words_of_their_line(
            line in "(-?[0-9]{0,3}[ ,\t;.]){0,3}[0-9]{0,3}\r?",
        ) {
            prop_assert!(
                bare_integers(&line)
                    .is_none_or(|words| words == words_of(&line) && !has_an_empty_cell(&line))
            );
        }
    }
}
