//! `curvefig view`, without a browser.

use crate::served::{Reply, Served};
use crate::support::{Folder, cases, decoded};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::cell::Cell;
use std::time::{Duration, Instant};

struct Viewer {
    served: Served,
    folder: Folder,
    drawn: Cell<u32>,
}

impl Viewer {
    fn new(call: &str, input: &str) -> Self {
        let folder = Folder::with_samples();
        Self {
            served: Served::start(folder.command(&format!("view --no-open {call}")), input),
            folder,
            drawn: Cell::new(0),
        }
    }

    /// Also checks that a shell would draw the very same picture from the command.
    #[track_caller]
    fn show(&self, mut wish: Value) -> Value {
        wish["screen"] = json!({"width": 600, "height": 400, "ratio": 1.0, "dark": true});
        wish["id"] = json!(format!("tab.{}", self.drawn.replace(self.drawn.get() + 1)));
        let (mut shown, png) = self.served.picture(&wish);
        shown["id"] = wish["id"].take();
        let call = shown["command"]
            .as_str()
            .unwrap()
            .strip_prefix("curvefig ")
            .unwrap();
        assert!(
            decoded(&self.folder.run(&format!("{call} -o -"), "").bytes()) == decoded(&png),
            "{call}"
        );
        shown
    }

    #[track_caller]
    fn zoom(&self, shown: &Value, scale: f64, [x, y]: [f64; 2]) -> Value {
        let by = json!({"scale": scale, "x": x * (1.0 - scale), "y": y * (1.0 - scale)});
        self.after(shown, json!({"move": {"by": by, "at": [x, y]}}))
    }

    #[track_caller]
    fn after(&self, shown: &Value, gesture: Value) -> Value {
        self.show(
            json!({"command": shown["command"], "added": shown["added"], "shown": shown["id"], "gesture": gesture}),
        )
    }

    fn read(&self, shown: &Value, [x, y]: [f64; 2]) -> Vec<String> {
        let pointer = json!({"shown": shown["id"], "x": x as u32, "y": y as u32});
        serde_json::from_slice(&self.served.ask("probe", &pointer).body).unwrap()
    }

    #[track_caller]
    fn refuses(&self, command: &str, mention: &str) {
        for (path, question) in [
            ("picture", json!({"command": command})),
            ("download", json!({"command": command, "format": "svg"})),
        ] {
            let reply = self.served.ask(path, &question);
            let message = text_of(&serde_json::from_slice(&reply.body).unwrap());
            assert!(
                reply.status == 400 && message.contains(mention),
                "{path} of {command}: {message:.200}"
            );
        }
    }
}

/// The words of a message.
pub fn text_of(message: &Value) -> String {
    let spans = message["spans"].as_array().unwrap();
    spans
        .iter()
        .map(|span| span["text"].as_str().unwrap())
        .collect()
}

fn numbers(text: &str) -> Vec<f64> {
    text.replace(',', "")
        .replace('−', "-")
        .split(' ')
        .flat_map(str::parse)
        .collect()
}

fn window(shown: &Value) -> Vec<f64> {
    shown["own"]
        .as_str()
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap()
        .split(',')
        .flat_map(str::parse)
        .collect()
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn a_zoom_keeps_the_place_under_the_pointer(
        x in 250.0..350.0f64,
        y in 150.0..250.0f64,
        scale in 3.0..90.0f64,
    ) {
        for (call, line) in [("dragon 62", 0), ("zorder 32", 1)] {
            let (viewer, at) = (Viewer::new(call, ""), [x.floor() + 0.5, y.floor() + 0.5]);
            let mut shown = viewer.show(json!({"command": ""}));
            let mut pixel = 2f64.powi(32) / 300.0;
            for _ in 0..3 {
                let before = numbers(&viewer.read(&shown, at)[line]);
                shown = viewer.zoom(&shown, scale, at);
                let after = numbers(&viewer.read(&shown, at)[line]);
                pixel /= scale;
                prop_assert_eq!(after.len(), 2);
                prop_assert!(
                    (0..2).all(|axis| (before[axis] - after[axis]).abs() < 30.0 * pixel),
                    "{before:?} {after:?}"
                );
            }
        }
    }
}

