//! Files that were once misread, each with its right result. Wherever a message advises an option, it is followed.

use crate::readers::npy;
use crate::support::{Folder, ROOT, Run, assert_reads, json, labels, lines, run, svg};

const I: &str = "--index-column 1";

/// A file of tests/cases or, if it has a space, lines parted by ` / `.
fn input(case: &str) -> Vec<u8> {
    if case.contains(' ') {
        return lines(case).into();
    }
    std::fs::read(format!("{ROOT}/tests/cases/{case}"))
        .unwrap_or_else(|error| panic!("{case}: {error}"))
}

fn call(case: &str, options: &str) -> Run {
    run(&format!("heatmap {options}"), input(case))
}

/// Each cell's start and value, without the year 2030 and the seconds.
#[track_caller]
fn cells(case: &str, options: &str) -> Vec<String> {
    let cell = |line: &str| {
        let fields: Vec<&str> = line.split(',').collect();
        format!(
            "{} {}",
            fields[2]
                .trim_start_matches("2030-")
                .replacen(":00:00", ":00", 1)
                .replace("T00:00", ""),
            fields[4]
        )
    };
    call(case, &format!("{options} --list cells"))
        .text()
        .lines()
        .skip(1)
        .map(cell)
        .collect()
}

/// The first use of `option` in what a call says, with its value.
#[track_caller]
fn advised(case: &str, options: &str, option: &str) -> String {
    let said = call(case, &format!("{options} --json")).errors;
    let after = said
        .split(&format!("{option} "))
        .nth(1)
        .unwrap_or_else(|| panic!("no {option} in {said}"));
    let value = if after.starts_with('\'') {
        after.split_inclusive('\'').take(2).collect()
    } else {
        after.split([' ', '\n']).next().unwrap().to_owned()
    };
    format!("{option} {}", value.trim_end_matches([',', ';']))
}

#[test]
fn what_the_first_release_read_is_read() {
    for (case, options, count, sum) in [
        ("printed-table.txt", "--value-column v", 3, 7.5),
        (
            "  year   v / 1 2001 1.5 / 2 2002 2.5",
            "--value-column v",
            2,
            4.0,
        ),
        ("comment-header.csv", "--value-column v", 3, 7.5),
        (
            "#Fields: date time bytes / 2030-01-01\t00:00:01\t5 / 2030-01-01\t00:00:02\t7",
            "--value-column bytes",
            2,
            12.0,
        ),
    ] {
        assert_reads(options, input(case), (count, 0, sum), &[]);
    }
    for options in ["", "--header none"] {
        assert_reads(
            options,
            input("comma-space.csv"),
            (2, 1, 552.999 + 2383.173),
            &[],
        );
    }
    for len in 262_140..262_146 {
        let cut = [&"1\n".repeat(len).as_bytes()[..len], b"\xea"].concat();
        run("heatmap --json", cut).fails(1, &["is not a number"]);
    }
}

