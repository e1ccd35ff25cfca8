//! `curvefig post`: draws the figures that Markdown posts ask for in their comments.

mod markdown;
mod site;

use super::{console, output, signals};
use crate::command::{Figure, Line, each_file, lines};
use crate::{Error, Format, Note, Progress, Result, error::require, spelling::counted};
use clap::Args;
use markdown::Comment;
use rayon::prelude::*;
use site::{Post, Site};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, io::Write};

const MORE: &str = "\
A figure is a comment above an image. The comment's other lines are the input:
  <!-- curvefig dragon 3 --steps -->
  ![The construction](img/steps.png)";

#[derive(Args)]
#[command(after_help = MORE)]
pub struct Options {
    /// The posts, which are never changed
    #[arg(required = true, value_name = "FILE")]
    posts: Vec<PathBuf>,
    /// Write nothing: print the files that are missing or differ, and fail if there are any
    #[arg(long)]
    check: bool,
    /// Nothing outside this folder is read or written
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
    /// Where paths that start with / lead [default: the root]
    #[arg(long = "static", value_name = "DIR")]
    served: Option<PathBuf>,
}

struct Drawn {
    /// Each with its content, unless it holds that already.
    files: Vec<(PathBuf, Option<Vec<u8>>)>,
    inputs: Vec<PathBuf>,
    warnings: Vec<Note>,
}

impl Options {
    pub fn run(self) -> Result<()> {
        let (site, mut faults) = (Site::new(&self.root, self.served.as_deref())?, Vec::new());
        let (mut posts, mut comments) = (BTreeSet::new(), Vec::new());
        for name in &self.posts {
            match site.given(name).and_then(|path| Ok((read(&path)?, path))) {
                Ok((found, path)) if posts.insert(path.clone()) => {
                    let place = |comment: &Comment| format!("{}: line {}", name.display(), comment.line);
                    comments.extend(found.into_iter().map(|comment| (place(&comment), path.clone(), comment)));
                }
                Ok(_) => {}
                Err(error) => faults.push(format!("{}: {error}", name.display())),
            }
        }

        let (bar, done) = (console::Console::default().bar("drawing"), AtomicU64::new(0));
        let draw = |(_, path, comment): &(_, PathBuf, Comment)| {
            let _ = bar.report(done.fetch_add(1, Ordering::Relaxed), comments.len() as u64);
            draw(&Post { site: &site, path, input: &comment.input }, comment)
        };
        let drawn: Vec<Result<Drawn>> = comments.par_iter().map(draw).collect();
        drop(bar);

        let inputs: BTreeSet<&PathBuf> = drawn.iter().flatten().flat_map(|drawn| &drawn.inputs).chain(&posts).collect();
        let (mut owners, mut changed) = (HashMap::new(), Vec::new());
        for ((place, ..), drawn) in comments.iter().zip(&drawn) {
            let Ok(drawn) = drawn.as_ref().inspect_err(|error| faults.push(format!("{place}: {error}"))) else {
                continue;
            };
            drawn.warnings.iter().for_each(|warning| console::say("warning", format!("{place}: {warning}")));
            for (path, content) in &drawn.files {
                let clash = owners.insert(path, place).map(|other| format!("the figure at {other}"));
                let clash = clash.or(inputs.contains(path).then(|| "an input".into()));
                faults.extend(clash.map(|other| format!("{place}: {} is also {other}; rename one", site.shown(path))));
                changed.extend(content.as_ref().map(|content| (place, path, content)));
            }
        }
        if !faults.is_empty() {
            faults.iter().for_each(|fault| console::say("error", fault));
            return Err(Error::input(format!(
                "no file was changed, because of {}",
                counted(faults.len() as u64, "error")
            )));
        }

        if !self.check {
            let mut written = Vec::new();
            for (place, path, content) in &changed {
                let write = || {
                    path.parent().map(fs::create_dir_all).transpose()?;
                    let mut file = signals::create(path)?;
                    file.write_all(content)?;
                    file.close()
                };
                written.push(
                    write()
                        .map_err(|error: Error| error.about(format!("{place}: cannot write {}", site.shown(path))))?,
                );
            }
            let _held = signals::hold();
            written.into_iter().try_for_each(|commit| commit())?;
        }
        output::print(lines(changed.iter().map(|(_, path, _)| console::escaped(&site.shown(path).to_string()))))?;
        let stale = (self.check && !changed.is_empty()).then(|| counted(changed.len() as u64, "file"));
        stale.map_or(Ok(()), |files| Err(Error::input(format!("{files} would change; run it without --check"))))
    }
}

fn read(post: &Path) -> Result<Vec<Comment>> {
    require!(!post.is_dir(), "this is a folder; name the posts in it, as in posts/*.md");
    let bytes = fs::read(post)?;
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    require!(!is_garbled, "this is not UTF-8 text; save it as that");
    Ok(markdown::comments(&text))
}

fn draw(post: &Post, Comment { call, input, is_closed, image, .. }: &Comment) -> Result<Drawn> {
    require!(*is_closed, "the comment is not closed; end it with -->");
    require!(call.split_whitespace().next() == Some("curvefig"), "start the comment with <!-- curvefig and a space");
    let call = Line::parse(call)?.checked(post)?.into_call(post, true)?;
    let request = call.request(post)?;
    let is_read = input.trim().is_empty() || request.inputs.iter().any(|input| input.0.is_none());
    require!(is_read, "the call does not read the comment's other lines; to go on with it, end a line with \\");

    // An image's address may end in a query or a fragment, such as Hugo's #center.
    let address = image.as_ref().and_then(|address| address.split(['?', '#']).next());
    let image =
        address.map(|address| PathBuf::from(&*percent_encoding::percent_decode_str(address).decode_utf8_lossy()));
    let names = if request.options.output.is_empty() { image.as_slice() } else { &request.options.output };
    require!(
        !names.is_empty(),
        "no image follows the comment as ![](a.png) or ![](<a b.png>) on the next line; for an <img> or a template, give -o"
    );
    let formats = names.iter().map(|name| Ok(post.picture_file(name)?.1)).collect::<Result<Vec<Format>>>()?;
    request.check_formats(&formats)?;

    let check = |picture: &crate::Picture| formats.iter().try_for_each(|&format| picture.check(format).map(drop));
    let Figure { picture, mut notes, inputs, .. } = Figure::new(&*call, post, &Default::default(), &check, 0)?;
    let mut files = Vec::new();
    for (name, picture) in names.iter().map(|name| each_file(name, &picture)).collect::<Result<Vec<_>>>()?.concat() {
        let ((path, format), mut content) = (post.picture_file(&name)?, Vec::new());
        picture.write(format, &mut content)?;
        let is_current = fs::read(&path).is_ok_and(|old| old == content);
        files.push((path, (!is_current).then_some(content)));
    }
    notes.retain(Note::is_warning);
    let inputs = inputs.iter().flatten().map(|name| post.file(name.as_ref())).collect::<Result<_>>()?;
    Ok(Drawn { files, inputs, warnings: notes })
}
