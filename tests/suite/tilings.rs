//! Tiles, pieces, and the direction that fills a canvas.

use crate::support::{json, png, rendered, run, svg};
use curvefig::RgbaImage;

fn count(image: &RgbaImage, color: [u8; 3]) -> usize {
    image.pixels().filter(|pixel| pixel.0[..3] == color).count()
}

#[test]
fn tiles_leave_no_background_at_any_generation_or_zoom() {
    for options in [
        "50 --size 2560x1440",
        "62 --size 300x200 --zoom 1e6",
        "61 --size 300x200 --zoom 0.01 --direction down",
        "19 --size 301x203",
        "3 --size 200x100 --view -900,-40,-600,40",
        "0 --size 90x60 --view 1,1,301,201",
    ] {
        let image = png(
            &format!("dragon {options} --tile --plain --background transparent"),
            "",
        );
        assert_eq!(
            image.pixels().filter(|pixel| pixel[3] < 255).count(),
            0,
            "{options}"
        );
    }
    let document = svg(
        "dragon 50 --tile --plain --size 2560x1440 --background transparent",
        "",
    );
    assert!(
        document.len() < 300_000 && !document.contains("<image"),
        "{}",
        document.len()
    );
    assert_eq!(
        rendered(&document, 1.0)
            .pixels()
            .filter(|pixel| pixel[3] < 200)
            .count(),
        0
    );
}

#[test]
fn each_edge_in_view_is_drawn_once_in_a_tiles_colour() {
    for generation in [0, 1, 4, 7] {
        let call =
            format!("dragon {generation} --tile --plain --view -5,-5,5,5 --size 200 --joins sharp");
        let image = png(&format!("{call} --color red,blue"), "");
        for (along, across) in
            (0..10).flat_map(|along| (1..10).map(move |across| (20 * along + 10, 20 * across)))
        {
            for at in [(along, across), (across, along)] {
                assert!(
                    [[255, 0, 0, 255], [0, 0, 255, 255]].contains(&image[at].0),
                    "{call} at {at:?}"
                );
            }
        }
        let probes: String = (1..10)
            .map(|step| format!(" --probe {},{}", 20 * step, 20 * (step * 3 % 9 + 1)))
            .collect();
        for line in run(&format!("{call}{probes}"), "").text().lines() {
            let probe: serde_json::Value = serde_json::from_str(line).unwrap();
            let edges = |visit: &serde_json::Value| {
                if visit[1] == 0 || visit[1] == 1 << generation {
                    1
                } else {
                    2
                }
            };
            assert_eq!(
                probe["vertices"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(edges)
                    .sum::<u32>(),
                4,
                "{call}: {line}"
            );
        }
    }
}

#[test]
fn pieces_have_equal_areas_and_cycle_through_a_list() {
    let image = png("dragon 62 --pieces 2 --color red,lime,blue,black", "");
    let areas =
        [[255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]].map(|color| count(&image, color) as f64);
    assert!(
        areas
            .iter()
            .all(|area| (area / areas[0] - 1.0).abs() < 0.03),
        "{areas:?}"
    );

    let image = png("dragon 62 --pieces 2 --color red,lime,blue", "");
    assert!(
        (count(&image, [255, 0, 0]) as f64 / count(&image, [0, 0, 255]) as f64 - 2.0).abs() < 0.1
    );
    // A piece keeps its colour in a window, at any depth.
    for (at, color) in [("12%", [255, 0, 0]), ("62%", [0, 0, 255])] {
        let image = png(
            &format!(
                "dragon 62 --pieces 2 --color red,lime,blue --zoom 1e5 --at {at} --plain --size 99x99"
            ),
            "",
        );
        assert_eq!(image[(49, 49)].0[..3], color);
    }
}

#[test]
fn auto_turns_a_curve_to_the_shape_of_the_canvas() {
    for generation in [9, 10, 12, 62] {
        for (size, is_wide) in [
            ("--size 300x200", true),
            ("--size 200x300", false),
            ("", true),
        ] {
            let bounds =
                &json(&format!("dragon {generation} --direction auto {size}"), "")["bounds"];
            let side =
                |axis: usize| bounds[axis + 2].as_i64().unwrap() - bounds[axis].as_i64().unwrap();
            assert_eq!(side(0) > side(1), is_wide, "{generation} {size}");
        }
    }
}

#[test]
fn combinations_that_make_no_sense_are_refused() {
    for (options, reason) in [
        ("dragon 9 --tile --arms 2", "one curve"),
        ("dragon 9 --tile --squares", "every square"),
        ("dragon 9 --tile --steps", "--steps"),
        ("dragon 9 --tile --pieces 2", "generation 7"),
        ("dragon 2 --tile --zoom 1e-7", "1,000,000 copies"),
        ("dragon 2 --pieces 3", "--pieces 2 or less"),
        ("dragon 20 --pieces 11", "limit of 10"),
        ("dragon 9 --pieces 1 --animate unfold", "unfold"),
        ("dragon 3 --show pairs --twin", "one whole"),
        ("zorder 3 --bits", "ROW and COL"),
        ("zorder 0 0 0 --bits", "no bits"),
        ("zorder 3 1 1 --bits --layout hilbert", "--layout z"),
        ("zorder 3 1 1 --bits --tree", "choose one"),
    ] {
        run(options, "").fails(2, &[reason]);
    }
}
