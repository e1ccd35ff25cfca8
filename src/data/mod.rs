//! Readers: bytes in; curves, cells, regions or a binned grid out.

mod addresses;
mod bins;
mod bytes;
mod labels;
mod npy;
mod problems;
mod range;
mod source;
mod table;
mod text;

pub use bins::{Aggregate, Binned, Binning, Subject};
pub use bytes::ByteView;
pub use labels::{Region, read_regions};
pub use problems::{read_cells, read_curves};
pub use range::IndexRange;
pub use source::{Column, InputFormat, Source};
