//! Shaded curves, and the colours and lines of a dragon that is to be printed.

use crate::support::{cases, difference, labels, margins, png, svg};
use curvefig::{
    Color, Colors, Curve, Direction, DragonFigure, Place, Point, RgbaImage, Size, Style, Theme,
};
use proptest::prelude::*;
use std::collections::HashSet;

fn luma(pixel: &image::Rgba<u8>) -> f64 {
    0.3 * f64::from(pixel[0]) + 0.59 * f64::from(pixel[1]) + 0.11 * f64::from(pixel[2])
}

/// The colours of the pixels that are wholly covered.
fn opaque_colors(image: &RgbaImage) -> HashSet<[u8; 4]> {
    image
        .pixels()
        .map(|pixel| pixel.0)
        .filter(|pixel| pixel[3] == 255)
        .collect()
}

fn grey(theme: Theme) -> Style {
    Style::new()
        .plain(true)
        .size(Size::longer_side(400))
        .theme(theme)
        .background(Color::TRANSPARENT)
        .color(Colors::from(Color::rgb(128, 128, 128)))
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn shading_changes_colours_and_never_the_shape(
        generation in 18..63u32,
        angle in prop_oneof![Just(90.0), 90.0..110.0],
        zoom in prop::option::of(1.0..2.0),
    ) {
        let curve = Curve::new(Point::new(0, 0), Direction::Up, generation).unwrap();
        let figure = DragonFigure::new([curve]).angle(angle).zoom(zoom);
        let [flat, shaded] = [0.0, 0.8].map(|shade| {
            figure
                .clone()
                .shade(shade)
                .draw(&grey(Theme::Light))
                .unwrap()
                .to_image()
                .unwrap()
        });
        prop_assert!(opaque_colors(&flat).is_subset(&[[128, 128, 128, 255]].into()));
        prop_assert!(opaque_colors(&shaded).len() > 20);
        let [flat, shaded] = [flat, shaded].map(|image| {
            RgbaImage::from_fn(image.width(), image.height(), |x, y| {
                [image[(x, y)][3]; 4].into()
            })
        });
        prop_assert!(difference(&flat, &shaded, 4) < 1.0);
    }
}

#[test]
fn the_least_turned_pieces_stand_out_most_from_the_page() {
    let curve = Curve::new(Point::new(0, 0), Direction::Right, 24).unwrap();
    for (theme, away) in [(Theme::Light, -1.0), (Theme::Dark, 1.0)] {
        let picture = DragonFigure::new([curve])
            .shade(1.0)
            .draw(&grey(theme))
            .unwrap();
        let image = picture.to_image().unwrap();
        // By the turns of the piece, among 1,024, that a pixel lies in.
        let mut tones = [(0.0, 0.0); 11];
        for (x, y, pixel) in image
            .enumerate_pixels()
            .step_by(7)
            .filter(|(.., pixel)| pixel[3] == 255)
        {
            if let Place::Point { vertices, .. } = picture.probe(x, y).unwrap().place
                && let [(_, vertex), ..] = vertices[..]
            {
                let piece = vertex >> 14;
                let (sum, count) = &mut tones[(piece ^ (piece >> 1)).count_ones() as usize];
                *sum += luma(pixel);
                *count += 1.0;
            }
        }
        let means: Vec<f64> = tones[1..10]
            .iter()
            .map(|(sum, count)| away * sum / count)
            .collect();
        assert!(
            means.windows(2).all(|pair| pair[0] > pair[1]),
            "{theme}: {means:?}"
        );
    }
}

#[test]
fn only_dense_curves_with_free_colours_are_shaded_unasked() {
    for (call, is_shaded) in [
        ("62", true),
        ("17", true),
        ("62 --angle 100", true),
        ("62 --arms 4", true),
        ("62 --color magma", true),
        ("62 --color red,blue", true),
        ("62 --zoom 1e5", true),
        ("12", false),
        ("62 --zoom 1e8", false),
        ("62 --color red", false),
        ("62 --pieces 3", false),
        ("20 --squares", false),
        ("20 --steps", false),
    ] {
        let [usual, flat, strong] =
            ["", "--shade 0", "--shade 1"].map(|shade| svg(&format!("dragon {call} {shade}"), ""));
        assert_eq!(usual != flat, is_shaded, "{call}");
        assert!(strong != flat, "{call}");
    }
    crate::support::run("dragon 30 --shade 1.5", "").fails(2, &["--shade", "0 to 1"]);
}

