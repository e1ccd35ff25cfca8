//! Marks, landmarks and numbers leave the data in sight, and say where things are.

use crate::support::{
    Folder, cases, decoded, json, labels, place_of, placed_labels, png, run, svg,
};
use curvefig::{
    HeatmapFigure, Layout, Part, Picture, Place, Region, RgbaImage, Size, Source, Style, Wrap,
};
use proptest::{prelude::*, sample::select};
use std::collections::HashSet;
use std::net::Ipv4Addr;

/// A value for each day of 2031, which starts on a Wednesday.
fn year() -> String {
    let days =
        (0..365u64).map(|day| format!("{},{}\n", 1_924_992_000 + 86_400 * day, day * day % 97));
    "timestamp,n\n".to_owned() + &days.collect::<String>()
}

/// Ten weeks of hours, from Tuesday, January 1 of 2030.
fn hours() -> String {
    let rows = (0..1680u64)
        .map(|hour| format!("{},{}\n", 1_893_456_000 + 3600 * hour, hour * hour % 1009));
    "timestamp,load\n".to_owned() + &rows.collect::<String>()
}

/// Scattered addresses, and three busy networks.
fn blocklist() -> String {
    let scattered = (1..6000u32).map(|number| number.wrapping_mul(0x9e37_79b9) % 0xe000_0000);
    let busy = [
        (0x2d94_0000, 90),
        (0xb9dc_0000, 70),
        (0x674d_0000, 60),
        (0x5bf0_0000, 50),
    ];
    let busy = busy
        .into_iter()
        .flat_map(|(first, count)| first..first + count);
    scattered
        .chain(busy)
        .map(|address| format!("{}\n", Ipv4Addr::from_bits(address)))
        .collect()
}

