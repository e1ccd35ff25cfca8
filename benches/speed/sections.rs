//! Each prints one Markdown table.

use crate::measure::{Bench, Cost, heading, seconds};
use std::{fs::File, io::BufReader, net::Ipv4Addr};

fn cost(Cost { seconds, mebibytes }: Cost) -> String {
    format!("{:.0} ms | {mebibytes:.0} MiB", seconds * 1e3)
}

/// Decodes `out.png` with both kinds of checksum verified, and gives its number of pixels.
fn verified_pixels(bench: &Bench) -> f64 {
    let mut options = png::DecodeOptions::default();
    options.set_ignore_checksums(false);
    let file = BufReader::new(File::open(bench.path("out.png")).unwrap());
    let mut reader = png::Decoder::new_with_options(file, options).read_info().unwrap();
    while reader.next_row().unwrap().is_some() {}
    reader.finish().unwrap();
    f64::from(reader.info().width) * f64::from(reader.info().height)
}

pub fn dragon(bench: &Bench) {
    heading(&["Generation", "Time", "Memory", "`image` saves in", "Time ratio", "File ratio"]);
    let mut worst = [(0.0, 0.0); 2];
    for generation in 0..=62 {
        let draw = || bench.curvefig(1, &format!("dragon {generation} --size 4096 -o out.png"));
        draw();
        let pixels = image::open(bench.path("out.png")).unwrap().into_rgb8();
        // In turns, so that a slow spell of the machine falls on both.
        let turn = |_| (draw(), seconds(|| pixels.save(bench.path("baseline.png")).unwrap()));
        let mut turns: Vec<_> = (0..9).map(turn).collect();
        turns.sort_by(|a, b| (a.0.seconds / a.1).total_cmp(&(b.0.seconds / b.1)));
        let (ours, save) = turns[turns.len() / 2];
        let (time, file) = (ours.seconds / save, bench.bytes("out.png") / bench.bytes("baseline.png"));
        let group = &mut worst[usize::from(generation >= 24)];
        *group = (time.max(group.0), file.max(group.1));
        if [4, 10, 12, 14, 16, 17, 18, 20, 22, 24, 41, 62].contains(&generation) {
            println!("| {generation} | {} | {:.0} ms | {time:.2} | {file:.2} |", cost(ours), save * 1e3);
        }
    }
    for (generations, (time, file)) in ["0 to 23", "24 to 62"].iter().zip(worst) {
        println!("| Worst of {generations} | | | | {time:.2} | {file:.2} |");
    }
}

pub fn others(bench: &Bench) {
    heading(&["Program", "Generation", "Time", "Memory", "Times curvefig's"]);
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/with_matplotlib.py");
    for (program, generation, theirs) in [
        ("tiny-skia", 24, Some(bench.baseline(1, "tiny-skia", "24"))),
        ("matplotlib", 24, bench.process(1, &["python3", script, "24"])),
        ("A loop that plots points", 24, Some(bench.baseline(3, "points", "24"))),
        ("A loop that plots points", 30, Some(bench.baseline(1, "points", "30"))),
    ] {
        let ours = bench.curvefig(7, &format!("dragon {generation} --size 4096 -o out.png"));
        let result = theirs.map(|theirs| format!("{} | {:.0}", cost(theirs), theirs.seconds / ours.seconds));
        println!("| {program} | {generation} | {} |", result.as_deref().unwrap_or("not installed | |"));
    }
}

pub fn poster(bench: &Bench) {
    heading(&["Arguments", "Megapixels", "Time", "Memory", "Time a pixel, against 4096"]);
    let mut usual = None;
    for (runs, size) in [(7, "4096"), (3, "40960"), (3, "1000000x2000"), (1, "1000000x2000 --zoom 1000")] {
        let ours = bench.curvefig(runs, &format!("dragon 62 --size {size} -q -o out.png"));
        let pixels = verified_pixels(bench);
        let ratio = ours.seconds / pixels / *usual.get_or_insert(ours.seconds / pixels);
        println!("| `62 --size {size}` | {:.0} | {} | {ratio:.2} |", pixels / 1e6, cost(ours));
    }
}

