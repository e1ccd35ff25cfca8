//! Lays an iterator of numbers along the Z curve: how many steps each number's Collatz sequence takes.

use curvefig::{HeatmapFigure, Style};

fn collatz_steps(start: u64) -> f64 {
    let next = |&number: &u64| {
        (number > 1).then(|| {
            if number % 2 == 0 {
                number / 2
            } else {
                3 * number + 1
            }
        })
    };
    std::iter::successors(Some(start), next).skip(1).count() as f64
}

fn main() -> curvefig::Result<()> {
    let heatmap = HeatmapFigure::new().draw(
        (1..=1 << 14).map(collatz_steps),
        &Style::new().title("Collatz steps"),
    )?;
    println!(
        "{} values, coloured over {:?}",
        heatmap.count, heatmap.range
    );
    heatmap.picture.save("collatz.png")
}
