//! The options of every figure.

use crate::console::Console;
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::probe::Pixel;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args};
use curvefig::{Animation, Color, Colors, Font, Format, Lang, Length, Part, Size, Style, Theme};
use std::{fmt::Display, num::NonZeroUsize, ops::RangeInclusive, path::PathBuf, str::FromStr};

/// A parser that lets help and shell completion list the values.
pub fn one_of<T>(values: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Display + FromStr<Err = curvefig::Error> + Clone + Send + Sync,
{
    PossibleValuesParser::new(values.iter().map(T::to_string)).try_map(|word| word.parse())
}

/// Makes help and completion offer just these values. The others still parse, so that the figure can say why not.
pub fn offering<T>(offered: &'static [T], all: &'static [T]) -> impl Fn(Arg) -> Arg
where
    T: Display + FromStr<Err = curvefig::Error> + PartialEq + Clone + Send + Sync,
{
    move |option| {
        let values = all.iter().map(|value| PossibleValue::new(value.to_string()).hide(!offered.contains(value)));
        option.value_parser(PossibleValuesParser::new(values).try_map(|word| word.parse::<T>()))
    }
}

/// Makes `--show` and `--hide` offer a command's own parts.
pub fn parts(offered: &'static [Part]) -> impl Fn(Arg) -> Arg {
    move |option| match option.get_id().as_str() {
        "show" | "hide" => offering(offered, Part::ALL)(option),
        _ => option,
    }
}

/// `A-B`, or one number for both.
pub fn span(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let whole = |number: &str| number.trim().parse().map_err(|_| "use A-B, with whole numbers from 0 to 4294967295");
    Ok(whole(first)?..=whole(last)?)
}

pub fn positive<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|_| "use a whole number from 1")
}

#[derive(Args)]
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

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Look")]
pub struct Look {
    /// The canvas: 800, 1920x1080, 420x297mm, 8x6in, A0 to A5, or letter
    #[arg(long)]
    size: Option<Size>,
    /// Instead of --size: 360 or 85mm, with the height chosen to fit
    #[arg(long, value_name = "LENGTH", conflicts_with = "size")]
    width: Option<Length>,
    /// Panels to a row [default: what fills the canvas best]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>, hide_short_help = true)]
    columns: Option<NonZeroUsize>,
    /// Raster pixels to a canvas pixel, with the same layout
    #[arg(long, value_name = "F", hide_short_help = true)]
    pixel_ratio: Option<f64>,
    /// The density that the file records [default for paper: 300]
    #[arg(long, value_name = "N", hide_short_help = true)]
    dpi: Option<f64>,
    /// The picture alone: no margin and no optional part
    #[arg(long, hide_short_help = true)]
    plain: bool,
    /// Parts to draw even where they would be left out, as a comma list
    #[arg(long, value_name = "PARTS", value_delimiter = ',', ignore_case = true, hide_short_help = true)]
    pub show: Vec<Part>,
    /// Parts to leave out, as a comma list
    #[arg(long, value_name = "PARTS", value_delimiter = ',', ignore_case = true, hide_short_help = true)]
    hide: Vec<Part>,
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
    #[arg(long, value_name = "LENGTH", hide_short_help = true)]
    line_width: Option<Length>,
    /// In pixels, or with mm or in
    #[arg(long, value_name = "LENGTH", hide_short_help = true)]
    margin: Option<Length>,
    /// A heading
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The text under the picture [default: generated]
    #[arg(long, value_name = "TEXT", hide_short_help = true)]
    caption: Option<String>,
    /// The name of the horizontal axis
    #[arg(long, value_name = "TEXT", hide_short_help = true)]
    x_label: Option<String>,
    /// The name of the vertical axis
    #[arg(long, value_name = "TEXT", hide_short_help = true)]
    y_label: Option<String>,
    /// A panel's heading; repeat it for each panel, in order
    #[arg(long, value_name = "TEXT", hide_short_help = true)]
    panel_title: Vec<String>,
    /// A legend label; repeat it for each label, in order
    #[arg(long, value_name = "TEXT", hide_short_help = true)]
    legend_label: Vec<String>,
    /// Ring a place or outline a range; repeatable
    #[arg(long, value_name = "WHERE[=TEXT]", allow_hyphen_values = true)]
    mark: Vec<String>,
    /// An arrow between two places; repeatable
    #[arg(long, num_args = 2, value_names = ["FROM", "TO[=TEXT]"], allow_hyphen_values = true, hide_short_help = true)]
    arrow: Vec<String>,
    /// The description stored in the file [default: generated]
    #[arg(long, value_name = "TEXT", hide_short_help = true)]
    alt: Option<String>,
    /// The language of built-in words
    #[arg(long, value_parser = one_of(Lang::ALL), ignore_case = true, hide_short_help = true)]
    lang: Option<Lang>,
    /// A font to try before the bundled one
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub font: Option<PathBuf>,
}

