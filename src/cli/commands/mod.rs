//! A file for each command: its options, and its way through the library.

mod curves;
pub mod dragon;
pub mod heatmap;
pub mod squares;
pub mod zorder;
