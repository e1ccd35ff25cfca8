//! The macros that declare options and their values.

/// Declares a public enum whose variants are parsed from, and displayed as, keywords.
macro_rules! keywords {
    (
        $(#[$meta:meta])*
        pub enum $name:ident as ($what:expr) { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }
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
                found.copied().ok_or_else(|| $crate::error::expected(text, $what, $crate::diagnostic::Message::verbatim([$($word),+].join(", "))))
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

            $($crate::options::builder!(@setter $(#[$doc])* $option: $outer $(<$inner>)?);)*
            $($($crate::options::builder!(@fn $(#[$text_doc])* $text: impl Into<String>, Some($text.into()));)*)?
        }
    };
    (@setter $(#[$doc:meta])* $name:ident: Option<$type:ty>) => {
        $crate::options::builder!(@fn $(#[$doc])* $name: impl Into<Option<$type>>, $name.into());
    };
    (@setter $(#[$doc:meta])* $name:ident: $type:ty) => { $crate::options::builder!(@fn $(#[$doc])* $name: $type, $name); };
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
