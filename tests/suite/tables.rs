//! Tables give the right values, or say what else they might mean.

use crate::readers::npy;
use crate::support::{Folder, assert_reads, cells_of, labels, lines, run, svg};

#[test]
fn ordinary_tables_are_read() {
    let w3c = "#Software: x / #Fields: date time c-ip sc-bytes cs-bytes / 2030-01-01 00:00:01 192.0.2.7 5000 70 / 2030-01-01 00:00:02 192.0.2.9 1000 80";
    let tracks = "browser position chr1:1-16 / browser hide all / track name=\"my track\" color=1,2,3 / chr1\t0\t2\t8 / chr1\t2\t14\tNA / chr1\t14\t16\t4";
    for (options, table, expected, mentions) in [
        (
            "--missing '<0.5'",
            "name,v / a,<0.5 / b,1 / c,2 / d,7",
            (3, 1, 10.0),
            &[][..],
        ),
        (
            "--value-column y",
            "code,y,x / 00M,1,9 / 01G,2,3 / 02A,3,7 / AAF,4,1",
            (4, 0, 10.0),
            &["column 2 \"y\""],
        ),
        (
            "--value-column sc-bytes",
            w3c,
            (2, 0, 6000.0),
            &["placed by column 3"],
        ),
        (
            "--value-column 3",
            "month,part,level / 2001-01,0.04,310.5,-1 / 2001-02,0.12,311.5,-1",
            (2, 0, 622.0),
            &[],
        ),
        (
            "--value-column mpg",
            "\"mpg\",\"cyl\" / \"Fiat\",32.5,4 / \"Volvo\",21.5,6",
            (2, 0, 54.0),
            &[],
        ),
        (
            "",
            "url,n / //cdn.example/a,5 / //cdn.example/b,7 / // a comment / /c,1",
            (3, 0, 13.0),
            &["1 comment line"],
        ),
        (
            "--value-column temp",
            "timestamp load temp / 2030-01-01 00:00:00 1 20 / 2030-01-01 01:00:00 2 21",
            (2, 0, 41.0),
            &[],
        ),
        (
            "--value-column temp",
            "site when temp / a 2030-01-01 00:00 20 / b 2030-01-01 01:00 21",
            (2, 0, 41.0),
            &[],
        ),
        (
            "",
            "t,v / 1,4 / , / 2,6",
            (2, 0, 10.0),
            &["1 row of empty cells"],
        ),
        (
            "",
            "v / ######## / 5 / #NV / ######## / 7",
            (2, 3, 12.0),
            &[],
        ),
        (
            "",
            "| a | v | / |:--|---| / | x | 5 | / | y | 6 |",
            (2, 0, 11.0),
            &[],
        ),
        ("", "v / 5 ms / 6 ms / 7 ms", (3, 0, 18.0), &["\"v\""]),
        (
            "",
            "######## / # my data / ######## / 5 / 7",
            (2, 0, 12.0),
            &[],
        ),
        (
            "--value-column 2",
            "x,1,2 / s,V,V / 0,1.5,-4 / 1,2.5,-5",
            (2, 0, 4.0),
            &["from column 2"],
        ),
        (
            "",
            "Time,Heat / 2030-01-01 01:00,18.25 °C / 2030-01-01 02:00,18.75 °C / 2030-01-01 03:00,19.5 °C",
            (3, 0, 56.5),
            &[],
        ),
        (
            "",
            "t;v / 0;1,5kW / 1;NA / 2;0 / 3;2,25kW",
            (3, 1, 3.75),
            &[],
        ),
        (
            "--value-column Mean --missing '***'",
            "Anomalies / Year,Mean / 2027,*** / 2028,.25 / 2029,-.5 / 2030,***",
            (2, 2, -0.25),
            &[],
        ),
        (
            "--missing -99.99 --missing x",
            "level / 310 / -99.990 / x / 314",
            (2, 2, 624.0),
            &[],
        ),
        ("--value-column 4", tracks, (2, 1, 12.0), &[]),
        (
            "",
            "Details,Values / store,sales / A,10 / B,20",
            (2, 0, 30.0),
            &["warning: line 2", "second header"],
        ),
        ("--header 1", "0 / 5 / 7", (2, 0, 12.0), &[]),
        (
            "--header 2 --value-column 2020",
            "1,2 / 2019,2020 / 5,6 / 8,1",
            (2, 0, 7.0),
            &[],
        ),
        (
            "--header 1 --value-column days",
            "# no. of days / 1 5 7 / 2 4 9",
            (2, 0, 16.0),
            &[],
        ),
        (
            "--header none --value-column 2",
            "land,2019,2020 / a,1,2",
            (2, 0, 2020.0),
            &[],
        ),
        (
            "",
            "name,v / a,1 / b,2 / Total,3",
            (2, 0, 3.0),
            &["warning: left out", "line 4", "Total"],
        ),
        (
            "--index-column first --last-column last",
            "first,last,v / 2,5,3 / 1000,1001,1",
            (6, 0, 14.0),
            &[],
        ),
        ("--last-column 2", "0,9 / 5,14", (20, 0, 20.0), &[]),
        (
            "--index-column n --aggregate count",
            "n,who / 3,a / 3,b / 0,c",
            (3, 0, 3.0),
            &[],
        ),
    ] {
        assert_reads(options, lines(table), expected, mentions);
    }
    assert!(labels(&svg("heatmap", "18.25 °C\n19 °C\n")).contains(&"°C".into()));
}

