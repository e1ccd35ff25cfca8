//! `curvefig post`: draws the figures that Markdown posts ask for in their comments.

mod claims;
mod defaults;
mod dialects;
mod figure;
mod markdown;
mod site;

use super::console::{self, Console};
use super::{output, signals};
use crate::Progress;
use crate::command::{language_of, lines};
use crate::diagnostic::Message;
use crate::diagnostic::message;
use crate::error::require;
use crate::options::parsers::one_of;
use crate::{Diagnostic, Error, FileName, Lang, Note, Result};
use claims::Claims;
use clap::Args;
use defaults::Defaults;
use figure::{Drawn, PictureFile};
use markdown::{Cause, Comment, Document, Lookalike};
use rayon::prelude::*;
use site::{Post, Site};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, io::Write};
use walkdir::{DirEntry, WalkDir};

const MORE: &str = "\
A figure is a comment above an image. The comment's other lines are the input:
  <!-- curvefig dragon 3 --steps -->
  ![The construction](img/steps.png)";

#[derive(Args)]
#[command(after_help = MORE)]
pub struct Options {
    /// The posts, or folders of them. A post is never changed
    #[arg(required = true, value_name = "FILE")]
    posts: Vec<PathBuf>,
    /// Write nothing: print the files that are missing or differ, and fail if there are any
    #[arg(long)]
    check: bool,
    /// Also replace files that curvefig did not write
    #[arg(long)]
    force: bool,
    /// Nothing outside this folder is read or written
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
    /// Where paths that start with / lead [default: the root]
    #[arg(long = "static", value_name = "DIR")]
    served: Option<PathBuf>,
    /// The language of messages [default: that of each figure]
    #[arg(long, value_parser = one_of(Lang::ALL), ignore_case = true)]
    lang: Option<Lang>,
    /// Hide notes and progress
    #[arg(short, long)]
    quiet: bool,
}

/// Where a comment stands, and the language of the messages about it.
struct Place {
    post: String,
    line: u64,
    lang: Lang,
}

impl Place {
    fn blame(&self, diagnostic: &Diagnostic) -> Diagnostic {
        diagnostic
            .clone()
            .into_unplaced()
            .at(self.line)
            .about(FileName::of(&self.post))
    }

    fn error(&self, message: Message) -> (Diagnostic, Lang) {
        (self.blame(&Diagnostic::error(message)), self.lang)
    }

    /// Its text alone, as in `a.md: line 3`.
    fn message(&self) -> Message {
        message!("line {line}", line = self.line).within(Message::verbatim(&self.post))
    }
}

/// One figure to draw.
struct Job {
    place: Place,
    post: PathBuf,
    media_subpath: Option<String>,
    comment: Comment,
    defaults: Defaults,
}

/// A picture to write.
struct Change<'a> {
    place: &'a Place,
    path: &'a Path,
    content: &'a [u8],
}

/// One run of the command. It gathers every error before it stops, so that the author can fix them together.
struct Run {
    site: Site,
    console: Console,
    /// The language that was given for all the messages.
    lang: Option<Lang>,
    posts: BTreeSet<PathBuf>,
    jobs: Vec<Job>,
    errors: Vec<(Diagnostic, Lang)>,
}

impl Options {
    pub fn run(self) -> Result<()> {
        let mut run = Run {
            site: Site::new(&self.root, self.served.as_deref())?,
            console: Console {
                quiet: self.quiet,
                lang: self.lang.unwrap_or_default(),
            },
            lang: self.lang,
            posts: BTreeSet::new(),
            jobs: Vec::new(),
            errors: Vec::new(),
        };
        for name in &self.posts {
            if let Err(error) = run.add_file_or_folder(name) {
                run.fail(name, &error);
            }
        }
        let figures = run.draw();
        let (changes, conflicts) = run.changes(&figures, self.force);
        let errors = [&run.errors[..], &conflicts].concat();
        if !errors.is_empty() {
            for (error, lang) in &errors {
                Console {
                    lang: *lang,
                    ..run.console
                }
                .say(error);
            }
            let count = Message::count(errors.len() as u64, "error");
            return Err(Error::input(message!(
                "no file was changed, because of {count}",
                count
            )));
        }

        if !self.check {
            run.write(&changes)
                .inspect_err(|_| signals::remove_temporaries())?;
        }
        output::print(lines(
            changes
                .iter()
                .map(|change| console::escaped(&run.site.shown(change.path))),
        ))?;
        if self.check && !changes.is_empty() {
            let count = Message::count(changes.len() as u64, "file");
            return Err(Error::input(message!(
                "{count} would change; run it without --check",
                count
            )));
        }
        Ok(())
    }
}

