//! Ordinary files are read right with no option. Ambiguous ones are refused, with advice that works.

use crate::readers::npy;
use crate::support::{Folder, ROOT, Run, assert_reads, cases, json, labels, lines, png, run, svg};
use curvefig::{HeatmapFigure, Source, Style};
use proptest::{prelude::*, sample::select};
use serde_json::Value;

/// A file of tests/cases/reading, or else lines parted by ` / `.
#[track_caller]
fn input(case: &str) -> Vec<u8> {
    if case.contains(" / ") {
        return lines(case).into();
    }
    std::fs::read(format!("{ROOT}/tests/cases/reading/{case}")).unwrap()
}

fn call(case: &str, options: &str) -> Run {
    run(&format!("heatmap {options}"), input(case))
}

/// The lines that a call prints under its header.
#[track_caller]
fn listed(options: &str, table: impl AsRef<[u8]>) -> Vec<String> {
    run(&format!("heatmap {options}"), table)
        .text()
        .lines()
        .skip(1)
        .map(String::from)
        .collect()
}

/// A table with a row for each of these seconds after the start of 2030.
fn at_seconds(seconds: impl IntoIterator<Item = i64>) -> String {
    let mut table = String::from("time,v\n");
    for second in seconds {
        let time = jiff::Timestamp::from_second(1_893_456_000 + second).unwrap();
        table += &format!(
            "{},{}\n",
            time.strftime("%F %T"),
            second.rem_euclid(977) as f64 / 7.0
        );
    }
    table
}

#[test]
fn the_right_values_are_read() {
    let bed = "--index-column 2 --end-column 3 --value-column 4";
    for (case, options, count, missing, sum, is_something_left_out) in [
        ("total.csv", "", 4, 0, 75.0, true),
        ("total-blank.csv", "", 4, 0, 75.0, true),
        (
            "store,sales / A,10 / B,20 / C,45 / All,75",
            "",
            3,
            0,
            75.0,
            true,
        ),
        (
            "store,sales / A,10 / B,20 / C,45 / 총합계,75",
            "",
            3,
            0,
            75.0,
            true,
        ),
        (
            "지역,인구 / 전국,75 / 서울,10 / 부산,20 / 대구,45",
            "",
            3,
            0,
            75.0,
            true,
        ),
        (
            "store,sales / A,10 / B,20 / C,45 / D,75",
            "",
            4,
            0,
            150.0,
            false,
        ),
        (
            "store,sales / A,10 / B,20 / C,45 / All Saints,7",
            "",
            4,
            0,
            82.0,
            false,
        ),
        ("t,v / 0,1 / 1,5 / 2,3 / Total,9", "", 3, 0, 9.0, true),
        (
            "day,store,n / 2030-01-01,A,1 / 2030-01-01,B,2 / 2030-01-01,Total,3",
            "--aggregate sum",
            2,
            0,
            3.0,
            true,
        ),
        ("total-dates-avg.csv", "", 20, 0, 210.0, true),
        ("thousands-de.tsv", "--decimal ,", 4, 0, 16_778.0, false),
        ("addr-status.csv", "", 7, 0, 7.0, false),
        ("addr-epoch.csv", "", 4, 0, 4.0, false),
        ("addr-dirty.csv", "--missing '>1000'", 2, 2, 1507.0, false),
        ("addr-uniq.txt", "", 3, 0, 521.0, false),
        ("addr-range.csv", "", 16_842_752, 0, 16_842_752.0, false),
        ("addr-v6.log", "", 5, 0, 5.0, true),
        ("country-na.csv", "", 640, 0, 640.0, false),
        ("half-open.bedgraph", bed, 8, 0, 40.0, false),
        (
            "logger-toa5.dat",
            "--value-column Air_Avg",
            5,
            1,
            57.0,
            false,
        ),
        ("flag / 0 / 65535 / 0 / 0", "", 4, 0, 65_535.0, false),
        ("price / 5 / 7 / 99.75 / 50000", "", 4, 0, 50_111.75, false),
        (
            "t,a,b / 2030-10-27 01:00,1,5 / 2030-10-27 02:00,2,6 / 2030-10-27 02:00,4,7",
            "--value-column a",
            3,
            0,
            7.0,
            false,
        ),
    ] {
        let done = call(case, &format!("{options} --json"));
        assert_eq!(
            done.errors.contains("warning"),
            is_something_left_out,
            "{case}: {}",
            done.errors
        );
        let found: Value = serde_json::from_slice(&done.bytes()).unwrap();
        assert!(
            found["count"] == count && found["missing"] == missing && found["sum"] == sum,
            "{case}: {found}"
        );
    }
    assert!(
        labels(&svg("heatmap", input("addr-v6.log")))
            .join(" ")
            .contains("95 IPv6 lines left out")
    );
    assert!(listed("--list cells", input("addr-iis.log"))[0].contains("20.1.0.0"));
    assert!(listed("--top 1", input("addr-uniq.txt"))[0].ends_with("203.0.255.255,500"));
}

