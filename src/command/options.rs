//! The options of every figure.

use super::declare::groups;
use super::host::{Host, Input};
use super::probe::Pixel;
use crate::options::parsers::{TRIMMINGS, one_of, positive};
use crate::style::Mark;
use crate::{Font, Format, Lang, Result, Source, Style};
use clap::Args;
use std::{io::Read, num::NonZeroUsize, path::PathBuf};

#[derive(Args)]
#[command(groups = groups())]
pub struct FigureOptions {
    /// Write the figure here: .png, .svg, .gif or .apng
    ///
    /// Repeatable. `-` is standard output, in place of the answer. {theme} in the name writes a light and a dark file,
    /// {panel} a file for each panel, and {frame} a file for each frame of an animation.
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Vec<PathBuf>,
    /// The format of outputs whose name does not end in .png, .svg, .gif or .apng
    #[arg(long, value_parser = one_of(Format::ALL), ignore_case = true, help_heading = "Output", hide_short_help = true)]
    pub format: Option<Format>,
    /// Print one JSON object instead of the answer
    #[arg(long, help_heading = "Output", hide_short_help = true)]
    pub json: bool,
    /// Print what lies at this pixel of the PNG as JSON, instead of the answer; repeatable
    #[arg(
        long,
        value_name = "X,Y",
        allow_hyphen_values = true,
        help_heading = "Output",
        hide_short_help = true
    )]
    pub probe: Vec<Pixel>,
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>, help_heading = "Output", hide_short_help = true)]
    threads: Option<NonZeroUsize>,
    /// Hide notes and progress
    #[arg(short, long, help_heading = "Output", hide_short_help = true)]
    pub quiet: bool,
    #[command(flatten)]
    pub look: Style,
    /// An arrow between two places; repeatable
    #[arg(long, group = TRIMMINGS, num_args = 2, value_names = ["FROM", "TO[=TEXT]"], allow_hyphen_values = true, hide_short_help = true, help_heading = "Look")]
    arrow: Vec<String>,
    /// A font to try before the bundled one
    #[arg(
        long,
        value_name = "FILE",
        hide_short_help = true,
        help_heading = "Look"
    )]
    pub font: Option<PathBuf>,
}

impl FigureOptions {
    pub fn threads(&self) -> Option<usize> {
        /// More threads than this only wait for each other.
        const MAX_COUNT: usize = 256;
        self.threads.map(|threads| threads.get().min(MAX_COUNT))
    }

    /// How to read a text that has no options of its own.
    pub fn source(&self) -> Source {
        Source::new().expects_korean(self.look.lang == Some(Lang::Ko))
    }

    /// The language of messages.
    pub fn lang(&self) -> Lang {
        self.look.lang.unwrap_or_default()
    }

    /// Whether any of these options asks for a picture.
    pub fn want_a_picture(&self) -> bool {
        let has_output = !self.output.is_empty() || !self.probe.is_empty() || self.format.is_some();
        has_output || self.look.has_options() || !self.arrow.is_empty() || self.font.is_some()
    }

    /// The style, with its arrows and with its font read.
    pub fn style(&self, host: &dyn Host) -> Result<Style> {
        let mut style = self.look.clone();
        for [from, to] in self.arrow.as_chunks().0 {
            style.marks.push(Mark {
                from: Some(from.clone()),
                ..Mark::from(to.as_str())
            });
        }
        if let Some(path) = &self.font {
            style = style.font(Input(Some(path)).read(host, |file| read_font(file))?);
        }
        Ok(style)
    }
}

fn read_font(file: impl Read) -> Result<Font> {
    const MAX_BYTES: u64 = 256 << 20;
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Font::from_bytes(bytes)
}