impl Run {
    fn fail(&mut self, name: &Path, error: &Error) {
        self.errors.push((
            error
                .diagnostic()
                .clone()
                .about(FileName::of(name.display())),
            self.console.lang,
        ));
    }

    fn add_file_or_folder(&mut self, name: &Path) -> Result<()> {
        if !self.site.given(name)?.is_dir() {
            return self.add_post(name);
        }
        let names = posts_under(name)?;
        require!(
            !names.is_empty(),
            "this folder has no .md, .markdown or .mdx file"
        );
        for name in names {
            if let Err(error) = self.add_post(&name) {
                self.fail(&name, &error);
            }
        }
        Ok(())
    }

    fn add_post(&mut self, name: &Path) -> Result<()> {
        let post = self.site.given(name)?;
        if !self.posts.insert(post.clone()) {
            return Ok(());
        }
        let bytes = fs::read(&post)?;
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        require!(!is_garbled, "this is not UTF-8 text; save it as that");
        let document = Document::parse(&text, has_extension(name, "mdx"));

        for lookalike in &document.lookalikes {
            self.report(name, lookalike);
        }
        let mut defaults = Defaults::default();
        for comment in document.comments {
            let own_lang = language_of(&comment.call.split_whitespace().collect::<Vec<_>>());
            let lang = self
                .lang
                .or(own_lang)
                .or(defaults.language())
                .unwrap_or_default();
            let place = Place {
                post: name.display().to_string(),
                line: comment.line as u64,
                lang,
            };
            if let Some(options) = comment
                .call
                .strip_prefix(defaults::KEYWORD)
                .filter(|_| comment.is_closed)
            {
                let added = defaults.add(&format!("{options}\n{}", comment.input));
                self.errors
                    .extend(added.err().map(|error| place.error(error.message())));
            } else {
                let media_subpath = document.media_subpath.clone();
                self.jobs.push(Job {
                    place,
                    post: post.clone(),
                    media_subpath,
                    comment,
                    defaults: defaults.clone(),
                });
            }
        }
        Ok(())
    }

    fn report(&self, post: &Path, lookalike: &Lookalike) {
        let reason = match lookalike.cause {
            Cause::InCode => message!("it is inside code"),
            Cause::InFrontMatter => message!("it is inside the front matter"),
            Cause::Indented => {
                message!(
                    "its indentation makes it code; remove that, or put an example between ``` lines"
                )
            }
            Cause::Misspelled => {
                message!(
                    "it is not written as <!-- curvefig dragon 3 --> or {{/* curvefig dragon 3 */}}"
                )
            }
        };
        let message = message!("the comment is not drawn, since {reason}", reason);
        let note = if lookalike.cause == Cause::InCode {
            Note::new(message)
        } else {
            Note::warning(message)
        };
        self.console.say(
            &note
                .at(lookalike.line as u64)
                .about(FileName::of(post.display())),
        );
    }

    fn draw(&self) -> Vec<Result<Drawn>> {
        let bar = self.console.bar("drawing");
        let done = AtomicU64::new(0);
        let figures = self.jobs.par_iter().map(|job| {
            let _ = bar.report(done.fetch_add(1, Ordering::Relaxed), self.jobs.len() as u64);
            let media_subpath = job.media_subpath.as_deref();
            let post = Post {
                site: &self.site,
                path: &job.post,
                media_subpath,
                input: &job.comment.input,
            };
            figure::draw(&post, &job.comment, &job.defaults)
        });
        figures.collect()
    }

