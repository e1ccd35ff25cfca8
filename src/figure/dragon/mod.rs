//! Dragon curves and their counted squares.

mod focus;
mod hatch;
mod highlight;
mod marks;
mod plot;
mod scene;
mod solid;
mod stamped;
mod steps;
mod strands;
mod traced;
mod unfold;
mod view;

pub use focus::Focus;

use super::page::Page;
use super::{Animation, Part, Style};
use crate::error::{Result, require};
use crate::geometry::{Bounds, Curve, Squares, check_scene};
use crate::picture::Picture;
use crate::spelling::{keywords, setters};
use std::sync::Arc;

keywords! {
    /// How a curve turns its corners.
    pub enum Joins as "a kind of join" {
        /// Rounded, which shows that the curve never crosses itself.
        Round = "round",
        /// Through the lattice points.
        Sharp = "sharp",
    }
}

/// A figure of dragon curves. Its cost follows its pixels, whatever the generation.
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
pub struct DragonFigure {
    curves: Arc<[Curve]>,
    squares: Option<Squares>,
    joins: Option<Joins>,
    view: Option<Bounds>,
    zoom: Option<f64>,
    at: Option<Focus>,
    steps: bool,
    panel: Option<usize>,
    exact: bool,
}

impl DragonFigure {
    /// These curves, later ones on top.
    pub fn new(curves: impl IntoIterator<Item = Curve>) -> Self {
        let curves = curves.into_iter().collect();
        Self {
            curves,
            squares: None,
            joins: None,
            view: None,
            zoom: None,
            at: None,
            steps: false,
            panel: None,
            exact: false,
        }
    }

    /// The curves of a count, with its squares highlighted.
    pub fn of_squares(squares: &Squares) -> Self {
        Self { squares: Some(squares.clone()), ..Self::new(squares.curves().iter().copied()) }
    }

    setters! {
        /// Round by default, where cells are large enough to show it.
        joins: Option<Joins>,
        /// The window to show. It grows about its centre to fill the picture.
        view: Option<Bounds>,
        /// Magnifies the fitted view, centred on `at`.
        zoom: Option<f64>,
        /// Where to zoom: [`Focus::Edge`] by default.
        at: Option<Focus>,
        /// A panel for each generation of one curve, the last twelve at most.
        steps: bool,
        /// Draws this panel of the steps alone, counted from 1.
        panel: Option<usize>,
        /// Makes the SVG hold every segment in view as continuous strokes, for plotters. Fails past 2^22 of them.
        exact: bool,
    }

    /// Lays the figure out. Fails if options conflict or are past a limit.
    pub fn draw(&self, style: &Style) -> Result<Picture> {
        use Part::*;
        let page = Page::new(
            style,
            "a dragon figure",
            &[Grid, Ticks, Legend, Caption, Points, Ends, Digits, Compass],
            Animation::ALL,
        )?;
        self.check(style)?;
        match style.animate {
            _ if self.steps => steps::draw(self, &page),
            Some(Animation::Unfold) => unfold::draw(self, &page),
            _ => scene::draw(self, &page),
        }
    }

    fn check(&self, style: &Style) -> Result<()> {
        require!(!self.curves.is_empty(), "there is no curve to draw");
        check_scene(&self.curves)?;
        self.view.map(Bounds::check_view).transpose()?;
        let dives = style.animate == Some(Animation::Zoom);
        require!(self.zoom.is_none_or(|zoom| zoom > 0.0 && zoom.is_finite()), "--zoom must be a number above 0");
        require!(self.view.is_none() || !(dives || self.zoom.is_some()), "--view conflicts with zooming; choose one");
        require!(self.at.is_none() || dives || self.zoom.is_some(), "--at needs --zoom or --animate zoom");
        require!(self.panel.is_none() || self.steps, "--panel needs --steps");
        require!(
            style.animate.is_none() || !(self.steps || self.exact),
            "--animate conflicts with --steps and --exact"
        );
        require!(
            style.highlight.is_none() || self.squares.is_some(),
            "--highlight colours counted squares; add --squares"
        );
        require!(!self.steps || self.curves.len() == 1, "--steps shows the construction of one curve, not of several");
        require!(
            !self.steps || (self.view.is_none() && self.zoom.is_none()),
            "--steps conflicts with --view and --zoom"
        );
        Ok(())
    }

    fn bounds(&self) -> Bounds {
        Curve::bounds_of(&self.curves)
    }

    /// What the figure shows, for its caption and description.
    fn facts(&self, page: &Page) -> Vec<String> {
        let segments = self.curves.iter().map(|curve| u128::from(curve.segment_count())).sum();
        let squares = self.squares.as_ref().map(|squares| page.words.highlighted(&page.words.squares(squares.count())));
        [page.words.dragons(&self.curves), page.words.segments(segments)].into_iter().chain(squares).collect()
    }
}
