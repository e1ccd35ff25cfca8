//! What scripts rely on: each flag, value and JSON key of a release. Later ones may only add to these.

use crate::answers::SAMPLE;
use crate::manual::flags_in;
use crate::support::{json, lines, run};
use serde_json::{Value, json};

const EVERY_FIGURE: &str =
    "--output --format --json --probe --threads --quiet --size --width --columns --pixel-ratio --dpi
    --plain --show --hide --theme --background --color --highlight --accent --line-width --margin --title --caption
    --x-label --y-label --panel-title --legend-label --mark --arrow --alt --lang --font";
const MOVING: &str = "--animate --frames --fps";
const CURVES: &str = "--rule --list --joins --view --zoom --at --pieces --exact";
const DRAGON: &str = "--direction --curve --arms --twin --tile --steps --levels --panel --squares";
const ZORDER: &str =
    "--index --query --steps --levels --panel --tree --bits --heatmap --chunks --notation --layout --rows
    --cols";
const HEATMAP: &str =
    "--input-format --value-column --index-column --last-column --step --time-format --header --missing
    --delimiter --decimal --encoding --bytes --window --order --aggregate --norm --min --max --center --labels
    --labels-encoding --layout --wrap --top --bottom --apart --list";

#[test]
fn each_command_keeps_its_flags() {
    for (command, flags) in [
        ("dragon", &[EVERY_FIGURE, MOVING, CURVES, DRAGON][..]),
        ("squares", &[EVERY_FIGURE, MOVING, CURVES, "--board"]),
        ("zorder", &[EVERY_FIGURE, MOVING, ZORDER]),
        ("heatmap", &[EVERY_FIGURE, HEATMAP]),
        ("view", &["--port --no-open"]),
    ] {
        let (help, flags) = (run(&format!("{command} --help"), "").text(), flags.join(" "));
        let declared: Vec<&str> = help.lines().filter_map(|line| line.get(6..)?.split([' ', '[']).next()).collect();
        let declared = declared.join(" ");
        assert_eq!(flags_in(&flags).difference(&flags_in(&declared)).next(), None, "{command}");
    }
}

#[test]
fn each_flag_keeps_its_forms() {
    for call in [
        "dragon 3 --size A4 --dpi 20 --direction auto --show axes,pairs --steps",
        "dragon 3 --size letter --dpi 20 --at near:1,1 --zoom 2 --mark 37% --mark 0,0,1,1=box",
        "dragon 3 --width 85mm --dpi 50 --squares --show numbers -q",
        "zorder 2 --layout rows,z,hilbert --chunks 4 --show boxes --mark 1,2 --mark 3-5 --color magma_r",
        "heatmap --show periods,strip,key,axes --min 1% --max 99% --wrap 1w --header 1 --delimiter ,",
        "heatmap --window 2030-01..2030-02 --mark 2030-01-02 --step 250ms --header none --header 1",
    ] {
        run(call, lines("t,v / 2030-01-01,1 / 2030-01-02,2")).bytes();
    }
}

/// Whether `found` has each key of `expected`, with its value.
fn holds(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(found), Value::Object(keys)) => {
            keys.iter().all(|(key, expected)| found.get(key).is_some_and(|found| holds(found, expected)))
        }
        (Value::Array(found), Value::Array(items)) => {
            found.len() == items.len() && found.iter().zip(items).all(|(found, expected)| holds(found, expected))
        }
        _ => found == expected,
    }
}

#[test]
fn each_answer_keeps_its_keys() {
    let peak = |col, value| json!([{"row": 0, "col": col, "first": format!("{col}"), "last": format!("{col}"), "value": value}]);
    let cost = json!({"order": 3, "runs": [[12, 15], [36, 39], [44, 45]], "wasted": 24, "chunks_read": 2});
    let totals = json!({"count": 2, "missing": 1, "min": 5.0, "max": 9.0, "sum": 14.0, "order": 1, "per_cell": 1, "range": [5.0, 9.0]});
    for (call, input, expected) in [
        ("dragon 3 --squares", "", json!({"segments": 8, "bounds": [-2, -2, 1, 0], "end": [-2, -2], "squares": 3})),
        ("squares", SAMPLE, json!({"squares": 11})),
        ("zorder 3 2 3", "", json!({"order": 3, "index": 13, "row": 2, "col": 3})),
        ("zorder 3 --query 2-6,2-3 --chunks 16", "", cost),
        (
            "zorder 3 2 3 --layout rows,z",
            "",
            json!({"panels": [{"layout": "rows", "index": 19}, {"layout": "z", "index": 13}]}),
        ),
        ("heatmap", "5 9 NA", totals),
        ("heatmap --top 1 --bottom 1", "5 9 NA", json!({"top": peak(1, 9.0), "bottom": peak(0, 5.0)})),
        ("heatmap --value-column a --value-column b", "a,b\n1,2\n", json!({"panels": [{"sum": 1.0}, {"sum": 2.0}]})),
    ] {
        let found = json(call, input);
        assert!(holds(&found, &expected), "{call} prints {found}");
    }
    for (call, expected) in [
        ("dragon 0 --view 0,0,1,1", json!({"x": 0, "y": 0, "vertices": [[0, 0]]})),
        ("zorder 1", json!({"row": 0, "col": 0, "index": 0})),
        ("zorder 1 --layout rows,z --columns 1", json!({"panel": 1})),
        ("heatmap", json!({"row": 0, "col": 0, "first": "0", "last": "0", "value": 5.0})),
    ] {
        let printed = run(&format!("{call} --plain --width 400 --probe 150,150"), "5 9 NA").text();
        assert!(holds(&serde_json::from_str(&printed).unwrap(), &expected), "{call} prints {printed}");
    }
}
