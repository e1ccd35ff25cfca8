//! Paints drawings into files, knowing no kind of figure.

pub mod animation;
mod palette;
pub mod png;
pub mod raster;
pub mod svg;

/// What a file says about its picture.
#[derive(Clone, Default)]
pub struct Metadata {
    pub title: String,
    pub description: String,
    /// The language of the two, as a BCP 47 tag.
    pub language: String,
    pub dots_per_inch: Option<f64>,
    /// The width and height of the paper.
    pub millimetres: Option<kurbo::Size>,
}
