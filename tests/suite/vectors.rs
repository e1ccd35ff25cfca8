//! SVG files, rendered by resvg and compared with the PNG.

use crate::answers::SAMPLE;
use crate::support::{Folder, decoded, difference, labels, png, rendered, run, svg, worst_tile};
use curvefig::RgbaImage;
use resvg::usvg::roxmltree::Document;
use std::collections::HashSet;

const TILE: usize = 8;
/// How far a tile may differ: where there are lines and text, and along the fine outline of a solid curve or of a name.
/// Fine lines that run over each other count as outlines, since a viewer adds up their soft edges.
const FOR_LINES: f64 = 13.0;
const FOR_OUTLINES: f64 = 32.0;

/// A figure of each kind, and how far its two backends may differ. They read the sample data.
pub const EVERY_KIND: [(&str, f64); 46] = [
    ("dragon 4 --show digits", FOR_LINES),
    ("dragon 14", FOR_LINES),
    ("dragon 62", FOR_OUTLINES),
    ("dragon 20 --squares", FOR_OUTLINES),
    ("dragon 30 --arms 4", FOR_OUTLINES),
    ("dragon 13 --twin --joins sharp", FOR_LINES),
    ("dragon 62 --zoom 1e5", FOR_OUTLINES),
    ("dragon 62 --zoom 2e7 --at 37%", FOR_LINES),
    ("dragon 11 --steps", FOR_LINES),
    ("dragon 9 --exact --color teal", FOR_LINES),
    ("squares input.txt --theme dark", FOR_LINES),
    ("squares input.txt --show numbers", FOR_LINES),
    ("dragon 3 --steps --show pairs", FOR_LINES),
    ("dragon 40 --pieces 3", FOR_OUTLINES),
    ("dragon 50 --tile", FOR_OUTLINES),
    ("dragon 8 --tile --zoom 0.2", FOR_LINES),
    ("dragon 62 --angle 95", FOR_OUTLINES),
    ("dragon 62 --rotate 30 --theme dark", FOR_OUTLINES),
    ("dragon 30 --angle 110 --line-width 10", FOR_LINES),
    ("dragon 13 --angle 93 --joins smooth", FOR_OUTLINES),
    ("dragon 13 --angle 80", FOR_OUTLINES),
    ("dragon 7 --angle 100 --twin", FOR_LINES),
    ("dragon 5 --steps --rotate ends", FOR_LINES),
    ("dragon 6 --rotate 30 --squares", FOR_LINES),
    ("zorder 3 5 3 --bits", FOR_LINES),
    ("zorder 3", FOR_LINES),
    ("zorder 4 --query 3-9,5-10 --chunks 16", FOR_LINES),
    ("zorder 3 2 3 --notation binary", FOR_LINES),
    ("zorder 15 12345 23456 --steps", FOR_LINES),
    ("zorder 4 --steps", FOR_LINES),
    ("zorder 3 --tree", FOR_LINES),
    ("zorder 32", FOR_LINES),
    ("points shops.csv", FOR_OUTLINES),
    (
        "points shops.csv --query 127,36,128,37 --layout x,z --size 400",
        FOR_OUTLINES,
    ),
    ("points load.csv --size 260", FOR_OUTLINES),
    ("heatmap load.csv --order 5", FOR_LINES),
    ("heatmap load.csv --top 2 --bottom 1", FOR_LINES),
    ("heatmap load.csv --wrap 1d", FOR_LINES),
    (
        "heatmap load.csv --step 1d --wrap 1w --transpose --mark 2030-03=March",
        FOR_LINES,
    ),
    ("heatmap access.log", FOR_OUTLINES),
    ("zorder 3 --query 2-6,2-3 --mark 15=LITMAX", FOR_LINES),
    (
        "zorder 5 --query 9-20,12-19 --chunks 50 --show boxes,strip",
        FOR_LINES,
    ),
    ("heatmap load.csv load.csv --window 2030-03", FOR_LINES),
    ("heatmap firmware.bin --bytes entropy", FOR_LINES),
    ("heatmap firmware.bin --bytes value", FOR_LINES),
    ("heatmap access.log --labels networks.tsv", FOR_OUTLINES),
];