#[test]
fn times_place_the_rows() {
    for (case, options, first, len) in [
        (
            "gap.csv",
            "--list gaps",
            "2030-01-03T00:00:00,2030-01-05T23:00:00",
            1,
        ),
        ("gap.csv", "--list gaps --index-column none", "", 0),
        (
            "offset-daily.csv",
            "--top 1",
            "2030-01-08T00:00:00+09:00",
            1,
        ),
        (
            "offset-daily.csv",
            "--top 1 --time-zone UTC",
            "2030-01-07T15:00:00Z",
            1,
        ),
        (
            "fold.csv",
            "--list cells --time-zone America/New_York",
            "2024-11-03T00:00:00-04:00",
            5,
        ),
        (
            "fold.csv",
            "--list gaps --time-zone America/New_York",
            "",
            0,
        ),
        (
            "t,v / 2030-10-27T02:00+02:00,1 / 2030-10-27T02:00+01:00,2",
            "--list cells",
            "02:00:00+02:00",
            2,
        ),
        ("spring.csv", "--wrap 1d --list gaps", "", 0),
        (
            "spring.csv",
            "--wrap 1d --list gaps --time-zone America/New_York",
            "",
            0,
        ),
        (
            "spring.csv",
            "--wrap 1d --top 1",
            "0,4,2024-03-10T04:00:00-04:00",
            1,
        ),
        (
            "late-start.csv",
            "--step 1d --aggregate sum --list cells",
            "2030-01-01T00:00:00,2030-01-01T00:00:00,185",
            21,
        ),
        (
            "late-start.csv",
            "--step 1w --list cells",
            "2029-12-31T00:00:00",
            4,
        ),
        ("yyyymmdd.csv", "--list cells", "2030-01-01T00:00:00", 400),
        ("epoch.csv", "--list cells", "2030-01-01T00:00:00Z", 96),
        (
            "yyyymmddhh.csv",
            "--index-column tm --list cells",
            "2030-01-01T00:00:00",
            400,
        ),
        (
            "serial-dates.csv",
            "--wrap 1d --top 1",
            "2031-01-02T12:00:00,8",
            1,
        ),
        (
            "n,v / 47849.5,1 / 47850,2",
            "--time-format excel --list cells",
            "2031-01-01T12:00:00",
            2,
        ),
        (
            "hour-col.csv",
            "--value-column kW --wrap 1d --list cells",
            "2030-01-01T00:00:00",
            336,
        ),
        ("bedtime.csv", "--list cells", "2030-01-01T00:00:00", 19),
        (
            "t,v / 2030-01-01,1 / 2030-01-02,2 / 2030-01-04,3 / 2030-01-06,4 / 2030-01-08,5",
            "--list cells",
            "01-01",
            5,
        ),
    ] {
        let found = listed(options, input(case));
        assert!(
            found.len() == len && found.iter().take(1).all(|line| line.contains(first)),
            "{case} {options}: {found:?}"
        );
    }
    let backwards = String::from_utf8(input("backwards.csv")).unwrap();
    let sorted: Vec<&str> = backwards
        .lines()
        .take(1)
        .chain(backwards.lines().rev().take(64))
        .collect();
    assert!(svg("heatmap", &backwards) == svg("heatmap", sorted.join("\n")));
}