#[test]
fn a_dive_ends_at_single_segments_and_comes_back() {
    let viewer = Viewer::new("", "");
    let whole = viewer.show(json!({"command": ""}));
    assert_eq!(
        whole["command"],
        "curvefig dragon 62 --size 600x400 --theme dark"
    );
    let near = viewer.zoom(&whole, 1000.0, [300.0, 200.0]);
    assert!(near["command"].as_str().unwrap().contains("--margin 0"));
    // The whole had a margin.
    assert!(
        (800.0..1000.0).contains(&numbers(&near["overview"]["factor"].as_str().unwrap()[2..])[0])
    );
    viewer
        .served
        .picture(&json!({"command": near["overview"]["command"]}));

    let deepest = viewer.zoom(&near, 1e12, [300.0, 200.0]);
    // Two segments, and those that the screen's edges cut.
    assert!((2.0..=3.0).contains(&(window(&deepest)[3] - window(&deepest)[1])));
    assert_eq!(
        viewer.zoom(&deepest, 1e-12, [10.0, 10.0])["command"],
        whole["command"]
    );
    assert_eq!(
        viewer.show(json!({"command": near["own"], "gesture": "fit"}))["command"],
        whole["command"]
    );
}

#[test]
fn a_drag_shifts_the_window_and_keeps_its_size() {
    let viewer = Viewer::new("", "");
    let drag = |command: &str, x: f64| {
        let shown = viewer.show(json!({"command": command}));
        let gesture = json!({"move": {"by": {"scale": 1, "x": x, "y": 0}, "at": [0, 0]}});
        viewer
            .show(json!({"command": shown["command"], "added": shown["added"], "gesture": gesture}))
            ["own"]
            .clone()
    };
    assert_eq!(
        drag("dragon 40 --view=0,0,6000,4000", 100.0),
        "curvefig dragon 40 --view -1000,0,5000,4000"
    );
    let grid = "zorder 9 --plain --rows 10-29 --cols 10-39";
    assert_eq!(
        drag(grid, -100.0),
        "curvefig zorder 9 --plain --rows 10-29 --cols 15-44"
    );
    assert_eq!(
        drag(grid, 900.0),
        "curvefig zorder 9 --plain --rows 10-29 --cols 0-29"
    );
    assert_eq!(drag("dragon 3 --steps", 100.0), "curvefig dragon 3 --steps");
}

#[test]
fn a_gesture_fixes_an_automatic_direction_and_stops_at_the_widest_tiles() {
    let viewer = Viewer::new("", "");
    let zoomed = |command: &str, scale| {
        viewer.zoom(
            &viewer.show(json!({"command": command})),
            scale,
            [300.0, 200.0],
        )
    };
    assert!(
        zoomed("dragon 62 --direction auto", 2.0)["own"]
            .as_str()
            .unwrap()
            .contains("--direction 1 --view")
    );
    let [near, far] = [2.0, 0.25].map(|scale| window(&zoomed("dragon 30 --tile", scale)));
    assert!(((far[2] - far[0]) / (near[2] - near[0]) - 8.0).abs() < 0.1);
    for tiles in ["dragon 62 --tile", "dragon 4 --tile"] {
        let widest = zoomed(tiles, 1e-9);
        let [before, after] = [&widest, &viewer.zoom(&widest, 0.01, [300.0, 200.0])]
            .map(|shown| window(shown)[2] - window(shown)[0]);
        assert!(
            before > 100.0 && (after / before - 1.0).abs() < 0.01,
            "{tiles}: {before} {after}"
        );
    }
}

#[test]
fn a_dragged_query_reads_the_table_no_second_time() {
    let viewer = Viewer::new("points shops.csv", "");
    let whole = viewer.show(json!({"command": ""}));
    let drawn = viewer.after(&whole, json!({"query": {"edges": [0.25, 0.25, 0.5, 0.75]}}));
    for (side, wanted) in [0.25, 0.25, 0.5, 0.75].into_iter().enumerate() {
        let edge = drawn["boxes"][0][side].as_f64().unwrap();
        assert!((edge - wanted).abs() < 0.005, "{}", drawn["boxes"]);
    }

    viewer.folder.write("shops.csv", "");
    let gesture = json!({"query": {"number": 0, "edges": [null, null, 1.0, null]}});
    let (wider, _) = viewer
        .served
        .picture(&json!({"command": drawn["command"], "shown": drawn["id"], "gesture": gesture}));
    let [before, after] = [&drawn, &wider].map(|shown| {
        numbers(
            &shown["values"]["query"][0]
                .as_str()
                .unwrap()
                .replace(',', " "),
        )
    });
    assert!(before[..2] == after[..2] && before[2] < after[2] && before[3] == after[3]);
    assert_ne!(wider["answer"], drawn["answer"]);
}

