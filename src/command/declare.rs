//! What the commands declare their options and answers with.

use crate::diagnostic::message;
use crate::{Error, Part, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgGroup};
use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

/// Groups of options, for those who edit a command. These choose the part of the subject that is shown;
pub const FRAMING: &str = "framing";
/// these settle the size of the canvas, or need a certain one;
pub const SIZING: &str = "sizing";
/// and these have no place in a thumbnail.
pub const TRIMMINGS: &str = "trimmings";

pub fn groups() -> [ArgGroup; 3] {
    [FRAMING, SIZING, TRIMMINGS].map(|name| ArgGroup::new(name).multiple(true))
}

/// Declares the options of a builder, with `apply` to give it those that are set. Each goes to the setter of its name,
/// or to the function after `=>`.
macro_rules! options {
    (
        $(#[$($meta:tt)*])*
        pub struct $name:ident for $builder:ty {
            $($(#[$($attribute:tt)*])* $visibility:vis $field:ident: $type:ty $(=> $set:expr)?,)+
        }
    ) => {
        #[derive(clap::Args)]
        $(#[$($meta)*])*
        pub struct $name { $($(#[$($attribute)*])* $visibility $field: $type,)+ }

        impl $name {
            pub fn apply(&self, builder: $builder) -> $builder {
                use $crate::command::declare::Given;
                $(let builder = self.$field.given().fold(builder, options!(@first $($set,)? <$builder>::$field,));)+
                builder
            }
        }
    };
    (@first $set:expr, $($other:expr,)?) => { $set };
}
pub(crate) use options;

/// For an option that takes more than a setter.
pub fn later<B, T>(builder: B, _: T) -> B {
    builder
}

/// The values that an option was given.
pub trait Given<T> {
    fn given(&self) -> impl Iterator<Item = T>;
}

impl Given<bool> for bool {
    fn given(&self) -> impl Iterator<Item = bool> {
        self.then_some(true).into_iter()
    }
}

impl<T: Clone> Given<T> for Option<T> {
    fn given(&self) -> impl Iterator<Item = T> {
        self.iter().cloned()
    }
}

impl<T: Clone> Given<T> for Vec<T> {
    fn given(&self) -> impl Iterator<Item = T> {
        self.iter().cloned()
    }
}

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
    let values = all.iter().map(|value| PossibleValue::new(value.to_string()).hide(!offered.contains(value)));
    PossibleValuesParser::new(values).try_map(|word| word.parse())
}

/// Makes `--show` and `--hide` offer a command's own parts.
pub fn parts(offered: &[Part]) -> impl Fn(Arg) -> Arg {
    move |option| match option.get_id().as_str() {
        "show" | "hide" => option.value_parser(offering(offered, Part::ALL)),
        _ => option,
    }
}

/// `A-B`, or one number for both.
pub fn span(text: &str) -> Result<RangeInclusive<u32>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let whole = |number: &str| {
        number.trim().parse().map_err(|_| Error::argument(message!("use A-B, with whole numbers from 0 to 4294967295")))
    };
    Ok(whole(first)?..=whole(last)?)
}

pub fn positive<T: FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| Error::argument(message!("use a whole number from 1")))
}

pub fn json(object: &impl serde::Serialize) -> String {
    serde_json::to_string(object).expect("numbers, strings and lists of them always serialise")
}
