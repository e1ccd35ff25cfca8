//! Marks, arrows, probes, and the author's words.

use crate::geometry::{VERTICES, any_curve, unfolded};
use crate::support::{Folder, cases, labels, place_of, png, run, svg};
use curvefig::{DragonFigure, Focus, Place, Point, Size, Style};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::HashSet;

fn probe(arguments: &str, input: &str) -> Vec<Value> {
    run(arguments, input)
        .text()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_probe_prints_a_line_for_each_pixel_and_writes_no_file() {
    let (folder, arguments) = (
        Folder::new(),
        "zorder 3 1 1 --plain --size 80 --probe 35,25 --probe 80,0",
    );
    assert_eq!(
        folder.run(arguments, "").text(),
        "{\"row\":2,\"col\":3,\"index\":13}\nnull"
    );
    assert_eq!(folder.files(), [""; 0]);
    assert!(
        folder
            .run(&format!("{arguments} -o a.png"), "")
            .text()
            .ends_with("null")
            && folder.files() == ["a.png"]
    );

    assert_eq!(
        probe(
            "zorder 3 --plain --size 80 --pixel-ratio 2 --probe 70,50",
            ""
        )[0]["index"],
        13
    );
    assert_eq!(probe("zorder 3 --probe 3,3", ""), [Value::Null]);
    assert_eq!(
        probe(
            "zorder 1 --layout z,hilbert --plain --width 600 --probe 590,10",
            ""
        ),
        [json!({"panel": 2, "row": 0, "col": 1, "index": 3})]
    );
    let crossing = json!({"x": -2, "y": -1, "vertices": [[0, 7], [0, 11], [1, 0]]});
    assert_eq!(
        probe(
            "dragon --curve 0,0,0,4 --curve -2,-1,1,0 --view -4,-3,0,1 --plain --size 40 --probe 23,17",
            ""
        ),
        [crossing]
    );
    let block =
        json!({"row": 0, "col": 1, "first": "64.0.0.0", "last": "127.255.255.255", "value": 2.0});
    let empty =
        json!({"row": 1, "col": 0, "first": "128.0.0.0", "last": "191.255.255.255", "value": null});
    assert_eq!(
        probe(
            "heatmap --order 1 --plain --size 20 --probe 15,5 --probe 5,15",
            "64.0.0.1\n99.0.0.1"
        ),
        [block, empty]
    );
}

#[test]
fn a_probes_vertex_numbers_are_exact_at_generation_62() {
    for (number, x, y, _) in VERTICES {
        let found = &probe(
            &format!(
                "dragon 62 --view {},{},{},{} --plain --size 100 --probe 50,50",
                x - 5,
                y - 5,
                x + 5,
                y + 5
            ),
            "",
        )[0];
        assert_eq!([&found["x"], &found["y"]], [x, y]);
        assert!(
            found["vertices"]
                .as_array()
                .unwrap()
                .contains(&json!([0, number])),
            "{found}"
        );
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn near_finds_the_nearest_point_of_the_outline(
        curves in prop::collection::vec(any_curve(40, 0..16), 1..4),
        x in -250..250i64,
        y in -250..250i64,
        scale in prop::sample::select(vec![1, 4, 30]),
    ) {
        let target = Point::new(x / scale, y / scale);
        let visited: HashSet<Point> = curves.iter().copied().flat_map(unfolded).collect();
        let is_on_outline = |point: &&Point| {
            [(1, 0), (0, 1), (-1, 0), (0, -1)]
                .iter()
                .any(|(dx, dy)| !visited.contains(&Point::new(point.x + dx, point.y + dy)))
        };
        let distance = |point: &Point| (point.x - target.x).pow(2) + (point.y - target.y).pow(2);
        let style = Style::new().plain(true).size(Size::pixels(2001, 2001));
        let picture = DragonFigure::new(curves.clone())
            .zoom(1.0)
            .at(Focus::Near(target))
            .draw(&style)
            .unwrap();
        let Place::Point {
            point, vertices, ..
        } = picture.probe(1000, 1000).unwrap().place
        else {
            panic!()
        };
        prop_assert!(is_on_outline(&&point));
        prop_assert_eq!(
            Some(distance(&point)),
            visited.iter().filter(is_on_outline).map(distance).min()
        );
        let visits = curves.iter().enumerate().flat_map(|(number, &curve)| {
            unfolded(curve)
                .into_iter()
                .zip(0..)
                .filter(move |&(vertex, _)| vertex == point)
                .map(move |(_, vertex)| (number, vertex))
        });
        prop_assert_eq!(vertices, visits.collect::<Vec<_>>());
    }
}

#[test]
fn a_zoom_near_any_spot_is_neither_blank_nor_solid() {
    for spot in [
        "0,0",
        "-500000000,900000000",
        "-700000000,2000000000",
        "9000000000,-9000000000",
    ] {
        for zoom in ["30", "1e4", "1e7"] {
            let image = png(
                &format!("dragon 62 --zoom {zoom} --at near:{spot} --plain --size 120x120"),
                "",
            );
            let blank = image.pixels().filter(|pixel| pixel.0 == [255; 4]).count();
            assert!(
                (200..14_200).contains(&blank),
                "{blank} blank pixels near {spot} at zoom {zoom}"
            );
        }
    }
}

#[test]
fn a_text_goes_beside_its_mark_or_in_the_margin_or_in_a_list() {
    let [x, y, _] = place_of(
        &svg(
            "dragon 0 --view -5,-5,5,5 --plain --size 500 --mark 2,-2=here",
            "",
        ),
        "here",
    );
    assert!(
        (355.0..380.0).contains(&x) && (145.0..165.0).contains(&y),
        "{x} {y}"
    );
    let wide = svg("zorder 3 --width 700 --mark 19=here", "");
    assert!(
        place_of(&wide, "here")[0] > place_of(&wide, "63")[0] + 30.0
            && place_of(&wide, "here")[1] < place_of(&wide, "24")[1]
    );
    let narrow = svg(
        "zorder 3 --width 360 --mark '19=the scan has come as far as this cell'",
        "",
    );
    assert!(
        place_of(&narrow, "the scan has come as far as this cell")[1] > place_of(&narrow, "63")[1]
    );
}

#[test]
fn a_range_is_outlined_along_its_cells() {
    let image = png(
        "zorder 2 --plain --hide path --size 800 --accent red --mark 3-6",
        "",
    );
    let is_red = |(x, y): (u32, u32)| image[(4 * x, 4 * y)].0 == [255, 0, 0, 255];
    assert!(
        [
            (75, 50),
            (50, 75),
            (100, 25),
            (175, 50),
            (150, 75),
            (125, 100)
        ]
        .into_iter()
        .all(is_red)
    );
    assert!(
        ![(100, 75), (150, 25), (125, 50), (25, 50)]
            .into_iter()
            .any(is_red)
    );
}

#[test]
fn a_place_out_of_view_and_a_word_with_no_place_get_warnings() {
    for (arguments, mention) in [
        ("dragon 3 --mark 90,90=far", "90,90"),
        ("dragon 3 --mark 90,90,99,99", "90,90,99,99"),
        ("dragon 3 --arrow start -90,90", "-90,90"),
        ("zorder 2 --mark 16", "16"),
        ("zorder 2 --mark 4,0", "4,0"),
        ("zorder 3 --rows 0-1 --mark 32-40", "32-40"),
        ("heatmap --mark 4", "4"),
        ("zorder 2 --panel-title A --panel-title B", "\"B\""),
        (
            "zorder 2 --heatmap --legend-label A --legend-label B",
            "\"B\"",
        ),
    ] {
        run(&format!("{arguments} -q"), "1 2 3").warns(&[mention]);
    }
}

#[test]
fn the_authors_text_stays_text() {
    let text = "<a>&\"{x}=\u{1b}";
    for option in [
        "--caption ",
        "--x-label ",
        "--y-label ",
        "--panel-title ",
        "--legend-label ",
        "--mark start=",
        "--arrow start end=",
    ] {
        assert!(
            labels(&svg(&format!("dragon 3 {option}'{text}'"), ""))
                .contains(&"<a>&\"{x}=\\u{1b}".into()),
            "{option}"
        );
    }
}

#[test]
fn a_margin_is_given_up_before_the_numbers_or_a_clear_leader() {
    let numbered = svg(
        "zorder 4 --width 700 --mark '100=a longer explanation here'",
        "",
    );
    assert!(place_of(&numbered, "a longer explanation here")[1] > place_of(&numbered, "255")[1]);
    let crowded = svg(
        "zorder 3 --width 700 --mark 0=first --mark 1=second --mark 4=third",
        "",
    );
    assert!(place_of(&crowded, "first")[1] > place_of(&crowded, "63")[1]);
}
