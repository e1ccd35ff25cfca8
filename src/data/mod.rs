//! Readers: bytes in; curves, cells, regions or a binned grid out.

mod asides;
mod binary;
mod bins;
mod bytes;
mod classes;
mod dispatch;
mod form;
mod labels;
mod listing;
mod npy;
mod problems;
mod range;
mod replay;
pub mod series;
mod source;
mod table;
mod text;
mod timeline;

pub use bins::{Aggregate, Binned, Binning, Course, Extreme, PART, Subject, Wrap, percentile};
pub use bytes::{BLOCK, ByteView, RANDOM_ENTROPY};
pub use labels::Region;
pub use problems::read_curves;
pub use range::{IndexRange, Indices, Stretch, Times};
pub use source::{Column, Header, InputFormat, Source};
pub use text::{Step, Time};
pub use timeline::{Axis, Timeline};
