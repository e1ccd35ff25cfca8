//! The options that every figure takes, and the colours and words that they choose between.

pub mod look;
mod settings;
mod size;
mod words;

pub use settings::{Canvas, MAX_MARKS, MAX_TEXT_LEN, Settings, Timing};
pub use size::{Length, Size};
pub use words::{Lang, Words};

use crate::diagnostic::message;
use crate::drawing::{Color, Colors, Font, Theme};
#[cfg(feature = "commands")]
use crate::options::parsers::{SIZING, TRIMMINGS, one_of};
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
        /// A heatmap's data, or a grid's indices, along a line, with the same marks.
        Strip = "strip",
        /// Under a step of the construction, each old digit joined to its copy.
        Pairs = "pairs",
        /// The runs of consecutive indices in a query's box.
        Runs = "runs",
        /// A colour for each chunk.
        Colors = "colors",
/// On a map of addresses, the numbers of the blocks and a tint on reserved space.
Prefixes = "prefixes",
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
/// A straight strip closes all its folds together, and becomes a dragon curve.
Fold = "fold",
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
    pub struct Style in "Look" {}
    options {
        /// The canvas: 800, 800@2x, 1920x1080, 420x297mm, 8x6in, A0 to A5, letter
        #[arg(long, groups = [SIZING, TRIMMINGS])]
        size: Option<Size>,
        /// Instead of --size: 360 or 85mm, with the height chosen to fit
        #[arg(long, groups = [SIZING, TRIMMINGS], value_name = "LENGTH", conflicts_with = "size")]
        width: Option<Length>,
        /// Panels to a row [default: what fills the canvas best]
        #[arg(long, value_name = "N", hide_short_help = true)]
        columns: Option<usize>,
        /// Raster pixels to a canvas pixel, with the same layout
        #[arg(long, group = TRIMMINGS, value_name = "F", hide_short_help = true)]
        pixel_ratio: Option<f64>,
        /// The density that the file records [default for paper: 300]
        #[arg(long, value_name = "N", hide_short_help = true)]
        dpi: Option<f64>,
        /// The picture alone: no margin and no optional part
        #[arg(long, hide_short_help = true)]
        plain: bool,
        /// light, dark, or auto for an SVG that follows its reader
        #[arg(long, value_parser = one_of(Theme::ALL), ignore_case = true, hide_possible_values = true)]
        theme: Option<Theme>,
        /// A CSS name, hex, or transparent
        #[arg(long, value_name = "COLOR", hide_short_help = true)]
        background: Option<Color>,
        /// A colour, a comma list, or a map such as viridis or magma_r
        #[arg(long, value_name = "SPEC")]
        color: Option<Colors>,
        /// The colour of counted squares, marked cells and region borders
        #[arg(long, value_name = "COLOR", hide_short_help = true)]
        highlight: Option<Color>,
        /// The colour of marks, arrows, runs, the turned copy, a grid's chunks that are read, and a query on points
        #[arg(long, value_name = "COLOR", hide_short_help = true)]
        accent: Option<Color>,
        /// In pixels, or with mm or in
        #[arg(long, group = TRIMMINGS, value_name = "LENGTH", hide_short_help = true)]
        line_width: Option<Length>,
        /// In pixels, or with mm or in
        #[arg(long, group = TRIMMINGS, value_name = "LENGTH", hide_short_help = true)]
        margin: Option<Length>,
        /// The language of built-in words and of messages
        #[arg(long, value_parser = one_of(Lang::ALL), ignore_case = true, hide_short_help = true)]
        lang: Option<Lang>,
        /// A font to try before the bundled one.
        #[arg(skip)]
        font: Option<Font>,
        /// Animate, as GIF or APNG
        #[arg(long, value_name = "HOW", value_parser = one_of(Animation::ALL), ignore_case = true, hide_short_help = true, help_heading = "Animation")]
        animate: Option<Animation>,
        /// How many frames, up to 100,000 [default: 100]
        #[arg(long, value_name = "N", hide_short_help = true, help_heading = "Animation")]
        frames: Option<u32>,
        /// Frames a second, 1..=50 [default: 25]
        #[arg(long, value_name = "N", hide_short_help = true, help_heading = "Animation")]
        fps: Option<u32>,
        /// How long the last frame stays [default: 1.5; 0 for a loop]
        #[arg(long, value_name = "SECONDS", hide_short_help = true, help_heading = "Animation")]
        hold: Option<f64>,
    }
    texts {
        /// A heading
        #[arg(long, group = TRIMMINGS, value_name = "TEXT")]
        title,
        /// The text under the picture [default: generated]
        #[arg(long, group = TRIMMINGS, value_name = "TEXT", hide_short_help = true)]
        caption,
        /// The name of the horizontal axis
        #[arg(long, group = TRIMMINGS, value_name = "TEXT", hide_short_help = true)]
        x_label,
        /// The name of the vertical axis
        #[arg(long, group = TRIMMINGS, value_name = "TEXT", hide_short_help = true)]
        y_label,
        /// The description stored in the file [default: generated]
        #[arg(long, value_name = "TEXT", hide_short_help = true)]
        alt,
    }
    custom {
        /// Parts to draw even where they would be left out, as a comma list
        #[arg(id = "show", long = "show", group = TRIMMINGS, value_name = "PARTS", value_delimiter = ',', ignore_case = true, hide_short_help = true)]
        shown: Vec<Part>,
        /// Parts to leave out, as a comma list
        #[arg(id = "hide", long = "hide", value_name = "PARTS", value_delimiter = ',', ignore_case = true, hide_short_help = true)]
        hidden: Vec<Part>,
        /// A panel's heading; repeat it for each panel, in order
        #[arg(id = "panel_title", long = "panel-title", group = TRIMMINGS, value_name = "TEXT", hide_short_help = true)]
        panel_titles: Vec<String>,
        /// A legend label; repeat it for each label, in order
        #[arg(id = "legend_label", long = "legend-label", value_name = "TEXT", hide_short_help = true)]
        legend_labels: Vec<String>,
        /// Ring a place or outline a range; repeatable
        #[arg(id = "mark", long = "mark", group = TRIMMINGS, value_name = "WHERE[=TEXT]", allow_hyphen_values = true)]
        marks: Vec<Mark>,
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
    /// Whether it only names a region that is too small for its name.
    pub is_region: bool,
}

/// `WHERE` or `WHERE=TEXT`, as `--mark` takes it.
impl From<&str> for Mark {
    fn from(mark: &str) -> Self {
        let (place, text) = mark.split_once('=').unwrap_or((mark, ""));
        Self {
            place: place.into(),
            text: text.into(),
            ..Self::default()
        }
    }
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
    /// | Points | `X,Y`, or a box `X0,Y0,X1,Y1` |
    /// | Heatmap | Whatever an [`IndexRange`](crate::data::IndexRange) is written as |
    #[must_use]
    pub fn mark(mut self, place: impl ToString, text: impl Into<String>) -> Self {
        self.marks.push(Mark {
            place: place.to_string(),
            text: text.into(),
            ..Mark::default()
        });
        self
    }

    /// Draws an arrow between two places, written as for [`mark`](Self::mark).
    #[must_use]
    pub fn arrow(
        mut self,
        from: impl ToString,
        to: impl ToString,
        text: impl Into<String>,
    ) -> Self {
        self.marks.push(Mark {
            from: Some(from.to_string()),
            place: to.to_string(),
            text: text.into(),
            ..Mark::default()
        });
        self
    }
}
