//! Options whose values are keywords, such as `light` and `dark`.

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