#[test]
fn irregular_times_fill_most_of_the_map() {
    for rows in [60u64, 3000, 200_000] {
        let gaps = (0..rows).map(|row| {
            1 + (row.wrapping_mul(row).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58).pow(2) as i64
        });
        let seconds = gaps.scan(0, |second, gap| {
            Some(std::mem::replace(second, *second + gap))
        });
        let bins = HeatmapFigure::new()
            .bin(
                at_seconds(seconds).as_bytes(),
                &Source::new(),
                &Style::new(),
            )
            .unwrap();
        let (cells, gaps) = (bins.cells().count(), bins.gaps().count());
        assert!(
            2 * gaps < cells && 8 * cells as u64 > rows,
            "{cells} cells and {gaps} gaps for {rows} rows"
        );
    }
}

#[test]
fn the_advice_in_each_refusal_works() {
    let bed = "--index-column 2 --end-column 3 --value-column 4";
    let stray = at_seconds(
        [-1_893_456_000]
            .into_iter()
            .chain((0..99).map(|minute| 60 * minute)),
    )
    .replace('\n', " / ");
    for (case, options, cause, advice, check) in [
        (
            stray.as_str(),
            "",
            "line 2",
            &["--window 2030-01-01..2030-01-01"][..],
            "\"count\":100",
        ),
        (
            "offset-some.csv",
            "",
            "no offset",
            &["--time-zone +09:00"],
            "\"count\":48",
        ),
        (
            "yymmdd.csv",
            "",
            "24/03/10",
            &["--time-format '%y/%m/%d'"],
            "\"order\":2",
        ),
        (
            "series.csv",
            "",
            "\"site\"",
            &["--panel-column 2", "--aggregate mean"],
            "\"sum\":4800.0",
        ),
        (
            "series-late.csv",
            "",
            "\"site\"",
            &["--panel-column 2"],
            "panels",
        ),
        (
            "series-int.csv",
            "--index-column step",
            "\"run\"",
            &["--panel-column 2"],
            "\"sum\":6400.0",
        ),
        (
            "two-contigs.bed",
            bed,
            "column 1",
            &["--panel-column 1"],
            "\"sum\":80.0",
        ),
        (
            "sentinel.csv",
            "",
            "-9999",
            &["--missing -9999"],
            "\"count\":57,\"missing\":7",
        ),
        (
            "sentinel.csv",
            "",
            "-9999",
            &["--missing none"],
            "\"count\":64",
        ),
        (
            "v / 20 / 21 / 65535 / 22",
            "",
            "65535",
            &["--missing 65535"],
            "\"sum\":63.0",
        ),
        (
            "thousands-de.tsv",
            "",
            "1.585",
            &["--decimal ,"],
            "\"sum\":16778.0",
        ),
        (
            "short-header.csv",
            "--value-column load",
            "one name fewer",
            &["--value-column 2"],
            "\"sum\":18.0",
        ),
        (
            "across.csv",
            "--across 1-4",
            "counts up",
            &["--header 1"],
            "\"count\":8",
        ),
        (
            "across.csv",
            "--across 1-4",
            "counts up",
            &["--header none"],
            "\"count\":12",
        ),
        (
            "addr-time.csv",
            "",
            "both times and addresses",
            &["--index-column 2"],
            "\"sum\":30.0",
        ),
        (
            "addr-time.csv",
            "",
            "both times and addresses",
            &["--index-column 1"],
            "\"count\":30",
        ),
    ] {
        let mentions = [&[cause], advice].concat();
        call(case, &format!("{options} --json")).fails(1, &mentions);
        for advice in advice {
            let options = if advice.starts_with("--value-column") {
                ""
            } else {
                options
            };
            let found = call(case, &format!("{options} {advice} --json")).text();
            assert!(found.contains(check), "{case} {advice}: {found}");
        }
    }
    // These need a choice, or a change of the file.
    for (case, cause, from, to, options) in [
        (
            "cumulative.csv",
            "--value-column",
            "",
            "",
            "--value-column cases",
        ),
        ("currency.csv", "one unit", "₩13000\nc,€", "$10\nc,$", ""),
        ("percent-mixed.csv", "one unit", "0.07", "7%", ""),
        ("addr-dirty.csv", "--missing", "", "", "--missing '>1000'"),
        (
            "short-header.csv",
            "add the name",
            "load",
            "load,flag",
            "--value-column load",
        ),
    ] {
        call(case, "--json").fails(1, &[cause]);
        json(
            &format!("heatmap {options}"),
            String::from_utf8(input(case)).unwrap().replace(from, to),
        );
    }
    for text in [
        input("records-one-line.json"),
        b"{\"a\":1}\n{\"a\":2}\n".into(),
        b"[\n  1,\n  2\n]\n".into(),
    ] {
        run("heatmap", text).fails(1, &["JSON", "jq -r"]);
    }
}