#[test]
fn rows_land_in_the_steps_of_the_calendar() {
    for (case, options, expected) in [
        (
            "monthly-dst.csv",
            I,
            "01-01+00:00 1, 02-01+00:00 2, 03-01+00:00 3, 04-01+01:00 4, 05-01+01:00 5",
        ),
        (
            "monthly-dst.csv",
            "--wrap 1y --time-zone file",
            "01-01 1, 02-01 2, 03-01 3, 04-01 4, 05-01 5",
        ),
        ("monthly-28th.csv", I, "02-28 1, 03-28 2, 04-28 3"),
        (
            "2030-02-28,1 / 2030-03-30,2 / 2030-04-30,3",
            I,
            "02-28 1, 03-30 2, 04-30 3",
        ),
        (
            "step-month-label.csv",
            "--index-column 1 --step 1mo --aggregate sum",
            "01-01 2, 02-01 110",
        ),
        (
            "wrap-next-day.csv",
            "--wrap 1w",
            "01-01 1, 01-02 2, 01-03 3",
        ),
        (
            "wrap-jitter.csv",
            "--wrap 1d",
            "01-01 1, 01-01T01:00 2, 01-01T02:00 3, 01-01T03:00 4",
        ),
        (
            "2029-12-31 23:59:58,1 / 2030-01-01 01:00:01,2 / 2030-01-01 01:59:59,3",
            "--wrap 1d",
            "01-01 1, 01-01T01:00 2, 01-01T02:00 3",
        ),
        (
            "window-day.csv",
            "--index-column 1 --step 1d --aggregate sum --window 2030-01-02",
            "01-02 110",
        ),
        (
            "wrap-window-drops.csv",
            "--wrap 1d --window 2030-01-01T00:30..2030-01-01T02:30",
            "01-01 1, 01-01T01:00 2, 01-01T02:00 3",
        ),
        ("400-same-time.csv", I, "01-01 1, 01-01T01:00 2"),
        (
            "ampm-spaces.txt",
            I,
            "01-01T11:00 5, 01-01T12:00 6, 01-01T13:00 7",
        ),
        ("2030-01-13 오후 1:30:00 3", I, "01-13T13:30:00 3"),
        ("2030. 1. 13. 오후 1:30 3", I, "01-13T13:30:00 3"),
        ("d,t,half,v / 2030-01-13,1:30,PM,3", I, "01-13T13:30:00 3"),
        (
            "offset-spaces.txt",
            "--index-column 1 --value-column 4 --time-zone UTC",
            "10-27Z 5, 10-27T01:00Z 6, 10-27T02:00Z 7",
        ),
        (
            "offset-spaces.txt",
            "--index-column 1 --time-zone Europe/Paris",
            "10-27T02:00+02:00 5, 10-27T02:00+01:00 6, 10-27T03:00+01:00 7",
        ),
        (
            "offset-spaces.txt",
            "--wrap 1d --time-zone Europe/Paris",
            "10-27T02:00+02:00 5.5, 10-27T03:00+01:00 7",
        ),
        (
            "2030-01-01 00:00 -1200 / 2030-01-01 01:00 -1100",
            I,
            "01-01 -1200, 01-01T01:00 -1100",
        ),
        (
            "date,time,v / 2030-01-03,,1 / 2030-01-03,01:00,2",
            I,
            "01-03 1, 01-03T01:00 2",
        ),
        (
            "iso-week.csv",
            "--index-column 1 --time-format %G-W%V-%u",
            "2029-12-31 1, 01-07 2",
        ),
        (
            "2030-W02,1 / 2030-W03,2",
            "--index-column 1 --time-format %G-W%V",
            "01-07 1, 01-14 2",
        ),
        (
            "1893456000.25,1 / 1893456000.5,2",
            "--index-column 1 --time-format %s%.f",
            "01-01.25Z 1, 01-01.5Z 2",
        ),
        (
            "1/13/2030 9:30\u{202f}AM,1 / 1/13/2030 9:30\u{202f}PM,2",
            I,
            "01-13T09:30:00 1, 01-13T21:30:00 2",
        ),
        ("January 2030,1 / February 2030,2", I, "01-01 1, 02-01 2"),
        (
            "2030년 1월 3일 오전 11시 30분,1 / 2030년 1월 3일 오후 12시 30분,2",
            I,
            "01-03T11:30:00 1, 01-03T12:30:00 2",
        ),
        (
            "20300101 23:00,1 / 20300101 24:00,2",
            "--index-column 1 --time-format '%Y%m%d %H:%M'",
            "01-01T23:00 1, 01-02 2",
        ),
        (
            "2030010123,1 / 2030010124,2",
            "--index-column 1 --time-format %Y%m%d%H",
            "01-01T23:00 1, 01-02 2",
        ),
        (
            "hits-by-hour.log",
            "--index-column 4 --aggregate count --step 1h",
            "01-01T00:10:00Z 2, 01-01T01:10:00Z 2, 01-01T02:10:00Z 2, 01-01T03:10:00Z 2",
        ),
    ] {
        assert_eq!(
            cells(case, options).join(", "),
            expected,
            "{case} {options}"
        );
    }
    assert_eq!(
        cells("hour-24.csv", I)[23..25],
        ["01-02 24", "01-02T01:00 1"]
    );
    assert_eq!(
        cells("date-and-hour.csv", "--wrap 1d --time-format '%Y-%m-%d %H'").len(),
        48
    );
    assert_eq!(
        cells("window-loses-labels.csv", "--window 2030-01-03")[0],
        "01-03 48"
    );
    assert!(
        call("weekly-in-year.csv", "--wrap 1y --top 1")
            .text()
            .contains("2030-02-17")
    );
    call("two-months.csv", "--wrap 1w").fails(2, &["shorter than a cell"]);
    call("Tue 09:00,1", "--index-column 1 --time-format '%a %H:%M'").fails(1, &["line 1"]);
    let git = "--index-column 1 --aggregate count --time-format '%a %b %d %H:%M:%S %Y %z'";
    for delimiter in ["--delimiter ,", ""] {
        assert_eq!(
            json(
                &format!("heatmap {git} {delimiter}"),
                input("git-default-dates.txt")
            )["count"],
            4
        );
    }
}