/// Both backends' forms of a figure, which stay in the folder as a.png and a.svg.
pub fn both(folder: &Folder, arguments: &str) -> (RgbaImage, String) {
    folder
        .run(&format!("{arguments} -o a.png -o a.svg"), "")
        .bytes();
    (
        decoded(&folder.read("a.png")),
        String::from_utf8(folder.read("a.svg")).unwrap(),
    )
}

#[track_caller]
fn assert_same_picture(folder: &Folder, arguments: &str, allowed: f64) -> String {
    let (image, document) = both(folder, arguments);
    let rendered = rendered(&document, 1.0);
    let (worst, mean) = (
        worst_tile(&rendered, &image, TILE),
        difference(&rendered, &image, 4),
    );
    assert!(
        worst <= allowed && mean <= 3.0,
        "{arguments}: {worst:.1} apart in a tile, {mean:.2} on average"
    );
    document
}

#[test]
fn every_generation_is_small_and_matches_its_png() {
    for generation in (0..=26).chain([41, 61, 62]) {
        let arguments = format!("dragon {generation} --direction {}", generation % 3);
        let allowed = if generation <= 16 {
            FOR_LINES
        } else {
            FOR_OUTLINES
        };
        let document = assert_same_picture(&Folder::new(), &arguments, allowed);
        assert!(
            document.len() <= 200_000 && !document.contains("<image"),
            "{arguments}"
        );
    }
}

#[test]
fn every_kind_of_figure_matches_its_png_and_keeps_to_svg_1_1() {
    let folder = Folder::with_samples();
    for (arguments, allowed) in EVERY_KIND {
        let document = assert_same_picture(
            &folder,
            &format!("{arguments} --title '드래곤 커브'"),
            allowed,
        );
        assert!(document.len() <= 1_000_000, "{arguments}");
        for too_new in [" href=", ")scale", ")rotate", "style=\"image-rendering"] {
            assert!(!document.contains(too_new), "{arguments} has {too_new}");
        }
    }
}

#[test]
fn the_comparison_notices_any_one_label_or_segment_that_is_missing() {
    let (image, document) = both(&Folder::new(), "dragon 3 --show digits --size 400");
    let tree = Document::parse(&document).unwrap();
    let labels = tree
        .descendants()
        .filter(|node| node.has_attribute("aria-label"));
    let lacking_a_label = labels.map(|label| {
        [
            &document[..label.range().start],
            &document[label.range().end..],
        ]
        .concat()
    });
    let lacking_a_label: Vec<_> = lacking_a_label
        .map(|lacking| worst_tile(&rendered(&lacking, 1.0), &image, TILE))
        .collect();
    assert!(
        lacking_a_label.len() > 16 && lacking_a_label.iter().all(|&worst| worst > FOR_LINES),
        "{lacking_a_label:?}"
    );

    // One stroke of short segments, any of which becomes a move.
    let (image, document) = both(
        &Folder::new(),
        "dragon 10 --exact --joins sharp --plain --size 300",
    );
    let start = document.rfind(" d=\"M").unwrap() + 4;
    let path = document[start..].split('"').next().unwrap();
    let segments: Vec<usize> = path.match_indices(['h', 'v']).map(|(at, _)| at).collect();
    assert!(
        segments.len() == 1024 && worst_tile(&rendered(&document, 1.0), &image, TILE) <= FOR_LINES
    );
    for pair in segments.windows(2).step_by(97) {
        let (letter, length) = path[pair[0]..pair[1]].split_at(1);
        let jump = if letter == "h" {
            format!("m{length} 0")
        } else {
            format!("m0 {length}")
        };
        let lacking = [
            &document[..start + pair[0]],
            &jump,
            &document[start + pair[1]..],
        ]
        .concat();
        assert!(worst_tile(&rendered(&lacking, 1.0), &image, TILE) > FOR_LINES);
    }
}

