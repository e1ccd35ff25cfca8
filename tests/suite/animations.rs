//! The pace and the size of animations.

use crate::answers::SAMPLE;
use crate::support::{Folder, decoded, difference, png, run, worst_tile};
use curvefig::RgbaImage;
use image::{AnimationDecoder, codecs::png::PngDecoder};
use std::io::Cursor;

pub fn frames(arguments: &str, input: &str) -> Vec<RgbaImage> {
    let file = run(&format!("{arguments} -o - --format apng"), input).bytes();
    let frames = PngDecoder::new(Cursor::new(file))
        .unwrap()
        .apng()
        .unwrap()
        .into_frames();
    frames.map(|frame| frame.unwrap().into_buffer()).collect()
}

/// In hundredths of a second, if the GIF and the APNG agree.
fn delays(arguments: &str) -> Vec<u16> {
    let [gif, apng] = ["gif", "apng"]
        .map(|format| run(&format!("{arguments} -o - --format {format}"), SAMPLE).bytes());
    let decoder = gif::DecodeOptions::new()
        .read_info(Cursor::new(gif))
        .unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let delays: Vec<u16> = decoder
        .into_iter()
        .map(|frame| frame.unwrap().delay)
        .collect();
    let frames = PngDecoder::new(Cursor::new(apng))
        .unwrap()
        .apng()
        .unwrap()
        .into_frames();
    let others = frames
        .map(|frame| std::time::Duration::from(frame.unwrap().delay()).as_millis() as u16 / 10);
    assert_eq!(others.collect::<Vec<_>>(), delays);
    delays
}

#[test]
fn animations_repeat_pause_and_move_smoothly() {
    for figure in [
        "dragon 7 --animate unfold",
        "dragon 14 --animate grow",
        "dragon 20 --animate zoom",
        "zorder 3 --animate grow",
        "squares --animate grow",
    ] {
        let arguments = format!("{figure} --size 200 --frames 120 --fps 20");
        assert_eq!(delays(&arguments), [vec![5; 119], vec![150]].concat());
        let images = frames(&arguments, SAMPLE);
        let changes: Vec<f64> = images
            .windows(2)
            .map(|pair| difference(&pair[0], &pair[1], 25))
            .collect();
        assert!(
            changes
                .windows(3)
                .all(|three| three[1] < 1.5 + 2.0 * three[0].max(three[2])),
            "{figure} jumps: {changes:.1?}"
        );
        assert!(difference(&images[0], &images[119], 1) > 1.0);
    }
}

#[test]
fn the_last_frame_is_held_as_long_as_asked() {
    assert_eq!(
        delays("dragon 4 --animate grow --size 60 --frames 3 --hold 0"),
        [4, 4, 4]
    );
    assert_eq!(
        delays("dragon 62 --animate loop --size 60 --frames 3 --hold 2.5"),
        [4, 4, 250]
    );
    run("dragon 4 --hold 1", "").fails(2, &["--animate"]);
}

#[test]
fn a_loop_has_no_pause_and_no_jump() {
    for curves in ["62", "61 --arms 4", "50 --twin --theme dark"] {
        let arguments = format!("dragon {curves} --animate loop --size 120 --frames 24");
        assert_eq!(delays(&arguments), [4; 24]);
        let images = frames(&arguments, "");
        let steps: Vec<f64> = (0..24)
            .map(|frame| difference(&images[frame], &images[(frame + 1) % 24], 1))
            .collect();
        assert!(
            steps[23] > 0.5 && steps[..23].iter().any(|&step| step >= steps[23]),
            "{curves}: {steps:.1?}"
        );
    }
}

#[test]
fn a_loop_names_the_least_generation_that_works() {
    let call = |generation: u32| {
        run(
            &format!("dragon {generation} --animate loop --size 120 --frames 2"),
            "",
        )
    };
    let refused = call(5);
    let numbers = refused
        .errors
        .split(|next: char| !next.is_ascii_digit())
        .flat_map(str::parse::<u32>);
    let least = numbers.filter(|&number| number <= 62).max().unwrap();
    assert_eq!(
        [refused.status, call(least - 1).status, call(least).status],
        [2, 2, 0]
    );
}

#[test]
fn arms_grow_together() {
    let frame = &frames(
        "dragon 10 --arms 4 --animate grow --plain --color black --size 200 --frames 5",
        "",
    )[2];
    assert!(
        worst_tile(frame, &image::imageops::rotate180(frame), 20) < 20.0
            && frame.iter().any(|&byte| byte < 100)
    );
}

#[test]
fn what_stays_is_stored_once() {
    for format in ["gif", "apng"] {
        let size = |more: &str| {
            run(
                &format!("zorder 4 --size 400 {more} -o - --format {format}"),
                "",
            )
            .bytes()
            .len()
        };
        assert!(size("--animate grow") < 3 * size(""), "{format}");
    }
}

