//! A command as people type and paste it.

use crate::{Error, Result};

/// Splits as a shell does, less any prompt and the program's name. It expands nothing, `#` is a character like any
/// other, and the curly quotes that blogs make of straight ones are quotes too.
pub fn split(text: &str) -> Result<Vec<String>> {
    let unclosed = || Error::argument("a quote is not closed, or the command ends in a backslash");
    let (mut words, mut word, mut characters) = (Vec::new(), None::<String>, text.chars());
    while let Some(character) = characters.next() {
        let closing = match character {
            '\'' | '"' => character,
            '‘' if word.is_none() => '’',
            '“' if word.is_none() => '”',
            '\\' => {
                let next = characters.next().ok_or_else(unclosed)?;
                let ends_a_line = next == '\n' || (next.is_whitespace() && word.is_none());
                (!ends_a_line).then(|| word.get_or_insert_default().push(next));
                continue;
            }
            _ if character.is_whitespace() => {
                words.extend(word.take());
                continue;
            }
            _ => {
                word.get_or_insert_default().push(character);
                continue;
            }
        };
        let word = word.get_or_insert_default();
        loop {
            match characters.next().ok_or_else(unclosed)? {
                end if end == closing => break,
                '\\' if closing == '"' && characters.as_str().starts_with(['"', '\\', '$', '`']) => {
                    word.extend(characters.next())
                }
                inside => word.push(inside),
            }
        }
    }
    Ok(words.into_iter().chain(word).skip_while(|word| ["$", "curvefig"].contains(&word.as_str())).collect())
}
