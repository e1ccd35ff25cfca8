//! Runs the program in a folder of its own, and looks at what it wrote.

use image::{RgbaImage, imageops};
use proptest::test_runner::{Config, RngSeed};
use resvg::{tiny_skia, usvg};
use std::path::{Path, PathBuf};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Seeded, so that a run can be repeated. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make it a longer search.
pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(15685), failure_persistence: None, ..Config::default() }
}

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
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        let output = command.write_stdin(input.as_ref()).timeout(std::time::Duration::from_secs(120)).output().unwrap();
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
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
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
    let mut reader = png::Decoder::new_with_options(std::io::Cursor::new(bytes), options).read_info().unwrap();
    while reader.next_row().unwrap().is_some() {}
    reader.finish().unwrap();
    image::load_from_memory(bytes).unwrap().into_rgba8()
}

/// By resvg, which knows no fonts here.
pub fn rendered(svg: &str, scale: f32) -> RgbaImage {
    let tree = usvg::Tree::from_str(svg, &Default::default(), &Default::default()).unwrap();
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|side| ((side * scale).round() as u32).max(1));
    let mut pixmap = tiny_skia::Pixmap::new(width, height).unwrap();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).unwrap()
}

/// The mean difference of colour channels, out of 255, between the means of boxes of pixels.
pub fn difference(a: &RgbaImage, b: &RgbaImage, side: u32) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let [a, b] = [a, b].map(|image| imageops::thumbnail(image, image.width() / side, image.height() / side));
    let channels =
        a.pixels().zip(b.pixels()).flat_map(|(a, b)| (0..3).map(|channel| f64::from(a[channel].abs_diff(b[channel]))));
    channels.sum::<f64>() / f64::from(3 * a.width() * a.height())
}

/// The blank columns and rows at the left, top, right and bottom of a picture on white.
pub fn margins(image: &RgbaImage) -> [u32; 4] {
    let inked = image.enumerate_pixels().filter(|(.., pixel)| pixel.0 != [255; 4]);
    let distances = inked.map(|(x, y, _)| [x, y, image.width() - 1 - x, image.height() - 1 - y]);
    distances
        .reduce(|least, next| std::array::from_fn(|side| least[side].min(next[side])))
        .expect("the picture is blank")
}
