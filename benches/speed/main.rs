//! Times the whole program against baselines in the same run, and prints the tables of docs/performance.md.
//!
//! `cargo bench` runs everything; `cargo bench -- poster count` runs those sections. Inputs are generated into a
//! temporary folder, and take 2 GB at most. `CURVEFIG_EARLIER` may name another build of the program to compare with.

mod baselines;
mod measure;
mod points;
mod reading;
mod sections;
#[expect(dead_code, reason = "the tests ask more of it")]
#[path = "../../tests/suite/served.rs"]
mod served;
mod viewer;

use measure::Bench;

type Section = (&'static str, fn(&Bench));

const SECTIONS: [Section; 14] = [
    ("dragon", sections::dragon),
    ("depth", sections::depth),
    ("others", sections::others),
    ("poster", sections::poster),
    ("window", sections::window),
    ("count", sections::count),
    ("heatmap", reading::heatmap),
    ("points", points::points),
    ("gallery", sections::gallery),
    ("cliffs", sections::cliffs),
    ("animation", sections::animation),
    ("frames", sections::frames),
    ("post", sections::post),
    ("viewer", viewer::viewer),
];

fn main() {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    match arguments[..] {
        ["--baseline", name, input] => baselines::run(name, input),
        ["--watch", ref command @ ..] => measure::watch(command),
        _ => {
            let bench = Bench::new();
            for (name, section) in SECTIONS
                .iter()
                .filter(|(name, _)| arguments.is_empty() || arguments.contains(name))
            {
                println!("\n## {name}\n");
                section(&bench);
            }
        }
    }
}
