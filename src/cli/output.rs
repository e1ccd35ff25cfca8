//! Where figures and answers go. Everything is checked before any long work, and before any file is replaced.

use super::console::{Console, Share};
use super::signals;
use crate::command::names::{self, FRAME, PANEL, THEME};
use crate::command::{Request, each_file, unwritten};
use crate::diagnostic::message;
use crate::error::{io_error, require};
use crate::{Error, ErrorKind, Format, Note, PendingFile, Picture, Result, Theme, parallel};
use same_file::Handle;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::{collections::HashMap, sync::Arc};

#[derive(Clone)]
struct Target {
    path: PathBuf,
    format: Format,
}

impl Target {
    fn is_standard_output(&self) -> bool {
        self.path.as_os_str() == "-"
    }

    fn failure(&self, error: impl Into<Error>) -> Error {
        let context = if self.is_standard_output() {
            message!("cannot write standard output")
        } else {
            message!("cannot write {name}", name = self.path.display())
        };
        error.into().within(context)
    }

    fn has(&self, placeholder: &str) -> bool {
        names::has(&self.path, placeholder)
    }

    /// Refuses a file that may not or cannot be replaced.
    fn check_place(&self, inputs: &[Handle]) -> Result<()> {
        let path = &self.path;
        if is_stream(path) {
            return Ok(());
        }
        check_is_not_among(path, inputs)?;
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let fault = if !folder.is_dir() {
            message!(
                "the folder {folder} does not exist; create it first",
                folder = folder.display()
            )
        } else if path.is_dir() || names_a_folder(path) {
            message!("it is a folder; name a file")
        } else {
            // Only trying tells for certain.
            return signals::create(path)
                .map(drop)
                .map_err(|error| self.failure(error));
        };
        Err(self.failure(io_error(io::ErrorKind::Other, fault)))
    }
}

/// The first of the files that a name stands for, in an animation of so many frames.
fn first_name(name: &Path, frames: u32) -> PathBuf {
    let name = names::filled(name, THEME, Theme::Light);
    let name = names::filled(&name, PANEL, 1);
    names::filled(&name, FRAME, names::frame_number(1, frames as usize))
}

/// Refuses an output that is one of these input files, under any name.
pub fn check_is_no_input(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let inputs: Vec<Handle> = inputs
        .iter()
        .filter_map(|input| handle(Some(input)))
        .collect();
    check_is_not_among(output, &inputs)
}

fn check_is_not_among(output: &Path, inputs: &[Handle]) -> Result<()> {
    let is_input = handle(Some(output)).is_some_and(|output| inputs.contains(&output));
    require!(
        !is_input,
        "{output} is the input, and would be lost; choose another output",
        output = output.display()
    );
    Ok(())
}

/// Standard output, a pipe or a device: it may block or close, and what it was given cannot be taken back.
fn is_stream(path: &Path) -> bool {
    path.as_os_str() == "-" || (path.exists() && !path.is_file() && !path.is_dir())
}

/// `Path` sees no difference between `a.png/` and `a.png`, but the system does.
fn names_a_folder(path: &Path) -> bool {
    path.file_name().is_none_or(|name| {
        !path
            .as_os_str()
            .as_encoded_bytes()
            .ends_with(name.as_encoded_bytes())
    })
}

/// The one name of a file that may not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = || {
        Some(
            std::path::absolute(path)
                .ok()?
                .parent()?
                .canonicalize()
                .ok()?
                .join(path.file_name()?),
        )
    };
    path.canonicalize()
        .ok()
        .or_else(in_folder)
        .unwrap_or_else(|| path.into())
}

/// Whether a path is another name of standard output, as `/dev/stdout` is.
fn leads_to_standard_output(path: &Path) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
        identity(path).is_some_and(|own| Some(own) == identity(Path::new("/dev/stdout")))
    }
    #[cfg(not(unix))]
    path.as_os_str().eq_ignore_ascii_case("CON")
}

/// What tells whether an output is the same file as an input, or as standard input.
fn handle(input: Option<&Path>) -> Option<Handle> {
    // Opening a named pipe would wait for its writer, or take its data.
    input.map_or_else(
        || Handle::stdin().ok(),
        |path| path.is_file().then(|| Handle::from_path(path).ok())?,
    )
}

/// Whoever read the output has seen enough.
pub fn is_pipe_closed(error: &Error) -> bool {
    error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe)
}

pub struct Outputs {
    targets: Vec<Target>,
    inputs: Vec<Handle>,
    is_default: bool,
    /// Whether a figure takes the place of the answer.
    pub take_standard_output: bool,
    console: Console,
}

