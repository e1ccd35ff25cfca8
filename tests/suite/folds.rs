//! Curves at other angles, and turned pictures, against a naive walk.

use crate::animations::frames;
use crate::geometry::{any_curve, dragon};
use crate::support::{
    Folder, cases, decoded, difference, json, labels, margins, png, run, svg, worst_tile,
};
use curvefig::{
    Color, Colors, Curve, DragonFigure, FoldedCurves, Joins, Length, Place, RgbaImage, Rotation,
    Size, Style,
};
use kurbo::{Affine, Line, ParamCurveNearest, Point, Rect, Vec2};
use proptest::prelude::*;

/// Segment by segment, from the definition.
fn walked(curve: Curve, angle: f64) -> Vec<Point> {
    let mut points = vec![Point::new(curve.start().x as f64, curve.start().y as f64)];
    for segment in 0..curve.segment_count() {
        let turns = f64::from((segment ^ (segment >> 1)).count_ones());
        let degrees = 90.0 * f64::from(curve.direction() as u8) + (180.0 - angle) * turns;
        points.push(points[segment as usize] + Vec2::from_angle(-degrees.to_radians()));
    }
    points
}

fn any_angle() -> impl Strategy<Value = f64> {
    prop_oneof![
        0.01..=180.0,
        89.0..100.0,
        Just(60.0),
        Just(120.0),
        Just(180.0)
    ]
}

/// The picture in black on nothing, so that alpha is coverage, with the walk's points in its pixels.
fn drawn_and_walked(
    curve: Curve,
    angle: f64,
    tilt: f64,
    zoom: Option<f64>,
    width: f64,
) -> (RgbaImage, Vec<Point>) {
    let style = Style::new()
        .plain(true)
        .size(Size::pixels(160, 120))
        .background(Color::TRANSPARENT)
        .color(Colors::from(Color::rgb(0, 0, 0)))
        .line_width(Length::pixels(width));
    let figure = DragonFigure::new([curve])
        .angle(angle)
        .joins(Joins::Round)
        .zoom(zoom);
    let picture = figure.rotate(Rotation::Degrees(tilt)).draw(&style).unwrap();
    let plot = &picture.plots()[0];
    let scale = (plot.pixels[2] - plot.pixels[0]) / (plot.edges[2] - plot.edges[0]);
    let points = walked(curve, angle);
    let to_pixels = Affine::translate((plot.pixels[0], plot.pixels[1]))
        * Affine::scale(scale)
        * Affine::translate((-plot.edges[0], -plot.edges[1]))
        * Affine::rotate(-tilt.to_radians())
        * Affine::translate(-points[0].to_vec2());
    let placed = points.into_iter().map(|point| to_pixels * point).collect();
    (picture.to_image().unwrap(), placed)
}

/// How far the middle of each pixel is from a line, up to `reach`.
fn distances(image: &RgbaImage, points: &[Point], reach: f64) -> Vec<f64> {
    let canvas = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
    let mut least = vec![reach; canvas.area() as usize];
    for &[from, to] in points.array_windows() {
        let near = Rect::from_points(from, to)
            .inflate(reach, reach)
            .expand()
            .intersect(canvas);
        for y in near.y0 as usize..near.y1 as usize {
            for x in near.x0 as usize..near.x1 as usize {
                let middle = Point::new(x as f64 + 0.5, y as f64 + 0.5);
                let distance = Line::new(from, to).nearest(middle, 0.0).distance_sq.sqrt();
                let pixel = &mut least[y * image.width() as usize + x];
                *pixel = pixel.min(distance);
            }
        }
    }
    least
}

