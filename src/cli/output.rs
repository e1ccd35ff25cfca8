//! Where figures and answers go. Everything is checked before any long work, and before any file is touched.

use crate::console::{Bar, Console};
use crate::failure::{Failure, Outcome, require};
use crate::figure_options::{FigureOptions, Motion};
use crate::input::Input;
use curvefig::{Format, Picture, Progress, Theme};
use same_file::Handle;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::{fmt::Display, ops::ControlFlow};

struct Target {
    /// `None` for standard output.
    path: Option<PathBuf>,
    format: Format,
    theme: Option<Theme>,
}

pub struct Outputs {
    targets: Vec<Target>,
    is_default: bool,
    console: Console,
}

/// What a command would draw.
pub struct Request<'a> {
    pub draws: bool,
    /// The file's name, less its extension, where none is given.
    pub name: &'a str,
    pub motion: &'a Motion,
    pub needs_svg: bool,
    /// Whether something other than a plain answer is printed.
    pub lists: bool,
    pub inputs: &'a [&'a Input<'a>],
}

impl Outputs {
    pub fn new(options: &FigureOptions, console: Console, request: &Request) -> Outcome<Self> {
        let usual = match () {
            () if request.motion.animate.is_some() => Format::Gif,
            () if request.needs_svg || options.look.theme == Some(Theme::Auto) => Format::Svg,
            () => Format::Png,
        };
        let is_default = request.draws && options.output.is_empty();
        let default =
            is_default.then(|| PathBuf::from(format!("{}.{}", request.name, options.format.unwrap_or(usual))));
        let font = Input { path: options.look.font.as_deref() };
        let inputs: Vec<Handle> =
            request.inputs.iter().copied().chain(font.path.map(|_| &font)).filter_map(Input::handle).collect();

        let (mut targets, mut format_serves) = (Vec::new(), options.format.is_none());
        for path in options.output.iter().chain(&default) {
            let format = match (Format::from_path(path), options.format) {
                (Ok(format), _) | (Err(_), Some(format)) => format,
                (Err(_), None) if path.as_os_str() == "-" || (path.exists() && !path.is_file() && !path.is_dir()) => {
                    usual
                }
                (Err(error), None) => return Err(error.into()),
            };
            format_serves |= Some(format) == options.format;
            match path.to_str().filter(|name| name.contains("{theme}")) {
                Some(name) => {
                    require(
                        options.look.theme.is_none(),
                        "--theme conflicts with {theme} in a name, which writes both",
                    )?;
                    let themed = |theme: Theme| Target {
                        path: Some(name.replace("{theme}", &theme.to_string()).into()),
                        format,
                        theme: Some(theme),
                    };
                    targets.extend([Theme::Light, Theme::Dark].map(themed));
                }
                None => {
                    targets.push(Target { path: (path.as_os_str() != "-").then(|| path.clone()), format, theme: None })
                }
            }
        }
        require(format_serves, "--format conflicts with the extension of the output; drop one")?;
        require(
            !request.needs_svg || targets.iter().any(|target| target.format == Format::Svg),
            "--exact is for SVG; give an output that ends in .svg",
        )?;
        let piped: Vec<_> = targets.iter().filter(|target| target.path.is_none()).collect();
        require(
            piped.len() + usize::from(options.json || request.lists) <= 1,
            "standard output holds one thing: a figure, --json or --list",
        )?;
        let is_binary = piped.iter().any(|target| target.format != Format::Svg);
        require(
            !is_binary || !io::stdout().is_terminal(),
            "standard output is a terminal; redirect it, or name a file",
        )?;
        targets.iter().filter_map(|target| target.path.as_deref()).try_for_each(|path| check_place(path, &inputs))?;
        Ok(Self { targets, is_default, console })
    }

    /// Draws and writes the figure, if any output wants it.
    pub fn write(&self, draw: impl FnOnce() -> Outcome<Picture>) -> Outcome {
        if self.targets.is_empty() {
            return Ok(());
        }
        let picture = draw()?;
        self.console.notes(picture.notes());
        self.check(&picture)?.iter().for_each(|note| self.console.note(note));
        for Target { path, format, theme } in &self.targets {
            let picture = theme.iter().fold(picture.clone(), |picture, &theme| picture.with_theme(theme));
            let picture = picture.with_progress(Arc::new(Watcher(self.console.bar("drawing"))));
            let Some(path) = path else {
                picture.write(*format, io::stdout().lock())?;
                continue;
            };
            // Only a regular file has a temporary one to clear away; a pipe may block for good.
            SIGNALS.fatal.store(path.exists() && !path.is_file(), Ordering::SeqCst);
            let saved = picture.save_as(*format, path);
            SIGNALS.fatal.store(true, Ordering::SeqCst);
            saved.map_err(|error| Failure::from(error).about(format!("cannot write {}", path.display())))?;
            if self.is_default {
                self.console.note(format!("wrote {} ({} × {} px)", path.display(), picture.width(), picture.height()));
            }
        }
        Ok(())
    }

    /// Fails unless every output can take the picture.
    pub fn check(&self, picture: &Picture) -> Outcome<Vec<curvefig::Note>> {
        let mut notes =
            self.targets.iter().map(|target| picture.check(target.format)).collect::<Result<Vec<_>, _>>()?.concat();
        notes.dedup();
        Ok(notes)
    }

    /// Prints an answer a line at a time, unless the figure took its place.
    pub fn print<T: Display>(&self, lines: impl IntoIterator<Item = T>) -> Outcome {
        if self.targets.iter().any(|target| target.path.is_none()) {
            return Ok(());
        }
        let mut out = BufWriter::new(io::stdout().lock());
        lines.into_iter().try_for_each(|line| writeln!(out, "{line}"))?;
        Ok(out.flush()?)
    }
}

pub fn json(object: &impl serde::Serialize) -> String {
    serde_json::to_string(object).expect("numbers and lists of them always serialise")
}

fn check_place(path: &Path, inputs: &[Handle]) -> Outcome {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let is_input = path.is_file() && Handle::from_path(path).is_ok_and(|output| inputs.contains(&output));
    require(!is_input, format!("{} is the input, and would be lost; choose another output", path.display()))?;
    let fault = match () {
        () if !folder.is_dir() => format!("the folder {} does not exist; create it first", folder.display()),
        () if path.is_dir() => "it is a folder; name a file".into(),
        () => return Ok(()),
    };
    Err(Failure::Other(format!("cannot write {}: {fault}", path.display())))
}

/// While a temporary file exists, a signal cancels the work instead of ending the process, so that the file is removed.
struct Signals {
    fatal: Arc<AtomicBool>,
    received: Arc<AtomicBool>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    use signal_hook::{consts, flag};
    let signals = Signals { fatal: Arc::new(true.into()), received: Arc::default() };
    #[cfg(unix)]
    let others = [consts::SIGHUP, consts::SIGXFSZ];
    #[cfg(not(unix))]
    let others = [];
    for signal in [consts::SIGINT, consts::SIGTERM].into_iter().chain(others) {
        // Without a handler the old file is still safe, so a failure here is no reason to stop.
        let _ = flag::register_conditional_default(signal, signals.fatal.clone())
            .and_then(|_| flag::register(signal, signals.received.clone()));
    }
    signals
});

struct Watcher(Bar);

impl Progress for Watcher {
    fn report(&self, done: u64, total: u64) -> ControlFlow<()> {
        self.0.show(done, Some(total));
        if SIGNALS.received.load(Ordering::SeqCst) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