impl Outputs {
    pub fn new(request: &Request, console: Console) -> Result<Self> {
        let options = request.options;
        let usual = request.usual_format();
        let probes = !options.probe.is_empty();
        let is_default = request.draws && options.output.is_empty() && !probes;
        let default = is_default.then(|| {
            PathBuf::from(format!(
                "{}.{}",
                request.name,
                options.format.unwrap_or(usual)
            ))
        });

        let mut targets = Vec::new();
        for path in options.output.iter().chain(&default) {
            let unnamed = options.format.or(is_stream(path).then_some(usual));
            let format = Format::from_path(path).or_else(|error| unnamed.ok_or(error))?;
            require!(
                !names::has(path, THEME) || options.look.theme.is_none(),
                "--theme conflicts with {{theme}} in a name, which writes both"
            );
            targets.push(Target {
                path: path.clone(),
                format,
            });
        }
        let is_apart = targets.iter().any(|target| target.has(PANEL));
        require!(
            !(probes && is_apart),
            "--probe conflicts with {{panel}} in a name; probe the whole figure, or one --panel"
        );
        if !(probes && targets.is_empty()) {
            request.check_formats(
                &targets
                    .iter()
                    .map(|target| target.format)
                    .collect::<Vec<_>>(),
            )?;
        }
        let piped: Vec<_> = targets
            .iter()
            .filter(|target| target.is_standard_output())
            .collect();
        require!(
            piped.len() + usize::from(options.json || probes) + usize::from(request.lists) <= 1,
            "standard output holds one thing: a figure, --json, --probe or --list"
        );
        require!(
            piped.iter().all(|target| target.format == Format::Svg) || !io::stdout().is_terminal(),
            "standard output is a terminal; redirect it, or name a file"
        );

        let font = options.font.as_deref().map(Some);
        let inputs: Vec<Handle> = request
            .inputs
            .iter()
            .map(|input| input.0)
            .chain(font)
            .filter_map(handle)
            .collect();
        require!(
            options.look.animate.is_some() || !targets.iter().any(|target| target.has(FRAME)),
            "{{frame}} in a name needs --animate"
        );
        targets.iter().try_for_each(|target| {
            Target {
                path: first_name(&target.path, options.look.frame_count()),
                ..*target
            }
            .check_place(&inputs)
        })?;
        // What was asked for by name still follows a figure that goes there by another name.
        let is_plain = !(options.json || probes || request.lists);
        let take_standard_output = !piped.is_empty()
            || (is_plain
                && targets
                    .iter()
                    .any(|target| leads_to_standard_output(&target.path)));
        Ok(Self {
            targets,
            inputs,
            is_default,
            take_standard_output,
            console,
        })
    }

    /// Fails unless every output can take the picture.
    pub fn check(&self, picture: &Picture) -> Result<()> {
        self.targets.iter().try_for_each(|target| {
            names::check_file(&target.path, picture, target.format).map(drop)
        })
    }

    /// Replaces all the files or none, and only then turns to the streams.
    pub fn write(&self, picture: &Picture) -> Result<()> {
        let jobs = self.jobs(picture)?;
        let (streams, files): (Vec<_>, Vec<_>) =
            jobs.iter().partition(|(target, _)| is_stream(&target.path));

        let written = self.write_pending(&files)?;
        let held = signals::hold();
        for ((target, _), commit) in files.into_iter().zip(written) {
            commit().map_err(|error| target.failure(error))?;
        }
        drop(held);

        for (target, picture) in streams {
            let streamed = if target.is_standard_output() {
                self.paint(target, picture, io::stdout().lock())
            } else {
                PendingFile::create(&target.path).and_then(|file| self.paint(target, picture, file))
            };
            match streamed.map_err(|error| target.failure(error)) {
                // One reader has seen enough, but the others still wait.
                Err(error) if is_pipe_closed(&error) => {}
                other => other?,
            }
        }
        if let ([Target { path, .. }], true) = (&self.targets[..], self.is_default) {
            self.console.say(&Note::new(message!(
                "wrote {path} ({width} × {height} px)",
                path = path.display(),
                width = picture.width(),
                height = picture.height()
            )));
        }
        Ok(())
    }

    /// Writes the files beside their places, and gives what commits each. Several are written at once, so that no core
    /// waits while a frame is laid out.
    fn write_pending(
        &self,
        files: &[&(Target, Picture)],
    ) -> Result<Vec<impl FnOnce() -> Result<()> + use<>>> {
        let bar = Arc::new(self.console.bar("drawing"));
        let write = |number: usize| {
            let (target, picture) = files[number];
            let share = Arc::new(Share::new(bar.clone(), files.len()));
            let picture = picture.clone().with_progress(share.clone());
            let closed = signals::create(&target.path).and_then(|mut file| {
                picture.write(target.format, &mut file)?;
                // An animation may have more files than can be open at once.
                file.close()
            });
            Ok((closed.map_err(|error| target.failure(error))?, share))
        };
        let mut commits = Vec::new();
        parallel::in_order(files.len(), 2, write, |_, (commit, share)| {
            self.console.notes(&share.notes());
            commits.push(commit);
            Ok(())
        })?;
        Ok(commits)
    }

    /// Each file with its picture, checked and with its notes told.
    fn jobs(&self, whole: &Picture) -> Result<Vec<(Target, Picture)>> {
        let mut jobs = Vec::new();
        let mut taken = HashMap::new();
        for target in &self.targets {
            for (number, (path, picture)) in each_file(&target.path, whole)?.into_iter().enumerate()
            {
                let which = (
                    [THEME, PANEL, FRAME].map(|placeholder| target.has(placeholder)),
                    number,
                );
                let is_alone = is_stream(&path)
                    || taken
                        .insert(resolved(&path), which)
                        .is_none_or(|other| other == which);
                require!(
                    is_alone,
                    "two pictures would be written to {path}; rename one output",
                    path = path.display()
                );
                jobs.push((Target { path, ..*target }, picture));
            }
        }
        let mut notes = if jobs.is_empty() {
            whole.notes().to_vec()
        } else {
            Vec::new()
        };
        for (target, picture) in &jobs {
            for note in [picture.notes(), &picture.check(target.format)?].concat() {
                if !notes.contains(&note) {
                    notes.push(note);
                }
            }
        }
        self.console.notes(&notes);
        jobs.iter()
            .skip(1)
            .try_for_each(|(target, _)| target.check_place(&self.inputs))?;
        Ok(jobs)
    }

    fn paint(&self, target: &Target, picture: &Picture, out: impl Write) -> Result<()> {
        picture
            .clone()
            .with_progress(Arc::new(self.console.bar("drawing")))
            .write(target.format, out)
    }
}

/// Lends out standard output, buffered.
pub fn print(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    out.flush().map_err(unwritten)
}
