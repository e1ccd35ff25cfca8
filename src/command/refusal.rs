//! clap's errors as our own, so that they follow the host's language and syntax.

use crate::Error;
use crate::diagnostic::{Message, message};
use crate::spelling::quoted;
use clap::error::{ContextKind, ErrorKind};
use std::error::Error as _;

pub fn refusal(error: &clap::Error) -> Error {
    let argument = context(error, ContextKind::InvalidArg);
    let option = name_of(&argument);
    let value = context(error, ContextKind::InvalidValue);
    Error::argument(match error.kind() {
        _ if !error.use_stderr() => message!("--help draws no figure; leave it out"),
        ErrorKind::UnknownArgument => {
            unknown(&argument, &context(error, ContextKind::SuggestedArg))
        }
        ErrorKind::InvalidValue if value.is_empty() => message!("{option} needs a value", option),
        ErrorKind::InvalidValue => {
            let choices = context(error, ContextKind::ValidValue);
            invalid(&value, option, message!("use one of {choices}", choices))
        }
        ErrorKind::ValueValidation => match error
            .source()
            .and_then(|cause| cause.downcast_ref::<Error>())
        {
            Some(cause) => invalid(&value, option, cause.message()),
            None if error
                .source()
                .is_some_and(<dyn std::error::Error>::is::<std::num::ParseFloatError>) =>
            {
                invalid(&value, option, message!("use a number"))
            }
            None => invalid(
                &value,
                option,
                message!("use a whole number from 0 that is within its limit"),
            ),
        },
        ErrorKind::ArgumentConflict => {
            let other = name_of(&context(error, ContextKind::PriorArg));
            message!("{option} cannot be used with {other}", option, other)
        }
        ErrorKind::MissingRequiredArgument => message!("{option} is required", option),
        ErrorKind::WrongNumberOfValues | ErrorKind::TooManyValues | ErrorKind::TooFewValues => {
            message!("{option} has the wrong number of values", option)
        }
        _ => Message::verbatim(
            error
                .to_string()
                .lines()
                .next()
                .unwrap_or_default()
                .trim_start_matches("error: "),
        ),
    })
}

fn context(error: &clap::Error, kind: ContextKind) -> String {
    error.get(kind).map(ToString::to_string).unwrap_or_default()
}

/// The option in a usage such as `--size <SIZE>`, or the name in `<GENERATION>`.
fn name_of(usage: &str) -> Message {
    let first = usage.split([' ', '=']).next().unwrap_or_default();
    match first.strip_prefix("--") {
        Some(name) => message!("`--{name}`", name),
        None => Message::verbatim(first.trim_matches(['<', '>', '[', ']', '.'])),
    }
}

fn unknown(argument: &str, similar: &str) -> Message {
    let message = message!(
        "unexpected argument {argument}",
        argument = quoted(argument)
    );
    if similar.is_empty() {
        message
    } else {
        message.then(message!(
            "; a similar option is {option}",
            option = name_of(similar)
        ))
    }
}

fn invalid(value: &str, option: Message, cause: Message) -> Message {
    message!(
        "invalid value {value} for {option}: {cause}",
        value = quoted(value),
        option,
        cause
    )
}