#[test]
fn empty_first_rows_keep_their_places() {
    let values = |options, table| {
        cells_of(options, lines(table))
            .into_iter()
            .map(|(_, value)| value)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        values("", "v / \"\" / \"\" / 5 / 6"),
        [None, None, Some(5.0), Some(6.0)]
    );
    assert_eq!(
        values("--value-column v", "v,w / , / , / 5,9 / 6,1"),
        [None, None, Some(5.0), Some(6.0)]
    );
    assert_eq!(
        values("--value-column 1", ", / 5,9 / 2,1 / 6,4"),
        [None, Some(5.0), Some(2.0), Some(6.0)]
    );
    // The grid grows after the first range has been placed.
    assert_eq!(
        values("--last-column 2 --order 1 --aggregate sum", "0,15 / 40,63"),
        [Some(16.0), None, Some(8.0), Some(16.0)]
    );
}

#[test]
fn a_doubtful_table_is_refused_with_the_option_that_settles_it() {
    for (options, table, mentions) in [
        (
            "--value-column level",
            "# my gauge / #   time  level  no. of days / 2030 1 41.5 3 31 / 2030 2 42.5 2 28",
            &["no column"][..],
        ),
        (
            "",
            "name,v / a,<0.5 / b,1 / c,2 / d,7",
            &["line 2: \"a,<0.5\"", "--missing"],
        ),
        ("", "a,<0.5 / b,1 / c,2", &["line 1", "--missing"]),
        (
            "--value-column level",
            "month,part,level / 2001-01,0.04,310.5,-1 / 2001-02,0.12,311.5,-1",
            &["one name fewer"],
        ),
        (
            "",
            "t,v / 0,5 ms / 1,7 ms / 2,2 s",
            &["line 4", "\"2 s\"", "\"ms\""],
        ),
        (
            "--value-column c",
            "a b c / 1 2 / 3 9 / 4 7",
            &["line 2", "found 2 fields where the table has 3"],
        ),
        (
            "--index-column 1 --last-column 3",
            "a b c / 1 2 / 3 9 / 4 7",
            &["line 2", "found 2 fields"],
        ),
        ("", "5 ms / 7 ms / 2 s", &["line 3", "\"2 s\""]),
        ("", "v / 1 / *** / 2", &["line 3", "--missing"]),
        (
            "--index-column 1 --last-column 2",
            "5,3 / 1,2",
            &["line 1", "backwards"],
        ),
        ("--step 1h", "5 / 7", &["--step"]),
    ] {
        run(&format!("heatmap {options}"), lines(table)).fails(1, mentions);
    }
}

#[test]
fn size_never_changes_the_reading() {
    for count in [1000, 50_000, 200_000] {
        for missing in ["NaN", ""] {
            let waiting: String = (1..=count)
                .map(|row| format!("{row},{missing}\n"))
                .collect();
            assert_reads(
                "",
                format!("{waiting}{},7\n", count + 1),
                (1, count, 7.0),
                &[],
            );
        }
    }
    for (first, rest) in [("a", "\t"), ("1.2.3.4", "\t")] {
        let zeros = format!("{first}{rest}0\n").repeat(500);
        run(
            "heatmap",
            format!("{zeros}{first}{rest}1.234\n{first}{rest}1,5\n"),
        )
        .fails(1, &["line 502", "--decimal"]);
    }
    let names: Vec<String> = (0..30_000).map(|column| format!("name{column}")).collect();
    let row = vec!["1.25"; 30_000].join(",") + "\n";
    assert_reads(
        "--value-column name7",
        names.join(",") + "\n" + &row.repeat(3),
        (3, 0, 3.75),
        &[],
    );
    assert_reads(
        "",
        "# a long comment, and another\n".repeat(12_000) + "v\n5\n7\n",
        (2, 0, 12.0),
        &[],
    );
    assert_reads(
        "",
        "name,text,n\n".to_owned() + &"#1,\"ab\nef\",1\n".repeat(100_000),
        (100_000, 0, 1e5),
        &[],
    );
    let quiet = "a,nothing said,1\n".repeat(60_000);
    assert_reads(
        "",
        format!("who,what,n\n{quiet}b,he said \"hi,1\n{quiet}"),
        (120_001, 0, 120_001.0),
        &[],
    );
    run("heatmap", format!("who,what,n\n{quiet}b,\"hi,1\n{quiet}"))
        .fails(1, &["line 60002", "never closed"]);
}