/// The frames of an animation with all their colours.
fn stills(arguments: &str) -> Vec<RgbaImage> {
    let folder = Folder::new();
    folder
        .run(&format!("{arguments} -o {{frame}}.png"), "")
        .text();
    folder
        .files()
        .iter()
        .map(|name| decoded(&folder.read(name)))
        .collect()
}

#[test]
fn no_step_of_a_shaded_loop_stands_out_from_its_neighbours() {
    for curves in [
        "62",
        "62 --arms 4",
        "62 --arms 4 --color red,green,blue,yellow",
        "62 --angle 97 --twin",
        "62 --angle 120 --arms 3",
        "62 --rotate 10",
    ] {
        let images = stills(&format!(
            "dragon {curves} --animate loop --size 200x200 --frames 48"
        ));
        let steps: Vec<f64> = (0..50)
            .map(|frame| difference(&images[frame % 48], &images[(frame + 1) % 48], 2))
            .collect();
        for three in steps.windows(3) {
            assert!(
                three[1] < 1.2 * three[0].max(three[2]),
                "{curves}: {steps:.1?}"
            );
        }
    }
}

#[test]
fn each_arm_of_a_loop_has_its_listed_colour() {
    let call = "dragon 62 --arms 4 --animate loop --color red,green,blue,yellow --size 200 --frames 2 --shade 0";
    let image = &stills(call)[0];
    for color in [
        [255, 0, 0, 255],
        [0, 128, 0, 255],
        [0, 0, 255, 255],
        [255, 255, 0, 255],
    ] {
        assert!(image.pixels().filter(|pixel| pixel.0 == color).count() > 5000);
    }
}

#[test]
fn unfolding_is_steady_and_the_copy_has_its_own_colour() {
    let images =
        stills("dragon 15 --animate unfold --theme dark --plain --size 400 --background black");
    let light = |image: &RgbaImage| image.pixels().map(|pixel| f64::from(pixel[1])).sum::<f64>();
    let changes: Vec<f64> = images
        .windows(2)
        .map(|pair| light(&pair[1]) / light(&pair[0]))
        .collect();
    assert!(
        changes.iter().all(|change| (0.8..1.25).contains(change)),
        "{changes:.2?}"
    );
    for color in [[0x56, 0xb4, 0xe9, 255], [0xff, 0x8f, 0x45, 255]] {
        assert!(images[89].pixels().filter(|pixel| pixel.0 == color).count() > 3000);
    }
}

#[test]
fn the_first_frame_of_a_growing_curve_is_not_blank() {
    for generation in [0, 5, 16, 62] {
        let first = &frames(
            &format!("dragon {generation} --animate grow --plain --size 300"),
            "",
        )[0];
        assert!(first.pixels().any(|pixel| pixel[1] < 128), "{generation}");
    }
}

#[test]
fn a_gif_that_cannot_keep_its_rate_says_so() {
    let call = "dragon 62 --animate loop --size 60 --frames 3 -q";
    run(&format!("{call} --fps 40"), "").warns(&["33.3", "not 40"]);
    for options in ["--fps 50", "--fps 40 --format apng", "--fps 40 --hold 1"] {
        assert_eq!(run(&format!("{call} {options}"), "").errors, "");
    }
}

#[test]
fn each_frame_is_a_file_of_its_own() {
    let folder = Folder::new();
    let call = "dragon 30 --size 200";
    folder
        .run(
            &format!("{call} --animate grow --frames 10 -o f{{frame}}.png"),
            "",
        )
        .text();
    let names: Vec<String> = (1..=10).map(|number| format!("f{number:02}.png")).collect();
    assert_eq!(folder.files(), names);
    assert!(decoded(&folder.read("f10.png")) == png(call, ""));
    assert!(folder.read("f04.png") != folder.read("f05.png"));
    folder
        .run(
            "zorder 2 --animate grow --frames 2 --size 50 -o z{theme}{frame}.svg",
            "",
        )
        .text();
    assert_eq!(
        folder.files()[10..],
        ["zdark1.svg", "zdark2.svg", "zlight1.svg", "zlight2.svg"]
    );
    run("dragon 5 -o {frame}.png", "").fails(2, &["{frame}", "--animate"]);
    run("dragon 5 --animate grow -o a.png", "").fails(2, &["{frame}"]);
}

#[cfg(unix)]
#[test]
fn frames_outnumber_the_open_files_and_are_written_all_or_none() {
    let folder = Folder::new();
    let call = "dragon 9 --animate grow --frames 90 --size 20 -o {frame}.png";
    std::fs::create_dir(folder.path("77.png")).unwrap();
    folder.run(call, "").fails(1, &["77.png"]);
    assert_eq!(folder.files(), ["77.png"]);
    std::fs::remove_dir(folder.path("77.png")).unwrap();
    let limited = format!(
        "ulimit -n 30 && exec '{}' {call}",
        env!("CARGO_BIN_EXE_curvefig")
    );
    let mut shell = std::process::Command::new("sh");
    assert!(
        shell
            .args(["-c", &limited])
            .current_dir(folder.path(""))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(folder.files().len(), 90);
}
