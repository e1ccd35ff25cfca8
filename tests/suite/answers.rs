//! What the program prints, and when it draws.

use crate::support::{Folder, json, lines, run};
use serde_json::json;

pub const SAMPLE: &str = "4\n3 3 0 1\n4 2 1 3\n4 2 2 1\n2 7 3 4\n";

#[test]
fn answers_are_right() {
    let columns = "10 / 5 5 0 0 / 5 6 0 0 / 5 7 0 0 / 5 8 0 0 / 5 9 0 0 / 6 5 0 0 / 6 6 0 0 / 6 7 0 0 / 6 8 0 0 / 6 9 0 0";
    for (arguments, input, answer) in [
        ("squares", "3 / 3 3 0 1 / 4 2 1 3 / 4 2 2 1", "4"),
        ("squares", SAMPLE, "11"),
        ("squares", columns, "8"),
        (
            "squares",
            "4 / 50 50 0 10 / 50 50 1 10 / 50 50 2 10 / 50 50 3 10",
            "1992",
        ),
        ("squares", "2 / 0 0 0 0 / 0 1 0 0", "1"),
        ("squares --rule edges", "2 / 0 0 0 0 / 0 1 0 0", "0"),
        ("squares", "2 / 99 99 0 0 / 99 100 0 0", "1"),
        ("squares", "2 / 100 99 0 0 / 100 100 0 0", "0"),
        ("squares --board none", "2 / 100 99 0 0 / 100 100 0 0", "1"),
        ("squares", "0", "0"),
        (
            "squares --list squares",
            "3 3 0 1 4 2 1 3 4 2 2 1",
            "3,1 / 2,2 / 3,2 / 2,3",
        ),
        ("dragon --curve 1099511627776,0,0,10 --squares", "", "480"),
        (
            "dragon --curve -3,4,up,1 --list points",
            "",
            "-3,4 / -3,3 / -4,3",
        ),
        (
            "dragon 3 --list directions",
            "",
            "0 / 1 / 2 / 1 / 2 / 3 / 2 / 1",
        ),
        ("zorder 2 3 1", "", "11"),
        ("zorder 2 1 3", "", "7"),
        ("zorder 17 65536 0", "", "8589934592"),
        (
            "zorder 32 4294967295 4294967295",
            "",
            "18446744073709551615",
        ),
        (
            "zorder",
            "2 3 1 / 3 7 7 / 1 0 0 / 4 7 7 / 10 511 511 / 10 512 512",
            "11 / 63 / 0 / 63 / 262143 / 786432",
        ),
        ("zorder", "15 32767 32767 / 3 1 4", "1073741823 / 18"),
        ("zorder 3 --index 13", "", "2 3"),
        ("zorder 2 0 3 --layout hilbert", "", "15"),
        ("zorder 3 --query 2-6,2-3", "", "12-15 / 36-39 / 44-45"),
        (
            "zorder 3 --query 2-6,3-4",
            "",
            "13-13 / 15-15 / 24-24 / 26-26 / 37-37 / 39-39 / 45-45 / 48-48 / 50-50 / 56-56",
        ),
        ("zorder 3 --query 0-2,0-2", "", "0-4 / 6-6 / 8-9 / 12-12"),
    ] {
        assert_eq!(
            run(arguments, lines(input)).text(),
            lines(answer).trim_end(),
            "{arguments}"
        );
    }
}

