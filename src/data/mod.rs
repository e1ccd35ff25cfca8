//! Readers: bytes in; curves, cells, regions or a binned grid out.
//!
//! A table goes through four stages: `sniff` finds its columns, `plan` gives each a role, `rows` parses them into
//! batches, and `gather` puts those into `bins`. `dispatch` drives them.

mod binary;
mod bins;
mod byte_view;
mod bytes;
mod classes;
mod dispatch;
mod form;
pub mod frame;
mod gather;
mod labels;
mod listing;
mod npy;
mod plan;
pub mod points;
mod problems;
mod range;
mod replay;
mod rows;
mod sniff;
mod source;
#[cfg(test)]
mod tests;
mod text;
mod timeline;

pub use bins::{
    Aggregate, Alignment, Apart, Binned, Binning, CellLayout, Extreme, MAX_PANELS, PART, Subject,
    Wrap, percentile,
};
pub use byte_view::ByteView;
pub use bytes::{BLOCK, RANDOM_ENTROPY};
pub use labels::Region;
#[cfg(feature = "commands")]
pub use plan::names_both_axes;
pub use problems::read_curves;
pub use range::{IndexRange, Indices, Stretch, Times};
pub use replay::Replay;
pub use source::{Column, Header, InputFormat, Source};
pub use text::{Step, Time};
pub use timeline::Axis;