/// The pixel in the middle of a cell.
fn middle(picture: &Picture, image: &RgbaImage, cell: curvefig::Cell) -> [u8; 4] {
    let plot = &picture.plots()[0];
    let along = |axis: usize, cell: u32| {
        let fraction =
            (f64::from(cell) + 0.5 - plot.edges[axis]) / (plot.edges[axis + 2] - plot.edges[axis]);
        (plot.pixels[axis] + fraction * (plot.pixels[axis + 2] - plot.pixels[axis])) as u32
    };
    image[(along(0, cell.col), along(1, cell.row))].0
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn the_middle_of_a_marked_cell_keeps_its_colour(
        has_addresses: bool,
        order in 4..8u32,
        wrap in prop::option::of((20..90u32, any::<bool>())),
        layout in select(vec![Layout::Z, Layout::Hilbert]),
        marks in prop::collection::vec(
            (
                0.0..1.0f64,
                prop_oneof![Just(0u64), 1..9u64, 9..700u64],
                any::<bool>(),
                "[a-z]{0,9}",
            ),
            1..6,
        ),
        regions in prop::collection::vec((0.0..1.0f64, 0.001..0.4f64, "[A-Z][a-z]{2,9}"), 0..6),
        top in 0..6usize,
        is_plain in prop::bool::weighted(0.2),
    ) {
        let cells = 1u64 << (2 * order);
        let per_cell = if has_addresses {
            1 << (32 - 2 * order)
        } else {
            1
        };
        let row = |cell: u64| match has_addresses {
            true => format!(
                "{},{}\n",
                Ipv4Addr::from_bits((cell * per_cell) as u32),
                1 + cell * cell % 251
            ),
            false => format!("{cell},{}\n", cell * cell % 251),
        };
        let table = format!(
            "{},v\n{}",
            if has_addresses { "ip" } else { "i" },
            (0..cells).map(row).collect::<String>()
        );
        let range = |first: u64, last: u64| {
            format!(
                "{}-{}",
                first * per_cell,
                (last.min(cells - 1) + 1) * per_cell - 1
            )
        };
        let mut figure = HeatmapFigure::new().order(order).top(0);
        let mut row_length = 1;
        match wrap.filter(|_| !has_addresses) {
            Some((length, is_transposed)) => {
                figure = figure
                    .order(None)
                    .wrap(Wrap::Cells(length.try_into().unwrap()))
                    .transpose(is_transposed);
                row_length = u64::from(length);
            }
            None => figure = figure.layout(layout),
        }
        let bare_style = Style::new()
            .plain(is_plain)
            .hide([Part::Quadrants, Part::Grid]);
        let bins = figure
            .bin(
                table.as_bytes(),
                &Source::new().value_column("v".parse::<curvefig::Column>().unwrap()),
                &bare_style,
            )
            .unwrap();
        let all: Vec<_> = bins.cells().collect();
        let mut marked: Vec<_> = bins
            .top(top, None)
            .unwrap()
            .iter()
            .map(|bin| bin.cell)
            .collect();
        let mut style = bare_style.clone();
        for (start, more, is_in_rows, text) in marks {
            let round = if is_in_rows { row_length } else { 1 };
            let first = (start * cells as f64) as u64 / round * round;
            let last = (first + (more + 1).next_multiple_of(round) - 1).min(cells - 1);
            style = style.mark(range(first, last), text);
            marked.extend(
                all[first as usize..=last as usize]
                    .iter()
                    .map(|bin| bin.cell),
            );
        }
        let regions = regions.into_iter().map(|(start, length, name)| {
            let [first, last] =
                [start, start + length].map(|fraction| (fraction * cells as f64) as u64);
            Region::new(range(first, last).parse().unwrap(), name)
        });
        let bins = [bins];
        let bare = figure
            .draw_bins(&bins, &bare_style.hide([Part::Prefixes]))
            .unwrap()
            .picture;
        let full = figure
            .top(top)
            .labels(regions.collect())
            .draw_bins(&bins, &style)
            .unwrap()
            .picture;
        let [bare_image, full_image] = [&bare, &full].map(|picture| picture.to_image().unwrap());
        for cell in marked {
            prop_assert_eq!(
                middle(&full, &full_image, cell),
                middle(&bare, &bare_image, cell),
                "{:?}",
                cell
            );
        }
    }

    #[test]
    fn transposed_listings_and_probes_agree_with_the_pixels(
        length in 1..40u32,
        count in 1..250u32,
        size in prop::option::of((300..900u32, 300..900u32)),
    ) {
        let figure = HeatmapFigure::new()
            .wrap(Wrap::Cells(length.try_into().unwrap()))
            .transpose(true)
            .min(0.0)
            .max(253.0);
        let style = Style::new()
            .size(size.map(|(width, height)| Size::pixels(width, height)))
            .plain(true);
        let style = style.color("black,white".parse::<curvefig::Colors>().unwrap());
        let bins = figure
            .bin_values((0..count).map(f64::from), &style)
            .unwrap();
        let picture = figure
            .draw_bins(std::slice::from_ref(&bins), &style)
            .unwrap()
            .picture;
        let image = picture.to_image().unwrap();
        let plot = &picture.plots()[0];
        let mut before = 0u8;
        for (bin, number) in bins.cells().zip(0..) {
            prop_assert_eq!(
                (bin.cell.row, bin.cell.col),
                (number % length, number / length)
            );
            let x = plot.pixels[0]
                + (f64::from(bin.cell.col) + 0.5) / plot.edges[2]
                    * (plot.pixels[2] - plot.pixels[0]);
            let y = plot.pixels[1]
                + (f64::from(bin.cell.row) + 0.5) / plot.edges[3]
                    * (plot.pixels[3] - plot.pixels[1]);
            let Place::Bin { cell, value, .. } = picture.probe(x as u32, y as u32).unwrap().place
            else {
                panic!("not a cell");
            };
            prop_assert_eq!((cell, value), (bin.cell, Some(bin.value)));
            // Greys rise with the value, by about one step each.
            let grey = image[(x as u32, y as u32)][0];
            prop_assert!(
                (before..=before.saturating_add(3)).contains(&grey),
                "{} after {}",
                grey,
                before
            );
            before = grey;
        }
    }
}

const ORANGE: [u8; 4] = [0xe8, 0x59, 0x0c, 255];

#[test]
fn a_marked_day_gets_a_bracket_in_the_margin() {
    for (transpose, axis) in [("", 0), ("--transpose", 1)] {
        let call = format!("heatmap --wrap 1d {transpose} --hide strip,legend,caption");
        let [bare, marked] =
            ["", "--mark 2030-01-20"].map(|mark| png(&format!("{call} {mark}"), hours()));
        let bracket: Vec<[u32; 2]> = marked
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0 == ORANGE)
            .map(|(x, y, _)| [x, y])
            .collect();
        let data = bare
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel[0].abs_diff(pixel[2]) > 40);
        let edge = data.map(|(x, y, _)| [x, y][axis]).max().unwrap();
        assert!(
            bracket.len() > 8 && bracket.iter().all(|pixel| pixel[axis] > edge),
            "{transpose}"
        );
    }
}