proptest! {
    #![proptest_config(cases(80))]

    #[test]
    fn points_end_and_bounds_are_those_of_a_walk(
        curve in any_curve(1000, 0..12),
        angle in any_angle(),
    ) {
        let folded = FoldedCurves::new(&[curve], angle).unwrap();
        let naive = walked(curve, angle);
        let points: Vec<Point> = folded.points().map(|[x, y]| Point::new(x, y)).collect();
        prop_assert_eq!(points.len(), naive.len());
        prop_assert!(
            points
                .iter()
                .zip(&naive)
                .all(|(a, b)| a.distance(*b) < 1e-8)
        );
        let [x, y] = folded.end();
        prop_assert!(naive[naive.len() - 1].distance((x, y).into()) < 1e-8);
        let rect = naive
            .iter()
            .fold(Rect::from_points(naive[0], naive[0]), |rect, &point| {
                rect.union_pt(point)
            });
        let sides = [rect.x0, rect.y0, rect.x1, rect.y1];
        prop_assert!(
            folded
                .bounds()
                .iter()
                .zip(sides)
                .all(|(a, b)| (a - b).abs() < 1e-8)
        );
    }

    #[test]
    fn right_angles_give_the_lattice(curve in any_curve(1 << 40, 0..63)) {
        let folded = FoldedCurves::new(&[curve], 90.0).unwrap();
        let bounds = curve.bounds();
        prop_assert_eq!(folded.end(), [curve.end().x as f64, curve.end().y as f64]);
        prop_assert_eq!(
            folded.bounds(),
            [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y].map(|side| side as f64)
        );
        let points = curve.points().map(|point| [point.x as f64, point.y as f64]);
        prop_assert!(folded.points().take(300).eq(points.take(300)));
    }

    /// The generations, zooms and widths reach paths, instances, stamps and wide pens.
    #[test]
    fn the_pixels_are_those_of_a_walk(
        curve in any_curve(9, 7..16),
        angle in prop_oneof![70.0..180.0, 88.0..97.0, Just(90.0)],
        tilt in 1.0..359.0,
        zoom in prop::option::of(1.0..4.0),
        width in prop_oneof![1.0..4.0f64, 4.0..14.0],
    ) {
        let (image, points) = drawn_and_walked(curve, angle, tilt, zoom, width);
        // A round corner cuts its vertex, and a wide pen skips the finest turns.
        let slack = 1.0 + 0.12 * width + (0.25 * points[0].distance(points[1])).min(4.0);
        let distances = distances(&image, &points, width / 2.0 + slack + 1.0);
        let mut inked = 0;
        for ((x, y, pixel), distance) in image.enumerate_pixels().zip(distances) {
            let is_inside = (1..159).contains(&x) && (1..119).contains(&y);
            prop_assert!(
                pixel[3] == 0 || distance < width / 2.0 + slack,
                "ink at {x},{y}, {distance} away"
            );
            prop_assert!(
                pixel[3] > 240 || distance > width / 2.0 - slack || !is_inside,
                "a gap at {x},{y}"
            );
            inked += usize::from(pixel[3] > 100);
        }
        prop_assert!(inked > 50);
        // Thin lines have no pixel that must be full, so each vertex must have ink near it.
        for point in points
            .iter()
            .filter(|point| Rect::new(6.0, 6.0, 154.0, 114.0).contains(**point))
        {
            let around = Rect::from_center_size(*point, (2.0 * slack, 2.0 * slack)).expand();
            let mut pixels = (around.y0 as u32..around.y1 as u32)
                .flat_map(|y| (around.x0 as u32..around.x1 as u32).map(move |x| (x, y)));
            prop_assert!(
                pixels.any(|(x, y)| image
                    .get_pixel_checked(x, y)
                    .is_some_and(|pixel| pixel[3] > 60)),
                "no ink at {point}"
            );
        }
    }

    #[test]
    fn a_probe_names_the_vertex_that_a_mark_rings(
        generation in 2..9u32,
        angle in 95.0..180.0,
        tilt in 0.0..360.0,
        number in 0..4u64,
    ) {
        let curve = dragon(generation);
        let number = number * curve.segment_count() / 4;
        let accent = Color::rgb(255, 0, 255);
        let style = Style::new()
            .accent(accent)
            .mark(format!("{}%", 100 * number / curve.segment_count()), "");
        let picture = DragonFigure::new([curve])
            .angle(angle)
            .rotate(Rotation::Degrees(tilt))
            .draw(&style)
            .unwrap();
        let image = picture.to_image().unwrap();
        let ring: Vec<_> = image
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0 == [255, 0, 255, 255])
            .collect();
        let x = ring.iter().map(|(x, ..)| f64::from(*x) + 0.5).sum::<f64>() / ring.len() as f64;
        let y = ring
            .iter()
            .map(|(_, y, _)| f64::from(*y) + 0.5)
            .sum::<f64>()
            / ring.len() as f64;
        let Place::Folded { x, y, vertices, .. } = picture.probe(x as u32, y as u32).unwrap().place
        else {
            panic!("not a place among folded curves");
        };
        prop_assert_eq!(vertices, [(0, number)]);
        prop_assert!(walked(curve, angle)[number as usize].distance((x, y).into()) < 1e-8);
    }
}

#[test]
fn answers_follow_the_angle_and_not_the_rotation() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("dragon 2 --angle 120 --list points", "").text(),
        "0,0\n1,0\n1.5,-0.866025404\n1,-1.732050808\n1.5,-2.598076211"
    );
    assert_eq!(
        folder.run("dragon 62 --angle 180 --json", "").text(),
        r#"{"segments":4611686018427387904,"bounds":[0.0,0.0,4.611686018427388e+18,0.0],"end":[4.611686018427388e+18,0.0]}"#
    );
    folder.run("dragon 62 --angle 30 --json", "").text();
    assert!(folder.files().is_empty());
    for call in ["dragon 9 --squares", "dragon 9 --angle 100"] {
        assert_eq!(json(&format!("{call} --rotate 33"), ""), json(call, ""));
    }
    let twins = run("dragon 5 --angle 110 --twin --list points", "").text();
    let twins: Vec<&str> = twins.lines().collect();
    assert_eq!([twins[32], twins[65]], [twins[33], "0,0"]);
}

