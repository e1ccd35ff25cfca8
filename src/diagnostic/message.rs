//! A message is an English template with its arguments. It becomes text only when a host words it.
//!
//! | In a template | Means |
//! |---|---|
//! | `{name}` | An argument. `{{` and `}}` are braces |
//! | `--time-zone` | An option |
//! | `` `--time-zone {zone}` `` | An option with its value |
//! | The first `;` | What follows is the way out, so its options are hints |
//!
//! Only templates are parsed. An argument is never searched for any of these, so users' text stays as it is.

use super::korean;
use super::wording::Wording;
use crate::spelling::{counted, grouped};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fmt::Display;
use std::io;

/// Makes a [`Message`], as in `message!("{text} is not a time", text = quoted(cell))`. A bare name is its own value.
macro_rules! message {
    ($template:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::diagnostic::Message::new($template, vec![$((
            stringify!($name).into(),
            $crate::diagnostic::Argument::to_message(&$crate::diagnostic::message!(@value $name $($value)?)),
        )),*])
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use message;

type Text = Cow<'static, str>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    /// Text that is the same in every wording, such as a number or the user's own words.
    Verbatim(String),
    Template {
        english: Text,
        arguments: Vec<(Text, Message)>,
    },
    /// A number of things, with their English noun in the singular.
    Count(u128, Text),
    /// The system's own words for a failure, and the name of its kind, by which it is translated.
    System {
        english: String,
        kind: String,
    },
    /// One of the values that an option could be given, and the words that stand for it.
    Choice {
        option: Text,
        value: String,
        label: String,
    },
    Sequence(Vec<Message>),
}

/// A part of a worded message, for a host that shows options as controls.
#[derive(Debug, PartialEq)]
pub enum Span {
    Text(String),
    /// An option that is named, and how the wording spells it.
    Option(Hint, String),
    /// A value to choose, and its label.
    Choice(Hint, String),
}

impl Span {
    pub fn into_text(self) -> String {
        let (Self::Text(text) | Self::Option(_, text) | Self::Choice(_, text)) = self;
        text
    }
}

/// An option that a message offers as a way out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hint {
    /// Its name with no leading dashes, such as `time-zone`.
    pub option: String,
    /// `None` for a flag, or where the user must choose the value.
    pub value: Option<String>,
}

impl Hint {
    fn new(option: &str, value: &str) -> Self {
        Self {
            option: option.into(),
            value: Some(value.into()),
        }
    }
}

/// What can fill a place in a template: another message, or anything that can be displayed.
pub trait Argument {
    fn to_message(&self) -> Message;
}

impl Argument for Message {
    fn to_message(&self) -> Message {
        self.clone()
    }
}

impl<T: Display> Argument for T {
    fn to_message(&self) -> Message {
        Message::verbatim(self)
    }
}

impl Default for Message {
    fn default() -> Self {
        Self::Sequence(Vec::new())
    }
}

