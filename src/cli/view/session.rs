//! The answers to the page: the picture after a gesture or an edit, what lies under the pointer, and files.

use super::figure::Figure;
use super::line::{Line, option};
use super::navigation::{self, Gesture, Overview, Transform};
use super::readout;
use crate::console::{Console, Job, Stage};
use crate::evaluation::{Scope, json};
use crate::failure::{Outcome, require};
use crate::figure_options::FigureOptions;
use curvefig::{Format, Picture, Theme};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};

/// Enough for the picture that is shown, the one before it and the overview.
const MOST_RECENT: usize = 4;

pub struct Session {
    launch: Line,
    /// By their commands, so that a probe or a gesture need not read and count again.
    recent: Mutex<VecDeque<(String, Arc<Figure>)>>,
    latest: Mutex<Weak<Job>>,
}

#[derive(Deserialize)]
pub struct Wish {
    /// The one given at launch, if empty.
    command: String,
    /// The options that were added to it for the screen.
    #[serde(default)]
    added: Vec<Vec<String>>,
    screen: Option<Screen>,
    gesture: Option<Gesture>,
}

/// In CSS pixels.
#[derive(Clone, Copy, Deserialize)]
struct Screen {
    width: u32,
    height: u32,
    ratio: f64,
    dark: bool,
}

#[derive(Serialize)]
struct Shown<'a> {
    /// What draws this picture in a shell. It is `own` and `added`.
    command: &'a str,
    own: String,
    added: &'a [Vec<String>],
    name: &'a str,
    alt: &'a str,
    notes: Vec<String>,
    kind: &'static str,
    quadrants: Vec<[f64; 4]>,
    overview: Option<Overview>,
    /// What is left of the gesture, since windows are whole numbers.
    rest: Transform,
}

#[derive(Deserialize)]
pub struct Pointer {
    command: String,
    x: u32,
    y: u32,
}

#[derive(Deserialize)]
pub struct Download {
    command: String,
    format: String,
}

/// A command as it is drawn on a screen.
pub struct Fitted {
    pub own: Line,
    added: Vec<Vec<String>>,
    pub figure: Figure,
}

impl Session {
    /// Evaluates the command once, so that a wrong one fails in the terminal.
    pub fn launch(launch: Line) -> Outcome<Self> {
        Figure::evaluate(&launch, FigureOptions::start)?;
        Ok(Self { launch, recent: Mutex::default(), latest: Mutex::default() })
    }

    pub fn progress(&self) -> Option<Stage> {
        let job = self.latest.lock().ok()?.upgrade()?;
        *job.stage.lock().ok()?
    }

    /// A line of JSON, and then the PNG.
    pub fn picture(&self, Wish { command, added, screen, gesture }: Wish, job: &Arc<Job>) -> Outcome<Vec<u8>> {
        self.watch(job);
        let own = if command.trim().is_empty() { self.launch.clone() } else { Line::parse(&command)?.less(&added) };
        let fit = |own| Fitted::new(own, screen, job);
        let (Fitted { own, added, figure }, rest) = match gesture {
            Some(gesture) => gesture.follow(&own, || self.figure(&command, job), fit)?,
            None => (fit(own)?, Transform::NONE),
        };

        let command = own.clone().with(added.clone()).to_string();
        let note = |note: &curvefig::Note| format!("{}: {note}", if note.is_warning() { "warning" } else { "note" });
        let quadrants = figure.picture.plots().into_iter().flat_map(|plot| plot.quadrants);
        let shown = Shown {
            command: &command,
            own: own.to_string(),
            added: &added,
            name: &figure.name,
            alt: figure.picture.alt(),
            notes: figure.notes.iter().map(note).collect(),
            kind: match figure.scope {
                Scope::Fixed => "fixed",
                Scope::Curves(_) | Scope::Grid(_) => "plane",
                Scope::Data => "data",
            },
            quadrants: quadrants.map(|(pixels, _)| pixels).collect(),
            overview: navigation::overview(&own, &added, &figure),
            rest,
        };
        let mut picture = figure.picture.clone().with_fast_compression();
        if figure.follows_reader {
            picture =
                picture.with_theme(if screen.is_some_and(|screen| screen.dark) { Theme::Dark } else { Theme::Light });
        }
        let answer = written(picture, Format::Png, (json(&shown) + "\n").into(), job)?;
        self.remember(command, figure);
        Ok(answer)
    }

