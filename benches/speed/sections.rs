//! Each prints one Markdown table.

use crate::measure::{Bench, CURVEFIG, Cost, cost, heading, in_turns, median, ratio, seconds};
use std::{fs::File, io::BufReader, path::PathBuf};

/// Decodes `out.png` with both kinds of checksum verified, and gives its number of pixels.
fn verified_pixels(bench: &Bench) -> f64 {
    let mut options = png::DecodeOptions::default();
    options.set_ignore_checksums(false);
    let file = BufReader::new(File::open(bench.path("out.png")).unwrap());
    let mut reader = png::Decoder::new_with_options(file, options)
        .read_info()
        .unwrap();
    while reader.next_row().unwrap().is_some() {}
    reader.finish().unwrap();
    f64::from(reader.info().width) * f64::from(reader.info().height)
}

/// Draws `out.png`, and returns what times `image`'s saving of the same pixels.
fn saver<'a>(bench: &'a Bench, call: &str) -> impl Fn() -> f64 + use<'a> {
    bench.curvefig(1, call);
    let pixels = image::open(bench.path("out.png")).unwrap().into_rgb8();
    move || seconds(|| pixels.save(bench.path("baseline.png")).unwrap())
}

pub fn dragon(bench: &Bench) {
    heading(&[
        "Generation",
        "Time",
        "Memory",
        "Time ratio to `image`",
        "File ratio",
        "Time ratio to the earlier build",
    ]);
    let mut all = Vec::new();
    for generation in 0..=62 {
        let usual = format!("dragon {generation} --size 4096 -o out.png");
        let call = format!("{usual} --shade 0");
        let save = saver(bench, &call);
        let (ours, [time, earlier]) = in_turns(
            9,
            || bench.curvefig(1, &call),
            || [Some(save()), bench.earlier(&usual)],
        );
        all.push([
            time,
            Some(bench.bytes("out.png") / bench.bytes("baseline.png")),
            earlier,
        ]);
        if [4, 10, 12, 14, 16, 17, 18, 20, 22, 24, 41, 62].contains(&generation) {
            println!(
                "| {generation} | {} | {} |",
                cost(ours),
                all[generation as usize].map(ratio).join(" | ")
            );
        }
    }
    let columns = [0, 1, 2].map(|column| {
        all.iter()
            .map(|row| row[column])
            .collect::<Option<Vec<f64>>>()
    });
    let medians = columns
        .clone()
        .map(|column| ratio(column.map(|ratios| median(ratios.into_iter()))));
    let worst =
        columns.map(|column| ratio(column.map(|ratios| ratios.into_iter().fold(0.0, f64::max))));
    println!(
        "| Median of 0 to 62 | | | {} |\n| Worst | | | {} |",
        medians.join(" | "),
        worst.join(" | ")
    );
    let time = |generation: &usize| all[*generation][0].unwrap();
    let slowest = (0..all.len()).max_by(|a, b| time(a).total_cmp(&time(b)));
    println!(
        "\nThe worst time ratio is at generation {}.",
        slowest.unwrap()
    );
}

