//! Widths, panels and their columns.

use crate::support::{
    Folder, decoded, json, labels, lines, margins, place_of, placed_labels, png, run, svg,
};
use serde_json::json;

/// How many headings stand in each row.
fn rows(arguments: &str, heading: &str) -> Vec<usize> {
    let headings = placed_labels(&svg(arguments, ""))
        .into_iter()
        .filter(|(text, _)| text.starts_with(heading));
    headings
        .map(|(_, [_, y, _])| y)
        .collect::<Vec<_>>()
        .chunk_by(|a, b| a == b)
        .map(<[_]>::len)
        .collect()
}

#[test]
fn panels_reflow_into_balanced_rows() {
    for (arguments, expected) in [
        ("dragon 4 --steps", &[3, 2][..]),
        ("dragon 6 --steps --width 700", &[4, 3]),
        ("dragon 6 --steps --width 560", &[3, 2, 2]),
        ("dragon 3 --steps --width 360", &[2, 2]),
        ("dragon 6 --steps --columns 3", &[3, 3, 1]),
        ("dragon 3 --steps --size 1600x400", &[4]),
    ] {
        assert_eq!(rows(arguments, "Generation"), expected, "{arguments}");
    }
    assert_eq!(rows("zorder 4 --steps --size A4", "Order"), [2, 2]);
    assert_eq!(
        rows("zorder 3 2 3 --steps --size 390x1100", "Size"),
        [1, 1, 1]
    );
    assert!(
        margins(&png("zorder 3 2 3 --steps --size 390x1100", ""))
            .iter()
            .all(|&margin| margin < 70)
    );
}

#[test]
fn a_width_is_met_and_text_keeps_its_size() {
    for width in [360, 701, 2000] {
        let arguments = format!("zorder 3 --title Z --width {width}");
        assert_eq!(
            (
                png(&arguments, "").width(),
                place_of(&svg(&arguments, ""), "Z")[2].round()
            ),
            (width, 23.0)
        );
    }
    assert!(svg("dragon 9 --width 85mm", "").contains("width=\"85mm\""));
    for (options, size) in [
        ("--size letter --dpi 100", (1100, 850)),
        ("--size 4x3in --dpi 50", (200, 150)),
    ] {
        assert_eq!(png(&format!("dragon 12 {options}"), "").dimensions(), size);
    }
    assert!(
        png("dragon 5 --width 2in --margin 0.5in", "")
            == png("dragon 5 --width 50.8mm --margin 12.7mm", "")
    );
}

#[test]
fn the_last_of_an_option_wins_unless_it_collects() {
    let twice = "zorder 2 --size 90 --size 300 --title A --title B --layout z,rows --layout hilbert --plain --plain";
    assert!(svg(twice, "") == svg("zorder 2 --size 300 --title B --layout hilbert --plain", ""));
    let collected = labels(&svg(
        "zorder 2 --steps --panel-title A --panel-title B --show axes --show ticks",
        "",
    ));
    assert!(
        ["A", "B", "row ↓", "3"]
            .iter()
            .all(|text| collected.contains(&text.to_string()))
    );
}

#[test]
fn each_panel_can_be_a_file_of_one_size_with_the_legend() {
    let folder = Folder::new();
    folder.run("dragon 7 --steps --levels 5-7 --panel-title First -o {panel}-{theme}.png -o {panel}.svg", "").bytes();
    assert_eq!(folder.files().len(), 9);
    let sizes = ["1-light.png", "2-dark.png", "3-light.png"]
        .map(|name| decoded(&folder.read(name)).dimensions());
    assert_eq!(sizes, [sizes[0]; 3]);
    for (name, heading) in [
        ("1.svg", "First"),
        ("2.svg", "Generation 6"),
        ("3.svg", "Generation 7"),
    ] {
        let drawn = labels(&String::from_utf8(folder.read(name)).unwrap());
        let headings: Vec<_> = drawn
            .iter()
            .filter(|text| text.starts_with(['F', 'G']))
            .collect();
        assert!(
            headings == [heading] && drawn.contains(&"pivot".into()),
            "{drawn:?}"
        );
    }
}

#[test]
fn levels_choose_the_steps_and_missing_ones_are_announced() {
    let headings = |arguments: &str| {
        labels(&svg(arguments, ""))
            .into_iter()
            .filter(|text| text.starts_with(['G', 'S', 'O', '…']))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        headings("dragon 62 --steps --levels 30-31"),
        ["Generation 30", "Generation 31"]
    );
    assert_eq!(
        headings("dragon 62 --steps --levels 30-40 --panel 3"),
        ["Generation 32"]
    );
    assert_eq!(
        headings("zorder 9 --steps --levels 2-3"),
        ["Order 2", "Order 3"]
    );
    assert_eq!(
        headings("zorder 15 1 1 --steps --levels 1-2"),
        ["Size 32768", "Size 16384"]
    );
    assert!(
        headings("zorder 15 32767 32767 --steps").contains(&"… 3 earlier steps left out".into())
    );
    assert!(
        run("zorder 15 32767 32767 --steps", "")
            .errors
            .contains("--levels")
    );
}

#[test]
fn a_lone_step_fills_its_canvas() {
    let image = png("dragon 14 --steps --panel 12 --size 800", "");
    let [left, _, right, _] = margins(&image);
    assert!(image.height() == 800 && 5 * (left + right) < image.width());
}

#[test]
fn a_list_of_layouts_answers_for_each() {
    for (arguments, input, answer) in [
        (
            "zorder 3 2 3 --layout rows,z,hilbert",
            "",
            "rows 19 / z 13 / hilbert 9",
        ),
        ("zorder 2 --index 5 --layout z,rows", "", "z 0 3 / rows 1 1"),
        (
            "zorder 2 --query 0-1,0-1 --layout z,rows",
            "",
            "z 0-3 / rows 0-1 / rows 4-5",
        ),
        (
            "zorder --layout z,rows",
            "2 3 1 / 1 1 1",
            "z 11 / rows 13 / z 3 / rows 3",
        ),
    ] {
        assert_eq!(
            run(arguments, lines(input)).text(),
            lines(answer).trim_end()
        );
    }
    let panels = [("rows", 19), ("z", 13)].map(
        |(layout, index)| json!({"layout": layout, "order": 3, "index": index, "row": 2, "col": 3}),
    );
    assert_eq!(
        json("zorder 3 2 3 --layout rows,z", ""),
        json!({"panels": panels})
    );
    let drawn = labels(&svg("zorder 3 --layout rows,z --query 2-6,2-3", ""));
    assert_eq!(
        ["the box", "Z curve", "63"].map(|text| drawn.iter().filter(|own| *own == text).count()),
        // Each panel has the index in its grid and at the end of its strip.
        [1, 1, 4]
    );
}