#[test]
fn days_are_those_of_the_zone() {
    for zone in [
        "",
        "--time-zone file",
        "--time-zone Asia/Seoul",
        "--time-zone +09:00",
    ] {
        let run = call("offset-daily.csv", &format!("--wrap 1w --top 1 {zone}"));
        assert!(
            !run.errors.contains("warning") && run.text().contains("\n4,4,2030-02-01T00:00:00"),
            "{zone}"
        );
    }
    for zone in ["file", "Europe/Amsterdam"] {
        let cells = call(
            "offset-hourly-dst.csv",
            &format!("--wrap 1d --list cells --time-zone {zone}"),
        )
        .text();
        let events: Vec<_> = cells
            .lines()
            .filter(|line| line.ends_with(",5"))
            .map(|line| line.split(',').nth(1))
            .collect();
        assert!(
            events == [Some("7"); 7] && !cells.contains("\n3,2,"),
            "{zone}"
        );
    }
    for (zone, said) in [
        ("", "(UTC+09:00)"),
        ("--time-zone UTC", "(UTC)"),
        ("--time-zone asia/seoul", "(Asia/Seoul)"),
        ("--time-zone -05:00", "(UTC-05:00)"),
    ] {
        assert!(
            labels(&svg(&format!("heatmap {zone}"), input("offset-daily.csv")))
                .iter()
                .any(|label| label.contains(said))
        );
    }
    call("mixed-offset.csv", I).fails(1, &["line 3", "no offset", "--time-zone"]);
    assert_eq!(
        cells(
            "mixed-offset.csv",
            "--index-column 1 --time-zone Asia/Seoul"
        )[1],
        "01-01T01:00+09:00 2"
    );
    call("offset-daily.csv", "--time-zone KST").fails(2, &["\"KST\" is not a time zone"]);
}

#[test]
fn times_are_read_rightly_or_their_advice_works() {
    let by_day = "--index-column 1 --aggregate count --step 1d";
    assert_eq!(
        cells("day-starts-at-first-row.txt", by_day),
        ["01-07 1", "01-08 3"]
    );
    assert_eq!(
        cells("unrelated-clock.csv", ""),
        ["01-01 5", "01-02 6", "01-03 7", "01-04 8"]
    );
    assert_eq!(cells("epoch-times.csv", "")[1], "01-01T01:00Z 2");
    let clocks = "date,time,v / 03/01/2030,09:00,1 / 03/01/2030,10:00,2";
    let offsets = "2030-01-09 09:00:00 +0900 / 2030-01-09 01:00:00 -0000";
    for (case, options, option, expected) in [
        (clocks, I, "--time-format", "01-03T09:00 1, 01-03T10:00 2"),
        (
            offsets,
            "--time-zone UTC",
            "--aggregate",
            "01-09Z 1, 01-09T01:00Z 1",
        ),
    ] {
        assert_eq!(
            cells(
                case,
                &format!("{options} {}", advised(case, options, option))
            )
            .join(", "),
            expected
        );
    }
    assert_eq!(
        cells(clocks, "--index-column 1 --time-format '%d/%m/%Y %H:%M'").len(),
        2
    );
    call("offset-as-value.txt", "").fails(1, &["--aggregate count"]);

    let uneven = "--missing unavailable --wrap 1d";
    let gaps = call("state-changes.csv", &format!("{uneven} --list gaps"))
        .text()
        .lines()
        .count();
    assert!(4 * gaps < cells("state-changes.csv", uneven).len());
    call(
        "Dec 31 23:00:00,1 / Jan  1 00:00:00,2",
        "--index-column 1 --time-format '%b %e %H:%M:%S'",
    )
    .fails(1, &["no year"]);
}

