//! The answers to the page: the picture after a gesture or an edit, what lies under the pointer, and files.

mod attached;
mod dragging;
mod fitting;
mod messages;
mod navigation;
mod reader;
mod readout;
mod request;
mod trial;

pub use attached::{MAX_REQUEST_LEN, not_attached};

use super::evaluation::{LastCount, Scope, json};
use super::line::{Argument, Line, Values};
use super::{Body, Figure, Host, definitions};
use crate::error::require;
use crate::{ErrorKind, Format, Lang, Picture, Result};
use attached::Attached;
use fitting::{Fitted, Screen};
use messages::PageMessage;
use navigation::{Gesture, Overview, Rest};
use request::{Edit, PageRequest, PictureRequest};
use serde::Serialize;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use trial::Trial;

/// Two for each of a few tabs.
const MAX_RECENT: usize = 6;
const MAX_PIXELS: u64 = 1 << 27;
const MAX_ANSWER_LEN: usize = 1 << 13;

/// What the page's questions share.
pub struct Session {
    launch: Line,
    /// By the names that the page gave them, so that a probe or a gesture is about the very picture that is shown.
    recent: Mutex<VecDeque<(String, Arc<Figure>)>>,
    last_count: LastCount,
}

/// A command, for the box and the controls.
#[derive(Serialize)]
struct Form {
    own: String,
    figure: &'static str,
    values: Values,
    /// Those of the values that another figure can take over.
    settings: Values,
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
    notes: Vec<PageMessage>,
    inputs: &'a [Option<String>],
    ratio: f64,
    /// The colour that it is meant to lie on.
    backdrop: [u8; 4],
    is_animated: bool,
    kind: &'static str,
    quadrants: Vec<[f64; 4]>,
    /// The pixels of each plot, and the boxes of a query on points.
    plots: Vec<[f64; 4]>,
    boxes: Vec<[f64; 4]>,
    overview: Option<Overview>,
    rest: Option<Rest>,
}

impl Form {
    fn of(line: &Line) -> Self {
        let mut settings = line.values();
        settings.retain(|name, _| reader::SETTINGS.contains(&name.as_str()));
        Self {
            settings,
            own: line.to_string(),
            figure: line.name(),
            values: line.values(),
        }
    }
}

impl Session {
    /// The command stands for an empty one.
    pub fn new(launch: Line) -> Self {
        Self {
            launch,
            recent: Mutex::default(),
            last_count: Mutex::default(),
        }
    }

    /// Evaluates that command, so that a wrong one fails in the terminal.
    pub fn check(&self, host: &dyn Host) -> Result<()> {
        self.evaluate(&self.launch, host).map(drop)
    }

    /// Answers a question of some kind, or gives its error as JSON. Attached inputs come before the host's own.
    pub fn answer(
        &self,
        kind: &str,
        body: &dyn Body,
        host: &dyn Host,
    ) -> std::result::Result<Vec<u8>, String> {
        let (request, mut host): (PageRequest, _) = Attached::read(kind, body, host)
            .map_err(|error| json(&PageMessage::new(error.diagnostic(), None, Lang::default())))?;
        let lang = host.lang;
        let answer = match &request {
            PageRequest::Picture(request) => {
                // A new query needs no new read, and no new sort.
                if let Some(Gesture::Query(_)) = request.gesture {
                    let shown = self.known(request.shown.as_deref());
                    host.saved_data = shown.and_then(|figure| figure.scope.saved_data());
                }
                self.picture(request, lang, &host)
            }
            PageRequest::Form(edit) => self
                .line(edit, &host)
                .map(|line| json(&Form::of(&line)).into()),
            PageRequest::Trials {
                command,
                choices,
                screen,
            } => Line::parse(command).map(|line| {
                let refusals = choices
                    .iter()
                    .map(|choice| self.refusal(line.clone().changed(choice), *screen, lang, &host));
                json(&refusals.collect::<Vec<_>>()).into()
            }),
            PageRequest::Definitions { command } => {
                Ok(json(&definitions(command, lang.into())).into())
            }
            PageRequest::Probe { shown, x, y } => {
                // `null` tells the page that the figure is forgotten.
                let lines = self
                    .known(shown.as_deref())
                    .map(|figure| probe(&figure, [*x, *y], lang));
                Ok(json(&lines).into())
            }
            PageRequest::Download {
                command,
                shown,
                screen,
                format,
            } => self
                .figure(shown.as_deref(), command, &host)
                .and_then(|figure| download(&figure, *screen, format, &host)),
        };
        answer.map_err(|error| {
            let line = match &request {
                PageRequest::Picture(request) => self.line(&request.edit, &host).ok(),
                _ => None,
            };
            json(&PageMessage::new(error.diagnostic(), line.as_ref(), lang))
        })
    }

    fn line(&self, edit: &Edit, host: &dyn Host) -> Result<Line> {
        let line = if edit.command.trim().is_empty() {
            self.launch.clone()
        } else {
            Line::parse(&edit.command)?.less(&edit.added)
        };
        let line = line.changed(&edit.changes);
        match &edit.data {
            Some(data) => data.read_by(line, host),
            None => Ok(line),
        }
    }

    /// Why a command cannot be drawn, if that is quick to find out.
    fn refusal(
        &self,
        line: Line,
        screen: Option<Screen>,
        lang: Lang,
        host: &dyn Host,
    ) -> Option<PageMessage> {
        let error = Fitted::new(line, screen, |line| self.evaluate(line, &Trial(host))).err()?;
        (error.kind() != ErrorKind::Cancelled)
            .then(|| PageMessage::new(error.diagnostic(), None, lang))
    }