#[test]
fn a_year_is_a_calendar_of_seven_rows_of_squares() {
    let top = run("heatmap --wrap 1w --transpose --list cells", year()).text();
    assert!(top.lines().nth(1).unwrap().starts_with("2,0,2031-01-01"));
    assert!(top.lines().last().unwrap().starts_with("2,52,2031-12-31"));
    for size in ["900x250", "360x300", "1400x400"] {
        let style = Style::new().size(size.parse::<Size>().unwrap());
        let figure = HeatmapFigure::new()
            .wrap("1w".parse::<Wrap>().unwrap())
            .transpose(true);
        let plot = figure
            .read(year().as_bytes(), &Source::new(), &style)
            .unwrap()
            .picture
            .plots()
            .remove(0);
        let [x0, y0, x1, y1] = plot.pixels;
        assert_eq!(plot.edges, [0.0, 0.0, 53.0, 7.0]);
        assert!(((x1 - x0) / 53.0 - (y1 - y0) / 7.0).abs() < 1e-9, "{size}");
    }
    for transpose in ["", "--transpose"] {
        let texts = labels(&svg(
            &format!("heatmap --wrap 1w {transpose} --size 900x250"),
            year(),
        ));
        assert!(
            ["Mon", "Sun", "Jan 2031", "Jul"]
                .iter()
                .all(|text| texts.contains(&text.to_string())),
            "{texts:?}"
        );
    }
    run("heatmap --transpose", year()).fails(2, &["--wrap"]);
}

#[test]
fn a_small_map_still_says_when() {
    for size in ["390", "390x390", "390x500"] {
        let texts = labels(&svg(
            &format!("heatmap --wrap 1d --top 2 --size {size}"),
            hours(),
        ));
        assert!(
            texts.contains(&"12:00".into()) && texts.iter().any(|text| text.starts_with("Feb")),
            "{texts:?}"
        );
        let style = Style::new().size(size.parse::<Size>().unwrap());
        let picture = HeatmapFigure::new()
            .top(2)
            .read(hours().as_bytes(), &Source::new(), &style)
            .unwrap()
            .picture;
        let [x0, _, x1, _] = picture.plots()[0].pixels;
        assert!(
            x1 - x0 >= 220.0 && labels(&picture.to_svg()).contains(&"Feb".into()),
            "{size}"
        );
    }
}

#[test]
fn the_strip_has_a_scale_to_read_values_from() {
    let document = svg("heatmap --hide legend", hours());
    let [low, middle, high] = ["0", "500", "1,000"].map(|text| place_of(&document, text)[1]);
    assert!(low - high > 80.0 && (middle - low.midpoint(high)).abs() < 1.0);
}

#[test]
fn peaks_can_be_a_time_apart() {
    let peaks = |apart: &str| run(&format!("heatmap --top 9 --apart {apart}"), hours()).text();
    assert_eq!(peaks("3d"), peaks("72"));
    assert_eq!(peaks("90min"), peaks("1"));
    assert!(peaks("3d") != peaks("16"));
    run("heatmap --top 1 --apart 3d", "1\n2\n").fails(2, &["--apart", "times"]);
    run("heatmap --top 1 --apart soon", "1\n2\n").fails(2, &["3d"]);
}

#[test]
fn each_block_of_addresses_holds_its_own_number() {
    for (options, count, octet) in [
        ("", 256, 0),
        ("--layout hilbert", 256, 0),
        ("--width 360", 64, 0),
        ("--window 45.0.0.0/8", 256, 1),
    ] {
        let call = format!("heatmap --top 0 --hide legend,caption {options}");
        let numbers = placed_labels(&svg(&call, blocklist()));
        let probes: String = numbers
            .iter()
            .map(|(_, [x, y, _])| format!(" --probe {},{}", x + 2.0, y - 3.0))
            .collect();
        let found = run(&format!("{call} {probes}"), blocklist()).text();
        assert_eq!(numbers.len(), count, "{options}");
        for ((text, _), line) in numbers.iter().zip(found.lines()) {
            let cell: serde_json::Value = serde_json::from_str(line).unwrap();
            let address: Ipv4Addr = cell["first"].as_str().unwrap().parse().unwrap();
            assert_eq!(
                *text,
                (usize::from(address.octets()[octet]) / (256 / count) * (256 / count)).to_string(),
                "{options}"
            );
        }
    }
    assert!(!labels(&svg("heatmap --hide prefixes", blocklist())).contains(&"45".into()));
}

