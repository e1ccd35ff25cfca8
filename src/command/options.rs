//! The options of every figure.

use super::declare::{SIZING, TRIMMINGS, groups, later, one_of, options, positive};
use super::host::{Host, Input};
use super::probe::Pixel;
use crate::{Animation, Color, Colors, Font, Format, Lang, Length, Part, Result, Size, Source, Style, Theme};
use clap::Args;
use std::{io::Read, num::NonZeroUsize, path::PathBuf};

#[derive(Args)]
#[command(groups = groups())]
pub struct FigureOptions {
    /// Write the figure here: .png, .svg, .gif or .apng
    ///
    /// Repeatable. `-` is standard output, in place of the answer. {theme} in the name writes a light and a dark file,
    /// and {panel} a file for each panel.
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Vec<PathBuf>,
    /// The format of outputs whose name does not end in .png, .svg, .gif or .apng
    #[arg(long, value_parser = one_of(Format::ALL), ignore_case = true, help_heading = "Output", hide_short_help = true)]
    pub format: Option<Format>,
    /// Print one JSON object instead of the answer
    #[arg(long, help_heading = "Output", hide_short_help = true)]
    pub json: bool,
    /// Print what lies at this pixel of the PNG as JSON, instead of the answer; repeatable
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, help_heading = "Output", hide_short_help = true)]
    pub probe: Vec<Pixel>,
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>, help_heading = "Output", hide_short_help = true)]
    threads: Option<NonZeroUsize>,
    /// Hide notes and progress
    #[arg(short, long, help_heading = "Output", hide_short_help = true)]
    pub quiet: bool,
    #[command(flatten)]
    pub look: Look,
}

options! {
    #[derive(Default, PartialEq)]
    #[command(next_help_heading = "Look")]
    pub struct Look for Style {
        /// The canvas: 800, 800@2x, 1920x1080, 420x297mm, 8x6in, A0 to A5, letter
        #[arg(long, groups = [SIZING, TRIMMINGS], value_parser = dense_size)]
        size: Option<(Size, Option<f64>)> => |style, (size, ratio)| style.size(size).pixel_ratio(ratio),
        /// Instead of --size: 360 or 85mm, with the height chosen to fit
        #[arg(long, groups = [SIZING, TRIMMINGS], value_name = "LENGTH", conflicts_with = "size")]
        width: Option<Length>,
        /// Panels to a row [default: what fills the canvas best]
        #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>, hide_short_help = true)]
        columns: Option<NonZeroUsize> => |style, count| style.columns(count.get()),
        /// Raster pixels to a canvas pixel, with the same layout
        #[arg(long, group = TRIMMINGS, value_name = "F", hide_short_help = true)]
        pixel_ratio: Option<f64>,
        /// The density that the file records [default for paper: 300]
        #[arg(long, value_name = "N", hide_short_help = true)]
        dpi: Option<f64>,
        /// The picture alone: no margin and no optional part
        #[arg(long, hide_short_help = true)]
        plain: bool,
        /// Parts to draw even where they would be left out, as a comma list
        #[arg(long, group = TRIMMINGS, value_name = "PARTS", value_delimiter = ',', ignore_case = true, hide_short_help = true)]
        pub show: Vec<Part> => |style, part| style.show([part]),
        /// Parts to leave out, as a comma list
        #[arg(long, value_name = "PARTS", value_delimiter = ',', ignore_case = true, hide_short_help = true)]
        hide: Vec<Part> => |style, part| style.hide([part]),
        /// light, dark, or auto for an SVG that follows its reader
        #[arg(long, value_parser = one_of(Theme::ALL), ignore_case = true, hide_possible_values = true)]
        pub theme: Option<Theme>,
        /// A CSS name, hex, or transparent
        #[arg(long, value_name = "COLOR", hide_short_help = true)]
        background: Option<Color>,
        /// A colour, a comma list, or a map such as viridis or magma_r
        #[arg(long, value_name = "SPEC")]
        color: Option<Colors>,
        /// The colour of counted squares, marked cells and region borders
        #[arg(long, value_name = "COLOR", hide_short_help = true)]
        highlight: Option<Color>,
        /// The colour of marks, arrows, runs, the turned copy and the boxes of chunks that are read
        #[arg(long, value_name = "COLOR", hide_short_help = true)]
        accent: Option<Color>,
        /// In pixels, or with mm or in
        #[arg(long, group = TRIMMINGS, value_name = "LENGTH", hide_short_help = true)]
        line_width: Option<Length>,
        /// In pixels, or with mm or in
        #[arg(long, group = TRIMMINGS, value_name = "LENGTH", hide_short_help = true)]
        margin: Option<Length>,
        /// A heading
        #[arg(long, group = TRIMMINGS, value_name = "TEXT")]
        title: Option<String>,
        /// The text under the picture [default: generated]
        #[arg(long, group = TRIMMINGS, value_name = "TEXT", hide_short_help = true)]
        caption: Option<String>,
        /// The name of the horizontal axis
        #[arg(long, group = TRIMMINGS, value_name = "TEXT", hide_short_help = true)]
        x_label: Option<String>,
        /// The name of the vertical axis
        #[arg(long, group = TRIMMINGS, value_name = "TEXT", hide_short_help = true)]
        y_label: Option<String>,
        /// A panel's heading; repeat it for each panel, in order
        #[arg(long, group = TRIMMINGS, value_name = "TEXT", hide_short_help = true)]
        panel_title: Vec<String>,
        /// A legend label; repeat it for each label, in order
        #[arg(long, value_name = "TEXT", hide_short_help = true)]
        legend_label: Vec<String>,
        /// Ring a place or outline a range; repeatable
        #[arg(long, group = TRIMMINGS, value_name = "WHERE[=TEXT]", allow_hyphen_values = true)]
        mark: Vec<String> => |style, mark| style.mark(with_text(&mark).0, with_text(&mark).1),
        /// An arrow between two places; repeatable
        #[arg(long, group = TRIMMINGS, num_args = 2, value_names = ["FROM", "TO[=TEXT]"], allow_hyphen_values = true, hide_short_help = true)]
        arrow: Vec<String> => later,
        /// The description stored in the file [default: generated]
        #[arg(long, value_name = "TEXT", hide_short_help = true)]
        alt: Option<String>,
        /// The language of built-in words and of messages
        #[arg(long, value_parser = one_of(Lang::ALL), ignore_case = true, hide_short_help = true)]
        pub lang: Option<Lang>,
        /// A font to try before the bundled one
        #[arg(long, value_name = "FILE", hide_short_help = true)]
        pub font: Option<PathBuf> => later,
    }
}

