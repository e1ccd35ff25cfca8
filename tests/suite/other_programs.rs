//! SVG files in the programs that people open them with. `.ci/run` installs those, and runs these tests.

use crate::support::{Folder, decoded};
use crate::vectors::{EVERY_KIND, both};
use curvefig::RgbaImage;
use image::imageops::crop_imm;
use std::process::Command;

/// The mean size of the differences, out of 255, in the tile of 16 px where it is greatest.
fn roughest_tile(a: &RgbaImage, b: &RgbaImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let corners =
        (0..a.height() / 16).flat_map(|y| (0..a.width() / 16).map(move |x| (16 * x, 16 * y)));
    let tiles = corners.map(|(x, y)| [a, b].map(|image| crop_imm(image, x, y, 16, 16).to_image()));
    tiles
        .map(|[a, b]| crate::support::difference(&a, &b, 1))
        .fold(0.0, f64::max)
}

fn assert_every_kind_opens_in(program: &str) {
    let folder = Folder::with_samples();
    for (arguments, _) in EVERY_KIND {
        let (ours, _) = both(&folder, &format!("{arguments} --title '드래곤 커브'"));
        let output = Command::new(program)
            .args(["a.svg", "-o", "theirs.png"])
            .current_dir(folder.path(""))
            .output();
        assert!(
            output.as_ref().is_ok_and(|output| output.status.success()),
            "{program}: {output:?}"
        );
        let worst = roughest_tile(&ours, &decoded(&folder.read("theirs.png")));
        println!("{program}: {worst:.1} for {arguments}");
        assert!(worst < 20.0, "{arguments} is {worst:.1} apart in {program}");
    }
}

#[test]
#[ignore = "needs Inkscape"]
fn every_kind_of_figure_opens_in_inkscape() {
    assert_every_kind_opens_in("inkscape");
}

#[test]
#[ignore = "needs librsvg"]
fn every_kind_of_figure_opens_in_librsvg() {
    assert_every_kind_opens_in("rsvg-convert");
}
