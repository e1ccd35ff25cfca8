//! x
mod error;
mod geometry;
mod spelling;
