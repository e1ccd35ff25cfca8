//! A heatmap says where things are: peaks, gaps, periods, windows, wrapped rows and panels.

use crate::support::{Folder, cases, json, labels, lines, png, run, svg};
use curvefig::{Bin, Cell, HeatmapFigure, Style};
use proptest::prelude::*;
use serde_json::json;

const WHITE: [u8; 4] = [255; 4];

/// A row for each hour from 2030-01-01, a Tuesday, on the days of the year that are given.
fn hours(days: impl IntoIterator<Item = u32>, value: impl Fn(u32, u32) -> u32) -> String {
    let date = |day: u32| jiff::civil::date(2030, 1, 1) + jiff::Span::new().days(day);
    let rows = days
        .into_iter()
        .flat_map(|day| (0..24).map(move |hour| (day, hour)));
    rows.fold("time,load\n".into(), |table, (day, hour)| {
        table + &format!("{} {hour:02}:00,{}\n", date(day), value(day, hour))
    })
}

/// 120 days, with a spike on February 10 and a dip on April 1.
fn series() -> String {
    hours(0..120, |day, hour| match (day, hour) {
        (40, 7) => 900,
        (40, 8) => 800,
        (90, 3) => 1,
        _ => 100 + hour + day,
    })
}

fn printed(options: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    run(&format!("heatmap {options}"), input)
        .text()
        .lines()
        .map(String::from)
        .collect()
}

#[track_caller]
fn assert_says(options: &str, input: impl AsRef<[u8]>, texts: &[&str]) {
    let said = labels(&svg(&format!("heatmap {options}"), input));
    for text in texts {
        assert!(
            said.iter().any(|label| label.contains(text)),
            "{text} is not among {said:?}"
        );
    }
}

#[test]
fn peaks_are_printed_marked_and_listed() {
    let expected = [
        "row,col,first,last,value",
        "25,27,2030-02-10T07:00:00,2030-02-10T07:00:00,900",
        "55,23,2030-04-30T23:00:00,2030-04-30T23:00:00,242",
        "37,13,2030-04-01T03:00:00,2030-04-01T03:00:00,1",
    ];
    assert_eq!(printed("--top 2 --bottom 1", series()), expected);
    assert!(printed("--top 2 --apart 0", series())[2].ends_with(",800"));
    assert_says(
        "--top 2 --bottom 1 --mark 2030-03-01=Spring",
        series(),
        &["2030-02-10 07:00", "900", "2nd highest", "lowest", "Spring"],
    );

    let folder = Folder::new();
    let summary: serde_json::Value = serde_json::from_str(
        &folder
            .run("heatmap --json --top 1 --bottom 1", "5\n9\n2")
            .text(),
    )
    .unwrap();
    assert_eq!(
        summary["top"],
        json!([{"row": 0, "col": 1, "first": "1", "last": "1", "value": 9.0}])
    );
    assert_eq!(
        (&summary["bottom"][0]["first"], folder.files().len()),
        (&json!("2"), 0)
    );
}

#[test]
fn odd_data_gives_a_true_figure_or_a_clear_error() {
    assert_eq!(printed("--top 3 --bottom 1", "7")[1..], ["0,0,0,0,7"; 2]);
    let flat = run(
        "heatmap --top 3 --min 1% --max 99% --show strip",
        "4\n".repeat(99),
    );
    assert!(flat.errors.contains("only 1 peak") && flat.text().ends_with("0,0,0,0,4"));
    assert_eq!(printed("--top 0", "1\n2"), ["row,col,first,last,value"]);
    for window in ["2029-12", "2031-01", "5000..6000"] {
        for index in ["", "--index-column 1"] {
            run(&format!("heatmap --window {window} {index}"), series())
                .fails(2, &["no value lies in --window"]);
        }
    }
    run("heatmap --window 2030-01", "1\n2").fails(2, &["--window is in times"]);
    run("heatmap --mark 2030-01", "1\n2").fails(2, &["is a time"]);
    run("heatmap --wrap 1d", "1\n2").fails(2, &["--wrap is in times"]);
    run("heatmap --wrap 1min", series()).fails(2, &["shorter than a cell"]);
    run("heatmap --window 01/02/2030", series()).fails(2, &["day or the month first"]);
    run("heatmap --window 2030-02..2030-01", series()).fails(2, &["backwards"]);
    run("heatmap --top 1 --bytes class", "ab").fails(2, &["--bytes value"]);
    run("heatmap --max 101%", "1\n2").fails(2, &["100%"]);
}

