//! Wall time and peak memory of whole processes.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

pub const CURVEFIG: &str = env!("CARGO_BIN_EXE_curvefig");

pub struct Bench(tempfile::TempDir);

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub mebibytes: f64,
}

impl Bench {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn bytes(&self, name: &str) -> f64 {
        self.path(name).metadata().unwrap().len() as f64
    }

    /// Writes an input, giving each line its number and a seeded random word.
    pub fn generate(&self, name: &str, lines: u64, line: impl Fn(u64, u64) -> String) {
        let mut file = BufWriter::new(File::create(self.path(name)).unwrap());
        let mut state = 0x9e37_79b9_7f4a_7c15_u64;
        for number in 0..lines {
            state ^= state << 13;
            state ^= state >> 7;
            state ^= state << 17;
            writeln!(file, "{}", line(number, state)).unwrap();
        }
        // Otherwise the disk would be catching up during the timings.
        file.into_inner().unwrap().sync_all().unwrap();
    }

    pub fn curvefig(&self, runs: usize, arguments: &str) -> Cost {
        self.process(
            runs,
            &[CURVEFIG]
                .into_iter()
                .chain(arguments.split(' '))
                .collect::<Vec<_>>(),
        )
        .unwrap()
    }

    /// The seconds that the build named by `CURVEFIG_EARLIER` takes, if there is one.
    pub fn earlier(&self, arguments: &str) -> Option<f64> {
        let program = std::env::var("CURVEFIG_EARLIER").ok()?;
        let arguments = arguments.replace("out.png", "earlier.png");
        Some(
            self.process(
                1,
                &[program.as_str()]
                    .into_iter()
                    .chain(arguments.split(' '))
                    .collect::<Vec<_>>(),
            )?
            .seconds,
        )
    }

    pub fn baseline(&self, runs: usize, name: &str, input: &str) -> Cost {
        self.process(
            runs,
            &[
                std::env::current_exe().unwrap().to_str().unwrap(),
                "--baseline",
                name,
                input,
            ],
        )
        .unwrap()
    }

    /// The run with the median time, or `None` if the command fails.
    pub fn process(&self, runs: usize, command: &[&str]) -> Option<Cost> {
        let run = |_| {
            let mut watcher = Command::new(std::env::current_exe().unwrap());
            let output = watcher
                .arg("--watch")
                .args(command)
                .current_dir(self.0.path())
                .output()
                .unwrap();
            let report = String::from_utf8(output.stdout).unwrap();
            let (seconds, mebibytes) = report.trim().split_once(' ')?;
            Some(Cost {
                seconds: seconds.parse().ok()?,
                mebibytes: mebibytes.parse().ok()?,
            })
        };
        let mut costs: Vec<Cost> = (0..runs).map(run).collect::<Option<_>>()?;
        costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Some(costs[runs / 2])
    }
}

/// Runs a command as this process's only child, since the system reports one peak for all children together.
pub fn watch(command: &[&str]) {
    let start = Instant::now();
    if Command::new(command[0])
        .args(&command[1..])
        .stdout(Stdio::null())
        .status()
        .is_ok_and(|status| status.success())
    {
        println!("{} {}", start.elapsed().as_secs_f64(), peak_mebibytes());
    }
}

#[cfg(unix)]
fn peak_mebibytes() -> f64 {
    use nix::sys::resource::{UsageWho, getrusage};
    let per_mebibyte = if cfg!(target_os = "macos") {
        1 << 20
    } else {
        1 << 10
    };
    getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as f64 / f64::from(per_mebibyte)
}

#[cfg(not(unix))]
fn peak_mebibytes() -> f64 {
    f64::NAN
}

/// The time of some work in this process.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn heading(columns: &[&str]) {
    println!(
        "| {} |\n|{}",
        columns.join(" | "),
        "---|".repeat(columns.len())
    );
}

/// Our median cost, and our median ratio to each rival. They take turns, so that a slow spell of the machine falls on all.
pub fn in_turns<const N: usize>(
    turns: usize,
    ours: impl Fn() -> Cost,
    mut rivals: impl FnMut() -> [Option<f64>; N],
) -> (Cost, [Option<f64>; N]) {
    let turns: Vec<_> = (0..turns).map(|_| (ours(), rivals())).collect();
    let ratios = std::array::from_fn(|rival| {
        let ratios: Option<Vec<f64>> = turns
            .iter()
            .map(|(ours, rivals)| Some(ours.seconds / rivals[rival]?))
            .collect();
        Some(median(ratios?.into_iter()))
    });
    let of = |part: fn(&Cost) -> f64| median(turns.iter().map(|(ours, _)| part(ours)));
    (
        Cost {
            seconds: of(|cost| cost.seconds),
            mebibytes: of(|cost| cost.mebibytes),
        },
        ratios,
    )
}

pub fn ratio(ratio: Option<f64>) -> String {
    ratio.map_or("not installed".into(), |ratio| format!("{ratio:.2}"))
}

pub fn cost(Cost { seconds, mebibytes }: Cost) -> String {
    format!("{:.0} ms | {mebibytes:.0} MiB", seconds * 1e3)
}
