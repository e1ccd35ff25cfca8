//! A style that has been checked, with its lengths in pixels.

use super::size::{Extent, INCH};
use super::{Animation, Lang, Mark, Part, Size, Style, Words, look};
use crate::diagnostic::Message;
use crate::drawing::{Theme, Typesetter};
use crate::error::{Result, require};
use std::sync::Arc;

pub const MAX_MARKS: usize = 1000;
const DEFAULT_FRAMES: u32 = 100;
const DEFAULT_FPS: u32 = 25;
/// In seconds.
const DEFAULT_HOLD: f64 = 1.5;
pub const MAX_TEXT_LEN: usize = 2000;
const PAPER_DPI: f64 = 300.0;
const SCREEN_DPI: f64 = 96.0;
/// The smallest text, in pixels on a screen and in inches on paper.
const MIN_ON_SCREEN: f64 = 11.0;
const MIN_ON_PAPER: f64 = 7.0 / 72.0;

/// What is given of the canvas, in pixels.
#[derive(Clone, Copy, PartialEq)]
pub enum Canvas {
    /// Nothing: the figure takes the size that suits it.
    Natural,
    Longer(f64),
    Width(f64),
    Exact {
        size: kurbo::Size,
        turns: bool,
    },
}

/// How an animation is played.
#[derive(Clone, Copy)]
pub struct Timing {
    pub frames: u32,
    pub frames_per_second: u32,
    /// How many seconds the last frame stays.
    pub hold: f64,
}

/// A style with its defaults applied. Only colours are still open, since each plot has its own.
pub struct Settings {
    pub lang: Lang,
    pub theme: Theme,
    pub pixel_ratio: f64,
    /// `None` for a still.
    pub timing: Option<Timing>,
    pub style: Style,
    pub words: Words,
    pub canvas: Canvas,
    pub is_on_paper: bool,
    pub dpi: Option<f64>,
    pub line_width: Option<f64>,
    pub margin: Option<f64>,
    /// The size under which text cannot be read.
    pub least_text: f64,
    pub typesetter: Typesetter,
}

impl Settings {
    /// Checks the style for a figure that has these parts and animations.
    pub fn new(
        style: &Style,
        figure: &Message,
        parts: &[Part],
        animations: &[Animation],
    ) -> Result<Arc<Self>> {
        let mut style = style.clone();
        // To word a part is to ask for it.
        style.shown.extend(
            style
                .caption
                .as_ref()
                .filter(|text| !text.trim().is_empty())
                .map(|_| Part::Caption),
        );
        style
            .shown
            .extend(style.legend_labels.first().map(|_| Part::Legend));
        style.pixel_ratio = style
            .pixel_ratio
            .or(style.size.and_then(|size| size.pixel_ratio));
        check_parts(&style, figure, parts)?;
        check_limits(&style)?;
        match style.animate {
            Some(how) => require!(
                animations.contains(&how),
                "`--animate {how}` does not apply to {figure}",
                how,
                figure = *figure
            ),
            None => require!(
                style.frames.or(style.fps).is_none() && style.hold.is_none(),
                "--frames, --fps and --hold need --animate"
            ),
        }

        let is_on_paper = matches!(
            style.size,
            Some(Size {
                extent: Extent::Paper { .. },
                ..
            })
        ) || style.width.is_some_and(|width| width.on_paper().is_some());
        require!(
            !is_on_paper || style.pixel_ratio.is_none(),
            "--pixel-ratio conflicts with a paper size; use --dpi"
        );
        let dpi = style.dpi.or(is_on_paper.then_some(PAPER_DPI));
        let density = dpi.unwrap_or(SCREEN_DPI);
        let canvas = canvas(&style, density)?;
        let [line_width, margin] =
            [style.line_width, style.margin].map(|length| Some(length?.at(density)));
        let half = canvas.sides().map_or(10_000.0, kurbo::Size::min_side) / 2.0;
        require!(
            line_width.is_none_or(|width| width > 0.0 && width <= half),
            "--line-width must be above 0, and at most half the canvas"
        );
        require!(
            margin.is_none_or(|margin| (0.0..half).contains(&margin)),
            "--margin must be from 0 to less than half the canvas"
        );

        let least_text = if is_on_paper {
            MIN_ON_PAPER * density
        } else {
            MIN_ON_SCREEN
        };
        let typesetter = Typesetter::new(style.font.clone());
        let lang = style.lang.unwrap_or_default();
        let words = Words::new(lang);
        let is_on_dark = style
            .background
            .is_some_and(|color| color.alpha() > 127 && color.is_dark());
        let theme = style.theme.unwrap_or(if is_on_dark {
            Theme::Dark
        } else {
            Theme::Light
        });
        let pixel_ratio = style.pixel_ratio.unwrap_or(1.0);
        let timing = style.animate.map(|animation| Timing {
            frames: style.frame_count(),
            frames_per_second: style.fps.unwrap_or(DEFAULT_FPS),
            hold: style.hold.unwrap_or(if animation == Animation::Loop {
                0.0
            } else {
                DEFAULT_HOLD
            }),
        });
        Ok(Arc::new(Self {
            lang,
            theme,
            pixel_ratio,
            timing,
            style,
            words,
            canvas,
            is_on_paper,
            dpi,
            line_width,
            margin,
            least_text,
            typesetter,
        }))
    }

    pub fn with_marks(&self, more: &[Mark]) -> Arc<Self> {
        let style = Style {
            marks: [&self.style.marks, more].concat(),
            ..self.style.clone()
        };
        Arc::new(Self {
            typesetter: Typesetter::new(style.font.clone()),
            style,
            ..*self
        })
    }

