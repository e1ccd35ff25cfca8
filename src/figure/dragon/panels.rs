//! Dragon figures with a panel for each step: of the construction, or of a count.

use super::super::steps::Steps;
use super::options::{DragonFigure, Rotation};
use crate::error::Result;
use crate::geometry::{Curve, FoldedCurves, Squares};
use crate::layout::{Page, Panel};
use crate::plot::curves::{CurveColors, CurvePlot, Framing, Scene, ViewBox};
use crate::plot::{DOT, Joins};
use crate::style::look::{self, Shades};
use crate::style::{Settings, Style};
use kurbo::Rect;
use std::sync::Arc;

/// Steps up to this generation share one scale, so that the doubling shows. Later ones would make the first vanish.
const ONE_SCALE_UP_TO: u32 = 5;
/// Among later steps, the first few still share one.
const EARLY: u32 = 3;

impl DragonFigure {
    pub(super) fn page_of_steps(
        &self,
        settings: &Arc<Settings>,
        whole: &Scene,
        steps: &Steps,
    ) -> Result<Page> {
        let style = &settings.style;
        let words = settings.words;
        let halves = look::halves(style);
        let mut panels = Vec::new();
        for generation in steps.shown.clone() {
            let step = self.curves[0].until(generation);
            let squares = self
                .squares
                .as_ref()
                .map(|squares| squares.recount(&[step]))
                .transpose()?;
            let mut heading = vec![words.generation(generation)];
            heading.extend(
                squares
                    .as_ref()
                    .map(|squares| words.squares(squares.count())),
            );
            let mut scene = Scene {
                curves: [step].into(),
                folded: self.folded(&[step], style)?,
                squares,
                colors: CurveColors::Halves(halves),
                ..whole.clone()
            };
            let framing = match &scene.folded {
                Some(folded) if self.rotation() == Rotation::Ends => {
                    scene.colors = CurveColors::Given([halves[0]].into());
                    scene.joins = self.joins.or(Some(Joins::Sharp));
                    Framing::Subdivision(self.subdivision_frame(folded, steps, style)?)
                }
                _ => Framing::Step {
                    frame: self.step_frame(generation, steps, style)?,
                    is_shared: *steps.chosen.end() <= ONE_SCALE_UP_TO,
                },
            };
            panels.push(Panel::new(
                CurvePlot::new(scene, framing),
                heading.join(DOT),
            ));
        }
        let mut page = self.page(settings, panels);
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

    /// The box that a step of this generation is drawn in.
    fn step_frame(&self, generation: u32, steps: &Steps, style: &Style) -> Result<ViewBox> {
        let last = *steps.chosen.end();
        let is_shared = last <= ONE_SCALE_UP_TO;
        let is_square = !is_shared && !steps.is_alone();
        let framed = self.curves[0].until(match generation {
            _ if is_shared => last,
            _ if is_square => generation.max(EARLY),
            _ => generation,
        });
        Ok(
            match self.folded(&[framed], style)?.map(|folded| folded.rect()) {
                Some(rect) if is_square => {
                    let side = rect.size().max_side();
                    Rect::from_center_size(rect.center(), (side, side)).into()
                }
                Some(rect) => rect.into(),
                None if is_square => framed.bounds().squared().into(),
                None => framed.bounds().into(),
            },
        )
    }

    /// The box that holds all the steps, once each is scaled to have its ends where those of `step` are.
    fn subdivision_frame(
        &self,
        step: &FoldedCurves,
        steps: &Steps,
        style: &Style,
    ) -> Result<ViewBox> {
        let mut frame = Rect::ZERO;
        for generation in steps.chosen.clone() {
            let scale = step
                .growth()
                .powi(step.generation() as i32 - generation as i32);
            if let Some(other) = self.folded(&[self.curves[0].until(generation)], style)? {
                frame = frame.union(other.rect().scale_from_origin(scale));
            }
        }
        // A lone segment has no height.
        let lack = (frame.width() / 4.0 - frame.height()).max(0.0);
        Ok(frame.inflate(0.0, lack / 2.0).into())
    }

    pub(super) fn page_of_additions(
        &self,
        settings: &Arc<Settings>,
        whole: &Scene,
        all: &Squares,
        steps: &Steps,
    ) -> Result<Page> {
        let style = &settings.style;
        let shades = Shades::distinct(style);
        let framed = &self.curves[..*steps.chosen.end() as usize];
        let frame = match self.folded(framed, style)? {
            Some(folded) => folded.rect().into(),
            None => Curve::bounds_of(framed).into(),
        };
        let mut panels = Vec::new();
        for count in steps.shown.clone() {
            let curves = &self.curves[..count as usize];
            let last = curves.len() - 1;
            let mut colors = vec![look::RULE; last];
            colors.push(shades.nth(last, self.curves.len()));
            let scene = Scene {
                curves: curves.into(),
                folded: self.folded(curves, style)?,
                squares: Some(all.recount(curves)?),
                joins: self.joins.or(Some(Joins::Sharp)),
                earlier: Some(all.recount(&curves[..last])?),
                colors: CurveColors::Given(colors.into()),
                ..whole.clone()
            };
            let heading = settings.words.curve_entry(curves[last]);
            panels.push(Panel::new(
                CurvePlot::new(scene, Framing::Within(frame)),
                heading,
            ));
        }
        let mut page = self.page(settings, panels);
        page.facts.push(settings.words.step_by_step());
        Ok(steps.finish(page))
    }
}
