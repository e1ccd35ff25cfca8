//! Dragon curves and their counted squares.

use super::steps::{self, Steps};
use crate::diagnostic::message;
use crate::error::{Result, require};
use crate::geometry::{Bounds, Curve, Direction, Point, Squares, check_scene};
use crate::layout::{Page, Panel};
use crate::options::builder;
#[cfg(feature = "commands")]
use crate::options::parsers::{FRAMING, TRIMMINGS, one_of, span};
use crate::picture::Picture;
use crate::plot::curves::{CurveColors, CurvePlot, Framing, Scene, UnfoldPlot, segment_near};
use crate::plot::{DOT, Focus, Joins};
use crate::style::look::{self, Shades};
use crate::style::{Animation, Canvas, Length, Part, Settings, Style, Words};
use std::{ops::RangeInclusive, sync::Arc};

const MAX_HALVINGS: u32 = 10;
const MAX_UNFOLDED: u128 = 1 << 16;
/// Steps up to this generation share one scale, so that the doubling shows. Later ones would make the first vanish.
const ONE_SCALE_UP_TO: u32 = 5;
/// Among later steps, the first few still share one.
const EARLY: u32 = 3;

/// What the options come to.
enum DragonMode {
    One(Framing),
    Steps(Steps),
    /// A panel for each curve that is added to a count.
    Additions(Squares, Steps),
    Unfold,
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
        curves: Arc<[Curve]>,
        squares: Option<Squares>,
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

    /// The first curve's direction at which the curves, turned together, fill the style's canvas best. Where the canvas
    /// has no shape of its own, that is the one that makes them wide.
    pub fn best_direction(&self, style: &Style) -> Result<Direction> {
        require!(!self.curves.is_empty(), "there is no curve to draw");
        let bounds = Curve::bounds_of(&self.curves);
        let own = self.curves[0].direction();
        let wideness = match Self::settings(style)?.canvas {
            Canvas::Exact { size, turns: false } => size.width - size.height,
            _ => 1.0,
        };
        Ok(own.plus(u32::from(
            wideness * ((bounds.width() - bounds.height()) as f64) < 0.0,
        )))
    }

    /// Lays the figure out. Fails if options conflict or are past a limit.
    pub fn draw(&self, style: &Style) -> Result<Picture> {
        // With no text around it, a loop runs to the edges.
        let bleeds = style.animate == Some(Animation::Loop)
            && style.title.as_ref().is_none_or(String::is_empty)
            && style.caption.is_none()
            && style.shown.is_empty();
        let settings = Self::settings(
            &style
                .clone()
                .margin(style.margin.or(bleeds.then(|| Length::pixels(0.0)))),
        )?;
        let page = match self.mode(style)? {
            DragonMode::One(framing) => self.page_of_one(&settings, framing),
            DragonMode::Steps(steps) => self.page_of_steps(&settings, &steps)?,
            DragonMode::Additions(all, steps) => self.page_of_additions(&settings, &all, &steps)?,
            DragonMode::Unfold => self.page(
                &settings,
                vec![Panel::new(UnfoldPlot(self.scene(&settings)), "")],
            ),
        };
        page.draw()
    }

    pub(crate) const PARTS: &[Part] = {
        use Part::*;
        &[
            Grid, Ticks, Legend, Caption, Points, Ends, Digits, Compass, Axes, Pairs, Numbers,
        ]
    };

    fn settings(style: &Style) -> Result<Arc<Settings>> {
        Settings::new(
            style,
            &message!("a dragon figure"),
            Self::PARTS,
            Animation::ALL,
        )
    }

