//! The answers to the page: the picture after a gesture or an edit, what lies under the pointer, and files.

mod figure;
mod fitting;
mod navigation;
mod readout;

use super::evaluation::{LastCount, Scope, json};
use super::host::Host;
use super::line::{Argument, Line};
use crate::{Format, Note, Picture, Result, Theme, error::require};
use figure::Figure;
use fitting::{Fitted, Screen};
use navigation::{Gesture, Overview, Transform};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

/// Enough for the picture that is shown, the one before it and the overview.
const MOST_RECENT: usize = 4;

pub struct Session {
    launch: Line,
    /// By their commands, so that a probe or a gesture need not read and count again.
    recent: Mutex<VecDeque<(String, Arc<Figure>)>>,
    last_count: LastCount,
}

#[derive(Deserialize)]
pub struct Wish {
    /// The one given at launch, if empty.
    command: String,
    /// The options that were added to it for the screen.
    #[serde(default)]
    added: Vec<Argument>,
    screen: Option<Screen>,
    gesture: Option<Gesture>,
}

#[derive(Serialize)]
struct Shown<'a> {
    /// What draws this picture in a shell. It is `own` and `added`.
    command: &'a str,
    own: String,
    added: &'a [Argument],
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

impl Session {
    /// Evaluates the command once, so that a wrong one fails in the terminal.
    pub fn launch(launch: Line, host: &dyn Host) -> Result<Self> {
        let session = Self { launch, recent: Mutex::default(), last_count: Mutex::default() };
        Figure::evaluate(&session.launch, host, &session.last_count)?;
        Ok(session)
    }

    /// A line of JSON, and then the PNG.
    pub fn picture(&self, Wish { command, added, screen, gesture }: Wish, host: &dyn Host) -> Result<Vec<u8>> {
        let own = if command.trim().is_empty() { self.launch.clone() } else { Line::parse(&command)?.less(&added) };
        let fit = |own| Fitted::new(own, screen, |line| Figure::evaluate(line, host, &self.last_count));
        let (Fitted { own, added, figure }, rest) = match gesture {
            Some(gesture) => gesture.follow(&own, || self.figure(&command, host), fit)?,
            None => (fit(own)?, Transform::NONE),
        };

        let command = own.clone().with(added.clone()).to_string();
        let note = |note: &Note| format!("{}: {note}", if note.is_warning() { "warning" } else { "note" });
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
        let answer = written(picture, Format::Png, (json(&shown) + "\n").into(), host)?;
        self.remember(command, figure);
        Ok(answer)
    }

    pub fn probe(&self, Pointer { command, x, y }: Pointer, host: &dyn Host) -> Result<Vec<u8>> {
        let figure = self.figure(&command, host)?;
        let lines = figure.picture.probe(x, y).map(|probe| readout::lines(probe, &figure.scope));
        Ok(json(&lines.unwrap_or_default()).into())
    }

    pub fn download(&self, Download { command, format }: Download, host: &dyn Host) -> Result<Vec<u8>> {
        let (figure, format) = (self.figure(&command, host)?, format.parse()?);
        require!(!figure.needs_svg || format == Format::Svg, "--exact is for SVG");
        written(figure.picture.clone(), format, Vec::new(), host)
    }

    fn figure(&self, command: &str, host: &dyn Host) -> Result<Arc<Figure>> {
        let recent = || self.recent.lock().expect("never held during work");
        let known = recent().iter().find(|(known, _)| known == command).map(|(_, figure)| figure.clone());
        known.map_or_else(
            || Ok(self.remember(command.into(), Figure::evaluate(&Line::parse(command)?, host, &self.last_count)?)),
            Ok,
        )
    }

    fn remember(&self, command: String, figure: Figure) -> Arc<Figure> {
        let (figure, mut recent) = (Arc::new(figure), self.recent.lock().expect("never held during work"));
        recent.retain(|(known, _)| *known != command);
        recent.push_front((command, figure.clone()));
        recent.truncate(MOST_RECENT);
        figure
    }
}

fn written(picture: Picture, format: Format, mut out: Vec<u8>, host: &dyn Host) -> Result<Vec<u8>> {
    picture.with_progress(host.watcher("drawing")).write(format, &mut out)?;
    Ok(out)
}
