//! The quick readers and writers, against plain ones.

use crate::support::{Folder, cases, decoded, json, labels, run, svg};
use curvefig::*;
use proptest::{prelude::*, sample::select};
use std::io::Cursor;

type Plain<'a> = &'a dyn Fn(&[u8]) -> f64;

fn values(bins: &Bins) -> Vec<f64> {
    bins.cells().map(|cell| cell.value).collect()
}

/// Stretches of a few kinds, which do not line up with cells or blocks.
fn bytes(seed: u64, len: usize) -> Vec<u8> {
    let noise = |number: u64| {
        (number ^ seed)
            .wrapping_mul(number | 1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> 32
    };
    let byte = |at: u64| {
        let (bits, more) = [
            (0, 0),
            (0x1f, 0),
            (0x3f, 0x40),
            (0xff, 0),
            (1, 0xfe),
            (7, 0x79),
        ][noise(at / 1777) as usize % 6];
        noise(at) as u8 & bits | more
    };
    (0..len as u64).map(byte).collect()
}

fn commonest_class(cell: &[u8]) -> f64 {
    let class = |&byte: &u8| match byte {
        0 => 0,
        0xff => 4,
        0x80.. => 3,
        _ => 1 + usize::from(byte.is_ascii_graphic() || b" \t\n\r".contains(&byte)),
    };
    (0..5)
        .rev()
        .max_by_key(|&own| cell.iter().filter(|byte| class(byte) == own).count())
        .unwrap() as f64
}

fn entropy(block: &[u8]) -> f64 {
    let mut counts = [0.0; 256];
    block
        .iter()
        .for_each(|&byte| counts[usize::from(byte)] += 1.0 / block.len() as f64);
    counts
        .iter()
        .filter(|&&share| share > 0.0)
        .map(|share: &f64| -share * share.log2())
        .sum()
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn bytes_and_arrays_give_the_plain_results_from_a_file_or_a_pipe(
        seed in any::<u64>(),
        len in prop_oneof![70_000..300_000usize, 1_000_000..1_400_000usize],
        order in 0..5u32,
        seeks in any::<bool>(),
    ) {
        let bytes = bytes(seed, len);
        let bin = |input: &[u8], source: Source, order| {
            let (figure, style) = (HeatmapFigure::new().order(order), Style::new());
            if seeks {
                figure.bin_seekable(Cursor::new(input), &source, &style)
            } else {
                figure.bin(input, &source, &style)
            }
            .unwrap()
        };
        let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
        let of_values = |cell: &[u8]| mean(cell.iter().map(|&byte| byte.into()).collect());
        let header = format!(
            "{:<117}\n",
            format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({len},), }}")
        );
        let array = [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), &bytes].concat();
        let checks: [(Bins, Plain); 4] = [
            (
                bin(&bytes, Source::new().bytes(ByteView::Class), 2 * order),
                &commonest_class,
            ),
            (
                bin(&bytes, Source::new().bytes(ByteView::Entropy), order),
                &|cell| mean(cell.chunks(256).map(entropy).collect()),
            ),
            (
                bin(&bytes, Source::new().bytes(ByteView::Value), 2 * order),
                &of_values,
            ),
            (bin(&array, Source::new(), 2 * order), &of_values),
        ];
        prop_assert_eq!(
            checks[0].0.sum,
            bytes.iter().map(|&byte| f64::from(byte)).sum::<f64>()
        );
        for (bins, plain) in checks {
            let (found, expected) = (
                values(&bins),
                bytes
                    .chunks(bins.per_cell as usize)
                    .map(plain)
                    .collect::<Vec<_>>(),
            );
            prop_assert_eq!((found.len(), bins.count), (expected.len(), len as u128));
            prop_assert!(
                found
                    .iter()
                    .zip(expected)
                    .all(|(found, expected)| (found - expected).abs() < 1e-9)
            );
        }
    }

    /// Quotes around the first field keep a line from the quick reader.
    #[test]
    fn plain_lines_read_as_quoted_ones_do(
        odd in prop::collection::vec(
            (
                0..700usize,
                "-?[0-9]{1,10}([.][0-9]{0,12})?|NA| 7 |€3.5|1e3||oops|1,2",
            ),
            0..6,
        ),
        first in select(vec!["7", "2030-01-01 05:00", "서울", "Total", "#5"]),
        end in select(vec![
            "\n",
            "\r\n",
            ",x\n",
            ",a remark that takes the line past thirty-two bytes\n",
        ]),
    ) {
        let read = |quote: &str| {
            let line = |row: usize| {
                let value = odd
                    .iter()
                    .find(|(at, _)| *at == row)
                    .map_or(format!("{:.2}", row as f64 * 1.37 - 99.0), |(_, odd)| {
                        odd.clone()
                    });
                let key = if row == 650 && first != "#5" {
                    first.into()
                } else {
                    row.to_string()
                };
                let comment = if row == 500 && first == "#5" {
                    "#5,6\n"
                } else {
                    ""
                };
                format!("{comment}{quote}{key}{quote},{value}{end}")
            };
            let text: String = (0..700).map(line).collect();
            let source = Source::new()
                .delimiter(',')
                .header(Header::None)
                .value_column("2".parse::<Column>().unwrap());
            let bins = HeatmapFigure::new().bin(text.as_bytes(), &source, &Style::new());
            bins.map(|bins| (values(&bins), bins.missing))
                .map_err(|error| error.to_string())
        };
        prop_assert_eq!(read(""), read("\""));
    }
}

