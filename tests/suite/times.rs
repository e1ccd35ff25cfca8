//! Times place rows.

use crate::support::{Folder, assert_reads, cells_of, labels, lines, run, svg};

fn indexed(options: &str, times: &[&str]) -> Vec<(String, Option<f64>)> {
    let rows: String = times
        .iter()
        .zip(1..)
        .map(|(time, value)| format!("\"{time}\",{value}\n"))
        .collect();
    cells_of(
        &format!("--index-column when {options}"),
        format!("when,v\n{rows}"),
    )
}

#[test]
fn the_spellings_that_people_save_give_one_timeline() {
    let days = [
        ("2030-01-13T00:00:00", Some(1.0)),
        ("2030-01-14T00:00:00", Some(2.0)),
        ("2030-01-15T00:00:00", None),
        ("2030-01-16T00:00:00", Some(3.0)),
    ];
    for spelling in [
        "2030-01-D",
        "2030-01-DT00:00:00.000",
        "2030-1-D 0:00",
        "2030/01/D",
        "2030.01.D",
        "2030. 1. D.",
        "2030년 1월 D일",
        "2030. 1. D. 오전 12:00:00",
        "D.01.2030 00:00",
        "D/01/2030",
        "1/D/2030 12:00 AM",
        "1/D/30",
        "D-Jan-2030",
        "D January 2030",
        "Jan D, 2030",
        "January D, 2030",
    ] {
        let times = ["13", "14", "16"].map(|day| spelling.replacen('D', day, 1));
        assert_eq!(
            indexed("", &times.each_ref().map(String::as_str)),
            days.map(|(time, value)| (time.into(), value)),
            "{spelling}"
        );
    }
}

#[test]
fn index_0_is_the_earliest_time_and_each_step_adds_one() {
    for (options, times, first, values) in [
        (
            "",
            &["2030-01-01 01:30", "2030-01-01 01:00", "2030-01-01 00:00"][..],
            "2030-01-01T00:00:00",
            [3, 0, 2, 1],
        ),
        (
            "--step 1h --aggregate sum",
            &["2030-01-01 00:10", "2030-01-01 00:40", "2030-01-01 03:10"],
            "2030-01-01T00:10:00",
            [3, 0, 0, 3],
        ),
        (
            "",
            &["2030-01", "2030-02", "2030-04"],
            "2030-01-01T00:00:00",
            [1, 2, 0, 3],
        ),
        (
            "",
            &["2030-01-31", "2030-02-28", "2030-04-30"],
            "2030-01-31T00:00:00",
            [1, 2, 0, 3],
        ),
        (
            "--time-zone UTC",
            &[
                "2030-03-31T01:00+01:00",
                "2030-03-31T03:00+02:00",
                "2030-03-31 03:00:00 +0000",
            ],
            "2030-03-31T00:00:00Z",
            [1, 2, 0, 3],
        ),
        (
            "",
            &["2030-01-01 23:00", "2030-01-01 24:00", "2030-01-02 02:00"],
            "2030-01-01T23:00:00",
            [1, 2, 0, 3],
        ),
        (
            "--time-format unix",
            &["60", "120", "240"],
            "1970-01-01T00:01:00Z",
            [1, 2, 0, 3],
        ),
        (
            "--time-format unix-ms --step 250ms",
            &["0", "300", "800"],
            "1970-01-01T00:00:00Z",
            [1, 2, 0, 3],
        ),
        (
            "--time-format %Y%m%d",
            &["20300101", "20300102", "20300104"],
            "2030-01-01T00:00:00",
            [1, 2, 0, 3],
        ),
        (
            "--time-format %m/%d/%Y",
            &["01/02/2030", "02/02/2030", "04/02/2030"],
            "2030-01-02T00:00:00",
            [1, 2, 0, 3],
        ),
    ] {
        let cells = indexed(options, times);
        assert_eq!(cells[0].0, first, "{times:?}");
        assert_eq!(
            cells
                .iter()
                .map(|(_, value)| value.unwrap_or(0.0) as i32)
                .collect::<Vec<_>>(),
            values,
            "{times:?}"
        );
    }
    let apart = cells_of(
        "--index-column date",
        lines("date,time,v / 2030-01-01,00:00,1 / 2030-01-01,00:15,2"),
    );
    assert_eq!(apart[1], ("2030-01-01T00:15:00".into(), Some(2.0)));
    assert_reads(
        "--index-column 1 --last-column 2 --step 1d",
        lines("2030-01-05,2030-01-06 / 2030-01-01,2030-01-03"),
        (5, 0, 5.0),
        &[],
    );
    assert_reads(
        "--index-column 1 --aggregate count",
        lines("2030-01-05,a / 2030-01-05,b / 2030-01-06,c"),
        (3, 0, 3.0),
        &["1d"],
    );
}

