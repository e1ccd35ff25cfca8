//! Pixels, against naive painters and against what an editor would ask.

use crate::answers::SAMPLE;
use crate::geometry::{VERTICES, any_curve, dragon, unfolded};
use crate::support::{ROOT, cases, decoded, difference, margins, png, run, worst_tile};
use curvefig::{
    Bounds, Color, Curve, DragonFigure, Format, Joins, Length, Point, RgbaImage, Rule, Size,
    Squares, Style,
};
use proptest::prelude::*;
use std::{collections::HashSet, io::Cursor, path::Path};

/// A window in black on nothing, so that alpha is coverage.
fn window(figure: DragonFigure, view: Bounds, pixels: u32, style: Style) -> RgbaImage {
    let style = style
        .plain(true)
        .size(Size::longer_side(pixels))
        .background(Color::TRANSPARENT);
    figure
        .view(view)
        .joins(Joins::Sharp)
        .draw(&style)
        .unwrap()
        .to_image()
        .unwrap()
}

fn around(centre: Point, reach: i64) -> Bounds {
    Bounds {
        min: Point::new(centre.x - reach, centre.y - reach),
        max: Point::new(centre.x + reach, centre.y + reach),
    }
}

/// The greatest difference from the coverage of disjoint rectangles, given in lattice units from the window's corner.
fn coverage_error(image: &RgbaImage, cell: f64, rectangles: impl Iterator<Item = [f64; 4]>) -> f64 {
    let (side, mut coverage) = (image.width() as usize, vec![0.0; image.len() / 4]);
    for [x0, y0, x1, y1] in
        rectangles.map(|rectangle| rectangle.map(|edge| (edge * cell).clamp(0.0, side as f64)))
    {
        let overlap =
            |pixel: usize, from: f64, to: f64| to.min(pixel as f64 + 1.0) - from.max(pixel as f64);
        for y in y0 as usize..y1.ceil() as usize {
            (x0 as usize..x1.ceil() as usize)
                .for_each(|x| coverage[y * side + x] += overlap(x, x0, x1) * overlap(y, y0, y1));
        }
    }
    image
        .pixels()
        .zip(coverage)
        .map(|(pixel, coverage)| (f64::from(pixel[3]) - 255.0 * coverage).abs())
        .fold(0.0, f64::max)
}

fn point_squares(
    points: impl IntoIterator<Item = Point>,
    view: Bounds,
    half: f64,
) -> impl Iterator<Item = [f64; 4]> {
    let unique: HashSet<Point> = points.into_iter().collect();
    unique
        .into_iter()
        .map(move |point| [point.x - view.min.x, point.y - view.min.y].map(|at| at as f64))
        .map(move |[x, y]| [x - half, y - half, x + half, y + half])
}

/// Whether generation 62 visits a point, by undoing the doubling instead of descending: each vertex n is
/// (1 - i) times vertex n / 2, or a step from that.
fn vertex_numbers(
    point: (i64, i64),
    depth: u32,
    known: &mut std::collections::HashMap<((i64, i64), u32), Vec<u64>>,
) -> Vec<u64> {
    if depth == 0 {
        return [(0, 0), (1, 0)]
            .into_iter()
            .zip(0..)
            .filter(|&(vertex, _)| vertex == point)
            .map(|(_, number)| number)
            .collect();
    } else if let Some(numbers) = known.get(&(point, depth)) {
        return numbers.clone();
    }
    let mut numbers = Vec::new();
    for (step, direction) in [(0, 0), (1, 0), (0, -1), (-1, 0), (0, 1)].into_iter().zip([
        None,
        Some(0),
        Some(1),
        Some(2),
        Some(3),
    ]) {
        let (x, y) = (point.0 - step.0, point.1 - step.1);
        if (x + y) % 2 == 0 {
            let evens = vertex_numbers(((x - y) / 2, (x + y) / 2), depth - 1, known)
                .into_iter()
                .map(|number| 2 * number);
            let leaves = |even: &u64| {
                direction.is_none_or(|direction| {
                    *even < 1 << depth && (even ^ (even >> 1)).count_ones() % 4 == direction
                })
            };
            numbers.extend(
                evens
                    .filter(leaves)
                    .map(|even| even + u64::from(direction.is_some())),
            );
        }
    }
    known.insert((point, depth), numbers.clone());
    numbers
}