#[test]
fn rows_that_share_a_time_are_not_averaged_unsaid() {
    assert_eq!(
        cells("date-and-hour.csv", "--value-column 3 --wrap 1d").len(),
        48
    );
    call("two-series-long.csv", "--wrap 1d").fails(1, &["same place", "\"kind\"", "--aggregate"]);
    assert_reads(
        "--wrap 1d --aggregate sum",
        input("two-series-long.csv"),
        (96, 0, 576.0),
        &[],
    );
    let series = |kind| (0..30_000).map(move |second| format!("{second},{kind},1\n"));
    let long: String = series("power").chain(series("gas")).collect();
    run("heatmap --index-column 1 --time-format unix", long).fails(1, &["line 30001", "column 2"]);
}

#[test]
fn columns_across_are_consecutive_values() {
    for (case, across, count, sum, last) in [
        (
            "hours-across.csv",
            "--across 2-25",
            72,
            8172.0,
            "01-03T23:00 126",
        ),
        ("months-across.csv", "--across 2-13", 12, 1284.0, "11 112.5"),
    ] {
        assert_eq!(advised(case, "", "--across"), across);
        assert_reads(across, input(case), (count, 0, sum), &[]);
        assert_eq!(cells(case, across).last().unwrap(), last);
    }
    let years = "year,a,b-1 / 2030,1,2 / 2031,3";
    assert_eq!(
        cells(years, "--across a-b-1 --index-column 1 --time-format %Y"),
        ["01-01 1", "07-01 2", "2031-01-01 3"]
    );
    assert_eq!(
        cells("2,5,6 / 0,7,8", "--across 2-3 --index-column 1"),
        ["0 7", "1 8", "4 5", "5 6"]
    );
    assert_eq!(
        cells("1/12/2030,1,2 / 1/13/2030,3,4", "--across 2-3")[1],
        "01-12T12:00 2"
    );
    let numbered = "item,1,2 / a,5,6";
    assert_eq!(
        cells(
            numbered,
            &format!(
                "--across 2-3 {}",
                advised(numbered, "--across 2-3", "--header")
            )
        ),
        ["0 5", "1 6"]
    );
    call("hours-across.csv", "--across 2-8").fails(1, &["7 columns", "1d"]);
    call("hours-across.csv", "--across 2-26").fails(1, &["no column \"26\""]);
    for wrong in ["9-2", "9", "2-9 --value-column 2"] {
        call("hours-across.csv", &format!("--across {wrong}")).fails(2, &["--across"]);
    }
}

#[test]
fn a_file_of_addresses_has_one_reading() {
    for options in [
        "",
        "--delimiter ,",
        "--header 1",
        "--decimal .",
        "--encoding utf-8",
    ] {
        assert_reads(
            options,
            lines("ip,n,m / 1.2.3.4,5,1 / 1.2.3.5,7,2"),
            (2, 0, 12.0),
            &[],
        );
        let odd = "ip,n / 1.2.3.4, / unknown,4 / 1.2.3.5,7,more / 1.2.3.6 2";
        assert_reads(
            options,
            lines(odd),
            (3, 0, 10.0),
            &["warning: left out 1 line with no address"],
        );
    }
    assert_reads(
        I,
        lines("ip,n,m / 1.2.3.4,5,1 / 1.2.3.5,7,2"),
        (2, 0, 12.0),
        &[],
    );
    assert_reads(
        "--header 2",
        lines("10.0.0.1 export / t,v / 0,5 / 1,7"),
        (2, 0, 12.0),
        &["2 values"],
    );
    assert_reads("", input("address-unit.csv"), (2, 0, 75.0), &[]);
    for case in ["iis-server-first.log", "proxy-first.log"] {
        assert_eq!(
            cells(case, ""),
            ["192.0.0.0 2", "198.51.0.0 2", "203.0.0.0 2"]
        );
        assert_reads("", input(case), (6, 0, 6.0), &[]);
    }
}

