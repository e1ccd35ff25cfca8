//! Builders, whose fields are the options.

/// Declares a builder. With the feature `commands`, clap fills it in from the command line.
///
/// | Section | Each entry is |
/// |---|---|
/// | The struct | A field that is no option. `= value` is what it holds after parsing, if not its default |
/// | `options` | An option, with a chained setter |
/// | `texts` | An option that is any text, with a chained setter |
/// | `custom` | An option whose setter is written by hand, as for a list |
///
/// An entry's comment is its help and its setter's doc. `#[arg(…)]` is clap's, and `#[arg(skip)]` marks an option that
/// a command must set itself, since it takes a file or several flags.
macro_rules! builder {
    (
        $(#[$meta:meta])*
        pub struct $name:ident in $heading:literal { $($visibility:vis $field:ident: $type:ty $(= $parsed:expr)?,)* }
        options { $($(#[doc = $doc:tt])* #[arg($($arg:tt)*)] $option:ident: $outer:ident $(<$inner:ty>)?,)* }
        texts { $($(#[doc = $text_doc:tt])* #[arg($($text_arg:tt)*)] $text:ident,)* }
        custom { $($(#[doc = $custom_doc:tt])* #[arg($($custom_arg:tt)*)] $custom:ident: $kind:ident <$item:ty>,)* }
    ) => {
        $(#[$meta])*
        #[cfg_attr(feature = "commands", derive(clap::Args))]
        #[cfg_attr(feature = "commands", command(about = None, long_about = None, next_help_heading = $heading))]
        pub struct $name {
            $(#[cfg_attr(feature = "commands", arg(skip $(= $parsed)?))] $visibility $field: $type,)*
            $($(#[doc = $doc])* #[cfg_attr(feature = "commands", arg($($arg)*))] pub(crate) $option: $outer $(<$inner>)?,)*
            $($(#[doc = $text_doc])* #[cfg_attr(feature = "commands", arg($($text_arg)*))] pub(crate) $text: Option<String>,)*
            $($(#[doc = $custom_doc])* #[cfg_attr(feature = "commands", arg($($custom_arg)*))] pub(crate) $custom: $kind<$item>,)*
        }

        impl $name {
            /// A builder with no option set.
            #[allow(dead_code, reason = "a builder that needs nothing derives `Default`")]
            fn of($($field: $type),*) -> Self {
                Self { $($field,)* $($option: Default::default(),)* $($text: None,)* $($custom: Default::default(),)* }
            }

            /// Whether any option is set.
            #[cfg(feature = "commands")]
            #[allow(dead_code, reason = "it tells whether a call asks for a picture, which some always do")]
            pub(crate) fn has_options(&self) -> bool {
                use $crate::options::IsSet;
                [$(self.$option.is_set(),)* $(self.$text.is_set(),)* $(self.$custom.is_set(),)*].contains(&true)
            }

            $($crate::options::builder!(@setter $(#[doc = $doc])* $option: $outer $(<$inner>)?);)*
            $($crate::options::builder!(@fn $(#[doc = $text_doc])* $text: impl Into<String>, Some($text.into()));)*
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

/// The value of an option, which may not have been given.
#[cfg(feature = "commands")]
pub trait IsSet {
    fn is_set(&self) -> bool;
}

#[cfg(feature = "commands")]
impl IsSet for bool {
    fn is_set(&self) -> bool {
        *self
    }
}

#[cfg(feature = "commands")]
impl<T> IsSet for Option<T> {
    fn is_set(&self) -> bool {
        self.is_some()
    }
}

#[cfg(feature = "commands")]
impl<T> IsSet for Vec<T> {
    fn is_set(&self) -> bool {
        !self.is_empty()
    }
}
