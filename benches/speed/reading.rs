//! Heatmaps of large inputs, against what a data user would pick instead.

use crate::measure::{Bench, cost, heading, in_turns, ratio};
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::net::Ipv4Addr;
use std::process::{Command, Stdio};

const TURNS: usize = 9;

/// What times one run of a peer in a Python that stays alive, or gives `None` if that is not installed.
pub fn python(bench: &Bench, peer: &str, file: &str) -> impl FnMut() -> Option<f64> + use<> {
    let mut command = Command::new("python3");
    command
        .args([
            concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/peers.py"),
            peer,
        ])
        .arg(bench.path(file));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .ok();
    move || {
        let child = child.as_mut()?;
        writeln!(child.stdin.as_mut()?).ok()?;
        BufReader::new(child.stdout.as_mut()?)
            .lines()
            .next()?
            .ok()?
            .parse()
            .ok()
    }
}

fn row(
    bench: &Bench,
    input: &str,
    arguments: &str,
    name: &str,
    mut peer: impl FnMut() -> Option<f64>,
) {
    let call = format!("heatmap {arguments} --plain -q -o out.png");
    let (ours, [theirs, earlier]) = in_turns(
        TURNS,
        || bench.curvefig(1, &call),
        || [peer(), bench.earlier(&call)],
    );
    println!(
        "| {input} | {} | {name} | {} | {} |",
        cost(ours),
        ratio(theirs),
        ratio(earlier)
    );
}

/// The time of a row, if there is one for each second.
fn time_of(row: u64) -> impl std::fmt::Display {
    let time = jiff::Timestamp::from_second(1_700_000_000 + row as i64).unwrap();
    time.strftime("%F %T")
}

pub fn heatmap(bench: &Bench) {
    heading(&[
        "Input",
        "Time",
        "Memory",
        "Peer",
        "Ratio to the peer",
        "Ratio to the earlier build",
    ]);
    let wave = |number: u64, random: u64| {
        (number as f64 / 1e5).sin() * 400.0 + (random % 100_000) as f64 / 1e3
    };
    bench.generate("table", 10_000_001, |number, random| match number {
        0 => "t,value".into(),
        _ => format!("{number},{:.3}", wave(number, random)),
    });
    row(
        bench,
        "10 million rows, 2 columns",
        "table --order 10",
        "polars",
        python(bench, "polars", "table"),
    );
    bench.generate("table", 10_000_001, |number, random| match number {
        0 => "time,site,a,value,b,c".into(),
        _ => {
            let (site, share) = (
                ["Seoul", "Busan", "Daegu", "Incheon"][random as usize % 4],
                (random >> 40) as f64 / 16e6,
            );
            format!(
                "{},{site},{:.3},{:.3},{},{share:.3}",
                time_of(number),
                50.0 * share,
                wave(number, random),
                (random >> 20) % 99_999
            )
        }
    });
    let six = "table --value-column value --order 10";
    row(
        bench,
        "10 million rows, 6 columns with times",
        six,
        "polars",
        python(bench, "polars", "table"),
    );

    // As pandas writes it.
    bench.generate("table", 10_000_001, |number, random| match number {
        0 => "time,site,value".into(),
        _ => {
            format!(
                "{},{},{}",
                time_of(number),
                ["Seoul", "Busan", "Daegu"][random as usize % 3],
                wave(number, random)
            )
        }
    });
    row(
        bench,
        "10 million exported rows",
        "table --order 10",
        "polars",
        python(bench, "polars", "table"),
    );

    let write = |name: &str, content: &mut dyn Iterator<Item = [u8; 4]>| {
        let mut file = BufWriter::new(File::create(bench.path(name)).unwrap());
        content.for_each(|bytes| file.write_all(&bytes).unwrap());
        file.into_inner().unwrap().sync_all().unwrap();
    };
    let noise = |number: u64| {
        number
            .wrapping_mul(number)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15)
            >> 24
    };
    let header = format!(
        "{:<117}\n",
        "{'descr': '<f4', 'fortran_order': False, 'shape': (100000000,), }"
    );
    let header = [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes()].concat();
    let values =
        (0..100_000_000).map(|number| (wave(number / 10, noise(number)) as f32).to_le_bytes());
    write(
        "array.npy",
        &mut header.as_chunks().0.iter().copied().chain(values),
    );
    row(
        bench,
        "100 million `f32`",
        "array.npy --order 10",
        "NumPy",
        python(bench, "numpy", "array.npy"),
    );

    // Stretches of padding, text, small numbers and compressed data, in place of the table.
    let word = |number: u64| {
        let (bits, more) = [
            (0, 0),
            (0x1f1f_1f1f, 0x6060_6060),
            (0xfff, 0),
            (u32::MAX, 0),
        ][noise(number >> 18) as usize % 4];
        (noise(number) as u32 & bits | more).to_le_bytes()
    };
    write("table", &mut (0..165_000_000).map(word));
    for view in ["class", "entropy"] {
        let wc = || {
            bench
                .process(1, &["wc", "-l", "table"])
                .map(|cost| cost.seconds)
        };
        row(
            bench,
            &format!("660 MB by {view}"),
            &format!("table --bytes {view} --order 10"),
            "`wc -l`",
            wc,
        );
    }

    bench.generate("table", 10_000_000, |_, random| {
        Ipv4Addr::from_bits((random >> 20) as u32).to_string()
    });
    let plain = || Some(bench.baseline(1, "addresses", "table").seconds);
    row(
        bench,
        "10 million addresses, order 12",
        "table --order 12",
        "A plain program",
        plain,
    );
}
