//! Sorting a table's points into chunks, against a polars query that does the same and draws nothing.

use crate::measure::{Bench, cost, heading, in_turns, ratio};
use crate::reading::python;

/// Trips that start around a few centres, as in a city's taxi data.
fn trip(number: u64, random: u64) -> String {
    if number == 0 {
        return "id,lon,lat,fare".into();
    }
    let part = |shift: u64| ((random >> shift) % 1024) as f64 / 1024.0;
    let centre = (random % 7) as f64;
    let reach = 0.02 + 0.2 * part(3) * part(53);
    let lon = 126.8 + 0.06 * centre + reach * (part(13) - part(23));
    let lat = 37.5 + 0.08 * (2.0 * centre).sin() + reach * (part(33) - part(43));
    format!("{number},{lon:.6},{lat:.6},{}", 4800 + random % 30_000)
}

pub fn points(bench: &Bench) {
    heading(&[
        "Rows",
        "Options",
        "Time",
        "Memory",
        "Bytes a row",
        "Ratio to polars",
    ]);
    for rows in [1_000_000, 10_000_000] {
        bench.generate("table", rows + 1, trip);
        let mut polars = python(bench, "sorting", "table");
        for options in [
            "--layout z",
            "--layout hilbert",
            "--query 126.9,37.5,127,37.55",
            "--bins rank",
        ] {
            let call = format!("points table {options} -q -o out.png");
            let (ours, [theirs]) = in_turns(7, || bench.curvefig(1, &call), || [polars()]);
            let bytes = ours.mebibytes * f64::from(1 << 20) / rows as f64;
            println!(
                "| {} million | `{options}` | {} | {bytes:.0} | {} |",
                rows / 1_000_000,
                cost(ours),
                ratio(theirs)
            );
        }
    }
}
