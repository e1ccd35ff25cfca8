//! The pace and the size of animations.

use crate::answers::SAMPLE;
use crate::support::{difference, run, worst_tile};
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
