//! A command, evaluated as in a shell but with no output.

use crate::command::evaluation::{Answer, Context, Evaluation, LastCount, Scope, lines};
use crate::command::{Host, Line};
use crate::{Format, Note, Picture, Result, Theme, error::require};
use std::io::Cursor;

const MOST_PIXELS: u64 = 1 << 27;
const LONGEST_ANSWER: usize = 1 << 13;

pub struct Figure {
    pub picture: Picture,
    pub scope: Scope,
    pub notes: Vec<Note>,
    /// Of its file, less the extension.
    pub name: String,
    /// The start of what the command prints.
    pub answer: String,
    /// The names of its inputs. Standard input has none.
    pub inputs: Vec<Option<String>>,
}

impl Figure {
    pub fn evaluate(line: &Line, host: &dyn Host, last_count: &LastCount) -> Result<Self> {
        let call = line.checked(host)?.into_call(host, true)?;
        let request = call.request(host)?;
        let options = request.options;
        require!(
            options.output.is_empty() && options.format.is_none(),
            "the page writes no file, so leave out -o and --format; the PNG and SVG buttons download the picture"
        );

        let context = Context { style: request.style(host)?, draws: true, host, last_count, check: &check };
        let Evaluation { mut notes, picture, scope, mut answer } = call.evaluate(&context)?;
        let picture = picture.expect("it was told to draw");
        check(&picture)?;
        notes.extend_from_slice(picture.notes());
        notes.retain(|note| note.is_warning() || !options.quiet);
        if !options.probe.is_empty() {
            answer = lines(options.probe.iter().map(|pixel| pixel.probe(&picture)).collect::<Vec<_>>());
        }
        let inputs = request.inputs.iter().map(|input| Some(input.0?.to_string_lossy().into())).collect();
        Ok(Self { picture, scope, notes, name: request.name, answer: start_of(answer)?, inputs })
    }

    /// As a raster that shows or is downloaded: an animation is an APNG, and `--theme auto` follows the screen.
    pub fn raster(&self, is_dark: bool) -> (Picture, Format) {
        let follows = self.picture.theme == Theme::Auto;
        let theme = follows.then_some(if is_dark { Theme::Dark } else { Theme::Light });
        (theme.into_iter().fold(self.picture.clone(), Picture::with_theme), raster_format(&self.picture))
    }

    pub fn canvas(&self) -> kurbo::Rect {
        kurbo::Rect::new(0.0, 0.0, self.picture.width().into(), self.picture.height().into())
    }
}

fn check(picture: &Picture) -> Result<()> {
    let (width, height) = (picture.width(), picture.height());
    require!(
        u64::from(width) * u64::from(height) <= MOST_PIXELS,
        "{width} × {height} px is past the page's limit of 2^27 px; draw it in a shell"
    );
    picture.clone().with_theme(Theme::Light).check(raster_format(picture)).map(drop)
}

fn raster_format(picture: &Picture) -> Format {
    if picture.motion.is_some() { Format::Apng } else { Format::Png }
}

/// A list may never end.
fn start_of(answer: Answer) -> Result<String> {
    let mut start = Cursor::new([0; LONGEST_ANSWER]);
    let outcome = answer(&mut start);
    let text = String::from_utf8_lossy(&start.get_ref()[..start.position() as usize]);
    match outcome {
        Err(_) if start.position() == LONGEST_ANSWER as u64 => {
            Ok(format!("{}\n…", text.rsplit_once('\n').map_or(&*text, |(whole, _)| whole)))
        }
        other => other.map(|()| text.trim_end().into()),
    }
}
