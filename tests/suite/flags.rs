//! Each flag of each command has its effect.

use crate::fonts::font;
use crate::manual::{FIGURE_COMMANDS, flags_in};
use crate::support::{Folder, Run, decoded, labels, margins, run};
use Effect::*;
use curvefig::RgbaImage;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::{Arc, Mutex};

const RED: [u8; 4] = [255, 0, 0, 255];

enum Effect {
    /// The whole of standard output, with ` / ` for line ends.
    Prints(&'static str),
    /// Somewhere in standard output.
    PrintsPart(&'static str),
    /// Somewhere in the SVG, or among its labels.
    InSvg(&'static str),
    Label(&'static str),
    NoLabel(&'static str),
    Png(fn(&RgbaImage) -> bool),
    /// The number of frames of the GIF, and the first one's delay.
    Gif(usize, u16),
    /// The same PNG as other options give.
    Like(&'static str),
    Unlike(&'static str),
    Writes(&'static str),
    Silent,
}

fn has_red(image: &RgbaImage) -> bool {
    image.pixels().any(|pixel| pixel.0 == RED)
}

/// The options that are added to a command's usual call. Each effect must be absent without the first of them.
type Case = (&'static str, Effect);

/// For the figures that have a grid, which are all but points.
const GRID: &[Case] = &[
    (
        "--plain --show grid",
        Png(|image| margins(image).iter().any(|&margin| margin < 15)),
    ),
    ("--hide caption,legend,grid", Unlike("")),
];

const EVERY_FIGURE: &[Case] = &[
    ("--output b.svg", Writes("b.svg")),
    ("--format svg -o -", PrintsPart("</svg>")),
    ("--json", PrintsPart("{\"")),
    ("--quiet --size 300", Silent),
    (
        "--size 500x300",
        Png(|image| image.dimensions() == (500, 300)),
    ),
    ("--width 333", Png(|image| image.width() == 333)),
    ("--caption '한 줄'", Label("한 줄")),
    ("--x-label across", Label("across")),
    ("--y-label 'all the way down'", Label("all the way down")),
    ("--panel-title First", Label("First")),
    ("--probe -1,5", Prints("null")),
    (
        "--pixel-ratio 2 --size 500x300",
        Png(|image| image.dimensions() == (1000, 600)),
    ),
    (
        "--dpi 254 --size 50x30mm",
        Png(|image| image.dimensions() == (500, 300)),
    ),
    (
        "--plain --show ticks",
        Png(|image| margins(image).iter().any(|&margin| margin < 15)),
    ),
    ("--show caption --plain", InSvg("aria-label")),
    ("--hide caption,legend,ticks", Unlike("")),
    ("--theme dark", Png(|image| image[(0, 0)][0] < 40)),
    ("--background red", Png(|image| image[(0, 0)].0 == RED)),
    ("--color red,red", Png(has_red)),
    (
        "--margin 150",
        Png(|image| margins(image).iter().all(|&margin| margin >= 145)),
    ),
    ("--title 제목", Label("제목")),
    ("--alt Words", InSvg("<desc>Words</desc>")),
    ("--lang ko", InSvg("xml:lang=\"ko\"")),
    ("--font font.ttf --title Z", InSvg("d=\"M0 0v-777h100v777")),
];
const MOVING: &[Case] = &[
    ("--animate grow --size 60", Gif(100, 4)),
    ("--frames 7 --animate grow --size 60", Gif(7, 4)),
    ("--fps 10 --animate grow --size 60", Gif(100, 10)),
    ("--hold 3 --animate grow --size 60 --frames 1", Gif(1, 300)),
    ("--line-width 7", InSvg("stroke-width=\"7\"")),
];
const CURVES: &[Case] = &[
    ("--pieces 1", Unlike("")),
    ("--shade 1", Unlike("")),
    ("--rotate 30", Unlike("")),
    ("--joins sharp --plain", InSvg("stroke-linecap=\"square\"")),
    (
        "--view 0,0,30,10 --plain --size 300",
        Png(|image| image.dimensions() == (300, 100)),
    ),
    ("--zoom 2", InSvg("×2")),
    ("--at 3,1 --zoom 2", InSvg("(3, 1)")),
    ("--exact --title Z", NoLabel("Z")),
    ("--mark start=a=b", Label("a=b")),
    ("--arrow start end=on", Label("on")),
    ("--accent red --mark end", Png(has_red)),
    ("--legend-label Mine", Label("Mine")),
];
const CELLS: &[Case] = &[
    ("--mark 2=here", Label("here")),
    ("--arrow 0 3=on", Label("on")),
    ("--accent red --mark 1-2", Png(has_red)),
];
const DRAGON: &[Case] = &[
    ("--levels 1-2 --steps", NoLabel("Generation 3")),
    (
        "--columns 1 --steps",
        Png(|image| image.height() > 2 * image.width()),
    ),
    ("--list directions", Prints("0 / 1 / 2 / 1 / 2 / 3 / 2 / 1")),
    ("--direction up --json", PrintsPart("\"end\":[-2,2]")),
    ("--tile", Unlike("")),
    ("--angle 180 --json", PrintsPart("\"end\":[8.0,0.0]")),
    ("--animate fold --size 60", Gif(100, 4)),
    ("--arms 3 --json", PrintsPart("\"segments\":24")),
    ("--twin --json", PrintsPart("\"bounds\":[-3,-2,1,0]")),
    ("--squares", Prints("3")),
    ("--rule edges --squares", Prints("0")),
    ("--highlight red --squares", Png(has_red)),
    ("--steps", Label("Generation 2")),
    ("--panel 4 --steps", NoLabel("Generation 2")),
    ("--animate unfold --size 60", Gif(100, 4)),
    ("--animate zoom --size 60", Gif(100, 4)),
];
const SQUARES: &[Case] = &[
    ("--steps", Label("11 squares (+7)")),
    ("--levels 2-3 --steps", NoLabel("11 squares (+7)")),
    ("--panel 2 --steps", NoLabel("11 squares (+7)")),
    ("--board 3", Prints("1")),
    ("--rule edges", Prints("5")),
    ("--list squares", PrintsPart("3,1\n2,2")),
    ("--highlight red", Png(has_red)),
];
const ZORDER: &[Case] = &[
    ("--levels 2-3 --steps", NoLabel("Order 1")),
    (
        "--columns 1 --steps",
        Png(|image| image.height() > 2 * image.width()),
    ),
    ("--legend-label Mine --query 1-2,1-2", Label("Mine")),
    ("--bits 5 3", Label("row 5")),
    ("--index 13", Prints("2 3")),
    ("--query 2-6,2-3", Prints("12-15 / 36-39 / 44-45")),
    ("--layout rows 2 3", Prints("19")),
    (
        "--chunks 16 --query 2-6,2-3 --json",
        PrintsPart("\"chunks_read\":2"),
    ),
    (
        "--chunk-name files --chunks 16 --query 2-6,2-3",
        InSvg("2 of 4 files read"),
    ),
    ("--highlight red 2 3", Png(has_red)),
    ("--steps", Label("Order 2")),
    ("--panel 3 --steps", NoLabel("Order 2")),
    ("--tree", Label("(4, 0, 4)")),
    ("--heatmap", InSvg("coloured by visit order")),
    ("--notation base4", Label("333")),
    ("--rows 0-3", NoLabel("32")),
    ("--cols 0-3", NoLabel("16")),
];
const POINTS: &[Case] = &[
    ("--mark 1,2=here", Label("here")),
    ("--arrow 0,1 3,8=on", Label("on")),
    ("--accent red --mark 1,2", Png(has_red)),
    ("--highlight red --query 0,0,1,2", Png(has_red)),
    ("--legend-label Mine --query 0,0,1,2", Label("Mine")),
    ("--line-width 7 --show path", InSvg("stroke-width=\"7\"")),
    (
        "--x-column v --json",
        PrintsPart("\"extent\":[1.0,0.0,8.0,3.0]"),
    ),
    (
        "--y-column i --json",
        PrintsPart("\"extent\":[1.0,0.0,8.0,3.0]"),
    ),
    ("--extent 0,0,2,9 --json", PrintsPart("\"outside\":1")),
    ("--chunks 2 --json", PrintsPart("\"chunks\":2")),
    ("--chunk-name files", InSvg("4 files")),
    ("--layout y --json", PrintsPart("\"layout\":\"y\"")),
    ("--order 0 --list chunks", PrintsPart("\n0,1,0,1,0,1")),
    ("--bins rank", Label("Z curve, by rank")),
    (
        "--query 1,,, --layout z --json",
        PrintsPart("\"matches\":3"),
    ),
    (
        "--boxes i,i,v,v --json",
        PrintsPart("\"extent\":[0.0,0.0,8.0,8.0]"),
    ),
    ("--view 0,0,100,100", Label("100")),
    ("--list chunks", PrintsPart("chunk,rows")),
    ("--header 2 --json", PrintsPart("\"count\":3")),
    ("--missing 8 --json", PrintsPart("\"missing\":1")),
    ("--time-format unix --json", PrintsPart("1970-01-01")),
    (
        "--time-zone +09:00 --time-format unix --json",
        PrintsPart("T09:00:03+09:00"),
    ),
];

const HEATMAP: &[Case] = &[
    ("--legend-label kW", Label("kW")),
    ("--input-format bytes --json", PrintsPart("\"count\":20,")),
    (
        "--bytes value --json",
        PrintsPart("\"min\":10.0,\"max\":118.0"),
    ),
    ("--value-column 1 --json", PrintsPart("\"sum\":6.0")),
    (
        "--index-column v --value-column i --json",
        PrintsPart("\"order\":2"),
    ),
    ("--window 0-1 --json", PrintsPart("\"range\":[1.0,2.0]")),
    ("--order 0 --json", PrintsPart("\"per_cell\":4")),
    (
        "--aggregate max --order 0 --json",
        PrintsPart("\"range\":[8.0,8.0]"),
    ),
    ("--norm log", InSvg("log scale")),
    ("--min -5 --json", PrintsPart("\"range\":[-5.0,8.0]")),
    ("--max 50 --json", PrintsPart("\"range\":[1.0,50.0]")),
    ("--max 50% --json", PrintsPart("\"range\":[1.0,3.0]")),
    ("--center 2 --color rdbu", Unlike("--color rdbu")),
    ("--top 1", Prints("row,col,first,last,value / 1,1,3,3,8")),
    ("--bottom 1", Prints("row,col,first,last,value / 0,0,0,0,1")),
    ("--apart 0 --top 2", PrintsPart("1,0,2,2,4")),
    ("--list gaps", Prints("first,last")),
    ("--wrap 3 --top 1", PrintsPart("1,0,3,3,8")),
    ("--transpose --wrap 3 --top 1", PrintsPart("0,1,3,3,8")),
    ("--labels labels", Label("North")),
    (
        "--highlight red --labels labels --line-width 4",
        Png(has_red),
    ),
    ("--line-width 7 --show path", InSvg("stroke-width=\"7\"")),
    ("--layout hilbert --plain", Unlike("--plain")),
];
/// These need a call of their own.
const APART: &[(&str, Case)] = &[
    (
        "dragon",
        ("--curve 5,5,up,0 --list points", Prints("5,5 / 5,4")),
    ),
    ("dragon", ("--curve 0,0,0,3", Like("3"))),
    (
        "points colons",
        ("--delimiter : --json", PrintsPart("[1.0,5.0,2.0,7.0]")),
    ),
    (
        "points pairs",
        ("--decimal , --json", PrintsPart("[1.25,2.5,")),
    ),
    (
        "points cyrillic",
        (
            "--encoding koi8-r --x-column я --json",
            PrintsPart("[5.0,3.0,7.0,9.0]"),
        ),
    ),
    (
        "heatmap data.csv",
        (
            "--header 2 --value-column 2 --json",
            PrintsPart("\"sum\":14.0"),
        ),
    ),
    (
        "heatmap data.csv",
        ("--missing 8 --json", PrintsPart("\"missing\":1")),
    ),
    (
        "heatmap data.csv",
        ("--last-column v --json", PrintsPart("\"count\":13")),
    ),
    (
        "heatmap data.csv",
        ("--end-column v --json", PrintsPart("\"count\":9")),
    ),
    (
        "heatmap data.csv",
        (
            "--panel-column 1 --value-column v --json",
            PrintsPart("\"panels\""),
        ),
    ),
    (
        "heatmap data.csv",
        (
            "--time-format unix --probe 200,200",
            PrintsPart("1970-01-01"),
        ),
    ),
    (
        "heatmap data.csv",
        (
            "--step 2s --time-format unix --index-column i --json",
            PrintsPart("\"range\":[1.5,6.0]"),
        ),
    ),
    (
        "heatmap data.csv",
        (
            "--time-zone +09:00 --time-format unix --top 1",
            PrintsPart("T09:00:03+09:00"),
        ),
    ),
    (
        "heatmap data.csv",
        ("--across 1-2 --json", PrintsPart("\"count\":8")),
    ),
    (
        "heatmap data.csv",
        ("--labels-encoding koi8-r --labels north", Label("я")),
    ),
    (
        "heatmap colons",
        (
            "--delimiter : --value-column 2 --json",
            PrintsPart("\"sum\":12.0"),
        ),
    ),
    (
        "heatmap commas",
        ("--decimal , --json", PrintsPart("\"sum\":3.75")),
    ),
    (
        "heatmap commas",
        ("--decimal . --json", PrintsPart("\"sum\":3750.0")),
    ),
    (
        "heatmap cyrillic",
        (
            "--encoding koi8-r --value-column я --json",
            PrintsPart("\"sum\":12.0"),
        ),
    ),
];

impl Effect {
    fn folder() -> Folder {
        let folder = Folder::new();
        folder.write("input.txt", crate::answers::SAMPLE);
        folder.write("data.csv", "i,v\n0,1\n1,2\n2,4\n3,8\n");
        folder.write("labels", "0-1,North");
        folder.write("north", encoding_rs::KOI8_R.encode("0-1,я").0);
        folder.write("colons", "1:5\n2:7\n");
        folder.write("pairs", "x\ty\n1,250\t2,500\n");
        folder.write("commas", "v\n\"1,250\"\n\"2,500\"\n");
        folder.write("cyrillic", encoding_rs::KOI8_R.encode("a,я\n3,5\n9,7\n").0);
        folder.write("font.ttf", font(&[('Z', 777)], false));
        folder
    }

    /// Runs each call once, since most cases compare with the same few.
    fn run(call: &str) -> Arc<Run> {
        static RUNS: Mutex<BTreeMap<String, Arc<Run>>> = Mutex::new(BTreeMap::new());
        let mut runs = RUNS.lock().unwrap();
        let run = runs
            .entry(call.into())
            .or_insert_with(|| Self::folder().run(call, "").into());
        run.clone()
    }

    fn shows(&self, call: &str, options: &str) -> bool {
        let output = |options: &str, more: &str| {
            Some(Self::run(&format!("{call} {options} {more}"))).filter(|run| run.status == 0)
        };
        let png = |options| output(options, "-o - --format png").map(|run| decoded(&run.out));
        let text = |more| {
            output(options, more).map(|run| String::from_utf8_lossy(&run.out).trim_end().to_owned())
        };
        let svg = || text("-o - --format svg");
        match *self {
            Prints(lines) => text("") == Some(lines.replace(" / ", "\n")),
            PrintsPart(part) => text("").is_some_and(|printed| printed.contains(part)),
            InSvg(part) => svg().is_some_and(|document| document.contains(part)),
            Label(label) => svg().is_some_and(|document| labels(&document).contains(&label.into())),
            NoLabel(label) => {
                svg().is_some_and(|document| !labels(&document).contains(&label.into()))
            }
            Png(holds) => png(options).is_some_and(|image| holds(&image)),
            Gif(count, delay) => output(options, "-o - --format gif").is_some_and(|run| {
                let frames: Vec<_> = gif::Decoder::new(Cursor::new(&run.out))
                    .unwrap()
                    .into_iter()
                    .flatten()
                    .collect();
                (frames.len(), frames[0].delay) == (count, delay)
            }),
            Like(others) => png(options).is_some_and(|image| Some(image) == png(others)),
            Unlike(others) => png(options)
                .zip(png(others))
                .is_some_and(|(image, other)| image != other),
            Writes(name) => {
                let folder = Self::folder();
                let run = folder.run(&format!("{call} {options}"), "");
                run.status == 0 && folder.path(name).exists()
            }
            Silent => output(options, "").is_some_and(|run| run.errors.is_empty()),
        }
    }
}

#[test]
fn each_flag_of_each_command_has_its_effect() {
    let calls = [
        "dragon 3",
        "squares input.txt",
        "zorder 3",
        "points data.csv",
        "heatmap data.csv",
    ];
    let own = [
        [MOVING, CURVES, DRAGON, GRID],
        [MOVING, CURVES, SQUARES, GRID],
        [MOVING, CELLS, ZORDER, GRID],
        [POINTS, &[], &[], &[]],
        [CELLS, HEATMAP, GRID, &[]],
    ];
    let mut faults = Vec::new();
    for ((command, call), own) in FIGURE_COMMANDS.into_iter().zip(calls).zip(own) {
        let usual = own
            .into_iter()
            .flatten()
            .chain(EVERY_FIGURE)
            .map(|case| (call, case));
        let apart = APART
            .iter()
            .filter(|(call, _)| call.starts_with(command))
            .map(|(call, case)| (*call, case));
        // These must have no effect: threads at all, as `bytes_do_not_depend_on_threads` checks, and columns on one panel.
        let mut passed = String::from("--threads --columns");
        for (call, (options, effect)) in usual.chain(apart) {
            let others = options
                .find(" --")
                .or(options.find(" -o"))
                .map_or("", |start| &options[start..]);
            if !effect.shows(call, options) || effect.shows(call, others) {
                faults.push(format!("{call} {options}"));
            }
            // A call that fails shows no effect either, so it must fail for lack of this very flag.
            let flag = options.split(' ').next().unwrap();
            let control = Effect::run(&format!("{call} {others}"));
            let lack = if flag == "--curve" {
                "<GENERATION>"
            } else {
                flag
            };
            if control.status != 0 && !control.errors.contains(lack) {
                faults.push(format!(
                    "{call} {others}, without {flag}: {}",
                    control.errors
                ));
            }
            passed += &format!(" {flag}");
        }
        let help = run(&format!("{command} --help"), "").text();
        let declared: String = help
            .lines()
            .filter(|line| {
                line.len() - line.trim_start().len() <= 6 && line.trim_start().starts_with('-')
            })
            .map(|line| format!("{line} "))
            .collect();
        faults.extend(
            flags_in(&declared)
                .difference(&flags_in(&passed))
                .map(|flag| format!("{command} {flag} is not tested")),
        );
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
