//! What the explanatory figures must show.

use crate::animations::frames;
use crate::answers::SAMPLE;
use crate::support::{labels, margins, place_of, placed_labels, png, run, svg};
use curvefig::RgbaImage;
use std::collections::HashSet;

const RED: [u8; 4] = [255, 0, 0, 255];

fn count(image: &RgbaImage, color: [u8; 4]) -> usize {
    image.pixels().filter(|pixel| pixel.0 == color).count()
}

#[track_caller]
fn assert_says(arguments: &str, input: &str, present: &[&str], absent: &[&str]) {
    let text = labels(&svg(arguments, input)).join(" ");
    assert!(
        present.iter().all(|words| text.contains(words))
            && !absent.iter().any(|words| text.contains(words)),
        "{text}"
    );
}

#[test]
fn quadrants_that_are_asked_for_stand_out_with_their_first_values() {
    let image = png("zorder 3 --show quadrants --size 500x500", "");
    let tints: HashSet<_> = [(150, 158), (370, 158), (150, 372), (370, 372)]
        .map(|at| image[at].0)
        .into();
    assert!(tints.len() == 4 && !tints.contains(&[255; 4]), "{tints:?}");
    assert!(
        svg("zorder 3 --show quadrants", "")
            .matches("fill=\"#ffffff\" transform")
            .count()
            == 4
    );
    assert_says(
        "zorder 6 --show quadrants",
        "",
        &["1024", "2048", "3072"],
        &[],
    );
}

#[test]
fn on_a_wide_canvas_the_text_stands_beside_the_plot() {
    let arguments = "zorder 4 --query 3-9,5-8 --size 1200x630 --title T --hide strip";
    let document = svg(arguments, "");
    let [left, right] = ["0", "255"].map(|text| place_of(&document, text)[0]);
    assert!(right - left > 0.38 * 1200.0 && place_of(&document, "T")[0] > right);
    assert_says(
        arguments,
        "",
        &["Rows 3–9 and columns 5–8 take 15 runs"],
        &["·"],
    );
}

#[test]
fn a_path_of_rows_runs_clear_of_the_numbers() {
    let arguments = "zorder 4 --layout rows --color red";
    let (image, [_, baseline, size]) = (png(arguments, ""), place_of(&svg(arguments, ""), "100"));
    let level_with_text = (baseline - 0.8 * size) as u32..=(baseline + 0.2 * size) as u32;
    let is_red = |x, y| image[(x, y)][0] > image[(x, y)][1].saturating_add(40);
    assert!(
        count(&image, RED) > 5000
            && !level_with_text
                .into_iter()
                .any(|y| (100..image.width()).any(|x| is_red(x, y)))
    );
}

#[test]
fn boxes_show_why_a_chunk_is_read() {
    let arguments = "zorder 4 --chunks 24 --query 3-6,5-10";
    assert_says(
        &format!("{arguments} --show boxes"),
        "",
        &["#0", "#5", "#10", "read", "skipped"],
        &[],
    );
    let reds = |options| {
        count(
            &png(
                &format!("{arguments} --accent red --highlight blue {options}"),
                "",
            ),
            RED,
        )
    };
    assert!(reds("--show boxes") > 3000 + reds(""));
    assert_says(
        "zorder 2 --chunks 8 --query 0-3,1-1",
        "",
        &["read"],
        &["skipped"],
    );
}

#[test]
fn chunks_with_a_query_say_one_thing_unless_asked_for_more() {
    let arguments = "zorder 4 --query 2-11,4-7 --chunks 16 --layout rows,z,hilbert";
    assert_says(
        arguments,
        "",
        &["10 of 16 chunks read", "3 of 16 chunks read"],
        &["run", "#"],
    );
    assert_says(
        &format!("{arguments} --chunk-name files --show runs"),
        "",
        &["3 of 16 files read", "run"],
        &["chunk"],
    );
    // Colours that cover much of a chunk.
    let tints = |options: &str| {
        let mut areas = std::collections::HashMap::new();
        png(&format!("{arguments} {options}"), "")
            .pixels()
            .for_each(|&pixel| *areas.entry(pixel).or_insert(0) += 1);
        areas.values().filter(|&&area| area > 2000).count()
    };
    assert!(tints("") <= 5 && tints("--show colors") > 7 && tints("--color turbo") > 7);
    assert!(
        png(
            &format!("{arguments} --x-label customer_id --y-label order_date --width 700"),
            ""
        )
        .height()
            < 450
    );
}

