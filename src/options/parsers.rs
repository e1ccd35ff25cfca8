//! What the declarations of options tell clap: how to parse a value, and which group an option is in.

use crate::diagnostic::message;
use crate::error::{Error, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Command};
use std::{ffi::OsStr, fmt::Display, ops::RangeInclusive, str::FromStr};

/// The group of options that choose which part of the subject is shown. A gesture in the page replaces them.
pub const FRAMING: &str = "framing";
/// The group of options that set the size of the canvas, or need a certain one.
pub const SIZING: &str = "sizing";
/// The group of options that the page leaves out of a thumbnail.
pub const TRIMMINGS: &str = "trimmings";

/// A parser that lets help and shell completion list the values.
pub fn one_of<T>(values: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Display + FromStr<Err = Error> + PartialEq + Clone + Send + Sync,
{
    offering(values, values)
}

/// Help and completion offer just some values. The others still parse, so that the figure can say why not.
pub fn offering<T>(offered: &[T], all: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Display + FromStr<Err = Error> + PartialEq + Clone + Send + Sync + 'static,
{
    let values = all
        .iter()
        .map(|value| PossibleValue::new(value.to_string()).hide(!offered.contains(value)));
    PossibleValuesParser::new(values).try_map(|word| word.parse())
}

/// `A-B`, or one number for both.
pub fn span(text: &str) -> Result<RangeInclusive<u32>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let whole = |number: &str| {
        number.trim().parse().map_err(|_| {
            Error::argument(message!("use A-B, with whole numbers from 0 to 4294967295"))
        })
    };
    Ok(whole(first)?..=whole(last)?)
}

pub fn positive<T: FromStr>(text: &str) -> Result<T> {
    text.parse()
        .map_err(|_| Error::argument(message!("use a whole number from 1")))
}

/// One character, or the name of one that is hard to type.
pub fn character(text: &str) -> Result<char> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        "space" => Ok(' '),
        _ => text
            .parse()
            .map_err(|_| Error::argument(message!("use one character, tab or space"))),
    }
}

/// A comma list of some of these values. It is one value, so that a later use of its option replaces it.
#[derive(Clone)]
pub struct ListOf<T: 'static>(pub &'static [T]);

impl<T> TypedValueParser for ListOf<T>
where
    T: Display + FromStr<Err = Error> + PartialEq + Clone + Send + Sync,
{
    type Value = Vec<T>;

    fn parse_ref(
        &self,
        command: &Command,
        option: Option<&Arg>,
        list: &OsStr,
    ) -> clap::error::Result<Vec<T>> {
        let parser = one_of(self.0);
        list.to_string_lossy()
            .split(',')
            .map(|name| parser.parse_ref(command, option, name.trim().as_ref()))
            .collect()
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            self.0.iter().map(|value| value.to_string().into()),
        ))
    }
}

pub fn four_columns<T: FromStr>(text: &str) -> Result<[T; 4]> {
    crate::spelling::separated(text, ',')
        .ok_or_else(|| Error::argument(message!("use four columns, as in xmin,ymin,xmax,ymax")))
}