    fn check_colouring(&self, style: &Style) -> Result<()> {
        if let Some(halvings) = self.pieces {
            let lowest = self
                .curves
                .iter()
                .map(|curve| curve.generation())
                .min()
                .unwrap_or(0);
            require!(
                halvings <= MAX_HALVINGS,
                "`--pieces {halvings}` is past the limit of {limit}",
                halvings,
                limit = MAX_HALVINGS
            );
            require!(
                halvings <= lowest,
                "generation {lowest} cannot be halved {halvings} times; use `--pieces {lowest}` or less",
                lowest,
                halvings
            );
            require!(
                !self.steps && style.animate != Some(Animation::Unfold),
                "--pieces conflicts with --steps and `--animate unfold`, whose curves have fewer pieces"
            );
            require!(
                !self.tile,
                "--pieces conflicts with --tile; the pieces of the tiles are the tiles of generation {generation}",
                generation = lowest - halvings
            );
            require!(
                self.curves.len() << halvings <= Curve::MAX_COUNT,
                "there are more pieces than the limit of 1,000,000"
            );
        }
        if self.tile {
            require!(
                self.curves.len() == 1,
                "--tile makes the copies of one curve; leave out the others, --arms and --twin"
            );
            require!(
                self.squares.is_none(),
                "--tile conflicts with counted squares, since the copies complete every square"
            );
            require!(
                !self.steps && style.animate != Some(Animation::Unfold),
                "--tile conflicts with --steps and `--animate unfold`, which show how one curve is made"
            );
        }
        Ok(())
    }

    fn mode(&self, style: &Style) -> Result<DragonMode> {
        require!(!self.curves.is_empty(), "there is no curve to draw");
        check_scene(&self.curves)?;
        self.view.map(Bounds::check_view).transpose()?;
        steps::check(self.steps, &self.levels, self.panel)?;
        self.check_colouring(style)?;
        let dives = style.animate == Some(Animation::Zoom);
        let is_fitted = self.view.is_none() && self.zoom.is_none();
        require!(
            self.zoom.is_none_or(|zoom| zoom > 0.0 && zoom.is_finite()),
            "--zoom must be a number above 0"
        );
        require!(
            self.view.is_none() || !(dives || self.zoom.is_some()),
            "--view conflicts with zooming; choose one"
        );
        require!(
            self.at.is_none() || dives || self.zoom.is_some(),
            "--at needs --zoom or `--animate zoom`"
        );
        require!(
            style.animate.is_none() || !(self.steps || self.exact),
            "--animate conflicts with --steps and --exact"
        );
        require!(
            style.highlight.is_none() || self.squares.is_some(),
            "--highlight colours counted squares; add --squares"
        );

        if self.steps {
            require!(is_fitted, "--steps conflicts with --view and --zoom");
            if let Some(all) = self.squares.clone().filter(|_| self.is_by_curve) {
                return Ok(DragonMode::Additions(
                    all,
                    Steps::new(1..=self.curves.len() as u32, &self.levels, self.panel)?,
                ));
            }
            require!(
                self.curves.len() == 1,
                "--steps shows the construction of one curve, not of several"
            );
            return Ok(DragonMode::Steps(Steps::new(
                0..=self.curves[0].generation(),
                &self.levels,
                self.panel,
            )?));
        }
        if style.shown.contains(&Part::Pairs) {
            require!(
                self.curves.len() == 1
                    && is_fitted
                    && style.animate.is_none()
                    && self.pieces.is_none()
                    && !self.tile,
                "the part pairs belongs to a step of one whole, still curve; leave out other curves, --view, --zoom, --animate, --pieces and --tile"
            );
            let last = self.curves[0].generation();
            return Ok(DragonMode::Steps(Steps::new(
                0..=last,
                &Some(last..=last),
                Some(1),
            )?));
        }
        if style.animate == Some(Animation::Unfold) {
            require!(
                self.segments() <= MAX_UNFOLDED,
                "`--animate unfold` is past its limit of 2^16 segments; use generation 16 or lower"
            );
            require!(
                is_fitted && self.squares.is_none(),
                "`--animate unfold` conflicts with --view, --zoom and counted squares"
            );
            for part in [Part::Grid, Part::Ticks, Part::Points, Part::Digits] {
                require!(
                    !style.shown.contains(&part),
                    "`--animate unfold` leaves the lattice, so it cannot show the part {part}",
                    part
                );
            }
            return Ok(DragonMode::Unfold);
        }
        if style.animate == Some(Animation::Loop) {
            let start = self.curves[0].start();
            require!(
                is_fitted && !self.tile && self.pieces.is_none() && self.squares.is_none(),
                "`--animate loop` conflicts with --view, --zoom, --tile, --pieces and counted squares"
            );
            require!(
                self.curves
                    .iter()
                    .all(|curve| [curve.start(), curve.end()].contains(&start)),
                "`--animate loop` needs curves that all start or end at one point, as with --arms and --twin"
            );
            return Ok(DragonMode::One(Framing::Loop));
        }
        let focus = || self.at.unwrap_or_default().point(&self.curves);
        Ok(DragonMode::One(match (self.view, self.zoom) {
            (Some(window), _) => Framing::Window(window),
            (None, factor) if dives => Framing::Dive {
                focus: focus()?,
                factor,
            },
            (None, Some(factor)) => Framing::Zoom {
                focus: focus()?,
                factor,
            },
            (None, None) if self.tile => {
                let bounds = self.curves[0].bounds();
                Framing::Window(bounds.grown(2 + bounds.width().max(bounds.height()) / 8))
            }
            (None, None) => Framing::Fitted,
        }))
    }