options! {
    #[derive(Clone, Copy, Default, PartialEq)]
    #[command(next_help_heading = "Animation")]
    pub struct Motion for Style {
        /// Animate, as GIF or APNG
        #[arg(long, value_name = "HOW", value_parser = one_of(Animation::ALL), ignore_case = true, hide_short_help = true)]
        pub animate: Option<Animation>,
        /// How many frames, up to 100,000 [default: 100]
        #[arg(long, value_name = "N", hide_short_help = true)]
        frames: Option<u32>,
        /// Frames a second, 1..=50 [default: 25]
        #[arg(long, value_name = "N", hide_short_help = true)]
        fps: Option<u32>,
        /// How long the last frame stays [default: 1.5; 0 for a loop]
        #[arg(long, value_name = "SECONDS", hide_short_help = true)]
        hold: Option<f64>,
    }
}

impl FigureOptions {
    pub fn threads(&self) -> Option<usize> {
        /// More threads than this only wait for each other.
        const MOST: usize = 256;
        self.threads.map(|threads| threads.get().min(MOST))
    }

    /// How to read a text that has no options of its own.
    pub fn source(&self) -> Source {
        Source::new().expects_korean(self.look.lang == Some(Lang::Ko))
    }

    /// Whether any of these options asks for a picture.
    pub fn want_a_picture(&self, motion: Motion) -> bool {
        !self.output.is_empty()
            || !self.probe.is_empty()
            || self.format.is_some()
            || self.look != Look::default()
            || motion != Motion::default()
    }

    pub fn style(&self, motion: Motion, host: &dyn Host) -> Result<Style> {
        const LARGEST_FONT: u64 = 256 << 20;
        let read_font = |path| {
            Input(Some(path)).read(host, |file| {
                let mut bytes = Vec::new();
                file.take(LARGEST_FONT).read_to_end(&mut bytes)?;
                Font::from_bytes(bytes)
            })
        };
        let style =
            motion.apply(self.look.apply(Style::new())).font(self.look.font.as_deref().map(read_font).transpose()?);
        let arrows = self.look.arrow.chunks(2).map(|ends| (&ends[0], with_text(&ends[1])));
        Ok(arrows.fold(style, |style, (from, (to, text))| style.arrow(from, to, text)))
    }
}

fn with_text(place: &str) -> (&str, &str) {
    place.split_once('=').unwrap_or((place, ""))
}

/// With its own pixel ratio, so that a later size replaces both.
fn dense_size(text: &str) -> Result<(Size, Option<f64>)> {
    let dense = text.split_once('@').and_then(|(size, ratio)| Some((size, ratio.strip_suffix('x')?.parse().ok()?)));
    Ok((dense.map_or(text, |(size, _)| size).parse()?, dense.map(|(_, ratio)| ratio)))
}