/// A row for each minute of some days of January, written by `spelled`.
fn minutes(days: impl Iterator<Item = u32>, spelled: impl Fn(u32) -> String) -> String {
    let rows = days.flat_map(|day| (0..1440).map(move |minute| (day, minute)));
    "when,v\n".to_owned()
        + &rows
            .map(|(day, minute)| {
                format!(
                    "{} {:02}:{:02},{day}\n",
                    spelled(day),
                    minute / 60,
                    minute % 60
                )
            })
            .collect::<String>()
}

#[test]
fn the_whole_file_settles_the_origin_and_day_against_month() {
    let folder = Folder::new();
    let expected = svg(
        "heatmap --index-column 1",
        minutes(1..=20, |day| format!("2030-01-{day:02}")),
    );
    for table in [
        minutes(1..=20, |day| format!("{day:02}/01/2030")),
        minutes(1..=20, |day| format!("01/{day:02}/2030")),
        minutes((1..=20).rev(), |day| format!("2030/1/{day}")),
        minutes((5..=20).chain(1..5), |day| format!("1/{day}/2030")),
    ] {
        folder.write("table.gz", crate::readers::gzip(table.as_bytes()));
        assert!(
            svg("heatmap --index-column 1", &table) == expected,
            "{table:.40}"
        );
        assert!(
            folder
                .run("heatmap table.gz --index-column 1 -o - --format svg", "")
                .text()
                == expected
        );
    }
    run(
        "heatmap --index-column 1",
        minutes(1..=12, |day| format!("{day:02}/01/2030")),
    )
    .fails(1, &["line 1442", "--time-format"]);
    run(
        "heatmap --index-column 1",
        lines("2030-01-01,1 / 2030-01-02,2 / 2030-13-03,3"),
    )
    .fails(1, &["line 3", "--time-format"]);
}

#[test]
fn times_place_the_rows_unless_they_are_told_not_to() {
    let table = minutes((1..=9).chain(11..=12), |day| format!("2030-01-{day:02}"));
    assert_reads(
        "",
        &table,
        (15_840, 0, 97_920.0),
        &["placed by column 1", "steps of 1min"],
    );
    assert!(
        labels(&svg("heatmap", &table))
            .iter()
            .any(|label| label.contains("2030-01-01 to 2030-01-12"))
    );
    assert_eq!(cells_of("--order 1", &table)[1].0, "2030-01-12T09:04:00");
    assert_eq!(
        cells_of("--order 1 --index-column none", &table)[3].0,
        "12288"
    );
    for (table, mention) in [
        (
            "2030-01-01,1 / 2030-02-31,2 / 2030-01-03,0 / 2030-01-04,0",
            "\"2030-02-31\" is not a time",
        ),
        ("01/02/2030,1 / 01/03/2030,2", "--time-format"),
        ("30.03.10,1 / 30.03.11,2", "--time-format"),
    ] {
        run("heatmap", lines(table)).fails(1, &[mention]);
        assert_reads(
            "--index-column none",
            lines(table),
            (table.split(" / ").count() as u64, 0, 3.0),
            &[],
        );
    }
}

#[test]
fn rows_that_come_a_little_early_or_late_keep_their_steps() {
    let jittered = |minute: u32| {
        format!(
            "2030-01-01 09:{minute:02}:{:02}.{:03}",
            2 - minute * minute % 3,
            minute * minute * 37 % 1000
        )
    };
    let summer =
        ["29T00:00+01:00", "30T00:00+01:00", "31T00:00+01:00"].map(|day| format!("2030-03-{day}"));
    let summer = [
        &summer[..],
        &[
            "2030-04-01T00:00+02:00".into(),
            "2030-04-02T00:00+02:00".into(),
        ],
    ]
    .concat();
    for times in [(0..60).map(jittered).collect(), summer] {
        let cells = indexed("", &times.iter().map(String::as_str).collect::<Vec<_>>());
        assert!(
            cells
                .iter()
                .map_while(|cell| cell.1)
                .eq((1..=times.len()).map(|row| row as f64)),
            "{cells:?}"
        );
    }
    // A longer step gathers rows, and takes none before its time.
    let hours = cells_of(
        "--index-column 1 --step 1h --aggregate count",
        minutes(1..=1, |_| "2030-01-01".into()),
    );
    assert!(
        hours.iter().filter_map(|cell| cell.1).eq([60.0; 24]),
        "{hours:?}"
    );
}