    fn page_of_one(&self, settings: &Arc<Settings>, framing: Framing) -> Page {
        let mut scene = self.scene(settings);
        let (focus, factor) = match framing {
            Framing::Zoom { focus, factor } => (Some(focus), Some(factor)),
            Framing::Dive { focus, .. } => (Some(focus), None),
            _ => (None, None),
        };
        if let (&[curve], Framing::Dive { focus, .. }, None) = (&*self.curves, framing, self.pieces)
        {
            scene.colors = CurveColors::Around(
                Shades::gradient(&settings.style),
                segment_near(curve, focus),
            );
        }
        if let Framing::Loop = framing {
            scene.colors =
                CurveColors::Wheel(Shades::wheel(&settings.style), self.curves[0].start());
        }
        let mut shown = self
            .curves
            .iter()
            .map(|curve| curve.start())
            .chain(focus)
            .chain(self.view.into_iter().flat_map(|view| [view.min, view.max]));
        if shown.any(|Point { x, y }| x.abs().max(y.abs()) >= 1000) {
            scene.words = scene.words.ungrouped();
        }

        let mut caption = self.facts(scene.words);
        if factor.is_some() {
            // The generation says as much as the number of segments, in fewer digits.
            caption.remove(1);
        }
        caption.extend(focus.map(|focus| scene.words.around(focus, factor).replace('-', "−")));
        let mut page = self.page(
            settings,
            vec![Panel::new(CurvePlot::new(scene, framing), "")],
        );
        page.facts
            .extend(focus.map(|focus| settings.words.around(focus, factor)));
        Page {
            caption: caption.join(DOT),
            has_caption: factor.is_some(),
            ..page
        }
    }

    fn page_of_steps(&self, settings: &Arc<Settings>, steps: &Steps) -> Result<Page> {
        let curve = self.curves[0];
        let style = &settings.style;
        let words = settings.words;
        let shades = Shades::distinct(style);
        let halves = [
            shades.nth(0, 2),
            style.accent.map_or(shades.nth(1, 2), Into::into),
        ];
        let panel = |generation: u32| {
            let step = curve.until(generation);
            let last = *steps.chosen.end();
            let frame = match last <= ONE_SCALE_UP_TO {
                true => curve.until(last).bounds(),
                false if steps.is_alone() => step.bounds(),
                false => curve.until(generation.max(EARLY)).bounds().squared(),
            };
            let squares = self
                .squares
                .as_ref()
                .map(|squares| squares.recount(&[step]))
                .transpose()?;
            let heading = [words.generation(generation)].into_iter().chain(
                squares
                    .as_ref()
                    .map(|squares| words.squares(squares.count())),
            );
            let heading = heading.collect::<Vec<_>>().join(DOT);
            let scene = Scene {
                curves: [step].into(),
                squares,
                colors: CurveColors::Halves(halves),
                ..self.scene(settings)
            };
            Ok(Panel::new(
                CurvePlot::new(scene, Framing::Step(frame)),
                heading,
            ))
        };
        let mut page = self.page(
            settings,
            steps.shown.clone().map(panel).collect::<Result<_>>()?,
        );
        page.facts.push(if steps.is_alone() {
            words.generation(*steps.shown.start())
        } else {
            words.step_by_step()
        });
        Ok(steps.finish(Page {
            mark_shade: (*steps.chosen.end() <= ONE_SCALE_UP_TO).then_some(look::GREEN),
            ..page
        }))
    }

