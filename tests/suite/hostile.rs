//! Arbitrary bytes and arbitrary options give a result or a clear error, never a panic, a hang or an invalid file.

use crate::answers::SAMPLE;
use crate::readers::{gzip, npy};
use crate::support::{Folder, cases, decoded, rendered};
use curvefig::{ByteView, HeatmapFigure, InputFormat, Layout, Size, Source, Style};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::cell::Cell;

const TOKENS: [&str; 46] = [
    "01/02/2030",
    " 12:30",
    "ms",
    "###",
    " [01/Jan/2030",
    "::ffff:",
    "0",
    "1",
    "3",
    "62",
    "255",
    "-",
    "-7",
    "1.5",
    "1,234",
    "1e308",
    "-1e308",
    "5e-324",
    "inf",
    "NA",
    "18446744073709551615",
    "0x1f",
    "1.2.3.4",
    "/",
    "/8",
    "::1",
    ",",
    ",",
    ";",
    "\t",
    " ",
    " ",
    "\n",
    "\n",
    "\n",
    "\r",
    "\"",
    "#",
    "x",
    "값",
    "\u{a0}",
    "\u{feff}",
    "sep=",
    ".",
    "2024-01-01",
    "\0",
];

fn any_input() -> impl Strategy<Value = Vec<u8>> {
    let samples = vec![
        SAMPLE.into(),
        b"t,v\n0,1\n1,\"2\"\n".into(),
        b"10.0.0.0/8,a,prefix\n".into(),
        npy("<i2", "True", "2, 2", &[1; 8]),
        gzip(b"1\n2\n"),
    ];
    let damaged = (
        select(samples),
        prop::collection::vec((any::<Index>(), any::<u8>()), 0..4),
    )
        .prop_map(|(mut bytes, edits)| {
            edits
                .into_iter()
                .for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
            bytes
        });
    let words = prop::collection::vec(select(&TOKENS[..]), 0..24)
        .prop_map(|words| words.concat().into_bytes());
    prop_oneof![1 => prop::collection::vec(any::<u8>(), 0..60), 2 => damaged, 5 => words]
}

const COMMON: [&str; 39] = [
    "--width 360",
    "--width 7",
    "--width 40mm --dpi 100",
    "--columns 9",
    "--show axes --y-label 'a long name'",
    "--caption c --panel-title p",
    "--legend-label l",
    "--probe 0,0 --probe 100,100",
    "--accent transparent",
    "--margin 420",
    "--line-width 300",
    "--size 1",
    "--size 40x7",
    "--size 260",
    "--size 20x30mm --dpi 150",
    "--size 3000x20",
    "--pixel-ratio 0.3",
    "--plain",
    "--theme dark",
    "--background transparent",
    "--color magma_r",
    "--color red",
    "--color transparent,blue",
    "--highlight teal",
    "--line-width 0.01",
    "--line-width 9",
    "--margin 0",
    "--margin 60",
    "--title '한 줄 title'",
    "--lang ko",
    "--json",
    "--show grid",
    "--show legend,caption",
    "--show ticks",
    "--hide legend",
    "--show ends",
    "--show path,numbers,quadrants",
    "--animate grow --frames 3",
    "--hide grid,caption",
];
const CURVES: [&str; 16] = [
    "--mark start=a --mark start=b --mark -1,-1,9,9=c",
    "--arrow start end=on --arrow end end",
    "--zoom 7 --at near:-99,99",
    "--view -3,-3,4,9",
    "--view -2199023255552,-2199023255552,2199023255552,2199023255552",
    "--view 900,900,901,901",
    "--zoom 0.01",
    "--zoom 30",
    "--zoom 1e9",
    "--at 100%",
    "--at -5,5",
    "--joins round",
    "--joins sharp",
    "--show points,digits,compass",
    "--exact",
    "--rule edges",
];
const DRAGON: [&str; 8] = [
    "--squares",
    "--squares",
    "--arms 3",
    "--twin",
    "--steps",
    "--steps --panel 1",
    "--animate zoom --frames 3",
    "--animate unfold --frames 3",
];
const ZORDER: [&str; 18] = [
    "--mark 0=a --mark 0-18446744073709551615=b --mark 1,1=c",
    "--arrow 0 1=on",
    "--layout rows,z,hilbert",
    "--chunks 5 --show boxes",
    "--steps",
    "--tree",
    "--heatmap",
    "--chunks 3",
    "--chunks 18446744073709551615",
    "--notation binary",
    "--notation base4",
    "--layout hilbert",
    "--layout rows",
    "--rows 0-0",
    "--cols 1-3",
    "--query 0-1,1-3",
    "--index 0",
    "--cols 4294967290-4294967295 --rows 4294967295",
];
const HEATMAP: [&str; 15] = [
    "--mark 0=a --arrow 0 1-18446744073709551615=on",
    "--order 0",
    "--order 2",
    "--norm log",
    "--norm symlog",
    "--min -1e308",
    "--max 2",
    "--aggregate count",
    "--aggregate sum",
    "--bytes entropy",
    "--bytes class",
    "--window 1-2",
    "--window 0-18446744073709551615",
    "--layout hilbert",
    "--labels labels",
];