#[test]
fn a_translucent_colour_is_one_even_tint() {
    let noise: String = (0..1u64 << 18)
        .map(|row| format!("{}\n", row * row % 1013))
        .collect();
    for (arguments, input) in [
        ("dragon 62", ""),
        ("dragon 14", ""),
        ("dragon 4 --show ends", ""),
        ("dragon 9 --line-width 30", ""),
        ("dragon 10 --size 400 --line-width 199", ""),
        ("dragon 13 --size 800 --line-width 210 --zoom 2", ""),
        ("zorder 6 --layout hilbert --line-width 5", ""),
        ("heatmap --color '#ff000080,#0000ff80'", &noise),
    ] {
        let arguments = format!("{arguments} --plain --background transparent");
        let arguments = if input.is_empty() {
            format!("{arguments} --color '#ff000080'")
        } else {
            arguments
        };
        let document = svg(&arguments, input);
        for image in [
            png(&arguments, input),
            rendered(&document, 1.0),
            rendered(&document, 0.77),
        ] {
            let alphas = || image.pixels().map(|pixel| pixel[3]);
            assert!(
                (127..=129).contains(&alphas().max().unwrap()),
                "{arguments}"
            );
            assert!(
                input.is_empty()
                    || alphas().filter(|&alpha| alpha < 127).count()
                        < 3 * image.width() as usize / 2 + image.height() as usize
            );
        }
    }
}

#[test]
fn a_viewers_limit_is_named() {
    run("dragon 21 --exact -q", "").warns(&["librsvg", "10 MB"]);
    run(
        "zorder 8 --size 3000 --show numbers --notation base4 -q -o a.svg",
        "",
    )
    .warns(&["librsvg", "500,000"]);
    run("dragon 5 --size 65536x20 -q", "").warns(&["Firefox", "65,535"]);
    assert_eq!(
        run("dragon 18 --exact -q", "").errors + &run("dragon 5 --size 65535x20 -q", "").errors,
        ""
    );
}

#[test]
fn a_vast_canvas_makes_a_small_file() {
    for figure in [
        "dragon 36",
        "dragon 34 --joins round",
        "dragon 62 --zoom 8000",
        "dragon 62",
        "zorder 18",
    ] {
        let document = svg(&format!("{figure} --size 1000000"), "");
        let image = rendered(&document, 0.0002);
        assert!(
            document.len() < 3_000_000
                && image.pixels().filter(|pixel| pixel[1] < 220).count() > 2000,
            "{figure}"
        );
    }
}

/// The paths of a document as a plotter sees them, with no clipping: whether each is a stroke, and its points.
fn plotted(document: &str) -> Vec<(bool, kurbo::BezPath)> {
    let tree = Document::parse(document).unwrap();
    let drawn = tree
        .descendants()
        .filter(|node| !node.ancestors().any(|outer| outer.has_tag_name("defs")));
    let shapes =
        drawn.filter(|node| ["path", "rect", "use", "image"].contains(&node.tag_name().name()));
    let path = |node: resvg::usvg::roxmltree::Node| {
        kurbo::BezPath::from_svg(node.attribute("d").expect("only paths")).unwrap()
    };
    shapes
        .map(|node| (node.attribute("fill") == Some("none"), path(node)))
        .collect()
}

#[test]
fn a_plotter_stays_inside_the_margin() {
    for figure in [
        "dragon 10 --zoom 4",
        "dragon 17 --zoom 1.5",
        "dragon 3 --view 0,-1,1,0 --show ends,points",
    ] {
        let document = svg(
            &format!("{figure} --exact --size 297x210mm --dpi 254 --margin 30mm --plain"),
            "",
        );
        let bounds = plotted(&document)
            .iter()
            .map(|(_, path)| kurbo::Shape::bounding_box(path))
            .reduce(|a, b| a.union(b));
        let (bounds, inside) = (
            bounds.unwrap(),
            kurbo::Rect::new(299.9, 299.9, 2670.1, 1800.1),
        );
        assert!(
            inside.contains_rect(bounds) && bounds.height() > 1400.0,
            "{figure}: {bounds}"
        );
    }
}

#[test]
fn a_plotted_traversal_is_one_stroke_and_nothing_else() {
    let options = "--plain --show path --color black --size A4 --margin 15mm --line-width 0.3mm";
    let document = svg(&format!("zorder 7 --layout hilbert {options}"), "");
    let [(true, path)] = &plotted(&document)[..] else {
        panic!("{document:.900}")
    };
    let metres = kurbo::Shape::perimeter(path, 1e-3) / 300.0 * 0.0254;
    assert!(
        (metres - 23.04).abs() < 0.01 && document.contains("stroke=\"#000000\""),
        "{metres}"
    );
    assert_eq!(
        path.elements()
            .iter()
            .filter(|element| matches!(element, kurbo::PathEl::MoveTo(_)))
            .count(),
        1
    );
}