#[test]
fn panels_follow_the_order_of_the_file() {
    let table = lines("site,v / south,1 / north,2 / north,3 / north,4 / north,5 / north,6");
    let found = json("heatmap --panel-column site", &table);
    assert!(
        found["panels"][0]["sum"] == 1.0
            && found["panels"][1]["sum"] == 20.0
            && found["panels"][0]["order"] == 2
    );
    let said = labels(&svg("heatmap --panel-column site", &table));
    assert!(said.contains(&"south".into()) && said.contains(&"north".into()));
    let many: String = (0..33).map(|site| format!("s{site},1\n")).collect();
    run("heatmap --panel-column 1", many).fails(1, &["limit of 32"]);
}

#[test]
fn a_long_table_is_read_again_when_its_end_proves_its_start_wrong() {
    let hours_then_halves = (0..70_000)
        .map(|hour| 3600 * hour)
        .chain((140_000..141_000).map(|half| 1800 * half));
    let found = json("heatmap --order 9", at_seconds(hours_then_halves));
    assert!(
        found["count"] == 71_000 && found["order"] == 9 && found["per_cell"] == 1,
        "{found}"
    );

    let late = at_seconds((5..100_000).chain(0..5));
    assert_eq!(
        json("heatmap --top 3", &late),
        json("heatmap --top 3", at_seconds(0..100_000))
    );
    let second_series = at_seconds(0..100_000)
        .replace('\n', ",a\n")
        .replace("v,a", "v,site")
        + "2030-01-02 03:46:39,5,b\n";
    run("heatmap", second_series).fails(1, &["line 100002", "\"site\""]);
}

#[test]
fn a_matrix_keeps_its_rows_and_square_cells() {
    let table = input("matrix-wide.csv");
    let values: Vec<u8> = table
        .iter()
        .filter(|byte| byte.is_ascii_digit())
        .map(|digit| digit - b'0')
        .collect();
    let array = npy("|u1", "False", "20, 40", &values);
    for (options, input) in [
        ("--across 1-40", &table),
        ("", &array),
        ("--wrap 40 --size 700x700", &array),
    ] {
        let image = png(
            &format!("heatmap --plain --color red,blue {options}"),
            input,
        );
        let blue: Vec<_> = image
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel[2] > 200 && pixel[0] < 50)
            .collect();
        let width = blue.iter().map(|(x, ..)| x).max().unwrap()
            - blue.iter().map(|(x, ..)| x).min().unwrap();
        assert!(
            width.abs_diff(blue[blue.len() - 1].1 - blue[0].1) <= 1,
            "{options}"
        );
        assert!(listed(&format!("{options} --top 1"), input)[0].starts_with("2,17,97,97,"));
    }
    assert!(
        svg("heatmap --layout z", &array) == svg("heatmap", npy("|u1", "False", "800,", &values))
    );

    let mut large = vec![0; 3000 * 3000];
    large[2001 * 3000 + 11] = 8;
    let found = json("heatmap --top 1", npy("|u1", "False", "3000, 3000", &large));
    assert!(
        found["per_cell"] == 4
            && found["top"][0]["row"] == 1000
            && found["top"][0]["col"] == 5
            && found["top"][0]["value"] == 2.0
    );
}

