//! What every figure shares: checked options, the layout around its plots, and the way to a picture.

mod frame;
mod layout;
mod legend;
mod painter;
mod paragraph;
mod plan;

pub use layout::Sheet;
pub use legend::{Entry, Swatch};
pub use painter::{Align, MOST_MARKS, Painter};
pub use paragraph::Paragraph;
pub use plan::{Plan, Snap};

use super::size::Extent;
use super::words::Words;
use super::{Animation, Part, Style, look};
use crate::drawing::{Metadata, Shade, Theme, Typesetter};
use crate::error::{Note, Result, require};
use crate::picture::{Motion, Picture};
use crate::spelling::quoted;
use std::sync::Arc;

/// The room, in layout units, of a line above a panel and of one below it.
pub const HEADING: f64 = 31.0;
pub const FOOTING: f64 = 29.0;

pub struct Page {
    pub style: Style,
    pub words: Words,
    pub line_width: Option<f64>,
    typesetter: Typesetter,
    /// In pixels, if the style gives a size.
    sides: Option<[f64; 2]>,
    margin: Option<f64>,
    dpi: Option<f64>,
}

impl Page {
    /// Checks the style for a figure that has these parts and animations.
    pub fn new(style: &Style, figure: &str, parts: &[Part], animations: &[Animation]) -> Result<Arc<Self>> {
        for part in style.shown.iter().chain(&style.hidden) {
            let all = parts.iter().map(Part::to_string).collect::<Vec<_>>().join(", ");
            require!(parts.contains(part), "{figure} has no part called {part}; its parts are {all}");
            require!(
                !style.shown.contains(part) || !style.hidden.contains(part),
                "the part {part} is both shown and hidden; choose one"
            );
        }
        match style.animate {
            Some(animation) => {
                require!(animations.contains(&animation), "--animate {animation} does not apply to {figure}")
            }
            None => require!(style.frames.or(style.fps).is_none(), "--frames and --fps need --animate"),
        }
        require!(
            style.frames.is_none_or(|frames| (1..=100_000).contains(&frames)),
            "--frames is past its limits; use from 1 to 100,000"
        );
        require!(
            style.fps.is_none_or(|fps| (1..=50).contains(&fps)),
            "--fps is past its limits; use 1..=50 frames a second"
        );
        require!(
            style.pixel_ratio.is_none_or(|ratio| (0.01..=1000.0).contains(&ratio)),
            "--pixel-ratio must be from 0.01 to 1000"
        );
        require!(style.dpi.is_none_or(|dpi| (1.0..=100_000.0).contains(&dpi)), "--dpi must be from 1 to 100,000");
        require!(style.title.chars().count() <= 2000, "the title is past the limit of 2,000 characters");

        let on_paper = style.size.is_some_and(|size| matches!(size.0, Extent::Paper { .. }));
        require!(!on_paper || style.pixel_ratio.is_none(), "--pixel-ratio conflicts with a paper size; use --dpi");
        let dpi = style.dpi.or(on_paper.then_some(300.0));
        let density = dpi.unwrap_or(96.0);
        let sides = style.size.map(|size| size.sides(density)).transpose()?;
        let [line_width, margin] =
            [style.line_width, style.margin].map(|length| length.map(|length| length.at(density)));
        let room = sides.map_or(10_000.0, |[width, height]| width.min(height));
        require!(
            line_width.is_none_or(|width| width > 0.0 && width <= room / 2.0),
            "--line-width must be above 0, and at most half the canvas"
        );
        require!(
            margin.is_none_or(|margin| margin >= 0.0 && margin < room / 2.0),
            "--margin must be from 0 to less than half the canvas"
        );

        let (words, typesetter) = (Words(style.lang), Typesetter::new(style.font.clone()));
        Ok(Arc::new(Self { style: style.clone(), words, line_width, typesetter, sides, margin, dpi }))
    }

    /// The width of a text at size 1.
    pub fn measure(&self, text: &str) -> f64 {
        self.typesetter.line(text).width
    }

    fn is_on_paper(&self) -> bool {
        self.style.size.is_some_and(|size| matches!(size.0, Extent::Paper { .. }))
    }

    pub fn has_size(&self) -> bool {
        self.sides.is_some()
    }

    /// The longer side of a figure with one plot, unless the style says.
    pub fn usual_side(&self) -> f64 {
        if self.style.animate.is_some() { 640.0 } else { 800.0 }
    }

    fn background(&self) -> Shade {
        self.style.background.map_or(look::BACKGROUND, Shade::from)
    }
}

impl Sheet {
    /// Paints the figure. `paint` gets the share of the animation that has passed, which is 1 in a still.
    /// `facts` describe it, the first being its name.
    pub fn picture(self, facts: &[String], paint: impl Fn(&mut Painter, f64) + Send + Sync + 'static) -> Picture {
        let (page, size) = (self.page.clone(), self.size);
        let (style, frames) = (&page.style, page.style.frames.unwrap_or(100));
        let draw = move |time| {
            let mut painter = Painter::new(&self);
            paint(&mut painter, time);
            painter.finish()
        };
        let (drawing, mut notes) = draw(1.0);
        let motion = style.animate.map(|_| Motion {
            frames,
            frames_per_second: style.fps.unwrap_or(25),
            draw: Arc::new(move |frame| draw(if frames > 1 { frame as f64 / f64::from(frames - 1) } else { 1.0 }).0),
        });

        let missing = page.typesetter.missing();
        if !missing.is_empty() {
            let named: Vec<_> = missing
                .iter()
                .take(8)
                .map(|&lost| format!("{} (U+{:04X})", quoted(&lost.to_string()), lost as u32))
                .collect();
            notes.push(Note::warning(format!(
                "no font has a glyph for {}; give one that does with --font",
                named.join(", ")
            )));
        }

        let facts: Vec<String> = facts.iter().cloned().chain(style.animate.map(|_| page.words.animated())).collect();
        let millimetres = match style.size.map(|size| size.0) {
            Some(Extent::Paper { millimetres: [width, height], turns }) => {
                Some(if turns && size.height > size.width { (height, width) } else { (width, height) }.into())
            }
            _ => None,
        };
        let pixel_ratio = style.pixel_ratio.unwrap_or(1.0);
        let metadata = Metadata {
            title: Typesetter::printable(if style.title.trim().is_empty() { &facts[0] } else { &style.title }),
            description: Typesetter::printable(&style.alt.clone().unwrap_or_else(|| facts.join("; ") + ".")),
            language: style.lang.to_string(),
            dots_per_inch: page.dpi.map(|dpi| dpi * pixel_ratio),
            millimetres,
        };
        let on_dark = style.background.is_some_and(|color| color.alpha() > 127 && color.is_dark());
        let theme = style.theme.unwrap_or(if on_dark { Theme::Dark } else { Theme::Light });
        Picture { drawing: Arc::new(drawing), motion, metadata, theme, pixel_ratio, notes, progress: None }
    }
}

/// The steps that a strip of panels shows, and the one to draw alone, if any.
pub fn panels<T>(mut steps: Vec<T>, panel: Option<usize>) -> Result<(Vec<T>, Option<usize>)> {
    let steps = steps.split_off(steps.len().saturating_sub(12));
    let count = steps.len();
    require!(count > 0, "order 0 has no steps; use an order of 1 or more");
    require!(panel.is_none_or(|panel| (1..=count).contains(&panel)), "there is no such panel; use --panel 1..={count}");
    Ok((steps, panel.map(|panel| panel - 1)))
}
