//! A command is evaluated with no output. Its host writes the picture and prints the answer.

pub use super::declare::json;
use super::host::{Host, Input};
use super::options::FigureOptions;
use super::saved::{SavedBins, SavedData};
use crate::diagnostic::message;
use crate::error::require;
use crate::{
    Bins, Curve, DragonFigure, Error, FoldedCurves, Format, Note, Picture, Result, Rule, Squares,
    Style, Theme,
};
use std::{fmt::Display, io::Write, sync::Mutex};

/// A call of `dragon`, `squares`, `zorder`, `points` or `heatmap`.
pub trait Call {
    /// What the arguments alone settle.
    fn request(&self, host: &dyn Host) -> Result<Request<'_>>;

    /// Reads, counts and lays out. It prints nothing and writes no file.
    fn evaluate<'a>(&'a self, context: &Context<'a>) -> Result<Evaluation<'a>>;
}

pub struct Request<'a> {
    pub options: &'a FigureOptions,
    /// Whether the call asks for a picture.
    pub draws: bool,
    /// The file's name, less its extension, where none is given.
    pub name: String,
    pub needs_svg: bool,
    /// Whether it prints a list.
    pub lists: bool,
    pub inputs: Vec<Input<'a>>,
}

impl<'a> Request<'a> {
    /// It `draws` even if no option of every figure asks it to.
    pub(super) fn new(options: &'a FigureOptions, name: impl Into<String>, draws: bool) -> Self {
        let draws = draws || options.want_a_picture();
        Self {
            options,
            draws,
            name: name.into(),
            needs_svg: false,
            lists: false,
            inputs: Vec::new(),
        }
    }

    /// The format of a file whose name does not tell.
    pub fn usual_format(&self) -> Format {
        if self.options.look.animate.is_some() {
            Format::Gif
        } else if self.needs_svg || self.options.look.theme == Some(Theme::Auto) {
            Format::Svg
        } else {
            Format::Png
        }
    }

    /// Fails if the options ask for a format that no output has.
    pub fn check_formats(&self, outputs: &[Format]) -> Result<()> {
        let has = |format| outputs.contains(&format);
        require!(
            self.options.format.is_none_or(has),
            "--format conflicts with the extension of the output; drop one"
        );
        require!(
            !self.needs_svg || has(Format::Svg),
            "--exact is for SVG; give an output that ends in .svg"
        );
        Ok(())
    }

    /// The style that it asks for, which may need a font to be read.
    pub fn style(&self, host: &dyn Host) -> Result<Style> {
        self.options.style(host)
    }
}

/// The last count with its curves, its rule and its board, for a host that draws one scene many times.
pub type LastCount = Mutex<Option<((Vec<Curve>, Rule, Option<u64>), Squares)>>;

pub struct Context<'a> {
    pub style: Style,
    pub draws: bool,
    pub host: &'a dyn Host,
    pub last_count: &'a LastCount,
    /// Fails unless the outputs can take a picture. Given a quick likeness, it refuses before the long work.
    pub check: &'a dyn Fn(&Picture) -> Result<()>,
}

impl Context<'_> {
    /// The picture, if the call draws.
    pub fn draw(&self, draw: impl FnOnce(&Style) -> Result<Picture>) -> Result<Option<Picture>> {
        self.draws.then(|| draw(&self.style)).transpose()
    }

    /// Draws a likeness of the picture, only to refuse what the arguments already rule out.
    pub fn rehearse(&self, draw: impl FnOnce(&Style) -> Result<Picture>) -> Result<()> {
        self.draw(draw)?.iter().try_for_each(self.check)
    }
}

pub struct Evaluation<'a> {
    /// The notes of the command, without those of its picture.
    pub notes: Vec<Note>,
    pub picture: Option<Picture>,
    pub answer: Answer<'a>,
    pub scope: Scope,
}

/// What a figure is of, for those who move about in it or ask about it.
#[allow(missing_docs, reason = "the names say it")]
pub enum Scope {
    Fixed,
    Curves(Vec<Curve>),
    /// Curves that are folded or turned, as they lie in the picture.
    Folded(FoldedCurves),
    /// A grid of this order.
    Grid(u32),
    Data {
        has_classes: bool,
        panels: Vec<Bins>,
    },
    Points {
        points: crate::Points,
        query: Vec<kurbo::Rect>,
    },
}

impl Scope {
    pub(super) fn of_curves(
        figure: &DragonFigure,
        curves: &[Curve],
        style: &Style,
    ) -> Result<Self> {
        let folded = figure.folded(curves, style)?;
        Ok(folded.map_or_else(|| Self::Curves(curves.into()), Self::Folded))
    }

    /// Its dragon curves, if it has any.
    pub(super) fn curves(&self) -> &[Curve] {
        match self {
            Self::Curves(curves) => curves,
            Self::Folded(folded) => folded.curves(),
            _ => &[],
        }
    }

    /// What was read for it, if that was a table.
    pub fn saved_data(&self) -> Option<SavedData> {
        match self {
            Self::Data { panels, .. } => Some(SavedData::Bins(SavedBins::new(panels))),
            Self::Points { points, .. } => Some(SavedData::Points(points.clone())),
            Self::Fixed | Self::Curves(_) | Self::Folded(_) | Self::Grid(_) => None,
        }
    }
}

/// Writes what belongs on standard output. It is lazy, since a list may never end.
pub type Answer<'a> = Box<dyn FnOnce(&mut dyn Write) -> Result<()> + 'a>;

pub fn write_lines(
    out: &mut dyn Write,
    lines: impl IntoIterator<Item = impl Display>,
) -> Result<()> {
    lines
        .into_iter()
        .try_for_each(|line| writeln!(out, "{line}"))
        .map_err(unwritten)
}

pub fn unwritten(error: std::io::Error) -> Error {
    Error::from(error).within(message!("cannot write standard output"))
}

pub fn lines<'a>(lines: impl IntoIterator<Item = impl Display> + 'a) -> Answer<'a> {
    Box::new(|out| write_lines(out, lines))
}