#[test]
fn lists_give_cells_and_gaps_and_draw_nothing() {
    let (folder, input) = (
        Folder::new(),
        lines("NA / 1.5 / NA / NA / 1e300 / NA / 3 / NA"),
    );
    let cells = folder
        .run("heatmap --list cells --layout rows", &input)
        .text();
    assert_eq!(
        cells,
        "row,col,first,last,value\n0,1,1,1,1.5\n1,0,4,4,1e300\n1,2,6,6,3"
    );
    assert_eq!(
        (
            folder.run("heatmap --list gaps", &input).text().as_str(),
            folder.files().len()
        ),
        ("first,last\n2,3\n5,5", 0)
    );
    assert_eq!(
        printed("--list cells --bytes value --order 0", "abcde")[1],
        "0,0,0x0,0x4,99"
    );
}

#[test]
fn with_a_time_index_a_missing_month_moves_no_cell() {
    let value = |day, hour| 24 * day + hour;
    let [whole, holed] = [hours(0..90, value), hours((0..31).chain(59..90), value)];
    let mut expected = printed("--index-column time --list cells", whole);
    expected.retain(|line| !line.contains("2030-02-"));
    assert_eq!(
        printed("--index-column time --list cells", &holed),
        expected
    );
    assert_eq!(
        printed("--index-column time --list gaps", holed)[1],
        "2030-02-01T00:00:00,2030-02-28T23:00:00"
    );
}

#[test]
fn times_bring_periods_a_strip_and_a_caption_in_dates() {
    assert_says(
        "",
        series(),
        &[
            "Jan 2030",
            "Feb",
            "Apr",
            "2030-01-01 to 2030-04-30",
            "1 hour per cell",
            "load",
        ],
    );
    assert_says(
        "--lang ko --width 360",
        series(),
        &["2030년 1월", "3월", "한 칸에 1시간"],
    );
    assert_says(
        "--window 2030-02-01..2030-02-09",
        series(),
        &["Feb 4", "2030-02-01 to 2030-02-09", "216 values"],
    );
    assert_says(
        "--window 2030-02-03",
        series(),
        &["2030-02-03 00:00 to 2030-02-03 23:00", "12:00"],
    );
    assert_says(
        "--window 16..79",
        "1\n".repeat(99),
        &["window 16–79", "64 values"],
    );
    let count = |options: &str| {
        labels(&svg(&format!("heatmap {options}"), series()))
            .iter()
            .filter(|label| label.starts_with("Mar"))
            .count()
    };
    let shown = [
        "--hide periods",
        "--hide strip",
        "--hide periods,strip",
        "--plain",
    ]
    .map(|options| count(options) > 0);
    assert_eq!(shown, [true, true, false, false]);
}

#[test]
fn a_window_of_times_takes_the_same_rows_however_they_are_placed() {
    let values = |options: &str, table: &str| {
        let cells = printed(
            &format!("--window 2030-02-27..2030-03 --list cells {options}"),
            table,
        );
        let mut values: Vec<String> = cells[1..]
            .iter()
            .map(|line| line.splitn(3, ',').last().unwrap().into())
            .collect();
        values.sort();
        values
    };
    let (table, expected) = (series(), values("--index-column 1", &series()));
    let backwards: String = table
        .lines()
        .skip(1)
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .map(|line| format!("{line}\n"))
        .collect();
    assert!(expected.len() == 33 * 24 && expected[0].starts_with("2030-02-27T00"));
    assert!(values("", &table) == expected && values("", &backwards) == expected);
    assert_eq!(
        printed(
            "--window 2030-01 --list cells",
            hours([0, 40, 1, 41], |_, _| 1)
        )
        .len(),
        1 + 48
    );
    assert_says(
        "--top 1 --mark 2030-04=April",
        &backwards,
        &["Feb", "2030-02-10 07:00", "April"],
    );
}

