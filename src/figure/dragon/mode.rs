//! What the options of a dragon figure come to, and which of them conflict.

use super::super::steps::{self, Steps};
use super::options::DragonFigure;
use crate::error::{Result, require};
use crate::geometry::{Bounds, Curve, Squares, check_scene};
use crate::plot::Focus;
use crate::style::{Animation, Part, Style};

const MAX_HALVINGS: u32 = 10;
const MAX_UNFOLDED: u128 = 1 << 16;

pub enum DragonMode {
    One(Framed),
    Steps(Steps),
    /// A panel for each curve that is added to a count.
    Additions(Squares, Steps),
    Unfold,
}

/// What a figure of one panel shows, in the author's terms.
#[derive(Clone, Copy)]
pub enum Framed {
    Fitted,
    Window(Bounds),
    Zoom(Focus, f64),
    Dive(Focus, Option<f64>),
    Loop,
    Fold,
}

impl DragonFigure {
    fn check_colouring(&self, style: &Style) -> Result<()> {
        require!(
            self.shade.is_none_or(|shade| (0.0..=1.0).contains(&shade)),
            "--shade must be from 0 to 1"
        );
        require!(
            self.shade.is_none_or(|shade| shade == 0.0) || style.animate != Some(Animation::Unfold),
            "--shade conflicts with `--animate unfold`, whose colours tell the copy from the rest"
        );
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

    pub(super) fn mode(&self, style: &Style) -> Result<DragonMode> {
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
            return Ok(DragonMode::One(Framed::Loop));
        }
        if style.animate == Some(Animation::Fold) {
            require!(
                is_fitted,
                "`--animate fold` conflicts with --view and --zoom"
            );
            return Ok(DragonMode::One(Framed::Fold));
        }
        let focus = self.at.unwrap_or_default();
        Ok(DragonMode::One(match (self.view, self.zoom) {
            (Some(window), _) => Framed::Window(window),
            (None, factor) if dives => Framed::Dive(focus, factor),
            (None, Some(factor)) => Framed::Zoom(focus, factor),
            (None, None) if self.tile => {
                let bounds = self.curves[0].bounds();
                Framed::Window(bounds.grown(2 + bounds.width().max(bounds.height()) / 8))
            }
            (None, None) => Framed::Fitted,
        }))
    }
}