#[test]
fn a_heatmap_descends_in_the_terms_of_its_data() {
    for (call, windows) in [
        ("access.log --order 6", ["0.0.0.0/2", "0.0.0.0/4"]),
        ("firmware.bin --bytes", ["0x0..0xffff", "0x0..0x3fff"]),
        (
            "load.csv",
            [
                "2030-01-01T00:00:00..2030-03-27T07:30:00",
                "2030-01-01T00:00:00..2030-01-22T07:30:00",
            ],
        ),
        (
            "load.csv --wrap 1d",
            [
                "2030-01-01T00:00:00..2030-03-05T23:30:00",
                "2030-01-01T00:00:00..2030-01-16T23:30:00",
            ],
        ),
    ] {
        let viewer = Viewer::new(&format!("heatmap {call}"), "");
        let mut shown = viewer.show(json!({"command": ""}));
        for window in windows {
            shown = viewer.zoom(&shown, 2.0, [0.0, 0.0]);
            assert!(
                shown["own"]
                    .as_str()
                    .unwrap()
                    .ends_with(&format!("--window {window}")),
                "{shown}"
            );
        }
    }
}

#[test]
fn a_heatmap_is_left_level_by_level_with_no_memory_of_the_way_in() {
    for call in [
        "access.log",
        "firmware.bin --bytes entropy",
        "load.csv",
        "load.csv --wrap 1d",
        "load.csv --index-column time",
    ] {
        let viewer = Viewer::new(&format!("heatmap {call}"), "");
        for at in [[0.0, 0.0], [500.0, 250.0]] {
            let whole = viewer.show(json!({"command": ""}));
            let part = viewer.zoom(&whole, 2.0, at);
            let mut shown = viewer.show(json!({"command": viewer.zoom(&part, 2.0, at)["own"]}));
            for parent in [part, whole] {
                shown = viewer.after(&shown, json!("out"));
                assert_eq!(shown["alt"], parent["alt"]);
            }
            assert!(shown["values"].get("window").is_none());
        }
    }
}

#[test]
fn the_way_out_of_wrapped_rows_is_the_way_in() {
    for wrap in ["1d", "1w", "100", "1d --transpose"] {
        let viewer = Viewer::new(&format!("heatmap load.csv --wrap {wrap}"), "");
        for at in [[0.0, 0.0], [330.0, 170.0]] {
            let mut way = vec![viewer.show(json!({"command": ""}))];
            while way[way.len() - 1]["quadrants"] != json!([]) {
                way.push(viewer.zoom(&way[way.len() - 1], 2.0, at));
            }
            let mut shown = way.pop().unwrap();
            assert!(way.len() >= 6);
            for parent in way.iter().rev() {
                shown = viewer.after(&shown, json!("out"));
                assert_eq!(
                    shown["alt"], parent["alt"],
                    "{} for {}",
                    shown["own"], parent["own"]
                );
            }
        }
    }
}

#[test]
fn a_window_opens_whatever_it_holds() {
    let folder = Folder::with_samples();
    let hours = |hours: std::ops::Range<u32>| {
        hours
            .map(|hour| format!("2030-01-01T{hour:02}:00,{}\n", hour as i32 - 4))
            .collect::<String>()
    };
    folder.write("early.csv", hours(0..8));
    folder.write("all.csv", hours(0..24));
    for options in [
        "early.csv all.csv --window 16..23",
        "all.csv early.csv --window 2030-01-01T16:00..2030-01-01T23:00",
        "all.csv early.csv --index-column 1 --window 2030-01-01T16:00..2030-01-01T23:00",
        "all.csv --max 5 --window 16..23",
        "all.csv --min 5 --window 0..3",
        "all.csv --norm log --window 0..3",
    ] {
        folder.run(&format!("heatmap {options} -o -"), "").bytes();
    }
    folder
        .run("heatmap early.csv early.csv --window 16..23", "")
        .fails(2, &["no value lies"]);
    folder
        .run("heatmap all.csv --max -9", "")
        .fails(2, &["backwards"]);
}