#[test]
fn json_has_its_keys_and_exact_integers() {
    assert!(
        run("dragon 62 --arms 4 --json", "")
            .text()
            .starts_with(r#"{"segments":18446744073709551616,"#)
    );
    assert_eq!(
        json("dragon 3 --squares", ""),
        json!({"segments": 8, "bounds": [-2, -2, 1, 0], "end": [-2, -2], "squares": 3})
    );
    assert_eq!(
        json("zorder 3 2 3", ""),
        json!({"order": 3, "index": 13, "row": 2, "col": 3})
    );
    let query =
        json!({"order": 3, "runs": [[12, 15], [36, 39], [44, 45]], "wasted": 24, "chunks_read": 2});
    assert_eq!(json("zorder 3 --query 2-6,2-3 --chunks 16", ""), query);
    let heatmap = json!({"count": 2, "missing": 1, "min": 1.0, "max": 3.0, "sum": 4.0, "order": 1, "per_cell": 1, "range": [1.0, 3.0]});
    assert_eq!(json("heatmap", "1\nNA\n3"), heatmap);
}

#[test]
fn a_warning_names_the_curve_that_leaves_the_board() {
    assert!(
        run("squares", lines("2 / 0 0 0 0 / 100 100 0 0"))
            .errors
            .contains("curve 2 (100 100 0 0) leaves the board")
    );
    run("squares -q", lines("100 100 0 0")).warns(&["leaves the board"]);
    assert_eq!(
        run("squares -q --board none", lines("100 100 0 0")).errors,
        ""
    );
}

#[test]
fn a_call_draws_only_when_it_should() {
    for (arguments, input, files) in [
        ("dragon 5", "", &["dragon-5.png"][..]),
        ("dragon 5 --json", "", &[]),
        ("dragon 5 --list points", "", &[]),
        ("dragon 5 --json --zoom 2", "", &["dragon-5.png"]),
        ("dragon 5 --exact", "", &["dragon-5.svg"]),
        ("dragon 2 --animate grow --frames 2", "", &["dragon-2.gif"]),
        (
            "dragon 2 -o a-{theme}.PNG -o b --format svg",
            "",
            &["a-dark.PNG", "a-light.PNG", "b"],
        ),
        ("squares", SAMPLE, &[]),
        ("squares --title x", SAMPLE, &["squares.png"]),
        ("zorder 3", "", &["zorder-3.png"]),
        ("zorder 3 1 1", "", &[]),
        ("zorder --steps", "3 1 1", &["zorder-3.png"]),
        ("heatmap", "1", &["heatmap.png"]),
        ("heatmap --json", "1", &[]),
    ] {
        let folder = Folder::new();
        folder.run(arguments, input).bytes();
        assert_eq!(folder.files(), files, "{arguments}");
    }
}

#[test]
fn help_completions_and_the_manual_work() {
    for command in ["", "dragon", "squares", "zorder", "heatmap"] {
        let short = run(&format!("{command} -h"), "").text();
        assert!(short.lines().count() <= 32, "{short}");
        assert!(
            run(&format!("{command} --help"), "")
                .text()
                .contains("Examples:")
        );
    }
    assert!(run("--version", "").text().starts_with("curvefig "));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            run(&format!("completions {shell}"), "")
                .text()
                .contains("value-column")
        );
    }
    assert!(
        [r"\-\-value\-column", "Its first direction"]
            .iter()
            .all(|words| run("man", "").text().contains(words))
    );
}

#[test]
fn messages_follow_the_language() {
    for (call, input, status, words) in [
        ("dragon 63", "", 2, "error: 63세대는 한도를 넘습니다"),
        (
            "dragon 3 --theme drak",
            "",
            2,
            "light, dark, auto 가운데 하나를",
        ),
        ("dragon 3 --zoom x", "", 2, "숫자를 쓰세요"),
        ("dragon 3 --stepz", "", 2, "비슷한 옵션: --steps"),
        (
            "heatmap absent.csv",
            "",
            1,
            "absent.csv: 파일이나 폴더가 없습니다",
        ),
        (
            "heatmap",
            "v\n1\nx\n2\n",
            1,
            "표준 입력: 3번째 줄: \"x\" 값은 숫자가 아닙니다",
        ),
        ("heatmap", "1\n2\n", 0, "note: 값 2개를 읽었습니다"),
        (
            "zorder 2 --mark 5=a --rows 0-0 --cols 0-0",
            "",
            0,
            "warning: \"5\" 위치의 표시가",
        ),
    ] {
        let done = run(&format!("{call} --lang ko"), input);
        assert!(
            done.status == status && done.errors.contains(words),
            "{call}: {}",
            done.errors
        );
    }
}
