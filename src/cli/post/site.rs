//! A post as a host: its paths lead from its own folder, and never out of the root.

use crate::command::names::{FRAME, PANEL, THEME};
use crate::command::{Host, Stream};
use crate::diagnostic::message;
use crate::error::require;
use crate::progress::Unwatched;
use crate::spelling::quoted;
use crate::{Error, FileName, Format, Progress, Result};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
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
        let real = |folder: &Path| {
            folder
                .canonicalize()
                .map_err(|error| Error::from(error).about(FileName::of(folder.display())))
        };
        let site = Self {
            root: real(root)?,
            served: real(root)?,
            current: real(".".as_ref())?,
        };
        Ok(Self {
            served: served.map_or(Ok(site.root.clone()), |served| site.given(served))?,
            ..site
        })
    }

    /// A path from the command line.
    pub fn given(&self, path: &Path) -> Result<PathBuf> {
        self.inside(&self.current, path)
    }

    /// A path as the user would write it: from the current folder, and with `/` on every system, as in a post.
    pub fn shown(&self, path: &Path) -> String {
        let short = dunce::simplified(path.strip_prefix(&self.current).unwrap_or(path));
        short.to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }

    /// The end of the path need not exist yet.
    fn inside(&self, from: &Path, path: &Path) -> Result<PathBuf> {
        let mut real = from.to_owned();
        let name = quoted(&path.to_string_lossy());
        for part in path.components() {
            match part {
                Component::ParentDir => drop(real.pop()),
                Component::CurDir => {}
                _ => real.push(part),
            }
            // The root has other spellings: on Windows `C:\Blog` is `\\?\C:\blog`. A drive alone is not yet a folder.
            let is_above = real.has_root() && !real.starts_with(&self.root) && real.exists();
            if is_above || real.is_symlink() {
                real = real.canonicalize().map_err(|_| {
                    Error::input(message!(
                        "{name} goes through a link that leads nowhere",
                        name
                    ))
                })?;
            }
        }
        require!(
            real.starts_with(&self.root),
            "{name} leads outside the root, {root}; move it, or give another --root",
            name,
            root = dunce::simplified(&self.root).display()
        );
        Ok(real)
    }
}

pub struct Post<'a> {
    pub site: &'a Site,
    pub path: &'a Path,
    /// The folder that the blog puts before the address of every image.
    pub media_subpath: Option<&'a str>,
    /// The lines of the comment, which stand for standard input.
    pub input: &'a str,
}

impl Post<'_> {
    /// The path of the file that the blog will look for at an image's address.
    pub fn image_path(&self, address: &str) -> Result<PathBuf> {
        // An address may end in a query or a fragment, such as Hugo's #center.
        let address = address.split(['?', '#']).next().unwrap_or_default();
        let path = percent_encoding::percent_decode_str(address).decode_utf8_lossy();
        let Some(folder) = self.media_subpath else {
            return Ok(PathBuf::from(&*path));
        };
        check_is_a_path(&path)?;
        check_is_a_path(folder)?;
        require!(
            !self.site.served.ends_with("_posts"),
            "media_subpath starts at the folder of the site; run this there, or give that folder as --root"
        );
        // It is still an address, so it is joined with `/` on every system.
        let names = folder.split('/').chain(path.split('/'));
        let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        Ok(format!("/{}", names.join("/")).into())
    }

    pub fn file(&self, name: &Path) -> Result<PathBuf> {
        let site = self.site;
        let text = name.to_string_lossy();
        let path = match name.strip_prefix("/") {
            Ok(rest) => site.inside(&site.served, rest),
            Err(_) => site.inside(self.path.parent().unwrap_or(&site.root), name),
        }?;
        require!(
            path.is_file() || !path.exists(),
            "{text} is a folder or a device; name a file",
            text = quoted(&text)
        );
        Ok(path)
    }

    /// The real path and the format of a picture to write. It must be a picture file, wherever a link leads.
    pub fn picture_file(&self, name: &Path) -> Result<(PathBuf, Format)> {
        check_is_a_path(&name.to_string_lossy())?;
        let path = self.file(name)?;
        let [format, real] = [name, &path].map(|path| Format::from_path(path).ok());
        let name = quoted(&name.to_string_lossy());
        let folder = path.ancestors().skip(1).find(|folder| folder.exists());
        require!(
            folder.is_some_and(Path::is_dir),
            "{name} has a file in place of one of its folders",
            name
        );
        let format = format.filter(|_| format == real);
        Ok((
            path,
            format.ok_or_else(|| {
                Error::input(message!(
                    "{name} is not a .png, .svg, .gif or .apng file",
                    name
                ))
            })?,
        ))
    }
}

/// Refuses a picture's address that a browser or the blog would resolve to some other file than the one of that path.
fn check_is_a_path(address: &str) -> Result<()> {
    let shown = quoted(address);
    let first_folder = address.split_once('/').map_or("", |(folder, _)| folder);
    let is_remote =
        address.starts_with("//") || address.starts_with("data:") || first_folder.ends_with(':');
    require!(
        !is_remote,
        "{shown} is a web address; give the path of a file, here or with -o",
        shown
    );
    let is_template = address
        .replace(THEME, "")
        .replace(PANEL, "")
        .replace(FRAME, "")
        .contains('{');
    require!(
        !is_template,
        "{shown} is a template; give its path with -o",
        shown
    );
    require!(
        !first_folder.starts_with(['@', '~', '$']) && !first_folder.ends_with('%'),
        "{shown} starts with an alias, which is not expanded here; give the path from the post with -o",
        shown
    );
    require!(
        !address.contains('\\'),
        "{shown} has a backslash; separate folders with /, here or with -o",
        shown
    );
    Ok(())
}

impl Host for Post<'_> {
    fn open(&self, name: Option<&Path>, _: bool) -> Result<Stream<'_>> {
        let Some(name) = name else {
            require!(
                !self.input.trim().is_empty(),
                "there is no input; name a file, or put it on the comment's next lines"
            );
            return Ok(Stream::File(
                Box::new(io::Cursor::new(self.input)),
                self.input.len() as u64,
            ));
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
