//! The answers to the page: the picture after a gesture or an edit, what lies under the pointer, and files.

mod attached;
mod fitting;
mod navigation;
mod readout;

pub use attached::{LONGEST_QUESTION, not_attached};

use super::evaluation::{LastCount, Scope, json};
use super::line::{Argument, Line, Values};
use super::{Body, Figure, Host, definitions, language_of};
use crate::diagnostic::message;
use crate::error::require;
use crate::{Error, Format, Lang, Picture, Result, Syntax};
use attached::Attached;
use fitting::{Fitted, Screen};
use navigation::{Gesture, Overview, Rest};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};

/// Two for each of a few tabs.
const MOST_RECENT: usize = 6;
const MOST_PIXELS: u64 = 1 << 27;
const LONGEST_ANSWER: usize = 1 << 13;

/// What the page's questions share.
pub struct Session {
    launch: Line,
    /// By the names that the page gave them, so that a probe or a gesture is about the very picture that is shown.
    recent: Mutex<VecDeque<(String, Arc<Figure>)>>,
    last_count: LastCount,
}

/// Each kind of question has some of these.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Question {
    /// The one given at launch, if empty.
    command: String,
    /// The options that were added to it for the screen.
    added: Vec<Argument>,
    changes: Values,
    screen: Option<Screen>,
    gesture: Option<Gesture>,
    /// The names of the figure that is shown, and of the one to be drawn: a tab's name, a dot and a number.
    shown: Option<String>,
    id: Option<String>,
    /// A pixel to read, and the language to tell it in.
    x: u32,
    y: u32,
    lang: String,
    format: String,
}

/// A command, for the box and the controls.
#[derive(Serialize)]
struct Form {
    own: String,
    figure: &'static str,
    values: Values,
}

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    form: Form,
    /// What draws this picture in a shell. It is `own` and `added`.
    command: String,
    added: &'a [Argument],
    name: &'a str,
    alt: &'a str,
    answer: &'a str,
    notes: Vec<String>,
    inputs: &'a [Option<String>],
    ratio: f64,
    /// The colour that it is meant to lie on.
    backdrop: [u8; 4],
    is_animated: bool,
    kind: &'static str,
    quadrants: Vec<[f64; 4]>,
    overview: Option<Overview>,
    rest: Option<Rest>,
}

impl Question {
    /// The language of its messages: that of its command, once the changes are made.
    fn language(&self) -> Lang {
        match self.changes.get("lang") {
            Some(values) => values.last().and_then(|value| value.parse().ok()),
            None => language_of(&self.command.split_whitespace().collect::<Vec<_>>()),
        }
        .unwrap_or_default()
    }
}

impl Form {
    fn of(line: &Line) -> Self {
        Self { own: line.to_string(), figure: line.name(), values: line.values() }
    }
}

impl Session {
    /// The command stands for an empty one.
    pub fn new(launch: Line) -> Self {
        Self { launch, recent: Mutex::default(), last_count: Mutex::default() }
    }

    /// Evaluates that command, so that a wrong one fails in the terminal.
    pub fn check(&self, host: &dyn Host) -> Result<()> {
        self.evaluate(&self.launch, host).map(drop)
    }

    /// Answers a question of some kind, or gives the text of its error. Attached inputs come before the host's own.
    pub fn answer(&self, kind: &str, body: &dyn Body, host: &dyn Host) -> std::result::Result<Vec<u8>, String> {
        let (question, host): (Question, _) = Attached::read(body, host).map_err(|error| error.to_string())?;
        let lang = question.language();
        let answer = match kind {
            "picture" if let Some(help) = Line::help(&question.command) => {
                Ok(format!("{}\n", json(&Values::from([("help".into(), vec![help])]))).into())
            }
            "picture" => self.picture(question, &host),
            "form" => self.line(&question).map(|line| json(&Form::of(&line)).into()),
            "definitions" => Ok(json(&definitions(&question.command, Syntax::Flags)).into()),
            "probe" => self.probe(&question),
            "download" => self.download(&question, &host),
            _ => Err(Error::argument(message!("there is no such question"))),
        };
        answer.map_err(|error| error.diagnostic().text(lang))
    }

    fn line(&self, Question { command, added, changes, .. }: &Question) -> Result<Line> {
        let line = if command.trim().is_empty() { self.launch.clone() } else { Line::parse(command)?.less(added) };
        Ok(changes.iter().fold(line, Line::set))
    }