    /// 1 for a still.
    pub fn frames(&self) -> u32 {
        self.timing.map_or(1, |timing| timing.frames)
    }

    pub fn title(&self) -> &str {
        self.style.title.as_deref().unwrap_or_default()
    }

    pub fn shows(&self, part: Part, by_default: bool) -> bool {
        self.asks_for(part)
            || (by_default && !self.style.plain && !self.style.hidden.contains(&part))
    }

    pub fn asks_for(&self, part: Part) -> bool {
        self.style.shown.contains(&part)
    }

    pub fn has_room_for_text(&self) -> bool {
        let sides = self
            .canvas
            .sides()
            .map(|sides| sides * (MIN_ON_SCREEN / self.least_text));
        sides.is_none_or(|sides| sides.max_side() >= 240.0 && sides.min_side() >= 120.0)
    }

    /// The smallest text that is drawn unasked. It is under `least_text` only where all the text is.
    pub fn legible(&self, unit: f64) -> f64 {
        self.least_text
            .clamp(look::FINE_PRINT * unit, look::SMALL * unit)
    }

    /// The width of a text at size 1.
    pub fn measure(&self, text: &str) -> f64 {
        self.typesetter.line(text).width
    }

    /// The sides of the paper, if there is any, under a canvas of this size.
    pub fn millimetres(&self, canvas: kurbo::Size) -> Option<kurbo::Size> {
        if let Some(Size {
            extent:
                Extent::Paper {
                    millimetres: [width, height],
                    turns,
                },
            ..
        }) = self.style.size
        {
            return Some(
                if turns && canvas.height > canvas.width {
                    (height, width)
                } else {
                    (width, height)
                }
                .into(),
            );
        }
        Some(
            (
                self.style.width?.on_paper()?,
                canvas.height / self.dpi? * INCH,
            )
                .into(),
        )
    }
}

impl Style {
    /// How many frames an animation in this style has.
    pub(crate) fn frame_count(&self) -> u32 {
        self.frames.unwrap_or(DEFAULT_FRAMES)
    }
}

impl Canvas {
    /// One side stands for both.
    pub fn sides(self) -> Option<kurbo::Size> {
        match self {
            Self::Natural => None,
            Self::Longer(side) | Self::Width(side) => Some((side, side).into()),
            Self::Exact { size, .. } => Some(size),
        }
    }
}

fn canvas(style: &Style, dpi: f64) -> Result<Canvas> {
    require!(
        style.size.is_none() || style.width.is_none(),
        "--width conflicts with --size; choose one"
    );
    if let Some(width) = style.width.map(|width| width.at(dpi).round()) {
        require!(
            (1.0..=1e6).contains(&width),
            "--width must be from 1 to the limit of 1,000,000 px"
        );
        return Ok(Canvas::Width(width));
    }
    let Some(size) = style.size else {
        return Ok(Canvas::Natural);
    };
    let [width, height] = size.sides(dpi)?;
    Ok(match size.extent {
        Extent::Longer(_) => Canvas::Longer(width),
        Extent::Pixels(_) => Canvas::Exact {
            size: (width, height).into(),
            turns: false,
        },
        Extent::Paper { turns, .. } => Canvas::Exact {
            size: (width, height).into(),
            turns,
        },
    })
}

fn check_parts(style: &Style, figure: &Message, parts: &[Part]) -> Result<()> {
    let all = parts
        .iter()
        .map(Part::to_string)
        .collect::<Vec<_>>()
        .join(", ");
    for part in style.shown.iter().chain(&style.hidden) {
        require!(
            parts.contains(part),
            "{figure} has no part called {part}; its parts are {all}",
            figure = *figure,
            part,
            all
        );
        require!(
            !style.shown.contains(part) || !style.hidden.contains(part),
            "the part {part} is both shown and hidden; choose one",
            part
        );
    }
    Ok(())
}

fn check_limits(style: &Style) -> Result<()> {
    require!(
        style
            .frames
            .is_none_or(|frames| (1..=100_000).contains(&frames)),
        "--frames is past its limits; use from 1 to 100,000"
    );
    require!(
        style.fps.is_none_or(|fps| (1..=50).contains(&fps)),
        "--fps is past its limits; use 1..=50 frames a second"
    );
    require!(
        style
            .pixel_ratio
            .is_none_or(|ratio| (0.01..=1000.0).contains(&ratio)),
        "--pixel-ratio must be from 0.01 to 1000"
    );
    require!(
        style.dpi.is_none_or(|dpi| (1.0..=100_000.0).contains(&dpi)),
        "--dpi must be from 1 to 100,000"
    );
    require!(
        style.hold.is_none_or(|hold| (0.0..=600.0).contains(&hold)),
        "--hold is past its limits; use 0 to 600 seconds"
    );
    require!(style.columns != Some(0), "--columns must be 1 or more");
    require!(
        style.marks.len() <= MAX_MARKS,
        "there are more marks and arrows than the limit of 1,000"
    );
    let mut texts = [&style.title, &style.caption, &style.x_label, &style.y_label]
        .into_iter()
        .flatten()
        .chain(style.panel_titles.iter().chain(&style.legend_labels))
        .chain(style.marks.iter().map(|mark| &mark.text));
    require!(
        texts.all(|text| text.chars().count() <= MAX_TEXT_LEN),
        "a title, caption or label is past the limit of 2,000 characters"
    );
    Ok(())
}
