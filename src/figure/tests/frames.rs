//! Frames that hold only their changes add up to the frames painted whole.

use crate::figure::{DragonFigure, ZOrderFigure};
use crate::geometry::{Curve, Direction, Grid, Layout, Point};
use crate::picture::{Format, Picture};
use crate::style::{Animation, Size, Style};
use image::{AnimationDecoder, RgbaImage, codecs::png::PngDecoder};
use std::{collections::HashMap, io::Cursor};

/// The frames of an animation, as a browser shows them.
fn played(picture: &Picture, format: Format) -> Vec<RgbaImage> {
    let mut file = Vec::new();
    picture.write(format, &mut file).unwrap();
    if format == Format::Apng {
        let frames = PngDecoder::new(Cursor::new(file))
            .unwrap()
            .apng()
            .unwrap()
            .into_frames();
        return frames.map(|frame| frame.unwrap().into_buffer()).collect();
    }
    let mut options = gif::DecodeOptions::new();
    let mut canvas = RgbaImage::new(picture.width(), picture.height());
    options.set_color_output(gif::ColorOutput::RGBA);
    let play = |frame: gif::Frame| {
        let [left, top, width, height] =
            [frame.left, frame.top, frame.width, frame.height].map(u32::from);
        let places = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
        let pixels = places
            .clone()
            .zip(frame.buffer.as_chunks::<4>().0)
            .filter(|(_, pixel)| pixel[3] > 0);
        pixels.for_each(|(place, &pixel)| canvas[place].0 = pixel);
        let shown = canvas.clone();
        if frame.dispose == gif::DisposalMethod::Background {
            places.for_each(|place| canvas[place].0 = [0; 4]);
        }
        shown
    };
    options
        .read_info(Cursor::new(file))
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .map(play)
        .collect()
}

#[test]
fn every_decoded_frame_is_the_frame_painted_whole() {
    let dragon = |generation| {
        DragonFigure::new([Curve::new(Point::new(0, 0), Direction::Up, generation).unwrap()])
    };
    for background in ["white", "transparent", "#0008"] {
        let style = |motion| {
            let style = Style::new()
                .size(Size::longer_side(150))
                .background(background.parse().ok());
            style.animate(motion).frames(21)
        };
        let pictures = [
            dragon(5).draw(&style(Animation::Unfold)),
            dragon(14).draw(&style(Animation::Grow)),
            dragon(20).draw(&style(Animation::Zoom)),
            dragon(62).shade(0.0).draw(&style(Animation::Loop)),
            ZOrderFigure::new(Grid::new(2, Layout::Z).unwrap()).draw(&style(Animation::Grow)),
        ];
        for (kind, picture) in pictures.into_iter().map(Result::unwrap).enumerate() {
            let draw = &picture.motion.as_ref().unwrap().draw;
            let whole = |number| {
                Picture {
                    drawing: draw(number).into(),
                    ..picture.clone()
                }
                .to_image()
                .unwrap()
            };
            let whole: Vec<_> = (0..21).map(whole).collect();
            for format in [Format::Gif, Format::Apng] {
                // A colour always gets the same entry of the palette, so any pixel left from another frame shows.
                let frames = played(&picture, format);
                let mut entries = HashMap::new();
                let mut error = 0;
                assert_eq!(frames.len(), whole.len());
                for (painted, shown) in whole
                    .iter()
                    .zip(&frames)
                    .flat_map(|(a, b)| a.pixels().zip(b.pixels()))
                {
                    assert_eq!(
                        *entries.entry(painted).or_insert(shown),
                        shown,
                        "{kind} on {background} as {format}"
                    );
                    let is_comparable =
                        painted[3] > 0 && (format == Format::Apng || painted[3] == 255);
                    error += u64::from(is_comparable)
                        * (0..4)
                            .map(|c| u64::from(painted[c].abs_diff(shown[c])))
                            .sum::<u64>();
                }
                assert!(
                    error < 21 * 3 * whole[0].len() as u64,
                    "{kind} on {background} as {format}: {error}"
                );
            }
        }
    }
}