#[test]
fn the_hottest_networks_are_named_and_their_blocks_keep_their_numbers() {
    let texts = labels(&svg("heatmap", blocklist()));
    for text in [
        "45.148.0.0/16",
        "185.220.0.0/16",
        "103.77.0.0/16",
        "45",
        "185",
        "103",
        "1 = 1.0.0.0/8",
    ] {
        assert!(texts.contains(&text.into()), "{text}");
    }
}

#[test]
fn just_the_reserved_cells_are_tinted() {
    let image = png(
        "heatmap --plain --show prefixes --size 2048 --order 8",
        "8.8.8.8\n10.1.2.3\n",
    );
    let grid = curvefig::Grid::new(8, Layout::Z).unwrap();
    let is_tinted = |address: &str| {
        let cell = grid
            .cell((address.parse::<Ipv4Addr>().unwrap().to_bits() >> 16).into())
            .unwrap();
        image[(8 * cell.col + 4, 8 * cell.row + 4)].0 == [0xf0, 0xe4, 0xc8, 255]
    };
    for address in [
        "0.255.0.0",
        "10.200.0.0",
        "100.127.0.0",
        "127.99.0.0",
        "169.254.0.0",
        "172.31.0.0",
        "192.168.0.0",
        "198.19.0.0",
        "224.255.0.0",
        "255.255.0.0",
    ] {
        assert!(is_tinted(address), "{address}");
    }
    for address in [
        "10.1.0.0",
        "11.200.0.0",
        "100.128.0.0",
        "169.253.0.0",
        "172.32.0.0",
        "192.169.0.0",
        "198.20.0.0",
        "223.255.0.0",
    ] {
        assert!(!is_tinted(address), "{address}");
    }
}

#[test]
fn equal_neighbours_merge_and_no_region_looks_like_a_peak() {
    let folder = Folder::new();
    let name = |block: u32| match block {
        ..64 => "North",
        200 => "A_name_that_is_too_long_for_its_block",
        _ if block % 64 < 32 => "East",
        _ => "West",
    };
    folder.write(
        "names",
        (0..256)
            .map(|block| format!("{block}/8,{},{block}th\n", name(block)))
            .collect::<String>(),
    );
    folder
        .run(
            "heatmap --labels names --top 0 -o a.svg -o a.png",
            blocklist(),
        )
        .text();
    let texts = labels(&String::from_utf8(folder.read("a.svg")).unwrap());
    let count = |text: &str| texts.iter().filter(|own| *own == text).count();
    assert_eq!(
        [count("North"), count("East"), count("West"), count("0th")],
        [1, 2, 2, 0]
    );
    assert!(
        count(name(200)) == 1
            && decoded(&folder.read("a.png"))
                .pixels()
                .all(|pixel| pixel.0 != ORANGE)
    );
}

#[test]
fn the_strip_of_a_query_has_its_runs_where_probes_find_them() {
    let call = "zorder 3 --query 2-6,2-3 --accent red";
    let image = png(call, "");
    let y = place_of(&svg(call, ""), "12–15")[1] as u32 - 26;
    let probes: String = (0..image.width())
        .map(|x| format!(" --probe {x},{y}"))
        .collect();
    let found = run(&format!("{call} {probes}"), "").text();
    let mut red = HashSet::new();
    for (line, x) in found
        .lines()
        .zip(0..)
        .filter(|&(_, x)| image[(x, y)].0 == [255, 0, 0, 255])
    {
        let cell: serde_json::Value = serde_json::from_str(line).unwrap_or_else(|_| panic!("{x}"));
        red.insert(cell["index"].as_u64().unwrap());
    }
    assert_eq!(red, HashSet::from([12, 13, 14, 15, 36, 37, 38, 39, 44, 45]));
    let has_strip =
        |options: &str| labels(&svg(&format!("{call} {options}"), "")).contains(&"36–39".into());
    assert!(
        !has_strip("--chunks 8")
            && has_strip("--chunks 8 --show strip")
            && !has_strip("--hide strip")
    );
    let marked = labels(&svg(&format!("{call} --mark 15=LITMAX --mark 19=scan"), ""));
    assert_eq!(
        marked
            .iter()
            .filter(|text| ["LITMAX", "scan"].contains(&text.as_str()))
            .count(),
        4
    );
    svg(
        "zorder 32 --query 5-9,4000000000-4000000002 --mark 0 --notation base4",
        "",
    );
}

