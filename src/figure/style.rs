//! The options that every figure takes.

use super::{Lang, Length, Size};
use crate::drawing::{Color, Colors, Font, Theme};
use crate::spelling::{keywords, setters};

keywords! {
    /// An optional part of a figure. By default each appears where it is legible and helps.
    pub enum Part as "a part" {
        /// Lattice lines, or the borders of cells.
        Grid = "grid",
        /// Coordinates along the top and the left.
        Ticks = "ticks",
        /// What the colours mean: a list, or a colour bar.
        Legend = "legend",
        /// A line of facts under the picture.
        Caption = "caption",
        /// A dot on each point that a curve visits.
        Points = "points",
        /// The dot at the start and the arrow head at the end.
        Ends = "ends",
        /// Each segment's direction.
        Digits = "digits",
        /// The key → 0 ↑ 1 ← 2 ↓ 3.
        Compass = "compass",
        /// The traversal from cell to cell.
        Path = "path",
        /// Each cell's index or value.
        Numbers = "numbers",
        /// The borders and first indices of the quadrants.
        Quadrants = "quadrants",
        /// A small picture of the curve that a heatmap follows.
        Key = "key",
    }
}

keywords! {
    /// How a figure moves.
    pub enum Animation as "an animation" {
        /// Each copy of a dragon curve swings about its pivot.
        Unfold = "unfold",
        /// The curve or the traversal is traced.
        Grow = "grow",
        /// The view dives into a dragon curve.
        Zoom = "zoom",
    }
}

/// The look of a figure. The default suits a blog column; each setter is the program's option of the same name.
///
/// Values are checked when a figure is drawn.
///
/// ```
/// use curvefig::{Part, Size, Style, Theme};
///
/// let style = Style::new().size(Size::pixels(1200, 630)).theme(Theme::Dark).title("드래곤 커브").hide([Part::Ticks]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Style {
    pub(super) size: Option<Size>,
    pub(super) pixel_ratio: Option<f64>,
    pub(super) dpi: Option<f64>,
    pub(super) plain: bool,
    pub(super) shown: Vec<Part>,
    pub(super) hidden: Vec<Part>,
    pub(super) theme: Option<Theme>,
    pub(super) background: Option<Color>,
    pub(super) color: Option<Colors>,
    pub(super) highlight: Option<Color>,
    pub(super) line_width: Option<Length>,
    pub(super) margin: Option<Length>,
    pub(super) title: String,
    pub(super) alt: Option<String>,
    pub(super) lang: Lang,
    pub(super) font: Option<Font>,
    pub(super) animate: Option<Animation>,
    pub(super) frames: Option<u32>,
    pub(super) fps: Option<u32>,
}

impl Style {
    /// The default look.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// The canvas. Text and lines stay in proportion to it.
        size: Option<Size>,
        /// How many raster pixels make one of the canvas. The layout stays the same.
        pixel_ratio: Option<f64>,
        /// The density that the file records: 300 by default for paper sizes.
        dpi: Option<f64>,
        /// The picture alone: no margin and no optional part, except those asked for.
        plain: bool,
        /// Light by default, or dark on a dark `background`.
        theme: Option<Theme>,
        /// The colour behind everything, instead of the theme's.
        background: Option<Color>,
        /// The colours of curves, paths, chunks and scales.
        color: Option<Colors>,
        /// The colour of counted squares and marked cells.
        highlight: Option<Color>,
        /// The width of curves and paths.
        line_width: Option<Length>,
        /// The space around the figure.
        margin: Option<Length>,
        /// The language of built-in words.
        lang: Lang,
        /// A font to try before the bundled one.
        font: Option<Font>,
        /// Makes the figure an animation, for GIF or APNG.
        animate: Option<Animation>,
        /// How many frames an animation has, up to 100,000: 100 by default.
        frames: Option<u32>,
        /// Frames a second, from 1 to 50: 25 by default.
        fps: Option<u32>,
    }

    /// Draws these parts even where they would be left out.
    #[must_use]
    pub fn show(mut self, parts: impl IntoIterator<Item = Part>) -> Self {
        self.shown.extend(parts);
        self
    }

    /// Leaves these parts out.
    #[must_use]
    pub fn hide(mut self, parts: impl IntoIterator<Item = Part>) -> Self {
        self.hidden.extend(parts);
        self
    }

    /// A heading, wrapped or shrunk to fit.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The description stored in the file, instead of a generated one.
    #[must_use]
    pub fn alt(self, alt: impl Into<String>) -> Self {
        Self { alt: Some(alt.into()), ..self }
    }

    /// Whether a part appears, given whether it would help here.
    pub(super) fn shows(&self, part: Part, helps: bool) -> bool {
        self.shown.contains(&part) || (helps && !self.plain && !self.hidden.contains(&part))
    }
}
