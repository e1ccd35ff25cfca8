//! What the program tells the page about new data, its messages and its choices.

use crate::viewer::text_of;
use curvefig::command::session::{Session, not_attached};
use curvefig::command::{Host, Line, Stream};
use curvefig::{Progress, Result};
use serde_json::{Value, json};
use std::{io::Read, ops::ControlFlow, path::Path, sync::Arc};

/// A host with nothing but the inputs of a question.
struct Bare;

impl Host for Bare {
    fn open(&self, name: Option<&Path>, _: bool) -> Result<Stream<'_>> {
        Err(not_attached(name))
    }

    fn has(&self, _: &Path) -> bool {
        false
    }

    fn watcher(&self, _: &'static str) -> Arc<dyn Progress> {
        Arc::new(Self)
    }
}

impl Progress for Bare {
    fn report(&self, _: u64, _: u64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// The first line of the answer, or the error.
fn ask(kind: &str, mut question: Value, input: &str) -> Value {
    question["attached"] = json!([[null, input.len()]]);
    let body = format!("{question}\n{input}");
    let read = |from: u64, into: &mut [u8]| {
        body.as_bytes()
            .get(from as usize..)
            .unwrap_or_default()
            .read(into)
    };
    let answer = Session::new(Line::parse("dragon 1").unwrap()).answer(kind, &read, &Bare);
    let bytes = answer.unwrap_or_else(String::into_bytes);
    serde_json::from_slice(bytes.split(|&byte| byte == b'\n').next().unwrap()).unwrap()
}

fn reading(command: &str, chosen: &str, is_new: bool, input: &str) -> String {
    let data = json!({"chosen": chosen, "files": [], "is_new": is_new});
    let form = ask("form", json!({"command": command, "data": data}), input);
    form["own"].as_str().unwrap().replace("curvefig ", "")
}

#[test]
fn an_input_goes_to_the_command_that_it_is_meant_for() {
    for (chosen, input, expected) in [
        ("dragon", "3\n3 3 0 1\n4 2 1 3\n4 2 2 1\n", "squares"),
        ("dragon", "3\t3\t0\t1\r\n4\t2\t1\t3", "squares"),
        ("dragon", "예제 입력 1\n1\n3 3 0 1", "squares"),
        ("dragon", "x,y,d,g\n3,3,0,1", "squares"),
        ("dragon", "3\n3 3 0 1\n4 2 l 3\n4 2 2 1", "squares"),
        ("dragon", "3\n3 3 0 1\n4 2", "squares"),
        ("dragon", "x,y,d,g\nn/a,3,0,1\n4,2,1,3", "squares"),
        ("dragon", "Shops\n\nlon,lat\n127,37\n129,35", "points"),
        ("squares", "3", "squares"),
        ("squares", "3\n3 3 0", "squares"),
        ("squares", "load\n1\n2\n3", "heatmap"),
        ("heatmap", "1\n3 3 0 1", "squares"),
        ("heatmap", "3 3 0 1\n4 2 1 3", "heatmap"),
        ("heatmap", "2 3 1", "heatmap"),
        ("points", "a,b\n1,2\n3,4", "points"),
        ("dragon", "2 3 1\n", "zorder 2 3 1"),
        ("dragon", "2 4 1", "zorder"),
        ("zorder", "N r c\n2 3 1", "zorder 2 3 1"),
        ("zorder", "2 3", "zorder"),
        ("dragon", "name,\"위도\",경도\na,37,127\nb,35,129", "points"),
        ("dragon", "a,b,c,d\n100,200,300,400\n5,6,7,8", "heatmap"),
        ("dragon", "10.0.0.1\n10.0.0.2\n10.0.0.3", "heatmap"),
    ] {
        // It does not matter where earlier edits have led.
        for command in ["heatmap", "zorder 5 1 1 --query 1-2,1-2", "dragon 3"] {
            assert_eq!(
                reading(command, chosen, false, input),
                expected,
                "{input:?} after {command}"
            );
        }
    }
}

#[test]
fn new_data_keeps_the_look_and_an_edit_keeps_everything() {
    let look = "--layout hilbert --color magma --title T --width 700";
    let all = format!("heatmap {look} --value-column b --window 4..7 --mark 5 --min 3");
    assert_eq!(
        reading(&all, "heatmap", true, "1\n2\n3"),
        format!("heatmap {look}")
    );
    assert_eq!(reading(&all, "heatmap", false, "1\n2\n3"), all);
    assert_eq!(
        reading(&all, "dragon", true, "1\n3 3 0 1"),
        "squares --title T --width 700"
    );
}

/// The commands that a message's buttons lead to.
fn buttons(message: &Value) -> Vec<String> {
    let spans = message["spans"].as_array().unwrap().iter();
    spans
        .filter_map(|span| Some(span["command"].as_str()?.replace("curvefig ", "")))
        .collect()
}

#[test]
fn a_hint_comes_with_the_command_that_takes_it() {
    let table = "a,b,c\n5,2,7\n3,9,1\n8,4,6";
    for lang in ["en", "ko"] {
        let error = ask(
            "picture",
            json!({"command": "heatmap --top 1", "lang": lang}),
            table,
        );
        assert_eq!(
            buttons(&error),
            [1, 2, 3].map(|column| format!("heatmap --top 1 --value-column {column}"))
        );
        assert_eq!(
            text_of(&error).starts_with("입력: 숫자가 든 열이"),
            lang == "ko"
        );
    }
    for (command, next) in [
        ("points", "points --x-column 1"),
        ("points --x-column 1", "points --x-column 1 --y-column 2"),
    ] {
        assert_eq!(
            buttons(&ask("picture", json!({"command": command}), table))[0],
            next
        );
    }
    // A repeatable option keeps its values.
    let coded: String = (0..200)
        .map(|row| {
            if row % 50 == 7 {
                "-9999\n".into()
            } else {
                format!("{}\n", 20 + row % 7)
            }
        })
        .collect();
    let error = ask("picture", json!({"command": "heatmap --missing x"}), &coded);
    assert_eq!(buttons(&error)[0], "heatmap --missing x --missing -9999");
}

#[test]
fn a_trial_tells_why_a_choice_cannot_work_and_skips_slow_work() {
    let curves: String = (0..900i64)
        .map(|n| format!(" --curve {},{},0,62", n * 1_000_003, n * n * 1009))
        .collect();
    for (command, choice, reason) in [
        (
            "dragon 62",
            json!({"animate": ["unfold"]}),
            Some("generation 16"),
        ),
        ("dragon 10", json!({"animate": ["unfold"]}), None),
        (
            "zorder 3 2 3 --layout hilbert",
            json!({"steps": [""]}),
            Some("--layout z"),
        ),
        ("heatmap", json!({"wrap": ["1d"]}), Some("has none")),
        (&format!("dragon{curves}"), json!({"squares": [""]}), None),
    ] {
        let refusals = ask(
            "trials",
            json!({"command": command, "choices": [choice]}),
            "1\n2\n3\n",
        );
        match reason {
            Some(reason) => assert!(text_of(&refusals[0]).contains(reason), "{refusals}"),
            None => assert_eq!(refusals, json!([null])),
        }
    }
}