    fn evaluate(&self, line: &Line, host: &dyn Host) -> Result<Figure> {
        require!(
            !line.has(&["output", "format"]),
            "the page writes no file, so leave out -o and --format; the PNG and SVG buttons download the picture"
        );
        let check = |picture: &Picture| {
            let ((picture, format), width, height) =
                (Figure::raster(picture, false), picture.width(), picture.height());
            require!(
                u64::from(width) * u64::from(height) <= MOST_PIXELS,
                "{width} × {height} px is past the page's limit of 2^27 px; draw it in a shell",
                width,
                height
            );
            picture.check(format).map(drop)
        };
        Figure::new(&*line.checked(host)?.into_call(host, true)?, host, &self.last_count, &check, LONGEST_ANSWER)
    }

    /// A line of JSON, and then the PNG.
    fn picture(&self, mut question: Question, host: &dyn Host) -> Result<Vec<u8>> {
        let own = self.line(&question)?;
        let fit = |own| Fitted::new(own, question.screen, |line| self.evaluate(line, host));
        let (Fitted { own, added, figure }, rest) = match question.gesture.take() {
            Some(gesture) => gesture.follow(&own, || self.figure(&question, host), fit)?,
            None => (fit(own)?, None),
        };

        let (picture, format) = Figure::raster(&figure.picture, question.screen.is_some_and(|screen| screen.dark));
        let background = picture.drawing.inks.shades()[usize::from(picture.drawing.background)].on(picture.theme);
        let lang: Lang = own.value("lang").and_then(|lang| lang.parse().ok()).unwrap_or_default();
        let quadrants = picture.plots().into_iter().flat_map(|plot| plot.quadrants);
        let shown = Shown {
            form: Form::of(&own),
            command: own.clone().with(added.clone()).to_string(),
            added: &added,
            name: &figure.name,
            alt: figure.picture.alt(),
            answer: &figure.answer,
            notes: own
                .overridden()
                .iter()
                .chain(&figure.notes)
                .map(|note| format!("{}: {}", note.severity(), note.text(lang)))
                .collect(),
            inputs: &figure.inputs,
            ratio: picture.pixel_ratio,
            backdrop: if background.alpha() == u8::MAX { background } else { picture.drawing.matte.on(picture.theme) }
                .0,
            is_animated: format == Format::Apng,
            kind: match figure.scope {
                Scope::Data { .. } => "data",
                Scope::Curves(_) | Scope::Grid(_) if format == Format::Png => "plane",
                _ => "fixed",
            },
            quadrants: quadrants.map(|(pixels, _)| pixels).collect(),
            overview: navigation::overview(&own, &added, &figure).filter(|_| format == Format::Png),
            rest,
        };
        let answer = written(picture.with_fast_compression(), format, (json(&shown) + "\n").into(), host)?;
        if let Some(id) = question.id {
            // A tab needs its new figure and, until that arrives, the one that it shows.
            let tab = |id: &str| id.split('.').next().map(String::from);
            self.recent().retain(|(known, _)| tab(known) != tab(&id) || Some(known) == question.shown.as_ref());
            self.recent().push_front((id, figure.into()));
            self.recent().truncate(MOST_RECENT);
        }
        Ok(answer)
    }

    /// Lines of text, or `null` if the figure is forgotten.
    fn probe(&self, question: &Question) -> Result<Vec<u8>> {
        let lang = question.lang.parse().unwrap_or_default();
        let read = |figure: Arc<Figure>| {
            let [x, y] = [question.x, question.y].map(|pixel| (f64::from(pixel) + 0.5) / figure.picture.pixel_ratio);
            let found = (figure.picture.probe)((x, y).into(), true);
            found.map(|probe| readout::lines(probe, &figure.scope, lang)).unwrap_or_default()
        };
        Ok(json(&self.known(question).map(read)).into())
    }

    fn download(&self, question: &Question, host: &dyn Host) -> Result<Vec<u8>> {
        let (figure, format) = (self.figure(question, host)?, question.format.parse()?);
        let (raster, _) = Figure::raster(&figure.picture, question.screen.is_some_and(|screen| screen.dark));
        written(if format == Format::Svg { figure.picture.clone() } else { raster }, format, Vec::new(), host)
    }

    fn recent(&self) -> MutexGuard<'_, VecDeque<(String, Arc<Figure>)>> {
        self.recent.lock().expect("never held during work")
    }

    fn known(&self, question: &Question) -> Option<Arc<Figure>> {
        self.recent().iter().find(|(id, _)| Some(id) == question.shown.as_ref()).map(|(_, figure)| figure.clone())
    }

    /// The one that is shown.
    fn figure(&self, question: &Question, host: &dyn Host) -> Result<Arc<Figure>> {
        let anew = || Ok(self.evaluate(&Line::parse(&question.command)?, host)?.into());
        self.known(question).map_or_else(anew, Ok)
    }
}

fn written(picture: Picture, format: Format, mut out: Vec<u8>, host: &dyn Host) -> Result<Vec<u8>> {
    picture.with_progress(host.watcher("drawing")).write(format, &mut out)?;
    Ok(out)
}
