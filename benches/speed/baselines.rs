//! The plain, single-threaded programs that one would write for the same jobs. Each writes `baseline.png`.

use curvefig::{Curve, Direction, Grid, Layout, Point};
use image::{Rgb, RgbImage};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::net::Ipv4Addr;

const SIDE: f32 = 4096.0;

pub fn run(name: &str, input: &str) {
    match name {
        "addresses" => addresses(input),
        "points" => points(input.parse().unwrap()),
        "tiny-skia" => stroked(input.parse().unwrap()),
        _ => panic!("there is no baseline called {name}"),
    }
}

fn each_line(path: &str, mut visit: impl FnMut(&str)) {
    let (mut file, mut line) = (BufReader::new(File::open(path).unwrap()), String::new());
    while file.read_line(&mut line).unwrap() > 0 {
        visit(line.trim_end());
        line.clear();
    }
}

/// Cells are in Z order, and hold a share of the colour map or nothing.
fn save_cells(order: u32, share: impl Fn(usize) -> Option<f64>) {
    let colors: Vec<Rgb<u8>> = (0..256)
        .map(|step| Rgb(colorous::VIRIDIS.eval_rational(step, 256).into_array()))
        .collect();
    let mut image = RgbImage::new(1 << order, 1 << order);
    for (index, cell) in Grid::new(order, Layout::Z).unwrap().cells().enumerate() {
        image.put_pixel(
            cell.col,
            cell.row,
            share(index).map_or(Rgb([233, 236, 239]), |share| {
                colors[(share * 255.0) as usize]
            }),
        );
    }
    image.save("baseline.png").unwrap();
}

fn addresses(path: &str) {
    let mut cells = vec![0u32; 1 << 24];
    each_line(path, |line| {
        cells[line.parse::<Ipv4Addr>().unwrap().to_bits() as usize >> 8] += 1
    });
    let most = f64::from(*cells.iter().max().unwrap()).ln();
    save_cells(12, |cell| {
        (cells[cell] > 0).then(|| f64::from(cells[cell]).ln() / most)
    });
}

/// The size of the picture, and a curve's vertices in it.
fn fitted(generation: u32) -> (u32, u32, impl Iterator<Item = (f32, f32)>) {
    let curve = Curve::new(Point::default(), Direction::Right, generation).unwrap();
    let (min, max) = (curve.bounds().min, curve.bounds().max);
    let scale = (SIDE - 1.0) / (max.x - min.x).max(max.y - min.y) as f32;
    let place = move |point: Point| {
        (
            (point.x - min.x) as f32 * scale,
            (point.y - min.y) as f32 * scale,
        )
    };
    (
        place(max).0 as u32 + 1,
        place(max).1 as u32 + 1,
        curve.points().map(place),
    )
}

fn points(generation: u32) {
    let (width, height, points) = fitted(generation);
    let mut image = RgbImage::from_pixel(width, height, Rgb([255; 3]));
    points.for_each(|(x, y)| image.put_pixel(x as u32, y as u32, Rgb([0; 3])));
    image.save("baseline.png").unwrap();
}

fn stroked(generation: u32) {
    let (width, height, points) = fitted(generation);
    let mut path = tiny_skia::PathBuilder::new();
    points.for_each(|(x, y)| {
        if path.is_empty() {
            path.move_to(x, y)
        } else {
            path.line_to(x, y)
        }
    });
    let mut pixmap = tiny_skia::Pixmap::new(width, height).unwrap();
    pixmap.fill(tiny_skia::Color::WHITE);
    pixmap.stroke_path(
        &path.finish().unwrap(),
        &Default::default(),
        &Default::default(),
        Default::default(),
        None,
    );
    image::save_buffer(
        "baseline.png",
        pixmap.data(),
        width,
        height,
        image::ColorType::Rgba8,
    )
    .unwrap();
}