fn any_call() -> impl Strategy<Value = (String, &'static str)> {
    let call = |starts: Vec<&'static str>, own: Vec<&'static str>, inputs: Vec<&'static str>| {
        let parts = (
            select(starts),
            subsequence(own, 0..3),
            subsequence(&COMMON[..], 0..4),
            select(inputs),
        );
        parts.prop_map(|(start, own, common, input)| {
            ([vec![start], own, common].concat().join(" "), input)
        })
    };
    let values = vec![
        "5",
        "1\n-2\nNA\ninf\n1e-300",
        "1e308\n-1e308\n1e308",
        "1.2.3.4\n0.0.0.0/1 -2",
        "1\n1.0000000000000002",
    ];
    prop_oneof![
        call(
            vec![
                "dragon 0",
                "dragon 5",
                "dragon 14",
                "dragon 62",
                "dragon --curve -1099511627776,0,1,62 --curve 5,5,2,1"
            ],
            [&CURVES[..], &DRAGON].concat(),
            vec![""]
        ),
        call(
            vec!["squares", "squares --board 0", "squares --board none"],
            CURVES.into(),
            vec![SAMPLE, "0", "0 0 0 3 0 0 0 3 1099511627776 0 0 20"]
        ),
        call(
            vec![
                "zorder 0",
                "zorder 2",
                "zorder 3 2 3",
                "zorder 7",
                "zorder 32",
                "zorder 32 4294967295 0"
            ],
            ZORDER.into(),
            vec![""]
        ),
        call(vec!["heatmap"], HEATMAP.into(), values),
    ]
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn readers_survive_any_bytes(
        input in any_input(),
        format in prop::option::of(select(InputFormat::ALL)),
        view in select(ByteView::ALL),
        indexed in any::<bool>(),
    ) {
        let source = match format {
            Some(InputFormat::Bytes) => Source::new().bytes(view),
            Some(InputFormat::Table) if indexed => Source::new().index_column("1".parse().ok()),
            _ => Source::new().input_format(format),
        };
        let labels = curvefig::Source::new().read_regions(&input[..]);
        let figure = HeatmapFigure::new().labels(labels.as_ref().cloned().unwrap_or_default());
        let heatmap = figure.read(
            &input[..],
            &source,
            &Style::new().size(Size::longer_side(250)),
        );
        if let Ok(heatmap) = &heatmap {
            prop_assert!(heatmap.count > 0 && heatmap.min <= heatmap.max);
            prop_assert_eq!(
                heatmap.picture.to_image().unwrap().dimensions(),
                (heatmap.picture.width(), heatmap.picture.height())
            );
        }
        let errors = [
            heatmap.err(),
            labels.err(),
            curvefig::read_curves(&input[..]).err(),
            curvefig::Source::new()
                .read_cells(&input[..], Layout::Z, |_, _| Ok(()))
                .err(),
        ];
        for message in errors.into_iter().flatten().map(|error| error.to_string()) {
            prop_assert!(
                message.len() > 15 && !message.contains(char::is_control),
                "{message:?}"
            );
        }
    }
}

/// A reader that refused everything would survive any bytes too.
#[test]
fn much_of_the_damaged_input_is_still_drawn() {
    let mut runner = TestRunner::new(cases(0));
    let mut drawn = 0;
    for _ in 0..300 {
        let input = any_input().new_tree(&mut runner).unwrap().current();
        drawn += usize::from(
            HeatmapFigure::new()
                .bin(&input[..], &Source::new(), &Style::new())
                .is_ok(),
        );
    }
    assert!((45..255).contains(&drawn), "{drawn} of 300");
}

#[test]
fn commands_survive_any_options() {
    let (calls, drawn) = (Cell::new(0), Cell::new(0));
    let survives = |(call, input): (String, &str)| {
        let folder = Folder::new();
        folder.write("labels", "0-1,first,prefix\n2-18446744073709551615,rest\n");
        let is_animated = call.contains("--animate");
        let run = folder.run(
            &format!(
                "{call} {}",
                if is_animated {
                    "-o a.apng"
                } else {
                    "-o a.png -o a.svg"
                }
            ),
            input,
        );
        if run.status != 0 {
            let is_clean = [1, 2].contains(&run.status)
                && run.errors.contains("error: ")
                && folder.files() == ["labels"];
            prop_assert!(is_clean, "{}", run.errors);
        } else if is_animated {
            decoded(&folder.read("a.apng"));
        } else {
            let (image, document) = (
                decoded(&folder.read("a.png")),
                String::from_utf8(folder.read("a.svg")).unwrap(),
            );
            let mut values = document
                .split('"')
                .filter(|value| !value.starts_with("data:"));
            prop_assert!(!values.any(|value| value.contains("NaN") || value.contains("inf")));
            rendered(&document, 20.0 / image.width().max(image.height()) as f32);
        }
        calls.set(calls.get() + 1);
        drawn.set(drawn.get() + u32::from(run.status == 0));
        Ok(())
    };
    let config = proptest::test_runner::contextualize_config(cases(400));
    TestRunner::new(config).run(&any_call(), survives).unwrap();
    assert!(
        2 * drawn.get() > calls.get(),
        "only {drawn:?} of {calls:?} calls drew anything"
    );
}