#[test]
fn the_read_out_is_the_probe_in_words() {
    let viewer = Viewer::new(
        "heatmap",
        "time,v\n2014-11-02 01:00,1234.56789\n2014-11-02 01:30,\n2014-11-02 02:00,-5\n",
    );
    let read = |command: &str, at| {
        viewer
            .served
            .picture(&json!({"command": format!("{command} --plain --size 80"), "id": "tab.0"}));
        viewer.read(&json!({"id": "tab.0"}), at)
    };
    assert_eq!(
        read("heatmap", [1.0, 1.0]),
        ["2014-11-02 01:00", "value 1,234.568"]
    );
    assert_eq!(
        read("heatmap -", [79.0, 1.0]),
        ["2014-11-02 01:30", "no value"]
    );
    assert_eq!(
        read("zorder 3", [35.0, 25.0]),
        ["index 13", "row 2 · column 3"]
    );
    assert_eq!(
        read("dragon 2 --view 0,-2,2,0", [40.0, 40.0]),
        ["x 1 · y −1", "vertex 2 · 50.0% of the way"]
    );
    assert!(read("zorder 3", [500.0, 0.0]).is_empty());
    assert!(read("heatmap", [79.0, 79.0]).is_empty());
    assert!(read("heatmap --window 0..1", [1.0, 79.0]).is_empty());
    assert_eq!(read("heatmap --bytes", [1.0, 1.0])[1], "printable");
    let korean = viewer
        .served
        .ask(
            "probe",
            &json!({"shown": "tab.0", "x": 1, "y": 1, "lang": "ko"}),
        )
        .body;
    assert!(String::from_utf8(korean).unwrap().contains("출력 문자"));
}

#[test]
fn a_read_out_finds_the_peak_and_belongs_to_the_picture_that_is_shown() {
    let folder = Folder::with_samples();
    let series = |peak| {
        (0..60_000)
            .map(|n| if n == 12_345 { peak } else { "1\n" })
            .collect::<String>()
    };
    folder.write("spike.txt", series("900\n"));
    let viewer = Viewer {
        served: Served::start(folder.command("view --no-open heatmap spike.txt"), ""),
        folder,
        drawn: Cell::new(0),
    };
    let shown = viewer.show(json!({"command": "heatmap spike.txt --top 1 --width 330"}));
    viewer.folder.write("spike.txt", series("5\n"));
    viewer
        .served
        .picture(&json!({"command": shown["command"], "id": "other.0"}));
    // Steps of 5 px would miss a cell of one pixel, on the map and on the strip.
    let rows = (0..450).step_by(5).filter(|&y| {
        (0..330).step_by(5).any(|x| {
            viewer
                .read(&shown, [x.into(), y.into()])
                .contains(&"value 900".into())
        })
    });
    let rows: Vec<u16> = rows.collect();
    assert!(
        rows.iter().filter(|&&y| y < 280).count() >= 3 && rows.iter().any(|&y| y > 300),
        "{rows:?}"
    );
    assert_eq!(
        viewer.served.ask("probe", &json!({"shown": "gone.0"})).body,
        b"null"
    );
}

#[test]
fn controls_change_a_command_and_read_it_back() {
    let viewer = Viewer::new("", "");
    for (command, changes, own) in [
        (
            "dragon --twin 3",
            json!({"generation": ["9"], "twin": [], "steps": [""]}),
            "dragon 9 --steps",
        ),
        ("zorder 3", json!({"col": ["5"]}), "zorder 3 0 5"),
        (
            "zorder 3 2 3 --steps",
            json!({"order": ["4"], "title": ["a b"]}),
            "zorder 4 2 3 --steps --title 'a b'",
        ),
        (
            "zorder 3 2 3",
            json!({"col": [], "row": [], "arrow": ["0 1=a b"]}),
            "zorder 3 --arrow 0 '1=a b'",
        ),
        (
            "heatmap a b c --top 1",
            json!({"files": ["d"], "min": ["-5"]}),
            "heatmap d --top 1 --min -5",
        ),
    ] {
        let form: Value = serde_json::from_slice(
            &viewer
                .served
                .ask("form", &json!({"command": command, "changes": changes}))
                .body,
        )
        .unwrap();
        assert_eq!(form["own"], format!("curvefig {own}"));
        for (name, values) in changes.as_object().unwrap() {
            assert_eq!(form["values"].get(name).unwrap_or(&json!([])), values);
        }
    }
}