pub fn window(bench: &Bench) {
    heading(&["Zoom into generation 62", "Time", "Memory", "Fitted generation with such cells", "Time ratio"]);
    // Eight generations turn the curve full circle, and make it 16 times as large.
    for generation in (6..=54).rev().step_by(8) {
        let zoom = 1u64 << ((62 - generation) / 2);
        let fitted = bench.curvefig(7, &format!("dragon {generation} --size 4096 -o out.png"));
        let ours = bench.curvefig(7, &format!("dragon 62 --zoom {zoom} --size 4096 -o out.png"));
        println!("| {zoom} | {} | {generation} | {:.2} |", cost(ours), ours.seconds / fitted.seconds);
    }
}

pub fn count(bench: &Bench) {
    heading(&["Scene", "Rule", "Time", "Memory"]);
    for (name, curves, reach, generation) in [("large.txt", 20, 1 << 29, 60), ("small.txt", 100_000, 10_000, 10)] {
        let within = |random: u64| (random % (2 * reach + 1)) as i64 - reach as i64;
        bench.generate(name, curves, |_, random| {
            format!("{} {} {} {generation}", within(random >> 33), within(random >> 2), random % 4)
        });
    }
    for rule in ["corners", "edges"] {
        let single = (0..=62)
            .map(|generation| bench.curvefig(3, &format!("dragon {generation} --squares --rule {rule} --json")));
        let slowest = single.max_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap();
        println!("| One curve, the slowest of generations 0 to 62 | {rule} | {} |", cost(slowest));
        for (scene, file) in [
            ("20 of generation 60 within ±2^29", "large.txt"),
            ("100,000 of generation 10 within ±10,000", "small.txt"),
        ] {
            println!(
                "| {scene} | {rule} | {} |",
                cost(bench.curvefig(3, &format!("squares {file} --board none --rule {rule}")))
            );
        }
    }
}

pub fn heatmap(bench: &Bench) {
    heading(&["Input", "Time", "Memory", "Plain program", "Times faster"]);
    let row = |number: u64, random: u64| match number {
        0 => "t,value".into(),
        _ => format!("{number},{:.3}", (number as f64 / 1e5).sin() * 400.0 + (random % 100_000) as f64 / 1e3),
    };
    bench.generate("addresses", 10_000_000, |_, random| Ipv4Addr::from_bits((random >> 20) as u32).to_string());
    bench.generate("table", 10_000_001, row);
    for (input, file, order) in [("10 million addresses", "addresses", 12), ("10 million CSV rows", "table", 10)] {
        let ours = bench.curvefig(7, &format!("heatmap {file} --order {order} --plain -o out.png"));
        let plain = bench.baseline(7, file, file).seconds;
        println!("| {input}, order {order} | {} | {:.0} ms | {:.2} |", cost(ours), plain * 1e3, plain / ours.seconds);
    }
    bench.generate("table", 100_000_001, row);
    println!(
        "| 100 million CSV rows, order 10 | {} | | |",
        cost(bench.curvefig(3, "heatmap table --order 10 --plain -o out.png"))
    );
}

pub fn animation(bench: &Bench) {
    heading(&["Arguments", "Format", "Time", "Memory", "File"]);
    for figure in [
        "dragon 16 --animate unfold",
        "dragon 12 --animate grow",
        "dragon 62 --animate grow",
        "dragon 20 --animate zoom",
        "dragon 62 --animate zoom",
        "zorder 4 --animate grow",
    ] {
        for format in ["gif", "apng"] {
            let ours = bench.curvefig(3, &format!("{figure} -o out.{format}"));
            println!(
                "| `{figure}` | {format} | {} | {:.1} MB |",
                cost(ours),
                bench.bytes(&format!("out.{format}")) / 1e6
            );
        }
    }
}