#[test]
fn windows_of_generation_62_match_an_independent_oracle() {
    for (number, x, y, _) in VERTICES {
        let (view, mut known) = (around(Point::new(x, y), 12), Default::default());
        assert!(vertex_numbers((x, y), 62, &mut known).contains(&number));
        let near = (y - 13..=y + 13).flat_map(|y| (x - 13..=x + 13).map(move |x| Point::new(x, y)));
        let visited: Vec<Point> = near
            .filter(|point| !vertex_numbers((point.x, point.y), 62, &mut known).is_empty())
            .collect();
        let solid = window(DragonFigure::new([dragon(62)]), view, 36, Style::new());
        assert!(
            coverage_error(
                &solid,
                1.5,
                point_squares(visited.iter().copied(), view, 0.5)
            ) < 3.0,
            "vertex {number}"
        );

        let strokes = window(
            DragonFigure::new([dragon(62)]),
            view,
            240,
            Style::new().line_width(Length::pixels(4.0)),
        );
        for (dx, dy) in (0..24).flat_map(|dx| (0..24).map(move |dy| (dx, dy))) {
            let is_visited = visited.contains(&Point::new(view.min.x + dx, view.min.y + dy));
            assert_eq!(
                strokes[(dx as u32 * 10, dy as u32 * 10)][3] > 200,
                is_visited,
                "vertex {number}"
            );
        }
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn solid_curves_cover_their_points_exactly(
        curves in prop::collection::vec(any_curve(60, 5..18), 1..4),
        pixels in 160..390u32,
    ) {
        let view = around(Point::new(3, -8), 100);
        let image = window(
            DragonFigure::new(curves.clone()),
            view,
            pixels,
            Style::new(),
        );
        prop_assert!(
            coverage_error(
                &image,
                f64::from(pixels) / 200.0,
                point_squares(curves.into_iter().flat_map(unfolded), view, 0.5)
            ) < 3.0
        );
    }

    #[test]
    fn coarsened_curves_look_like_their_points(
        curve in any_curve(300, 17..20),
        pixels in 150..400u32,
    ) {
        let view = around(Point::new(0, 0), 600);
        let image = window(DragonFigure::new([curve]), view, pixels, Style::new());
        let visited: HashSet<Point> = unfolded(curve)
            .into_iter()
            .filter(|point| point.x.abs().max(point.y.abs()) < 600)
            .collect();
        let (mut naive, cell) = (vec![0.0; image.len() / 4], f64::from(pixels) / 1200.0);
        visited.iter().for_each(|point| {
            naive[((point.y + 600) as f64 * cell) as usize * pixels as usize
                + ((point.x + 600) as f64 * cell) as usize] += 255.0 * cell * cell
        });
        let naive = RgbaImage::from_fn(pixels, pixels, |x, y| {
            [naive[(y * pixels + x) as usize] as u8; 4].into()
        });
        let alpha = RgbaImage::from_fn(pixels, pixels, |x, y| [image[(x, y)][3]; 4].into());
        prop_assert!(difference(&alpha, &naive, 6) < 4.0);
    }

    #[test]
    fn sharp_strokes_cover_their_segments_exactly(
        curve in any_curve(9, 14..17),
        pixels in 450..1100u32,
        width in 0.6..2.0f64,
    ) {
        let (view, cell, points) = (
            around(Point::new(0, 0), 110),
            f64::from(pixels) / 220.0,
            unfolded(curve),
        );
        let half = width / 2.0 / cell;
        let sides = points.windows(2).map(|ends| {
            let [x, y] = [
                ends[0].x.min(ends[1].x) - view.min.x,
                ends[0].y.min(ends[1].y) - view.min.y,
            ]
            .map(|at| at as f64);
            if ends[0].y == ends[1].y {
                [x + half, y - half, x + 1.0 - half, y + half]
            } else {
                [x - half, y + half, x + half, y + 1.0 - half]
            }
        });
        let image = window(
            DragonFigure::new([curve]),
            view,
            pixels,
            Style::new().line_width(Length::pixels(width)),
        );
        prop_assert!(
            coverage_error(
                &image,
                cell,
                sides.chain(point_squares(points.iter().copied(), view, half))
            ) < 4.0
        );
    }

    #[test]
    fn the_highlight_covers_the_counted_squares(
        curves in prop::collection::vec(any_curve(40, 8..18), 1..4),
        rule in prop::sample::select(Rule::ALL),
        level in 0..4u32,
    ) {
        let (view, squares) = (
            around(Point::new(0, 0), 128),
            Squares::new(&curves, rule, None).unwrap(),
        );
        let style = Style::new().color(curvefig::Colors::from(Color::TRANSPARENT));
        let image = window(
            DragonFigure::of_squares(&squares),
            view,
            256 >> level,
            style,
        );
        let counted = squares.corners().map(|corner| {
            [0, 0, 1, 1]
                .map(f64::from)
                .into_iter()
                .zip([corner.x, corner.y].repeat(2))
                .map(|(side, at)| side + at as f64 + 128.0)
        });
        let counted = counted.map(|edges| edges.collect::<Vec<_>>().try_into().unwrap());
        prop_assert!(coverage_error(&image, 1.0 / f64::from(1 << level), counted) <= 17.0);
    }

    #[test]
    fn thick_lines_are_centred_and_whole(
        generation in 0..24u32,
        direction in 0..4,
        width in 1..14,
    ) {
        let hidden = "--hide grid,ticks,ends --margin 5 --size 300x260";
        let [left, top, right, bottom] = margins(&png(
            &format!("dragon {generation} --direction {direction} --line-width {width} {hidden}"),
            "",
        ));
        prop_assert!(
            left.abs_diff(right) <= 2
                && top.abs_diff(bottom) <= 2
                && left.min(top).min(right).min(bottom) >= 4,
            "{left} {top} {right} {bottom}"
        );
    }
}

#[test]
fn far_curves_have_the_pixels_of_near_ones() {
    for generation in [2, 15, 30] {
        assert!(
            png(
                &format!("dragon --curve 16777217,-1099511627775,0,{generation} --plain"),
                ""
            ) == png(&format!("dragon {generation} --plain"), "")
        );
    }
}

#[test]
fn sizes_are_met_exactly() {
    for (arguments, size) in [
        ("dragon 9 --size 333x777", (333, 777)),
        ("dragon 12 --size A5 --dpi 100", (827, 583)),
        ("dragon 14 --size a5 --dpi 100", (583, 827)),
        ("zorder 2 --size 100x50mm --dpi 254", (1000, 500)),
        ("zorder 2 --size 200x100 --pixel-ratio 1.5", (300, 150)),
        ("dragon 5 --view 0,0,30,20 --plain --size 300", (300, 200)),
    ] {
        assert_eq!(png(arguments, "").dimensions(), size);
    }
    for figure in [
        "dragon 0",
        "dragon 13 --title A",
        "dragon 40",
        "dragon 5 --steps",
        "zorder 4 1 1 --tree",
        "squares",
        "zorder 9",
    ] {
        for side in [1, 37, 401, 1000] {
            let (width, height) = png(&format!("{figure} --size {side}"), SAMPLE).dimensions();
            assert_eq!(width.max(height), side, "{figure}");
        }
    }
}

#[test]
fn a_wide_margin_adds_to_the_default_size() {
    for figure in ["dragon 3", "dragon 30", "squares", "zorder 3"] {
        let image = png(&format!("{figure} --margin 500"), SAMPLE);
        assert!(
            image.width().max(image.height()) > 1500
                && margins(&image)
                    .iter()
                    .all(|margin| (498..540).contains(margin)),
            "{figure}"
        );
    }
}

#[test]
fn a_grid_line_is_one_crisp_row() {
    let image = png(
        "dragon --curve 90,90,0,0 --view 0,0,7,7 --plain --show grid --size 200",
        "",
    );
    let column: Vec<u8> = (5..195)
        .map(|y| image[(10, y)][0])
        .filter(|&red| red < 255)
        .collect();
    assert_eq!(column, [column[0]; 6]);
}

#[test]
fn interiors_are_even_at_small_sizes() {
    for (generation, side) in
        (12..=22).flat_map(|generation| [(generation, 400), (generation, 500)])
    {
        // Four arms of a later generation fill the window, at the scale that this generation is fitted to.
        let reach = Some(dragon(generation).bounds())
            .map(|Bounds { min, max }| (max.x - min.x).max(max.y - min.y) / 2)
            .unwrap();
        let image = png(
            &format!(
                "dragon 40 --arms 4 --view -{reach},-{reach},{reach},{reach} --plain --color '#444' --size {side}"
            ),
            "",
        );
        let light = RgbaImage::from_fn(side, side, |x, y| {
            [((f64::from(image[(x, y)][0]) / 255.0).powf(2.2) * 255.0) as u8; 4].into()
        });
        let blurred = image::imageops::blur(&light, 4.0);
        let inner = (30..side - 30)
            .flat_map(|y| (30..side - 30).map(move |x| (x, y)))
            .map(|at| blurred[at][0]);
        let (least, most) = inner.fold((255, 0), |(least, most), light| {
            (light.min(least), light.max(most))
        });
        assert!(
            most < 200,
            "generation {generation} at {side} px is nearly blank"
        );
        assert!(
            most - least <= 8,
            "generation {generation} at {side} px swings from {least} to {most}"
        );
    }
}

#[test]
fn nothing_fades_or_vanishes() {
    let count = |arguments: &str, color: [u8; 4]| {
        png(arguments, "")
            .pixels()
            .filter(|pixel| pixel.0 == color)
            .count()
    };
    assert!(count("dragon 20 --squares --highlight red", [255, 0, 0, 255]) > 80_000);
    assert!(count("dragon 62 --color blue", [0, 0, 255, 255]) > 80_000);
    assert!(
        count(
            "dragon --curve 0,0,0,50 --curve 20000000,20000000,0,1 --color blue,red --hide legend",
            [255, 0, 0, 255]
        ) > 0
    );
    for zoom in ["10", "1e3", "1e5", "1e7", "1e8"] {
        let blank = count(
            &format!("dragon 62 --zoom {zoom} --plain --size 300x300"),
            [255; 4],
        );
        assert!(
            (9_000..85_000).contains(&blank),
            "{blank} blank pixels at zoom {zoom}"
        );
    }
}

#[test]
fn transparency_leaves_no_fringe() {
    for generation in [5, 13, 15, 30] {
        let image = png(
            &format!("dragon {generation} --plain --size 500 --color red --background transparent"),
            "",
        );
        assert!(
            image
                .pixels()
                .all(|pixel| pixel[3] == 0 || pixel.0[..3] == [255, 0, 0])
                && image.pixels().any(|pixel| pixel[3] == 0)
        );
    }
}

#[test]
fn titles_have_real_glyphs_and_are_never_cut() {
    assert_eq!(
        run("dragon 3 -o a.png --title '드래곤 커브'", "").errors,
        ""
    );
    assert!(png("dragon 3 --title \u{1100}\u{1161}", "") == png("dragon 3 --title 가", ""));
    for title in ["0x10", "격자4x4"] {
        let glyphs = |title: &str| {
            crate::support::svg(&format!("dragon 30 --title {title}"), "")
                .matches("<path")
                .count()
        };
        assert_eq!(
            glyphs(title),
            glyphs(&format!("{title}가x")) - 1,
            "the x changes its form in {title}"
        );
    }
    assert!(
        run("dragon 3 -q --title 🐉", "")
            .errors
            .contains("warning: no font has a glyph for \"🐉\" (U+1F409)")
    );
    for title in ["many words ".repeat(30), "W".repeat(200)] {
        assert!(
            margins(&png(&format!("dragon 20 --size 400 --title '{title}'"), ""))
                .iter()
                .all(|&margin| margin >= 15)
        );
    }
}

#[test]
fn bytes_do_not_depend_on_threads() {
    let table: String = (0..300_000)
        .map(|row| format!("{}\n", f64::from(row).sin()))
        .collect();
    for arguments in [
        "dragon 41 --size 2000 --squares -o -",
        "dragon 14 -o - --format svg",
        "dragon 9 --animate zoom --frames 9 -o -",
        "heatmap -o -",
        "heatmap --json",
    ] {
        let [one, two, five] = [1, 2, 5]
            .map(|threads| run(&format!("{arguments} --threads {threads}"), &table).bytes());
        assert!(one == two && one == five, "{arguments}");
    }
}

#[test]
fn a_streamed_file_has_the_pixels_of_the_image() {
    for (curve, size, background) in [
        ("0,0,0,30", "1500", "white"),
        ("0,0,1,13", "9000x130", "transparent"),
        ("0,0,0,6", "300", "#ff000080"),
    ] {
        let style = Style::new()
            .size(size.parse::<Size>().unwrap())
            .background(background.parse::<Color>().unwrap())
            .alt("용 곡선");
        let (picture, mut file) = (
            DragonFigure::new([curve.parse::<Curve>().unwrap()])
                .draw(&style)
                .unwrap(),
            Vec::new(),
        );
        picture.write(Format::Png, &mut file).unwrap();
        assert!(decoded(&file) == picture.to_image().unwrap());
        let reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        assert_eq!(reader.info().utf8_text[1].get_text().unwrap(), "용 곡선");
    }
}

#[test]
fn a_gif_keeps_the_faint_parts_of_a_transparent_figure() {
    let figure = "dragon 4 --background transparent --show grid";
    let file = run(&format!("{figure} -o - --format gif"), "").bytes();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frame = options
        .read_info(Cursor::new(file))
        .unwrap()
        .into_iter()
        .next()
        .unwrap()
        .unwrap();
    let (soft, hard) = (
        png(figure, ""),
        RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.into()).unwrap(),
    );
    assert!(
        worst_tile(&soft, &hard, 2) < 12.0
            && hard.pixels().filter(|pixel| pixel[3] == 0).count() > hard.len() / 8
    );
}

/// These catch a change, not a fault. `UPDATE_REFERENCES=1` rewrites them, and fails so that someone looks.
#[test]
fn small_figures_keep_their_look() {
    let mut changed = Vec::new();
    for (name, arguments) in [
        ("squares", "squares"),
        ("solid", "dragon 30 --theme dark"),
        ("steps", "dragon 2 --steps"),
        ("query", "zorder 2 --query 1-2,1-2"),
    ] {
        let (path, image) = (
            Path::new(ROOT).join(format!("tests/suite/references/{name}.png")),
            png(&format!("{arguments} --size 360"), SAMPLE),
        );
        let reference = image::open(&path)
            .map(image::DynamicImage::into_rgba8)
            .unwrap_or_default();
        if reference.dimensions() != image.dimensions() || difference(&reference, &image, 1) > 0.02
        {
            let update = std::env::var_os("UPDATE_REFERENCES").is_some();
            changed.push(if update {
                path
            } else {
                Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"))
            });
            image.save(&changed[changed.len() - 1]).unwrap();
        }
    }
    assert!(changed.is_empty(), "look at {changed:?}");
}