/// A part of a template.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Piece<'a> {
    Text(&'a str),
    Argument(&'a str),
    /// The name and the value are templates too.
    Option {
        name: &'a str,
        value: Option<&'a str>,
    },
}

impl Message {
    pub fn new(english: &'static str, arguments: Vec<(Text, Self)>) -> Self {
        Self::Template {
            english: english.into(),
            arguments,
        }
    }

    /// An option's help, which names other options as a template does.
    #[cfg(feature = "commands")]
    pub fn of_help(help: impl Display) -> Self {
        Self::Template {
            english: help
                .to_string()
                .replace('{', "{{")
                .replace('}', "}}")
                .into(),
            arguments: Vec::new(),
        }
    }

    pub fn verbatim(text: impl Display) -> Self {
        Self::Verbatim(text.to_string())
    }

    /// A count with its noun, as in `1 line` or `1,024 lines`.
    pub fn count(count: impl Into<u128>, noun: &'static str) -> Self {
        Self::Count(count.into(), noun.into())
    }

    pub fn of_system(error: &io::Error) -> Self {
        Self::System {
            english: error.to_string(),
            kind: format!("{:?}", error.kind()),
        }
    }

    /// Adds more text at the end.
    pub fn then(self, more: Self) -> Self {
        Self::Sequence(vec![self, more])
    }

    /// Puts a place or a context in front, as in `line 3: …`.
    pub fn within(self, context: Self) -> Self {
        Self::Sequence(vec![context, Self::verbatim(": "), self])
    }

    pub fn text(&self, wording: Wording) -> String {
        joined(self.spans(wording))
    }

    pub fn spans(&self, wording: Wording) -> Vec<Span> {
        let text = match self {
            Self::Verbatim(text) => text.clone(),
            Self::Count(count, noun) => match translation(noun, wording) {
                Some(korean) => korean.replace("{count}", &grouped(count)),
                None => counted(*count, noun),
            },
            Self::System { english, kind } => translation(kind, wording).unwrap_or(english).into(),
            Self::Template { english, arguments } => {
                let template = translation(english, wording).unwrap_or(english);
                return spans_of(template, arguments, wording);
            }
            Self::Choice {
                option,
                value,
                label,
            } => {
                return vec![Span::Choice(Hint::new(option, value), label.clone())];
            }
            Self::Sequence(parts) => {
                return parts.iter().flat_map(|part| part.spans(wording)).collect();
            }
        };
        vec![Span::Text(text)]
    }

    pub fn hints(&self) -> Vec<Hint> {
        let mut hints = Vec::new();
        self.find_hints(&mut false, &mut hints);
        hints
    }

    fn find_hints(&self, is_the_way_out: &mut bool, hints: &mut Vec<Hint>) {
        if let Self::Sequence(parts) = self {
            parts
                .iter()
                .for_each(|part| part.find_hints(is_the_way_out, hints));
        }
        if let Self::Choice { option, value, .. } = self {
            hints.push(Hint::new(option, value));
        }
        let Self::Template { english, arguments } = self else {
            return;
        };
        for piece in pieces(english) {
            match piece {
                Piece::Text(text) => *is_the_way_out |= text.contains(';'),
                Piece::Argument(name) => {
                    argument(arguments, name).find_hints(is_the_way_out, hints)
                }
                Piece::Option { name, value } if *is_the_way_out => hints.push(Hint {
                    option: fill(name, arguments, Wording::default()),
                    value: value.map(|value| fill(value, arguments, Wording::default())),
                }),
                Piece::Option { .. } => {}
            }
        }
    }
}

fn translation(english: &str, wording: Wording) -> Option<&'static str> {
    if wording.is_korean {
        korean::TEMPLATES
            .get(english)
            .or_else(|| korean::HELP.get(english))
            .copied()
    } else {
        None
    }
}

fn argument<'a>(arguments: &'a [(Text, Message)], name: &str) -> &'a Message {
    let found = arguments.iter().find(|(own, _)| own == name);
    &found
        .expect("a test matches each template with its arguments")
        .1
}

fn fill(template: &str, arguments: &[(Text, Message)], wording: Wording) -> String {
    joined(spans_of(template, arguments, wording))
}

fn joined(spans: Vec<Span>) -> String {
    spans.into_iter().map(Span::into_text).collect()
}

fn spans_of(template: &str, arguments: &[(Text, Message)], wording: Wording) -> Vec<Span> {
    let mut spans = Vec::new();
    for piece in pieces(template) {
        match piece {
            Piece::Text(text) => spans.push(Span::Text(text.into())),
            Piece::Argument(name) => spans.extend(argument(arguments, name).spans(wording)),
            Piece::Option { name, value } => {
                let option = fill(name, arguments, wording);
                let value = value.map(|value| fill(value, arguments, wording));
                let spelled = wording.syntax.spell(&option, value.as_deref());
                spans.push(Span::Option(Hint { option, value }, spelled));
            }
        }
    }
    spans
}

pub(super) fn pieces(mut template: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while !template.is_empty() {
        let (piece, rest) = first_piece(template);
        pieces.push(piece);
        template = rest;
    }
    pieces
}

/// The first piece of a template that is not empty, and what follows that piece.
fn first_piece(template: &str) -> (Piece<'_>, &str) {
    if template.starts_with("{{") || template.starts_with("}}") {
        return (Piece::Text(&template[..1]), &template[2..]);
    }
    if let Some((name, rest)) = template
        .strip_prefix('{')
        .and_then(|rest| rest.split_once('}'))
    {
        return (Piece::Argument(name), rest);
    }
    if let Some((option, rest)) = template
        .strip_prefix("`--")
        .and_then(|rest| rest.split_once('`'))
    {
        let mut words = option.splitn(2, ' ');
        return (
            Piece::Option {
                name: words.next().unwrap_or_default(),
                value: words.next(),
            },
            rest,
        );
    }
    if let Some(flag) = template.strip_prefix("--") {
        let len = flag
            .find(|letter: char| !letter.is_ascii_lowercase() && letter != '-')
            .unwrap_or(flag.len());
        if len > 0 {
            return (
                Piece::Option {
                    name: &flag[..len],
                    value: None,
                },
                &flag[len..],
            );
        }
    }
    let first = template.ceil_char_boundary(1);
    let len = template[first..]
        .find(['{', '}', '`', '-'])
        .map_or(template.len(), |len| first + len);
    (Piece::Text(&template[..len]), &template[len..])
}
