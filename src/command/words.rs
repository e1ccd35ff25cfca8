//! A command as people type and paste it.

use crate::diagnostic::message;
use crate::{Error, Lang, Result};

/// Splits as a shell does, less any prompt and the program's name. It expands nothing, `#` is a character like any
/// other, and the curly quotes that blogs make of straight ones are quotes too.
pub fn split(text: &str) -> Result<Vec<String>> {
    let unclosed = || {
        Error::argument(message!(
            "a quote is not closed, or the command ends in a backslash"
        ))
    };
    let mut words = Vec::new();
    let mut word = None::<String>;
    let mut characters = text.chars();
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
                '\\' if closing == '"'
                    && characters.as_str().starts_with(['"', '\\', '$', '`']) =>
                {
                    word.extend(characters.next())
                }
                inside => word.push(inside),
            }
        }
    }
    Ok(words
        .into_iter()
        .chain(word)
        .skip_while(|word| ["$", "curvefig"].contains(&word.as_str()))
        .collect())
}

/// The language that a call's words ask for. It is found without parsing them, since a wrong call has its message too.
pub fn language_of(words: &[impl AsRef<str>]) -> Option<Lang> {
    let mut words = words
        .iter()
        .map(AsRef::as_ref)
        .take_while(|&word| word != "--");
    let mut lang = None;
    while let Some(word) = words.next() {
        let value = if word == "--lang" {
            words.next()
        } else {
            word.strip_prefix("--lang=")
        };
        lang = value.and_then(|value| value.parse().ok()).or(lang);
    }
    lang
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_language_wins() {
        for (call, lang) in [
            ("dragon 3", None),
            ("--lang en x --lang=KO", Some(Lang::Ko)),
            ("-- --lang ko", None),
        ] {
            assert_eq!(language_of(&split(call).unwrap()), lang);
        }
    }
}