#[test]
fn steps_of_squares_count_so_far() {
    let counts = |options: &str| -> Vec<String> {
        let labels = labels(&svg(&format!("squares --steps {options}"), SAMPLE));
        labels
            .iter()
            .filter_map(|label| {
                Some(
                    label
                        .split_once(" square")?
                        .0
                        .parse::<u32>()
                        .ok()?
                        .to_string(),
                )
            })
            .collect()
    };
    let so_far = |curves| {
        run(
            "squares",
            SAMPLE
                .lines()
                .skip(1)
                .take(curves)
                .collect::<Vec<_>>()
                .join("\n"),
        )
        .text()
    };
    assert_eq!(counts(""), [1, 2, 3, 4].map(so_far));
    assert_eq!(counts("--levels 2-3"), [2, 3].map(so_far));
}

#[test]
fn the_legend_lists_just_what_is_drawn() {
    assert!(
        count(
            &png("zorder 3 --query 3-4,3-4 --accent red --hide legend", ""),
            RED
        ) > 4 * 20
    );
    assert_says(
        "zorder 3 --query 3-4,3-4 --hide path,caption",
        "",
        &["4 cells", "wasted"],
        &["runs"],
    );
    assert_says(
        "zorder 3 --query 0-3,0-3 --hide caption",
        "",
        &["1 run"],
        &["wasted"],
    );
    assert_says("zorder 8 --notation binary", "", &[], &["bits"]);
    assert_says("squares", SAMPLE, &["edge of the board"], &[]);
    assert_says("squares", "50 50 0 3", &[], &["board"]);
}

#[test]
fn a_notation_shows_its_base_and_its_bits() {
    assert_says("zorder 3 5 3 --notation base4", "", &["213₄ = 39"], &[]);
    let document = svg("zorder 3 --notation binary", "");
    for color in ["#0072b2", "#d55e00"] {
        assert!(document.contains(&format!("aria-label=\"110\" fill=\"{color}\"")));
    }
}

#[test]
fn counted_squares_can_be_told_apart_and_so_can_curves() {
    let document = svg("squares --highlight red --hide legend", SAMPLE);
    let squares = document
        .split("<path")
        .find(|path| path.contains("#ff0000"))
        .unwrap();
    assert!(
        squares.split("/>").next().unwrap().matches('z').count() == 11
            && !document.contains("stroke-linecap=\"round\"")
    );

    let twenty: String = (0..20).map(|y| format!("5 {y} 0 0\n")).collect();
    for theme in ["light", "dark"] {
        let document = svg(&format!("squares --plain --theme {theme}"), &twenty);
        assert_eq!(
            document
                .split("stroke=\"")
                .skip(1)
                .map(|rest| &rest[..7])
                .collect::<HashSet<_>>()
                .len(),
            20
        );
    }
    assert_says(
        "squares",
        "50 50 0 10 50 50 1 10 50 50 2 10 50 50 3 10",
        &["20", "80"],
        &[],
    );
}

/// How many different things the frames show where the last one has this label.
fn variety(arguments: &str, input: &str, picture: &curvefig::Picture, label: &str) -> usize {
    let [x, y, size] = place_of(&picture.to_svg(), label);
    let crop = |frame: &RgbaImage| {
        image::imageops::crop_imm(
            frame,
            x as u32,
            (y - size) as u32,
            7 * size as u32,
            size as u32,
        )
        .to_image()
        .into_raw()
    };
    frames(arguments, input)
        .iter()
        .map(crop)
        .collect::<HashSet<_>>()
        .len()
}