#[test]
fn encodings_are_named_in_the_note_and_can_be_given() {
    // One of these lengths ends the sample inside a character.
    for shift in 0..9 {
        let table = format!(
            "{}\n날짜,지역,기온\n{}",
            "x".repeat(shift + 1),
            "105,서울,2\n".repeat(7000)
        );
        assert_reads(
            "--value-column 기온 --lang ko",
            encoding_rs::EUC_KR.encode(&table).0,
            (7000, 0, 14_000.0),
            &["EUC-KR 인코딩"],
        );
    }
    assert_reads(
        "--lang ko",
        encoding_rs::EUC_KR.encode("t,전력\n0,5\n1,7\n").0,
        (2, 0, 12.0),
        &["전력"],
    );
    for name in ["ks_c_5601-1987", "utf-8", "cp949"] {
        assert_reads(&format!("--encoding {name}"), "5\n7\n", (2, 0, 12.0), &[]);
    }
    let folder = Folder::new();
    folder.write(
        "labels",
        encoding_rs::SHIFT_JIS.encode("0-1\t東京\n2-3\t大阪\n").0,
    );
    let draw = |name| {
        folder.run(
            &format!("heatmap --labels labels --labels-encoding {name} -o - --format svg"),
            "1 2 3 4",
        )
    };
    assert!(labels(&draw("shift_jis").text()).contains(&"東京".into()));
    draw("utf-8").warns(&["--labels-encoding"]);
}

#[test]
fn arrays_with_unusual_headers_are_read_or_explained() {
    let ones: Vec<u8> = [1f64; 6].into_iter().flat_map(f64::to_ne_bytes).collect();
    assert_reads("", npy("=f8", "False", "2, 3", &ones), (6, 0, 6.0), &[]);
    assert_reads(
        "--missing -99.99",
        npy(
            "<f4",
            "False",
            "2,",
            &[-99.99f32, 2.0].map(f32::to_le_bytes).concat(),
        ),
        (1, 1, 2.0),
        &[],
    );
    run("heatmap", npy("<M8[ns]", "False", "6,", &ones)).fails(1, &["datetime64"]);
}

#[test]
fn the_problems_inputs_keep_their_cells_and_names() {
    for (command, input, answer) in [
        ("zorder", "N,r,c,note / 3,2,3,1 more", "13"),
        ("zorder", "note;c;r;N / \"two\nlines\";3;2;3", "13"),
        ("zorder", "12,\"1,024\",\"2,048\"", "6291456"),
        ("zorder", "3.000\t2.000\t3.000", "13"),
        ("zorder", "N\tr\tc / 3\t\t2\t\t3", "13"),
        (
            "squares",
            "x0,y0,generation,direction / 3,3,1,0 / 4,2,3,1 / 4,2,1,2",
            "4",
        ),
        (
            "squares",
            "x,y,d,g,note / 3,3,0,1,a b / 4,2,1,3, / 4,2,2,1,c",
            "4",
        ),
    ] {
        assert_eq!(run(command, lines(input)).text(), answer, "{input}");
    }
    for (command, input, mentions) in [
        ("zorder", "N,r,c,id / 3,,3,1", &["line 2", "empty"][..]),
        ("zorder", "3,,3,1", &["line 1", "empty"]),
        ("squares", "x,y,d,g,id / 3,3,,1,2", &["line 2", "empty"]),
        (
            "squares",
            "id,x,y,turn,gen / 1,3,3,0,1",
            &["line 1", "\"turn\""],
        ),
        ("zorder", "12;1.000;2.000", &["\"1.000\" may be 1 or 1000"]),
        (
            "squares",
            "2 / 1 / 10 10 0 2 / 2 / 20 20 0 3 / 20 20 1 3",
            &["several test cases"],
        ),
    ] {
        run(command, lines(input)).fails(1, mentions);
    }
    run("zorder", lines("N,x,y / 3,2,3")).fails(1, &["x may be the row or the column"]);
}

#[test]
fn prices_are_read_alike_however_many_they_are() {
    for sign in ["€", "$", "₩", "£", "¥"] {
        let prices =
            lines("€1.5 / €-2 / €300 / €.5 / € 7 / €1,234.5 / € / 0.25€").replace('€', sign);
        run("heatmap", prices.repeat(50)).fails(1, &["line 7"]);
        let whole = prices.replace(&format!("\n{sign}\n"), "\n").repeat(50);
        assert_reads("", &whole, (350, 0, 50.0 * 1541.75), &[]);
        let other = if sign == "$" { "€" } else { "$" };
        run("heatmap", format!("{whole}{other}5\n")).fails(1, &["line 351", "one unit"]);
    }
}
