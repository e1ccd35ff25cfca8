//! The options of a figure of dragon curves.

use crate::diagnostic::message;
use crate::error::{Error, Result, expected};
use crate::geometry::{Bounds, Curve, Squares};
use crate::options::builder;
#[cfg(feature = "commands")]
use crate::options::parsers::{FRAMING, TRIMMINGS, one_of, span};
use crate::plot::{Focus, Joins};
use std::{ops::RangeInclusive, str::FromStr, sync::Arc};

/// How a picture of curves is turned. Written as a number of degrees, or `ends`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Rotation {
    /// Anticlockwise.
    Degrees(f64),
    /// So that the first curve's start and end are level, with the start on the left.
    Ends,
}

impl FromStr for Rotation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("ends") {
            return Ok(Self::Ends);
        }
        let forms = message!("degrees anticlockwise, as in 30 or -45, or ends");
        let degrees = text.trim().parse();
        degrees
            .map(Self::Degrees)
            .map_err(|_| expected(text, message!("a rotation"), forms))
    }
}

builder! {
    /// A figure of dragon curves. The time to draw it depends on its pixels, not on the generation.
    ///
    /// Each setter is the option of the same name of `curvefig dragon`.
    ///
    /// ```
    /// use curvefig::{Curve, Direction, DragonFigure, Point, Style};
    ///
    /// let curve = Curve::new(Point::new(0, 0), Direction::Right, 62)?;
    /// let picture = DragonFigure::new([curve]).zoom(1e6).draw(&Style::new())?;
    /// assert!(picture.to_svg().starts_with("<svg"));
    /// # Ok::<(), curvefig::Error>(())
    /// ```
    #[derive(Clone, Debug)]
    pub struct DragonFigure in "View" {
        pub(super) curves: Arc<[Curve]>,
        pub(super) squares: Option<Squares>,
        pub(crate) is_by_curve: bool,
    }
    options {
        /// Show the construction, a panel for each generation
        #[arg(long)]
        steps: bool,
        /// The generations of the steps, up to 32 of them [default: the last twelve]
        #[arg(long, value_name = "A-B", value_parser = span, hide_short_help = true)]
        levels: Option<RangeInclusive<u32>>,
        /// Draw this panel alone, from 1
        #[arg(long, value_name = "K", hide_short_help = true)]
        panel: Option<usize>,
        /// Fill the picture with copies that cover each lattice edge once
        #[arg(long, group = TRIMMINGS, hide_short_help = true)]
        tile: bool,
        /// How strongly lightness follows the turns, from 0 to 1 [default: 0.75 for dense curves]
        #[arg(long, value_name = "F")]
        shade: Option<f64>,
        /// The angle of every fold, above 0 and up to 180 [default: 90]
        #[arg(long, value_name = "DEG")]
        angle: Option<f64>,
        /// Turn the picture anticlockwise, or level its ends [default: ends, with an angle other than 90]
        #[arg(long, value_name = "DEG|ends", allow_hyphen_values = true, hide_short_help = true)]
        rotate: Option<Rotation>,
        /// How corners are drawn [default: round, where cells are large enough]
        #[arg(long, value_parser = one_of(Joins::ALL), ignore_case = true, hide_short_help = true)]
        joins: Option<Joins>,
        /// The lattice window, as in -8,-8,8,8
        #[arg(long, group = FRAMING, value_name = "X0,Y0,X1,Y1", allow_hyphen_values = true, hide_short_help = true)]
        view: Option<Bounds>,
        /// Magnify the fitted view
        #[arg(long, group = FRAMING, value_name = "F")]
        zoom: Option<f64>,
        /// Where to zoom: edge, start, end, 37%, X,Y or near:X,Y [default: edge]
        #[arg(long, group = FRAMING, value_name = "WHERE", allow_hyphen_values = true, hide_short_help = true)]
        at: Option<Focus>,
        /// Give each of the 2^K congruent pieces of a curve its own colour, K up to 10
        #[arg(long, value_name = "K", hide_short_help = true)]
        pieces: Option<u32>,
        /// An SVG with every segment as continuous strokes, for plotters
        #[arg(long, group = TRIMMINGS, hide_short_help = true)]
        exact: bool,
    }
    texts {}
    custom {}
}

impl DragonFigure {
    /// A figure of these curves. Later ones lie on top.
    pub fn new(curves: impl IntoIterator<Item = Curve>) -> Self {
        Self::of(curves.into_iter().collect(), None, false)
    }

    /// The curves of a count, with its squares highlighted.
    pub fn of_squares(squares: &Squares) -> Self {
        Self::of(
            squares.curves().iter().copied().collect(),
            Some(squares.clone()),
            squares.curves().len() > 1,
        )
    }

    /// Gives the curves, and perhaps their count, to the options that a command has parsed.
    #[cfg(feature = "commands")]
    pub(crate) fn with_scene(&self, curves: &[Curve], squares: Option<&Squares>) -> Self {
        let is_by_curve = squares.is_some() && curves.len() > 1;
        Self {
            curves: curves.into(),
            squares: squares.cloned(),
            is_by_curve,
            ..self.clone()
        }
    }

    pub(super) fn segments(&self) -> u128 {
        self.curves
            .iter()
            .map(|curve| u128::from(curve.segment_count()))
            .sum()
    }
}