#[test]
fn animations_count_along() {
    use curvefig::{Animation, DragonFigure, Rule, Squares, Style, read_curves};
    let squares = Squares::new(
        &read_curves(SAMPLE.as_bytes()).unwrap(),
        Rule::Corners,
        Some(100),
    )
    .unwrap();
    let grown = DragonFigure::of_squares(&squares)
        .draw(&Style::new().animate(Animation::Grow))
        .unwrap();
    assert!(
        variety(
            "squares --animate grow --frames 30",
            SAMPLE,
            &grown,
            "11 squares"
        ) >= 6
    );
    let unfolded = DragonFigure::new([crate::geometry::dragon(5)])
        .draw(&Style::new().animate(Animation::Unfold))
        .unwrap();
    assert_eq!(
        variety(
            "dragon 5 --animate unfold --frames 30",
            "",
            &unfolded,
            "Generation 5"
        ),
        6
    );
    assert!(labels(&unfolded.to_svg()).contains(&"pivot".into()));
}

#[test]
fn a_named_map_stays_clear_of_the_background_and_of_itself() {
    let strokes = |arguments: &str| -> Vec<[i32; 3]> {
        let channels =
            |rest: &str| [1, 3, 5].map(|at| i32::from_str_radix(&rest[at..at + 2], 16).unwrap());
        svg(&format!("{arguments} --plain"), "")
            .split("stroke=\"")
            .skip(1)
            .map(channels)
            .collect()
    };
    let apart = |a: [i32; 3], b: [i32; 3]| {
        (0..3)
            .map(|channel| (a[channel] - b[channel]).abs())
            .sum::<i32>()
    };
    for figure in ["dragon 8 --arms 2", "dragon 8"] {
        let colors = strokes(&format!("{figure} --color rainbow"));
        assert!(apart(colors[0], colors[colors.len() - 1]) > 60, "{figure}");
    }
    for (options, page) in [
        ("magma --theme dark", [0x14, 0x17, 0x1c]),
        ("magma", [255; 3]),
        ("rdbu", [255; 3]),
        ("greys_r", [255; 3]),
    ] {
        assert!(
            strokes(&format!("dragon 8 --color {options}"))
                .into_iter()
                .all(|color| apart(color, page) > 120),
            "{options}"
        );
    }
}

#[test]
fn korean_reads_naturally_and_digits_are_grouped_alike() {
    assert_says("zorder 3 2 3 --lang ko", "", &["N = 3"], &["3차"]);
    assert_says(
        "dragon 12 --zoom 6 --at 55,25 --lang ko",
        "",
        &["(55, 25) 주변 6배 확대"],
        &[],
    );
    assert_says(
        "zorder 3 2 3 --tree --lang ko",
        "",
        &["(열, 행, 크기)", "2행 3열"],
        &[],
    );
    assert_says("zorder 3 --show axes --lang ko", "", &["열 →", "행 ↓"], &[]);
    for figure in [
        "zorder 15 32767 32767 --steps",
        "zorder 10 --query 0-99,0-99",
        "zorder 12",
        "dragon 62 --zoom 1e8 --squares",
    ] {
        let is_grouped = |text: &str| {
            text.as_bytes()
                .windows(2)
                .any(|pair| pair[0] == b',' && pair[1].is_ascii_digit())
        };
        let texts = placed_labels(&svg(&format!("{figure} --lang ko"), ""));
        assert_eq!(texts.iter().find(|(text, _)| is_grouped(text)), None);
    }
}

#[test]
fn no_canvas_is_half_empty() {
    let figures = [
        "dragon 2",
        "dragon 62",
        "dragon 5 --steps",
        "squares",
        "zorder 1",
        "zorder 3 --tree",
        "zorder 3 2 3 --steps",
        "heatmap",
    ];
    for (figure, width) in figures
        .into_iter()
        .flat_map(|figure| [360, 700, 1200].map(|width| (figure, width)))
    {
        let image = png(
            &format!("{figure} --width {width}"),
            if figure == "heatmap" { "1 2 3" } else { SAMPLE },
        );
        let [left, top, right, bottom] = margins(&image);
        assert!(
            3 * (left + right) < width && top + bottom < 80,
            "{figure} at {width}: {left} {top} {right} {bottom}"
        );
    }
}