#[test]
fn at_a_right_angle_nothing_changes() {
    for call in [
        "dragon 5",
        "dragon 40",
        "dragon 4 --steps",
        "dragon 6 --squares",
        "dragon 9 --tile",
    ] {
        assert_eq!(svg(&format!("{call} --angle 90"), ""), svg(call, ""));
        assert_eq!(svg(&format!("{call} --rotate 360"), ""), svg(call, ""));
    }
    assert_eq!(json("dragon 9 --angle 90", ""), json("dragon 9", ""));
}

#[test]
fn a_quarter_turn_is_anticlockwise_and_takes_everything_along() {
    for call in [
        "40 --view -400000,-400000,1400000,1400000",
        "9 --view 0,-30,40,10 --squares",
        "30 --view 0,0,20000,20000 --tile",
    ] {
        let look = "--plain --size 300 --shade 0 --joins sharp";
        let upright = png(&format!("dragon {call} {look}"), "");
        let turned = png(&format!("dragon {call} {look} --rotate 90"), "");
        let expected = image::imageops::rotate270(&upright);
        assert!(
            difference(&turned, &expected, 10) < 3.5,
            "{call}: {}",
            difference(&turned, &expected, 10)
        );
        assert!(difference(&turned, &upright, 10) > 15.0, "{call}");
    }
}

/// The middle of each patch of red, in reading order of columns.
fn red_patches(image: &RgbaImage) -> Vec<Point> {
    let mut patches: Vec<Rect> = Vec::new();
    for (x, y, _) in image
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0 == [255, 0, 0, 255])
    {
        let point = Point::new(x.into(), y.into());
        match patches
            .iter_mut()
            .find(|patch| patch.inflate(24.0, 24.0).contains(point))
        {
            Some(patch) => *patch = patch.union_pt(point),
            None => patches.push(Rect::from_points(point, point)),
        }
    }
    patches.sort_by(|a, b| a.x0.total_cmp(&b.x0));
    patches.iter().map(Rect::center).collect()
}

#[test]
fn the_ends_are_level_with_the_start_on_the_left() {
    for call in [
        "7 --angle 100",
        "62 --angle 97 --direction up",
        "13 --rotate ends",
        "5 --angle 70",
    ] {
        let [start, end] = ["start", "end"].map(|place| {
            red_patches(&png(
                &format!("dragon {call} --accent red --color blue --mark {place}"),
                "",
            ))[0]
        });
        assert!(
            (start.y - end.y).abs() <= 1.0 && start.x + 100.0 < end.x,
            "{call}: {start} {end}"
        );
    }
}

#[test]
fn the_steps_of_a_subdivision_keep_their_ends_in_place() {
    for angle in [90, 110] {
        let folder = Folder::new();
        let marks = "--accent red --mark start --mark end";
        folder
            .run(
                &format!("dragon 7 --steps --rotate ends --angle {angle} {marks} -o {{panel}}.png"),
                "",
            )
            .text();
        let ends: Vec<_> = (1..=8)
            .map(|panel| red_patches(&decoded(&folder.read(&format!("{panel}.png")))))
            .collect();
        assert_eq!(ends[0].len(), 2);
        for panel in &ends {
            assert!(
                panel
                    .iter()
                    .zip(&ends[0])
                    .all(|(a, b)| a.distance(*b) <= 1.0),
                "{ends:?}"
            );
        }
    }
    assert!(
        labels(&svg("dragon 3 --steps --rotate ends", ""))
            .contains(&"each segment becomes two".into())
    );
    assert!(svg("dragon 3 --steps --angle 120 --rotate 0", "").contains("turned 120°"));
}

#[test]
fn a_turned_solid_has_no_holes_and_no_depth_is_blank() {
    for size in [300, 2100] {
        let inside = format!(
            "dragon 62 --arms 4 --at start --zoom 1e3 --rotate 33 --plain --size {size}x300 --background transparent"
        );
        assert!(png(&inside, "").pixels().all(|pixel| pixel[3] == 255));
    }
    for angle in [91, 100, 135, 180] {
        for zoom in ["30", "1e5", "1e8"] {
            let image = png(
                &format!("dragon 62 --angle {angle} --zoom {zoom} --plain --size 200x200"),
                "",
            );
            let inked = image.pixels().filter(|pixel| pixel[1] < 200).count();
            assert!(
                (150..36_000).contains(&inked),
                "{angle}° at {zoom}: {inked}"
            );
        }
    }
}

