//! How options are spelled, and how values read in messages and captions.

use crate::error::Error;
use std::str::FromStr;

/// Declares a public enum whose variants are parsed from, and displayed as, keywords.
macro_rules! keywords {
    (
        $(#[$meta:meta])*
        pub enum $name:ident as $what:literal { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$variant_meta])* $variant,)+ }

        impl $name {
            /// Every value, for menus and shell completion.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(match self { $(Self::$variant => $word),+ })
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> $crate::error::Result<Self> {
                let found = Self::ALL.iter().find(|value| value.to_string().eq_ignore_ascii_case(text.trim()));
                found.copied().ok_or_else(|| $crate::spelling::expected(text, $what, &[$($word),+].join(", ")))
            }
        }
    };
}
pub(crate) use keywords;

/// Declares a builder. Each of its `options` and `texts` is a field with a chained setter.
macro_rules! builder {
    (
        $(#[$meta:meta])*
        pub struct $name:ident { $($visibility:vis $field:ident: $type:ty,)* }
        options { $($(#[$doc:meta])* $option:ident: $outer:ident $(<$inner:ty>)?,)* }
        $(texts { $($(#[$text_doc:meta])* $text:ident,)* })?
    ) => {
        $(#[$meta])*
        pub struct $name {
            $($visibility $field: $type,)*
            $(pub(crate) $option: $outer $(<$inner>)?,)*
            $($(pub(crate) $text: Option<String>,)*)?
        }

        impl $name {
            /// With no option set.
            #[allow(dead_code, reason = "a builder that needs nothing derives `Default`")]
            fn of($($field: $type),*) -> Self {
                Self { $($field,)* $($option: Default::default(),)* $($($text: None,)*)? }
            }

            $($crate::spelling::builder!(@setter $(#[$doc])* $option: $outer $(<$inner>)?);)*
            $($($crate::spelling::builder!(@fn $(#[$text_doc])* $text: impl Into<String>, Some($text.into()));)*)?
        }
    };
    (@setter $(#[$doc:meta])* $name:ident: Option<$type:ty>) => {
        $crate::spelling::builder!(@fn $(#[$doc])* $name: impl Into<Option<$type>>, $name.into());
    };
    (@setter $(#[$doc:meta])* $name:ident: $type:ty) => { $crate::spelling::builder!(@fn $(#[$doc])* $name: $type, $name); };
    (@fn $(#[$doc:meta])* $name:ident: $given:ty, $value:expr) => {
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, $name: $given) -> Self {
            self.$name = $value;
            self
        }
    };
}
pub(crate) use builder;

/// The error for `text` that should have been `what`, with the forms that would do.
pub fn expected(text: &str, what: &str, forms: &str) -> Error {
    Error::argument(format!("{} is not {what}; use {forms}", quoted(text)))
}

/// Exactly `N` values parted by `separator`.
pub fn separated<T: FromStr, const N: usize>(text: &str, separator: char) -> Option<[T; N]> {
    let values: Option<Vec<T>> = text.split(separator).map(|value| value.trim().parse().ok()).collect();
    values?.try_into().ok()
}

/// An index in decimal, or after a prefix: `0b` for binary, `0q` for base 4 and `0x` for hexadecimal.
pub fn parse_index(text: &str) -> Option<u64> {
    let text = text.trim();
    let (radix, digits) = match text.split_at_checked(2) {
        Some(("0b" | "0B", digits)) => (2, digits),
        Some(("0q" | "0Q", digits)) => (4, digits),
        Some(("0x" | "0X", digits)) => (16, digits),
        _ => (10, text),
    };
    u64::from_str_radix(digits, radix).ok()
}

/// Users' text as it is safe to show in a message: short, and without control characters.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = String::from('"');
    for (position, character) in text.chars().enumerate().take(LONGEST + 1) {
        match character {
            _ if position == LONGEST => shown.push('…'),
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown + "\""
}

/// A number with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let mut text = number.to_string();
    let first_digit = usize::from(text.starts_with('-'));
    let mut position = text.find('.').unwrap_or(text.len());
    while position > first_digit + 3 {
        position -= 3;
        text.insert(position, ',');
    }
    text
}

/// A count and its English noun: `1 line`, `1,024 lines`.
pub fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    let ending = if noun.ends_with('s') { "es" } else { "s" };
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { ending })
}
