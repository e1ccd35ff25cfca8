//! Writes the made-up inputs that the docs and the gallery use into the current folder.

use std::net::Ipv4Addr;

/// A well-mixed word for each number.
fn noise(number: u64) -> u64 {
    (0..2).fold(number + 1, |word, _| (word ^ (word >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15)) >> 16
}

/// Rises from 0 to 1 and back once in each period.
fn wave(time: u64, period: u64) -> f64 {
    let share = (time % period) as f64 / period as f64;
    (4.0 * share * (1.0 - share)).powi(2)
}

/// A daily rhythm under a slow swell, with an outage.
fn load() -> String {
    let row = |hour: u64| {
        let load = 300.0
            + 420.0 * wave(hour, 64) * (0.4 + wave(hour + 900, 5000))
            + 260.0 * wave(hour, 11_000)
            + (noise(hour) % 50) as f64;
        if (6200..6420).contains(&hour) { format!("{hour},NA\n") } else { format!("{hour},{load:.1}\n") }
    };
    (0..15_000).map(row).fold("step,load\n".into(), |table, row| table + &row)
}

/// Visitors from a few busy networks, and a scatter from everywhere.
fn log() -> String {
    let line = |visit: u64| {
        let network = noise(visit) % (1 + noise(visit + 7) % 60);
        let hosts = if visit.is_multiple_of(40) { u32::MAX } else { u32::MAX >> (7 + network % 5) };
        let address = (noise(network) as u32 & !hosts | noise(visit * 3) as u32 & hosts) % 0xe000_0000;
        format!("{} - - \"GET / HTTP/1.1\" 200\n", Ipv4Addr::from_bits(address))
    };
    (0..80_000).map(line).collect()
}

/// Sections like those of a firmware image: text, tables, packed data and padding.
fn firmware() -> Vec<u8> {
    let byte = |offset: u64| match (offset + noise(offset >> 9) % 3000) / 15_000 {
        0 | 9 => b"the quick brown fox\n"[offset as usize % 20],
        1..=4 if noise(offset >> 8).is_multiple_of(5) => u8::from(offset.is_multiple_of(8)) * noise(offset) as u8,
        1..=4 => noise(offset) as u8 & 0xcd,
        5 | 14 => 0,
        6..=8 => (noise(offset >> 2) % 24) as u8,
        10..=13 => noise(offset) as u8,
        _ => 0xff,
    };
    (0..250_000).map(byte).collect()
}

/// Each file's name and content.
pub fn files() -> [(&'static str, Vec<u8>); 5] {
    let networks = "0.0.0.0/1\tClass A\tprefix\n128.0.0.0/2\tClass B\tprefix\n192.0.0.0/3\tClass C\tprefix\n\
                    224.0.0.0/4\tMulticast\tprefix\n240.0.0.0/4\tReserved\tprefix\n";
    [
        ("input.txt", "4\n3 3 0 1\n4 2 1 3\n4 2 2 1\n2 7 3 4\n".into()),
        ("load.csv", load().into()),
        ("access.log", log().into()),
        ("networks.tsv", networks.into()),
        ("firmware.bin", firmware()),
    ]
}

fn main() -> std::io::Result<()> {
    files().into_iter().try_for_each(|(name, content)| std::fs::write(name, content))
}