#[test]
fn every_depth_is_as_rich_and_stays_clear_of_the_page() {
    for theme in ["light", "dark"] {
        for zoom in ["4", "1e2", "3e3", "1e5", "2e6"] {
            let image = png(
                &format!(
                    "dragon 62 --zoom {zoom} --plain --size 400x400 --theme {theme} --color gray,gray --background transparent"
                ),
                "",
            );
            let lumas: Vec<f64> = image
                .pixels()
                .filter(|pixel| pixel[3] == 255)
                .map(luma)
                .collect();
            let mean = lumas.iter().sum::<f64>() / lumas.len() as f64;
            let spread = (lumas.iter().map(|luma| (luma - mean).powi(2)).sum::<f64>()
                / lumas.len() as f64)
                .sqrt();
            assert!(
                (18.0..45.0).contains(&spread),
                "{theme} at {zoom}: {spread}"
            );
            assert!(
                lumas.iter().all(|luma| (45.0..215.0).contains(luma)),
                "{theme} at {zoom}"
            );
        }
    }
}

#[test]
fn a_shaded_or_angled_svg_of_generation_62_is_small() {
    for options in [
        "",
        "--size 4096",
        "--arms 4 --zoom 9 --at start --size 1920x1080",
        "--tile",
        "--angle 95",
        "--angle 93 --size 4096 --twin",
        "--rotate 30 --zoom 1e4",
        "--theme auto",
    ] {
        let document = svg(&format!("dragon 62 {options}"), "");
        assert!(
            document.len() < 300_000 && !document.contains("<image"),
            "{options}: {}",
            document.len()
        );
    }
}

#[test]
fn the_head_of_a_dark_map_shows_on_black() {
    let image = png(
        "dragon 16 --color magma --background black --plain --shade 0 --line-width 3",
        "",
    );
    let inner = image.enumerate_pixels().filter(|&(x, y, pixel)| {
        x > 0
            && y > 0
            && pixel.0 != [0, 0, 0, 255]
            && image[(x - 1, y)] == *pixel
            && image[(x, y - 1)] == *pixel
    });
    let darkest = inner.map(|(.., pixel)| luma(pixel)).fold(255.0, f64::min);
    assert!(darkest > 50.0, "{darkest}");
}

#[test]
fn a_curve_with_its_twin_or_arms_is_centred_and_has_no_legend() {
    for copies in ["--twin", "--arms 4"] {
        let call = format!("dragon 62 {copies} --size 960x540");
        assert!(labels(&svg(&call, "")).is_empty());
        let [left, _, right, _] = margins(&png(&call, ""));
        assert!(left.abs_diff(right) <= 2);
        assert!(svg(&format!("{call} --show legend"), "").contains("g = 62"));
    }
    assert!(svg("dragon --curve 0,0,0,30 --curve 9,9,1,30", "").contains("g = 30"));
}

#[test]
fn the_corners_of_a_print_do_not_fuse() {
    // A line that never touches itself leaves the paper in one piece.
    let image = png("dragon 14 --size A2 --dpi 100 --color black", "");
    let mut is_left = RgbaImage::from_fn(image.width(), image.height(), |x, y| image[(x, y)]);
    let mut front = vec![(0u32, 0u32)];
    while let Some((x, y)) = front.pop() {
        if let Some(pixel) = is_left
            .get_pixel_mut_checked(x, y)
            .filter(|pixel| pixel[0] > 128)
        {
            pixel[0] = 0;
            let steps = [
                (1, 0),
                (-1, 0),
                (0, 1),
                (0, -1),
                (1, 1),
                (-1, -1),
                (1, -1),
                (-1, 1),
            ];
            front.extend(
                steps.map(|(right, down)| {
                    (x.wrapping_add_signed(right), y.wrapping_add_signed(down))
                }),
            );
        }
    }
    assert_eq!(is_left.pixels().filter(|pixel| pixel[0] == 255).count(), 0);
}

#[test]
fn steps_in_a_wide_column_fill_their_panels() {
    let height = png("dragon 3 --steps --width 720", "").height();
    assert!((500..1000).contains(&height), "{height}");
}
