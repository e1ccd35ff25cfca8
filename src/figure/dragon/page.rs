//! A dragon figure as a page: its colours, its frame and its words.

use super::mode::{DragonMode, Framed};
use super::options::DragonFigure;
use crate::diagnostic::message;
use crate::error::{Result, require};
use crate::geometry::{Bounds, Curve, Direction, FoldedCurves, Point, RIGHT_ANGLE, decimal};
use crate::layout::{Page, Panel};
use crate::picture::Picture;
use crate::plot::curves::{
    CurveColors, CurvePlot, Framing, Scene, UnfoldPlot, ViewBox, segment_near,
};
use crate::plot::{DOT, Focus};
use crate::style::look::{self, Shades};
use crate::style::{Animation, Canvas, Length, Part, Settings, Style, Words};
use kurbo::Rect;
use std::sync::Arc;

/// The place that a zoom is about.
struct Centre {
    anchor: Point,
    /// As the caption writes them.
    coordinates: [String; 2],
    /// The number of a segment of the first curve that lies near it.
    segment: u64,
}

impl DragonFigure {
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
        let mode = self.mode(style)?;
        let folded = self.folded(&self.curves, style)?;
        if folded.is_some() {
            self.check_folds(style)?;
        }
        let scene = self.scene(&settings, folded);
        let page = match mode {
            DragonMode::One(framed) => self.page_of_one(&settings, scene, framed)?,
            DragonMode::Steps(steps) => self.page_of_steps(&settings, &scene, &steps)?,
            DragonMode::Additions(all, steps) => {
                self.page_of_additions(&settings, &scene, &all, &steps)?
            }
            DragonMode::Unfold => self.page_of_unfolding(&settings, scene),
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

    fn page_of_one(
        &self,
        settings: &Arc<Settings>,
        mut scene: Scene,
        framed: Framed,
    ) -> Result<Page> {
        let style = &settings.style;
        let mut around = None;
        let framing = match framed {
            Framed::Fitted => Framing::Fitted,
            Framed::Fold => Framing::Fold,
            Framed::Window(window) => Framing::Window(look_through(&mut scene, window)),
            Framed::Zoom(focus, factor) => {
                let centre = look_at(&mut scene, focus)?;
                around = Some((centre.coordinates, Some(factor)));
                Framing::Zoom {
                    focus: centre.anchor,
                    factor,
                }
            }
            Framed::Dive(focus, factor) => {
                let centre = look_at(&mut scene, focus)?;
                if self.curves.len() == 1 && self.pieces.is_none() {
                    scene.colors = CurveColors::Around(Shades::gradient(style), centre.segment);
                }
                around = Some((centre.coordinates, None));
                Framing::Dive {
                    focus: centre.anchor,
                    factor,
                }
            }
            Framed::Loop => {
                scene.colors = self.loop_colors(style);
                Framing::Loop
            }
        };
        let starts = self.curves.iter().map(|curve| curve.start());
        let mut shown = starts.chain(self.view.into_iter().flat_map(|view| [view.min, view.max]));
        let is_far = around
            .iter()
            .flat_map(|(coordinates, _)| coordinates)
            .any(|text| is_long(text));
        if is_far || shown.any(|Point { x, y }| x.abs().max(y.abs()) >= 1000) {
            scene.words = scene.words.ungrouped();
        }
        let has_factor = matches!(framed, Framed::Zoom(..));
        let mut caption = self.facts(scene.words);
        if has_factor {
            // The generation says as much as the number of segments, in fewer digits.
            caption.remove(1);
        }
        let words = scene.words;
        let mut page = self.page(
            settings,
            vec![Panel::new(CurvePlot::new(scene, framing), "")],
        );
        if let Some((coordinates, factor)) = around {
            caption.push(words.around(&coordinates, factor).replace('-', "−"));
            page.facts.push(settings.words.around(&coordinates, factor));
        }
        Ok(Page {
            caption: caption.join(DOT),
            has_caption: has_factor,
            ..page
        })
    }

    /// A list gives each of several curves its own colour. Otherwise colours go round a wheel as the view repeats.
    fn loop_colors(&self, style: &Style) -> CurveColors {
        let distinct = Shades::distinct(style);
        let listed = style.color.as_ref().map(|_| distinct.listed());
        if self.curves.len() > 1 && matches!(listed, Some(Some(2..))) {
            return CurveColors::Each(distinct);
        }
        let fills_the_plane = self.curves.len() == 4 && self.fold_angle() == RIGHT_ANGLE;
        CurveColors::Wheel {
            shades: Shades::wheel(style),
            centre: self.curves[0].start(),
            has_night: fills_the_plane && matches!(listed, None | Some(Some(1))),
        }
    }

    fn page_of_unfolding(&self, settings: &Arc<Settings>, mut scene: Scene) -> Page {
        let style = &settings.style;
        let [old, mut copy] = look::halves(style);
        if self.curves.len() > 1 {
            // The curves have the usual colour of a copy among their own.
            copy = style.accent.map_or(look::MUTED, Into::into);
        } else if style.color.is_some() {
            copy = look::accent(style);
        } else {
            scene.colors = CurveColors::Given([old].into());
        }
        self.page(settings, vec![Panel::new(UnfoldPlot::new(scene, copy), "")])
    }

    pub(super) fn page(&self, settings: &Arc<Settings>, panels: Vec<Panel>) -> Page {
        Page::new(
            settings,
            panels,
            self.facts(settings.words),
            settings.words.lattice_axes(),
        )
    }

    fn scene(
        &self,
        Settings { style, words, .. }: &Settings,
        folded: Option<FoldedCurves>,
    ) -> Scene {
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
        // Where a colour says something of its own, or a pen must draw it, it stays flat unless shading is asked for.
        let has_one_color = style.color.is_some() && Shades::distinct(style).listed() == Some(1);
        let is_flat = has_one_color
            || self.pieces.is_some()
            || self.squares.is_some()
            || self.exact
            || self.steps;
        Scene {
            curves: self.curves.clone(),
            folded,
            squares: self.squares.clone(),
            earlier: None,
            colors,
            shade: self.shade.or(is_flat.then_some(0.0)),
            joins: self.joins,
            exact: self.exact,
            is_tiled: self.tile,
            words: *words,
        }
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
        let angle = self.fold_angle();
        let folds = (angle != RIGHT_ANGLE).then(|| words.folded_to(angle));
        let parts = folds
            .into_iter()
            .chain(pieces)
            .chain(self.tile.then(|| words.tiled()))
            .chain(squares);
        [words.dragons(&self.curves), words.segments(self.segments())]
            .into_iter()
            .chain(parts)
            .collect()
    }
}

/// Whether a coordinate has four digits or more before its point.
fn is_long(coordinate: &str) -> bool {
    coordinate
        .parse()
        .is_ok_and(|number: f64| number.abs() >= 1000.0)
}

/// Finds the centre of a zoom. Folded curves are then seen from there.
fn look_at(scene: &mut Scene, focus: Focus) -> Result<Centre> {
    let Some(folded) = &mut scene.folded else {
        let anchor = focus.point(&scene.curves)?;
        return Ok(Centre {
            anchor,
            coordinates: [anchor.x, anchor.y].map(|coordinate| coordinate.to_string()),
            segment: segment_near(scene.curves[0], anchor),
        });
    };
    let point = focus.locate(folded)?;
    let coordinates = folded
        .coordinates(point)
        .map(|coordinate| decimal(coordinate, 2).to_string());
    *folded = folded.seen_from(point);
    let (_, segment) = folded.nearest(kurbo::Point::ZERO, 0.5);
    Ok(Centre {
        anchor: Point::default(),
        coordinates,
        segment,
    })
}

/// Frames a window. Where the curves are turned, it keeps its size and its middle, and stays upright on the page.
fn look_through(scene: &mut Scene, window: Bounds) -> ViewBox {
    let upright = ViewBox::from(window);
    let Some(folded) = &mut scene.folded else {
        return upright;
    };
    let to_middle = folded.rotation() * upright.rect.center();
    *folded = folded.seen_from(folded.place_lattice_point(upright.anchor) + to_middle.to_vec2());
    Rect::from_center_size(kurbo::Point::ZERO, upright.rect.size()).into()
}