    pub fn probe(&self, Pointer { command, x, y }: Pointer, job: &Arc<Job>) -> Outcome<Vec<u8>> {
        let figure = self.figure(&command, job)?;
        let lines = figure.picture.probe(x, y).map(|probe| readout::lines(probe, &figure.scope));
        Ok(json(&lines.unwrap_or_default()).into())
    }

    pub fn download(&self, Download { command, format }: Download, job: &Arc<Job>) -> Outcome<Vec<u8>> {
        self.watch(job);
        let (figure, format) = (self.figure(&command, job)?, format.parse()?);
        require(!figure.needs_svg || format == Format::Svg, "--exact is for SVG")?;
        written(figure.picture.clone(), format, Vec::new(), job)
    }

    fn watch(&self, job: &Arc<Job>) {
        *self.latest.lock().expect("never held during work") = Arc::downgrade(job);
    }

    fn figure(&self, command: &str, job: &Arc<Job>) -> Outcome<Arc<Figure>> {
        let recent = || self.recent.lock().expect("never held during work");
        let known = recent().iter().find(|(known, _)| known == command).map(|(_, figure)| figure.clone());
        known.map_or_else(|| Ok(self.remember(command.into(), evaluate(&Line::parse(command)?, job)?)), Ok)
    }

    fn remember(&self, command: String, figure: Figure) -> Arc<Figure> {
        let (figure, mut recent) = (Arc::new(figure), self.recent.lock().expect("never held during work"));
        recent.retain(|(known, _)| *known != command);
        recent.push_front((command, figure.clone()));
        recent.truncate(MOST_RECENT);
        figure
    }
}

impl Fitted {
    fn new(own: Line, screen: Option<Screen>, job: &Arc<Job>) -> Outcome<Self> {
        let mut added = Vec::new();
        if let Some(Screen { width, height, ratio, dark }) = screen {
            // An order needs a size that holds it.
            let is_sized = own.has(&["size", "width", "order"]);
            added.extend((!is_sized).then(|| option("size", format!("{width}x{height}"))));
            added.extend(
                (!is_sized && ratio != 1.0 && !own.has(&["pixel-ratio"])).then(|| option("pixel-ratio", ratio)),
            );
            added.extend((dark && !own.has(&["theme", "background"])).then(|| option("theme", Theme::Dark)));
        }
        // A window with nothing around it runs to the edges.
        if screen.is_some() && own.has(&["view"]) && !own.has(&["margin", "plain"]) {
            let added = [vec![option("margin", 0)], added.clone()].concat();
            let figure = evaluate(&own.clone().with(added.clone()), job)?;
            let canvas = figure.canvas();
            if figure.picture.plots().iter().all(|plot| navigation::is_same(navigation::rect(plot.pixels), canvas)) {
                return Ok(Self { own, added, figure });
            }
        }
        Ok(Self { figure: evaluate(&own.clone().with(added.clone()), job)?, own, added })
    }
}

fn console(job: &Arc<Job>) -> Console {
    Console { quiet: true, job: Some(job.clone()) }
}

fn evaluate(line: &Line, job: &Arc<Job>) -> Outcome<Figure> {
    Figure::evaluate(line, |_| Ok(console(job)))
}

fn written(picture: Picture, format: Format, mut out: Vec<u8>, job: &Arc<Job>) -> Outcome<Vec<u8>> {
    picture.with_progress(Arc::new(console(job).bar("drawing"))).write(format, &mut out)?;
    Ok(out)
}