    /// The pictures to write, and the errors that stand in the way.
    fn changes<'a>(
        &'a self,
        figures: &'a [Result<Drawn>],
        force: bool,
    ) -> (Vec<Change<'a>>, Vec<(Diagnostic, Lang)>) {
        let mut claims = Claims::default();
        for input in figures
            .iter()
            .flatten()
            .flat_map(|figure| &figure.inputs)
            .chain(&self.posts)
        {
            claims.add(input, message!("an input"));
        }
        let mut changes = Vec::new();
        let mut errors = Vec::new();
        for (Job { place, .. }, figure) in self.jobs.iter().zip(figures) {
            let figure = match figure {
                Ok(figure) => figure,
                Err(error) => {
                    errors.push(place.error(error.message()));
                    continue;
                }
            };
            for warning in &figure.warnings {
                Console {
                    lang: place.lang,
                    ..self.console
                }
                .say(&place.blame(warning));
            }
            for file in &figure.files {
                errors.extend(
                    self.conflict(file, &mut claims, force)
                        .map(|conflict| place.error(conflict)),
                );
                claims.add(
                    &file.path,
                    message!("the figure at {place}", place = place.message()),
                );
                if let Some(content) = &file.new_content {
                    changes.push(Change {
                        place,
                        path: &file.path,
                        content,
                    });
                }
            }
        }
        for Change { place, path, .. } in &changes {
            if let Some(owner) = claims.file_above(path) {
                errors.push(place.error(message!(
                    "a folder of {name} is also {owner}; rename one",
                    name = self.site.shown(path),
                    owner
                )));
            }
        }
        (changes, errors)
    }

    /// Why a file may not be written.
    fn conflict(&self, file: &PictureFile, claims: &mut Claims, force: bool) -> Option<Message> {
        let name = self.site.shown(&file.path);
        match claims.collision(&file.path) {
            Some((other, owner)) if other == file.path => {
                Some(message!("{name} is also {owner}; rename one", name, owner))
            }
            Some((other, owner)) => Some(message!(
                "on Windows and macOS, {name} is the same as {other}, which is {owner}; rename one",
                name,
                owner,
                other = self.site.shown(&other)
            )),
            None if file.is_foreign && !force => Some(message!(
                "{name} is not marked as curvefig's own, and would be lost; choose another name, or give --force to replace it",
                name
            )),
            None => None,
        }
    }

    /// Writes all the pictures under temporary names, and only then puts them in place.
    fn write(&self, changes: &[Change]) -> Result<()> {
        let mut commits = Vec::new();
        for change in changes {
            let failure = message!("cannot write {name}", name = self.site.shown(change.path))
                .within(change.place.message());
            commits.push(prepare(change).map_err(|error| error.within(failure))?);
        }
        let _held = signals::hold();
        commits.into_iter().try_for_each(|commit| commit())
    }
}

/// Writes a picture under a temporary name, and returns the function that renames it.
fn prepare(change: &Change) -> Result<impl FnOnce() -> Result<()> + use<>> {
    if let Some(folder) = change.path.parent() {
        signals::create_folder(folder)?;
    }
    let mut file = signals::create(change.path)?;
    file.write_all(change.content)?;
    file.close()
}

/// The posts in a folder and in the folders under it, in the order of their names.
fn posts_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut posts = Vec::new();
    for entry in WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_passed_over(entry))
    {
        let path = entry
            .map_err(|error| Error::input(Message::verbatim(error)))?
            .into_path();
        if path.is_file()
            && ["md", "markdown", "mdx"]
                .iter()
                .any(|extension| has_extension(&path, extension))
        {
            posts.push(path);
        }
    }
    Ok(posts)
}

/// Whether an entry is a hidden folder, `node_modules`, or the `._a.md` that macOS leaves beside `a.md`.
fn is_passed_over(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_foreign_folder =
        entry.file_type().is_dir() && (name.starts_with('.') || name == "node_modules");
    entry.depth() > 0 && (is_foreign_folder || name.starts_with("._"))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