#[test]
fn wrapped_rows_start_at_round_times() {
    let top = |wrap: &str, table: &str| {
        json(&format!("heatmap --top 1 --wrap {wrap} -o x.png"), table)["top"][0].clone()
    };
    // It starts at five in the morning, and lacks a day.
    let table: String = series()
        .lines()
        .skip(6)
        .filter(|line| !line.contains("01-09"))
        .map(|line| format!("{line}\n"))
        .collect();
    for (wrap, row, col) in [
        ("1d", 40, 7),
        ("1w", 5, 151),
        ("1mo", 1, 223),
        ("6h", 161, 1),
        ("100", 9, 62),
    ] {
        let cell = top(wrap, &table);
        assert_eq!(
            (&cell["row"], &cell["col"], &cell["first"]),
            (&json!(row), &json!(col), &json!("2030-02-10T07:00:00")),
            "{wrap}"
        );
    }
    assert_says("--wrap 1d", &table, &["Feb 11", "12:00", "1 day per row"]);
    assert_says("--wrap 1w", &table, &["Dec 31", "Sun"]);
    let probe = printed(
        "--wrap 1d --plain --size 240x1200 --probe 75,405 --probe 5,5",
        &table,
    );
    assert!(
        probe[0].contains(r#""row":40,"col":7"#) && probe[0].contains("900") && probe[1] == "null",
        "{probe:?}"
    );
}

#[test]
fn panels_share_their_cells_and_their_colours() {
    let folder = Folder::new();
    folder.write("late.csv", hours(50..52, |_, _| 5));
    folder.write("long.csv", series());
    let call = "heatmap late.csv long.csv --index-column 1 --order 5";
    let summary: serde_json::Value =
        serde_json::from_str(&folder.run(&format!("{call} --json --top 1"), "").text()).unwrap();
    let [late, long] = [0, 1].map(|panel| &summary["panels"][panel]);
    assert_eq!(
        (&late["count"], &late["per_cell"], &late["range"]),
        (&json!(48), &json!(4), &long["range"])
    );
    let cells = folder.run(&format!("{call} --list cells"), "").text();
    let place = |panel| {
        cells
            .lines()
            .find(|line| line.starts_with(panel) && line.contains("02-20T00"))
            .unwrap()[2..]
            .rsplit_once(',')
            .unwrap()
            .0
    };
    assert!(cells.starts_with("panel,row") && place("1,") == place("2,"));
    let said = labels(&folder.run(&format!("{call} -o - --format svg"), "").text());
    assert!(
        ["late.csv", "long.csv"]
            .iter()
            .all(|name| said.contains(&name.to_string()))
    );

    let columns = lines("a,b / 1,10 / 2,20");
    assert_eq!(
        json("heatmap --value-column a --value-column b", &columns)["panels"][1]["range"],
        json!([1.0, 20.0])
    );
    folder.write("log", "10.0.0.1\n");
    folder
        .run("heatmap long.csv log", "")
        .fails(1, &["different kinds"]);
}

#[test]
fn one_hot_network_is_named_and_stands_out() {
    let scatter = (0..4000u32).map(|number| {
        format!(
            "{}\n",
            std::net::Ipv4Addr::from_bits(number.wrapping_mul(0x9e37_79b9))
        )
    });
    let log: String = scatter
        .chain((0..600).map(|host| format!("203.0.113.{}\n", host % 256)))
        .collect();
    assert!(printed("--top 1", &log)[1].contains("203.0.0.0,203.0.255.255"));
    assert!(
        printed("--top 1 --order 12 --list cells", &log)
            .iter()
            .any(|line| line.ends_with("203.0.113.0,203.0.113.255,600"))
    );
    assert_says("", &log, &["203.0.0.0/16"]);
    assert!(!svg("heatmap --top 0", &log).contains("203.0.0.0/16"));
    for theme in ["light", "dark"] {
        let image = png(&format!("heatmap --plain --size 256 --theme {theme}"), &log);
        let brightness = |pixel: &image::Rgba<u8>| {
            pixel.0[..3]
                .iter()
                .map(|&channel| i32::from(channel))
                .sum::<i32>()
        };
        let empty = image.pixels().map(brightness).nth(1).unwrap();
        let (x, y, _) = image
            .enumerate_pixels()
            .max_by_key(|(.., pixel)| (brightness(pixel) - empty).abs())
            .unwrap();
        assert_eq!((x, y), (144, 176), "{theme}");
    }
}

#[test]
fn the_colours_tell_the_truth() {
    let cells = |options: &str, input: &str| {
        let image = png(
            &format!("heatmap --plain --size 2 --layout rows {options}"),
            lines(input),
        );
        image.pixels().map(|pixel| pixel.0).collect::<Vec<_>>()
    };
    let apart = |a: [u8; 4], b: [u8; 4]| {
        (0..3)
            .map(|channel| a[channel].abs_diff(b[channel]))
            .max()
            .unwrap()
    };
    let even = cells("--color rdbu", "-200 / -100 / 0 / 200");
    let lopsided = cells("--color rdbu", "-100 / 0 / 200 / NA");
    assert!(
        (0..3).all(|cell| apart(lopsided[cell], even[cell + 1]) <= 2)
            && apart(lopsided[1], lopsided[3]) > 30
    );
    assert!(
        apart(
            cells("--color rdbu --center 5", "4 / 5 / 6 / 30")[1],
            even[2]
        ) <= 3
    );
    assert_eq!(
        json("heatmap --color rdbu", "-1\n3")["range"],
        json!([-1.0, 3.0])
    );

    let log = cells("--norm log", "-inf / 0 / 1 / 10");
    assert!(log[0] == log[1] && log[0] != log[2]);
    assert!(
        run("heatmap --norm log --json", lines("-inf / 0 / 1 / 10"))
            .errors
            .contains("2 cells at or below 0")
    );
    assert_eq!(
        json("heatmap --order 0", lines("1 / 1e308 / 1.5e308 / 1.5e308"))["range"],
        json!([1e308, 1e308])
    );

    let ends = cells("", "1 / NA / 2");
    assert!(ends[3] == WHITE && ends[1] != WHITE);
    let [half, whole] = [120, 256].map(|count| {
        png(
            "heatmap --width 400 --hide legend,key,caption,strip,quadrants",
            "1\n".repeat(count),
        )
        .height()
    });
    assert!(half < whole * 2 / 3);
}

#[test]
fn the_words_are_true() {
    assert_says("--norm symlog", "-5\n500", &["symmetric log scale"]);
    assert_says(
        "--aggregate count --index-column 1 --step 1d",
        series(),
        &["each cell counts the values in 1 day"],
    );
    assert_says(
        "--layout hilbert",
        "1\n".repeat(1024),
        &["0–255", "768–1,023"],
    );
    assert_says(
        "--bytes entropy",
        [7; 260],
        &["short block of 4 bytes", "random", "bits per byte"],
    );
    assert!(!svg("heatmap --bytes entropy", [7; 512]).contains("short block"));

    let rising: String = (0..999).map(|value| format!("{value}\n")).collect();
    let advice =
        |options: &str, input: &str| run(&format!("heatmap --json {options}"), input).errors;
    assert!(
        advice("", &format!("{rising}1e9")).contains("--max 99%")
            && advice("", &format!("{rising}-99999")).contains("--missing -99999")
    );
    assert!(
        !advice("--max 99%", &format!("{rising}1e9")).contains("one colour")
            && !advice("", &rising).contains("one colour")
    );
}

#[test]
fn each_region_in_view_is_named() {
    let folder = Folder::new();
    let call = |options: &str, labels: &str, input: &str| {
        folder.write("labels", labels);
        let run = folder.run(
            &format!("heatmap --labels labels -o - --format svg {options}"),
            input,
        );
        assert!(!run.errors.contains("warning"), "{}", run.errors);
        crate::support::labels(&run.text())
    };
    let count = |said: Vec<String>, text: &str| said.iter().filter(|label| *label == text).count();
    let eighths: String = (0..16)
        .map(|first| format!("{first}.0.0.0/8\tRegion{first} Registries\n"))
        .collect();
    assert_eq!(
        count(call("--size 4096", &eighths, "1.2.3.4"), "Registries"),
        16
    );
    assert_eq!(
        count(
            call("", "96.0.0.0..159.255.255.255,Split", "1.2.3.4"),
            "Split"
        ),
        2
    );
    assert_eq!(count(call("", "8.8.8.0/24,Tiny", "1.2.3.4"), "Tiny"), 1);
    assert_eq!(
        count(call("", "2030-02-01..2030-02-14,Sale", &series()), "Sale").min(1),
        1
    );
    let many: String = (0..100_001)
        .map(|index| format!("{index},N{index}\n"))
        .collect();
    assert_eq!(count(call("--window 0-3", &many, "1\n2\n3\n4"), "N3"), 1);
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn findings_agree_with_naive_code(
        values in prop::collection::vec(prop::option::weighted(0.8, -6..6i32), 1..300),
        apart in prop_oneof![0..20u64, Just(u64::MAX)],
        count in 0..12usize,
        percent in 0..=100u32,
    ) {
        prop_assume!(values.iter().any(Option::is_some));
        let numbers = values.iter().map(|value| value.map_or(f64::NAN, f64::from));
        let (figure, style) = (HeatmapFigure::new(), Style::new());
        let bins = figure.bin_values(numbers, &style).unwrap();
        let filled: Vec<(usize, i32)> = values
            .iter()
            .enumerate()
            .filter_map(|(index, value)| Some((index, (*value)?)))
            .collect();
        let found = |cells: Vec<Bin>| {
            cells
                .into_iter()
                .map(|bin| (bin.first.parse().unwrap(), bin.value as i32))
                .collect::<Vec<(usize, _)>>()
        };
        prop_assert_eq!(&found(bins.cells().collect()), &filled);
        prop_assert!(
            bins.cells()
                .next()
                .is_some_and(|bin| bin.first != "0" || bin.cell == Cell::default())
        );

        for (sign, peaks) in [(1, bins.top(count, apart)), (-1, bins.bottom(count, apart))] {
            let rank = |&(index, value): &(usize, i32)| (-sign * value, index);
            let is_peak = |own: &&(usize, i32)| {
                filled
                    .iter()
                    .all(|other| other.0.abs_diff(own.0) as u64 > apart || rank(other) >= rank(own))
            };
            let mut expected: Vec<_> = filled.iter().filter(is_peak).copied().collect();
            expected.sort_by_key(rank);
            expected.truncate(count);
            prop_assert_eq!(found(peaks.unwrap()), expected);
        }

        let gaps = filled
            .windows(2)
            .filter(|pair| pair[1].0 > pair[0].0 + 1)
            .map(|pair| format!("{} {}", pair[0].0 + 1, pair[1].0 - 1));
        prop_assert_eq!(
            bins.gaps()
                .map(|gap| format!("{} {}", gap.first, gap.last))
                .collect::<Vec<_>>(),
            gaps.collect::<Vec<_>>()
        );

        let mut sorted: Vec<f64> = filled.iter().map(|&(_, value)| value.into()).collect();
        sorted.sort_by(f64::total_cmp);
        let rank = f64::from(percent) / 100.0 * (sorted.len() - 1) as f64;
        let expected = sorted[rank as usize]
            + (sorted[rank.ceil() as usize] - sorted[rank as usize]) * rank.fract();
        prop_assert!((bins.percentile(percent.into()).unwrap() - expected).abs() < 1e-9);
        let range = figure
            .max(curvefig::BarEnd::Percentile(percent.into()))
            .draw_bins(&[bins], &style.plain(true))
            .unwrap()
            .range
            .unwrap();
        prop_assert!((range.end() - expected).abs() < 1e-9);
    }
}
