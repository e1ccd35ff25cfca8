//! Files as people save them give the clean file's result, or a message that names the cause.

use crate::answers::SAMPLE;
use crate::support::{Folder, cells_of, json, lines, png, run, svg};
use flate2::{Compression, write::GzEncoder};
use std::io::Write;

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn npy(descr: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [
        b"\x93NUMPY\x01\x00",
        &(header.len() as u16).to_le_bytes()[..],
        header.as_bytes(),
        data,
    ]
    .concat()
}

/// The same text as editors, systems and web pages leave it.
fn resaved(text: &str) -> Vec<Vec<u8>> {
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let (marked, (first, second)) = (format!("\u{feff}{text}"), text.as_bytes().split_at(7));
    let mut forms = vec![
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        [gzip(first), gzip(second)].concat(),
    ];
    forms.push(
        encoding_rs::EUC_KR
            .encode(&format!("측정 결과\n{text}"))
            .0
            .into(),
    );
    let edited = [
        "\r\n",
        "\r",
        "\r\r\n",
        " \u{a0}\n\u{200b}",
        "\n# a \"comment\n",
    ]
    .map(|end| text.replace('\n', end));
    forms.extend(
        edited
            .into_iter()
            .chain([
                marked,
                format!("\n\n{text}\n\n"),
                format!("My data\n{text}"),
                format!("```\n{text}```"),
                text.trim_end().into(),
            ])
            .map(Vec::from),
    );
    forms
}

#[test]
fn every_reader_takes_every_way_of_saving_text() {
    for (command, clean) in [
        ("squares --json", SAMPLE),
        ("zorder", "2 3 1\n3 7 7\n"),
        ("heatmap --json", "t,v\n0,1.5\n1,NA\n2,-4\n"),
        ("heatmap --json", "1.5\n2.25\n-4\n"),
        ("heatmap --json", "1.2.3.4\n10.0.0.0/8 2\n"),
    ] {
        let expected = run(command, clean).text();
        for form in resaved(clean) {
            assert_eq!(
                run(command, &form).text(),
                expected,
                "{command}: {:?}",
                String::from_utf8_lossy(&form)
            );
        }
    }
}

#[test]
fn labels_take_every_way_of_saving_text() {
    let (folder, clean) = (
        Folder::new(),
        "0.0.0.0/2\tFirst, and best\tprefix\n64.0.0.0-127.255.255.255,Second\n",
    );
    let draw = |labels: &[u8]| {
        folder.write("labels", labels);
        folder
            .run(
                "heatmap --labels labels --order 2 -o - --format svg",
                "1.1.1.1",
            )
            .text()
    };
    let expected = draw(clean.as_bytes());
    assert!(
        ["First, and best", "0.0.0.0/2", "Second"]
            .iter()
            .all(|text| expected.contains(&format!("aria-label=\"{text}\"")))
    );
    let registry =
        "Prefix,Name,Date,Where\n000/2,\"First, and best\",prefix,\"two\nlines\"\n064/2,Second,,\n";
    assert!(
        resaved(clean)
            .iter()
            .chain([&registry.into()])
            .all(|form| draw(form) == expected)
    );
}

#[test]
fn curves_are_read_however_they_are_parted() {
    let rows = SAMPLE.strip_prefix("4\n").unwrap();
    let parted = [",", "\t", ";", ", ", "\u{a0}", "\u{3000}", ".0 "]
        .map(|separator| SAMPLE.replace(' ', separator));
    let others = [
        SAMPLE.replace('\n', " "),
        SAMPLE.replace('\n', "\n\n"),
        format!("x y d g\n{rows}"),
        format!("예제 입력 2\n{SAMPLE}"),
    ];
    let exported = lines(",g,d,x,y / 0,1,right,3,3 / 1,3,1,4,2 # second / 2,1,2,4,2 / 3,4,3,2,7");
    for input in parted.into_iter().chain(others).chain([exported]) {
        assert_eq!(run("squares", &input).text(), "11", "{input}");
    }
}

