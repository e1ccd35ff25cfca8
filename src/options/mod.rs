//! How an option is declared. One declaration gives the library's setter, the flag, the help and Python's keyword.

mod builder;
mod keywords;
#[cfg(feature = "commands")]
pub mod parsers;

#[cfg(feature = "commands")]
pub use builder::IsSet;
pub(crate) use builder::builder;
pub(crate) use keywords::keywords;