/// Shaded, folded and turned pictures, each against the flat picture of the same generation.
pub fn depth(bench: &Bench) {
    heading(&[
        "Shaded generation",
        "Time",
        "Memory",
        "Time ratio to flat",
        "Time ratio to `image`",
    ]);
    for generation in [16, 18, 20, 22, 24, 41, 62] {
        let call = format!("dragon {generation} --size 4096 -o out.png");
        let save = saver(bench, &call);
        let flat = || bench.curvefig(1, &format!("{call} --shade 0")).seconds;
        let (ours, ratios) = in_turns(
            15,
            || bench.curvefig(1, &call),
            || [Some(flat()), Some(save())],
        );
        println!(
            "| {generation} | {} | {} |",
            cost(ours),
            ratios.map(ratio).join(" | ")
        );
    }
    println!();
    heading(&[
        "Generations 0 to 62 with",
        "Median ratio to flat",
        "Worst ratio",
        "Its generation",
        "Most memory",
    ]);
    for option in [
        "--rotate 30",
        "--angle 90.5",
        "--angle 93",
        "--angle 100",
        "--angle 120",
        "--angle 180",
    ] {
        let mut memory = 0.0f64;
        let mut ratios = Vec::new();
        for generation in 0..=62 {
            let run = |option| {
                bench.curvefig(
                    1,
                    &format!("dragon {generation} --size 4096 -o out.png {option}"),
                )
            };
            let (ours, [times]) = in_turns(3, || run(option), || [Some(run("--shade 0").seconds)]);
            memory = memory.max(ours.mebibytes);
            ratios.push((times.unwrap(), generation));
        }
        ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (worst, generation) = ratios[62];
        println!(
            "| `{option}` | {:.2} | {worst:.2} | {generation} | {memory:.0} MiB |",
            ratios[31].0
        );
    }
    println!();
    heading(&["Below 90°", "Last generation allowed", "Time", "Memory"]);
    for options in [
        "--angle 85",
        "--angle 60",
        "--angle 10",
        "--angle 60 --size 4096",
        "--angle 80 --size 20000",
        "--angle 80 --animate fold",
    ] {
        let allowed = (0..=21).rev().find_map(|generation: u32| {
            let call = format!("{CURVEFIG} dragon {generation} {options}");
            Some((
                generation,
                bench.process(1, &call.split(' ').collect::<Vec<_>>())?,
            ))
        });
        let (generation, ours) = allowed.unwrap();
        println!("| `{options}` | {generation} | {} |", cost(ours));
    }
}

pub fn gallery(bench: &Bench) {
    heading(&["The gallery's PNGs", "Ratio to `oxipng -o2`"]);
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/output"))
        .unwrap()
        .map(|file| file.unwrap().path());
    let files: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|extension| extension == "png"))
        .collect();
    let ours: f64 = files
        .iter()
        .map(|path| path.metadata().unwrap().len() as f64)
        .sum();
    let optimised = |path: &PathBuf| {
        bench.process(
            1,
            &[
                "oxipng",
                "-q",
                "-o2",
                "--force",
                "--out",
                "baseline.png",
                path.to_str()?,
            ],
        )?;
        Some(bench.bytes("baseline.png"))
    };
    let theirs: Option<f64> = files.iter().map(optimised).sum();
    println!(
        "| {:.2} MB | {} |\n",
        ours / 1e6,
        ratio(theirs.map(|theirs| ours / theirs))
    );

    heading(&["A default figure", "Time", "Memory"]);
    for call in [
        "dragon 12",
        "dragon 62",
        "dragon 50 --tile",
        "dragon 3 --steps",
        "zorder 3",
        "zorder 32",
    ] {
        println!(
            "| `{call}` | {} |",
            cost(bench.curvefig(9, &format!("{call} -o out.png")))
        );
    }
}