#[derive(Args, Clone, Copy, Default, PartialEq)]
#[command(next_help_heading = "Animation")]
pub struct Motion {
    /// Animate, as GIF or APNG
    #[arg(long, value_name = "HOW", value_parser = one_of(Animation::ALL), ignore_case = true, hide_short_help = true)]
    pub animate: Option<Animation>,
    /// How many frames, up to 100,000 [default: 100]
    #[arg(long, value_name = "N", hide_short_help = true)]
    frames: Option<u32>,
    /// Frames a second, 1..=50 [default: 25]
    #[arg(long, value_name = "N", hide_short_help = true)]
    fps: Option<u32>,
}

impl FigureOptions {
    /// Starts the threads, and gives the console.
    pub fn start(&self) -> Outcome<Console> {
        if let Some(threads) = self.threads {
            // More threads than this only wait for each other.
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.get().min(256));
            pool.build_global().map_err(|error| Failure::Other(format!("cannot start {threads} threads: {error}")))?;
        }
        Ok(Console { quiet: self.quiet, job: None })
    }

    /// Whether any of these options asks for a picture.
    pub fn want_a_picture(&self, motion: Motion) -> bool {
        !self.output.is_empty()
            || !self.probe.is_empty()
            || self.format.is_some()
            || self.look != Look::default()
            || motion != Motion::default()
    }

    pub fn style(&self, motion: Motion) -> Outcome<Style> {
        let look = &self.look;
        let read_font = |path: &PathBuf| {
            Input::file(path).read(&Console::QUIET, |file| {
                const LARGEST: u64 = 256 << 20;
                let mut bytes = Vec::new();
                std::io::copy(&mut std::io::Read::take(file, LARGEST), &mut bytes)?;
                Font::from_bytes(bytes)
            })
        };
        let style = Style::new()
            .size(look.size)
            .width(look.width)
            .columns(look.columns.map(NonZeroUsize::get))
            .accent(look.accent)
            .pixel_ratio(look.pixel_ratio)
            .dpi(look.dpi)
            .theme(look.theme)
            .plain(look.plain)
            .show(look.show.iter().copied())
            .hide(look.hide.iter().copied())
            .background(look.background)
            .color(look.color.clone())
            .highlight(look.highlight)
            .line_width(look.line_width)
            .margin(look.margin)
            .title(look.title.clone().unwrap_or_default())
            .lang(look.lang.unwrap_or_default())
            .font(look.font.as_ref().map(read_font).transpose()?)
            .animate(motion.animate)
            .frames(motion.frames)
            .fps(motion.fps);
        let style = look.alt.iter().fold(style, Style::alt);
        let style = look.caption.iter().fold(style, Style::caption);
        let style = look.x_label.iter().fold(style, Style::x_label);
        let style = look.y_label.iter().fold(style, Style::y_label);
        let style = look.panel_title.iter().fold(style, Style::panel_title);
        let style = look.legend_label.iter().fold(style, Style::legend_label);
        let style =
            look.mark.iter().map(|mark| with_text(mark)).fold(style, |style, (place, text)| style.mark(place, text));
        let arrows = look.arrow.chunks(2).map(|ends| (&ends[0], with_text(&ends[1])));
        Ok(arrows.fold(style, |style, (from, (to, text))| style.arrow(from, to, text)))
    }
}

fn with_text(place: &str) -> (&str, &str) {
    place.split_once('=').unwrap_or((place, ""))
}
