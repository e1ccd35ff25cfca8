//! Paints drawings into files, knowing no kind of figure.

pub mod animation;
pub mod png;
pub mod raster;
pub mod signature;
pub mod svg;