/// Calls that stress one mechanism, each beside one that does not.
pub fn cliffs(bench: &Bench) {
    heading(&["Call", "Time", "Memory", "Without, or with", "Time ratio"]);
    bench.generate("prices", 9_000_000, |_, random| {
        format!("€{:.2}", (random % 50_000) as f64 / 100.0)
    });
    bench.generate("column", 9_000_000, |_, random| {
        format!("{:.2}", (random % 50_000) as f64 / 100.0)
    });
    std::fs::write(
        bench.path("row"),
        std::fs::read_to_string(bench.path("column"))
            .unwrap()
            .replace('\n', " "),
    )
    .unwrap();
    for (common, costly, usual) in [
        (
            "dragon 16 --size 4096",
            "--line-width 300",
            "--line-width 190",
        ),
        (
            "dragon 13 --size A2",
            "--line-width 20mm",
            "--line-width 15mm",
        ),
        (
            "dragon 0 --animate zoom --frames 7 --show ticks,caption,grid,legend",
            "--size 500x1",
            "--size 500x30",
        ),
        (
            "dragon 30",
            "--size 160000 --pixel-ratio 0.01",
            "--size 1600",
        ),
        (
            "zorder 32 --layout hilbert --chunks 1000000000003",
            "--query 0-2147483647,0-2147483647",
            "-q",
        ),
        ("dragon 16 --animate grow", "--show digits", "-q"),
        ("zorder 5 --animate grow", "--show numbers", "-q"),
        ("dragon 50 --animate grow", "--squares", "-q"),
        ("dragon --exact", "22", "21"),
        ("heatmap", "row", "column"),
        ("heatmap", "prices", "column"),
    ] {
        let run = |options| bench.curvefig(1, &format!("{common} {options}"));
        let (ours, [times]) = in_turns(3, || run(costly), || [Some(run(usual).seconds)]);
        let usual = if usual == "-q" {
            "Without".into()
        } else {
            format!("`{usual}`")
        };
        println!(
            "| `{common} {costly}` | {} | {usual} | {} |",
            cost(ours),
            ratio(times)
        );
    }
}

pub fn others(bench: &Bench) {
    heading(&[
        "Program",
        "Generation",
        "Time",
        "Memory",
        "Times curvefig's",
    ]);
    let script = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/benches/speed/with_matplotlib.py"
    );
    for (program, generation, theirs) in [
        ("tiny-skia", 24, Some(bench.baseline(1, "tiny-skia", "24"))),
        (
            "matplotlib",
            24,
            bench.process(1, &["python3", script, "24"]),
        ),
        (
            "A loop that plots points",
            24,
            Some(bench.baseline(3, "points", "24")),
        ),
        (
            "A loop that plots points",
            30,
            Some(bench.baseline(1, "points", "30")),
        ),
    ] {
        let ours = bench.curvefig(7, &format!("dragon {generation} --size 4096 -o out.png"));
        let result =
            theirs.map(|theirs| format!("{} | {:.0}", cost(theirs), theirs.seconds / ours.seconds));
        println!(
            "| {program} | {generation} | {} |",
            result.as_deref().unwrap_or("not installed | |")
        );
    }
}

pub fn poster(bench: &Bench) {
    heading(&[
        "Arguments",
        "Megapixels",
        "Time",
        "Memory",
        "Time a pixel, against `image` at 4096",
    ]);
    let save = saver(bench, "dragon 62 --size 4096 -o out.png");
    let usual = verified_pixels(bench);
    for (turns, size) in [
        (5, "40960"),
        (3, "1000000x2000"),
        (1, "1000000x2000 --zoom 1000"),
    ] {
        let draw = || bench.curvefig(1, &format!("dragon 62 --size {size} -q -o out.png"));
        let (ours, [times]) = in_turns(turns, draw, || [Some(median((0..9).map(|_| save())))]);
        let pixels = verified_pixels(bench);
        println!(
            "| `62 --size {size}` | {:.0} | {} | {} |",
            pixels / 1e6,
            cost(ours),
            ratio(times.map(|times| times * usual / pixels))
        );
    }
}

pub fn window(bench: &Bench) {
    heading(&[
        "Zoom into generation 62",
        "Time",
        "Memory",
        "Fitted generation with such cells",
        "Time ratio",
    ]);
    // Eight generations turn the curve full circle, and make it 16 times as large.
    for generation in (6..=54).rev().step_by(8) {
        let zoom = 1u64 << ((62 - generation) / 2);
        let fitted = bench.curvefig(7, &format!("dragon {generation} --size 4096 -o out.png"));
        let ours = bench.curvefig(
            7,
            &format!("dragon 62 --zoom {zoom} --size 4096 -o out.png"),
        );
        println!(
            "| {zoom} | {} | {generation} | {:.2} |",
            cost(ours),
            ours.seconds / fitted.seconds
        );
    }
}