#[test]
fn tables_are_read_as_programs_write_them() {
    let cells = |options: &str, table: &str| {
        cells_of(options, lines(table))
            .into_iter()
            .map(|(_, value)| value)
    };
    for (options, table) in [
        ("", "1234.5,,-2,0.25"),
        ("", "1234.5 NA -2 .25"),
        ("", ",0 / a,1234.5 / b, / c,-2 / d,0.25"),
        (
            "--value-column 3",
            "country,2019,2020 / a,1,1234.5 / b,1,#SPILL! / c,1,-2 / d,1,0.25",
        ),
        (
            "--value-column 50",
            "name,10,50 / a,1,1234.5 / b,1, / c,1,-2 / d,1,0.25",
        ),
        ("", "[1234.5, nan, -2, 0.25]"),
        (
            "",
            "colour,n / #f00,1234.5 / # a comment, here / red,NA / #00f,-2 / #1,0.25",
        ),
        ("", "t,v / -,- / 0,1234.5 / #1,7 / 1,NA / 2,-2 / 3,0.25"),
        ("", "value / 1.2345e3 /  / −2 / +0.25"),
        ("", "v / 1234,5 / null / -2 / 0,25"),
        ("", "t;v / 0;1.234,5 / 1;- / 2;-2,00 / 3;0,25"),
        ("", "sep=; / t;v / 0;1 234,5 / 1;#N/A / 2;(2) / 3;0,25"),
        (
            "",
            "t\tv\t\t / s\t-\t\t / 0\t\"1,234.5\"\t\t / 1\t\t\t / 2\t-2\t\t / 3\t0.25\t\t / \t\t\t",
        ),
        ("", ",0 / 0,1234.5 / 1, / 2,-2.0 / 3,0.25"),
        (
            "",
            "\"\",\"x\" / \"1\",1234.5 / \"2\",NA / \"3\",-2 / \"4\",0.25",
        ),
        (
            "--value-column x",
            "\"x\" \"y\" / \"1\" 1234.5 7 / \"2\" NA 3 / \"3\" -2 9 / \"4\" 0.25 1",
        ),
        (
            "--value-column b",
            "# a b / 9 1.2345e+03 / 3 nan / 7 -2e0 / 1 2.5e-01",
        ),
        (
            "",
            "when,note,v / 2024-01-01,\"a,\nb\",$1234.5 / 2024-01-02,5\" disk,n/a / 2024-01-03,,-2 / 2024-01-04,x,0.25",
        ),
        (
            "--value-column ' Heart_Rate'",
            "Export,2024 / a,heart rate / 9,1234.5 / 3,None / 7,-2 / 1,0.25",
        ),
    ] {
        assert!(
            cells(options, table).eq([Some(1234.5), None, Some(-2.0), Some(0.25)]),
            "{table}"
        );
    }
    assert!(
        png(
            "heatmap --plain --index-column 1",
            lines("3,0.25 / 0x0,1234.5 / 2,-2")
        ) == png("heatmap --plain", "1234.5 NA -2 .25")
    );
}

#[test]
fn a_korean_column_is_found_in_any_encoding() {
    let table = "측정 결과\n시,값,수\n1,5,9\n2,6,1\n";
    for bytes in [
        format!("\u{feff}{table}").into_bytes(),
        encoding_rs::EUC_KR.encode(table).0.into(),
    ] {
        assert_eq!(json("heatmap --value-column 값", bytes)["sum"], 11.0);
    }
}

