//! A diagnostic as the page shows it: in spans, so that an option can be named as its control is, and a hint can be a button.

use crate::command::line::{Line, Values, option};
use crate::diagnostic::{Span, message};
use crate::{Diagnostic, FileName, Hint, Lang};
use clap::ArgAction;
use serde::Serialize;

#[derive(Serialize)]
pub struct PageMessage {
    severity: String,
    is_about_input: bool,
    spans: Vec<PageSpan>,
}

#[derive(Default, Serialize)]
struct PageSpan {
    text: String,
    #[serde(flatten)]
    option: Option<Hint>,
    /// Whether the text is the label of the option's value.
    is_choice: bool,
    /// The command with this hint taken.
    command: Option<String>,
}

impl PageMessage {
    /// `line` is the command that it is about, if that could be parsed.
    pub fn new(diagnostic: &Diagnostic, line: Option<&Line>, lang: Lang) -> Self {
        let is_about_input = diagnostic.file() == Some(&FileName::StandardInput);
        let message = if is_about_input {
            diagnostic
                .without_file()
                .placed_message()
                .within(message!("the Input"))
        } else {
            diagnostic.placed_message()
        };
        let hints = diagnostic.hints();
        let mut spans: Vec<PageSpan> = Vec::new();
        for span in message.spans(lang.into()) {
            let is_choice = matches!(span, Span::Choice(..));
            match (span, spans.last_mut()) {
                (Span::Text(text), Some(last)) if last.option.is_none() => last.text += &text,
                (Span::Text(text), _) => spans.push(PageSpan {
                    text,
                    ..PageSpan::default()
                }),
                (Span::Option(hint, text) | Span::Choice(hint, text), _) => {
                    let command = match line {
                        Some(line) if hints.contains(&hint) => {
                            taken(&hint, line).map(|line| line.to_string())
                        }
                        _ => None,
                    };
                    spans.push(PageSpan {
                        text,
                        option: Some(hint),
                        is_choice,
                        command,
                    });
                }
            }
        }
        Self {
            severity: diagnostic.severity().to_string(),
            is_about_input,
            spans,
        }
    }
}

/// The line with a hint taken. There is none if the user must choose a value, or if the hint is to drop a flag.
fn taken(hint: &Hint, line: &Line) -> Option<Line> {
    let name = &hint.option;
    let value = hint.value.clone().unwrap_or_default();
    let action = line.definition(&option(name, &value))?.get_action();
    if action.takes_values() != hint.value.is_some() || (hint.value.is_none() && line.has(&[name]))
    {
        return None;
    }
    let mut values = Vec::new();
    if matches!(action, ArgAction::Append) {
        values.extend(line.values_of(name).map(String::from));
    }
    values.push(value);
    Some(
        line.clone()
            .changed(&Values::from([(name.clone(), values)])),
    )
}