#[test]
fn a_command_is_taken_as_it_was_meant_or_the_error_is_about_the_mistake() {
    let viewer = Viewer::new("", "");
    for (typed, own) in [
        ("dragon 3 --color #ff0000", "dragon 3 --color '#ff0000'"),
        (
            "$ curvefig dragon 3 \\\n    --twin \\\r\n\t--title “가 나”",
            "dragon 3 --twin --title '가 나'",
        ),
    ] {
        assert_eq!(
            viewer.show(json!({"command": typed}))["own"],
            format!("curvefig {own}")
        );
    }
    viewer.refuses(
        "dragon 3 --title 백준 #1074 --lang en",
        "put quotes around \"백준 #1074\"",
    );
    viewer.refuses("zorder 3 --title Z 순서", "put quotes around \"Z 순서\"");
    viewer.refuses("zorder 3 --title Order 3", "put quotes around");
    viewer.refuses(
        "zorder 3 --arrow 0,0 --size 600x400",
        "--arrow lacks a value",
    );
    assert!(
        viewer
            .served
            .picture(&json!({"command": "dragon --help"}))
            .0["help"][0]
            .as_str()
            .unwrap()
            .contains("--arms")
    );
    let answer = viewer
        .served
        .picture(&json!({"command": "dragon 62 --list points"}))
        .0["answer"]
        .take();
    assert!(
        answer
            .as_str()
            .is_some_and(|answer| answer.starts_with("0,0\n1,0\n") && answer.ends_with("\n…"))
    );
}

#[test]
fn a_command_from_a_dense_screen_makes_a_poster() {
    let viewer = Viewer::new("", "");
    let screen = json!({"width": 300, "height": 200, "ratio": 2.0, "dark": false});
    let (shown, png) = viewer
        .served
        .picture(&json!({"command": "dragon 5", "screen": screen}));
    let call = shown["command"]
        .as_str()
        .unwrap()
        .strip_prefix("curvefig ")
        .unwrap();
    let draw = |options: &str| decoded(&viewer.folder.run(&format!("{options} -o -"), "").bytes());
    assert!(
        draw(call) == decoded(&png)
            && draw(call) == draw("dragon 5 --size 300x200 --pixel-ratio 2")
    );
    assert!(draw(&format!("{call} --size A5 --dpi 72")) == draw("dragon 5 --size A5 --dpi 72"));
}

#[test]
fn an_edit_keeps_the_users_words_and_options() {
    let viewer = Viewer::new("dragon 3 --title \"it's --view\" --port 0", "");
    let shown = viewer.show(json!({"command": ""}));
    assert_eq!(shown["own"], "curvefig dragon 3 --title \"it's --view\"");
    let edit = |command: &str| viewer.show(json!({"command": command, "added": shown["added"]}));
    assert_eq!(
        edit("curvefig dragon 4 --size 600x400 --theme dark")["own"],
        "curvefig dragon 4"
    );
    assert_eq!(
        edit("dragon 4 --width 300 --theme light")["added"],
        json!([])
    );
    let note = &edit("dragon 4 --mark 99,99")["notes"][0];
    assert!(note["severity"] == "warning" && text_of(note).starts_with("the mark"));
}

#[test]
fn downloads_are_what_the_command_draws() {
    let viewer = Viewer::new("squares input.txt", "");
    for format in ["png", "svg"] {
        let reply = viewer.served.ask(
            "download",
            &json!({"command": "squares ./input.txt --lang ko", "format": format}),
        );
        assert!(
            reply.body
                == viewer
                    .folder
                    .run(
                        &format!("squares input.txt --lang ko -o - --format {format}"),
                        ""
                    )
                    .bytes()
        );
    }
}

#[test]
fn a_command_from_the_page_writes_nothing_and_reads_only_what_was_named() {
    let viewer = Viewer::new("heatmap load.csv", "1 2 3");
    let before = viewer.folder.files();
    for command in [
        "heatmap access.log",
        "heatmap absent.csv",
        "heatmap load.csv access.log",
        "heatmap load.csv --labels networks.tsv",
        "dragon 3 --font firmware.bin",
        "squares input.txt",
    ] {
        viewer.refuses(command, "reads only what was named");
    }
    for command in ["heatmap", "zorder"] {
        viewer.refuses(command, "there is none; paste it");
    }
    // Whether a file exists is not told either.
    viewer.refuses("heatmap load.csv --bytes firmware.bin", "invalid value");
    for command in [
        "dragon 3 -o a.png",
        "dragon 3 -qoa.png",
        "dragon 3 --output=load.csv --format png",
    ] {
        viewer.refuses(command, "writes no file");
    }
    viewer.refuses(
        "view dragon 3",
        "dragon, squares, zorder, points or heatmap",
    );
    viewer.refuses("dragon 3 --title 'open", "quote");
    viewer.refuses("dragon 3 --colour red", "--color");
    viewer.refuses("dragon 63", "62");
    viewer.refuses("dragon 62 --size 40960", "limit of 2^27 px");
    assert_eq!(
        viewer
            .served
            .ask("picture", &json!({"command": " ".repeat(70_000)}))
            .status,
        413
    );
    assert_eq!(viewer.folder.files(), before);
}