#[test]
fn legacy_encodings_are_guessed_or_named() {
    use encoding_rs::{EUC_KR, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    for (encoding, names, column) in [
        (
            EUC_KR,
            &["cp949", "CP949", "euc-kr", "windows-949"][..],
            "전력",
        ),
        (SHIFT_JIS, &["shift_jis", "sjis"], "とうきょうの気温"),
        (WINDOWS_1251, &["cp1251", "windows-1251"], "температура"),
        (WINDOWS_1252, &["latin1", "cp1252"], "température"),
    ] {
        let table = format!("t,{column},x\n1,5,9\n2,6,1\n");
        let hint = if encoding == EUC_KR { "--lang ko" } else { "" };
        for option in names
            .iter()
            .map(|name| format!("--encoding {name}"))
            .chain([hint.into()])
        {
            let summary = json(
                &format!("heatmap --value-column {column} {option}"),
                encoding.encode(&table).0,
            );
            assert_eq!(summary["sum"], 11.0, "{option}");
        }
    }
    let labels = EUC_KR.encode("0-3,서울 본사\n").0;
    assert_eq!(
        curvefig::Source::new().read_regions(&labels[..]).unwrap(),
        curvefig::Source::new()
            .read_regions("0-3,서울 본사".as_bytes())
            .unwrap()
    );
    assert_eq!(
        run("squares", EUC_KR.encode("세대 방향 x y\n3 0 5 5").0).text(),
        "3"
    );
}

#[test]
fn each_documented_form_is_read() {
    let spellings = [
        ("1234.5", 1234.5),
        ("1.2e3", 1200.0),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1 234", 1234.0),
        ("−2", -2.0),
        ("(2)", -2.0),
        ("0x1f", 31.0),
        ("TRUE", 1.0),
        ("$7", 7.0),
        ("7%", 7.0),
    ];
    for (number, value) in spellings {
        assert_eq!(
            json(
                "heatmap --value-column v",
                format!("t\tv\na\t0\nb\t{number}\nc\t0\n")
            )["sum"],
            value,
            "{number}"
        );
    }
    for missing in ["", "NaN", "NA", "N/A", "null", "None", "-", "?", "#N/A"] {
        assert_eq!(
            json("heatmap", format!("t,v\n0,1\n1,{missing}\n2,3\n"))["missing"],
            1,
            "{missing}"
        );
    }
    for (options, input, sum) in [
        ("", "t|v / 0|5 / 1|7", 12.0),
        ("", "// a comment / 5 / // another / 7", 12.0),
        ("--delimiter tab --value-column 2", "a b\t5 / c d\t7", 12.0),
        ("--delimiter space --value-column 2", "a,b  5 / c,d 7", 12.0),
        ("--index-column 1", "4,5 / 4,7", 12.0),
        (
            "--index-column ip --value-column n",
            "n,ip / 5,1.2.3.4 / 7,1.2.3.5",
            12.0,
        ),
        ("--input-format ipv4", "16909060 / 16909061 11", 12.0),
        ("--input-format table", "5 / 7", 12.0),
        ("", "1.2.3.0/30 3", 12.0),
    ] {
        assert_eq!(
            json(&format!("heatmap {options}"), lines(input))["sum"],
            sum,
            "{input}"
        );
    }
    assert_eq!(run("zorder", lines("c;N;r / 3;3;2")).text(), "13");
    let zipped = gzip(b"5\n7\n");
    assert_eq!(json("heatmap --bytes", &zipped)["count"], zipped.len());
    assert_eq!(
        json(
            "heatmap --input-format npy",
            npy("|u1", "False", "2,", &[5, 7])
        )["sum"],
        12.0
    );
}

#[test]
fn arrays_of_every_type_and_order_are_read() {
    let expected = svg("heatmap", "1 0 1 1 0 0");
    let each = |bytes: fn(u8) -> Vec<u8>| {
        [1, 0, 1, 1, 0, 0]
            .into_iter()
            .flat_map(bytes)
            .collect::<Vec<_>>()
    };
    for array in [
        npy("|b1", "False", "6,", &each(|value| vec![value])),
        npy("|u1", "True", "2, 3", &[1, 1, 0, 0, 1, 0]),
        npy(
            ">i4",
            "False",
            "3, 2",
            &each(|value| i32::from(value).to_be_bytes().into()),
        ),
        npy("<f2", "False", "6,", &each(|value| vec![0, value * 0x3c])),
        gzip(&npy(
            "<f8",
            "False",
            "6,",
            &each(|value| f64::from(value).to_le_bytes().into()),
        )),
    ] {
        assert!(svg("heatmap --layout z", array) == expected);
    }
    assert_eq!(
        json(
            "heatmap",
            npy("<i2", "False", "1,", &(-112i16).to_le_bytes())
        )["min"],
        -112.0
    );
}

#[test]
fn addresses_are_read_from_lists_and_logs() {
    let log = "1.2.3.4 - - [10/Oct/2024:13:55:36] \"GET /\" 200 23\n::1 - - [x]\n5.6.7.8:443 open\n1.0.0.0 - 1.0.0.9, 0.5\n";
    let run = run("heatmap --json", log);
    assert!(run.errors.contains("warning: left out 1 IPv6 line"));
    assert!(run.text().starts_with(
        r#"{"count":12,"missing":0,"min":0.5,"max":1.0,"sum":7.0,"order":8,"per_cell":65536,"#
    ));
}

#[test]
fn bad_input_is_refused_with_its_place_and_cause() {
    for (command, input, mentions) in [
        (
            "squares",
            "3 / 3 3 0 1 / 4 2 1 3",
            &["count is 3", "2 curves"][..],
        ),
        (
            "squares",
            "1 / 3 3 0 1 / 4 2 1 3",
            &["count is 1", "2 curves"],
        ),
        ("squares", "2 / 3 3 0 1 / 4 2 1", &["line 3", "x y d g"]),
        ("squares", "1 / 3 3 4 1", &["line 2", "\"4\"", "0..=3"]),
        ("squares", "0 0 0 63", &["line 1", "62"]),
        ("squares", "x,y,d,g / #VALUE!,3,0,1", &["line 2", "#VALUE!"]),
        ("squares", "", &["no curves"]),
        ("zorder", "2 4 0", &["line 1", "0..=3"]),
        (
            "heatmap",
            "v / \"1,234\" / \"5,678\"",
            &["line 2", "--decimal"],
        ),
        (
            "heatmap",
            "t;v / 0;1.234 / 1;5.678",
            &["line 2", "--decimal"],
        ),
        ("heatmap", "1 / 2 / x7 / 4", &["line 3", "x7"]),
        (
            "heatmap",
            "t,v / 2024-01-01,about 5 / 2024-01-02,6 / 2024-01-03,7",
            &["line 2", "about 5"],
        ),
        (
            "heatmap",
            "t,v / 0,1 / 1,2,500 / 2,3",
            &["line 3", "3 fields"],
        ),
        (
            "heatmap",
            "ip,n / 1.2.3.4,1O / 1.2.3.5,2 / 1.2.3.6,3",
            &["line 2", "1O"],
        ),
        (
            "heatmap --value-column b",
            "a,b / 10,5 / 20 / 30,7",
            &["line 3", "1 field"],
        ),
        (
            "heatmap",
            "name,v / a,5 / b,1,234 / c,7",
            &["line 3", "3 fields"],
        ),
        (
            "heatmap",
            "1,234 / 5,678 / 9,012",
            &["line 1", "--decimal", "--delimiter"],
        ),
        ("heatmap", ",who / 0,a / 1,b", &["row numbers"]),
        ("heatmap --index-column i", "i / 5 / 7", &["--value-column"]),
        ("heatmap", "10.0.0.0 255.255.255.0", &["line 1", "mask"]),
        ("heatmap", "t,v / 0, / 1, / 2,", &["every entry is missing"]),
        (
            "heatmap",
            "a,b / 150,60 / 170,80 / 175,70",
            &["--value-column", "1 \"a\"", "2 \"b\""],
        ),
        (
            "heatmap --value-column c",
            "a,b / 1,2",
            &["no column \"c\"", "2 \"b\""],
        ),
        ("heatmap --norm log", "0 / -1 / 0", &["above 0"]),
        (
            "heatmap --input-format ipv4",
            "4294967296",
            &["line 1", "4294967296"],
        ),
        ("heatmap", "1.2.3.4 / 1.2.3.256", &["line 2", "1.2.3.256"]),
        ("heatmap", "", &["no values"]),
        ("heatmap", "t,v", &["only a header"]),
    ] {
        let folder = Folder::new();
        folder.run(command, lines(input)).fails(1, mentions);
        assert_eq!(folder.files(), [""; 0]);
    }
    let zipped = gzip(b"1\n2\n3\n");
    run("heatmap", &zipped[..zipped.len() - 5]).fails(1, &["truncated"]);
    run("heatmap", npy("<i4", "False", "9,", &[0; 8])).fails(1, &["2 of its 9"]);
    run("heatmap", npy("<c8", "False", "1,", &[0; 8])).fails(1, &["<c8"]);
}

#[test]
fn what_is_passed_over_or_assumed_is_said() {
    for (input, note) in [
        ("x / 5 / ## section / 7", "1 comment line"),
        (
            "t,v / 0,1 / 1,5 / 2,3 / Total,9",
            "left out 1 row of totals or statistics: line 5",
        ),
        ("x / 1 / \"\" / \"\"", "2 missing"),
    ] {
        assert!(
            run("heatmap --json", lines(input)).errors.contains(note),
            "{input}"
        );
    }
    assert_eq!(json("heatmap", "1.2.3.4\t1 234")["sum"], 1234.0);
    assert_eq!(
        json(
            "heatmap --index-column i",
            lines("i;v / 1.000;1,5 / 2.000;2,5")
        )["order"],
        6
    );
    for labels in [",cidr,name / 0,8.0.0.0/8,A", "x9.0.0.0/8,B / 10.0.0.0/8,C"] {
        assert!(
            curvefig::Source::new()
                .read_regions(lines(labels).as_bytes())
                .unwrap_err()
                .line()
                .is_some()
        );
    }
}

#[test]
fn long_files_keep_their_line_numbers_gaps_and_quotes() {
    let rows: String = (0..120_000)
        .map(|row| format!("{row},\"a\r\nb\",{}\r\n", row % 7))
        .collect();
    assert_eq!(
        json("heatmap", &rows)["sum"],
        f64::from((0..120_000).map(|row| row % 7).sum::<i32>())
    );
    run("heatmap", rows + "120000,c,x7\n").fails(1, &["line 240001"]);
    assert_eq!(
        json("heatmap", "NA\n".repeat(200_000) + "1")["missing"],
        200_000
    );
    let gap = json("heatmap", format!("1\n{}2\n\n\n", "\n".repeat(700_000)));
    assert_eq!(
        (&gap["count"], &gap["missing"]),
        (&2.into(), &700_000.into())
    );
}
