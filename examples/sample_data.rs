//! Writes the made-up inputs that the docs and the gallery use into the current folder.

use std::net::Ipv4Addr;

/// A well-mixed word for each number.
fn noise(number: u64) -> u64 {
    (0..2).fold(number + 1, |word, _| {
        (word ^ (word >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }) >> 16
}

/// Rises from 0 to 1 and back once in each period.
fn wave(time: u64, period: u64) -> f64 {
    let share = (time % period) as f64 / period as f64;
    (4.0 * share * (1.0 - share)).powi(2)
}

/// Half a year of half hours: a daily rhythm, quiet weekends and slow growth, with a rush, a holiday and an outage.
fn load() -> String {
    const DAYS: [u64; 6] = [31, 28, 31, 30, 31, 30];
    let dates = DAYS
        .into_iter()
        .zip(1..)
        .flat_map(|(days, month)| (1..=days).map(move |day| (month, day)));
    let mut table = String::from("time,requests\n");
    for (date @ (month, day), number) in dates.zip(0..) {
        // The year starts on a Tuesday.
        let is_quiet = (number + 1) % 7 > 4 || date == (5, 1);
        for half in 0..48 {
            let busy = wave(half + 43, 48) * if is_quiet { 260.0 } else { 620.0 };
            let rush = if date == (3, 14) && (37..42).contains(&half) {
                1100.0 * wave(half - 36, 6)
            } else {
                0.0
            };
            let load = (140.0 + busy) * (1.0 + number as f64 / 700.0)
                + rush
                + (noise(48 * number + half) % 45) as f64;
            let is_down = ((4, 9, 29)..(4, 11, 12)).contains(&(month, day, half));
            let load = if is_down {
                "NA".into()
            } else {
                format!("{load:.0}")
            };
            table += &format!(
                "2030-{month:02}-{day:02} {:02}:{:02},{load}\n",
                half / 2,
                half % 2 * 30
            );
        }
    }
    table
}

/// Visitors from a few busy networks, a scatter from everywhere, and one /24 that makes an eighth of all requests.
fn log() -> String {
    let line = |visit: u64| {
        let network = noise(visit) % (1 + noise(visit + 7) % 60);
        let hosts = if visit.is_multiple_of(40) {
            u32::MAX
        } else {
            u32::MAX >> (7 + network % 5)
        };
        let address =
            (noise(network) as u32 & !hosts | noise(visit * 3) as u32 & hosts) % 0xe000_0000;
        let address = if visit % 8 == 3 {
            0xcb00_7100 | noise(visit) as u32 & 0xff
        } else {
            address
        };
        format!(
            "{} - - \"GET / HTTP/1.1\" 200\n",
            Ipv4Addr::from_bits(address)
        )
    };
    (0..80_000).map(line).collect()
}

/// Sections like those of a firmware image: text, tables, packed data and padding.
fn firmware() -> Vec<u8> {
    let byte = |offset: u64| match (offset + noise(offset >> 9) % 3000) / 15_000 {
        0 | 9 => b"the quick brown fox\n"[offset as usize % 20],
        1..=4 if noise(offset >> 8).is_multiple_of(5) => {
            u8::from(offset.is_multiple_of(8)) * noise(offset) as u8
        }
        1..=4 => noise(offset) as u8 & 0xcd,
        5 | 14 => 0,
        6..=8 => (noise(offset >> 2) % 24) as u8,
        10..=13 => noise(offset) as u8,
        _ => 0xff,
    };
    (0..250_000).map(byte).collect()
}

/// From −1 to 1, and most often near 0.
fn bell(number: u64) -> f64 {
    let sum: u64 = (0..4).map(|part| noise(4 * number + part) % 10_000).sum();
    sum as f64 / 20_000.0 - 1.0
}

/// Shops in the order in which they opened: in South Korea's cities, and along the roads between them.
fn shops() -> String {
    /// The longitude, the latitude and the reach in degrees.
    const CITIES: [[f64; 3]; 12] = [
        [127.02, 37.45, 0.6],
        [127.38, 36.35, 0.5],
        [128.60, 35.87, 0.5],
        [128.95, 35.25, 0.45],
        [127.50, 34.98, 0.4],
        [126.85, 35.16, 0.5],
        [127.10, 35.85, 0.45],
        [126.95, 37.30, 0.6],
        [127.95, 37.38, 0.7],
        [128.75, 37.65, 0.35],
        [128.70, 36.60, 0.7],
        [129.20, 35.80, 0.35],
    ];
    let mut table = String::from("shop,lon,lat\n");
    for shop in 0..6400 {
        let city = (noise(shop) % 12) as usize;
        let [lon, lat, reach] = CITIES[city];
        let [next_lon, next_lat, _] = CITIES[(city + 1) % 12];
        let mut along = 0.0;
        if shop % 3 == 0 {
            along = (noise(shop + 7000) % 1000) as f64 / 1000.0;
        }
        let lon = lon + along * (next_lon - lon) + reach * bell(2 * shop + 20_000);
        let lat = lat + along * (next_lat - lat) + 0.8 * reach * bell(2 * shop + 20_001);
        table += &format!("shop {},{lon:.4},{lat:.4}\n", shop + 1);
    }
    table
}

/// Each file's name and content.
pub fn files() -> [(&'static str, Vec<u8>); 6] {
    let networks = "0.0.0.0/1\tClass A\tprefix\n128.0.0.0/2\tClass B\tprefix\n192.0.0.0/3\tClass C\tprefix\n\
                    224.0.0.0/4\tMulticast\tprefix\n240.0.0.0/4\tReserved\tprefix\n";
    [
        (
            "input.txt",
            "4\n3 3 0 1\n4 2 1 3\n4 2 2 1\n2 7 3 4\n".into(),
        ),
        ("load.csv", load().into()),
        ("shops.csv", shops().into()),
        ("access.log", log().into()),
        ("networks.tsv", networks.into()),
        ("firmware.bin", firmware()),
    ]
}

fn main() -> std::io::Result<()> {
    files()
        .into_iter()
        .try_for_each(|(name, content)| std::fs::write(name, content))
}