#[test]
fn only_the_printed_address_is_let_in() {
    let [Viewer { served, .. }, other] = [Viewer::new("", ""), Viewer::new("", "")];
    let (host, token) = (&served.host, &served.token);
    assert!(host.starts_with("127.0.0.1:") && token.len() == 32 && *token != other.served.token);
    let status = |path: &str, headers: &str| {
        Reply::read(served.send(&format!("GET {path}"), headers, "")).status
    };
    let (page, ours) = (format!("/{token}/"), format!("Host: {host}"));
    assert_eq!(
        status(&page, &format!("{ours}\r\nOrigin: http://{host}")),
        200
    );
    assert_eq!(status(&page, &ours.replace("127.0.0.1", "localhost")), 200);
    assert_eq!(status(&format!("/{token}"), &ours), 307);
    for path in [
        "/",
        "/main.js",
        &format!("/{}/", &token[1..]),
        &format!("/{}/", other.served.token),
    ] {
        assert_eq!(status(path, &ours), 403, "{path}");
    }
    for headers in [
        &ours.replace("127.0.0.1", "site.example"),
        "Host: 127.0.0.1",
        "Accept: */*",
        &format!("{ours}\r\nOrigin: http://site.example"),
        &format!("{ours}\r\nOrigin: http://{}", other.served.host),
        &format!("{ours}\r\nOrigin: null"),
    ] {
        assert_eq!(status(&page, headers), 403, "{headers}");
    }
    assert!(
        served
            .get("")
            .head
            .contains("content-security-policy: default-src 'none'")
    );
}

#[test]
fn slow_work_tells_its_progress_and_ends_when_nobody_waits() {
    let viewer = Viewer::new("", "");
    let until = |holds: fn(&Value) -> bool| {
        let start = Instant::now();
        while !holds(&serde_json::from_slice(&viewer.served.get("progress").body).unwrap()) {
            assert!(start.elapsed() < Duration::from_secs(30));
            std::thread::sleep(Duration::from_millis(10));
        }
    };
    let curves: String = (0..900i64)
        .map(|n| format!(" --curve {},{},0,62", n * 1_000_003, n * n * 1009))
        .collect();
    let waiting = viewer.served.post(
        "picture",
        &json!({"command": format!("dragon {curves} --squares")}),
    );
    until(|progress| progress["doing"] == "counting");
    drop(waiting);
    until(Value::is_null);
}

#[test]
fn a_wrong_launch_fails_in_the_terminal() {
    let viewer = Viewer::new("", "");
    let launch = |arguments: &str| {
        viewer
            .folder
            .run(&format!("view --no-open {arguments}"), "")
    };
    launch("dragon 63").fails(2, &["62"]);
    launch("dragon 3 -o a.png").fails(2, &["writes no file"]);
    launch("heatmap absent.csv").fails(1, &["absent.csv"]);
    launch(&format!(
        "--port {}",
        viewer.served.host.split(':').nth(1).unwrap()
    ))
    .fails(1, &["--port"]);
}

#[cfg(unix)]
#[test]
fn the_browser_gets_an_address_that_works_once() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write(
        "browser",
        "#!/bin/sh\necho \"$@\" > opening && mv opening opened\n",
    );
    std::fs::set_permissions(folder.path("browser"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = folder.command("view dragon 3");
    command.env("BROWSER", folder.path("browser"));
    let server = Served::start(command, "");
    for _ in 0..3000 {
        if folder.path("opened").exists() {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let opened = String::from_utf8(folder.read("opened")).unwrap();
    assert!(!opened.contains(&server.token));
    let path = opened.trim().split_once(&server.host).unwrap().1;
    let [first, second] = [(); 2].map(|()| {
        Reply::read(server.send(
            &format!("GET {path}"),
            &format!("Host: {}", server.host),
            "",
        ))
    });
    assert!(first.status == 303 && first.head.contains(&server.token));
    assert!(second.status == 403 && !second.head.contains(&server.token));
    assert_eq!(server.get("").status, 200);
}