#[test]
fn small_files_lose_nothing_and_have_a_palette_where_one_will_do() {
    let grid = ZOrderFigure::new(Grid::new(2, Layout::Z).unwrap());
    let dragon = DragonFigure::new(["0,0,0,40".parse().unwrap()]);
    for background in ["white", "transparent"] {
        let style = Style::new().background(background.parse::<Color>().unwrap());
        let few = grid.draw(
            &style
                .clone()
                .plain(true)
                .color("teal".parse::<Colors>().unwrap()),
        );
        for (picture, is_indexed) in [(few.unwrap(), true), (dragon.draw(&style).unwrap(), false)] {
            let [small, fast] =
                [picture.clone(), picture.clone().with_fast_compression()].map(|picture| {
                    let mut file = Vec::new();
                    picture.write(Format::Png, &mut file).unwrap();
                    assert!(decoded(&file) == picture.to_image().unwrap());
                    file
                });
            assert!(
                small.len() < fast.len() && (small[25] == 3) == is_indexed,
                "{background}"
            );
        }
    }
}

#[test]
fn a_wide_pen_covers_just_what_is_within_its_reach() {
    let image = crate::support::png(
        "dragon 13 --plain --color black --view -150,-130,150,110 --size 900 --line-width 120",
        "",
    );
    let points: Vec<Point> = "0,0,0,13".parse::<Curve>().unwrap().points().collect();
    for (x, y, pixel) in image.enumerate_pixels().step_by(997) {
        let from = |point: &Point| {
            (3.0 * (point.x + 150) as f64 - f64::from(x))
                .hypot(3.0 * (point.y + 130) as f64 - f64::from(y))
        };
        let distance = points.iter().map(from).fold(f64::INFINITY, f64::min);
        // A sharp corner reaches further than a round one.
        assert!(
            (distance > 57.0 || pixel[0] == 0) && (distance < 88.0 || pixel[0] == 255),
            "{x},{y} at {distance}"
        );
    }
}

#[test]
fn an_exact_drawing_in_batches_has_every_segment() {
    let document = svg("dragon 18 --exact --joins sharp --plain", "");
    let tree = resvg::usvg::roxmltree::Document::parse(&document).unwrap();
    let steps: usize = tree
        .descendants()
        .filter_map(|node| node.attribute("d"))
        .map(|data| data.matches(['h', 'v']).count())
        .sum();
    assert_eq!(steps, 1 << 18);
}

#[test]
fn one_long_row_reads_as_a_column_does() {
    let numbers: Vec<String> = (0..100_000)
        .map(|number| format!("{}.5", number % 977))
        .collect();
    for delimiter in [" ", ",", ", ", "\t"] {
        assert_eq!(
            json("heatmap", numbers.join(delimiter)),
            json("heatmap", numbers.join("\n")),
            "{delimiter:?}"
        );
    }
}

#[test]
fn digits_are_limited_over_the_frames_of_an_animation() {
    run("dragon 16 --show digits --animate grow --size 64", "").warns(&["digits", "in ten frames"]);
}

#[test]
fn a_window_of_one_row_keeps_the_step_of_the_file() {
    let document = Folder::with_samples()
        .run(
            "heatmap load.csv --window 2030-06-20T15:30 -o - --format svg",
            "",
        )
        .text();
    assert!(labels(&document).concat().contains("30 minutes per cell"));
}

#[test]
fn quotes_do_not_change_how_a_sum_by_time_rounds() {
    let sum = |quote: &str| {
        let row = |second: u32| {
            format!(
                "2030-01-01 00:00:{second:02},{quote}{}{quote}\n",
                f64::from(second).sqrt() * 1e3 / 7.0
            )
        };
        let table = format!("time,value\n{}", (0..60).map(row).collect::<String>());
        crate::support::json("heatmap --index-column time", table)["sum"].to_string()
    };
    assert_eq!(sum(""), sum("\""));
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn long_runs_of_short_numbers_and_the_odd_rows_between_them_keep_their_values(
        runs in prop::collection::vec(
            (
                prop::collection::vec(-99_999..99_999, 0..150),
                select(&["1e-5", "\"2.5\"", " 3", "0.12345678901", "+4", "5."][..]),
            ),
            1..8,
        ),
        line_end in select(&["\n", "\r\n"][..]),
    ) {
        let mut fields = vec!["0.5".to_owned()];
        for (hundredths, odd) in runs {
            let run = hundredths.into_iter().map(|n| f64::from(n) / 100.0);
            fields.extend(run.map(|number| number.to_string()));
            fields.push(odd.into());
        }
        let mut text = format!("name,value{line_end}");
        for field in &fields {
            text += &format!("a,{field}{line_end}");
        }
        let plain = |field: &String| field.trim_matches([' ', '"']).parse::<f64>().unwrap();
        let bins = HeatmapFigure::new().bin(text.as_bytes(), &Source::new(), &Style::new());
        prop_assert_eq!(values(&bins.unwrap()), Vec::from_iter(fields.iter().map(plain)));
    }
}
