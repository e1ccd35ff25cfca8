//! Runs the program in a folder of its own, and looks at what it wrote.

use image::{RgbaImage, imageops};
use proptest::test_runner::{Config, RngSeed};
use resvg::{tiny_skia, usvg};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Seeded, so that a run can be repeated. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make it a longer search.
pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(15685),
        failure_persistence: None,
        ..Config::default()
    }
}

#[expect(dead_code, reason = "its `main` is the example's")]
#[path = "../../examples/sample_data.rs"]
pub mod sample_data;

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: Vec<u8>,
    pub errors: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the inputs that the docs use.
    pub fn with_samples() -> Self {
        static FILES: LazyLock<Vec<(&str, Vec<u8>)>> =
            LazyLock::new(|| sample_data::files().into());
        let folder = Self::new();
        FILES
            .iter()
            .for_each(|(name, content)| folder.write(name, content));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        files_in(self.0.path())
    }

    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_curvefig"));
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        let output = command
            .write_stdin(input.as_ref())
            .timeout(std::time::Duration::from_secs(120))
            .output()
            .unwrap();
        Run {
            status: output.status.code().unwrap_or(-1),
            out: output.stdout,
            errors: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    #[track_caller]
    pub fn bytes(self) -> Vec<u8> {
        assert_eq!(self.status, 0, "{}", self.errors);
        self.out
    }

    #[track_caller]
    pub fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap().trim_end().into()
    }

    /// Succeeds with a warning that has all these words.
    #[track_caller]
    pub fn warns(self, mentions: &[&str]) {
        let has_all = |line: &str| {
            line.starts_with("warning: ") && mentions.iter().all(|words| line.contains(words))
        };
        assert!(
            self.status == 0 && self.errors.lines().any(has_all),
            "{mentions:?} in {}",
            self.errors
        );
    }

    #[track_caller]
    pub fn fails(self, status: i32, mentions: &[&str]) {
        assert_eq!(self.status, status, "{}", self.errors);
        assert!(
            self.out.is_empty() && mentions.iter().all(|words| self.errors.contains(words)),
            "{mentions:?} in {}",
            self.errors
        );
    }
}

pub fn files_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    Folder::new().run(arguments, input)
}

/// Input in which ` / ` parts lines.
pub fn lines(text: &str) -> String {
    text.replace(" / ", "\n") + "\n"
}

#[track_caller]
pub fn json(arguments: &str, input: impl AsRef<[u8]>) -> serde_json::Value {
    serde_json::from_str(&run(&format!("{arguments} --json"), input).text()).unwrap()
}

/// Checks a heatmap's count, missing entries and sum, and that standard error has each of `mentions`. There must be no
/// warning unless one of those starts with that word.
#[track_caller]
pub fn assert_reads(
    options: &str,
    input: impl AsRef<[u8]>,
    expected: (u64, u64, f64),
    mentions: &[&str],
) {
    let shown: String = String::from_utf8_lossy(input.as_ref())
        .chars()
        .take(300)
        .collect();
    let run = run(&format!("heatmap --json {options}"), input);
    assert!(
        run.status == 0 && mentions.iter().all(|words| run.errors.contains(words)),
        "{mentions:?} in {}for {shown}",
        run.errors
    );
    assert_eq!(
        run.errors.contains("warning"),
        mentions.iter().any(|words| words.starts_with("warning")),
        "{}for {shown}",
        run.errors
    );
    let summary: serde_json::Value = serde_json::from_slice(&run.out).unwrap();
    let found = (
        summary["count"].as_u64().unwrap(),
        summary["missing"].as_u64().unwrap(),
        summary["sum"].as_f64().unwrap(),
    );
    assert_eq!(found, expected, "{}for {shown}", run.errors);
}

/// The first index and the value of each cell of a heatmap of a few cells, in order.
#[track_caller]
pub fn cells_of(options: &str, input: impl AsRef<[u8]>) -> Vec<(String, Option<f64>)> {
    let order = json(&format!("heatmap {options}"), input.as_ref())["order"]
        .as_u64()
        .unwrap();
    let side = 1 << order;
    let probes: String = (0..side * side)
        .map(|cell| format!(" --probe {},{}", cell % side, cell / side))
        .collect();
    let printed = run(
        &format!("heatmap {options} --layout rows --plain --size {side} {probes}"),
        input,
    )
    .text();
    let cell = |line| {
        serde_json::from_str(line).map(|cell: serde_json::Value| {
            (
                cell["first"].as_str().unwrap().into(),
                cell["value"].as_f64(),
            )
        })
    };
    printed.lines().map(|line| cell(line).unwrap()).collect()
}

#[track_caller]
pub fn png(arguments: &str, input: impl AsRef<[u8]>) -> RgbaImage {
    decoded(&run(&format!("{arguments} -o - --format png"), input).bytes())
}

