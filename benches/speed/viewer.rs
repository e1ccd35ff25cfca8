//! The viewer's server against the program, at 1920 × 1080.

use crate::measure::{Bench, CURVEFIG, heading, median, seconds};
use crate::served::Served;
use serde_json::{Value, json};
use std::process::Command;

fn zoom(shown: &Value, scale: f64) -> Value {
    let by = json!({"scale": scale, "x": 960.0 * (1.0 - scale), "y": 540.0 * (1.0 - scale)});
    json!({
        "id": "tab.0",
    "command": shown["command"],
        "added": shown["added"],
        "screen": {"width": 1920, "height": 1080, "ratio": 1, "dark": false},
        "gesture": {"move": {"by": by, "at": [960, 540]}},
    })
}

/// Only Linux tells.
fn resident(served: &Served) -> String {
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", served.child.id())).unwrap_or_default();
    let kibibytes = status.lines().find_map(|line| {
        line.strip_prefix("VmRSS:")?
            .trim_end_matches("kB")
            .trim()
            .parse()
            .ok()
    });
    format!("{:.0} MiB", kibibytes.unwrap_or(f64::NAN) / 1024.0)
}

pub fn viewer(bench: &Bench) {
    let mut command = Command::new(CURVEFIG);
    command.args(["view", "--no-open"]);
    let served = Served::start(command, "");
    let start = |factor: f64| {
        served.picture(&json!({"command": format!("dragon 62 --zoom {factor} --size 1920x1080"), "added": []})).0
    };

    heading(&[
        "Zoom",
        "The program, to a file",
        "A gesture's picture",
        "Ratio",
        "A probe",
        "Ratio",
    ]);
    for factor in [1.0, 1e2, 1e4, 1e6, 1e7, 1e8] {
        let wish = zoom(&start(factor), 1.5);
        let command = served.picture(&wish).0["command"]
            .as_str()
            .unwrap()
            .to_owned();
        let turn = |_| {
            let file = bench
                .curvefig(
                    1,
                    &format!("{} -o out.png", command.trim_start_matches("curvefig ")),
                )
                .seconds;
            let picture = seconds(|| drop(served.picture(&wish)));
            [
                file,
                picture,
                seconds(|| {
                    drop(served.ask("probe", &json!({"shown": "tab.0", "x": 960, "y": 500})))
                }),
            ]
        };
        let turns: Vec<_> = (0..21).map(turn).collect();
        let [file, picture, probe] =
            [0, 1, 2].map(|kind| 1e3 * median(turns.iter().map(|turn| turn[kind])));
        println!(
            "| {factor:e} | {file:.1} ms | {picture:.1} ms | {:.2} | {probe:.2} ms | {:.2} |",
            picture / file,
            probe / file
        );
    }

    // Harder than the page makes it, which has one request under way at most.
    println!();
    heading(&[
        "Gestures, each dropped after 2 ms",
        "The next picture",
        "The server's memory",
    ]);
    let shown = start(1e4);
    for round in 1..=3 {
        for gesture in 0..1000 {
            let _dropped = served.post("picture", &zoom(&shown, 1.0 + f64::from(gesture) / 10.0));
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        let last = seconds(|| drop(served.picture(&zoom(&shown, 2.0))));
        println!(
            "| {round},000 | {:.0} ms | {} |",
            last * 1e3,
            resident(&served)
        );
    }
}
