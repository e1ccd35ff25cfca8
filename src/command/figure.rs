//! A call that is evaluated for its picture, with no output.

use super::evaluation::{Answer, Call, Context, Evaluation, LastCount, Scope, lines};
use super::{Host, probe::Pixel};
use crate::{Format, Note, Picture, Result, Theme};
use std::io::{self, Write};

/// What a host keeps of a call.
pub struct Figure {
    /// Its own notes are among the figure's.
    pub picture: Picture,
    /// What it is of.
    pub scope: Scope,
    /// The notes and warnings. Under `--quiet`, only the warnings.
    pub notes: Vec<Note>,
    /// The default name of the figure's file, without an extension.
    pub name: String,
    /// What the command prints, or the start of that.
    pub answer: String,
    /// The names of its inputs. Standard input has none.
    pub inputs: Vec<Option<String>>,
}

impl Figure {
    /// Fails if the picture does not pass the `check`.
    pub fn new(
        call: &dyn Call,
        host: &dyn Host,
        last_count: &LastCount,
        check: &dyn Fn(&Picture) -> Result<()>,
        longest_answer: usize,
    ) -> Result<Self> {
        let request = call.request(host)?;
        let context = Context {
            style: request.style(host)?,
            draws: true,
            host,
            last_count,
            check,
        };
        let Evaluation {
            mut notes,
            picture,
            scope,
            mut answer,
        } = call.evaluate(&context)?;
        let picture = picture.expect("it was told to draw");
        let options = request.options;
        check(&picture)?;
        notes.extend_from_slice(picture.notes());
        notes.retain(|note| note.is_warning() || !options.quiet);
        if !options.probe.is_empty() {
            answer = lines(
                options
                    .probe
                    .iter()
                    .map(|pixel| pixel.probe(&picture))
                    .collect::<Vec<_>>(),
            );
        }
        let inputs = request
            .inputs
            .iter()
            .map(|input| Some(input.0?.to_string_lossy().into()))
            .collect();
        Ok(Self {
            picture,
            scope,
            notes,
            name: request.name,
            answer: start_of(answer, longest_answer)?,
            inputs,
        })
    }

    /// For a screen: an animation is an APNG, and `--theme auto` follows the reader.
    pub fn raster(picture: &Picture, is_dark: bool) -> (Picture, Format) {
        let theme = (picture.theme == Theme::Auto).then_some(if is_dark {
            Theme::Dark
        } else {
            Theme::Light
        });
        let format = if picture.motion.is_some() {
            Format::Apng
        } else {
            Format::Png
        };
        (
            theme.into_iter().fold(picture.clone(), Picture::with_theme),
            format,
        )
    }

    /// With twice the pixels of its canvas, or as many as a screen has use for, and the size to show it at.
    pub fn sharp(&self) -> (Picture, [f64; 2]) {
        const MAX_SHOWN: f64 = 1200.0;
        let size = self.picture.drawing.size;
        let scale = (MAX_SHOWN / size.max_side()).min(1.0);
        (
            Picture {
                pixel_ratio: 2.0 * scale,
                ..self.picture.clone()
            },
            [size.width, size.height].map(|side| side * scale),
        )
    }

    /// What `--probe` prints.
    pub fn probe(&self, x: f64, y: f64) -> String {
        Pixel::at(x, y).probe(&self.picture)
    }
}

/// A list may never end.
fn start_of(answer: Answer, longest: usize) -> Result<String> {
    let mut start = Bounded(Vec::new(), longest);
    let outcome = answer(&mut start);
    let text = String::from_utf8_lossy(&start.0);
    match outcome {
        Err(_) if start.0.len() == longest => Ok(format!(
            "{}\n…",
            text.rsplit_once('\n').map_or(&*text, |(whole, _)| whole)
        )),
        other => other.map(|()| text.trim_end().into()),
    }
}

struct Bounded(Vec<u8>, usize);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = self.1 - self.0.len();
        self.0.write(&bytes[..bytes.len().min(room)])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
