//! SVG files, rendered by resvg and compared with the PNG.

use crate::answers::SAMPLE;
use crate::support::{difference, png, rendered, svg};
use resvg::usvg::roxmltree::Document;
use std::collections::HashSet;

#[track_caller]
fn assert_same_picture(arguments: &str, input: &str, most_bytes: usize) {
    let document = svg(arguments, input);
    let difference = difference(&rendered(&document, 1.0), &png(arguments, input), 4);
    assert!(
        difference <= 3.0 && document.len() <= most_bytes,
        "{arguments}: {difference:.2} apart, {} bytes",
        document.len()
    );
}

#[test]
fn every_generation_is_small_and_matches_its_png() {
    for generation in (0..=26).chain([41, 61, 62]) {
        assert_same_picture(&format!("dragon {generation} --direction {}", generation % 3), "", 200_000);
        assert!(!svg(&format!("dragon {generation}"), "").contains("<image"));
    }
}

#[test]
fn every_kind_of_figure_matches_its_png() {
    let column: String = (0..70_000).map(|row| format!("{}\n", row * 7919 % 1013)).collect();
    for (arguments, input) in [
        ("squares --title '드래곤 커브' --theme dark", SAMPLE),
        ("dragon 20 --squares", ""),
        ("dragon 30 --arms 4", ""),
        ("dragon 13 --twin --joins sharp", ""),
        ("dragon 62 --zoom 1e5", ""),
        ("dragon 62 --zoom 2e7 --at 37%", ""),
        ("dragon 11 --steps", ""),
        ("zorder 4 --query 3-9,5-10 --chunks 16", ""),
        ("zorder 3 2 3 --notation binary", ""),
        ("zorder 15 12345 23456 --steps", ""),
        ("zorder 3 --tree", ""),
        ("zorder 32", ""),
        ("heatmap --order 6", &column),
        ("heatmap", &column),
    ] {
        assert_same_picture(arguments, input, 1_000_000);
    }
}

#[test]
fn five_million_values_make_a_small_file() {
    let noise =
        (0..5_000_000u64).map(|index| (index.wrapping_mul(index).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as f64);
    let heatmap = curvefig::HeatmapFigure::new().draw(noise, &curvefig::Style::new()).unwrap();
    let document = heatmap.picture.to_svg();
    assert!(document.len() < 2_000_000 && document.split('"').all(|attribute| attribute.len() < 1_000_000));
    assert!(difference(&rendered(&document, 1.0), &heatmap.picture.to_image().unwrap(), 1) < 1.0);
}

#[test]
fn no_background_shows_between_cells() {
    let noise = |count: u64| (0..count).map(|row| format!("{}\n", row * row % 1013)).collect::<String>();
    let inside = "dragon 20 --view 0,0,9,9 --arms 4 --squares --highlight blue --line-width 0.01";
    for (arguments, input) in [
        ("heatmap", noise(256)),
        ("heatmap", noise(1 << 18)),
        ("zorder 4 --heatmap", String::new()),
        (inside, String::new()),
    ] {
        let document = svg(&format!("{arguments} --plain --background transparent"), input);
        for scale in [1.5, 101.0 / rendered(&document, 1.0).width() as f32] {
            assert!(rendered(&document, scale).pixels().all(|pixel| pixel[3] == 255), "{arguments} at {scale}");
        }
    }
}

#[test]
fn users_text_stays_text() {
    let document = svg("dragon 3 --title '<b>&\"\u{1}' --alt ']]></desc>\u{1b}'", "");
    let tree = Document::parse(&document).unwrap();
    let text = |name| tree.descendants().find(|node| node.has_tag_name(name)).unwrap().text().unwrap();
    assert_eq!([text("title"), text("desc")], [r#"<b>&"\u{1}"#, r"]]></desc>\u{1b}"]);
    assert!(svg("zorder 3 2 3 --lang ko", "").contains("<desc>3차 Z 곡선; 2행 3열 → 방문 순서 13.</desc>"));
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
        let in_the_dark = auto.replace("@media (prefers-color-scheme: dark){", "").replace("}}", "}");
        assert!(rendered(&in_the_dark, 0.5) == rendered(&svg(&format!("{figure} --theme dark"), ""), 0.5));
    }
}

#[test]
fn an_exact_drawing_is_one_stroke_of_every_segment() {
    for generation in [6, 19] {
        let document = svg(&format!("dragon {generation} --exact --plain --joins sharp --size A4"), "");
        let tree = Document::parse(&document).unwrap();
        let paths: Vec<_> = tree.descendants().filter_map(|node| node.attribute("d")).collect();
        assert_eq!(paths.concat().matches(['h', 'v']).count(), 1 << generation);
        assert!(paths.iter().all(|path| path.len() < 1_000_000 && !path.contains('m')) && paths.len() < 8);
        assert!(!document.contains("<use") && document.contains("\"297mm\""));
    }
    let labelled = svg("squares --exact --title 제목", SAMPLE);
    assert!(
        !labelled.contains("<use")
            && difference(&rendered(&labelled, 1.0), &png("squares --title 제목", SAMPLE), 4) < 1.0
    );
}