    fn evaluate(&self, line: &Line, host: &dyn Host) -> Result<Figure> {
        require!(
            !line.has(&["output", "format"]),
            "the page writes no file, so leave out -o and --format; the PNG and SVG buttons download the picture"
        );
        let check = |picture: &Picture| {
            let ((picture, format), width, height) = (
                Figure::raster(picture, false),
                picture.width(),
                picture.height(),
            );
            require!(
                u64::from(width) * u64::from(height) <= MAX_PIXELS,
                "{width} × {height} px is past the page's limit of 2^27 px; draw it in a shell",
                width,
                height
            );
            picture.check(format).map(drop)
        };
        Figure::new(
            &*line.checked(host)?.into_call(host, true)?,
            host,
            &self.last_count,
            &check,
            MAX_ANSWER_LEN,
        )
    }

    /// A line of JSON, and then the PNG.
    fn picture(&self, request: &PictureRequest, lang: Lang, host: &dyn Host) -> Result<Vec<u8>> {
        if let Some(help) = Line::help(&request.edit.command) {
            return Ok(format!("{}\n", json(&Values::from([("help".into(), vec![help])]))).into());
        }
        let own = self.line(&request.edit, host)?;
        let fit = |own| Fitted::new(own, request.screen, |line| self.evaluate(line, host));
        let (Fitted { own, added, figure }, rest) = match &request.gesture {
            Some(gesture) => gesture.follow(
                &own,
                || self.figure(request.shown.as_deref(), &request.edit.command, host),
                fit,
            )?,
            None => (fit(own)?, None),
        };

        let (picture, format) = Figure::raster(
            &figure.picture,
            request.screen.is_some_and(|screen| screen.dark),
        );
        let background = picture.drawing.inks.shades()[usize::from(picture.drawing.background)]
            .on(picture.theme);
        let plots = picture.plots();
        let quadrants = plots.iter().flat_map(|plot| &plot.quadrants);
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
                .map(|note| PageMessage::new(note, Some(&own), lang))
                .collect(),
            inputs: &figure.inputs,
            ratio: picture.pixel_ratio,
            backdrop: if background.alpha() == u8::MAX {
                background
            } else {
                picture.drawing.matte.on(picture.theme)
            }
            .0,
            is_animated: format == Format::Apng,
            kind: match figure.scope {
                Scope::Data { .. } => "data",
                Scope::Points { .. } => "points",
                Scope::Curves(_) | Scope::Folded(_) | Scope::Grid(_) if format == Format::Png => {
                    "plane"
                }
                _ => "fixed",
            },
            quadrants: quadrants.map(|&(pixels, _)| pixels).collect(),
            plots: plots.iter().map(|plot| plot.pixels).collect(),
            boxes: dragging::boxes(&figure),
            overview: navigation::overview(&own, &added, &figure).filter(|_| format == Format::Png),
            rest,
        };
        let answer = written(
            picture.with_fast_compression(),
            format,
            (json(&shown) + "\n").into(),
            host,
        )?;
        if let Some(id) = request.id.clone() {
            // A tab needs its new figure and, until that arrives, the one that it shows.
            let tab = |id: &str| id.split('.').next().map(String::from);
            self.recent().retain(|(known, _)| {
                tab(known) != tab(&id) || Some(known) == request.shown.as_ref()
            });
            self.recent().push_front((id, figure.into()));
            self.recent().truncate(MAX_RECENT);
        }
        Ok(answer)
    }

    fn recent(&self) -> MutexGuard<'_, VecDeque<(String, Arc<Figure>)>> {
        self.recent.lock().expect("never held during work")
    }

    fn known(&self, shown: Option<&str>) -> Option<Arc<Figure>> {
        self.recent()
            .iter()
            .find(|(id, _)| Some(id.as_str()) == shown)
            .map(|(_, figure)| figure.clone())
    }

    /// The figure that is shown. If it is forgotten, its command is evaluated again.
    fn figure(&self, shown: Option<&str>, command: &str, host: &dyn Host) -> Result<Arc<Figure>> {
        match self.known(shown) {
            Some(figure) => Ok(figure),
            None => Ok(self.evaluate(&Line::parse(command)?, host)?.into()),
        }
    }
}

/// The lines that tell what lies at a pixel.
fn probe(figure: &Figure, pixel: [u32; 2], lang: Lang) -> Vec<String> {
    let [x, y] = pixel.map(|pixel| (f64::from(pixel) + 0.5) / figure.picture.pixel_ratio);
    let found = (figure.picture.probe)((x, y).into(), true);
    found
        .map(|probe| readout::lines(probe, &figure.scope, lang))
        .unwrap_or_default()
}

fn download(
    figure: &Figure,
    screen: Option<Screen>,
    format: &str,
    host: &dyn Host,
) -> Result<Vec<u8>> {
    let format = format.parse()?;
    let (raster, _) = Figure::raster(&figure.picture, screen.is_some_and(|screen| screen.dark));
    written(
        if format == Format::Svg {
            figure.picture.clone()
        } else {
            raster
        },
        format,
        Vec::new(),
        host,
    )
}

fn written(picture: Picture, format: Format, mut out: Vec<u8>, host: &dyn Host) -> Result<Vec<u8>> {
    picture
        .with_progress(host.watcher("drawing"))
        .write(format, &mut out)?;
    Ok(out)
}