#[test]
fn a_torn_line_counts_if_it_has_its_time_and_is_otherwise_left_out() {
    let by_hour = "--index-column 4 --aggregate count --step 1h";
    assert_reads(by_hour, input("hits-by-hour-torn.log"), (7, 0, 7.0), &[]);
    call(
        "hits-by-hour-torn.log",
        "--input-format table --value-column 8",
    )
    .warns(&["left out 1 line", "line 5"]);
    let whole = input("hits-by-hour.log");
    assert_reads(by_hour, &whole[..whole.len() - 60], (8, 0, 8.0), &[]);
    assert_reads(
        by_hour,
        &whole[..whole.len() - 85],
        (7, 0, 7.0),
        &["warning: left out 1 line", "line 8"],
    );
}

#[test]
fn values_are_read_rightly_or_their_advice_works() {
    assert_eq!(
        advised("sentinel-no-hint.csv", "", "--missing"),
        "--missing -99.99"
    );
    for (case, options, count, range) in [
        (
            "total-row-dated.csv",
            "--value-column 3 --wrap 1w",
            200,
            [10.0, 12.0],
        ),
        ("stacked-header.csv", "--value-column 2", 8, [0.0, 700.0]),
        (
            "sentinel-no-hint.csv",
            "--missing -99.99",
            693,
            [315.0, 409.5],
        ),
    ] {
        let found = json(&format!("heatmap {options}"), input(case));
        assert!(
            found["count"] == count
                && found["min"] == range[0]
                && found["max"].as_f64() <= Some(range[1]),
            "{found}"
        );
    }
    call("address-mixed-units.txt", "--json").fails(1, &["\"ms\"", "\"7 s\""]);
    call("mixed-currency.csv", "--json").fails(1, &["$", "€", "one unit"]);
    let pounds = encoding_rs::WINDOWS_1252.encode("Qty,Amount\n1,£9.50\n").0;
    assert_reads("", &pounds, (1, 0, 1.0), &["\"Qty\", in windows-125"]);
    assert_reads(
        "--encoding windows-1252 --value-column Amount",
        &pounds,
        (1, 0, 9.5),
        &[],
    );
}

#[test]
fn advice_on_the_form_of_a_table_works_when_it_is_followed() {
    let gap = "2030-01-01,1 / 2030-01-02,2 / 2030-01-03,2 / 2030-01-05,4";
    for (case, expected) in [
        (gap, "01-01 1, 01-02 2, 01-03 2, 01-05 4"),
        ("t,ip,n / 0,1.2.3.4,5 / 1,9.9.9.9,7", "1.2.0.0 5, 9.9.0.0 7"),
        ("1.2.3.0,1.2.3.9 / 9.9.9.0,9.9.9.4", "1.2.0.0 10, 9.9.0.0 5"),
    ] {
        assert_eq!(cells(case, "").join(", "), expected);
    }
    for (case, options, advice, expected) in [
        (
            "1.2.3.4,0 / 9.9.9.9,0",
            "",
            "--aggregate count",
            "1.2.0.0 1, 9.9.0.0 1",
        ),
        (
            "v / \"1,234\" / \"2,500\"",
            "",
            "--decimal .",
            "0 1234, 1 2500",
        ),
        (
            "01/02/2030,1 / 01/03/2030,2",
            I,
            "--time-format '%d/%m/%Y'",
            "02-01 1, 03-01 2",
        ),
    ] {
        assert!(
            call(case, &format!("{options} --json"))
                .errors
                .contains(advice),
            "{advice}"
        );
        assert_eq!(
            cells(case, &format!("{options} {advice}")).join(", "),
            expected
        );
    }
    for (case, option, value, expected) in [
        ("1 / *** / 2", "--missing", "'***'", "0 1, 2 2"),
        (
            "a,b / 9,1 / 3,2 / 7,8",
            "--value-column",
            "b",
            "0 1, 1 2, 2 8",
        ),
        (
            "1,234 / 5,678 / 9,012",
            "--delimiter",
            ", --value-column 2",
            "0 234, 1 678, 2 12",
        ),
        (
            "30.03.10,1 / 30.03.11,2",
            "--time-format",
            "%y.%m.%d",
            "03-10 1, 03-11 2",
        ),
    ] {
        assert!(call(case, "--json").errors.contains(option), "{option}");
        assert_eq!(
            cells(case, &format!("{option} {value}")).join(", "),
            expected
        );
    }
}

