//! The options that every figure takes, and the colours and words that they choose between.

pub mod look;
mod settings;
mod size;
mod words;

pub use settings::{Canvas, LONGEST_TEXT, MOST_MARKS, Settings};
pub use size::{Length, Size};
pub use words::{Lang, Words};

use crate::diagnostic::message;
use crate::drawing::{Color, Colors, Font, Theme};
use crate::options::{builder, keywords};

keywords! {
    /// An optional part of a figure. By default each appears where it is legible and helps.
    pub enum Part as (message!("a part")) {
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
        /// Each cell's index or value, or each counted square's number.
        Numbers = "numbers",
        /// The borders and first indices of the quadrants.
        Quadrants = "quadrants",
        /// A small picture of the curve that a heatmap follows.
        Key = "key",
        /// The names of the axes, with arrows.
        Axes = "axes",
        /// Each chunk's bounding box and number.
        Boxes = "boxes",
        /// A heatmap's years, months, days or hours, outlined and named.
        Periods = "periods",
        /// A heatmap's data along a line, with ticks in its own terms and the same marks.
        Strip = "strip",
        /// Under a step of the construction, each old digit joined to its copy.
        Pairs = "pairs",
        /// The runs of consecutive indices in a query's box.
        Runs = "runs",
        /// A colour for each chunk.
        Colors = "colors",
    }
}

keywords! {
    /// How a figure moves.
    pub enum Animation as (message!("an animation")) {
        /// Each copy of a dragon curve swings about its pivot.
        Unfold = "unfold",
        /// The curve or the traversal is traced.
        Grow = "grow",
        /// The view dives into a dragon curve.
        Zoom = "zoom",
        /// An endless zoom into the start of a dragon curve.
        Loop = "loop",
    }
}

builder! {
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
        pub(crate) shown: Vec<Part>,
        pub(crate) hidden: Vec<Part>,
        pub(crate) title: String,
        pub(crate) panel_titles: Vec<String>,
        pub(crate) legend_labels: Vec<String>,
        pub(crate) marks: Vec<Mark>,
    }
    options {
        /// The canvas. Text and lines stay in proportion to it.
        size: Option<Size>,
        /// Instead of `size`: the width, with the height that suits. Text keeps its true size, and panels reflow.
        width: Option<Length>,
        /// How many panels go in a row. By default, what fills the canvas best.
        columns: Option<usize>,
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
        /// The colour of counted squares, marked cells and region borders.
        highlight: Option<Color>,
        /// The second colour, for lines: marks, arrows, runs, the turned copy and the boxes of chunks that are read.
        accent: Option<Color>,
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
        /// How many seconds the last frame stays, up to 600: 1.5 by default, and 0 for a loop. With 0 it is like the others.
        hold: Option<f64>,
    }
    texts {
        /// The description stored in the file, instead of a generated one.
        alt,
        /// The text under the picture, instead of a generated one.
        caption,
        /// The name of the horizontal axis.
        x_label,
        /// The name of the vertical axis.
        y_label,
    }
}

/// A ring, an outline or an arrow. Its places stay as they were written, since only a plot knows their forms.
#[derive(Clone, Debug, Default)]
pub struct Mark {
    /// Where the arrow starts, if it is one.
    pub from: Option<String>,
    pub place: String,
    pub text: String,
    /// Of a peak: the columns of its line in the list, before the text, and the one panel that has it.
    pub facts: Vec<String>,
    pub panel: Option<usize>,
}

impl Style {
    /// The default look.
    pub fn new() -> Self {
        Self::default()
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

    /// Replaces the heading of the next panel.
    #[must_use]
    pub fn panel_title(mut self, title: impl Into<String>) -> Self {
        self.panel_titles.push(title.into());
        self
    }

    /// Replaces the next label of the legend. The name of a colour bar comes first.
    #[must_use]
    pub fn legend_label(mut self, label: impl Into<String>) -> Self {
        self.legend_labels.push(label.into());
        self
    }

    /// Rings a place or outlines a range, and writes `text` by it unless that is empty.
    ///
    /// | Figure | Places |
    /// |---|---|
    /// | Curves | `X,Y`, `start`, `end`, `37%`, or a box `X0,Y0,X1,Y1` |
    /// | Z-order | An index, `ROW,COL`, or `FIRST-LAST` |
    /// | Heatmap | Whatever an [`IndexRange`](crate::data::IndexRange) is written as |
    #[must_use]
    pub fn mark(mut self, place: impl ToString, text: impl Into<String>) -> Self {
        self.marks.push(Mark { place: place.to_string(), text: text.into(), ..Mark::default() });
        self
    }

    /// Draws an arrow between two places, written as for [`mark`](Self::mark).
    #[must_use]
    pub fn arrow(mut self, from: impl ToString, to: impl ToString, text: impl Into<String>) -> Self {
        self.marks.push(Mark {
            from: Some(from.to_string()),
            place: to.to_string(),
            text: text.into(),
            ..Mark::default()
        });
        self
    }
}
