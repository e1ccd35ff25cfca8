//! A post as a host: its paths lead from its own folder, and never out of the root.

use crate::command::{Host, Stream};
use crate::{Error, Format, Progress, Result, error::Unwatched, error::require, spelling::quoted};
use std::path::{Component, Path, PathBuf};
use std::{fs::File, io, sync::Arc};

/// Each of its paths is absolute, and has no link in it.
pub struct Site {
    root: PathBuf,
    /// Where paths that start with `/` lead.
    served: PathBuf,
    current: PathBuf,
}

impl Site {
    pub fn new(root: &Path, served: Option<&Path>) -> Result<Self> {
        let real = |folder: &Path| folder.canonicalize().map_err(|error| Error::from(error).about(folder.display()));
        let site = Self { root: real(root)?, served: real(root)?, current: real(".".as_ref())? };
        Ok(Self { served: served.map_or(Ok(site.root.clone()), |served| site.given(served))?, ..site })
    }

    /// A path from the command line.
    pub fn given(&self, path: &Path) -> Result<PathBuf> {
        self.inside(&self.current, path)
    }

    /// As the user would write it.
    pub fn shown<'a>(&self, path: &'a Path) -> std::path::Display<'a> {
        path.strip_prefix(&self.current).unwrap_or(path).display()
    }

    /// The end of the path need not exist yet.
    fn inside(&self, from: &Path, path: &Path) -> Result<PathBuf> {
        let (mut real, name) = (from.to_owned(), quoted(&path.to_string_lossy()));
        for part in path.components() {
            match part {
                Component::ParentDir => drop(real.pop()),
                Component::CurDir => {}
                _ => real.push(part),
            }
            if real.is_symlink() {
                real = real
                    .canonicalize()
                    .map_err(|_| Error::input(format!("{name} goes through a link that leads nowhere")))?;
            }
        }
        require!(
            real.starts_with(&self.root),
            "{name} leads outside the root, {}; move it, or give another --root",
            self.root.display()
        );
        Ok(real)
    }
}

pub struct Post<'a> {
    pub site: &'a Site,
    pub path: &'a Path,
    pub input: &'a str,
}

impl Post<'_> {
    pub fn file(&self, name: &Path) -> Result<PathBuf> {
        let (site, text) = (self.site, name.to_string_lossy());
        let is_remote = text.contains("://") || text.starts_with("//") || text.starts_with("data:");
        require!(!is_remote, "{} is a web address; give the path of a file, here or with -o", quoted(&text));
        require!(
            !text.contains("{{") && !text.contains("{%"),
            "{} is a template; give its path with -o",
            quoted(&text)
        );
        let path = match name.strip_prefix("/") {
            Ok(rest) => site.inside(&site.served, rest),
            Err(_) => site.inside(self.path.parent().unwrap_or(&site.root), name),
        }?;
        require!(path.is_file() || !path.exists(), "{} is a folder or a device; name a file", quoted(&text));
        Ok(path)
    }

    /// Only picture files are written, wherever a link leads.
    pub fn picture_file(&self, name: &Path) -> Result<(PathBuf, Format)> {
        let path = self.file(name)?;
        let [format, real] = [name, &path].map(|path| Format::from_path(path).ok());
        let (name, folder) = (quoted(&name.to_string_lossy()), path.ancestors().skip(1).find(|folder| folder.exists()));
        require!(folder.is_some_and(Path::is_dir), "{name} has a file in place of one of its folders");
        let format = format.filter(|_| format == real);
        Ok((path, format.ok_or_else(|| Error::input(format!("{name} is not a .png, .svg, .gif or .apng file")))?))
    }
}

impl Host for Post<'_> {
    fn open(&self, name: Option<&Path>, _: bool) -> Result<Stream<'_>> {
        let Some(name) = name else {
            require!(
                !self.input.trim().is_empty(),
                "there is no input; name a file, or put it on the comment's next lines"
            );
            return Ok(Stream::File(Box::new(io::Cursor::new(self.input)), self.input.len() as u64));
        };
        Ok(Stream::file(File::open(self.file(name)?)?))
    }

    fn has(&self, name: &Path) -> bool {
        self.file(name).is_ok_and(|path| path.exists())
    }

    fn watcher(&self, _: &'static str) -> Arc<dyn Progress> {
        Arc::new(Unwatched)
    }
}