pub fn count(bench: &Bench) {
    heading(&["Scene", "Time", "Memory", "Ratio to the earlier build"]);
    let single = (0..=62)
        .map(|generation| bench.curvefig(3, &format!("dragon {generation} --squares --json")));
    let slowest = single
        .max_by(|a, b| a.seconds.total_cmp(&b.seconds))
        .unwrap();
    println!(
        "| One curve, the slowest of generations 0 to 62 | {} | |",
        cost(slowest)
    );
    for (scene, turns, curves, reach, generation) in [
        ("20 of generation 60 within ±2^29", 9, 20, 1 << 29, 60),
        ("300 of generation 62 within ±2^29", 1, 300, 1 << 29, 62),
        (
            "100,000 of generation 10 within ±10,000",
            9,
            100_000,
            10_000,
            10,
        ),
    ] {
        let within = |random: u64| (random % (2 * reach + 1)) as i64 - reach as i64;
        bench.generate("curves", curves, |_, random| {
            format!(
                "{} {} {} {generation}",
                within(random >> 33),
                within(random >> 2),
                random % 4
            )
        });
        let call = "squares curves --board none";
        let (ours, [earlier]) =
            in_turns(turns, || bench.curvefig(1, call), || [bench.earlier(call)]);
        println!("| {scene} | {} | {} |", cost(ours), ratio(earlier));
    }
}

pub fn animation(bench: &Bench) {
    heading(&["Arguments", "Format", "Time", "Memory", "File"]);
    for figure in [
        "dragon 16 --animate unfold",
        "dragon 62 --animate fold",
        "dragon 12 --animate grow",
        "dragon 62 --animate grow",
        "dragon 20 --animate zoom",
        "dragon 62 --animate zoom",
        "dragon 62 --arms 4 --animate loop",
        "zorder 4 --animate grow",
    ] {
        for format in ["gif", "apng"] {
            let ours = bench.curvefig(3, &format!("{figure} -o out.{format}"));
            println!(
                "| `{figure}` | {format} | {} | {:.2} MB |",
                cost(ours),
                bench.bytes(&format!("out.{format}")) / 1e6
            );
        }
    }
}

/// The frames of a video, against stills of their size.
pub fn frames(bench: &Bench) {
    const FRAMES: f64 = 120.0;
    heading(&[
        "A frame",
        "Memory",
        "Ratio to a still that fills the canvas",
        "Ratio to the fitted still",
    ]);
    let figure = "dragon 62 --arms 4 --size 1920x1080";
    let video = format!("{figure} --animate loop --frames {FRAMES} -o {{frame}}.png");
    let frame = || {
        let all = bench.curvefig(1, &video);
        Cost {
            seconds: all.seconds / FRAMES,
            ..all
        }
    };
    let still = |options| {
        Some(
            bench
                .curvefig(9, &format!("{figure} {options} -o out.png"))
                .seconds,
        )
    };
    let (ours, ratios) = in_turns(5, frame, || ["--zoom 1000 --at start", "-q"].map(still));
    println!("| {} | {} |", cost(ours), ratios.map(ratio).join(" | "));
}

pub fn post(bench: &Bench) {
    heading(&["Figures", "Time", "Memory", "Ratio to a call for each"]);
    let call = |number: u32| match number % 2 {
        0 => format!("dragon {} --title {number}", number % 63),
        _ => format!("zorder {} 1 1 --steps --title {number}", 1 + number % 5),
    };
    let figure = |number| {
        format!(
            "<!-- curvefig {} -->\n![](img/{number}.png)\n\n",
            call(number)
        )
    };
    std::fs::write(
        bench.path("post.md"),
        (0..200).map(figure).collect::<String>(),
    )
    .unwrap();
    let ours = bench.curvefig(1, "post post.md");
    let calls: f64 = (0..200)
        .map(|number| {
            bench
                .curvefig(1, &format!("{} -o img/{number}.png", call(number)))
                .seconds
        })
        .sum();
    println!("| 200 | {} | {:.2} |", cost(ours), ours.seconds / calls);
}