#[test]
fn five_million_values_make_a_small_file() {
    let noise = (0..5_000_000u64).map(|index| {
        (index
            .wrapping_mul(index)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> 40) as f64
    });
    let heatmap = curvefig::HeatmapFigure::new()
        .draw(noise, &curvefig::Style::new())
        .unwrap();
    let document = heatmap.picture.to_svg();
    assert!(
        document.len() < 2_000_000
            && document
                .split('"')
                .all(|attribute| attribute.len() < 1_000_000)
    );
    assert!(
        difference(
            &rendered(&document, 1.0),
            &heatmap.picture.to_image().unwrap(),
            1
        ) < 1.0
    );
}

#[test]
fn no_background_shows_between_cells() {
    let noise = |count: u64| {
        (0..count)
            .map(|row| format!("{}\n", row * row % 1013))
            .collect::<String>()
    };
    let inside = "dragon 20 --view 0,0,9,9 --arms 4 --squares --highlight blue --line-width 0.01";
    for (arguments, input) in [
        ("heatmap", noise(256)),
        ("heatmap", noise(1 << 18)),
        ("zorder 4 --heatmap", String::new()),
        (inside, String::new()),
    ] {
        let document = svg(
            &format!("{arguments} --plain --background transparent"),
            input,
        );
        for scale in [1.5, 101.0 / rendered(&document, 1.0).width() as f32] {
            assert!(
                rendered(&document, scale)
                    .pixels()
                    .all(|pixel| pixel[3] == 255),
                "{arguments} at {scale}"
            );
        }
    }
}

#[test]
fn users_text_stays_text() {
    let document = svg(
        "dragon 3 --title '<b>&\"\u{1}' --alt ']]></desc>\u{1b}'",
        "",
    );
    let tree = Document::parse(&document).unwrap();
    let text = |name| {
        tree.descendants()
            .find(|node| node.has_tag_name(name))
            .unwrap()
            .text()
            .unwrap()
    };
    assert_eq!(
        [text("title"), text("desc")],
        [r#"<b>&"\u{1}"#, r"]]></desc>\u{1b}"]
    );
    assert!(
        svg("zorder 3 2 3 --lang ko", "")
            .contains("<desc>Z 곡선 (N = 3); 2행 3열 → 방문 순서 13.</desc>")
    );
}

#[test]
fn two_figures_share_no_name() {
    let names = |arguments: &str| {
        let document = svg(&format!("{arguments} --theme auto"), "");
        let tree = Document::parse(&document).unwrap();
        tree.descendants()
            .flat_map(|node| [node.attribute("id"), node.attribute("class")])
            .flatten()
            .map(String::from)
            .collect::<HashSet<_>>()
    };
    let (first, second) = (names("dragon 4"), names("dragon 4 --color red"));
    assert!(!first.is_empty() && first.is_disjoint(&second));
}

#[test]
fn the_auto_theme_is_light_until_its_style_sheet_applies() {
    for figure in ["dragon 4 --steps", "dragon 24 --squares", "zorder 20"] {
        let auto = svg(&format!("{figure} --theme auto"), "");
        assert!(rendered(&auto, 0.5) == rendered(&svg(figure, ""), 0.5));
        let in_the_dark = auto
            .replace("@media (prefers-color-scheme: dark){", "")
            .replace("}}", "}");
        assert!(
            rendered(&in_the_dark, 0.5)
                == rendered(&svg(&format!("{figure} --theme dark"), ""), 0.5)
        );
    }
}

#[test]
fn an_exact_drawing_is_one_stroke_of_every_segment() {
    for generation in [6, 19] {
        let document = svg(
            &format!("dragon {generation} --exact --plain --joins sharp --size A4"),
            "",
        );
        let tree = Document::parse(&document).unwrap();
        let paths: Vec<_> = tree
            .descendants()
            .filter_map(|node| node.attribute("d"))
            .collect();
        assert_eq!(paths.concat().matches(['h', 'v']).count(), 1 << generation);
        assert!(
            paths
                .iter()
                .all(|path| path.len() < 1_000_000 && !path.contains('m'))
                && paths.len() < 8
        );
        assert!(!document.contains("<use") && document.contains("\"297mm\""));
    }
    let labelled = svg("squares --exact --title 제목", SAMPLE);
    assert!(!labelled.contains("<use") && labels(&labelled).is_empty());
    assert!(
        worst_tile(
            &rendered(&labelled, 1.0),
            &png("squares --title 제목", SAMPLE),
            TILE
        ) <= FOR_LINES
    );
}