#[test]
fn advice_on_wrapped_entropy_and_a_highlight_with_labels_work() {
    let folder = Folder::new();
    folder.write("bytes", vec![7; 1 << 16]);
    let said = folder
        .run(
            "heatmap bytes --bytes entropy --wrap 8 --order 2 --json",
            "",
        )
        .errors;
    assert!(said.contains("--order 4"), "{said}");
    assert!(
        !folder
            .run("heatmap bytes --bytes entropy --wrap 8 --order 4", "")
            .errors
            .contains("--order")
    );
    folder.write("labels", "0-1,A");
    folder
        .run(
            "heatmap --labels labels --highlight red --width 900",
            "1 2 3 4",
        )
        .bytes();
}

#[test]
fn no_title_caption_theme_or_part_changes_an_answer() {
    let values: Vec<u8> = (0..1_000_000u64)
        .map(|index| (index.wrapping_mul(index).wrapping_mul(0x9e37_79b9) >> 20) as u8)
        .collect();
    let array = npy("|u1", "False", "1000000,", &values);
    for size in ["--size 1000x644", "--size 520", "--width 300"] {
        let bare = listed(&format!("--top 1 --list cells {size} -q"), &array);
        for look in [
            "--title 'A long title' --caption 'And more' --theme dark",
            "--plain",
            "--hide legend,strip",
        ] {
            assert!(
                listed(&format!("--top 1 --list cells {size} {look}"), &array) == bare,
                "{size} {look}"
            );
        }
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn shuffling_rows_that_have_times_changes_nothing(
        (gaps, order) in (2..700usize).prop_flat_map(|len| {
            let gap = prop_oneof![8 => Just(1), 1 => 2..9i64];
            (
                prop::collection::vec(gap, len),
                Just((0..len).collect::<Vec<_>>()).prop_shuffle(),
            )
        }),
        unit in select(&[1, 60, 3600, 86_400][..]),
        jitter in 0..3i64,
    ) {
        let mut seconds = Vec::new();
        for (gap, row) in gaps.iter().zip(0..) {
            seconds.push(seconds.last().unwrap_or(&0) + gap * unit + jitter * (row * row % 89));
        }
        let draw = |table: String| {
            let heatmap = HeatmapFigure::new()
                .top(2)
                .read(table.as_bytes(), &Source::new(), &Style::new())
                .unwrap();
            (heatmap.sum, heatmap.range, heatmap.picture.to_svg())
        };
        prop_assert!(
            draw(at_seconds(order.iter().map(|&row| seconds[row]))) == draw(at_seconds(seconds))
        );
    }
}

#[test]
fn a_code_is_no_amount_however_its_name_is_spelled() {
    for name in [
        "statusCode",
        "EdgeResponseStatus",
        "srcPort",
        "userId",
        "상태코드",
        "dpt",
    ] {
        let table = format!("ip,{name}\n8.8.1.1,200\n8.8.1.2,404\n9.9.9.9,200\n");
        assert_eq!(json("heatmap", table)["sum"], 3.0, "{name}");
    }
    let log = "time,client,status\n2030-01-01 01:00,8.8.1.1,200\n2030-01-01 02:00,8.8.1.2,404\n2030-01-02 01:00,8.8.1.1,200\n";
    let days = run("heatmap --index-column 1 --step 1d --list cells", log).text();
    let counts: Vec<_> = days
        .lines()
        .filter_map(|line| line.rsplit(',').next())
        .collect();
    assert_eq!(counts, ["value", "2", "1"]);
}

#[test]
fn times_in_rarer_spellings_place_the_rows() {
    // The newest row comes first, and the third step has none.
    for (header, spelling, first) in [
        (
            "time",
            "2030-01-03 0#:00:00 KST",
            "2030-01-03T01:00:00+09:00",
        ),
        (
            "time",
            "Thu Jan 03 2030 0#:00:00 GMT+0900 (Korean Standard Time)",
            "2030-01-03T01:00:00+09:00",
        ),
        ("날짜", "2030.01.0#(화)", "2030-01-01T00:00:00"),
        ("측정일시", "203001030#", "2030-01-03T01:00:00"),
        ("date", "20300#", "2030-01-01T00:00:00"),
        ("timestamp", "189345600#000000", "2030-01-01T00:00:01Z"),
        ("timestamp", "189345600#000000000", "2030-01-01T00:00:01Z"),
        ("year", "203#", "2031-01-01T00:00:00"),
        ("year,month,day", "2030,1,#", "2030-01-01T00:00:00"),
        ("date,time", "20300103,0#00", "2030-01-03T01:00:00"),
        ("Date,Hour Ending", "2030-01-03,#", "2030-01-03T01:00:00"),
    ] {
        let rows =
            ["5", "4", "2", "1"].map(|step| format!("{},{step}0\n", spelling.replace('#', step)));
        let table = format!("{header},v\n{}", rows.concat());
        let cells = run("heatmap --list cells", &table).text();
        assert!(cells.contains(&format!("\n0,0,{first},")), "{cells}");
        assert_eq!(
            run("heatmap --list gaps", &table).text().lines().count(),
            2,
            "{table}"
        );
    }
}

#[test]
fn dates_that_cannot_be_read_are_not_passed_over() {
    let months = "Month,v\nJul-22,3\nJun-22,2\nApr-22,1\n";
    run("heatmap --json", months).fails(1, &["--time-format", "--index-column none"]);
    assert_eq!(json("heatmap --index-column none", months)["count"], 3);
    let gaps = run("heatmap --time-format %b-%y --list gaps", months).text();
    assert!(gaps.contains("2022-05-01"), "{gaps}");
    for table in ["time,v\n09:30,1\n09:40,2\n", "model,year\na,2031\nb,2032\n"] {
        assert_eq!(json("heatmap", table)["count"], 2);
    }
    let zeros = "time,v\n2030-01-01,1\n0000-00-00,2\n2030-01-02,3\n";
    assert_eq!(json("heatmap --missing 0000-00-00", zeros)["sum"], 4.0);
}

#[test]
fn subtotals_are_left_out_but_grades_are_not() {
    for table in [
        "region,store,v / E,a,10 / E,b,20 / E Total,,30 / W,a,15 / W,b,30 / W Total,,45 / Grand Total,,75",
        "지역,구,인구 / 서울,a,10 / 서울,b,20 / 서울,소계,30 / 부산,a,15 / 부산,b,30 / 부산,소계,45 / 합계,,75",
    ] {
        assert_reads(
            "",
            lines(table),
            (4, 0, 75.0),
            &["warning: left out 3 rows"],
        );
    }
    let grades = "name,grade,v / a,good,10 / b,average,20 / c,poor,5 / Rain Total,good,1";
    assert_reads("", lines(grades), (4, 0, 36.0), &[]);
}

#[test]
fn an_index_with_no_time_in_any_row_is_an_error() {
    let call = "heatmap --json --index-column 1 --time-format %G-W%V --aggregate count";
    run(call, "f\n".repeat(70_000)).fails(1, &["no values"]);
}