/// The labels on the same baseline as one at a height, from left to right.
fn line_at(document: &str, height: f64) -> String {
    let mut labels = crate::support::placed_labels(document);
    labels.retain(|(_, [_, y, _])| (y - height).abs() < 0.5);
    labels.sort_by(|a, b| a.1[0].total_cmp(&b.1[0]));
    labels.into_iter().map(|(text, _)| text).collect()
}

fn lines_of(document: &str) -> Vec<String> {
    let mut heights: Vec<f64> = crate::support::placed_labels(document)
        .into_iter()
        .map(|(_, [_, y, _])| y)
        .collect();
    heights.sort_by(f64::total_cmp);
    heights.dedup();
    heights
        .into_iter()
        .map(|height| line_at(document, height).replace('\u{a0}', " "))
        .collect()
}

#[test]
fn bits_are_woven_row_first() {
    assert_eq!(
        lines_of(&svg("zorder 3 5 3 --bits", "")),
        [
            "row 5column 3",
            "101011",
            "100111",
            "213",
            "index = 2 × 16 + 1 × 4 + 3 = 39"
        ]
    );
    let banded = lines_of(&svg(
        "zorder 32 4000000000 123456789 --bits --width 360",
        "",
    ));
    let woven: String = banded
        .iter()
        .skip(2)
        .step_by(3)
        .map(String::as_str)
        .collect();
    assert_eq!(
        u64::from_str_radix(&woven[..64], 2).unwrap().to_string(),
        run("zorder 32 4000000000 123456789", "").text()
    );
}

#[test]
fn pairs_stand_under_a_step() {
    let lines = lines_of(&svg("dragon 3 --direction down --show pairs", ""));
    assert_eq!(
        lines[lines.len() - 3..],
        ["↓→↑→↑←↑→", "30101210", "in reverse, each plus 1, mod 4"]
    );
    run("dragon 7 --steps --show pairs", "").warns(&["pairs", "limit of 64 digits"]);
}

#[test]
fn squares_are_numbered_in_reading_order_even_in_a_window() {
    let numbers = |view| {
        lines_of(&svg(
            &format!("squares --plain --show numbers {view}"),
            crate::answers::SAMPLE,
        ))
    };
    assert_eq!(numbers(""), ["1", "23", "456", "78", "9", "10", "11"]);
    assert_eq!(numbers("--view 2,3,4,5"), ["56", "78"]);
    run("dragon 62 --squares --show numbers", "").warns(&["numbers", "limit"]);
}

#[test]
fn every_segment_has_its_digit_and_no_two_run_together() {
    for (generation, width) in [
        (3, 200),
        (4, 260),
        (4, 360),
        (5, 360),
        (6, 360),
        (6, 700),
        (7, 700),
        (7, 1200),
    ] {
        let figure = format!(
            "dragon {generation} --show digits --hide ticks,legend,compass --width {width}"
        );
        let digits = placed_labels(&svg(&figure, ""));
        assert_eq!(digits.len(), 1 << generation, "{figure}");
        for (number, (_, [x, y, size])) in digits.iter().enumerate() {
            assert!(
                digits[..number]
                    .iter()
                    .all(|(_, other)| (x - other[0]).hypot(y - other[1]) > *size),
                "{figure}"
            );
        }
    }
}

#[test]
fn small_figures_keep_what_they_explain() {
    assert_says(
        "zorder 10 500 700 --width 360 --show quadrants",
        "",
        &["524288", "786432"],
        &[],
    );
    assert_says(
        "zorder 3 --query 2-2,0-3",
        "",
        &["Row 2 and columns 0–3"],
        &[],
    );
    assert!(png("dragon 2 --steps --width 360", "").height() < 400);
    // The query's border lies over the chunks' boxes.
    let query = "zorder 4 --query 2-11,4-7 --chunks 16 --plain --size 384x384 --accent red";
    let [bare, boxed] = ["", "--show boxes"].map(|part| png(&format!("{query} {part}"), ""));
    let border = count(&bare, [255, 0, 0, 255]);
    let darkest = boxed.pixels().min_by_key(|pixel| pixel[0]).unwrap().0;
    assert!(border > 300 && count(&boxed, darkest) >= border * 9 / 10);
}