#[test]
fn arrays_keep_their_type_and_tell_their_shape() {
    let big = 1i64 << 60;
    for (kind, missing, data) in [
        (
            "<i4",
            "99999999",
            [99_999_999i32, 100_000_000].map(i32::to_le_bytes).concat(),
        ),
        (
            ">i8",
            &big.to_string(),
            [big, big + 1].map(i64::to_be_bytes).concat(),
        ),
        ("<f2", "-99.99", vec![0x40, 0xd6, 0, 0x3c]),
    ] {
        let found = json(
            &format!("heatmap --missing {missing}"),
            npy(kind, "False", "2,", &data),
        );
        assert!(found["count"] == 1 && found["missing"] == 1, "{kind}");
    }
    assert_reads(
        "",
        npy("|u1", "False", "64, 64", &[1; 4096]),
        (4096, 0, 4096.0),
        &["64 × 64"],
    );

    let mut long = vec![0; 5_000_000];
    long[3007] = 9;
    let long = npy("|u1", "False", "5000000,", &long);
    assert!(
        run("heatmap --wrap 1000 --list gaps", &long)
            .errors
            .contains("1,000 is lost; to keep it, give --order 12")
    );
    assert!(
        run("heatmap --wrap 1000 --order 12 --top 1 --plain", &long)
            .text()
            .ends_with("3,7,3007,3007,9")
    );
    let folder = Folder::new();
    folder.write("load.parquet", b"PAR1\0\0\0\0\0\0");
    folder.run("heatmap load.parquet", "").fails(
        1,
        &["duckdb -csv -c \"from 'load.parquet'\" | curvefig heatmap"],
    );
}

#[test]
fn long_lines_and_open_quotes_are_read_to_their_end() {
    let rows = "a,\"\",1\n".repeat(200_000);
    run("heatmap", format!("{}b,\"open,1\n{rows}", &rows[..7 * 501]))
        .fails(1, &["line 502", "never closed"]);
    assert_reads(
        "",
        format!("{rows}b,\"{rows}\",1\n{rows}"),
        (400_001, 0, 400_001.0),
        &[],
    );
    run("heatmap", "\n".repeat(20_000_000) + "v\n1\nx\n2\n").fails(1, &["line 20000003"]);
    assert_reads(
        "--value-column 5",
        "1,2,3,4,5,6,".repeat(1 << 18),
        (1, 0, 5.0),
        &[],
    );
}

#[test]
fn outputs_that_would_lose_a_picture_are_refused_first() {
    let folder = Folder::new();
    folder.write("a.png", "old");
    folder
        .run("dragon 3 -o a.png -o b.png/", "")
        .fails(1, &["b.png/"]);
    for clash in [
        "--steps -o 'p{panel}.png' -o ./p1.png",
        "-o '{theme}.png' -o dark.png",
    ] {
        folder
            .run(&format!("dragon 3 {clash}"), "")
            .fails(2, &["two pictures"]);
    }
    assert!(folder.files() == ["a.png"] && folder.read("a.png") == b"old");
    folder.run("dragon 3 -o a.png -o a.png", "").bytes();
    if cfg!(unix) {
        let figure = run("zorder 3 2 3 -o -", "").bytes();
        assert!(run("zorder 3 2 3 -o /dev/stdout", "").bytes() == figure);
        assert!(
            run("zorder 3 2 3 -o /dev/stdout --json", "")
                .bytes()
                .ends_with(b"\"col\":3}\n")
        );
    }
    let marks: String = (0..1000).map(|x| format!(" --mark {x},99")).collect();
    let said = run(&format!("dragon 3 -q {marks}"), "").errors;
    assert!(
        said.lines().count() == 1 && said.contains("999 more"),
        "{said:.300}"
    );
}
