//! A command, evaluated as in a shell but with no output.

use crate::command::evaluation::{Context, Evaluation, LastCount, Scope};
use crate::command::{Host, Line};
use crate::{Format, Note, Picture, Result, Theme, error::require};

const MOST_PIXELS: u64 = 1 << 27;

pub struct Figure {
    pub picture: Picture,
    pub scope: Scope,
    pub notes: Vec<Note>,
    /// Of its file, less the extension.
    pub name: String,
    /// Whether it is meant for SVG alone, by `--exact`.
    pub needs_svg: bool,
    pub follows_reader: bool,
}

impl Figure {
    pub fn evaluate(line: &Line, host: &dyn Host, last_count: &LastCount) -> Result<Self> {
        let call = line.parsed()?.into_call(host, true)?;
        let request = call.request(host)?;
        let options = request.options;
        require!(
            options.output.is_empty() && options.format.is_none(),
            "the viewer writes no file, so leave out -o and --format; the PNG and SVG buttons download the picture"
        );
        require!(
            !options.json && options.probe.is_empty() && !request.lists,
            "the viewer shows a picture; use --json, --probe and --list in a shell"
        );
        require!(request.motion.animate.is_none(), "the viewer shows still figures; use --animate in a shell");

        let context = Context { style: request.style(host)?, draws: true, host, last_count, check: &check };
        let Evaluation { mut notes, picture, scope, .. } = call.evaluate(&context)?;
        let picture = picture.expect("it was told to draw");
        check(&picture)?;
        notes.extend_from_slice(picture.notes());
        notes.extend(picture.clone().with_theme(Theme::Light).check(Format::Png)?);
        notes.retain(|note| note.is_warning() || !options.quiet);
        let follows_reader = options.look.theme == Some(Theme::Auto);
        Ok(Self { picture, scope, notes, name: request.name, needs_svg: request.needs_svg, follows_reader })
    }

    pub fn canvas(&self) -> kurbo::Rect {
        kurbo::Rect::new(0.0, 0.0, self.picture.width().into(), self.picture.height().into())
    }
}

fn check(picture: &Picture) -> Result<()> {
    let (width, height) = (picture.width(), picture.height());
    require!(
        u64::from(width) * u64::from(height) <= MOST_PIXELS,
        "{width} × {height} px is past the viewer's limit of 2^27 px; draw it in a shell"
    );
    Ok(())
}