#[test]
fn a_strip_folds_from_a_level_line_to_the_still() {
    for call in [
        "dragon 11 --angle 100",
        "dragon 62 --shade 0.5",
        "dragon 30 --rotate 20",
    ] {
        let look = "--plain --size 240x240";
        let images = frames(&format!("{call} {look} --animate fold --frames 40"), "");
        let [left, top, right, bottom] = margins(&images[0]);
        assert!(left + right < 90 && top + bottom > 234, "{call}");
        // Off the lattice, an outline is about half a pixel wider, which a small picture would make much of.
        let large = format!("{call} --plain --size 720x720");
        let last = frames(&format!("{large} --animate fold --frames 2"), "").remove(1);
        assert!(difference(&last, &png(&large, ""), 12) < 3.0, "{call}");
        let changes: Vec<f64> = images
            .windows(2)
            .map(|pair| difference(&pair[0], &pair[1], 24))
            .collect();
        let is_even = changes
            .windows(3)
            .all(|three| three[1] < 0.5 + 1.6 * three[0].max(three[2]));
        assert!(is_even, "{call}: {changes:.1?}");
    }
}

#[test]
fn a_smooth_corner_is_a_quarter_circle_that_a_thick_line_stays_inside() {
    // The two corners at -2,-1 of generation 4 are 0.41 of a segment apart.
    let call = "dragon 4 --view -3,-2,-1,0 --plain --size 200 --color black --line-width 30";
    assert_eq!(
        png(&format!("{call} --joins smooth"), "")[(100, 100)].0,
        [255; 4]
    );
    assert_eq!(png(&format!("{call} --joins round"), "")[(100, 100)][0], 0);
    let image = png(
        "dragon 1 --view 0,-1,1,0 --plain --size 400 --color black --line-width 4 --joins smooth",
        "",
    );
    for degrees in (5..90).step_by(10) {
        let on_arc =
            Point::new(200.0, 200.0) + 200.0 * Vec2::from_angle(f64::from(degrees).to_radians());
        let pixel = image[((on_arc.x - 0.5) as u32, (on_arc.y - 0.5) as u32)];
        assert_eq!(pixel[0], 0, "{degrees}°");
    }
}

#[test]
fn an_exact_folded_curve_is_one_stroke() {
    let document = svg(
        "dragon 13 --angle 100 --joins sharp --exact --plain --size A4",
        "",
    );
    let data = document
        .split(" d=\"")
        .nth(1)
        .unwrap()
        .split('"')
        .next()
        .unwrap();
    assert_eq!(data.matches(['l', 'h', 'v']).count(), 1 << 13);
    assert!(!data.contains('m') && document.matches("<path").count() == 1);
}

#[test]
fn what_needs_the_lattice_or_is_past_a_limit_is_refused() {
    for (call, mention) in [
        ("5 --angle 0", "above 0"),
        ("5 --angle 181 --json", "at most 180"),
        ("5 --angle nan", "above 0"),
        ("5 --rotate inf", "--rotate"),
        ("5 --rotate left", "ends"),
        ("5 --angle 100 --squares", "lattice"),
        ("5 --angle 100 --list squares", "lattice"),
        ("5 --angle 100 --list directions", "lattice"),
        ("5 --angle 100 --tile", "lattice"),
        ("5 --animate fold --tile", "lattice"),
        ("5 --animate fold --zoom 2", "--zoom"),
        ("5 --rotate 10 --show grid", "grid"),
        ("5 --zoom 2 --at 0.5,1", "whole numbers"),
        ("62 --angle 150 --zoom 2e12", "1e12"),
        ("21 --angle 89", "2^20"),
        ("20 --angle 60", "2^25"),
        ("13 --angle 60 --animate grow", "2^25"),
        ("20 --angle 80 --animate loop", "90 or more"),
    ] {
        run(&format!("dragon {call}"), "").fails(2, &[mention]);
    }
    run("dragon 20 --angle 85 --size 300", "").text();
    run("dragon 9 --angle 100 --zoom 9 --at 900.5,0", "").warns(&["no curve is in view"]);
}

#[test]
fn unfolding_ends_in_the_folded_curve() {
    let look = "dragon 6 --angle 120 --plain --size 300x200 --color black --accent black --line-width 2 --joins sharp";
    let last = frames(&format!("{look} --animate unfold --frames 2"), "").remove(1);
    let [left, top, right, bottom] = margins(&last);
    let unfolded =
        image::imageops::crop_imm(&last, left, top, 300 - left - right, 200 - top - bottom)
            .to_image();
    let still = png(look, "");
    let [left, top, right, bottom] = margins(&still);
    let still =
        image::imageops::crop_imm(&still, left, top, 300 - left - right, 200 - top - bottom)
            .to_image();
    let resized = image::imageops::thumbnail(&still, unfolded.width(), unfolded.height());
    assert!(worst_tile(&resized, &unfolded, 30) < 12.0);
}