#[track_caller]
pub fn svg(arguments: &str, input: impl AsRef<[u8]>) -> String {
    run(&format!("{arguments} -o - --format svg"), input).text()
}

/// With every checksum verified.
pub fn decoded(bytes: &[u8]) -> RgbaImage {
    let mut options = png::DecodeOptions::default();
    options.set_ignore_checksums(false);
    let mut reader = png::Decoder::new_with_options(std::io::Cursor::new(bytes), options)
        .read_info()
        .unwrap();
    while reader.next_row().unwrap().is_some() {}
    reader.finish().unwrap();
    image::load_from_memory(bytes).unwrap().into_rgba8()
}

/// By resvg, which knows no fonts here.
pub fn rendered(svg: &str, scale: f32) -> RgbaImage {
    let tree = usvg::Tree::from_str(svg, &Default::default(), &Default::default()).unwrap();
    let [width, height] = [tree.size().width(), tree.size().height()]
        .map(|side| ((side * scale).round() as u32).max(1));
    let mut pixmap = tiny_skia::Pixmap::new(width, height).unwrap();
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(scale, scale),
        &mut pixmap.as_mut(),
    );
    RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).unwrap()
}

/// The mean difference of colour channels, out of 255, between the means of boxes of pixels.
pub fn difference(a: &RgbaImage, b: &RgbaImage, side: u32) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let [a, b] =
        [a, b].map(|image| imageops::thumbnail(image, image.width() / side, image.height() / side));
    let channels = a
        .pixels()
        .zip(b.pixels())
        .flat_map(|(a, b)| (0..3).map(|channel| f64::from(a[channel].abs_diff(b[channel]))));
    channels.sum::<f64>() / f64::from(3 * a.width() * a.height())
}

/// The greatest difference, out of 255, between the mean colours of a tile of this side, wherever the tile lies.
/// Edges that are blended differently cancel out within a tile; anything that is missing does not.
pub fn worst_tile(a: &RgbaImage, b: &RgbaImage, side: usize) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let width = a.width() as usize + 1;
    let on_white = |pixel: &image::Rgba<u8>, channel| {
        255 - (255 - i64::from(pixel[channel])) * i64::from(pixel[3]) / 255
    };
    let of_channel = |channel: usize| {
        // Each entry sums the differences above it and to its left.
        let mut sums = vec![0; width * (a.height() as usize + 1)];
        for ((x, y, ours), theirs) in a.enumerate_pixels().zip(b.pixels()) {
            let at = (y as usize + 1) * width + x as usize + 1;
            let difference = on_white(ours, channel) - on_white(theirs, channel);
            sums[at] = difference + sums[at - 1] + sums[at - width] - sums[at - width - 1];
        }
        let corners = (side * width..sums.len()).filter(|at| at % width >= side);
        let tiles = corners.map(|at| {
            sums[at] - sums[at - side] - sums[at - side * width] + sums[at - side * width - side]
        });
        tiles
            .map(i64::abs)
            .max()
            .expect("the picture is smaller than a tile")
    };
    (0..3).map(of_channel).max().unwrap() as f64 / (side * side) as f64
}

/// Each text that an SVG draws, with the left end of its baseline and its size.
pub fn placed_labels(svg: &str) -> Vec<(String, [f64; 3])> {
    let tree = usvg::roxmltree::Document::parse(svg).unwrap();
    let placed = |node: usvg::roxmltree::Node| {
        let numbers: Vec<f64> = node
            .attribute("transform")?
            .split(['(', ')', ' '])
            .flat_map(str::parse)
            .collect();
        Some((
            node.attribute("aria-label")?.into(),
            [numbers[0], numbers[1], 1000.0 * numbers[2]],
        ))
    };
    tree.descendants().filter_map(placed).collect()
}

/// Where the first label with this text starts.
#[track_caller]
pub fn place_of(svg: &str, text: &str) -> [f64; 3] {
    placed_labels(svg)
        .into_iter()
        .find(|(own, _)| own == text)
        .unwrap_or_else(|| panic!("no label says {text}"))
        .1
}

/// The texts that an SVG draws.
pub fn labels(svg: &str) -> Vec<String> {
    placed_labels(svg)
        .into_iter()
        .map(|(text, _)| text)
        .collect()
}

/// The blank columns and rows at the left, top, right and bottom of a picture on white.
pub fn margins(image: &RgbaImage) -> [u32; 4] {
    let inked = image
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0 != [255; 4]);
    let distances = inked.map(|(x, y, _)| [x, y, image.width() - 1 - x, image.height() - 1 - y]);
    distances
        .reduce(|least, next| std::array::from_fn(|side| least[side].min(next[side])))
        .expect("the picture is blank")
}