    fn page_of_additions(
        &self,
        settings: &Arc<Settings>,
        all: &Squares,
        steps: &Steps,
    ) -> Result<Page> {
        let shades = Shades::distinct(&settings.style);
        let whole = self.curves.len();
        let frame = Curve::bounds_of(&self.curves[..*steps.chosen.end() as usize]);
        let panel = |count: u32| {
            let curves = &self.curves[..count as usize];
            let last = count as usize - 1;
            let shade = |number| {
                if number == last {
                    shades.nth(number, whole)
                } else {
                    look::RULE
                }
            };
            let scene = Scene {
                curves: curves.into(),
                squares: Some(all.recount(curves)?),
                joins: self.joins.or(Some(Joins::Sharp)),
                earlier: Some(all.recount(&curves[..last])?),
                colors: CurveColors::Given((0..=last).map(shade).collect()),
                ..self.scene(settings)
            };
            Ok(Panel::new(
                CurvePlot::new(scene, Framing::Within(frame)),
                settings.words.curve_entry(curves[last]),
            ))
        };
        let mut page = self.page(
            settings,
            steps.shown.clone().map(panel).collect::<Result<_>>()?,
        );
        page.facts.push(settings.words.step_by_step());
        Ok(steps.finish(page))
    }

    fn page(&self, settings: &Arc<Settings>, panels: Vec<Panel>) -> Page {
        Page::new(
            settings,
            panels,
            self.facts(settings.words),
            settings.words.lattice_axes(),
        )
    }

    fn scene(&self, Settings { style, words, .. }: &Settings) -> Scene {
        // A plotter has one pen, and a problem's curve is one of a list, unless colours are given.
        let is_problem = self
            .squares
            .as_ref()
            .is_some_and(|squares| squares.board().is_some());
        let colors = match self.curves.len() == 1
            && (style.color.is_some() || !(self.exact || is_problem))
        {
            _ if let Some(halvings) = self.pieces => {
                CurveColors::Pieces(Shades::distinct(style), halvings)
            }
            true => CurveColors::Along(Shades::gradient(style)),
            false => CurveColors::Each(Shades::distinct(style)),
        };
        Scene {
            curves: self.curves.clone(),
            squares: self.squares.clone(),
            earlier: None,
            colors,
            joins: self.joins,
            exact: self.exact,
            is_tiled: self.tile,
            words: *words,
        }
    }

    fn segments(&self) -> u128 {
        self.curves
            .iter()
            .map(|curve| u128::from(curve.segment_count()))
            .sum()
    }

    /// What the figure shows, for its caption and description.
    fn facts(&self, words: Words) -> Vec<String> {
        let squares = self
            .squares
            .as_ref()
            .map(|squares| words.highlighted(&words.squares(squares.count())));
        let pieces = self
            .pieces
            .map(|halvings| words.pieces((self.curves.len() as u64) << halvings));
        let parts = pieces
            .into_iter()
            .chain(self.tile.then(|| words.tiled()))
            .chain(squares);
        [words.dragons(&self.curves), words.segments(self.segments())]
            .into_iter()
            .chain(parts)
            .collect()
    }
}
