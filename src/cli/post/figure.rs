//! Draws the figure of one comment, in memory.

use super::defaults::Defaults;
use super::markdown::{Comment, Image};
use super::site::Post;
use crate::command::names::check_file;
use crate::command::{Figure, Line, each_file};
use crate::diagnostic::message;
use crate::error::require;
use crate::{Error, FileName, Format, Note, Picture, Result};
use std::fs;
use std::path::PathBuf;

pub struct Drawn {
    pub files: Vec<PictureFile>,
    pub inputs: Vec<PathBuf>,
    pub warnings: Vec<Note>,
}

pub struct PictureFile {
    pub path: PathBuf,
    /// What to write, or `None` if the file holds that already.
    pub new_content: Option<Vec<u8>>,
    /// Whether a file is in the way that curvefig did not write.
    pub is_foreign: bool,
}

pub fn draw(post: &Post, comment: &Comment, defaults: &Defaults) -> Result<Drawn> {
    let line = defaults.apply(call_of(comment)?)?;
    let call = line.checked(post)?.into_call(post, true)?;
    let request = call.request(post)?;
    require!(
        comment.input.trim().is_empty() || request.inputs.iter().any(|input| input.0.is_none()),
        "the call does not read the comment's other lines; to go on with it, end a line with \\"
    );

    let mut names = request.options.output.clone();
    if names.is_empty() {
        names.push(post.image_path(image_address(&comment.image)?)?);
    }
    let formats = names
        .iter()
        .map(|name| Ok(post.picture_file(name)?.1))
        .collect::<Result<Vec<Format>>>()?;
    request.check_formats(&formats)?;

    let check = |picture: &Picture| {
        let mut outputs = names.iter().zip(&formats);
        outputs.try_for_each(|(name, &format)| check_file(name, picture, format).map(drop))
    };
    let mut figure = Figure::new(&*call, post, &Default::default(), &check, 0)?;
    let mut files = Vec::new();
    for (name, &format) in names.iter().zip(&formats) {
        figure
            .notes
            .extend(check_file(name, &figure.picture, format)?);
        for (name, picture) in each_file(name, &figure.picture)? {
            let (path, format) = post.picture_file(&name)?;
            files.push(PictureFile::new(path, &picture, format)?);
        }
    }
    Ok(Drawn {
        files,
        inputs: figure
            .inputs
            .iter()
            .flatten()
            .map(|name| post.file(name.as_ref()))
            .collect::<Result<_>>()?,
        warnings: line
            .overridden()
            .into_iter()
            .chain(figure.notes)
            .filter(Note::is_warning)
            .collect(),
    })
}

impl PictureFile {
    fn new(path: PathBuf, picture: &Picture, format: Format) -> Result<Self> {
        let mut content = Vec::new();
        picture.write(format, &mut content)?;
        if !path.exists() {
            return Ok(Self {
                path,
                new_content: Some(content),
                is_foreign: false,
            });
        }
        let old = fs::read(&path)
            .map_err(|error| Error::from(error).about(FileName::of(path.display())))?;
        Ok(Self {
            path,
            is_foreign: !format.is_signed(&old),
            new_content: (old != content).then_some(content),
        })
    }
}

fn call_of(comment: &Comment) -> Result<Line> {
    require!(
        comment.is_closed,
        "the comment is not closed; end it with -->"
    );
    let name = comment.call.split_whitespace().find(|&word| word != "$");
    require!(
        name == Some("curvefig"),
        "start the comment with <!-- curvefig and a space"
    );
    // As in a shell, `img\a.png` is `imga.png`, which nobody means.
    if let Ok(literal) = Line::parse(&with_literal_backslashes(&comment.call)) {
        require!(
            !literal.values_of("output").any(|name| name.contains('\\')),
            "a backslash does not separate folders here; write -o with /, as in -o img/a.png"
        );
    }
    Line::parse(&comment.call)
}

/// Escapes each backslash that stands before the start of a name, so that splitting the call keeps it.
fn with_literal_backslashes(call: &str) -> String {
    let mut pieces = call.split('\\');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let starts_a_name =
            piece.starts_with(|first: char| first.is_alphanumeric() || "._".contains(first));
        text += if starts_a_name { "\\\\" } else { "\\" };
        text += piece;
    }
    text
}

fn image_address(image: &Image) -> Result<&str> {
    let message = match image {
        Image::Below(address) => return Ok(address),
        Image::Missing => {
            message!(
                "no image follows the comment as ![](a.png) or ![](<a b.png>) on the next line; inside a tag, put blank lines around the two; for an <img> or a template, give -o"
            )
        }
        Image::CommentedOut => {
            message!(
                "the image below the comment is commented out; restore it, remove this comment, or give -o"
            )
        }
        Image::Above => {
            message!(
                "the comment stands below an image; put it on the line above its own image, or give -o"
            )
        }
    };
    Err(Error::argument(message))
}