#[test]
fn chunks_have_their_numbers_all_or_none() {
    for width in [500, 700, 900, 1100, 1400] {
        for layout in ["z", "hilbert", "rows,z,hilbert"] {
            let call = format!(
                "zorder 6 --chunks 50 --query 8-29,36-47 --layout {layout} --width {width} --hide ticks"
            );
            let numbers = labels(&svg(&call, ""))
                .iter()
                .filter(|text| text.parse::<u32>().is_ok())
                .count();
            assert_eq!(numbers % 82, 0, "{call}");
        }
    }
    assert!(labels(&svg("zorder 6 --chunks 50 --query 8-29,36-47", "")).contains(&"81".into()));
}

#[test]
fn among_many_chunks_each_that_is_read_has_a_tagged_box_and_no_other() {
    let call = "zorder 5 --chunks 50 --query 9-20,12-19 --layout rows,z,hilbert";
    let panels = json(call, "")["panels"].as_array().unwrap().clone();
    let read: u64 = panels
        .iter()
        .map(|panel| panel["chunks_read"].as_u64().unwrap())
        .sum();
    let tags = labels(&svg(&format!("{call} --show boxes"), ""));
    assert_eq!(
        tags.iter().filter(|text| text.starts_with('#')).count() as u64,
        read
    );
}

#[test]
fn a_long_descent_on_a_phone_has_two_columns() {
    assert!(png("zorder 12 100 2000 --steps --width 360", "").height() <= 1800);
}

#[test]
fn no_path_strikes_through_a_number() {
    for call in [
        "3 --notation binary",
        "3 --notation base4 --layout hilbert --width 400",
        "4",
        "4 --layout rows",
    ] {
        let [image, bare] = ["--show path,numbers", "--show numbers --color transparent"].map(|options| {
            png(&format!("zorder {call} --hide grid,quadrants,ends,legend,ticks --color red {options}"), "")
        });
        let is_path = |x: u32, y: u32| image[(x, y)][1] < bare[(x, y)][1].saturating_sub(60);
        assert!(image.enumerate_pixels().any(|(x, y, _)| is_path(x, y)));
        let document = svg(
            &format!(
                "zorder {call} --hide grid,quadrants,ends,legend,ticks --color red --show path,numbers"
            ),
            "",
        );
        for (text, [x, y, size]) in placed_labels(&document) {
            let columns = x as u32..(x + 0.45 * size * text.len() as f64) as u32;
            let mut inside =
                columns.flat_map(|x| ((y - 0.7 * size) as u32..y as u32).map(move |y| (x, y)));
            assert!(!inside.any(|(x, y)| is_path(x, y)), "{call}: {text}");
        }
    }
}

#[test]
fn a_leader_does_not_carry_on_an_edge_of_its_box() {
    for place in ["12-15", "44-45", "8-19", "0-15"] {
        let [bare, named] = ["", "=name"].map(|text| {
            png(
                &format!("zorder 3 --accent red --width 600 --mark {place}{text}"),
                "",
            )
        });
        // The rows in which the accent runs for a long way are the box's level edges, and the leader.
        let long_rows = |image: &RgbaImage| {
            let is_long = |&y: &u32| {
                (0..image.width())
                    .filter(|&x| image[(x, y)][1] < 160 && image[(x, y)][0] == 255)
                    .count()
                    > 50
            };
            let rows: Vec<u32> = (0..image.height()).filter(is_long).collect();
            rows.chunk_by(|a, b| b - a == 1).count()
        };
        assert_eq!(long_rows(&named), long_rows(&bare) + 1, "{place}");
    }
}
