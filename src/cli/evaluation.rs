//! A command is evaluated with no output, and then carried out.

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::figure_options::{FigureOptions, Motion};
use crate::input::Input;
use crate::output::{Outputs, print};
use curvefig::{Curve, Note, Picture, Style};
use std::{fmt::Display, io::Write};

/// A call of `dragon`, `squares`, `zorder` or `heatmap`.
pub trait Call {
    /// What the arguments alone settle.
    fn request(&self) -> Outcome<Request<'_>>;

    /// Reads, counts and lays out. It prints nothing and writes no file.
    fn evaluate(&self, context: &Context) -> Outcome<Evaluation<'_>>;
}

pub struct Request<'a> {
    pub options: &'a FigureOptions,
    pub motion: Motion,
    /// Whether the call draws even if no option of every figure asks it to.
    pub draws: bool,
    /// The file's name, less its extension, where none is given.
    pub name: String,
    pub needs_svg: bool,
    /// Whether it prints a list.
    pub lists: bool,
    pub inputs: Vec<Input<'a>>,
}

impl<'a> Request<'a> {
    pub fn new(options: &'a FigureOptions, name: impl Into<String>, draws: bool) -> Self {
        let (motion, name) = (Motion::default(), name.into());
        Self { options, motion, draws, name, needs_svg: false, lists: false, inputs: Vec::new() }
    }
}

pub struct Context<'a> {
    pub style: Style,
    pub draws: bool,
    /// For progress bars.
    pub console: Console,
    /// Fails unless the outputs can take a picture. Given a quick likeness, it refuses before the long work.
    pub check: &'a dyn Fn(&Picture) -> Outcome,
}

impl Context<'_> {
    /// The picture, if the call draws.
    pub fn draw(&self, draw: impl FnOnce(&Style) -> curvefig::Result<Picture>) -> Outcome<Option<Picture>> {
        Ok(self.draws.then(|| draw(&self.style)).transpose()?)
    }

    /// Draws a likeness of the picture, only to refuse what the arguments already rule out.
    pub fn rehearse(&self, draw: impl FnOnce(&Style) -> curvefig::Result<Picture>) -> Outcome {
        self.draw(draw)?.iter().try_for_each(self.check)
    }
}

pub struct Evaluation<'a> {
    /// Besides the picture's.
    pub notes: Vec<Note>,
    pub picture: Option<Picture>,
    pub answer: Answer<'a>,
    pub scope: Scope,
}

/// What the viewer can move about in.
pub enum Scope {
    Fixed,
    Curves(Vec<Curve>),
    /// Of this order.
    Grid(u32),
    Data,
}

/// Writes what belongs on standard output. It is lazy, since a list may never end.
pub type Answer<'a> = Box<dyn FnOnce(&mut dyn Write) -> Outcome + 'a>;

pub fn write_lines(out: &mut dyn Write, lines: impl IntoIterator<Item = impl Display>) -> Outcome {
    lines.into_iter().try_for_each(|line| writeln!(out, "{line}")).map_err(Failure::of_standard_output)
}

pub fn lines<'a>(lines: impl IntoIterator<Item = impl Display> + 'a) -> Answer<'a> {
    Box::new(|out| write_lines(out, lines))
}

pub fn json(object: &impl serde::Serialize) -> String {
    serde_json::to_string(object).expect("numbers, strings and lists of them always serialise")
}

pub fn carry_out(call: &dyn Call) -> Outcome {
    let request = call.request()?;
    let console = request.options.start()?;
    let draws = request.draws || request.options.want_a_picture(request.motion);
    let outputs = Outputs::new(&request, draws, console.clone())?;
    let style = request.options.style(request.motion)?;
    let check = |picture: &Picture| outputs.check(picture);

    let context = Context { style, draws, console, check: &check };
    let Evaluation { notes, picture, mut answer, .. } = call.evaluate(&context)?;
    context.console.notes(&notes);
    if let Some(picture) = picture {
        outputs.write(&picture)?;
        if !request.options.probe.is_empty() {
            answer = lines(request.options.probe.iter().map(move |pixel| pixel.probe(&picture)));
        }
    }
    if outputs.take_standard_output { Ok(()) } else { print(answer) }
}
